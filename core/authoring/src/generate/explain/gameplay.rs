//! Finds the markers that no player could stand on, and the game data whose object is gone.

use crate::generate::land::Land;
use crate::generate::unapplied::Unapplied;
use crate::generate::warning::Warning;
use crate::project::{Object, Project};
use glam::Vec2;
use std::collections::HashSet;
use worldloom_runtime::catalogue::Place;
use worldloom_runtime::geometry::{Buckets, polyline};
use worldloom_runtime::world::World;
use worldloom_runtime::world::layout::{Layout, flat, flattened};

/// How far from its line a town wall reaches, its towers, and any other wall or hedge.
const TOWN_WALL_REACH_M: f32 = 1.2;
const TOWER_REACH_M: f32 = 3.0;
const WALL_REACH_M: f32 = 0.4;
/// A marker this far above the ground is on a deck, or was lifted on purpose, as onto a wall.
const RAISED_M: f32 = 0.6;
const PROP_REACH_M: f32 = 1.3;
const BUCKET_SIDE_M: f32 = 64.0;

/// Returns a warning for each marker that is under water, or inside a closed building, a prop or a wall.
pub fn blocked_markers(world: &World, land: &Land) -> Vec<Warning> {
    let layout = &world.parts.layout;
    if layout.markers.is_empty() {
        return Vec::new();
    }
    let mut buildings = Buckets::new(BUCKET_SIDE_M, world.config.size_m.max_element());
    for building in layout.all_buildings() {
        if let Some(bounds) = building.bounds() {
            buildings.insert(
                bounds.centre,
                Vec2::splat(bounds.size.length() / 2.0),
                building,
            );
        }
    }

    // A marker on a prop that the designer placed is most likely meant to be there.
    let mut generated_props = Buckets::new(BUCKET_SIDE_M, world.config.size_m.max_element());
    for prop in layout.props.iter().filter(|prop| prop.id.contains('-')) {
        generated_props.insert(flat(prop.position), Vec2::ZERO, prop);
    }
    let mut warnings = Vec::new();
    for marker in &layout.markers {
        let at_m = flat(marker.position);
        let mut near = buildings.near(at_m, Vec2::ZERO);
        let height_m = marker.position[1];
        let is_raised = height_m > world.parts.ground.height_at(at_m) + RAISED_M;
        let is_in_a_river =
            !is_raised && land.is_under_water(at_m) && !land.is_in_still_water(at_m);
        let fault = if height_m < world.water_level_m(at_m) || is_in_a_river {
            "under water".into()
        } else if is_raised {
            continue;
        } else if let Some(building) = near.find(|building| building.covers(at_m)) {
            if building.enterable {
                continue;
            }
            format!("inside a building ({})", building.function)
        } else if let Some(prop) = generated_props
            .near(at_m, Vec2::splat(PROP_REACH_M))
            .find(|prop| flat(prop.position).distance(at_m) < PROP_REACH_M)
        {
            format!("inside a prop ({})", prop.generator.to_lowercase())
        } else if is_in_a_wall(world, at_m) {
            "inside a wall".into()
        } else {
            continue;
        };
        let text = format!("The marker “{}” is {fault}", marker.name);
        warnings.push(Warning::about(Object::Item(marker.id.clone()), text));
    }
    warnings
}

fn is_in_a_wall(world: &World, at_m: Vec2) -> bool {
    world.parts.layout.walls.iter().any(|wall| {
        let line = flattened(&wall.points);
        let distance_m = polyline::distance_to(&line, at_m);
        let role = world.config.catalogue.role(&wall.generator);
        if !role.is_some_and(|role| role.place == Place::Wall) {
            return distance_m < WALL_REACH_M;
        }
        distance_m < TOWN_WALL_REACH_M
            || line
                .iter()
                .any(|tower| tower.distance(at_m) < TOWER_REACH_M)
    })
}

/// Reports the game data of each generated building or prop that is no longer built.
pub fn orphaned_game_data(project: &Project, layout: &Layout) -> Vec<Unapplied> {
    let gameplay = &project.gameplay;
    if gameplay.data.is_empty() {
        return Vec::new();
    }
    let mut known: HashSet<&str> = layout
        .tagged_objects()
        .iter()
        .map(|object| object.id)
        .collect();
    known.extend(
        project
            .overrides
            .pieces
            .iter()
            .map(|piece| piece.id.as_str()),
    );
    known.extend(gameplay.shapes.iter().map(|shape| shape.id.as_str()));
    known.extend(project.overrides.removed.iter().map(String::as_str));
    let orphans = gameplay
        .data
        .keys()
        .filter(|id| !known.contains(id.as_str()));
    orphans
        .map(|id| Unapplied::game_data(id, project))
        .collect()
}
