//! Fits the shadow cascades to a view: each is a square of the sun's view around one stretch of
//! the camera's. Their sizes come in steps and their corners lie on whole texels, so that a
//! shadow's edge stays still while the camera moves.

use super::camera::{Camera, may_hull_be_visible};
use glam::camera::rh::view::look_to_mat4;
use glam::{Mat4, Vec2, Vec3, Vec3Swizzles};
use worldloom_runtime::geometry::Bounds;

/// The cascades are spread from the eye's height over the ground, or from this if it is lower.
const MIN_START_M: f32 = 4.0;
/// Each stretch but the last ends at most this many times as far out as the one before.
const MAX_GROWTH: f32 = 8.0;
/// Leaves room at a cascade's edge, where it gives way to the next.
const MARGIN: f32 = 1.12;
/// Keeps a shadow finite at sunset.
const MIN_SUN_SINE: f32 = 0.01;
const SIZES_PER_OCTAVE: f32 = 4.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Cascade {
    /// An orthographic projection along the sunlight.
    pub shadow_from_world: Mat4,
    pub texel_m: f32,
}

impl Cascade {
    /// Returns whether a box, and so all of its shadow, lies where this cascade alone is used.
    fn holds(&self, bounds: Bounds) -> bool {
        bounds.corners().into_iter().all(|corner| {
            self.shadow_from_world
                .transform_point3(corner)
                .xy()
                .abs()
                .max_element()
                < 1.0 / MARGIN
        })
    }
}

/// Decides which of the things in a cascade are worth drawing into it.
#[derive(Clone, Copy)]
pub struct Casters {
    /// The next finer cascade. What lies wholly in that is left out.
    pub finer: Option<Cascade>,
    /// The camera's view and projection.
    pub view_from_world: Mat4,
    pub to_sun: Vec3,
    /// No shadow falls lower than this.
    pub floor_m: f32,
}

impl Casters {
    pub fn include(&self, bounds: Bounds) -> bool {
        if self.finer.is_some_and(|finer| finer.holds(bounds)) {
            return false;
        }
        let shadow = -self.to_sun / self.to_sun.y.max(MIN_SUN_SINE) * (bounds.max.y - self.floor_m);
        let corners = bounds.corners();
        let swept: [Vec3; 16] =
            std::array::from_fn(|index| corners[index % 8] + shadow * (index / 8) as f32);
        may_hull_be_visible(self.view_from_world, swept)
    }
}

/// What the cascades are fitted to.
pub struct ShadowedView {
    pub camera: Camera,
    pub aspect: f32,
    /// The eye's height over the ground.
    pub clearance_m: f32,
    /// Around all that casts a shadow or gets one.
    pub bounds: Bounds,
    pub to_sun: Vec3,
}

impl ShadowedView {
    /// Returns `count` cascades of `side_px` texels, from the finest to the coarsest.
    pub fn cascades(&self, count: usize, side_px: u32) -> Vec<Cascade> {
        let start_m = self.clearance_m.max(MIN_START_M);
        let end_m = self.farthest_range_m().max(2.0 * start_m);
        let growth = (end_m / start_m).powf(1.0 / count as f32).min(MAX_GROWTH);

        let mut cascades = Vec::new();
        let mut near_m = 0.0;
        for index in 1..=count {
            let far_m = if index == count {
                end_m
            } else {
                start_m * growth.powi(index as i32)
            };
            cascades.push(self.cascade([near_m, far_m], side_px));
            near_m = far_m;
        }
        cascades
    }

    /// Returns how far ahead the view leaves the bounds.
    fn farthest_range_m(&self) -> f32 {
        let eye = self.camera.eye();
        let forward = self.camera.ray(Vec2::ZERO, self.aspect);
        let ranges_m = self
            .bounds
            .corners()
            .map(|corner| (corner - eye).dot(forward));
        let to_corner_m = ranges_m.into_iter().fold(0.0, f32::max);

        let top_ray = self.camera.ray(Vec2::Y, self.aspect);
        if top_ray.y < 0.0 {
            to_corner_m.min((self.bounds.min.y - eye.y) / top_ray.y)
        } else {
            to_corner_m
        }
    }

