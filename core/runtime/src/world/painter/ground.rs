//! The parts of a world that its ground is painted from.

use super::FRAY_M;
use crate::geometry::{Changes, Grid, HeightField, ValueRange};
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

    /// Returns the places where a painter of this ground may differ from a painter of `earlier`.
    pub fn changes_since(&self, earlier: &Self) -> Changes {
        let size_m = self.config.size_m;
        if !self.has_rules_of(earlier) {
            return Changes::everywhere(size_m);
        }

        let mut heights = Changes::nowhere(size_m);
        heights.add_differences(&earlier.heights.heights_m, &self.heights.heights_m);
        let mut biomes = Changes::nowhere(size_m);
        biomes.add_all_differences(&earlier.maps.biomes, &self.maps.biomes);

        // A slope is measured over one cell to each side.
        let mut changes = heights.grown(self.heights.cell_m().min_element());
        changes.add(&biomes.grown(FRAY_M));
        changes.add_differences(earlier.wetness, self.wetness);
        changes.add_differences(earlier.cover, self.cover);
        changes.add_differences(&earlier.maps.temperature, &self.maps.temperature);
        changes.add_all_differences(&earlier.maps.stains, &self.maps.stains);
        changes.add_all_differences(&earlier.maps.paint, &self.maps.paint);
        changes
    }

    /// Returns whether all that affects the colour everywhere is the same in both.
    fn has_rules_of(&self, other: &Self) -> bool {
        let (a, b) = (self.config, other.config);
        a.seed == b.seed
            && a.size_m == b.size_m
            && a.sea_level_m == b.sea_level_m
            && a.colouring == b.colouring
            && a.ground_texture_strength == b.ground_texture_strength
            && a.catalogue == b.catalogue
            && self.height_range_m == other.height_range_m
            && self.texture.map(std::ptr::from_ref) == other.texture.map(std::ptr::from_ref)
    }
}
