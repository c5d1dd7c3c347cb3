//! Tests the drawn rivers, lakes and land.

use super::{Session, assert_reopens_equal, write_example_files};
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde_json::json;
use worldloom_runtime::World;
use worldloom_runtime::geometry::{Key, polyline};
use worldloom_runtime::world::layout::{River, RiverHead, RiverMouth, flat, flattened};

/// How far a river of the tested width may stray from the straight lines between its points.
const VALLEY_HALF_WIDTH_M: f32 = 120.0;

fn river_named<'a>(world: &'a World, name: &str) -> &'a River {
    let mut rivers = world.parts.layout.rivers.iter();
    rivers
        .find(|river| river.name.as_deref() == Some(name))
        .unwrap()
}

fn distance_to_line_m(at_m: Vec2, line_m: &[Vec2]) -> f32 {
    let to_side = |&[from, to]: &[Vec2; 2]| {
        let along = (at_m - from).dot(to - from) / from.distance_squared(to).max(1e-6);
        at_m.distance(from.lerp(to, along.clamp(0.0, 1.0)))
    };
    line_m.array_windows().map(to_side).fold(f32::MAX, f32::min)
}

/// Returns a wandering line that starts on high land, and takes no notice of the land after that.
fn random_line_m(key: Key, world: &World) -> Vec<Vec2> {
    let ground = &world.parts.ground;
    let mut starts =
        (0..).map(|attempt| (0.2 + 0.6 * key.with(attempt).unit_pair()) * ground.size_m);
    let mut line_m = vec![starts.find(|&at_m| ground.height_at(at_m) > 20.0).unwrap()];
    let heading = key.label("heading").unit() * std::f32::consts::TAU;
    for step in 0..4 {
        let turn = key.label("turn").with(step).unit() - 0.5;
        let next_m = line_m[line_m.len() - 1] + Vec2::from_angle(heading + turn) * 300.0;
        if ground.contains(next_m) {
            line_m.push(next_m);
        }
    }
    line_m
}

fn assert_flows_to_water(river: &River, world: &World, context: &str) {
    let ground = &world.parts.ground;
    for &[above, below] in river.points.array_windows() {
        assert!(below[1] <= above[1], "{context}: it climbs at {below:?}");
    }
    let mut buried = 0;
    for point in river.points.iter().copied().map(Vec3::from) {
        buried += usize::from(ground.height_at(point.xz()) > point.y + 0.5);
    }
    // A road's embankment or the lip of a fall may cover a point or two.
    assert!(
        buried * 50 <= river.points.len(),
        "{context}: {buried} points are underground"
    );

    let end_m = flat(river.points[river.points.len() - 1]);
    let is_on_edge = end_m.min(ground.size_m - end_m).min_element() < ground.cell_m().x;
    let is_in_water = ground.height_at(end_m) < world.water_level_m(end_m);
    assert!(is_on_edge || is_in_water, "{context}: it ends at {end_m}");
}

#[test]
fn on_twenty_seeds_a_drawn_river_keeps_to_its_line_runs_downhill_and_ends_in_water_or_at_the_edge()
{
    for seed in 0..20 {
        let mut session = Session::new(["isles", "highlands", "island", "desert"][seed % 4]);
        session.project.communities.clear();
        session.project.seed = seed as u32;
        let before = session.generate();
        let line_m = random_line_m(Key::new(seed as u64), &before.world);
        session
            .apply(json!([{"do": "add-river", "name": "Wend", "points": line_m, "width_m": 16}]));

        let after = session.generate();
        let river = river_named(&after.world, "Wend");
        let context = format!("seed {seed}");
        assert_flows_to_water(river, &after.world, &context);

        // It is led on beyond the line's end, and stops short of that in the sea.
        let course_m = flattened(&river.points);
        let end_m = line_m[line_m.len() - 1];
        for &at_m in course_m
            .iter()
            .take_while(|at_m| at_m.distance(end_m) > VALLEY_HALF_WIDTH_M)
        {
            let off_m = distance_to_line_m(at_m, &line_m);
            assert!(
                off_m < VALLEY_HALF_WIDTH_M,
                "{context}: {at_m} is {off_m} m off"
            );
        }
        for &at_m in &line_m {
            let is_dry =
                before.world.parts.ground.height_at(at_m) > before.world.water_level_m(at_m);
            let off_m = distance_to_line_m(at_m, &course_m);
            assert!(
                !is_dry || off_m < VALLEY_HALF_WIDTH_M,
                "{context}: it misses {at_m}"
            );
        }
        assert!(after.base.heights_m == before.base.heights_m);
    }
}

