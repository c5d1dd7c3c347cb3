//! Reads and writes the `<Bookmark>` and `<CameraPath>` elements of `project.xml`.

use super::values::read_unique_names;
use crate::project::{Bookmark, CameraPath, Photo, Viewpoint};
use glam::Vec3;
use worldloom_runtime::Result;
use worldloom_runtime::xml::Element;

pub(super) fn read_bookmarks(root: &Element) -> Result<Vec<Bookmark>> {
    read_unique_names(root, "Bookmark", |element, name| {
        element.reject_unknown(&["name"], &["View", "Photo"])?;
        let view = read_view(element.child("View")?)?;
        let photo = element
            .optional_child("Photo")?
            .map(read_photo)
            .transpose()?;
        Ok(Bookmark { name, view, photo })
    })
}

fn read_photo(element: &Element) -> Result<Photo> {
    element.reject_unknown(&Photo::PARAMETERS.map(|parameter| parameter.key), &[])?;
    let mut photo = Photo::at(Photo::HOUR.default);
    for parameter in Photo::PARAMETERS {
        *(parameter.field)(&mut photo) =
            element.number_in_or(parameter.key, parameter.range, parameter.default)?;
    }
    Ok(photo)
}

fn write_photo(photo: &Photo) -> Element {
    let mut element = Element::new("Photo");
    for parameter in Photo::PARAMETERS {
        element.set(parameter.key, parameter.get(photo));
    }
    element
}

pub(super) fn read_paths(root: &Element) -> Result<Vec<CameraPath>> {
    read_unique_names(root, "CameraPath", |element, name| {
        element.reject_unknown(&["name"], &["View"])?;
        let views: Vec<_> = element.elements().map(read_view).collect::<Result<_>>()?;
        if !(1..=CameraPath::MAX_VIEWS).contains(&views.len()) {
            let most = CameraPath::MAX_VIEWS;
            return Err(element.error(format!("needs from 1 to {most} views")));
        }
        Ok(CameraPath { name, views })
    })
}

fn read_view(element: &Element) -> Result<Viewpoint> {
    element.reject_unknown(&[], &["Eye", "Target"])?;
    let view = Viewpoint {
        eye: read_point(element.child("Eye")?)?,
        target: read_point(element.child("Target")?)?,
    };
    match view.fault() {
        Some(fault) => Err(element.error(fault)),
        None => Ok(view),
    }
}

fn read_point(element: &Element) -> Result<Vec3> {
    element.reject_unknown(&["x", "y", "z"], &[])?;
    Ok(Vec3::new(
        element.number("x")?,
        element.number("y")?,
        element.number("z")?,
    ))
}

pub(super) fn write_bookmark(bookmark: &Bookmark) -> Element {
    Element::new("Bookmark")
        .with("name", &bookmark.name)
        .with_child(write_view(&bookmark.view))
        .with_children(bookmark.photo.iter().map(write_photo))
}

pub(super) fn write_path(path: &CameraPath) -> Element {
    Element::new("CameraPath")
        .with("name", &path.name)
        .with_children(path.views.iter().map(write_view))
}

fn write_view(view: &Viewpoint) -> Element {
    let point = |name, at: Vec3| {
        Element::new(name)
            .with("x", at.x)
            .with("y", at.y)
            .with("z", at.z)
    };
    Element::new("View")
        .with_child(point("Eye", view.eye))
        .with_child(point("Target", view.target))
}
