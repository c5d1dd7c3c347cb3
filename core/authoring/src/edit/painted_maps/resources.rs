//! Turns a picture of resources into the paint that gives those amounts on the project's land.

use crate::project::{Layer, NATURAL_DENSITY, richness};
use worldloom_runtime::geometry::{Grid, Region, lerp};

/// How far a paint value can lie above [`NATURAL_DENSITY`], and below it.
const STEPS_UP: f32 = (u8::MAX - NATURAL_DENSITY) as f32;
const STEPS_DOWN: f32 = NATURAL_DENSITY as f32;

/// Repaints the layer. What is transparent becomes natural, and what the picture leaves unchanged
/// keeps its paint. `natural` holds the amounts as they are with no paint.
pub fn import(layer: &mut Layer<[u8; 3]>, pixels: &Grid<[u8; 4]>, natural: &Grid<[u8; 3]>) {
    layer.edit(Region::whole(natural.size()), |x, z, old| {
        let [wanted @ .., alpha] = pixels.nearest(natural.fraction_of(x, z));
        let natural = natural[(x, z)];
        if alpha == u8::MAX && wanted == richness(natural, old) {
            return old;
        }

        let opacity = f32::from(alpha) / 255.0;
        std::array::from_fn(|resource| {
            let paint = paint_for(natural[resource], wanted[resource]);
            (lerp(NATURAL_DENSITY.into(), paint.into(), opacity) + 0.5) as u8
        })
    });
}

/// The inverse of [`richness`]. None and all are painted as such, so that they hold on any land.
fn paint_for(natural: u8, wanted: u8) -> u8 {
    let natural = f32::from(natural);
    let wanted = f32::from(wanted);
    let offset = if wanted > natural || wanted == 255.0 {
        STEPS_UP - STEPS_UP * (255.0 - wanted) / (255.0 - natural).max(1.0)
    } else {
        STEPS_DOWN * wanted / natural.max(1.0) - STEPS_DOWN
    };
    (f32::from(NATURAL_DENSITY) + offset + 0.5) as u8
}
