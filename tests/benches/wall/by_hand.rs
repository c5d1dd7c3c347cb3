//! The baseline for the wall benchmark: plain Rust that builds the same mesh as the `LampWall`
//! generator (a wall with lampposts) at full detail. It has fixed sizes, precomputed tables, and no
//! interpreter or checks. Its numbers are the generator's defaults, in metres.

use crate::shapes::{Facing, Post, Ring, flat_face, unit_circle};
use glam::{Vec2, Vec3, Vec3Swizzles};
use worldloom_runtime::Mesh;
use worldloom_runtime::geometry::HeightField;

const HEIGHT: f32 = 2.4;
const THICKNESS: f32 = 0.6;
/// How far the wall reaches into the ground.
const FOOTING: f32 = 0.5;
/// The wall follows the ground in pieces of about this length.
const PIECE_LENGTH: f32 = 4.0;
const LAMP_SPACING: f32 = 10.0;
/// Keeps rounding from losing the lamp of a stretch that is just long enough.
const LAMP_COUNT_SLACK: f32 = 1e-3;

// The round stone pillar at each corner of the wall.
const POLE_FOOT: Ring = Ring {
    radius: 0.45,
    height: -FOOTING,
};
const POLE_TOP: Ring = ring_above_wall(0.45, 0.1);

// A lamppost, from the bottom up.
const BASE_FOOT: Ring = ring_above_wall(0.108, -0.3);
const BASE_TOP: Ring = ring_above_wall(0.054, 0.25);
const SHAFT_FOOT: Ring = ring_above_wall(0.04, 0.25);
const SHAFT_TOP: Ring = ring_above_wall(0.04, 1.58);
const GLASS_FOOT: Ring = ring_above_wall(0.108, 1.58);
const GLASS_TOP: Ring = ring_above_wall(0.162, 1.98);
const EAVES: Ring = ring_above_wall(0.216, 1.98);
const TIP: Ring = ring_above_wall(0.0, 2.2);

const POLE_SIDES: usize = 12;
const LAMPPOST_SIDES: usize = 8;
const LANTERN_SIDES: usize = 6;

// Material indices.
const STONE: u16 = 1;
const IRON: u16 = 2;
const LIGHT: u16 = 3;

const fn ring_above_wall(radius: f32, height: f32) -> Ring {
    Ring {
        radius,
        height: HEIGHT + height,
    }
}

pub struct Wall {
    /// The cross-section, as offsets to the right and up.
    profile: Vec<Vec2>,
    pole_circle: Vec<Vec2>,
    lamppost_circle: Vec<Vec2>,
    lantern_circle: Vec<Vec2>,
}

/// A straight part of a wall, between two corners.
struct Stretch<'a> {
    start: Vec2,
    along: Vec3,
    right: Vec3,
    length: f32,
    ground: &'a HeightField,
}

impl Stretch<'_> {
    fn on_ground(&self, distance: f32) -> Vec3 {
        self.ground
            .point_at(self.start + self.along.xz() * distance)
    }

    fn post<'c>(&self, distance: f32, circle: &'c [Vec2], material: u16) -> Post<'c> {
        Post {
            foot: self.on_ground(distance),
            along: self.along,
            right: self.right,
            circle,
            material,
        }
    }
}

impl Wall {
    pub fn new(profile: &[Vec3]) -> Self {
        let extent = profile
            .iter()
            .fold(Vec2::ZERO, |extent, point| extent.max(point.xy()));
        let scale = Vec2::new(THICKNESS / 2.0, HEIGHT + FOOTING) / extent;
        Self {
            profile: profile
                .iter()
                .map(|point| point.xy() * scale - Vec2::Y * FOOTING)
                .collect(),
            pole_circle: unit_circle(POLE_SIDES),
            lamppost_circle: unit_circle(LAMPPOST_SIDES),
            lantern_circle: unit_circle(LANTERN_SIDES),
        }
    }

    pub fn build(&self, line: &[Vec3], ground: &HeightField, mesh: &mut Mesh) {
        for (index, ends) in line.windows(2).enumerate() {
            let (direction, length) = (ends[1] - ends[0]).xz().normalize_and_length();
            let stretch = Stretch {
                start: ends[0].xz(),
                along: Vec3::new(direction.x, 0.0, direction.y),
                right: Vec3::new(-direction.y, 0.0, direction.x),
                length,
                ground,
            };

            self.pole(&stretch, 0.0, mesh);
            let is_last = index + 2 == line.len();
            if is_last {
                self.pole(&stretch, length, mesh);
            }
            self.body(&stretch, mesh);

            let lamp_count = (length / LAMP_SPACING + LAMP_COUNT_SLACK).floor();
            let first_lamp = (length - LAMP_SPACING * (lamp_count - 1.0)) / 2.0;
            for lamp in 0..lamp_count as usize {
                self.lamppost(&stretch, first_lamp + LAMP_SPACING * lamp as f32, mesh);
            }
        }
    }

    fn pole(&self, stretch: &Stretch<'_>, distance: f32, mesh: &mut Mesh) {
        let pole = stretch.post(distance, &self.pole_circle, STONE);
        pole.side(mesh, POLE_FOOT, POLE_TOP);
        pole.cap(mesh, POLE_TOP, Facing::Up);
    }

    fn body(&self, stretch: &Stretch<'_>, mesh: &mut Mesh) {
        let piece_count = (stretch.length / PIECE_LENGTH).round().max(1.0);
        let mut from = stretch.on_ground(0.0);
        for piece in 1..=piece_count as usize {
            let to = stretch.on_ground(stretch.length * piece as f32 / piece_count);
            for edge in self.profile.windows(2) {
                let [first, second] =
                    [edge[0], edge[1]].map(|point| stretch.right * point.x + Vec3::Y * point.y);
                flat_face(
                    mesh,
                    [from + second, to + second, to + first, from + first],
                    STONE,
                );
            }
            from = to;
        }
    }

    fn lamppost(&self, stretch: &Stretch<'_>, distance: f32, mesh: &mut Mesh) {
        let post = stretch.post(distance, &self.lamppost_circle, IRON);
        post.side(mesh, BASE_FOOT, BASE_TOP);
        post.cap(mesh, BASE_TOP, Facing::Up);
        post.side(mesh, SHAFT_FOOT, SHAFT_TOP);

        let glass = Post {
            circle: &self.lantern_circle,
            material: LIGHT,
            ..post
        };
        let roof = Post {
            material: IRON,
            ..glass
        };
        for corner in 0..LANTERN_SIDES {
            let next = corner + 1;
            let pane = [
                glass.point(corner, GLASS_FOOT),
                glass.point(next, GLASS_FOOT),
                glass.point(next, GLASS_TOP),
                glass.point(corner, GLASS_TOP),
            ];
            flat_face(mesh, pane, LIGHT);
            flat_face(
                mesh,
                [
                    roof.point(corner, EAVES),
                    roof.point(next, EAVES),
                    roof.point(corner, TIP),
                ],
                IRON,
            );
        }
        glass.cap(mesh, GLASS_FOOT, Facing::Down);
        glass.cap(mesh, GLASS_TOP, Facing::Up);
        roof.cap(mesh, EAVES, Facing::Down);
    }
}
