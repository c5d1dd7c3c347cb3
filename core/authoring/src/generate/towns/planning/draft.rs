//! A town plan under construction, with the spatial indices that the planning steps use to find
//! free space and nearby streets.

use crate::generate::land::{BuildableLand, Land};
use crate::generate::towns::footprints::{self, footprints};
use crate::generate::towns::ground::grading_freedom;
use crate::generate::towns::planned::CENTRAL_SQUARE;
use crate::generate::towns::site::TownPlot;
use crate::generate::ways::{Earthworks, bridged, strips};
use crate::project::{Lot, Roadway, TownPlan};
use glam::Vec2;
use worldloom_runtime::geometry::{Buckets, OrientedRect, noise, polyline};
use worldloom_runtime::world::layout::StreetKind;

const RECT_BUCKET_M: f32 = 16.0;
const SEGMENT_BUCKET_M: f32 = 24.0;
/// A street may run this far into a square, and this far onto the deck of a bridge.
const SQUARE_OVERLAP_M: f32 = 3.5;
const BRIDGE_OVERLAP_M: f32 = 1.5;
/// The edge of a square counts as a street of this half width, lying just inside the square.
const SQUARE_EDGE_HALF_WIDTH_M: f32 = 1.0;

/// Nothing is placed nearer than this to the rim (the town's enclosing circle), which leaves room
/// for half a street.
pub const RIM_MARGIN_M: f32 = 4.0;
const WORLD_MARGIN_M: f32 = 6.0;
/// The radius over which the slope is measured.
const SLOPE_RADIUS_M: f32 = 4.0;

/// The town's edge lies at a fraction of its radius, which noise varies with the direction.
const MEAN_EDGE_FRACTION: f32 = 0.95;
const EDGE_NOISE: f32 = 0.6;
const MIN_EDGE_FRACTION: f32 = 0.7;
const MAX_EDGE_FRACTION: f32 = 1.04;
/// The edge noise is sampled on a circle of this radius, whose centre is off the noise's lattice.
const EDGE_NOISE_RADIUS: f32 = 0.8;
const EDGE_NOISE_CENTRE: f32 = 0.37;

/// The kinds of town object that have ids. Each value is the letter used in those ids.
#[derive(Clone, Copy)]
#[repr(u8)]
pub enum IdKind {
    AccessWay = b'a',
    Building = b'b',
    Furniture = b'f',
    Jetty = b'j',
    Street = b's',
}

/// A straight segment of a street, or of the edge of a square.
#[derive(Debug, Clone, Copy)]
pub struct StreetSegment {
    ends: [Vec2; 2],
    pub half_width_m: f32,
    /// An index into the plan's streets, or `None` for a square.
    pub street: Option<usize>,
    pub is_bridge: bool,
}

impl StreetSegment {
    /// Returns the vector from the segment's start to its end.
    pub fn run(&self) -> Vec2 {
        self.ends[1] - self.ends[0]
    }
}

/// A segment that was found near a position.
#[derive(Clone, Copy)]
pub struct NearSegment<'a> {
    pub segment: &'a StreetSegment,
    /// The point of the segment that is nearest to the position.
    pub point: Vec2,
    query_m: Vec2,
}

impl NearSegment<'_> {
    /// Returns the distance from the queried position to the segment.
    pub fn distance_m(&self) -> f32 {
        self.point.distance(self.query_m)
    }
}

/// The state that the planning steps share. After removing anything from `plan`, call
/// [`Self::reindex`] before the next spatial query.
pub struct TownDraft<'a> {
    pub buildable: BuildableLand<'a>,
    /// The town's id, position, size and random key.
    pub plot: &'a TownPlot,
    pub plan: TownPlan,
    /// The footprints of all that has been placed.
    pub occupied: Buckets<OrientedRect>,
    /// The footprints that no street may run through.
    pub solid: Buckets<OrientedRect>,
    segments: Buckets<StreetSegment>,
}

