//! Plots the ground's height along the line that the Profile tool drew, in a panel under the
//! canvas.

use super::height_axis;
use super::tools::{ProfileLine, ProfileTool};
use crate::features::Context;
use crate::ui::{right_aligned, small_icon_button, still_plot, theme};
use egui::{Align, Color32, Layout, Panel, Ui, vec2};
use egui_plot::Line;
use lucide_icons::Icon;
use worldloom_runtime::World;

const MAX_HEIGHT_FRACTION: f32 = 0.45;
const PANEL_HEIGHT: f32 = 180.0;
const SAMPLE_STEPS: usize = 400;
/// The plot covers at least this height, so that level ground looks level.
const MIN_RELIEF_M: f32 = 10.0;
/// The space under the lowest ground, as a fraction of the height range.
const FLOOR_FRACTION: f32 = 0.1;
/// The margin at the top and the bottom, as a fraction of the plot.
const MARGIN_FRACTION: f32 = 0.04;
const HEIGHT_AXIS_WIDTH: f32 = 48.0;

pub fn show(ui: &mut Ui, context: &Context<'_>, tool: &mut ProfileTool) {
    // The panel opens as soon as the tool is active. Opening it during the first drag would move
    // the map under the pointer.
    let line = tool.line();
    if line.is_none() && !tool.is_active() {
        return;
    }
    // The draft is the world with any brush stroke in progress, so the plot updates live.
    let profile = line.and_then(|line| {
        let canvases = context.canvases;
        canvases.read_draft(|world| Profile::along(line, world))?
    });

    let panel = Panel::bottom("profile")
        .exact_size(PANEL_HEIGHT.min(ui.available_height() * MAX_HEIGHT_FRACTION))
        .resizable(false)
        .frame(theme::frame(theme::BAR, 12, 6));
    panel.show(ui, |ui| {
        let Some(profile) = profile else {
            ui.centered_and_justified(|ui| {
                ui.weak("Drag a line across the land to see its profile here.")
            });
            return;
        };
        right_aligned(ui, |ui| {
            if small_icon_button(ui, Icon::X, "Remove the profile line").clicked() {
                tool.clear();
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.label(profile.summary())
            });
        });
        profile.plot(ui);
    });
}

/// One point on the line.
struct Sample {
    /// From the line's start.
    distance_m: f32,
    ground_m: f32,
    /// The height of the water, or of the ground where that is dry.
    surface_m: f32,
}

/// The part of the line that is inside the world.
struct Profile {
    /// There are always at least two.
    samples: Vec<Sample>,
    lowest_m: f32,
    highest_m: f32,
}

impl Profile {
    /// Samples the ground along a line. Returns `None` if the line misses the world.
    fn along(line: ProfileLine, world: &World) -> Option<Self> {
        let ground = &world.parts.ground;
        let mut samples = Vec::new();
        for at_m in line.points_m(SAMPLE_STEPS) {
            if ground.contains(at_m) {
                let ground_m = ground.height_at(at_m);
                samples.push(Sample {
                    distance_m: line.from_m.distance(at_m),
                    ground_m,
                    surface_m: ground_m.max(world.water_level_m(at_m)),
                });
            }
        }
        if samples.len() < 2 {
            return None;
        }

        let heights_m = samples.iter().map(|sample| sample.ground_m);
        Some(Self {
            lowest_m: heights_m.clone().fold(f32::MAX, f32::min),
            highest_m: heights_m.fold(f32::MIN, f32::max),
            samples,
        })
    }

    fn length_m(&self) -> f32 {
        self.samples[self.samples.len() - 1].distance_m - self.samples[0].distance_m
    }

    fn steepest_degrees(&self) -> f32 {
        let mut steepest = 0.0_f32;
        for pair in self.samples.windows(2) {
            let rise_m = (pair[1].ground_m - pair[0].ground_m).abs();
            let run_m = pair[1].distance_m - pair[0].distance_m;
            steepest = steepest.max(rise_m.atan2(run_m));
        }
        steepest.to_degrees()
    }

    fn summary(&self) -> String {
        format!(
            "A to B: {:.0} m long, from {:.0} to {:.0} m high, {:.0}° at its steepest",
            self.length_m(),
            self.lowest_m,
            self.highest_m,
            self.steepest_degrees(),
        )
    }

    /// Returns the height at the bottom of the plot.
    fn floor_m(&self) -> f32 {
        self.lowest_m - (self.highest_m - self.lowest_m).max(MIN_RELIEF_M) * FLOOR_FRACTION
    }

    fn plot(&self, ui: &mut Ui) {
        let floor_m = self.floor_m();
        let min_top_m = self.lowest_m + MIN_RELIEF_M;
        let top_m = self.highest_m.max(min_top_m);

        still_plot("profile", ui.available_height())
            .show_axes(true)
            .show_grid([false, true])
            .include_y(floor_m)
            .include_y(min_top_m)
            .set_margin_fraction(vec2(0.0, MARGIN_FRACTION))
            .y_grid_spacer(move |_| height_axis::marks(floor_m, top_m))
            .y_axis_min_width(HEIGHT_AXIS_WIDTH)
            .x_axis_formatter(|mark, _| height_axis::label(mark))
            .y_axis_formatter(|mark, _| height_axis::label(mark))
            .show(ui, |plot| {
                plot.line(self.filled_curve("Water", theme::WATER, |sample| sample.surface_m));
                plot.line(self.filled_curve("Ground", theme::LAND, |sample| sample.ground_m));
            });
    }

    /// Builds a curve through one height of each sample, filled down to the bottom of the plot.
    fn filled_curve(&self, name: &str, colour: Color32, height_m: fn(&Sample) -> f32) -> Line<'_> {
        let points: Vec<[f64; 2]> = self
            .samples
            .iter()
            .map(|sample| [sample.distance_m.into(), height_m(sample).into()])
            .collect();
        Line::new(name, points)
            .color(colour)
            .fill(self.floor_m())
            .fill_alpha(1.0)
            .allow_hover(false)
    }
}
