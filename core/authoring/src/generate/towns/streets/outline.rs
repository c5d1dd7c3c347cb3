//! Grows a town's outline from its centre over the cheapest ground: along its through road, along
//! the shore, and down to its harbour.

use super::draft::{StreetDraft, rounded};
use super::survey::traced;
use crate::generate::shapes::{Area, circle, simplified_outline, smoothed_outline};
use crate::generate::towns::terrain_view::Footing;
use glam::{IVec2, Vec2};
use pathfinding::directed::dijkstra::dijkstra_reach;
use std::collections::HashSet;
use std::f32::consts::PI;
use worldloom_runtime::geometry::{noise, polyline};

/// The outline is grown on cells that are this fraction of the town's radius.
const CELL_FRACTION: f32 = 1.0 / 26.0;
const MIN_CELL_M: f32 = 4.0;
const NEIGHBOURS: [[i32; 2]; 8] = [
    [1, 0],
    [1, 1],
    [0, 1],
    [-1, 1],
    [-1, 0],
    [-1, -1],
    [0, -1],
    [1, -1],
];
/// Costs are counted in whole numbers, of which a plain step across the axis is this many.
const STEP_COST: f32 = 100.0;
/// The share of its circle that a town fills, and how far out in it the town may reach.
const AREA_SHARE: f32 = 0.48;
const MAX_REACH_FRACTION: f32 = 0.92;

const NOISE_COST: f32 = 1.6;
const NOISE_WAVELENGTH_FRACTION: f32 = 0.55;
const RIVER_COST: f32 = 2.2;
/// The factor on the cost near the way down to the harbour, and near the shore beside it.
const HARBOUR_COST: f32 = 0.5;
const HARBOUR_BAND_FRACTION: f32 = 0.18;

/// The outline reaches this far into open water, so that no wall stands between a quay and its
/// boats.
const INTO_WATER_M: f32 = 28.0;
/// Bays and spits that are narrower than this fraction of the radius are smoothed away.
const SMOOTHING_FRACTION: f32 = 0.2;
const SMOOTHING_PASSES: usize = 4;
const TOLERANCE_FRACTION: f32 = 0.022;
const CIRCLE_CORNERS: usize = 32;

/// How a pattern's towns spread.
pub struct Spread {
    /// How many times cheaper it is along the axis than across it.
    pub elongation: f32,
    /// The extra cost for each unit of slope.
    pub slope_cost: f32,
}

/// Gives the town an outline, unless it has one.
pub fn grow(draft: &mut StreetDraft<'_>, spread: &Spread) {
    if !draft.plan.outline.is_empty() {
        return;
    }
    let (centre_m, radius_m) = (draft.plan.centre_m, draft.plan.radius_m);
    let cell_m = (radius_m * CELL_FRACTION).max(MIN_CELL_M);
    let cell_of = |at_m: Vec2| (at_m / cell_m).round().as_ivec2();

    let steps = |cell: &IVec2| {
        let cell = *cell;
        let draft = &*draft;
        NEIGHBOURS.into_iter().filter_map(move |step| {
            let next = cell + IVec2::from(step);
            let run = IVec2::from(step).as_vec2();
            let length = Vec2::new(
                run.dot(draft.plan.axis) / spread.elongation,
                run.perp_dot(draft.plan.axis),
            )
            .length();
            Some((
                next,
                (STEP_COST * length * ground_cost(draft, next.as_vec2() * cell_m, spread)?) as u32,
            ))
        })
    };
    let wanted = AREA_SHARE * PI * (radius_m / cell_m).powi(2);
    let cells: HashSet<IVec2> = dijkstra_reach(&cell_of(centre_m), steps)
        .take(wanted as usize)
        .map(|reached| reached.node)
        .collect();

    let grown = traced(centre_m, radius_m, cell_m, |at_m| {
        cells.contains(&cell_of(at_m))
    });
    let smoothing_m = radius_m * SMOOTHING_FRACTION;
    let filled = into_water(draft, &grown)
        .grown(smoothing_m / 2.0)
        .grown(-smoothing_m / 2.0);
    let body = filled
        .without_slivers(smoothing_m)
        .into_largest_part()
        .unwrap_or(filled);
    let smooth = smoothed_outline(&body.outline(), cell_m, SMOOTHING_PASSES);
    set(
        draft,
        &Area::of(&simplified_outline(&smooth, radius_m * TOLERANCE_FRACTION)),
    );
}

/// Returns the cost of spreading over a position, where plain ground is 1.
fn ground_cost(draft: &StreetDraft<'_>, at_m: Vec2, spread: &Spread) -> Option<f32> {
    let (plan, view) = (&draft.plan, &draft.survey.view);
    if at_m.distance(plan.centre_m) > plan.radius_m * MAX_REACH_FRACTION {
        return None;
    }
    let footing_cost = match view.footing(at_m) {
        Footing::Firm => 1.0 + spread.slope_cost * view.slope(at_m),
        Footing::River => RIVER_COST,
        Footing::OpenWater | Footing::Closed => return None,
    };
    let noise = noise::gradient(
        plan.key.label("outline"),
        at_m / (plan.radius_m * NOISE_WAVELENGTH_FRACTION),
    );
    let mut cost = footing_cost * (1.0 + NOISE_COST * noise).max(HARBOUR_COST);

    if let Some(harbour) = draft.survey.harbour {
        let band_m = plan.radius_m * HARBOUR_BAND_FRACTION;
        let is_on_the_way = polyline::distance_to(&[plan.centre_m, harbour.quay_m], at_m) < band_m;
        if is_on_the_way || view.footing(at_m + harbour.seaward * band_m) == Footing::OpenWater {
            cost *= HARBOUR_COST;
        }
    }
    Some(cost)
}

/// Extends an area into any open water that it touches.
fn into_water(draft: &StreetDraft<'_>, area: &Area) -> Area {
    let is_water = |at_m| draft.survey.view.footing(at_m) == Footing::OpenWater;
    let water = traced(
        draft.plan.centre_m,
        draft.brief.plot.rim_m(),
        2.0 * MIN_CELL_M,
        is_water,
    );
    area.with(&area.grown(INTO_WATER_M).within(&water))
}

/// Makes an area the town's outline, as far as it lies in the town's circle and near firm ground.
pub fn set(draft: &mut StreetDraft<'_>, area: &Area) {
    let plan = &mut draft.plan;
    let in_circle = area.within(&Area::of(&circle(
        plan.centre_m,
        plan.radius_m,
        CIRCLE_CORNERS,
    )));
    let claimed = Area::of_all(&draft.survey.view.claimed);
    if let Some(body) = in_circle.without(&claimed).into_largest_part() {
        plan.outline = simplified_outline(&body.outline(), 1.0)
            .into_iter()
            .map(rounded)
            .collect();
    }
    if plan.outline.len() < 3 {
        plan.outline.clear();
    }
}

/// Makes an area the town's outline, less any of it that lies far out in the water.
pub fn set_ashore(draft: &mut StreetDraft<'_>, area: &Area) {
    const TOLERANCE_M: f32 = 6.0;
    let ashore = draft
        .survey
        .firm
        .grown(INTO_WATER_M)
        .without_holes_under(f32::MAX);
    let ashore = Area::of_all(
        ashore
            .outlines()
            .map(|outline| simplified_outline(&outline, TOLERANCE_M)),
    );
    set(draft, &area.within(&ashore));
}
