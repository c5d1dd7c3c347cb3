//! Lays the lanes of part of a town again: where the designer regrew it, and where a district was
//! drawn, changed or removed.

use super::draft::{StreetDraft, rounded};
use super::through::Router;
use super::{faces, junctions, lanes};
use crate::generate::shapes::{Area, closed, runs_where, simplified};
use crate::generate::towns::brief::TownBrief;
use crate::project::{District, PlannedStreet, Rework, StreetPlan, StreetRole};
use glam::Vec2;
use worldloom_runtime::geometry::{Key, polyline};
use worldloom_runtime::world::layout::StreetKind;

/// A lane that lies no farther than this inside an area bounds it, and stays.
const BOUNDING_M: f32 = 5.0;
/// A lane that passes this near a locked area bounds that, and stays too.
const LOCK_MARGIN_M: f32 = 8.0;
/// A lane's end may be trimmed this far outside an area.
const TRIMMING_MARGIN_M: f32 = 10.0;
/// A district whose blocks are this much larger than the style's is one close, with a street round
/// it.
const CLOSE_BLOCK_SCALE: f32 = 1.5;
/// A street whose kerb is this near a district's border, for at least this far, serves as its
/// street.
const BESIDE_M: f32 = 9.0;
const MIN_BESIDE_LENGTH_M: f32 = 36.0;
const CUTTING_STEP_M: f32 = 0.5;
const GOAL_SPACING_M: f32 = 12.0;
const TOLERANCE_M: f32 = 0.3;

fn rework_of(district: &District, brief: &TownBrief) -> Rework {
    // Whole metres from the centre, so that moving the town changes no key.
    let corners = district
        .outline
        .iter()
        .map(|corner| (corner - brief.plot.centre_m).round().as_ivec2());
    Rework {
        key: corners.fold(Key::default().label(&district.kind), |key, corner| {
            key.cell(corner.x, corner.y)
        }),
        outline: district.outline.clone(),
        spared: brief.design.locks.clone(),
    }
}

fn wanted(brief: &TownBrief) -> Vec<Rework> {
    let drawn = brief
        .design
        .districts
        .iter()
        .map(|district| rework_of(district, brief));
    drawn.chain(brief.design.regrown.iter().cloned()).collect()
}

fn lacks(reworks: &[Rework], rework: &Rework) -> bool {
    reworks.iter().all(|other| other.key != rework.key)
}

pub fn is_needed(plan: &StreetPlan, brief: &TownBrief) -> bool {
    let wanted = wanted(brief);
    wanted.len() != plan.reworked.len() || wanted.iter().any(|rework| lacks(&plan.reworked, rework))
}

/// Reworks each area that the designer has added or taken away since the plan was last made.
pub fn catch_up(draft: &mut StreetDraft<'_>) {
    let brief = draft.brief;
    let wanted = wanted(brief);
    let (kept, gone) = std::mem::take(&mut draft.plan.reworked)
        .into_iter()
        .partition(|done| !lacks(&wanted, done));
    draft.plan.reworked = kept;
    for undone in gone {
        lay_again(
            draft,
            &Rework {
                spared: brief.design.locks.clone(),
                ..undone
            },
            None,
        );
    }
    for (index, rework) in wanted.iter().enumerate() {
        if lacks(&draft.plan.reworked, rework) {
            draft.plan.reworked.push(rework.clone());
            lay_again(draft, rework, brief.design.districts.get(index));
        }
    }
}

fn lay_again(draft: &mut StreetDraft<'_>, rework: &Rework, district: Option<&District>) {
    let area = Area::of(&rework.outline);
    let inside = area
        .grown(-BOUNDING_M)
        .without(&Area::of_all(&rework.spared).grown(LOCK_MARGIN_M));
    remove_stretches(
        draft,
        |role| role == StreetRole::Lane,
        |at_m| inside.contains(at_m),
    );
    if let Some(district) = district
        && draft.pattern.has_own_streets
    {
        enclose(draft, district);
    }
    fill(draft, &area, &rework.spared);
}

/// Splits the faces that lie mostly in an area, apart from those that are locked.
pub fn fill(draft: &mut StreetDraft<'_>, area: &Area, locks: &[Vec<Vec2>]) {
    let locked = Area::of_all(locks);
    let mut faces = faces::of_town(draft);
    faces.retain(|face| {
        let overlaps =
            |other: &Area| face.area.within(other).area_m2() > BOUNDING_M * face.area_m2.sqrt();
        overlaps(area) && !overlaps(&locked)
    });
    lanes::split_by_district(draft, faces);

    let trimmed = area
        .grown(TRIMMING_MARGIN_M)
        .without(&locked.grown(LOCK_MARGIN_M));
    junctions::trim_stubs(draft, |tip| trimmed.contains(tip));
    if locks.is_empty() {
        junctions::keep_connected(draft);
    }
}

