//! Keeps a grown population in step with the project's genomes, on a worker.

use super::population::{GrownPopulation, PopulationInputs};
use crate::worker::Latest;
use std::sync::Arc;
use worldloom_authoring::Project;
use worldloom_runtime::Error;

/// The candidates on show, and the worker that makes the next ones.
pub struct Gallery {
    population: Option<Arc<GrownPopulation>>,
    error: Option<Error>,
    /// What the worker was last asked for.
    requested: Option<PopulationInputs>,
    worker: Latest<Project, Arc<GrownPopulation>>,
}

impl Gallery {
    pub(super) fn new(window: &egui::Context) -> Self {
        let textures = window.clone();
        let mut last: Option<Arc<GrownPopulation>> = None;
        let worker = Latest::new(window, move |project: Project| {
            let grown = Arc::new(GrownPopulation::grow(&textures, &project, last.as_deref())?);
            last = Some(grown.clone());
            Ok(grown)
        });

        Self {
            population: None,
            error: None,
            requested: None,
            worker,
        }
    }

    /// Takes in what the worker has made.
    pub(super) fn poll(&mut self) {
        while let Some(result) = self.worker.poll() {
            match result {
                Ok(population) => {
                    self.population = Some(population);
                    self.error = None;
                }
                Err(error) => self.error = Some(error),
            }
        }
    }

    /// Asks for the project's population, unless that was the last to be asked for.
    pub(super) fn follow(&mut self, project: &Project) {
        let inputs = PopulationInputs::of(project);
        if self.requested.as_ref() != Some(&inputs) {
            self.requested = Some(inputs);
            self.worker.request(project.clone());
        }
    }

    /// The last population that was grown without error. It may be behind the project.
    pub fn population(&self) -> Option<&GrownPopulation> {
        self.population.as_deref()
    }

    /// The population, unless the project has changed since it was grown.
    pub fn current(&self, project: &Project) -> Option<&GrownPopulation> {
        self.population()
            .filter(|population| population.is_grown_from(project))
    }

    /// Why the last request failed.
    pub fn error(&self) -> Option<&Error> {
        self.error.as_ref()
    }

    pub fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }
}
