//! A scene's materials on the GPU, as a table that the vertex shader looks each vertex's up in.

use super::images::GpuImages;
use super::textures;
use three_d::core::{Context, Program, Texture2D};
use worldloom_runtime::Material;
use worldloom_runtime::geometry::{Colour, Grid};
use worldloom_runtime::weave::{Alpha, Wrap};

/// The texels of one material. `object.vert` reads them in this order.
const TEXELS_PER_MATERIAL: usize = 6;
/// `object.vert` has the same constant.
const MATERIALS_PER_ROW: usize = 256;
/// The multiple of its own colour that a glowing material shows.
const GLOW: f32 = 2.0;

/// Which draw call a material's triangles belong to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pass {
    /// Opaque and one-sided, as nearly everything is.
    Solid,
    /// With holes, or seen from both sides.
    Sheet,
    /// Drawn last, over what lies behind it.
    Blended,
}

impl Pass {
    pub const ALL: [Self; 3] = [Self::Solid, Self::Sheet, Self::Blended];

    pub fn of(material: &Material) -> Self {
        match material.surface.alpha {
            Alpha::Opaque if !material.surface.is_two_sided => Self::Solid,
            Alpha::Blend => Self::Blended,
            _ => Self::Sheet,
        }
    }
}

/// The table, and the images that it refers to.
pub struct GpuMaterials {
    table: Texture2D,
    images: GpuImages,
}

impl GpuMaterials {
    /// Uploads the materials, and those of their images that `earlier` does not hold.
    pub fn new(context: &Context, materials: &[Material], earlier: Option<Self>) -> Self {
        let images = GpuImages::new(context, materials, earlier.map(|earlier| earlier.images));
        // A grid has at least two rows.
        let rows = materials.len().div_ceil(MATERIALS_PER_ROW).max(2);
        let mut table = Grid::filled(MATERIALS_PER_ROW * TEXELS_PER_MATERIAL, rows, [0.0_f32; 4]);
        for (slot, material) in table
            .cells_mut()
            .chunks_mut(TEXELS_PER_MATERIAL)
            .zip(materials)
        {
            slot.copy_from_slice(&texels_of(material, &images));
        }
        Self {
            table: textures::upload(context, &table, textures::Sampling::Clamped),
            images,
        }
    }

    pub fn send_to(&self, program: &Program) {
        program.use_texture("materials", &self.table);
        program.use_texture_array("images", &self.images.texture);
    }
}

fn texels_of(material: &Material, images: &GpuImages) -> [[f32; 4]; TEXELS_PER_MATERIAL] {
    let surface = &material.surface;
    // A cut-off below 0 tells the shader that alpha does not count.
    let cutoff = match surface.alpha {
        Alpha::Opaque => -1.0,
        Alpha::CutOut { cutoff } => cutoff,
        _ => 0.0,
    };
    let [wrap_u, wrap_v] = surface.sampler.wrap.map(|wrap| match wrap {
        Wrap::Clamp => 1.0,
        Wrap::Mirror => 2.0,
        _ => 0.0,
    });
    // Light of this strength takes the place of the sun's and the sky's, unless it is 0.
    let own_light = if material.glows {
        GLOW
    } else {
        f32::from(surface.is_unlit)
    };
    let emission_strength = if own_light > 0.0 {
        0.0
    } else {
        surface.emission_strength
    };

    [
        material.colour.unit().extend(surface.opacity).into(),
        images.layers_of(material),
        (Colour(surface.emission).linear() * emission_strength)
            .extend(own_light)
            .into(),
        [
            surface.metallic,
            surface.roughness,
            cutoff,
            surface.is_two_sided.into(),
        ],
        [
            wrap_u,
            wrap_v,
            f32::from(material.pattern as u8),
            f32::from(surface.alpha == Alpha::Blend),
        ],
        [material.span_m, 0.0, 0.0, 0.0],
    ]
}
