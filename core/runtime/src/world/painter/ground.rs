//! The parts of a world that its ground is painted from.

use crate::geometry::{Grid, HeightField, ValueRange};
use crate::world::{Config, Maps, World};

/// Generation has these before it has a whole world, and asks them where the snow lies.
#[derive(Clone, Copy)]
pub struct Ground<'a> {
    pub config: &'a Config,
    pub heights: &'a HeightField,
    pub height_range_m: ValueRange,
    pub maps: &'a Maps,
    pub wetness: &'a Grid<[u8; 1]>,
    /// Trodden earth, and forest floor.
    pub cover: &'a Grid<[u8; 2]>,
    pub texture: Option<&'a Grid<[u8; 4]>>,
}

impl<'a> Ground<'a> {
    pub fn of(world: &'a World) -> Self {
        let parts = &world.parts;
        Self {
            config: &world.config,
            heights: &parts.ground,
            height_range_m: world.height_range_m,
            maps: &parts.maps,
            wetness: &parts.wetness,
            cover: &parts.cover,
            texture: parts.ground_texture.as_deref(),
        }
    }
}
