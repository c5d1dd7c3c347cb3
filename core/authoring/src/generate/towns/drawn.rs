//! Splits the lines that the designer drew into streets and roads. A line becomes a street inside a
//! town's rim (its enclosing circle), and a road outside.

use super::site::TownSite;
use crate::generate::land::Land;
use crate::generate::ways::{
    Detour, NetworkRoad, ROAD_WIDTH_M, RoadNetwork, drawn_line_m, placed_buildings,
};
use crate::project::{Line, Project, Roadway};
use glam::Vec2;
use std::slice;
use worldloom_runtime::catalogue::{Catalogue, RoadClass};
use worldloom_runtime::geometry::polyline;
use worldloom_runtime::world::layout::StreetKind;

const STREET_WIDTH_M: f32 = 4.5;
/// A line is cut into segments of this length, or into this many if it is very long.
const SEGMENT_M: f32 = 6.0;
const MAX_SEGMENTS: f32 = 20_000.0;
const SMOOTHING_PASSES: usize = 2;

/// The drawn streets and roads, divided between the towns and the countryside.
pub struct DrawnWays {
    /// The streets of each town, in the order of the `sites` given to [`Self::split`].
    pub streets: Vec<Vec<Roadway>>,
    pub roads: RoadNetwork,
}

/// A part of a line that lies wholly in one town, or wholly outside all.
struct LineRun {
    /// The index of the town's site, or `None` outside every town.
    town: Option<usize>,
    points: Vec<Vec2>,
}

impl DrawnWays {
    pub fn split(
        land: &Land,
        project: &Project,
        catalogue: &Catalogue,
        sites: &[TownSite],
    ) -> Self {
        let mut drawn = Self {
            streets: vec![Vec::new(); sites.len()],
            roads: RoadNetwork::default(),
        };
        let buildings = placed_buildings(project);
        for line in project.lines.iter().filter(|line| line.is_roadway()) {
            let corners = drawn_line_m(project, line);
            if corners.len() < 2 {
                continue;
            }
            let class = line.class.as_ref().and_then(|name| catalogue.road(name));
            let runs = split_into_runs(&corners, sites);
            // A road's end has an empty id where it meets no town.
            let town_id = |run: Option<&LineRun>| {
                run.and_then(|run| run.town)
                    .map_or(String::new(), |town| sites[town].plot.id.clone())
            };
            for (index, run) in runs.iter().enumerate() {
                let mut way = way_along(line, class, index, run.points.clone());
                if let Some(town) = run.town {
                    way.id = format!("{}-{}", sites[town].plot.id, way.id);
                    drawn.streets[town].push(way);
                    continue;
                }
                for detour in Detour::find_all(slice::from_ref(&way), &buildings) {
                    detour.lead_round(&mut way.points);
                }
                let road = NetworkRoad {
                    id: way.id.clone(),
                    from: town_id(runs[..index].last()),
                    to: town_id(runs.get(index + 1)),
                    class: class.map(|class| class.name.clone()),
                    width_m: way.width_m,
                    parts: Vec::new(),
                };
                drawn
                    .roads
                    .add_drawn(land, road, &way, !project.has_format_1_plans);
            }
        }
        drawn
    }
}

/// Smooths a line, and cuts it wherever it crosses a town's rim.
fn split_into_runs(corners: &[Vec2], sites: &[TownSite]) -> Vec<LineRun> {
    let segment_m = (polyline::length(corners) / MAX_SEGMENTS).max(SEGMENT_M);
    let mut points = polyline::subdivided(corners, segment_m);
    polyline::relax(&mut points, SMOOTHING_PASSES);

    let mut runs: Vec<LineRun> = Vec::new();
    for segment in points.windows(2) {
        let middle = segment[0].midpoint(segment[1]);
        let outwardness =
            |&town: &usize| middle.distance(sites[town].plot.centre_m) / sites[town].plot.rim_m();
        let around = (0..sites.len())
            .filter(|&town| middle.distance(sites[town].plot.centre_m) < sites[town].plot.rim_m());
        let town = around.min_by(|a, b| outwardness(a).total_cmp(&outwardness(b)));
        match runs.last_mut() {
            Some(run) if run.town == town => run.points.push(segment[1]),
            _ => runs.push(LineRun {
                town,
                points: segment.to_vec(),
            }),
        }
    }
    runs
}

/// Returns the street or road for one run of a line. `index` is the run's position along the line.
fn way_along(line: &Line, class: Option<&RoadClass>, index: usize, points: Vec<Vec2>) -> Roadway {
    let mut way = Roadway {
        id: format!("l{}-{index}", line.id),
        kind: StreetKind::Secondary,
        width_m: STREET_WIDTH_M,
        points,
        water_m: None,
    };
    if line.generator == "Road" {
        way.kind = StreetKind::Main;
        way.width_m = ROAD_WIDTH_M;
    }
    if let Some(class) = class {
        way.width_m = class.width_m;
        if class.is_paved {
            way.kind = StreetKind::Secondary;
        }
    }
    way
}
