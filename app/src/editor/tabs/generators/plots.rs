//! What each level costs.

use crate::editor::study::{LevelStudy, Study};
use crate::editor::theme;
use crate::editor::widgets::{grouped, note, still_plot};
use egui_plot::{Bar, BarChart, GridMark, PlotPoint, Text};
use worldloom_runtime::weave::Level;

type Measure = fn(&LevelStudy) -> f64;

const MEASURES: [(&str, Measure); 3] = [
    ("Triangles", |level| level.mesh.triangle_count() as f64),
    ("Mesh bytes", |level| level.mesh.byte_count() as f64),
    ("Build time, microseconds", |level| {
        f64::from(level.inflate_seconds) * 1e6
    }),
];

pub fn show(ui: &mut egui::Ui, study: &Study) {
    let count = study.levels.len();
    let name = |level: &LevelStudy| {
        if let Level::Detail(number) = level.level {
            number.to_string()
        } else {
            "physics".into()
        }
    };
    ui.columns(MEASURES.len(), |columns| {
        for (ui, (title, measure)) in columns.iter_mut().zip(MEASURES) {
            note(ui, title);
            let (values, names): (Vec<f64>, Vec<String>) = study
                .levels
                .iter()
                .map(|level| (measure(level), name(level)))
                .unzip();
            let plot = still_plot(title, ui.available_height())
                .include_y(values.iter().copied().fold(1.0, f64::max) * 1.2)
                .x_grid_spacer(move |_| {
                    (0..count)
                        .map(|index| GridMark {
                            value: index as f64,
                            step_size: count as f64,
                        })
                        .collect()
                })
                .x_axis_formatter(move |mark, _| {
                    names.get(mark.value as usize).cloned().unwrap_or_default()
                });
            plot.show(ui, |plot| {
                let bars = values.iter().enumerate().map(|(index, &value)| {
                    Bar::new(index as f64, value)
                        .width(0.6)
                        .fill(theme::ACCENT)
                        .stroke(egui::Stroke::NONE)
                });
                plot.bar_chart(BarChart::new(title, bars.collect()).allow_hover(false));
                for (index, &value) in values.iter().enumerate() {
                    let figure = if value < 10.0 && value.fract() > 0.0 {
                        format!("{value:.1}")
                    } else {
                        grouped(value as usize)
                    };
                    plot.text(
                        Text::new(title, PlotPoint::new(index as f64, value), figure)
                            .anchor(egui::Align2::CENTER_BOTTOM)
                            .color(theme::TEXT),
                    );
                }
            });
        }
    });
}
