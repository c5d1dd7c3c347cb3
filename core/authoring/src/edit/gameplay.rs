//! Edits for a game's logic: drawing areas and paths, and giving objects a type, tags and
//! properties.

use super::context::{Action, Context, Created};
use super::locks::require_unlocked;
use super::objects::with_objects;
use super::pieces::pin_town_around;
use super::{checks, lookup};
use crate::project::{MAX_GAME_VALUES, Object, Project, Shape, ShapeKind};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use worldloom_runtime::{Error, GameData, PropertyValue, Result};

#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AddArea {
    pub name: Option<String>,
    pub points: Vec<Vec2>,
    #[serde(rename = "type")]
    pub kind: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AddPath {
    pub name: Option<String>,
    pub points: Vec<Vec2>,
    #[serde(rename = "type")]
    pub kind: Option<String>,
}

/// Gives an area or a path other points.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChangeShape {
    pub shape: String,
    pub points: Vec<Vec2>,
}

/// Changes the given parts of some objects' game data.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SetGameData {
    pub objects: Vec<String>,
    #[serde(rename = "type")]
    pub kind: Option<String>,
    /// Replaces all of the tags.
    pub tags: Option<Vec<String>>,
    /// Sets only these properties. `None` removes one.
    pub properties: Option<BTreeMap<String, Option<PropertyValue>>>,
}

/// Returns what the default names of objects of a type start with.
pub(super) fn name_stem(kind: Option<&str>, untyped: &str) -> String {
    let kind = checks::printable(kind.unwrap_or_default());
    let mut letters = kind.trim().chars();
    match letters.next() {
        Some(first) => first.to_uppercase().chain(letters).collect(),
        None => untyped.into(),
    }
}

/// Gives a new object its type.
pub(super) fn set_type(project: &mut Project, id: &str, kind: Option<&str>) {
    let mut data = GameData::default();
    data.kind = checks::printable(kind.unwrap_or_default()).trim().into();
    project.gameplay.set_data(id, data);
}

/// Gives a shape its points, unless they are too few or too many, or cross as an area's may not.
fn set_points(shape: &mut Shape, points_m: &[Vec2], project: &Project) -> Result<()> {
    let places = points_m
        .iter()
        .map(|&at_m| checks::normalised_position("points", at_m, project));
    shape.points = places.collect::<Result<_>>()?;
    shape.points.dedup();
    if shape.kind == ShapeKind::Area && shape.points.first() == shape.points.last() {
        shape.points.pop();
    }
    let (count, fewest, most) = (
        shape.points.len(),
        shape.kind.min_points(),
        Shape::MAX_POINTS,
    );
    if !(fewest..=most).contains(&count) {
        let cause = format!("needs from {fewest} to {most} different points, and has {count}");
        return Err(Error::invalid(&shape.name, cause));
    }
    match shape.crossing_m(project.size_m()) {
        Some(at_m) => Err(Error::invalid(
            &shape.name,
            format!("crosses itself at {:.0}, {:.0}", at_m.x, at_m.y),
        )),
        None => Ok(()),
    }
}

fn add_shape(
    context: &mut Context<'_>,
    kind: ShapeKind,
    name: Option<&str>,
    points_m: &[Vec2],
    game_type: Option<&str>,
) -> Result<()> {
    let name = name.map(|name| context.saveable_name(name));
    let project = &mut context.project;
    let taken = project.gameplay.shapes.iter().map(|shape| &shape.name);
    let mut shape = Shape {
        id: project.gameplay.unused_shape_id(),
        kind,
        name: name
            .unwrap_or_else(|| checks::numbered_name(&name_stem(game_type, kind.name()), taken)),
        points: Vec::new(),
    };
    set_points(&mut shape, points_m, project)?;
    set_type(project, &shape.id, game_type);
    let created = Object::Shape(shape.id.clone());
    project.gameplay.shapes.push(shape);
    context.report_created(Created::Objects(vec![created]));
    Ok(())
}

impl Action for AddArea {
    fn undo_name(&self) -> String {
        "draw area".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        add_shape(
            context,
            ShapeKind::Area,
            self.name.as_deref(),
            &self.points,
            self.kind.as_deref(),
        )
    }
}

impl Action for AddPath {
    fn undo_name(&self) -> String {
        "draw path".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        add_shape(
            context,
            ShapeKind::Path,
            self.name.as_deref(),
            &self.points,
            self.kind.as_deref(),
        )
    }
}

impl Action for ChangeShape {
    fn undo_name(&self) -> String {
        "reshape".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let project = &mut context.project;
        let index = lookup::shape(project, &self.shape)?;
        let mut shape = project.gameplay.shapes[index].clone();
        set_points(&mut shape, &self.points, project)?;
        project.gameplay.shapes[index] = shape;
        Ok(())
    }
}

impl SetGameData {
    fn write_into(&self, data: &mut GameData) -> Result<()> {
        if let Some(kind) = &self.kind {
            data.kind = checks::printable(kind);
        }
        if let Some(tags) = &self.tags {
            data.tags.clear();
            for tag in tags {
                let tag = checks::filled_name("a tag", tag)?;
                if !data.tags.contains(&tag) {
                    data.tags.push(tag);
                }
            }
        }
        for (name, value) in self.properties.iter().flatten() {
            let name = checks::filled_name("a property's name", name)?;
            match value {
                Some(value) => data
                    .properties
                    .insert(name.clone(), storable(&name, value)?),
                None => data.properties.remove(&name),
            };
        }
        if data.tags.len().max(data.properties.len()) > MAX_GAME_VALUES {
            let cause =
                format!("an object has at most {MAX_GAME_VALUES} tags, and as many properties");
            return Err(Error::invalid("game data", cause));
        }
        Ok(())
    }
}

fn storable(name: &str, value: &PropertyValue) -> Result<PropertyValue> {
    match value {
        PropertyValue::Number(number) if !number.is_finite() => Err(Error::invalid(
            name,
            format!("{number} is not a finite number"),
        )),
        PropertyValue::Text(text) if checks::printable(text) != *text => Err(Error::invalid(
            name,
            "is one line of text, and cannot hold a control character",
        )),
        _ => Ok(value.clone()),
    }
}

impl Action for SetGameData {
    fn undo_name(&self) -> String {
        "change game data".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        with_objects(context, &self.objects, |context, chosen, layout| {
            let objects = context.objects(layout);
            require_unlocked(objects, chosen)?;
            if let Some(other) = chosen
                .iter()
                .find(|object| !objects.takes_game_data(object))
            {
                let cause = "only a marker, an area, a path, a building or a prop has game data";
                return Err(Error::invalid(objects.name(other), cause));
            }
            let project = &mut context.project;
            for object in chosen {
                let id = checks::storable_id(object)?;
                let mut data = project.gameplay.data_of(&id);
                self.write_into(&mut data)?;
                project.gameplay.set_data(&id, data);
                pin_town_around(project, layout, &id, None);
            }
            Ok(())
        })
    }
}
