//! The Props tab, where props are evolved from a kit of parts with a genetic algorithm: a gallery
//! of candidate models, a large view of the selected one, and an inspector.

mod actions;
mod bar;
mod cards;
mod gallery;
mod inspector;
mod population;
mod state;
mod triangles;
mod viewer;

pub use gallery::Gallery;
pub use population::{Candidate, GrownPopulation};
pub use state::{GalleryState, WatchedDrop};

use super::Context;
use crate::document::OpenProject;
use actions::Parents;
use egui::Ui;
use viewer::ModelViewer;
use worldloom_runtime::Error;

/// The state of the Props tab. The genomes themselves are in the project.
pub struct PropsFeature {
    pub gallery: Gallery,
    pub state: GalleryState,
    viewer: ModelViewer,
}

impl PropsFeature {
    pub fn new(window: &egui::Context) -> Self {
        Self {
            gallery: Gallery::new(window),
            state: GalleryState::default(),
            viewer: ModelViewer::default(),
        }
    }

    /// Updates the gallery from the project, and breeds the next generation if Evolve is running.
    /// Call it each frame, before any panel. No models are built while the tab is hidden.
    pub fn follow(&mut self, document: &mut OpenProject, is_shown: bool) {
        self.gallery.poll();
        if !is_shown || self.gallery.error().is_some() {
            self.stop_evolving();
        }
        if !is_shown {
            return;
        }

        if self.state.is_evolving() {
            actions::breed(document, &self.gallery, &mut self.state, Parents::Fittest);
        }
        self.gallery.request_if_changed(document.project());
    }

    /// Stops automatic breeding. Call it on undo and redo.
    pub fn stop_evolving(&mut self) {
        self.state.stop_evolving();
    }

    /// Shows the inspector's body.
    pub fn inspector(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        inspector::show(ui, context, &self.gallery, &mut self.state);
    }

    pub fn options_bar(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        bar::show(ui, context, &self.gallery, &mut self.state);
    }

    /// Shows the gallery, and the selected model in the remaining space.
    pub fn panels(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        let Some(population) = self.gallery.population() else {
            return;
        };

        let is_changing_kit =
            self.gallery.is_busy() && population.builder.kit.name != context.project.breeding.kit;
        cards::panel(ui, population, &mut self.state, !is_changing_kit);
        viewer::switches_panel(ui, &mut self.state);
        self.viewer.show(ui, population, &self.state);
    }

    /// Returns the error that kept the candidates from being built, if any.
    pub fn error(&self) -> Option<&Error> {
        self.gallery.error()
    }

    pub fn is_busy(&self) -> bool {
        self.gallery.is_busy()
    }
}
