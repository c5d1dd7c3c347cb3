//! The pattern of a planned town: straight streets at right angles, turned to suit the land, with a
//! square left out beside the main crossing.

use super::Pattern;
use crate::generate::towns::streets::draft::StreetDraft;
use crate::generate::shapes::Area;
use crate::generate::towns::streets::faces::Face;
use crate::generate::towns::streets::lanes::{BlockSize, Lane};
use crate::generate::towns::streets::outline;
use crate::generate::towns::streets::through::{self, Router};
use crate::generate::towns::streets::edge;
use glam::Vec2;
use worldloom_runtime::geometry::{Key, OrientedRect, Ramp};
use worldloom_runtime::world::layout::StreetKind;

/// It suits level ground that little water or rock breaks up, and a town of some size.
const SUITS_BY_SLOPE: Ramp = Ramp::new(0.16, 0.06);
const SUITS_BY_BROKEN_SHARE: Ramp = Ramp::new(0.55, 0.15);
const SUITS_BY_RADIUS_M: Ramp = Ramp::new(100.0, 140.0);
/// Any site suits it this well, for a style that has no other pattern.
const LEAST_SUITABILITY: f32 = 0.01;
/// How far the outline reaches along the axis and across it, at most, as fractions of the radius.
const REACH_FRACTIONS: Vec2 = Vec2::new(0.78, 0.6);
/// The main square takes this much of a block, along the axis and across it.
const SQUARE_FRACTIONS: Vec2 = Vec2::new(0.62, 0.85);
/// It is no larger than this fraction of the radius.
const MAX_SQUARE_FRACTION: f32 = 0.3;
/// Every so many streets is an avenue, in a town that is this many blocks long.
const AVENUE_EVERY: i32 = 4;
const AVENUES_FROM_BLOCKS: f32 = 8.0;
/// A face is split while it is this fraction of a block's depth larger than a block.
const SLACK_FRACTION: f32 = 0.45;

pub const PATTERN: Pattern = Pattern {
    name: "grid",
    summary: "Planned in straight streets at right angles, turned to suit the land, with a square left out.",
    suits: |brief, survey| {
        let by_land = SUITS_BY_SLOPE.at(survey.mean_slope) * SUITS_BY_BROKEN_SHARE.at(survey.broken_share);
        (by_land * SUITS_BY_RADIUS_M.at(brief.plot.radius_m)).max(LEAST_SUITABILITY)
    },
    lay_out: Some(lay_out),
    lane,
    has_own_streets: true,
    has_edge_street: false,
    has_wall: true,
};

/// The lines that the streets lie on. X runs along the town's axis.
struct Lattice {
    /// The main crossing.
    origin_m: Vec2,
    axis: Vec2,
    spacing_m: Vec2,
    square_m: Vec2,
}

impl Lattice {
    fn of(draft: &StreetDraft<'_>) -> Self {
        let (plan, rules) = (&draft.plan, &draft.brief.rules);
        let spacing_m = Vec2::new(rules.block_length_m, rules.block_depth_m) + rules.secondary_width_m + 2.0 * rules.pavement_width_m;
        let square_m = (spacing_m * SQUARE_FRACTIONS).min(Vec2::splat(MAX_SQUARE_FRACTION * plan.radius_m).max(Vec2::splat(3.0 * draft.width_m(StreetKind::Main))));
        Self { origin_m: plan.centre_m - plan.axis.rotate(square_m / 2.0), axis: plan.axis, spacing_m, square_m }
    }

    fn point(&self, local_m: Vec2) -> Vec2 {
        self.origin_m + self.axis.rotate(local_m)
    }

    fn local(&self, at_m: Vec2) -> Vec2 {
        Vec2::new((at_m - self.origin_m).dot(self.axis), self.axis.perp_dot(at_m - self.origin_m))
    }

    fn rectangle(&self, min_m: Vec2, max_m: Vec2) -> [Vec2; 4] {
        [min_m, min_m.with_x(max_m.x), max_m, min_m.with_y(max_m.y)].map(|corner| self.point(corner))
    }
}

fn lay_out(draft: &mut StreetDraft<'_>) {
    let lattice = Lattice::of(draft);
    if draft.plan.outline.is_empty() {
        // A row of houses lies between the last street and the outline.
        let row_m = edge::inset_m(draft);
        let reach_m = REACH_FRACTIONS * draft.plan.radius_m - row_m;
        let last_line = |reach_m: Vec2| (reach_m / lattice.spacing_m).round().max(Vec2::ONE) * lattice.spacing_m + row_m;
        let (min_m, max_m) = (-last_line(reach_m - lattice.square_m), last_line(reach_m));
        outline::set_ashore(draft, &Area::of(&lattice.rectangle(min_m, max_m)));
    }

    draft.add_square(&lattice.rectangle(Vec2::ZERO, lattice.square_m));
    let mut router = Router::new(draft);
    for axis in [lattice.axis, lattice.axis.perp()] {
        let straight_m = 2.0 * draft.plan.radius_m;
        let line = through::lay_spine(draft, &mut router, lattice.origin_m, axis, straight_m);
        router.keep_away_from(draft, &line);
    }
}

fn lane(draft: &StreetDraft<'_>, face: &Face, size: BlockSize, key: Key) -> Option<Lane> {
    let lattice = Lattice::of(draft);
    let rules = &draft.brief.rules;
    let bounds: OrientedRect = face.bounds(lattice.axis)?;
    let extent_m = Vec2::new(bounds.size.y, bounds.size.x);
    let limit_m = Vec2::new(size.length_m, size.depth_m) + SLACK_FRACTION * rules.block_depth_m;
    let excess = extent_m / limit_m;
    if excess.max_element() < 1.0 {
        return None;
    }

    // The line is square to the lattice's X or Y, whichever this picks.
    let is_square_to_x = excess.y < 1.0 || excess.x > 1.0 && key.label("way").unit() * excess.element_sum() < excess.x;
    let (normal, heading) = if is_square_to_x { (Vec2::X, lattice.axis.perp()) } else { (Vec2::Y, lattice.axis) };
    // Smaller blocks than the style's are cut by lines halfway between its own.
    let spacing_m = lattice.spacing_m.dot(normal) * if size.depth_m < rules.block_depth_m { 0.5 } else { 1.0 };
    let near_m = lattice.local(bounds.centre) + (key.unit_pair() - 0.5) * extent_m * 0.7;
    let number = (near_m.dot(normal) / spacing_m).round();
    let start = lattice.point(near_m + normal * (number * spacing_m - near_m.dot(normal)));
    if face.depth_m(start) < size.room_m().min(0.3 * rules.block_depth_m) {
        return None;
    }

    let line = number * spacing_m / lattice.spacing_m.dot(normal);
    let has_avenues = draft.plan.radius_m > AVENUES_FROM_BLOCKS / 2.0 * lattice.spacing_m.x;
    let kind = match line {
        _ if line.fract() != 0.0 => StreetKind::Link,
        _ if has_avenues && line as i32 % AVENUE_EVERY == 0 => StreetKind::Main,
        _ => StreetKind::Secondary,
    };
    Some(Lane { kind, points: face.trace(start, heading, |_, heading| heading)? })
}
