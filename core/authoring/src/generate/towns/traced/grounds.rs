//! Lays out an imported town's areas: its outline, its districts, its greens and its fields.

use super::Site;
use crate::generate::shapes::{
    Area, Caps, closed, inner_point, inner_rect, outline_area_m2, simplified_outline,
    smallest_rect, stroke,
};
use crate::generate::ways::WayIndex;
use crate::import::maps::TracedArea;
use crate::project::{District, TownPlan, Yard};
use glam::Vec2;
use worldloom_runtime::geometry::{Buckets, OrientedRect, polyline};

const BUCKET_M: f32 = 32.0;
/// An unwalled town's outline takes in the buildings that are within twice this of each other.
const OUTLINE_REACH_M: f32 = 40.0;
const OUTLINE_MARGIN_M: f32 = 12.0;
const OUTLINE_TOLERANCE_M: f32 = 4.0;

/// A larger green or field is cut into pieces of this side, which each generator can fill.
const GREEN_SIDE_M: f32 = 70.0;
const FIELD_SIDE_M: f32 = 140.0;
const HEADLAND_M: f32 = 2.0;
const VERGE_M: f32 = 0.8;
const MIN_WIDTH_M: f32 = 4.0;
const TOLERANCE_M: f32 = 0.4;
const PROBE_STEP_M: f32 = 8.0;

const CLOSE_SET_CENTRALITY: f32 = 0.2;
const ALLEY_M: f32 = 3.0;

/// The buildings and the streets, which all else keeps off.
pub struct Obstacles {
    outlines: Vec<Vec<Vec2>>,
    buildings: Buckets<usize>,
    streets: WayIndex,
}

impl Obstacles {
    pub fn of(plan: &TownPlan) -> Self {
        let span_m = 2.0 * plan.rim_m();
        let mut buildings = Buckets::new(BUCKET_M, span_m);
        for (index, lot) in plan.lots.iter().enumerate() {
            buildings.insert(lot.footprint.centre, lot.footprint.half_extent(), index);
        }
        Self {
            outlines: plan.lots.iter().map(|lot| closed(&lot.corners())).collect(),
            buildings,
            streets: WayIndex::of(plan.streets.iter().chain(&plan.piers), span_m),
        }
    }

    fn buildings_near(&self, at_m: Vec2, reach_m: f32) -> impl Iterator<Item = &Vec<Vec2>> {
        self.buildings
            .near(at_m, Vec2::splat(reach_m))
            .map(|&index| &self.outlines[index])
    }

    pub fn has_building_near(&self, at_m: Vec2, reach_m: f32) -> bool {
        let mut near = self.buildings_near(at_m, reach_m);
        near.any(|walls| {
            polyline::encloses(walls, at_m) || polyline::distance_to(walls, at_m) < reach_m
        })
    }

    pub fn has_street_near(&self, at_m: Vec2, reach_m: f32) -> bool {
        self.streets.near(at_m, reach_m).next().is_some()
    }

    /// Returns the ground that they take in and round a rectangle.
    fn taken(&self, bounds: &OrientedRect) -> Area {
        let reach_m = bounds.size.length() / 2.0;
        let streets = self.streets.near(bounds.centre, reach_m);
        let streets =
            streets.flat_map(|segment| stroke(&segment.ends, segment.half_width_m, Caps::ROUND));
        Area::of_all(streets.chain(self.buildings_near(bounds.centre, reach_m).cloned()))
            .grown(VERGE_M)
    }
}

/// Returns the line of its longest closed wall, or else the edge of its largest cluster.
pub fn outline(plan: &TownPlan, site: &Site<'_>) -> Vec<Vec2> {
    let walls = site.tracing.walls.iter().map(|wall| &wall.points);
    let rings = walls.filter(|line| line.len() > 3 && line.first() == line.last());
    let walled = Area::of_all(rings).within(&site.circle).into_largest_part();
    let holds_many = |area: &Area| {
        4 * plan
            .lots
            .iter()
            .filter(|lot| area.contains(lot.footprint.centre))
            .count()
            > plan.lots.len()
    };
    if let Some(walled) = walled.filter(holds_many) {
        return walled.outline();
    }
    let around = plan
        .lots
        .iter()
        .map(|lot| lot.footprint.grown(OUTLINE_REACH_M).corners());
    let built = Area::of_all(around)
        .grown(OUTLINE_MARGIN_M - OUTLINE_REACH_M)
        .within(&site.circle);
    let largest = built.into_largest_part().unwrap_or(site.circle.clone());
    simplified_outline(&largest.outline(), OUTLINE_TOLERANCE_M)
}

