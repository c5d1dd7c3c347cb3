//! Draws the markers, the areas and the paths in the 3D view, where nothing is built for them. The
//! map draws its own.

use crate::canvas::{Surface, Tool, ToolContext, ToolInfo};
use crate::ui::in_reading_order;
use crate::ui::theme::{self, GAMEPLAY};
use egui::{Align2, FontId, Pos2, vec2};
use glam::{Vec2, Vec3, Vec3Swizzles};
use lucide_icons::Icon;
use worldloom_runtime::world::layout::{flat, flattened};

/// Sizes, in points.
const LINE_WIDTH: f32 = 2.0;
const HEAD_RADIUS: f32 = 5.0;
const FACING_LENGTH: f32 = 16.0;
const NAME_OFFSET: egui::Vec2 = vec2(0.0, -10.0);
const NAME_MARGIN: f32 = 3.0;
/// A name is shown only below this scale, in metres per point.
const MAX_NAME_SCALE: f32 = 1.5;

pub struct GameplayOverlay;

impl Tool for GameplayOverlay {
    fn info(&self) -> ToolInfo {
        ToolInfo::new("Gameplay overlay", Icon::MapPin)
    }

    fn draw(&self, context: &ToolContext<'_>) {
        let surface = context.surface;
        if !surface.is_3d() {
            return;
        }
        let layout = &context.world.parts.layout;
        for area in &layout.areas {
            let mut corners_m = flattened(&area.points);
            corners_m.extend(corners_m.first().copied());
            surface.draw_draped(&corners_m, LINE_WIDTH, GAMEPLAY);
        }
        for path in &layout.paths {
            surface.draw_draped(&flattened(&path.points), LINE_WIDTH, GAMEPLAY);
        }
        for marker in &layout.markers {
            let at_m = flat(marker.position);
            let scale = surface.metres_per_point(at_m);
            let ahead_m = at_m + Vec2::from(marker.facing) * FACING_LENGTH * scale;
            surface.draw_line([at_m, ahead_m], LINE_WIDTH, GAMEPLAY);
            let Some(at) = draw_pin(surface, marker.position.into()) else {
                continue;
            };
            if scale < MAX_NAME_SCALE {
                let font = FontId::proportional(theme::SMALL_FONT);
                let text = surface.painter.layout_no_wrap(
                    in_reading_order(&marker.name),
                    font,
                    theme::TEXT,
                );
                let rect = Align2::CENTER_BOTTOM.anchor_size(at + NAME_OFFSET, text.size());
                surface
                    .painter
                    .rect_filled(rect.expand(NAME_MARGIN), NAME_MARGIN, theme::BAR);
                surface.painter.galley(rect.min, text, theme::TEXT);
            }
        }
    }
}

/// Draws a line from the ground to a marker's own height, and returns where its head is.
fn draw_pin(surface: &Surface<'_>, position: Vec3) -> Option<Pos2> {
    let foot = surface.screen_position(position.xz())?;
    let head = surface.project(position)?;
    surface
        .painter
        .line_segment([foot, head], (LINE_WIDTH / 2.0, GAMEPLAY));
    surface
        .painter
        .circle(head, HEAD_RADIUS, GAMEPLAY, (LINE_WIDTH, theme::BACKDROP));
    Some(head)
}
