//! What an imported town does to the land: it fills shallow sea under its buildings, brings its own
//! coast, lakes and rivers, and plants its woods. All of that moves with the town.

use super::line_field::{Window, signed_distances_m};
use crate::generate::shapes::{
    Area, circle, closed, runs_where, simplified_outline, within_circle,
};
use crate::import::maps::{TracedLine, Tracing};
use crate::project::{Layer, NATURAL_DENSITY, PlacedTracing, Project};
use glam::Vec2;
use worldloom_runtime::geometry::{Grid, HeightField, Region, polyline, smoothstep};

/// Its water and its woods reach this far beyond its circle.
const SURROUNDINGS_M: f32 = 450.0;
const CIRCLE_CORNERS: usize = 48;
const TOLERANCE_M: f32 = 0.5;
/// A river's line is followed in steps of this length.
const RIVER_STEP_M: f32 = 10.0;
const MIN_RIVER_M: f32 = 60.0;
const WORLD_MARGIN_M: f32 = 1.0;

/// Sea up to this deep is filled, to this height above the water.
const MAX_FILLED_DEPTH_M: f32 = 15.0;
const FILLED_HEIGHT_M: f32 = 2.2;
/// The fill is level for this many cells round a corner, and then falls at this slope.
const FILL_CELLS: f32 = 1.5;
const FILL_SLOPE: f32 = 0.5;

/// Water is part of the sea if a quarter of its shore is lower than this above the sea.
const MAX_SEA_SHORE_M: f32 = 1.0;
const SEABED_SLOPE: f32 = 0.25;
const SEA_DEPTH_M: f32 = 9.0;
const SHORE_SLOPE: f32 = 0.4;
const SHORE_REACH_M: f32 = 200.0;

/// All that the land depends on, of one imported town.
#[derive(Clone, PartialEq)]
pub struct TracedSite {
    name: String,
    placed: PlacedTracing,
    centre_m: Vec2,
}

/// An outline and its islands, none of which ends where it starts.
pub struct TracedLake {
    pub name: Option<String>,
    pub rings: Vec<Vec<Vec2>>,
}

/// The imported towns' water, in world metres.
#[derive(Default)]
pub struct TracedWaters {
    pub lakes: Vec<TracedLake>,
    /// The widest first.
    pub rivers: Vec<TracedLine>,
    /// Natural rivers and lakes go round these.
    pub keep_dry_m: Vec<Vec2>,
}

impl TracedSite {
    pub fn all(project: &Project) -> Vec<Self> {
        let sites = project.tracings().map(|standing| Self {
            name: standing.town.name.clone().unwrap_or_default(),
            placed: standing.placed.clone(),
            centre_m: standing.centre_m,
        });
        sites.collect()
    }

    fn reach_m(&self) -> f32 {
        self.placed.radius_m() + SURROUNDINGS_M
    }

    fn surroundings(&self, world_m: Vec2) -> Area {
        let world = [
            Vec2::ZERO,
            world_m.with_y(0.0),
            world_m,
            world_m.with_x(0.0),
        ];
        Area::of(&circle(self.centre_m, self.reach_m(), CIRCLE_CORNERS)).within(&Area::of(&world))
    }
}

/// Fills and floods the shores, and returns the rest of the water for `DrawnWaters` to dig.
pub fn shape(land: &mut HeightField, sites: &[TracedSite], sea_level_m: f32) -> TracedWaters {
    let mut waters = TracedWaters::default();
    for site in sites {
        let tracing = site.placed.in_world(site.centre_m);
        let each = Vec::from_iter(
            tracing
                .waters
                .iter()
                .map(|water| Area::of_rings(&water.rings)),
        );
        let all = each
            .iter()
            .fold(Area::default(), |all, water| all.with(water));
        let all = all.within(&site.surroundings(land.size_m));
        waters.rivers.extend(rivers_of(&tracing, site, &all, land));

        let mut seas = Vec::new();
        for part in all.into_parts() {
            let rings = Vec::from_iter(
                part.rings()
                    .map(|ring| simplified_outline(&ring, TOLERANCE_M)),
            );
            let is_its_own = |index: &usize| !each[*index].within(&part).is_empty();
            let name = (0..each.len())
                .filter(is_its_own)
                .find_map(|index| tracing.waters[index].name.clone());
            if rings.iter().all(|ring| ring.len() > 2) {
                let is_sea = is_at_sea_level(land, &rings[0], sea_level_m);
                if is_sea { &mut seas } else { &mut waters.lakes }.push(TracedLake { name, rings });
            }
        }

        let built_m = built_places_m(&tracing, land);
        for &at_m in &built_m {
            fill(land, at_m, sea_level_m);
        }
        for sea in &seas {
            flood(land, &sea.rings, sea_level_m);
        }
        waters.keep_dry_m.extend(built_m);
    }
    waters
        .rivers
        .sort_by(|a, b| b.width_m.total_cmp(&a.width_m));
    waters
}

fn built_places_m(tracing: &Tracing, land: &HeightField) -> Vec<Vec2> {
    let outlines = tracing
        .buildings
        .iter()
        .map(|building| closed(&building.rings[0]));
    let places_m =
        outlines.flat_map(|outline| polyline::subdivided(&outline, land.cell_m().x / 2.0));
    places_m.filter(|&at_m| land.contains(at_m)).collect()
}

