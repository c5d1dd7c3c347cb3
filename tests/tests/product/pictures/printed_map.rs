//! The printed map: its names, its furniture, its layers and its themes.

use crate::{Shell, default_world};
use glam::Vec2;
use worldloom_authoring::map::{MapLayer, MapSheet, MapTheme, MapView, Mark, SheetStyle};
use worldloom_authoring::{Project, generate};

const SIZE_PX: [usize; 2] = [1400, 1000];

fn labels_of(sheet: &MapSheet) -> Vec<(&str, Vec2)> {
    let labels = sheet.marks.iter().filter_map(|mark| match mark {
        Mark::Label { text, centre, .. } => Some((text.as_str(), *centre)),
        _ => None,
    });
    labels.collect()
}

#[test]
fn a_sheet_has_its_furniture_and_names_everything_in_its_place() {
    // This seed has lakes.
    let mut project = Project::preset("isles").unwrap();
    project.seed = 1;
    let world = &generate::world(&project).unwrap();
    let sheet = MapSheet::of(world, None, SIZE_PX, &SheetStyle::default());
    let labels = labels_of(&sheet);
    let view = MapView::fitting(world.config.size_m, sheet.ground.size().as_vec2());
    let place_of = |wanted: &str| {
        let label = labels.iter().find(|(text, _)| *text == wanted);
        view.to_metres(
            label
                .unwrap_or_else(|| panic!("{wanted} is not on the map"))
                .1,
        )
    };

    for text in [
        world.config.name.as_str(),
        "N",
        "500 m",
        "Border",
        "Road",
        "Woods",
    ] {
        place_of(text);
    }
    for town in &world.parts.layout.towns {
        let away_m = place_of(&town.name).distance(Vec2::new(town.centre[0], town.centre[2]));
        assert!(away_m < town.radius_m + 300.0, "{}", town.name);
    }
    for community in &world.config.communities {
        let at_m = place_of(&community.name.to_uppercase());
        assert_eq!(world.community_at(at_m.into()).unwrap().1, community.name);
        assert!(world.parts.ground.height_at(at_m) > world.sea_level_m());
    }
    let has = |kind: &str| labels.iter().any(|(text, _)| text.contains(kind));
    assert!(has(" River") && has("Lake ") && (has(" Bay") || has(" Harbour")));
}

#[test]
fn a_towns_sheet_names_its_landmarks_and_its_districts() {
    let world = default_world();
    let town = world.parts.layout.largest_town().unwrap();
    let sheet = MapSheet::of(world, Some(town), SIZE_PX, &SheetStyle::default());
    let texts = Vec::from_iter(labels_of(&sheet).into_iter().map(|(text, _)| text));
    for text in [town.name.as_str(), "Castle", "Temple", "MARKET", "Houses"] {
        assert!(texts.contains(&text), "{text} in {texts:?}");
    }
}

#[test]
fn each_layer_and_the_theme_change_the_sheet() {
    let world = default_world();
    let size_px = [600, 500];
    let usual = MapSheet::of(world, None, size_px, &SheetStyle::default());
    let differs = |style: &SheetStyle| {
        let sheet = MapSheet::of(world, None, size_px, style);
        sheet.marks != usual.marks || sheet.ground != usual.ground
    };
    assert!(differs(&SheetStyle {
        theme: MapTheme::Parchment,
        ..SheetStyle::default()
    }));
    for layer in MapLayer::ON_SHEET {
        let mut style = SheetStyle::default();
        style.layers.set(layer, !style.layers.shows(layer));
        // This world has no markers.
        assert_eq!(differs(&style), layer != MapLayer::Gameplay, "{layer:?}");
    }
}

#[test]
fn markers_are_printed_only_on_request() {
    let shell = Shell::new();
    shell.json("new plain --preset blank --samples 129");
    shell.write(
        "spawn.json",
        r#"[{"do": "add-marker", "name": "Player start", "at": [1500, 1500]}]"#,
    );
    shell.json("edit plain --script spawn.json");
    let svg = |flags: &str| {
        shell.json(&format!(
            "export plain --to map --out map --resolution 64 {flags}"
        ));
        shell.read_text("map/map.svg")
    };

    let usual = svg("");
    assert!(usual.contains(">N<") && !usual.contains("Player start"));
    let chosen = svg("--theme parchment --show gameplay --hide compass,frame");
    assert!(!chosen.contains(">N<") && chosen.contains("Player start"));
}