/// Removes each stretch between two junctions whose street has some role, and whose middle passes a
/// test.
pub fn remove_stretches(
    draft: &mut StreetDraft<'_>,
    has_role: impl Fn(StreetRole) -> bool,
    must_go: impl Fn(Vec2) -> bool,
) {
    let mut streets = Vec::new();
    for (index, street) in draft.plan.streets.iter().enumerate() {
        let line = &street.points;
        let length_m = polyline::length(line);
        let inner_stops = junctions::meetings(draft, index)
            .into_iter()
            .map(|meeting| meeting.along_m);
        let mut stops_m = Vec::from_iter(
            [0.0]
                .into_iter()
                .chain(inner_stops.filter(|stop_m| length_m - stop_m > 1.0)),
        );
        stops_m.dedup_by(|next_m, kept_m| *next_m - *kept_m < 1.0);
        stops_m.push(length_m);

        let stretches = Vec::from_iter(stops_m.array_windows().copied());
        let goes = |&[from_m, to_m]: &[f32; 2]| {
            polyline::at_distance(line, from_m.midpoint(to_m))
                .is_some_and(|middle| must_go(middle.position))
        };
        if !has_role(street.role) || !stretches.iter().any(goes) {
            streets.push(street.clone());
            continue;
        }
        for run in stretches.split(goes).filter(|run| !run.is_empty()) {
            let points = polyline::between(line, run[0][0], run[run.len() - 1][1]);
            streets.push(PlannedStreet {
                // Not rounded, so that what is left keeps its line, and the blocks beside it their
                // houses.
                points,
                ..street.clone()
            });
        }
    }
    draft.plan.streets = streets;
    draft.reindex();
}

/// Lays a street round a drawn district that is one close, or that lies mostly outside the town.
fn enclose(draft: &mut StreetDraft<'_>, district: &District) {
    let is_close = draft
        .brief
        .kind(&district.kind)
        .is_some_and(|kind| kind.block_scale >= CLOSE_BLOCK_SCALE);
    let area = Area::of(&district.outline);
    let is_outside = area.without(&Area::of(&draft.plan.outline)).area_m2() > area.area_m2() / 2.0;
    if !is_close && !is_outside {
        return;
    }
    if is_close {
        let cleared = area.without(&Area::of_all(&draft.brief.design.locks).grown(LOCK_MARGIN_M));
        cut_streets(
            draft,
            |role| matches!(role, StreetRole::Lane | StreetRole::Edge),
            |at_m| cleared.contains(at_m),
        );
    }

    let first_new = draft.plan.streets.len();
    let firm = draft.survey.firm.grown(-draft.width_m(StreetKind::Link));
    for ring in area.within(&firm).outlines() {
        for line in stretches_without_a_street(draft, &closed(&ring)) {
            draft.add_street(
                StreetRole::Lane,
                StreetKind::Link,
                &simplified(&line, TOLERANCE_M),
            );
        }
    }
    for street in first_new..draft.plan.streets.len() {
        if junctions::meetings(draft, street).is_empty() {
            join_to_town(draft, street, first_new);
        }
    }
}

/// Returns the parts of a line that no street runs beside already, each joined to that street.
fn stretches_without_a_street(draft: &StreetDraft<'_>, line: &[Vec2]) -> Vec<Vec<Vec2>> {
    let street_near = |at_m: Vec2, reach_m: f32| {
        let near = draft.index.nearest(at_m, reach_m)?;
        (near.kerb_distance_m(at_m) < reach_m).then(|| near.nearest_point(at_m))
    };
    let mut beside = runs_where(line, CUTTING_STEP_M, |at_m| {
        street_near(at_m, BESIDE_M).is_some()
    });
    // A street that only crosses the line is near it for a short way.
    beside.retain(|run| polyline::length(run) > MIN_BESIDE_LENGTH_M);
    if beside.is_empty() {
        return vec![line.to_vec()];
    }
    let is_free = |at_m| {
        beside
            .iter()
            .all(|run| polyline::distance_to(run, at_m) > CUTTING_STEP_M)
    };
    let mut stretches = runs_where(line, CUTTING_STEP_M, is_free);
    for stretch in &mut stretches {
        // Once for each end. Where the ring closes, the two ends there meet each other.
        for _ in 0..2 {
            let end = stretch[stretch.len() - 1];
            if end.distance(line[0]) > CUTTING_STEP_M {
                stretch.extend(street_near(end, BESIDE_M + 2.0));
            }
            stretch.reverse();
        }
    }
    stretches
}

/// Cuts away the parts that pass a test from the streets that have some role.
pub fn cut_streets(
    draft: &mut StreetDraft<'_>,
    has_role: impl Fn(StreetRole) -> bool,
    must_go: impl Fn(Vec2) -> bool,
) {
    for street in std::mem::take(&mut draft.plan.streets) {
        let is_cut = has_role(street.role)
            && polyline::subdivided(&street.points, CUTTING_STEP_M)
                .into_iter()
                .any(&must_go);
        if !is_cut {
            draft.plan.streets.push(street);
            continue;
        }
        for run in runs_where(&street.points, CUTTING_STEP_M, |at_m| !must_go(at_m)) {
            draft.plan.streets.push(PlannedStreet {
                points: run.into_iter().map(rounded).collect(),
                ..street.clone()
            });
        }
    }
    draft.reindex();
}

/// Leads a street from a new one to the nearest of the first `old_count`.
fn join_to_town(draft: &mut StreetDraft<'_>, street: usize, old_count: usize) {
    let goals = polyline::subdivided(&draft.plan.streets[street].points, GOAL_SPACING_M);
    let old_points = draft.plan.streets[..old_count]
        .iter()
        .flat_map(|old| polyline::subdivided(&old.points, GOAL_SPACING_M));
    let gap_m = |at_m: &Vec2| polyline::distance_to(&goals, *at_m);
    let mut line = Vec::from_iter(old_points.min_by(|a, b| gap_m(a).total_cmp(&gap_m(b))));
    if !line.is_empty() && Router::new(draft).lead_to(&mut line, &goals) {
        draft.add_street(StreetRole::Lane, StreetKind::Secondary, &line);
    }
}
