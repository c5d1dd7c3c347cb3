//! Draws markers over the model in the Props tab's large view: its centre of mass, and the points
//! where parts can attach. A point that already holds a part is blue, and a free one white.

use crate::features::props::state::GalleryState;
use crate::ui::theme;
use egui::{Align2, Color32, FontId, Painter, Pos2};
use glam::Vec3;
use lucide_icons::Icon;
use worldloom_authoring::breed::{BredModel, PlacedPoint};

// Sizes on screen, in egui points.
const ATTACHMENT_RADIUS: f32 = 4.0;
const ATTACHMENT_OUTLINE: f32 = 1.5;
const CENTRE_RADIUS: f32 = 10.0;
const CENTRE_ICON_SIZE: f32 = 18.0;

/// Draws the markers that are switched on. `to_screen` projects a point from model space.
pub fn draw(
    painter: &Painter,
    model: &BredModel,
    state: &GalleryState,
    to_screen: impl Fn(Vec3) -> Pos2,
) {
    if state.shows_points {
        let outline = (ATTACHMENT_OUTLINE, theme::BACKDROP);
        for &PlacedPoint { position, is_taken } in &model.points {
            let fill = if is_taken {
                theme::WATER
            } else {
                Color32::WHITE
            };
            painter.circle(to_screen(position), ATTACHMENT_RADIUS, fill, outline);
        }
    }

    if state.shows_centre {
        let centre = to_screen(model.mass.centre);
        painter.circle_filled(centre, CENTRE_RADIUS, theme::BACKDROP);
        painter.text(
            centre,
            Align2::CENTER_CENTER,
            Icon::Crosshair.unicode(),
            FontId::proportional(CENTRE_ICON_SIZE),
            theme::ACCENT,
        );
    }
}
