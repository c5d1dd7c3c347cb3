//! Compares two pictures.

use worldloom_runtime::geometry::Grid;

/// Returns the percentage of pixels in which some channel differs by more than `levels`.
pub fn changed_percent(a: &Grid<[u8; 3]>, b: &Grid<[u8; 3]>, levels: u8) -> f32 {
    assert_eq!(a.size(), b.size());
    let pairs = a.cells().iter().zip(b.cells());
    let changed =
        pairs.filter(|(a, b)| (0..3).any(|channel| a[channel].abs_diff(b[channel]) > levels));
    100.0 * changed.count() as f32 / a.cells().len() as f32
}
