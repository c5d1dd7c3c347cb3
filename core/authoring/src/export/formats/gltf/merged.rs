//! Adds a region's instances to a GLB in few draws: a node for each cell.

use super::COLLIDER_NODE_NAME;
use super::interior::add_interior;
use crate::export::glb::GlbWriter;
use crate::export::job::Job;
use crate::export::merging::{Copies, GroupCells, colliders_of, merge_cells};
use crate::export::names::{InstanceNames, group_by_town};
use crate::export::palette::Palette;
use crate::export::pose::Pose;
use crate::export::region::ExportRegion;
use crate::export::shared_meshes::AssetName;
use glam::Quat;
use std::collections::BTreeMap;
use worldloom_runtime::Instance;
use worldloom_runtime::error::Result;

pub fn add_instances(
    job: &mut Job<'_>,
    glb: &mut GlbWriter<'_>,
    region: &ExportRegion<'_>,
    palette: &Palette,
) -> Result<()> {
    let options = job.options;
    let copies = if options.instancing {
        Copies::Listed
    } else {
        Copies::Baked
    };
    let names = InstanceNames::new(region.world);
    let instances = region.instances();
    let mut poses_by_asset = BTreeMap::<AssetName, Vec<Pose>>::new();

    for group in group_by_town(region.world, &instances) {
        let mut group = GroupCells::new(group);
        if group.is_town && options.level >= region.world.level_count() - 1 {
            group.cells = vec![group.as_one_cell()];
        }
        let mut nodes = Vec::new();
        merge_cells(
            job,
            &group.cells,
            options.level,
            copies,
            |_, cell, merged| {
                let pose = Pose::at(cell.origin);
                for copy in merged.copies {
                    let poses = poses_by_asset.entry(copy.asset).or_default();
                    poses.push(pose.compose(copy.pose));
                }
                nodes.extend(glb.add_mesh_node(&cell.name, &merged.mesh, pose)?);
                Ok(())
            },
        )?;

        for cell in &group.cells {
            if options.colliders {
                let mut mesh = colliders_of(job, cell)?;
                palette.make_invisible(&mut mesh);
                nodes.extend(glb.add_mesh_node(
                    COLLIDER_NODE_NAME,
                    &mesh,
                    Pose::at(cell.origin),
                )?);
            }
            for instance in &cell.instances {
                nodes.extend(add_own_node(job, glb, palette, &names, instance)?);
            }
        }
        glb.add_root_group(&group.name, &nodes);
    }

    for (name, poses) in poses_by_asset {
        let merged = job.atlas().merge(job.shared.asset(&name)).mesh;
        job.recount_copies(&name, &merged, poses.len());
        if let Some(mesh) = glb.add_mesh(&name, &merged)? {
            glb.add_root_instances(&name, mesh, &poses)?;
        }
    }
    Ok(())
}

/// Adds a node with no mesh for an instance that has game data or an interior.
fn add_own_node(
    job: &mut Job<'_>,
    glb: &mut GlbWriter<'_>,
    palette: &Palette,
    names: &InstanceNames<'_>,
    instance: &Instance<'_>,
) -> Result<Option<usize>> {
    let extras = names.extras_of(instance);
    let mut pose = Pose::at(instance.position.into());
    let mut children = Vec::new();
    if job.options.interiors && instance.is_enterable() {
        children.push(add_interior(glb, palette, job, instance)?);
    } else if extras.is_some() {
        pose.rotation = Quat::from_rotation_y(instance.heading);
    } else {
        return Ok(None);
    }
    let name = names.name_of(instance);
    let extras = extras.unwrap_or_default();
    Ok(Some(
        glb.add_described_node(&name, None, pose, &children, &extras),
    ))
}
