//! Keeps edits off the objects that the designer has locked, and drops the flags and the game data
//! of those that an edit has removed.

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

/// The id of a removed object may be given out again, and must then start afresh.
pub fn forget_removed(before: &Project, after: &mut Project) {
    if after.hidden.is_empty() && after.locked.is_empty() && after.gameplay.data.is_empty() {
        return;
    }
    let mut gone = stored_ids(before);
    for id in stored_ids(after) {
        gone.remove(&id);
    }
    gone.extend(
        after
            .overrides
            .removed
            .difference(&before.overrides.removed)
            .cloned(),
    );
    for id in &gone {
        after.hidden.remove(id);
        after.locked.remove(id);
        after.gameplay.data.remove(id);
    }
}

fn stored_ids(project: &Project) -> HashSet<String> {
    let overrides = &project.overrides;
    let towns = overrides.towns.iter().filter(|town| !town.is_deleted);
    let mut ids: HashSet<String> = towns.map(|town| town.id.clone()).collect();
    ids.extend(overrides.pieces.iter().map(|piece| piece.id.clone()));
    ids.extend(overrides.sites.iter().map(|site| site.id.clone()));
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
