//! The faces of a town's street graph: the pieces of firm ground between its streets, which lanes
//! split into blocks.

use super::draft::StreetDraft;
use crate::generate::shapes::{Area, closed, crossing, inner_point};
use glam::Vec2;
use worldloom_runtime::geometry::{OrientedRect, polyline};

const MIN_AREA_M2: f32 = 60.0;
/// Lanes keep this far from a building that the designer placed.
const OBSTACLE_MARGIN_M: f32 = 3.0;
const TRACING_STEP_M: f32 = 9.0;
const MAX_TRACING_STEPS: usize = 400;
/// A side at this distance counts a quarter as much for the grain as one right beside.
const GRAIN_FALLOFF_M: f32 = 14.0;

pub struct Face {
    pub area: Area,
    pub outline: Vec<Vec2>,
    /// Its outline and its holes, each of which ends where it starts.
    sides: Vec<Vec<Vec2>>,
    pub area_m2: f32,
    /// A point well inside it.
    pub inner_m: Vec2,
}

/// Returns the faces of all the ground that the town builds on.
pub fn of_town(draft: &StreetDraft<'_>) -> Vec<Face> {
    let districts = draft.brief.districts(&draft.plan);
    let outlines = districts
        .iter()
        .map(|district| &district.outline)
        .chain([&draft.plan.outline]);
    within(draft, &Area::of_all(outlines))
}

/// Returns the faces into which the streets cut an area.
pub fn within(draft: &StreetDraft<'_>, area: &Area) -> Vec<Face> {
    let obstacles = Area::of_all(draft.survey.obstacles).grown(OBSTACLE_MARGIN_M);
    Face::all_of(
        area.within(&draft.survey.firm)
            .without(&draft.paved())
            .without(&obstacles),
    )
}

impl Face {
    pub fn all_of(area: Area) -> Vec<Self> {
        let mut faces = Vec::new();
        for area in area
            .into_parts()
            .filter(|part| part.area_m2() > MIN_AREA_M2)
        {
            let outline = area.outline();
            faces.push(Self {
                sides: area.rings().map(|ring| closed(&ring)).collect(),
                area_m2: area.area_m2(),
                inner_m: inner_point(&outline),
                outline,
                area,
            });
        }
        faces
    }

    fn segments(&self) -> impl Iterator<Item = [Vec2; 2]> {
        self.sides
            .iter()
            .flat_map(|ring| ring.array_windows().copied())
    }

    /// Returns the distance from a position to its nearest side.
    pub fn distance_m(&self, at_m: Vec2) -> f32 {
        self.sides
            .iter()
            .map(|ring| polyline::distance_to(ring, at_m))
            .fold(f32::MAX, f32::min)
    }

    /// Returns how far inside it a position is, or 0 outside it.
    pub fn depth_m(&self, at_m: Vec2) -> f32 {
        if self.area.contains(at_m) {
            self.distance_m(at_m)
        } else {
            0.0
        }
    }

    /// Returns the smallest rectangle round it that has this facing.
    pub fn bounds(&self, facing: Vec2) -> Option<OrientedRect> {
        OrientedRect::around(self.outline.iter().copied(), facing)
    }

    /// Returns the direction near `heading` that runs with the sides around a position, or square
    /// to them. Following it makes a lane meet the streets at right angles.
    pub fn grain(&self, at_m: Vec2, heading: Vec2) -> Vec2 {
        let mut total = Vec2::ZERO;
        for [from, to] in self.segments() {
            let (direction, length_m) = (to - from).normalize_and_length();
            let distance = polyline::distance_to(&[from, to], at_m) / GRAIN_FALLOFF_M;
            total +=
                nearest_arm(direction, heading) * length_m / (1.0 + distance * distance).powi(2);
        }
        total.normalize_or(heading)
    }

    /// Returns the line through `start` that runs from side to side. `steer` is given a position
    /// and a heading, and returns the next heading.
    pub fn trace(
        &self,
        start: Vec2,
        heading: Vec2,
        steer: impl Fn(Vec2, Vec2) -> Vec2,
    ) -> Option<Vec<Vec2>> {
        let mut line = self.trace_to_side(start, -heading, &steer)?;
        line.reverse();
        line.extend(&self.trace_to_side(start, heading, &steer)?[1..]);
        Some(line)
    }

    fn trace_to_side(
        &self,
        start: Vec2,
        mut heading: Vec2,
        steer: &impl Fn(Vec2, Vec2) -> Vec2,
    ) -> Option<Vec<Vec2>> {
        let mut line = vec![start];
        for _ in 0..MAX_TRACING_STEPS {
            let from = line[line.len() - 1];
            let to = from + heading * TRACING_STEP_M;
            if let Some(fraction) = self
                .segments()
                .filter_map(|side| crossing([from, to], side))
                .reduce(f32::min)
            {
                line.push(from.lerp(to, fraction));
                return Some(line);
            }
            line.push(to);
            heading = steer(to, heading);
        }
        None
    }
}

/// Returns whichever of a direction's four quarter turns is nearest to `heading`.
pub fn nearest_arm(direction: Vec2, heading: Vec2) -> Vec2 {
    let arm = if direction.dot(heading).abs() >= direction.perp_dot(heading).abs() {
        direction
    } else {
        direction.perp()
    };
    arm * arm.dot(heading).signum()
}
