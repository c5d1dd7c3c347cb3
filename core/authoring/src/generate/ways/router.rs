//! Routes over a lattice, but repeats no search of the last run whose costs are unchanged.

use super::routing::{Lattice, Terminal};
use glam::Vec2;
use std::collections::HashMap;
use std::sync::Arc;
use worldloom_runtime::geometry::{Key, Region};

/// The searches of one run, by what they were asked.
#[derive(Default)]
pub struct Searches(HashMap<Key, Arc<Search>>);

struct Search {
    seen: Region,
    /// The lattice's fingerprint there.
    costs: Key,
    route: Option<Vec<usize>>,
}

/// Where a search may go, and how far it has left.
#[derive(Clone, Copy)]
pub enum Aim {
    /// Towards a circle round the second focus of an ellipse, and within that ellipse.
    Across {
        foci_m: [Vec2; 2],
        long_axis_m: f32,
        rim_m: f32,
        margin_m: f32,
    },
    /// Outwards to one distance from a centre, and short of another.
    Outwards {
        centre_m: Vec2,
        nearest_end_m: f32,
        limit_m: f32,
    },
    /// Anywhere in a circle.
    Within { centre_m: Vec2, radius_m: f32 },
}

impl Aim {
    /// The A* heuristic. `None` excludes a position from the search.
    fn remaining_m(self, at_m: Vec2) -> Option<f32> {
        match self {
            Self::Across {
                foci_m: [from_m, to_m],
                long_axis_m,
                rim_m,
                margin_m,
            } => {
                let to_centre_m = at_m.distance(to_m);
                let is_in_ellipse = at_m.distance(from_m) + to_centre_m < long_axis_m;
                is_in_ellipse.then_some(to_centre_m - rim_m - margin_m)
            }
            Self::Outwards {
                centre_m,
                nearest_end_m,
                limit_m,
            } => {
                let out_m = at_m.distance(centre_m);
                (out_m < limit_m).then_some(nearest_end_m - out_m)
            }
            Self::Within { centre_m, radius_m } => {
                (at_m.distance(centre_m) <= radius_m).then_some(0.0)
            }
        }
    }

    /// No two kinds have as many of these.
    fn numbers(self) -> Vec<f32> {
        match self {
            Self::Across {
                foci_m: [from_m, to_m],
                long_axis_m,
                rim_m,
                margin_m,
            } => {
                vec![
                    from_m.x,
                    from_m.y,
                    to_m.x,
                    to_m.y,
                    long_axis_m,
                    rim_m,
                    margin_m,
                ]
            }
            Self::Outwards {
                centre_m,
                nearest_end_m,
                limit_m,
            } => {
                vec![centre_m.x, centre_m.y, nearest_end_m, limit_m]
            }
            Self::Within { centre_m, radius_m } => vec![centre_m.x, centre_m.y, radius_m],
        }
    }
}

pub struct Router<'a> {
    pub lattice: Lattice,
    earlier: Option<&'a Searches>,
    pub searches: Searches,
}

impl<'a> Router<'a> {
    pub fn new(lattice: Lattice, earlier: Option<&'a Searches>) -> Self {
        Self {
            lattice,
            earlier,
            searches: Searches::default(),
        }
    }

    /// Returns the nodes of the cheapest route from any start to any end.
    pub fn route(
        &mut self,
        starts: &[Terminal],
        ends: &[Terminal],
        aim: Aim,
    ) -> Option<Vec<usize>> {
        let lattice = &mut self.lattice;
        let mut question = lattice.shape().with(starts.len() as u64);
        for terminal in starts.iter().chain(ends) {
            question = question
                .with(terminal.node as u64)
                .with(terminal.cost.to_bits().into());
        }
        for number in aim.numbers() {
            question = question.with(number.to_bits().into());
        }

        let known = self.earlier.and_then(|earlier| earlier.0.get(&question));
        let search = match known {
            Some(known) if lattice.fingerprint(known.seen) == known.costs => known.clone(),
            _ => {
                let route = lattice.route(starts, ends, |at_m| aim.remaining_m(at_m));
                let seen = lattice.seen();
                let costs = lattice.fingerprint(seen);
                Arc::new(Search { seen, costs, route })
            }
        };
        let route = search.route.clone();
        self.searches.0.insert(question, search);
        route
    }
}
