//! Draws the outline around the selected town, site, building, prop, marker or street.

use crate::canvas::{Tool, ToolContext, ToolInfo};
use crate::features::towns::selection::{
    SITE_RADIUS_M, selected_circle, selected_outline, selected_piece, selected_site_m,
};
use crate::ui::theme::ACCENT;
use lucide_icons::Icon;
use worldloom_runtime::world::layout::flattened;

/// The widths of the outlines, in points. A piece is a building, a prop or a marker.
const TOWN_WIDTH: f32 = 1.5;
const PIECE_WIDTH: f32 = 2.0;
const STREET_WIDTH: f32 = 3.0;
/// The gap between a building or prop and its outline.
const PIECE_MARGIN_M: f32 = 0.4;

/// Outlines the selection, whichever tool is active. It takes no input.
pub struct SelectionOutline;

impl Tool for SelectionOutline {
    fn info(&self) -> ToolInfo {
        ToolInfo::new("Selection outline", Icon::Scan)
    }

    fn draw(&self, context: &ToolContext<'_>) {
        let world = context.world;
        let surface = context.surface;

        if let Some(outline) = selected_outline(context.document, world) {
            surface.draw_outline(&outline, TOWN_WIDTH, ACCENT);
        } else if let Some(circle) = selected_circle(context.document, world) {
            surface.draw_ring(circle.centre_m, circle.radius_m, TOWN_WIDTH, ACCENT);
        }
        if let Some(at_m) = selected_site_m(context.document, world) {
            surface.draw_ring(at_m, SITE_RADIUS_M, TOWN_WIDTH, ACCENT);
        }
        if let Some(piece) = selected_piece(context.document, world) {
            let bounds = piece.footprint(world.config.size_m);
            match &piece.outline {
                Some(outline) => {
                    for ring in outline.polygon_m(&bounds).offset(|_| PIECE_MARGIN_M).rings {
                        surface.draw_line(
                            ring.iter().chain(ring.first()).map(|corner| corner.at),
                            PIECE_WIDTH,
                            ACCENT,
                        );
                    }
                }
                None => surface.draw_line(bounds.grown(PIECE_MARGIN_M).ring(), PIECE_WIDTH, ACCENT),
            }
        }
        for (id, points) in world.parts.layout.ways() {
            if context.document.selection.item() == Some(id) {
                surface.draw_line(flattened(points), STREET_WIDTH, ACCENT);
            }
        }
    }
}
