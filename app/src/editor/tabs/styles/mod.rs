//! The editor of a style's table. The turntable shows the open blueprint in the open resource.

mod blocks;
mod finishes;
mod plans;

use crate::editor::command::Command;
use crate::editor::studio::{Sheet, Studio};
use crate::editor::widgets::{
    choice_row, labelled_button, row, section, sentence_case, spaced, text_row,
};
use crate::editor::{Editor, theme};
use egui::Ui;
use lucide_icons::Icon;
use worldloom_authoring::edit::StyleEdit;
use worldloom_authoring::project::Style;
use worldloom_runtime::world::layout::Resource;
use worldloom_runtime::xml::Element;

/// What the sheets share.
struct Table<'a> {
    editor: &'a Editor,
    style: &'a Style,
    studio: &'a mut Studio,
    commands: &'a mut Vec<Command>,
}

impl<'a> Table<'a> {
    fn rows(&self, kind: &'a str) -> impl Iterator<Item = (usize, &'a Element)> + use<'a> {
        self.style
            .table
            .elements()
            .enumerate()
            .filter(move |(_, row)| row.name == kind)
    }

    fn blueprint(&self) -> &'a str {
        self.studio.blueprint(self.style)
    }

    fn edit(&mut self, step: &'static str, edit: StyleEdit) {
        self.commands.push(Command::EditStyle(step, edit));
    }
}

fn named<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<(String, String)> {
    names
        .into_iter()
        .map(|name| (name.to_owned(), spaced(name)))
        .collect()
}

pub fn show(ui: &mut Ui, editor: &Editor, studio: &mut Studio, commands: &mut Vec<Command>) {
    let Some(style) = studio.style(editor.project()) else {
        return;
    };
    section(ui, "Style");
    let opened = choice_row(
        ui,
        "Editing",
        "The style to edit.",
        &style.name,
        &super::communities::style_options(editor),
    );
    opened.into_iter().for_each(|name| studio.style = name);
    let title = ui
        .push_id(&style.name, |ui| {
            text_row(ui, "Title", "Its name in lists.", &style.title)
        })
        .inner;
    commands.extend(title.map(|title| {
        Command::EditStyle(
            "rename style",
            StyleEdit::Retitle(crate::editor::apply::printable(&title)),
        )
    }));
    row(ui, "", "", |ui, _| {
        let copy = labelled_button(
            ui,
            Icon::Copy,
            "Copy",
            "Copy this style, to start a new one",
        );
        commands.extend(
            copy.clicked()
                .then_some(Command::EditStyle("copy style", StyleEdit::Copy)),
        );
        let delete = labelled_button(ui, Icon::Trash, "Delete", "Delete this style");
        commands.extend(
            delete
                .clicked()
                .then_some(Command::EditStyle("delete style", StyleEdit::Delete)),
        );
    });
    let blueprint = choice_row(
        ui,
        "Blueprint",
        "The building to show.",
        &studio.blueprint(&style).to_owned(),
        &named(style.blueprints()),
    );
    blueprint
        .into_iter()
        .for_each(|name| (studio.blueprint, studio.plan) = (name, 0));
    row(ui, "Built of", "The resource to show.", |ui, _| {
        Resource::ALL.into_iter().for_each(|it| {
            _ = ui.selectable_value(&mut studio.resource, it as usize, sentence_case(it.name()))
        })
    });
    ui.add_space(theme::GAP);
    ui.horizontal(|ui| {
        for (sheet, name) in [
            (Sheet::Materials, "Materials"),
            (Sheet::Blocks, "Blocks"),
            (Sheet::Plans, "Floor plans"),
        ] {
            ui.selectable_value(&mut studio.sheet, sheet, name);
        }
    });
    let sheet = studio.sheet;
    studio.holds_plan |= sheet == Sheet::Plans;
    let table = &mut Table {
        editor,
        style: &style,
        studio,
        commands,
    };
    match sheet {
        Sheet::Materials => finishes::show(ui, table),
        Sheet::Blocks => blocks::show(ui, table),
        Sheet::Plans => plans::show(ui, table),
    }
}
