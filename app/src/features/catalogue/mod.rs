//! The Catalogue page of the Resources tab: the tables of what the world is made of.

mod form;
mod preview;

use super::Context;
use crate::canvas::WashKind;
use crate::document::generator_preview::PreviewRequest;
use crate::ui::{
    Choice, choice_row, labelled_button, list_row, note, section, sentence_case, text_row, theme,
};
use egui::{ScrollArea, Ui};
use lucide_icons::Icon;
use worldloom_authoring::Project;
use worldloom_authoring::edit::{AddRow, RemoveRow};
use worldloom_runtime::catalogue::{Catalogue, Table};
use worldloom_runtime::xml::Element;

/// A longer list of rows scrolls.
const MAX_LIST_HEIGHT: f32 = 190.0;

#[derive(Default)]
pub struct CataloguePage {
    table: Table,
    /// The name of the open row. While the table has none of this name, its first is open.
    row: String,
    /// Whether the list has still to scroll to that row.
    is_row_new: bool,
    /// The name that the next row will have.
    new_name: String,
}

impl CataloguePage {
    pub fn show(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        let catalogue = match context.project.read_catalogue() {
            Ok(catalogue) => catalogue,
            Err(error) => return note(ui, error.to_string()),
        };

        section(ui, "Catalogue");
        let tables = Table::ALL.map(|table| Choice::new(table, sentence_case(table.name())));
        if let Some(table) = choice_row(
            ui,
            "Table",
            "The kind of row to edit.",
            &self.table,
            &tables,
        ) {
            self.table = table;
        }
        note(ui, self.table.help());
        self.row_list(ui, &catalogue);
        self.row_buttons(ui, context, &catalogue);

        if let Some(row) = self.open_row(&catalogue) {
            section(ui, name_of(row));
            preview::swatches(ui, context.project, &catalogue, self.table, row);
            form::show(ui, context, &catalogue, self.table, row);
        }
    }

    /// Returns the model that shows the open row, if its table has models.
    pub fn preview_request(&self, project: &Project) -> Option<PreviewRequest> {
        let catalogue = project.read_catalogue().ok()?;
        let index = catalogue.index_of(self.table, name_of(self.open_row(&catalogue)?))?;
        preview::model(project, &catalogue, self.table, index)
    }

    /// Returns the overlay that shows where the open table's rows lie.
    pub fn wash(&self) -> WashKind {
        match self.table {
            Table::Biomes => WashKind::Biomes,
            Table::Deposits => WashKind::Resources,
            _ => WashKind::None,
        }
    }

    fn open_row<'a>(&self, catalogue: &'a Catalogue) -> Option<&'a Element> {
        let index = catalogue.index_of(self.table, &self.row).unwrap_or(0);
        catalogue.rows(self.table).nth(index)
    }

    fn row_list(&mut self, ui: &mut Ui, catalogue: &Catalogue) {
        let open = self.open_row(catalogue).map(name_of);
        let list = ScrollArea::vertical().id_salt(self.table);
        list.max_height(MAX_LIST_HEIGHT).show(ui, |ui| {
            for row in catalogue.rows(self.table) {
                let name = name_of(row);
                let colour = row.get("colour").and_then(|text| text.parse().ok());
                let swatch = colour.map(theme::colour);
                let entry = list_row(ui, open == Some(name), swatch, &sentence_case(name), "");
                if name == self.row && std::mem::take(&mut self.is_row_new) {
                    entry.scroll_to_me(None);
                }
                if entry.clicked() {
                    self.row = name.into();
                }
            }
        });
    }

    fn row_buttons(&mut self, ui: &mut Ui, context: &mut Context<'_>, catalogue: &Catalogue) {
        let table = self.table;
        let noun = table.noun();
        let help = "The name of the row that Add or Copy makes.";
        if let Some(name) = text_row(ui, "New name", help, &self.new_name) {
            self.new_name = name;
        }

        let open = self.open_row(catalogue).map(name_of);
        ui.horizontal(|ui| {
            if labelled_button(ui, Icon::Plus, "Add", &format!("Add a {noun}")).clicked() {
                self.add(context, catalogue, None);
            }
            let Some(open) = open else {
                return;
            };
            if labelled_button(ui, Icon::Copy, "Copy", &format!("Copy the {noun}")).clicked() {
                self.add(context, catalogue, Some(open.into()));
            }
            if labelled_button(ui, Icon::Trash2, "Remove", &format!("Remove the {noun}")).clicked()
            {
                let name = open.into();
                context.edit(RemoveRow { table, name });
            }
        });
    }

    fn add(&mut self, context: &mut Context<'_>, catalogue: &Catalogue, copy: Option<String>) {
        let table = self.table;
        let mut name = self.new_name.trim().to_owned();
        if name.is_empty() {
            let stem = copy.clone().unwrap_or(table.noun());
            let mut numbered = (2..).map(|number| format!("{stem} {number}"));
            let free = numbered.find(|name| catalogue.index_of(table, name).is_none());
            name = free.unwrap_or_default();
        }
        let row = AddRow {
            table,
            name: name.clone(),
            copy,
            ..AddRow::default()
        };
        if context.edit(row).is_some() {
            self.row = name;
            self.is_row_new = true;
            self.new_name.clear();
        }
    }
}

fn name_of(row: &Element) -> &str {
    row.get("name").unwrap_or_default()
}
