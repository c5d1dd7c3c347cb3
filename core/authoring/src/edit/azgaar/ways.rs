//! Draws an Azgaar map's routes as roads, in place of those that its towns would lay themselves.

use super::burgs::PlacedBurg;
use super::frame::Frame;
use crate::edit::context::{Context, world_not_ready};
use crate::import::maps::{RouteKind, Rules};
use crate::project::Line;
use std::collections::BTreeSet;
use worldloom_runtime::error::Result;

const ROAD_GENERATOR: &str = "Road";
/// A route's point is at a burg if it is within this share of the distance between two cells.
const AT_BURG_SPACINGS: f32 = 0.35;

pub fn add(context: &mut Context<'_>, frame: &Frame<'_>, towns: &[PlacedBurg]) -> Result<()> {
    let routes = &frame.map.routes;
    if routes.is_empty() {
        context.note("the file has no routes, so the towns lay their own roads");
        return Ok(());
    }
    if routes.iter().any(|route| route.kind == RouteKind::Sea) {
        context.note("sea routes are left out, and ferries run between the ports that need them");
    }

    let names = &Rules::built_in().burgs;
    let catalogue = context.project.read_catalogue()?;
    let world_m = context.project.size_m();
    let mut served = BTreeSet::new();
    for route in routes.iter().filter(|route| route.kind != RouteKind::Sea) {
        let class = if route.kind == RouteKind::Trail {
            &names.trail
        } else {
            &names.road
        };
        for run in route
            .points_px
            .split(|&at_px| !frame.holds(at_px))
            .filter(|run| run.len() > 1)
        {
            let mut points = Vec::new();
            for &at_px in run {
                let town = towns.iter().find(|town| {
                    town.at_px.distance(at_px) < AT_BURG_SPACINGS * frame.map.spacing_px
                });
                served.extend(town.map(|town| &town.id));
                points.push(
                    context.project.fraction_of(
                        town.map_or(frame.place(at_px) * world_m, |town| town.centre_m),
                    ),
                );
            }
            points.dedup();
            let line = Line {
                id: context.project.lines.len() as u32 + 1,
                name: route.name.as_ref().map(|name| context.saveable_name(name)),
                generator: ROAD_GENERATOR.into(),
                class: catalogue.road(class).map(|class| class.name.clone()),
                points,
            };
            context
                .project
                .lines
                .extend((line.points.len() > 1).then_some(line));
        }
    }

    let world = context.world()?.ok_or_else(world_not_ready)?;
    for road in &world.parts.layout.roads {
        let is_doubled = served.contains(&road.from) && served.contains(&road.to);
        if is_doubled && Line::id_from_roadway(&road.id).is_none() {
            context.project.overrides.removed.insert(road.id.clone());
        }
    }
    Ok(())
}
