//! What the shipped styles build: their outlines, their costs, their variety, and whether they can be walked to.

use crate::livable::footprint;
use crate::{Shell, default_world};
use glam::{Vec2, Vec3, Vec3Swizzles};
use worldloom::editor::walking::Walker;
use worldloom_authoring::Project;
use worldloom_authoring::generate::Sources;
use worldloom_runtime::geometry::{Buckets, Key, OrientedRect, polyline};
use worldloom_runtime::weave::{Instance, Level, Library, Machine, Value};
use worldloom_runtime::world::Category;
use worldloom_runtime::world::layout::{flat, flattened};
use worldloom_runtime::{Inflater, Mesh};
use worldloom_tests::silhouette::overlap;

fn assert_sound(mesh: &Mesh, what: &str) {
    for ([a, b, c], corners) in mesh.triangles().zip(mesh.indices.chunks(3)) {
        let agreement = (b - a)
            .cross(c - a)
            .dot(mesh.normals[corners[0] as usize].into());
        assert!(
            agreement > 0.0,
            "{what} has a flipped or degenerate triangle at {a}"
        );
    }
}

/// One for each resource, each with a seed of its own.
fn specimens(
    library: &Library,
    generator: &str,
    level: u8,
    seeds: impl Iterator<Item = u32>,
) -> Vec<Mesh> {
    let woven = library
        .weave(
            &library.generator(generator).unwrap(),
            &[],
            Level::Detail(level),
        )
        .unwrap();
    let (tape, mut machine) = (woven.compile(&["Resource"]).unwrap(), Machine::default());
    let specimen = |(resource, seed): (u32, u32)| {
        let (mut mesh, values) = (Mesh::default(), [Value::Number((resource % 3) as f32)]);
        machine
            .run(
                &tape,
                &Instance {
                    seed,
                    values: &values,
                    ..Instance::default()
                },
                &mut mesh,
            )
            .unwrap();
        mesh
    };
    (0..).zip(seeds).map(specimen).collect()
}

