//! The designer's changes to the sources of rivers.

use glam::Vec2;

/// River sources that the designer added or removed. Each position runs from 0 to 1 across the
/// world, from its north-west corner.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Springs {
    pub added: Vec<Vec2>,
    /// The positions of generated sources that the designer removed.
    pub removed: Vec<Vec2>,
}
