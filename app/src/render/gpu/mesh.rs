//! A mesh's buffers on the GPU. Materials are stored as vertex attributes, so any mesh is one draw
//! call.

use super::draw_calls::count_draw_call;
use super::images::GpuImages;
use crate::render::scene::InstanceSpan;
use glam::Vec3;
use three_d::Viewport;
use three_d::core::{Context, ElementBuffer, Program, RenderStates, VertexBuffer};
use worldloom_runtime::{Material, Mesh};

/// Added to an emissive material's pattern index. `object.frag` has the same constant.
const GLOW_FLAG: u8 = 128;

/// A material, packed as the vertex attributes of `object.vert` hold it.
#[derive(Clone, Copy)]
pub struct PackedMaterial {
    /// Red, green and blue in sRGB, then the index of its procedural pattern, with [`GLOW_FLAG`].
    colour_and_pattern: [u8; 4],
    /// The texture layers of its colour, normal and roughness maps. See [`GpuImages::layers_of`].
    image_layers: [u8; 3],
    /// The width that one repeat of its textures covers.
    span_m: f32,
}

impl PackedMaterial {
    const BLANK: Self = Self {
        colour_and_pattern: [0; 4],
        image_layers: [0; 3],
        span_m: 1.0,
    };

    pub fn new(material: &Material, images: &GpuImages) -> Self {
        let [r, g, b] = material.srgb();
        let glow = if material.glows { GLOW_FLAG } else { 0 };
        Self {
            colour_and_pattern: [r, g, b, material.pattern as u8 + glow],
            image_layers: images.layers_of(material),
            span_m: material.span_m,
        }
    }

    fn layers_and_level(self, level: u8) -> [u8; 4] {
        let [colour, normal, roughness] = self.image_layers;
        [colour, normal, roughness, level]
    }
}

/// A buffer for each vertex attribute, and one for the indices.
pub struct GpuMesh {
    positions: VertexBuffer<[f32; 3]>,
    normals: VertexBuffer<[f32; 3]>,
    /// In repeats of the material's textures.
    uvs: VertexBuffer<[f32; 2]>,
    colours_and_patterns: VertexBuffer<[u8; 4]>,
    /// The material's image layers, then the instance's level of detail.
    layers_and_levels: VertexBuffer<[u8; 4]>,
    indices: ElementBuffer<u32>,
}

impl GpuMesh {
    /// Uploads a mesh. `materials` is what the mesh's material indices refer to. `spans` gives each
    /// instance's vertices and level of detail. A vertex in no span counts as level 0.
    pub fn new(
        context: &Context,
        mesh: &Mesh,
        materials: &[PackedMaterial],
        spans: &[InstanceSpan],
    ) -> Self {
        let vertex_materials = || {
            mesh.materials
                .iter()
                .map(|&index| materials[usize::from(index)])
        };

        let uvs: Vec<_> = vertex_materials()
            .zip(&mesh.uvs)
            .map(|(material, uv_m)| uv_m.map(|along_m| along_m / material.span_m))
            .collect();
        let colours_and_patterns: Vec<_> = vertex_materials()
            .map(|material| material.colour_and_pattern)
            .collect();
        let mut layers_and_levels: Vec<_> = vertex_materials()
            .map(|material| material.layers_and_level(0))
            .collect();

        let mut start = 0;
        for span in spans {
            let end = span.end.vertices as usize;
            for [.., level] in &mut layers_and_levels[start..end] {
                *level = span.instance.level;
            }
            start = end;
        }

        Self {
            positions: VertexBuffer::new_with_data(context, &mesh.positions),
            normals: VertexBuffer::new_with_data(context, &mesh.normals),
            uvs: VertexBuffer::new_with_data(context, &uvs),
            colours_and_patterns: VertexBuffer::new_with_data(context, &colours_and_patterns),
            layers_and_levels: VertexBuffer::new_with_data(context, &layers_and_levels),
            indices: ElementBuffer::new_with_data(context, &mesh.indices),
        }
    }

    /// Uploads a mesh for a program that chooses its own colours. Every material index must be 0.
    pub fn without_materials(context: &Context, mesh: &Mesh) -> Self {
        Self::new(context, mesh, &[PackedMaterial::BLANK], &[])
    }

    /// Draws the mesh. `origin` is the world position that the mesh's positions are measured from.
    pub fn draw(&self, program: &Program, origin: Vec3, states: RenderStates, viewport: Viewport) {
        if self.indices.count() == 0 {
            return;
        }

        program.use_uniform("origin", three_d::Vec3::from(origin.to_array()));
        program.use_vertex_attribute("position", &self.positions);
        // three-d panics at an attribute that the program does not use.
        if program.requires_attribute("uv") {
            program.use_vertex_attribute("normal", &self.normals);
            program.use_vertex_attribute("uv", &self.uvs);
        }
        if program.requires_attribute("colour_and_pattern") {
            program.use_vertex_attribute("colour_and_pattern", &self.colours_and_patterns);
            program.use_vertex_attribute("layers_and_level", &self.layers_and_levels);
        }

        count_draw_call();
        program.draw_elements(states, viewport, &self.indices);
    }
}
