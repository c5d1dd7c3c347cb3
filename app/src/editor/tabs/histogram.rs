//! How much of the world lies at each height, with a handle where each colour band starts.

use crate::editor::theme;
use crate::editor::widgets::{note, still_plot};
use egui::Ui;
use egui_plot::{Bar, BarChart, PlotPoint, VLine};
use worldloom_runtime::World;
use worldloom_runtime::world::{Colouring, GroundPainter};

const BINS: usize = 64;
const HANDLE_RADIUS: f32 = 6.0;

/// Returns the colouring as it would be, if a handle was dragged.
pub fn show(ui: &mut Ui, world: &World, colouring: &Colouring) -> Option<Colouring> {
    let (heights_m, (low, highest)) = (&world.parts.ground.heights_m, world.height_range_m);
    let stride = heights_m.width().max(heights_m.depth()).div_ceil(160);
    let rows = heights_m.cells().chunks(heights_m.width()).step_by(stride);
    let sampled: Vec<f32> = rows
        .flat_map(|row| row.iter().step_by(stride))
        .copied()
        .collect();
    let (lowest_land_m, relief_m) =
        GroundPainter::band_scale(world.height_range_m, world.sea_level_m());
    let (high, start_m) = (lowest_land_m + relief_m, |band: usize| {
        lowest_land_m + colouring.bands[band].from * relief_m
    });
    let (bin_m, mut counts) = ((high - low) / BINS as f32, [0.0_f64; BINS]);
    sampled
        .iter()
        .for_each(|height| counts[(((height - low) / bin_m) as usize).min(BINS - 1)] += 1.0);
    // The root keeps the few high samples visible beside the many low ones.
    let tallest = counts.iter().copied().fold(1.0, f64::max).sqrt();
    let bar = |(bin, count): (usize, &f64)| {
        let height_m = low + (bin as f32 + 0.5) * bin_m;
        let band = (0..5).rfind(|&band| height_m >= start_m(band));
        Bar::new(height_m.into(), count.sqrt() / tallest)
            .width(f64::from(bin_m) * 0.85)
            .stroke(egui::Stroke::NONE)
            .fill(band.map_or(theme::WATER, |band| {
                theme::colour(colouring.bands[band].colour)
            }))
    };
    let plot = still_plot("heights", 120.0)
        .include_y(1.2)
        .x_grid_spacer(move |_| height_marks(low, high))
        .x_axis_formatter(|mark, _| format!("{} m", mark.value))
        .show(ui, |plot| {
            plot.bar_chart(
                BarChart::new("Heights", counts.iter().enumerate().map(bar).collect())
                    .allow_hover(false),
            );
            (1..5).for_each(|band| {
                plot.vline(
                    VLine::new("", start_m(band))
                        .color(theme::QUIET_TEXT)
                        .allow_hover(false),
                )
            });
        });
    let mut changed = *colouring;
    for band in 1..5 {
        let top = plot
            .transform
            .position_from_point(&PlotPoint::new(start_m(band), 1.28 - 0.15 * band as f64));
        let grip = egui::Rect::from_x_y_ranges(
            top.x - HANDLE_RADIUS..=top.x + HANDLE_RADIUS,
            plot.response.rect.y_range(),
        );
        let name = format!(
            "Start of the {} band",
            Colouring::BAND_NAMES[band].to_lowercase()
        );
        let handle = ui.interact(
            grip,
            ui.scope_id().with(("band", band)),
            egui::Sense::drag(),
        );
        handle.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Slider, true, &name));
        if let Some(pointer) = handle
            .interact_pointer_pos()
            .filter(|_| handle.drag_delta().x != 0.0)
        {
            changed.move_band(
                band,
                (plot.transform.value_from_position(pointer).x as f32 - lowest_land_m) / relief_m,
            );
        }
        let rim = if handle.hovered() || handle.dragged() {
            theme::ACCENT
        } else {
            theme::TEXT
        };
        ui.painter().circle(
            top,
            HANDLE_RADIUS,
            theme::colour(colouring.bands[band].colour),
            (1.5, rim),
        );
        handle
            .on_hover_cursor(egui::CursorIcon::ResizeHorizontal)
            .on_hover_text(format!("{name}: {:.0} m", start_m(band)));
    }
    let land = sampled
        .iter()
        .filter(|&&height| height >= world.sea_level_m())
        .count()
        * 100
        / sampled.len();
    note(
        ui,
        format!("{land} % is land. Heights run from {low:.0} to {highest:.0} m."),
    );
    (changed != *colouring).then_some(changed)
}

/// Three to six round heights.
pub fn height_marks(low: f32, high: f32) -> Vec<egui_plot::GridMark> {
    let span = f64::from(high - low).max(1.0);
    let power = 10_f64.powf((span / 5.0).log10().floor());
    let step = [1.0, 2.0, 5.0]
        .map(|first| first * power)
        .into_iter()
        .find(|step| span / step <= 5.0)
        .unwrap_or(10.0 * power);
    let steps = (f64::from(low) / step).ceil() as i64..=(f64::from(high) / step).floor() as i64;
    steps
        .map(|index| egui_plot::GridMark {
            value: (index as f64 * step * 10.0).round() / 10.0,
            step_size: span,
        })
        .collect()
}
