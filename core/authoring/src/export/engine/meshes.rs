//! Writes the meshes of one tile of a game-engine export, at every level of detail. Buildings and
//! props are merged into one mesh for each square cell, to save draw calls. Repeated meshes such as
//! trees (assets) are collected for instancing instead.

use super::game_engine::GameEngine;
use super::mesh_files::{
    ExportedInterior, GroupLevel, InteriorGroup, MeshFiles, MeshGroup, MeshNode, Proxy,
};
use super::scatter::{self, CopiesByAsset};
use super::switch_distances::cell_switch_distances_m;
use crate::export::glb::{GlbStyle, GlbWriter};
use crate::export::job::Job;
use crate::export::merging::{Copies, GroupCells, colliders_of, merge_cells};
use crate::export::names::{file_safe, ground_node_name, group_by_town};
use crate::export::palette::Palette;
use crate::export::pose::Pose;
use crate::export::region::ExportRegion;
use glam::Vec3;
use worldloom_runtime::Inflater;
use worldloom_runtime::error::Result;
use worldloom_runtime::weave::Level;
use worldloom_runtime::world::listed_id;

pub fn write(
    job: &mut Job<'_>,
    engine: &dyn GameEngine,
    region: &ExportRegion<'_>,
) -> Result<MeshFiles> {
    let world = region.world;
    let mut palette = Palette::new(job.atlas().materials(), world);
    if engine.needs_ground_mesh() {
        palette.paint_ground(region);
    }
    let mut writer = MeshWriter {
        style: GlbStyle {
            has_lightmap_uvs: job.options.lightmap_uvs,
            shares_textures: true,
            folder: "meshes/",
            world_pose: engine.world_pose_in_glb(region),
            ..GlbStyle::PLAIN
        },
        has_colliders: job.options.colliders || engine.needs_colliders(),
        job,
        engine,
        region,
        palette: &palette,
        file_suffix: engine.file_suffix(region),
        copies_by_level: vec![CopiesByAsset::new(); world.level_count().into()],
        files: MeshFiles::default(),
    };

    let mut colliders = writer.new_glb();
    let instances = region.instances();
    for group in group_by_town(world, &instances) {
        let group = GroupCells::new(group);
        writer.write_levels(&group)?;
        if writer.has_colliders {
            writer.add_colliders(&mut colliders, &group)?;
        }
        writer.write_interiors(&group, &mut colliders)?;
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

/// Writes the GLBs of one region (a tile), and keeps a record of them.
struct MeshWriter<'a, 'job> {
    job: &'a mut Job<'job>,
    engine: &'a dyn GameEngine,
    region: &'a ExportRegion<'a>,
    palette: &'a Palette,
    style: GlbStyle,
    has_colliders: bool,
    file_suffix: String,
    /// For each level of detail, the transforms of every copy of each instanced asset.
    copies_by_level: Vec<CopiesByAsset>,
    files: MeshFiles,
}

impl<'a> MeshWriter<'a, '_> {
    fn new_glb(&self) -> GlbWriter<'a> {
        GlbWriter::new(&self.palette.materials, self.style, self.job)
    }

    /// Saves a file in `meshes/`, and returns its path for the manifest.
    fn save(&mut self, mut glb: GlbWriter<'_>, root_name: &str, stem: &str) -> Result<String> {
        if self.engine.needs_plain_root() {
            glb.gather_roots(root_name);
        }
        glb.save(&mut self.job.staging, &format!("{stem}.glb"))?;
        Ok(format!("{}{stem}.glb", self.style.folder))
    }

    /// Writes a GLB for each level of a group, unless the group holds only instanced assets.
    fn write_levels(&mut self, group: &GroupCells<'_>) -> Result<()> {
        let world = self.region.world;
        let mut unsaved = Vec::new();
        for level in 0..world.level_count() {
            let mut glb = self.new_glb();
            let mut nodes = Vec::new();
            let copies = &mut self.copies_by_level[usize::from(level)];
            merge_cells(
                self.job,
                &group.cells,
                level,
                Copies::Listed,
                |_, cell, merged| {
                    let pose = Pose::at(cell.origin);
                    for copy in merged.copies {
                        let poses = copies.entry(copy.asset).or_default();
                        poses.push(pose.compose(copy.pose));
                    }
                    nodes.extend(MeshNode::of(&cell.name, &merged.mesh, cell.origin));
                    glb.add_root_mesh(&cell.name, &merged.mesh, pose)
                },
            )?;
            unsaved.push((glb, nodes));
        }
        if unsaved.iter().all(|(_, nodes)| nodes.is_empty()) {
            return Ok(());
        }

        let mut levels = Vec::new();
        for (level, (glb, nodes)) in unsaved.into_iter().enumerate() {
            let stem = format!("{}{}_LOD{level}", group.id, self.file_suffix);
            let file = self.save(glb, &group.id, &stem)?;
            levels.push(GroupLevel { file, nodes });
        }
        let mut written = MeshGroup {
            name: group.name.clone(),
            id: group.id.clone(),
            levels,
            switches_m: cell_switch_distances_m(world, group.cell_m),
            proxy: None,
        };
        if group.is_town && group.cells.len() > 1 {
            written.proxy = self.write_proxy(group, &written)?;
        }
        self.files.groups.push(written);
        Ok(())
    }

    /// Writes all of a town's coarsest level as one mesh.
    fn write_proxy(
        &mut self,
        group: &GroupCells<'_>,
        written: &MeshGroup,
    ) -> Result<Option<Proxy>> {
        let coarsest = self.region.world.level_count() - 1;
        let mut glb = self.new_glb();
        let mut node = None;
        self.job.uncounted(|job| {
            merge_cells(
                job,
                &[group.as_one_cell()],
                coarsest,
                Copies::Listed,
                |_, cell, merged| {
                    node = MeshNode::of(&cell.name, &merged.mesh, cell.origin);
                    glb.add_root_mesh(&cell.name, &merged.mesh, Pose::at(cell.origin))
                },
            )
        })?;
        let Some(node) = node else {
            return Ok(None);
        };
        let file = self.save(
            glb,
            &group.id,
            &format!("{}{}_proxy", group.id, self.file_suffix),
        )?;
        Ok(Some(Proxy::new(file, node, written)))
    }

    fn add_colliders(&mut self, glb: &mut GlbWriter<'_>, group: &GroupCells<'_>) -> Result<()> {
        for cell in &group.cells {
            let mut mesh = colliders_of(self.job, cell)?;
            self.palette.make_invisible(&mut mesh);
            let name = format!("{}{}", cell.name, self.engine.collider_suffix());
            glb.add_root_mesh(&name, &mesh, Pose::at(cell.origin))?;
            self.files
                .add_plain_node("colliders", MeshNode::of(&name, &mesh, cell.origin));
        }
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
        for &instance in group.cells.iter().flat_map(|cell| &cell.instances) {
            let Some(id) = listed_id(instance).filter(|_| instance.is_enterable()) else {
                continue;
            };
            let name = format!("interior_{}", file_safe(id));
            let origin = Vec3::from(instance.position);
            let job = &mut *self.job;
            let mesh = job.inflate_interior(instance, Level::Detail(0), 0..usize::MAX, origin)?;
            let mesh = job.merge_interior(&mesh);
            let Some(node) = MeshNode::of(&name, &mesh, origin) else {
                continue;
            };
            glb.add_root_mesh(&name, &mesh, Pose::at(origin))?;
            if self.has_colliders {
                let mut mesh =
                    job.inflate_interior(instance, Level::Physics, 0..usize::MAX, origin)?;
                self.palette.make_invisible(&mut mesh);
                let name = format!("{name}{}", self.engine.collider_suffix());
                colliders.add_root_mesh(&name, &mesh, Pose::at(origin))?;
                self.files
                    .add_plain_node("colliders", MeshNode::of(&name, &mesh, origin));
            }
            buildings.push(ExportedInterior {
                id: id.into(),
                node,
                interior: Inflater::default().interior(instance, [0.0; 3])?,
            });
        }

        if !buildings.is_empty() {
            let id = format!("{}_interiors", group.id);
            let file = self.save(
                glb,
                &id,
                &format!("{}{}_interiors", group.id, self.file_suffix),
            )?;
            self.files.interiors.push(InteriorGroup {
                id,
                town: group.name.clone(),
                file,
                buildings,
            });
        }
        Ok(())
    }

    fn write_ground(&mut self) -> Result<()> {
        let ground = self.job.ground(self.region, self.palette);
        let mut glb = self.new_glb();
        glb.add_root_land(ground_node_name(self.has_colliders), &ground)?;
        self.save_without_levels("ground", glb)
    }

    fn write_water(&mut self) -> Result<()> {
        let mut glb = self.new_glb();
        for water in self.job.water(self.region, self.palette) {
            glb.add_root_land(water.name, &water.mesh)?;
            self.files
                .add_plain_node("water", MeshNode::of(water.name, &water.mesh, Vec3::ZERO));
        }
        self.save_without_levels("water", glb)
    }

    /// Saves a GLB that serves at every level of detail, unless it is empty.
    fn save_without_levels(&mut self, name: &'static str, glb: GlbWriter<'_>) -> Result<()> {
        if !glb.is_empty() {
            let file = self.save(glb, name, &format!("{name}{}", self.file_suffix))?;
            self.files.without_levels.insert(name, file);
        }
        Ok(())
    }
}