#[test]
fn a_river_that_crosses_itself_or_starts_in_the_sea_is_refused_with_the_place() {
    let mut session = Session::new("island");
    let river = |points| json!({"do": "add-river", "name": "Wend", "points": points});
    let looped = json!([[1500, 1500], [2500, 2500], [2500, 1500], [1500, 2500]]);
    session.refuses(river(looped), &["Wend", "crosses itself at [2000, 2000]"]);
    let from_sea = json!([[50, 50], [2000, 2000]]);
    session.refuses(river(from_sea), &["Wend", "starts in the sea, at [50, 50]"]);
}

#[test]
fn a_river_leaves_its_lake_falls_off_a_mesa_and_forks_into_a_delta() {
    let mut session = Session::new("blank");
    session.apply(json!([
        {"do": "set", "name": "base", "value": "coast"},
        {"do": "add-landform", "kind": "mesa", "height_m": 130,
         "points": [[1150, 500], [2050, 450], [2150, 1250], [1200, 1300]]},
        {"do": "add-lake", "name": "Tarn", "outline": [[1450, 700], [1800, 650], [1850, 950], [1500, 980]]},
        {"do": "add-river", "name": "Wend", "mouths": 3, "width_m": [10, 12, 16, 26],
         "points": [[1650, 850], [1700, 1300], [1800, 1900], [2200, 2600]]},
    ]));
    let world = session.generate().world;
    let layout = &world.parts.layout;

    let river = river_named(&world, "Wend");
    let lake = layout
        .lakes
        .iter()
        .find(|lake| lake.name.as_deref() == Some("Tarn"));
    assert_eq!(river.starts_at, RiverHead::Lake);
    assert_eq!(river.points[0][1], lake.unwrap().level_m);
    let drop_m = |&[top, foot]: &[usize; 2]| river.points[top][1] - river.points[foot][1];
    assert!(river.falls.iter().map(drop_m).any(|drop_m| drop_m > 30.0));

    let arms = Vec::from_iter(layout.rivers.iter().filter(|arm| arm.name == river.name));
    assert_eq!(arms.len(), 3);
    for arm in arms {
        assert_eq!(arm.ends_in, RiverMouth::Sea);
        assert_flows_to_water(arm, &world, "an arm");
    }
    assert_reopens_equal(&session.project, "with water");
}

#[test]
fn natural_rivers_join_a_drawn_one() {
    let mut session = Session::new("valley");
    session.apply(json!([{"do": "add-river", "name": "Wend", "points": [[300, 1100], [2500, 1200], [5120, 1100]]}]));
    let world = session.generate().world;
    let course_m = flattened(&river_named(&world, "Wend").points);
    let natural = world
        .parts
        .layout
        .rivers
        .iter()
        .filter(|river| river.name.is_none());
    let ends_m = natural.map(|river| flat(river.points[river.points.len() - 1]));
    assert!(
        ends_m
            .filter(|&end_m| distance_to_line_m(end_m, &course_m) < 20.0)
            .count()
            >= 2
    );
}

#[test]
fn each_kind_of_land_rises_where_it_is_drawn_and_removing_it_restores_the_ground() {
    let folder = tempfile::tempdir().unwrap();
    write_example_files(folder.path());
    let square = json!([[1500, 1500], [2500, 1500], [2500, 2500], [1500, 2500]]);
    let outlined = |kind| json!({"do": "add-landform", "kind": kind, "name": "It", "points": square, "height_m": 100});
    let ridge = json!({"do": "add-landform", "kind": "ridge", "name": "It", "height_m": 100,
                       "points": [[1500, 2000], [2500, 2000]]});
    let stamp = json!({"do": "add-stamp", "file": folder.path().join("heights.png"), "name": "It", "height_m": 150});

    let mut session = Session::new("blank");
    let bare = session.generate().world.parts.ground.clone();
    for edit in [
        ridge,
        outlined("mesa"),
        outlined("crater"),
        outlined("island"),
        stamp,
    ] {
        session.apply(json!([edit]));
        let ground = session.generate().world.parts.ground.clone();
        let rise_m = ground.heights_m.range().high - bare.heights_m.range().high;
        assert!((60.0..160.0).contains(&rise_m), "{edit}: {rise_m} m");
        assert_eq!(
            ground.height_at(Vec2::splat(300.0)),
            bare.height_at(Vec2::splat(300.0))
        );
        let middle_m = ground.height_at(Vec2::splat(2000.0)) - bare.height_at(Vec2::splat(2000.0));
        assert_eq!(
            middle_m < 0.3 * rise_m,
            edit["kind"] == "crater",
            "{edit}: {middle_m} m"
        );
        assert_reopens_equal(&session.project, &edit.to_string());

        session.apply(json!([{"do": "remove-landform", "landform": "It"}]));
        assert!(session.generate().world.parts.ground == bare);
    }
}

