//! Bob Nystrom's hill algorithm (2002), which SOLUM uses: pile up round hills, normalise, and flatten by a power.
//!
//! The pile is made on a grid of fixed size, so the resolution changes the detail and not the land.

use super::{MayGoOn, ridges};
use crate::geometry::{Grid, HeightField, Key, noise, smoothstep};
use crate::project::Terrain;
use glam::Vec2;
use rayon::prelude::*;

const PILE_SIDE: usize = 257;
/// How far below 0 m an island's sea bed lies, and how far above it a mainland's lowest ground, as shares of the peak.
const SEA_BED: f32 = 0.09;
const VALLEY_FLOOR: f32 = 0.012;
/// The share of the normalised pile that is an island's sea bed.
const SHORE: f32 = 0.1;

/// Skips the rows that are left once `may_go_on` says no.
pub fn raise(
    terrain: &Terrain,
    key: Key,
    size_m: Vec2,
    [width, depth]: [usize; 2],
    may_go_on: MayGoOn<'_>,
) -> Grid<f32> {
    let pile = pile_hills(terrain, key, size_m);
    let span_m = size_m.min_element();
    let broad = Grid::from_fn_parallel(PILE_SIDE, PILE_SIDE, |x, z| {
        let fraction = pile.fraction_of(x, z);
        let at = fraction * size_m / span_m;
        // Looking the pile up a little to one side turns round outlines into capes and bays.
        let warp = ["east", "south"].map(|axis| noise::fractal(key.label(axis), at * 4.0, 4));
        let level = pile.bicubic(fraction + Vec2::from(warp) * 0.075 * span_m / size_m).max(0.0);
        if !terrain.island {
            return VALLEY_FLOOR + (1.0 - VALLEY_FLOOR) * libm::powf(level, terrain.flattening);
        }
        let from_edge = fraction.min(1.0 - fraction).min_element();
        let land = (level * smoothstep(0.02, 0.13, from_edge) - SHORE) / (1.0 - SHORE);
        // The straight part keeps the plains from lying level with the sea.
        let sea_bed = SEA_BED * smoothstep(0.0, -SHORE / (1.0 - SHORE), land);
        0.93 * libm::powf(land.max(0.0), terrain.flattening) + 0.07 * land - sea_bed
            + 0.012 * smoothstep(0.0, 0.05, land)
    });
    let broad = HeightField { heights_m: broad.map(|share| share * terrain.peak_m), size_m };
    let steps = Vec2::new((width - 1) as f32, (depth - 1) as f32);
    let height_at = |x: usize, z: usize| {
        let fraction = Vec2::new(x as f32, z as f32) / steps;
        let (at_m, height_m) = (fraction * size_m, broad.heights_m.bicubic(fraction));
        let depth_share = terrain.ridges / 100.0 * smoothstep(0.015, 0.3, height_m / terrain.peak_m);
        let finest_m = 3.0 * size_m.x / steps.x;
        height_m + ridges::carve(key, at_m, broad.gradient(at_m, span_m / 90.0), span_m / 9.0, finest_m, depth_share)
    };
    let mut heights_m = Grid::filled(width, depth, 0.0);
    heights_m.cells_mut().par_chunks_mut(width).enumerate().filter(|_| may_go_on()).for_each(|(z, row)| {
        row.iter_mut().enumerate().for_each(|(x, height_m)| *height_m = height_at(x, z));
    });
    let highest_m = heights_m.range().1;
    if terrain.hills > 0.0 && highest_m > 0.0 {
        heights_m.cells_mut().iter_mut().for_each(|height| *height *= terrain.peak_m / highest_m);
    }
    heights_m
}

/// From 0 to 1.
fn pile_hills(terrain: &Terrain, key: Key, size_m: Vec2) -> Grid<f32> {
    let mut pile = Grid::filled(PILE_SIDE, PILE_SIDE, 0.0);
    for hill in (0..terrain.hills as u64).map(|number| key.with(number)) {
        let share = hill.label("radius").between(terrain.smallest_hill, terrain.largest_hill) / 100.0;
        let radius = share * size_m.min_element() / size_m;
        let place = hill.label("place").unit_pair();
        let centre = if terrain.island {
            0.5 + Vec2::from_angle(place.x * std::f32::consts::TAU) * libm::powf(place.y, 0.62) * (0.52 - radius)
        } else {
            place * 1.2 - 0.1
        };
        let ((west, north), (east, south)) = (pile.nearest_cell(centre - radius), pile.nearest_cell(centre + radius));
        for z in north..=south {
            for x in west..=east {
                // Squaring the paraboloid leaves no crease at its foot.
                let dome = (1.0 - ((pile.fraction_of(x, z) - centre) / radius).length_squared()).max(0.0);
                pile[(x, z)] += share * share * dome * dome;
            }
        }
    }
    let (low, high) = pile.range();
    pile.map(|height| if high > low { (height - low) / (high - low) } else { 0.0 })
}
