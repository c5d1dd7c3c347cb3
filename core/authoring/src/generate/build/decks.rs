//! Finds the surface that a player would stand on, where a pier, a quay or a bridge lies above the
//! ground.

use glam::{Vec2, Vec3, Vec3Swizzles};
use worldloom_runtime::geometry::{Buckets, polyline};
use worldloom_runtime::world::layout::Layout;

/// Paving that is no higher than this above the ground is no deck.
const MIN_CLEARANCE_M: f32 = 0.4;
/// A point this far beyond the edge still counts, since a pier is hard to hit on the map.
const EDGE_MARGIN_M: f32 = 0.3;
const BUCKET_SIDE_M: f32 = 128.0;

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

#[derive(Default)]
pub struct Decks {
    stretches: Option<Buckets<Stretch>>,
}

impl Decks {
    pub fn of(layout: &Layout) -> Self {
        let mut stretches = Buckets::new(BUCKET_SIDE_M, Vec2::from(layout.size_m).max_element());
        let mut add = |points: &[[f32; 3]], width_m: f32| {
            let reach_m = width_m / 2.0 + EDGE_MARGIN_M;
            for pair in points.windows(2) {
                let [from, to] = [pair[0], pair[1]].map(Vec3::from);
                let half_size = (to - from).xz().abs() / 2.0 + reach_m;
                stretches.insert(
                    from.midpoint(to).xz(),
                    half_size,
                    Stretch {
                        ends: [from, to],
                        reach_m,
                    },
                );
            }
        };
        for span in layout.jetties.iter().chain(&layout.bridges) {
            add(&span.points, span.width_m);
        }
        for quay in &layout.quays {
            add(&quay.points, quay.width_m);
        }
        for street in layout.towns.iter().flat_map(|town| &town.streets) {
            add(&street.points, street.width_m);
        }
        for road in &layout.roads {
            add(&road.points, road.width_m);
        }
        Self {
            stretches: Some(stretches),
        }
    }

    /// Returns a point of the ground, raised to the highest deck over it if there is one.
    pub fn lifted(&self, on_ground: Vec3) -> Vec3 {
        let at_m = on_ground.xz();
        let near = self
            .stretches
            .iter()
            .flat_map(|all| all.near(at_m, Vec2::ZERO));
        let highest_m = near
            .filter_map(|stretch| stretch.height_over(at_m))
            .reduce(f32::max);
        match highest_m {
            Some(deck_m) if deck_m > on_ground.y + MIN_CLEARANCE_M => on_ground.with_y(deck_m),
            _ => on_ground,
        }
    }
}
