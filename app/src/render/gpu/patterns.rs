//! The built-in patterns as the preview draws them: finer than a game's, and each packed into one
//! image.

use rayon::prelude::*;
use std::sync::OnceLock;
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::weave::Pattern;

pub const SIDE_PX: usize = 512;

/// Returns a pattern's brightness in red, its normal's X and Y in green and blue, and in alpha the
/// cover of foliage or else the height.
pub fn packed(pattern: Pattern) -> &'static Grid<[u8; 4]> {
    static PACKED: [OnceLock<Grid<[u8; 4]>>; Pattern::NAMES.len()] =
        [const { OnceLock::new() }; Pattern::NAMES.len()];
    PACKED[pattern as usize].get_or_init(|| {
        pattern.draw(SIDE_PX).image(|texel, normal| {
            let alpha = if pattern.is_foliage() {
                texel.cover
            } else {
                texel.height
            };
            [
                texel.brightness,
                0.5 + normal.x / 2.0,
                0.5 + normal.y / 2.0,
                alpha,
            ]
        })
    })
}

/// Returns every pattern, in the order of their discriminants.
pub fn all() -> Vec<Grid<[u8; 4]>> {
    let patterns = Pattern::NAMES.par_iter().with_max_len(1);
    patterns
        .map(|&(_, pattern)| packed(pattern).clone())
        .collect()
}
