//! Grows one street of a town, a step at a time, steering between its preferred direction and the
//! gentlest climb. It starts on a street and ends on the first that it meets, so the network is
//! always connected.
//!
//! A lane is any street but a main one: a secondary street rings the centre, and a link runs
//! across the rings.

use super::draft::TownDraft;
use super::street_rules::{self, STEP_M, is_passable};
use glam::Vec2;
use std::ops::Range;
use worldloom_runtime::geometry::{Key, OrientedRect, noise, polyline};
use worldloom_runtime::world::layout::StreetKind;

/// A street's heading is quantised by this factor for its random key, so that streets with the same
/// start differ.
const HEADING_STEPS: f32 = 4.0;
const MAX_POINTS: usize = 120;
/// A street neither steers nor joins another until it has more points than this.
const STRAIGHT_POINTS: usize = 2;
/// A street shorter than this is discarded. A dead-end lane must reach `MIN_DEAD_END_M`.
const MIN_LENGTH_M: f32 = 20.0;
const MIN_DEAD_END_M: f32 = 40.0;
/// A little over a step, so that only joins and bridges are subdivided.
const MAX_SEGMENT_M: f32 = STEP_M + 1.0;

/// How far out a street grows, from 0 at the centre to 1 at the town's edge. The lanes of a small
/// town stop sooner.
const MAX_OUTWARDNESS: f32 = 0.9;
const SMALL_TOWN_MAX_OUTWARDNESS: f32 = 0.75;
const SMALL_TOWN_RADIUS_M: f32 = 100.0;
/// Two streets that run side by side leave room for two rows of houses.
const MIN_BLOCK_M: f32 = 25.0;
/// Another street runs beside this one if it is this nearly parallel, and this nearly abreast.
const PARALLEL_COSINE: f32 = 0.8;
const ABREAST_M: f32 = 3.0;
/// A street must stay a block away from its own points, except this many of the latest.
const RECENT_POINTS: usize = 8;

/// A growing street joins another that lies this near, and this nearly straight ahead.
const JOINING_REACH_M: f32 = 13.0;
const AHEAD_COSINE: f32 = 0.75;
/// A street that has stopped without joining another tries once more with this longer reach, if it
/// has more than `LAST_JOINING_POINTS` points.
const LAST_JOINING_REACH_M: f32 = 42.0;
const LAST_JOINING_POINTS: usize = 3;

/// A step may turn by up to this many increments to either side.
const MAX_TURN_INCREMENTS: i32 = 4;
const TURN_INCREMENT_RAD: f32 = 0.06;
/// Each town picks from this range how closely its ring streets follow the outline of its central
/// square (1) instead of a circle (0).
const SQUARENESS: Range<f32> = 0.4..1.0;
const WANDER_WAVELENGTH_M: f32 = 70.0;
// The costs of a step, where straying from the preferred direction (the course) has a weight of 1.
const TURNING_COST: f32 = 1.2;
const CLIMBING_COST: f32 = 22.0;
/// A link may have stairs, so climbing costs it less.
const LINK_CLIMBING_COST: f32 = 2.0;
const WATER_AHEAD_COST: f32 = 0.25;
const LOOKAHEAD_STEPS: f32 = 3.0;

/// Only a town larger than this builds bridges for its secondary streets.
const MIN_BRIDGING_RADIUS_M: f32 = 110.0;
const MAX_BRIDGE_M: f32 = 42.0;
const MIN_BRIDGE_SPACING_M: f32 = 70.0;
const MAX_BRIDGE_CLIMB_M: f32 = 2.5;
/// The far bank is searched for in steps of this length.
const BANK_STEP_M: f32 = 3.0;
/// The ground must be buildable at these distances beyond the far bank, for the street to go on.
const BANK_PROBES_M: [f32; 3] = [0.0, 10.0, 25.0];
const MAX_BANK_SLOPE: f32 = 0.3;
/// A bridge needs a free strip, from this far past the street's end to this far past the bank.
const BRIDGE_ROOM_START_M: f32 = 6.0;
const BRIDGE_ROOM_OVERRUN_M: f32 = 8.0;
const BRIDGE_ROOM_WIDTH_M: f32 = 6.0;

