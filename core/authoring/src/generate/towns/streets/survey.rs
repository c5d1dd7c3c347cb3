//! Surveys a town's site before anything is laid out: the firm ground, the lie of the land, and the
//! best place for a harbour.

use crate::generate::land::BuildableLand;
use crate::generate::shapes::{
    Area, circle, outline_area_m2, simplified_outline, smoothed_outline,
};
use crate::generate::towns::brief::TownBrief;
use crate::generate::towns::terrain_view::{Footing, TerrainView};
use glam::{IVec2, Vec2};
use std::f32::consts::PI;

/// The firm ground is traced on cells of this size, and then smoothed.
const CELL_M: f32 = 5.0;
const SMOOTHING_PASSES: usize = 8;
const TOLERANCE_M: f32 = 0.5;
/// A smaller pond or crag is built round without a street of its own.
const MIN_HOLE_M2: f32 = 500.0;

const AXIS_DIRECTIONS: u8 = 16;
const AXIS_PROBES: u8 = 8;
/// What a probe along an axis loses for each unit of grade, where level firm ground scores 1.
const AXIS_GRADE_PENALTY: f32 = 3.0;
/// What running along the shore adds to an axis's mean score, and what chance may.
const AXIS_SHORE_BONUS: f32 = 0.3;
const AXIS_JITTER: f32 = 0.08;
/// The radii of the rings on which the site is sampled, as fractions of the town's.
const SAMPLED_RINGS: [f32; 3] = [0.2, 0.4, 0.6];
const RING_SAMPLES: usize = 12;

const HARBOUR_DIRECTIONS: usize = 48;
const HARBOUR_STEP_M: f32 = 3.0;
const MAX_BEACH_M: f32 = 50.0;
const MAX_QUAY_HEIGHT_M: f32 = 6.0;
/// There must be open water this far out from the shore.
const WATER_PROBES_M: [f32; 3] = [12.0, 30.0, 55.0];
/// A metre of beach counts as this many metres of distance from the centre.
const BEACH_COST: f32 = 2.0;
/// A quay keeps this far inside the town's rim.
const RIM_MARGIN_M: f32 = 10.0;

/// Where a town meets open water.
#[derive(Clone, Copy)]
pub struct Harbour {
    /// The last firm ground, and the water's edge beyond it.
    pub quay_m: Vec2,
    pub shore_m: Vec2,
    pub seaward: Vec2,
}

pub struct Survey<'a> {
    pub view: TerrainView<'a>,
    pub firm: Area,
    /// The outlines of the buildings that the designer placed.
    pub obstacles: &'a [Vec<Vec2>],
    pub harbour: Option<Harbour>,
    /// The direction in which a through road would run.
    pub axis: Vec2,
    /// Of the firm ground near the centre.
    pub mean_slope: f32,
    /// The share of the ground near the centre that is not firm.
    pub broken_share: f32,
}

impl<'a> Survey<'a> {
    pub fn new(
        buildable: BuildableLand<'a>,
        brief: &TownBrief,
        obstacles: &'a [Vec<Vec2>],
    ) -> Self {
        let view = TerrainView::new(buildable, brief);
        let plot = &brief.plot;
        let firm = traced(plot.centre_m, plot.rim_m(), CELL_M, |at_m| {
            view.is_firm(at_m)
        });
        let harbour = find_harbour(&view, brief);

        let rings =
            SAMPLED_RINGS.map(|ring| circle(plot.centre_m, ring * plot.radius_m, RING_SAMPLES));
        let slopes = Vec::from_iter(
            rings
                .iter()
                .flatten()
                .filter(|&&at_m| view.is_firm(at_m))
                .map(|&at_m| view.slope(at_m)),
        );
        Self {
            firm: smoothed(&firm.without_holes_under(MIN_HOLE_M2)),
            obstacles,
            harbour,
            axis: best_axis(&view, brief, harbour),
            mean_slope: slopes.iter().sum::<f32>() / slopes.len().max(1) as f32,
            broken_share: 1.0 - slopes.len() as f32 / (SAMPLED_RINGS.len() * RING_SAMPLES) as f32,
            view,
        }
    }
}

