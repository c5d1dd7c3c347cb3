//! Caches the generator index, which lists a project's mesh generators, and rebuilds it when their
//! source files change.

use std::sync::Arc;
use worldloom_authoring::Project;
use worldloom_authoring::edit::generators::GeneratorIndex;
use worldloom_authoring::project::GeneratorInputs;

pub struct GeneratorIndexCache {
    /// The cache key: the sources that the generators were last read from.
    sources: GeneratorInputs,
    generator_index: Arc<GeneratorIndex>,
}

impl GeneratorIndexCache {
    pub fn new(project: &Project) -> Self {
        Self {
            sources: project.generator_inputs(),
            generator_index: GeneratorIndex::of(project).into(),
        }
    }

    pub fn get(&self) -> &Arc<GeneratorIndex> {
        &self.generator_index
    }

    pub fn update(&mut self, project: &Project) {
        let sources = project.generator_inputs();
        if sources == self.sources {
            return;
        }
        self.sources = sources;

        // Keep a valid generator index rather than replace it with a broken one, since a file may
        // be half typed.
        let fresh = GeneratorIndex::of(project);
        if fresh.error.is_none() || self.generator_index.error.is_some() {
            self.generator_index = fresh.into();
        }
    }
}