/// Returns the imported districts, and then those that the designer drew.
pub fn districts(site: &Site<'_>) -> Vec<District> {
    let brief = site.brief;
    let mut districts = Vec::new();
    for district in &site.tracing.districts {
        let kind = district.kind.as_ref().and_then(|name| brief.kind(name));
        let inside = Area::of(&district.rings[0]).within(&site.circle);
        districts.extend(inside.outlines().map(|outline| District {
            kind: kind.unwrap_or(brief.usual_kind()).name.clone(),
            name: district.name.clone(),
            outline,
        }));
    }
    districts.extend(
        brief
            .design
            .districts
            .iter()
            .filter(|drawn| brief.kind(&drawn.kind).is_some())
            .cloned(),
    );
    districts
}

pub fn add_greens_and_fields(plan: &mut TownPlan, site: &Site<'_>, obstacles: &Obstacles) {
    for green in &site.tracing.greens {
        for outline in open_pieces(green, GREEN_SIDE_M, 0.0, site, obstacles) {
            let room = smallest_rect(&outline)
                .and_then(|bounds| inner_rect(&outline, bounds.facing, None));
            if let Some(room) = room.filter(|room| room.size.min_element() > MIN_WIDTH_M / 2.0) {
                plan.yards.push(Yard {
                    generator: green.kind.clone().unwrap_or_default(),
                    outline,
                    room,
                });
            }
        }
    }
    for field in &site.tracing.fields {
        plan.fields.extend(open_pieces(
            field,
            FIELD_SIDE_M,
            HEADLAND_M,
            site,
            obstacles,
        ));
    }
}

/// Cuts an area into pieces with no holes, and leaves out what is built on or under water.
fn open_pieces(
    traced: &TracedArea,
    side_m: f32,
    gap_m: f32,
    site: &Site<'_>,
    obstacles: &Obstacles,
) -> Vec<Vec<Vec2>> {
    let area = Area::of_rings(&traced.rings).within(&site.circle);
    let Some(bounds) = smallest_rect(&area.outlines().flatten().collect::<Vec<_>>()) else {
        return Vec::new();
    };
    let counts = (bounds.size / side_m).ceil().as_uvec2();
    let size = bounds.size / counts.as_vec2();

    let mut pieces = Vec::new();
    for index in 0..counts.element_product() {
        let place = Vec2::new((index % counts.x) as f32, (index / counts.x) as f32) + 0.5;
        let cell = OrientedRect {
            centre: bounds.point(place * size - bounds.size / 2.0),
            facing: bounds.facing,
            size,
        };
        let piece = area.within(&Area::of(&cell.grown(-gap_m / 2.0).corners()));
        if !piece.is_empty() {
            pieces.extend(
                piece
                    .without(&obstacles.taken(&cell))
                    .without_slivers(MIN_WIDTH_M)
                    .into_plain_outlines(),
            );
        }
    }
    let is_open = |outline: &Vec<Vec2>| {
        let mut probes = polyline::subdivided(&closed(outline), PROBE_STEP_M)
            .into_iter()
            .chain([inner_point(outline)]);
        probes.all(|at_m| site.is_free(at_m))
    };
    let simplified = pieces
        .iter()
        .map(|outline| simplified_outline(outline, TOLERANCE_M));
    simplified
        .filter(|outline| outline_area_m2(outline) > MIN_WIDTH_M * MIN_WIDTH_M && is_open(outline))
        .collect()
}

/// Returns places round the close-set buildings of an imported town. People walk there, though few
/// maps have the alleys.
pub fn alleys_m(plan: &TownPlan) -> impl Iterator<Item = Vec2> {
    let close_set = plan
        .lots
        .iter()
        .filter(|lot| lot.traced.is_some() && lot.centrality > CLOSE_SET_CENTRALITY);
    close_set.flat_map(|lot| {
        polyline::subdivided(&closed(&lot.footprint.grown(ALLEY_M).corners()), ALLEY_M)
    })
}
