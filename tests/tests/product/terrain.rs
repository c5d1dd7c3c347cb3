//! Tests the base terrain, which is the heights before sculpting: generating, eroding, caching and
//! importing it.

use crate::worlds::{save_new, world_of};
use crate::{Shell, empty_land, heights_of};
use glam::Vec2;
use worldloom_authoring::Project;
use worldloom_authoring::edit::{Scale, use_height_map};
use worldloom_authoring::generate::terrain::drainage::Drainage;
use worldloom_authoring::project::{BaseShape, HeightMap};
use worldloom_runtime::World;
use worldloom_runtime::geometry::{Grid, HeightField, Key, Region, ValueRange};
use worldloom_runtime::world::picture;

fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| {
        (sum + f64::from(value), count + 1.0)
    });
    (sum / count) as f32
}

fn mean_difference_m(a: &HeightField, b: &HeightField) -> f32 {
    let points = Region::whole(a.heights_m.size())
        .samples()
        .map(|(x, z)| a.sample_point(x, z));
    mean(points.map(|point| (point.y - b.height_at(Vec2::new(point.x, point.z))).abs()))
}

/// Returns a blank project with a PNG file imported as its height map.
fn with_map(shell: &Shell, png: Vec<u8>, scale: Scale) -> Project {
    let mut project = empty_land("blank", 513.0);
    shell.write("map.png", png);
    let map = HeightMap::from_file(&shell.path("map.png"), Default::default()).unwrap();
    use_height_map(&mut project, map, scale).unwrap();
    project
}

#[test]
fn each_base_reaches_its_peak_is_an_island_on_request_and_is_the_same_land_at_any_resolution() {
    let mut lands = Vec::new();
    for &(name, base) in BaseShape::NAMES {
        let mut project = empty_land("island", 129.0);
        project.terrain.base = base;
        project.terrain.depth_m = 3000.0;
        project.terrain.rivers = 0.0;
        let world = world_of(&project);
        let coarse = heights_of(&project);
        assert_eq!(coarse.heights_m.size(), (129, 95).into());
        assert_eq!(world.height_range_m.high, project.terrain.peak_m);

        project.terrain.samples = 300.0;
        let difference_m = mean_difference_m(&coarse, &heights_of(&project));
        assert!(world.is_island() || base == BaseShape::Coast, "{name}");
        assert!(
            difference_m < project.terrain.peak_m / 70.0,
            "{name}: {difference_m} m"
        );
        assert!(
            lands
                .iter()
                .all(|other| mean_difference_m(&coarse, other) > 12.0),
            "{name}"
        );
        lands.push(coarse);
    }
}

fn eroded_highlands(erosion: f32, scree_degrees: f32) -> HeightField {
    let mut project = empty_land("highlands", 129.0);
    project.terrain.erosion = erosion;
    project.terrain.scree_degrees = scree_degrees;
    project.terrain.rivers = 0.0;
    heights_of(&project)
}

/// Returns the mean depth of water if every hollow were filled until it spills.
fn mean_ponding_m(land: &HeightField) -> f32 {
    let drainage = Drainage::new(&land.heights_m, land.cell_m(), 0.0, Key::default());
    let heights_m = land.heights_m.cells().iter().enumerate();
    mean(heights_m.map(|(sample, height_m)| (drainage.spill_m(sample) - height_m).max(0.0)))
}

fn steep_fraction(land: &HeightField) -> f32 {
    const STEEP_GRADIENT: f32 = 0.8;
    let samples = Region::whole(land.heights_m.size()).samples();
    mean(samples.map(|(x, z)| f32::from(land.sample_gradient(x, z).length() > STEEP_GRADIENT)))
}

#[test]
fn erosion_drains_hollows() {
    let eroded = eroded_highlands(70.0, 38.0);
    let uneroded = eroded_highlands(0.0, 38.0);

    assert!(mean_ponding_m(&eroded) < mean_ponding_m(&uneroded) / 3.0);
}

#[test]
fn a_low_scree_angle_leaves_gentler_slopes() {
    let low_angle = eroded_highlands(70.0, 20.0);
    let high_angle = eroded_highlands(70.0, 80.0);

    assert!(steep_fraction(&low_angle) < steep_fraction(&high_angle) / 2.0);
}

#[test]
fn the_saved_base_is_used_until_its_own_settings_change() {
    let shell = Shell::new();
    let project = empty_land("island", 129.0);
    save_new(&project, &shell.path("p"));
    assert!(heights_of(&Project::open(shell.path("p")).unwrap()) == heights_of(&project));

    // As if another release had made level land, 77 m high, from the same settings.
    let recipe = picture::source(&shell.read("p/layers/land.png"));
    shell.write(
        "p/layers/land.png",
        picture::encode_with_source(&Grid::filled(129, 129, [128_u8, 77, 0]), recipe.as_deref())
            .unwrap(),
    );
    let mut opened = Project::open(shell.path("p")).unwrap();
    opened.terrain.sea_level_m = 5.0;
    opened.terrain.rivers = 10.0;
    assert_eq!(
        heights_of(&opened).heights_m.range(),
        ValueRange {
            low: 77.0,
            high: 77.0
        }
    );

    opened.terrain.erosion += 1.0;
    assert!(heights_of(&opened).heights_m.range().high > 300.0);
}

