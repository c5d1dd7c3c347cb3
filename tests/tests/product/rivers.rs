//! Tests generated rivers, lakes and springs.

use crate::invariants::is_in_a_river;
use crate::worlds::world_of;
use crate::{default_world, empty_land, heights_of};
use glam::Vec2;
use worldloom_authoring::project::{BaseShape, Project};
use worldloom_runtime::World;
use worldloom_runtime::geometry::{Grid, Region};
use worldloom_runtime::world::layout::{River, RiverHead, RiverMouth, flat};

/// The percentage of a river's points at which the ground must lie below the water.
const MIN_BEDDED_PERCENT: usize = 90;
const MAX_INVERTED_TRIANGLE_PERCENT: usize = 2;

/// Returns whether a river really ends in the sea, lake, edge or river that `ends_in` names.
fn reaches_its_mouth(world: &World, river: &River, larger_rivers: &[River]) -> bool {
    let ground = &world.parts.ground;
    let mouth = *river.points.last().unwrap();
    let surface_m = mouth[1];
    let at_m = flat(mouth);
    let is_under_water = ground.height_at(at_m) < surface_m;
    match river.ends_in {
        RiverMouth::Sea => is_under_water && surface_m == world.sea_level_m(),
        RiverMouth::Lake => is_under_water && surface_m == world.water_level_m(at_m),
        RiverMouth::Edge => at_m.min(ground.size_m - at_m).min_element() < 0.01,
        RiverMouth::River => larger_rivers
            .iter()
            .any(|larger| larger.points.contains(&mouth)),
    }
}

fn check_rivers(world: &World, case: &str) {
    let ground = &world.parts.ground;
    let rivers = &world.parts.layout.rivers;
    for (index, river) in rivers.iter().enumerate() {
        let name = format!("{case}: river {index}");
        let points = &river.points;
        assert!(
            reaches_its_mouth(world, river, &rivers[..index]),
            "{name} does not reach the {:?}",
            river.ends_in
        );
        assert!(
            points.is_sorted_by(|above, below| above[1] >= below[1]),
            "{name} runs uphill"
        );
        assert!(river.widths_m.is_sorted(), "{name} narrows");

        let bedded = points
            .iter()
            .filter(|&&point| ground.height_at(flat(point)) < point[1])
            .count();
        assert!(
            bedded * 100 >= (points.len() - 1) * MIN_BEDDED_PERCENT,
            "{name} has no bed"
        );
    }

    let water = world.water_mesh();
    let inverted = water
        .triangles()
        .filter(|[a, b, c]| (b - a).cross(c - a).y < 0.0)
        .count();
    assert!(inverted * 100 <= water.triangle_count() * MAX_INVERTED_TRIANGLE_PERCENT);
}

/// Returns a project whose resolution, base shape, size and erosion all vary with the seed.
fn varied_land(seed: usize) -> Project {
    let mut project = empty_land("island", [129.0, 200.0, 257.0][seed % 3]);
    project.seed = seed as u32;
    let terrain = &mut project.terrain;
    terrain.base = BaseShape::NAMES[seed / 2 % 3].1;
    terrain.island = seed.is_multiple_of(2);
    terrain.depth_m = if seed.is_multiple_of(5) {
        2500.0
    } else {
        4096.0
    };
    terrain.erosion = if seed.is_multiple_of(7) { 0.0 } else { 50.0 };
    project
}

#[test]
fn on_twenty_seeds_every_river_runs_downhill_in_a_bed_to_the_sea_a_lake_or_the_edge() {
    let mut mouths = Vec::new();
    for seed in 0..20 {
        let world = world_of(&varied_land(seed));
        let rivers = &world.parts.layout.rivers;

        assert!(rivers.len() >= 3, "seed {seed}");
        check_rivers(&world, &format!("seed {seed}"));
        mouths.extend(rivers.iter().map(|river| river.ends_in));
    }

    for kind in [
        RiverMouth::Sea,
        RiverMouth::Lake,
        RiverMouth::Edge,
        RiverMouth::River,
    ] {
        assert!(mouths.contains(&kind), "{kind:?}");
    }
}

