//! Tests that no output harms a project, another export or a built world, and that a command's exit
//! status tells the truth.

use crate::fixtures::fixture;
use crate::saving::shell_with_project;
use crate::{Shell, files_in};
use std::fs;

#[test]
fn no_output_replaces_a_file_that_a_project_uses_even_by_force() {
    let shell = Shell::new();
    shell.copy_in(&fixture("project"), "p");
    shell.json("new other --preset blank --samples 129");

    // A project of format 1 has a `resources.png`, as a built world does.
    for command in [
        "build p --out p/layers",
        "build other --out p/layers",
        "render p --view map --size 64x64 --out p/layers/sculpt.png",
        "render other --view map --size 64x64 --out p/generators/../layers/sculpt.png",
        "render other --view map --size 64x64 --out p/imports/hills.png",
        "mesh p/imports/hills.png --triangles 500 --out p/project.xml",
        "weave p/generators/town.xml --node Well --mesh p/generators/town.xml",
    ] {
        shell.refuses(command, &["is part of the project"]);
        shell.refuses(&format!("{command} --force"), &["is part of the project"]);
    }
    shell.json("render p --view map --size 64x64 --out p/layers/my-map.png");
}

#[test]
#[cfg(unix)]
fn a_link_does_not_hide_that_a_file_is_a_projects() {
    let shell = shell_with_project();
    std::os::unix::fs::symlink("p/layers", shell.path("shortcut")).unwrap();

    shell.refuses(
        "render p --view map --size 64x64 --out shortcut/land.png --force",
        &["is part of the project"],
    );
}

#[test]
fn an_export_replaces_another_engines_only_by_force_and_then_whole() {
    let shell = Shell::new();
    shell.copy_in(&fixture("world"), "world");
    shell.json("export world --to godot --out out");

    shell.refuses(
        "export world --to unity --out out",
        &["another engine", "--force"],
    );
    shell.json("export world --to gltf --out out");
    assert!(shell.path("out/world.tscn").exists());

    shell.json("export world --to unity --out out --force");
    assert!(!shell.path("out/world.tscn").exists());
    assert!(shell.path("out/world.glb").exists());
    assert_eq!(shell.read_json("out/manifest.json")["engine"], "unity");
}

