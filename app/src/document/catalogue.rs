//! Keeps the list of a project's generators up with its files.

use std::sync::Arc;
use worldloom_authoring::Project;
use worldloom_authoring::edit::generators::Catalogue;
use worldloom_authoring::project::Recipes;

pub struct CatalogueCache {
    /// What the project's generators were last read from.
    sources: Recipes,
    catalogue: Arc<Catalogue>,
}

impl CatalogueCache {
    pub fn new(project: &Project) -> Self {
        Self {
            sources: project.recipes(),
            catalogue: Catalogue::of(project).into(),
        }
    }

    pub fn get(&self) -> &Arc<Catalogue> {
        &self.catalogue
    }

    pub fn follow(&mut self, project: &Project) {
        let sources = project.recipes();
        if sources == self.sources {
            return;
        }
        self.sources = sources;

        // While a file is half typed, the lists stay as they were.
        let fresh = Catalogue::of(project);
        if fresh.error.is_none() || self.catalogue.error.is_some() {
            self.catalogue = fresh.into();
        }
    }
}
