//! The pattern of a street village: one street, with long plots that run back to a lane.

use super::{Pattern, no_lane};
use crate::generate::shapes::{Area, Caps, distance_along, offset_line, runs_where, simplified, simplified_outline, stroke};
use crate::generate::towns::streets::draft::StreetDraft;
use crate::generate::towns::streets::through::Router;
use crate::generate::towns::streets::{market, outline};
use crate::project::StreetRole;
use glam::Vec2;
use worldloom_runtime::geometry::{Ramp, polyline};
use worldloom_runtime::world::layout::StreetKind;

/// It suits a small town, and a narrow site such as a valley or a shore.
const SUITS_BY_RADIUS_M: Ramp = Ramp::new(140.0, 70.0);
const NARROW_SITE_BONUS: f32 = 2.0;
const LEAST_SUITABILITY: f32 = 0.01;
/// How far the plots run back, in block depths, and at most as a fraction of the radius.
const PLOT_BLOCKS: f32 = 1.3;
const MAX_PLOT_FRACTION: f32 = 0.6;
/// How far the village and its back lane reach along the street, as fractions of the radius.
const REACH_FRACTION: f32 = 0.95;
const BACK_LANE_FRACTION: f32 = 0.55;
const MIN_BACK_LANE_RADIUS_M: f32 = 55.0;
/// The outline lies this far beyond the back lane.
const VERGE_M: f32 = 6.0;
/// The back lane follows the street as it is smoothed in steps of this length.
const STEP_M: f32 = 12.0;
const SMOOTHING_PASSES: usize = 6;

pub const PATTERN: Pattern = Pattern {
    name: "linear",
    summary: "One street, with long plots that run back to a lane.",
    suits: |brief, survey| (SUITS_BY_RADIUS_M.at(brief.plot.radius_m) * (1.0 + NARROW_SITE_BONUS * survey.broken_share)).max(LEAST_SUITABILITY),
    lay_out: Some(lay_out),
    lane: no_lane,
    has_own_streets: true,
    has_edge_street: false,
    has_wall: false,
};

fn lay_out(draft: &mut StreetDraft<'_>) {
    let mut router = Router::new(draft);
    let spine = market::lay(draft, &mut router);
    let radius_m = draft.plan.radius_m;
    let plot_m = (PLOT_BLOCKS * draft.brief.rules.block_depth_m).min(MAX_PLOT_FRACTION * radius_m);
    let middle_m = distance_along(&spine, draft.plan.centre_m);
    let stretch = |fraction: f32| polyline::between(&spine, (middle_m - fraction * radius_m).max(0.0), middle_m + fraction * radius_m);

    if draft.plan.outline.is_empty() {
        let plots = Area::of_all(stroke(&stretch(REACH_FRACTION), plot_m + VERGE_M, Caps::SQUARE));
        outline::set_ashore(draft, &Area::of(&simplified_outline(&plots.outline(), VERGE_M / 2.0)));
    }
    if radius_m >= MIN_BACK_LANE_RADIUS_M {
        lay_back_lane(draft, &stretch(BACK_LANE_FRACTION), plot_m);
    }
}

/// Lays the longest lane that fits behind a stretch of the street, with ways through to it.
fn lay_back_lane(draft: &mut StreetDraft<'_>, street: &[Vec2], plot_m: f32) {
    let mut smooth = polyline::subdivided(street, STEP_M);
    polyline::relax(&mut smooth, SMOOTHING_PASSES);
    smooth.dedup();
    if smooth.len() < 2 {
        return;
    }
    let is_usable = |at_m: Vec2| draft.survey.view.is_firm(at_m) && polyline::encloses(&draft.plan.outline, at_m);
    let through = |behind: Vec2| [behind, polyline::nearest(street, behind).unwrap_or(behind)];
    let is_reachable = |behind: Vec2| polyline::subdivided(&through(behind), VERGE_M).into_iter().all(is_usable);
    let sides = [plot_m, -plot_m].map(|side_m| runs_where(&offset_line(&smooth, side_m), STEP_M / 2.0, is_reachable));
    let longest = sides.into_iter().flatten().max_by(|a, b| polyline::length(a).total_cmp(&polyline::length(b)));
    let Some(lane) = longest.map(|lane| simplified(&lane, 0.5)).filter(|lane| polyline::length(lane) > plot_m) else {
        return;
    };

    let length_m = polyline::length(&lane);
    let gaps = (length_m / (2.0 * plot_m)).round().max(1.0);
    draft.add_street(StreetRole::Passage, StreetKind::Link, &lane);
    for gap in 0..=gaps as usize {
        let behind = polyline::between(&lane, length_m * gap as f32 / gaps, length_m)[0];
        draft.add_street(StreetRole::Passage, StreetKind::Link, &through(behind));
    }
}
