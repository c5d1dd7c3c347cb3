//! The pattern of a town that grew by itself. Through roads meet at a market, and lanes split the
//! ground between them, in T-junctions.

use super::Pattern;
use crate::generate::towns::streets::draft::StreetDraft;
use crate::generate::shapes::smallest_rect;
use crate::generate::towns::streets::faces::Face;
use crate::generate::towns::streets::lanes::{BlockSize, Lane};
use crate::generate::towns::streets::market;
use crate::generate::towns::streets::outline::{self, Spread};
use crate::generate::towns::streets::through::Router;
use glam::Vec2;
use std::ops::Range;
use worldloom_runtime::geometry::{Key, noise, polyline};
use worldloom_runtime::world::layout::StreetKind;

const ELONGATION: Range<f32> = 1.4..2.0;
const SLOPE_COST: f32 = 5.0;
/// A face is split while it is this many times a block's size, either way.
const MAX_SIZE: f32 = 1.4;
/// A lane starts within this fraction of a face's size from its middle.
const START_SPREAD: f32 = 0.36;
/// How much of the way a lane turns towards the grain at each step.
const STEERING: f32 = 0.45;
const WANDER_RAD: f32 = 0.6;
const WANDER_WAVELENGTH_M: f32 = 70.0;

pub const PATTERN: Pattern = Pattern {
    name: "organic",
    summary: "Through roads meet at a market that is a widening of the street, and crooked lanes split the ground between them.",
    suits: |_, _| 1.0,
    lay_out: Some(lay_out),
    lane,
    has_own_streets: true,
    has_edge_street: true,
    has_wall: true,
};

fn lay_out(draft: &mut StreetDraft<'_>) {
    let elongation = draft.plan.key.label("elongation").between(ELONGATION.start, ELONGATION.end);
    outline::grow(draft, &Spread { elongation, slope_cost: SLOPE_COST });
    let mut router = Router::new(draft);
    let spine = market::lay(draft, &mut router);
    market::lay_branches(draft, &mut router, &spine);
}

pub(super) fn lane(draft: &StreetDraft<'_>, face: &Face, size: BlockSize, key: Key) -> Option<Lane> {
    let bounds = smallest_rect(&face.outline)?;
    let blocks = bounds.size / Vec2::new(size.depth_m, size.length_m);
    if blocks.max_element() < MAX_SIZE {
        return None;
    }
    let start = bounds.point((key.unit_pair() - 0.5) * START_SPREAD * bounds.size);
    if face.depth_m(start) < size.room_m() {
        return None;
    }

    let is_lengthwise = blocks.x > MAX_SIZE && blocks.x * key.label("way").between(0.7, 1.3) > blocks.y;
    let heading = face.grain(start, if is_lengthwise { bounds.facing } else { bounds.right() });
    let points = face.trace(start, heading, |at_m, heading| {
        let wander = Vec2::from_angle(WANDER_RAD * noise::gradient(draft.plan.key, at_m / WANDER_WAVELENGTH_M));
        heading.lerp(wander.rotate(face.grain(at_m, heading)), STEERING).normalize()
    })?;
    Some(Lane { kind: kind_by_length(draft, &points), points })
}

/// A lane that is longer than a block is a side street.
pub(super) fn kind_by_length(draft: &StreetDraft<'_>, points: &[Vec2]) -> StreetKind {
    if polyline::length(points) > MAX_SIZE * draft.brief.rules.block_length_m { StreetKind::Secondary } else { StreetKind::Link }
}
