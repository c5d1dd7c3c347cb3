//! The mesh of a world's rivers and lakes on the GPU.

use super::draw_calls::count_draw_call;
use three_d::Viewport;
use three_d::core::{Context, ElementBuffer, Program, RenderStates, VertexBuffer};
use worldloom_runtime::Mesh;

pub struct GpuWaters {
    positions: VertexBuffer<[f32; 3]>,
    normals: VertexBuffer<[f32; 3]>,
    /// See `fresh_water.frag`.
    courses: VertexBuffer<[f32; 4]>,
    indices: ElementBuffer<u32>,
}

impl GpuWaters {
    pub fn new(context: &Context, mesh: &Mesh, currents_m: &[[f32; 2]]) -> Self {
        let vertices = mesh.uvs.iter().zip(currents_m);
        let courses = Vec::from_iter(vertices.map(
            |(&[across, to_end_m], &[from_head_m, half_width_m])| {
                [across, to_end_m, from_head_m, half_width_m]
            },
        ));
        Self {
            positions: VertexBuffer::new_with_data(context, &mesh.positions),
            normals: VertexBuffer::new_with_data(context, &mesh.normals),
            courses: VertexBuffer::new_with_data(context, &courses),
            indices: ElementBuffer::new_with_data(context, &mesh.indices),
        }
    }

    pub fn draw(&self, program: &Program, states: RenderStates, viewport: Viewport) {
        if self.indices.count() == 0 {
            return;
        }
        program.use_vertex_attribute("position", &self.positions);
        program.use_vertex_attribute("normal", &self.normals);
        program.use_vertex_attribute("course", &self.courses);
        count_draw_call();
        program.draw_elements(states, viewport, &self.indices);
    }
}
