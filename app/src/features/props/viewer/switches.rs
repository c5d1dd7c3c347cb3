//! The bar under the Props tab's large view, which switches its markers on and off.

use crate::features::props::state::GalleryState;
use crate::ui::{small_icon_button, theme};
use egui::{Panel, Ui};
use lucide_icons::Icon;

pub fn switches_panel(ui: &mut Ui, state: &mut GalleryState) {
    Panel::bottom("viewer switches")
        .frame(theme::frame(theme::BAR, 8, 6))
        .show(ui, |ui| ui.horizontal_wrapped(|ui| switches(ui, state)));
}

fn switches(ui: &mut Ui, state: &mut GalleryState) {
    ui.toggle_value(&mut state.shows_points, "Points")
        .on_hover_text("Show the attachment points. Free ones are white.");
    ui.toggle_value(&mut state.shows_centre, "Centre of mass")
        .on_hover_text("Show where it balances");
    ui.toggle_value(&mut state.shows_density, "Density")
        .on_hover_text("Colour the parts from pale for light to dark for heavy");

    if state.drop.is_some() && small_icon_button(ui, Icon::X, "Leave the keyhole").clicked() {
        state.drop = None;
    }
}
