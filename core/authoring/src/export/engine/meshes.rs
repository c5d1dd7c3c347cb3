//! What stands on the ground, at every level. It is merged into cells, since an engine draws each mesh with calls of its own.

use super::{Engine, switches_m};
use crate::export::glb::{Glb, mesh_glb};
use crate::export::obj::Obj;
use crate::export::scene::by_town;
use crate::export::shared_meshes::{Copies, file_safe};
use crate::export::{Job, Plot, Pose};
use glam::Vec3;
use std::collections::BTreeMap;
use std::rc::Rc;
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::{Key, Mesh};
use worldloom_runtime::weave::Level;
use worldloom_runtime::world::layout::flat;

const TOWN_CELL_M: f32 = 96.0;
const COUNTRY_CELL_M: f32 = 384.0;
/// The size of the house that a cell's switch distances are reckoned for.
const HOUSE_M: f32 = 10.0;

/// A town, or the countryside.
pub struct Group {
    pub name: String,
    pub id: String,
    /// For each level, its file and the nodes in it.
    pub files: Vec<String>,
    pub cells: Vec<Vec<String>>,
    pub switches_m: Vec<f32>,
}

/// Copies of one tree, rock or kit piece, in the world.
pub struct Scatter {
    pub name: String,
    /// For each level, unless it is drawn otherwise there.
    pub files: Vec<Option<String>>,
    pub switches_m: Vec<f32>,
    pub poses: Vec<Pose>,
}

#[derive(Default)]
pub struct Placed {
    pub groups: Vec<Group>,
    pub scatters: Vec<Scatter>,
    /// The files that have no levels.
    pub others: BTreeMap<&'static str, String>,
}

pub(super) fn write(job: &mut Job<'_>, engine: Engine, plot: &Plot<'_>) -> Result<Placed> {
    let (world, suffix, palette, instances) = (
        plot.world,
        engine.suffix(plot),
        plot.palette(engine == Engine::Godot),
        plot.instances(),
    );
    let (in_file, mut placed, mut mesh, mut copies) = (
        engine.in_file(world.config.size_m.y),
        Placed::default(),
        Mesh::default(),
        Copies::new(),
    );
    let mut copied = vec![BTreeMap::<Rc<str>, Vec<Pose>>::new(); world.level_count().into()];
    let mut colliders = (
        Glb::new(&palette.0, Some(job.delivery.scratch())),
        Vec::new(),
    );
    for (name, own) in by_town(world, &instances) {
        let (id, cell_m) = own[0]
            .town
            .map_or(("countryside".into(), COUNTRY_CELL_M), |id| {
                (format!("town-{}", file_safe(id)), TOWN_CELL_M)
            });
        let mut cells = BTreeMap::<[i32; 2], Vec<_>>::new();
        own.into_iter().for_each(|it| {
            cells
                .entry((flat(it.position) / cell_m).as_ivec2().into())
                .or_default()
                .push(it)
        });
        // Measured to the middle of a cell, so that the house on its edge switches no sooner than the designer chose.
        let switches_m = switches_m(plot, HOUSE_M)
            .iter()
            .map(|distance_m| distance_m + cell_m / 2.0)
            .collect();
        let mut group = Group {
            name,
            id,
            files: Vec::new(),
            cells: Vec::new(),
            switches_m,
        };
        let mut fill = |job: &mut Job<'_>, level, glb: &mut Glb<'_>, roots: &mut Vec<usize>| {
            let mut names = Vec::new();
            for ([x, z], own) in &cells {
                let origin = Pose::at(Vec3::new(*x as f32 + 0.5, 0.0, *z as f32 + 0.5) * cell_m);
                mesh.clear();
                own.iter().try_for_each(|it| {
                    job.inflate(it, level, origin.translation, &mut mesh, &mut copies)
                })?;
                if let Level::Detail(level) = level {
                    copies.drain(..).for_each(|(asset, pose)| {
                        copied[usize::from(level)]
                            .entry(asset)
                            .or_default()
                            .push(origin.holding(pose))
                    });
                }
                let name = format!(
                    "{}_{x}_{z}{}",
                    group.id,
                    if level == Level::Physics {
                        "-colonly"
                    } else {
                        ""
                    }
                );
                roots.extend(
                    glb.mesh_node(&name, &mesh, in_file.holding(origin))?
                        .inspect(|_| names.push(name)),
                );
            }
            Result::Ok(names)
        };
        for level in 0..world.level_count() {
            let (mut glb, mut roots) = (
                Glb::new(&palette.0, Some(job.delivery.scratch())),
                Vec::new(),
            );
            group
                .cells
                .push(fill(job, Level::Detail(level), &mut glb, &mut roots)?);
            let file = format!("meshes/{}{suffix}_LOD{level}.glb", group.id);
            if group.cells[0].is_empty() {
                continue;
            }
            job.delivery.create(&file)?.end(glb.finish(&roots)?)?;
            group.files.push(file);
        }
        if job.options.colliders {
            fill(job, Level::Physics, &mut colliders.0, &mut colliders.1)?;
        }
        placed
            .groups
            .extend((!group.files.is_empty()).then_some(group));
    }
    let ground = (engine == Engine::Godot).then(|| {
        (
            if job.options.colliders {
                "Ground-col"
            } else {
                "Ground"
            },
            job.ground(plot, &palette),
        )
    });
    let mut others = vec![("colliders", colliders)];
    for (kind, meshes) in [
        ("ground", Vec::from_iter(ground)),
        ("water", job.waters(plot, &palette).into()),
    ] {
        let mut glb = Glb::new(&palette.0, Some(job.delivery.scratch()));
        let roots = meshes
            .iter()
            .filter_map(|(name, mesh)| glb.mesh_node(name, mesh, in_file).transpose())
            .collect::<Result<_>>()?;
        others.push((kind, (glb, roots)));
    }
    for (kind, (glb, roots)) in others
        .into_iter()
        .filter(|(_, (_, roots))| !roots.is_empty())
    {
        job.delivery
            .create(
                placed
                    .others
                    .entry(kind)
                    .or_insert(format!("meshes/{kind}{suffix}.glb")),
            )?
            .end(glb.finish(&roots)?)?;
    }
    placed.scatters = scatters(job, engine, plot, copied)?;
    Ok(placed)
}

