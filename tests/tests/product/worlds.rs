//! The projects and worlds that tests start from.

use std::path::Path;
use std::sync::OnceLock;
use worldloom_authoring::Project;
use worldloom_authoring::generate::{self, Generated, Pipeline};
use worldloom_authoring::store::Replace;
use worldloom_runtime::World;
use worldloom_runtime::geometry::HeightField;
use worldloom_runtime::world::encode_files;

/// The width and depth of the `blank` preset.
pub const BLANK_SIDE_M: f32 = 4096.0;

/// Returns a preset with no communities, and with `samples` height samples a side.
pub fn empty_land(preset: &str, samples: f32) -> Project {
    let mut project = Project::preset(preset).unwrap();
    project.communities.clear();
    project.terrain.samples = samples;
    project
}

/// Returns a small island with towns, and a function that generates worlds with one shared cache.
pub fn island() -> (Project, impl FnMut(&Project) -> Generated) {
    let mut project = Project::preset("island").unwrap();
    project.terrain.samples = 257.0;

    let mut pipeline = Pipeline::default();
    let generate = move |project: &Project| pipeline.generate(project, &|_| true).unwrap();
    (project, generate)
}

/// Returns the world of the `island` preset, generated once for all the tests that only read it.
pub fn default_world() -> &'static World {
    static WORLD: OnceLock<World> = OnceLock::new();
    WORLD.get_or_init(|| world_of(&Project::preset("island").unwrap()))
}

/// Generates a project with an empty cache.
pub fn generate_fresh(project: &Project) -> Generated {
    Pipeline::default().generate(project, &|_| true).unwrap()
}

pub fn world_of(project: &Project) -> World {
    generate::world(project).unwrap()
}

pub fn heights_of(project: &Project) -> HeightField {
    HeightField::clone(&world_of(project).parts.ground)
}

/// Saves a project in a folder that does not exist yet.
pub fn save_new(project: &Project, folder: &Path) {
    generate::save_project(project, folder, Replace::Nothing).unwrap();
}

/// Returns whether two worlds would be written as the same files.
pub fn is_same_world(first: &World, second: &World) -> bool {
    encode_files(&first.parts).unwrap() == encode_files(&second.parts).unwrap()
}
