//! Controls for a colour: a field for its hex code, and a swatch that opens sliders.

use super::rows::row;
use super::theme;
use egui::ecolor::HsvaGamma;
use egui::{Button, Color32, Popup, PopupCloseBehavior, Role, Slider, TextEdit, Ui, WidgetInfo};
use worldloom_runtime::geometry::Colour;

const SWATCH_SIDE: f32 = 20.0;
const SLIDER_WIDTH: f32 = 160.0;

/// Shows a field for a hex colour such as `#a0522d`, where the `#` is optional. Returns the new
/// colour when a valid one is typed.
pub fn hex_row(ui: &mut Ui, colour: Colour) -> Option<Colour> {
    row(
        ui,
        "Hex",
        "Type a colour as a hex code, such as #a0522d.",
        |ui, label_id| {
            // While the field has the focus, keep its text even if that does not parse yet.
            let id = ui.scope_id().with("hex");
            let has_focus = ui.memory(|memory| memory.has_focus(id));
            let mut text = match ui.data(|data| data.get_temp::<String>(id)) {
                Some(typed) if has_focus => typed,
                _ => colour.to_string(),
            };

            let field = TextEdit::singleline(&mut text)
                .id(id)
                .desired_width(theme::VALUE_WIDTH)
                .margin(theme::FIELD_MARGIN);
            let is_changed = ui.add(field).labelled_by(label_id).changed();
            ui.data_mut(|data| data.insert_temp(id, text.clone()));
            if !is_changed {
                return None;
            }
            let digits = text.trim().trim_start_matches('#');
            format!("#{digits}").parse().ok()
        },
    )
}

/// Shows a swatch that opens a colour picker. Returns the new colour when it changes.
pub fn colour_button(ui: &mut Ui, name: &str, colour: Colour) -> Option<Colour> {
    let button = Button::new("")
        .fill(theme::colour(colour))
        .min_size(egui::Vec2::splat(SWATCH_SIDE));
    let swatch = ui.add(button);
    swatch.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));

    let popup = Popup::from_toggle_button_response(&swatch)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .show(|ui| {
            let from_sliders = hsv_sliders(ui, colour);
            let typed = hex_row(ui, colour);
            from_sliders.or(typed)
        });
    swatch.on_hover_text(name);
    popup?.inner
}

fn hsv_sliders(ui: &mut Ui, colour: Colour) -> Option<Colour> {
    // Remember the HSV values, since converting a grey back from RGB would lose its hue.
    let id = ui.scope_id().with("hsv");
    let mut hsv = match ui.data(|data| data.get_temp::<HsvaGamma>(id)) {
        Some(remembered) if from_hsv(remembered) == colour => remembered,
        _ => theme::colour(colour).into(),
    };

    ui.spacing_mut().slider_width = SLIDER_WIDTH;
    let mut is_changed = false;
    for (label, value) in [
        ("Hue", &mut hsv.h),
        ("Saturation", &mut hsv.s),
        ("Brightness", &mut hsv.v),
    ] {
        let slider = Slider::new(value, 0.0..=1.0).show_value(false);
        let response = row(ui, label, label, |ui, label_id| {
            ui.add(slider).labelled_by(label_id)
        });
        is_changed |= response.changed();
    }
    ui.data_mut(|data| data.insert_temp(id, hsv));
    is_changed.then_some(from_hsv(hsv))
}

fn from_hsv(hsv: HsvaGamma) -> Colour {
    let rgb = Color32::from(hsv);
    Colour([rgb.r(), rgb.g(), rgb.b()])
}
