//! Tests that the editor reloads the open project's files when another program changes them.

use crate::Shell;
use crate::saving::{open_editor, shell_with_project};
use std::fs;
use worldloom_tests::editor::Driver;

const GENERATOR_FILE: &str = "generators/wall.xml";
const STYLE_FILE: &str = "styles/timbered.xml";

/// Returns the generator file's contents as the editor has loaded them.
fn loaded_generator(editor: &Driver) -> &[u8] {
    let mut files = editor.project().generators.iter();
    &files
        .find(|file| file.name == GENERATOR_FILE)
        .unwrap()
        .bytes
}

/// Returns the loaded generator file with a comment appended.
fn with_comment(editor: &Driver, comment: &str) -> Vec<u8> {
    [
        loaded_generator(editor),
        format!("<!-- {comment} -->\n").as_bytes(),
    ]
    .concat()
}

/// Saves the generator file as a text editor does: under another name, which is then renamed.
fn replace_by_rename(shell: &Shell, contents: &[u8]) {
    let temporary = format!("p/{GENERATOR_FILE}.tmp");
    shell.write(&temporary, contents);
    fs::rename(
        shell.path(&temporary),
        shell.path(&format!("p/{GENERATOR_FILE}")),
    )
    .unwrap();
}

/// Replaces all of `generators/`, as a checkout may, by a copy in which one file differs.
fn replace_folder(shell: &Shell, contents: &[u8]) {
    let folder = shell.path("p/generators");
    let copy = shell.path("checkout/generators");
    fs::create_dir_all(&copy).unwrap();
    for entry in fs::read_dir(&folder).unwrap() {
        let entry = entry.unwrap();
        fs::copy(entry.path(), copy.join(entry.file_name())).unwrap();
    }
    shell.write(&format!("checkout/{GENERATOR_FILE}"), contents);

    fs::remove_dir_all(&folder).unwrap();
    fs::rename(copy, folder).unwrap();
}

#[test]
fn a_file_that_is_replaced_by_rename_is_reloaded_each_time() {
    let shell = shell_with_project();
    let mut editor = open_editor(&shell);

    // Rename twice, since a watch on the file itself would be lost after the first rename.
    for comment in ["first", "second"] {
        let contents = with_comment(&editor, comment);
        replace_by_rename(&shell, &contents);

        editor.wait_until(|editor| loaded_generator(editor) == contents);
        assert!(!editor.has_unsaved_work());
    }
}

#[test]
fn a_file_whose_folder_is_replaced_is_reloaded_and_still_watched() {
    let shell = shell_with_project();
    let mut editor = open_editor(&shell);

    // Replace twice, since the watcher's initial read could find the first change by itself.
    for comment in ["first checkout", "second checkout"] {
        let contents = with_comment(&editor, comment);
        replace_folder(&shell, &contents);

        editor.wait_until(|editor| loaded_generator(editor) == contents);
        assert!(!editor.has_unsaved_work());
    }

    let contents = with_comment(&editor, "written in the new folder");
    shell.write(&format!("p/{GENERATOR_FILE}"), &contents);
    editor.wait_until(|editor| loaded_generator(editor) == contents);
}

#[test]
fn a_style_that_is_broken_on_disk_is_not_overwritten_by_a_later_save() {
    let shell = shell_with_project();
    let mut editor = open_editor(&shell);
    let style_path = format!("p/{STYLE_FILE}");
    shell.edit(&style_path, "</Style>", "<Unfinished");
    let unfinished = shell.read(&style_path);
    editor.wait_until(|editor| editor.shows("timbered.xml"));

    editor.fill_text("Name", "Renamed");
    editor.save();

    assert!(
        shell.read(&style_path) == unfinished,
        "the save replaced the style on disk"
    );
}
