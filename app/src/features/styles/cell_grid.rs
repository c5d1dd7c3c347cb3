//! A square grid that is painted with the pointer, with the front door in the middle of its bottom
//! row.

use crate::ui::theme;
use egui::{Align2, Color32, FontId, Pos2, Rect, Response, Role, Sense, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;

const CELL_SIDE: f32 = 30.0;
const CELL_CORNER_RADIUS: f32 = 2.0;
/// One frame's drag is sampled in this many steps, so that a fast drag skips no cell.
const DRAG_STEPS: u8 = 16;

/// Draws some cells, and returns them with those under the pressed pointer set to `paint`.
pub fn show<const SIDE: usize>(
    ui: &mut Ui,
    name: &str,
    cells: [[u8; SIDE]; SIDE],
    paint: u8,
    colour_of: impl Fn(u8) -> Color32,
) -> [[u8; SIDE]; SIDE] {
    let size = egui::Vec2::splat(CELL_SIDE * SIDE as f32);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, name));
    let stroke = stroke_points(&response);

    let mut painted = cells;
    for row in 0..SIDE {
        for column in 0..SIDE {
            let corner = rect.min + vec2(column as f32, row as f32) * CELL_SIDE;
            let cell = Rect::from_min_size(corner, egui::Vec2::splat(CELL_SIDE));
            if stroke.iter().any(|&point| cell.contains(point)) {
                painted[row][column] = paint;
            }
            ui.painter().rect_filled(
                cell.shrink(1.0),
                CELL_CORNER_RADIUS,
                colour_of(cells[row][column]),
            );
        }
    }
    ui.painter().text(
        rect.center_bottom() - vec2(0.0, CELL_SIDE / 2.0),
        Align2::CENTER_CENTER,
        Icon::DoorOpen.unicode(),
        FontId::proportional(theme::ICON_SIZE),
        theme::BACKDROP,
    );
    painted
}

/// Returns points along the path that the pressed pointer took in this frame.
fn stroke_points(response: &Response) -> Vec<Pos2> {
    let Some(end) = response.interact_pointer_pos() else {
        return Vec::new();
    };
    (0..=DRAG_STEPS)
        .map(|step| end - response.drag_delta() * f32::from(step) / f32::from(DRAG_STEPS))
        .collect()
}
