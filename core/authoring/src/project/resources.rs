//! What the resource layer's values mean.

use super::NATURAL;
use worldloom_runtime::geometry::lerp;

/// A resource's density where nature gave `natural` and the designer painted `paint`.
#[inline]
pub fn richness(natural: [u8; 3], paint: [u8; 3]) -> [u8; 3] {
    std::array::from_fn(|resource| {
        let (natural, push) = (
            f32::from(natural[resource]),
            f32::from(paint[resource]) - f32::from(NATURAL),
        );
        (if push > 0.0 {
            lerp(natural, 255.0, push / 127.0)
        } else {
            natural * (1.0 + push / 128.0)
        } + 0.5) as u8
    })
}
