//! Edits that change or remove a piece: one building, prop or marker. Streets and roads can be
//! removed too. A piece is identified by its id, or by its name if the designer placed it.
//!
//! Editing a piece pins its town: the town's position, size and name are stored in the project.

use super::context::{Action, Context};
use super::locks::{require_removable, require_unlocked};
use super::placing::nearest_street;
use super::props;
use super::regrowth::forget_shaped_plan;
use super::towns::pinned_town;
use super::{checks, fields, lookup, outlines};
use crate::project::Object;
use crate::project::{Gameplay, Line, Piece, PieceKind, Project};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use worldloom_runtime::catalogue::Table;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::weave::FaceKind;
use worldloom_runtime::world::layout::{Layout, Town, flat};

/// The angles that an edit accepts. They are wrapped to ±180° when stored.
const TURN_DEGREES: RangeInclusive<f32> = -360.0..=360.0;

/// Changes the given fields of a building, a prop or a marker.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChangePiece {
    pub piece: String,
    pub at: Option<Vec2>,
    /// In degrees: 0 faces south, and 90 east.
    pub turn: Option<f32>,
    /// A position to face, as an alternative to `turn`.
    pub towards: Option<Vec2>,
    /// A building's blueprint (its kind, such as `Inn`), or a prop's generator.
    pub generator: Option<String>,
    /// A building's purpose, by which a game identifies it, or another piece's name.
    pub name: Option<String>,
    /// A building's own name. An empty one removes it.
    pub proper_name: Option<String>,
    /// How far a marker is above the ground.
    pub height_m: Option<f32>,
    /// A building's width and depth.
    pub size_m: Option<Vec2>,
    pub storeys: Option<f32>,
    /// A building's style. `Some(None)` clears it, so the surrounding town or land decides.
    #[serde(
        default,
        deserialize_with = "fields::clearable",
        skip_serializing_if = "Option::is_none"
    )]
    pub style: Option<Option<String>>,
    /// A building's material. `Some(None)` clears it, so the surrounding land decides.
    #[serde(
        default,
        deserialize_with = "fields::clearable",
        skip_serializing_if = "Option::is_none"
    )]
    pub resource: Option<Option<String>>,
    /// A building's footprint. `Some(None)` makes it a rectangle again.
    #[serde(
        default,
        deserialize_with = "fields::clearable",
        skip_serializing_if = "Option::is_none"
    )]
    pub outline: Option<Option<Vec<Vec2>>>,
    pub courtyards: Option<Vec<Vec<Vec2>>>,
    /// The kind of each edge of the outline.
    pub edges: Option<Vec<String>>,
    /// The height of each storey. An empty list leaves them to the style.
    pub floors_m: Option<Vec<f32>>,
    /// In percent. `Some(None)` clears it, so the surrounding town or land decides.
    #[serde(
        default,
        deserialize_with = "fields::clearable",
        skip_serializing_if = "Option::is_none"
    )]
    pub ruin: Option<Option<f32>>,
    /// Multiplies a prop's natural size.
    pub scale: Option<f32>,
    /// A prop's values for its generator's properties. `None` restores a default.
    pub values: Option<BTreeMap<String, Option<f32>>>,
}

/// Removes a building, a prop, a marker, a street or a road, whether placed or generated.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RemovePiece {
    pub piece: String,
}

/// Discards every manual change to one town or piece, so that it is generated as usual.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Forget {
    pub id: String,
}

fn require_kind(piece: &Piece, kind: PieceKind, what: &str) -> Result<()> {
    if piece.kind == kind {
        return Ok(());
    }
    let cause = format!("only a {} has {what}", kind.name().to_lowercase());
    Err(Error::invalid(piece.title(), cause))
}

/// Stores a piece, and pins its town.
pub(super) fn store_piece(project: &mut Project, layout: Option<&Layout>, piece: Piece) {
    // `place` runs from 0 to 1 across the world.
    let at_m = piece.place * project.size_m();
    pin_town_around(project, layout, &piece.id, Some(at_m));
    project.overrides.set_piece(piece);
}

