//! Tests scripted edits to settings, terrain and painted layers.

use super::{Session, assert_reopens_equal, write_example_files};
use glam::{Vec2, vec2};
use serde_json::json;
use worldloom_authoring::edit::{
    self, Brush, Edit, LiveStroke, Paint, PaintLayer, SculptGround, SculptMode, Set, WorldSource,
};
use worldloom_authoring::project::{NATURAL_DENSITY, TERRITORY_UNCLAIMED};

/// Opens a plain with no rivers or lakes, which would alter the sculpted heights.
fn dry_plain() -> Session {
    let mut session = Session::new("blank");
    session.project.terrain.rivers = 0.0;
    session.project.terrain.lakes = 0.0;
    session
}

fn assert_near(actual_m: f32, expected_m: f32) {
    assert!(
        (actual_m - expected_m).abs() < 0.02,
        "{actual_m} m is not {expected_m} m"
    );
}

#[test]
fn set_changes_each_kind_of_setting() {
    let mut session = Session::new("blank");
    session.apply(json!([
        {"do": "set", "name": "seed", "value": 4_294_967_295_u32},
        {"do": "set", "name": "seaLevel", "value": -2.5},
        {"do": "set", "name": "base", "value": "ridged"},
        {"do": "set", "name": "island", "value": true},
        {"do": "set", "name": "cliff", "value": 55},
        {"do": "set", "name": "level2", "value": 40},
        {"do": "set", "name": "rainfall", "value": 400},
    ]));

    let project = &session.project;
    assert_eq!(project.seed, u32::MAX);
    assert_eq!(project.terrain.sea_level_m, -2.5);
    assert_eq!(project.terrain.base.name(), "ridged");
    assert!(project.terrain.island);
    assert_eq!(project.colouring.cliff_degrees, 55.0);
    assert_eq!(project.viewing.switches_px, [90.0, 40.0, 12.0]);
    assert_eq!(project.climate.rainfall_mm, 400.0);
    assert_eq!(
        Edit::from(Set::new("seaLevel", 1.0)).undo_name(),
        "change sea level"
    );
}

#[test]
fn wrong_settings_are_errors_that_say_what_is_valid() {
    let mut session = Session::new("blank");
    let set = |name: &str, value| json!({"do": "set", "name": name, "value": value});
    session.refuses(set("peak", json!(9001)), &["peak", "10 to 9000 m"]);
    session.refuses(set("peak", json!(1e300)), &["peak", "10 to 9000 m"]);
    session.refuses(set("peak", json!("400")), &["peak", "a number"]);
    session.refuses(set("hills", json!(2.5)), &["whole number"]);
    session.refuses(set("seed", json!(-1)), &["0 to 4294967295"]);
    session.refuses(set("sealevel", json!(1)), &["did you mean `seaLevel`"]);
    session.refuses(set("base", json!("ridge")), &["did you mean `ridged`"]);
    session.refuses(set("lowest", json!(1)), &["height map"]);
    session.refuses(
        json!({"do": "change-band", "band": "upland", "from": 0.6}),
        &["0.006 to 0.48"],
    );
}

#[test]
fn raising_and_lowering_change_the_height_by_exactly_what_is_given() {
    let mut session = dry_plain();
    let places_m = [
        [1003.0, 1007.0],
        [2000.0, 3000.0],
        [2777.0, 3000.0],
        [3000.0, 2500.0],
        [500.0, 3500.0],
        [1500.0, 1007.0],
    ];
    let before_m = places_m.map(|at_m| session.height_m(at_m));

    let reports = session.apply(json!([
        {"do": "sculpt", "brush": "raise", "points": [[1003, 1007]], "diameter_m": 600,
         "height_m": 40},
        {"do": "sculpt", "brush": "raise", "diameter_m": 300, "height_m": 25,
         "points": [[2000, 3000], [3000, 3000], [3000, 2500], [3000, 3000]]},
        {"do": "sculpt", "brush": "lower", "points": [[500, 3500]], "diameter_m": 10,
         "height_m": 3},
    ]));

    let gains_m = [40.0, 25.0, 25.0, 25.0, -3.0, 0.0];
    for (index, at_m) in places_m.into_iter().enumerate() {
        assert_near(session.height_m(at_m) - before_m[index], gains_m[index]);
    }
    assert!(reports[0].notes.is_empty());
    assert!(reports[2].notes[0].contains("widened"));
}

