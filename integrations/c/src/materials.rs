//! Describes the materials that meshes refer to, and those of the ground.

use crate::handles;
use crate::images::{HeldImage, WlImage, WlImageInfo};
use crate::pointers::{Buffer, Out};
use crate::status::{Failure, Outcome, WlStatus, guarded, item};
use crate::worlds::{HeldWorld, WlWorld};
use std::ffi::c_char;
use worldloom_core::{Alpha, Material, Wrap};

/// The number of the ground's first material. The others follow it.
pub const WL_FIRST_GROUND_MATERIAL: u32 = 65536;

pub const WL_ALPHA_OPAQUE: u32 = 0;
pub const WL_ALPHA_CUT_OUT: u32 = 1;
pub const WL_ALPHA_BLEND: u32 = 2;

pub const WL_WRAP_REPEAT: u32 = 0;
pub const WL_WRAP_CLAMP: u32 = 1;
pub const WL_WRAP_MIRROR: u32 = 2;

/// In sRGB, with alpha.
pub const WL_TEXTURE_COLOUR: u32 = 0;
/// In tangent space, with green up.
pub const WL_TEXTURE_NORMAL: u32 = 1;
/// Green multiplies the roughness, and blue the metal.
pub const WL_TEXTURE_ROUGHNESS: u32 = 2;
/// In sRGB.
pub const WL_TEXTURE_EMISSION: u32 = 3;

/// A material in glTF's metallic-roughness model. Its textures and the vertices' colours multiply it.
#[repr(C)]
pub struct WlMaterialInfo {
    /// Red, green and blue in sRGB, and the opacity, from 0 to 1.
    pub colour: [f32; 4],
    /// In sRGB.
    pub emission: [f32; 3],
    pub emission_strength: f32,
    pub metallic: f32,
    pub roughness: f32,
    /// Divide a mesh's texture coordinates by this. V runs up the picture.
    pub span_m: f32,
    /// One of WL_ALPHA_*.
    pub alpha: u32,
    /// With WL_ALPHA_CUT_OUT, the alpha below which there is a hole.
    pub cutoff: f32,
    /// One of WL_WRAP_*, along U and along V.
    pub wrap: [u32; 2],
    pub is_two_sided: u32,
    pub is_unlit: u32,
    pub is_pixelated: u32,
}

fn find(held: &HeldWorld, number: u32) -> Outcome<&Material> {
    if let Some(layer) = number.checked_sub(WL_FIRST_GROUND_MATERIAL) {
        return item(held.world.ground_materials(), layer, "ground material");
    }
    match held.world.materials().get(number as usize) {
        Some(material) => Ok(material),
        None => item(held.atlas().materials(), number, "material"),
    }
}

fn describe(material: &Material) -> WlMaterialInfo {
    let surface = &material.surface;
    let unit = |srgb: [u8; 3]| srgb.map(|channel| f32::from(channel) / 255.0);
    let [red, green, blue] = unit(material.srgb());
    let (alpha, cutoff) = match surface.alpha {
        Alpha::CutOut { cutoff } => (WL_ALPHA_CUT_OUT, cutoff),
        Alpha::Blend => (WL_ALPHA_BLEND, 0.0),
        _ => (WL_ALPHA_OPAQUE, 0.0),
    };
    WlMaterialInfo {
        colour: [red, green, blue, surface.opacity],
        emission: unit(surface.emission),
        emission_strength: surface.emission_strength,
        metallic: surface.metallic,
        roughness: surface.roughness,
        span_m: material.span_m,
        alpha,
        cutoff,
        wrap: surface.sampler.wrap.map(|wrap| match wrap {
            Wrap::Clamp => WL_WRAP_CLAMP,
            Wrap::Mirror => WL_WRAP_MIRROR,
            _ => WL_WRAP_REPEAT,
        }),
        is_two_sided: surface.is_two_sided.into(),
        is_unlit: surface.is_unlit.into(),
        is_pixelated: surface.sampler.is_pixelated.into(),
    }
}

/// Describes a material that a mesh names, or one of the ground's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_material_info(
    world: WlWorld,
    material: u32,
    info: *mut WlMaterialInfo,
) -> WlStatus {
    guarded(|| {
        // SAFETY: the header's contract.
        let out = unsafe { Out::new(info, "info") }?;
        out.put(describe(find(&*handles::get(world)?, material)?))
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_material_name(
    world: WlWorld,
    material: u32,
    buffer: *mut c_char,
    capacity: usize,
    size: *mut usize,
) -> WlStatus {
    guarded(|| {
        // SAFETY: the header's contract.
        let buffer = unsafe { Buffer::new(buffer, capacity, size) }?;
        buffer.put_text(&find(&*handles::get(world)?, material)?.name)
    })
}

/// Gives one of WL_TEXTURE_*, or 0 if the material has no such texture.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_material_texture(
    world: WlWorld,
    material: u32,
    texture: u32,
    image: *mut WlImage,
) -> WlStatus {
    guarded(|| {
        // SAFETY: the header's contract.
        let out = unsafe { Out::new(image, "image") }?;
        let textures = find(&*handles::get(world)?, material)?.textures();
        let picture = match texture {
            WL_TEXTURE_COLOUR => textures.colour,
            WL_TEXTURE_NORMAL => textures.normal,
            WL_TEXTURE_ROUGHNESS => textures.roughness,
            WL_TEXTURE_EMISSION => textures.emission,
            _ => {
                return Err(Failure::bad_argument(format!(
                    "there is no texture {texture}"
                )));
            }
        };
        let Some(picture) = picture else {
            return out.put(0);
        };
        let [width, height] = picture.size_px().map(|side| side as u32);
        out.put(handles::hold(HeldImage {
            name: picture.name.clone(),
            info: WlImageInfo {
                width,
                height,
                layers: 1,
            },
            pixels: picture.rgba().into(),
        })?)
    })
}