/// Pins the town that generated the piece `id`, or whose radius contains `at_m`.
pub(super) fn pin_town_around(
    project: &mut Project,
    layout: Option<&Layout>,
    id: &str,
    at_m: Option<Vec2>,
) {
    // A generated piece's id starts with its town's id.
    let holds_piece = |town: &&Town| {
        id.starts_with(&format!("{}-", town.id))
            || at_m.is_some_and(|at_m| at_m.distance(flat(town.centre)) < town.radius_m)
    };
    if let Some(town) = layout.and_then(|layout| layout.towns.iter().find(holds_piece)) {
        let pinned = pinned_town(project, layout, &town.id);
        project.overrides.set_town(pinned);
    }
}

/// Finds a placed piece by id or name. For a generated piece, returns an editable copy that
/// replaces it once stored.
fn find_piece(project: &Project, layout: Option<&Layout>, wanted: &str) -> Result<Piece> {
    if let Some(placed) = project.overrides.piece(wanted) {
        return Ok(placed.clone());
    }
    if let Some(generated) = layout.and_then(|layout| Piece::replacing(wanted, layout)) {
        return Ok(generated);
    }
    Ok(project.overrides.pieces[lookup::placed_piece(project, wanted)?].clone())
}

impl ChangePiece {
    /// Creates an edit of `piece` with no fields set.
    pub fn of(piece: impl Into<String>) -> Self {
        Self {
            piece: piece.into(),
            ..Self::default()
        }
    }

    /// Builds the edit that turns `old` into `new`, for a panel that changes a copy of the piece.
    pub fn between(old: &Piece, new: &Piece) -> Self {
        fn changed<T: PartialEq + Clone>(old: &T, new: &T) -> Option<T> {
            if old == new { None } else { Some(new.clone()) }
        }
        let size_m = |piece: &Piece| Vec2::new(piece.width_m, piece.depth_m);
        Self {
            turn: changed(&old.turn_degrees, &new.turn_degrees),
            generator: changed(&old.generator, &new.generator),
            name: changed(&old.name, &new.name),
            size_m: changed(&size_m(old), &size_m(new)),
            storeys: changed(&old.storeys, &new.storeys),
            style: changed(&old.style, &new.style),
            resource: changed(&old.resource, &new.resource),
            height_m: changed(&old.height_m, &new.height_m),
            scale: changed(&old.scale, &new.scale),
            ..Self::of(&old.id)
        }
    }

    /// Applies the given fields to `piece`, without storing it in the project.
    pub(super) fn write_into(&self, piece: &mut Piece, context: &mut Context<'_>) -> Result<()> {
        self.write_placement(piece, &context.project)?;
        if let Some(generator) = &self.generator {
            set_generator(piece, generator, &context.project)?;
        }
        if let Some(name) = &self.name {
            piece.name = context.saveable_name(name);
        }
        if let Some(name) = &self.proper_name {
            require_kind(piece, PieceKind::Building, "a proper name")?;
            piece.proper_name = context.saveable_name(name);
        }
        if let Some(height_m) = self.height_m {
            require_kind(piece, PieceKind::Marker, "a height")?;
            checks::set("height_m", height_m, &Piece::HEIGHT, piece)?;
        }
        self.write_building(piece, &context.project)?;
        props::adjust(piece, self.scale, self.values.as_ref(), context)?;
        self.write_outline(piece, context)
    }

