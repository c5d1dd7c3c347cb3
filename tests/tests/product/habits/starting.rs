//! Starting: the last project, the presets' pictures, and a first town for each new community.

use super::*;
use crate::Shell;
use crate::editor::{MemoryStorage, preferences_of};
use eframe::CreationContext;
use egui_kittest::kittest::{NodeT, Queryable};
use worldloom::shell::Editor;
use worldloom_runtime::geometry::Key;

fn resumed(stored: &MemoryStorage) -> Editor {
    let mut creation = CreationContext::_new_kittest(egui::Context::default());
    creation.storage = Some(stored);
    Editor::resume(&creation, None).unwrap()
}

#[test]
fn the_last_project_is_reopened_or_else_a_new_world_says_why_not() {
    let shell = Shell::new();
    let mut editor = editor_with(three_things());
    editor.save_as(&shell.path("last"));
    let stored = preferences_of(editor.state_mut());

    let reopened = resumed(&stored);
    assert!(**reopened.document.project() == *editor.project());
    assert_eq!(reopened.document.disk.folder(), Some(&*shell.path("last")));

    shell.edit("last/project.xml", "<Terrain", "<Terrane");
    let fresh = resumed(&stored);
    assert!(fresh.document.disk.folder().is_none());
    assert!(
        fresh
            .document
            .messages
            .failure
            .as_ref()
            .unwrap()
            .contains("project.xml")
    );
}

#[test]
fn new_shows_a_different_picture_of_each_preset_at_once() {
    let mut editor = editor_with(json!([]));
    editor.press(egui::Modifiers::COMMAND, egui::Key::N);
    let textures = editor.harness.ctx.tex_manager();
    let cards = Vec::from_iter(
        editor
            .harness
            .query_all_by_label_contains("Start from ")
            .map(|card| card.accesskit_node().label().unwrap()),
    );
    assert!(cards.len() > 5);
    for card in cards {
        let textures = textures.read();
        let mut pictures = textures.allocated().map(|(_, picture)| picture);
        assert!(
            pictures.any(|picture| card == format!("Start from {}", picture.name)
                && picture.resolution[0] > 200),
            "{card}"
        );
    }
}

#[test]
fn on_any_sculpted_island_each_of_three_new_communities_gets_a_town() {
    for seed in 0..8 {
        let key = Key::new(seed);
        let mut script = vec![json!({"do": "set", "name": "seaLevel", "value": 20})];
        for stroke in 0..1 + seed % 3 {
            let key = key.with(stroke);
            let point = |index| MIDDLE_M + (key.with(index).unit_pair() - 0.5) * 900.0;
            script.push(json!({
                "do": "sculpt", "brush": "raise", "points": [point(0), point(1), point(2)],
                "diameter_m": key.between(900.0, 1600.0), "height_m": key.label("height").between(30.0, 160.0),
            }));
        }
        let mut project = empty_land("blank", 257.0);
        let mut pipeline = Pipeline::default();
        let mut apply = |script: Value| {
            let script = Script::read("script", script.to_string().as_bytes()).unwrap();
            script.apply(&mut project, &mut pipeline).unwrap();
            pipeline.generate(&project, &|_| true).unwrap()
        };
        apply(script.into());
        for count in 1..=3 {
            let generated = apply(json!([{"do": "add-community"}]));
            let towns = &generated.world.parts.layout.towns;
            let capitals = towns
                .iter()
                .filter(|town| town.capital && town.buildings.len() >= 5);
            assert_eq!(
                capitals.count(),
                count,
                "seed {seed}: {:?}",
                generated.townless
            );
        }
    }
}
