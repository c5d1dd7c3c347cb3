//! Routes streets and roads over a grid of costs, trading length against climb. It uses A* with
//! sixteen headings and a penalty for turning.

use crate::generate::compass::MOVES;
use glam::{IVec2, USizeVec2, Vec2};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use worldloom_runtime::geometry::{Changes, Grid, Key, Region, bounds_of};

/// The cost of a node that no route may touch.
pub const CLOSED: f32 = f32::INFINITY;
/// This many nodes along each edge are closed, so that the search needs no bounds checks.
const CLOSED_BORDER: usize = 2;

/// The grade at which climbing adds 1 to the cost per metre. That term grows with the square of the
/// grade.
const EASY_GRADE: f32 = 0.1;
/// The grade beyond which a cart can hardly go, and the cost per metre for each unit of excess
/// grade.
const HARD_GRADE: f32 = 0.18;
const HARD_GRADE_COST: f32 = 120.0;
/// The cost of reusing an existing road, as a fraction of the cost of a new one.
const PAVED_COST_FACTOR: f32 = 0.4;
/// The cost of a turn, in cells, indexed by how many headings it turns through. A sharper turn is
/// not allowed. Without this, a slope would be climbed in tiny zigzags.
const TURN_COSTS_CELLS: [f32; 6] = [0.0, 0.15, 0.7, 2.0, 4.0, 8.0];
/// The A* heuristic: the expected cost of each remaining metre. It can overestimate, as along an
/// existing road, so a route may cost a little more than the cheapest.
const EXPECTED_COST_PER_M: f32 = 0.8;

/// The ground at one node.
#[derive(Debug, Clone, Copy, Default)]
pub struct CellCost {
    pub height_m: f32,
    /// The cost of a level metre, or [`CLOSED`].
    pub cost_per_m: f32,
}

/// A node at which a route may start or end, and what it costs to do so there.
#[derive(Debug, Clone, Copy)]
pub struct Terminal {
    pub node: usize,
    pub cost: f32,
}

/// The costs that a [`Lattice`] starts with.
pub struct GroundCosts {
    origin_m: Vec2,
    pub cell_m: f32,
    costs: Grid<CellCost>,
}

impl GroundCosts {
    /// Samples `cost_at` at each node, as [`Lattice::new`] does, unless `earlier` has that node and
    /// nothing has changed within a cell of it.
    pub fn since(
        origin_m: Vec2,
        size_m: Vec2,
        cell_m: f32,
        earlier: Option<(&Self, &Changes)>,
        cost_at: impl Fn(Vec2) -> CellCost + Sync,
    ) -> Self {
        let size = (size_m / cell_m).as_usizevec2() + 2;
        let cost_of = |x, z| cost_at(origin_m + Vec2::new(x as f32, z as f32) * cell_m);
        let costs = match earlier {
            Some((known, changes)) if !changes.is_everywhere() => {
                let mut costs = known.costs.clone();
                let span_m = costs.steps() * cell_m;
                let mut is_outdated = costs.map(|_| false);
                for strip_m in changes.strips_m() {
                    // The margin also takes in the nodes beyond the world's edge.
                    let near_m = bounds_of(strip_m, 3.0 * cell_m);
                    let corners = near_m.map(|at_m| (at_m - origin_m) / span_m);
                    for (x, z) in Region::between(corners, size).samples() {
                        if !std::mem::replace(&mut is_outdated[(x, z)], true) {
                            costs[(x, z)] = cost_of(x, z);
                        }
                    }
                }
                costs
            }
            _ => Grid::from_fn_parallel(size.x, size.y, cost_of),
        };
        Self {
            origin_m,
            cell_m,
            costs,
        }
    }
}

/// A square grid of nodes over part of the world. A node is an index, counted row by row.
pub struct Lattice {
    origin_m: Vec2,
    pub cell_m: f32,
    costs: Grid<CellCost>,
    /// For each node, a bit mask of the headings along which a road already runs.
    paved: Vec<u16>,
    /// For each node, the best path that the current search has found. Stored here to save
    /// allocations.
    best: Vec<BestPath>,
    /// The nodes that the last search read or wrote.
    seen: Region,
}