/// Grows a street from `start`, and adds it to the plan if it gets long enough.
pub fn grow_street(draft: &mut TownDraft, kind: StreetKind, start: Vec2, heading: Vec2) {
    let coarse_heading = (heading * HEADING_STEPS).as_ivec2();
    let key = draft.plot.key.cell(start.x as i32, start.y as i32);
    let mut street = GrowingStreet {
        kind,
        key: key.cell(coarse_heading.x, coarse_heading.y),
        points: vec![start],
        heading,
        has_bridge: false,
    };

    let mut state = GrowthState::Growing;
    while state == GrowthState::Growing && street.points.len() < MAX_POINTS {
        state = street.step(draft);
    }
    if state != GrowthState::Joined
        && street.points.len() > LAST_JOINING_POINTS
        && let Some(junction) = street.junction_ahead(draft, LAST_JOINING_REACH_M)
    {
        state = street.join(draft, junction);
    }

    let min_length_m = if state == GrowthState::Joined || kind == StreetKind::Main {
        MIN_LENGTH_M
    } else {
        MIN_DEAD_END_M
    };
    if polyline::length(&street.points) >= min_length_m {
        let mut points = polyline::subdivided(&street.points, MAX_SEGMENT_M);
        polyline::relax(&mut points, 1);
        draft.add_street(kind, street_rules::width_m(draft, kind), points);
    }
}

pub fn is_near_a_bridge(draft: &TownDraft, at_m: Vec2, reach_m: f32) -> bool {
    let mut near = draft.segments_near(at_m, reach_m);
    near.any(|near| near.segment.is_bridge)
}

#[derive(PartialEq)]
enum GrowthState {
    Growing,
    /// The street has ended on another street.
    Joined,
    /// The street can go no farther.
    Blocked,
}

/// A street that is not yet in the plan.
struct GrowingStreet {
    kind: StreetKind,
    key: Key,
    /// Never empty.
    points: Vec<Vec2>,
    heading: Vec2,
    has_bridge: bool,
}

impl GrowingStreet {
    fn end(&self) -> Vec2 {
        self.points[self.points.len() - 1]
    }

    /// Tries to extend the street by one point.
    fn step(&mut self, draft: &TownDraft) -> GrowthState {
        if self.points.len() > STRAIGHT_POINTS {
            if let Some(junction) = self.junction_ahead(draft, JOINING_REACH_M) {
                return self.join(draft, junction);
            }
            self.heading = self.steer(draft);
        }

        let mut next = self.end() + self.heading * STEP_M;
        if !is_passable(draft, self.kind, self.end(), next) {
            if self.kind != StreetKind::Secondary || self.has_bridge {
                return GrowthState::Blocked;
            }
            let Some(bank) = far_bank(draft, self.end(), self.heading) else {
                return GrowthState::Blocked;
            };
            self.has_bridge = true;
            next = bank;
        }

        if draft.outwardness(next) > self.max_outwardness(draft)
            || self.loops_back(next)
            || (self.kind != StreetKind::Main && self.runs_beside_another(draft, next))
        {
            return GrowthState::Blocked;
        }
        self.points.push(next);
        GrowthState::Growing
    }

    /// Returns the nearest point of another street that lies ahead.
    fn junction_ahead(&self, draft: &TownDraft, reach_m: f32) -> Option<Vec2> {
        let end = self.end();
        let nearest = draft.nearest_segment(end, reach_m, |near| {
            (near.point - end).normalize_or_zero().dot(self.heading) > AHEAD_COSINE
        })?;
        Some(nearest.point)
    }

    fn join(&mut self, draft: &TownDraft, junction: Vec2) -> GrowthState {
        if !is_passable(draft, self.kind, self.end(), junction) {
            return GrowthState::Blocked;
        }
        self.points.push(junction);
        GrowthState::Joined
    }

    fn max_outwardness(&self, draft: &TownDraft) -> f32 {
        if draft.plot.radius_m < SMALL_TOWN_RADIUS_M && self.kind != StreetKind::Main {
            SMALL_TOWN_MAX_OUTWARDNESS
        } else {
            MAX_OUTWARDNESS
        }
    }

    fn loops_back(&self, next: Vec2) -> bool {
        let older = &self.points[..self.points.len().saturating_sub(RECENT_POINTS)];
        older.iter().any(|&at_m| next.distance(at_m) < MIN_BLOCK_M)
    }

