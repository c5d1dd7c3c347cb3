use crate::Shell;
use egui::{Key, Modifiers, Role};
use glam::Vec2;
use worldloom::editor::command::Command;
use worldloom_authoring::Project;
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::world::layout::{Resource, flat};
use worldloom_runtime::world::picture;
use worldloom_runtime::{Inflater, Mesh, World};
use worldloom_tests::editor::Driver;
use worldloom_tests::glb;

const CTRL: Modifiers = Modifiers::COMMAND;

/// Whether all of a town's buildings are of a resource, both in the layout and in the materials of their meshes.
fn is_built_of(world: &World, town: &str, resource: Resource) -> bool {
    let mut mesh = Mesh::default();
    for (index, _) in world
        .parts
        .batches
        .iter()
        .enumerate()
        .filter(|(_, batch)| batch.header.town == town)
    {
        Inflater::default()
            .inflate(world, index, 2, &mut mesh)
            .unwrap();
    }
    let walls: Vec<&str> = mesh
        .materials
        .iter()
        .map(|&index| world.materials()[usize::from(index)].name.as_str())
        .filter(|name| name.contains("_Wall_"))
        .collect();
    let buildings = &world.parts.layout.town(town).unwrap().buildings;
    !walls.is_empty()
        && walls.iter().all(|name| name.contains(resource.name()))
        && buildings
            .iter()
            .all(|building| building.resource == resource)
}

#[test]
fn stone_painted_over_a_timber_town_is_undone_saved_reopened_and_exported_as_previewed() {
    let (shell, mut editor) = (Shell::new(), Driver::start("isles"));
    let towns = editor.world().parts.layout.towns.clone();
    let town = towns
        .iter()
        .find(|town| town.radius_m < 110.0 && is_built_of(editor.world(), &town.id, Resource::Wood))
        .unwrap();
    editor.click("Resources tab");
    editor.click("Stone");
    editor.fill(Role::SpinButton, "Size", "600");
    editor.drag_through(&[
        flat(town.centre) - Vec2::X * 60.0,
        flat(town.centre) + Vec2::X * 60.0,
    ]);
    assert!(is_built_of(editor.world(), &town.id, Resource::Stone));

    editor.click("Edit");
    assert!(editor.shows("Undo paint stone"));
    editor.press(Modifiers::NONE, Key::Escape);
    editor.press(CTRL, Key::Z);
    assert!(
        editor.world().parts.layout.towns == towns
            && is_built_of(editor.world(), &town.id, Resource::Wood)
    );
    editor.press(CTRL, Key::Y);

    let painted = editor.project().clone();
    editor.press(CTRL, Key::S);
    editor.give_folder(&shell.path("project"));
    assert!(!editor.0.state().has_unsaved_work());
    let mut editor = Driver::start("blank");
    editor.press(CTRL, Key::O);
    editor.give_folder(&shell.path("project"));
    assert!(*editor.project() == painted && is_built_of(editor.world(), &town.id, Resource::Stone));

    editor.click("3D tab");
    assert!(editor.shows("needs OpenGL"));
    editor.click("Level 1");
    for format in ["World config", "glTF"] {
        editor.click("Export…");
        editor.click(format);
        editor.give_folder(&shell.path("out"));
    }
    let (preview, loaded, nodes) = (
        editor.0.state().scene().unwrap(),
        World::open(shell.path("out")).unwrap(),
        glb::read(&shell.path("out/world.glb")),
    );
    assert!(loaded.parts == preview.world.parts);
    for (name, mesh) in [
        ("Ground", &loaded.ground_mesh(1)),
        ("Rivers and lakes", &preview.landscape.water),
    ] {
        assert!(
            glb::coincide([&glb::named(&nodes, name), &Vec::from_iter(mesh.triangles())]),
            "{name}"
        );
    }
    let things = nodes
        .into_iter()
        .filter(|node| !["Ground", "Sea", "Rivers and lakes"].contains(&&*node.path));
    let shown = preview.parts.iter().flat_map(|part| {
        part.mesh
            .triangles()
            .map(|corners| corners.map(|at| at + part.origin))
    });
    assert!(glb::coincide([
        &Vec::from_iter(things.flat_map(|node| node.triangles)),
        &Vec::from_iter(shown)
    ]));
}

