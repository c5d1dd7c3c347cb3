//! A scene's materials on the GPU, as a table that the vertex shader looks each vertex's up in.

use super::images::GpuImages;
use super::textures;
use three_d::core::{Context, Program, Texture2D};
use worldloom_runtime::geometry::{Colour, Grid};
use worldloom_runtime::{Alpha, Material, Pattern, Wrap};

/// The texels of one material. `object.vert` reads them in this order.
const TEXELS_PER_MATERIAL: usize = 6;
/// `object.vert` has the same constant.
const MATERIALS_PER_ROW: usize = 256;
/// The multiple of its own colour that a glowing material shows.
const GLOW: f32 = 3.0;
/// How much blotches vary the brightness of a built-in pattern.
const BLOTCHING: f32 = 0.1;
// The kinds of surface in `surface.glsl`.
const KIND_PLAIN: f32 = 0.0;
const KIND_LEAF: f32 = 1.0;
const KIND_GLASS: f32 = 3.0;

/// Which draw call a material's triangles belong to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pass {
    /// Opaque, as nearly everything is.
    Solid,
    /// With holes, as leaves have.
    Holed,
    /// Drawn last, over what lies behind it.
    Blended,
}

impl Pass {
    pub const ALL: [Self; 3] = [Self::Solid, Self::Holed, Self::Blended];
}

/// What a mesh must know of a material, to sort its triangles when it is uploaded.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Sorting {
    pub pass: Pass,
    pub is_two_sided: bool,
}

impl Sorting {
    pub const SOLID: Self = Self {
        pass: Pass::Solid,
        is_two_sided: false,
    };

    pub fn of(material: &Material) -> Self {
        let pass = match material.surface.alpha {
            Alpha::Opaque => Pass::Solid,
            Alpha::Blend => Pass::Blended,
            _ => Pass::Holed,
        };
        Self {
            pass,
            is_two_sided: material.surface.is_two_sided,
        }
    }
}

/// What gathers in a pattern's joints where it lies on the ground. See `material.glsl`.
const WEAR_DUSTY: f32 = 1.0;
const WEAR_MOSSY: f32 = 2.0;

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
        if program.requires_uniform("images") {
            program.use_texture_array("images", &self.images.texture);
        }
    }

    pub fn has_images(&self) -> bool {
        !self.images.is_empty()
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

    let kind = match material.pattern {
        Pattern::Glass => KIND_GLASS,
        pattern if pattern.is_foliage() => KIND_LEAF,
        _ => KIND_PLAIN,
    };
    // An imported picture takes the place of the pattern, and of its relief.
    let pattern = if material.images.colour.is_some() {
        Pattern::Plain
    } else {
        material.pattern
    };
    let blotching = if pattern.is_blank() { 0.0 } else { BLOTCHING };

    let wear = match pattern {
        Pattern::Cobbles => WEAR_MOSSY,
        Pattern::Masonry => WEAR_DUSTY,
        _ => 0.0,
    };

    [
        Colour(material.srgb())
            .unit()
            .extend(surface.opacity)
            .into(),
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
        [wrap_u, wrap_v, f32::from(pattern as u8), pattern.polish()],
        [material.span_m, kind, blotching, wear],
    ]
}