    fn cascade(&self, ranges_m: [f32; 2], side_px: u32) -> Cascade {
        let sun_from_world = look_to_mat4(Vec3::ZERO, -self.to_sun, Vec3::Y);
        let in_sun_view = |points: &[Vec3]| {
            let points = points
                .iter()
                .map(|&point| sun_from_world.transform_point3(point));
            Bounds::around(points).unwrap_or(self.bounds)
        };

        let mut corners = Vec::new();
        for range_m in ranges_m {
            for ndc in [
                Vec2::NEG_ONE,
                Vec2::new(1.0, -1.0),
                Vec2::ONE,
                Vec2::new(-1.0, 1.0),
            ] {
                corners.push(self.camera.eye() + self.camera.ray(ndc, self.aspect) * range_m);
            }
        }
        let stretch = in_sun_view(&corners);
        let world = in_sun_view(&self.bounds.corners());
        let min = stretch.min.max(world.min).xy();
        let max = stretch.max.min(world.max).xy();

        let needed_m = (max - min).max_element().max(1.0) * MARGIN;
        let side_m = ((needed_m.log2() * SIZES_PER_OCTAVE).ceil() / SIZES_PER_OCTAVE).exp2();
        let texel_m = side_m / side_px as f32;
        let centre = ((min.midpoint(max) / texel_m).round() * texel_m).extend(world.centre().z);
        let scale = 2.0 / Vec3::new(side_m, side_m, -world.size().z);
        Cascade {
            shadow_from_world: Mat4::from_scale(scale)
                * Mat4::from_translation(-centre)
                * sun_from_world,
            texel_m,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIDE_PX: u32 = 2048;

    fn standing_at(eye: Vec3) -> ShadowedView {
        ShadowedView {
            camera: Camera::looking(eye, eye + Vec3::new(3.0, 0.0, -20.0)),
            aspect: 16.0 / 9.0,
            clearance_m: eye.y,
            bounds: Bounds {
                min: Vec3::ZERO,
                max: Vec3::new(4000.0, 300.0, 4000.0),
            },
            to_sun: Vec3::new(-0.6, 0.6, 0.4).normalize(),
        }
    }

    #[test]
    fn shadows_are_sharp_at_the_feet_and_reach_the_horizon() {
        let eye = Vec3::new(2000.0, 1.7, 3900.0);
        let cascades = standing_at(eye).cascades(3, SIDE_PX);
        let finest_over = |ahead_m: f32| {
            let ground = Vec3::new(eye.x, 0.0, eye.z - ahead_m);
            let holds = |cascade: &&Cascade| {
                cascade
                    .shadow_from_world
                    .transform_point3(ground)
                    .abs()
                    .max_element()
                    < 1.0
            };
            cascades.iter().find(holds).map(|cascade| cascade.texel_m)
        };
        assert!(finest_over(5.0).unwrap() < 0.04);
        assert!(finest_over(200.0).unwrap() < 0.3);
        assert!(finest_over(3890.0).is_some());
    }

    #[test]
    fn a_tower_out_of_view_casts_only_if_its_shadow_falls_into_view() {
        let view = standing_at(Vec3::new(200.0, 1.7, 900.0));
        let casters = Casters {
            finer: None,
            view_from_world: view.camera.clip_from_world(view.aspect, 0.1, 1000.0),
            to_sun: view.to_sun,
            floor_m: 0.0,
        };
        let tower_at = |x: f32| Bounds {
            min: Vec3::new(x, 0.0, 895.0),
            max: Vec3::new(x + 5.0, 40.0, 900.0),
        };
        // The sun is in the west.
        assert!(casters.include(tower_at(165.0)));
        assert!(!casters.include(tower_at(235.0)));
    }

    #[test]
    fn a_step_moves_a_cascade_by_whole_texels() {
        let eye = Vec3::new(200.0, 1.7, 900.0);
        let [before, after] = [eye, eye + Vec3::new(0.37, 0.0, -0.81)].map(|eye| {
            let cascade = standing_at(eye).cascades(3, SIDE_PX)[0];
            cascade
                .shadow_from_world
                .transform_point3(Vec3::new(200.0, 0.0, 890.0))
                .xy()
                * SIDE_PX as f32
                / 2.0
        });
        let moved_px = after - before;
        assert!(moved_px.length() > 1.0);
        assert!((moved_px - moved_px.round()).length() < 0.05, "{moved_px}");
    }
}
