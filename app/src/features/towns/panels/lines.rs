//! The inspector's panel for a street, a road, a wall or a hedge that the designer has drawn.

use crate::features::{Context, Request, choices, heading};
use crate::ui::{Choice, choice_row, labelled_button, spaced, text_row};
use egui::Ui;
use lucide_icons::Icon;
use worldloom_authoring::edit::{ChangeLine, Rename};
use worldloom_authoring::project::{Line, Object};
use worldloom_runtime::catalogue::Table;
use worldloom_runtime::geometry::polyline;

pub fn show(ui: &mut Ui, context: &mut Context<'_>, id: u32) {
    let Some(line) = context.project.line(id) else {
        return;
    };
    let object = Object::Line(id);
    let length_m = polyline::length(&context.document.objects().extent_m(&object));
    heading::show(
        ui,
        context,
        &format!("Drawn line · {length_m:.0} m"),
        &spaced(&line.title()),
    );
    let name = line.name.as_deref().unwrap_or_default();
    if let Some(name) = text_row(ui, "Line name", "Its name in the outliner.", name) {
        context.edit(Rename {
            object: object.id(),
            name,
        });
    }
    kind_row(ui, context, line);
    class_row(ui, context, line);
    if labelled_button(
        ui,
        Icon::PenLine,
        "Edit its points",
        "Drag, add or remove its points",
    )
    .clicked()
    {
        context.request(Request::Open(object));
    }
}

fn kind_row(ui: &mut Ui, context: &mut Context<'_>, line: &Line) {
    let kinds = Choice::of_names(context.generator_index.drawable());
    let help = "What is built along this line, such as a street, a wall or a hedge.";
    if let Some(generator) = choice_row(ui, "Kind", help, &line.generator, &kinds) {
        context.edit(ChangeLine {
            line: line.id,
            generator: Some(generator),
            class: None,
        });
    }
}

/// Shows the class of a street or a road.
fn class_row(ui: &mut Ui, context: &mut Context<'_>, line: &Line) {
    if !context
        .generator_index
        .having(&["PolyLine", "Width"])
        .contains(&line.generator.as_str())
    {
        return;
    }
    let classes = Choice::or_none(
        "The usual width",
        choices::rows(context.project, Table::Roads),
    );
    if let Some(class) = choice_row(
        ui,
        "Class",
        "How wide it is, from a track to a highway.",
        &line.class,
        &classes,
    ) {
        context.edit(ChangeLine {
            line: line.id,
            generator: None,
            class: Some(class),
        });
    }
}
