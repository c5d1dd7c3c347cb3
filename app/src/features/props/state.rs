//! The selection and view options of the Props tab, where a genetic algorithm breeds candidate
//! models. This state is not saved, and is not part of the undo history.

use glam::Quat;

#[derive(Debug, Clone, PartialEq, Default)]
pub struct GalleryState {
    /// The index of the candidate that is shown large.
    pub selected: usize,
    /// The indices of the candidates to breed from, in the order that they were picked.
    pub parents: Vec<usize>,
    /// Whether the selected model's attachment points are marked.
    pub shows_points: bool,
    /// Whether its centre of mass is marked.
    pub shows_centre: bool,
    /// Whether its parts are coloured by density instead of by material.
    pub shows_density: bool,
    /// The keyhole drop being played back. With `None` the selected model is shown at rest.
    pub drop: Option<WatchedDrop>,
    /// How many more generations Evolve will breed automatically.
    pub generations_left: usize,
    /// The name for the next model that is saved as a generator.
    pub name: String,
    /// The generator name of the saved model that is selected in the "Kept" list.
    pub selected_kept_model: String,
}

/// One trial of the keyhole fitness test, chosen for playback. The test drops the model onto a hole
/// in several orientations.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct WatchedDrop {
    /// The model's orientation when it is released.
    pub rotation: Quat,
    /// Increases with each request, so that asking for the same drop again replays it.
    serial: u32,
}

impl GalleryState {
    pub fn is_evolving(&self) -> bool {
        self.generations_left > 0
    }

    pub(super) fn stop_evolving(&mut self) {
        self.generations_left = 0;
    }

    /// Clears the state that refers to candidates. Call it when they are replaced.
    pub(super) fn forget_candidates(&mut self) {
        self.selected = 0;
        self.parents.clear();
        self.drop = None;
    }

    pub(super) fn toggle_parent(&mut self, index: usize) {
        if self.parents.contains(&index) {
            self.parents.retain(|&parent| parent != index);
        } else {
            self.parents.push(index);
        }
    }

    /// Plays a drop from its start.
    pub(super) fn watch_drop(&mut self, rotation: Quat) {
        let serial = self.drop.map_or(0, |last| last.serial.wrapping_add(1));
        self.drop = Some(WatchedDrop { rotation, serial });
    }
}
