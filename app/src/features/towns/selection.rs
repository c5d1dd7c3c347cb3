//! Looks up the selected town or item (a building, prop, marker, street or road) from its id. It
//! also finds where the views should look to show the selection, and deletes the selection.

use crate::canvas::Focus;
use crate::document::{OpenProject, Selected};
use glam::{Vec2, Vec3};
use worldloom_authoring::edit::{RemovePiece, RemoveSite, RemoveTown};
use worldloom_authoring::project::{Piece, RINGS, TownDesign};
use worldloom_runtime::World;
use worldloom_runtime::geometry::polyline;
use worldloom_runtime::world::layout::{Layout, Town, corners, flat};

/// About how far a site reaches from the middle of its yard.
pub const SITE_RADIUS_M: f32 = 25.0;

/// The ground that a town may cover.
#[derive(Clone, Copy)]
pub struct TownCircle {
    pub centre_m: Vec2,
    pub radius_m: f32,
}

/// Returns the selected building, prop or marker as a `Piece`, the form that the designer can edit.
/// For a generated item, that is the piece that would replace it.
pub fn selected_piece(document: &OpenProject, world: &World) -> Option<Piece> {
    let id = document.selection.item()?;
    match document.project().overrides.piece(id) {
        Some(placed) => Some(placed.clone()),
        None => Piece::replacing(id, &world.parts.layout),
    }
}

/// Returns the selected town's circle, including edits that have not been generated yet, so that
/// the circle keeps up with a drag.
pub fn selected_circle(document: &OpenProject, world: &World) -> Option<TownCircle> {
    let id = document.selection.town()?;
    let project = document.project();
    let built = world.parts.layout.town(id).ok();
    let mut centre_m = built.map(|town| flat(town.centre));
    let mut radius_m = built.map(|town| town.radius_m);

    // A frozen town is built from its stored plan, whatever position and radius its edit has.
    if let Some(edited) = project.overrides.town(id)
        && edited.frozen.is_none()
    {
        centre_m = edited
            .place
            .map(|place| place * project.size_m())
            .or(centre_m);
        radius_m = edited.radius_m.or(radius_m);
    }
    Some(TownCircle {
        centre_m: centre_m?,
        radius_m: radius_m?,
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
    let moved_m = selected_circle(document, world)?.centre_m - flat(town.centre);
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

/// Returns the middle of the selected site, including edits that have not been generated yet.
pub fn selected_site_m(document: &OpenProject, world: &World) -> Option<Vec2> {
    let id = document.selection.site()?;
    let project = document.project();
    match project.overrides.site(id) {
        Some(placed) => Some(placed.place * project.size_m()),
        None => Some(flat(
            world
                .parts
                .layout
                .sites
                .iter()
                .find(|site| site.id == id)?
                .position,
        )),
    }
}

/// Returns the town whose outline contains a point, or else the first whose circle does.
pub fn town_around(layout: &Layout, at_m: Vec2) -> Option<&Town> {
    let towns = || layout.towns.iter();
    let inside = towns().find(|town| polyline::encloses(&corners(&town.outline), at_m));
    inside.or_else(|| towns().find(|town| at_m.distance(flat(town.centre)) < town.radius_m))
}

/// Returns what the views should frame: the selection, or else the whole world.
pub fn selection_focus<'a>(document: &OpenProject, world: &'a World) -> Focus<'a> {
    if let Some(piece) = selected_piece(document, world) {
        let footprint = piece.footprint(document.project().size_m());
        let at_m = footprint.centre;
        return Focus::Item {
            position: Vec3::new(at_m.x, world.parts.ground.height_at(at_m), at_m.y),
            size_m: footprint.size.max_element(),
            heading: piece.turn_degrees.to_radians(),
        };
    }
    if let Some(at_m) = selected_site_m(document, world) {
        return Focus::Item {
            position: Vec3::new(at_m.x, world.parts.ground.height_at(at_m), at_m.y),
            size_m: 2.0 * SITE_RADIUS_M,
            heading: 0.0,
        };
    }
    if let Some(id) = document.selection.town()
        && let Ok(town) = world.parts.layout.town(id)
    {
        return Focus::Town(town);
    }
    Focus::World
}

/// Deletes the selected town or item, and leaves nothing selected.
pub fn delete_selection(document: &mut OpenProject) {
    if selection_exists(document) {
        let edit = match document.selection.object.clone() {
            Some(Selected::Town(town)) => RemoveTown { town }.into(),
            Some(Selected::Site(site)) => RemoveSite { site }.into(),
            Some(Selected::Item(piece)) => RemovePiece { piece }.into(),
            None => return,
        };
        document.edit(&edit);
    }
    document.selection.object = None;
}

/// Returns whether the selected town or item still exists. Undo, for example, may have removed it.
fn selection_exists(document: &OpenProject) -> bool {
    let Some(world) = document.world() else {
        return false;
    };
    let layout = &world.parts.layout;
    match &document.selection.object {
        Some(Selected::Town(id)) => {
            layout.town(id).is_ok() || document.project().overrides.town(id).is_some()
        }
        Some(Selected::Site(_)) => selected_site_m(document, world).is_some(),
        Some(Selected::Item(id)) => {
            selected_piece(document, world).is_some() || layout.ways().any(|(way, _)| way == id)
        }
        None => false,
    }
}
