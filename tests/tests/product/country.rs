//! Makes a country in the editor: its climate, its drawn land and water, and its catalogue.

use crate::Shell;
use egui::{Key, Modifiers};
use glam::Vec2;
use worldloom_authoring::Project;
use worldloom_authoring::project::LandformKind;
use worldloom_runtime::catalogue::Table;
use worldloom_runtime::world::layout::RiverHead;
use worldloom_tests::editor::{Driver, UndoLog};

const LAND_TOOL: &str = "Draw a ridge, a mesa, a crater or an island";

fn start_coast() -> Driver {
    let mut editor = Driver::start("blank");
    editor.fill_number("Samples", "257");
    editor.click_each(&["Base", "Coast"]);
    editor
}

fn draw(editor: &mut Driver, points_m: &[[f32; 2]]) {
    for &at_m in points_m {
        editor.click_on_map(at_m.into());
    }
    editor.press(Modifiers::NONE, Key::Enter);
}

#[test]
fn a_cold_north_a_fall_a_marshy_delta_and_an_island_are_made_undone_and_saved() {
    let mut editor = start_coast();
    let mut log = UndoLog::new(&editor);

    editor.click_each(&[LAND_TOOL, "Mesa"]);
    draw(
        &mut editor,
        &[
            [1150.0, 500.0],
            [2050.0, 450.0],
            [2150.0, 1250.0],
            [1200.0, 1300.0],
        ],
    );
    log.record(&editor);
    editor.click("Island");
    draw(
        &mut editor,
        &[
            [400.0, 3500.0],
            [1100.0, 3450.0],
            [1200.0, 3850.0],
            [500.0, 3900.0],
        ],
    );
    log.record(&editor);
    editor.click("Draw a lake");
    draw(
        &mut editor,
        &[
            [1450.0, 700.0],
            [1800.0, 650.0],
            [1850.0, 950.0],
            [1500.0, 980.0],
        ],
    );
    log.record(&editor);
    editor.click("Draw a river");
    draw(
        &mut editor,
        &[
            [1650.0, 850.0],
            [1700.0, 1300.0],
            [1800.0, 1900.0],
            [2200.0, 2600.0],
        ],
    );
    log.record(&editor);
    for (label, number) in [("Mouths", "3"), ("At point 4", "30")] {
        editor.fill_number(label, number);
        log.record(&editor);
    }
    editor.drag_through(&[Vec2::new(1800.0, 1900.0), Vec2::new(1600.0, 1900.0)]);
    log.record(&editor);

    editor.click("Paint a biome");
    editor.fill_number("North", "-8");
    log.record(&editor);
    editor.click_each(&["Temperature", "Rain", "Marsh"]);
    editor.drag_through(&[Vec2::new(1900.0, 2500.0), Vec2::new(2500.0, 2500.0)]);
    log.record(&editor);

    let project = editor.project();
    let kinds = Vec::from_iter(project.landforms.iter().map(|landform| landform.kind));
    assert_eq!(
        kinds,
        [
            LandformKind::Mesa,
            LandformKind::Island,
            LandformKind::Lake,
            LandformKind::River
        ]
    );
    assert_eq!(project.landforms[3].widths_m, [14.0, 14.0, 14.0, 30.0]);
    assert!((project.landforms[3].points_m(project.size_m())[2].x - 1600.0).abs() < 15.0);
    let world = editor.world();
    let arms = Vec::from_iter(
        world
            .parts
            .layout
            .rivers
            .iter()
            .filter(|river| river.name.is_some()),
    );
    assert_eq!(arms.len(), 3);
    assert!(arms[0].starts_at == RiverHead::Lake && !arms[0].falls.is_empty());
    assert!(world.parts.ground.height_at(Vec2::new(800.0, 3680.0)) > 5.0);
    let in_marsh = world.instances_in([1900.0, 2400.0], [2500.0, 2600.0]);
    assert!(
        in_marsh
            .iter()
            .filter(|plant| plant.generator == "Reeds")
            .count()
            > 100
    );

    let shell = Shell::new();
    editor.save_as(&shell.path("p"));
    assert!(Project::open(shell.path("p")).unwrap().landforms == editor.project().landforms);
    log.assert_undoes_each(&mut editor);
    log.assert_redoes_each(&mut editor);
}

#[test]
fn a_drawing_that_is_refused_stays_until_its_point_is_moved() {
    let mut editor = start_coast();
    editor.click("Draw a river");
    draw(
        &mut editor,
        &[
            [1000.0, 500.0],
            [2000.0, 1500.0],
            [2000.0, 500.0],
            [1000.0, 1500.0],
        ],
    );
    assert!(editor.shows("crosses itself") && editor.project().landforms.is_empty());

    editor.drag_through(&[Vec2::new(1000.0, 1500.0), Vec2::new(3000.0, 1500.0)]);
    editor.press(Modifiers::NONE, Key::Enter);
    assert_eq!(editor.project().landforms[0].points.len(), 4);

    // Undo takes back a draft's point and Esc the whole draft, and neither touches the project.
    let before = editor.project().clone();
    for north_m in [300.0, 600.0, 900.0] {
        editor.click_on_map(Vec2::new(3500.0, north_m));
    }
    editor.undo(1);
    editor.press(Modifiers::NONE, Key::Escape);
    editor.press(Modifiers::NONE, Key::Enter);
    assert!(*editor.project() == before);
}

#[test]
fn every_table_of_the_catalogue_is_previewed_and_gets_a_row_that_can_be_changed_and_removed() {
    let mut editor = start_coast();
    editor.click_each(&["Resources tab", "Catalogue"]);
    // Backwards, since a biome's form has fields with the names of later tables.
    for table in Table::ALL.into_iter().rev() {
        let names = |editor: &Driver| {
            editor
                .project()
                .read_catalogue()
                .unwrap()
                .names(table)
                .join(", ")
        };
        let before = names(&editor);
        let label = table
            .name()
            .replacen(&table.name()[..1], &table.name()[..1].to_uppercase(), 1);
        editor.click_each(&["Table", &label]);
        editor.fill_text("New name", "novel");
        editor.click(&format!("Add a {}", table.noun()));
        assert_eq!(names(&editor), format!("{before}, novel"));

        if table == Table::Resources {
            let preview = editor.preview();
            let mut used = preview.finest().mesh.materials.iter();
            assert!(
                used.all(|&index| !preview.materials[usize::from(index)].name.contains("Snow"))
            );
        }
        if table == Table::Species {
            editor.click_each(&["Generator", "Cactus"]);
            editor.fill_number("Weight", "55");
            let species = editor
                .world()
                .config
                .catalogue
                .species
                .last()
                .unwrap()
                .clone();
            assert_eq!(
                (species.generator.as_str(), species.weight),
                ("Cactus", 55.0)
            );
            assert!(editor.preview().finest().mesh.triangle_count() > 20);
        }
        editor.click(&format!("Remove the {}", table.noun()));
        assert_eq!(names(&editor), before);
    }
}
