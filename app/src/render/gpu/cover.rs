//! A scene's ground cover on the GPU: one instanced draw call for each drift.

use super::materials::{Pass, Sorting};
use super::mesh::GpuMesh;
use std::sync::Arc;
use three_d::Viewport;
use three_d::core::{Context, InstanceBuffer, Program};
use worldloom_runtime::CoverDrift;

pub struct GpuCover {
    pub source: Arc<[CoverDrift]>,
    /// One for each of the source's.
    drifts: Vec<GpuDrift>,
}

struct GpuDrift {
    mesh: GpuMesh,
    plantings: InstanceBuffer<[f32; 4]>,
}

impl GpuCover {
    pub fn new(context: &Context, source: &Arc<[CoverDrift]>, sortings: &[Sorting]) -> Self {
        // One program draws all of it, and that one can make holes.
        let sortings = Vec::from_iter(sortings.iter().map(|&sorting| Sorting {
            pass: Pass::Holed,
            ..sorting
        }));
        let drifts = source.iter().map(|drift| GpuDrift {
            mesh: GpuMesh::new(context, &drift.mesh, &sortings, &[], &[]),
            plantings: InstanceBuffer::new_with_data(context, &drift.plantings),
        });
        Self {
            source: source.clone(),
            drifts: drifts.collect(),
        }
    }

    pub fn draw(&self, program: &Program, viewport: Viewport) {
        for (drift, source) in self.drifts.iter().zip(self.source.iter()) {
            if !drift.mesh.has_triangles_in(Pass::Holed) {
                continue;
            }
            program.use_uniform("takes_ground_colour", f32::from(source.takes_ground_colour));
            program.use_instance_attribute("planting", &drift.plantings);
            drift.mesh.draw_copies(
                Pass::Holed,
                program,
                source.plantings.len() as u32,
                viewport,
            );
        }
    }
}
