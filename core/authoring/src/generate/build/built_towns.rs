//! Keeps each town's instances and layout until its plan, the designer's changes to it or the land
//! round it change.
//!
//! Whatever the build of a town reads from the project must be in its [`TownOrder`].

use super::area::Built;
use super::inputs::BuildInputs;
use super::town;
use crate::generate::cache::ByAddress;
use crate::generate::infrastructure::CropField;
use crate::generate::towns::traced::particulars_of;
use crate::generate::towns::{PARTY_GAP_M, PlannedTown, StyleMix, TownSite};
use crate::generate::ways::drawn_line_m;
use crate::import::maps::Particulars;
use crate::project::{Growth, Interiors, Line, Piece, PieceKind, TownOverride, TownPlan};
use rayon::prelude::*;
use std::collections::HashMap;
use std::sync::Arc;
use worldloom_runtime::geometry::{Changes, Corners, OrientedRect};
use worldloom_runtime::world::Community;

/// A town looks this far beyond what it builds, for resources, water and the ground at a door.
const SURROUNDINGS_M: f32 = 64.0;

#[derive(Default)]
pub struct BuiltTowns {
    by_id: HashMap<String, Arc<BuiltTown>>,
}

struct BuiltTown {
    order: TownOrder,
    /// All the land that it depends on.
    bounds_m: Corners,
    built: Built,
}

/// What a town is built from, besides the land, the maps and the generators.
#[derive(PartialEq)]
struct TownOrder {
    site: TownSite,
    /// Its surfaces follow from this.
    plan: ByAddress<TownPlan>,
    name: String,
    is_capital: bool,
    style_mix: StyleMix,
    /// Whether each town that it is a suburb of exists.
    has_seniors: Vec<bool>,
    fields: Vec<CropField>,
    community: Option<Community<Growth>>,
    changed: Option<TownOverride>,
    interiors: Interiors,
    pieces: Vec<PlacedPiece>,
    walls: Vec<Line>,
}

#[derive(PartialEq)]
struct PlacedPiece {
    piece: Piece,
    particulars: Option<Particulars>,
    neighbours: Vec<Piece>,
}

impl BuiltTowns {
    /// Returns what is built in each town, in order.
    pub(super) fn update(&mut self, inputs: &BuildInputs, changes: &Changes) -> Vec<Built> {
        let orders = inputs.towns.par_iter().zip(&inputs.infrastructure.fields);
        let towns: Vec<Arc<BuiltTown>> = orders
            .map(|(town, fields)| {
                let order = TownOrder::of(inputs, town, fields);
                match self.by_id.get(town.id()) {
                    Some(known) if known.order == order && !changes.touches(known.bounds_m) => {
                        known.clone()
                    }
                    _ => BuiltTown::build(inputs, town, order).into(),
                }
            })
            .collect();

        let built = towns.par_iter().map(|town| town.built.clone()).collect();
        let ids = inputs.towns.iter().map(|town| town.id().to_owned());
        self.by_id = ids.zip(towns).collect();
        built
    }
}

impl BuiltTown {
    fn build(inputs: &BuildInputs, town: &PlannedTown, order: TownOrder) -> Self {
        let area = town::build(inputs, town, &order.fields);

        // What the land kept it from building counts too.
        let size_m = inputs.land.field.size_m;
        let rim = OrientedRect::square(town.plan.centre_m, 2.0 * town.plan.rim_m());
        let fields = order.fields.iter().map(|field| field.outline);
        let pieces = order
            .pieces
            .iter()
            .map(|placed| placed.piece.footprint(size_m));
        let [mut north_west, mut south_east] = area.bounds_m();
        for rect in fields.chain(pieces).chain([rim]) {
            north_west = north_west.min(rect.centre - rect.half_extent());
            south_east = south_east.max(rect.centre + rect.half_extent());
        }
        Self {
            bounds_m: [north_west - SURROUNDINGS_M, south_east + SURROUNDINGS_M],
            built: area.finish(),
            order,
        }
    }
}

impl TownOrder {
    fn of(inputs: &BuildInputs, town: &PlannedTown, fields: &[CropField]) -> Self {
        let project = inputs.project;
        let size_m = inputs.land.field.size_m;
        let exists = |id: &String| inputs.towns.iter().any(|other| other.id() == id);
        let pieces = inputs.pieces.iter();
        let own_pieces = pieces.filter(|piece| inputs.is_in_town(piece.place * size_m, town));
        let is_own_wall = |line: &&Line| {
            let start = || drawn_line_m(project, line).first().copied();
            !line.is_roadway() && start().is_some_and(|at_m| inputs.is_in_town(at_m, town))
        };
        Self {
            site: town.site.clone(),
            plan: town.plan.clone(),
            name: town.name.clone(),
            is_capital: town.is_capital,
            style_mix: town.style_mix.clone(),
            has_seniors: town.site.seniors.iter().map(exists).collect(),
            fields: fields.to_vec(),
            community: project.community(town.site.community).cloned(),
            changed: project.overrides.town(town.id()).cloned(),
            interiors: project.gameplay.interiors.clone(),
            pieces: own_pieces
                .map(|piece| PlacedPiece::of(inputs, piece))
                .collect(),
            walls: project.lines.iter().filter(is_own_wall).cloned().collect(),
        }
    }
}

impl PlacedPiece {
    fn of(inputs: &BuildInputs, piece: &Piece) -> Self {
        let size_m = inputs.land.field.size_m;
        let reach = piece.footprint(size_m).grown(PARTY_GAP_M);
        let mut neighbours = Vec::new();
        if piece.outline.is_some() {
            for &other in inputs.pieces {
                if other.kind == PieceKind::Building && other.footprint(size_m).overlaps(&reach) {
                    neighbours.push(other.clone());
                }
            }
        }
        Self {
            piece: piece.clone(),
            particulars: particulars_of(inputs.project, piece.look_id()).cloned(),
            neighbours,
        }
    }
}
