//! Builds the library's models on a worker as they are asked for, and keeps them until the
//! project's generators or prefabs change.

use super::model::Model;
use crate::document::OpenProject;
use crate::features::Thing;
use crate::worker::Queue;
use std::collections::HashMap;
use std::sync::Arc;
use worldloom_authoring::project::{GeneratorInputs, Prefab};

struct Built {
    thing: Thing,
    /// The value of [`Models::edition`] when it was asked for.
    edition: usize,
    /// `None` if its generator failed. Placing it then says why.
    model: Option<Model>,
}

pub struct Models {
    worker: Queue<Built>,
    /// `None` for one that is being built, or has failed.
    models: HashMap<Thing, Option<Arc<Model>>>,
    sources: Option<(GeneratorInputs, Vec<Arc<Prefab>>)>,
    /// Counts the changes of `sources`.
    edition: usize,
    window: egui::Context,
}

impl Models {
    pub fn new(window: &egui::Context) -> Self {
        Self {
            worker: Queue::new(window),
            models: HashMap::new(),
            sources: None,
            edition: 0,
            window: window.clone(),
        }
    }

    pub fn follow(&mut self, document: &OpenProject) {
        while let Some(result) = self.worker.poll() {
            if let Ok(built) = result
                && built.edition == self.edition
            {
                self.models.insert(built.thing, built.model.map(Arc::new));
            }
        }
        // Models are built from the world's library, so they wait for the world.
        if document.is_world_current() {
            let project = document.project();
            let sources = Some((project.generator_inputs(), project.prefabs.clone()));
            if sources != self.sources {
                self.sources = sources;
                self.edition += 1;
                self.models.clear();
            }
        }
    }

    /// Returns a model, or else starts to build it.
    pub fn get(&mut self, thing: &Thing, document: &OpenProject) -> Option<Arc<Model>> {
        if let Some(known) = self.models.get(thing) {
            return known.clone();
        }
        let world = document
            .world()
            .filter(|_| document.is_world_current())?
            .clone();
        let (thing, edition) = (thing.clone(), self.edition);
        let (project, window) = (document.project().clone(), self.window.clone());
        self.models.insert(thing.clone(), None);
        self.worker.push(move || {
            let model = Model::build(&thing, &project, &world, &window).ok();
            Ok(Built {
                thing,
                edition,
                model,
            })
        });
        None
    }

    pub fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }
}
