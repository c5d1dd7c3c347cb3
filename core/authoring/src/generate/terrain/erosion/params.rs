//! The parameters of the terrain erosion simulation.

use crate::project::Terrain;
use worldloom_runtime::geometry::Key;

#[derive(Clone, Copy)]
pub struct ErosionParams {
    /// The random seed.
    pub key: Key,
    /// From 0 to 1.
    pub strength: f32,
    /// Slopes steeper than this, as rise over run, crumble.
    pub scree_slope: f32,
}

impl ErosionParams {
    /// Takes the scree angle from the project's terrain settings.
    pub fn new(terrain: &Terrain, key: Key, strength: f32) -> Self {
        Self {
            key,
            strength,
            scree_slope: libm::tanf(terrain.scree_degrees.to_radians()),
        }
    }
}
