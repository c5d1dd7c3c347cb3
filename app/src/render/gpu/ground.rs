//! The ground's adaptive (ROAM) mesh and its GPU buffers. Only the parts that change are uploaded.

use super::draw_calls::count_draw_call;
use super::mesh::GpuMesh;
use crate::render::cut_faces;
use crate::render::frame::FrameInputs;
use crate::render::ground_diagnostics::{GroundReport, wireframe_corners};
use glam::{Vec2, Vec3};
use std::ops::Range;
use std::time::Instant;
use three_d::Viewport;
use three_d::core::{Context, ElementBuffer, Program, RenderStates, VertexBuffer};
use worldloom_runtime::{GroundTree, LiveGround, Mesh, World};

/// The ground as a mesh that follows the camera.
pub struct GpuGround {
    pub live: LiveGround,
    last_update: Instant,
    vertices: SyncedBuffer<VertexBuffer<[f32; 3]>>,
    triangles: SyncedBuffer<ElementBuffer<u32>>,
    /// The vertical faces under the world's edges. The mesh is empty for an island.
    pub cut_faces: GpuMesh,
    /// While the wireframe is shown, the vertices of `wireframe.vert`.
    wireframe: Option<VertexBuffer<[f32; 4]>>,
}

impl GpuGround {
    pub fn new(context: &Context, world: &World, tree: &GroundTree) -> Self {
        Self {
            live: LiveGround::with_tree(world, tree),
            last_update: Instant::now(),
            vertices: SyncedBuffer::new(VertexBuffer::new(context)),
            triangles: SyncedBuffer::new(ElementBuffer::new(context)),
            cut_faces: GpuMesh::without_materials(context, &Mesh::default()),
            wireframe: None,
        }
    }

    /// Refines the mesh for a frame's camera, and sends the changes to the GPU.
    pub fn refine(&mut self, frame: &FrameInputs) -> GroundReport {
        let seconds = self.last_update.elapsed().as_secs_f32();
        self.last_update = Instant::now();

        let camera = frame.frozen_camera.unwrap_or(frame.camera);
        let mut view = camera.ground_view(Vec2::from(frame.size_px.map(|side_px| side_px as f32)));
        frame.ground.apply_to(&mut view);
        self.live.update(&view, seconds);

        let live = &self.live;
        let vertex_bytes = self
            .vertices
            .send_changes(live.positions(), live.changed_vertices());
        let triangle_bytes = self
            .triangles
            .send_changes(live.triangles(), live.changed_triangles());
        GroundReport::of(live, vertex_bytes + triangle_bytes)
    }

    /// Rebuilds the cut faces and the wireframe, which are both derived from the refined mesh.
    pub fn rebuild_derived_meshes(
        &mut self,
        context: &Context,
        world: &World,
        frame: &FrameInputs,
    ) {
        let outer_edges = if frame.scene.landscape.is_island {
            Vec::new()
        } else {
            self.live.outer_edges()
        };
        self.cut_faces = GpuMesh::without_materials(context, &cut_faces::mesh(world, &outer_edges));

        self.wireframe = if frame.ground.shows_wireframe {
            Some(VertexBuffer::new_with_data(
                context,
                &wireframe_corners(&self.live),
            ))
        } else {
            None
        };
    }

    /// Draws the ground. `program` must be the wireframe program if the frame shows the wireframe,
    /// and otherwise the ground program.
    pub fn draw(&self, program: &Program, eye: Vec3, states: RenderStates, viewport: Viewport) {
        count_draw_call();
        if let Some(corners) = &self.wireframe {
            program.use_vertex_attribute("corner", corners);
            program.draw_arrays(states, viewport, corners.vertex_count());
        } else {
            let index_count = 3 * self.live.triangles().len() as u32;
            program.use_uniform("origin", three_d::Vec3::from((-eye).to_array()));
            program.use_vertex_attribute("position", &self.vertices.buffer);
            program.draw_subset_of_elements(
                states,
                viewport,
                &self.triangles.buffer,
                0,
                index_count,
            );
        }
    }
}

/// A GPU buffer that is kept equal to one of ROAM's lists.
struct SyncedBuffer<B> {
    buffer: B,
    /// The number of items that the buffer has room for.
    capacity: usize,
}

impl<B: GpuBuffer> SyncedBuffer<B> {
    fn new(buffer: B) -> Self {
        Self {
            buffer,
            capacity: 0,
        }
    }

    /// Uploads the ranges that changed, and returns the bytes sent. If the list has outgrown the
    /// buffer, it uploads the whole list into a buffer of twice that length.
    fn send_changes(&mut self, items: &[B::Item], changed_ranges: &[Range<usize>]) -> usize {
        let item_bytes = size_of::<B::Item>();

        if items.len() > self.capacity {
            self.capacity = 2 * items.len();
            let mut padded = Vec::with_capacity(self.capacity);
            padded.extend_from_slice(items);
            padded.resize(self.capacity, B::Item::default());
            self.buffer.write_all(&padded);
            return self.capacity * item_bytes;
        }

        let mut sent_bytes = 0;
        for range in changed_ranges {
            sent_bytes += range.len() * item_bytes;
            self.buffer
                .write_at((range.start * item_bytes) as u32, &items[range.clone()]);
        }
        sent_bytes
    }
}

/// What three-d's vertex buffers and element buffers have in common.
trait GpuBuffer {
    type Item: Copy + Default;

    fn write_all(&mut self, items: &[Self::Item]);
    fn write_at(&mut self, byte_offset: u32, items: &[Self::Item]);
}

impl GpuBuffer for VertexBuffer<[f32; 3]> {
    type Item = [f32; 3];

    fn write_all(&mut self, positions: &[[f32; 3]]) {
        self.fill(positions);
    }

    fn write_at(&mut self, byte_offset: u32, positions: &[[f32; 3]]) {
        self.fill_subset(byte_offset, positions);
    }
}

impl GpuBuffer for ElementBuffer<u32> {
    type Item = [u32; 3];

    fn write_all(&mut self, triangles: &[[u32; 3]]) {
        self.fill(triangles.as_flattened());
    }

    fn write_at(&mut self, byte_offset: u32, triangles: &[[u32; 3]]) {
        self.fill_subset(byte_offset, triangles.as_flattened());
    }
}
