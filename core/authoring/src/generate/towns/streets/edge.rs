//! Lays the streets along a town's edges: one inside its outline, with a row of houses between the
//! two, and quays wherever the town meets water. Then it bridges the rivers between the quays.

use super::draft::StreetDraft;
use crate::generate::shapes::{
    Area, closed, crossing, outline_area_m2, simplified, smoothed_outline,
};
use crate::generate::towns::terrain_view::Footing;
use crate::project::StreetRole;
use glam::Vec2;
use worldloom_runtime::geometry::polyline;
use worldloom_runtime::world::layout::StreetKind;

/// The street inside the outline lies this fraction of a block's depth from it.
const INSET_FRACTION: f32 = 0.6;
/// The gap between a quay's street and the wet ground.
const BANK_MARGIN_M: f32 = 1.0;
/// No street runs round ground that is narrower than this fraction of a block's depth, or round a
/// part or a hole that is smaller than this.
const MIN_WIDTH_FRACTION: f32 = 0.55;
const MIN_AREA_M2: f32 = 1200.0;
const STEP_M: f32 = 5.0;
const SMOOTHING_PASSES: usize = 3;
const TOLERANCE_M: f32 = 0.35;
/// A street is a quay if there is wet ground at any of these distances from its edge.
const WATER_PROBES_M: [f32; 2] = [3.0, 7.0];
/// A stretch of fewer steps than this takes the role of the one before it.
const MIN_RUN_STEPS: usize = 5;

const MIN_STRETCH_M: f32 = 25.0;
const MAX_BRIDGE_M: f32 = 70.0;
const BRIDGE_SPACING_M: f32 = 75.0;
const BRIDGE_STEP_M: f32 = 9.0;
const MAX_BRIDGE_GRADE: f32 = 0.12;
/// The least cosine between a bridge and the normal of the far quay.
const MIN_BRIDGE_COSINE: f32 = 0.85;

/// A stretch of the line round the town.
pub struct EdgeRun {
    pub role: StreetRole,
    pub points: Vec<Vec2>,
}

pub fn lay(draft: &mut StreetDraft<'_>) {
    for run in runs(draft) {
        // A quay stays whole, since its piers are spaced along it.
        let stretches = if run.role == StreetRole::Edge {
            between_junctions(draft, &run.points)
        } else {
            vec![run.points]
        };
        for stretch in stretches {
            draft.add_street(run.role, StreetKind::Secondary, &stretch);
        }
    }
}

/// Cuts a line wherever a street crosses it, so that each stretch is a street of its own.
fn between_junctions(draft: &StreetDraft<'_>, line: &[Vec2]) -> Vec<Vec<Vec2>> {
    let length_m = polyline::length(line);
    let mut cuts_m = vec![0.0];
    let mut start_m = 0.0;
    for &[from, to] in line.array_windows() {
        let side_m = from.distance(to);
        let near = draft.index.near(from.midpoint(to), side_m / 2.0);
        if let Some(fraction) = near
            .filter_map(|segment| crossing([from, to], segment.ends))
            .reduce(f32::min)
        {
            let cut_m = start_m + fraction * side_m;
            if cut_m > cuts_m[cuts_m.len() - 1] + MIN_STRETCH_M && cut_m < length_m - MIN_STRETCH_M
            {
                cuts_m.push(cut_m);
            }
        }
        start_m += side_m;
    }
    cuts_m.push(length_m);
    cuts_m
        .array_windows()
        .map(|&[from_m, to_m]| polyline::between(line, from_m, to_m))
        .collect()
}

pub fn inset_m(draft: &StreetDraft<'_>) -> f32 {
    INSET_FRACTION * draft.brief.rules.block_depth_m
}

/// Returns the edge streets that the town's pattern and size call for.
pub fn runs(draft: &StreetDraft<'_>) -> Vec<EdgeRun> {
    if draft.brief.is_village() {
        return Vec::new();
    }
    let half_width_m = draft.width_m(StreetKind::Secondary) / 2.0;
    let inside = Area::of(&draft.plan.outline).grown(-inset_m(draft));
    let enclosed = inside
        .within(&draft.survey.firm.grown(-half_width_m - BANK_MARGIN_M))
        .without_slivers(MIN_WIDTH_FRACTION * draft.brief.rules.block_depth_m);

    let mut runs = Vec::new();
    for ring in enclosed
        .rings()
        .filter(|ring| outline_area_m2(ring).abs() > MIN_AREA_M2)
    {
        runs.extend(split_by_role(
            draft,
            &smoothed_outline(&ring, STEP_M, SMOOTHING_PASSES),
            half_width_m,
        ));
    }
    runs.retain(|run| run.role == StreetRole::Quay || draft.pattern.has_edge_street);
    runs
}