#[test]
fn every_blueprint_of_every_style_is_sound_and_keeps_its_outline_at_levels_2_and_3() {
    let project = Project::preset("blank").unwrap();
    let (library, styles, mut faults, mut least) = (
        Sources::library(&project).unwrap(),
        project.read_styles().unwrap(),
        Vec::new(),
        [1.0_f32; 2],
    );
    assert!(styles.len() >= 4 && styles.iter().all(|style| style.blueprints().len() >= 11));
    for generator in styles
        .iter()
        .flat_map(|style| style.blueprints().into_iter().map(|it| style.generator(it)))
    {
        let levels = [0, 1, 2, 3].map(|level| specimens(&library, &generator, level, 0..6));
        levels
            .iter()
            .flatten()
            .for_each(|mesh| assert_sound(mesh, &generator));
        for (level, wanted) in [(2, 0.92), (3, 0.88)] {
            let shares = levels[0].iter().zip(&levels[level]).map(|(fine, coarse)| {
                overlap([
                    &Vec::from_iter(fine.triangles()),
                    &Vec::from_iter(coarse.triangles()),
                ])
            });
            let share = shares.fold(1.0, f32::min);
            least[level - 2] = least[level - 2].min(share);
            faults.extend((share < wanted).then(|| format!("{generator} {level}: {share:.3}")));
        }
    }
    println!("The least overlaps are {least:?}");
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn wood_iron_and_stone_each_change_a_house() {
    let project = Project::preset("blank").unwrap();
    let library = Sources::library(&project).unwrap();
    for style in project.read_styles().unwrap() {
        let houses = specimens(&library, &style.generator("House"), 0, [5; 3].into_iter());
        for (one, other) in houses.iter().zip(houses.iter().cycle().skip(1)) {
            let unshared = one
                .materials
                .iter()
                .filter(|material| !other.materials.contains(material))
                .count();
            assert!(
                one.positions != other.positions && unshared * 5 > one.materials.len(),
                "{}",
                style.name
            );
        }
    }
}

#[test]
fn the_default_world_is_sound_and_its_levels_keep_their_shares() {
    let (world, mut inflater, mut mesh, mut totals) = (
        default_world(),
        Inflater::default(),
        Mesh::default(),
        [0; 4],
    );
    for (index, batch) in world.parts.batches.iter().enumerate() {
        for (level, total) in (0..).zip(&mut totals) {
            mesh.clear();
            inflater.inflate(world, index, level, &mut mesh).unwrap();
            assert_sound(&mesh, &batch.header.generator);
            *total +=
                mesh.triangle_count() * usize::from(batch.header.category == Category::Buildings);
        }
    }
    let each = totals.map(|total| total as f32 / world.parts.layout.building_count() as f32);
    println!("An average building has {each:?} triangles");
    assert!((800.0..=3000.0).contains(&each[0]), "{each:?}");
    assert!(
        each[1..]
            .iter()
            .zip([0.35, 0.08, 0.02])
            .all(|(count, share)| *count <= share * each[0]),
        "{each:?}"
    );
}

#[test]
fn no_two_neighbours_are_the_same_even_on_equal_lots() {
    let project = Project::preset("blank").unwrap();
    let library = Sources::library(&project).unwrap();
    for style in project.read_styles().unwrap() {
        let seeds = (0..150).map(|lot| u32::from(Key::new(lot).0 as u16));
        let houses = specimens(&library, &style.generator("House"), 0, seeds);
        let street = Vec::from_iter(houses.iter().step_by(3));
        let differ = |pair: &[&Mesh]| {
            pair[0].materials != pair[1].materials
                || pair[0]
                    .bounds()
                    .unwrap()
                    .max
                    .distance(pair[1].bounds().unwrap().max)
                    > 0.1
        };
        assert!(
            street.len() == 50 && street.windows(2).all(differ),
            "{}",
            style.name
        );
    }
}

#[test]
fn a_walk_from_each_capitals_square_reaches_its_main_doors_and_not_through_them() {
    let (world, mut doors) = (default_world(), 0);
    for town in world.parts.layout.towns.iter().filter(|town| town.capital) {
        let squares = Vec::from_iter(
            town.plazas
                .iter()
                .map(|it| OrientedRect::from_corners(&it.outline).unwrap()),
        );
        let square = squares[0];
        let streets = Vec::from_iter(town.streets.iter().map(|street| flattened(&street.points)));
        for building in town
            .buildings
            .iter()
            .filter(|it| ["Hall", "Temple", "Keep"].contains(&&*it.blueprint))
        {
            let (door, facing, start) = (
                flat(building.door),
                Vec2::from(building.facing),
                square.centre + square.facing * 4.0,
            );
            let mut walker = Walker::at(world, start).unwrap();
            let mut go = |to: Vec2, seconds: f32| {
                for step in 0..(seconds * 15.0) as u32 {
                    let way = to - walker.feet.xz();
                    if way.length() < 0.4 {
                        break;
                    }
                    let before = walker.feet;
                    walker
                        .walk(world, way.normalize() * 4.0, 1.0 / 15.0)
                        .unwrap();
                    // As a person steps round a stall or a well.
                    if before.distance(walker.feet) < 0.08 && step > 3 && way.length() > 3.0 {
                        walker
                            .walk(world, way.normalize().perp() * 4.0, 0.3)
                            .unwrap();
                    }
                }
                walker.feet
            };
            let way = route(&streets, &squares, start, door + facing * 3.0);
            assert!(
                way[0] == start,
                "no street leads to the {} of {}",
                building.function,
                town.name
            );
            way.into_iter().for_each(|place| _ = go(place, 20.0));
            let feet = go(door - facing * 2.0, 4.0);
            assert!(
                feet.distance(building.door.into()) < 0.7,
                "{} {}: {feet} {:?}",
                town.name,
                building.function,
                building.door
            );
            assert!(
                (feet.xz() - door).dot(facing) > 0.0,
                "it walked through the wall"
            );
            doors += 1;
        }
    }
    assert!(doors >= 8, "{doors}");
}

/// The shortest way along some streets and across squares.
fn route(streets: &[Vec<Vec2>], squares: &[OrientedRect], from: Vec2, to: Vec2) -> Vec<Vec2> {
    let along = |line: &Vec<Vec2>| {
        Vec::from_iter(
            (0..)
                .map_while(|step| polyline::point_along(line, step as f32 * 2.0))
                .map(|(at, _)| at),
        )
    };
    let places = Vec::from_iter(
        [from]
            .into_iter()
            .chain(streets.iter().flat_map(along))
            .chain([to]),
    );
    let is_joined = |a: Vec2, b: Vec2| {
        a.distance(b) < if b == to { 7.0 } else { 4.5 }
            || squares
                .iter()
                .any(|square| [a, b].iter().all(|&at| square.grown(4.0).contains(at)))
    };
    let (mut before, mut ahead) = (
        vec![None; places.len()],
        std::collections::VecDeque::from([0]),
    );
    while let Some(here) = ahead.pop_front() {
        for next in 1..places.len() {
            if before[next].is_none() && is_joined(places[here], places[next]) {
                before[next] = Some(here);
                ahead.push_back(next);
            }
        }
    }
    let back = Vec::from_iter(std::iter::successors(Some(places.len() - 1), |&place| {
        before[place]
    }));
    back.into_iter().rev().map(|place| places[place]).collect()
}

#[test]
fn no_tree_rock_or_mine_stands_on_a_road_or_a_roof() {
    let (world, mut built, mut kinds) = (
        default_world(),
        Buckets::new(16.0, 4096.0),
        std::collections::BTreeSet::new(),
    );
    let layout = &world.parts.layout;
    layout
        .all_buildings()
        .for_each(|building| built.add(footprint(building)));
    let streets = layout
        .towns
        .iter()
        .flat_map(|town| &town.streets)
        .map(|street| (&street.points, street.width_m));
    for (points, width_m) in
        streets.chain(layout.roads.iter().map(|road| (&road.points, road.width_m)))
    {
        points
            .windows(2)
            .for_each(|pair| built.add(OrientedRect::along(flat(pair[0]), flat(pair[1]), width_m)));
    }
    for batch in world
        .parts
        .batches
        .iter()
        .filter(|batch| batch.header.category == Category::Nature)
    {
        kinds.insert(batch.header.generator.as_str());
        let check = |instance: Instance<'_>| {
            let at: Vec3 = batch.origin + instance.position;
            assert!(
                !built.overlaps(&OrientedRect::square(at.xz(), 1.5)),
                "{} at {at}",
                batch.header.generator
            );
            Ok(())
        };
        batch.each_instance(&mut Vec::new(), check).unwrap();
    }
    assert!(
        ["Broadleaf", "Conifer", "Outcrop", "Mine"]
            .iter()
            .all(|kind| kinds.contains(kind)),
        "{kinds:?}"
    );
}

#[test]
fn check_reports_each_overrun_with_its_costliest_scopes() {
    let shell = Shell::new();
    shell.json("new project --samples 257");
    assert_eq!(
        shell.json("check project")["problems"],
        serde_json::json!([])
    );
    shell.edit(
        "project/generators/house.xml",
        r#"name="House" budget=""#,
        r#"name="House" budget="9 "#,
    );
    let output = shell.run("check project");
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(
        output.status.code() == Some(1)
            && report.contains("at level 0, over its budget of 9")
            && report.contains("Casement"),
        "{report}"
    );
}
