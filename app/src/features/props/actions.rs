//! The Props tab's actions: breed the next generation of candidate models, replace the candidates,
//! or keep one as a generator. Each applies an edit and updates the tab's state.

use super::gallery::Gallery;
use super::state::GalleryState;
use crate::document::OpenProject;
use worldloom_authoring::edit::{Breed, Created, Edit, KeepModel};

/// Who chooses the parents of the next generation.
#[derive(Clone, Copy)]
pub enum Parents {
    /// The designer picks them.
    Picked,
    /// The candidates with the best test scores are used.
    Fittest,
}

/// Breeds the next generation, and counts down an automatic run of generations. Does nothing until
/// the current generation has been scored.
pub fn breed(
    document: &mut OpenProject,
    gallery: &Gallery,
    state: &mut GalleryState,
    parents: Parents,
) {
    let Some(population) = gallery.current(document.project()) else {
        return;
    };
    let picked = match parents {
        Parents::Picked => {
            // Undo may have restored a smaller population since the parents were picked.
            let count = population.candidates.len();
            state.parents.retain(|&index| index < count);
            Some(state.parents.clone())
        }
        Parents::Fittest => None,
    };

    let edit = Breed::from_evaluations(&population.evaluations(), picked);
    if document.edit_as_step(&edit.into()).is_some() {
        state.forget_candidates();
        state.generations_left = state.generations_left.saturating_sub(1);
    } else {
        state.stop_evolving();
    }
}

/// Applies an edit that replaces all the candidates, such as opening another kit of parts.
pub fn replace_candidates(
    document: &mut OpenProject,
    state: &mut GalleryState,
    edit: impl Into<Edit>,
) {
    document.edit_as_step(&edit.into());
    state.forget_candidates();
    state.stop_evolving();
}

/// Saves the selected candidate as a generator, and selects it in the "Kept" list. Does nothing if
/// the gallery is out of date.
pub fn keep_selected(document: &mut OpenProject, gallery: &Gallery, state: &mut GalleryState) {
    let Some(population) = gallery.current(document.project()) else {
        return;
    };
    let edit = KeepModel {
        candidate: population.selected_index(state),
        name: Some(std::mem::take(&mut state.name)),
    };

    if let Some(applied) = document.edit_as_step(&edit.into())
        && let Some(Created::Generator(generator)) = applied.created
    {
        state.selected_kept_model = generator;
    }
}
