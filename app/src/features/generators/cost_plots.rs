//! Bar charts of what each level of detail of the open generator costs: triangles, memory and time.

use crate::document::generator_preview::{GeneratorPreview, LodPreview};
use crate::ui::{grouped, note, still_plot, theme};
use egui::{Align2, Stroke, Ui};
use egui_plot::{Bar, BarChart, GridMark, PlotPoint, PlotUi, Text};
use worldloom_runtime::weave::Level;

/// A chart is this many times as tall as its tallest bar, to leave room for the labels.
const HEADROOM: f64 = 1.2;
/// A bar's width, as a fraction of the distance between bars.
const BAR_WIDTH: f64 = 0.6;
/// Smaller values are shown with one decimal.
const MAX_VALUE_WITH_DECIMAL: f64 = 10.0;
const MICROSECONDS_PER_SECOND: f64 = 1e6;

/// What one chart shows.
struct Cost {
    title: &'static str,
    measure: fn(&LodPreview) -> f64,
}

const COSTS: [Cost; 3] = [
    Cost {
        title: "Triangles",
        measure: |level| level.mesh.triangle_count() as f64,
    },
    Cost {
        title: "Mesh bytes",
        measure: |level| level.mesh.byte_count() as f64,
    },
    Cost {
        title: "Build time, microseconds",
        measure: |level| f64::from(level.inflate_seconds) * MICROSECONDS_PER_SECOND,
    },
];

/// Shows the charts side by side. `preview` is the generator, built at every level.
pub fn show(ui: &mut Ui, preview: &GeneratorPreview) {
    ui.columns(COSTS.len(), |columns| {
        for (ui, cost) in columns.iter_mut().zip(&COSTS) {
            note(ui, cost.title);
            chart(ui, cost, &preview.levels);
        }
    });
}

fn chart(ui: &mut Ui, cost: &Cost, levels: &[LodPreview]) {
    let values: Vec<f64> = levels.iter().map(cost.measure).collect();
    let tallest = values.iter().copied().fold(1.0, f64::max);
    let names: Vec<String> = levels.iter().map(|level| axis_name(level.level)).collect();
    let bar_count = levels.len();

    still_plot(cost.title, ui.available_height())
        .include_y(tallest * HEADROOM)
        .x_grid_spacer(move |_| mark_for_each_bar(bar_count))
        .x_axis_formatter(move |mark, _| {
            names.get(mark.value as usize).cloned().unwrap_or_default()
        })
        .show(ui, |plot| draw_bars(plot, cost.title, &values));
}

fn axis_name(level: Level) -> String {
    match level {
        Level::Detail(number) => number.to_string(),
        Level::Physics => "physics".into(),
    }
}

fn mark_for_each_bar(bar_count: usize) -> Vec<GridMark> {
    (0..bar_count)
        .map(|index| GridMark {
            value: index as f64,
            step_size: bar_count as f64,
        })
        .collect()
}

/// Draws a bar for each value, labelled with the value.
fn draw_bars(plot: &mut PlotUi<'_>, title: &str, values: &[f64]) {
    let bars = values.iter().enumerate().map(|(index, &value)| {
        Bar::new(index as f64, value)
            .width(BAR_WIDTH)
            .fill(theme::ACCENT)
            .stroke(Stroke::NONE)
    });
    plot.bar_chart(BarChart::new(title, bars.collect()).allow_hover(false));

    for (index, &value) in values.iter().enumerate() {
        let top = PlotPoint::new(index as f64, value);
        let text = Text::new(title, top, format_value(value))
            .anchor(Align2::CENTER_BOTTOM)
            .color(theme::TEXT);
        plot.text(text);
    }
}

fn format_value(value: f64) -> String {
    if value < MAX_VALUE_WITH_DECIMAL && value.fract() > 0.0 {
        format!("{value:.1}")
    } else {
        grouped(value as usize)
    }
}