impl<'a> TownDraft<'a> {
    pub fn new(buildable: BuildableLand<'a>, plot: &'a TownPlot, plan: TownPlan) -> Self {
        let mut draft = Self {
            buildable,
            plot,
            plan,
            // Placeholders, which `reindex` replaces.
            occupied: Buckets::new(1.0, 1.0),
            solid: Buckets::new(1.0, 1.0),
            segments: Buckets::new(1.0, 1.0),
        };
        draft.reindex();
        draft
    }

    pub fn land(&self) -> &'a Land {
        self.buildable.land
    }

    pub fn central_square(&self) -> OrientedRect {
        self.plan.squares[CENTRAL_SQUARE]
    }

    /// Rebuilds the spatial indices from the plan.
    pub fn reindex(&mut self) {
        let span_m = 2.0 * self.plan.rim_m();
        self.occupied = Buckets::new(RECT_BUCKET_M, span_m);
        self.solid = Buckets::new(RECT_BUCKET_M, span_m);
        self.segments = Buckets::new(SEGMENT_BUCKET_M, span_m);

        for rect in footprints(&self.plan) {
            self.occupied.add(rect);
        }
        for lot in &self.plan.lots {
            self.solid.add(lot.footprint);
        }
        for square in 0..self.plan.squares.len() {
            self.index_square(self.plan.squares[square]);
        }
        for street in 0..self.plan.streets.len() {
            self.index_street(street);
        }
    }

    pub fn add_square(&mut self, square: OrientedRect) {
        self.plan.squares.push(square);
        self.occupied.add(square);
        self.index_square(square);
    }

    pub fn add_lot(&mut self, lot: Lot) {
        for rect in footprints::of_building(lot.footprint) {
            self.occupied.add(rect);
        }
        self.solid.add(lot.footprint);
        self.plan.lots.push(lot);
    }

    /// Adds a generated street. Its id is derived from its midpoint.
    pub fn add_street(&mut self, kind: StreetKind, width_m: f32, points: Vec<Vec2>) {
        let middle = match polyline::at_distance(&points, polyline::length(&points) / 2.0) {
            Some(middle) => middle.position,
            None => points[0],
        };
        self.add_way(&Roadway {
            id: self.id_at(IdKind::Street, middle),
            kind,
            width_m,
            points,
            water_m: None,
        });
    }

    /// Adds a street, split into one entry of the plan for each dry stretch and each bridge.
    pub fn add_way(&mut self, way: &Roadway) {
        for part in bridged(self.land(), way) {
            for strip in footprints::of_way(&part) {
                self.occupied.add(strip);
            }
            self.plan.streets.push(part);
            self.index_street(self.plan.streets.len() - 1);
        }
    }

    /// Levels the ground under `buildings`, and under the streets from index `first_street` on. If
    /// that index is 0, the squares are levelled too.
    pub fn cut_and_fill(&mut self, first_street: usize, buildings: &[OrientedRect]) {
        let land = self.land();
        let ground = &mut self.plan.ground;
        let mut earthworks = Earthworks::new(&mut ground.field, ground.origin_m);
        for street in &self.plan.streets[first_street..] {
            earthworks.add_way(street);
        }
        if first_street == 0 {
            for square in &self.plan.squares {
                earthworks.add_square(square);
            }
            // Slice by slice, so that a long market follows the slope of its street.
            for slice in self
                .plan
                .plazas
                .iter()
                .flat_map(|plaza| footprints::covering(plaza))
            {
                earthworks.add_square(&slice);
            }
        }
        for footprint in buildings {
            earthworks.add_building(footprint);
        }
        earthworks.finish(|at_m, height_m| grading_freedom(land, self.plot, at_m, height_m));
    }

    /// Returns the id for an object at a position. It depends only on the position, so it survives
    /// unrelated edits.
    pub fn id_at(&self, kind: IdKind, at_m: Vec2) -> String {
        let letter = char::from(kind as u8);
        let Vec2 { x, y } = at_m.abs();
        format!("{}-{letter}{x:.0}-{y:.0}", self.plot.id)
    }

    /// Returns the segments within `reach_m` of a position. A segment may appear more than once.
    pub fn segments_near(&self, at_m: Vec2, reach_m: f32) -> impl Iterator<Item = NearSegment<'_>> {
        self.segments
            .near(at_m, Vec2::splat(reach_m))
            .map(move |segment| NearSegment {
                segment,
                point: polyline::nearest_on_segment(segment.ends[0], segment.ends[1], at_m),
                query_m: at_m,
            })
            .filter(move |near| near.point.distance_squared(at_m) < reach_m * reach_m)
    }

    /// Returns the nearest segment that is within `reach_m` of `at_m` and passes `is_wanted`.
    pub fn nearest_segment(
        &self,
        at_m: Vec2,
        reach_m: f32,
        is_wanted: impl Fn(&NearSegment<'_>) -> bool,
    ) -> Option<NearSegment<'_>> {
        self.segments_near(at_m, reach_m)
            .filter(is_wanted)
            .min_by(|a, b| a.distance_m().total_cmp(&b.distance_m()))
    }

    pub fn is_in_a_square(&self, at_m: Vec2) -> bool {
        self.plan.squares.iter().any(|square| square.contains(at_m))
            || self
                .plan
                .plazas
                .iter()
                .any(|plaza| polyline::encloses(plaza, at_m))
    }

    /// Returns the normalised distance from the centre: 1 at the town's edge, which is uneven.
    pub fn outwardness(&self, at_m: Vec2) -> f32 {
        let (direction, distance_m) = (at_m - self.plot.centre_m).normalize_and_length();
        let noise_at = direction * EDGE_NOISE_RADIUS + EDGE_NOISE_CENTRE;
        let edge_fraction =
            MEAN_EDGE_FRACTION + EDGE_NOISE * noise::gradient(self.plot.key, noise_at);
        distance_m / self.plot.radius_m / edge_fraction.clamp(MIN_EDGE_FRACTION, MAX_EDGE_FRACTION)
    }

    /// Returns the height of the town's own ground, with the earthworks so far.
    pub fn height_m(&self, at_m: Vec2) -> f32 {
        self.plan.ground.height_at(at_m)
    }

    pub fn slope(&self, at_m: Vec2) -> f32 {
        let ground = &self.plan.ground;
        let gradient = ground
            .field
            .gradient(at_m - ground.origin_m, SLOPE_RADIUS_M);
        gradient.length()
    }

    /// Returns whether a position is inside the rim and the world, and in no zone that forbids
    /// building.
    pub fn is_allowed(&self, at_m: Vec2) -> bool {
        at_m.distance(self.plot.centre_m) < self.plan.rim_m() - RIM_MARGIN_M
            && at_m.min(self.land().field.size_m - at_m).min_element() > WORLD_MARGIN_M
            && !self.buildable.is_forbidden(at_m)
    }

    /// Returns whether a position is allowed, dry and not too steep. It may still be occupied.
    pub fn is_buildable(&self, at_m: Vec2, max_slope: f32) -> bool {
        self.is_allowed(at_m) && self.land().is_dry(at_m) && self.slope(at_m) < max_slope
    }

    fn index_square(&mut self, square: OrientedRect) {
        self.solid.add(square.grown(-SQUARE_OVERLAP_M));
        for side in square.grown(-SQUARE_EDGE_HALF_WIDTH_M).ring().windows(2) {
            let segment = StreetSegment {
                ends: [side[0], side[1]],
                half_width_m: SQUARE_EDGE_HALF_WIDTH_M,
                street: None,
                is_bridge: false,
            };
            insert_segment(&mut self.segments, segment);
        }
    }

    fn index_street(&mut self, index: usize) {
        let street = &self.plan.streets[index];
        let is_bridge = street.water_m.is_some();
        for pair in street.points.windows(2) {
            let segment = StreetSegment {
                ends: [pair[0], pair[1]],
                half_width_m: street.width_m / 2.0,
                street: Some(index),
                is_bridge,
            };
            insert_segment(&mut self.segments, segment);
        }

        if is_bridge {
            for deck in strips(&street.points, street.width_m) {
                self.solid.add(deck.grown(-BRIDGE_OVERLAP_M));
            }
        }
    }
}

fn insert_segment(segments: &mut Buckets<StreetSegment>, segment: StreetSegment) {
    let [from, to] = segment.ends;
    segments.insert(from.midpoint(to), segment.run().abs() / 2.0, segment);
}
