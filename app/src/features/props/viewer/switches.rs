//! The bar under the Props tab's large view of a model, with toggles for the view's overlays.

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
        .on_hover_text("Show the points where parts attach. Unused points are white.");
    ui.toggle_value(&mut state.shows_centre, "Centre of mass")
        .on_hover_text("Show the model's centre of mass");
    ui.toggle_value(&mut state.shows_density, "Density")
        .on_hover_text("Colour the parts by density: the denser, the darker");

    // A drop is a replay of the keyhole test, in which the model falls on a plate with a hole.
    if state.drop.is_some() && small_icon_button(ui, Icon::X, "Close the keyhole test").clicked() {
        state.drop = None;
    }
}
