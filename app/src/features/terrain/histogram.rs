//! A histogram of the terrain's heights, with a draggable handle where each colour band starts. A
//! band is a range of heights in which the ground has one colour.

use super::height_axis;
use crate::ui::{note, still_plot, theme};
use egui::{Color32, CursorIcon, Rect, Role, Sense, Stroke, Ui, WidgetInfo};
use egui_plot::{Bar, BarChart, PlotPoint, PlotResponse, VLine};
use worldloom_runtime::World;
use worldloom_runtime::world::{BandScale, Colouring};

const BIN_COUNT: usize = 64;
/// The ground is sampled at no more than this many points along a side.
const MAX_SAMPLES_PER_SIDE: usize = 160;
const PLOT_HEIGHT: f32 = 120.0;
/// The tallest bar is 1 high, and the room above it is for the handles.
const PLOT_TOP: f64 = 1.2;
/// The fraction of its bin's width that a bar fills.
const BAR_WIDTH_FRACTION: f64 = 0.85;

const HANDLE_RADIUS: f32 = 6.0;
const HANDLE_RIM_WIDTH: f32 = 1.5;
/// Each band's handle is a step lower than the last, so that handles at one height stay apart.
const HANDLE_BASE_Y: f64 = 1.28;
const HANDLE_STEP_Y: f64 = 0.15;

/// Where the start of a band was dragged to.
pub struct DraggedBand {
    /// An index into the colour bands.
    pub band: usize,
    /// The band's new start, from 0 at the lowest land to 1 at the highest. It is not clamped
    /// between the neighbouring bands.
    pub from: f32,
}

pub fn show(ui: &mut Ui, world: &World, colouring: &Colouring) -> Option<DraggedBand> {
    let range_m = world.height_range_m;
    let heights_m = sample_heights_m(world);
    let histogram = Histogram {
        colouring,
        scale: BandScale::new(range_m, world.sea_level_m()),
        lowest_m: range_m.low,
    };

    let plot = histogram.plot(ui, &heights_m);
    let mut dragged = None;
    // The first band always starts at the lowest land, so it has no handle.
    for band in 1..colouring.bands.len() {
        if let Some(from) = histogram.handle(ui, &plot, band) {
            dragged = Some(DraggedBand { band, from });
        }
    }

    let is_land = |height_m: &&f32| **height_m >= world.sea_level_m();
    let land_percent = heights_m.iter().filter(is_land).count() * 100 / heights_m.len();
    let lowest_m = range_m.low;
    let highest_m = range_m.high;
    note(
        ui,
        format!("{land_percent} % is land. Heights run from {lowest_m:.0} to {highest_m:.0} m."),
    );
    dragged
}

/// Samples the ground's heights on a coarse, regular grid.
fn sample_heights_m(world: &World) -> Vec<f32> {
    let grid = &world.parts.ground.heights_m;
    let stride = grid
        .width()
        .max(grid.depth())
        .div_ceil(MAX_SAMPLES_PER_SIDE);
    let rows = grid.cells().chunks(grid.width()).step_by(stride);
    rows.flat_map(|row| row.iter().step_by(stride))
        .copied()
        .collect()
}

/// The colour bands, laid along an axis of heights.
struct Histogram<'a> {
    colouring: &'a Colouring,
    scale: BandScale,
    /// The lowest ground, which may be under the sea.
    lowest_m: f32,
}

impl Histogram<'_> {
    /// Returns the height at the upper end of the axis.
    fn top_m(&self) -> f32 {
        self.scale.lowest_land_m + self.scale.relief_m
    }

    fn band_start_m(&self, band: usize) -> f32 {
        self.scale.lowest_land_m + self.colouring.bands[band].from * self.scale.relief_m
    }

    fn band_colour(&self, band: usize) -> Color32 {
        theme::colour(self.colouring.bands[band].colour)
    }

    fn colour_at(&self, height_m: f32) -> Color32 {
        let mut bands = 0..self.colouring.bands.len();
        match bands.rfind(|&band| height_m >= self.band_start_m(band)) {
            Some(band) => self.band_colour(band),
            None => theme::WATER,
        }
    }

    fn bars(&self, heights_m: &[f32]) -> Vec<Bar> {
        let bin_m = (self.top_m() - self.lowest_m) / BIN_COUNT as f32;
        let mut counts = [0.0_f64; BIN_COUNT];
        for height_m in heights_m {
            let bin = ((height_m - self.lowest_m) / bin_m) as usize;
            counts[bin.min(BIN_COUNT - 1)] += 1.0;
        }

        // The square root keeps the few high samples visible beside the many low ones.
        let tallest = counts.into_iter().fold(1.0, f64::max).sqrt();
        let mut bars = Vec::new();
        for (bin, count) in counts.into_iter().enumerate() {
            let height_m = self.lowest_m + (bin as f32 + 0.5) * bin_m;
            let bar = Bar::new(height_m.into(), count.sqrt() / tallest)
                .width(f64::from(bin_m) * BAR_WIDTH_FRACTION)
                .stroke(Stroke::NONE)
                .fill(self.colour_at(height_m));
            bars.push(bar);
        }
        bars
    }

    /// Draws the bars, and a line where each band after the first starts.
    fn plot(&self, ui: &mut Ui, heights_m: &[f32]) -> PlotResponse<()> {
        let marks = height_axis::marks(self.lowest_m, self.top_m());
        still_plot("heights", PLOT_HEIGHT)
            .include_y(PLOT_TOP)
            .x_grid_spacer(move |_| marks.clone())
            .x_axis_formatter(|mark, _| height_axis::label(mark))
            .show(ui, |plot| {
                plot.bar_chart(BarChart::new("Heights", self.bars(heights_m)).allow_hover(false));
                for band in 1..self.colouring.bands.len() {
                    let start = VLine::new("", self.band_start_m(band));
                    plot.vline(start.color(theme::QUIET_TEXT).allow_hover(false));
                }
            })
    }

    /// Shows the handle of one band. If it was dragged, returns the band's new start, from 0 at the
    /// lowest land to 1 at the highest.
    fn handle(&self, ui: &Ui, plot: &PlotResponse<()>, band: usize) -> Option<f32> {
        let start_m = self.band_start_m(band);
        let point = PlotPoint::new(start_m, HANDLE_BASE_Y - HANDLE_STEP_Y * band as f64);
        let centre = plot.transform.position_from_point(&point);
        let band_name = Colouring::BAND_NAMES[band].to_lowercase();
        let name = format!("Start of the {band_name} band");

        // The whole line under the dot can be dragged.
        let area = Rect::from_x_y_ranges(
            centre.x - HANDLE_RADIUS..=centre.x + HANDLE_RADIUS,
            plot.response.rect.y_range(),
        );
        let handle = ui
            .interact(area, ui.scope_id().with(("band", band)), Sense::drag())
            .on_hover_cursor(CursorIcon::ResizeHorizontal)
            .on_hover_text(format!("{name}: {start_m:.0} m"));
        handle.widget_info(|| WidgetInfo::labeled(Role::Slider, true, &name));

        let rim_colour = if handle.hovered() || handle.dragged() {
            theme::ACCENT
        } else {
            theme::TEXT
        };
        let rim = Stroke::new(HANDLE_RIM_WIDTH, rim_colour);
        ui.painter()
            .circle(centre, HANDLE_RADIUS, self.band_colour(band), rim);

        if handle.drag_delta().x == 0.0 {
            return None;
        }
        let pointer = handle.interact_pointer_pos()?;
        let height_m = plot.transform.value_from_position(pointer).x as f32;
        Some(self.scale.altitude(height_m))
    }
}
