//! Helpers that apply common edits to a project in one call, for tests to set up their worlds.

use glam::Vec2;
use worldloom_authoring::Project;
use worldloom_authoring::edit::{
    self, AddCommunity, AddTown, Applied, Brush, Created, Edit, Freeze, Paint, PaintStroke,
    WorldSource,
};
use worldloom_authoring::generate::Generated;

/// Applies an edit that needs no generated world, and that must succeed.
pub fn apply(project: &mut Project, edit: impl Into<Edit>) -> Applied {
    let no_world = WorldSource::Shown {
        generated: None,
        is_current: false,
    };
    edit::apply(&edit.into(), project, no_world).unwrap()
}

pub fn add_community(project: &mut Project, at_m: Vec2) {
    let edit = AddCommunity {
        at: Some(at_m),
        ..AddCommunity::default()
    };
    apply(project, edit);
}

/// Adds a town, and returns its id.
pub fn add_town(project: &mut Project, at_m: Vec2, radius_m: f32) -> String {
    let edit = AddTown {
        at: Some(at_m),
        radius_m: Some(radius_m),
        ..AddTown::default()
    };
    match apply(project, edit).created {
        Some(Created::Town(id)) => id,
        other => panic!("adding a town created {other:?}"),
    }
}

/// Freezes a town: stores its plan and ground from `generated` in the project.
pub fn freeze(project: &mut Project, generated: &Generated, town: &str) {
    let world = WorldSource::Shown {
        generated: Some(generated),
        is_current: true,
    };
    edit::apply(&Freeze { town: town.into() }.into(), project, world).unwrap();
}

/// Returns the default brush with another diameter.
pub fn brush(diameter_m: f32) -> Brush {
    Brush {
        diameter_m,
        ..Brush::default()
    }
}

/// Paints with a single click of a brush.
pub fn paint_at(project: &mut Project, brush: Brush, paint: Paint, at_m: Vec2) {
    PaintStroke::new(project, brush, paint).extend(project, at_m);
}

/// Returns a paint that adds one resource and removes the others.
pub fn only(resource: &str) -> Paint {
    Paint::AddResource {
        resource: resource.into(),
        replaces_others: true,
    }
}
