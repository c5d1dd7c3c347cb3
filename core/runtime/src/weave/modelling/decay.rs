//! Breaks a building down. On one side of a line its roof is gone, and its walls end in a jagged
//! skyline that sinks away from that line. Each level of detail samples the same skyline.

use super::face::{Face, Outline, Patch};
use super::plan::Site;
use crate::geometry::polygon::{Corner, Polygon};
use crate::geometry::{Key, lerp, noise};
use crate::weave::language::FaceKind;
use crate::weave::shapes::LocalFrame;
use glam::{Vec2, Vec3A};
use std::f32::consts::TAU;

/// The last of the roof has fallen at this amount of decay.
const ROOFLESS_AT: f32 = 0.55;
/// How steeply the walls sink beyond the line.
const SINKING_SLOPE: f32 = 0.8;
/// The share of the walls' height that is lost on average, at no decay and at full decay.
const LOST_SHARE: [f32; 2] = [0.05, 0.66];
/// The skyline's long waves: their length, and their height as a share of what is lost.
const WAVE_M: f32 = 5.5;
const WAVE_SHARE: f32 = 0.8;
/// The gaps where single stones fell: their length and their depth.
const NOTCH_M: f32 = 0.9;
const NOTCH_DEPTH_M: f32 = 0.55;
/// A wall beyond the line loses at least this much, and keeps at least the stump.
const MIN_LOSS_M: f32 = 0.1;
const STUMP_M: f32 = 0.6;
const SLOPE_THICKNESS_M: f32 = 0.2;
/// The most samples along one wall.
const MAX_SAMPLES: usize = 200;

#[derive(Debug, Clone, Copy)]
pub struct Decay {
    amount: f32,
    /// The distance between the samples of a wall's skyline.
    grain_m: f32,
    thickness_m: f32,
    /// The bottom and the height of what decays.
    floor_y: f32,
    height_m: f32,
    /// Points of the mesh whose dot product with `falling` is above `line` have lost their roof.
    falling: Vec3A,
    line: f32,
    instance: Site,
    key: Key,
}

/// The arguments of a `Decay` statement.
pub struct DecayDesign {
    pub amount: f32,
    pub grain_m: f32,
    pub thickness_m: f32,
}

impl Decay {
    /// Breaks down what stands in `frame`. All the parts of an instance fall the same way.
    pub fn new(design: &DecayDesign, frame: &LocalFrame, instance: &LocalFrame, key: Key) -> Self {
        let amount = design.amount.min(1.0);
        let instance = Site::of(instance);
        let falling = instance.direction(Vec2::from_angle(key.label("falling").unit() * TAU));
        let reach_m = (falling.dot(frame.axes[0]).abs() * frame.size.x
            + falling.dot(frame.axes[2]).abs() * frame.size.z)
            / 2.0;
        let beyond_centre_m = if amount < ROOFLESS_AT {
            reach_m * (1.0 - 2.0 * amount / ROOFLESS_AT)
        } else {
            -reach_m - frame.size.y * amount - 1.0
        };
        Self {
            amount,
            grain_m: design.grain_m,
            thickness_m: design.thickness_m,
            floor_y: frame.origin.y,
            height_m: frame.size.y,
            falling,
            line: falling.dot(frame.origin) + beyond_centre_m,
            instance,
            key,
        }
    }

    fn beyond_line_m(&self, point: Vec3A) -> f32 {
        self.falling.dot(point) - self.line
    }

    /// Returns the height at which the walls end over a point.
    fn skyline_y(&self, point: Vec3A) -> f32 {
        let beyond_m = self.beyond_line_m(point);
        let top_y = self.floor_y + self.height_m;
        if beyond_m <= 0.0 {
            return top_y;
        }
        let at = self.instance.coordinates(point);
        let wave = noise::gradient(self.key, at / WAVE_M);
        let notch = noise::gradient(self.key.with(1), at / NOTCH_M);
        let lost_m = self.height_m * lerp(LOST_SHARE[0], LOST_SHARE[1], self.amount);
        let loss_m = lost_m.min(beyond_m * SINKING_SLOPE) * (1.0 + WAVE_SHARE * wave)
            + NOTCH_DEPTH_M * notch;
        (top_y - loss_m.max(MIN_LOSS_M)).max(self.floor_y + STUMP_M.min(self.height_m))
    }

