//! Adds the inside of an enterable building to a GLB.

use super::COLLIDER_NODE_NAME;
use crate::export::glb::GlbWriter;
use crate::export::interiors;
use crate::export::job::Job;
use crate::export::palette::Palette;
use crate::export::pose::Pose;
use worldloom_runtime::error::Result;
use worldloom_runtime::weave::Level;
use worldloom_runtime::{Inflater, Instance};

/// Adds a node that has a child for each storey, and lists the rooms in its `extras`. All of it is
/// measured from the building's node.
pub fn add_interior(
    glb: &mut GlbWriter<'_>,
    palette: &Palette,
    job: &mut Job<'_>,
    instance: &Instance<'_>,
) -> Result<usize> {
    let origin = instance.position.into();
    let interior = Inflater::default().interior(instance, instance.position)?;
    let mut children = Vec::new();
    for storey in 0..usize::from(interior.storey_count) {
        let mut mesh =
            job.inflate_interior(instance, Level::Detail(0), storey..storey + 1, origin)?;
        if job.options.merge {
            mesh = job.merge_interior(&mesh);
        }
        children.extend(glb.add_mesh_node(&format!("Storey {storey}"), &mesh, Pose::IDENTITY)?);
    }
    if job.options.colliders {
        let mut mesh = job.inflate_interior(instance, Level::Physics, 0..usize::MAX, origin)?;
        palette.make_invisible(&mut mesh);
        children.extend(glb.add_mesh_node(COLLIDER_NODE_NAME, &mesh, Pose::IDENTITY)?);
    }
    let extras = interiors::description(&interior, |point| point);
    Ok(glb.add_described_node("Interior", None, Pose::IDENTITY, &children, &extras))
}
