//! Varies the coast. Slow noise along it chooses between cliffs, beaches and mud flats, and faster
//! noise bites coves out of it.

use crate::project::{Landform, LandformKind};
use glam::Vec2;
use worldloom_runtime::geometry::{
    Grid, HeightField, Key, Ramp, Region, lerp, noise, polyline, smoothstep,
};

/// The length of coast that has one character.
const STRETCH_M: f32 = 900.0;
const CLIFFS_BY_NOISE: Ramp = Ramp::new(0.02, 0.2);
const FLATS_BY_NOISE: Ramp = Ramp::new(-0.14, -0.28);

/// The highest cliff, as a fraction of the land's relief and in metres.
const CLIFF_RELIEF_FRACTION: f32 = 0.11;
const MAX_CLIFF_M: f32 = 60.0;
/// The highest cliff of a drawn island, as a fraction of its height. That holds for a margin round
/// its outline, and beyond that cliffs may rise by this slope.
const ISLAND_CLIFF_FRACTION: f32 = 0.4;
const ISLAND_MARGIN_M: f32 = 60.0;
const ISLAND_FADE_SLOPE: f32 = 0.5;
/// The run of a cliff's face, in cells.
const CLIFF_FACE_CELLS: f32 = 1.7;
/// Noise notches the cliffs, and leaves stacks before them.
const NOTCH_WAVELENGTH_M: f32 = 55.0;
const NOTCH_DEPTH_M: f32 = 34.0;
/// The land behind a cliff is lifted less and less over this distance.
const HINTERLAND_M: f32 = 1100.0;

const COVE_WAVELENGTH_M: f32 = 230.0;
const COVES_BY_NOISE: Ramp = Ramp::new(0.08, 0.42);
const COVE_DEPTH_M: f32 = 105.0;
/// The beach at the head of a cove.
const BEACH_WIDTH_M: f32 = 26.0;
const BEACH_SLOPE: f32 = 0.07;
/// How steeply the land rises behind such a beach, and the sea bed falls below a cliff.
const BLUFF_SLOPE: f32 = 0.6;
const UNDERCUT_SLOPE: f32 = 0.25;
const MAX_UNDERCUT_M: f32 = 3.5;

/// Mud flats lie this far above the sea, and reach this far out into it.
const FLATS_HEIGHT_M: f32 = 0.35;
const FLATS_WIDTH_M: f32 = 110.0;
/// Only shallows silt up, so a strait stays open.
const SILTING_BY_DEPTH_M: Ramp = Ramp::new(16.0, 7.0);
const CREEK_WAVELENGTH_M: f32 = 170.0;
const CREEK_DEPTH_M: f32 = 3.0;
const CREEKS_BY_NOISE: Ramp = Ramp::new(0.1, 0.0);
/// Water that is cut off from the sea, and nowhere deeper than this, silts up too.
const MAX_PUDDLE_DEPTH_M: f32 = 4.0;

/// Returns the heights with their shores worked. `strength` is from 0 to 1.
pub fn worked(
    land: &HeightField,
    landforms: &[Landform],
    sea_level_m: f32,
    strength: f32,
    key: Key,
) -> Grid<f32> {
    let heights_m = &land.heights_m;
    let range_m = heights_m.range();
    if range_m.low >= sea_level_m || range_m.high <= sea_level_m {
        return heights_m.clone();
    }

    let islands = landforms
        .iter()
        .filter(|landform| landform.kind == LandformKind::Island);
    let coast = Coast {
        islands: islands
            .map(|island| DrawnIsland::new(island, land.size_m))
            .collect(),
        key,
        strength,
        cliff_m: (CLIFF_RELIEF_FRACTION * (range_m.high - sea_level_m)).min(MAX_CLIFF_M),
        face_m: CLIFF_FACE_CELLS * land.cell_m().max_element(),
    };
    let distances_m = shore_distances_m(land, sea_level_m);

    let mut worked_m = Grid::from_fn_parallel(heights_m.width(), heights_m.depth(), |x, z| {
        let above_sea_m = heights_m[(x, z)] - sea_level_m;
        let inland_m = distances_m[(x, z)].copysign(above_sea_m);
        if !(-2.0 * FLATS_WIDTH_M..HINTERLAND_M).contains(&inland_m) {
            return heights_m[(x, z)];
        }
        let at_m = heights_m.fraction_of(x, z) * land.size_m;
        // A summit near the sea stays at the height that was asked for.
        (sea_level_m + coast.height_m(at_m, above_sea_m, inland_m)).min(range_m.high)
    });
    fill_puddles(&mut worked_m, sea_level_m);
    worked_m
}