/// The cheapest known path to a node.
#[derive(Clone, Copy)]
struct BestPath {
    cost: f32,
    /// The index in [`MOVES`] of the path's last move, or `None` at a start.
    heading: Option<u8>,
    /// Whether the search has moved on from the node.
    is_done: bool,
}

impl BestPath {
    const UNREACHED: Self = Self {
        cost: f32::MAX,
        heading: None,
        is_done: false,
    };
}

/// One of the sixteen [`MOVES`], as offsets between the node indices of one lattice.
struct LatticeMove {
    /// What the move adds to a node's index.
    offset: isize,
    /// The offsets of the two nodes that the move passes between. Their costs count too, so that a
    /// move cannot jump over a closed node.
    beside: [isize; 2],
    length_m: f32,
}

/// A node and the estimated cost of a route through it, packed into one integer so that the queue
/// is fast. Non-negative floats sort in the same order as their bits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct QueuedNode(u64);

impl QueuedNode {
    fn new(estimate: f32, node: usize) -> Self {
        Self(u64::from(estimate.to_bits()) << 32 | node as u64)
    }

    fn estimate(self) -> f32 {
        f32::from_bits((self.0 >> 32) as u32)
    }

    fn node(self) -> usize {
        self.0 as u32 as usize
    }
}

impl Lattice {
    /// Covers the rectangle whose north-west corner is `origin_m`, sampling `cost_at` at each node.
    pub fn new(
        origin_m: Vec2,
        size_m: Vec2,
        cell_m: f32,
        cost_at: impl Fn(Vec2) -> CellCost + Sync,
    ) -> Self {
        Self::of_ground(&GroundCosts::since(origin_m, size_m, cell_m, None, cost_at))
    }

    pub fn of_ground(ground: &GroundCosts) -> Self {
        let size = ground.costs.size();
        let mut costs = ground.costs.clone();
        for (z, row) in costs.cells_mut().chunks_mut(size.x).enumerate() {
            let is_on_border = z < CLOSED_BORDER || z + CLOSED_BORDER >= size.y;
            let closed = if is_on_border { size.x } else { CLOSED_BORDER };
            for x in (0..closed).chain(size.x - closed..size.x) {
                row[x].cost_per_m = CLOSED;
            }
        }

        Self {
            origin_m: ground.origin_m,
            cell_m: ground.cell_m,
            costs,
            paved: vec![0; size.element_product()],
            best: vec![BestPath::UNREACHED; size.element_product()],
            seen: Region::whole(USizeVec2::ZERO),
        }
    }

    /// Returns a node's position in the world.
    pub fn position_m(&self, node: usize) -> Vec2 {
        let x = node % self.costs.width();
        let z = node / self.costs.width();
        self.origin_m + Vec2::new(x as f32, z as f32) * self.cell_m
    }

    /// Returns the open nodes within a distance of a position.
    pub fn nodes_near(&self, at_m: Vec2, reach_m: f32) -> Vec<usize> {
        let corners = [-reach_m, reach_m]
            .map(|by_m| (at_m + by_m - self.origin_m) / self.cell_m / self.costs.steps());
        Region::between(corners, self.costs.size())
            .samples()
            .map(|(x, z)| z * self.costs.width() + x)
            .filter(|&node| self.costs.cells()[node].cost_per_m < CLOSED)
            .filter(|&node| self.position_m(node).distance(at_m) <= reach_m)
            .collect()
    }

    /// Raises the cost to at least `min_cost_per_m` within `reach_m` of a position.
    pub fn raise_costs(&mut self, at_m: Vec2, reach_m: f32, min_cost_per_m: f32) {
        for node in self.nodes_near(at_m, reach_m) {
            let cost = &mut self.costs.cells_mut()[node];
            cost.cost_per_m = cost.cost_per_m.max(min_cost_per_m);
        }
    }

