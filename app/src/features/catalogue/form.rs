//! The form for one row of the catalogue, with a control for each of its table's columns.

use super::name_of;
use crate::features::{Context, FileDialog, Request};
use crate::ui::theme::{GAP, ROW_HEIGHT};
use crate::ui::{
    Choice, NumberField, check_row, choice_row, colour_button, labelled_button, row, sentence_case,
    small_icon_button,
};
use egui::{ComboBox, DragValue, Label, TextEdit, Ui};
use lucide_icons::Icon;
use worldloom_authoring::edit::{ChangeRow, RowValues};
use worldloom_runtime::catalogue::{Catalogue, Column, ColumnKind, Scale, Table, list_items};
use worldloom_runtime::xml::Element;

/// Dragging a field by this many points crosses its whole scale.
const DRAG_ACROSS_SCALE: f32 = 300.0;
const PAIR_FIELD_WIDTH: f32 = 58.0;

pub fn show(
    ui: &mut Ui,
    context: &mut Context<'_>,
    catalogue: &Catalogue,
    table: Table,
    element: &Element,
) {
    for column in table.columns() {
        let cell = Cell {
            row_name: name_of(element),
            column,
            text: element.get(column.key).unwrap_or(column.default),
        };
        let id = (table, name_of(element), column.key);
        let changed = ui.push_id(id, |ui| cell.control(ui, context, catalogue));
        if let Some(text) = changed.inner {
            context.edit(ChangeRow {
                table,
                name: name_of(element).into(),
                values: RowValues::from([(column.key.into(), text.into())]),
                index: None,
            });
        }
    }
}

/// One value of a row. Each control returns the new text, which is empty for no value.
struct Cell<'a> {
    row_name: &'a str,
    column: &'a Column,
    text: &'a str,
}

