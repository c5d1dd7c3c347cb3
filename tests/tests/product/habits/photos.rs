//! Photo mode, and the quality setting.

use super::*;
use crate::Shell;
use egui::{Key, Modifiers};
use worldloom::render::Quality;
use worldloom_authoring::Project;
use worldloom_authoring::project::Photo;
use worldloom_tests::editor::UndoLog;

#[test]
fn photo_mode_hides_the_interface_and_bookmarks_a_shot() {
    let shell = Shell::new();
    let mut editor = editor_with(three_things());
    let mut log = UndoLog::new(&editor);
    editor.press(Modifiers::NONE, Key::F9);
    assert!(!editor.shows("Objects tab"));

    editor.fill_number("Lens", "85");
    editor.fill_number("Blur", "40");
    editor.fill_number("Focus", "120");
    editor.fill_number("Time of day", "19");
    log.record(&editor);
    assert_eq!(editor.state().canvases.camera().unwrap().lens_mm, 85.0);
    editor.click("Bookmark");
    log.record(&editor);

    editor.press(Modifiers::NONE, Key::H);
    assert!(!editor.shows("Save picture"));
    editor.press(Modifiers::NONE, Key::Escape);
    assert!(editor.shows("Objects tab"));

    editor.save_as(&shell.path("saved"));
    let bookmark = Project::open(shell.path("saved"))
        .unwrap()
        .bookmarks
        .remove(0);
    assert_eq!(
        bookmark.photo,
        Some(Photo {
            lens_mm: 85.0,
            blur_percent: 40.0,
            focus_m: 120.0,
            hour: 19.0
        })
    );
    assert_eq!(
        bookmark.view.target,
        editor.state().canvases.camera().unwrap().target
    );
    log.assert_undoes_each(&mut editor);
}

#[test]
fn the_quality_can_be_chosen_and_a_picture_without_opengl_says_why() {
    let shell = Shell::new();
    let mut editor = editor_with(three_things());
    editor.click_each(&["3D tab", "Photo mode", "Quality", "High", "Save picture…"]);
    assert_eq!(
        editor.state().canvases.graphics().quality,
        Some(Quality::High)
    );
    editor.give_file(&shell.path("shot.png"));
    assert!(editor.shows("needs OpenGL"));
    assert!(!shell.path("shot.png").exists());
}
