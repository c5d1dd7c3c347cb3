//! The rows and buttons that every panel is made of.

use super::theme::{self, GAP, LABEL_WIDTH, ROW_HEIGHT, VALUE_WIDTH};
use egui::{
    Align, AtomExt, Button, DragValue, Layout, Response, RichText, Role, Slider, Ui, WidgetInfo,
    vec2,
};
use lucide_icons::Icon;
use std::ops::RangeInclusive;
use worldloom_authoring::project::Parameter;

pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(GAP * 1.5);
    ui.label(
        RichText::new(title.to_uppercase())
            .small()
            .weak()
            .extra_letter_spacing(1.0),
    );
    ui.add_space(GAP / 4.0);
}

pub fn note(ui: &mut Ui, text: impl Into<String>) {
    ui.add(egui::Label::new(RichText::new(text).small().weak()).wrap());
}

/// A label in the first column, and whatever `add` puts after it.
pub fn row<R>(ui: &mut Ui, label: &str, help: &str, add: impl FnOnce(&mut Ui, egui::Id) -> R) -> R {
    let contents = |ui: &mut Ui| {
        let label = ui.allocate_ui_with_layout(
            vec2(LABEL_WIDTH, ROW_HEIGHT),
            Layout::left_to_right(Align::Center),
            |ui| {
                ui.set_min_width(LABEL_WIDTH);
                ui.add(
                    egui::Label::new(label)
                        .truncate()
                        .show_tooltip_when_elided(false),
                )
                .on_hover_text(help)
                .id
            },
        );
        add(ui, label.inner)
    };
    ui.horizontal(contents).inner
}

pub fn text_row(ui: &mut Ui, label: &str, help: &str, text: &str) -> Option<String> {
    let mut text = text.to_owned();
    let field = |ui: &mut Ui, label| {
        ui.add(
            egui::TextEdit::singleline(&mut text)
                .desired_width(f32::INFINITY)
                .margin(4.0)
                .char_limit(80),
        )
        .labelled_by(label)
    };
    row(ui, label, help, field).changed().then_some(text)
}

/// `name` is its tooltip, and what a screen reader calls it.
pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str, side: f32, selected: bool) -> Response {
    let add = |ui: &mut Ui| {
        ui.spacing_mut().button_padding = vec2(0.0, 0.0);
        ui.add_sized(
            [side, side],
            Button::selectable(selected, theme::icon(icon).size(side * 0.56)),
        )
    };
    let response = ui.scope(add).inner;
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), name));
    response.on_hover_text(name)
}

/// `name` is its tooltip, and what a screen reader calls it.
pub fn labelled_button(ui: &mut Ui, icon: Icon, text: &str, name: &str) -> Response {
    let response = ui.button((theme::icon(icon), text));
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), name));
    response.on_hover_text(name)
}

pub fn primary_button(ui: &mut Ui, text: &str) -> Response {
    ui.add(
        Button::new(RichText::new(text).color(theme::BACKDROP))
            .fill(theme::ACCENT)
            .min_size(vec2(80.0, ROW_HEIGHT)),
    )
}

/// A whole row that can be selected, with a swatch, a name, and a quiet remark at its end.
pub fn list_row(
    ui: &mut Ui,
    selected: bool,
    swatch: Option<egui::Color32>,
    name: &str,
    remark: &str,
) -> Response {
    let room =
        egui::Atom::default().atom_size(vec2(if swatch.is_some() { 14.0 } else { 0.0 }, 14.0));
    let button = Button::selectable(selected, (room, name))
        .right_text(RichText::new(remark).small().weak())
        .truncate();
    let response = ui.add(button.min_size(vec2(ui.available_width(), ROW_HEIGHT)));
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, selected, name));
    swatch.inspect(|&colour| {
        _ = ui
            .painter()
            .circle_filled(response.rect.left_center() + vec2(14.0, 0.0), 5.5, colour)
    });
    response
}

/// Takes a decimal comma too, except where it could be a thousands separator.
pub fn parse_number(text: &str) -> Option<f64> {
    let text = text
        .trim()
        .trim_end_matches(['m', '%', '°', 'p', 'x', ' '])
        .replace('−', "-");
    let is_ambiguous = text
        .split_once(',')
        .is_some_and(|(_, decimals)| decimals.len() == 3);
    text.replace(',', ".")
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite() && !is_ambiguous)
}

/// A slider and a field, which take up the rest of the row.
pub struct NumberField<'a> {
    pub label: &'a str,
    pub unit: &'a str,
    pub help: &'a str,
    /// NaN if resetting leaves the value to be worked out.
    pub default: f32,
    /// Of the slider. The field accepts more.
    pub span: RangeInclusive<f32>,
    pub decimals: usize,
}