/// Returns a plain that slopes down to the east, with a groove along its middle and one spring at
/// the top.
fn valley() -> Project {
    let mut project = empty_land("blank", 129.0);
    project.sculpt = project
        .sculpt
        .enlarged(project.grid_size(), &Grid::filled(2, 2, 0.0));
    project
        .sculpt
        .edit(Region::whole(project.grid_size()), |x, z, sample| {
            sample.lifted((128 - x) as f32 * 0.5 + z.abs_diff(64) as f32 * 0.8)
        });
    project.terrain.rivers = 0.0;
    project.springs.added = vec![Vec2::new(0.1, 0.5)];
    project
}

/// Returns the largest distance of any river from the valley's centre line.
fn max_offset_from_centre_m(rivers: &[River]) -> f32 {
    rivers
        .iter()
        .flat_map(|river| &river.points)
        .map(|point| (point[2] - 2048.0).abs())
        .fold(0.0, f32::max)
}

#[test]
fn a_spring_starts_a_river_and_a_dam_diverts_it_and_forms_a_lake() {
    let mut project = valley();
    let before = world_of(&project);
    let [river] = &before.parts.layout.rivers[..] else {
        panic!("one spring makes one river")
    };
    assert_eq!(
        (river.starts_at, river.ends_in),
        (RiverHead::Spring, RiverMouth::Edge)
    );
    assert!(before.parts.layout.lakes.is_empty());
    assert!(max_offset_from_centre_m(&before.parts.layout.rivers) < 100.0);

    let dam = Region {
        first: (70, 52).into(),
        end: (74, 77).into(),
    };
    project.sculpt.edit(dam, |_, _, sample| sample.lifted(60.0));
    let after = world_of(&project);
    check_rivers(&after, "dammed");
    let cell_m = 32.0;
    let behind_dam = Vec2::new(66.0, 64.0) * cell_m;
    assert!(after.water_level_m(behind_dam) > after.parts.ground.height_at(behind_dam) + 5.0);
    assert!(max_offset_from_centre_m(&after.parts.layout.rivers) > 380.0);

    project.terrain.lakes = 0.0;
    let drained = world_of(&project);
    check_rivers(&drained, "drained");
    assert!(drained.parts.layout.lakes.is_empty());
}

#[test]
fn a_dried_spring_loses_its_river_and_the_others_stay() {
    let mut project = empty_land("highlands", 129.0);
    let sources = |project: &Project| -> Vec<Vec2> {
        let world = world_of(project);
        let natural = world
            .parts
            .layout
            .rivers
            .iter()
            .filter(|river| river.starts_at == RiverHead::Source);
        natural.map(|river| flat(river.points[0])).collect()
    };
    let before = sources(&project);
    project.springs.removed.push(project.fraction_of(before[0]));
    let after = sources(&project);
    assert!(after.len() == before.len() - 1);
    assert!(before[1..].iter().all(|source| after.contains(source)));
}

#[test]
fn a_blank_plain_is_dry_and_level() {
    let project = empty_land("blank", 129.0);
    let range_m = heights_of(&project).heights_m.range();
    assert!(range_m.low == range_m.high);
    assert!(world_of(&project).water_mesh().triangle_count() == 0);
}

#[test]
fn no_house_stands_in_a_river_or_a_lake() {
    let world = default_world();
    let layout = &world.parts.layout;
    check_rivers(world, "the default world");

    for house in layout.towns.iter().flat_map(|town| &town.buildings) {
        for &corner in &house.footprint {
            let at_m = Vec2::from(corner);
            assert!(world.parts.ground.height_at(at_m) > world.water_level_m(at_m));
            assert!(!is_in_a_river(layout, at_m), "{}", house.id);
        }
    }
}