#[test]
fn every_kind_of_edit_is_one_step_of_undo_and_of_redo() {
    let (shell, mut editor) = (Shell::new(), Driver::start("blank"));
    shell.write(
        "ramp.png",
        picture::encode(&Grid::from_fn(129, 129, |x, z| (x * 200 + z) as u16)).unwrap(),
    );
    let edits: [&dyn Fn(&mut Driver); 17] = [
        &|editor| editor.fill(Role::SpinButton, "Samples", "129"),
        &|editor| editor.fill(Role::SpinButton, "Sea level", "-12,5"),
        &|editor| editor.fill(Role::TextInput, "Name", "Flatland"),
        &|editor| editor.click("Roll a new seed"),
        &|editor| {
            editor.click("Communities tab");
            editor.click("Add a community");
        },
        &|editor| editor.fill(Role::TextInput, "Name", "Ørn & sons"),
        &|editor| editor.fill(Role::SpinButton, "Influence", "12"),
        &|editor| editor.fill(Role::TextInput, "Hex", "123456"),
        &|editor| editor.click("Mix in another style"),
        &|editor| {
            editor.drag_through(&[
                editor.project().communities[0].growth.centres[0] * 4096.0,
                Vec2::splat(1500.0),
                Vec2::splat(1024.0),
            ])
        },
        &|editor| editor.drag_through(&[Vec2::splat(3000.0), Vec2::splat(3500.0)]),
        &|editor| editor.click("Remove this community"),
        &|editor| {
            editor.click("Resources tab");
            editor.drag_through(&[Vec2::splat(2000.0)]);
        },
        &|editor| {
            editor.click("Erase the chosen resource");
            editor.drag_through(&[Vec2::splat(2000.0)]);
        },
        &|editor| {
            editor.click("Terrain tab");
            editor.apply(Command::Drop(shell.path("ramp.png")));
            editor.click("Use this land");
        },
        &|editor| editor.fill(Role::SpinButton, "Highest", "77"),
        &|editor| editor.click("Go back to generated land"),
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
    assert_eq!(states[2].terrain.sea_level_m, -12.5);
    assert!(states[10].communities[0].growth.centres[0].distance(Vec2::splat(0.25)) < 0.005);
    for (key, expected) in states
        .iter()
        .rev()
        .skip(1)
        .map(|state| (Key::Z, state))
        .chain(states[1..].iter().map(|state| (Key::Y, state)))
    {
        editor.0.key_press_modifiers(CTRL, key);
        editor.0.step();
        assert!(editor.project() == expected);
    }
}

#[test]
fn escape_abandons_a_stroke() {
    let mut editor = Driver::start("blank");
    editor.click("Resources tab");
    let end = editor.hold_through(&[Vec2::splat(1000.0), Vec2::splat(2000.0)]);
    assert!(editor.0.state().has_unsaved_work());
    editor.press(Modifiers::NONE, Key::Escape);
    editor.button(end, false);
    assert!(!editor.0.state().has_unsaved_work());
}

#[test]
fn unsaved_work_outlives_a_cancelled_new_a_failed_open_and_a_failed_save() {
    let (shell, mut editor) = (Shell::new(), Driver::start("blank"));
    shell.json("new taken --preset blank");
    editor.apply(Command::SetSeed(99));
    editor.apply(Command::New("isles"));
    editor.click("Cancel");
    editor.apply(Command::Open(shell.path("missing")));
    editor.click("Discard changes");
    assert!(editor.shows("there is no such folder"));
    editor.click("Cancel");

    editor.apply(Command::New("highlands"));
    editor.click("Save");
    editor.give_folder(&shell.path("taken"));
    assert!(
        editor.shows("a project is already there")
            && editor.project().seed == 99
            && editor.0.state().has_unsaved_work()
    );
    editor.give_folder(&shell.path("free"));
    assert_eq!(
        [shell.path("taken"), shell.path("free")].map(|folder| Project::open(folder).unwrap().seed),
        [1, 99]
    );
    assert_eq!(editor.project().name, "The Highlands");
}

#[test]
fn a_save_includes_the_value_that_is_still_being_typed() {
    let (shell, mut editor) = (Shell::new(), Driver::start("blank"));
    editor.press(CTRL, Key::S);
    editor.give_folder(&shell.path("project"));
    editor.type_into(Role::SpinButton, "Peak", "90");
    editor.press(CTRL, Key::S);
    assert_eq!(
        Project::open(shell.path("project")).unwrap().terrain.peak_m,
        90.0
    );
}

#[test]
fn saving_an_opened_copy_asks_where_and_spares_the_project_beside_it() {
    let (shell, mut editor) = (Shell::new(), Driver::start("blank"));
    shell.json("new project --preset blank");
    shell.write("project/copy.xml", shell.read("project/project.xml"));
    editor.apply(Command::Open(shell.path("project/copy.xml")));
    editor.apply(Command::SetSeed(99));
    editor.press(CTRL, Key::S);
    assert!(
        editor.shows("Save the project") && Project::open(shell.path("project")).unwrap().seed == 1
    );
}