    /// Marks a route as an existing road, which is cheaper, so that later routes tend to share it.
    pub fn pave(&mut self, route: &[usize]) {
        for pair in route.windows(2) {
            let joins = |&step: &IVec2| pair[0].wrapping_add_signed(self.offset(step)) == pair[1];
            if let Some(heading) = MOVES.iter().position(joins) {
                let opposite = (heading + MOVES.len() / 2) % MOVES.len();
                self.paved[pair[0]] |= 1 << heading;
                self.paved[pair[1]] |= 1 << opposite;
            }
        }
    }

    /// Returns the nodes of the cheapest route from any start to any end.
    ///
    /// `remaining_m` gives a lower bound on the distance from a position to an end, or `None` to
    /// exclude that position from the search.
    pub fn route(
        &mut self,
        starts: &[Terminal],
        ends: &[Terminal],
        remaining_m: impl Fn(Vec2) -> Option<f32>,
    ) -> Option<Vec<usize>> {
        let moves = MOVES.map(|step| self.lattice_move(step));
        let turn_costs = TURN_COSTS_CELLS.map(|cells| cells * self.cell_m);
        let mut queue = self.start_search(starts);
        let mut best_end = None;
        let mut best_total = f32::MAX;

        while let Some(Reverse(queued)) = queue.pop()
            && queued.estimate() < best_total
        {
            let node = queued.node();
            if self.best[node].is_done {
                continue;
            }
            self.best[node].is_done = true;
            self.seen = self.seen.union(self.within_a_move_of(node));

            let path = self.best[node];
            let improves = |end: &&Terminal| end.node == node && path.cost + end.cost < best_total;
            if let Some(end) = ends.iter().find(improves) {
                best_total = path.cost + end.cost;
                best_end = Some(node);
            }

            for (heading, step) in moves.iter().enumerate() {
                let Some(turn_cost) = turn_costs.get(turn(path.heading, heading)) else {
                    continue;
                };
                let next = node.wrapping_add_signed(step.offset);
                if self.best[next].is_done {
                    continue;
                }

                let unpaved_cost = self.unpaved_cost(node, step) + turn_cost;
                let cost = path.cost + unpaved_cost * self.paving_factor(node, heading);
                if cost < self.best[next].cost
                    && let Some(left_m) = remaining_m(self.position_m(next))
                {
                    self.best[next] = BestPath {
                        cost,
                        heading: Some(heading as u8),
                        is_done: false,
                    };
                    let estimate = cost + EXPECTED_COST_PER_M * left_m.max(0.0);
                    queue.push(Reverse(QueuedNode::new(estimate, next)));
                }
            }
        }
        Some(self.trace_back(best_end?, &moves))
    }

    /// Returns the nodes on whose costs the last search depended.
    pub(super) fn seen(&self) -> Region {
        self.seen
    }

    /// Hashes all that a search can learn from some nodes.
    pub(super) fn fingerprint(&self, nodes: Region) -> Key {
        let mut sum = 0_u64;
        for (x, z) in nodes.samples() {
            let node = z * self.costs.width() + x;
            let CellCost {
                height_m,
                cost_per_m,
            } = self.costs.cells()[node];
            // So sculpting in a town changes no road.
            if cost_per_m < CLOSED {
                let ground = u64::from(height_m.to_bits()) << 32 | u64::from(cost_per_m.to_bits());
                let place = (node as u64) << 16 | u64::from(self.paved[node]);
                sum = sum.wrapping_add(Key::new(place).with(ground).0);
            }
        }
        Key(sum)
    }

    /// Hashes where the nodes lie.
    pub(super) fn shape(&self) -> Key {
        let size = self.costs.size().as_ivec2();
        let lengths_m = [self.origin_m.x, self.origin_m.y, self.cell_m];
        let key = Key::default().cell(size.x, size.y);
        lengths_m
            .into_iter()
            .fold(key, |key, length_m| key.with(length_m.to_bits().into()))
    }

    fn within_a_move_of(&self, node: usize) -> Region {
        let (x, z) = (node % self.costs.width(), node / self.costs.width());
        Region::sample(x, z).grown(CLOSED_BORDER, self.costs.size())
    }

