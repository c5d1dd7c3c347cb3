//! A spatial index of the segments of ways, for finding the street or road near a position.

use crate::project::Roadway;
use glam::Vec2;
use worldloom_runtime::geometry::{Buckets, polyline};

const BUCKET_M: f32 = 24.0;
/// The buckets grow so that there are at most this many across what is indexed.
const MAX_BUCKETS: f32 = 256.0;

#[derive(Debug, Clone, Copy)]
pub struct WaySegment {
    pub ends: [Vec2; 2],
    pub half_width_m: f32,
    /// The number that its way was added with.
    pub way: usize,
    /// How far along its way it starts.
    pub start_m: f32,
}

impl WaySegment {
    pub fn direction(&self) -> Vec2 {
        (self.ends[1] - self.ends[0]).normalize_or(Vec2::X)
    }

    pub fn nearest_point(&self, at_m: Vec2) -> Vec2 {
        polyline::nearest_on_segment(self.ends[0], self.ends[1], at_m)
    }

    /// Returns the distance to the edge of its paving, which is negative on the paving.
    pub fn kerb_distance_m(&self, at_m: Vec2) -> f32 {
        self.nearest_point(at_m).distance(at_m) - self.half_width_m
    }
}

pub struct WayIndex {
    segments: Buckets<WaySegment>,
}

impl WayIndex {
    /// Creates an empty index for an area that is about `span_m` across.
    pub fn new(span_m: f32) -> Self {
        Self {
            segments: Buckets::new(BUCKET_M.max(span_m / MAX_BUCKETS), span_m),
        }
    }

    /// Indexes some ways, numbered in order.
    pub fn of<'a>(ways: impl IntoIterator<Item = &'a Roadway>, span_m: f32) -> Self {
        let mut index = Self::new(span_m);
        for (number, way) in ways.into_iter().enumerate() {
            index.add(number, &way.points, way.width_m);
        }
        index
    }

    pub fn add(&mut self, way: usize, points: &[Vec2], width_m: f32) {
        let half_width_m = width_m / 2.0;
        let mut start_m = 0.0;
        for &[from, to] in points.array_windows() {
            let segment = WaySegment {
                ends: [from, to],
                half_width_m,
                way,
                start_m,
            };
            self.segments.insert(
                from.midpoint(to),
                (to - from).abs() / 2.0 + half_width_m,
                segment,
            );
            start_m += from.distance(to);
        }
    }

    /// Returns the segments whose paving comes within `reach_m` of a position, some more than once.
    pub fn near(&self, at_m: Vec2, reach_m: f32) -> impl Iterator<Item = &WaySegment> {
        let candidates = self.segments.near(at_m, Vec2::splat(reach_m.max(0.0)));
        candidates.filter(move |segment| segment.kerb_distance_m(at_m) <= reach_m)
    }

    /// Returns the segment whose paving is nearest to a position, if that is within `reach_m`.
    pub fn nearest(&self, at_m: Vec2, reach_m: f32) -> Option<&WaySegment> {
        self.near(at_m, reach_m)
            .min_by(|a, b| a.kerb_distance_m(at_m).total_cmp(&b.kerb_distance_m(at_m)))
    }
}
