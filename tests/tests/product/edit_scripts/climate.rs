//! Tests the climate, the biomes, snow, and the plants that grow from them.

use super::Session;
use crate::fixtures::fixture;
use crate::invariants::footprint;
use glam::{Vec2, Vec3Swizzles};
use serde_json::json;
use std::collections::BTreeSet;
use worldloom_authoring::export::{ExportOptions, ExportRegion};
use worldloom_authoring::{Project, census};
use worldloom_runtime::catalogue::Table;
use worldloom_runtime::geometry::{Buckets, Colour, OrientedRect};
use worldloom_runtime::world::layout::{flat, flattened};
use worldloom_runtime::world::plants::{self, Grower, Plant};
use worldloom_runtime::world::{Category, PlaneScale};
use worldloom_runtime::{Inflater, Mesh, World};

/// The colour of `RoofSnow` in the presets.
const SNOW: Colour = Colour::hex(0xeef2f5);

fn biome_at(world: &World, at_m: [f32; 2]) -> &str {
    let fraction = Vec2::from(at_m) / world.config.size_m;
    let biomes = world
        .config
        .catalogue
        .biomes
        .iter()
        .zip(&world.parts.maps.biomes);
    &biomes
        .max_by_key(|(_, plane)| plane.nearest(fraction))
        .unwrap()
        .0
        .name
}

fn all_plants(world: &World) -> Vec<Plant> {
    let grower = Grower::new(world);
    plants::cells(world)
        .into_iter()
        .flat_map(|cell| grower.grow(cell))
        .collect()
}

fn set_climate(session: &mut Session, north_c: f32, south_c: f32, rain_mm: f32) {
    session.apply(json!([
        {"do": "set", "name": "northTemperature", "value": north_c},
        {"do": "set", "name": "southTemperature", "value": south_c},
        {"do": "set", "name": "rainfall", "value": rain_mm},
    ]));
}

#[test]
fn warmth_and_rain_choose_the_biome_and_the_brush_overrides_them() {
    let mut session = Session::new("blank");
    let climates = [
        (-12.0, 500.0, "tundra"),
        (0.0, 600.0, "taiga"),
        (12.0, 750.0, "grassland"),
        (12.0, 1600.0, "forest"),
        (20.0, 400.0, "scrub"),
        (28.0, 100.0, "desert"),
    ];
    for (warmth_c, rain_mm, biome) in climates {
        set_climate(&mut session, warmth_c, warmth_c, rain_mm);
        assert_eq!(biome_at(&session.generate().world, [2000.0; 2]), biome);
    }

    session.apply(json!([{"do": "paint", "layer": "biome", "value": "marsh", "points": [[1000, 1000]], "diameter_m": 900}]));
    let world = session.generate().world;
    assert_eq!(biome_at(&world, [1000.0; 2]), "marsh");
    assert_eq!(biome_at(&world, [3000.0; 2]), "desert");
    let grows = |generator, min, max| {
        world
            .instances_in(min, max)
            .iter()
            .any(|plant| plant.generator == generator)
    };
    assert!(grows("Reeds", [900.0; 2], [1100.0; 2]) && !grows("Cactus", [900.0; 2], [1100.0; 2]));
    assert!(grows("Cactus", [2000.0; 2], [3000.0; 2]));
}

#[test]
fn it_is_colder_in_the_north_and_on_a_ridge_and_drier_behind_the_ridge() {
    let mut session = Session::new("blank");
    set_climate(&mut session, 0.0, 20.0, 1000.0);
    session.apply(json!([
        {"do": "add-landform", "kind": "ridge", "points": [[2000, 0], [2000, 4096]], "height_m": 250},
    ]));
    for (wind, windward, lee) in [(270, 0.33, 0.65), (90, 0.65, 0.33)] {
        session.apply(json!([{"do": "set", "name": "wind", "value": wind}]));
        let world = session.generate().world;
        let maps = &world.parts.maps;
        let warmth_c = |x, z| PlaneScale::TEMPERATURE_C.at(&maps.temperature, Vec2::new(x, z));
        let rain_mm = |x| PlaneScale::RAIN_MM.at(&maps.rain, Vec2::new(x, 0.5));
        assert!(warmth_c(0.1, 0.05) + 15.0 < warmth_c(0.1, 0.95));
        assert!(warmth_c(0.49, 0.5) + 6.0 < warmth_c(0.1, 0.5));
        assert!(rain_mm(lee) < 0.8 * rain_mm(windward), "wind from {wind}");
    }
}

#[test]
fn snow_lies_on_roofs_at_every_level_only_where_it_lies_on_the_ground_and_no_wheat_grows_in_it() {
    let mut session = Session::new("blank");
    set_climate(&mut session, -14.0, 24.0, 700.0);
    session.apply(json!([
        {"do": "add-community", "name": "Folk", "at": [2000, 2000], "towns": 0},
        {"do": "add-town", "name": "Rime", "at": [2000, 900], "radius_m": 110},
        {"do": "add-town", "name": "Balm", "at": [2000, 3000], "radius_m": 110},
    ]));
    let world = session.generate().world;

    let mut checked = BTreeSet::new();
    for (index, batch) in world.parts.batches.iter().enumerate() {
        if batch.header.category != Category::Buildings || batch.header.town.is_empty() {
            continue;
        }
        let is_north = batch.origin.z < 2000.0;
        checked.insert(is_north);
        for level in 0..world.level_count() {
            let mut mesh = Mesh::default();
            Inflater::default()
                .inflate(&world, index, level, &mut mesh)
                .unwrap();
            let is_snow = |&material: &u16| world.materials()[usize::from(material)].colour == SNOW;
            assert_eq!(
                mesh.materials.iter().any(is_snow),
                is_north,
                "{:?} at level {level}",
                batch.header
            );
        }
    }
    assert_eq!(checked.len(), 2);

    let layout = &world.parts.layout;
    let fields = layout
        .fields
        .iter()
        .filter(|field| layout.town(&field.town).is_ok());
    let (north, south): (Vec<_>, Vec<_>) = fields.partition(|field| field.outline[0][1] < 2000.0);
    assert!(!north.is_empty() && north.iter().all(|field| field.crop == "fallow"));
    assert!(south.iter().any(|field| field.crop == "wheat"));
}

