//! Walls a town all the way round its outline. Water and cliffs stand in for the wall where they
//! can, and there is a gap wherever a street passes.

use crate::generate::shapes::{closed, offset_line, simplified_outline};
use crate::generate::towns::brief::TownBrief;
use crate::generate::towns::planning::{STREET_CLEARANCE_M, TownDraft, cut_walls};
use crate::generate::towns::streets::Pattern;
use crate::generate::towns::terrain_view::TerrainView;
use crate::generate::ways::WayIndex;
use glam::Vec2;
use worldloom_runtime::geometry::polyline;

/// The greatest distance between two towers.
const MAX_SIDE_M: f32 = 52.0;
/// A corner of the outline that stands out by less than this gets no tower.
const TOLERANCE_M: f32 = 1.0;
/// A steeper slope is a cliff.
const MAX_SLOPE: f32 = 1.1;

pub fn add(draft: &mut TownDraft<'_>, brief: &TownBrief, view: &TerrainView<'_>) {
    let plan = &draft.plan;
    let by_pattern = Pattern::find(&plan.pattern).is_some_and(|pattern| pattern.has_wall);
    let by_style = brief.rules.has_walls && plan.radius_m >= brief.rules.walls_from_m;
    if !brief.design.has_wall.unwrap_or(by_pattern && by_style) {
        return;
    }

    let mut ways = WayIndex::of(
        plan.streets.iter().chain(plan.landings()),
        2.0 * plan.rim_m(),
    );
    for quay in &plan.quays {
        ways.add(
            0,
            &offset_line(&quay.points, -quay.width_m / 2.0),
            quay.width_m,
        );
    }
    let land = view.land();
    let may_stand = |at_m: Vec2| {
        let is_wet = land.is_under_water(at_m) || draft.height_m(at_m) < land.water_level_m(at_m);
        !is_wet
            && view.is_open(at_m)
            && !view.is_claimed(at_m)
            && view.slope(at_m) < MAX_SLOPE
            && ways.near(at_m, STREET_CLEARANCE_M).next().is_none()
    };
    let towers = polyline::subdivided(
        &closed(&simplified_outline(&plan.outline, TOLERANCE_M)),
        MAX_SIDE_M,
    );
    draft.plan.walls = cut_walls(&[towers], may_stand);
}
