//! The ticks and labels of a plot's axis that is in metres.

use egui_plot::GridMark;

const MAX_INTERVALS: f64 = 5.0;

/// Returns up to six ticks at round heights between `low_m` and `high_m`.
pub fn marks(low_m: f32, high_m: f32) -> Vec<GridMark> {
    let span_m = f64::from(high_m - low_m).max(1.0);
    let step_m = round_step_m(span_m);
    let first = (f64::from(low_m) / step_m).ceil() as i64;
    let last = (f64::from(high_m) / step_m).floor() as i64;

    (first..=last)
        .map(|index| GridMark {
            // Round to 0.1 m, so that float error does not show in the label.
            value: (index as f64 * step_m * 10.0).round() / 10.0,
            // egui_plot fades marks with a small step, and none of these should be faded.
            step_size: span_m,
        })
        .collect()
}

/// Returns the smallest step of 1, 2 or 5 times a power of ten that gives at most `MAX_INTERVALS`.
fn round_step_m(span_m: f64) -> f64 {
    let power = 10_f64.powf((span_m / MAX_INTERVALS).log10().floor());
    [power, 2.0 * power, 5.0 * power]
        .into_iter()
        .find(|step_m| span_m / step_m <= MAX_INTERVALS)
        .unwrap_or(10.0 * power)
}

pub fn label(mark: GridMark) -> String {
    format!("{} m", mark.value)
}
