//! The cheapest way across a lattice, trading length against climb: A* with sixteen headings and a price on turning.

use glam::{IVec2, Vec2};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use worldloom_runtime::geometry::Grid;

/// In order round the compass, so that the way back is eight on.
pub const MOVES: [IVec2; 16] = {
    let quarter = [
        IVec2::new(1, 0),
        IVec2::new(2, 1),
        IVec2::new(1, 1),
        IVec2::new(1, 2),
    ];
    let (mut moves, mut index) = ([IVec2::ZERO; 16], 0);
    while index < 16 {
        moves[index] = if index < 4 {
            quarter[index]
        } else {
            IVec2::new(-moves[index - 4].y, moves[index - 4].x)
        };
        index += 1;
    }
    moves
};
pub const CLOSED: f32 = f32::INFINITY;
/// The grade at which a metre costs two, and the one beyond which a cart can hardly go.
const EASY_GRADE: f32 = 0.1;
const HARD_GRADE: f32 = 0.18;
/// What a way that is already there costs, as a share of a new one.
const PAVED_SHARE: f32 = 0.4;
const NO_MOVE: u8 = u8::MAX;

#[derive(Debug, Clone, Copy, Default)]
pub struct CellCost {
    pub height_m: f32,
    /// The cost of a level metre, or [`CLOSED`].
    pub toll: f32,
}

pub struct Lattice {
    origin_m: Vec2,
    pub cell_m: f32,
    going: Grid<CellCost>,
    /// For each node, a bit for each move along which there is a way.
    paved: Vec<u16>,
    /// For each node, the cheapest cost found and the move that led there.
    best: Vec<(f32, u8)>,
}

impl Lattice {
    pub fn new(
        origin_m: Vec2,
        size_m: Vec2,
        cell_m: f32,
        going: impl Fn(Vec2) -> CellCost + Sync,
    ) -> Self {
        let size = (size_m / cell_m).as_usizevec2() + 2;
        let mut going = Grid::from_fn_parallel(size.x, size.y, |x, z| {
            going(origin_m + Vec2::new(x as f32, z as f32) * cell_m)
        });
        // A closed hem spares the search its checks for the edge.
        for (x, z) in worldloom_runtime::geometry::Region::whole(size).samples() {
            if x.min(z) < 2 || x + 2 >= size.x || z + 2 >= size.y {
                going[(x, z)].toll = CLOSED;
            }
        }
        Self {
            origin_m,
            cell_m,
            going,
            paved: vec![0; size.element_product()],
            best: Vec::new(),
        }
    }

    pub fn node_count(&self) -> usize {
        self.paved.len()
    }

    pub fn place(&self, node: usize) -> Vec2 {
        self.origin_m
            + Vec2::new(
                (node % self.going.width()) as f32,
                (node / self.going.width()) as f32,
            ) * self.cell_m
    }

    /// The open nodes within a distance of a place.
    pub fn nodes_near(&self, at_m: Vec2, reach_m: f32) -> Vec<usize> {
        let corners = [-reach_m, reach_m]
            .map(|by_m| (at_m + by_m - self.origin_m) / self.cell_m / self.going.steps());
        let nodes = worldloom_runtime::geometry::Region::between(corners, self.going.size())
            .samples()
            .map(|(x, z)| z * self.going.width() + x);
        nodes
            .filter(|&node| {
                self.going.cells()[node].toll < CLOSED && self.place(node).distance(at_m) <= reach_m
            })
            .collect()
    }

    pub fn raise_tolls(&mut self, at_m: Vec2, reach_m: f32, least: f32) {
        for node in self.nodes_near(at_m, reach_m) {
            let toll = &mut self.going.cells_mut()[node].toll;
            *toll = toll.max(least);
        }
    }

    fn offset(&self, step: IVec2) -> isize {
        step.y as isize * self.going.width() as isize + step.x as isize
    }

    /// Makes later routes likely to share this one.
    pub fn pave(&mut self, route: &[usize]) {
        for pair in route.windows(2) {
            if let Some(way) = MOVES
                .iter()
                .position(|&step| pair[0].wrapping_add_signed(self.offset(step)) == pair[1])
            {
                self.paved[pair[0]] |= 1 << way;
                self.paved[pair[1]] |= 1 << ((way + 8) % 16);
            }
        }
    }

