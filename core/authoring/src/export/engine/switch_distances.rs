//! Converts a world's level-of-detail thresholds, which are sizes in pixels, into the distances and
//! screen fractions that game engines use.

use worldloom_runtime::world::World;

/// The camera that the distances assume, which is similar to the editor's.
const SCREEN_HEIGHT_PX: f32 = 1080.0;
pub const FIELD_OF_VIEW_RAD: f32 = 0.72;
/// A cell switches level of detail at the distance at which a house of this size would.
const HOUSE_SIZE_M: f32 = 10.0;
/// The largest fraction of the screen at which a LOD Group is made to switch.
const MAX_SCREEN_HEIGHT: f32 = 0.95;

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

/// The settings of a Unity LOD Group, which switches on the height of the whole group on the screen.
pub struct LodGroup {
    /// The group's Object Size.
    pub size_m: f32,
    /// The fractions of the screen's height at which it switches to each coarser level.
    pub screen_heights: Vec<f32>,
}

impl LodGroup {
    /// Returns the fraction of the screen's height that the group fills at a distance.
    pub fn screen_height_at(&self, distance_m: f32) -> f32 {
        self.size_m / (2.0 * distance_m * libm::tanf(FIELD_OF_VIEW_RAD / 2.0))
    }

    /// Returns the settings that make a group switch at the given distances. `longest_side_m` is
    /// that of its bounds. It is kept as its size, unless the group would then more than fill the
    /// screen at the first switch, which Unity does not allow.
    pub fn switching_at(distances_m: &[f32], longest_side_m: f32) -> Self {
        let view_height_m =
            |distance_m: f32| 2.0 * distance_m * libm::tanf(FIELD_OF_VIEW_RAD / 2.0);
        let max_size_m = distances_m.first().map_or(f32::MAX, |&first_m| {
            MAX_SCREEN_HEIGHT * view_height_m(first_m)
        });
        let size_m = longest_side_m.min(max_size_m);
        let screen_heights = distances_m
            .iter()
            .map(|&distance_m| size_m / view_height_m(distance_m));
        Self {
            size_m,
            screen_heights: screen_heights.collect(),
        }
    }
}

/// Returns the Screen Size of each of an Unreal mesh's levels: how much of the screen's height its
/// bounding sphere fills at the distance where that level starts.
pub fn unreal_screen_sizes(distances_m: &[f32], diameter_m: f32) -> Vec<f32> {
    let at =
        |distance_m: &f32| diameter_m / (2.0 * distance_m * libm::tanf(FIELD_OF_VIEW_RAD / 2.0));
    let coarser = Vec::from_iter(distances_m.iter().map(at));
    // The finest has no start, but must be the largest.
    let finest = coarser.first().map_or(1.0, |&next| (2.0 * next).max(1.0));
    [finest].into_iter().chain(coarser).collect()
}

/// Returns the distances at which a square cell of merged meshes switches to each coarser level.
pub fn cell_switch_distances_m(world: &World, cell_m: f32) -> Vec<f32> {
    // An engine measures to the centre of a cell. Half a cell is added, so that a house on its edge
    // switches no sooner than the designer chose.
    let distances_m = switch_distances_m(world, HOUSE_SIZE_M).into_iter();
    distances_m
        .map(|distance_m| distance_m + cell_m / 2.0)
        .collect()
}

/// Returns the size at which one object switches to each coarser level, as a fraction of the
/// screen's height.
pub fn object_screen_heights(world: &World) -> [f32; 3] {
    world
        .config
        .viewing
        .switches_px
        .map(|size_px| size_px / SCREEN_HEIGHT_PX)
}
