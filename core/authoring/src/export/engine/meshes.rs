//! Writes the meshes of one tile of a game-engine export, at every level of detail. Buildings and
//! props are merged into one mesh for each square cell, to save draw calls. Repeated meshes such as
//! trees (assets) are collected for instancing instead.

use super::game_engine::GameEngine;
use super::mesh_files::{ExportedInterior, GroupLevel, InteriorGroup, MeshFiles, MeshGroup};
use super::scatter::{self, CopiesByAsset};
use super::switch_distances::cell_switch_distances_m;
use crate::export::glb::GlbWriter;
use crate::export::job::Job;
use crate::export::names::{TownGroup, file_safe, ground_node_name, group_by_town};
use crate::export::palette::Palette;
use crate::export::pose::Pose;
use crate::export::region::ExportRegion;
use crate::export::shared_meshes::Inflated;
use glam::Vec3;
use std::collections::BTreeMap;
use worldloom_runtime::error::Result;
use worldloom_runtime::weave::Level;
use worldloom_runtime::world::layout::flat;
use worldloom_runtime::{Inflater, Instance};

pub const TOWN_CELL_M: f32 = 96.0;
const COUNTRYSIDE_CELL_M: f32 = 384.0;

pub fn write(
    job: &mut Job<'_>,
    engine: &dyn GameEngine,
    region: &ExportRegion<'_>,
) -> Result<MeshFiles> {
    let world = region.world;
    let palette = if engine.needs_ground_mesh() {
        Palette::with_ground_texture(region)
    } else {
        Palette::without_ground_texture(world)
    };
    let mut colliders = GlbWriter::new(&palette.materials, &job.staging);
    let mut writer = MeshWriter {
        job,
        engine,
        region,
        palette: &palette,
        file_suffix: engine.file_suffix(region),
        world_pose: engine.world_pose_in_glb(world.config.size_m.y),
        inflated: Inflated::default(),
        copies_by_level: vec![CopiesByAsset::new(); world.level_count().into()],
        files: MeshFiles::default(),
    };

    let instances = region.instances();
    for group in group_by_town(world, &instances) {
        let cells = GroupCells::new(group);
        writer.write_levels(&cells)?;
        if writer.job.options.colliders {
            writer.add_cells(&mut colliders, &cells, Level::Physics)?;
        }
        writer.write_interiors(&cells, &mut colliders)?;
    }

    writer.save_without_levels("colliders", colliders)?;
    if engine.needs_ground_mesh() {
        writer.write_ground()?;
    }
    writer.write_water()?;

    let mut files = writer.files;
    files.scatters = scatter::write(writer.job, engine, world, writer.copies_by_level)?;
    Ok(files)
}

/// The instances of a town or of the countryside, sorted into cells.
struct GroupCells<'a> {
    name: String,
    id: String,
    cell_m: f32,
    cells: BTreeMap<[i32; 2], Vec<&'a Instance<'a>>>,
}

impl<'a> GroupCells<'a> {
    fn new(group: TownGroup<'a>) -> Self {
        let id = match group.town_id {
            Some(id) => format!("town-{}", file_safe(id)),
            None => "countryside".into(),
        };
        let cell_m = if group.town_id.is_some() {
            TOWN_CELL_M
        } else {
            COUNTRYSIDE_CELL_M
        };

        let mut cells = BTreeMap::<[i32; 2], Vec<_>>::new();
        for instance in group.instances {
            let cell = (flat(instance.position) / cell_m).as_ivec2();
            cells.entry(cell.into()).or_default().push(instance);
        }
        Self {
            name: group.name,
            id,
            cell_m,
            cells,
        }
    }
}

/// Writes the GLBs of one region (a tile), and keeps a record of them.
struct MeshWriter<'a, 'job> {
    job: &'a mut Job<'job>,
    engine: &'a dyn GameEngine,
    region: &'a ExportRegion<'a>,
    palette: &'a Palette,
    file_suffix: String,
    /// The transform that is baked into each GLB, to suit the engine's axes.
    world_pose: Pose,
    /// A scratch buffer for one cell's geometry, which `Job::inflate` generates from instances.
    inflated: Inflated,
    /// For each level of detail, the transforms of every copy of each instanced asset.
    copies_by_level: Vec<CopiesByAsset>,
    files: MeshFiles,
}

