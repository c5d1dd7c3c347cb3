//! Where things are in the window: the selection first, problems in one panel, the map's layers,
//! and all of it on a small screen.

use super::*;
use egui::accesskit::Role;
use egui::{Key, Modifiers};
use egui::{Rect, Shape, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use worldloom::features::FileDialog;
use worldloom::shell::Tab;
use worldloom_authoring::edit::{AddLake, AddMarker, SetEnterable};

#[test]
fn problems_float_in_one_panel_name_no_id_and_lead_to_their_place() {
    let mut editor = editor_with(json!([
        {"do": "add-building", "blueprint": "Inn", "at": MIDDLE_M},
        {"do": "add-line", "generator": "TownWall", "points": [at(-50.0, 50.0), at(50.0, 50.0)]},
        {"do": "add-marker", "name": "Free", "at": at(0.0, 30.0)},
        {"do": "add-building", "blueprint": "Barn", "at": [700, 650]},
    ]));
    assert!(editor.shows("No problems"));
    let fixed = |editor: &Driver| {
        ["Map canvas", "Search the library", "Search the world"].map(|label| editor.rect_of(label))
    };
    let before = fixed(&editor);

    let outline = [[500.0, 500.0], [900.0, 500.0], [700.0, 900.0]]
        .map(Vec2::from)
        .into();
    editor.edit(AddLake {
        outline,
        ..AddLake::default()
    });
    assert!(editor.shows("Barn is gone"));
    editor.edit(SetEnterable {
        enterable: Some(false),
        ..SetEnterable::default()
    });
    for (name, at) in [
        ("Diver", Vec2::new(700.0, 600.0)),
        ("Ghost", MIDDLE_M),
        ("Mason", at(3.0, 50.0)),
    ] {
        editor.edit(AddMarker {
            name: Some(name.into()),
            at: Some(at),
            ..AddMarker::default()
        });
    }
    assert!(editor.shows("4 problems") && !editor.shows("is gone"));
    assert!(
        editor.shows("“Ghost” is inside a building") && editor.shows("“Mason” is inside a wall")
    );
    assert_eq!(fixed(&editor), before);
    for piece in &editor.project().overrides.pieces {
        assert!(!editor.shows(&piece.id), "{}", piece.id);
    }

    editor.click("The marker “Diver” is under water.");
    assert_eq!(selected(&editor), ["p4"]);
    assert!(
        editor
            .rect_of("Map canvas")
            .contains(editor.map_position(Vec2::new(700.0, 600.0)))
    );
    assert!(editor.rect_of("Deselect").top() < editor.rect_of("TO PLACE").top());

    editor.click("Close the problems");
    assert!(!editor.shows("Ghost” is inside"));
    editor.click("4 problems");
    assert!(editor.shows("Ghost” is inside"));
}

fn map_texts(editor: &Driver) -> Vec<String> {
    let canvas = editor.rect_of("Map canvas");
    let on_map = editor
        .harness
        .output()
        .shapes
        .iter()
        .filter(|clipped| canvas.contains_rect(clipped.clip_rect));
    let texts = on_map.filter_map(|clipped| match &clipped.shape {
        Shape::Text(text) => Some(text.galley.text().to_owned()),
        _ => None,
    });
    texts.collect()
}

#[test]
fn each_layer_of_the_map_is_switched_off_and_on() {
    let mut editor = editor_with(json!([
        {"do": "add-community", "at": at(-300.0, 0.0), "towns": 0},
        {"do": "add-community", "at": at(500.0, 0.0), "towns": 0},
        {"do": "add-town", "name": "Ashford", "at": MIDDLE_M, "radius_m": 80},
        {"do": "add-river", "points": [at(-200.0, -400.0), at(-200.0, 400.0)]},
        {"do": "add-marker", "name": "Start", "at": at(0.0, 150.0)},
    ]));
    look_at(&mut editor, MIDDLE_M, 650.0);
    assert!(map_texts(&editor).contains(&"Ashford".into()));
    editor.click("Map layers");
    let shape_count = |editor: &Driver, canvas: Rect| {
        editor
            .harness
            .output()
            .shapes
            .iter()
            .filter(|clipped| canvas.contains_rect(clipped.clip_rect))
            .count()
    };
    for layer in worldloom_authoring::map::MapLayer::IN_EDITOR {
        let canvas = editor.rect_of("Map canvas");
        let with_it = shape_count(&editor, canvas);
        editor.click(layer.name());
        assert!(shape_count(&editor, canvas) < with_it, "{layer:?}");
        editor.click(layer.name());
        assert_eq!(shape_count(&editor, canvas), with_it, "{layer:?}");
    }
    editor.click("Names");
    assert!(!map_texts(&editor).contains(&"Ashford".into()));
}

/// Fails if a control is cut off at a side of the window, or lies on another. Only a list that
/// scrolls may go on below the window.
#[track_caller]
fn assert_nothing_is_clipped(editor: &Driver, what: &str) {
    let window = editor.harness.ctx.content_rect().expand(0.5);
    let controls = [
        Role::Button,
        Role::CheckBox,
        Role::ComboBox,
        Role::Slider,
        Role::SpinButton,
        Role::TextInput,
    ];
    let canvas = editor.state().canvases.area();
    let mut in_bars: Vec<(String, Rect)> = Vec::new();
    for node in controls
        .into_iter()
        .flat_map(|role| editor.harness.query_all_by_role(role))
    {
        let (label, rect) = (
            node.accesskit_node().label().unwrap_or_default(),
            node.rect(),
        );
        assert!(
            window.left() <= rect.left() && rect.right() <= window.right(),
            "{what}: {label} is at {rect:?}"
        );
        let is_in_a_bar = rect.bottom() <= canvas.top()
            && rect.top() >= 0.0
            && (rect.left() < canvas.right() || rect.top() < 30.0);
        if is_in_a_bar && !editor.state().files.has_dialog() {
            let covered = in_bars
                .iter()
                .find(|(_, other)| other.shrink(1.0).intersects(rect));
            assert!(covered.is_none(), "{what}: {label} lies on {covered:?}");
            in_bars.push((label, rect));
        }
    }
}

#[test]
fn nothing_is_clipped_at_1280_by_720_at_either_scale() {
    let mut editor = editor_with(three_things());
    for size in [vec2(1280.0, 720.0), vec2(640.0, 360.0)] {
        editor.harness.set_size(size);
        let window = Rect::from_min_size(egui::Pos2::ZERO, size);
        for tab in Tab::ALL {
            editor.click(&format!("{} tab", tab.name()));
            assert_nothing_is_clipped(&editor, tab.name());
            assert!(
                editor.state().canvases.area().size().min_elem() > 100.0,
                "{tab:?}"
            );
            if matches!(tab, Tab::Styles | Tab::Generators | Tab::Props) {
                continue;
            }
            for tool in editor.state_mut().tools() {
                editor.run(Command::ShowTool(tab, tool.name));
                assert_nothing_is_clipped(&editor, tool.name);
                let mut buttons = editor.harness.query_all_by_label_contains(tool.tooltip);
                assert!(
                    buttons.any(|button| button.rect().right() < 100.0
                        && window.contains_rect(button.rect())),
                    "{}",
                    tool.name
                );
            }
        }
        editor.click("Terrain tab");
        for (dialog, last_button) in [
            (FileDialog::New, "Start from blank"),
            (FileDialog::Export, "Cancel"),
            (FileDialog::SaveAs, "Cancel"),
        ] {
            editor.run(Command::ask(dialog));
            assert_nothing_is_clipped(&editor, last_button);
            editor.harness.get_by_label(last_button).scroll_to_me();
            editor.harness.run_steps(8);
            assert!(
                window.contains_rect(editor.rect_of(last_button)),
                "{last_button}"
            );
            editor.press(Modifiers::NONE, Key::Escape);
        }
    }
}
