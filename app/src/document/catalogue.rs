//! Keeps the list of a project's generators up with its files.

use std::sync::Arc;
use worldloom_authoring::Project;
use worldloom_authoring::edit::generators::Catalogue;
use worldloom_authoring::project::GeneratorInputs;

pub struct CatalogueCache {
    /// What the project's generators were last read from.
    sources: GeneratorInputs,
    catalogue: Arc<Catalogue>,
}

impl CatalogueCache {
    pub fn new(project: &Project) -> Self {
        Self {
            sources: project.generator_inputs(),
            catalogue: Catalogue::of(project).into(),
        }
    }

    pub fn get(&self) -> &Arc<Catalogue> {
        &self.catalogue
    }

    pub fn follow(&mut self, project: &Project) {
        let sources = project.generator_inputs();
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
