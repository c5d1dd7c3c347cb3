//! A plot at one level, as one glTF or OBJ file in which everything has its name.

use super::glb::Glb;
use super::obj::Obj;
use super::shared_meshes::Copies;
use super::{Job, Plot, Pose};
use glam::{Quat, Vec2, Vec3};
use std::collections::BTreeMap;
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::{Buckets, Mesh, OrientedRect};
use worldloom_runtime::weave::Level;
use worldloom_runtime::world::layout::flat;
use worldloom_runtime::world::{Category, Instance, World};

/// Godot acts on a name that holds `$col`, or ends in `-col` and the like. With its id last, none does.
fn titled(name: &str, id: &str) -> String {
    format!("{name} ({id})").replace('$', "＄")
}

/// The instances of each town, with its name. Those of none come last.
pub fn by_town<'a, 'b>(
    world: &World,
    instances: &'b [Instance<'a>],
) -> Vec<(String, Vec<&'b Instance<'a>>)> {
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    instances.iter().for_each(|it| {
        groups
            .entry((it.town.is_none(), it.town))
            .or_default()
            .push(it)
    });
    let name = |id: &str| {
        titled(
            world
                .parts
                .layout
                .town(id)
                .map_or("Town", |town| &town.name),
            id,
        )
    };
    groups
        .into_iter()
        .map(|((_, id), own)| (id.map_or("Countryside".into(), name), own))
        .collect()
}

/// Finds the layout's names for instances, by their places.
struct Names<'a>(Buckets<(Vec2, bool, &'a str, &'a str)>);

impl<'a> Names<'a> {
    fn new(world: &'a World) -> Self {
        let (layout, mut names) = (
            &world.parts.layout,
            Buckets::new(16.0, world.config.size_m.max_element()),
        );
        let buildings = layout.all_buildings().filter_map(|it| {
            Some((
                OrientedRect::from_corners(&it.footprint)?.centre,
                true,
                &*it.function,
                &*it.id,
            ))
        });
        let props = layout
            .props
            .iter()
            .map(|it| (flat(it.position), false, &*it.generator, &*it.id));
        buildings
            .chain(props)
            .for_each(|named| names.insert(named.0, Vec2::ZERO, named));
        Self(names)
    }

    fn of(&self, instance: &Instance<'_>) -> String {
        let (at_m, category) = (flat(instance.position), instance.category());
        let is_it = |(place, is_building, ..): &&(Vec2, bool, &str, &str)| {
            place.distance(at_m) < 0.3
                && category
                    == if *is_building {
                        Category::Buildings
                    } else {
                        Category::Props
                    }
        };
        let known = self
            .0
            .near(at_m, Vec2::ONE)
            .find(is_it)
            .map(|(.., name, id)| titled(name, id));
        known.unwrap_or_else(|| titled(instance.generator, &format!("{:.0} {:.0}", at_m.x, at_m.y)))
    }
}

