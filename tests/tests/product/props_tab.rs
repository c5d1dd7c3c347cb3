//! Tests the Props tab: breeding models from a kit of parts, keeping one as a generator, and
//! placing it in the world.

use crate::Shell;
use crate::kits::import_pylon;
use egui::{Key, Modifiers};
use glam::Vec2;
use worldloom_authoring::Project;
use worldloom_authoring::breed::Population;
use worldloom_authoring::generate::save_project;
use worldloom_authoring::store::Replace;
use worldloom_tests::editor::Driver;
use worldloom_tests::glb;

fn population(editor: &Driver) -> &Population {
    &editor.project().breeding.population
}

/// Counts the world's props that use one generator.
fn prop_count(editor: &Driver, generator: &str) -> usize {
    let props = editor.world().parts.layout.props.iter();
    props.filter(|prop| prop.generator == generator).count()
}

/// Saves and reopens a copy of the project, bypassing the editor, whose work stays unsaved.
fn save_copy(editor: &Driver, shell: &Shell, folder: &str) -> Project {
    save_project(editor.project(), &shell.path(folder), Replace::Nothing).unwrap();
    Project::open(shell.path(folder)).unwrap()
}

/// Crosses two shrines, plays their child's keyhole drop, and keeps the child as `SunShrine`.
fn breed_and_keep_shrine(editor: &mut Driver) {
    editor.click("Props tab");
    editor.fill_number("Trait seed", "208");
    let parents = population(editor).candidates.clone();

    editor.click("Pick candidate 1 as a parent");
    editor.click("Pick candidate 5 as a parent");
    editor.click("Breed from the parents that you picked");
    let child = &population(editor).candidates[2];
    assert_eq!(child.seeds.traits, 208);
    assert_eq!(*child, parents[0].crossover(&parents[4]));
    assert!(editor.shows("Generation 2"));

    editor.click_each(&["Candidate 3", "Watch the best orientation"]);
    editor.wait_until(|editor| {
        editor.shows("The model fell through") || editor.shows("The model got stuck")
    });

    editor.fill_text("Name", "sun shrine");
    editor.click("Keep");
}

#[test]
fn a_shrine_is_bred_kept_placed_made_a_monument_saved_and_undone() {
    let shell = Shell::new();
    let mut editor = Driver::start("island");
    breed_and_keep_shrine(&mut editor);

    editor.click("Save the model as a GLB file");
    editor.give_file(&shell.path("shrine.glb"));
    assert!(glb::named(&glb::read(&shell.path("shrine.glb")), "SunShrine").len() > 100);

    editor.click_each(&["Monument of…", "Skarvold"]);
    editor.press(Modifiers::NONE, Key::Escape);
    editor.click("Place the model on the map");
    editor.click_at(editor.map_position(Vec2::new(2100.0, 2300.0)));
    let towns = editor.world().parts.layout.towns.iter();
    let skarvold_towns = towns.filter(|town| town.community.cell() == 2).count();
    assert_eq!(prop_count(&editor, "SunShrine"), 1);
    assert_eq!(prop_count(&editor, "SunShrineMonument"), skarvold_towns);
    // The other communities keep their wells.
    assert!(prop_count(&editor, "Well") > 5);

    assert!(save_copy(&editor, &shell, "project") == *editor.project());
    shell.json("export project --to gltf --town Asknes --out out");
    let nodes = glb::read(&shell.path("out/world.glb"));
    assert!(
        nodes
            .iter()
            .any(|node| node.path.contains("SunShrineMonument"))
    );

    editor.click_each(&[
        "Props tab",
        "Discard the model, and remove it from the world",
    ]);
    assert_eq!(prop_count(&editor, "SunShrine"), 0);
    assert_eq!(prop_count(&editor, "SunShrineMonument"), 0);

    editor.undo(6);
    assert!(!editor.has_unsaved_work());
}

#[test]
fn swords_evolve_survive_switching_kits_and_can_use_an_imported_mesh() {
    let shell = Shell::new();
    let mut editor = Driver::start("blank");
    import_pylon(&mut editor);
    editor.click_each(&["Props tab", "Kit of parts", "Swords"]);

    editor.click("Let the test pick the parents, for ten generations");
    let evolved = population(&editor).clone();
    let mean_scores: Vec<f32> = evolved.history.iter().map(|scores| scores.mean).collect();
    assert_eq!(mean_scores.len(), 10);
    assert!(mean_scores[9] > mean_scores[0], "{mean_scores:?}");
    assert!(editor.shows("Best 3 of 3"));

    editor.click_each(&["Kit of parts", "Keys"]);
    assert_eq!(
        save_copy(&editor, &shell, "keys")
            .breeding
            .other_populations["swords"],
        evolved
    );
    editor.click_each(&["Kit of parts", "Swords"]);
    assert_eq!(*population(&editor), evolved);

    editor.click_each(&["Mesh", "Kit pylon as blade"]);
    assert!(editor.shows("Remove this part"));
    assert!(!editor.shows("cannot be grown"));

    save_copy(&editor, &shell, "project");
    let has_pylon_blade = |seed: u32| {
        let command = format!("breed --project project --kit swords --trait 1 --mutation {seed}");
        shell.json(&command)["components"][0]["part"] == "KitPylon"
    };
    assert!((0..30).any(has_pylon_blade));
}
