//! `LampWall` at level 0 as a programmer would write it: fixed sizes, tables made once, and no frames or checks.

use glam::{Vec2, Vec3, Vec3Swizzles};
use std::f32::consts::TAU;
use worldloom_runtime::Mesh;
use worldloom_runtime::geometry::HeightField;

const HEIGHT: f32 = 2.4;
const THICKNESS: f32 = 0.6;
const FOOTING: f32 = 0.5;
const POLE_RADIUS: f32 = 0.45;
const STONE: u16 = 1;
const IRON: u16 = 2;
const LIGHT: u16 = 3;

pub struct Wall {
    profile: Vec<Vec2>,
    twelve: Vec<Vec2>,
    eight: Vec<Vec2>,
    six: Vec<Vec2>,
}

/// Something round, standing at a point and turned with its segment.
struct Post<'a> {
    foot: Vec3,
    along: Vec3,
    right: Vec3,
    circle: &'a [Vec2],
    material: u16,
}

fn face<const N: usize>(mesh: &mut Mesh, corners: [Vec3; N], material: u16) {
    let across = (corners[1] - corners[0]).normalize();
    let normal = across.cross(corners[2] - corners[0]).normalize();
    let (up, first) = (normal.cross(across), mesh.positions.len() as u32);
    mesh.positions.extend_from_slice(&corners.map(Into::into));
    mesh.normals.extend_from_slice(&[normal.into(); N]);
    mesh.uvs
        .extend_from_slice(&corners.map(|corner| [corner.dot(across), corner.dot(up)]));
    mesh.materials.extend_from_slice(&[material; N]);
    mesh.indices
        .extend_from_slice(&[0, 1, 2, 0, 2, 3].map(|index| first + index)[..3 * (N - 2)]);
}

impl Post<'_> {
    fn outward(&self, corner: usize) -> Vec3 {
        self.along * self.circle[corner].x - self.right * self.circle[corner].y
    }

    /// `ring` is a radius and a height.
    fn point(&self, corner: usize, ring: (f32, f32)) -> Vec3 {
        self.foot + self.outward(corner) * ring.0 + Vec3::Y * ring.1
    }

    fn smooth(&self, mesh: &mut Mesh, low: (f32, f32), high: (f32, f32)) {
        let (first, stride) = (mesh.positions.len() as u32, self.circle.len() as u32);
        let slope = Vec2::new(high.1 - low.1, low.0 - high.0).normalize();
        for ring in [low, high] {
            let corners = 0..self.circle.len();
            mesh.positions.extend(
                corners
                    .clone()
                    .map(|corner| self.point(corner, ring).to_array()),
            );
            mesh.normals.extend(
                corners
                    .clone()
                    .map(|corner| (self.outward(corner) * slope.x + Vec3::Y * slope.y).to_array()),
            );
            mesh.uvs
                .extend(corners.map(|corner| [corner as f32 * low.0, ring.1]));
        }
        mesh.materials.resize(mesh.positions.len(), self.material);
        for at in first..first + stride - 1 {
            mesh.indices.extend_from_slice(&[
                at,
                at + 1,
                at + 1 + stride,
                at,
                at + 1 + stride,
                at + stride,
            ]);
        }
    }

    fn cap(&self, mesh: &mut Mesh, ring: (f32, f32), faces_up: bool) {
        let (first, sides) = (mesh.positions.len(), self.circle.len() - 1);
        mesh.positions.extend((0..sides).map(|corner| {
            self.point(if faces_up { corner } else { sides - corner }, ring)
                .to_array()
        }));
        mesh.uvs
            .extend(mesh.positions[first..].iter().map(|&[x, _, z]| [x, z]));
        mesh.normals
            .resize(first + sides, [0.0, if faces_up { 1.0 } else { -1.0 }, 0.0]);
        mesh.materials.resize(first + sides, self.material);
        let first = first as u32;
        (1..sides as u32 - 1).for_each(|index| {
            mesh.indices
                .extend_from_slice(&[first, first + index, first + index + 1])
        });
    }
}

