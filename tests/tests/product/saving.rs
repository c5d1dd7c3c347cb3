//! Tests that no work is lost to a crash, a full disk, a failed dialog or another program.

use crate::edit_scripts::project_with_everything;
use crate::fixtures::fixture;
use crate::{Shell, files_in};
use egui::Role;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{self, Stdio};
use std::time::Instant;
use std::{env, fs, thread};
use worldloom::shell::Command;
use worldloom_authoring::Project;
use worldloom_authoring::edit::Set;
use worldloom_authoring::generate::save_project;
use worldloom_authoring::store::Replace;
use worldloom_runtime::geometry::{Key, Region};
use worldloom_tests::editor::Driver;

/// An environment variable that turns the kill test into its own child process, which saves
/// repeatedly to the folder that the variable names.
const SAVING_IN: &str = "WORLDLOOM_TEST_KEEPS_SAVING_IN";
/// Enough frames of the simulated clock to trigger an autosave.
const AUTOSAVE_FRAMES: usize = 60;
const RECOVERY_QUESTION: &str = "Recover your work?";

/// Makes a small project in the shell's folder `p`.
pub fn shell_with_project() -> Shell {
    let shell = Shell::new();
    shell.json("new p --preset blank --samples 129");
    shell
}

fn saved_project(shell: &Shell) -> Project {
    Project::open(shell.path("p")).unwrap()
}

/// Opens the project `p`. All of one shell's editors share their autosaves and locks.
pub fn open_editor(shell: &Shell) -> Driver {
    Driver::with(
        saved_project(shell),
        Some(shell.path("p")),
        Some(shell.path("home")),
    )
}

/// Returns two projects that differ in `project.xml`, in a generator, and in which layers they
/// have.
fn two_versions() -> [Project; 2] {
    let cell = Region::sample(3, 3);

    let mut old = Project::preset("blank").unwrap();
    old.zones.edit(cell, |_, _, _| 255);
    old.territory.edit(cell, |_, _, _| 1);

    let mut new = Project::preset("blank").unwrap();
    new.name = "New".into();
    new.generators[1].bytes = b"<Library/>"[..].into();
    new.territory.edit(cell, |_, _, _| 2);
    [old, new]
}

/// Saves each version in turn, until this child process is killed.
fn save_in_turn_for_ever(versions: &[Project], folder: &Path) {
    for project in versions.iter().cycle() {
        project.write(folder, Replace::Anything).unwrap();
        println!("\nsaved");
    }
}

/// Reruns the current test as a child process that keeps saving, and kills it after
/// `delay_in_saves` times the duration of one save.
fn kill_while_saving(folder: &Path, delay_in_saves: f32) {
    let test_name = thread::current().name().unwrap().to_owned();
    let mut child = process::Command::new(env::current_exe().unwrap())
        .args([&test_name, "--exact", "--nocapture"])
        .env(SAVING_IN, folder)
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut saves = lines.map(Result::unwrap).filter(|line| line == "saved");

    saves.next().unwrap();
    let started = Instant::now();
    saves.next().unwrap();
    let one_save = started.elapsed();

    thread::sleep(one_save.mul_f32(delay_in_saves));
    child.kill().unwrap();
    child.wait().unwrap();
}

/// Kills a process that saves two projects in turn, and asserts that one or the other is left each
/// time, and each of them often.
fn assert_kills_leave_a_whole_project(versions: fn() -> [Project; 2], kill_count: u64) {
    let version_folder = |beside: &Path, index: usize| beside.with_file_name(index.to_string());
    if let Some(folder) = env::var_os(SAVING_IN) {
        let folder = Path::new(&folder);
        let versions = [0, 1].map(|index| Project::open(version_folder(folder, index)).unwrap());
        save_in_turn_for_ever(&versions, folder);
    }
    let shell = Shell::new();
    let versions = versions();
    for (index, version) in versions.iter().enumerate() {
        let folder = version_folder(&shell.path("p"), index);
        version.write(&folder, Replace::Nothing).unwrap();
    }

    let mut times_found = [0; 2];
    for round in 0..kill_count {
        kill_while_saving(&shell.path("p"), Key::new(round).between(0.0, 2.5));

        let opened = saved_project(&shell);
        let version = versions.iter().position(|version| *version == opened);
        times_found[version.expect("the folder holds a mixture")] += 1;
    }
    assert!(
        times_found.iter().all(|&count| count > kill_count / 20),
        "{times_found:?}"
    );
}

