//! Tessellates foliage: cards that each show one whole cut-out picture. Their normals are those of
//! the shape that the cards fill together, so that a crown is lit as one mass.
//!
//! Cards are laid out in a unit space, in which the frame runs from -1 to 1 on each axis. Their
//! number changes their size and not the outline, so a coarser level needs only fewer of them.

use super::faces::FaceWriter;
use super::frame::LocalFrame;
use super::primitive::PlacedPrimitive;
use crate::geometry::{Key, smoothstep};
use crate::patterns::TEXTURE_SPAN_M;
use crate::weave::language::Habit;
use glam::{Vec2, Vec3A};
use std::f32::consts::PI;

const MAX_CARDS: usize = 1024;
/// A frame that is thinner than this holds no foliage.
const MIN_SIDE_M: f32 = 0.01;
const GOLDEN_ANGLE: f32 = 2.399_963;

/// Up to this many cards of leaves cross in the middle. More are spread through the mass.
const CROSSED_CARDS: usize = 3;
/// The cards of a mass together have about this many times the area of its cross-section.
const LEAF_DEPTH: f32 = 4.6;
/// A picture of leaves fills about this much of its card's width.
const PICTURE_FILL: f32 = 0.86;
/// How far all normals lean up, since most light comes from there.
const NORMAL_LIFT: f32 = 0.3;
/// The brightness of the bottom of a mass or the root of a bough, and of the dullest card.
const SHADED: f32 = 0.74;
const DULLEST: f32 = 0.92;

/// The boughs of a cone together are this many radii wide, for each root of their number.
const BOUGH_WIDTH: f32 = 2.1;
/// How far a bough drops for each radius that it reaches out, and its sides for each of width.
const BOUGH_DROOP: f32 = 0.52;
const BOUGH_FOLD: f32 = 0.3;

const FROND_PIECES: usize = 4;
/// Half of a frond's width, in radii.
const FROND_HALF_WIDTH: f32 = 0.2;
/// How far the top of a tuft's card leans from its foot.
const TUFT_LEAN: f32 = 0.35;

/// One vertex, in the unit space.
#[derive(Clone, Copy)]
struct Corner {
    position: Vec3A,
    normal: Vec3A,
    uv: Vec2,
    brightness: f32,
}

/// Which sides of a quad are drawn.
#[derive(Clone, Copy, PartialEq)]
enum Seen {
    FromFront,
    FromBoth,
}

struct CardWriter<'a, 'b> {
    frame: &'a LocalFrame,
    faces: &'a mut FaceWriter<'b>,
}

impl CardWriter<'_, '_> {
    fn quad(&mut self, corners: [Corner; 4], seen: Seen) {
        let mesh = &mut *self.faces.mesh;
        let first = mesh.positions.len() as u32;
        for corner in corners {
            let local_m = (corner.position + Vec3A::Y) * self.frame.size / 2.0;
            let normal = self.frame.offset(corner.normal).normalize_or(Vec3A::Y);
            let vertex = mesh.push_vertex(
                self.frame.point(local_m).into(),
                normal.into(),
                corner.uv * TEXTURE_SPAN_M,
                self.faces.material,
            );
            let grey = (corner.brightness * 255.0) as u8;
            mesh.set_vertex_colour(vertex as usize, [grey, grey, grey, u8::MAX]);
        }
        mesh.indices
            .extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
        if seen == Seen::FromBoth {
            mesh.indices
                .extend([0, 2, 1, 0, 3, 2].map(|corner| first + corner));
        }
    }

    /// Draws a strip that is folded along its spine. Each rib is its left, middle and right.
    fn folded(&mut self, ribs: &[[Corner; 3]], seen: Seen) {
        for [near, far] in ribs.array_windows() {
            self.quad([near[0], near[1], far[1], far[0]], seen);
            self.quad([near[1], near[2], far[2], far[1]], seen);
        }
    }
}

fn card_count(primitive: &PlacedPrimitive<'_>) -> usize {
    (primitive.numbers[0] as usize).min(MAX_CARDS)
}

pub fn max_triangles(primitive: &PlacedPrimitive<'_>, habit: Habit) -> usize {
    let per_card = match habit {
        Habit::Leaves | Habit::Tuft => 4,
        Habit::Boughs => 8,
        Habit::Fronds => 8 * FROND_PIECES,
    };
    per_card * card_count(primitive)
}

pub fn foliage(primitive: &PlacedPrimitive<'_>, habit: Habit, faces: &mut FaceWriter<'_>) {
    let frame = primitive.frame;
    if frame.size.min_element() < MIN_SIDE_M {
        return;
    }
    let mut writer = CardWriter { frame, faces };
    let count = card_count(primitive);
    for index in 0..count {
        let card = Card { index, count };
        match habit {
            Habit::Leaves => card.leaves(&mut writer),
            Habit::Boughs if primitive.numbers[1] == 0.0 => {
                card.bough(&mut writer, Seen::FromFront)
            }
            Habit::Boughs => card.bough(&mut writer, Seen::FromBoth),
            Habit::Fronds => card.frond(&mut writer),
            Habit::Tuft => card.tuft(&mut writer),
        }
    }
}

fn level_direction(radians: f32) -> Vec3A {
    let (sin, cos) = libm::sincosf(radians);
    Vec3A::new(cos, 0.0, sin)
}

/// The UVs of a quad's corners, anticlockwise from the bottom left.
const QUAD: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];

#[derive(Clone, Copy)]
struct Card {
    index: usize,
    count: usize,
}

