//! Leads streets and roads round the buildings that the designer placed.

use crate::generate::shapes::{
    Area, closed, distance_along, runs_where, segment_distance, simplified,
};
use crate::project::Roadway;
use glam::Vec2;
use worldloom_runtime::geometry::polyline;

/// The gap between a building and the edge of the way round it.
const VERGE_M: f32 = 1.2;
/// A way that reaches no farther than this under a building is left alone.
const GRAZE_M: f32 = 0.1;
const STEP_M: f32 = 0.25;
/// Buildings that are nearer to each other than this are gone round together.
const MIN_PASSAGE_M: f32 = 4.0;
const TOLERANCE_M: f32 = 0.3;

/// The line round one or more buildings that ways run into.
pub struct Detour {
    outline: Vec<Vec2>,
    /// The widest of those ways.
    widest: Roadway,
}

fn runs_into(way: &Roadway, building: &[Vec2]) -> bool {
    let min = building.iter().copied().fold(Vec2::MAX, Vec2::min) - way.width_m;
    let max = building.iter().copied().fold(Vec2::MIN, Vec2::max) + way.width_m;
    way.points.array_windows().any(|&[from, to]| {
        let is_near = from.max(to).cmpgt(min).all() && from.min(to).cmplt(max).all();
        let touches =
            |&wall: &[Vec2; 2]| segment_distance([from, to], wall) < way.width_m / 2.0 - GRAZE_M;
        is_near
            && (polyline::encloses(building, from) || closed(building).array_windows().any(touches))
    })
}

impl Detour {
    /// Returns a detour for each group of buildings that any of the ways runs into.
    pub fn find_all(ways: &[Roadway], buildings: &[Vec<Vec2>]) -> Vec<Self> {
        let mut blocked = Vec::new();
        for building in buildings {
            let crossing = ways.iter().filter(|way| runs_into(way, building));
            if let Some(widest) = crossing.max_by(|a, b| a.width_m.total_cmp(&b.width_m)) {
                blocked.push((building[0], widest));
            }
        }
        let Some(width_m) = blocked.iter().map(|(_, way)| way.width_m).reduce(f32::max) else {
            return Vec::new();
        };

        let clearance_m = width_m / 2.0 + VERGE_M;
        let groups = Area::of_all(buildings)
            .grown(clearance_m + MIN_PASSAGE_M / 2.0)
            .grown(-MIN_PASSAGE_M / 2.0);
        let mut detours = Vec::new();
        for outline in groups.outlines() {
            let inside = blocked
                .iter()
                .filter(|(corner, _)| polyline::encloses(&outline, *corner));
            if let Some(&(_, widest)) = inside.max_by(|a, b| a.1.width_m.total_cmp(&b.1.width_m)) {
                detours.push(Self {
                    outline,
                    widest: widest.clone(),
                });
            }
        }
        detours
    }

    fn is_outside(&self, at_m: Vec2) -> bool {
        !polyline::encloses(&self.outline, at_m)
    }

    /// Returns the stretches of a line outside the detour, or `None` if it never enters.
    fn stretches_outside(&self, line: &[Vec2]) -> Option<Vec<Vec<Vec2>>> {
        let sides = closed(&self.outline);
        let is_near = |&segment: &[Vec2; 2]| {
            !self.is_outside(segment[0])
                || sides
                    .array_windows()
                    .any(|&side| segment_distance(segment, side) == 0.0)
        };
        line.array_windows()
            .any(is_near)
            .then(|| runs_where(line, STEP_M, |at_m| self.is_outside(at_m)))
    }

    /// Returns the part of the outline between two distances along it. The second may have wrapped.
    fn arc(&self, from_m: f32, to_m: f32) -> Vec<Vec2> {
        let twice = [self.outline.clone(), closed(&self.outline)].concat();
        simplified(&polyline::between(&twice, from_m, to_m), TOLERANCE_M)
    }

    /// Cuts the streets where they enter, and returns a street that joins the cut ends.
    pub fn cut_and_join(&self, streets: &mut Vec<Roadway>) -> Option<Roadway> {
        let sides = closed(&self.outline);
        let mut ends_m = Vec::new();
        for street in std::mem::take(streets) {
            let Some(stretches) = self.stretches_outside(&street.points) else {
                streets.push(street);
                continue;
            };
            for points in stretches {
                for end in [points[0], points[points.len() - 1]] {
                    if polyline::distance_to(&sides, end) <= 2.0 * STEP_M {
                        ends_m.push(distance_along(&sides, end));
                    }
                }
                streets.push(Roadway {
                    points,
                    ..street.clone()
                });
            }
        }

        // The way round leaves out the longest gap between two ends.
        let length_m = polyline::length(&sides);
        ends_m.sort_by(f32::total_cmp);
        ends_m.push(*ends_m.first()? + length_m);
        let &[before_m, after_m] = ends_m
            .array_windows()
            .max_by(|a, b| (a[1] - a[0]).total_cmp(&(b[1] - b[0])))?;
        let from_m = after_m % length_m;
        let points = self.arc(from_m, from_m + length_m - (after_m - before_m));
        (polyline::length(&points) > STEP_M).then(|| Roadway {
            points,
            water_m: None,
            ..self.widest.clone()
        })
    }

    /// Leads one line round the shorter way. An end that lies inside stops at the detour.
    pub fn lead_round(&self, line: &mut Vec<Vec2>) {
        let Some(stretches) = self
            .stretches_outside(line)
            .filter(|stretches| !stretches.is_empty())
        else {
            return;
        };
        let sides = closed(&self.outline);
        let length_m = polyline::length(&sides);
        line.clear();
        for stretch in stretches {
            if let Some(&entry) = line.last() {
                let [from_m, to_m] = [entry, stretch[0]].map(|end| distance_along(&sides, end));
                let onward_m = (to_m - from_m).rem_euclid(length_m);
                if onward_m < length_m / 2.0 {
                    line.extend(self.arc(from_m, from_m + onward_m));
                } else {
                    line.extend(self.arc(to_m, to_m + length_m - onward_m).into_iter().rev());
                }
            }
            line.extend(stretch);
        }
        super::merge_close_points(line, 2.0 * STEP_M);
    }
}
