//! The pattern of a town on a slope: terraces along the contours, joined by stairs. Its through
//! roads climb in hairpins, since that is cheapest.

use super::Pattern;
use crate::generate::towns::streets::draft::StreetDraft;
use super::organic;
use crate::generate::towns::streets::faces::{Face, nearest_arm};
use crate::generate::towns::streets::lanes::{BlockSize, Lane};
use crate::generate::towns::streets::market;
use crate::generate::towns::streets::outline::{self, Spread};
use crate::generate::towns::streets::through::Router;
use glam::Vec2;
use worldloom_runtime::geometry::{Key, Ramp};
use worldloom_runtime::world::layout::StreetKind;

/// It suits a site from the first mean slope, and outweighs every other pattern at the second.
const SUITS_BY_SLOPE: Ramp = Ramp::new(0.1, 0.22);
const BEST_SUITABILITY: f32 = 8.0;
const MIN_RADIUS_M: f32 = 60.0;
const SPREAD: Spread = Spread { elongation: 1.35, slope_cost: 0.5 };
/// The contours are those of the ground as it is smoothed over this distance.
const CONTOUR_REACH_M: f32 = 22.0;
/// Ground that is more level than this has no contours to follow.
const MIN_SLOPE: f32 = 0.05;
/// A face gets a terrace while it is this many blocks deep down the slope, and then stairs while it
/// is this many long.
const MAX_DEPTH: f32 = 0.95;
const MAX_LENGTH: f32 = 1.7;
const START_SPREAD: f32 = 0.4;
const STEERING: f32 = 0.6;
/// One attempt in this many splits a face as an organic town would, in case no terrace fits it.
const ORGANIC_SHARE: usize = 4;

pub const PATTERN: Pattern = Pattern {
    name: "hill",
    summary: "Terraces along the contours, joined by stairs and hairpins, with the castle on top.",
    suits: |brief, survey| BEST_SUITABILITY * SUITS_BY_SLOPE.at(survey.mean_slope) * f32::from(brief.plot.radius_m >= MIN_RADIUS_M),
    lay_out: Some(lay_out),
    lane,
    has_own_streets: true,
    has_edge_street: true,
    has_wall: true,
};

fn lay_out(draft: &mut StreetDraft<'_>) {
    outline::grow(draft, &SPREAD);
    let mut router = Router::new(draft);
    let spine = market::lay(draft, &mut router);
    market::lay_branches(draft, &mut router, &spine);
}

fn lane(draft: &StreetDraft<'_>, face: &Face, size: BlockSize, key: Key) -> Option<Lane> {
    let uphill_at = |at_m: Vec2| Some(draft.survey.view.gradient(at_m, CONTOUR_REACH_M)).filter(|gradient| gradient.length() > MIN_SLOPE).map(Vec2::normalize);
    let Some(uphill) = uphill_at(face.inner_m) else {
        return organic::lane(draft, face, size, key);
    };
    let bounds = face.bounds(uphill)?;
    let is_terrace = face.area_m2 / bounds.size.x > MAX_DEPTH * size.depth_m;
    if !is_terrace && bounds.size.x < MAX_LENGTH * size.length_m {
        return None;
    }
    if is_terrace && key.label("way").below(ORGANIC_SHARE) == 0 {
        return organic::lane(draft, face, size, key);
    }
    let start = bounds.point((key.unit_pair() - 0.5) * START_SPREAD * bounds.size);
    if face.depth_m(start) < size.room_m() {
        return None;
    }

    let course = |at_m: Vec2, heading: Vec2| uphill_at(at_m).map_or(face.grain(at_m, heading), |uphill| nearest_arm(uphill, heading));
    let heading = course(start, if is_terrace { uphill.perp() } else { uphill });
    let points = face.trace(start, heading, |at_m, heading| heading.lerp(course(at_m, heading), STEERING).normalize())?;
    Some(Lane { kind: if is_terrace { organic::kind_by_length(draft, &points) } else { StreetKind::Link }, points })
}
