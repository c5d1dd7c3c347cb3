//! A test fixture for the adaptive ground mesh (ROAM): a camera over random hills, and a stand-in
//! for the GPU's buffers that receives only the changes of each frame.

use super::checks::{area_m2, count_outer_sides, height_above};
use crate::geometry::{Grid, HeightField, Key, Region, noise};
use crate::roam::priority::BUILT_WEIGHT;
use crate::roam::{BUILT_TOLERANCE_M, Bintree, Buffer, Frustum, Goal, Roam, UpdateStats};
use glam::camera::rh::proj::opengl::perspective;
use glam::camera::rh::view::look_to_mat4;
use glam::{Mat4, Vec2, Vec3, Vec3Swizzles};

const SIZE_PX: Vec2 = Vec2::new(640.0, 400.0);
const FIELD_OF_VIEW: f32 = 0.8;
const CELL_M: f32 = 4.0;
const FRAME_SECONDS: f32 = 0.05;
const FRAMES_BETWEEN_JUMPS: u64 = 12;
const MAX_FRAMES_TO_SETTLE: usize = 200;

/// Returns whether a position is built on, where the mesh must be more accurate. The fixture has
/// one round town near the north-west corner.
pub fn is_built(at_m: Vec2) -> bool {
    at_m.distance(Vec2::splat(60.0)) < 21.0
}

pub struct Flight {
    pub field: HeightField,
    pub tree: Bintree,
    pub roam: Roam,
    pub view: Frustum,
    clip_from_world: Mat4,
    gpu_vertices: Vec<[f32; 3]>,
    gpu_triangles: Vec<[u32; 3]>,
}

/// What one frame cost.
#[derive(Debug, Default, PartialEq)]
pub struct FrameCost {
    pub stats: UpdateStats,
    /// The vertices and triangles that were sent to the GPU.
    pub items_sent: usize,
}

impl Flight {
    /// Starts a flight over a grid of `width` × `depth` samples.
    pub fn over(key: Key, width: usize, depth: usize) -> Self {
        let heights_m = Grid::from_fn(width, depth, |x, z| {
            30.0 * noise::fractal(key, Vec2::new(x as f32, z as f32) / 40.0, 4)
        });
        let field = HeightField {
            size_m: heights_m.steps() * CELL_M,
            heights_m,
        };
        let tree = Bintree::new(&field, is_built);
        Self {
            roam: Roam::new(&field, &tree),
            field,
            tree,
            view: Frustum::default(),
            clip_from_world: Mat4::IDENTITY,
            gpu_vertices: Vec::new(),
            gpu_triangles: Vec::new(),
        }
    }

    /// Starts a flight over a grid of random size. For one key in three it has 64 cells a side, so
    /// that the triangle tree fits it exactly.
    pub fn random(key: Key) -> Self {
        if key.below(3) == 0 {
            return Self::over(key, 65, 65);
        }
        let [width, depth] = [1, 2].map(|axis| 2 + key.with(axis).below(70));
        Self::over(key, width, depth)
    }

    pub fn look(&mut self, eye: Vec3, target: Vec3) {
        let clip_from_view = perspective(FIELD_OF_VIEW, SIZE_PX.x / SIZE_PX.y, 0.5, 5000.0);
        let view_from_world = look_to_mat4(eye, (target - eye).normalize(), Vec3::Y);
        self.clip_from_world = clip_from_view * view_from_world;
        self.view = Frustum::new(eye, self.clip_from_world, FIELD_OF_VIEW, SIZE_PX);
    }

    /// Moves the camera along a smooth random path, with an occasional jump.
    pub fn wander(&mut self, key: Key, frame: u64) {
        let key = key.with(frame / FRAMES_BETWEEN_JUMPS);
        let time = Vec2::new(frame as f32 / 40.0, 0.3);
        let [eye_x, eye_z, target_x, target_z, height] =
            [0, 1, 2, 3, 4].map(|channel| noise::gradient(key.with(channel), time));

        let on_ground = |x, z| {
            self.field
                .point_at((0.5 + 1.5 * Vec2::new(x, z)) * self.field.size_m)
        };
        let eye = on_ground(eye_x, eye_z) + Vec3::Y * (3.0 + 900.0 * height.abs());
        let target = on_ground(target_x, target_z) + Vec3::X;
        self.look(eye, target);
    }

