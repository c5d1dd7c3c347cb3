//! SOLUM's pattern, which `towns::planning` lays out.

use super::{Pattern, no_lane};
use crate::project::RINGS;

pub const PATTERN: Pattern = Pattern {
    name: RINGS,
    summary: "Rings and spokes round a square, lined with rectangular houses. It has no outline, blocks or districts.",
    // It can follow no outline, and keep clear of no neighbour.
    suits: |brief, _| f32::from(brief.neighbours.is_empty() && brief.design.outline.is_none() && brief.design.districts.is_empty()),
    lay_out: None,
    lane: no_lane,
    has_own_streets: true,
    has_edge_street: false,
    has_wall: true,
};
