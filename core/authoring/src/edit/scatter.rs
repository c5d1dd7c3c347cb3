//! The edit that strews a prop or a prefab under a brush stroke.
//!
//! Each cell of a grid has one position, turn and scale, drawn from its key. So a second stroke
//! over the same ground adds nothing, and a stroke made in parts gives what it would give whole.

use super::context::{Action, Context, world_not_ready};
use super::copies::place_copy;
use super::prefabs::find_prefab;
use super::similarity::Similarity;
use super::{checks, lookup};
use crate::generate::Generated;
use crate::generate::shapes::closed;
use crate::project::{Piece, PieceKind, Prefab, Project, anchors};
use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::Arc;
use worldloom_runtime::geometry::{Key, OrientedRect, polyline};
use worldloom_runtime::world::layout::{corners, flat, flattened};
use worldloom_runtime::{Error, Result};

/// The most cells that one stroke may pass over.
const MAX_CELLS: usize = 5000;
/// A position keeps this fraction of the spacing from its cell's edge.
const CELL_MARGIN: f32 = 0.1;
/// No copy goes within this fraction of the spacing of something that the designer placed.
const CLEAR_SPACINGS: f32 = 0.4;
/// No copy goes this near a building or the edge of a street.
const CLEARANCE_M: f32 = 1.0;
/// No part of a building is farther than this from its door.
const BUILDING_REACH_M: f32 = 300.0;

#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scatter {
    /// It needs either this or a prefab.
    pub generator: Option<String>,
    pub prefab: Option<String>,
    pub points: Vec<Vec2>,
    pub diameter_m: f32,
    /// The mean distance between neighbours.
    pub spacing_m: f32,
    /// How much larger or smaller than its natural size each may be, in percent.
    pub variation: Option<f32>,
    /// Whether to remove the copies of its pieces instead.
    #[serde(default)]
    pub erase: bool,
}

impl Scatter {
    pub const DIAMETERS_M: RangeInclusive<f32> = 1.0..=50_000.0;
    pub const SPACINGS_M: RangeInclusive<f32> = 1.0..=1000.0;
    pub const VARIATIONS: RangeInclusive<f32> = 0.0..=60.0;

    fn check(&self, project: &Project) -> Result<()> {
        if self.points.is_empty() {
            return Err(Error::invalid(
                "points",
                "a stroke needs at least one point",
            ));
        }
        for &at_m in &self.points {
            checks::normalised_position("points", at_m, project)?;
        }
        checks::in_range("diameter_m", self.diameter_m, &Self::DIAMETERS_M, "m")?;
        checks::in_range("spacing_m", self.spacing_m, &Self::SPACINGS_M, "m")?;
        checks::in_range(
            "variation",
            self.variation.unwrap_or(0.0),
            &Self::VARIATIONS,
            "%",
        )?;
        Ok(())
    }

    /// Returns what is strewn. A prop is a prefab of one piece.
    fn subject(&self, project: &Project) -> Result<Arc<Prefab>> {
        match (&self.generator, &self.prefab) {
            (Some(generator), None) => {
                let generator = lookup::prop_generator(project, generator)?;
                Ok(Prefab::of_piece(Piece::new(
                    String::new(),
                    PieceKind::Prop,
                    &generator,
                    Vec2::ZERO,
                ))
                .into())
            }
            (None, Some(name)) => Ok(project.prefabs[find_prefab(project, name)?].clone()),
            _ => Err(Error::invalid(
                "scatter",
                "needs either `generator` or `prefab`, and not both",
            )),
        }
    }

    fn covers(&self, at_m: Vec2) -> bool {
        let from_line_m = polyline::distance_to(&self.points, at_m);
        from_line_m.min(self.points[0].distance(at_m)) <= self.diameter_m / 2.0
    }

