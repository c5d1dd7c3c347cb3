//! Finds the surface that a player would stand on, where a pier, a quay, a bridge or paving lies
//! above the ground.

use super::streets::SQUARE_LIFT_M;
use glam::{Vec2, Vec3, Vec3Swizzles};
use worldloom_runtime::geometry::{Buckets, polyline};
use worldloom_runtime::world::layout::{Layout, corners};

/// A point this far beyond the edge still counts, since a pier is hard to hit on the map.
const EDGE_MARGIN_M: f32 = 0.3;
const BUCKET_SIDE_M: f32 = 128.0;
const MAX_BUCKETS: f32 = 64.0;

#[derive(Clone, Copy)]
struct Stretch {
    ends: [Vec3; 2],
    reach_m: f32,
}

impl Stretch {
    fn height_over(&self, at_m: Vec2) -> Option<f32> {
        let [from, to] = self.ends;
        let nearest = polyline::nearest_on_segment(from.xz(), to.xz(), at_m);
        let along = from.xz().distance(nearest) / from.xz().distance(to.xz()).max(f32::EPSILON);
        (nearest.distance(at_m) <= self.reach_m).then(|| from.lerp(to, along).y)
    }
}

pub struct Decks {
    stretches: Buckets<Stretch>,
    /// The outlines of squares and yards, which are paved a little above the ground.
    squares: Vec<Vec<Vec2>>,
}

impl Decks {
    /// Gathers only the piers and the quays.
    pub fn of_waterside(layout: &Layout, world_m: Vec2) -> Self {
        let mut decks = Self {
            stretches: Buckets::new(
                BUCKET_SIDE_M.max(world_m.max_element() / MAX_BUCKETS),
                world_m.max_element(),
            ),
            squares: Vec::new(),
        };
        for jetty in &layout.jetties {
            decks.add(&jetty.points, jetty.width_m);
        }
        for quay in &layout.quays {
            decks.add(&quay.points, quay.width_m);
        }
        decks
    }

    /// Gathers the bridges and all paving too.
    pub fn of(layout: &Layout, world_m: Vec2) -> Self {
        let mut decks = Self::of_waterside(layout, world_m);
        for bridge in &layout.bridges {
            decks.add(&bridge.points, bridge.width_m);
        }
        for town in &layout.towns {
            for street in &town.streets {
                decks.add(&street.points, street.width_m);
            }
            decks
                .squares
                .extend(town.plazas.iter().map(|plaza| corners(&plaza.outline)));
        }
        for road in &layout.roads {
            decks.add(&road.points, road.width_m);
        }
        decks
            .squares
            .extend(layout.sites.iter().map(|site| corners(&site.yard)));
        decks
    }

    fn add(&mut self, points: &[[f32; 3]], width_m: f32) {
        let reach_m = width_m / 2.0 + EDGE_MARGIN_M;
        for pair in points.windows(2) {
            let [from, to] = [pair[0], pair[1]].map(Vec3::from);
            let half_size = (to - from).xz().abs() / 2.0 + reach_m;
            self.stretches.insert(
                from.midpoint(to).xz(),
                half_size,
                Stretch {
                    ends: [from, to],
                    reach_m,
                },
            );
        }
    }

    /// Returns a point of the ground, raised to the highest surface over it if there is one.
    pub fn lifted(&self, on_ground: Vec3) -> Vec3 {
        let at_m = on_ground.xz();
        let is_in_a_square = self
            .squares
            .iter()
            .any(|square| polyline::encloses(square, at_m));
        let least_m = on_ground.y + if is_in_a_square { SQUARE_LIFT_M } else { 0.0 };
        let near = self.stretches.near(at_m, Vec2::ZERO);
        on_ground.with_y(
            near.filter_map(|stretch| stretch.height_over(at_m))
                .fold(least_m, f32::max),
        )
    }
}
