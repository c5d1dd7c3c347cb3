//! Makes a town's [`StreetPlan`]: its outline, its streets and its districts. [`plan`] lists the
//! steps. A pattern decides how the main streets run and how lanes split the ground between them.

mod districts;
mod draft;
mod edge;
mod faces;
mod junctions;
mod landing;
mod lanes;
mod market;
mod outline;
mod patterns;
mod reshape;
mod rework;
mod suburbs;
mod survey;
mod through;

pub use draft::snapped_drawn_streets;
pub use junctions::move_node;
pub use patterns::{PATTERNS, Pattern};
pub use suburbs::GLACIS_M;
pub use survey::traced;

use super::brief::TownBrief;
use crate::generate::land::BuildableLand;
use crate::project::StreetPlan;
use draft::StreetDraft;
use glam::Vec2;
use survey::Survey;

/// Districts claim blocks while those are still this much larger than the style's.
const CLAIMED_BLOCK_SCALE: f32 = 1.3;

/// Plans a town's streets round the outlines of `obstacles`. Returns `None` if its pattern is
/// rings, which has a planner of its own.
pub fn plan(
    buildable: BuildableLand<'_>,
    brief: &TownBrief,
    obstacles: &[Vec<Vec2>],
) -> Option<StreetPlan> {
    let survey = Survey::new(buildable, brief, obstacles);
    let pattern = patterns::choose(brief, &survey);
    let lay_out = pattern.lay_out?;
    let mut draft = StreetDraft::blank(&survey, brief, pattern);

    lay_out(&mut draft);
    if draft.plan.outline.is_empty() {
        return None;
    }
    if pattern.has_own_streets {
        edge::lay(&mut draft);
        edge::bridge_rivers(&mut draft);
        through::join_neighbours(&mut draft);
    }
    let faces = faces::of_town(&draft);
    let faces = lanes::split(&mut draft, faces, |_| CLAIMED_BLOCK_SCALE);
    districts::claim(&mut draft, &faces);
    lanes::split_by_district(&mut draft, faces);
    if pattern.has_own_streets {
        suburbs::add(&mut draft);
        landing::add(&mut draft);
    }
    junctions::trim_stubs(&mut draft, |_| true);
    junctions::keep_connected(&mut draft);

    rework::catch_up(&mut draft);
    Some(draft.plan)
}

/// Returns whether a kept plan lacks any of the designer's later changes.
pub fn is_behind(kept: &StreetPlan, brief: &TownBrief) -> bool {
    reshape::is_needed(kept, brief) || rework::is_needed(kept, brief)
}

/// Brings a kept plan up to date, by laying again only the streets near what has changed.
pub fn update(
    buildable: BuildableLand<'_>,
    brief: &TownBrief,
    obstacles: &[Vec<Vec2>],
    kept: &StreetPlan,
) -> StreetPlan {
    let survey = Survey::new(buildable, brief, obstacles);
    let mut draft = StreetDraft::resume(&survey, brief, kept.clone());
    if reshape::is_needed(kept, brief) {
        reshape::to_drawn_outline(&mut draft);
    }
    rework::catch_up(&mut draft);
    draft.plan
}
