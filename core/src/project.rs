//! The stable API for authoring: open a project and generate its world.

use crate::{Result, World};
use std::path::Path;

/// A designer's settings, painted layers, styles and generators.
#[derive(Debug, Clone, PartialEq)]
pub struct Project(worldloom_authoring::Project);

impl Project {
    /// Opens a project's folder, or its `project.xml`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        worldloom_authoring::Project::open(path).map(Self)
    }

    /// Generates the world that `worldloom build` would write. The same project always gives the
    /// same world.
    pub fn generate(&self) -> Result<World> {
        worldloom_authoring::generate::world(&self.0)
    }
}
