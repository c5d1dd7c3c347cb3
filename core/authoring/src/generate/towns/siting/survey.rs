//! Finds the positions that could hold a town. The world is cut into cells, each with at most one
//! candidate, and a town takes its id from its cell.

use crate::generate::land::Land;
use glam::{IVec2, Vec2};
use rayon::prelude::*;
use std::collections::HashMap;
use std::f32::consts::PI;
use worldloom_runtime::geometry::{Changes, Grid, Key, bounds_of};

/// The minimum size of the cells, and the maximum number along a side.
const MIN_CELL_M: f32 = 128.0;
const MAX_CELLS: f32 = 64.0;
/// A cell's candidate is the best of this many random positions, if it exceeds `MIN_SUITABILITY`.
const ATTEMPTS: u64 = 5;
pub const MIN_SUITABILITY: f32 = 0.3;

/// The highest altitude of a town, as a fraction of the land's relief. It is about the tree line.
const MAX_ALTITUDE: f32 = 0.42;
const MIN_CENTRE_FLATNESS: f32 = 0.55;
/// The land around a position is sampled on rings, at this many positions about an eighth of a turn
/// apart.
const RING_SAMPLES: usize = 8;
const RING_STEP_RAD: f32 = 0.785;
/// The radii of the rings that must be wholly usable, to leave room for a town square.
const SQUARE_RINGS_M: [f32; 2] = [18.0, 38.0];
/// The radii of the rings whose mean flatness is a position's suitability.
const SUITABILITY_RINGS_M: [f32; 3] = [38.0, 100.0, 170.0];
/// A candidate depends on no land that is farther away than this.
const SIGHT_M: f32 = SUITABILITY_RINGS_M[2] + 100.0;
/// Open water counts as land of this flatness, which runs from 0 (unusable) to 1 (level).
const WATER_FLATNESS: f32 = 0.45;
/// What open water at this distance adds to the suitability.
const SHORE_RING_M: f32 = 75.0;
const SHORE_SUITABILITY: f32 = 0.2;

/// A circle is flood-filled on a grid of this many cells a side, to find how much of it is
/// reachable.
const FLOOD_SIDE: usize = 33;
/// The flood fill stops at slopes of 45°.
const MAX_REACHABLE_SLOPE: f32 = 1.0;
const SLOPE_RADIUS_M: f32 = 6.0;

/// The best position for a town in one cell.
#[derive(Clone, Copy)]
pub struct SiteCandidate {
    pub cell: IVec2,
    pub centre_m: Vec2,
    /// See [`suitability`].
    pub suitability: f32,
    /// The density of the richest natural resource at this position, from 0 to 1.
    pub wealth: f32,
}

/// All the positions that could hold a town. It depends on the land alone.
pub struct SiteSurvey {
    pub cell_m: f32,
    pub candidates: Vec<SiteCandidate>,
}

impl SiteSurvey {
    pub fn of(land: &Land) -> Self {
        Self::since(land, None, &Changes::everywhere(land.field.size_m))
    }

    /// Surveys only near the `changes` of the land since an earlier survey.
    pub fn since(land: &Land, earlier: Option<&Self>, changes: &Changes) -> Self {
        let cell_m = (land.field.size_m.max_element() / MAX_CELLS).max(MIN_CELL_M);
        let cells = (land.field.size_m / cell_m).ceil().as_ivec2();
        let known = earlier.iter().flat_map(|earlier| &earlier.candidates);
        let known: HashMap<_, _> = known.map(|candidate| (candidate.cell, candidate)).collect();

        let candidate_in = |cell: IVec2| {
            let corners_m = [cell, cell + 1].map(|corner| corner.as_vec2() * cell_m);
            if changes.touches(bounds_of(corners_m, SIGHT_M)) {
                best_in_cell(land, cell, cell_m)
            } else {
                known.get(&cell).copied().copied()
            }
        };
        let candidates = (0..cells.x * cells.y)
            .into_par_iter()
            .filter_map(|index| candidate_in(IVec2::new(index % cells.x, index / cells.x)))
            .collect();
        Self { cell_m, candidates }
    }
}

fn best_in_cell(land: &Land, cell: IVec2, cell_m: f32) -> Option<SiteCandidate> {
    let key = land.key.label("site").cell(cell.x, cell.y);
    (0..ATTEMPTS)
        .map(|attempt| random_candidate(land, cell, cell_m, key.with(attempt)))
        .max_by(|a, b| a.suitability.total_cmp(&b.suitability))
        .filter(|best| best.suitability > MIN_SUITABILITY)
}

fn random_candidate(land: &Land, cell: IVec2, cell_m: f32, key: Key) -> SiteCandidate {
    let at_m = (cell.as_vec2() + key.unit_pair()) * cell_m;
    let densities = land
        .resources
        .iter()
        .map(|plane| plane.unit_at(at_m / land.field.size_m));
    let centre_m = at_m.round();
    SiteCandidate {
        cell,
        centre_m,
        suitability: suitability(land, centre_m),
        wealth: densities.fold(0.0, f32::max),
    }
}

/// Returns how well a position suits a town: the mean flatness around it, from 0 to 1, and a little
/// more for a shore. It is 0 where there is no room for a town square.
pub fn suitability(land: &Land, centre_m: Vec2) -> f32 {
    let around = |radius_m| ring(centre_m, radius_m);
    let has_room = land.altitude(land.field.height_at(centre_m)) < MAX_ALTITUDE
        && land.flatness(centre_m) >= MIN_CENTRE_FLATNESS
        && SQUARE_RINGS_M
            .into_iter()
            .flat_map(around)
            .all(|at_m| land.flatness(at_m) != 0.0);
    if !has_room {
        return 0.0;
    }

    let is_open_water = |at_m| land.field.contains(at_m) && land.is_in_still_water(at_m);
    let mut total = 0.0;
    for at_m in SUITABILITY_RINGS_M.into_iter().flat_map(around) {
        total += if is_open_water(at_m) {
            WATER_FLATNESS
        } else {
            land.flatness(at_m)
        };
    }

    let has_shore = around(SHORE_RING_M).any(is_open_water);
    total / (SUITABILITY_RINGS_M.len() * RING_SAMPLES) as f32
        + SHORE_SUITABILITY * f32::from(has_shore)
}

/// Returns points on a circle. The radius is added to the angle so that no two rings line up.
pub fn ring(centre_m: Vec2, radius_m: f32) -> impl Iterator<Item = Vec2> {
    (0..RING_SAMPLES).map(move |step| {
        centre_m + Vec2::from_angle(step as f32 * RING_STEP_RAD + radius_m) * radius_m
    })
}

/// Returns the fraction of a circle that can be reached from its middle, over rivers and over dry
/// ground that is not too steep.
pub fn reachable_fraction(land: &Land, centre_m: Vec2, radius_m: f32) -> f32 {
    let grid = Grid::filled(FLOOD_SIDE, FLOOD_SIDE, ());
    let middle = FLOOD_SIDE / 2;
    let reached = grid.flood((middle, middle), |(x, z)| {
        let offset = grid.fraction_of(x, z) * 2.0 - 1.0;
        let at_m = centre_m + offset * radius_m;
        offset.length() <= 1.0
            && land.field.contains(at_m)
            && !land.is_in_still_water(at_m)
            && land.field.gradient(at_m, SLOPE_RADIUS_M).length() < MAX_REACHABLE_SLOPE
    });

    let count = reached.cells().iter().filter(|&&cell| cell).count();
    (count as f32 / (PI * middle.pow(2) as f32)).min(1.0)
}
