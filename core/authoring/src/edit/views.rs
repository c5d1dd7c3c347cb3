//! Edits to the bookmarks and the camera paths, which are identified by name.

use super::context::{Action, Context};
use super::{checks, lookup};
use crate::project::{Bookmark, CameraPath, Photo, Project, Viewpoint};
use glam::Vec3;
use serde::{Deserialize, Serialize};
use worldloom_runtime::{Error, Result};

/// Adds a bookmark, or changes the one of that name.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SetBookmark {
    pub name: String,
    pub eye: Vec3,
    pub target: Vec3,
    /// With any of these four, the bookmark is a photograph.
    pub lens: Option<f32>,
    pub blur: Option<f32>,
    /// How far away things are sharp. 0 is as far as the target.
    pub focus: Option<f32>,
    pub hour: Option<f32>,
    /// The name of a bookmark that this one takes the place of.
    pub replaces: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RemoveBookmark {
    pub name: String,
}

/// Adds a camera path, or changes the one of that name.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SetCameraPath {
    pub name: String,
    pub views: Vec<Viewpoint>,
    /// The name of a path that this one takes the place of.
    pub replaces: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RemoveCameraPath {
    pub name: String,
}

fn checked(view: Viewpoint) -> Result<Viewpoint> {
    match view.fault() {
        Some(fault) => Err(Error::invalid("The view", fault)),
        None => Ok(view),
    }
}

/// Puts an item in place of the one that it `replaces`, or of its namesake, or else at the end.
fn store<T>(
    kind: &str,
    list: &mut Vec<T>,
    item: T,
    replaces: Option<&str>,
    name_of: fn(&T) -> &String,
) -> Result<()> {
    let namesake = list
        .iter()
        .position(|other| name_of(other) == name_of(&item));
    let replaced = match replaces {
        Some(old) => Some(lookup::by_name(kind, old, list.iter().map(name_of))?),
        None => namesake,
    };
    if namesake.is_some() && namesake != replaced {
        return Err(Error::invalid(
            name_of(&item),
            format!("there is a {kind} of this name already"),
        ));
    }
    match replaced {
        Some(index) => list[index] = item,
        None => list.push(item),
    }
    Ok(())
}

impl SetBookmark {
    /// Returns the photograph of the bookmark that is replaced, with this edit's changes.
    fn photo(&self, project: &Project) -> Result<Option<Photo>> {
        let replaced = project
            .bookmarks
            .iter()
            .find(|bookmark| &bookmark.name == self.replaces.as_ref().unwrap_or(&self.name));
        let mut photo = replaced.and_then(|bookmark| bookmark.photo);
        for (parameter, value) in Photo::PARAMETERS
            .iter()
            .zip([self.lens, self.blur, self.focus, self.hour])
        {
            if let Some(value) = value {
                let value = checks::allowed(parameter.key, value, parameter)?;
                parameter.set(photo.get_or_insert(Photo::at(project.viewing.hour)), value);
            }
        }
        Ok(photo)
    }
}

impl Action for SetBookmark {
    fn undo_name(&self) -> String {
        "set bookmark".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let bookmark = Bookmark {
            photo: self.photo(&context.project)?,
            name: checks::filled_name("a bookmark's name", &self.name)?,
            view: checked(Viewpoint {
                eye: self.eye,
                target: self.target,
            })?,
        };
        let bookmarks = &mut context.project.bookmarks;
        store(
            "bookmark",
            bookmarks,
            bookmark,
            self.replaces.as_deref(),
            |bookmark| &bookmark.name,
        )
    }
}

impl Action for RemoveBookmark {
    fn undo_name(&self) -> String {
        "remove bookmark".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let bookmarks = &mut context.project.bookmarks;
        let names = bookmarks.iter().map(|bookmark| &bookmark.name);
        bookmarks.remove(lookup::by_name("bookmark", &self.name, names)?);
        Ok(())
    }
}

impl Action for SetCameraPath {
    fn undo_name(&self) -> String {
        "change camera path".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        if !(1..=CameraPath::MAX_VIEWS).contains(&self.views.len()) {
            let cause = format!("a camera path has from 1 to {}", CameraPath::MAX_VIEWS);
            return Err(Error::invalid("views", cause));
        }
        let path = CameraPath {
            name: checks::filled_name("a camera path's name", &self.name)?,
            views: self
                .views
                .iter()
                .copied()
                .map(checked)
                .collect::<Result<_>>()?,
        };
        let paths = &mut context.project.camera_paths;
        store(
            "camera path",
            paths,
            path,
            self.replaces.as_deref(),
            |path| &path.name,
        )
    }
}

impl Action for RemoveCameraPath {
    fn undo_name(&self) -> String {
        "remove camera path".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let paths = &mut context.project.camera_paths;
        let names = paths.iter().map(|path| &path.name);
        paths.remove(lookup::by_name("camera path", &self.name, names)?);
        Ok(())
    }
}
