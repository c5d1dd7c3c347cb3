//! Divides the surface of a network of ways into ribbons, and the junctions between them, so that
//! no paving lies on other paving.

use super::index::{WayIndex, WaySegment};
use crate::generate::shapes::{Area, Caps, closed, segment_distance, stroke};
use crate::project::Roadway;
use glam::Vec2;
use std::ops::Range;
use worldloom_runtime::geometry::{Buckets, OrientedRect, polyline};

/// A ribbon stops this far short of any other paving.
const CLEARANCE_M: f32 = 0.3;
const STEP_M: f32 = 0.5;
/// A shorter ribbon becomes part of the junctions at its ends.
const MIN_RIBBON_M: f32 = 3.0;
/// A ribbon ends no nearer than this to a bend, so that it and its junction have the same edge.
const BEND_CLEARANCE_M: f32 = 1.1;
/// A ribbon would fold at a sharper bend than this.
const SHARP_BEND_COSINE: f32 = 0.75;
/// A way meets itself only where it has run on for this many widths.
const SELF_MEETING_WIDTHS: f32 = 4.0;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Paving {
    /// The stretches of the ways that touch no other. Bridges are not among them.
    pub ribbons: Vec<Roadway>,
    /// The outlines of the junctions and the squares, of which none overlap.
    pub patches: Vec<Vec<Vec2>>,
}

impl Paving {
    pub fn of<'a>(
        ways: impl IntoIterator<Item = &'a Roadway>,
        squares: &[Vec<Vec2>],
        span_m: f32,
    ) -> Self {
        let ways = Vec::from_iter(ways.into_iter().filter(|way| way.water_m.is_none()));
        let mut index = WayIndex::of(ways.iter().copied(), span_m);
        for (number, square) in squares.iter().enumerate() {
            index.add(ways.len() + number, &closed(square), 0.0);
        }

        let square_index = SquareIndex::of(squares, span_m);

        let mut ribbons = Vec::new();
        let mut pieces = squares.to_vec();
        for (number, way) in ways.iter().enumerate() {
            let length_m = polyline::length(&way.points);
            let mut add_ribbon = |from_m: f32, to_m: f32| {
                if to_m > from_m {
                    ribbons.push(Roadway {
                        points: polyline::between(&way.points, from_m, to_m),
                        ..Roadway::clone(way)
                    });
                }
            };
            let mut done_m = 0.0;
            for junction in merged(
                junction_spans(way, number, &index, &square_index),
                &way.points,
            ) {
                add_ribbon(done_m, junction.start);
                let caps = Caps {
                    start: junction.start == 0.0,
                    end: junction.end == length_m,
                };
                let line = polyline::between(&way.points, junction.start, junction.end);
                pieces.extend(stroke(&line, way.width_m / 2.0, caps));
                done_m = junction.end;
            }
            add_ribbon(done_m, length_m);
        }
        Self {
            ribbons,
            patches: Area::of_all(pieces).into_plain_outlines(),
        }
    }
}

struct SquareIndex<'a> {
    outlines: Buckets<&'a [Vec2]>,
}

impl<'a> SquareIndex<'a> {
    const BUCKET_M: f32 = 200.0;

    fn of(squares: &'a [Vec<Vec2>], span_m: f32) -> Self {
        let mut outlines = Buckets::new(Self::BUCKET_M, span_m);
        for square in squares {
            if let Some(bounds) = OrientedRect::around(square.iter().copied(), Vec2::X) {
                outlines.insert(bounds.centre, bounds.half_extent(), &square[..]);
            }
        }
        Self { outlines }
    }

    fn contains(&self, at_m: Vec2) -> bool {
        let mut near = self.outlines.near(at_m, Vec2::ZERO);
        near.any(|square| polyline::encloses(square, at_m))
    }
}

