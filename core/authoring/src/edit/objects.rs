//! Edits to any objects at once, of whatever kinds: moving, deleting, renaming, hiding and locking.

use super::carrying::{carried_parts, keep_streets_nearby};
use super::context::{Action, Context};
use super::locks::require_all_of_it_unlocked;
use super::pieces::{remove_item, store_piece};
use super::similarity::Similarity;
use super::{
    ChangeCommunity, ChangeLandform, ChangePiece, ChangeSite, ChangeTown, RemoveCommunity,
    RemoveTown, checks, lookup,
};
use crate::project::{Object, PieceKind, Project};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use worldloom_runtime::world::layout::Layout;
use worldloom_runtime::{Error, Result};

/// Moves, turns and resizes some objects as one.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Transform {
    pub objects: Vec<String>,
    pub by: Option<Vec2>,
    /// In degrees, anticlockwise.
    pub turn: Option<f32>,
    pub scale: Option<f32>,
    /// The point to turn and scale about. `None` is the mean of their positions.
    pub about: Option<Vec2>,
}

#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Delete {
    pub objects: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rename {
    pub object: String,
    pub name: String,
}

/// Hides or shows, and locks or unlocks, some objects in the editor.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SetFlags {
    pub objects: Vec<String>,
    pub hidden: Option<bool>,
    pub locked: Option<bool>,
}

/// Runs `work` with the objects that an edit names, and the layout that they were found in.
pub(super) fn with_objects(
    context: &mut Context<'_>,
    wanted: &[String],
    work: impl FnOnce(&mut Context<'_>, &[Object], Option<&Layout>) -> Result<()>,
) -> Result<()> {
    let world = context.world()?;
    let layout = world.as_ref().map(|world| &*world.parts.layout);
    let chosen = lookup::objects(context.objects(layout), wanted)?;
    work(context, &chosen, layout)
}

impl Action for Transform {
    fn undo_name(&self) -> String {
        let name = match self {
            Self { scale: Some(_), .. } => "resize",
            Self { turn: Some(_), .. } => "turn",
            _ => "move",
        };
        name.into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        with_objects(context, &self.objects, |context, chosen, layout| {
            let objects = context.objects(layout);
            for object in chosen {
                require_all_of_it_unlocked(objects, object)?;
            }
            if let Some(fixed) = chosen.iter().find(|object| !objects.is_movable(object)) {
                let cause = format!("a {} cannot be moved this way", objects.kind(fixed));
                return Err(Error::invalid(objects.name(fixed), cause));
            }
            let from_m = self.about.or(objects.pivot_m(chosen)).unwrap_or_default();
            let to_m = from_m + self.by.unwrap_or_default();
            let similarity = Similarity::checked(from_m, to_m, self.turn, self.scale)?;
            carry_parts(chosen, similarity, context, layout)?;
            // Moving a piece pins the town round it, which must not undo that town's own move.
            let (towns, others): (Vec<_>, Vec<_>) = chosen
                .iter()
                .partition(|object| matches!(object, Object::Town(_)));
            for object in others.into_iter().chain(towns) {
                transform(object, similarity, context, layout)?;
            }
            Ok(())
        })
    }
}

/// Moves what the designer has put or changed in the chosen towns and sites.
pub(super) fn carry_parts(
    chosen: &[Object],
    similarity: Similarity,
    context: &mut Context<'_>,
    layout: Option<&Layout>,
) -> Result<()> {
    for (part, shift) in carried_parts(context.objects(layout), chosen, similarity) {
        transform(&part, shift, context, layout)?;
    }
    Ok(())
}

fn transform(
    object: &Object,
    similarity: Similarity,
    context: &mut Context<'_>,
    layout: Option<&Layout>,
) -> Result<()> {
    let objects = context.objects(layout);
    let name = objects.name(object);
    let gone = || Error::invalid(&name, "is no longer there");
    let project = objects.project;
    let size_m = project.size_m();
    match object {
        Object::Item(id) => {
            let mut piece = objects.piece(id).ok_or_else(gone)?;
            let at_m = piece.place * size_m;
            similarity.move_piece(&mut piece, at_m, project)?;
            store_piece(&mut context.project, layout, piece);
        }
        Object::Site(id) => {
            let mut site = objects.site(id).ok_or_else(gone)?;
            site.place = similarity.place(site.place * size_m, &name, project)?;
            context.project.overrides.set_site(site);
        }
        Object::Town(id) => {
            let town = objects.town(id).ok_or_else(gone)?;
            let at_m = objects.position_m(object).ok_or_else(gone)?;
            let traced = town.traced.as_ref();
            let radius_m = town
                .radius_m
                .filter(|_| similarity.scale != 1.0 && traced.is_none());
            let change = ChangeTown {
                turn: traced.map(|placed| similarity.turned(placed.turn_degrees)),
                scale: traced.map(|placed| placed.scale * similarity.scale),
                at: Some(similarity.place(at_m, &name, project)? * size_m),
                radius_m: radius_m.map(|radius_m| (radius_m * similarity.scale).round()),
                ..ChangeTown::of(id)
            };
            change.apply_to_town_alone(context)?;
            keep_streets_nearby(&mut context.project, id);
        }
        Object::Shape(_) | Object::Line(_) => {
            let places = similarity.places(objects.extent_m(object), &name, project)?;
            *points_of(object, &mut context.project).ok_or_else(gone)? = places;
        }
        Object::Community(_) | Object::Landform(_) => {}
    }
    Ok(())
}

fn points_of<'a>(object: &Object, project: &'a mut Project) -> Option<&'a mut Vec<Vec2>> {
    match object {
        Object::Shape(id) => Some(&mut project.gameplay.shape_mut(id)?.points),
        Object::Line(id) => Some(&mut project.line_mut(*id)?.points),
        _ => None,
    }
}