impl NumberField<'_> {
    /// Returns the value if it was changed.
    pub fn show(&self, ui: &mut Ui, old: f32, label: egui::Id) -> Option<f32> {
        let (mut value, (least, most), scale) = (
            old,
            self.span.clone().into_inner(),
            10_f64.powi(self.decimals as i32),
        );
        let (is_wide, rounded) = (
            least > 0.0 && most / least > 25.0 && most > 100.0,
            |value: f64| (value * scale).round() / scale,
        );
        ui.spacing_mut().slider_width =
            (ui.available_width() - VALUE_WIDTH - ROW_HEIGHT - 1.5 * GAP).max(40.0);
        ui.spacing_mut().item_spacing.x = GAP * 0.75;
        let slider = Slider::new(&mut value, least..=most)
            .show_value(false)
            .logarithmic(is_wide)
            .clamping(egui::SliderClamping::Never);
        let mut touched = ui
            .add(slider)
            .labelled_by(label)
            .on_hover_text(self.help)
            .changed();
        let field = DragValue::new(&mut value)
            .speed(if is_wide {
                old / 200.0
            } else {
                (most - least) / 400.0
            })
            .suffix(format!(" {}", self.unit).trim_end().to_owned())
            .custom_parser(parse_number)
            .custom_formatter(|value, _| rounded(value).to_string())
            .update_while_editing(false);
        touched |= ui
            .add_sized([VALUE_WIDTH, ROW_HEIGHT], field)
            .labelled_by(label)
            .on_hover_text(self.help)
            .changed();
        let to = if self.default.is_nan() {
            String::new()
        } else {
            format!("to {} {}", self.default, self.unit)
        };
        let reset = format!("Reset {} {to}", self.label.to_lowercase());
        if old == self.default {
            ui.add_space(ROW_HEIGHT);
        } else if icon_button(ui, Icon::RotateCcw, reset.trim_end(), ROW_HEIGHT, false).clicked() {
            return Some(self.default);
        }
        Some(rounded(value.into()) as f32).filter(|&value| touched && value != old)
    }
}

/// Returns the owner as it would be with the new value.
pub fn slider<T: Clone>(
    ui: &mut Ui,
    parameter: &Parameter<T>,
    owner: &T,
    span: RangeInclusive<f32>,
    id: egui::Id,
) -> Option<T> {
    let Parameter {
        label,
        unit,
        help,
        default,
        decimals,
        ..
    } = *parameter;
    let value = NumberField {
        label,
        unit,
        help,
        default,
        span,
        decimals,
    }
    .show(ui, parameter.get(owner), id)?;
    let mut changed = owner.clone();
    parameter.set(&mut changed, value);
    Some(changed)
}

/// A list to pick from, of values with their names. Returns what was picked.
pub fn choice_row<T: Clone + PartialEq>(
    ui: &mut Ui,
    label: &str,
    help: &str,
    current: &T,
    options: &[(T, String)],
) -> Option<T> {
    row(ui, label, help, |ui, id| {
        ui.push_id(label, |ui| choice(ui, id, help, current, options))
            .inner
    })
}

/// The list alone, as wide as there is room for.
pub fn choice<T: Clone + PartialEq>(
    ui: &mut Ui,
    label: egui::Id,
    help: &str,
    current: &T,
    options: &[(T, String)],
) -> Option<T> {
    let shown = options
        .iter()
        .find(|(option, _)| option == current)
        .map_or("As in the file", |(_, name)| name);
    let list = egui::ComboBox::from_id_salt("choice")
        .selected_text(shown)
        .width(ui.available_width())
        .truncate();
    let list = list.height(400.0).show_ui(ui, |ui| {
        options
            .iter()
            .filter(|(option, name)| ui.selectable_label(option == current, name).clicked())
            .fold(None, |_, (option, _)| Some(option.clone()))
    });
    list.response.labelled_by(label).on_hover_text(help);
    list.inner.flatten()
}

/// Returns the new state if it was changed.
pub fn check_row(ui: &mut Ui, label: &str, help: &str, mut is_on: bool) -> Option<bool> {
    let response = row(ui, label, help, |ui, label| {
        ui.checkbox(&mut is_on, "")
            .labelled_by(label)
            .on_hover_text(help)
    });
    response.changed().then_some(is_on)
}

pub fn sentence_case(text: &str) -> String {
    text.chars()
        .take(1)
        .flat_map(char::to_uppercase)
        .chain(text.chars().skip(1))
        .collect()
}

/// A name from a generator as words: `PoleRadius` and `_pole_radius` become "Pole radius".
pub fn spaced(name: &str) -> String {
    let mut words = String::new();
    for character in name.trim_start_matches('_').chars() {
        match character {
            '_' => words.push(' '),
            _ if character.is_uppercase() && words.ends_with(char::is_lowercase) => {
                words.extend([' '].into_iter().chain(character.to_lowercase()))
            }
            _ => words.push(character),
        }
    }
    sentence_case(&words)
}

pub fn parameter_row<T: Clone>(
    ui: &mut Ui,
    parameter: &Parameter<T>,
    owner: &T,
    span: Option<RangeInclusive<f32>>,
) -> Option<T> {
    row(ui, parameter.label, parameter.help, |ui, label| {
        slider(
            ui,
            parameter,
            owner,
            span.unwrap_or(parameter.range.clone()),
            label,
        )
    })
}

/// A plot that is only to be read.
pub fn still_plot(name: &str, height: f32) -> egui_plot::Plot<'static> {
    egui_plot::Plot::new(name)
        .height(height)
        .allow_zoom(false)
        .allow_drag(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .show_grid(false)
        .show_axes([true, false])
        .show_x(false)
        .show_y(false)
}

/// With thousands separated.
pub fn grouped(number: usize) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", grouped(number / 1000), number % 1000)
    }
}

pub fn counted(number: usize, thing: &str) -> String {
    format!(
        "{} {thing}{}",
        grouped(number),
        if number == 1 { "" } else { "s" }
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_typed_decimal_comma_gives_the_right_value_or_none() {
        assert_eq!(
            ["12,5", "12.5 m", "4,096", "nan"].map(parse_number),
            [Some(12.5), Some(12.5), None, None]
        );
    }
}
