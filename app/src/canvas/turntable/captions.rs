//! Draws the captions on the turntable, the preview of a single generator. Each caption gives a
//! model's level of detail and its triangle count.

use super::model_scene::{ShownLevel, is_long};
use crate::canvas::gl_view::project_point;
use crate::document::generator_preview::LodPreview;
use crate::render::Camera;
use crate::ui::{counted, sentence_case, theme};
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, vec2};
use glam::Vec3;

/// The gap between a single model's caption and the bottom of the canvas, in points.
const BOTTOM_MARGIN: f32 = 24.0;
/// How far a long model's caption is from its left end, in widths of the model.
const LEFT_OFFSET: f32 = 0.06;
/// How far any other model's caption is in front of its middle, in depths of the model.
const FRONT_OFFSET: f32 = 0.7;
const PADDING: egui::Vec2 = vec2(6.0, 3.0);
const CORNER_RADIUS: f32 = 4.0;
const BACKGROUND: Color32 = Color32::from_black_alpha(170);

/// Draws the caption of a model that is shown alone, at the bottom of the canvas.
pub fn draw_at_bottom(painter: &Painter, rect: Rect, level: &LodPreview) {
    let anchor = rect.center_bottom() - vec2(0.0, BOTTOM_MARGIN);
    draw(painter, level, anchor, Align2::CENTER_BOTTOM);
}

/// Draws the caption of one of several models: to the left of a long model, such as a wall, and in
/// front of any other.
pub fn draw_beside_model(painter: &Painter, rect: Rect, camera: &Camera, shown: &ShownLevel<'_>) {
    let bounds = shown.placed.bounds;
    let ground_m = shown.placed.origin.y;
    let (point, align) = if is_long(bounds) {
        let left = bounds.min.with_y(ground_m) - Vec3::X * bounds.size().x * LEFT_OFFSET;
        (left, Align2::RIGHT_BOTTOM)
    } else {
        let front = bounds.centre().with_y(ground_m) + Vec3::Z * bounds.size().z * FRONT_OFFSET;
        (front, Align2::CENTER_TOP)
    };
    if let Some(anchor) = project_point(camera, rect, point) {
        draw(painter, shown.level, anchor, align);
    }
}

fn draw(painter: &Painter, level: &LodPreview, anchor: Pos2, align: Align2) {
    let text = format!(
        "{} · {}",
        sentence_case(&level.level.to_string()),
        counted(level.mesh.triangle_count(), "triangle")
    );
    let galley = painter.layout_no_wrap(text, FontId::proportional(theme::SMALL_FONT), theme::TEXT);
    let text_rect = align.anchor_size(anchor, galley.size());
    painter.rect_filled(text_rect.expand2(PADDING), CORNER_RADIUS, BACKGROUND);
    painter.galley(text_rect.min, galley, theme::TEXT);
}