    fn write_outline(&self, piece: &mut Piece, context: &mut Context<'_>) -> Result<()> {
        if self.outline == Some(None) {
            piece.outline = None;
        }
        let drawn = self.outline.as_ref().and_then(Option::as_ref);
        if drawn.is_none() && self.courtyards.is_none() && self.edges.is_none() {
            return Ok(());
        }
        if drawn.is_some()
            && (self.at.is_some()
                || self.size_m.is_some()
                || self.turn.is_some()
                || self.towards.is_some())
        {
            return Err(Error::invalid(
                "outline",
                "gives the position, the size and the turn, so those cannot be given too",
            ));
        }

        let project = &context.project;
        let old = piece
            .outline
            .as_ref()
            .map(|outline| outline.rings_m(&piece.footprint(project.size_m())));
        let old = old.unwrap_or_default();
        let mut old_points = old
            .iter()
            .map(|ring| Vec::from_iter(ring.iter().map(|corner| corner.at)));
        let Some(outer) = drawn.cloned().or(old_points.next()) else {
            return Err(Error::invalid(
                piece.title(),
                "has no outline, so it has no edges or courtyards",
            ));
        };
        let courtyards = self
            .courtyards
            .clone()
            .unwrap_or_else(|| old_points.collect());
        let mut rings = outlines::rings(&outer, &courtyards, project)?;

        if let Some(words) = &self.edges {
            outlines::set_kinds(&mut rings[0], words)?;
        } else if let Some(old_outer) = old.first().filter(|old| old.len() == rings[0].len()) {
            for (corner, old_corner) in rings[0].iter_mut().zip(old_outer) {
                corner.label = old_corner.label;
            }
        }

        let mut street_m = None;
        if rings[0]
            .iter()
            .all(|corner| corner.label != Some(FaceKind::Street))
        {
            let middle_m = outer.iter().sum::<Vec2>() / outer.len() as f32;
            let world = context.world()?;
            street_m = world.and_then(|world| nearest_street(&world.parts.layout, middle_m));
        }
        outlines::fit(piece, rings, street_m, &context.project)
    }

    fn write_placement(&self, piece: &mut Piece, project: &Project) -> Result<()> {
        if let Some(at_m) = self.at {
            piece.place = checks::normalised_position("at", at_m, project)?;
        }
        match (self.turn, self.towards) {
            (Some(_), Some(_)) => {
                return Err(Error::invalid("towards", "cannot be given with `turn`"));
            }
            (Some(turn), None) => {
                let turn = checks::in_range("turn", turn, &TURN_DEGREES, "degrees")?;
                let is_within_half_turn = Piece::TURN.range.contains(&turn);
                piece.turn_degrees = if is_within_half_turn {
                    turn
                } else {
                    turn - 360.0 * turn.signum()
                };
            }
            (None, Some(towards_m)) => {
                if !towards_m.is_finite() {
                    return Err(Error::invalid(
                        "towards",
                        format!("{towards_m} is not a finite position"),
                    ));
                }
                let facing = towards_m - piece.place * project.size_m();
                *piece = piece.clone().turned_towards(facing);
            }
            (None, None) => {}
        }
        Ok(())
    }

    /// Writes the fields that only a building has.
    fn write_building(&self, piece: &mut Piece, project: &Project) -> Result<()> {
        let has_any = self.size_m.is_some()
            || self.storeys.is_some()
            || self.style.is_some()
            || self.resource.is_some()
            || self.outline.is_some()
            || self.floors_m.is_some()
            || self.ruin.is_some();
        if has_any && piece.kind != PieceKind::Building {
            let message =
                "only a building has a size, an outline, storeys, a style, a resource and ruin";
            return Err(Error::invalid(piece.title(), message));
        }

        let parameter = |key| checks::parameter(PieceKind::Building.parameters(), key);
        if let Some(size_m) = self.size_m {
            checks::set("the width in size_m", size_m.x, parameter("width")?, piece)?;
            checks::set("the depth in size_m", size_m.y, parameter("depth")?, piece)?;
        }
        if let Some(storeys) = self.storeys {
            checks::set("storeys", storeys, parameter("storeys")?, piece)?;
        }
        if let Some(floors_m) = &self.floors_m {
            checks::in_range(
                "the length of floors_m",
                floors_m.len() as f32,
                &(0.0..=*Piece::STOREYS.range.end()),
                "",
            )?;
            let checked =
                |&rise_m| checks::in_range("floors_m", rise_m, &Piece::FLOOR_RANGE_M, "m");
            piece.floors_m = floors_m.iter().map(checked).collect::<Result<_>>()?;
        }
        if let Some(ruin) = self.ruin {
            piece.ruin = ruin.map(|ruin| checks::ruin(ruin, project)).transpose()?;
        }

        match &self.style {
            Some(Some(style)) => piece.style = Some(lookup::style(project, style)?),
            Some(None) => piece.style = None,
            None => {}
        }
        if let Some(resource) = &self.resource {
            let checked = |name| lookup::row(project, Table::Resources, name);
            piece.resource = resource.as_deref().map(checked).transpose()?;
        }
        Ok(())
    }
}