impl Cell<'_> {
    fn control(
        &self,
        ui: &mut Ui,
        context: &mut Context<'_>,
        catalogue: &Catalogue,
    ) -> Option<String> {
        let Column { label, help, .. } = self.column;
        match self.column.kind {
            ColumnKind::Text | ColumnKind::Names => self.typed(ui),
            ColumnKind::Colour => row(ui, label, help, |ui, _| {
                let name = format!("Change the {}", label.to_lowercase());
                let colour = colour_button(ui, &name, self.text.parse().unwrap_or_default())?;
                Some(colour.to_string())
            }),
            ColumnKind::Flag => {
                check_row(ui, label, help, self.text == "true").map(|is_on| is_on.to_string())
            }
            ColumnKind::Number(scale) => self.number(ui, scale),
            ColumnKind::Span(scale) | ColumnKind::Ramp(scale) => self.pair(ui, scale),
            ColumnKind::Choice(names) => self.one_of(ui, names),
            ColumnKind::Row(table) => self.one_of(ui, &catalogue.names(table)),
            ColumnKind::Rows(table) => self.some_of(ui, &catalogue.names(table)),
            ColumnKind::Picture => row(ui, label, help, |ui, _| self.picture(ui, context)),
            ColumnKind::Generator => self.one_of(ui, &context.generator_index.generators()),
        }
    }

    /// Shows a text field. Half a name is not valid, so the text counts only once the field is
    /// left.
    fn typed(&self, ui: &mut Ui) -> Option<String> {
        let id = ui.scope_id().with("typed");
        let mut text = ui
            .data_mut(|data| data.remove_temp(id))
            .unwrap_or(self.text.to_owned());
        let response = row(ui, self.column.label, self.column.help, |ui, label_id| {
            let field = TextEdit::singleline(&mut text).desired_width(f32::INFINITY);
            ui.add(field).labelled_by(label_id)
        });
        if response.has_focus() {
            ui.data_mut(|data| data.insert_temp(id, text.clone()));
        }
        (response.lost_focus() && text != self.text).then_some(text)
    }

    /// Shows a picture's file name and a button to remove it, or else a button to choose one.
    fn picture(&self, ui: &mut Ui, context: &mut Context<'_>) -> Option<String> {
        let attribute = self.column.key;
        if self.text.is_empty() {
            let name = format!("Choose the {attribute} picture");
            if labelled_button(ui, Icon::ImagePlus, "Choose…", &name).clicked() {
                let layer = self.row_name.into();
                context.request(Request::Ask(FileDialog::ImportLayerPicture {
                    layer,
                    attribute,
                }));
            }
            return None;
        }
        let remove =
            small_icon_button(ui, Icon::Trash2, &format!("Remove the {attribute} picture"));
        ui.add(Label::new(self.text.rsplit('/').next().unwrap_or_default()).truncate());
        remove.clicked().then(String::new)
    }

    fn number(&self, ui: &mut Ui, scale: Scale) -> Option<String> {
        let value = self.text.parse().unwrap_or(scale.min);
        let field = NumberField {
            label: self.column.label,
            unit: scale.unit,
            help: self.column.help,
            default: self.column.default.parse().unwrap_or(value),
            slider_range: scale.min..=scale.max,
            decimals: scale.decimals,
        };
        Some(
            field
                .show_row(ui, value)?
                .clamp(scale.min, scale.max)
                .to_string(),
        )
    }

    /// Shows two numbers, after a checkbox for whether the row has them at all.
    fn pair(&self, ui: &mut Ui, scale: Scale) -> Option<String> {
        let Column { label, help, .. } = *self.column;
        let mut numbers = self
            .text
            .split_whitespace()
            .filter_map(|word| word.parse().ok());
        let old = [scale.min, scale.max].map(|end| numbers.next().unwrap_or(end));
        let mut pair = old;

        let is_optional = !self.column.is_required && self.column.default.is_empty();
        let mut is_set = !self.text.is_empty();
        row(ui, label, help, |ui, label_id| {
            ui.spacing_mut().item_spacing.x = GAP / 2.0;
            if is_optional {
                ui.checkbox(&mut is_set, "")
                    .labelled_by(label_id)
                    .on_hover_text(help);
            }
            if !is_set {
                return;
            }
            for number in &mut pair {
                let field = DragValue::new(number)
                    .range(scale.min..=scale.max)
                    .speed((scale.max - scale.min) / DRAG_ACROSS_SCALE)
                    .max_decimals(scale.decimals)
                    .update_while_editing(false);
                ui.add_sized([PAIR_FIELD_WIDTH, ROW_HEIGHT], field)
                    .labelled_by(label_id)
                    .on_hover_text(help);
            }
            ui.weak(scale.unit);
        });

        if is_set == self.text.is_empty() || pair != old {
            let text = format!("{} {}", pair[0], pair[1]);
            return Some(if is_set { text } else { String::new() });
        }
        None
    }

    fn one_of(&self, ui: &mut Ui, names: &[&str]) -> Option<String> {
        let mut choices = Vec::new();
        if !self.column.is_required && self.column.default.is_empty() {
            choices.push(Choice::new(String::new(), "None"));
        }
        choices.extend(
            names
                .iter()
                .map(|&name| Choice::new(name.to_owned(), sentence_case(name))),
        );
        choice_row(
            ui,
            self.column.label,
            self.column.help,
            &self.text.to_owned(),
            &choices,
        )
    }

    /// Shows a drop-down list with a checkbox for each name.
    fn some_of(&self, ui: &mut Ui, names: &[&str]) -> Option<String> {
        let old = Vec::from_iter(list_items(self.text));
        let mut listed = old.clone();
        row(ui, self.column.label, self.column.help, |ui, label_id| {
            let list = ComboBox::from_id_salt("rows")
                .selected_text(self.text)
                .width(ui.available_width())
                .truncate()
                .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
            let list = list.show_ui(ui, |ui| {
                for &name in names {
                    let mut is_listed = old.contains(&name);
                    if ui.checkbox(&mut is_listed, name).changed() {
                        listed.retain(|&other| other != name);
                        listed.extend(is_listed.then_some(name));
                    }
                }
            });
            list.response.labelled_by(label_id).on_hover_text(self.text);
        });
        (listed != old).then(|| listed.join(", "))
    }
}
