//! The controls that crop a map: a drag on its image, and four fields.
//!
//! A crop is `[x, z, width, depth]` in samples, and `None` for the whole file.

use super::height_map_preview::SourceImage;
use crate::ui::{row, sentence_case, theme};
use egui::{
    Color32, CursorIcon, DragValue, Image, Rect, Response, Role, Sense, StrokeKind, Ui, Vec2,
    WidgetInfo, vec2,
};
use std::ops::RangeInclusive;

/// The minimum width and depth of a crop, in samples.
pub const MIN_SIDE: usize = 2;
/// A shorter drag, in points, is a click.
const MIN_DRAG: f32 = 4.0;
const CROPPED_OUT_TINT: Color32 = Color32::from_black_alpha(120);
const OUTLINE_WIDTH: f32 = 1.5;
const FIELD_WIDTH: f32 = 52.0;

/// Shows the uncropped image with the crop outlined. A drag on the image sets the crop.
pub fn crop_image(ui: &mut Ui, source: &SourceImage, height: f32, crop: &mut Option<[usize; 4]>) {
    let size = vec2(source.size[0] as f32, source.size[1] as f32);
    let (room, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::drag());
    let points_per_sample = (room.size() / size).min_elem();
    let rect = Rect::from_center_size(room.center(), size * points_per_sample);
    Image::new(&source.texture).paint_at(ui, rect);

    if let Some(dragged) = dragged_crop(ui, &response, rect, size) {
        *crop = Some(dragged);
    }
    if let Some(crop) = crop {
        let [x, z, width, depth] = crop.map(|samples| samples as f32);
        let kept = Rect::from_min_size(
            rect.min + vec2(x, z) * points_per_sample,
            vec2(width, depth) * points_per_sample,
        );
        let kept_uv = Rect::from_min_size((vec2(x, z) / size).to_pos2(), vec2(width, depth) / size);
        ui.painter().rect_filled(rect, 0.0, CROPPED_OUT_TINT);
        Image::new(&source.texture).uv(kept_uv).paint_at(ui, kept);
        ui.painter().rect_stroke(
            kept,
            0.0,
            (OUTLINE_WIDTH, theme::ACCENT),
            StrokeKind::Outside,
        );
    }
    response.on_hover_cursor(CursorIcon::Crosshair);
}

/// Returns the crop that is being dragged out, if any. The image has `size` samples, and covers
/// `rect` on the screen.
fn dragged_crop(ui: &Ui, response: &Response, rect: Rect, size: Vec2) -> Option<[usize; 4]> {
    let from = ui.input(|input| input.pointer.press_origin())?;
    let to = response.interact_pointer_pos()?;
    if !response.dragged() || from.distance(to) <= MIN_DRAG {
        return None;
    }

    let [from, to] = [from, to].map(|at| {
        ((at - rect.min) / rect.size() * size)
            .round()
            .clamp(Vec2::ZERO, size)
    });
    let first = from.min(to);
    let extent = (to - from).abs();
    if extent.min_elem() < MIN_SIDE as f32 {
        return None;
    }
    Some([first.x, first.y, extent.x, extent.y].map(|samples| samples as usize))
}

/// Shows the crop's four fields, and the button that removes the crop.
pub fn crop_rows(ui: &mut Ui, source: &SourceImage, crop: &mut Option<[usize; 4]>) {
    let [file_width, file_depth] = source.size.map(|side| side.max(MIN_SIDE));
    let unit = source.unit;
    let whole = [0, 0, file_width, file_depth];
    let [mut x, mut z, mut width, mut depth] = crop.unwrap_or(whole);
    row(
        ui,
        "Crop",
        &format!("The part of the map to keep, in {unit}. You can also drag on the picture above."),
        |ui, _| {
            ui.spacing_mut().item_spacing.x = theme::GAP / 2.0;
            ui.spacing_mut().button_padding.x = theme::GAP / 4.0;
            sample_field(
                ui,
                "x ",
                &sentence_case(&format!("{unit} to crop from the west edge")),
                &mut x,
                0..=file_width - MIN_SIDE,
            );
            sample_field(
                ui,
                "y ",
                &sentence_case(&format!("{unit} to crop from the north edge")),
                &mut z,
                0..=file_depth - MIN_SIDE,
            );
            sample_field(
                ui,
                "w ",
                "Width of the crop",
                &mut width,
                MIN_SIDE..=file_width - x,
            );
            sample_field(
                ui,
                "h ",
                "Depth of the crop",
                &mut depth,
                MIN_SIDE..=file_depth - z,
            );
        },
    );

    *crop = Some([x, z, width, depth]);
    row(ui, "", "", |ui, _| {
        if *crop == Some(whole) {
            ui.weak("Drag on the picture to crop it.");
            *crop = None;
        } else if ui.button("Use the whole file").clicked() {
            *crop = None;
        }
    });
}

/// Shows a narrow field for a number of samples. `name` is its tooltip.
pub fn sample_field(
    ui: &mut Ui,
    prefix: &str,
    name: &str,
    value: &mut usize,
    range: RangeInclusive<usize>,
) {
    let field = DragValue::new(value)
        .range(range)
        .prefix(prefix)
        .update_while_editing(false);
    let response = ui
        .add_sized([FIELD_WIDTH, theme::ROW_HEIGHT], field)
        .on_hover_text(name);
    response.widget_info(|| WidgetInfo::labeled(Role::SpinButton, true, name));
}
