//! Designs a town with the editor's tools and panels.

use super::workshop::{MIDDLE_M, lost, middle_of, rectangle};
use crate::Shell;
use crate::polygons::Shape;
use egui::{Key, Modifiers};
use glam::Vec2;
use worldloom_runtime::world::layout::{Town, flat};
use worldloom_tests::editor::{Driver, UndoLog};

const OUTLINE_TOOL: &str = "Draw a town by its outline";
const BLOCKS_TOOL: &str = "Move streets, and regrow or lock blocks";
const SITE_TOOL: &str = "Place a site, such as a farm or a camp";

fn draw(editor: &mut Driver, shape: &Shape) {
    for &corner in &shape.corners {
        editor.click_on_map(corner);
    }
    editor.press(Modifiers::NONE, Key::Enter);
}

fn town(editor: &Driver) -> Town {
    editor.world().parts.layout.towns[0].clone()
}

/// Starts with a town that is drawn with the pointer, and that fills the map.
fn start_with_a_drawn_town() -> Driver {
    let mut editor = Driver::start("blank");
    editor.click_each(&["Towns tab", OUTLINE_TOOL]);
    draw(&mut editor, &rectangle([-180.0, -140.0], [180.0, 140.0]));
    editor.press(Modifiers::NONE, Key::F);
    editor
}

#[test]
fn a_town_is_drawn_reshaped_and_given_a_district_and_each_step_is_undone_and_saved() {
    let mut editor = start_with_a_drawn_town();
    let mut log = UndoLog::new(&editor);

    editor.click_each(&["Streets", "Grid"]);
    log.record(&editor);
    assert_eq!(town(&editor).pattern, "grid");
    editor.click_each(&["Town wall", "Open"]);
    log.record(&editor);
    assert!(editor.world().parts.layout.gates.is_empty());

    let corner_m = Shape::of(&town(&editor).outline).corners[2];
    let to_m = MIDDLE_M + (corner_m - MIDDLE_M) * 0.8;
    // On its way it passes the square, which must leave no trace.
    let centre = town(&editor).centre;
    editor.drag_through(&[corner_m, MIDDLE_M - (corner_m - MIDDLE_M) * 0.4, to_m]);
    assert_eq!(flat(town(&editor).centre), flat(centre));
    log.record(&editor);
    assert!(
        Shape::of(&town(&editor).outline)
            .corners
            .iter()
            .any(|corner| corner.distance(to_m) < 2.0)
    );

    editor.click_each(&["Draw a district in a town", "Draw", "Slum"]);
    let area = rectangle([-150.0, -110.0], [-50.0, -20.0]);
    draw(&mut editor, &area);
    log.record(&editor);
    let kind_at = |editor: &Driver| {
        town(editor)
            .district_at(area.bounds().centre)
            .unwrap()
            .kind
            .clone()
    };
    assert_eq!(kind_at(&editor), "slum");
    editor.click_each(&["District 1", "Park"]);
    log.record(&editor);
    assert_eq!(kind_at(&editor), "park");

    log.assert_undoes_each(&mut editor);
    log.assert_redoes_each(&mut editor);
    let shell = Shell::new();
    editor.save_as(&shell.path("project"));
    let mut reopened = Driver::start("blank");
    reopened.press(Modifiers::COMMAND, Key::O);
    reopened.give_folder(&shell.path("project"));
    assert!(town(&reopened) == town(&editor));
}

#[test]
fn a_node_is_dragged_and_a_block_is_regrown_and_locked() {
    let mut editor = start_with_a_drawn_town();
    editor.click(BLOCKS_TOOL);
    let mut log = UndoLog::new(&editor);
    let before = town(&editor);
    let generated = editor.state().document.generation.result().unwrap().clone();
    let nodes_m = Vec::from_iter(generated.street_plan(&before.id).unwrap().nodes());
    let room_m = |at_m: &Vec2| {
        nodes_m
            .iter()
            .map(|node| node.distance(*at_m))
            .fold(f32::MAX, f32::min)
    };
    let houses_m = before
        .buildings
        .iter()
        .map(middle_of)
        .filter(|at_m| at_m.distance(MIDDLE_M) < 110.0);
    let in_block_m = houses_m
        .max_by(|a, b| room_m(a).total_cmp(&room_m(b)))
        .unwrap();

    editor.click_on_map(in_block_m);
    log.record(&editor);
    let changed = lost(&before, &editor.world().parts.layout).len();
    assert!((1..60).contains(&changed), "{changed}");

    let node_m = *nodes_m
        .iter()
        .find(|node| (60.0..110.0).contains(&node.distance(MIDDLE_M)))
        .unwrap();
    let to_m = node_m + Vec2::new(10.0, 6.0);
    editor.drag_through(&[node_m, node_m.midpoint(to_m), to_m]);
    log.record(&editor);
    assert!(
        town(&editor)
            .streets
            .iter()
            .flat_map(|street| &street.points)
            .any(|&point| flat(point).distance(to_m) < 2.5)
    );

    editor.click("Lock a");
    editor.click_on_map(in_block_m);
    log.record(&editor);
    assert_eq!(editor.project().overrides.towns[0].design.locks.len(), 1);
    editor.click("Remove all of its locks");
    log.record(&editor);
    editor.click("Plan the town again on the land as it is now, apart from what is locked");
    log.record(&editor);
    assert!(lost(&before, &editor.world().parts.layout).is_empty());
    log.assert_undoes_each(&mut editor);
}

#[test]
fn a_site_is_placed_dragged_changed_and_deleted() {
    let mut editor = Driver::start("blank");
    editor.click_each(&["Towns tab", SITE_TOOL]);
    let mut log = UndoLog::new(&editor);
    editor.click_on_map(MIDDLE_M);
    log.record(&editor);
    editor.click_each(&["Site kind", "Camp"]);
    log.record(&editor);

    editor.press(Modifiers::NONE, Key::V);
    let to_m = MIDDLE_M + 400.0;
    editor.drag_through(&[MIDDLE_M, MIDDLE_M + 200.0, to_m]);
    log.record(&editor);
    let site = &editor.world().parts.layout.sites[0];
    assert!(site.kind == "camp" && flat(site.position).distance(to_m) < 10.0);

    editor.press(Modifiers::NONE, Key::Delete);
    log.record(&editor);
    assert!(editor.world().parts.layout.sites.is_empty());
    log.assert_undoes_each(&mut editor);
}

#[test]
fn a_style_is_given_wider_lanes_and_no_fields_and_a_community_a_count_of_towns() {
    let mut editor = start_with_a_drawn_town();
    editor.click_each(&["Deselect", "Communities tab"]);
    editor.fill_number("Towns", "3");
    assert!((3..=4).contains(&editor.world().parts.layout.towns.len()));

    editor.click_each(&["Styles tab", "Towns", "Fields"]);
    assert!(editor.world().parts.layout.fields.is_empty());
    editor.fill_number("Lane", "6");
    let towns = &editor.world().parts.layout.towns;
    assert!(
        towns
            .iter()
            .flat_map(|town| &town.streets)
            .any(|street| street.width_m == 6.0)
    );
}
