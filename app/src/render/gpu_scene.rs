//! A scene's meshes on the GPU. What two scenes share is uploaded once.

use super::gpu_pictures::GpuPictures;
use super::{Member, Scene};
use std::collections::HashMap;
use std::sync::Arc;
use three_d::Viewport;
use three_d::core::{
    Context, ElementBuffer, Interpolation, Mipmap, Program, RenderStates, Texture2D,
    TextureDataType, VertexBuffer, Wrapping,
};
use worldloom_runtime::Mesh;
use worldloom_runtime::geometry::{Grid, Key};

/// Added to a pattern's number in a vertex colour's alpha.
const GLOWS: u8 = 128;

/// How a material is sent with each vertex.
#[derive(Clone, Copy)]
pub struct Finish {
    colour: [u8; 4],
    layers: [u8; 3],
    span_m: f32,
}

pub struct GpuMesh {
    positions: VertexBuffer<[f32; 3]>,
    normals: VertexBuffer<[f32; 3]>,
    uvs: VertexBuffer<[f32; 2]>,
    colours: VertexBuffer<[u8; 4]>,
    /// The layers of its pictures, and its level of detail.
    extras: VertexBuffer<[u8; 4]>,
    indices: ElementBuffer<u32>,
}

impl GpuMesh {
    pub fn new(
        context: &Context,
        mesh: &Mesh,
        palette: &[Finish],
        members: &[(Member, [u32; 2])],
    ) -> Self {
        let finishes = || {
            mesh.materials
                .iter()
                .map(|&material| palette[usize::from(material)])
        };
        let colours = Vec::from_iter(finishes().map(|finish| finish.colour));
        let uvs = Vec::from_iter(
            finishes()
                .zip(&mesh.uvs)
                .map(|(finish, uv)| uv.map(|along_m| along_m / finish.span_m)),
        );
        let (mut extras, mut start) = (
            Vec::from_iter(finishes().map(
                |Finish {
                     layers: [a, b, c], ..
                 }| [a, b, c, 0],
            )),
            0,
        );
        for (member, [end, _]) in members {
            extras[std::mem::replace(&mut start, *end as usize)..*end as usize]
                .iter_mut()
                .for_each(|extra| extra[3] = member.level);
        }
        Self {
            positions: VertexBuffer::new_with_data(context, &mesh.positions),
            normals: VertexBuffer::new_with_data(context, &mesh.normals),
            uvs: VertexBuffer::new_with_data(context, &uvs),
            extras: VertexBuffer::new_with_data(context, &extras),
            colours: VertexBuffer::new_with_data(context, &colours),
            indices: ElementBuffer::new_with_data(context, &mesh.indices),
        }
    }

    /// For a program that colours it itself.
    pub fn bare(context: &Context, mesh: &Mesh) -> Self {
        Self::new(
            context,
            mesh,
            &[Finish {
                colour: [0; 4],
                layers: [0; 3],
                span_m: 1.0,
            }],
            &[],
        )
    }

    pub fn draw(
        &self,
        program: &Program,
        origin: glam::Vec3,
        states: RenderStates,
        viewport: Viewport,
    ) {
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
            program.use_vertex_attribute("extra", &self.extras);
        }
        super::count_draw_call();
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
    pub pictures: GpuPictures,
}

impl GpuScene {
    pub fn new(context: &Context, scene: &Arc<Scene>, earlier: Option<Self>) -> Self {
        let (known, pictures) = earlier
            .map(|earlier| (earlier.parts, earlier.pictures))
            .unzip();
        let (mut known, pictures) = (
            known.unwrap_or_default(),
            GpuPictures::new(context, &scene.materials, pictures),
        );
        let entry = |material: &worldloom_runtime::Material| {
            let ([r, g, b], code) = (
                material.srgb(),
                material.pattern as u8 + if material.glows { GLOWS } else { 0 },
            );
            Finish {
                colour: [r, g, b, code],
                layers: pictures.layers_of(material),
                span_m: material.span_m,
            }
        };
        let (palette, mut parts) = (
            Vec::from_iter(scene.materials.iter().map(entry)),
            HashMap::new(),
        );
        for part in &scene.parts {
            parts.entry(part.key).or_insert_with(|| {
                known
                    .remove(&part.key)
                    .unwrap_or_else(|| GpuMesh::new(context, &part.mesh, &palette, &part.members))
            });
        }
        Self {
            scene: scene.clone(),
            parts,
            pictures,
        }
    }
}
