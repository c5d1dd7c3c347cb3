//! The control for a number: a slider, a text field, and a button that resets it to the default.
//! Each function that shows it returns the new value, but only in a frame in which that changes.

use super::buttons::small_icon_button;
use super::name_field;
use super::rows::row;
use super::theme::{GAP, ROW_HEIGHT, VALUE_WIDTH};
use egui::{DragValue, Id, Slider, SliderClamping, Ui};
use lucide_icons::Icon;
use std::ops::RangeInclusive;
use worldloom_authoring::project::Parameter;

const TYPED_WIDTH: f32 = 92.0;
const MIN_SLIDER_WIDTH: f32 = 40.0;
/// A slider is logarithmic if its end exceeds both `LOGARITHMIC_RATIO` times its start, and
/// `LOGARITHMIC_END`.
const LOGARITHMIC_RATIO: f32 = 25.0;
const LOGARITHMIC_END: f32 = 100.0;
/// Dragging a linear field by this many points crosses the slider's whole range.
const DRAG_ACROSS_SPAN: f32 = 400.0;
/// Dragging a logarithmic field by about this many points doubles its value.
const DRAG_TO_DOUBLE: f32 = 200.0;

/// What the designer did to a number that overrides an automatic value.
pub enum NumberChange {
    Set(f32),
    /// The override is to be removed.
    Reset,
}

pub struct NumberField<'a> {
    pub label: &'a str,
    pub unit: &'a str,
    pub help: &'a str,
    /// The value that the reset button restores.
    pub default: f32,
    /// The range of the slider. The text field also accepts values outside it.
    pub slider_range: RangeInclusive<f32>,
    pub decimals: usize,
}

impl NumberField<'_> {
    /// Shows the control with its label.
    pub fn show_row(&self, ui: &mut Ui, value: f32) -> Option<f32> {
        row(ui, self.label, self.help, |ui, label_id| {
            self.show(ui, value, label_id)
        })
    }

    /// Like [`Self::show_row`], for a number that overrides an automatic value. The reset button is
    /// always shown, and asks the caller to remove the override rather than restoring `default`.
    pub fn show_override_row(&self, ui: &mut Ui, value: f32) -> Option<NumberChange> {
        let reset_name = format!("Reset {}", self.label.to_lowercase());
        row(ui, self.label, self.help, |ui, label_id| {
            self.controls(ui, value, label_id, Some(reset_name))
        })
    }

    /// Shows the control without a label, in the rest of the row.
    pub fn show(&self, ui: &mut Ui, old: f32, label_id: Id) -> Option<f32> {
        let reset_name = (old != self.default).then(|| self.reset_name());
        match self.controls(ui, old, label_id, reset_name)? {
            NumberChange::Set(value) => Some(value),
            NumberChange::Reset => Some(self.default),
        }
    }

    /// Shows the slider, the field and, if `reset_name` is given, a reset button of that name.
    fn controls(
        &self,
        ui: &mut Ui,
        old: f32,
        label_id: Id,
        reset_name: Option<String>,
    ) -> Option<NumberChange> {
        let slider_width = ui.available_width() - VALUE_WIDTH - ROW_HEIGHT - 1.5 * GAP;
        ui.spacing_mut().slider_width = slider_width.max(MIN_SLIDER_WIDTH);
        ui.spacing_mut().item_spacing.x = GAP * 0.75;

        let mut value = old;
        let slider = Slider::new(&mut value, self.slider_range.clone())
            .show_value(false)
            .logarithmic(self.is_logarithmic())
            .clamping(SliderClamping::Never);
        let slider = ui
            .add(slider)
            .labelled_by(label_id)
            .on_hover_text(self.help);

        let field = DragValue::new(&mut value)
            .speed(self.drag_speed(old))
            .suffix(format!(" {}", self.unit).trim_end().to_owned())
            .custom_parser(parse_number)
            .custom_formatter(|value, _| self.rounded(value).to_string())
            .update_while_editing(false);
        let field = ui
            .add_sized([VALUE_WIDTH, ROW_HEIGHT], field)
            .labelled_by(label_id)
            .on_hover_text(self.help);

        match reset_name {
            Some(name) => {
                if small_icon_button(ui, Icon::RotateCcw, &name).clicked() {
                    return Some(NumberChange::Reset);
                }
            }
            None => ui.add_space(ROW_HEIGHT),
        }

        let value = self.rounded(value.into()) as f32;
        let is_changed = (slider.changed() || field.changed()) && value != old;
        is_changed.then_some(NumberChange::Set(value))
    }

    fn is_logarithmic(&self) -> bool {
        let (start, end) = self.slider_range.clone().into_inner();
        start > 0.0 && end / start > LOGARITHMIC_RATIO && end > LOGARITHMIC_END
    }

    fn drag_speed(&self, value: f32) -> f32 {
        if self.is_logarithmic() {
            value / DRAG_TO_DOUBLE
        } else {
            (self.slider_range.end() - self.slider_range.start()) / DRAG_ACROSS_SPAN
        }
    }

    fn rounded(&self, value: f64) -> f64 {
        let scale = 10_f64.powi(self.decimals as i32);
        (value * scale).round() / scale
    }

    fn reset_name(&self) -> String {
        let label = self.label.to_lowercase();
        format!("Reset {label} to {} {}", self.default, self.unit)
            .trim_end()
            .to_owned()
    }
}

