//! What the designer has picked and switched on in the Props tab. It is neither saved nor undone.

use glam::Quat;

#[derive(Debug, Clone, PartialEq, Default)]
pub struct GalleryState {
    /// The index of the candidate that is shown large.
    pub selected: usize,
    /// The indices of the candidates to breed from, in the order that they were picked.
    pub parents: Vec<usize>,
    pub shows_points: bool,
    pub shows_centre: bool,
    pub shows_density: bool,
    /// With `None` the selected model is shown at rest.
    pub drop: Option<WatchedDrop>,
    /// How many more generations an evolution will breed.
    pub generations_left: usize,
    /// The name for the next model that is kept.
    pub name: String,
    /// The generator of the kept model that is selected in its list.
    pub open_kept: String,
}

/// A drop on the keyhole that the designer asked to watch.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct WatchedDrop {
    /// How the model is held.
    pub rotation: Quat,
    /// Differs from that of the drop before, so that asking for the same one plays it again.
    serial: u32,
}

impl GalleryState {
    pub fn is_evolving(&self) -> bool {
        self.generations_left > 0
    }

    pub(super) fn stop_evolving(&mut self) {
        self.generations_left = 0;
    }

    /// Forgets what referred to the candidates, when they are replaced.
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
