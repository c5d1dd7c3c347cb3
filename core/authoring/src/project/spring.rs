//! The designer's changes to where rivers rise.

use glam::Vec2;

/// River sources that the designer added or removed, as fractions of the world.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Springs {
    pub added: Vec<Vec2>,
    /// The places of natural sources that are not to flow.
    pub removed: Vec<Vec2>,
}