/// Returns the stretches of its rivers that lie near it. A wide river is often mapped twice, as a
/// line and as an outline, and then the outline counts.
fn rivers_of(
    tracing: &Tracing,
    site: &TracedSite,
    water: &Area,
    land: &HeightField,
) -> Vec<TracedLine> {
    let mut rivers = Vec::new();
    let is_in_world = |at_m: Vec2| at_m.min(land.size_m - at_m).min_element() > WORLD_MARGIN_M;
    for river in &tracing.rivers {
        let near = within_circle(&river.points, site.centre_m, site.reach_m());
        for run in near
            .iter()
            .flat_map(|line| runs_where(line, RIVER_STEP_M, is_in_world))
        {
            let points = polyline::subdivided(&run, RIVER_STEP_M);
            let wet = points.iter().filter(|&&at_m| water.contains(at_m)).count();
            if 2 * wet < points.len() && polyline::length(&points) > MIN_RIVER_M {
                let name = river.name.clone().or(Some(format!("{} Water", site.name)));
                rivers.push(TracedLine {
                    name,
                    width_m: river.width_m,
                    points,
                });
            }
        }
    }
    rivers
}

fn is_at_sea_level(land: &HeightField, outline: &[Vec2], sea_level_m: f32) -> bool {
    let shore = polyline::subdivided(&closed(outline), land.cell_m().x);
    let low = shore
        .iter()
        .filter(|&&at_m| land.height_at(at_m) < sea_level_m + MAX_SEA_SHORE_M);
    4 * low.count() >= shore.len()
}

/// Raises the ground round a position out of the sea, unless that is deep.
fn fill(land: &mut HeightField, at_m: Vec2, sea_level_m: f32) {
    let top_m = sea_level_m + FILLED_HEIGHT_M;
    let ground_m = land.height_at(at_m);
    if !(sea_level_m - MAX_FILLED_DEPTH_M..top_m - TOLERANCE_M).contains(&ground_m) {
        return;
    }
    let level_m = FILL_CELLS * land.cell_m().max_element();
    let reach_m = level_m + (top_m - ground_m) / FILL_SLOPE;
    let corners = [at_m - reach_m, at_m + reach_m].map(|corner_m| corner_m / land.size_m);
    for (x, z) in Region::between(corners, land.heights_m.size()).samples() {
        let distance_m = (Vec2::new(x as f32, z as f32) * land.cell_m()).distance(at_m);
        let filled_m = top_m - (distance_m - level_m).max(0.0) * FILL_SLOPE;
        land.heights_m[(x, z)] = land.heights_m[(x, z)].max(filled_m);
    }
}

/// Returns how far each sample lies inside a closed shore, and outside its islands.
pub(super) fn distances_inside_m(
    window: &Window,
    shore: &[Vec2],
    islands: &[Vec<Vec2>],
) -> Grid<f32> {
    let mut inside_m = signed_distances_m(window, shore);
    for island in islands {
        let on_island_m = signed_distances_m(window, &closed(island));
        inside_m = window.grid(|x, z| inside_m[(x, z)].min(-on_island_m[(x, z)]));
    }
    inside_m
}

/// Lowers the ground in an outline under the sea, and slopes its shores down to that.
fn flood(land: &mut HeightField, rings: &[Vec<Vec2>], sea_level_m: f32) {
    let window = Window::around(land, &rings[0], SHORE_REACH_M);
    let inside_m = distances_inside_m(&window, &closed(&rings[0]), &rings[1..]);
    window.reshape(land, |x, z, ground_m| {
        let inside_m = inside_m[(x, z)];
        let highest_m = if inside_m > 0.0 {
            sea_level_m - SEA_DEPTH_M * libm::tanhf(inside_m * SEABED_SLOPE / SEA_DEPTH_M)
        } else {
            sea_level_m - inside_m * SHORE_SLOPE
        };
        let weight = smoothstep(SHORE_REACH_M, SHORE_REACH_M / 2.0, -inside_m);
        ground_m - weight * (ground_m - highest_m).max(0.0)
    });
}

/// Returns the tree paint, with the imported towns' woods wherever the designer has painted none.
pub fn with_woods(project: &Project) -> Layer<u8> {
    let mut paint = project.vegetation.clone();
    let world_m = project.size_m();
    let sites = TracedSite::all(project);
    for site in sites
        .iter()
        .filter(|site| !site.placed.tracing.woods.is_empty())
    {
        paint = paint.resized(paint.size_to_paint(project.paint_size()));
        let woods = site.placed.in_world(site.centre_m).woods;
        let woods = woods.iter().fold(Area::default(), |all, wood| {
            all.with(&Area::of_rings(&wood.rings))
        });
        let rings = Vec::from_iter(woods.within(&site.surroundings(world_m)).rings());

        let (size, cell_m) = (paint.size(), world_m / paint.steps());
        let corners = [-1.0, 1.0].map(|sign| (site.centre_m + sign * site.reach_m()) / world_m);
        let crossings_m = Vec::from_iter((0..size.y).map(|z| {
            let row_m = z as f32 * cell_m.y;
            Vec::from_iter(
                rings
                    .iter()
                    .flat_map(|ring| polyline::row_crossings(ring, row_m)),
            )
        }));
        paint.edit(Region::between(corners, size), |x, z, density| {
            let to_the_west = crossings_m[z]
                .iter()
                .filter(|&&at_m| at_m < x as f32 * cell_m.x);
            let is_wooded = to_the_west.count() % 2 == 1;
            if is_wooded && density == NATURAL_DENSITY {
                u8::MAX
            } else {
                density
            }
        });
    }
    paint
}
