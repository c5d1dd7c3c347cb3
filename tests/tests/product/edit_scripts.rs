//! Helpers for testing edit scripts, the JSON lists of changes that `worldloom edit` applies to a
//! project. The tests are in the submodules.

mod catalogue;
mod climate;
mod command;
mod drawn;
mod harbour;
mod land;
mod manual;
mod objects;
mod random;
mod safekeeping;
mod towns;

use crate::imported_maps::made_up::{azgaar_world, watabou_town};
use glam::Vec2;
use serde_json::Value;
use std::path::Path;
use std::sync::LazyLock;
use worldloom_authoring::Project;
use worldloom_authoring::edit::{Applied, Script};
use worldloom_authoring::generate::{Generated, Pipeline};
use worldloom_authoring::project::COUNT_LIMITS;
use worldloom_authoring::store::Replace;
use worldloom_runtime::Result;
use worldloom_runtime::world::layout::Town;

/// A project that scripts are applied to.
struct Session {
    project: Project,
    pipeline: Pipeline,
}

impl Session {
    /// Opens a preset on a coarse grid, so that it generates quickly.
    fn new(preset: &str) -> Self {
        let mut project = Project::preset(preset).unwrap();
        project.terrain.samples = 257.0;
        Self {
            project,
            pipeline: Pipeline::default(),
        }
    }

    fn try_script(&mut self, script: &str) -> Result<Vec<Applied>> {
        let script = Script::read("script.json", script.as_bytes())?;
        script.apply(&mut self.project, &mut self.pipeline)
    }

    fn apply(&mut self, script: Value) -> Vec<Applied> {
        self.try_script(&script.to_string()).unwrap()
    }

    /// Asserts that an edit fails with all of `words` in its error, and leaves the project
    /// unchanged.
    fn refuses(&mut self, edit: Value, words: &[&str]) {
        let before = self.project.clone();
        let Err(error) = self.try_script(&format!("[{edit}]")) else {
            panic!("{edit} was accepted");
        };
        let message = error.to_string();
        assert!(
            words.iter().all(|word| message.contains(word)),
            "{edit}: {message}"
        );
        assert!(self.project == before, "{edit} changed the project");
    }

    fn generate(&mut self) -> Generated {
        self.pipeline.generate(&self.project, &|_| true).unwrap()
    }

    fn town(&mut self, name: &str) -> Town {
        self.generate()
            .world
            .parts
            .layout
            .town(name)
            .unwrap()
            .clone()
    }

    fn height_m(&mut self, at_m: [f32; 2]) -> f32 {
        self.generate()
            .world
            .parts
            .ground
            .height_at(Vec2::from(at_m))
    }
}

fn assert_reopens_equal(project: &Project, context: &str) {
    let folder = tempfile::tempdir().unwrap();
    if let Err(error) = project.write(folder.path(), Replace::Anything) {
        panic!("{context}: {error}");
    }
    match Project::open(folder.path()) {
        Ok(reopened) => assert!(reopened == *project, "{context}: it reopened differently"),
        Err(error) => panic!("{context}: {error}"),
    }
}

/// Returns a small project with something of every kind: the result of the manual's examples, but
/// for those that take something away.
pub fn project_with_everything() -> Project {
    static PROJECT: LazyLock<Project> = LazyLock::new(|| {
        const SKIPPED: [&str; 8] = [
            "remove-",
            "clear-",
            "delete",
            "discard-",
            "thaw",
            "unlock",
            "use-",
            "import-azgaar",
        ];
        let folder = tempfile::tempdir().unwrap();
        write_example_files(folder.path());
        let mut session = Session::new("island");
        for example in examples(folder.path()) {
            let name = example["do"].as_str().unwrap();
            if !SKIPPED.iter().any(|start| name.starts_with(start)) {
                // A few are refused, since they need the room that a removal makes.
                _ = session.try_script(&format!("[{example}]"));
            }
        }
        session.project
    });
    PROJECT.clone()
}

#[test]
fn the_project_with_everything_has_each_thing_that_is_counted() {
    let project = project_with_everything();
    let missing = COUNT_LIMITS
        .iter()
        .filter(|limit| (limit.count)(&project) == 0);
    assert_eq!(Vec::from_iter(missing.map(|limit| limit.plural)), [""; 0]);
    assert_reopens_equal(&project, "with everything");
}

/// Writes the files that the manual's examples import.
fn write_example_files(folder: &Path) {
    const TETRAHEDRON: &str =
        "v 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";
    std::fs::create_dir(folder.join("kit")).unwrap();
    for mesh in ["kit/barrel.obj", "kit/crate.obj"] {
        std::fs::write(folder.join(mesh), TETRAHEDRON).unwrap();
    }

    for (name, map) in [
        ("thornby.json", watabou_town()),
        ("realm.json", azgaar_world(true)),
    ] {
        std::fs::write(folder.join(name), map.to_string()).unwrap();
    }

    // Black in the west, and white in the east.
    let ramp = image::GrayImage::from_fn(256, 256, |x, _| image::Luma([x as u8]));
    ramp.save(folder.join("heights.png")).unwrap();
    let red = image::RgbImage::from_pixel(16, 16, image::Rgb([255, 0, 0]));
    for picture in ["gravel.png", "resources.png"] {
        red.save(folder.join(picture)).unwrap();
    }
}

/// Returns the manual's example edits in order, with their import paths redirected into `folder`.
fn examples(folder: &Path) -> Vec<Value> {
    let mut examples = Vec::new();
    for entry in worldloom_authoring::edit::reference::entries() {
        // Only a project from format 1 has a use for these. The tests of migrations apply them.
        if ["correct-height-map", "use-biomes", "update-styles"].contains(&entry.name) {
            continue;
        }
        let mut example: Value = serde_json::from_str(entry.example).unwrap();
        for field in ["file", "folder"] {
            if (entry.name.starts_with("import-") || entry.name == "add-stamp")
                && let Some(path) = example[field].as_str()
            {
                example[field] = folder.join(path).to_str().into();
            }
        }
        examples.push(example);
    }
    examples
}
