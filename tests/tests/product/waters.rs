use crate::{empty_land, heights_of};
use glam::Vec2;
use worldloom_authoring::project::{Base, Project};
use worldloom_runtime::World;
use worldloom_runtime::geometry::{Grid, Region};
use worldloom_runtime::world::layout::{River, RiverHead, RiverMouth, flat};

/// Judges by the ground and the water themselves, and not by what the river says of its mouth.
fn check_rivers(world: &World, case: &str) {
    let (ground, rivers) = (&world.parts.ground, &world.parts.layout.rivers);
    for (index, river) in rivers.iter().enumerate() {
        let mouth @ [_, surface_m, _] = *river.points.last().unwrap();
        let at_m = flat(mouth);
        let arrives = match river.ends_in {
            RiverMouth::Sea => {
                ground.height_at(at_m) < world.sea_level_m() && surface_m == world.sea_level_m()
            }
            RiverMouth::Lake => {
                ground.height_at(at_m) < surface_m && world.water_level_m(at_m) == surface_m
            }
            RiverMouth::Edge => at_m.min(ground.size_m - at_m).min_element() < 0.01,
            RiverMouth::River => rivers[..index]
                .iter()
                .any(|larger| larger.points.contains(&mouth)),
        };
        assert!(
            arrives,
            "{case}: river {index} does not reach the {:?} at {at_m}",
            river.ends_in
        );
        assert!(
            river
                .points
                .is_sorted_by(|above, below| above[1] >= below[1]),
            "{case}: river {index} runs uphill"
        );
        assert!(river.widths_m.is_sorted(), "{case}: river {index} narrows");
        let bedded = river
            .points
            .iter()
            .filter(|&&point| ground.height_at(flat(point)) < point[1])
            .count();
        assert!(
            bedded * 10 >= (river.points.len() - 1) * 9,
            "{case}: river {index} has no bed"
        );
    }
    assert!(
        world
            .water_mesh()
            .triangles()
            .filter(|[a, b, c]| (b - a).cross(c - a).y < 0.0)
            .count()
            * 50
            <= world.water_mesh().triangle_count()
    );
}

#[test]
fn on_twenty_seeds_every_river_runs_downhill_in_a_bed_to_the_sea_a_lake_or_the_edge() {
    let mut mouths = Vec::new();
    for seed in 0..20 {
        let mut project = empty_land("isles", [129.0, 200.0, 257.0][seed % 3]);
        (project.seed, project.terrain.base) = (seed as u32, Base::NAMES[seed / 2 % 3].1);
        (project.terrain.island, project.terrain.depth_m) =
            (seed % 2 == 0, if seed % 5 == 0 { 2500.0 } else { 4096.0 });
        project.terrain.erosion = if seed % 7 == 0 { 0.0 } else { 50.0 };
        let world = worldloom_authoring::generate::world(&project).unwrap();
        assert!(world.parts.layout.rivers.len() >= 3, "seed {seed}");
        check_rivers(&world, &format!("seed {seed}"));
        mouths.extend(world.parts.layout.rivers.iter().map(|river| river.ends_in));
    }
    assert!(
        [
            RiverMouth::Sea,
            RiverMouth::Lake,
            RiverMouth::Edge,
            RiverMouth::River
        ]
        .iter()
        .all(|kind| mouths.contains(kind))
    );
}

/// A plain that falls to the east, with a groove down its middle and one spring at its head.
fn valley() -> Project {
    let mut project = empty_land("blank", 129.0);
    project.sculpt = project
        .sculpt
        .enlarged(project.grid_size(), &Grid::filled(2, 2, 0.0));
    project
        .sculpt
        .edit(Region::whole(project.grid_size()), |x, z, mould| {
            mould.lifted((128 - x) as f32 * 0.5 + z.abs_diff(64) as f32 * 0.8)
        });
    (project.terrain.rivers, project.springs.added) = (0.0, vec![Vec2::new(0.1, 0.5)]);
    project
}

fn farthest_aside_m(rivers: &[River]) -> f32 {
    rivers
        .iter()
        .flat_map(|river| &river.points)
        .map(|point| (point[2] - 2048.0).abs())
        .fold(0.0, f32::max)
}

#[test]
fn a_spring_starts_a_river_which_a_dam_turns_aside_and_backs_up_into_a_lake() {
    let mut project = valley();
    let before = worldloom_authoring::generate::world(&project).unwrap();
    let [river] = &before.parts.layout.rivers[..] else {
        panic!("one spring makes one river")
    };
    assert_eq!(
        (river.starts_at, river.ends_in),
        (RiverHead::Spring, RiverMouth::Edge)
    );
    assert!(
        before.parts.layout.lakes.is_empty()
            && farthest_aside_m(&before.parts.layout.rivers) < 100.0
    );

    project.sculpt.edit(
        Region {
            first: (70, 52).into(),
            end: (74, 77).into(),
        },
        |_, _, mould| mould.lifted(60.0),
    );
    let after = worldloom_authoring::generate::world(&project).unwrap();
    check_rivers(&after, "dammed");
    let behind_dam = Vec2::new(66.0, 64.0) * 32.0;
    assert!(after.water_level_m(behind_dam) > after.parts.ground.height_at(behind_dam) + 5.0);
    assert!(farthest_aside_m(&after.parts.layout.rivers) > 380.0);

    project.terrain.lakes = 0.0;
    let drained = worldloom_authoring::generate::world(&project).unwrap();
    check_rivers(&drained, "drained");
    assert!(drained.parts.layout.lakes.is_empty());
}

#[test]
fn a_dried_source_loses_its_river_and_the_others_stay() {
    let mut project = empty_land("highlands", 129.0);
    let sources = |project: &Project| -> Vec<Vec2> {
        let world = worldloom_authoring::generate::world(&project).unwrap();
        let natural = world
            .parts
            .layout
            .rivers
            .iter()
            .filter(|river| river.starts_at == RiverHead::Source);
        natural.map(|river| flat(river.points[0])).collect()
    };
    let before = sources(&project);
    project.springs.dried.push(project.share_of(before[0]));
    let after = sources(&project);
    assert!(
        after.len() == before.len() - 1 && before[1..].iter().all(|source| after.contains(source))
    );
}

#[test]
fn a_blank_plain_is_dry_and_level() {
    let project = empty_land("blank", 129.0);
    let (low_m, high_m) = heights_of(&project).heights_m.range();
    assert!(
        low_m == high_m
            && worldloom_authoring::generate::world(&project)
                .unwrap()
                .water_mesh()
                .triangle_count()
                == 0
    );
}

#[test]
fn no_house_stands_in_a_river_or_a_lake() {
    let world = worldloom_authoring::generate::world(&Project::preset("isles").unwrap()).unwrap();
    let layout = &world.parts.layout;
    check_rivers(&world, "the default world");
    for corner in layout
        .towns
        .iter()
        .flat_map(|town| &town.buildings)
        .flat_map(|house| &house.footprint)
    {
        let at_m = Vec2::from(*corner);
        let mut water = layout
            .rivers
            .iter()
            .flat_map(|river| river.points.iter().zip(&river.widths_m));
        assert!(world.parts.ground.height_at(at_m) > world.water_level_m(at_m));
        assert!(water.all(|(&point, width_m)| flat(point).distance(at_m) > width_m / 2.0));
    }
}
