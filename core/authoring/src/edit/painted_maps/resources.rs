//! Imports a picture of wood, iron and stone densities into the resource paint layer.
//!
//! Paint is relative to the generated ("natural") density: [`NATURAL_DENSITY`] leaves it unchanged,
//! 0 removes the resource and 255 maximises it. Importing finds the paint that gives the picture's
//! densities.

use crate::project::{Layer, NATURAL_DENSITY, richness};
use worldloom_runtime::geometry::{Grid, Region, lerp};

/// How far a paint value can lie above [`NATURAL_DENSITY`], and below it.
const STEPS_UP: f32 = (u8::MAX - NATURAL_DENSITY) as f32;
const STEPS_DOWN: f32 = NATURAL_DENSITY as f32;

/// Repaints the layer so that the densities match the red, green and blue of `pixels`. A
/// transparent pixel clears the paint, and a sample that already matches keeps its paint. `natural`
/// holds the densities with no paint.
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

/// Returns the paint that turns the `natural` density into `wanted`: the inverse of [`richness`]. A
/// wanted 0 or 255 is painted as exactly that, so that it still holds if the terrain changes.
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