    /// Returns the cells that the stroke may touch, row by row.
    fn cells(&self) -> Result<BTreeSet<[i32; 2]>> {
        let too_many = || {
            let cause = format!(
                "one stroke may pass over {MAX_CELLS} places; use a wider spacing or a smaller brush"
            );
            Error::invalid("Scatter", cause)
        };
        let reach_m = self.diameter_m / 2.0 + self.spacing_m / 2.0;
        if (self.diameter_m / self.spacing_m).powi(2) > MAX_CELLS as f32 {
            return Err(too_many());
        }
        let mut cells = BTreeSet::new();
        let along_m = polyline::subdivided(&self.points, self.spacing_m);
        for at_m in along_m.into_iter().chain([self.points[0]]) {
            let [first, last] = [at_m - reach_m, at_m + reach_m]
                .map(|corner| (corner / self.spacing_m).floor().as_ivec2());
            for z in first.y..=last.y {
                cells.extend((first.x..=last.x).map(|x| [z, x]));
            }
            if cells.len() > MAX_CELLS {
                return Err(too_many());
            }
        }
        Ok(cells)
    }

    fn similarity_in(&self, cell: IVec2, key: Key) -> Similarity {
        let key = key.cell(cell.x, cell.y);
        let within = CELL_MARGIN + (1.0 - 2.0 * CELL_MARGIN) * key.unit_pair();
        let variation = self.variation.unwrap_or(0.0) / 100.0;
        Similarity {
            from_m: Vec2::ZERO,
            to_m: (cell.as_vec2() + within) * self.spacing_m,
            turn_degrees: key.label("turn").between(-180.0, 180.0).round(),
            scale: 1.0 + variation * key.label("scale").between(-1.0, 1.0),
        }
    }

    fn erase_from(&self, project: &mut Project, subject: &Prefab) {
        let size_m = project.size_m();
        let is_erased = |piece: &Piece| {
            let mut strewn = subject.overrides.pieces.iter();
            strewn.any(|original| is_copy(piece, original))
                && !piece.replaces_generated()
                && !project.locked.contains(&piece.id)
                && !project.hidden.contains(&piece.id)
                && self.covers(piece.place * size_m)
        };
        project.overrides.pieces.retain(|piece| !is_erased(piece));
    }
}

impl Action for Scatter {
    fn undo_name(&self) -> String {
        "scatter".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        self.check(&context.project)?;
        let subject = self.subject(&context.project)?;
        if self.erase {
            self.erase_from(&mut context.project, &subject);
            return Ok(());
        }
        let generated = context.generated()?.ok_or_else(world_not_ready)?;
        let mut obstacles = Obstacles::near(self, subject.side_m, &generated);
        let name = self.generator.as_deref().unwrap_or(&subject.name);
        let key = Key::new(context.project.seed.into()).label(name);

        let mut count = 0;
        for [z, x] in self.cells()? {
            let similarity = self.similarity_in(IVec2::new(x, z), key);
            let anchors_m = Vec::from_iter(
                subject
                    .anchors()
                    .map(|place| similarity.point(subject.offset_m(place))),
            );
            let is_taken = |&at_m: &Vec2| {
                is_near_placed(&context.project, at_m, CLEAR_SPACINGS * self.spacing_m)
            };
            let Some(footprints) = footprints_of_copy(&subject, similarity, &context.project)
            else {
                continue;
            };
            if self.covers(similarity.to_m)
                && !footprints
                    .iter()
                    .any(|footprint| obstacles.block_building(footprint))
                && !anchors_m.iter().any(|&at_m| obstacles.block(at_m))
                && !anchors_m.first().is_some_and(is_taken)
            {
                place_copy(
                    &subject,
                    similarity,
                    context,
                    Some(&generated.world.parts.layout),
                )?;
                obstacles.add_buildings(&footprints);
                count += 1;
            }
        }
        if count == 0 {
            context.note(
                "nothing was placed, since all under the stroke is taken, built on or under water",
            );
        }
        Ok(())
    }
}

