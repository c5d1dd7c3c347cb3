//! The ground along the dragged line, as a plot under the canvas.

use crate::editor::command::Command;
use crate::editor::widgets::{icon_button, still_plot};
use crate::editor::{Editor, theme};
use egui::{Align, Layout, Ui};
use egui_plot::Line;
use lucide_icons::Icon;

const STEPS: usize = 400;

pub fn panel(ui: &mut Ui, editor: &Editor, commands: &mut Vec<Command>) {
    // Opening in the middle of the first drag would move the map under the pointer.
    let is_shown = editor.workspace.active_tool() == crate::editor::command::Tool::Profile;
    let line = editor.workspace.shown_profile();
    if !is_shown && line.is_none() {
        return;
    }
    let panel = egui::Panel::bottom("profile")
        .exact_size(180.0)
        .resizable(false)
        .frame(theme::frame(theme::BAR, 12, 6));
    panel.show(ui, |ui| {
        let samples = line.and_then(|[from_m, to_m]| {
            editor.canvases.read_draft(|world| {
                let places = (0..=STEPS).map(|step| from_m.lerp(to_m, step as f32 / STEPS as f32));
                let sample = |at_m| {
                    [
                        from_m.distance(at_m),
                        world.parts.ground.height_at(at_m),
                        world.water_level_m(at_m),
                    ]
                };
                places
                    .filter(|&at_m| world.parts.ground.contains(at_m))
                    .map(sample)
                    .collect::<Vec<_>>()
            })
        });
        match samples.filter(|samples| samples.len() > 1) {
            Some(samples) => plot(ui, &samples, commands),
            None => {
                _ = ui.centered_and_justified(|ui| {
                    ui.weak("Drag a line across the land to see its profile here.")
                })
            }
        }
    });
}

/// Each sample is a distance, the ground's height there, and the water's.
fn plot(ui: &mut Ui, samples: &[[f32; 3]], commands: &mut Vec<Command>) {
    let (low_m, high_m) = samples
        .iter()
        .fold((f32::MAX, f32::MIN), |(low, high), it| {
            (low.min(it[1]), high.max(it[1]))
        });
    let slopes = samples.windows(2).map(|pair| {
        (pair[1][1] - pair[0][1])
            .abs()
            .atan2(pair[1][0] - pair[0][0])
    });
    let (length_m, steepest) = (
        samples[samples.len() - 1][0] - samples[0][0],
        slopes.fold(0.0, f32::max).to_degrees(),
    );
    ui.allocate_ui_with_layout(egui::vec2(ui.available_width(), theme::ROW_HEIGHT), Layout::right_to_left(Align::Center), |ui| {
        let close = icon_button(ui, Icon::X, "Remove the profile line", theme::ROW_HEIGHT, false);
        commands.extend(close.clicked().then_some(Command::SetProfile(None)));
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.label(format!("A to B: {length_m:.0} m long, from {low_m:.0} to {high_m:.0} m high, {steepest:.0}° at its steepest"))
        });
    });
    let floor_m = low_m - (high_m - low_m).max(10.0) * 0.1;
    let line = |name, height_m: fn(&[f32; 3]) -> f32, colour| {
        let points: Vec<[f64; 2]> = samples
            .iter()
            .map(|sample| [sample[0].into(), height_m(sample).into()])
            .collect();
        Line::new(name, points)
            .color(colour)
            .fill(floor_m)
            .fill_alpha(1.0)
            .allow_hover(false)
    };
    still_plot("profile", ui.available_height())
        .show_axes(true)
        .show_grid([false, true])
        .include_y(floor_m)
        .include_y(low_m + 10.0)
        .set_margin_fraction(egui::vec2(0.0, 0.04))
        .y_grid_spacer(move |_| super::histogram::height_marks(floor_m, high_m.max(low_m + 10.0)))
        .y_axis_min_width(48.0)
        .x_axis_formatter(|mark, _| format!("{} m", mark.value))
        .y_axis_formatter(|mark, _| format!("{} m", mark.value))
        .show(ui, |plot| {
            plot.line(line(
                "Water",
                |sample| sample[1].max(sample[2]),
                theme::WATER,
            ));
            plot.line(line("Ground", |sample| sample[1], theme::LAND));
        });
}