/// Writes the assets. Levels that have the same copies share a list.
fn scatters(
    job: &mut Job<'_>,
    engine: Engine,
    plot: &Plot<'_>,
    copied: Vec<BTreeMap<Rc<str>, Vec<Pose>>>,
) -> Result<Vec<Scatter>> {
    let (level_count, materials, mut scatters) =
        (copied.len(), plot.world.materials(), BTreeMap::new());
    for (level, (asset, poses)) in copied
        .into_iter()
        .enumerate()
        .flat_map(|(level, own)| std::iter::repeat(level).zip(own))
    {
        // Godot imports an OBJ as the mesh that a multimesh needs, and a GLB as a scene.
        let (mesh, file) = (
            &job.stock.assets[&asset],
            format!(
                "assets/{asset}.{}",
                if engine == Engine::Godot {
                    "obj"
                } else {
                    "glb"
                }
            ),
        );
        match engine {
            _ if job.delivery.has(&file) => {}
            Engine::Godot => {
                let mut obj = Obj::new(&mut job.delivery, ("assets/", &asset), materials)?;
                obj.add(mesh, Pose::at(Vec3::ZERO))
                    .and_then(|()| obj.finish(&mut job.delivery, true))?;
            }
            _ => job
                .delivery
                .add(&file, &mesh_glb(&asset, mesh, materials)?)?,
        }
        let name = asset
            .rsplit_once("_LOD")
            .map_or(&*asset, |(name, _)| name)
            .to_owned();
        let places = poses
            .iter()
            .flat_map(|pose| pose.translation.to_array())
            .fold(Key::default(), |key, it| key.with(it.to_bits().into()));
        let scatter = scatters.entry((name.clone(), places.0)).or_insert_with(|| {
            let scale = poses.iter().map(|pose| pose.scale.y).sum::<f32>() / poses.len() as f32;
            let switches_m = switches_m(
                plot,
                mesh.bounds()
                    .map_or(0.0, |bounds| bounds.size().y * scale)
                    .max(3.0),
            );
            Scatter {
                name,
                files: vec![None; level_count],
                switches_m,
                poses,
            }
        });
        scatter.files[level] = Some(file);
    }
    Ok(scatters.into_values().collect())
}

impl Placed {
    pub fn instances_json(&self, engine: Engine, plot: &Plot<'_>) -> String {
        let transform = |pose: &Pose| {
            let Pose {
                translation: t,
                rotation: r,
                scale: s,
            } = engine.transform(*pose, plot.world.config.size_m.y);
            format!(
                "\n[{:.3},{:.3},{:.3},{:.5},{:.5},{:.5},{:.5},{:.4},{:.4},{:.4}]",
                t.x, t.y, t.z, r.x, r.y, r.z, r.w, s.x, s.y, s.z
            )
        };
        let list = |Scatter {
                        name,
                        files,
                        switches_m,
                        poses,
                    }: &Scatter| {
            let (files, transforms) = (
                serde_json::json!(files),
                Vec::from_iter(poses.iter().map(transform)).join(","),
            );
            format!(
                "\n{{\"asset\":\"{name}\",\"levels\":{files},\"switch_m\":{switches_m:?},\"transforms\":[{transforms}]}}"
            )
        };
        let lists = Vec::from_iter(self.scatters.iter().map(list)).join(",");
        format!(
            "{{\"comment\":\"{}\",\"version\":{},\"lists\":[{lists}]}}\n",
            worldloom_runtime::STAMP,
            super::MANIFEST_VERSION
        )
    }
}
