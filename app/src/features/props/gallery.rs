//! Holds the candidate models of the Props tab, where props are bred by a genetic algorithm. A
//! worker thread rebuilds ("grows") the models whenever the project's genomes change.

use super::population::{GrownPopulation, PopulationInputs};
use crate::worker::Latest;
use std::sync::Arc;
use worldloom_authoring::Project;
use worldloom_runtime::Error;

/// The candidates that are shown, and the worker that builds the next ones.
pub struct Gallery {
    population: Option<Arc<GrownPopulation>>,
    error: Option<Error>,
    /// The inputs of the last request to the worker.
    requested: Option<PopulationInputs>,
    worker: Latest<Project, Arc<GrownPopulation>>,
}

impl Gallery {
    pub(super) fn new(window: &egui::Context) -> Self {
        let texture_context = window.clone();
        let mut last: Option<Arc<GrownPopulation>> = None;
        let worker = Latest::new(window, move |project: Project| {
            let grown = GrownPopulation::grow(&texture_context, &project, last.as_deref())?;
            let grown = Arc::new(grown);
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

    /// Collects the worker's results.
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

    /// Asks the worker to build the project's population, if its inputs have changed.
    pub(super) fn request_if_changed(&mut self, project: &Project) {
        let inputs = PopulationInputs::of(project);
        if self.requested.as_ref() != Some(&inputs) {
            self.requested = Some(inputs);
            self.worker.request(project.clone());
        }
    }

    /// Returns the last population that was built without error. It may be older than the project.
    pub fn population(&self) -> Option<&GrownPopulation> {
        self.population.as_deref()
    }

    /// Returns the population, unless the project has changed since it was built.
    pub fn current(&self, project: &Project) -> Option<&GrownPopulation> {
        self.population()
            .filter(|population| population.is_grown_from(project))
    }

    /// Returns the error of the last request, if it failed.
    pub fn error(&self) -> Option<&Error> {
        self.error.as_ref()
    }

    pub fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }
}
