//! Draws the plan of the viewed storey on the map.

use super::viewed::ViewedInterior;
use crate::canvas::{Surface, Tool, ToolContext, ToolInfo};
use crate::ui::{sentence_case, theme};
use earcut::Earcut;
use egui::{Align2, Color32, FontId, Mesh, Rect, Shape, Stroke};
use glam::Vec2;
use lucide_icons::Icon;
use worldloom_runtime::Room;
use worldloom_runtime::geometry::OrientedRect;
use worldloom_runtime::geometry::polygon::Polygon;
use worldloom_runtime::weave::FloorDrawing;
use worldloom_runtime::world::layout::{corners, flat};

/// On a map of more metres to a point than this, a plan would be a blot.
const MAX_SCALE: f32 = 0.3;
const PAPER: Color32 = Color32::from_rgb(240, 232, 214);
const WALL: Color32 = Color32::from_rgb(58, 50, 46);
const WINDOW: Color32 = Color32::from_rgb(140, 196, 228);
const HEARTH: Color32 = Color32::from_rgb(196, 92, 56);
const FURNITURE: Color32 = Color32::from_rgb(206, 176, 132);
const STAIRS: Color32 = Color32::from_rgb(218, 208, 188);
const LINE: Stroke = Stroke {
    width: 1.0,
    color: Color32::from_rgb(120, 100, 78),
};
const TREAD_M: f32 = 0.25;
/// In points.
const NAME_MARGIN: f32 = 2.0;

pub struct PlanOverlay<'a>(pub(super) &'a ViewedInterior);

impl Tool for PlanOverlay<'_> {
    fn info(&self) -> ToolInfo {
        ToolInfo::new("Plan overlay", Icon::Map)
    }

    fn draw(&self, context: &ToolContext<'_>) {
        let (viewed, surface) = (self.0, context.surface);
        if surface.is_3d() || surface.metres_per_point(flat(viewed.building.door)) > MAX_SCALE {
            return;
        }
        for floor in viewed.floors() {
            draw_floor(surface, floor);
        }
        for (_, room) in viewed.rooms() {
            draw_name(surface, room);
        }
        // The plan hides the map's own marks for them.
        for marker in &context.world.parts.layout.markers {
            let at_m = flat(marker.position);
            if viewed.building.covers(at_m) && viewed.storey_at(marker.position[1]) == viewed.storey
            {
                surface.draw_handle(at_m, theme::GAMEPLAY);
            }
        }
    }
}

fn draw_floor(surface: &Surface<'_>, floor: &FloorDrawing) {
    fill_outline(surface, &floor.outline);
    for (_, place) in &floor.furniture {
        fill(surface, place.corners(), FURNITURE, LINE);
    }
    for stairs in &floor.stairs {
        draw_stairs(surface, stairs);
    }
    for &wall in &floor.outer_walls {
        fill(surface, wall, WALL, Stroke::NONE);
    }
    for (rectangles, colour) in [
        (&floor.walls, WALL),
        (&floor.hearths, HEARTH),
        (&floor.windows, WINDOW),
        (&floor.entrances, PAPER),
    ] {
        for rectangle in rectangles {
            fill(surface, rectangle.corners(), colour, Stroke::NONE);
        }
    }
}

fn fill(surface: &Surface<'_>, corners_m: [Vec2; 4], colour: Color32, edge: Stroke) {
    if let Some(points) = surface.screen_line(corners_m) {
        surface
            .painter
            .add(Shape::convex_polygon(points, colour, edge));
    }
}

/// The rings after the first are courtyards.
fn fill_outline(surface: &Surface<'_>, rings: &[Vec<Vec2>]) {
    let mut mesh = Mesh::default();
    let mut ring_starts = Vec::new();
    for ring in rings {
        ring_starts.push(mesh.vertices.len() as u32);
        for point in surface
            .screen_line(ring.iter().copied())
            .unwrap_or_default()
        {
            mesh.colored_vertex(point, PAPER);
        }
    }
    let points = mesh
        .vertices
        .iter()
        .map(|vertex| [vertex.pos.x, vertex.pos.y]);
    Earcut::new().earcut(
        points,
        ring_starts.get(1..).unwrap_or_default(),
        &mut mesh.indices,
    );
    surface.painter.add(mesh);
}

fn draw_stairs(surface: &Surface<'_>, stairs: &OrientedRect) {
    fill(surface, stairs.corners(), STAIRS, LINE);
    let half_width = stairs.facing.perp() * stairs.size.x / 2.0;
    for tread in 1..(stairs.size.y / TREAD_M) as usize {
        let middle = stairs.front() - stairs.facing * TREAD_M * tread as f32;
        if let Some(ends) = surface.screen_line([middle - half_width, middle + half_width]) {
            surface.painter.line(ends, LINE);
        }
    }
}

/// Writes a room's kind in it, if there is space.
fn draw_name(surface: &Surface<'_>, room: &Room) {
    let outline = Polygon::through(corners(&room.outline[0]), ());
    let Some(points) = surface.screen_line(outline.points()) else {
        return;
    };
    let bounds = Rect::from_points(&points);
    let is_middle_inside = room.outline.len() == 1
        && surface
            .ground_at(bounds.center())
            .is_some_and(|middle| outline.contains(middle));
    let at = if is_middle_inside {
        Some(bounds.center())
    } else {
        surface.screen_position(flat(room.spot))
    };

    let font = FontId::proportional(theme::SMALL_FONT);
    let text = surface
        .painter
        .layout_no_wrap(sentence_case(&room.kind), font, WALL);
    if let Some(at) = at.filter(|_| text.size().x < bounds.width()) {
        let rect = Align2::CENTER_CENTER.anchor_size(at, text.size());
        surface
            .painter
            .rect_filled(rect.expand(NAME_MARGIN), NAME_MARGIN, PAPER);
        surface.painter.galley(rect.min, text, WALL);
    }
}
