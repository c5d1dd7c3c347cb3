//! The materials of an exported region: the world's own, and more for its ground, its water and
//! its colliders.

use super::region::ExportRegion;
use glam::Vec2;
use worldloom_runtime::geometry::{Colour, Grid, Mesh};
use worldloom_runtime::weave::{Alpha, Material, NamedImage, Wrap};
use worldloom_runtime::world::{GroundPainter, World};

const WATER_OPACITY: f32 = 0.85;
const WATER_ROUGHNESS: f32 = 0.15;
const WATER_COLOUR: u32 = 0x2f7591;
const WHITE: u32 = 0xffffff;
/// Across all the tiles of an export.
const MIN_GROUND_TEXTURE_SIDE_PX: usize = 512;

/// The instances' materials, and then those of the ground, the water, the colliders and the ground's
/// layers.
pub struct Palette {
    pub materials: Vec<Material>,
    ground: u16,
}

impl Palette {
    /// `of_instances` are the world's materials, or its atlas's. The ground has no texture yet.
    pub fn new(of_instances: &[Material], world: &World) -> Self {
        let mut ground = Material::plain();
        ground.name = "The ground".into();
        ground.surface.sampler.wrap = [Wrap::Clamp; 2];
        ground.colour = Colour::hex(WHITE);
        ground.span_m = 1.0;

        let mut water = Material::plain();
        water.name = "The water".into();
        water.colour = Colour::hex(WATER_COLOUR);
        water.surface.roughness = WATER_ROUGHNESS;
        water.surface.alpha = Alpha::Blend;
        water.surface.opacity = WATER_OPACITY;

        // It is all hole, so it neither shows nor casts a shadow in any importer.
        let mut invisible = Material::plain();
        invisible.name = "The colliders".into();
        invisible.surface.alpha = Alpha::CUT_OUT;
        invisible.surface.opacity = 0.0;

        let mut materials = of_instances.to_vec();
        materials.extend([ground, water, invisible]);
        for layer in world.ground_materials() {
            // Its colour is in the vertices.
            let mut layer = layer.clone();
            layer.name = format!("The ground's {}", layer.name);
            layer.colour = Colour::hex(WHITE);
            materials.push(layer);
        }
        Self {
            materials,
            ground: of_instances.len() as u16,
        }
    }

    /// Paints the ground's texture, which is slow.
    pub fn paint_ground(&mut self, region: &ExportRegion<'_>) {
        self.materials[usize::from(self.ground)].images.colour = Some(NamedImage {
            name: ground_texture_name(region),
            pixels: ground_texture(region).into(),
        });
    }

    /// Returns the index of the ground's material.
    pub fn ground(&self) -> u16 {
        self.ground
    }

    /// Returns the index of the water's material.
    pub fn water(&self) -> u16 {
        self.ground() + 1
    }

    /// Returns the index of one of the ground's tiling layers.
    pub fn ground_layer(&self, layer: usize) -> u16 {
        self.water() + 2 + layer as u16
    }

    /// Gives all of a mesh the colliders' material.
    pub fn make_invisible(&self, mesh: &mut Mesh) {
        mesh.materials.fill(self.water() + 1);
        mesh.colours.clear();
    }
}

pub fn ground_texture_name(region: &ExportRegion<'_>) -> String {
    format!("ground{}", region.file_suffix())
}

/// Paints a region's ground colours, at no lower a resolution than the 3D view uses.
fn ground_texture(region: &ExportRegion<'_>) -> Grid<[u8; 4]> {
    let [min, max] = region.bounds_m();
    let painter = GroundPainter::new(region.world);
    let fraction_of_world = ((max - min) / region.world.config.size_m).max_element();
    let side = ((painter.texture_side() as f32 * fraction_of_world) as usize)
        .max(MIN_GROUND_TEXTURE_SIDE_PX.div_ceil(region.tiles));

    Grid::from_fn_parallel(side, side, |x, z| {
        let at_m = min + (max - min) * (Vec2::new(x as f32, z as f32) + 0.5) / side as f32;
        let Colour([r, g, b]) = Colour::from_unit(painter.surface_at(at_m).colour.into());
        [r, g, b, u8::MAX]
    })
}
