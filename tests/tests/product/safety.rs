//! Work outlives crashes, full disks, and other programs.

use crate::fixtures::fixture;
use crate::{Shell, files_in};
use egui::{Key as Button, Modifiers, Role};
use std::io::BufRead;
use std::process::{Command, Stdio};
use worldloom_authoring::Project;
use worldloom_authoring::store::Replace;
use worldloom_runtime::geometry::{Key, Region};
use worldloom_tests::editor::Driver;

const SAVING_IN: &str = "WORLDLOOM_TEST_KEEPS_SAVING_IN";

/// They differ in `project.xml`, in a generator, and in which layers they have.
fn two_versions() -> [Project; 2] {
    let mut old = Project::preset("blank").unwrap();
    let mut new = Project::preset("blank").unwrap();
    (new.name, new.generators[1].bytes) = ("New".into(), b"<Library/>"[..].into());
    old.zones.edit(Region::sample(3, 3), |_, _, _| [255]);
    old.territory.edit(Region::sample(3, 3), |_, _, _| 1);
    new.territory.edit(Region::sample(3, 3), |_, _, _| 2);
    [old, new]
}

#[test]
fn a_saving_process_killed_at_200_random_moments_leaves_the_old_project_or_the_new() {
    let versions = two_versions();
    if let Some(folder) = std::env::var_os(SAVING_IN) {
        for project in versions.iter().cycle() {
            project.write(folder.as_ref(), Replace::Anything).unwrap();
            println!("\nsaved");
        }
    }
    let (shell, name, mut seen) = (
        Shell::new(),
        std::thread::current().name().unwrap().to_owned(),
        [0; 2],
    );
    for round in 0..200 {
        let mut saver = Command::new(std::env::current_exe().unwrap());
        let mut saver = saver
            .args([&name, "--exact", "--nocapture"])
            .env(SAVING_IN, shell.path("p"))
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut saves = std::io::BufReader::new(saver.stdout.take().unwrap())
            .lines()
            .filter(|line| line.as_ref().unwrap() == "saved");
        saves.next().unwrap().unwrap();
        let started = std::time::Instant::now();
        saves.next().unwrap().unwrap();
        std::thread::sleep(started.elapsed().mul_f32(Key::new(round).between(0.0, 2.5)));
        saver.kill().and_then(|()| saver.wait()).unwrap();
        let opened = Project::open(shell.path("p")).unwrap();
        seen[versions
            .iter()
            .position(|version| *version == opened)
            .expect("a mixture")] += 1;
    }
    assert!(seen.iter().all(|&count| count > 10), "{seen:?}");
}

fn small(shell: &Shell) -> impl Fn() -> Driver {
    shell.json("new p --preset blank --samples 129");
    || {
        Driver::with(
            Project::open(shell.path("p")).unwrap(),
            Some(shell.path("p")),
            Some(shell.path("home")),
        )
    }
}

#[test]
fn unsaved_work_is_offered_after_a_crash_until_it_is_saved_or_discarded() {
    let shell = Shell::new();
    let start = small(&shell);
    let crash_after_naming = |name: &str| {
        let mut editor = start();
        assert!(!editor.shows("Recover your work?"));
        editor.fill(Role::TextInput, "Name", name);
        editor.0.run_steps(60);
        editor.settle();
    };
    crash_after_naming("Atlantis");
    start().click("Ask next time");
    let mut editor = start();
    assert!(editor.shows("It kept Atlantis"));
    editor.click("Recover");
    assert!(
        editor.project().name == "Atlantis"
            && editor.0.state().has_unsaved_work()
            && !start().shows("Recover your work?")
    );
    editor.press(Modifiers::COMMAND, Button::S);
    assert_eq!(Project::open(shell.path("p")).unwrap().name, "Atlantis");
    drop(editor);

    crash_after_naming("Lemuria");
    start().click("Discard it");
    assert!(
        start().project().name == "Atlantis" && files_in(&shell.path("home/autosaves")).is_empty()
    );
}

#[test]
fn a_project_that_is_open_twice_or_changed_on_disk_is_not_saved_over_unasked() {
    let shell = Shell::new();
    let start = small(&shell);
    let (mut first, mut second, on_disk) =
        (start(), start(), || Project::open(shell.path("p")).unwrap());
    assert!(second.shows("open in another window") && !first.shows("open in another window"));
    second.fill(Role::TextInput, "Name", "Second");
    second.press(Modifiers::COMMAND, Button::S);
    second.give_folder(&shell.path("p"));
    assert!(second.shows("close that, or choose another folder") && on_disk().name != "Second");

    shell.edit(
        "p/project.xml",
        r#"name="woodland" value=""#,
        r#"name="woodland" value="0"#,
    );
    first.fill(Role::TextInput, "Name", "First");
    first.press(Modifiers::COMMAND, Button::S);
    assert!(first.shows("changed on disk") && on_disk().name != "First");
    first.click("Replace it");
    first.fill(Role::TextInput, "Name", "Again");
    first.press(Modifiers::COMMAND, Button::S);
    assert_eq!(on_disk().name, "Again");
}