impl Job<'_> {
    /// Inflates it about its own pivot, and returns where that lies. What follows the ground cannot be turned afterwards.
    fn about_pivot(
        &mut self,
        instance: &Instance<'_>,
        level: Level,
        mesh: &mut Mesh,
        copies: &mut Copies,
    ) -> Result<Pose> {
        let heading = if instance.world.reads_ground(instance.batch) {
            0.0
        } else {
            instance.heading
        };
        let pose = Pose {
            rotation: Quat::from_rotation_y(heading),
            ..Pose::at(instance.position.into())
        };
        mesh.clear();
        copies.clear();
        let mut unturned = instance.clone();
        unturned.heading -= heading;
        self.inflate(&unturned, level, pose.translation, mesh, copies)?;
        Ok(pose)
    }

    pub(super) fn write_gltf(&mut self, plot: &Plot<'_>) -> Result<()> {
        let (palette, names, instances, origin) = (
            plot.palette(true),
            Names::new(plot.world),
            plot.instances(),
            Pose::at(Vec3::ZERO),
        );
        let (mut glb, mut mesh, mut copies) = (
            Glb::new(&palette.0, Some(self.delivery.scratch())),
            Mesh::default(),
            Copies::new(),
        );
        let (ground, options) = (self.ground(plot, &palette), self.options);
        let mut roots = Vec::from_iter(glb.mesh_node(
            if options.colliders {
                "Ground-col"
            } else {
                "Ground"
            },
            &ground,
            origin,
        )?);
        for (name, water) in self.waters(plot, &palette) {
            roots.extend(glb.mesh_node(name, &water, origin)?);
        }
        let (mut assets, mut instanced) = (BTreeMap::new(), BTreeMap::<_, Vec<Pose>>::new());
        for (town, own) in by_town(plot.world, &instances) {
            let mut things = Vec::new();
            for instance in own {
                let (name, pose) = (
                    names.of(instance),
                    self.about_pivot(
                        instance,
                        Level::Detail(options.level),
                        &mut mesh,
                        &mut copies,
                    )?,
                );
                let (own_mesh, is_one_copy, mut parts) = (
                    glb.mesh(instance.generator, &mesh)?,
                    mesh.indices.is_empty() && copies.len() == 1,
                    Vec::new(),
                );
                for (asset, place) in &copies {
                    if !assets.contains_key(asset) {
                        assets.insert(asset.clone(), glb.mesh(asset, &self.stock.assets[asset])?);
                    }
                    match (options.instancing, is_one_copy) {
                        (true, _) => instanced
                            .entry(asset.clone())
                            .or_default()
                            .push(pose.holding(*place)),
                        (_, true) => {
                            things.extend(glb.node(&name, assets[asset], pose.holding(*place), &[]))
                        }
                        _ => parts.extend(glb.node(asset, assets[asset], *place, &[])),
                    }
                }
                if options.colliders {
                    self.about_pivot(instance, Level::Physics, &mut mesh, &mut copies)?;
                    parts.extend(glb.mesh_node("Collider-colonly", &mesh, origin)?);
                }
                things.extend(glb.node(&name, own_mesh, pose, &parts));
            }
            roots.extend(glb.node(&town, None, origin, &things));
        }
        for (asset, poses) in instanced {
            roots.extend(
                assets[&asset]
                    .map(|mesh| glb.instanced_node(&asset, mesh, &poses))
                    .transpose()?,
            );
        }
        self.delivery
            .create(&format!("world{}.glb", plot.suffix()))?
            .end(glb.finish(&roots)?)
    }

    pub(super) fn write_obj(&mut self, plot: &Plot<'_>) -> Result<()> {
        let (palette, names, instances, file) = (
            plot.palette(true),
            Names::new(plot.world),
            plot.instances(),
            format!("world{}", plot.suffix()),
        );
        let (mut obj, mut mesh, mut copies) = (
            Obj::new(&mut self.delivery, ("", &file), &palette.0)?,
            Mesh::default(),
            Copies::new(),
        );
        let land = [("Ground", self.ground(plot, &palette))]
            .into_iter()
            .chain(self.waters(plot, &palette));
        for (name, mesh) in land.filter(|(_, mesh)| !mesh.indices.is_empty()) {
            obj.object(name)
                .and_then(|()| obj.add(&mesh, Pose::at(Vec3::ZERO)))?;
        }
        for (town, own) in by_town(plot.world, &instances) {
            // An object for each tree would take an importer minutes.
            let mut last = String::new();
            for instance in own {
                let pose = self.about_pivot(
                    instance,
                    Level::Detail(self.options.level),
                    &mut mesh,
                    &mut copies,
                )?;
                let name = format!(
                    "{town} {}",
                    if instance.category() == Category::Buildings {
                        names.of(instance)
                    } else {
                        instance.generator.into()
                    }
                );
                if name != last && (!mesh.indices.is_empty() || !copies.is_empty()) {
                    obj.object(&name)?;
                    last = name;
                }
                obj.add(&mesh, pose)?;
                copies.iter().try_for_each(|(asset, place)| {
                    obj.add(&self.stock.assets[asset], pose.holding(*place))
                })?;
            }
        }
        obj.finish(&mut self.delivery, false)
    }
}
