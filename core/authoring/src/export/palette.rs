//! The materials of an exported region: the world's own, and two more for its ground and water.

use super::region::ExportRegion;
use glam::Vec2;
use worldloom_runtime::geometry::{Colour, Grid};
use worldloom_runtime::weave::{Material, NamedImage, Pattern};
use worldloom_runtime::world::{GroundPainter, World};

/// The names by which the writers recognise the two added materials.
pub const GROUND_MATERIAL: &str = "The ground";
pub const WATER_MATERIAL: &str = "The water";
pub const WATER_OPACITY: f32 = 0.85;
const WATER_COLOUR: u32 = 0x2f7591;
const WHITE: u32 = 0xffffff;
const MIN_GROUND_TEXTURE_SIDE_PX: usize = 512;

/// The world's materials, then the ground's, then the water's.
pub struct Palette {
    pub materials: Vec<Material>,
}

impl Palette {
    /// Builds the palette and paints the ground's texture, which is slow.
    pub fn with_ground_texture(region: &ExportRegion<'_>) -> Self {
        let mut palette = Self::without_ground_texture(region.world);
        let name = format!("ground{}", region.file_suffix());
        let ground = usize::from(palette.ground());
        palette.materials[ground].images.colour = Some(NamedImage {
            name,
            pixels: ground_texture(region).into(),
        });
        palette
    }

    /// Builds the palette with an untextured ground, for a format that writes no ground mesh.
    pub fn without_ground_texture(world: &World) -> Self {
        let mut ground = Material::plain();
        ground.name = GROUND_MATERIAL.into();
        ground.colour = Colour::hex(WHITE);
        ground.span_m = 1.0;

        let mut water = Material::plain();
        water.name = WATER_MATERIAL.into();
        water.colour = Colour::hex(WATER_COLOUR);
        water.pattern = Pattern::Glass;

        let mut materials = world.materials().to_vec();
        materials.extend([ground, water]);
        Self { materials }
    }

    /// Returns the index of the ground's material.
    pub fn ground(&self) -> u16 {
        self.materials.len() as u16 - 2
    }

    /// Returns the index of the water's material.
    pub fn water(&self) -> u16 {
        self.ground() + 1
    }
}

/// Paints a region's ground colours, at no lower a resolution than the 3D view uses.
fn ground_texture(region: &ExportRegion<'_>) -> Grid<[u8; 4]> {
    let [min, max] = region.bounds_m();
    let painter = GroundPainter::new(region.world);
    let fraction_of_world = ((max - min) / region.world.config.size_m).max_element();
    let side = ((painter.texture_side() as f32 * fraction_of_world) as usize)
        .max(MIN_GROUND_TEXTURE_SIDE_PX);

    Grid::from_fn_parallel(side, side, |x, z| {
        let at_m = min + (max - min) * (Vec2::new(x as f32, z as f32) + 0.5) / side as f32;
        let Colour([r, g, b]) = Colour::from_unit(painter.surface_at(at_m).colour);
        [r, g, b, u8::MAX]
    })
}
