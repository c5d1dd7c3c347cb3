//! Derives a town's blocks from its street plan, and cuts them into lots, houses and yards.
//!
//! Nothing here looks at the land, and every choice is keyed by its own place. So a change of
//! ground moves no house, and a change of street moves only those in the blocks beside it.

mod block;
mod doorways;
mod frontage;
mod houses;
mod landmarks;
mod plot;
mod walls;

use super::brief::TownBrief;
use super::streets::{GLACIS_M, snapped_drawn_streets};
use crate::generate::shapes::{Area, Caps, closed, runs_where, stroke};
use crate::generate::ways::WayIndex;
use crate::project::{District, Lot, Roadway, StreetPlan, StreetRole, Yard};
use block::Block;
use glam::Vec2;
use rayon::prelude::*;
use worldloom_runtime::geometry::polyline;
use worldloom_runtime::world::layout::StreetKind;

/// The gap from the edge of a street to the houses, where there is no pavement.
const SETBACK_M: f32 = 0.5;
/// The gap from the outline to the blocks, which leaves room for a wall's towers.
const WALL_MARGIN_M: f32 = 3.8;
const MIN_BLOCK_M2: f32 = 20.0;
const PAVEMENT_STEP_M: f32 = 2.0;
const MIN_PAVEMENT_M: f32 = 4.0;

pub struct TownBlocks {
    pub outlines: Vec<Vec<Vec2>>,
    pub lots: Vec<Lot>,
    pub yards: Vec<Yard>,
    pub pavements: Vec<Roadway>,
    /// The plan's streets, and then the drawn ones.
    pub streets: Vec<Roadway>,
}

/// What cutting any block needs to know of its town.
struct Surroundings<'a> {
    brief: &'a TownBrief,
    plan: &'a StreetPlan,
    districts: Vec<District>,
    streets: &'a [Roadway],
    index: WayIndex,
    setback_m: f32,
}

impl Surroundings<'_> {
    /// Returns the role of a street, by its number in the index. A drawn street is a through
    /// street.
    fn role_of(&self, way: usize) -> StreetRole {
        self.plan
            .streets
            .get(way)
            .map_or(StreetRole::Through, |street| street.role)
    }
}

pub fn cut(brief: &TownBrief, plan: &StreetPlan) -> TownBlocks {
    let planned = plan.streets.iter().map(|street| Roadway {
        id: street.id.clone(),
        kind: street.kind,
        width_m: street.width_m,
        points: street.points.clone(),
        water_m: None,
    });
    let streets = Vec::from_iter(planned.chain(snapped_drawn_streets(brief, plan)));
    let town = Surroundings {
        brief,
        plan,
        districts: brief.districts(plan),
        streets: &streets,
        index: WayIndex::of(&streets, 2.0 * brief.plot.rim_m()),
        setback_m: brief.rules.pavement_width_m.max(SETBACK_M),
    };

    let areas = Vec::from_iter(
        between_streets(&town)
            .into_parts()
            .filter(|area| area.area_m2() > MIN_BLOCK_M2),
    );
    let mut blocks: Vec<Block> = areas
        .into_par_iter()
        .map(|area| Block::new(area, &town))
        .collect();
    landmarks::place_all(&mut blocks, &town);
    blocks.par_iter_mut().for_each(|block| {
        houses::fill(block, &town);
        doorways::drop_shut_in(block, &town);
    });

    let mut cut = TownBlocks {
        outlines: Vec::new(),
        lots: Vec::new(),
        yards: Vec::new(),
        pavements: Vec::new(),
        streets: Vec::new(),
    };
    for block in blocks {
        cut.pavements.extend(pavements_round(&block.area, &town));
        cut.outlines.push(block.area.outline());
        cut.lots.extend(block.lots);
        cut.yards.extend(block.yards);
    }
    TownBlocks { streets, ..cut }
}

/// Returns the ground that the town builds on, less its streets, its squares and the line of its
/// wall.
fn between_streets(town: &Surroundings<'_>) -> Area {
    let outline = Area::of(&town.plan.outline);
    let districts = Area::of_all(town.districts.iter().map(|district| &district.outline));
    let outside = districts.without(&outline.grown(GLACIS_M));

    let strokes = town.streets.iter().flat_map(|street| {
        stroke(
            &street.points,
            street.width_m / 2.0 + town.setback_m,
            Caps::ROUND,
        )
    });
    let paved = Area::of_all(strokes).with(&Area::of_all(&town.plan.squares).grown(town.setback_m));
    outline.grown(-WALL_MARGIN_M).with(&outside).without(&paved)
}

/// Returns the footways between a block and the paving around it, if the style has them.
fn pavements_round(block: &Area, town: &Surroundings<'_>) -> Vec<Roadway> {
    let width_m = town.brief.rules.pavement_width_m;
    if width_m < SETBACK_M {
        return Vec::new();
    }
    let is_beside_paving = |at_m: Vec2| {
        town.index.near(at_m, width_m).next().is_some()
            || town
                .plan
                .squares
                .iter()
                .any(|square| polyline::distance_to(&closed(square), at_m) < width_m)
    };
    let rings = Vec::from_iter(block.grown(width_m / 2.0).rings());
    let lines = rings
        .iter()
        .flat_map(|ring| runs_where(&closed(ring), PAVEMENT_STEP_M, is_beside_paving));
    lines
        .filter(|line| polyline::length(line) > MIN_PAVEMENT_M)
        .map(|points| Roadway {
            id: String::new(),
            kind: StreetKind::Access,
            width_m,
            points,
            water_m: None,
        })
        .collect()
}
