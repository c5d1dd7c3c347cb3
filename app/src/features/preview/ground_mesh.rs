//! The 3D tab's "Ground mesh" section: the options of the terrain mesh, which splits and merges
//! triangles as the camera moves, and plots of what that costs.

use crate::canvas::HISTORY_LENGTH;
use crate::render::{GroundOptions, GroundReport};
use crate::ui::{self, check_row, counted, grouped, note, parameter_row, row, still_plot, theme};
use egui::{Color32, RichText, Ui};
use egui_plot::Line;

const PLOT_HEIGHT: f32 = 48.0;
const BYTES_PER_KB: usize = 1000;

/// One line of a plot.
struct Series {
    name: &'static str,
    colour: Color32,
    value: fn(&GroundReport) -> usize,
}

const TRIANGLES: Series = Series {
    name: "Triangles",
    colour: theme::LAND,
    value: |report| report.triangles,
};
const SPLITS: Series = Series {
    name: "Splits",
    colour: theme::ACCENT,
    value: |report| report.work.splits,
};
const MERGES: Series = Series {
    name: "Merges",
    colour: theme::WATER,
    value: |report| report.work.merges,
};

/// Shows the section. `reports` cover the recent frames in which the mesh changed, oldest first.
pub fn section(ui: &mut Ui, options: &mut GroundOptions, reports: &[GroundReport]) {
    ui::section(ui, "Ground mesh");
    goal_rows(ui, options);
    switch_rows(ui, options);
    cost_plots(ui, reports);
}

/// Shows the choice between a pixel error and a triangle budget, and the value of the chosen limit.
fn goal_rows(ui: &mut Ui, options: &mut GroundOptions) {
    let help = "As the camera moves, the mesh is refined to meet either a maximum error on screen \
                or a triangle budget.";
    row(ui, "Aim for", help, |ui, _| {
        ui.selectable_value(&mut options.has_budget, false, "Pixel error");
        ui.selectable_value(&mut options.has_budget, true, "Budget");
    });

    let limit = if options.has_budget {
        GroundOptions::BUDGET
    } else {
        GroundOptions::ERROR
    };
    if let Some(value) = parameter_row(ui, &limit, options, None) {
        limit.set(options, value);
    }
}

fn switch_rows(ui: &mut Ui, options: &mut GroundOptions) {
    let help = "New vertices slide into place instead of popping.";
    if let Some(is_on) = check_row(ui, "Morph", help, options.morphs) {
        options.morphs = is_on;
    }

    let help = "Colours each triangle by its subdivision level. Triangles out of view are grey.";
    if let Some(is_on) = check_row(ui, "Wireframe", help, options.shows_wireframe) {
        options.shows_wireframe = is_on;
    }

    let help = "Stops updating the mesh, so that you can inspect it from another viewpoint.";
    if let Some(is_on) = check_row(ui, "Freeze", help, options.is_frozen) {
        options.is_frozen = is_on;
    }
}

fn cost_plots(ui: &mut Ui, reports: &[GroundReport]) {
    let Some(last) = reports.last() else { return };
    plot(ui, reports, &[TRIANGLES]);
    plot(ui, reports, &[SPLITS, MERGES]);

    let triangles = counted(last.triangles, "triangle");
    note(ui, format!("{triangles}, within {:.1} px", last.error_px));

    let last_upload = reports.iter().rfind(|report| report.sent_bytes > 0);
    let sent_bytes = last_upload.map_or(0, |report| report.sent_bytes);
    let sent_kb = grouped(sent_bytes.div_ceil(BYTES_PER_KB));
    note(ui, format!("The last change sent {sent_kb} kB to the GPU."));
}

/// Shows a legend with each line's peak, over a plot whose newest frame is at the right.
fn plot(ui: &mut Ui, reports: &[GroundReport], lines: &[Series]) {
    ui.horizontal(|ui| {
        for series in lines {
            let peak = reports.iter().map(series.value).max().unwrap_or(0);
            let legend = format!("{}, up to {}", series.name, grouped(peak));
            ui.label(RichText::new(legend).small().color(series.colour));
        }
    });

    still_plot(lines[0].name, PLOT_HEIGHT)
        .show_axes(false)
        .include_x(0.0)
        .include_x(HISTORY_LENGTH as f64)
        .include_y(0.0)
        .include_y(1.0)
        .show(ui, |plot| {
            for series in lines {
                plot.line(series.line(reports));
            }
        });
}

impl Series {
    fn line(&self, reports: &[GroundReport]) -> Line<'static> {
        let first_frame = HISTORY_LENGTH.saturating_sub(reports.len());
        let points: Vec<[f64; 2]> = (first_frame..)
            .zip(reports)
            .map(|(frame, report)| [frame as f64, (self.value)(report) as f64])
            .collect();
        Line::new(self.name, points)
            .color(self.colour)
            .fill(0.0)
            .allow_hover(false)
    }
}
