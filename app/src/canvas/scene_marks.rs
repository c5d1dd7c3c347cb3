//! Draws two overlays on the 3D view: the wipe, a draggable line that splits the view between two
//! levels of detail, and the frustum of the camera at which the ground mesh was frozen.

use super::gl_view::project_point;
use crate::render::Camera;
use crate::ui::theme;
use egui::{Align2, Color32, CursorIcon, FontId, Painter, Pos2, Rect, Sense, Ui, vec2};
use glam::Vec2;

/// The distance from the wipe's line within which it can be grabbed, in points.
const WIPE_REACH: f32 = 8.0;
/// The least distance from the line to either edge, as a fraction of the width.
const WIPE_MARGIN: f32 = 0.02;
const WIPE_LINE_WIDTH: f32 = 2.0;
const WIPE_LABEL_SIZE: egui::Vec2 = vec2(128.0, theme::ROW_HEIGHT);
const WIPE_LABEL_CORNER: f32 = 4.0;
const WIPE_LABEL_FONT: f32 = 13.0;
/// The length of the drawn frustum, as a fraction of the distance to the camera's target.
const FRUSTUM_LENGTH: f32 = 0.3;
const FRUSTUM_LINE_WIDTH: f32 = 1.5;

/// Draws the line between two levels of detail. Dragging it changes `position`, which is a fraction
/// of the width.
pub fn wipe_line(ui: &Ui, rect: Rect, position: &mut f32, [left_level, right_level]: [u8; 2]) {
    let x = rect.left() + rect.width() * *position;
    let grip = Rect::from_x_y_ranges(x - WIPE_REACH..=x + WIPE_REACH, rect.y_range());
    let response = ui
        .interact(grip, ui.scope_id().with("wipe"), Sense::drag())
        .on_hover_cursor(CursorIcon::ResizeHorizontal);
    *position += response.drag_delta().x / rect.width();
    *position = position.clamp(WIPE_MARGIN, 1.0 - WIPE_MARGIN);

    let painter = ui.painter_at(rect);
    let label_centre = Pos2::new(x, rect.top() + theme::ROW_HEIGHT);
    painter.vline(x, rect.y_range(), (WIPE_LINE_WIDTH, Color32::WHITE));
    painter.rect_filled(
        Rect::from_center_size(label_centre, WIPE_LABEL_SIZE),
        WIPE_LABEL_CORNER,
        theme::BAR,
    );
    painter.text(
        label_centre,
        Align2::CENTER_CENTER,
        format!("Level {left_level}  |  Level {right_level}"),
        FontId::proportional(WIPE_LABEL_FONT),
        theme::TEXT,
    );
}

/// Draws the frustum of `frozen` as a wireframe pyramid, seen from `camera`.
pub fn draw_frustum(painter: &Painter, rect: Rect, camera: &Camera, frozen: &Camera) {
    let tip = frozen.eye();
    let length_m = frozen.distance_m * FRUSTUM_LENGTH;
    let corners = [
        Vec2::new(-1.0, -1.0),
        Vec2::new(1.0, -1.0),
        Vec2::new(1.0, 1.0),
        Vec2::new(-1.0, 1.0),
    ]
    .map(|corner| tip + frozen.ray(corner, rect.aspect_ratio()) * length_m);

    for (index, &corner) in corners.iter().enumerate() {
        let next_corner = corners[(index + 1) % corners.len()];
        for end in [tip, next_corner] {
            if let Some(from) = project_point(camera, rect, corner)
                && let Some(to) = project_point(camera, rect, end)
            {
                painter.line_segment([from, to], (FRUSTUM_LINE_WIDTH, theme::ACCENT));
            }
        }
    }
}
