//! Widgets for the rows of a side panel: headings, notes, and a label with a control beside it.
//! `help` is a row's tooltip. A control returns `Some(new_value)` in the frame in which the user
//! changes it.

use super::text::spaced;
use super::theme::{FIELD_MARGIN, GAP, LABEL_WIDTH, ROW_HEIGHT};
use egui::{
    Align, ComboBox, Id, Label, Layout, Response, RichText, TextEdit, Ui, WidgetText, vec2,
};

const MAX_NAME_LENGTH: usize = 80;
const MAX_LIST_HEIGHT: f32 = 400.0;
const MAX_LIST_WINDOW_FRACTION: f32 = 0.7;

/// Shows the heading over a group of rows.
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

/// Shows a paragraph of small, dimmed text.
pub fn note(ui: &mut Ui, text: impl Into<String>) {
    ui.add(Label::new(RichText::new(text).small().weak()).wrap());
}

/// Shows a full-width row, which `add` fills from right to left.
pub fn right_aligned<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
    let size = vec2(ui.available_width(), ROW_HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), add)
        .inner
}

/// Shows left-aligned text in the rest of the row, truncated if it does not fit.
pub fn truncated_label(ui: &mut Ui, text: impl Into<WidgetText>) {
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        ui.add(Label::new(text).truncate());
    });
}

/// Shows a label in the first column, and whatever `add` puts after it. `add` is given the label's
/// id, by which a screen reader names the control.
pub fn row<R>(ui: &mut Ui, label: &str, help: &str, add: impl FnOnce(&mut Ui, Id) -> R) -> R {
    let row = ui.horizontal(|ui| {
        let label_id = label_column(ui, label, help);
        add(ui, label_id)
    });
    row.inner
}

fn label_column(ui: &mut Ui, label: &str, help: &str) -> Id {
    let size = vec2(LABEL_WIDTH, ROW_HEIGHT);
    let column = ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_width(LABEL_WIDTH);
        let label = Label::new(label).truncate().show_tooltip_when_elided(false);
        ui.add(label).on_hover_text(help).id
    });
    column.inner
}

/// Shows a one-line field for a name.
pub fn text_row(ui: &mut Ui, label: &str, help: &str, text: &str) -> Option<String> {
    let mut text = text.to_owned();
    let response = row(ui, label, help, |ui, label_id| {
        let field = TextEdit::singleline(&mut text)
            .desired_width(f32::INFINITY)
            .margin(FIELD_MARGIN)
            .char_limit(MAX_NAME_LENGTH);
        ui.add(field).labelled_by(label_id)
    });
    response.changed().then_some(text)
}

/// Shows a one-line field for text that its owner tidies or may refuse. While it has the focus it
/// keeps exactly what was typed. Every change is returned at once, so that none is lost with the
/// field.
pub fn typed_field(ui: &mut Ui, id: Id, stored: &str, width: f32) -> (Response, Option<String>) {
    let has_focus = ui.memory(|memory| memory.has_focus(id));
    let typed = ui
        .data(|data| data.get_temp::<String>(id))
        .filter(|_| has_focus);
    let mut text = typed.unwrap_or_else(|| stored.to_owned());
    let field = TextEdit::singleline(&mut text)
        .id(id)
        .desired_width(width)
        .margin(FIELD_MARGIN);
    let response = ui.add(field);
    ui.data_mut(|data| data.insert_temp(id, text.clone()));
    let changed = response.changed().then_some(text);
    (response, changed)
}

/// Shows a labelled [`typed_field`].
pub fn typed_row(ui: &mut Ui, label: &str, help: &str, stored: &str) -> Option<String> {
    row(ui, label, help, |ui, label_id| {
        let (response, changed) = typed_field(ui, ui.scope_id().with(label), stored, f32::INFINITY);
        response.labelled_by(label_id).on_hover_text(help);
        changed
    })
}

/// Shows a field that filters a list. `name` is its label for screen readers, and its hint.
pub fn search_field(ui: &mut Ui, name: &str, query: &mut String, width: f32) -> Response {
    let field = TextEdit::singleline(query)
        .hint_text(name)
        .desired_width(width)
        .margin(FIELD_MARGIN);
    let response = ui.add(field);
    name_field(ui, &response, name);
    response
}

/// Gives a field that has no visible label its name for screen readers.
pub fn name_field(ui: &Ui, field: &Response, name: &str) {
    ui.ctx()
        .accesskit_node_builder(field.id, |node| node.set_label(name));
}

/// Shows a checkbox.
pub fn check_row(ui: &mut Ui, label: &str, help: &str, mut is_on: bool) -> Option<bool> {
    let response = row(ui, label, help, |ui, label_id| {
        ui.checkbox(&mut is_on, "")
            .labelled_by(label_id)
            .on_hover_text(help)
    });
    response.changed().then_some(is_on)
}

/// One entry of a drop-down list.
#[derive(Debug, Clone, PartialEq)]
pub struct Choice<T> {
    pub value: T,
    pub label: String,
}

impl<T> Choice<T> {
    pub fn new(value: T, label: impl Into<String>) -> Self {
        Self {
            value,
            label: label.into(),
        }
    }

    /// Returns `choices` with a `None` entry, labelled `none_label`, in front.
    pub fn or_none(
        none_label: &str,
        choices: impl IntoIterator<Item = Self>,
    ) -> Vec<Choice<Option<T>>> {
        let mut all = vec![Choice::new(None, none_label)];
        for choice in choices {
            all.push(Choice::new(Some(choice.value), choice.label));
        }
        all
    }
}

impl Choice<String> {
    /// Makes a choice for each identifier, labelled in words: `PoleRadius` is shown as "Pole
    /// radius".
    pub fn of_names<Name: AsRef<str>>(names: impl IntoIterator<Item = Name>) -> Vec<Self> {
        names
            .into_iter()
            .map(|name| Self::new(name.as_ref().to_owned(), spaced(name.as_ref())))
            .collect()
    }
}

/// Shows a labelled drop-down list.
pub fn choice_row<T: Clone + PartialEq>(
    ui: &mut Ui,
    label: &str,
    help: &str,
    current: &T,
    choices: &[Choice<T>],
) -> Option<T> {
    row(ui, label, help, |ui, label_id| {
        ui.push_id(label, |ui| {
            choice_list(ui, label_id, help, current, choices)
        })
        .inner
    })
}

/// Shows a drop-down list with no label, at the full available width.
pub fn choice_list<T: Clone + PartialEq>(
    ui: &mut Ui,
    label_id: Id,
    help: &str,
    current: &T,
    choices: &[Choice<T>],
) -> Option<T> {
    // A file that was edited by hand may hold a value that is not offered.
    let shown = match choices.iter().find(|choice| choice.value == *current) {
        Some(choice) => &choice.label,
        None => "Custom (set in the file)",
    };

    let mut picked = None;
    let list = ComboBox::from_id_salt("choice")
        .selected_text(shown)
        .width(ui.available_width())
        .height(MAX_LIST_HEIGHT.min(ui.ctx().content_rect().height() * MAX_LIST_WINDOW_FRACTION))
        .truncate()
        .show_ui(ui, |ui| {
            for choice in choices {
                if ui
                    .selectable_label(choice.value == *current, &choice.label)
                    .clicked()
                {
                    picked = Some(choice.value.clone());
                }
            }
        });
    list.response.labelled_by(label_id).on_hover_text(help);
    picked
}
