//! Walks the editor's character, which rapier moves, from the street into every room.

use super::{interior_of, open_everything, open_world, place};
use crate::buildings::built_in;
use crate::real_footprints::footprints;
use crate::worlds::world_of;
use glam::{Vec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;
use serde_json::json;
use std::collections::BTreeSet;
use worldloom::features::preview::Walker;
use worldloom_runtime::geometry::polyline;
use worldloom_runtime::world::layout::{Building, corners, flat};
use worldloom_runtime::{Door, Interior, World};

const SPEED_M_S: f32 = 3.0;
const STEP_S: f32 = 1.0 / 30.0;
const ARRIVAL_M: f32 = 0.06;
/// A leg may take this many times as long as it would on open ground, and this many steps more.
const SLACK: f32 = 3.0;
const SPARE_STEPS: usize = 20;
/// The walk starts this far before a door, and more where its steps are high.
const STREET_M: f32 = 1.8;
const DOORSTEP_M: f32 = 0.7;
const RUN_PER_RISE: f32 = 1.25;
const ON_FLOOR_M: f32 = 0.12;

/// Walks straight at each point of a way in turn, with no help.
fn follow(
    walker: &mut Walker,
    world: &World,
    way: impl IntoIterator<Item = Vec2>,
) -> Result<(), String> {
    for target in way {
        let steps = SLACK * walker.feet.xz().distance(target) / (SPEED_M_S * STEP_S);
        for _ in 0..steps as usize + SPARE_STEPS {
            let offset = target - walker.feet.xz();
            if offset.length() < ARRIVAL_M {
                break;
            }
            walker
                .walk(world, (offset / STEP_S).clamp_length_max(SPEED_M_S), STEP_S)
                .unwrap();
        }
        if walker.feet.xz().distance(target) > 2.0 * ARRIVAL_M {
            return Err(format!("stuck at {} on the way to {target}", walker.feet));
        }
    }
    Ok(())
}

/// Returns where the street is before a doorway.
fn street_before(world: &World, door: Vec3, outward: Vec2) -> Vec2 {
    let beyond_steps = |ground_at: Vec2| {
        let rise_m = door.y - world.ground_height_m(ground_at.into());
        door.xz() + outward * STREET_M.max(rise_m * RUN_PER_RISE + 0.6)
    };
    // The ground may fall away under the steps.
    beyond_steps(beyond_steps(door.xz()))
}

/// Returns the way from the street to an outer door. One behind a gate or an arcade is reached
/// through the building's front.
fn approach(world: &World, building: &Building, door: &Door) -> Vec<Vec2> {
    let (front, outward) = (Vec3::from(building.door), Vec2::from(building.facing));
    let mut before = street_before(world, door.position.into(), -Vec2::from(door.facing));
    let doorstep = flat(door.position) - Vec2::from(door.facing) * DOORSTEP_M;
    if !building.covers(doorstep) {
        return vec![before];
    }
    if !building.covers(before) {
        before = doorstep;
    }
    let depth_m = (front.xz() - before).dot(outward);
    vec![
        street_before(world, front, outward),
        front.xz() - outward * depth_m,
        before,
    ]
}

/// Walks to every room, and fails unless the walker then stands on its floor, within its walls.
fn walk_every_room(world: &World, building: &Building, interior: &Interior) -> Result<(), String> {
    let mut reached: Vec<Option<Vec3>> = vec![None; interior.rooms.len()];
    let arrive = |walker: &Walker, index: usize| {
        let room = &interior.rooms[index];
        let is_inside = polyline::encloses(&corners(&room.outline[0]), walker.feet.xz());
        if !is_inside || (walker.feet.y - room.spot[1]).abs() > ON_FLOOR_M {
            return Err(format!(
                "{} is not in the {} at {:?}",
                walker.feet, room.kind, room.spot
            ));
        }
        Ok(Some(walker.feet))
    };
    let flattened = |way: &[[f32; 3]]| Vec::from_iter(way.iter().map(|&point| flat(point)));

    let mut last_walker = None;
    for door in interior.doors.iter().filter(|door| door.from.is_none()) {
        let way = approach(world, building, door);
        let mut walker = Walker::on(world, world.parts.ground.point_at(way[0])).unwrap();
        follow(
            &mut walker,
            world,
            way.into_iter().chain(flattened(&door.way)),
        )
        .map_err(|cause| format!("from the street, {cause}"))?;
        reached[door.to] = arrive(&walker, door.to)?;
        last_walker = Some(walker);
    }
    let mut walker =
        last_walker.ok_or_else(|| format!("it has no way in: {:?}", building.footprint))?;

    let doors = interior
        .doors
        .iter()
        .filter_map(|door| Some((door.from?, door.to, &door.way)));
    let stairs = interior
        .stairs
        .iter()
        .map(|stairs| (stairs.from, stairs.to, &stairs.way));
    let mut links = Vec::from_iter(doors.chain(stairs));
    while let Some(next) = links.iter().position(|&(from, ..)| reached[from].is_some()) {
        let (from, to, way) = links.remove(next);
        // It goes on from where it once stood, rather than walk back there.
        walker.feet = reached[from].unwrap();
        follow(&mut walker, world, flattened(way))
            .map_err(|cause| format!("to the {}, {cause}", interior.rooms[to].kind))?;
        reached[to] = arrive(&walker, to)?;
    }
    match reached.iter().position(Option::is_none) {
        Some(room) => Err(format!(
            "nothing leads to the {}",
            interior.rooms[room].kind
        )),
        None => Ok(()),
    }
}

/// Asserts that every room of every building is reached, and returns the interiors.
pub fn assert_all_walkable(world: &World, buildings: &[&Building]) -> Vec<Interior> {
    let interiors: Vec<Interior> = buildings
        .par_iter()
        .map(|building| interior_of(world, building))
        .collect();
    let walk = |(building, interior): (&&Building, &Interior)| {
        let cause = walk_every_room(world, building, interior).err()?;
        Some(format!(
            "{} {} {}: {cause}",
            building.style, building.blueprint, building.id
        ))
    };
    let failures: Vec<String> = buildings
        .par_iter()
        .zip(&interiors)
        .filter_map(walk)
        .collect();

    let rooms: usize = interiors.iter().map(|interior| interior.rooms.len()).sum();
    let short = interiors
        .iter()
        .filter(|interior| !reaches_the_top(interior))
        .count();
    println!(
        "{} buildings with {rooms} rooms; {short} have a storey with no stairs",
        buildings.len()
    );
    assert!(
        failures.is_empty(),
        "{} failed:\n{}",
        failures.len(),
        failures.join("\n")
    );
    interiors
}

fn reaches_the_top(interior: &Interior) -> bool {
    interior
        .rooms
        .iter()
        .any(|room| room.storey + 1 == interior.storey_count)
}

#[test]
fn every_room_is_reached_in_every_function_of_every_style() {
    let mut project = built_in();
    open_everything(&mut project);
    for (row, style) in project.read_styles().unwrap().iter().enumerate() {
        let kinds = style.landmarks.iter().chain(&style.buildings);
        let kinds = BTreeSet::from_iter(kinds.map(|kind| (&kind.function, &kind.blueprint)));
        for (column, (function, blueprint)) in kinds.into_iter().enumerate() {
            let at = [200 + 150 * column, 400 + 300 * row];
            let turn = (37 * column + 71 * row) % 360;
            place(
                &mut project,
                json!({"blueprint": blueprint, "name": function, "style": style.name, "at": at, "turn": turn}),
            );
        }
    }
    let world = world_of(&project);
    let buildings = Vec::from_iter(world.parts.layout.all_buildings());
    assert!(buildings.len() > 90, "{}", buildings.len());

    let interiors = assert_all_walkable(&world, &buildings);
    for (building, interior) in buildings.iter().zip(&interiors) {
        // A tower that narrows may be too small for stairs at its top.
        let narrows = ["Mill", "Lighthouse"].contains(&building.blueprint.as_str());
        assert!(
            narrows || reaches_the_top(interior),
            "{} {}",
            building.style,
            building.blueprint
        );
    }
}

#[test]
fn every_room_is_reached_in_a_sample_of_the_default_worlds_buildings() {
    const SAMPLE: usize = 200;
    let world = open_world();
    let all = Vec::from_iter(world.parts.layout.all_buildings());
    assert!(all.iter().all(|building| building.enterable));
    let stride = all.len() / SAMPLE;
    let sample = Vec::from_iter(all.iter().copied().step_by(stride));
    let interiors = assert_all_walkable(world, &sample);
    let whole = interiors
        .iter()
        .filter(|interior| reaches_the_top(interior))
        .count();
    assert!(
        whole * 10 >= sample.len() * 9,
        "{whole} of {}",
        sample.len()
    );
}

#[test]
#[ignore = "needs the samples"]
fn every_room_is_reached_on_real_footprints() {
    const SAMPLE: usize = 200;
    const SPACING_M: f32 = 170.0;
    const COLUMNS: usize = 20;
    let mut project = built_in();
    open_everything(&mut project);
    let styles = project.read_styles().unwrap();
    let all = footprints();
    for (index, outline) in all.iter().step_by(all.len() / SAMPLE).enumerate() {
        // Each stands alone, since with no streets its door might face a neighbour.
        let cell = Vec2::new((index % COLUMNS) as f32, (index / COLUMNS) as f32);
        let moved = Vec::from_iter(
            outline
                .iter()
                .map(|corner| corner - outline[0] + (cell + 2.0) * SPACING_M),
        );
        let style = &styles[index % styles.len()];
        let kinds = style.buildings.iter().chain(&style.landmarks);
        let shaped = ["Temple", "Mill", "Lighthouse", "Tent", "Keep", "Castle"];
        let kinds = Vec::from_iter(kinds.filter(|kind| !shaped.contains(&kind.blueprint.as_str())));
        let kind = kinds[index / styles.len() % kinds.len()];
        let fields = json!({
            "blueprint": kind.blueprint, "name": kind.function, "style": style.name,
            "outline": moved, "storeys": 1 + index % 3,
        });
        place(&mut project, fields);
    }
    let world = world_of(&project);
    let buildings = Vec::from_iter(world.parts.layout.all_buildings());
    assert!(buildings.len() >= SAMPLE);
    assert_all_walkable(&world, &buildings);
}
