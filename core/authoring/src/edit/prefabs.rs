//! Edits that copy objects: at once, by way of the clipboard, or as a prefab that the project
//! keeps.

use super::context::{Action, Context, Created};
use super::copies::place_copy;
use super::objects::with_objects;
use super::similarity::Similarity;
use super::{checks, lookup};
use crate::project::{Prefab, Project};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use worldloom_runtime::{Error, Result};

#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Duplicate {
    pub objects: Vec<String>,
    /// From the originals to the copies.
    pub by: Vec2,
}

/// Places the objects that Copy has put on the clipboard.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Paste {
    pub xml: String,
    pub at: Vec2,
}

#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavePrefab {
    pub name: Option<String>,
    pub objects: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlacePrefab {
    pub prefab: String,
    pub at: Vec2,
    /// In degrees, anticlockwise.
    pub turn: Option<f32>,
    pub scale: Option<f32>,
}

#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RenamePrefab {
    pub prefab: String,
    pub name: String,
}

/// Removes a prefab. The copies that were placed stay.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RemovePrefab {
    pub prefab: String,
}

pub(super) fn find_prefab(project: &Project, wanted: &str) -> Result<usize> {
    lookup::by_name(
        "prefab",
        wanted,
        project.prefabs.iter().map(|prefab| &prefab.name),
    )
}

fn free_name(project: &Project, wanted: &str) -> Result<String> {
    let name = checks::filled_name("a prefab's name", wanted)?;
    if project.prefab(&name).is_some() {
        return Err(Error::invalid(
            name,
            "there is a prefab of this name already",
        ));
    }
    Ok(name)
}

fn place(prefab: &Prefab, similarity: Similarity, context: &mut Context<'_>) -> Result<()> {
    let world = context.world()?;
    let layout = world.as_ref().map(|world| &*world.parts.layout);
    let placed = place_copy(prefab, similarity, context, layout)?;
    context.report_created(Created::Objects(placed));
    Ok(())
}

impl Action for Duplicate {
    fn undo_name(&self) -> String {
        "duplicate".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        with_objects(context, &self.objects, |context, chosen, layout| {
            let objects = context.objects(layout);
            let copied = Prefab::of("", chosen, objects)?;
            let to_m = objects.pivot_m(chosen).unwrap_or_default() + self.by;
            place(
                &copied,
                Similarity::checked(Vec2::ZERO, to_m, None, None)?,
                context,
            )
        })
    }
}

impl Action for Paste {
    fn undo_name(&self) -> String {
        "paste".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let copied = Prefab::from_xml("The clipboard", &self.xml)?;
        place(
            &copied,
            Similarity::checked(Vec2::ZERO, self.at, None, None)?,
            context,
        )
    }
}

impl Action for SavePrefab {
    fn undo_name(&self) -> String {
        "save prefab".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        with_objects(context, &self.objects, |context, chosen, layout| {
            let project = &context.project;
            let name = match &self.name {
                Some(name) => free_name(project, name)?,
                None => checks::numbered_name(
                    "Prefab",
                    project.prefabs.iter().map(|prefab| &prefab.name),
                ),
            };
            let prefab = Prefab::of(&name, chosen, context.objects(layout))?;
            context.project.prefabs.push(prefab.into());
            context.report_created(Created::Prefab(name));
            Ok(())
        })
    }
}

impl Action for PlacePrefab {
    fn undo_name(&self) -> String {
        "place prefab".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let project = &context.project;
        let prefab = project.prefabs[find_prefab(project, &self.prefab)?].clone();
        place(
            &prefab,
            Similarity::checked(Vec2::ZERO, self.at, self.turn, self.scale)?,
            context,
        )
    }
}

impl Action for RenamePrefab {
    fn undo_name(&self) -> String {
        "rename prefab".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let project = &mut context.project;
        let index = find_prefab(project, &self.prefab)?;
        if project.prefabs[index].name != self.name.trim() {
            let name = free_name(project, &self.name)?;
            Arc::make_mut(&mut project.prefabs[index]).name = name;
        }
        Ok(())
    }
}

impl Action for RemovePrefab {
    fn undo_name(&self) -> String {
        "remove prefab".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let index = find_prefab(&context.project, &self.prefab)?;
        context.project.prefabs.remove(index);
        Ok(())
    }
}