    fn runs_beside_another(&self, draft: &TownDraft, next: Vec2) -> bool {
        draft.segments_near(next, MIN_BLOCK_M).any(|near| {
            let direction = near.segment.run().normalize_or_zero();
            direction.dot(self.heading).abs() > PARALLEL_COSINE
                && (near.point - next).dot(self.heading).abs() < ABREAST_M
        })
    }

    /// Returns the heading for the next step that best trades straying from the course against
    /// climbing.
    fn steer(&self, draft: &TownDraft) -> Vec2 {
        let end = self.end();
        let end_height_m = draft.height_m(end);
        let course = self.course(draft);
        let climbing_cost = match self.kind {
            StreetKind::Link => LINK_CLIMBING_COST,
            _ => CLIMBING_COST,
        };

        let mut best = self.heading;
        let mut best_cost = f32::INFINITY;
        for increments in -MAX_TURN_INCREMENTS..=MAX_TURN_INCREMENTS {
            let turn = Vec2::from_angle(increments as f32 * TURN_INCREMENT_RAD);
            let heading = turn.rotate(self.heading);
            let grade = (draft.height_m(end + heading * STEP_M) - end_height_m) / STEP_M;
            let ahead = end + heading * LOOKAHEAD_STEPS * STEP_M;
            let cost = (1.0 - heading.dot(course))
                + TURNING_COST * (1.0 - heading.dot(self.heading))
                + climbing_cost * grade * grade
                + WATER_AHEAD_COST * f32::from(!draft.land().is_dry(ahead));
            if cost < best_cost {
                best = heading;
                best_cost = cost;
            }
        }
        best
    }

    /// Returns the direction that the street would take on level ground: around the centre for a
    /// secondary street, and towards or away from it for any other.
    fn course(&self, draft: &TownDraft) -> Vec2 {
        // Leaning to the square's axes keeps a town from being a set of perfect rings.
        let radial = (self.end() - draft.plot.centre_m).normalize_or(self.heading);
        let square = draft.central_square();
        let lean = |axis: Vec2| axis * radial.dot(axis).powi(3);
        let key = draft.plot.key.label("squareness");
        let squareness = key.between(SQUARENESS.start, SQUARENESS.end);
        let outward = radial
            .lerp(lean(square.facing) + lean(square.right()), squareness)
            .normalize_or(radial);

        let axis = match self.kind {
            StreetKind::Secondary => outward.perp(),
            _ => outward,
        };
        let onward = axis * axis.dot(self.heading).signum();
        let wander_rad = noise::gradient(self.key, self.end() / WANDER_WAVELENGTH_M);
        Vec2::from_angle(wander_rad).rotate(onward)
    }
}

/// Returns the point straight across a narrow river, if the street has room to go on there and no
/// other bridge is near.
fn far_bank(draft: &TownDraft, from: Vec2, heading: Vec2) -> Option<Vec2> {
    if draft.plot.radius_m <= MIN_BRIDGING_RADIUS_M {
        return None;
    }

    let mut crosses_river = false;
    for step in 2..=(MAX_BRIDGE_M / BANK_STEP_M) as usize {
        let at_m = from + heading * BANK_STEP_M * step as f32;
        let is_bank = BANK_PROBES_M
            .into_iter()
            .all(|beyond_m| draft.is_buildable(at_m + heading * beyond_m, MAX_BANK_SLOPE));
        if is_bank {
            let fits = crosses_river && bridge_fits(draft, from, at_m, heading);
            return fits.then_some(at_m);
        }
        if !draft.is_allowed(at_m) {
            return None;
        }
        crosses_river |= draft.land().waters.nearest_river(at_m, 0.0).is_some();
    }
    None
}

fn bridge_fits(draft: &TownDraft, from: Vec2, bank: Vec2, heading: Vec2) -> bool {
    let room = OrientedRect::along(
        from + heading * BRIDGE_ROOM_START_M,
        bank + heading * BRIDGE_ROOM_OVERRUN_M,
        BRIDGE_ROOM_WIDTH_M,
    );
    !draft.occupied.overlaps(&room)
        && (draft.height_m(bank) - draft.height_m(from)).abs() < MAX_BRIDGE_CLIMB_M
        && !is_near_a_bridge(draft, from, MIN_BRIDGE_SPACING_M)
}
