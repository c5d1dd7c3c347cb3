//! Draws the map's display list with egui: rivers, borders, towns and labels.

use super::to_egui;
use crate::ui::in_reading_order;
use egui::{Color32, FontId, Galley, Mesh, Painter, Pos2, Shape, Stroke, vec2};
use glam::Vec2;
use std::sync::Arc;
use worldloom_authoring::map::{Mark, Rgba};

/// Draws one item of the display list. Its coordinates are relative to `top_left`.
pub fn draw_mark(painter: &Painter, top_left: Pos2, mark: Mark) {
    let place = |point: Vec2| top_left + to_egui(point);
    match mark {
        Mark::Line {
            points,
            width,
            colour,
        } => {
            let points = points.into_iter().map(place).collect();
            painter.add(Shape::line(points, (width, to_colour(colour))));
        }
        Mark::Polygon { points, colour } => {
            let corners = points.into_iter().map(place).collect();
            painter.add(filled(corners, to_colour(colour)));
        }
        Mark::Disc {
            centre,
            radius,
            colour,
        } => {
            painter.circle_filled(place(centre), radius, to_colour(colour));
        }
        Mark::Label {
            centre,
            text,
            size,
            colour,
            halo,
            ..
        } => {
            let text = painter.layout_no_wrap(
                in_reading_order(&text),
                FontId::proportional(size),
                Color32::PLACEHOLDER,
            );
            draw_label(
                painter,
                place(centre),
                text,
                to_colour(colour),
                to_colour(halo),
            );
        }
    }
}

/// Fills a convex polygon. egui's smoothed edge grows a long spike at a sharp corner, so a polygon
/// that has one is filled without smoothing.
fn filled(corners: Vec<Pos2>, colour: Color32) -> Shape {
    const MIN_TURN_COSINE: f32 = -0.85;
    let count = corners.len();
    let side = |index: usize| (corners[(index + 1) % count] - corners[index % count]).normalized();
    if (0..count).all(|index| side(index).dot(side(index + 1)) > MIN_TURN_COSINE) {
        return Shape::convex_polygon(corners, colour, Stroke::NONE);
    }
    let mut fan = Mesh::default();
    for corner in corners {
        fan.colored_vertex(corner, colour);
    }
    for index in 2..count as u32 {
        fan.add_triangle(0, index - 1, index);
    }
    Shape::mesh(fan)
}

/// Draws text with an outline in the `halo` colour.
fn draw_label(painter: &Painter, centre: Pos2, text: Arc<Galley>, colour: Color32, halo: Color32) {
    let corner = (centre - text.size() / 2.0).round();
    for down in [-1.0, 0.0, 1.0] {
        for right in [-1.0, 0.0, 1.0] {
            painter.galley(corner + vec2(right, down), text.clone(), halo);
        }
    }
    // Draw the text twice, to make the light font look bolder.
    painter.galley(corner, text.clone(), colour);
    painter.galley(corner, text, colour);
}

fn to_colour([r, g, b, a]: Rgba) -> Color32 {
    Color32::from_rgba_unmultiplied(r, g, b, a)
}

#[cfg(test)]
mod tests {
    use super::*;
    use egui::epaint::{TessellationOptions, Tessellator};
    use egui::{Rect, pos2};

    #[test]
    fn a_sliver_stays_within_its_bounds() {
        let corners = vec![pos2(10.0, 10.0), pos2(60.0, 10.0), pos2(60.0, 10.1)];
        let bounds = Rect::from_points(&corners).expand(3.0);
        let mut mesh = Mesh::default();
        Tessellator::new(1.0, TessellationOptions::default(), [1, 1], Vec::new())
            .tessellate_shape(filled(corners, Color32::RED), &mut mesh);
        assert!(!mesh.is_empty() && bounds.contains_rect(mesh.calc_bounds()));
    }
}