fn set_generator(piece: &mut Piece, wanted: &str, project: &Project) -> Result<()> {
    match piece.kind {
        PieceKind::Building => {
            let blueprint = lookup::blueprint(project, wanted)?;
            // A building's name defaults to its blueprint's, so keep a default name in step.
            if piece.name == piece.generator.to_lowercase() {
                piece.name = blueprint.to_lowercase();
            }
            piece.generator = blueprint;
        }
        PieceKind::Prop => {
            let generator = lookup::prop_generator(project, wanted)?;
            if generator != piece.generator {
                piece.values.clear();
            }
            piece.generator = generator;
        }
        PieceKind::Marker => return Err(Error::invalid("generator", "a marker has no generator")),
    }
    Ok(())
}

impl Action for ChangePiece {
    fn undo_name(&self) -> String {
        let name = match self {
            Self {
                size_m: Some(_), ..
            } => "resize",
            Self { at: Some(_), .. } => "move",
            Self {
                outline: Some(_), ..
            } => "reshape building",
            Self { ruin: Some(_), .. } => "ruin building",
            Self {
                towards: Some(_), ..
            } => "turn",
            _ => "change piece",
        };
        name.into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let world = context.world()?;
        let layout = world.as_ref().map(|world| &*world.parts.layout);
        let mut piece = find_piece(&context.project, layout, &self.piece)?;
        require_unlocked(context.objects(layout), &[Object::Item(piece.id.clone())])?;
        self.write_into(&mut piece, context)?;
        store_piece(&mut context.project, layout, piece);
        Ok(())
    }
}

impl Action for RemovePiece {
    fn undo_name(&self) -> String {
        "remove".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let world = context.world()?;
        let layout = world.as_ref().map(|world| &*world.parts.layout);
        let project = &context.project;
        let is_roadway = layout.is_some_and(|layout| layout.ways().any(|(id, _)| id == self.piece));
        let id = if is_roadway {
            self.piece.clone()
        } else {
            find_piece(project, layout, &self.piece)?.id
        };

        require_unlocked(context.objects(layout), &[Object::Item(id.clone())])?;
        remove_item(&mut context.project, layout, &id);
        Ok(())
    }
}

/// Removes a piece, a street or a road. One that the designer drew goes with its drawn line.
pub(super) fn remove_item(project: &mut Project, layout: Option<&Layout>, id: &str) {
    let is_roadway = layout.is_some_and(|layout| layout.ways().any(|(way, _)| way == id));
    match Line::id_from_roadway(id).filter(|_| is_roadway) {
        Some(drawn) => project.lines.retain(|line| line.id != drawn),
        None => {
            pin_town_around(project, layout, id, None);
            project.overrides.remove(id);
        }
    }
}

impl Action for Forget {
    fn undo_name(&self) -> String {
        "forget edit".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let overrides = &context.project.overrides;
        let mut ids = Vec::from_iter(&overrides.removed);
        ids.extend(overrides.towns.iter().map(|town| &town.id));
        ids.extend(overrides.pieces.iter().map(|piece| &piece.id));
        ids.extend(overrides.sites.iter().map(|site| &site.id));
        let override_count = ids.len();
        ids.extend(context.project.gameplay.described_ids());
        let id = checks::one_of("edited town or piece", &self.id, &ids)?;
        let has_override = ids[..override_count].contains(&&id);
        require_removable(context, &id)?;

        if has_override {
            context.project.overrides.forget(&id);
        } else {
            context
                .project
                .gameplay
                .copy_from(&Gameplay::default(), &id, &id);
        }
        forget_shaped_plan(&mut context.project, &id);
        Ok(())
    }
}
