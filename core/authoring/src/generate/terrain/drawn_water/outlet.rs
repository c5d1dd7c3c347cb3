//! Leads on a river that was drawn to end on dry land. It takes the route that needs the least
//! digging, to the sea, a lower lake or river, or the edge of the world.

use super::course::{Sketch, Station, Surroundings};
use glam::{IVec2, Vec2};
use pathfinding::directed::dijkstra::dijkstra;
use worldloom_runtime::geometry::{Grid, HeightField, Region};

/// The route is searched on a grid with at most this many nodes a side.
const MAX_SIDE: usize = 257;
/// The cost of a step between neighbouring nodes on ground that is no higher than the river.
const STEP_COST: f32 = 100.0;
/// Each time the ground is this much higher, a step costs that much again.
const CLIMB_PER_COST_M: f32 = 4.0;
/// Lower ground is cheaper by up to this factor, so that the route keeps to valleys.
const VALLEY_PREFERENCE: f32 = 3.0;
/// How many times more a step costs beside the river's own course.
const DOUBLING_BACK_FACTOR: f32 = 200.0;
/// Every so many nodes of the route becomes a point of the sketch.
const NODES_PER_POINT: usize = 4;

impl Surroundings<'_> {
    /// Returns a sketch with more points, the last of them in water or on the edge.
    pub fn led_to_water(&self, sketch: &Sketch, stations: &[Station]) -> Sketch {
        let mut longer = sketch.clone();
        let Some(end) = stations.last() else {
            return longer;
        };
        let route_m = OutletSearch::new(*self, stations, !sketch.is_delta_arm).route_m(end.at_m);

        // Counting back from the outlet keeps that, and leaves out the end that is already there.
        let further_m = route_m.iter().skip(1).rev().step_by(NODES_PER_POINT).rev();
        longer.points_m.extend(further_m);
        if longer.points_m.len() == sketch.points_m.len() {
            longer.points_m.extend(route_m.last());
        }
        longer.widths_m.resize(longer.points_m.len(), end.width_m);
        longer
    }
}

struct OutletSearch<'a> {
    surroundings: Surroundings<'a>,
    /// The lowest ground along the river so far, which its water cannot rise above.
    level_m: f32,
    /// What the route should avoid, or may end in, at each node.
    nodes: Grid<Node>,
}

#[derive(Clone, Copy, PartialEq)]
enum Node {
    Open,
    OwnCourse,
    /// A point in another river.
    Confluence(Vec2),
}

impl<'a> OutletSearch<'a> {
    fn new(surroundings: Surroundings<'a>, stations: &[Station], may_join: bool) -> Self {
        let land = surroundings.land;
        let size = HeightField::grid_size(land.size_m, MAX_SIDE).min(land.heights_m.size());
        let mut nodes = Grid::filled(size.x, size.y, Node::Open);
        let node_m = (land.size_m / nodes.steps()).x;

        let mut level_m = f32::MAX;
        let end_m = stations[stations.len() - 1].at_m;
        for station in stations {
            level_m = level_m.min(match station.basin {
                Some(basin) => surroundings.basins[basin].level_m,
                None => land.height_at(station.at_m),
            });
            let clearance_m = station.width_m + 2.0 * node_m;
            if station.at_m.distance(end_m) > 2.0 * clearance_m {
                let corners = [station.at_m - clearance_m, station.at_m + clearance_m];
                for node in Region::between(corners.map(|at_m| at_m / land.size_m), size).samples()
                {
                    nodes[node] = Node::OwnCourse;
                }
            }
        }

        for other in surroundings
            .courses
            .iter()
            .flat_map(|course| &course.stations)
        {
            let node = nodes.nearest_cell(other.at_m / land.size_m);
            nodes[node] = if may_join && other.surface_m <= level_m {
                Node::Confluence(other.at_m)
            } else {
                Node::OwnCourse
            };
        }
        Self {
            surroundings,
            level_m,
            nodes,
        }
    }

    fn route_m(&self, from_m: Vec2) -> Vec<Vec2> {
        let (x, z) = self
            .nodes
            .nearest_cell(from_m / self.surroundings.land.size_m);
        let start = IVec2::new(x as i32, z as i32);
        let found = dijkstra(
            &start,
            |&node| self.steps_from(node),
            |&node| self.is_outlet(node),
        );
        let route = found.map(|(route, _cost)| route).unwrap_or_default();
        route
            .into_iter()
            .map(|node| self.position_m(node))
            .collect()
    }

    fn kind(&self, node: IVec2) -> Node {
        self.nodes[(node.x as usize, node.y as usize)]
    }

    fn position_m(&self, node: IVec2) -> Vec2 {
        match self.kind(node) {
            Node::Confluence(at_m) => at_m,
            _ => node.as_vec2() / self.nodes.steps() * self.surroundings.land.size_m,
        }
    }

    fn is_outlet(&self, node: IVec2) -> bool {
        let Surroundings {
            land,
            sea_level_m,
            basins,
            ..
        } = self.surroundings;
        let at_m = self.position_m(node);
        // A natural lake overflows, so the river goes on through it.
        let mut lower_lakes = basins
            .iter()
            .filter(|basin| basin.name.is_some() && basin.level_m < self.level_m);

        self.nodes.is_on_edge(node.x as usize, node.y as usize)
            || matches!(self.kind(node), Node::Confluence(_))
            || land.height_at(at_m) < sea_level_m
            || lower_lakes.any(|basin| basin.covers(land, at_m))
    }

    /// Returns each neighbour of a node that is not on the edge, with the cost of the step to it.
    fn steps_from(&self, node: IVec2) -> Vec<(IVec2, u64)> {
        let Surroundings {
            land, sea_level_m, ..
        } = self.surroundings;
        let mut steps = Vec::new();
        for south in -1..=1 {
            for east in -1..=1 {
                let step = IVec2::new(east, south);
                let ground_m = land.height_at(self.position_m(node + step));
                let height = (ground_m - sea_level_m) / (self.level_m - sea_level_m).max(1.0);
                let mut factor = 1.0
                    + VALLEY_PREFERENCE * height.clamp(0.0, 1.0)
                    + (ground_m - self.level_m).max(0.0) / CLIMB_PER_COST_M;
                if self.kind(node + step) == Node::OwnCourse {
                    factor *= DOUBLING_BACK_FACTOR;
                }
                steps.push((
                    node + step,
                    (STEP_COST * step.as_vec2().length() * factor) as u64,
                ));
            }
        }
        steps
    }
}
