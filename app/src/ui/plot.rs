//! The look that the editor's charts share.

use super::theme;
use egui::{Atom, AtomExt, Rect, RichText, TextWrapMode, Ui, Vec2, WidgetAtom, vec2};
use egui_plot::Plot;
use worldloom_runtime::geometry::Colour;

/// Creates a read-only plot, which cannot be zoomed or dragged and shows only its X axis.
pub fn still_plot(name: &str, height: f32) -> Plot<'static> {
    Plot::new(name)
        .height(height)
        .allow_zoom(false)
        .allow_drag(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .show_grid(false)
        .show_axes([true, false])
        .show_x(false)
        .show_y(false)
}

/// Shows a dot of a colour and what it stands for, as one word of a wrapping row.
pub fn legend_entry(ui: &mut Ui, colour: Colour, name: &str) {
    const SWATCH_SIDE: f32 = 10.0;
    const SWATCH_ROUNDING: f32 = 2.0;

    let room = Atom::default().atom_size(Vec2::splat(SWATCH_SIDE));
    let entry = WidgetAtom::new((room, RichText::new(name).small().weak()));
    let rect = entry.wrap_mode(TextWrapMode::Extend).show(ui).response.rect;
    let centre = rect.left_center() + vec2(SWATCH_SIDE / 2.0, 0.0);
    let swatch = Rect::from_center_size(centre, Vec2::splat(SWATCH_SIDE));
    ui.painter()
        .rect_filled(swatch, SWATCH_ROUNDING, theme::colour(colour));
}