/// Returns what `check` says of the folder `a` while one of its files is taken from `b`.
fn check_with_foreign_file(shell: &Shell, file: &str) -> String {
    let own = shell.read(&format!("a/{file}"));
    shell.write(&format!("a/{file}"), shell.read(&format!("b/{file}")));
    let output = shell.run("check a");
    shell.write(&format!("a/{file}"), own);

    assert_eq!(output.status.code(), Some(1), "{file}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn check_names_a_file_that_belongs_to_another_world() {
    let shell = Shell::new();
    for (name, seed) in [("a", 1), ("b", 2)] {
        shell.json(&format!("new project-{name} --samples 129 --seed {seed}"));
        shell.json(&format!("build project-{name} --out {name}"));
    }
    shell.json("check a");

    for file in [
        "heights.bin",
        "instances.bin",
        "layout.json",
        "communities.png",
    ] {
        let report = check_with_foreign_file(&shell, file);
        assert!(
            report.contains(file) && report.contains("another world"),
            "{report}"
        );
    }

    // A world in format 1 has no checksums.
    fs::remove_dir_all(shell.path("a")).unwrap();
    shell.copy_in(&fixture("world"), "a");
    shell.json("check a");
    for file in ["heights.bin", "instances.bin", "layout.json"] {
        check_with_foreign_file(&shell, file);
    }
}

#[test]
fn an_export_does_not_replace_a_built_worlds_layout() {
    let shell = shell_with_project();
    shell.copy_in(&fixture("world"), "world");

    shell.refuses(
        "export p --to json --out world --force",
        &["layout.json", "built world"],
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_report_that_cannot_be_written_is_a_failure_but_an_unwritable_warning_is_not() {
    let shell = shell_with_project();

    for command in ["check p --json", "check p", "--help"] {
        let (status, errors) = shell.run_with_shell_prefix("exec >/dev/full;", command);
        assert_eq!(status, Some(1), "{command}");
        assert!(errors.contains("standard output"), "{errors}");
    }

    shell.write("a.obj", crate::kits::PYLON);
    for redirection in ["exec 2>/dev/full;", "exec 2>&-;"] {
        for (command, status) in [
            ("inspect a.obj", 0),
            ("inspect missing.png", 1),
            ("--nonsense", 2),
        ] {
            assert_eq!(
                shell.run_with_shell_prefix(redirection, command).0,
                Some(status),
                "{command}"
            );
        }
    }
}

#[test]
#[cfg(unix)]
fn ctrl_c_during_an_export_leaves_nothing() {
    use std::process::Command;
    const INTERRUPTED: i32 = 130;
    let shell = Shell::new();
    fs::create_dir(shell.path("out")).unwrap();
    let mut export = Command::new(crate::PROGRAM)
        .args("export isles --to obj --lod 0 --out out".split(' '))
        .current_dir(shell.path(""))
        .stderr(std::process::Stdio::null())
        .spawn()
        .unwrap();

    while fs::read_dir(shell.path("out")).unwrap().next().is_none() {
        assert!(
            export.try_wait().unwrap().is_none(),
            "it ended without writing"
        );
        std::thread::yield_now();
    }
    Command::new("sh")
        .args(["-c", &format!("kill -INT {}", export.id())])
        .status()
        .unwrap();

    assert_eq!(export.wait().unwrap().code(), Some(INTERRUPTED));
    assert_eq!(files_in(&shell.path("out")), []);
}

#[test]
fn an_exported_file_that_was_edited_is_replaced_only_by_force() {
    let shell = Shell::new();
    shell.copy_in(&fixture("world"), "world");
    shell.json("export world --to godot --out out");
    let edited =
        shell.read_text("out/world.tscn") + "[node name=\"Mine\" type=\"Node3D\" parent=\".\"]\n";
    shell.write("out/world.tscn", edited);

    shell.refuses(
        "export world --to godot --out out",
        &["world.tscn", "edited", "--force"],
    );
    shell.json("export world --to godot --out out --force");
}

#[test]
fn a_detour_through_a_missing_folder_hides_nothing() {
    let shell = shell_with_project();

    shell.refuses(
        "render p --view map --size 64x64 --out p/nope/../layers/land.png",
        &["`..`"],
    );
    shell.refuses("new p/nope/.. --preset blank --samples 129", &["`..`"]);
}

#[test]
fn a_save_keeps_a_copy_of_a_file_in_its_way_that_is_not_the_projects() {
    let shell = shell_with_project();
    shell.write("p/imports/hills.png", "my only copy");
    shell.copy_in(&fixture("project/imports/hills.png"), "hills.png");
    shell.write(
        "script.json",
        r#"[{"do": "import-height-map", "file": "hills.png"}]"#,
    );

    shell.json("edit p --script script.json");

    assert_eq!(shell.read("p/imports/hills.png.kept-1"), b"my only copy");
    assert_eq!(shell.read("p/imports/hills.png"), shell.read("hills.png"));
}

#[test]
fn two_kits_with_a_folder_and_a_file_of_one_name_each_keep_their_own() {
    let shell = shell_with_project();
    let import = |pack: &str, piece: &str, colour: &str| {
        shell.write(&format!("{pack}/OBJ/{piece}.obj"), crate::kits::PYLON);
        shell.write(
            &format!("{pack}/OBJ/pylon.mtl"),
            format!("newmtl Paint\nKd {colour}\n"),
        );
        shell.write(
            "script.json",
            format!(r#"[{{"do": "import-kit", "folder": "{pack}/OBJ"}}]"#),
        );
        shell.json("edit p --script script.json");

        let kit = worldloom_authoring::Project::open(shell.path("p"))
            .unwrap()
            .kit;
        let finest = kit.pieces.iter().flat_map(|piece| &piece.levels[0]);
        Vec::from_iter(finest.map(|mesh| mesh.model.materials[1].colour.0))
    };

    import("a", "barrel", "1 0 0");
    assert_eq!(import("b", "crate", "0 0 1"), [[255, 0, 0], [0, 0, 255]]);
    assert_eq!(import("b", "crate", "0 1 0"), [[255, 0, 0], [0, 255, 0]]);
    assert_eq!(import("a", "barrel", "0 0 0"), [[0, 0, 0], [0, 255, 0]]);
}