impl Action for Delete {
    fn undo_name(&self) -> String {
        "delete".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        with_objects(context, &self.objects, |context, chosen, layout| {
            for object in chosen {
                require_all_of_it_unlocked(context.objects(layout), object)?;
            }
            // A town goes after what stands in it, and a community after its towns.
            let mut in_order = chosen.to_vec();
            in_order.sort();
            for object in in_order.iter().rev() {
                delete(object, context, layout)?;
            }
            Ok(())
        })
    }
}

fn delete(object: &Object, context: &mut Context<'_>, layout: Option<&Layout>) -> Result<()> {
    let project = &mut context.project;
    match object {
        Object::Community(id) => {
            return RemoveCommunity {
                community: id.to_string(),
            }
            .apply(context);
        }
        Object::Town(id) => return RemoveTown { town: id.clone() }.apply(context),
        Object::Site(id) => project.overrides.remove(id),
        Object::Item(id) => remove_item(project, layout, id),
        Object::Shape(id) => project.gameplay.shapes.retain(|shape| shape.id != *id),
        Object::Line(id) => project.lines.retain(|line| line.id != *id),
        Object::Landform(id) => project.landforms.retain(|landform| landform.id != *id),
    }
    Ok(())
}

impl Action for Rename {
    fn undo_name(&self) -> String {
        "rename".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        with_objects(
            context,
            std::slice::from_ref(&self.object),
            |context, chosen, layout| {
                let kind = context.objects(layout).piece_kind(&chosen[0]);
                let name = context.saveable_name(&self.name);
                rename(&chosen[0], kind == Some(PieceKind::Building), name, context)
            },
        )
    }
}

fn rename(
    object: &Object,
    is_building: bool,
    name: String,
    context: &mut Context<'_>,
) -> Result<()> {
    let project = &mut context.project;
    match object {
        Object::Shape(id) => {
            if let Some(shape) = project.gameplay.shape_mut(id) {
                shape.name = name;
            }
            Ok(())
        }
        Object::Line(id) => {
            if let Some(line) = project.line_mut(*id) {
                line.name = Some(name).filter(|name| !name.is_empty());
            }
            Ok(())
        }
        Object::Community(id) => ChangeCommunity {
            name: Some(name),
            ..ChangeCommunity::of(*id)
        }
        .apply(context),
        Object::Town(id) => ChangeTown {
            name: Some(name),
            ..ChangeTown::of(id)
        }
        .apply(context),
        Object::Site(id) => ChangeSite {
            site: id.clone(),
            name: Some(name),
            ..ChangeSite::default()
        }
        .apply(context),
        Object::Item(id) if is_building => ChangePiece {
            proper_name: Some(name),
            ..ChangePiece::of(id)
        }
        .apply(context),
        Object::Item(id) => ChangePiece {
            name: Some(name),
            ..ChangePiece::of(id)
        }
        .apply(context),
        Object::Landform(id) => ChangeLandform {
            name: Some(name),
            ..ChangeLandform::of(*id)
        }
        .apply(context),
    }
}

impl SetFlags {
    /// Clears the flags that this edit names from an id, and returns whether it had any.
    fn clear(&self, id: &str, project: &mut Project) -> bool {
        let was_hidden = self.hidden.is_some() && project.hidden.remove(id);
        let was_locked = self.locked.is_some() && project.locked.remove(id);
        was_hidden || was_locked
    }
}

impl Action for SetFlags {
    fn undo_name(&self) -> String {
        let name = match (self.hidden, self.locked) {
            (Some(true), _) => "hide",
            (Some(false), _) => "show",
            (None, Some(true)) => "lock",
            (None, _) => "unlock",
        };
        name.into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        // A flag can be cleared even if its object is no longer built.
        let mut remaining = self.objects.clone();
        if self.hidden != Some(true) && self.locked != Some(true) {
            remaining.retain(|id| !self.clear(id, &mut context.project));
            if remaining.is_empty() && !self.objects.is_empty() {
                return Ok(());
            }
        }
        with_objects(context, &remaining, |context, chosen, layout| {
            let objects = context.objects(layout);
            let stays = chosen.iter().find(|object| !objects.can_hide(object));
            if let Some(object) = stays.filter(|_| self.hidden == Some(true)) {
                let cause = format!("a {} cannot be hidden", objects.kind(object));
                return Err(Error::invalid(objects.name(object), cause));
            }
            let project = &mut context.project;
            for (flagged, wanted) in [
                (&mut project.hidden, self.hidden),
                (&mut project.locked, self.locked),
            ] {
                for object in chosen {
                    match wanted {
                        Some(true) => flagged.insert(checks::storable_id(object)?),
                        Some(false) => flagged.remove(&object.id()),
                        None => continue,
                    };
                }
            }
            Ok(())
        })
    }
}