#[test]
fn a_frozen_town_dams_no_river() {
    let mut session = Session::new("valley");
    let before = session.generate().world;
    let layout = &before.parts.layout;
    let crosses = |centre_m: Vec2, world: &World| {
        let mut rivers = world.parts.layout.rivers.iter();
        rivers.any(|river| distance_to_line_m(centre_m, &flattened(&river.points)) < 150.0)
    };
    let mut towns = layout.towns.iter().filter(|town| town.radius_m > 150.0);
    let town = towns
        .find(|town| crosses(flat(town.centre), &before))
        .unwrap();
    let centre_m = flat(town.centre);
    let line_m = [
        centre_m - Vec2::Y * 700.0,
        centre_m - Vec2::Y * 20.0,
        centre_m + Vec2::X * 900.0,
    ];

    session.apply(json!([{"do": "freeze", "town": town.id}]));
    let frozen = session.generate().world;
    assert_eq!(frozen.parts.layout.lakes.len(), layout.lakes.len());
    assert!(crosses(centre_m, &frozen));

    session.apply(json!([{"do": "add-river", "name": "Wend", "points": line_m}]));
    let world = session.generate().world;
    let river = river_named(&world, "Wend");
    assert_flows_to_water(river, &world, "past a frozen town");
    assert!(polyline::length(&flattened(&river.points)) > 1500.0);
    assert_eq!(session.town(&town.id).buildings.len(), town.buildings.len());
}

#[test]
fn the_isles_are_several_islands_with_cliffs_and_with_flat_shores() {
    let mut session = Session::new("isles");
    session.project.terrain.samples = 513.0;
    let world = session.generate().world;
    let ground = &world.parts.ground;
    let mut is_land = ground.heights_m.map(|height_m| height_m > 0.0);

    let mut islands = 0;
    while let Some(first) = is_land.cells().iter().position(|&is_land| is_land) {
        let start = (first % is_land.width(), first / is_land.width());
        let island = is_land.flood(start, |cell| is_land[cell]);
        let mut samples = 0;
        for (is_land, &is_this) in is_land.cells_mut().iter_mut().zip(island.cells()) {
            *is_land &= !is_this;
            samples += usize::from(is_this);
        }
        islands += usize::from(samples > 1000);
    }
    assert!(islands >= 4, "{islands} islands");

    // The height 24 m east of each waterline that faces west.
    let mut rises_m = Vec::new();
    for row in ground.heights_m.cells().chunks(ground.heights_m.width()) {
        let shores = row.windows(4).filter(|run| run[0] <= 0.0 && run[1] > 0.0);
        rises_m.extend(shores.map(|run| run[3]));
    }
    assert!(rises_m.iter().filter(|&&rise_m| rise_m > 12.0).count() > 30);
    assert!(
        rises_m
            .iter()
            .filter(|&&rise_m| (0.0..2.0).contains(&rise_m))
            .count()
            > 30
    );
}

#[test]
fn a_low_island_stays_low_wherever_it_is_drawn_on_a_coast_of_cliffs() {
    const HEIGHT_M: f32 = 12.0;
    const HALF_SIDE_M: f32 = 130.0;
    let mut session = Session::new("blank");
    let settings = json!({"base": "coast", "seaward": 270, "hills": 200, "peak": 600, "shores": 100, "erosion": 0});
    for (name, value) in settings.as_object().unwrap() {
        session.apply(json!([{"do": "set", "name": name, "value": value}]));
    }
    let middles_m = Vec::from_iter((1..8).map(|row| Vec2::new(250.0, 500.0 * row as f32)));
    for &middle_m in &middles_m {
        let corners = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
        let points = corners.map(|corner| middle_m + corner * HALF_SIDE_M);
        session.apply(json!([{"do": "add-landform", "kind": "island", "points": points, "height_m": HEIGHT_M}]));
    }

    let ground = session.generate().world.parts.ground.clone();
    for middle_m in middles_m {
        let height_m = ground.height_at(middle_m);
        assert!(height_m < 1.5 * HEIGHT_M, "{height_m} m at {middle_m}");
        assert!(height_m > 0.0, "{height_m} m at {middle_m}");
    }
}
