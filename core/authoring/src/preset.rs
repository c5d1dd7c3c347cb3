//! Makes a project from a built-in world, which may be the result of an edit script.

use crate::edit::Script;
use crate::generate::Pipeline;
use crate::project::Project;
use worldloom_presets::WORLDS;
use worldloom_runtime::error::{Error, Result, suggest};

impl Project {
    /// Creates a project from a built-in world, with its own copy of the styles and generators.
    pub fn preset(name: &str) -> Result<Self> {
        let is_named = |world: &&worldloom_presets::World| world.name.eq_ignore_ascii_case(name);
        let Some(world) = WORLDS.iter().find(is_named) else {
            let suggestion = suggest(name, WORLDS.iter().map(|world| world.name));
            let message = format!("there is no such preset{suggestion}");
            return Err(Error::invalid(name, message));
        };

        let mut project = Self::with_built_in_files(world.name, world.xml)?;
        if let Some(script) = world.script {
            let mut pipeline = Pipeline::default();
            Script::read(world.name, script.as_bytes())?.apply(&mut project, &mut pipeline)?;
            // The script has eroded the land, so that need not be done again.
            project.cache_base_terrain(&pipeline.land.base_terrain(&project, &|_| true)?);
        }
        Ok(project)
    }
}
