//! Keeps edits off the objects that the designer has locked, and drops the flags and the game data
//! of those that an edit has removed.

use super::context::Context;
use crate::project::{Object, Objects, Project};
use std::collections::HashSet;
use worldloom_runtime::{Error, Result};

fn locked(name: String) -> Error {
    Error::invalid(
        name,
        "is locked; unlock it in the outliner, or with `set-flags`",
    )
}

/// Fails if any of the objects is locked, or belongs to a town or a community that is.
pub fn require_unlocked(objects: Objects<'_>, chosen: &[Object]) -> Result<()> {
    match chosen.iter().find(|object| objects.is_locked(object)) {
        Some(object) => Err(locked(objects.name(object))),
        None => Ok(()),
    }
}

/// Fails if an object, or any town or item that belongs to it, is locked.
pub fn require_all_of_it_unlocked(objects: Objects<'_>, whole: &Object) -> Result<()> {
    require_unlocked(objects, std::slice::from_ref(whole))?;
    for part in objects
        .project
        .locked
        .iter()
        .filter_map(|id| objects.find(id))
    {
        let mut owners =
            std::iter::successors(objects.parent(&part), |owner| objects.parent(owner));
        if owners.any(|owner| owner == *whole) {
            return Err(locked(objects.name(&part)));
        }
    }
    Ok(())
}

/// Fails if an edit has changed what the project stores of a locked object. Towns are checked where
/// they are looked up, since work inside one may pin it.
pub fn check_unchanged(before: &Project, after: &Project) -> Result<()> {
    let (old, new) = (&before.overrides, &after.overrides);
    let objects = Objects {
        project: before,
        layout: None,
    };
    for id in &before.locked {
        // With no layout, a generated building is not found.
        let object = objects.find(id).unwrap_or(Object::Item(id.clone()));
        let is_same = match &object {
            Object::Town(_) => true,
            Object::Community(id) => before.community(*id) == after.community(*id),
            Object::Site(id) | Object::Item(id) => {
                old.piece(id) == new.piece(id)
                    && old.site(id) == new.site(id)
                    && old.removed.contains(id) == new.removed.contains(id)
            }
            Object::Shape(id) => before.gameplay.shape(id) == after.gameplay.shape(id),
            Object::Line(id) => before.line(*id) == after.line(*id),
            Object::Landform(id) => before.landform(*id) == after.landform(*id),
        };
        if !is_same {
            let name = objects.exists(&object).then(|| objects.name(&object));
            return Err(locked(name.unwrap_or("That object".into())));
        }
    }
    Ok(())
}

/// The id of something that was added and then removed may be given out again, and must start
/// afresh. A generated object keeps its data, since it can be brought back.
pub fn forget_removed(before: &Project, after: &mut Project) {
    if after.hidden.is_empty()
        && after.locked.is_empty()
        && after.gameplay.data.is_empty()
        && after.gameplay.interiors.is_empty()
    {
        return;
    }
    let mut gone = added_ids(before);
    for id in added_ids(after) {
        gone.remove(&id);
    }
    if gone.is_empty() {
        return;
    }
    let stays = |id: &String| {
        let owner = id.split_once('-').map(|(owner, _)| owner);
        // A building that the designer changed outlives its town.
        let went_with_its_owner =
            owner.is_some_and(|owner| gone.contains(owner)) && after.overrides.piece(id).is_none();
        !gone.contains(id) && !went_with_its_owner
    };
    after.hidden.retain(stays);
    after.locked.retain(stays);
    after.gameplay.retain(stays);
}

fn added_ids(project: &Project) -> HashSet<String> {
    let overrides = &project.overrides;
    let towns = overrides.towns.iter().filter(|town| town.is_founded());
    let pieces = overrides
        .pieces
        .iter()
        .filter(|piece| !piece.replaces_generated());
    let sites = overrides.sites.iter().filter(|site| site.is_added());
    let mut ids: HashSet<String> = towns.map(|town| town.id.clone()).collect();
    ids.extend(pieces.map(|piece| piece.id.clone()));
    ids.extend(sites.map(|site| site.id.clone()));
    ids.extend(project.gameplay.shapes.iter().map(|shape| shape.id.clone()));
    ids.extend(project.lines.iter().map(|line| Object::Line(line.id).id()));
    ids.extend(
        project
            .landforms
            .iter()
            .map(|drawn| Object::Landform(drawn.id).id()),
    );
    ids.extend(project.communities.iter().map(|known| known.id.to_string()));
    ids
}

/// Looks up an id in the world, and fails if it or any part of it is locked. The world is not
/// needed unless something is locked.
pub(super) fn require_removable(context: &mut Context<'_>, id: &str) -> Result<()> {
    if context.project.locked.is_empty() {
        return Ok(());
    }
    let world = context.world()?;
    let objects = context.objects(world.as_ref().map(|world| &*world.parts.layout));
    match objects.find(id) {
        Some(object) => require_all_of_it_unlocked(objects, &object),
        None => Ok(()),
    }
}