impl Card {
    fn random(self, purpose: u64) -> f32 {
        Key::new(purpose).with(self.index as u64).unit()
    }

    /// Returns its place among the cards, from 0 to 1.
    fn share(self) -> f32 {
        (self.index as f32 + 0.5) / self.count as f32
    }

    /// Returns a level direction. Those of any number of cards are spread evenly.
    fn outwards(self) -> Vec3A {
        level_direction(self.index as f32 * GOLDEN_ANGLE)
    }

    fn tone(self) -> f32 {
        DULLEST + (1.0 - DULLEST) * self.random(0)
    }

    fn leaves(self, writer: &mut CardWriter<'_, '_>) {
        let mut radius = 1.0;
        let mut centre = Vec3A::ZERO;
        let mut facing = [Vec3A::Z, Vec3A::X, Vec3A::Y][self.index % CROSSED_CARDS];
        if self.count > CROSSED_CARDS {
            radius = (LEAF_DEPTH / self.count as f32).sqrt().min(PICTURE_FILL);
            let height = 1.0 - 2.0 * self.share();
            let direction = self.outwards() * (1.0 - height * height).sqrt() + Vec3A::Y * height;
            centre = direction * (1.0 - PICTURE_FILL * radius) * (0.75 + 0.35 * self.random(1));
            let scatter = Vec3A::new(self.random(2), self.random(3), self.random(4)) - 0.5;
            facing = (facing + scatter).normalize_or(Vec3A::Y);
        }

        // Each side has its own normals, which bulge towards whoever sees that side.
        for front in [facing, -facing] {
            let right = front.any_orthonormal_vector();
            let up = front.cross(right);
            let corners = QUAD.map(|uv| {
                let on_card = (2.0 * uv - 1.0) * radius / PICTURE_FILL;
                let position = centre + right * on_card.x + up * on_card.y;
                let height = smoothstep(-1.0, 0.7, position.y);
                Corner {
                    position,
                    normal: position + front * radius * radius + Vec3A::Y * NORMAL_LIFT,
                    uv,
                    brightness: self.tone() * (SHADED + (1.0 - SHADED) * height),
                }
            });
            writer.quad(corners, Seen::FromFront);
        }
    }

    fn bough(self, writer: &mut CardWriter<'_, '_>, seen: Seen) {
        // More boughs start low than high, as a cone has more surface there.
        let girth = libm::powf(1.0 - self.share(), 0.72);
        let tip_y = 1.0 - 2.0 * girth;
        let reach = girth * (0.9 + 0.25 * self.random(1));
        let count_root = (self.count as f32).sqrt();
        let drop = BOUGH_DROOP * girth + 1.0 / count_root;
        let root = Vec3A::Y * (tip_y + drop).min(1.0 + 0.1 * self.share());
        let tip = self.outwards() * reach + Vec3A::Y * tip_y;
        let half_width = BOUGH_WIDTH / count_root * (0.25 + 0.75 * girth);

        let ribs = [(root, 0.0), (tip, 1.0)].map(|(spine, along)| {
            [-1.0_f32, 0.0, 1.0].map(|side| {
                let across = Vec3A::Y.cross(self.outwards()) * -side;
                Corner {
                    position: spine + (across - Vec3A::Y * BOUGH_FOLD * side.abs()) * half_width,
                    normal: self.outwards() + 0.5 * across + Vec3A::Y * (0.5 + NORMAL_LIFT),
                    uv: Vec2::new(0.5 + side / 2.0, along),
                    brightness: self.tone() * (SHADED + (1.0 - SHADED) * along.max(1.0 - girth)),
                }
            })
        });
        writer.folded(&ribs, seen);
    }

    /// Every frond starts in the middle. The first ones stand up, and the last ones hang.
    fn frond(self, writer: &mut CardWriter<'_, '_>) {
        let rise = 2.6 - 2.4 * self.share();
        let reach = 0.55 + 0.45 * smoothstep(0.0, 0.5, self.share());
        let ribs: [_; FROND_PIECES + 1] = std::array::from_fn(|piece| {
            let along = piece as f32 / FROND_PIECES as f32;
            let height = rise * along - (1.7 - 0.5 * self.share()) * along * along;
            let spine = self.outwards() * reach * along + Vec3A::Y * height;
            [-1.0_f32, 0.0, 1.0].map(|side| {
                let across = Vec3A::Y.cross(self.outwards()) * -side;
                Corner {
                    position: spine + (across - Vec3A::Y * side.abs()) * FROND_HALF_WIDTH,
                    normal: Vec3A::Y + self.outwards() * along + 0.4 * across,
                    uv: Vec2::new(0.5 + side / 2.0, along),
                    brightness: self.tone() * (SHADED + (1.0 - SHADED) * along),
                }
            })
        });
        writer.folded(&ribs, Seen::FromBoth);
    }

    /// A tuft is lit as the ground under it is.
    fn tuft(self, writer: &mut CardWriter<'_, '_>) {
        let right = level_direction(PI * self.share());
        let lean = right.cross(Vec3A::Y)
            * TUFT_LEAN
            * if self.index.is_multiple_of(2) {
                1.0
            } else {
                -1.0
            };
        let corners = QUAD.map(|uv| Corner {
            position: right * (2.0 * uv.x - 1.0) + Vec3A::Y * (2.0 * uv.y - 1.0) + lean * uv.y,
            normal: Vec3A::Y,
            uv,
            brightness: 1.0,
        });
        writer.quad(corners, Seen::FromBoth);
    }
}