#[test]
fn a_newer_file_is_refused_by_name_and_never_replaced_and_a_lost_layer_names_its_mend() {
    let shell = Shell::new();
    worldloom_authoring::generate::save_project(
        &Project::open(fixture("project")).unwrap(),
        &shell.path("p"),
        Replace::Nothing,
    )
    .unwrap();
    shell.json("build p --out world");
    shell.edit(
        "world/world.xml",
        r#"<World version="1""#,
        r#"<World version="2""#,
    );
    [
        "build p --out world --force",
        "export world --to json --out out",
    ]
    .into_iter()
    .for_each(|command| shell.refuses(command, &["world.xml", "newer Worldloom"]));

    shell.write(
        "p/layers/sculpt.png",
        &shell.read("p/layers/sculpt.png")[..90],
    );
    shell.refuses(
        "build p --out out",
        &["sculpt.png", "not a whole PNG", "delete its line"],
    );
    std::fs::remove_file(shell.path("p/layers/sculpt.png")).unwrap();
    shell.refuses("build p --out out", &["sculpt.png", "delete its line"]);
    shell.edit("p/project.xml", r#"<Sculpt file="layers/sculpt.png"/>"#, "");
    assert!(Project::open(shell.path("p")).unwrap().sculpt.is_blank());

    shell.edit(
        "p/project.xml",
        r#"<Project version="1""#,
        r#"<Project version="2""#,
    );
    ["build p --out out", "new p --preset blank --force"]
        .into_iter()
        .for_each(|command| shell.refuses(command, &["project.xml", "newer Worldloom"]));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_or_a_read_only_folder_is_named_and_loses_nothing() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    let shell = Shell::new();
    shell.json("new p --preset blank --samples 129");
    let (before, save) = (files_in(&shell.path("p")), "new p --samples 129 --force");
    // A limit on a file's size fails a write midway, as a full disk does.
    let full = shell.run_after("trap '' XFSZ; ulimit -f 8; exec", save);
    let set_mode = |mode| {
        std::fs::set_permissions(shell.path("p"), std::fs::Permissions::from_mode(mode)).unwrap()
    };
    set_mode(0o555);
    let is_root = shell.path("p").metadata().unwrap().uid() == 0;
    let read_only = shell.run_after(
        if is_root {
            "exec setpriv --bounding-set -dac_override"
        } else {
            "exec"
        },
        save,
    );
    set_mode(0o755);
    for ((status, message), cause) in [(full, "file too large"), (read_only, "permission denied")] {
        assert!(
            status == Some(1) && message.contains(&format!("p: cannot write to it: {cause}")),
            "{message}"
        );
    }
    assert!(files_in(&shell.path("p")) == before);
}

#[test]
fn the_editor_remembers_its_settings_and_rests_without_repainting() {
    #[derive(Default)]
    struct Memory(std::collections::HashMap<String, String>);
    impl eframe::Storage for Memory {
        fn get_string(&self, key: &str) -> Option<String> {
            self.0.get(key).cloned()
        }
        fn set_string(&mut self, key: &str, value: String) {
            self.0.insert(key.into(), value);
        }
        fn remove_string(&mut self, key: &str) {
            self.0.remove(key);
        }
        fn flush(&mut self) {}
    }
    let (mut editor, mut memories) = (Driver::start("blank"), <[Memory; 2]>::default());
    ["Contours", "Split", "Resources tab"]
        .into_iter()
        .for_each(|label| editor.click(label));
    editor.fill(Role::SpinButton, "Strength", "35");
    editor.0.remove_cursor();
    assert_eq!(editor.repaints_at_rest(), 0);
    eframe::App::save(editor.0.state_mut(), &mut memories[0]);
    let mut creation = eframe::CreationContext::_new_kittest(egui::Context::default());
    let [kept, again] = &mut memories;
    creation.storage = Some(kept);
    eframe::App::save(
        &mut worldloom::editor::Editor::new(&creation, editor.project().clone(), None, None),
        again,
    );
    assert!(
        kept.0 == again.0
            && kept.0["tab"] == "Resources"
            && kept.0["strengths and falloffs"].contains("35"),
        "{:?}",
        again.0
    );
}