    pub fn run_frame(&mut self, goal: Goal) -> FrameCost {
        let stats = self
            .roam
            .update(&self.field, &self.tree, &self.view, goal, FRAME_SECONDS);
        let items_sent = send(self.roam.vertices(), &mut self.gpu_vertices)
            + send(self.roam.indices(), &mut self.gpu_triangles);
        FrameCost { stats, items_sent }
    }

    /// Runs frames until the mesh stops changing.
    pub fn settle(&mut self, goal: Goal) {
        for _ in 0..MAX_FRAMES_TO_SETTLE {
            if self.run_frame(goal).items_sent == 0 && !self.roam.is_morphing() {
                return;
            }
        }
        panic!("the mesh never came to rest");
    }

    pub fn drawn_count(&self) -> usize {
        self.gpu_triangles.len()
    }

    /// Returns the triangles that the GPU would draw.
    pub fn drawn(&self) -> impl Iterator<Item = [Vec3; 3]> {
        let position = |vertex: u32| Vec3::from(self.gpu_vertices[vertex as usize]);
        self.gpu_triangles
            .iter()
            .map(move |corners| corners.map(position))
    }

    /// Checks that what is drawn covers the whole world once, with no cracks.
    pub fn assert_watertight(&self) {
        let size_m = self.field.size_m;
        let outer_sides = count_outer_sides(&self.gpu_vertices, &self.gpu_triangles, size_m);
        assert_eq!(self.roam.outer_edges(&self.field).len(), outer_sides);

        let coverage = area_m2(self.drawn()) / size_m.element_product();
        assert!((coverage - 1.0).abs() < 1e-3);
    }

    /// Returns the largest screen-space error of any height sample in view. Errors on built ground
    /// are multiplied by `BUILT_WEIGHT`, as they are when the mesh is refined.
    pub fn worst_error_px(&self) -> f32 {
        let mut worst_px = 0.0_f32;
        for triangle @ [a, b, c] in self.drawn() {
            let extent = [a.min(b).min(c), a.max(b).max(c)];
            let fractions = extent.map(|corner| corner.xz() / self.field.size_m);
            for (x, z) in Region::between(fractions, self.field.heights_m.size()).samples() {
                if let Some(error_px) = self.error_px(triangle, self.field.sample_point(x, z)) {
                    worst_px = worst_px.max(error_px);
                }
            }
        }
        worst_px
    }

    /// Returns the screen-space error at a point. Returns `None` unless the point is in view and
    /// lies directly above or below the triangle.
    fn error_px(&self, triangle: [Vec3; 3], point: Vec3) -> Option<f32> {
        let error_m = height_above(triangle, point)?;
        let true_pixel = self.pixel_of(point)?;
        let drawn_pixel = self.pixel_of(point - Vec3::Y * error_m)?;

        let is_weighted = is_built(point.xz()) && error_m.abs() > BUILT_TOLERANCE_M + 1e-4;
        let weight = if is_weighted { BUILT_WEIGHT } else { 1.0 };
        Some(true_pixel.distance(drawn_pixel) * weight)
    }

    /// Projects a point to pixels from the middle of the image, or `None` if it is out of view.
    fn pixel_of(&self, point: Vec3) -> Option<Vec2> {
        let clip = self.clip_from_world * point.extend(1.0);
        let is_in_view = clip.truncate().abs().max_element() < clip.w;
        is_in_view.then_some(Vec2::new(clip.x, clip.y) / clip.w * SIZE_PX / 2.0)
    }
}

/// Copies a buffer's changes, and returns how many items that took.
fn send<T: Copy + Default>(buffer: &mut Buffer<T>, copy: &mut Vec<T>) -> usize {
    copy.resize(buffer.len(), T::default());
    let mut count = 0;
    for range in buffer.take_changes() {
        count += range.len();
        copy[range.clone()].copy_from_slice(&buffer[range]);
    }
    count
}
