//! The pattern that has the designer's streets, and no others.

use super::{Pattern, no_lane};
use crate::generate::shapes::{Area, circle};
use crate::generate::towns::streets::draft::StreetDraft;
use crate::generate::towns::streets::outline;

const CIRCLE_CORNERS: usize = 24;

pub const PATTERN: Pattern = Pattern {
    name: "drawn",
    summary: "Only the streets that you draw, with houses along them.",
    suits: |_, _| 1.0,
    lay_out: Some(lay_out),
    lane: no_lane,
    has_own_streets: false,
    has_edge_street: false,
    has_wall: false,
};

fn lay_out(draft: &mut StreetDraft<'_>) {
    if draft.plan.outline.is_empty() {
        let whole = circle(draft.plan.centre_m, draft.plan.radius_m, CIRCLE_CORNERS);
        outline::set(draft, &Area::of(&whole));
    }
}
