//! The lines that the designer drew. A street or a road becomes a street inside a town's rim, and a road outside it.

use super::bridges::bridged;
use super::land::Land;
use super::roads::{self, Network, Road};
use super::towns::Site;
use crate::project::{Line, Plan, Project, Way};
use glam::Vec2;
use worldloom_runtime::geometry::polyline;
use worldloom_runtime::world::layout::StreetKind;

/// A line in world metres, without repeated points.
pub fn in_metres(project: &Project, line: &Line) -> Vec<Vec2> {
    let mut points: Vec<Vec2> = line
        .points
        .iter()
        .map(|&point| point * project.size_m())
        .collect();
    points.dedup_by(|next, kept| next.distance(*kept) < 0.05);
    points
}

/// The drawn streets of each site, and the drawn roads between them.
pub fn drawn_ways(land: &Land, project: &Project, sites: &[Site]) -> (Vec<Vec<Way>>, Network) {
    let (mut streets, mut network) = (vec![Vec::new(); sites.len()], Network::default());
    let town_at = |at_m: Vec2| {
        sites
            .iter()
            .position(|site| at_m.distance(site.plot.centre_m) < Plan::rim_for(site.plot.radius_m))
    };
    for line in project.lines.iter().filter(|line| line.is_way()) {
        let corners = in_metres(project, line);
        if corners.len() < 2 {
            continue;
        }
        let step_m = (polyline::length(&corners) / 20_000.0).max(6.0);
        let mut points = polyline::subdivided(&corners, step_m);
        polyline::relax(&mut points, 2);
        let sides: Vec<_> = points
            .windows(2)
            .map(|pair| (town_at(pair[0].midpoint(pair[1])), [pair[0], pair[1]]))
            .collect();
        let runs: Vec<_> = sides.chunk_by(|a, b| a.0 == b.0).collect();
        for (index, run) in runs.iter().enumerate() {
            let points = std::iter::once(run[0].1[0])
                .chain(run.iter().map(|(_, ends)| ends[1]))
                .collect();
            let (kind, width_m) = if line.generator == "Road" {
                (StreetKind::Main, roads::WIDTH_M)
            } else {
                (StreetKind::Secondary, 4.5)
            };
            let way = Way {
                id: format!("l{}-{index}", line.id),
                kind,
                width_m,
                points,
                water_m: None,
            };
            if let Some(town) = run[0].0 {
                streets[town].push(Way {
                    id: format!("{}-{}", sites[town].plot.id, way.id),
                    ..way
                });
                continue;
            }
            let town_of = |run: Option<usize>| {
                run.and_then(|run| runs.get(run)?[0].0)
                    .map(|town| sites[town].plot.id.clone())
            };
            let ends =
                [index.checked_sub(1), Some(index + 1)].map(|run| town_of(run).unwrap_or_default());
            let (id, first) = (way.id.clone(), network.ways.len());
            network.ways.extend(bridged(land, way));
            network.roads.push(Road {
                id,
                ends,
                parts: (first..network.ways.len())
                    .map(|way| (way, false))
                    .collect(),
            });
        }
    }
    (streets, network)
}
