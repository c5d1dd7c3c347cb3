//! The edits that replace the candidates or keep one, with what each does to the tab's state.

use super::gallery::Gallery;
use super::state::GalleryState;
use crate::document::OpenProject;
use worldloom_authoring::edit::{Breed, Created, Edit, KeepModel};

/// Who chooses the parents of the next generation.
#[derive(Clone, Copy)]
pub enum Parents {
    /// The designer.
    Picked,
    /// The fitness test.
    Fittest,
}

/// Breeds the next generation. It does nothing until the present one has been tested.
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
            // Undo may have brought back a smaller population since they were picked.
            let count = population.candidates.len();
            state.parents.retain(|&index| index < count);
            Some(state.parents.clone())
        }
        Parents::Fittest => None,
    };

    let edit = Breed::from_verdicts(&population.evaluations(), picked);
    if document.edit_as_step(&edit.into()).is_some() {
        state.forget_candidates();
        state.generations_left = state.generations_left.saturating_sub(1);
    } else {
        state.stop_evolving();
    }
}

/// Applies an edit that brings in other candidates, such as opening another kit.
pub fn replace_candidates(
    document: &mut OpenProject,
    state: &mut GalleryState,
    edit: impl Into<Edit>,
) {
    document.edit_as_step(&edit.into());
    state.forget_candidates();
    state.stop_evolving();
}

/// Makes a generator of the selected candidate, unless the gallery is behind the project.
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
        state.open_kept = generator;
    }
}
