//! The look that the editor's charts share.

use egui_plot::Plot;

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