/// Returns the cells within a circle whose middles pass a test. The cells are the world's, so they
/// are the same whatever the circle.
pub fn traced(
    centre_m: Vec2,
    radius_m: f32,
    cell_m: f32,
    is_inside: impl Fn(Vec2) -> bool,
) -> Area {
    let first = ((centre_m - radius_m) / cell_m).floor().as_ivec2();
    let last = ((centre_m + radius_m) / cell_m).ceil().as_ivec2();
    let columns = Vec::from_iter(first.x..=last.x);
    let mut runs = Vec::new();
    for z in first.y..=last.y {
        let middle = |x| IVec2::new(x, z).as_vec2() * cell_m;
        for run in
            columns.split(|&x| middle(x).distance(centre_m) > radius_m || !is_inside(middle(x)))
        {
            if let (Some(&west), Some(&east)) = (run.first(), run.last()) {
                let (min, max) = (middle(west) - cell_m / 2.0, middle(east) + cell_m / 2.0);
                runs.push([min, min.with_x(max.x), max, min.with_y(max.y)]);
            }
        }
    }
    Area::of_all(runs)
}

/// Takes the steps out of a traced area.
fn smoothed(area: &Area) -> Area {
    let smooth = |ring: &Vec<Vec2>| {
        simplified_outline(
            &smoothed_outline(ring, CELL_M, SMOOTHING_PASSES),
            TOLERANCE_M,
        )
    };
    let mut whole = Area::default();
    for part in area.clone().into_parts() {
        let (outer, holes): (Vec<_>, Vec<_>) =
            part.rings().partition(|ring| outline_area_m2(ring) > 0.0);
        whole = whole.with(
            &Area::of_all(outer.iter().map(smooth))
                .without(&Area::of_all(holes.iter().map(smooth))),
        );
    }
    whole
}

fn best_axis(view: &TerrainView<'_>, brief: &TownBrief, harbour: Option<Harbour>) -> Vec2 {
    let plot = &brief.plot;
    let step_m = plot.radius_m / f32::from(AXIS_PROBES);
    let first_turn = plot.key.label("axis").unit();
    let (mut best, mut best_score) = (Vec2::X, f32::MIN);
    for turn in 0..AXIS_DIRECTIONS {
        let axis =
            Vec2::from_angle((f32::from(turn) + first_turn) / f32::from(AXIS_DIRECTIONS) * PI);
        let mut total = 0.0;
        for probe in 1..=AXIS_PROBES {
            for direction in [axis, -axis] {
                let at_m = plot.centre_m + direction * step_m * f32::from(probe);
                let grade =
                    (view.height_m(at_m) - view.height_m(at_m - direction * step_m)).abs() / step_m;
                total += f32::from(view.is_firm(at_m)) * (1.0 - AXIS_GRADE_PENALTY * grade);
            }
        }
        let along_shore = harbour.map_or(0.0, |harbour| axis.perp_dot(harbour.seaward).abs());
        let score = total / f32::from(2 * AXIS_PROBES)
            + AXIS_SHORE_BONUS * along_shore
            + AXIS_JITTER * plot.key.with(turn.into()).unit();
        if score > best_score {
            (best, best_score) = (axis, score);
        }
    }
    best
}

fn find_harbour(view: &TerrainView<'_>, brief: &TownBrief) -> Option<Harbour> {
    let centre_m = brief.plot.centre_m;
    let cost = |harbour: &Harbour| {
        harbour.quay_m.distance(centre_m) + BEACH_COST * harbour.quay_m.distance(harbour.shore_m)
    };
    let directions = circle(Vec2::ZERO, 1.0, HARBOUR_DIRECTIONS).into_iter();
    let harbours = directions.filter_map(|seaward| harbour_towards(view, brief, seaward));
    harbours.min_by(|a, b| cost(a).total_cmp(&cost(b)))
}

fn harbour_towards(view: &TerrainView<'_>, brief: &TownBrief, seaward: Vec2) -> Option<Harbour> {
    let land = view.land();
    let plot = &brief.plot;
    let mut quay_m = plot.centre_m;
    for step in 0..((plot.rim_m() + MAX_BEACH_M) / HARBOUR_STEP_M) as usize {
        let at_m = plot.centre_m + seaward * step as f32 * HARBOUR_STEP_M;
        if land.is_in_still_water(at_m) {
            let is_open_water = |out_m: f32| {
                land.is_in_still_water(at_m + seaward * out_m)
                    && view.is_open(at_m + seaward * out_m)
            };
            let is_fit = WATER_PROBES_M.into_iter().all(is_open_water)
                && quay_m.distance(at_m) < MAX_BEACH_M
                && quay_m.distance(plot.centre_m) < plot.rim_m() - RIM_MARGIN_M
                && view.height_m(quay_m) - land.water_level_m(at_m) < MAX_QUAY_HEIGHT_M;
            return is_fit.then_some(Harbour {
                quay_m,
                shore_m: at_m,
                seaward,
            });
        }
        if view.footing(at_m) == Footing::Firm {
            quay_m = at_m;
        }
    }
    None
}
