//! Edits that place a new building, prop or marker. The project stores each as a [`Piece`].

use super::context::{Action, Context, Created};
use super::gameplay::{name_stem, set_type};
use super::interiors::{RoomChoice, find_room};
use super::pieces::{ChangePiece, store_piece};
use super::{checks, lookup};
use crate::generate::NaturalSize;
use crate::project::{Piece, PieceKind, Project};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::polyline;
use worldloom_runtime::world::layout::{Layout, flattened};

/// A piece with no given angle faces the nearest street or road within this distance.
const FRONTAGE_REACH_M: f32 = 40.0;

/// Places a building.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AddBuilding {
    /// The class of building, such as `House`.
    pub blueprint: String,
    /// The position, in metres from the world's north-west corner. An `outline` has its own.
    pub at: Option<Vec2>,
    /// The corners of its footprint, if that is not a rectangle.
    pub outline: Option<Vec<Vec2>>,
    pub courtyards: Option<Vec<Vec<Vec2>>>,
    /// The kind of each edge of the outline.
    pub edges: Option<Vec<String>>,
    /// The height of each storey.
    pub floors_m: Option<Vec<f32>>,
    /// In percent.
    pub ruin: Option<f32>,
    /// The width along the building's front, and the depth.
    pub size_m: Option<Vec2>,
    /// In degrees: 0 faces south, and 90 east. `None` faces the nearest street.
    pub turn: Option<f32>,
    /// The building's function, by which a game identifies it.
    pub name: Option<String>,
    pub storeys: Option<f32>,
    pub style: Option<String>,
    /// The main building material.
    pub resource: Option<String>,
}

/// Places a prop.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AddProp {
    pub generator: String,
    pub at: Vec2,
    pub turn: Option<f32>,
    pub scale: Option<f32>,
    pub values: Option<BTreeMap<String, Option<f32>>>,
}

/// Places a named point for a game to find.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AddMarker {
    /// Defaults to its type, or else "Marker", and the first unused number.
    pub name: Option<String>,
    pub at: Option<Vec2>,
    pub height_m: Option<f32>,
    /// With `room`, an alternative to `at`.
    pub building: Option<String>,
    pub room: Option<RoomChoice>,
    pub turn: Option<f32>,
    #[serde(rename = "type")]
    pub kind: Option<String>,
}

impl Action for AddBuilding {
    fn undo_name(&self) -> String {
        "place building".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let blueprint = lookup::blueprint(&context.project, &self.blueprint)?;
        let at_m = match (self.at, &self.outline) {
            (Some(at_m), None) => at_m,
            (None, Some(outline)) => outline
                .first()
                .copied()
                .unwrap_or_default()
                .clamp(Vec2::ZERO, context.project.size_m()),
            _ => {
                return Err(Error::invalid(
                    "add-building",
                    "needs either `at` or `outline`, and not both",
                ));
            }
        };
        let mut piece = new_piece(&context.project, PieceKind::Building, &blueprint, at_m)?;
        take_natural_size(&mut piece, &context.project);

        let details = ChangePiece {
            turn: self.turn,
            name: self.name.clone(),
            size_m: self.size_m,
            storeys: self.storeys,
            style: Some(self.style.clone()),
            resource: Some(self.resource.clone()),
            outline: self.outline.clone().map(Some),
            courtyards: self.courtyards.clone(),
            edges: self.edges.clone(),
            floors_m: self.floors_m.clone(),
            ruin: self.ruin.map(Some),
            ..ChangePiece::default()
        };
        place(context, piece, at_m, &details)
    }
}

/// Gives a building the size and the storeys that its blueprint has by default.
fn take_natural_size(piece: &mut Piece, project: &Project) {
    let files = project
        .generators
        .iter()
        .filter_map(|file| file.document().ok());
    let natural = NaturalSize::of(
        &piece.generator,
        &Vec::from_iter(files.map(|document| document.root)),
    );
    (piece.width_m, piece.depth_m) = natural.size_m.into();
    piece.storeys = natural.storeys;
}

impl Action for AddProp {
    fn undo_name(&self) -> String {
        "place prop".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let generator = lookup::prop_generator(&context.project, &self.generator)?;
        let piece = new_piece(&context.project, PieceKind::Prop, &generator, self.at)?;
        let details = ChangePiece {
            turn: self.turn,
            scale: self.scale,
            values: self.values.clone(),
            ..ChangePiece::default()
        };
        place(context, piece, self.at, &details)
    }
}

impl Action for AddMarker {
    fn undo_name(&self) -> String {
        "place marker".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let (at_m, height_m) = match (self.at, &self.building, &self.room) {
            (Some(at_m), None, None) => (at_m, self.height_m),
            (None, Some(building), Some(room)) => {
                let place = find_room(context, building, room)?;
                (
                    place.at_m,
                    Some(place.height_m + self.height_m.unwrap_or(0.0)),
                )
            }
            _ => {
                return Err(Error::invalid(
                    "add-marker",
                    "needs either `at`, or both `building` and `room`",
                ));
            }
        };
        let pieces = context.project.overrides.pieces.iter();
        let name = checks::numbered_name(
            &name_stem(self.kind.as_deref(), "Marker"),
            pieces.map(|piece| &piece.name),
        );
        let piece = new_piece(&context.project, PieceKind::Marker, &name, at_m)?;
        set_type(&mut context.project, &piece.id, self.kind.as_deref());
        let details = ChangePiece {
            turn: self.turn,
            name: self.name.clone(),
            height_m,
            ..ChangePiece::default()
        };
        place(context, piece, at_m, &details)
    }
}

/// Creates a piece with default settings. `name` is a blueprint, a generator or a marker's name.
fn new_piece(project: &Project, kind: PieceKind, name: &str, at_m: Vec2) -> Result<Piece> {
    let position = checks::normalised_position("at", at_m, project)?;
    Ok(Piece::new(
        project.overrides.unused_piece_id(),
        kind,
        name,
        position,
    ))
}

/// Turns a new piece to face the nearest street (or else south), applies `details`, and stores it.
fn place(context: &mut Context<'_>, piece: Piece, at_m: Vec2, details: &ChangePiece) -> Result<()> {
    let world = context.world()?;
    let layout = world.as_ref().map(|world| &*world.parts.layout);
    let facing = layout.map_or(Vec2::Y, |layout| usual_facing(layout, at_m));

    let mut piece = piece.turned_towards(facing);
    details.write_into(&mut piece, context)?;
    context.report_created(Created::Piece(piece.id.clone()));
    store_piece(&mut context.project, layout, piece);
    Ok(())
}

/// Returns the direction that a new piece faces, unless it is given a turn.
pub fn usual_facing(layout: &Layout, at_m: Vec2) -> Vec2 {
    nearest_street(layout, at_m).map_or(Vec2::Y, |street_m| street_m - at_m)
}

/// Returns the nearest point of a street or a road, if any is within reach.
pub(super) fn nearest_street(layout: &Layout, at_m: Vec2) -> Option<Vec2> {
    layout
        .ways()
        .filter_map(|(_, points)| polyline::nearest(&flattened(points), at_m))
        .filter(|nearest_m| nearest_m.distance(at_m) < FRONTAGE_REACH_M)
        .min_by(|a, b| a.distance(at_m).total_cmp(&b.distance(at_m)))
}
