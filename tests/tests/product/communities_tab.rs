use crate::Shell;
use egui::{Key, Modifiers, Role};
use glam::Vec2;
use worldloom::editor::command::Command;
use worldloom_authoring::Project;
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::world::layout::{Town, flat};
use worldloom_runtime::world::picture;
use worldloom_tests::editor::Driver;

const SITE: Vec2 = Vec2::new(1500.0, 2000.0);

fn town(editor: &Driver) -> &Town {
    editor.world().parts.layout.town("d1").unwrap()
}

fn house(editor: &Driver, index: usize) -> Vec2 {
    crate::livable::footprint(&town(editor).buildings[index]).centre
}

#[test]
fn every_decision_is_made_with_the_mouse_undone_in_one_step_and_saved() {
    let (shell, mut editor) = (Shell::new(), Driver::start("blank"));
    shell.write(
        "sketch.png",
        picture::encode(&Grid::filled(8, 8, [200_u8, 0, 0])).unwrap(),
    );
    editor.fill(Role::SpinButton, "Samples", "129");
    editor.click("Communities tab");
    let with = |editor: &mut Driver, tool: &str, places_m: &[Vec2]| {
        editor.click(tool);
        editor.drag_through(places_m);
    };
    const ARROW: &str = "Select and move towns, buildings and streets (V)";
    const PLACE: &str = "Place a building, a prop or a marker";
    let edits: [&dyn Fn(&mut Driver); 19] = [
        &|editor| with(editor, "Add a town", &[SITE - 400.0]),
        &|editor| with(editor, ARROW, &[SITE - 400.0, SITE - 200.0, SITE]),
        &|editor| {
            editor.drag_through(&[
                SITE + Vec2::X * 120.0,
                SITE + Vec2::X * 170.0,
                SITE + Vec2::X * 160.0,
            ])
        },
        &|editor| editor.fill(Role::TextInput, "Town name", "Ørnby"),
        &|editor| editor.click("Give it another plan"),
        &|editor| editor.click("Keep its plan, its ids and its ground, whatever else changes"),
        &|editor| {
            editor.apply(Command::FrameSelection);
            editor.drag_through(&[
                house(editor, 20),
                house(editor, 20) + 10.0,
                SITE + Vec2::new(0.0, 172.0),
            ]);
        },
        &|editor| editor.fill(Role::SpinButton, "Turn", "90"),
        &|editor| {
            editor.drag_through(&[house(editor, 30)]);
            editor.press(Modifiers::NONE, Key::Delete);
        },
        &|editor| with(editor, PLACE, &[SITE + Vec2::new(230.0, 0.0)]),
        &|editor| {
            editor.click("Marker");
            editor.drag_through(&[SITE - Vec2::new(230.0, 0.0)]);
        },
        &|editor| editor.fill(Role::TextInput, "Marker name", "Ambush"),
        &|editor| {
            editor.click("Deselect");
            editor.apply(Command::FrameWorld);
            with(
                editor,
                "Paint where nothing is built",
                &[Vec2::splat(3000.0)],
            );
        },
        &|editor| editor.click("Add a centre"),
        &|editor| editor.click("Add a community"),
        &|editor| with(editor, "Fill (G)", &[SITE + 300.0]),
        &|editor| editor.click("Erase all territory paint, so that influence decides"),
        &|editor| {
            editor.click("Choose a reference texture");
            editor.fill(
                Role::TextInput,
                "File",
                shell.path("sketch.png").to_str().unwrap(),
            );
        },
        &|editor| {
            editor.apply(Command::Drop(shell.path("sketch.png")));
            editor.click("Import");
        },
    ];
    let mut states: Vec<Project> = vec![editor.project().clone()];
    for (index, edit) in edits.iter().enumerate() {
        edit(&mut editor);
        assert!(
            *editor.project() != states[index],
            "edit {index} changed nothing"
        );
        states.push(editor.project().clone());
    }
    let (layout, town) = (&editor.world().parts.layout, town(&editor));
    assert!(
        town.name == "Ørnby"
            && flat(town.centre).distance(SITE) < 8.0
            && (town.radius_m - 160.0).abs() < 8.0
    );
    assert_eq!(
        (
            &*layout.markers[0].name,
            layout.buildings.len(),
            layout.communities.len()
        ),
        ("Ambush", 1, 3)
    );
    assert_eq!(town.buildings.last().unwrap().facing, [1.0, 0.0]);

    editor.press(Modifiers::COMMAND, Key::S);
    editor.give_folder(&shell.path("saved"));
    assert!(Project::open(shell.path("saved")).unwrap() == *editor.project());
    for expected in states.iter().rev().skip(1) {
        editor.0.key_press_modifiers(Modifiers::COMMAND, Key::Z);
        editor.0.step();
        assert!(editor.project() == expected);
    }
}

#[test]
fn a_town_says_why_it_is_there_and_an_edit_why_it_does_not_apply() {
    let mut editor = Driver::start("isles");
    editor.click("Communities tab");
    editor.click("Pick the community under the pointer (I)");
    let capital = editor
        .world()
        .parts
        .layout
        .towns
        .iter()
        .rfind(|town| town.capital)
        .unwrap()
        .clone();
    editor.drag_through(&[flat(capital.centre) + 110.0]);
    editor.fill(Role::TextInput, "Name", "Picked");
    editor.click("Select and move towns, buildings and streets (V)");
    editor.drag_through(&[flat(capital.centre)]);
    assert!(
        editor.shows("Picked is most concentrated here")
            && editor.project().overrides.towns.is_empty()
    );
    editor.drag_through(&[flat(capital.centre), Vec2::splat(2000.0), Vec2::splat(60.0)]);
    assert!(editor.shows("its square would be in the water") && editor.shows("1 edit not applied"));
    editor.click("Deselect");
    editor.click("Forget it");
    assert!(*editor.world().parts.layout.town(&capital.id).unwrap() == capital);
}
