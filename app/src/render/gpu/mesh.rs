//! A mesh's buffers on the GPU. Each vertex names its material, so a mesh is one draw call for each
//! [`Pass`] that it has triangles in.

use super::draw_calls::count_draw_call;
use super::materials::{Pass, Sorting};
use glam::Vec3;
use std::ops::Range;
use three_d::Viewport;
use three_d::core::{Context, Cull, ElementBuffer, Program, RenderStates, VertexBuffer};
use worldloom_runtime::{InstanceSpan, Mesh};

/// Added to the level of a vertex that is inside a building. `object.vert` has the same constant.
const INDOORS: u16 = 256;

/// A buffer for each vertex attribute, and one for each pass's indices.
pub struct GpuMesh {
    positions: VertexBuffer<[f32; 3]>,
    normals: VertexBuffer<[f32; 3]>,
    uvs: VertexBuffer<[f32; 2]>,
    colours: VertexBuffer<[u8; 4]>,
    /// The index of the material, then the instance's level of detail, plus [`INDOORS`].
    materials_and_levels: VertexBuffer<[u16; 2]>,
    /// In the order of [`Pass::ALL`].
    indices: [ElementBuffer<u32>; Pass::ALL.len()],
}

impl GpuMesh {
    /// Uploads a mesh. `sortings` has one for each material. `spans` gives each instance's
    /// vertices and level of detail. A vertex in no span counts as level 0.
    pub fn new(
        context: &Context,
        mesh: &Mesh,
        sortings: &[Sorting],
        spans: &[InstanceSpan],
        indoors: &[Range<usize>],
    ) -> Self {
        let colours =
            Vec::from_iter((0..mesh.positions.len()).map(|vertex| mesh.vertex_colour(vertex)));
        let mut materials_and_levels =
            Vec::from_iter(mesh.materials.iter().map(|&material| [material, 0]));
        let mut start = 0;
        for span in spans {
            let end = span.vertex_end as usize;
            for [_, level] in &mut materials_and_levels[start..end] {
                *level = span.level().into();
            }
            start = end;
        }
        for vertex in indoors.iter().cloned().flatten() {
            materials_and_levels[vertex][1] += INDOORS;
        }

        let mut indices = Pass::ALL.map(|_| Vec::new());
        for &[a, b, c] in mesh.indices.as_chunks::<3>().0 {
            let sorting = sortings[usize::from(mesh.materials[a as usize])];
            let indices = &mut indices[sorting.pass as usize];
            indices.extend([a, b, c]);
            if sorting.is_two_sided {
                indices.extend([a, c, b]);
            }
        }

        Self {
            positions: VertexBuffer::new_with_data(context, &mesh.positions),
            normals: VertexBuffer::new_with_data(context, &mesh.normals),
            uvs: VertexBuffer::new_with_data(context, &mesh.uvs),
            colours: VertexBuffer::new_with_data(context, &colours),
            materials_and_levels: VertexBuffer::new_with_data(context, &materials_and_levels),
            indices: indices.map(|indices| ElementBuffer::new_with_data(context, &indices)),
        }
    }

    /// Uploads a mesh for a program that chooses its own colours. Every material index must be 0.
    pub fn without_materials(context: &Context, mesh: &Mesh) -> Self {
        Self::new(context, mesh, &[Sorting::SOLID], &[], &[])
    }

    pub fn has_triangles_in(&self, pass: Pass) -> bool {
        self.indices[pass as usize].count() > 0
    }

    /// Draws one pass's triangles. `origin` is the offset from the eye that the mesh's positions
    /// are measured from.
    pub fn draw(
        &self,
        pass: Pass,
        program: &Program,
        origin: Vec3,
        states: RenderStates,
        viewport: Viewport,
    ) {
        if !self.has_triangles_in(pass) {
            return;
        }
        program.use_uniform("origin", three_d::Vec3::from(origin.to_array()));
        self.send_vertices(program);
        count_draw_call();
        program.draw_elements(states, viewport, &self.indices[pass as usize]);
    }

    /// Draws copies of one pass's triangles. The caller has sent each copy's attributes.
    pub fn draw_copies(&self, pass: Pass, program: &Program, count: u32, viewport: Viewport) {
        let states = RenderStates {
            cull: Cull::Back,
            ..RenderStates::default()
        };
        self.send_vertices(program);
        count_draw_call();
        program.draw_elements_instanced(states, viewport, &self.indices[pass as usize], count);
    }

    fn send_vertices(&self, program: &Program) {
        program.use_vertex_attribute("position", &self.positions);
        // three-d panics at an attribute that the program does not use.
        if program.requires_attribute("normal") {
            program.use_vertex_attribute("normal", &self.normals);
        }
        if program.requires_attribute("uv") {
            program.use_vertex_attribute("uv", &self.uvs);
        }
        if program.requires_attribute("colour") {
            program.use_vertex_attribute("colour", &self.colours);
        }
        if program.requires_attribute("material_and_level") {
            program.use_vertex_attribute("material_and_level", &self.materials_and_levels);
        }
    }
}
