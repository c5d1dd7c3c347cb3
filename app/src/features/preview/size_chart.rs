//! A chart of two bars: the size of the files that a game ships for the world (its recipe), and the
//! size of the meshes that are shown.

use super::world_size::WorldSize;
use crate::render::Scene;
use crate::ui::{still_plot, theme};
use egui::{Align2, Color32, RichText, Ui};
use egui_plot::{Bar, BarChart, PlotUi, Text};

const PLOT_HEIGHT: f32 = 44.0;
/// The fraction of its row that a bar fills.
const BAR_THICKNESS: f64 = 0.85;
const BAR_OPACITY: f32 = 0.5;
/// A bar shorter than this fraction of the longest has its label beside it rather than on it.
const SHORT_BAR_FRACTION: f64 = 0.25;
const BYTES_PER_MB: f64 = 1e6;

const TOOLTIP: &str = "\
    The recipe is every file of the built world, as written to disk: the XML, the instances, the \
    heights, the maps, the layout, and any imported meshes and textures. It is all that a game \
    ships for this world.\n\n\
    The mesh size is the memory that this view's meshes use, without the ground. A mesh \
    compressor would make them much smaller, so the bars are not a compression ratio.";

struct SizeBar {
    name: &'static str,
    /// `None` until the size has been measured.
    bytes: Option<usize>,
    colour: Color32,
}

pub fn show(ui: &mut Ui, scene: &Scene, world_size: &mut WorldSize) {
    // From the bottom up.
    let bars = [
        SizeBar {
            name: "Meshes shown, uncompressed",
            bytes: Some(scene.mesh_bytes()),
            colour: theme::QUIET_TEXT,
        },
        SizeBar {
            name: "Recipe of the world",
            bytes: world_size.bytes(),
            colour: theme::ACCENT,
        },
    ];
    let longest = bars.iter().map(SizeBar::length).fold(0.0, f64::max);

    let chart = still_plot("bytes", PLOT_HEIGHT)
        .show_axes(false)
        .include_x(0.0)
        .show(ui, |plot| {
            for (row, bar) in bars.iter().enumerate() {
                bar.draw(plot, row as f64, longest);
            }
        });

    // Measure the files only while the chart is on screen.
    if ui.is_rect_visible(chart.response.rect) {
        world_size.measure(ui.ctx(), &scene.world);
    }
    chart.response.on_hover_text(TOOLTIP);
}

impl SizeBar {
    fn length(&self) -> f64 {
        self.bytes.unwrap_or(0) as f64
    }

    fn label(&self) -> String {
        match self.bytes {
            Some(bytes) => format!("{}: {:.2} MB", self.name, bytes as f64 / BYTES_PER_MB),
            None => format!("{}: …", self.name),
        }
    }

    fn draw(&self, plot: &mut PlotUi<'_>, row: f64, longest: f64) {
        let bar = Bar::new(row, self.length())
            .width(BAR_THICKNESS)
            .fill(self.colour.gamma_multiply(BAR_OPACITY))
            .stroke((1.0, self.colour));
        let chart = BarChart::new(self.name, vec![bar]);
        plot.bar_chart(chart.horizontal().allow_hover(false));

        let is_short = self.length() < SHORT_BAR_FRACTION * longest;
        let start = if is_short { self.length() } else { 0.0 };
        let label = RichText::new(format!("   {}", self.label()))
            .small()
            .color(theme::TEXT);
        plot.text(Text::new(self.name, [start, row].into(), label).anchor(Align2::LEFT_CENTER));
    }
}
