//! Outlines the selected objects, and marks those that have a problem.

use super::picking::Picker;
use super::tool::select;
use crate::canvas::{Press, Tool, ToolContext, ToolInfo};
use crate::features::selected::{selected_outline, town_circle};
use crate::ui::theme::{ACCENT, ERROR};
use lucide_icons::Icon;
use worldloom_authoring::project::{Object, Objects, Piece, PieceKind};
use worldloom_runtime::world::layout::flattened;

/// The widths of the outlines, in points.
const TOWN_WIDTH: f32 = 1.5;
const PIECE_WIDTH: f32 = 2.0;
const LINE_WIDTH: f32 = 3.0;
/// The gap between a building or prop and its outline.
const PIECE_MARGIN_M: f32 = 0.4;
/// The radii of the rings round a marker or a small piece, and round a problem, in points.
const SMALL_RING: f32 = 8.0;
const PROBLEM_RING: f32 = 12.0;
/// The Problems panel lists any more.
const MAX_MARKED_PROBLEMS: usize = 200;

/// Outlines the selection, whichever tool is active. A click of the right button selects what the
/// menu is for.
pub struct SelectionOutline;

impl Tool for SelectionOutline {
    fn info(&self) -> ToolInfo {
        ToolInfo::new("Selection outline", Icon::Scan)
    }

    fn secondary_click(&mut self, press: &Press, context: &mut ToolContext<'_>) {
        let Some(hit) = Picker::new(context, press.at).hit() else {
            return;
        };
        // The ground between the objects of a group belongs to the group.
        let selected = &context.document.selection.objects;
        if !selected.contains(&hit.object) && (hit.is_grip || selected.len() < 2) {
            select(hit.object, context);
        }
    }

    fn draw(&self, context: &ToolContext<'_>) {
        for object in &context.document.selection.objects {
            outline(object, context);
        }
        mark_problems(context);
    }
}

fn outline(object: &Object, context: &ToolContext<'_>) {
    let objects = context.document.objects();
    let surface = context.surface;
    match object {
        Object::Town(id) => {
            if let Some(outline) = selected_outline(context.document, context.world) {
                surface.draw_outline(&outline, TOWN_WIDTH, ACCENT);
            } else if let Some(circle) = town_circle(context.document, id) {
                surface.draw_ring(circle.centre_m, circle.radius_m, TOWN_WIDTH, ACCENT);
            }
        }
        Object::Site(_) => {
            if let Some(at_m) = objects.position_m(object) {
                surface.draw_ring(at_m, Objects::SITE_RADIUS_M, TOWN_WIDTH, ACCENT);
            }
        }
        Object::Item(id) => match objects.piece(id) {
            Some(piece) => outline_piece(&piece, context),
            None => {
                let ways = context.world.parts.layout.ways();
                for (_, points) in ways.filter(|(way, _)| way == id) {
                    surface.draw_line(flattened(points), LINE_WIDTH, ACCENT);
                }
            }
        },
        Object::Shape(id) => {
            if let Some(shape) = objects.project.gameplay.shape(id) {
                surface.draw_draped(
                    &shape.line_m(context.world.config.size_m),
                    PIECE_WIDTH,
                    ACCENT,
                );
            }
        }
        Object::Line(_) | Object::Landform(_) => {
            surface.draw_draped(&objects.extent_m(object), PIECE_WIDTH, ACCENT)
        }
        Object::Community(_) => {}
    }
}

fn outline_piece(piece: &Piece, context: &ToolContext<'_>) {
    let surface = context.surface;
    let bounds = piece.footprint(context.world.config.size_m);
    let is_small = bounds.size.max_element() < SMALL_RING * surface.metres_per_point(bounds.centre);
    if is_small || piece.kind == PieceKind::Marker {
        if let Some(at) = surface.screen_position(bounds.centre) {
            surface
                .painter
                .circle_stroke(at, SMALL_RING, (PIECE_WIDTH, ACCENT));
        }
    } else if let Some(outline) = &piece.outline {
        for ring in outline.polygon_m(&bounds).offset(|_| PIECE_MARGIN_M).rings {
            let corners_m = ring.iter().chain(ring.first()).map(|corner| corner.at);
            surface.draw_line(corners_m, PIECE_WIDTH, ACCENT);
        }
    } else {
        surface.draw_line(bounds.grown(PIECE_MARGIN_M).ring(), PIECE_WIDTH, ACCENT);
    }
}

/// Rings each thing that could not be built or is flagged, so that the designer can find it.
fn mark_problems(context: &ToolContext<'_>) {
    let Some(generated) = context.document.generation.result() else {
        return;
    };
    let objects = context.document.objects();
    let unbuilt = generated
        .unapplied
        .iter()
        .filter_map(|edit| objects.find(&edit.id));
    let subjects = generated
        .warnings
        .iter()
        .filter_map(|warning| warning.subject.clone());
    let flagged = subjects.filter(|object| matches!(object, Object::Item(_)));
    for object in unbuilt.chain(flagged).take(MAX_MARKED_PROBLEMS) {
        if !objects.is_hidden(&object)
            && let Some(at_m) = objects.position_m(&object)
            && let Some(at) = context.surface.screen_position(at_m)
        {
            context
                .surface
                .painter
                .circle_stroke(at, PROBLEM_RING, (LINE_WIDTH, ERROR));
        }
    }
}