/// Shows a labelled control for one parameter of `owner`. The slider covers `slider_range`, or else
/// the parameter's whole range. The value that it returns is within that range.
pub fn parameter_row<T: Clone>(
    ui: &mut Ui,
    parameter: &Parameter<T>,
    owner: &T,
    slider_range: Option<RangeInclusive<f32>>,
) -> Option<f32> {
    let slider_range = slider_range.unwrap_or(parameter.range.clone());
    row(ui, parameter.label, parameter.help, |ui, label_id| {
        parameter_slider(ui, parameter, owner, slider_range, label_id)
    })
}

/// Like [`parameter_row`], without the label.
pub fn parameter_slider<T: Clone>(
    ui: &mut Ui,
    parameter: &Parameter<T>,
    owner: &T,
    slider_range: RangeInclusive<f32>,
    label_id: Id,
) -> Option<f32> {
    let field = NumberField {
        label: parameter.label,
        unit: parameter.unit,
        help: parameter.help,
        default: parameter.default,
        slider_range,
        decimals: parameter.decimals,
    };
    let value = field.show(ui, parameter.get(owner), label_id)?;
    Some(value.clamp(*parameter.range.start(), *parameter.range.end()))
}

/// Shows a field alone, for a number that has no useful slider. Returns a changed value.
pub fn typed_number(ui: &mut Ui, name: &str, unit: &str, old: f32, speed: f32) -> Option<f32> {
    let mut value = old;
    let field = DragValue::new(&mut value)
        .speed(speed)
        .suffix(format!(" {unit}"))
        .custom_parser(parse_number)
        .custom_formatter(|value, _| ((value * 100.0).round() / 100.0).to_string())
        .update_while_editing(false);
    let field = ui
        .add_sized([TYPED_WIDTH, ROW_HEIGHT], field)
        .on_hover_text(name);
    name_field(ui, &field, name);
    (field.changed() && value != old).then_some(value)
}

/// Parses a typed number, with or without its unit. It accepts a decimal comma, except where the
/// comma could be a thousands separator.
fn parse_number(text: &str) -> Option<f64> {
    let text = text
        .trim()
        // The units are m, mm, %, °, °C, /ha, px and ×.
        .trim_end_matches(['m', '%', '°', 'C', '/', 'h', 'a', 'p', 'x', '×', ' '])
        .replace('−', "-");
    if let Some((_, decimals)) = text.split_once(',')
        && decimals.len() == 3
    {
        return None;
    }
    let number: f64 = text.replace(',', ".").parse().ok()?;
    number.is_finite().then_some(number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_typed_decimal_comma_gives_the_right_value_or_none() {
        assert_eq!(parse_number("12,5"), Some(12.5));
        assert_eq!(parse_number("12.5 m"), Some(12.5));
        assert_eq!(parse_number("4,096"), None);
        assert_eq!(parse_number("nan"), None);
    }
}
