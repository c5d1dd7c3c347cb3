//! Draws the map's display list with egui: rivers, borders, towns and labels.

use super::to_egui;
use crate::ui::in_reading_order;
use egui::{Color32, FontId, Galley, Painter, Pos2, Shape, Stroke, vec2};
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
            let points = points.into_iter().map(place).collect();
            painter.add(Shape::convex_polygon(
                points,
                to_colour(colour),
                Stroke::NONE,
            ));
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
