use crate::Shell;
use egui::{Key, Modifiers, Role};
use worldloom_authoring::Project;
use worldloom_authoring::store::Replace;
use worldloom_tests::editor::Driver;
use worldloom_tests::glb;

#[test]
fn a_shrine_is_bred_kept_placed_made_a_monument_saved_and_undone() {
    let (shell, mut editor) = (Shell::new(), Driver::start("isles"));
    editor.click("Props tab");
    editor.fill(Role::SpinButton, "Trait seed", "208");
    let parents = [0, 4].map(|index| editor.project().breeding.brood.candidates[index].clone());
    [
        "Pick candidate 1 as a parent",
        "Pick candidate 5 as a parent",
        "Breed from the parents that you picked",
    ]
    .into_iter()
    .for_each(|label| editor.click(label));
    let child = editor.project().breeding.brood.candidates[2].clone();
    assert!(
        child.seeds.traits == 208
            && child == parents[0].crossed_with(&parents[1])
            && editor.shows("Generation 2")
    );
    ["Candidate 3", "Watch the best orientation"]
        .into_iter()
        .for_each(|label| editor.click(label));
    editor.wait_until(|editor| editor.shows("It fell through") || editor.shows("It stuck"));

    editor.fill(Role::TextInput, "Name", "sun shrine");
    ["Keep", "Save it as a GLB"]
        .into_iter()
        .for_each(|label| editor.click(label));
    editor.fill(
        Role::TextInput,
        "File",
        shell.path("shrine.glb").to_str().unwrap(),
    );
    assert!(glb::named(&glb::read(&shell.path("shrine.glb")), "SunShrine").len() > 100);
    ["Monument of…", "Skarvold"]
        .into_iter()
        .for_each(|label| editor.click(label));
    editor.press(Modifiers::NONE, Key::Escape);
    editor.click("Place it on the map");
    editor.click_at(
        editor
            .0
            .state()
            .map_position(glam::Vec2::new(2100.0, 2300.0))
            .unwrap(),
    );
    let count = |editor: &Driver, name: &str| {
        editor
            .world()
            .parts
            .layout
            .props
            .iter()
            .filter(|it| it.generator == name)
            .count()
    };
    let towns = editor
        .world()
        .parts
        .layout
        .towns
        .iter()
        .filter(|town| town.community.cell() == 2)
        .count();
    assert!(
        count(&editor, "SunShrine") == 1
            && count(&editor, "SunShrineMonument") == towns
            && count(&editor, "Well") > 5
    );

    worldloom_authoring::generate::save_project(
        &editor.project(),
        &shell.path("project"),
        Replace::Nothing,
    )
    .unwrap();
    assert!(Project::open(shell.path("project")).unwrap() == *editor.project());
    shell.json("export project --to gltf --town Asknes --out out");
    assert!(
        glb::read(&shell.path("out/world.glb"))
            .iter()
            .any(|node| node.path.contains("SunShrineMonument"))
    );
    ["Props tab", "Discard it, wherever it stands"]
        .into_iter()
        .for_each(|label| editor.click(label));
    assert_eq!(
        count(&editor, "SunShrine") + count(&editor, "SunShrineMonument"),
        0
    );
    (0..6).for_each(|_| editor.press(Modifiers::COMMAND, Key::Z));
    assert!(!editor.0.state().has_unsaved_work());
}

#[test]
fn swords_evolve_and_take_the_designers_own_mesh() {
    let (shell, mut editor) = (Shell::new(), Driver::start("blank"));
    shell.write(
        "pylon.obj",
        crate::kits::PYLON.replace("mtllib pylon.mtl\nusemtl Paint\n", ""),
    );
    editor.apply(worldloom::editor::command::Command::ReadKit(
        shell.path("pylon.obj"),
    ));
    [
        "Props tab",
        "Kit of parts",
        "Swords",
        "Let the test pick the parents, for ten generations",
    ]
    .into_iter()
    .for_each(|label| editor.click(label));
    let history = &editor.project().breeding.brood.history;
    assert!(
        history.len() == 10 && history[9][1] > history[0][1] && editor.shows("Best 3 of 3"),
        "{history:?}"
    );

    let evolved = editor.project().breeding.brood.clone();
    ["Kit of parts", "Keys"]
        .into_iter()
        .for_each(|label| editor.click(label));
    worldloom_authoring::generate::save_project(
        &editor.project(),
        &shell.path("keys"),
        Replace::Nothing,
    )
    .unwrap();
    assert_eq!(
        worldloom_authoring::Project::open(shell.path("keys"))
            .unwrap()
            .breeding
            .resting["swords"],
        evolved
    );
    ["Kit of parts", "Swords"]
        .into_iter()
        .for_each(|label| editor.click(label));
    assert_eq!(editor.project().breeding.brood, evolved);

    ["Mesh", "Kit pylon as blade"]
        .into_iter()
        .for_each(|label| editor.click(label));
    assert!(editor.shows("Remove this part") && !editor.shows("cannot be grown"));
    worldloom_authoring::generate::save_project(
        &editor.project(),
        &shell.path("project"),
        Replace::Nothing,
    )
    .unwrap();
    let blade = |seed| {
        shell.json(&format!(
            "breed --project project --kit swords --trait 1 --mutation {seed}"
        ))["components"][0]["part"]
            .clone()
    };
    assert!((0..30).any(|seed| blade(seed) == "KitPylon"));
}