#[test]
fn a_saving_process_killed_at_200_random_moments_leaves_the_old_project_or_the_new() {
    assert_kills_leave_a_whole_project(two_versions, 200);
}

#[test]
fn a_killed_save_adds_or_removes_every_kind_of_file_or_none() {
    let versions = || [Project::preset("blank").unwrap(), project_with_everything()];
    assert_kills_leave_a_whole_project(versions, 30);
}

/// Renames the world, waits for an autosave, and ends the editor without closing it.
fn rename_and_crash(shell: &Shell, name: &str) {
    let mut editor = open_editor(shell);
    assert!(!editor.shows(RECOVERY_QUESTION));
    editor.fill_text("Name", name);
    editor.harness.run_steps(AUTOSAVE_FRAMES);
    editor.settle();
}

#[test]
fn unsaved_work_is_offered_after_a_crash_until_it_is_saved_or_discarded() {
    let shell = shell_with_project();
    rename_and_crash(&shell, "Atlantis");
    open_editor(&shell).click("Ask next time");

    let mut editor = open_editor(&shell);
    assert!(editor.shows("An autosave is available: Atlantis"));
    editor.click("Recover");
    assert_eq!(editor.project().name, "Atlantis");
    assert!(editor.has_unsaved_work());
    assert!(!open_editor(&shell).shows(RECOVERY_QUESTION));

    editor.save();
    assert_eq!(saved_project(&shell).name, "Atlantis");
    drop(editor);

    rename_and_crash(&shell, "Lemuria");
    open_editor(&shell).click("Discard it");
    assert_eq!(open_editor(&shell).project().name, "Atlantis");
    assert!(files_in(&shell.path("home/autosaves")).is_empty());
}

#[test]
fn a_project_that_is_open_twice_or_changed_on_disk_is_not_overwritten_without_asking() {
    let shell = shell_with_project();
    let mut first = open_editor(&shell);
    let mut second = open_editor(&shell);
    assert!(!first.shows("open in another window"));
    assert!(second.shows("open in another window"));

    second.fill_text("Name", "Second");
    second.save();
    second.give_folder(&shell.path("p"));
    assert!(second.shows("close that window, or choose another folder"));
    assert_ne!(saved_project(&shell).name, "Second");

    shell.edit(
        "p/project.xml",
        r#"name="woodland" value=""#,
        r#"name="woodland" value="0"#,
    );
    first.fill_text("Name", "First");
    first.save();
    assert!(first.shows("changed on disk"));
    assert_ne!(saved_project(&shell).name, "First");

    first.click("Replace it");
    first.fill_text("Name", "Again");
    first.save();
    assert_eq!(saved_project(&shell).name, "Again");
}

#[test]
fn unsaved_work_survives_a_cancelled_new_a_failed_open_and_a_failed_save() {
    let shell = Shell::new();
    shell.json("new taken --preset blank");
    let mut editor = Driver::start("blank");
    editor.edit(Set::new("seed", 99_u32));

    editor.start_from("isles");
    editor.click("Cancel");

    editor.run(Command::Open(shell.path("missing")));
    editor.click("Discard changes");
    assert!(editor.shows("there is no such folder"));
    editor.click("Cancel");

    editor.start_from("highlands");
    editor.click("Save");
    editor.give_folder(&shell.path("taken"));
    assert!(editor.shows("a project is already there"));
    assert_eq!(editor.project().seed, 99);
    assert!(editor.has_unsaved_work());

    editor.give_folder(&shell.path("free"));
    assert_eq!(Project::open(shell.path("taken")).unwrap().seed, 1);
    assert_eq!(Project::open(shell.path("free")).unwrap().seed, 99);
    assert_eq!(editor.project().name, "The Highlands");
}

#[test]
fn a_save_includes_the_value_that_is_still_being_typed() {
    let shell = Shell::new();
    let mut editor = Driver::start("blank");
    editor.save_as(&shell.path("p"));

    editor.type_into(Role::SpinButton, "Peak", "90");
    editor.save();

    assert_eq!(saved_project(&shell).terrain.peak_m, 90.0);
}

#[test]
fn saving_an_opened_copy_asks_for_a_folder_and_leaves_the_original_unchanged() {
    let shell = Shell::new();
    shell.json("new p --preset blank");
    shell.write("p/copy.xml", shell.read("p/project.xml"));
    let mut editor = Driver::start("blank");
    editor.run(Command::Open(shell.path("p/copy.xml")));
    editor.edit(Set::new("seed", 99_u32));

    editor.save();

    assert!(editor.shows("Save the project"));
    assert_eq!(saved_project(&shell).seed, 1);
}