/// Returns the distances along a way at which it touches other paving, or bends sharply.
fn junction_spans(
    way: &Roadway,
    number: usize,
    index: &WayIndex,
    squares: &SquareIndex<'_>,
) -> Vec<Range<f32>> {
    let half_width_m = way.width_m / 2.0;
    let mut spans = Vec::new();
    let mut start_m = 0.0;
    let mut last_direction = None;
    for &[from, to] in way.points.array_windows() {
        let (direction, length_m) = (to - from).normalize_and_length();
        let cosine = last_direction
            .replace(direction)
            .map_or(1.0, |last: Vec2| last.dot(direction));
        if cosine < SHARP_BEND_COSINE {
            // The two legs of a hairpin lie on each other for this far.
            let overlap_m =
                half_width_m * ((1.0 - cosine) / (1.0 + cosine).max(f32::EPSILON)).sqrt();
            let reach_m = way
                .width_m
                .max(overlap_m + CLEARANCE_M)
                .min(length_m + way.width_m);
            spans.push(start_m - reach_m..start_m + reach_m);
        }
        let is_another = |other: &&WaySegment| {
            let between_m = (other.start_m - start_m - length_m)
                .max(start_m - other.start_m - other.ends[0].distance(other.ends[1]));
            other.way != number || between_m > SELF_MEETING_WIDTHS * way.width_m
        };
        let reach_m = length_m / 2.0 + half_width_m + CLEARANCE_M;
        let others = Vec::from_iter(index.near(from.midpoint(to), reach_m).filter(is_another));

        if !others.is_empty() || squares.contains(from) {
            let side = direction.perp() * half_width_m;
            for step in 0..=(length_m / STEP_M).ceil() as usize {
                let along_m = (step as f32 * STEP_M).min(length_m);
                let at_m = from + direction * along_m;
                let touches = |other: &&WaySegment| {
                    segment_distance([at_m - side, at_m + side], other.ends)
                        < other.half_width_m + CLEARANCE_M
                };
                if others.iter().any(touches) || squares.contains(at_m) {
                    spans.push(start_m + along_m - STEP_M..start_m + along_m + STEP_M);
                }
            }
        }
        start_m += length_m;
    }
    spans
}

/// Joins the spans that leave no room for a ribbon, and moves their ends clear of the line's bends.
fn merged(mut spans: Vec<Range<f32>>, line: &[Vec2]) -> Vec<Range<f32>> {
    let mut bends_m = vec![0.0];
    for &[from, to] in line.array_windows() {
        bends_m.push(bends_m[bends_m.len() - 1] + from.distance(to));
    }
    let length_m = polyline::length(line);
    let bend_near = |along_m: f32| {
        bends_m
            .iter()
            .find(|&bend_m| (bend_m - along_m).abs() < BEND_CLEARANCE_M)
    };

    spans.sort_by(|a, b| a.start.total_cmp(&b.start));
    let mut joined: Vec<Range<f32>> = Vec::new();
    for mut span in spans {
        while let Some(bend_m) = bend_near(span.start) {
            span.start = bend_m - BEND_CLEARANCE_M - CLEARANCE_M;
        }
        while let Some(bend_m) = bend_near(span.end) {
            span.end = bend_m + BEND_CLEARANCE_M + CLEARANCE_M;
        }
        if span.start < MIN_RIBBON_M {
            span.start = 0.0;
        }
        if span.end > length_m - MIN_RIBBON_M {
            span.end = length_m;
        }
        match joined.last_mut() {
            Some(last) if span.start < last.end + MIN_RIBBON_M => last.end = last.end.max(span.end),
            _ => joined.push(span),
        }
    }
    joined
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::shapes::outline_area_m2;
    use worldloom_runtime::geometry::Key;
    use worldloom_runtime::world::layout::StreetKind;

    #[test]
    fn random_streets_are_paved_once_and_everywhere() {
        for seed in 0..30 {
            let way = |number: u64| Roadway {
                id: String::new(),
                kind: StreetKind::Link,
                width_m: 3.0 + number as f32,
                points: Vec::from_iter(
                    (0..3).map(|point| Key::new(seed).with(number).with(point).unit_pair() * 200.0),
                ),
                water_m: None,
            };
            let ways = Vec::from_iter((0..5).map(way));
            let paving = Paving::of(&ways, &[], 200.0);

            let surface =
                |way: &Roadway| Area::of_all(stroke(&way.points, way.width_m / 2.0, Caps::SQUARE));
            let mut parts = Vec::from_iter(paving.ribbons.iter().map(surface));
            let ribbons_m2: f32 = parts.iter().map(Area::area_m2).sum();
            let patches_m2: f32 = paving
                .patches
                .iter()
                .map(|patch| outline_area_m2(patch))
                .sum();
            parts.push(Area::of_all(&paving.patches));
            let paved = parts
                .iter()
                .fold(Area::default(), |all, part| all.with(part));

            let overlap_m2 = ribbons_m2 + patches_m2 - paved.area_m2();
            // Rounding moves each long edge by a few millimetres.
            assert!(
                overlap_m2 < 0.003 * paved.area_m2(),
                "seed {seed} overlaps by {overlap_m2}"
            );
            for way in &ways {
                assert!(
                    surface(way).without(&paved).area_m2() < 0.01 * surface(way).area_m2(),
                    "seed {seed} has a gap"
                );
            }
        }
    }
}
