//! Tests that the preset `marches` holds all that the manual says, and that the manual prints its
//! script.

use glam::Vec2;
use serde_json::Value;
use std::sync::LazyLock;
use worldloom_authoring::Project;
use worldloom_authoring::generate::{Generated, Pipeline};
use worldloom_runtime::world::GroundPainter;
use worldloom_runtime::world::layout::{Layout, RiverHead, RiverMouth, flat};

const PAGE: &str = include_str!("../../../docs/marches.md");
const SCRIPT: &str = include_str!("../../../presets/worlds/marches.json");

static MARCHES: LazyLock<Generated> = LazyLock::new(|| {
    let project = Project::preset("marches").unwrap();
    Pipeline::default().generate(&project, &|_| true).unwrap()
});

fn layout() -> &'static Layout {
    &MARCHES.world.parts.layout
}

#[test]
fn the_manual_prints_the_whole_script() {
    let edits_in = |text: &str| serde_json::from_str::<Vec<Value>>(text).unwrap();
    let fenced = PAGE.split("```").skip(1).step_by(2);
    let parts = fenced.filter_map(|listing| listing.strip_prefix("json"));

    assert_eq!(Vec::from_iter(parts.flat_map(edits_in)), edits_in(SCRIPT));
}

#[test]
fn every_edit_shows_and_nothing_is_warned_of() {
    let warnings = Vec::from_iter(MARCHES.warnings.iter().map(ToString::to_string));
    assert_eq!(warnings, [""; 0]);
    assert!(MARCHES.unapplied.is_empty());
}

#[test]
fn the_coast_runs_from_snow_past_a_delta_to_scrub() {
    let world = &MARCHES.world;
    let painter = GroundPainter::new(world);
    for (at_m, expected) in [
        (Vec2::new(3000.0, 850.0), "taiga"),
        (Vec2::new(1950.0, 2600.0), "marsh"),
        (Vec2::new(3000.0, 7400.0), "scrub"),
    ] {
        let biome = &world.config.catalogue.biomes[painter.biomes_at(at_m).main()];
        assert_eq!(biome.name, expected);
    }
    assert!(painter.is_snowy(Vec2::new(2300.0, 500.0)));

    let rivers = layout().rivers.iter();
    let arms = Vec::from_iter(rivers.filter(|river| river.name.as_deref() == Some("Wend")));
    assert!(arms[0].starts_at == RiverHead::Lake && !arms[0].falls.is_empty());
    assert_eq!(arms.len(), 5);
    assert!(arms.iter().all(|arm| arm.ends_in == RiverMouth::Sea));
}

#[test]
fn each_town_and_site_is_of_its_kind() {
    let layout = layout();
    let town = |name: &str| layout.town(name).unwrap();
    for (name, pattern) in [
        ("Fort Rime", "grid"),
        ("Herring Strand", "linear"),
        ("Montalba", "hill"),
    ] {
        assert_eq!(town(name).pattern, pattern);
    }

    let capital = town("Kingshaven");
    let buildings_in = |kind: &'static str| {
        let buildings = capital.buildings.iter();
        buildings.filter(move |building| building.district.as_deref() == Some(kind))
    };
    for kind in ["docks", "castle", "temple", "market", "slum"] {
        assert!(buildings_in(kind).next().is_some(), "{kind}");
    }
    assert!(buildings_in("castle").all(|building| building.door[1] > capital.centre[1] + 15.0));
    assert!(!layout.quays.is_empty());
    assert_eq!(layout.ferries.len(), 2);

    for town in &layout.towns {
        let is_ruined = town.buildings.iter().any(|built| built.ruin.is_some());
        assert_eq!(is_ruined, town.name == "Merrow", "{}", town.name);
    }
    for kind in ["farmstead", "monastery", "camp", "mine"] {
        assert!(layout.sites.iter().any(|site| site.kind == kind), "{kind}");
    }
}

#[test]
fn one_player_starts_in_the_inn_and_the_others_in_the_open() {
    let layout = layout();
    let housed_in = Vec::from_iter(layout.markers.iter().map(|marker| {
        let mut buildings = layout.all_buildings();
        let around = buildings.find(|building| building.covers(flat(marker.position)));
        around.map(|building| (building.title(), building.enterable))
    }));

    assert_eq!(housed_in, [Some(("The Ferryman", true)), None, None]);
    let mut buildings = layout.all_buildings();
    let inn = buildings.find(|building| building.title() == "The Ferryman");
    assert_eq!(inn.unwrap().function, "inn");
}