/// Copies the stored project, which has every kind of layer, to the shell's folder `p`.
fn shell_with_fixture() -> Shell {
    let shell = Shell::new();
    let project = Project::open(fixture("project")).unwrap();
    save_project(&project, &shell.path("p"), Replace::Nothing).unwrap();
    shell
}

#[test]
fn a_file_of_a_newer_version_is_refused_by_name_and_never_replaced() {
    let shell = shell_with_fixture();
    shell.json("build p --out world");

    shell.edit(
        "world/world.xml",
        r#"<World version="2""#,
        r#"<World version="3""#,
    );
    for command in [
        "build p --out world --force",
        "export world --to json --out out",
    ] {
        shell.refuses(command, &["world.xml", "newer Worldloom"]);
    }

    shell.edit(
        "p/project.xml",
        r#"<Project version="2""#,
        r#"<Project version="3""#,
    );
    for command in ["build p --out out", "new p --preset blank --force"] {
        shell.refuses(command, &["project.xml", "newer Worldloom"]);
    }
}

#[test]
fn a_truncated_or_missing_layer_is_named_with_a_fix_that_works() {
    let shell = shell_with_fixture();
    let layer = "p/layers/sculpt.png";

    shell.write(layer, &shell.read(layer)[..90]);
    shell.refuses(
        "build p --out out",
        &["sculpt.png", "not a whole PNG", "delete its line"],
    );

    fs::remove_file(shell.path(layer)).unwrap();
    shell.refuses("build p --out out", &["sculpt.png", "delete its line"]);

    shell.edit("p/project.xml", r#"<Sculpt file="layers/sculpt.png"/>"#, "");
    assert!(saved_project(&shell).sculpt.is_blank());
}

#[cfg(target_os = "linux")]
mod failed_writes {
    use super::shell_with_project;
    use crate::{Shell, files_in};
    use std::fs::{Permissions, set_permissions};
    use std::os::unix::fs::{MetadataExt, PermissionsExt};

    /// Saves another project over `p`, after some shell commands that make the write fail.
    fn assert_save_fails_and_loses_nothing(shell: &Shell, commands: &str, cause: &str) {
        let before = files_in(&shell.path("p"));

        let (status, message) =
            shell.run_with_shell_prefix(commands, "new p --samples 129 --force");

        assert_eq!(status, Some(1), "{message}");
        assert!(
            message.contains(&format!("p: cannot write to it: {cause}")),
            "{message}"
        );
        assert!(files_in(&shell.path("p")) == before);
    }

    #[test]
    fn a_full_disk_is_named_and_loses_nothing() {
        let shell = shell_with_project();

        // A limit on a file's size fails a write midway, as a full disk does.
        let limit_file_size = "trap '' XFSZ; ulimit -f 8; exec";
        assert_save_fails_and_loses_nothing(&shell, limit_file_size, "file too large");

        let shell = Shell::new();
        crate::worlds::save_new(&super::project_with_everything(), &shell.path("p"));
        assert_save_fails_and_loses_nothing(&shell, limit_file_size, "file too large");
    }

    #[test]
    fn a_read_only_folder_is_named_and_loses_nothing() {
        let shell = shell_with_project();
        let folder = shell.path("p");
        set_permissions(&folder, Permissions::from_mode(0o555)).unwrap();

        // Root ignores permissions, unless it drops that capability.
        let is_root = folder.metadata().unwrap().uid() == 0;
        let commands = if is_root {
            "exec setpriv --bounding-set -dac_override"
        } else {
            "exec"
        };
        assert_save_fails_and_loses_nothing(&shell, commands, "permission denied");

        // Restore write access, so that the temporary folder can be removed.
        set_permissions(&folder, Permissions::from_mode(0o755)).unwrap();
    }
}

#[test]
fn the_quit_key_asks_about_unsaved_work() {
    let mut editor = Driver::start("blank");
    editor.edit(Set::new("seed", 99_u32));

    editor.press(egui::Modifiers::COMMAND, egui::Key::Q);

    assert!(editor.shows("Discard changes"));
}

#[test]
fn a_lock_that_cannot_be_taken_is_reported_and_never_taken_for_success() {
    let shell = shell_with_project();
    shell.write("home/locks", "a file, where a folder is needed");

    let mut editor = open_editor(&shell);

    assert!(editor.shows("cannot be locked"));
    editor.fill_text("Name", "Saved all the same");
    editor.save();
    assert_eq!(saved_project(&shell).name, "Saved all the same");
}