    /// From any start to any end, each with a cost of its own. The search keeps to the places that `bounds` gives a
    /// distance for, which is how far they are at least from an end.
    pub fn route(
        &mut self,
        starts: &[(usize, f32)],
        ends: &[(usize, f32)],
        bounds: impl Fn(Vec2) -> Option<f32>,
    ) -> Option<Vec<usize>> {
        self.best.clear();
        self.best.resize(self.node_count(), (f32::MAX, NO_MOVE));
        let mut is_done = vec![false; self.node_count()];
        let moves = MOVES.map(|step| {
            let passed = if step.abs().max_element() == 2 {
                [step / 2, step - step / 2]
            } else {
                [step.with_x(0), step.with_y(0)]
            };
            (
                self.offset(step),
                passed.map(|step| self.offset(step)),
                step.as_vec2().length() * self.cell_m,
            )
        });
        // Turning back costs as much as a few steps, or a slope would be climbed in tiny zigzags.
        let turning = [0.0, 0.15, 0.7, 2.0, 4.0, 8.0].map(|steps| steps * self.cell_m);
        let entry = |cost: f32, node: usize| Reverse(u64::from(cost.to_bits()) << 32 | node as u64);
        let mut frontier = BinaryHeap::new();
        for &(node, cost) in starts {
            self.best[node].0 = self.best[node].0.min(cost);
            frontier.push(entry(cost, node));
        }
        let (going, mut found) = (self.going.cells(), (f32::MAX, None));
        while let Some(Reverse(next)) = frontier
            .pop()
            .filter(|Reverse(next)| f32::from_bits((next >> 32) as u32) < found.0)
        {
            let node = next as u32 as usize;
            if std::mem::replace(&mut is_done[node], true) {
                continue;
            }
            let ((cost, came_by), here) = (self.best[node], going[node]);
            if let Some((_, more)) = ends
                .iter()
                .find(|&&(end, more)| end == node && cost + more < found.0)
            {
                found = (cost + more, Some(node));
            }
            for (way, &(offset, passed, length_m)) in moves.iter().enumerate() {
                let turn = if came_by == NO_MOVE {
                    0
                } else {
                    way.abs_diff(came_by.into())
                };
                let (next, Some(turning)) = (
                    node.wrapping_add_signed(offset),
                    turning.get(turn.min(16 - turn)),
                ) else {
                    continue;
                };
                if is_done[next] {
                    continue;
                }
                let beside = passed.map(|offset| going[node.wrapping_add_signed(offset)].toll);
                let toll = (here.toll + going[next].toll + beside[0] + beside[1]) / 4.0;
                let grade = (going[next].height_m - here.height_m).abs() / length_m;
                let effort = length_m
                    * (toll + (grade / EASY_GRADE).powi(2) + 120.0 * (grade - HARD_GRADE).max(0.0))
                    + turning;
                let total = cost
                    + effort
                        * if self.paved[node] >> way & 1 == 1 {
                            PAVED_SHARE
                        } else {
                            1.0
                        };
                if total < self.best[next].0
                    && let Some(left_m) = bounds(self.place(next))
                {
                    self.best[next] = (total, way as u8);
                    frontier.push(entry(total + 0.8 * left_m.max(0.0), next));
                }
            }
        }
        let before = |&node: &usize| {
            moves
                .get(usize::from(self.best[node].1))
                .map(|(offset, ..)| node.wrapping_add_signed(-offset))
        };
        let mut route: Vec<usize> = std::iter::successors(Some(found.1?), before).collect();
        route.reverse();
        Some(route)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use worldloom_runtime::geometry::polyline;

    fn climb(slope: f32) -> Vec<Vec2> {
        let mut lattice = Lattice::new(Vec2::ZERO, Vec2::splat(600.0), 6.0, |at_m| CellCost {
            height_m: at_m.x * slope,
            toll: 1.0,
        });
        let [from, to] =
            [150.0, 450.0].map(|x| (lattice.nodes_near(Vec2::new(x, 300.0), 1.0)[0], 0.0));
        lattice
            .route(&[from], &[to], |_| Some(0.0))
            .unwrap()
            .into_iter()
            .map(|node| lattice.place(node))
            .collect()
    }

    #[test]
    fn a_way_is_straight_on_the_level_and_winds_up_a_slope() {
        assert_eq!(polyline::length(&climb(0.0)), 300.0);
        assert!(0.35 * 300.0 / polyline::length(&climb(0.35)) < HARD_GRADE);
    }
}
