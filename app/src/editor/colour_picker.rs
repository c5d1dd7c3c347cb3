//! Picking a colour. Each returns the colour if it was changed.

use super::theme;
use super::widgets::row;
use egui::ecolor::HsvaGamma;
use egui::{Popup, PopupCloseBehavior, Slider, Ui};
use worldloom_runtime::geometry::Colour;

pub fn hex_row(ui: &mut Ui, colour: Colour) -> Option<Colour> {
    row(
        ui,
        "Hex",
        "Any other colour, such as #a0522d.",
        |ui, label| {
            let id = ui.scope_id().with("hex");
            let draft = ui
                .data(|data| data.get_temp::<String>(id))
                .filter(|_| ui.memory(|memory| memory.has_focus(id)));
            let mut text = draft.unwrap_or_else(|| colour.to_string());
            let changed = ui
                .add(
                    egui::TextEdit::singleline(&mut text)
                        .id(id)
                        .desired_width(theme::VALUE_WIDTH)
                        .margin(4.0),
                )
                .labelled_by(label)
                .changed();
            ui.data_mut(|data| data.insert_temp(id, text.clone()));
            format!("#{}", text.trim().trim_start_matches('#'))
                .parse()
                .ok()
                .filter(|_| changed)
        },
    )
}

/// A swatch that opens a picker.
pub fn colour_button(ui: &mut Ui, name: &str, colour: Colour) -> Option<Colour> {
    let swatch = ui.add(
        egui::Button::new("")
            .fill(theme::colour(colour))
            .min_size(egui::vec2(20.0, 20.0)),
    );
    swatch.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, name));
    let popup = Popup::from_toggle_button_response(&swatch)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let picked = popup.show(|ui| sliders(ui, colour).or(hex_row(ui, colour)));
    swatch.on_hover_text(name);
    picked?.inner
}

fn sliders(ui: &mut Ui, colour: Colour) -> Option<Colour> {
    let as_colour = |hsv: HsvaGamma| {
        Colour(std::array::from_fn(|channel| {
            egui::Color32::from(hsv)[channel]
        }))
    };
    // Remembered, since a grey has no hue to come back to.
    let (id, mut is_changed) = (ui.scope_id().with("hsv"), false);
    let remembered = ui
        .data(|data| data.get_temp::<HsvaGamma>(id))
        .filter(|&hsv| as_colour(hsv) == colour);
    let mut hsv = remembered.unwrap_or_else(|| theme::colour(colour).into());
    ui.spacing_mut().slider_width = 160.0;
    for (label, value) in [
        ("Hue", &mut hsv.h),
        ("Saturation", &mut hsv.s),
        ("Brightness", &mut hsv.v),
    ] {
        is_changed |= row(ui, label, label, |ui, id| {
            ui.add(Slider::new(value, 0.0..=1.0).show_value(false))
                .labelled_by(id)
        })
        .changed();
    }
    ui.data_mut(|data| data.insert_temp(id, hsv));
    is_changed.then(|| as_colour(hsv))
}
