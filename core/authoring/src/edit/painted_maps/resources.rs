//! Imports a picture of the first three resources' densities into their paint.
//!
//! Paint is relative to the generated ("natural") density: [`NATURAL_DENSITY`] leaves it unchanged,
//! 0 removes the resource and 255 maximises it. Importing finds the paint that gives the picture's
//! densities.

use crate::generate::natural_at;
use crate::project::{MAP_RESOLUTION, NATURAL_DENSITY, Project, richness};
use glam::Vec2;
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::{Grid, Region, lerp};
use worldloom_runtime::world::Plane;

/// How far a paint value can lie above [`NATURAL_DENSITY`], and below it.
const STEPS_UP: f32 = (u8::MAX - NATURAL_DENSITY) as f32;
const STEPS_DOWN: f32 = NATURAL_DENSITY as f32;

/// Repaints the layers so that the densities match the red, green and blue of `pixels`. A
/// transparent pixel clears the paint, and a sample that already matches keeps its paint. `natural`
/// holds the densities with no paint.
pub fn import(project: &mut Project, pixels: &Grid<[u8; 4]>, natural: &[Plane]) -> Result<()> {
    let catalogue = project.read_catalogue()?;
    // A picture that is no finer than the generated maps gains nothing from finer layers.
    let size = if pixels.size().min_element() > MAP_RESOLUTION {
        project.resources.size_to_paint(project.paint_size())
    } else {
        project.resources.size()
    };
    project.resources.resize(size);

    for (channel, (resource, natural)) in
        catalogue.resources.iter().zip(natural).take(3).enumerate()
    {
        let layer = project.resources.get_mut(&resource.name);
        let steps = layer.steps();
        layer.edit(Region::whole(size), |x, z, old| {
            let fraction = Vec2::new(x as f32, z as f32) / steps;
            let pixel @ [.., alpha] = pixels.nearest(fraction);
            // An unpainted resource is exported from its own samples, and a painted one
            // interpolated.
            let exported = [natural_at(natural, fraction), natural.nearest(fraction)]
                .map(|density| richness(density, old));
            if alpha == u8::MAX && exported.contains(&pixel[channel]) {
                return old;
            }
            let paint = paint_for(natural_at(natural, fraction), pixel[channel]);
            (lerp(
                NATURAL_DENSITY.into(),
                paint.into(),
                f32::from(alpha) / 255.0,
            ) + 0.5) as u8
        });
    }
    Ok(())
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
