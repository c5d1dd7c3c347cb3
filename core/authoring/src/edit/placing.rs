//! Edits that place a new building, prop or marker. The project stores each as a [`Piece`].

use super::context::{Action, Context, Created};
use super::pieces::{ChangePiece, store_piece};
use super::{checks, lookup};
use crate::project::{Piece, PieceKind, Project};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::polyline;
use worldloom_runtime::world::layout::{Layout, flattened};

/// A piece with no given angle faces the nearest street or road within this distance.
const FRONTAGE_REACH_M: f32 = 40.0;
/// A house is shallower than the default building.
const HOUSE_DEPTH_M: f32 = 10.0;

/// Places a building.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AddBuilding {
    /// The class of building, such as `House`.
    pub blueprint: String,
    /// The position, in metres from the world's north-west corner.
    pub at: Vec2,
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
}

/// Places a named point for a game to find.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AddMarker {
    /// Defaults to "Marker" and the first unused number.
    pub name: Option<String>,
    pub at: Vec2,
    pub turn: Option<f32>,
}

impl Action for AddBuilding {
    fn undo_name(&self) -> String {
        "place building".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let blueprint = lookup::blueprint(&context.project, &self.blueprint)?;
        let mut piece = new_piece(&context.project, PieceKind::Building, &blueprint, self.at)?;
        if blueprint == "House" {
            piece.depth_m = HOUSE_DEPTH_M;
        }
        let details = ChangePiece {
            turn: self.turn,
            name: self.name.clone(),
            size_m: self.size_m,
            storeys: self.storeys,
            style: Some(self.style.clone()),
            resource: Some(self.resource.clone()),
            ..ChangePiece::default()
        };
        place(context, piece, self.at, &details)
    }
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
        let name = unused_marker_name(&context.project);
        let piece = new_piece(&context.project, PieceKind::Marker, &name, self.at)?;
        let details = ChangePiece {
            turn: self.turn,
            name: self.name.clone(),
            ..ChangePiece::default()
        };
        place(context, piece, self.at, &details)
    }
}

fn unused_marker_name(project: &Project) -> String {
    let pieces = &project.overrides.pieces;
    let mut names = (1..).map(|number| format!("Marker {number}"));
    let unused = names.find(|name| pieces.iter().all(|piece| piece.name != *name));
    unused.unwrap_or_default()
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
    let to_street_m = layout.and_then(|layout| offset_to_nearest_street(layout, at_m));

    let mut piece = piece.turned_towards(to_street_m.unwrap_or(Vec2::Y));
    details.write_into(&mut piece, context)?;
    context.report_created(Created::Piece(piece.id.clone()));
    store_piece(&mut context.project, layout, piece);
    Ok(())
}

fn offset_to_nearest_street(layout: &Layout, at_m: Vec2) -> Option<Vec2> {
    layout
        .ways()
        .filter_map(|(_, points)| polyline::nearest(&flattened(points), at_m))
        .map(|nearest_m| nearest_m - at_m)
        .filter(|offset_m| offset_m.length() < FRONTAGE_REACH_M)
        .min_by(|a, b| a.length().total_cmp(&b.length()))
}
