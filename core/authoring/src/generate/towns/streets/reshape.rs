//! Fits a kept plan to an outline that the designer has dragged. Only the streets near the part of
//! the outline that moved are laid again.

use super::districts::districts_of;
use super::draft::StreetDraft;
use super::suburbs::{self, GLACIS_M};
use super::through::Router;
use super::{edge, rework};
use crate::generate::shapes::{Area, runs_where};
use crate::generate::towns::brief::TownBrief;
use crate::project::{StreetPlan, StreetRole};
use worldloom_runtime::catalogue::DistrictWish;
use worldloom_runtime::geometry::polyline;
use worldloom_runtime::world::layout::StreetKind;

/// Streets are laid again this far beyond the edge street of the part that moved.
const MARGIN_M: f32 = 12.0;
/// A smaller difference between two outlines is only rounding.
const MIN_CHANGE_M: f32 = 0.5;
/// A new stretch of edge street joins an old one that ends this near.
const JOINING_M: f32 = 5.0;

pub fn is_needed(plan: &StreetPlan, brief: &TownBrief) -> bool {
    let is_other =
        |outline: &Vec<_>| *outline != plan.outline || plan.radius_m != brief.plot.radius_m;
    brief.design.outline.as_ref().is_some_and(is_other)
}

pub fn to_drawn_outline(draft: &mut StreetDraft<'_>) {
    let brief = draft.brief;
    let Some(outline) = &brief.design.outline else {
        return;
    };
    let (old, new) = (Area::of(&draft.plan.outline), Area::of(outline));
    draft.plan.outline.clone_from(outline);
    if draft.plan.radius_m != brief.plot.radius_m {
        draft.plan.radius_m = brief.plot.radius_m;
        extend_to_rim(draft);
    }

    let locks = &brief.design.locks;
    let moved = old.differing_from(&new).without_slivers(MIN_CHANGE_M);
    let changed = moved
        .grown(edge::inset_m(draft) + MARGIN_M)
        .without(&Area::of_all(locks).grown(MARGIN_M));
    rework::remove_stretches(
        draft,
        |role| matches!(role, StreetRole::Lane | StreetRole::Passage),
        |at_m| changed.contains(at_m),
    );
    rework::cut_streets(
        draft,
        |role| role != StreetRole::Through,
        |at_m| changed.contains(at_m) && !new.contains(at_m),
    );
    rework::cut_streets(
        draft,
        |role| matches!(role, StreetRole::Edge | StreetRole::Quay),
        |at_m| changed.contains(at_m),
    );
    if draft.pattern.has_own_streets {
        lay_edge_within(draft, &changed);
        edge::bridge_rivers(draft);
    }
    fit_districts(draft, &old, &new);
    rework::fill(draft, &changed, locks);
}

/// Leads each street that ended at an exit on to the new rim.
fn extend_to_rim(draft: &mut StreetDraft<'_>) {
    let mut router = Router::new(draft);
    for exit in std::mem::take(&mut draft.plan.exits) {
        let mut line = vec![exit];
        let course = (exit - draft.plan.centre_m).normalize_or_zero();
        if router.lead_out(draft, &mut line, course) {
            draft.add_street(StreetRole::Through, StreetKind::Main, &line);
        }
    }
}

fn lay_edge_within(draft: &mut StreetDraft<'_>, changed: &Area) {
    for run in edge::runs(draft) {
        for mut line in runs_where(&run.points, 1.0, |at_m| changed.contains(at_m)) {
            for end in [0, line.len() - 1] {
                if let Some(old) = draft.index.nearest(line[end], JOINING_M) {
                    line[end] = old.nearest_point(line[end]);
                }
            }
            if polyline::length(&line) > 1.0 {
                draft.add_street(run.role, StreetKind::Secondary, &line);
            }
        }
    }
}

/// Cuts the districts back to the new outline, and gives the ground that it gained to the usual
/// one.
fn fit_districts(draft: &mut StreetDraft<'_>, old: &Area, new: &Area) {
    let brief = draft.brief;
    let (gained, lost) = (new.without(old), old.without(new));
    let walled_in = gained.grown(GLACIS_M);
    let mut districts = districts_of(brief.usual_kind(), gained);
    for district in std::mem::take(&mut draft.plan.districts) {
        let Some(kind) = brief.kind(&district.kind) else {
            continue;
        };
        let area = Area::of(&district.outline);
        let is_outside = matches!(kind.wish, DistrictWish::Gates | DistrictWish::Roadside);
        let taken = area.within(if is_outside { &walled_in } else { &lost });
        if taken.is_empty() {
            districts.push(district);
        } else {
            districts.extend(districts_of(kind, area.without(&taken)));
        }
    }
    draft.plan.districts = districts;
    if draft.pattern.has_own_streets {
        suburbs::add_roadsides(draft);
    }
}