    /// Returns whether what fills a frame has lost what it stood on or hung from.
    pub fn has_fallen(&self, frame: &LocalFrame) -> bool {
        [-0.5, 0.0, 0.5].into_iter().any(|across| {
            let top = frame.point(frame.size * Vec3A::new(across, 1.0, 0.0));
            self.beyond_line_m(top) > 0.0 && top.y > self.skyline_y(top)
        })
    }

    /// Breaks off what has fallen from a face, and gives the rest a thickness.
    pub fn damage(&self, face: &mut Face) {
        let highest_y = face.plane.point(Vec2::Y * face.size.y).y;
        if highest_y < self.floor_y + STUMP_M {
            return;
        }
        let is_wall = face.plane.is_upright() && face.outline.is_none();
        let is_storey = is_wall && face.plane.origin.y < self.floor_y + self.height_m - MIN_LOSS_M;
        face.outline = if is_storey {
            self.broken_wall(face)
        } else {
            Some(self.short_of_line(face))
        };
        face.is_broken = is_storey && face.outline.is_some();

        match face.kind {
            FaceKind::Slope => face.thickness_m = SLOPE_THICKNESS_M,
            // The back of a slope stands in for it.
            FaceKind::Soffit if !face.plane.is_upright() => face.outline = Some(Polygon::default()),
            FaceKind::Yard | FaceKind::Street | FaceKind::Party | FaceKind::Gable => {
                face.thickness_m = face.thickness_m.max(self.thickness_m);
            }
            _ => {}
        }
    }

    fn short_of_line(&self, face: &Face) -> Outline {
        let across = Vec2::new(
            self.falling.dot(face.plane.right),
            self.falling.dot(face.plane.up),
        );
        face.outline_or_rectangle()
            .clipped(across, -self.beyond_line_m(face.plane.origin), true)
    }

    /// Returns what is left of a rectangular wall, or `None` if it is whole.
    fn broken_wall(&self, face: &Face) -> Option<Outline> {
        let Patch { min, max } = Patch::standing(face.size);
        let spans = ((face.size.x / self.grain_m).ceil() as usize).clamp(1, MAX_SAMPLES);
        let mut stops =
            Vec::from_iter((0..=spans).map(|stop| lerp(min.x, max.x, stop as f32 / spans as f32)));
        // A stop just short of the line keeps the wall whole under the roof.
        let approach = self.falling.dot(face.plane.right);
        let at_line = (-self.beyond_line_m(face.plane.origin) - MIN_LOSS_M / 10.0) / approach;
        if at_line > min.x && at_line < max.x {
            stops.insert(stops.partition_point(|&stop| stop < at_line), at_line);
        }

        let skyline = stops.into_iter().rev().map(|x| {
            Vec2::new(
                x,
                self.skyline_y(face.plane.point(Vec2::X * x)) - face.plane.origin.y,
            )
        });
        let skyline = Vec::from_iter(skyline);
        if skyline
            .iter()
            .all(|point| point.y >= max.y - MIN_LOSS_M / 10.0)
        {
            return None;
        }
        Some(under_skyline(&skyline, max.y))
    }
}

/// Returns the area between height 0 and a skyline that runs from right to left, up to `top`.
fn under_skyline(skyline: &[Vec2], top: f32) -> Outline {
    let mut outline = Outline::default();
    let mut crest: Vec<Vec2> = Vec::new();
    let mut close = |crest: &mut Vec<Vec2>| {
        if let [right, .., left] = crest[..] {
            let mut ring = Vec::from_iter(crest.iter().map(|&at| Corner { at, label: true }));
            ring[crest.len() - 1].label = false;
            ring.extend([left, right].map(|end| Corner {
                at: end.with_y(0.0),
                label: false,
            }));
            outline.rings.push(ring);
        }
        crest.clear();
    };

    for (index, &point) in skyline.iter().enumerate() {
        if let Some(&previous) = index.checked_sub(1).map(|index| &skyline[index])
            && (previous.y > 0.0) != (point.y > 0.0)
        {
            crest.push(
                previous
                    .lerp(point, previous.y / (previous.y - point.y))
                    .with_y(0.0),
            );
            if point.y <= 0.0 {
                close(&mut crest);
            }
        }
        if point.y > 0.0 {
            crest.push(point);
        }
    }
    close(&mut crest);

    let mut outline = outline.clipped(Vec2::Y, top, false);
    outline.simplify(MIN_LOSS_M / 10.0);
    outline
}