impl Wall {
    pub fn new(profile: &[Vec3]) -> Self {
        let circle = |sides: usize| {
            (0..=sides)
                .map(|corner| Vec2::from_angle(TAU * corner as f32 / sides as f32))
                .collect()
        };
        let extent = profile
            .iter()
            .fold(Vec2::ZERO, |extent, point| extent.max(point.xy()));
        let scale = Vec2::new(THICKNESS / 2.0, HEIGHT + FOOTING) / extent;
        let profile = profile
            .iter()
            .map(|point| point.xy() * scale - Vec2::Y * FOOTING)
            .collect();
        Self {
            profile,
            twelve: circle(12),
            eight: circle(8),
            six: circle(6),
        }
    }

    pub fn build(&self, line: &[Vec3], ground: &HeightField, mesh: &mut Mesh) {
        for (segment, ends) in line.windows(2).enumerate() {
            let (way, length) = (ends[1] - ends[0]).xz().normalize_and_length();
            let (along, right) = (Vec3::new(way.x, 0.0, way.y), Vec3::new(-way.y, 0.0, way.x));
            let on_ground = |distance: f32| ground.point_at(ends[0].xz() + way * distance);
            let post = |distance, circle, material| Post {
                foot: on_ground(distance),
                along,
                right,
                circle,
                material,
            };

            for distance in [0.0, length]
                .into_iter()
                .take(if segment + 2 == line.len() { 2 } else { 1 })
            {
                let (pole, top) = (
                    post(distance, &self.twelve, STONE),
                    (POLE_RADIUS, HEIGHT + 0.1),
                );
                pole.smooth(mesh, (POLE_RADIUS, -FOOTING), top);
                pole.cap(mesh, top, true);
            }
            let (pieces, mut from) = ((length / 4.0).round().max(1.0), on_ground(0.0));
            for piece in 1..=pieces as usize {
                let to = on_ground(length * piece as f32 / pieces);
                for edge in self.profile.windows(2) {
                    let [left, next] =
                        [edge[0], edge[1]].map(|point| right * point.x + Vec3::Y * point.y);
                    face(
                        mesh,
                        [from + next, to + next, to + left, from + left],
                        STONE,
                    );
                }
                from = to;
            }
            let lamps = (length / 10.0 + 1e-3).floor();
            for lamp in 0..lamps as usize {
                self.lamppost(
                    post(
                        (length - 10.0 * (lamps - 1.0)) / 2.0 + 10.0 * lamp as f32,
                        &self.eight,
                        IRON,
                    ),
                    mesh,
                );
            }
        }
    }

    fn lamppost(&self, post: Post<'_>, mesh: &mut Mesh) {
        let [foot, knee, neck, brow, tip] =
            [-0.3, 0.25, 1.58, 1.98, 2.2].map(|height| HEIGHT + height);
        post.smooth(mesh, (0.108, foot), (0.054, knee));
        post.cap(mesh, (0.054, knee), true);
        post.smooth(mesh, (0.04, knee), (0.04, neck));
        let lantern = Post {
            circle: &self.six,
            material: LIGHT,
            ..post
        };
        let (low, high, eaves) = ((0.108, neck), (0.162, brow), (0.216, brow));
        for side in 0..6 {
            face(
                mesh,
                [(side, low), (side + 1, low), (side + 1, high), (side, high)]
                    .map(|(corner, ring)| lantern.point(corner, ring)),
                LIGHT,
            );
            face(
                mesh,
                [(side, eaves), (side + 1, eaves), (side, (0.0, tip))]
                    .map(|(corner, ring)| lantern.point(corner, ring)),
                IRON,
            );
        }
        lantern.cap(mesh, low, false);
        lantern.cap(mesh, high, true);
        Post {
            material: IRON,
            ..lantern
        }
        .cap(mesh, eaves, false);
    }
}