#[test]
fn the_levels_of_a_16_bit_ramp_survive_import_saving_and_building() {
    let shell = Shell::new();
    shell.write(
        "ramp.png",
        picture::encode(&Grid::from_fn(256, 256, |x, _| 1000 + x as u16)).unwrap(),
    );
    shell.json("new p --preset blank --heightmap ramp.png --height-range 0,600");
    shell.json("build p --out built");
    let world = World::open(shell.path("built")).unwrap();
    assert!(world.parts.ground.heights_m.cells()[..256].is_sorted_by(|a, b| a < b));
}

#[test]
fn an_8_bit_map_gets_a_warning_and_loses_its_terraces() {
    let shell = Shell::new();
    let true_m = |x: usize, z: usize| (x as f32 * 0.11 + z as f32 * 0.03) * 10.0;
    let png = picture::encode(&Grid::from_fn(257, 257, |x, z| {
        [(true_m(x, z) / 10.0).round() as u8]
    }))
    .unwrap();
    let mut project = with_map(
        &shell,
        png,
        Scale {
            height_range_m: Some([0.0, 2550.0]),
            ..Scale::default()
        },
    );
    let largest_step_m = |project: &Project| {
        let heights_m = heights_of(project).heights_m;
        (20..230)
            .map(|x| heights_m[(x + 1, 128)] - heights_m[(x, 128)])
            .fold(0.0, f32::max)
    };

    assert!(largest_step_m(&project) < 1.5);

    project.height_map.as_mut().unwrap().smooths_terraces = false;
    assert!(largest_step_m(&project) > 9.9);

    let created = shell.json("new p --heightmap map.png --height-range 0,2550");
    assert!(created["warnings"].to_string().contains("terraces 10.0 m"));
}

#[test]
fn an_imported_map_is_left_as_it_is_until_it_is_flipped_detailed_or_eroded() {
    let shell = Shell::new();
    let png = picture::encode(&Grid::from_fn(20, 20, |x, z| (x * 1000 + z * 300) as u16)).unwrap();
    let project = with_map(
        &shell,
        png,
        Scale {
            extremes_m: [Some(10.0), Some(1310.0)],
            ..Scale::default()
        },
    );
    let changed = |change: fn(&mut Project, &mut HeightMap)| {
        let mut project = project.clone();
        let mut map = project.height_map.clone().unwrap();
        change(&mut project, &mut map);
        project.height_map = Some(map);
        heights_of(&project)
    };
    let corners = |land: &HeightField| {
        [(0, 0), (512, 0), (0, 512), (512, 512)].map(|corner| land.heights_m[corner].round())
    };

    let plain = heights_of(&project);
    assert_eq!(corners(&plain), [10.0, 1010.0, 310.0, 1310.0]);

    let flipped_east_west = changed(|_, map| map.flips.east_west = true);
    assert_eq!(corners(&flipped_east_west), [1010.0, 10.0, 1310.0, 310.0]);

    let flipped_north_south = changed(|_, map| map.flips.north_south = true);
    assert_eq!(corners(&flipped_north_south), [310.0, 1310.0, 10.0, 1010.0]);

    let detailed = changed(|_, map| map.detail = 50.0);
    assert!((1.0..40.0).contains(&mean_difference_m(&plain, &detailed)));

    let eroded = changed(|project, _| project.terrain.erosion = 50.0);
    assert!(mean_difference_m(&plain, &eroded) > 1.0);
}

/// Asserts that no corner of a building is under the sea, on Worldloom's own triangles or on
/// bilinearly interpolated heights, as another program may read them.
pub fn assert_buildings_are_dry(world: &World) {
    let ground = &world.parts.ground;
    assert!(world.parts.layout.building_count() > 100);
    for building in world.parts.layout.all_buildings() {
        for corner_m in building.footprint.iter().copied().map(glam::Vec2::from) {
            let place = corner_m / ground.cell_m();
            let sample = |east: isize, south: isize| {
                ground
                    .heights_m
                    .clamped(place.x as isize + east, place.y as isize + south)
            };
            let row =
                |south| sample(0, south) + (sample(1, south) - sample(0, south)) * place.x.fract();
            let bilinear_m = row(0) + (row(1) - row(0)) * place.y.fract();

            let height_m = bilinear_m.min(ground.height_at(corner_m));
            assert!(
                height_m >= world.sea_level_m(),
                "{} at {height_m} m",
                building.id
            );
        }
    }
}

#[test]
fn no_corner_of_a_house_on_a_low_ragged_coast_is_under_the_sea() {
    const SIDE: usize = 129;
    let shell = Shell::new();
    let mut grid = format!("ncols {SIDE}\nnrows {SIDE}\nxllcorner 0\nyllcorner 0\ncellsize 25\n");
    for index in 0..SIDE * SIDE {
        // Land that is barely dry, and pitted with inlets.
        let key = worldloom_runtime::geometry::Key::new(index as u64);
        let is_sea = index % SIDE < 8 || key.below(14) == 0;
        grid += &format!(
            "{} ",
            if is_sea {
                -1.0
            } else {
                key.with(1).between(1.5, 3.5)
            }
        );
    }
    shell.write("coast.asc", grid);

    for seed in 1..=3 {
        shell.json(&format!(
            "new p --heightmap coast.asc --samples {SIDE} --sea-level 0 --seed {seed} --force"
        ));
        shell.json("build p --out world");
        assert_buildings_are_dry(&World::open(shell.path("world")).unwrap());
    }
}
