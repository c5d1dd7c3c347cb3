//! A scene's meshes on the GPU. What two scenes share is uploaded once.

use super::Scene;
use std::collections::HashMap;
use std::sync::Arc;
use three_d::Viewport;
use three_d::core::{
    Context, ElementBuffer, Interpolation, Mipmap, Program, RenderStates, Texture2D, TextureDataType, VertexBuffer,
    Wrapping,
};
use worldloom_core::Mesh;
use worldloom_core::geometry::{Grid, Key};

/// Added to a pattern's number in a vertex colour's alpha.
pub const GLOWS: u8 = 128;

pub struct GpuMesh {
    positions: VertexBuffer<[f32; 3]>,
    normals: VertexBuffer<[f32; 3]>,
    uvs: VertexBuffer<[f32; 2]>,
    colours: VertexBuffer<[u8; 4]>,
    indices: ElementBuffer<u32>,
}

impl GpuMesh {
    pub fn new(context: &Context, mesh: &Mesh, palette: &[[u8; 4]]) -> Self {
        let colours: Vec<[u8; 4]> = mesh.materials.iter().map(|&material| palette[usize::from(material)]).collect();
        Self {
            positions: VertexBuffer::new_with_data(context, &mesh.positions),
            normals: VertexBuffer::new_with_data(context, &mesh.normals),
            uvs: VertexBuffer::new_with_data(context, &mesh.uvs),
            colours: VertexBuffer::new_with_data(context, &colours),
            indices: ElementBuffer::new_with_data(context, &mesh.indices),
        }
    }

    pub fn draw(&self, program: &Program, origin: glam::Vec3, states: RenderStates, viewport: Viewport) {
        if self.indices.count() == 0 {
            return;
        }
        program.use_uniform("origin", three_d::Vec3::from(origin.to_array()));
        program.use_vertex_attribute("position", &self.positions);
        if program.requires_attribute("uv") {
            program.use_vertex_attribute("normal", &self.normals);
            program.use_vertex_attribute("uv", &self.uvs);
        }
        if program.requires_attribute("colour") {
            program.use_vertex_attribute("colour", &self.colours);
        }
        program.draw_elements(states, viewport, &self.indices);
    }
}

/// three-d stores the first row at the top, so shaders turn V round.
pub fn texture<T: TextureDataType + Copy>(
    context: &Context,
    grid: &Grid<T>,
    mipmap: Option<Mipmap>,
    wrapping: Wrapping,
) -> Texture2D {
    let smooth = Interpolation::Linear;
    let texture = Texture2D::new_empty::<T>(
        context,
        grid.width() as u32,
        grid.depth() as u32,
        smooth,
        smooth,
        mipmap,
        wrapping,
        wrapping,
    );
    texture.fill(grid.cells());
    texture
}

pub struct GpuScene {
    pub scene: Arc<Scene>,
    pub parts: HashMap<Key, GpuMesh>,
}

impl GpuScene {
    pub fn new(context: &Context, scene: &Arc<Scene>, earlier: Option<Self>) -> Self {
        let mut known = earlier.map(|earlier| earlier.parts).unwrap_or_default();
        let entry = |material: &worldloom_core::Material| {
            let [r, g, b] = material.srgb();
            [r, g, b, material.pattern as u8 + if material.glows { GLOWS } else { 0 }]
        };
        let palette: Vec<[u8; 4]> = scene.materials.iter().map(entry).collect();
        let parts = scene.parts.iter().map(|part| {
            (part.key, known.remove(&part.key).unwrap_or_else(|| GpuMesh::new(context, &part.mesh, &palette)))
        });
        Self { scene: scene.clone(), parts: parts.collect() }
    }
}
