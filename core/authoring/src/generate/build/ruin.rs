//! Shares a town's or a community's ruin out among its buildings.

use worldloom_runtime::geometry::{Key, lerp};

/// The property that a ruined instance sets, from 0 to 1. The ruin aspects select it.
pub const RUIN: &str = "Ruin";

/// The worst off of a town's buildings is this much more ruined than the best off.
const SPREAD: f32 = 0.7;
/// How ruined even the best off is, when the town is wholly in ruins.
const LEAST_AT_FULL: f32 = 0.6;

/// Returns how ruined one building is, where its surroundings' ruin is `percent`. At first only a
/// few buildings suffer.
pub fn share_of_ruin(percent: f32, key: Key) -> f32 {
    let least = lerp(-SPREAD, LEAST_AT_FULL, percent / 100.0);
    (least + SPREAD * key.label("ruin").unit()).clamp(0.0, 1.0)
}
