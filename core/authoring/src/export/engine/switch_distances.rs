//! Converts a world's level-of-detail thresholds, which are sizes in pixels, into the distances and
//! screen fractions that game engines use.

use worldloom_runtime::world::World;

/// The camera that the distances assume, which is similar to the editor's.
const SCREEN_HEIGHT_PX: f32 = 1080.0;
const FIELD_OF_VIEW_RAD: f32 = 0.72;

/// Returns the distances at which an object of `size_m` switches to each coarser level. The
/// distances never decrease.
pub fn switch_distances_m(world: &World, size_m: f32) -> Vec<f32> {
    let focal_length_px = SCREEN_HEIGHT_PX / 2.0 / libm::tanf(FIELD_OF_VIEW_RAD / 2.0);
    let switches_px = world.config.viewing.switches_px;
    let last_listed = switches_px.len() - 1;

    let mut distances_m = Vec::new();
    let mut distance_m = 0.0;
    for level in 0..usize::from(world.level_count()) - 1 {
        // Beyond the listed thresholds, each level's threshold is half of the previous level's.
        let halvings = level.saturating_sub(last_listed) as f32;
        let size_px = switches_px[level.min(last_listed)] / halvings.exp2();
        distance_m = (size_m * focal_length_px / size_px).round().max(distance_m);
        distances_m.push(distance_m);
    }
    distances_m
}

/// Returns the size at which an object switches to each coarser level, as a fraction of the
/// screen's height.
pub fn switch_screen_heights(world: &World) -> [f32; 3] {
    world
        .config
        .viewing
        .switches_px
        .map(|size_px| size_px / SCREEN_HEIGHT_PX)
}
