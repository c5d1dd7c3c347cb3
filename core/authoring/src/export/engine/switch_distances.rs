//! Converts the sizes on screen at which a world switches level into what engines ask for.

use worldloom_runtime::world::World;

/// The picture that the distances are worked out for, which is like the editor's.
const SCREEN_HEIGHT_PX: f32 = 1080.0;
const FIELD_OF_VIEW_RAD: f32 = 0.72;

/// The distance at which something of `size_m` takes each coarser level. They never decrease.
pub fn switch_distances_m(world: &World, size_m: f32) -> Vec<f32> {
    let focal_length_px = SCREEN_HEIGHT_PX / 2.0 / libm::tanf(FIELD_OF_VIEW_RAD / 2.0);
    let switches_px = world.config.viewing.switches_px;
    let last_listed = switches_px.len() - 1;

    let mut distances_m = Vec::new();
    let mut distance_m = 0.0;
    for level in 0..usize::from(world.level_count()) - 1 {
        // Beyond the sizes that the world lists, each is half of the one before.
        let halvings = level.saturating_sub(last_listed) as f32;
        let size_px = switches_px[level.min(last_listed)] / halvings.exp2();
        distance_m = (size_m * focal_length_px / size_px).round().max(distance_m);
        distances_m.push(distance_m);
    }
    distances_m
}

/// The size at which anything takes each coarser level, as a share of the screen's height.
pub fn switch_screen_heights(world: &World) -> [f32; 3] {
    world
        .config
        .viewing
        .switches_px
        .map(|size_px| size_px / SCREEN_HEIGHT_PX)
}