#[test]
fn flattening_sets_the_given_height() {
    let mut session = dry_plain();
    session.apply(json!([
        {"do": "sculpt", "brush": "flatten", "points": [[2000, 2000]], "diameter_m": 400,
         "height_m": 77},
    ]));
    assert_near(session.height_m([2040.0, 1990.0]), 77.0);
}

#[test]
fn a_drag_and_a_script_give_the_same_layers() {
    let mut session = Session::new("island");
    let generated = session.generate();
    let shown = || WorldSource::Shown {
        generated: Some(&generated),
        is_current: true,
    };
    let path_m = [
        vec2(1500.0, 1500.0),
        vec2(1900.0, 1700.0),
        vec2(1900.0, 1700.0),
        vec2(-300.0, 2000.0),
    ];
    let strokes: [fn(Vec<Vec2>) -> Edit; 4] = [
        |points| SculptGround::new(SculptMode::Raise, Brush::default(), points).into(),
        |points| SculptGround::new(SculptMode::Erode, Brush::default(), points).into(),
        |points| SculptGround::new(SculptMode::Ramp, Brush::default(), points).into(),
        |points| PaintLayer::new(Paint::Vegetation(0), Brush::default(), points).into(),
    ];

    for stroke in strokes {
        let mut dragged = session.project.clone();
        let mut live = LiveStroke::begin(&stroke(vec![path_m[0]]), &mut dragged, shown()).unwrap();
        live.extend(&mut dragged, path_m[1]);
        // Holding the brush still equals a repeated point, and an invalid point is ignored.
        live.dwell(&mut dragged);
        live.extend(&mut dragged, Vec2::NAN);
        live.extend(&mut dragged, path_m[3]);

        let mut scripted = session.project.clone();
        let world = WorldSource::Generate(&mut session.pipeline);
        edit::apply(&stroke(path_m.into()), &mut scripted, world).unwrap();
        assert!(dragged == scripted && dragged != session.project);
    }
}

#[test]
fn a_script_can_paint_every_layer() {
    let mut session = Session::new("blank");
    let dab = |layer: &str, value: &str| {
        json!({
            "do": "paint", "layer": layer, "value": value,
            "points": [[1024, 1024]], "diameter_m": 400,
        })
    };
    session.apply(json!([
        dab("community", "unclaimed"),
        dab("resource", "iron"),
        dab("ground", "rock"),
        dab("biome", "marsh"),
        dab("vegetation", "clear"),
        dab("zone", "forbid"),
    ]));

    let project = &session.project;
    // Layers are sampled by fraction of the world's size.
    let place = Vec2::splat(0.25);
    assert_eq!(project.territory.nearest(place), TERRITORY_UNCLAIMED);
    for (layers, name) in [
        (&project.resources, "iron"),
        (&project.ground_paint, "rock"),
        (&project.biome_paint, "marsh"),
    ] {
        let painted = Vec::from_iter(layers.painted());
        assert_eq!(painted.len(), 1);
        assert_eq!(painted[0].0, name);
        assert_eq!(painted[0].1.nearest(place), 255);
        assert_eq!(painted[0].1.nearest(place * 2.0), layers.blank());
    }
    assert_eq!(project.resources.blank(), NATURAL_DENSITY);
    assert_eq!(project.vegetation.nearest(place), 0);
    assert_eq!(project.zones.nearest(place), 255);

    session.refuses(dab("resource", "irn"), &["did you mean `iron`"]);
    let mut far_away = dab("zone", "allow");
    far_away["points"] = json!([[0, 0], [1e12, 0]]);
    session.refuses(far_away, &["far outside the world"]);
}

#[test]
fn a_height_map_is_cropped_flipped_and_scaled() {
    let folder = tempfile::tempdir().unwrap();
    write_example_files(folder.path());
    let mut session = Session::new("blank");
    session.apply(json!([{
        "do": "import-height-map", "file": folder.path().join("heights.png"),
        "crop": [0, 0, 256, 128], "height_range_m": [10, 265], "cell_size_m": 10,
        "flip_east_west": true, "keep_terraces": true,
    }]));

    assert_eq!(session.project.size_m(), vec2(2550.0, 1270.0));
    assert_near(session.height_m([550.0, 600.0]), 210.0);
    assert_reopens_equal(&session.project, "with a height map");

    session.apply(json!([{"do": "remove-height-map"}]));
    assert_eq!(session.project.terrain.erosion, 50.0);
}
