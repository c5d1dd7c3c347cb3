//! The form that the designer gave a town: its pattern, its outline, its districts, and the parts
//! that are locked or regrown.

use super::{District, Rework};
use glam::Vec2;

/// An override holds its positions in metres from the town's centre, so that they move with it.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct TownDesign {
    /// With `None`, its style and its site decide, as they do for its wall.
    pub pattern: Option<String>,
    pub has_wall: Option<bool>,
    /// With `None`, it is grown.
    pub outline: Option<Vec<Vec2>>,
    /// Where two overlap, the later one counts.
    pub districts: Vec<District>,
    /// Whether its plan is never thrown away.
    pub is_locked: bool,
    /// The blocks and districts that regrowing leaves alone.
    pub locks: Vec<Vec<Vec2>>,
    /// The blocks and districts that were regrown, oldest first.
    pub regrown: Vec<Rework>,
}

impl TownDesign {
    /// The most corners of an outline, and the most districts, locks and regrown areas of a town.
    pub const MAX_CORNERS: usize = 500;
    pub const MAX_AREAS: usize = 200;

    /// Returns the design with every position moved.
    #[must_use]
    pub fn shifted(&self, shift_m: Vec2) -> Self {
        let mut moved = self.clone();
        let points = (moved.outline.iter_mut().flatten())
            .chain(
                moved
                    .districts
                    .iter_mut()
                    .flat_map(|district| &mut district.outline),
            )
            .chain(moved.locks.iter_mut().flatten())
            .chain(moved.regrown.iter_mut().flat_map(Rework::points_mut));
        for point in points {
            *point += shift_m;
        }
        moved
    }

    pub fn has_locks(&self) -> bool {
        self.is_locked || !self.locks.is_empty()
    }
}
