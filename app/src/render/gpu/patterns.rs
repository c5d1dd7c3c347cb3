//! The built-in patterns as the preview draws them: finer than a game's, and each packed into one
//! image.

use rayon::prelude::*;
use std::sync::OnceLock;
use worldloom_runtime::Pattern;
use worldloom_runtime::geometry::Grid;

pub const SIDE_PX: usize = 512;

/// Returns a pattern's [relief](Pattern::relief), which is drawn once.
pub fn packed(pattern: Pattern) -> &'static Grid<[u8; 4]> {
    static PACKED: [OnceLock<Grid<[u8; 4]>>; Pattern::NAMES.len()] =
        [const { OnceLock::new() }; Pattern::NAMES.len()];
    PACKED[pattern as usize].get_or_init(|| {
        let pixels = pattern.relief(SIDE_PX);
        Grid::from_fn(SIDE_PX, SIDE_PX, |x, y| pixels[y * SIDE_PX + x])
    })
}

/// Returns every pattern, in the order of their discriminants.
pub fn all() -> Vec<Grid<[u8; 4]>> {
    let patterns = Pattern::NAMES.par_iter().with_max_len(1);
    patterns
        .map(|&(_, pattern)| packed(pattern).clone())
        .collect()
}
