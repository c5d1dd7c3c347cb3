//! Tests what fills a town's streets and quays, and the cameras that show a town.

use crate::Shell;
use crate::worlds::{default_world, world_of};
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde_json::json;
use std::sync::OnceLock;
use worldloom::render::Camera;
use worldloom_authoring::Project;
use worldloom_runtime::geometry::polyline;
use worldloom_runtime::weave::Level;
use worldloom_runtime::world::layout::{Prop, Town, corners, flat, flattened};
use worldloom_runtime::{Inflater, Mesh, World};

/// On this seed a river cuts off a crooked quarter of the city.
fn metropolis() -> &'static World {
    static WORLD: OnceLock<World> = OnceLock::new();
    WORLD.get_or_init(|| {
        let mut project = Project::preset("metropolis").unwrap();
        project.seed = 91;
        world_of(&project)
    })
}

fn props_named<'a>(world: &'a World, name: &str) -> Vec<&'a Prop> {
    let props = world.parts.layout.props.iter();
    props.filter(|prop| prop.generator == name).collect()
}

fn distances_to_streets_m(town: &Town, at_m: Vec2) -> Vec<f32> {
    let streets = town.streets.iter();
    let mut distances_m = Vec::from_iter(streets.map(|street| {
        polyline::distance_to(&flattened(&street.points), at_m) - street.width_m / 2.0
    }));
    distances_m.sort_by(f32::total_cmp);
    distances_m
}

#[test]
fn no_quarter_of_a_city_is_left_without_streets() {
    const STEP_M: f32 = 50.0;
    let world = metropolis();
    let city = world.parts.layout.largest_town().unwrap();
    let outline = corners(&city.outline);
    let steps = (city.radius_m / STEP_M) as i32;
    for row in -steps..=steps {
        for column in -steps..=steps {
            let at_m = flat(city.centre) + Vec2::new(column as f32, row as f32) * STEP_M;
            let is_dry = world.parts.ground.height_at(at_m) > world.water_level_m(at_m);
            if is_dry && polyline::encloses(&outline, at_m) {
                let distance_m = distances_to_streets_m(city, at_m)[0];
                assert!(distance_m < 80.0, "{at_m} is {distance_m} m from a street");
            }
        }
    }
}

#[test]
fn a_crossing_stands_on_a_kerb_just_outside_a_junction() {
    let world = metropolis();
    let city = world.parts.layout.largest_town().unwrap();
    let mut crossings = props_named(world, "Crossing");
    crossings.retain(|crossing| crossing.town.as_ref() == Some(&city.id));
    assert!(crossings.len() > 100, "{}", crossings.len());
    for crossing in crossings {
        let distances_m = distances_to_streets_m(city, flat(crossing.position));
        assert!(
            (0.0..1.0).contains(&distances_m[0]),
            "{}: {}",
            crossing.id,
            distances_m[0]
        );
        assert!(distances_m[1] < 16.0, "{}: {}", crossing.id, distances_m[1]);
    }
}

#[test]
fn skiffs_float_beside_quays() {
    let world = metropolis();
    let skiffs = props_named(world, "Skiff");
    assert!(skiffs.len() > 5, "{}", skiffs.len());
    for skiff in skiffs {
        let at_m = flat(skiff.position);
        assert!(
            world.parts.ground.height_at(at_m) < skiff.position[1],
            "{}",
            skiff.id
        );
        let mut quays = world.parts.layout.quays.iter();
        let is_by_a_quay = quays.any(|quay| {
            polyline::distance_to(&flattened(&quay.points), at_m) < quay.width_m / 2.0 + 3.0
        });
        assert!(is_by_a_quay, "{}", skiff.id);
    }
}

const PEOPLE: [&str; 2] = ["Walkers", "Gossips"];
const BIRDS: [&str; 3] = ["Hens", "Geese", "Pigeons"];

/// Returns how many triangles all the instances of some generators have at a level.
fn triangles_of(generators: &[&str], world: &World, level: Level) -> usize {
    let mut mesh = Mesh::default();
    for (index, batch) in world.parts.batches.iter().enumerate() {
        if generators.contains(&batch.header.generator.as_str()) {
            Inflater::default()
                .run(world, index, level, &mut mesh)
                .unwrap();
        }
    }
    mesh.triangle_count()
}

#[test]
fn people_and_birds_are_drawn_but_nothing_collides_with_them() {
    for generators in [&PEOPLE[..], &BIRDS] {
        assert!(triangles_of(generators, default_world(), Level::Detail(0)) > 10_000);
        assert_eq!(triangles_of(generators, default_world(), Level::Physics), 0);
    }
}

#[test]
fn the_aspect_no_folk_removes_the_people_with_no_warning() {
    let shell = Shell::new();
    shell.json("new p --samples 129");
    let triangles_of_people = || {
        assert_eq!(shell.json("build p --out world")["warnings"], json!([]));
        let world = World::open(shell.path("world")).unwrap();
        triangles_of(&PEOPLE, &world, Level::Detail(0))
    };
    assert!(triangles_of_people() > 0);
    shell.edit(
        "p/generators/folk.xml",
        r#"enabled="false""#,
        r#"enabled="true""#,
    );
    assert_eq!(triangles_of_people(), 0);
}

#[test]
fn each_capital_is_shown_from_the_open_air_with_a_third_of_its_doors_in_view() {
    let world = default_world();
    for town in world.parts.layout.towns.iter().filter(|town| town.capital) {
        let camera = Camera::town_portrait(world, town);
        assert!(camera.clearance_m(world) > 15.0, "{}", town.name);
        assert!(
            camera.target.xz().distance(flat(town.centre)) < town.radius_m,
            "{}",
            town.name
        );

        let clip_from_world = camera.clip_from_world(16.0 / 9.0, 1.0, 1e4);
        let doors = town
            .buildings
            .iter()
            .map(|building| Vec3::from(building.door));
        let seen =
            doors.filter(|&door| clip_from_world.project_point3(door).abs().max_element() < 1.0);
        assert!(seen.count() > town.buildings.len() / 3, "{}", town.name);
    }
}
