//! Caches the catalogue, which lists a project's mesh generators, and rebuilds it when their source
//! files change.

use std::sync::Arc;
use worldloom_authoring::Project;
use worldloom_authoring::edit::generators::Catalogue;
use worldloom_authoring::project::GeneratorInputs;

pub struct CatalogueCache {
    /// The cache key: the sources that the generators were last read from.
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

    pub fn update(&mut self, project: &Project) {
        let sources = project.generator_inputs();
        if sources == self.sources {
            return;
        }
        self.sources = sources;

        // Keep a valid catalogue rather than replace it with a broken one, since a file may be half
        // typed.
        let fresh = Catalogue::of(project);
        if fresh.error.is_none() || self.catalogue.error.is_some() {
            self.catalogue = fresh.into();
        }
    }
}