    /// Resets the search, and returns a queue that holds the starts.
    fn start_search(&mut self, starts: &[Terminal]) -> BinaryHeap<Reverse<QueuedNode>> {
        for (x, z) in self.seen.samples() {
            self.best[z * self.costs.width() + x] = BestPath::UNREACHED;
        }
        let round_starts = starts.iter().map(|start| self.within_a_move_of(start.node));
        self.seen = round_starts
            .reduce(Region::union)
            .unwrap_or(Region::whole(USizeVec2::ZERO));

        let mut queue = BinaryHeap::new();
        for start in starts {
            let best = &mut self.best[start.node];
            best.cost = best.cost.min(start.cost);
            queue.push(Reverse(QueuedNode::new(start.cost, start.node)));
        }
        queue
    }

    /// Returns the cost of a move over unpaved ground, from its nodes' costs and its grade.
    #[inline]
    fn unpaved_cost(&self, node: usize, step: &LatticeMove) -> f32 {
        let at = |offset| self.costs.cells()[node.wrapping_add_signed(offset)];
        let from = at(0);
        let to = at(step.offset);
        let [left, right] = step.beside;

        let cost_per_m =
            (from.cost_per_m + to.cost_per_m + at(left).cost_per_m + at(right).cost_per_m) / 4.0;
        let grade = (to.height_m - from.height_m).abs() / step.length_m;
        let climbing = (grade / EASY_GRADE).powi(2);
        let too_steep = HARD_GRADE_COST * (grade - HARD_GRADE).max(0.0);
        step.length_m * (cost_per_m + climbing + too_steep)
    }

    /// Returns the factor on a move's cost, which is below 1 along an existing road.
    #[inline]
    fn paving_factor(&self, node: usize, heading: usize) -> f32 {
        if self.paved[node] >> heading & 1 == 1 {
            PAVED_COST_FACTOR
        } else {
            1.0
        }
    }

    /// Returns the nodes of the best path to a node, from its start.
    fn trace_back(&self, end: usize, moves: &[LatticeMove]) -> Vec<usize> {
        let mut route = vec![end];
        let mut node = end;
        while let Some(heading) = self.best[node].heading {
            let last_move = &moves[usize::from(heading)];
            node = node.wrapping_add_signed(-last_move.offset);
            route.push(node);
        }
        route.reverse();
        route
    }

    fn lattice_move(&self, step: IVec2) -> LatticeMove {
        let is_knights_move = step.abs().max_element() == 2;
        let beside = if is_knights_move {
            [step / 2, step - step / 2]
        } else {
            [step.with_x(0), step.with_y(0)]
        };
        LatticeMove {
            offset: self.offset(step),
            beside: beside.map(|step| self.offset(step)),
            length_m: step.as_vec2().length() * self.cell_m,
        }
    }

    fn offset(&self, step: IVec2) -> isize {
        step.y as isize * self.costs.width() as isize + step.x as isize
    }
}

/// Returns how many headings apart two moves are, the shorter way around.
#[inline]
fn turn(from: Option<u8>, to: usize) -> usize {
    let Some(from) = from else {
        return 0;
    };
    let apart = to.abs_diff(from.into());
    apart.min(MOVES.len() - apart)
}

#[cfg(test)]
mod tests {
    use super::*;
    use worldloom_runtime::geometry::polyline;

    /// Returns the length of the route between two positions 300 m apart, straight up an even
    /// slope.
    fn length_of_climb_m(slope: f32) -> f32 {
        let mut lattice = Lattice::new(Vec2::ZERO, Vec2::splat(600.0), 6.0, |at_m| CellCost {
            height_m: at_m.x * slope,
            cost_per_m: 1.0,
        });
        let [from, to] = [150.0, 450.0].map(|x| Terminal {
            node: lattice.nodes_near(Vec2::new(x, 300.0), 1.0)[0],
            cost: 0.0,
        });

        let route = lattice.route(&[from], &[to], |_| Some(0.0)).unwrap();
        let points: Vec<Vec2> = route.iter().map(|&node| lattice.position_m(node)).collect();
        polyline::length(&points)
    }

    #[test]
    fn a_route_is_straight_on_the_level_and_winds_up_a_slope() {
        assert_eq!(length_of_climb_m(0.0), 300.0);
        assert!(0.35 * 300.0 / length_of_climb_m(0.35) < HARD_GRADE);
    }
}