/// The copies of a prefab's piece share its look. A lone prop has none, and is known by its
/// generator.
fn is_copy(piece: &Piece, original: &Piece) -> bool {
    piece.kind == original.kind
        && piece.generator == original.generator
        && (original.looks_like.is_none() || piece.looks_like == original.looks_like)
}

/// Returns the footprints of a copy's buildings, or `None` if any of its pieces would be outside
/// the world, or of a size that is not allowed.
fn footprints_of_copy(
    subject: &Prefab,
    similarity: Similarity,
    project: &Project,
) -> Option<Vec<OrientedRect>> {
    let mut footprints = Vec::new();
    for original in &subject.overrides.pieces {
        let mut piece = original.clone();
        similarity
            .move_piece(&mut piece, subject.offset_m(original.place), project)
            .ok()?;
        if piece.kind == PieceKind::Building {
            footprints.push(piece.footprint(project.size_m()));
        }
    }
    Some(footprints)
}

fn is_near_placed(project: &Project, at_m: Vec2, reach_m: f32) -> bool {
    let size_m = project.size_m();
    let mut placed = anchors(&project.overrides, &project.lines, &project.gameplay);
    placed.any(|place| (place * size_m).distance(at_m) < reach_m)
}

/// What nothing is strewn on, near one stroke.
struct Obstacles<'a> {
    generated: &'a Generated,
    footprints: Vec<Vec<Vec2>>,
    ways: Vec<Way>,
}

struct Way {
    line: Vec<Vec2>,
    width_m: f32,
}

impl<'a> Obstacles<'a> {
    fn near(stroke: &Scatter, side_m: f32, generated: &'a Generated) -> Self {
        let layout = &generated.world.parts.layout;
        let reach_m = stroke.diameter_m / 2.0 + side_m + BUILDING_REACH_M;
        let min_m = stroke.points.iter().copied().fold(Vec2::MAX, Vec2::min) - reach_m;
        let max_m = stroke.points.iter().copied().fold(Vec2::MIN, Vec2::max) + reach_m;
        let is_near = |point: &[f32; 3]| flat(*point).clamp(min_m, max_m) == flat(*point);

        let buildings = layout
            .all_buildings()
            .filter(|building| is_near(&building.door));
        let streets = layout.towns.iter().flat_map(|town| &town.streets);
        let streets = streets.map(|street| (&street.points, street.width_m));
        let roads = layout.roads.iter().map(|road| (&road.points, road.width_m));
        let ways = streets
            .chain(roads)
            .filter(|(points, _)| points.iter().any(is_near));
        Self {
            generated,
            footprints: buildings
                .map(|building| closed(&corners(&building.footprint)))
                .collect(),
            ways: ways
                .map(|(points, width_m)| Way {
                    line: flattened(points),
                    width_m,
                })
                .collect(),
        }
    }

    fn add_buildings(&mut self, footprints: &[OrientedRect]) {
        self.footprints.extend(
            footprints
                .iter()
                .map(|footprint| closed(&footprint.corners())),
        );
    }

    fn block_building(&self, footprint: &OrientedRect) -> bool {
        let walls_m = polyline::subdivided(&closed(&footprint.corners()), 2.0 * CLEARANCE_M);
        let encloses_another = |other: &Vec<Vec2>| footprint.contains(other[0]);
        walls_m.into_iter().any(|at_m| self.block(at_m))
            || self.footprints.iter().any(encloses_another)
    }

    fn block(&self, at_m: Vec2) -> bool {
        let land = &self.generated.land;
        let is_on_building = |walls: &Vec<Vec2>| {
            polyline::encloses(walls, at_m) || polyline::distance_to(walls, at_m) < CLEARANCE_M
        };
        let is_on_way =
            |way: &Way| polyline::distance_to(&way.line, at_m) < way.width_m / 2.0 + CLEARANCE_M;
        !land.field.contains(at_m)
            || land.is_under_water(at_m)
            || land.is_in_still_water(at_m)
            || self.footprints.iter().any(is_on_building)
            || self.ways.iter().any(is_on_way)
    }
}
