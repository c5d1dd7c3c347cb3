//! Measures how long the inside of a building takes to plan and inflate, and what it costs to store.

use crate::report::row;
use crate::size::zipped_recipe_bytes;
use crate::timing::{Rounds, median};
use std::hint::black_box;
use worldloom_authoring::project::Extent;
use worldloom_authoring::{Project, generate};
use worldloom_runtime::world::layout::Building;
use worldloom_runtime::{Inflater, Mesh, World};

const ROUNDS: usize = 3;
const FUNCTIONS: [&str; 4] = ["house", "shop", "inn", "temple"];

pub fn measure() {
    let [closed, usual, open] = [Some(false), None, Some(true)].map(|switch| {
        let mut project = Project::preset("isles").unwrap();
        let switches = &mut project.gameplay.interiors.switches;
        switches.extend(switch.map(|is_enterable| (Extent::default(), is_enterable)));
        generate::world(&project).unwrap()
    });
    for function in FUNCTIONS {
        inflating(&open, function);
    }

    let [closed, usual, open] =
        [closed, usual, open].map(|world| zipped_recipe_bytes(&world) as f64);
    let growth = |before: f64| 100.0 * (open / before - 1.0);
    row(
        "The zipped recipe with every building enterable",
        format!(
            "{:.1} % more than with none, {:.1} % more than by default",
            growth(closed),
            growth(usual)
        ),
    );
}

/// Times every building of a function. Each round plans it afresh, as when a player first comes near.
fn inflating(world: &World, function: &str) {
    let is_wanted = |building: &&Building| building.enterable && building.function == function;
    let buildings = Vec::from_iter(world.parts.layout.all_buildings().filter(is_wanted));
    let instances = Vec::from_iter(
        buildings
            .iter()
            .map(|building| world.instance_of(building).unwrap()),
    );

    let mut mesh = Mesh::default();
    let mut rounds = Rounds::default();
    let mut triangles = Vec::new();
    for instance in &instances {
        let own = Rounds::of(ROUNDS, |_| {
            mesh.clear();
            Inflater::default()
                .inflate_interior(instance, .., instance.position, &mut mesh)
                .unwrap();
            black_box(&mesh);
        });
        rounds.add(own.median_ms());
        triangles.push(mesh.triangle_count() as f32);
    }
    row(
        &format!(
            "Planning and inflating all the storeys of one {function}, of {}",
            instances.len()
        ),
        format!("{rounds}, {:.0} triangles", median(triangles)),
    );
}
