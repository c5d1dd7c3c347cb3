//! Lets a town's districts claim its blocks, each by what it wants: docks the water, a castle the
//! height, a market the square.

use super::draft::{StreetDraft, rounded};
use super::faces::Face;
use crate::generate::shapes::{Area, simplified_outline};
use crate::generate::towns::terrain_view::Footing;
use crate::project::{District, StreetRole};
use glam::Vec2;
use worldloom_runtime::catalogue::{DistrictKind, DistrictWish};
use worldloom_runtime::geometry::polyline;

/// A face that is nowhere deeper than this fraction of a block is a strip, which no district
/// claims.
const MIN_DEPTH_FRACTION: f32 = 0.28;
/// Scores are in metres of distance. A face loses this much if it is too small for its district's
/// landmark, which needs this many times its own area.
const CRAMPED_PENALTY_M: f32 = 200.0;
const LANDMARK_ROOM: f32 = 1.3;
/// So does a face whose edge is this many times the side of a square of its area.
const MAX_SPRAWL: f32 = 6.5;
/// What touching the square is worth, and a metre of height, and a unit of slope.
const SQUARE_BONUS_M: f32 = 100.0;
const HEIGHT_BONUS: f32 = 30.0;
const SLOPE_PENALTY_M: f32 = 150.0;
/// On level ground, a castle goes to the edge of town. This weighs that against height.
const OUTWARD_BONUS: f32 = 0.25;
/// A face touches a square or a street if it comes this near.
const TOUCH_M: f32 = 1.0;
/// How far beyond a quay's street to look for open water.
const WATER_PROBE_M: f32 = 12.0;
const TOLERANCE_M: f32 = 1.0;
const MIN_PART_M2: f32 = 150.0;

pub fn claim(draft: &mut StreetDraft<'_>, faces: &[Face]) {
    let brief = draft.brief;
    let is_drawn = |face: &Face| {
        brief
            .design
            .districts
            .iter()
            .any(|district| polyline::encloses(&district.outline, face.inner_m))
    };
    let min_depth_m = MIN_DEPTH_FRACTION * brief.rules.block_depth_m;
    let mut free = Vec::from_iter(
        faces
            .iter()
            .filter(|face| face.depth_m(face.inner_m) > min_depth_m && !is_drawn(face)),
    );
    let total_m2: f32 = faces.iter().map(|face| face.area_m2).sum();

    let mut claimed = Area::default();
    let mut districts = Vec::new();
    for kind in brief.own_kinds().filter(|_| !brief.is_village()) {
        let taken = take_faces(draft, kind, &mut free, kind.share * total_m2);
        let blocks = Area::of_all(taken.iter().map(|face| &face.outline));
        let area = blocks
            .grown(brief.rules.main_width_m / 2.0)
            .without(&claimed);
        claimed = claimed.with(&area);
        districts.extend(districts_of(kind, area));
    }
    draft.plan.districts = districts_of(
        brief.usual_kind(),
        Area::of(&draft.plan.outline).without(&claimed),
    );
    draft.plan.districts.extend(districts);
}

/// Returns a district for each part of an area.
pub fn districts_of(kind: &DistrictKind, area: Area) -> Vec<District> {
    let mut districts = Vec::new();
    for outline in area.into_plain_outlines() {
        let outline = Vec::from_iter(
            simplified_outline(&outline, TOLERANCE_M)
                .into_iter()
                .map(rounded),
        );
        if outline.len() >= 3 && Area::of(&outline).area_m2() > MIN_PART_M2 {
            districts.push(District {
                name: None,
                kind: kind.name.clone(),
                outline,
            });
        }
    }
    districts
}

/// Takes the faces that suit a district best, until it has about `wanted_m2`.
fn take_faces<'a>(
    draft: &StreetDraft<'_>,
    kind: &DistrictKind,
    free: &mut Vec<&'a Face>,
    wanted_m2: f32,
) -> Vec<&'a Face> {
    let mut taken: Vec<&Face> = Vec::new();
    let mut taken_m2 = 0.0;
    // One face is left for the district that takes the rest.
    while free.len() > 1 {
        let score_of = |face: &Face| match (taken.first(), kind.wish) {
            (Some(first), DistrictWish::Centre | DistrictWish::Height | DistrictWish::Edge) => {
                Some(-face.inner_m.distance(first.inner_m))
            }
            _ => score(draft, kind, face),
        };
        let scores = free
            .iter()
            .enumerate()
            .filter_map(|(index, face)| Some((index, score_of(face)?)));
        match scores.max_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((best, _))
                if taken.is_empty() || taken_m2 + free[best].area_m2 / 2.0 < wanted_m2 =>
            {
                taken_m2 += free[best].area_m2;
                taken.push(free.remove(best));
            }
            _ => break,
        }
    }
    taken
}

/// Returns how well a face suits a district, or `None` if the district cannot lie there.
fn score(draft: &StreetDraft<'_>, kind: &DistrictKind, face: &Face) -> Option<f32> {
    let (plan, view) = (&draft.plan, &draft.survey.view);
    let from_centre_m = face.inner_m.distance(plan.centre_m);
    let random = plan
        .key
        .label(&kind.name)
        .cell(face.inner_m.x as i32, face.inner_m.y as i32)
        .unit();
    let wish_score = match kind.wish {
        DistrictWish::Square => {
            let touches = plan.squares.first().is_some_and(|square| {
                square
                    .iter()
                    .any(|&corner| face.distance_m(corner) < TOUCH_M)
            });
            SQUARE_BONUS_M * f32::from(touches) - from_centre_m
        }
        DistrictWish::Centre => -from_centre_m,
        DistrictWish::Height => {
            HEIGHT_BONUS * view.height_m(face.inner_m) + OUTWARD_BONUS * from_centre_m
        }
        DistrictWish::Water => -face.inner_m.distance(
            draft
                .survey
                .harbour
                .filter(|_| is_on_open_water(draft, face))?
                .quay_m,
        ),
        DistrictWish::Edge => from_centre_m * (1.0 + random),
        DistrictWish::Anywhere => random * plan.radius_m,
        DistrictWish::Rest
        | DistrictWish::Gates
        | DistrictWish::Roadside
        | DistrictWish::Village => return None,
    };
    if kind.landmark.is_none() {
        return Some(wish_score);
    }
    let [width_m, depth_m] = kind.landmark_size_m;
    let is_cramped = face.area_m2 < LANDMARK_ROOM * width_m * depth_m
        || face.depth_m(face.inner_m) < width_m / 3.0;
    let is_sprawling = polyline::length(&face.outline) > MAX_SPRAWL * face.area_m2.sqrt();
    Some(
        wish_score
            - CRAMPED_PENALTY_M * f32::from(is_cramped || is_sprawling)
            - SLOPE_PENALTY_M * view.slope(face.inner_m),
    )
}

fn is_on_open_water(draft: &StreetDraft<'_>, face: &Face) -> bool {
    let is_on_a_quay = |&corner: &Vec2| {
        draft.index.near(corner, TOUCH_M).any(|segment| {
            let beyond_m =
                segment.nearest_point(corner) - segment.direction().perp() * WATER_PROBE_M;
            draft
                .street_of(segment.way)
                .is_some_and(|street| street.role == StreetRole::Quay)
                && draft.survey.view.footing(beyond_m) == Footing::OpenWater
        })
    };
    face.outline.iter().any(is_on_a_quay)
}
