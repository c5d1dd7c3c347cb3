//! How the ground's mesh follows the camera, and what that costs.

use crate::canvas::REPORTS_KEPT;
use crate::editor::command::Command;
use crate::editor::widgets::{
    check_row, counted, grouped, note, parameter_row, row, section, still_plot,
};
use crate::editor::{Editor, theme};
use crate::render::{GroundOptions, GroundReport};
use egui::{RichText, Ui};

type Series = (&'static str, egui::Color32, fn(&GroundReport) -> usize);

pub fn show(ui: &mut Ui, editor: &Editor, commands: &mut Vec<Command>) {
    section(ui, "Ground mesh");
    let mut options = editor.workspace.ground;
    row(
        ui,
        "Aim for",
        "The mesh follows the camera, to keep to one of these.",
        |ui, _| {
            ui.selectable_value(&mut options.has_budget, false, "Pixel error");
            ui.selectable_value(&mut options.has_budget, true, "Budget");
        },
    );
    let limit = if options.has_budget {
        GroundOptions::BUDGET
    } else {
        GroundOptions::ERROR
    };
    options = parameter_row(ui, &limit, &options, None).unwrap_or(options);
    for (label, help, is_on) in [
        (
            "Morph",
            "New vertices slide into place instead of popping.",
            &mut options.morphs,
        ),
        (
            "Wireframe",
            "Colours each triangle by its level. Those out of view are grey.",
            &mut options.shows_wireframe,
        ),
        (
            "Freeze",
            "Keeps the mesh that was made for this view, while you look at it from elsewhere.",
            &mut options.is_frozen,
        ),
    ] {
        *is_on = check_row(ui, label, help, *is_on).unwrap_or(*is_on);
    }
    commands
        .extend((options != editor.workspace.ground).then_some(Command::SetGroundOptions(options)));

    let reports = editor.canvases.ground_reports();
    let Some(last) = reports.last() else { return };
    plot(
        ui,
        &reports,
        &[("Triangles", theme::LAND, |report| report.triangles)],
    );
    plot(
        ui,
        &reports,
        &[
            ("Splits", theme::ACCENT, |report| report.work.splits),
            ("Merges", theme::WATER, |report| report.work.merges),
        ],
    );
    let sent = grouped(
        reports
            .iter()
            .rfind(|report| report.sent_bytes > 0)
            .map_or(0, |it| it.sent_bytes.div_ceil(1000)),
    );
    note(
        ui,
        format!(
            "{}, within {:.1} px",
            counted(last.triangles, "triangle"),
            last.error_px
        ),
    );
    note(ui, format!("The last change sent {sent} kB to the GPU."));
}

/// Over the latest frames.
fn plot(ui: &mut Ui, reports: &[GroundReport], series: &[Series]) {
    ui.horizontal(|ui| {
        for (name, colour, value) in series {
            let most = grouped(reports.iter().map(value).max().unwrap_or(0));
            ui.label(
                RichText::new(format!("{name}, up to {most}"))
                    .small()
                    .color(*colour),
            );
        }
    });
    let plot = still_plot(series[0].0, 48.0)
        .show_axes(false)
        .include_x(0.0)
        .include_x(REPORTS_KEPT as f64)
        .include_y(0.0)
        .include_y(1.0);
    plot.show(ui, |plot| {
        for &(name, colour, value) in series {
            let frames = (REPORTS_KEPT - reports.len()..).zip(reports);
            let points: Vec<[f64; 2]> = frames
                .map(|(frame, report)| [frame as f64, value(report) as f64])
                .collect();
            plot.line(
                egui_plot::Line::new(name, points)
                    .color(colour)
                    .fill(0.0)
                    .allow_hover(false),
            );
        }
    });
}