impl<'a> MeshWriter<'a, '_> {
    fn new_glb(&self) -> GlbWriter<'a> {
        GlbWriter::new(&self.palette.materials, &self.job.staging)
    }

    /// Writes a GLB for each level of a group, unless the group holds only instanced assets.
    fn write_levels(&mut self, group: &GroupCells<'_>) -> Result<()> {
        let world = self.region.world;
        let mut glbs = Vec::new();
        let mut levels = Vec::new();
        let mut cell_sizes_m = BTreeMap::new();
        for level in 0..world.level_count() {
            let mut glb = self.new_glb();
            let cells = self.add_cells(&mut glb, group, Level::Detail(level))?;
            for (node, &size_m) in &cells {
                let longest_m = cell_sizes_m.entry(node.clone()).or_insert(size_m);
                *longest_m = size_m.max(*longest_m);
            }
            glbs.push(glb);
            levels.push(GroupLevel {
                file: format!("meshes/{}{}_LOD{level}.glb", group.id, self.file_suffix),
                cell_nodes: cells.into_keys().collect(),
            });
        }
        if cell_sizes_m.is_empty() {
            return Ok(());
        }

        for (glb, level) in glbs.into_iter().zip(&levels) {
            self.save(glb, &group.id, &level.file)?;
        }
        self.files.groups.push(MeshGroup {
            name: group.name.clone(),
            id: group.id.clone(),
            levels,
            switches_m: cell_switch_distances_m(world, group.cell_m),
            cell_sizes_m,
        });
        Ok(())
    }

    /// Writes a GLB with a node for the inside of each enterable building of a group.
    fn write_interiors(
        &mut self,
        group: &GroupCells<'_>,
        colliders: &mut GlbWriter<'_>,
    ) -> Result<()> {
        let mut glb = self.new_glb();
        let mut buildings = Vec::new();
        for &instance in group.cells.values().flatten() {
            let Some(id) =
                worldloom_runtime::world::listed_id(instance).filter(|_| instance.is_enterable())
            else {
                continue;
            };
            let node = format!("interior_{}", file_safe(id));
            let origin = Vec3::from(instance.position);
            let pose = self.world_pose.compose(Pose::at(origin));
            let mesh =
                self.job
                    .inflate_interior(instance, Level::Detail(0), 0..usize::MAX, origin)?;
            if mesh.indices.is_empty() {
                continue;
            }
            glb.add_root_mesh(&node, &mesh, pose)?;
            if self.job.options.colliders {
                let mut mesh =
                    self.job
                        .inflate_interior(instance, Level::Physics, 0..usize::MAX, origin)?;
                self.palette.make_invisible(&mut mesh);
                colliders.add_root_mesh(
                    &format!("{node}{}", self.engine.collider_suffix()),
                    &mesh,
                    pose,
                )?;
            }
            let interior = Inflater::default().interior(instance, [0.0; 3])?;
            buildings.push(ExportedInterior {
                id: id.into(),
                node,
                interior,
            });
        }

        if !buildings.is_empty() {
            let id = format!("{}_interiors", group.id);
            let file = format!("meshes/{}{}_interiors.glb", group.id, self.file_suffix);
            self.save(glb, &id, &file)?;
            self.files.interiors.push(InteriorGroup {
                id,
                file,
                buildings,
            });
        }
        Ok(())
    }

    fn save(&mut self, mut glb: GlbWriter<'_>, root_name: &str, file: &str) -> Result<()> {
        if self.engine.needs_plain_root() {
            glb.gather_roots(root_name);
        }
        glb.save(&mut self.job.staging, file)
    }

    /// Adds a node for each cell that has geometry, and returns the longest side of each by its
    /// name. Instanced assets go to `copies_by_level` instead.
    fn add_cells(
        &mut self,
        glb: &mut GlbWriter<'_>,
        group: &GroupCells<'_>,
        level: Level,
    ) -> Result<BTreeMap<String, f32>> {
        let name_suffix = if level == Level::Physics {
            self.engine.collider_suffix()
        } else {
            ""
        };
        let mut sizes_m = BTreeMap::new();

        for (&[x, z], instances) in &group.cells {
            let centre = Pose::at(Vec3::new(x as f32 + 0.5, 0.0, z as f32 + 0.5) * group.cell_m);
            self.inflated.clear();
            for instance in instances {
                self.job
                    .inflate(instance, level, centre.translation, &mut self.inflated)?;
            }

            if let Level::Detail(level) = level {
                let copies = &mut self.copies_by_level[usize::from(level)];
                for copy in self.inflated.copies.drain(..) {
                    copies
                        .entry(copy.asset)
                        .or_default()
                        .push(centre.compose(copy.pose));
                }
            } else {
                self.palette.make_invisible(&mut self.inflated.mesh);
            }

            if !self.inflated.is_empty() {
                let name = format!("{}_{x}_{z}{name_suffix}", group.id);
                glb.add_root_mesh(&name, &self.inflated.mesh, self.world_pose.compose(centre))?;
                let bounds = self.inflated.mesh.bounds();
                sizes_m.insert(
                    name,
                    bounds.map_or(0.0, |bounds| bounds.size().max_element()),
                );
            }
        }
        Ok(sizes_m)
    }

    fn write_ground(&mut self) -> Result<()> {
        let name = ground_node_name(self.job.options.colliders);
        let ground = self.job.ground(self.region, self.palette);
        let mut glb = self.new_glb();
        glb.add_root_mesh(name, &ground, self.world_pose)?;
        self.save_without_levels("ground", glb)
    }

    fn write_water(&mut self) -> Result<()> {
        let mut glb = self.new_glb();
        for water in self.job.water(self.region, self.palette) {
            glb.add_root_mesh(water.name, &water.mesh, self.world_pose)?;
        }
        self.save_without_levels("water", glb)
    }

    /// Saves a GLB that serves at every level of detail, unless it is empty.
    fn save_without_levels(&mut self, name: &'static str, glb: GlbWriter<'_>) -> Result<()> {
        if !glb.is_empty() {
            let file = format!("meshes/{name}{}.glb", self.file_suffix);
            self.save(glb, name, &file)?;
            self.files.without_levels.insert(name, file);
        }
        Ok(())
    }
}
