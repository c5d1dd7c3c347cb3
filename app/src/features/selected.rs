//! Looks up the selected town, for the tools that draw it and reshape it.

use crate::document::OpenProject;
use glam::Vec2;
use worldloom_authoring::project::{Object, RINGS, TownDesign};
use worldloom_runtime::World;
use worldloom_runtime::geometry::polyline;
use worldloom_runtime::world::layout::{Layout, Town, corners, flat};

/// The ground that a town may cover.
#[derive(Clone, Copy)]
pub struct TownCircle {
    pub centre_m: Vec2,
    pub radius_m: f32,
}

/// Returns a town's circle, including edits that have not been generated yet, so that the circle
/// keeps up with a drag.
pub fn town_circle(document: &OpenProject, id: &str) -> Option<TownCircle> {
    let objects = document.objects();
    let town = objects.town(id)?;
    let frozen_m = town.frozen.as_ref().map(|frozen| frozen.plan.radius_m);
    Some(TownCircle {
        centre_m: objects.position_m(&Object::Town(id.into()))?,
        radius_m: frozen_m.or(town.radius_m)?,
    })
}

/// Returns what the designer has drawn in the selected town, in world metres.
fn selected_design(document: &OpenProject) -> Option<TownDesign> {
    let project = document.project();
    let edited = project.overrides.town(document.selection.town()?)?;
    Some(edited.design.shifted(edited.centre_m(project.size_m())?))
}

/// Returns the selected town's outline, including edits that have not been generated yet.
pub fn selected_outline(document: &OpenProject, world: &World) -> Option<Vec<Vec2>> {
    if let Some(drawn) = selected_design(document).and_then(|design| design.outline) {
        return Some(drawn);
    }
    let town = world.parts.layout.town(document.selection.town()?).ok()?;
    let moved_m = town_circle(document, &town.id)?.centre_m - flat(town.centre);
    let outline = Vec::from_iter(
        corners(&town.outline)
            .into_iter()
            .map(|corner| corner + moved_m),
    );
    (town.pattern != RINGS && !outline.is_empty()).then_some(outline)
}

/// Returns the outlines of the districts that the designer has drawn in the selected town.
pub fn drawn_districts(document: &OpenProject) -> Vec<Vec<Vec2>> {
    let districts = selected_design(document).unwrap_or_default().districts;
    districts
        .into_iter()
        .map(|district| district.outline)
        .collect()
}

/// Returns the outlines of the selected town's locked blocks and districts.
pub fn locked_areas(document: &OpenProject) -> Vec<Vec<Vec2>> {
    selected_design(document).unwrap_or_default().locks
}

/// Returns the town whose outline contains a point, or else the first whose circle does.
pub fn town_around(layout: &Layout, at_m: Vec2) -> Option<&Town> {
    let towns = || layout.towns.iter();
    let inside = towns().find(|town| polyline::encloses(&corners(&town.outline), at_m));
    inside.or_else(|| towns().find(|town| at_m.distance(flat(town.centre)) < town.radius_m))
}
