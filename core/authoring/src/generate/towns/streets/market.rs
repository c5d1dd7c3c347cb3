//! Lays a town's spine, with the market that is a widening of it, and the roads that branch off it.

use super::draft::StreetDraft;
use super::through::{self, Router};
use crate::generate::shapes::distance_along;
use crate::project::StreetRole;
use glam::Vec2;
use std::ops::{Range, RangeInclusive};
use worldloom_runtime::geometry::polyline;
use worldloom_runtime::world::layout::StreetKind;

/// The spine passes this far from the town's centre, from its kerb, so that a well can stand there.
const WELL_ROOM_M: f32 = 3.5;
/// How far the market reaches each way along the spine, and out from it, as fractions of the
/// radius.
const HALF_LENGTH_FRACTION: f32 = 0.22;
const HALF_LENGTH_M: RangeInclusive<f32> = 14.0..=60.0;
const BREADTH_FRACTION: f32 = 0.085;
const BREADTH_M: RangeInclusive<f32> = 8.0..=24.0;
/// The market's shape: a funnel, broad at one end. X runs along the spine and Y out from its kerb,
/// in fractions of those two sizes. The centre's side comes first.
const NEAR_SIDE: [[f32; 2]; 4] = [[-0.8, 0.75], [-0.35, 1.0], [0.3, 0.8], [1.0, 0.0]];
const FAR_SIDE: [[f32; 2]; 3] = [[0.8, 0.0], [-0.2, 0.3], [-0.85, 0.15]];

/// A town gets a branch road for each of these radii that it exceeds.
const BRANCH_RADII_M: [f32; 5] = [55.0, 120.0, 260.0, 450.0, 700.0];
/// How far along the spine from the market a branch leaves, in fractions of the radius.
const BRANCH_SPACING: Range<f32> = 0.2..0.34;
/// Each later pair of branches leaves this much farther out.
const FARTHER_PER_PAIR: f32 = 0.6;
/// How far a branch leans from square to the spine, away from the market.
const BRANCH_LEAN_RAD: Range<f32> = 0.0..0.35;
/// It runs straight for this many block depths.
const BRANCH_STRAIGHT_BLOCKS: f32 = 1.5;

/// Lays the spine and the market, and returns the spine's line.
pub fn lay(draft: &mut StreetDraft<'_>, router: &mut Router) -> Vec<Vec2> {
    let plan = &draft.plan;
    let kerb_m = draft.width_m(StreetKind::Main) / 2.0;
    let along = plan.axis
        * if plan.key.label("funnel").unit() < 0.5 {
            1.0
        } else {
            -1.0
        };
    let across = plan.axis.perp();
    let through_m = plan.centre_m - across * (kerb_m + WELL_ROOM_M);
    let half_length_m =
        (HALF_LENGTH_FRACTION * plan.radius_m).clamp(*HALF_LENGTH_M.start(), *HALF_LENGTH_M.end());
    let breadth_m = (BREADTH_FRACTION * plan.radius_m).clamp(*BREADTH_M.start(), *BREADTH_M.end());

    let corner = |[x, y]: [f32; 2], side: f32| {
        through_m + along * x * half_length_m + across * side * (kerb_m + y * breadth_m)
    };
    let near = NEAR_SIDE.map(|share| corner(share, 1.0));
    let market = [&near[..], &FAR_SIDE.map(|share| corner(share, -1.0))].concat();
    draft.add_square(&market);
    let axis = draft.plan.axis;
    through::lay_spine(draft, router, through_m, axis, half_length_m)
}

/// Lays the roads that leave the spine sideways, from alternate sides and ends of the market.
pub fn lay_branches(draft: &mut StreetDraft<'_>, router: &mut Router, spine: &[Vec2]) {
    let (centre_m, radius_m) = (draft.plan.centre_m, draft.plan.radius_m);
    let middle_m = distance_along(spine, centre_m);
    let key = draft.plan.key.label("branches");
    router.keep_away_from(draft, spine);

    let count = BRANCH_RADII_M
        .iter()
        .filter(|&&from_m| radius_m > from_m)
        .count();
    for branch in 0..count {
        let sign_of = |turn: usize| {
            if (turn + key.below(2)).is_multiple_of(2) {
                1.0
            } else {
                -1.0
            }
        };
        let (end, side) = (sign_of(branch + branch / 2), sign_of(branch));
        let key = key.with(branch as u64);
        let out_m = radius_m
            * key.between(BRANCH_SPACING.start, BRANCH_SPACING.end)
            * (1.0 + FARTHER_PER_PAIR * (branch / 2) as f32);
        let Some(start) = polyline::at_distance(spine, middle_m + end * out_m) else {
            continue;
        };
        let lean = key
            .label("lean")
            .between(BRANCH_LEAN_RAD.start, BRANCH_LEAN_RAD.end);
        let heading = Vec2::from_angle(-lean * end * side).rotate(start.direction.perp() * side);
        let straight_m = BRANCH_STRAIGHT_BLOCKS * draft.brief.rules.block_depth_m;
        if draft.survey.view.is_firm(start.position) {
            let line = through::street_out(draft, router, start.position, heading, straight_m);
            router.keep_away_from(draft, &line);
            draft.add_street(StreetRole::Through, StreetKind::Main, &line);
        }
    }
}
