//! The panel under the canvas that plots the triangles, the draws and the pops along a camera path.

use super::FlightsFeature;
use crate::render::FlightSample;
use crate::ui::{
    counted, grouped, name_field, note, panels, right_aligned, small_icon_button, spaced,
    still_plot, theme, truncated_label,
};
use egui::{Color32, Panel, RichText, Ui};
use egui_plot::{Line, VLine};
use lucide_icons::Icon;

const PLOT_HEIGHT: f32 = 88.0;
const LOW_PLOT_HEIGHT: f32 = 32.0;
/// A click goes to the highest sample within this many of it.
const PEAK_REACH: usize = 2;
const METHOD: &str = "At 1920 × 1080, without the ground, the water and the shadows. A pop is the part of the picture \
                      that changes as objects switch level, with nothing hidden behind anything else.";

struct Measure {
    name: &'static str,
    colour: Color32,
    value: fn(&FlightSample) -> f64,
    describe: fn(f64) -> String,
}

const MEASURES: [Measure; 3] = [
    Measure {
        name: "Triangles",
        colour: theme::LAND,
        value: |sample| sample.triangles as f64,
        describe: |count| grouped(count as usize),
    },
    Measure {
        name: "Draws",
        colour: theme::WATER,
        value: |sample| sample.draws as f64,
        describe: |count| grouped(count as usize),
    },
    Measure {
        name: "Pop",
        colour: theme::ACCENT,
        value: |sample| sample.pop.percent.into(),
        describe: |percent| format!("{percent:.2} %"),
    },
];

/// Returns the sample that was clicked.
pub fn show<'a>(ui: &mut Ui, flights: &'a mut FlightsFeature) -> Option<&'a FlightSample> {
    let mut clicked = None;
    let mut is_closed = false;
    Panel::bottom("flight")
        .resizable(false)
        .frame(theme::frame(theme::PANEL, 12, 6))
        .show(ui, |ui| {
            right_aligned(ui, |ui| {
                is_closed = small_icon_button(ui, Icon::X, "Close the plots").clicked();
                if flights.is_busy() {
                    ui.spinner();
                }
                truncated_label(ui, RichText::new(summary(flights)));
            });
            let Some(samples) = flights.samples() else {
                return;
            };
            ui.columns(MEASURES.len(), |columns| {
                for (ui, measure) in columns.iter_mut().zip(&MEASURES) {
                    clicked = clicked.or(plot(ui, measure, samples, flights.fraction));
                }
            });
            if !panels::is_low(ui) {
                note(ui, METHOD);
            }
        });
    flights.shows_plots = !is_closed;
    flights.samples()?.get(clicked?)
}

/// Describes the sample that the camera is at.
fn summary(flights: &FlightsFeature) -> String {
    let samples = match &flights.samples {
        None => return "Measuring the path…".into(),
        Some(Err(error)) => return format!("The path cannot be measured. {error}"),
        Some(Ok(samples)) => samples,
    };
    let sample = &samples[nearest(flights.fraction.into(), samples)];
    let costs = format!(
        "Here: {} in {}",
        counted(sample.triangles, "triangle"),
        counted(sample.draws, "draw")
    );
    match &sample.pop.worst {
        Some(worst) => format!(
            "{costs}, and a pop of {:.2} % from {}. The worst: {}.",
            sample.pop.percent,
            counted(sample.pop.count, "object"),
            spaced(worst).to_lowercase()
        ),
        None => format!("{costs}. Click a peak to go there."),
    }
}

fn nearest(fraction: f64, samples: &[FlightSample]) -> usize {
    (fraction.clamp(0.0, 1.0) * (samples.len() - 1) as f64).round() as usize
}

/// Returns the index of the peak that was clicked.
fn plot(ui: &mut Ui, measure: &Measure, samples: &[FlightSample], flown: f32) -> Option<usize> {
    let value_at = |index: usize| (measure.value)(&samples[index]);
    let highest = |first: usize, last: usize| {
        (first..=last.min(samples.len() - 1)).max_by(|&a, &b| value_at(a).total_cmp(&value_at(b)))
    };
    let peak = highest(0, samples.len())?;
    let title = format!(
        "{}: at most {}",
        measure.name,
        (measure.describe)(value_at(peak))
    );
    let link = ui.add(
        egui::Button::selectable(false, RichText::new(title).small().color(measure.colour))
            .truncate(),
    );
    let name = format!("Go to the peak of {}", measure.name.to_lowercase());
    name_field(ui, &link, &name);

    let points = Vec::from_iter(
        samples
            .iter()
            .map(|sample| [sample.fraction.into(), (measure.value)(sample)]),
    );
    let height = if panels::is_low(ui) {
        LOW_PLOT_HEIGHT
    } else {
        PLOT_HEIGHT
    };
    let shown = still_plot(measure.name, height)
        .show_axes(false)
        .include_y(0.0)
        .show(ui, |plot| {
            plot.line(
                Line::new(measure.name, points)
                    .color(measure.colour)
                    .fill(0.0)
                    .allow_hover(false),
            );
            plot.vline(
                VLine::new("Camera", flown)
                    .color(theme::TEXT)
                    .allow_hover(false),
            );
        });
    name_field(
        ui,
        &shown.response,
        &format!("Plot of {}", measure.name.to_lowercase()),
    );
    if link.on_hover_text(name).clicked() {
        return Some(peak);
    }
    let pointer = shown
        .response
        .interact_pointer_pos()
        .filter(|_| shown.response.clicked())?;
    let index = nearest(shown.transform.value_from_position(pointer).x, samples);
    highest(index.saturating_sub(PEAK_REACH), index + PEAK_REACH)
}