/// Fills the shallow water that the flats have cut off, where a river would otherwise end.
fn fill_puddles(heights_m: &mut Grid<f32>, sea_level_m: f32) {
    let all = Region::whole(heights_m.size());
    let mut is_sea = heights_m.map(|_| false);
    let mut frontier = Vec::from_iter(all.samples().filter(|&(x, z)| {
        heights_m.is_on_edge(x, z) || heights_m[(x, z)] < sea_level_m - MAX_PUDDLE_DEPTH_M
    }));
    while let Some((x, z)) = frontier.pop() {
        if heights_m[(x, z)] < sea_level_m && !is_sea[(x, z)] {
            is_sea[(x, z)] = true;
            let around = Region::sample(x, z).grown(1, heights_m.size());
            frontier.extend(
                around
                    .samples()
                    .filter(|&next| !is_sea[next] && (next.0 == x || next.1 == z)),
            );
        }
    }
    for sample in all.samples() {
        if heights_m[sample] < sea_level_m && !is_sea[sample] {
            heights_m[sample] = sea_level_m + FLATS_HEIGHT_M / 2.0;
        }
    }
}

/// Returns each sample's distance from the waterline.
fn shore_distances_m(land: &HeightField, sea_level_m: f32) -> Grid<f32> {
    let heights_m = &land.heights_m;
    let cell_m = land.cell_m();

    let mut distances_m = Grid::from_fn_parallel(heights_m.width(), heights_m.depth(), |x, z| {
        let here_m = heights_m[(x, z)] - sea_level_m;
        let mut nearest_m = f32::MAX;
        for (east, south) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
            let there_m = heights_m.clamped(x as isize + east, z as isize + south) - sea_level_m;
            if (here_m < 0.0) != (there_m < 0.0) {
                nearest_m = nearest_m.min(cell_m.x * here_m / (here_m - there_m));
            }
        }
        nearest_m
    });
    distances_m.distance_transform(cell_m);
    distances_m
}

/// An island that the designer gave a height, which its cliffs must not lift it far above.
struct DrawnIsland {
    /// Its last point is its first.
    outline_m: Vec<Vec2>,
    cliff_m: f32,
}

impl DrawnIsland {
    fn new(island: &Landform, size_m: Vec2) -> Self {
        let mut outline_m = island.points_m(size_m);
        outline_m.push(outline_m[0]);
        Self {
            outline_m,
            cliff_m: ISLAND_CLIFF_FRACTION * island.rise_m(size_m),
        }
    }

    fn highest_cliff_m(&self, at_m: Vec2) -> f32 {
        if polyline::encloses(&self.outline_m, at_m) {
            return self.cliff_m;
        }
        let beyond_m = polyline::distance_to(&self.outline_m, at_m) - ISLAND_MARGIN_M;
        self.cliff_m + ISLAND_FADE_SLOPE * beyond_m.max(0.0)
    }
}

struct Coast {
    islands: Vec<DrawnIsland>,
    key: Key,
    strength: f32,
    cliff_m: f32,
    face_m: f32,
}

