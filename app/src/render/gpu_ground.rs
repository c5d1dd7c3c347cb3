//! The ground's ROAM mesh, and its copy on the GPU, to which only what changed is sent.

use super::Frame;
use super::gpu_scene::GpuMesh;
use glam::{Vec2, Vec3};
use std::sync::Arc;
use std::time::Instant;
use three_d::Viewport;
use three_d::core::{Context, ElementBuffer, Program, RenderStates, VertexBuffer};
use worldloom_runtime::geometry::Region;
use worldloom_runtime::roam::{Bintree, Buffer, Roam, Visibility, Work};
use worldloom_runtime::{Mesh, World};

/// One frame of the ground.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct GroundReport {
    pub triangles: usize,
    pub work: Work,
    pub error_px: f32,
    pub sent_bytes: usize,
    pub is_morphing: bool,
}

pub struct GpuGround {
    roam: Roam,
    /// Becomes a copy of the landscape's when it is sculpted.
    tree: Arc<Bintree>,
    last_update: Instant,
    vertices: VertexBuffer<[f32; 3]>,
    indices: ElementBuffer<u32>,
    /// How many items each of the two has room for.
    capacities: [usize; 2],
    pub sides: GpuMesh,
    /// Every corner of every triangle, with the triangle's level, negated if it is out of view.
    wireframe: Option<VertexBuffer<[f32; 4]>>,
}

/// Gives `fill` the changed runs with their byte offsets, or all the items with room to grow. Returns the bytes sent.
fn send<T: Copy + Default>(
    items: &mut Buffer<T>,
    capacity: &mut usize,
    mut fill: impl FnMut(Option<u32>, &[T]),
) -> usize {
    let changes = items.take_changes();
    if items.len() > *capacity {
        *capacity = 2 * items.len();
        fill(
            None,
            &[&items[..], &vec![T::default(); items.len()]].concat(),
        );
        return *capacity * size_of::<T>();
    }
    changes.iter().for_each(|run| {
        fill(
            Some((run.start * size_of::<T>()) as u32),
            &items[run.clone()],
        )
    });
    changes.iter().map(|run| run.len() * size_of::<T>()).sum()
}

impl GpuGround {
    pub fn new(context: &Context, world: &World, tree: &Arc<Bintree>) -> Self {
        Self {
            roam: Roam::new(&world.parts.ground, tree),
            tree: tree.clone(),
            last_update: Instant::now(),
            vertices: VertexBuffer::new(context),
            indices: ElementBuffer::new(context),
            capacities: [0; 2],
            sides: GpuMesh::bare(context, &Mesh::default()),
            wireframe: None,
        }
    }

    /// Keeps the mesh, for other heights on the same grid.
    pub fn replace(&mut self, world: &World, tree: &Arc<Bintree>) {
        self.tree = tree.clone();
        self.roam.reshape(
            &world.parts.ground,
            tree,
            Region::whole(world.parts.ground.heights_m.size()),
        );
    }

    pub fn sculpt(&mut self, world: &World, changed: Region) {
        Arc::make_mut(&mut self.tree).update(&world.parts.ground, changed);
        self.roam.reshape(&world.parts.ground, &self.tree, changed);
    }

    /// `is_new` says whether anything else about the frame has changed.
    pub fn update(
        &mut self,
        context: &Context,
        world: &World,
        frame: &Frame,
        is_new: bool,
    ) -> GroundReport {
        let seconds = std::mem::replace(&mut self.last_update, Instant::now())
            .elapsed()
            .as_secs_f32();
        let view = frame
            .frozen
            .unwrap_or(frame.camera)
            .roam_view(world, frame.size_px.map(|side| side as f32).into());
        let work = self.roam.update(
            &world.parts.ground,
            &self.tree,
            &view,
            frame.ground.goal(),
            seconds,
        );
        let sent_bytes = send(
            self.roam.vertices(),
            &mut self.capacities[0],
            |offset, items| match offset {
                Some(offset) => self.vertices.fill_subset(offset, items),
                None => self.vertices.fill(items),
            },
        ) + send(
            self.roam.indices(),
            &mut self.capacities[1],
            |offset, items| match offset {
                Some(offset) => self.indices.fill_subset(offset, items.as_flattened()),
                None => self.indices.fill(items.as_flattened()),
            },
        );
        if is_new || sent_bytes > 0 {
            let rim = if frame.scene.landscape.is_island {
                Vec::new()
            } else {
                self.roam.rim(&world.parts.ground)
            };
            self.sides = GpuMesh::bare(context, &cut_faces(world, &rim));
            self.wireframe = frame
                .ground
                .shows_wireframe
                .then(|| VertexBuffer::new_with_data(context, &self.corners()));
        }
        let (triangles, error_px) = (self.roam.triangle_count(), self.roam.error_px());
        GroundReport {
            triangles,
            work,
            error_px,
            sent_bytes,
            is_morphing: self.roam.is_morphing(),
        }
    }

    fn corners(&self) -> Vec<[f32; 4]> {
        let corners = self
            .roam
            .triangles()
            .flat_map(|(corners, level, visibility)| {
                let level = (f32::from(level) + 1.0)
                    * if visibility == Visibility::Out {
                        -1.0
                    } else {
                        1.0
                    };
                corners.map(|corner| corner.extend(level).to_array())
            });
        corners.collect()
    }

    /// `program` must be the wireframe's if the frame asked for that.
    pub fn draw(&self, program: &Program, states: RenderStates, viewport: Viewport) {
        super::count_draw_call();
        if let Some(corners) = &self.wireframe {
            program.use_vertex_attribute("corner", corners);
            return program.draw_arrays(states, viewport, corners.vertex_count());
        }
        program.use_uniform("origin", three_d::Vec3::new(0.0, 0.0, 0.0));
        program.use_vertex_attribute("position", &self.vertices);
        program.draw_subset_of_elements(
            states,
            viewport,
            &self.indices,
            0,
            3 * self.roam.triangle_count() as u32,
        );
    }
}

pub fn block_bottom_m(world: &World) -> f32 {
    world.height_range_m.0 - world.config.size_m.max_element() / 45.0
}

/// Walls of soil and water under the mesh's outer edges, so that the world ends as a clean block.
fn cut_faces(world: &World, rim: &[[Vec3; 2]]) -> Mesh {
    let (sea_m, bottom_m) = (world.sea_level_m(), block_bottom_m(world));
    let mut sides = Mesh::default();
    for &[from, to] in rim {
        let top = |end: Vec3| end.with_y(end.y.max(sea_m));
        let wall = [
            from.with_y(bottom_m),
            to.with_y(bottom_m),
            top(to),
            top(from),
        ];
        let vertices = wall.map(|corner| sides.push_vertex(corner, Vec3::Y, Vec2::ZERO, 0));
        sides
            .indices
            .extend([0, 1, 2, 0, 2, 3].map(|corner| vertices[corner]));
    }
    sides
}
