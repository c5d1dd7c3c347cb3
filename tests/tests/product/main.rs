//! Whole-product tests. Those that need a window, OpenGL, other programs or the sample files are ignored by default.

mod breeding;
mod buildings;
mod colliders;
mod commands;
mod communities_tab;
mod decisions;
mod editor;
mod engines;
mod exports;
mod fitness;
mod fixtures;
mod generators_tab;
mod kits;
mod land;
mod livable;
mod mutations;
mod painted_maps;
mod preview_tab;
mod projects;
mod props_tab;
mod random_actions;
mod reloading;
mod runtime;
mod samples;
mod saving;
mod schemas;
mod sculpting;
mod strangers;
mod styles;
mod terrain_tab;
mod towns;
mod walking;
mod waters;
mod window;

use serde_json::Value;
use std::path::{Path, PathBuf};
use worldloom_authoring::generate::{Generated, Pipeline};

const PROGRAM: &str = env!("CARGO_BIN_EXE_worldloom-under-test");

/// An empty folder to run the program in, with no display.
struct Shell(tempfile::TempDir);

impl Shell {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    /// Replaces some text in a file, which must hold it.
    fn edit(&self, name: &str, from: &str, to: &str) {
        let text = String::from_utf8(self.read(name)).unwrap();
        assert!(text.contains(from), "{name} lacks {from}");
        self.write(name, text.replacen(from, to, 1));
    }

    fn run(&self, arguments: &str) -> std::process::Output {
        self.run_as(std::process::Command::new(PROGRAM), arguments)
    }

    /// Runs the program after some of the shell's commands, such as `ulimit`. Returns its status and its errors.
    #[cfg(unix)]
    fn run_after(&self, commands: &str, arguments: &str) -> (Option<i32>, String) {
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &format!("{commands} \"$0\" \"$@\""), PROGRAM]);
        let output = self.run_as(shell, arguments);
        (
            output.status.code(),
            String::from_utf8_lossy(&output.stderr).into(),
        )
    }

    fn run_as(&self, mut command: std::process::Command, arguments: &str) -> std::process::Output {
        command
            .args(arguments.split_whitespace())
            .current_dir(self.0.path())
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .output()
            .unwrap()
    }

    fn json(&self, arguments: &str) -> Value {
        let output = self.run(&format!("{arguments} --json"));
        assert!(
            output.status.success(),
            "{arguments}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        serde_json::from_slice(&output.stdout).unwrap()
    }

    /// Expects status 1, a message with each of some words, and no file changed.
    fn refuses(&self, arguments: &str, words: &[&str]) {
        let before = files_in(self.0.path());
        let output = self.run(arguments);
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(1), "{arguments}: {message}");
        assert!(
            words.iter().all(|word| message.contains(word)),
            "{arguments}: {message}"
        );
        assert!(
            files_in(self.0.path()) == before,
            "{arguments} left something behind"
        );
    }
}

/// A preset with nobody living in it, on a grid of that many samples.
fn empty_land(preset: &str, samples: f32) -> worldloom_authoring::Project {
    let mut project = worldloom_authoring::Project::preset(preset).unwrap();
    (project.communities, project.terrain.samples) = (Vec::new(), samples);
    project
}

/// A small island with its towns, and a generator that remembers it.
fn island() -> (
    worldloom_authoring::Project,
    impl FnMut(&worldloom_authoring::Project) -> Generated,
) {
    let (mut project, mut generator) = (
        worldloom_authoring::Project::preset("isles").unwrap(),
        Pipeline::default(),
    );
    project.terrain.samples = 257.0;
    (project, move |project| {
        generator.generate(project, &|_| true).unwrap()
    })
}

/// Generated once, for all the tests that only look at it.
fn default_world() -> &'static worldloom_runtime::World {
    static WORLD: std::sync::OnceLock<worldloom_runtime::World> = std::sync::OnceLock::new();
    WORLD.get_or_init(|| {
        worldloom_authoring::generate::world(
            &worldloom_authoring::Project::preset("isles").unwrap(),
        )
        .unwrap()
    })
}

fn heights_of(project: &worldloom_authoring::Project) -> worldloom_runtime::geometry::HeightField {
    (*worldloom_authoring::generate::world(&project)
        .unwrap()
        .parts
        .ground)
        .clone()
}

/// Every file and folder under a folder, with the files' bytes.
fn files_in(folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let mut all = Vec::new();
    for path in std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        let name = PathBuf::from(path.file_name().unwrap());
        all.extend(
            path.is_dir()
                .then(|| files_in(&path))
                .into_iter()
                .flatten()
                .map(|(inner, bytes)| (name.join(inner), bytes)),
        );
        all.push((name, std::fs::read(&path).unwrap_or_default()));
    }
    all.sort();
    all
}