impl Coast {
    /// Returns the new height above the sea. `inland_m` is negative at sea.
    fn height_m(&self, at_m: Vec2, above_sea_m: f32, inland_m: f32) -> f32 {
        let character = self.noise("character", at_m / STRETCH_M, 2);
        let cliffs = CLIFFS_BY_NOISE.at(character) * self.strength;
        let flats = FLATS_BY_NOISE.at(character) * self.strength.sqrt();

        let cove = COVES_BY_NOISE.at(self.noise("coves", at_m / COVE_WAVELENGTH_M, 1))
            * self.strength
            * (1.0 - flats);
        let notches = self.noise("notches", at_m / NOTCH_WAVELENGTH_M, 2) - 0.5;
        let shore_m = inland_m - cove * COVE_DEPTH_M + cliffs * notches * NOTCH_DEPTH_M;

        let worked_m = if shore_m < 0.0 {
            let bed_m = shore_m * lerp(BEACH_SLOPE, UNDERCUT_SLOPE, cliffs * (1.0 - cove));
            // The cut fades out at sea, where the old bed takes over.
            let cut_m = above_sea_m.min(MAX_UNDERCUT_M * libm::tanhf(bed_m / MAX_UNDERCUT_M));
            lerp(
                cut_m,
                above_sea_m,
                smoothstep(0.0, -FLATS_WIDTH_M, inland_m),
            )
        } else {
            let cliff_m = self.highest_cliff_m(at_m) * cliffs;
            self.land_m(above_sea_m, inland_m, shore_m, cliff_m, cove)
        };
        self.with_flats_m(at_m, worked_m, inland_m, flats)
    }

    fn highest_cliff_m(&self, at_m: Vec2) -> f32 {
        let limits_m = self
            .islands
            .iter()
            .map(|island| island.highest_cliff_m(at_m));
        limits_m.fold(self.cliff_m, f32::min)
    }

    /// Returns the height of land that lies `shore_m` behind the new shore.
    fn land_m(
        &self,
        above_sea_m: f32,
        inland_m: f32,
        shore_m: f32,
        cliff_m: f32,
        cove: f32,
    ) -> f32 {
        // Lifting low ground more than high ground keeps every slope's direction, and so makes no
        // hollows.
        let lift_m = cliff_m * smoothstep(HINTERLAND_M, 0.0, inland_m);
        let top_m = libm::hypotf(above_sea_m, lift_m);

        let beach_m = BEACH_WIDTH_M * smoothstep(0.0, 0.5, cove);
        let face_slope = (top_m / self.face_m).max(BLUFF_SLOPE);
        let slope = lerp(face_slope, BLUFF_SLOPE, cove);
        let face_m = BEACH_SLOPE * shore_m + slope * (shore_m - beach_m).max(0.0);
        top_m.min(face_m)
    }

    /// Silts up the shallows, and cuts creeks through them.
    fn with_flats_m(&self, at_m: Vec2, height_m: f32, inland_m: f32, flats: f32) -> f32 {
        if flats == 0.0 || height_m > FLATS_HEIGHT_M {
            return height_m;
        }
        let meander = self.noise("creeks", at_m / CREEK_WAVELENGTH_M, 1);
        let creek = CREEKS_BY_NOISE.at(meander.abs()) * smoothstep(0.0, -self.face_m, inland_m);
        let reach_m = FLATS_WIDTH_M * flats;
        let seaward_fall_m = FLATS_HEIGHT_M * inland_m.min(0.0) / reach_m.max(1.0);
        let mud_m = FLATS_HEIGHT_M + seaward_fall_m - CREEK_DEPTH_M * creek;

        let cover = smoothstep(-2.0 * reach_m - 1.0, -reach_m, inland_m)
            * smoothstep(0.0, 0.3, flats)
            * SILTING_BY_DEPTH_M.at(-height_m);
        lerp(height_m, mud_m, cover)
    }

    fn noise(&self, purpose: &str, at: Vec2, octaves: u32) -> f32 {
        noise::fractal(self.key.label(purpose), at, octaves)
    }
}
