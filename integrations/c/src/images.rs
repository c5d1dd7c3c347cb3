//! Pictures: the textures of materials, and the maps of the ground.

use crate::handles::{self, Held, WlHandle};
use crate::pointers::{Buffer, Out};
use crate::status::{Failure, WlStatus, guarded};
use crate::worlds::{HeldWorld, WlWorld};
use std::ffi::c_char;

/// The ground's maps would take over 300 MB with a longer side.
const MAX_MAP_SIDE_PX: u32 = 4096;

pub type WlImage = WlHandle;

pub struct HeldImage {
    pub name: String,
    pub info: WlImageInfo,
    pub pixels: Vec<[u8; 4]>,
}

impl Held for HeldImage {
    const KIND: &'static str = "an image";
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct WlImageInfo {
    pub width: u32,
    pub height: u32,
    pub layers: u32,
}

/// Paints square pictures that are stretched over the whole world, with north at the top. Layer 0
/// is the ground's colour in sRGB. Each further layer has the shares of four ground materials.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_ground_maps(
    world: WlWorld,
    side_px: u32,
    image: *mut WlImage,
) -> WlStatus {
    guarded(|| {
        // SAFETY: the header's contract.
        let out = unsafe { Out::new(image, "image") }?;
        let world = &handles::get::<HeldWorld>(world)?.world;
        if !(1..=MAX_MAP_SIDE_PX).contains(&side_px) {
            let message = format!("`side_px` must be from 1 to {MAX_MAP_SIDE_PX}");
            return Err(Failure::bad_argument(message));
        }
        let side = side_px as usize;
        let maps = world.ground_maps(side, 0..side, 0..side);
        let colours = maps.colours.iter();
        let opaque = colours.map(|&[red, green, blue]| [red, green, blue, u8::MAX]);
        out.put(handles::hold(HeldImage {
            name: "the ground".into(),
            info: WlImageInfo {
                width: side_px,
                height: side_px,
                layers: 1 + maps.weights.len() as u32,
            },
            pixels: opaque.chain(maps.weights.into_iter().flatten()).collect(),
        })?)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_image_info(image: WlImage, info: *mut WlImageInfo) -> WlStatus {
    guarded(|| {
        // SAFETY: the header's contract.
        let out = unsafe { Out::new(info, "info") }?;
        out.put(handles::get::<HeldImage>(image)?.info)
    })
}

/// Gives a name that no different texture of the world has, so that materials can share it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_image_name(
    image: WlImage,
    buffer: *mut c_char,
    capacity: usize,
    size: *mut usize,
) -> WlStatus {
    guarded(|| {
        // SAFETY: the header's contract.
        let buffer = unsafe { Buffer::new(buffer, capacity, size) }?;
        buffer.put_text(&handles::get::<HeldImage>(image)?.name)
    })
}

/// Gives red, green, blue and alpha for each pixel, from the top row down, and layer after layer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_image_pixels(
    image: WlImage,
    buffer: *mut u8,
    capacity: usize,
    size: *mut usize,
) -> WlStatus {
    guarded(|| {
        // SAFETY: the header's contract.
        let buffer = unsafe { Buffer::new(buffer, capacity, size) }?;
        buffer.put(&handles::get::<HeldImage>(image)?.pixels)
    })
}
