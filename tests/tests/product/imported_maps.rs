//! Tests towns and worlds that come from other programs' maps.

mod bad_files;
mod in_editor;
pub mod made_up;
mod real_files;
mod towns;
mod worlds;

use crate::Shell;
use crate::shell::warnings;
use glam::Vec2;
use serde_json::Value;
use worldloom_runtime::World;
use worldloom_runtime::geometry::polyline;
use worldloom_runtime::world::layout::{Building, corners};

/// A building counts as on its outline within this distance.
const TOLERANCE_M: f32 = 0.5;

/// Applies edits to `project`, and builds it. Returns the world, and the warnings of both.
fn edit_and_build(shell: &Shell, edits: Value) -> (World, String) {
    shell.write("edits.json", edits.to_string());
    let edited = shell.json("edit project --script edits.json");
    let built = shell.json("build project --out world");
    let notes = format!("{}\n{}", warnings(&edited), warnings(&built));
    (World::open(shell.path("world")).unwrap(), notes)
}

/// Returns how far a building's footprint strays from an outline, or that from it.
fn error_m(building: &Building, outline: &[Vec2]) -> f32 {
    let closed = |ring: &[Vec2]| [ring, &ring[..1]].concat();
    let [built, wanted] = [closed(&corners(&building.footprint)), closed(outline)];
    let farthest_m = |from: &[Vec2], to: &[Vec2]| {
        let points = polyline::subdivided(from, 1.0).into_iter();
        points
            .map(|at_m| polyline::distance_to(to, at_m))
            .fold(0.0, f32::max)
    };
    farthest_m(&built, &wanted).max(farthest_m(&wanted, &built))
}

fn building_on<'a>(buildings: &'a [Building], outline: &[Vec2]) -> Option<&'a Building> {
    let is_near =
        |building: &&Building| Vec2::from(building.footprint[0]).distance(outline[0]) < 300.0;
    let mut near = buildings.iter().filter(is_near).filter(|building| {
        let walls = corners(&building.footprint);
        polyline::distance_to(&[&walls, &walls[..1]].concat(), outline[0]) < TOLERANCE_M
    });
    near.find(|building| error_m(building, outline) < TOLERANCE_M)
}