fn split_by_role(draft: &StreetDraft<'_>, ring: &[Vec2], half_width_m: f32) -> Vec<EdgeRun> {
    let points = closed(ring);
    let mut roles = Vec::new();
    for &[from, to] in points.array_windows() {
        let outward = -(to - from).normalize_or_zero().perp();
        let is_wet = |out_m: f32| {
            let footing = draft
                .survey
                .view
                .footing(from.midpoint(to) + outward * (half_width_m + out_m));
            matches!(footing, Footing::River | Footing::OpenWater)
        };
        roles.push(if WATER_PROBES_M.into_iter().any(is_wet) {
            StreetRole::Quay
        } else {
            StreetRole::Edge
        });
    }

    let mut runs: Vec<EdgeRun> = Vec::new();
    let mut first = 0;
    for same in roles.chunk_by(|a, b| a == b) {
        let stretch = &points[first..=first + same.len()];
        first += same.len();
        match runs.last_mut() {
            Some(last) if last.role == same[0] || same.len() < MIN_RUN_STEPS => {
                last.points.extend(&stretch[1..])
            }
            _ => runs.push(EdgeRun {
                role: same[0],
                points: stretch.to_vec(),
            }),
        }
    }
    if runs.len() > 1
        && runs[0].role == runs[runs.len() - 1].role
        && let Some(mut last) = runs.pop()
    {
        last.points.extend(&runs[0].points[1..]);
        runs[0] = last;
    }
    for run in &mut runs {
        run.points = simplified(&run.points, TOLERANCE_M);
    }
    runs
}

/// Bridges each river between its two quays, at its narrowest places that are far from any bridge.
pub fn bridge_rivers(draft: &mut StreetDraft<'_>) {
    let view = &draft.survey.view;
    let mut crossings_m = Vec::new();
    let mut spans = Vec::new();
    for street in &draft.plan.streets {
        let points = polyline::subdivided(&street.points, BRIDGE_STEP_M);
        if street.role == StreetRole::Quay {
            spans.extend(points.array_windows().filter_map(|&[from, to]| {
                span_from(draft, from.midpoint(to), -(to - from).normalize().perp())
            }));
        } else {
            crossings_m.extend(
                points
                    .into_iter()
                    .filter(|&at_m| view.footing(at_m) == Footing::River),
            );
        }
    }

    spans.sort_by(|a, b| a[0].distance(a[1]).total_cmp(&b[0].distance(b[1])));
    for span in spans {
        let middle = span[0].midpoint(span[1]);
        if crossings_m
            .iter()
            .all(|other| other.distance(middle) > BRIDGE_SPACING_M)
        {
            crossings_m.push(middle);
            draft.add_street(StreetRole::Passage, StreetKind::Secondary, &span);
        }
    }
}

/// Returns the line straight over a river from one quay to the other.
fn span_from(draft: &StreetDraft<'_>, from_m: Vec2, outward: Vec2) -> Option<[Vec2; 2]> {
    let view = &draft.survey.view;
    let ray = [from_m + outward, from_m + outward * MAX_BRIDGE_M];
    let hits = draft
        .index
        .near(ray[0].midpoint(ray[1]), MAX_BRIDGE_M / 2.0)
        .filter_map(|segment| Some((crossing(ray, segment.ends)?, segment)));
    let (fraction, far_quay) = hits.min_by(|a, b| a.0.total_cmp(&b.0))?;
    let to_m = ray[0].lerp(ray[1], fraction);

    let is_fit = draft.street_of(far_quay.way)?.role == StreetRole::Quay
        && far_quay.direction().perp_dot(outward).abs() > MIN_BRIDGE_COSINE
        && view.footing(from_m.midpoint(to_m)) == Footing::River
        && (view.height_m(to_m) - view.height_m(from_m)).abs()
            < MAX_BRIDGE_GRADE * from_m.distance(to_m);
    is_fit.then_some([from_m, to_m])
}