#[test]
fn a_world_of_30_km_has_as_many_plants_to_the_square_kilometre_as_one_of_3_km() {
    let per_km2 = |side_km: f32, seed: u32| {
        let mut session = Session::new("blank");
        session.project.seed = seed;
        session.project.terrain.width_m = side_km * 1000.0;
        session.project.terrain.depth_m = side_km * 1000.0;
        let world = session.generate().world;
        assert!(world.parts.batches.is_empty(), "plants are not stored");
        census::plant_count(&session.project, &world) as f32 / side_km.powi(2)
    };
    let large = per_km2(30.0, 0);
    assert!(large > 1000.0);
    for seed in 1..=5 {
        let small = per_km2(3.0, seed);
        assert!(
            (small / large - 1.0).abs() < 0.2,
            "{small} and {large} a km²"
        );
    }
}

#[test]
fn a_world_of_400_km_has_its_plants_estimated_and_thinned_for_export_with_a_warning() {
    let mut session = Session::new("blank");
    session.project.terrain.width_m = 400_000.0;
    session.project.terrain.depth_m = 400_000.0;
    let world = session.generate().world;
    assert!(census::is_estimated(&world));
    let per_km2 = census::plant_count(&session.project, &world) / (400 * 400);
    assert!((1000..3000).contains(&per_km2), "{per_km2}");

    let options = ExportOptions {
        tiles: 8,
        ..ExportOptions::default()
    };
    let region = ExportRegion::all(&world, &options).unwrap()[36];
    assert!(region.thinning_warning().unwrap().contains("1 plant in 4"));
    let whole = census::estimate_within(&world, region.bounds_m());
    let share = region.instances().len() as f32 / whole as f32;
    assert!((0.2..0.3).contains(&share), "{share}");
}

/// Indexes the roofs, the streets, the roads and the rivers.
fn taken_ground(world: &World) -> Buckets<OrientedRect> {
    let layout = &world.parts.layout;
    let mut taken = Buckets::new(32.0, world.config.size_m.max_element());
    for building in layout.all_buildings() {
        taken.add(footprint(building));
    }
    let streets = layout.towns.iter().flat_map(|town| &town.streets);
    let ways = streets.map(|street| (&street.points, street.width_m));
    for (points, width_m) in
        ways.chain(layout.roads.iter().map(|road| (&road.points, road.width_m)))
    {
        for &[from, to] in flattened(points).array_windows() {
            taken.add(OrientedRect::along(from, to, width_m));
        }
    }
    for river in &layout.rivers {
        for (&[from, to], &width_m) in river.points.array_windows().zip(&river.widths_m) {
            taken.add(OrientedRect::along(flat(from), flat(to), width_m));
        }
    }
    taken
}

#[test]
fn no_plant_stands_on_a_road_a_roof_or_water_and_the_presets_grow_many_species() {
    let mut species = BTreeSet::new();
    for (seed, preset) in ["isles", "highlands", "desert", "valley", "island"]
        .into_iter()
        .enumerate()
    {
        let mut session = Session::new(preset);
        session.project.seed = seed as u32;
        let world = session.generate().world;
        let taken = taken_ground(&world);
        let grown = all_plants(&world);
        assert!(grown.len() > 5000);
        for plant in grown {
            let at_m = plant.position.xz();
            assert!(
                !taken.overlaps(&OrientedRect::square(at_m, 1.0)),
                "{preset}: {plant:?}"
            );
            assert!(
                plant.position.y > world.water_level_m(at_m),
                "{preset}: {plant:?}"
            );
            species.insert(plant.species);
        }
    }
    assert!(species.len() >= 20, "{} species", species.len());
}

#[test]
fn paint_on_a_large_world_is_as_fine_as_its_heights() {
    let mut session = Session::new("blank");
    session.apply(json!([
        {"do": "set", "name": "width", "value": 16384},
        {"do": "set", "name": "depth", "value": 16384},
        {"do": "set", "name": "samples", "value": 2049},
        {"do": "paint", "layer": "ground", "value": "sand", "points": [[8000, 8000], [8000, 9000]], "diameter_m": 20},
    ]));
    let sand = session.project.ground_paint.get("sand").unwrap();
    let at = |east_m: f32| sand.nearest(Vec2::new(east_m, 8500.0) / 16384.0);
    assert!(at(8000.0) > 200);
    assert_eq!([at(7984.0), at(8016.0)], [0, 0]);
}

#[test]
fn a_project_of_format_1_has_biomes_only_once_it_asks_for_them_and_keeps_its_land() {
    let mut session = Session::new("blank");
    session.project = Project::open(fixture("eroded-project")).unwrap();
    let before = session.generate();
    assert_eq!(before.world.config.catalogue.names(Table::Biomes).len(), 1);
    assert!(all_plants(&before.world).is_empty());

    session.apply(json!([{"do": "use-biomes"}]));
    let after = session.generate();
    assert!(all_plants(&after.world).len() > 1000);
    assert!(after.base.heights_m == before.base.heights_m);
    super::assert_reopens_equal(&session.project, "with biomes");
    session.refuses(json!({"do": "use-biomes"}), &["has biomes already"]);
}
