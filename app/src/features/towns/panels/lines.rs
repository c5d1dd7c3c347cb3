//! The list of the streets, roads, walls, fences and hedges that the designer has drawn.

use crate::features::towns::tools::LineTool;
use crate::features::{Context, Request, choices};
use crate::ui::{Choice, choice_row, labelled_button, list_row, note, section, spaced};
use egui::Ui;
use glam::Vec2;
use lucide_icons::Icon;
use worldloom_authoring::edit::{ChangeLine, RemoveLine};
use worldloom_authoring::project::Line;
use worldloom_runtime::catalogue::Table;
use worldloom_runtime::geometry::polyline;

const DRAWING_HELP: &str = "Click to add points. To finish, click the last point or press Enter. \
                            Click the first point to close the loop. Drag a point to move it. Drag \
                            the middle of a segment to add a point. Ctrl+click removes a point.";

pub fn lines_section(ui: &mut Ui, context: &mut Context<'_>, active_tool: &str) {
    let lines = &context.project.lines;
    section(ui, "Drawn streets and walls");
    for line in lines {
        line_row(ui, context, line);
    }

    let selected_id = context.document.selection.line;
    let selected = lines.iter().find(|line| selected_id == Some(line.id));
    if let Some(line) = selected {
        kind_row(ui, context, line);
        class_row(ui, context, line);
    }
    ui.horizontal(|ui| {
        if labelled_button(ui, Icon::PenLine, "Draw", "Draw a line").clicked() {
            context.request(Request::PickTool(LineTool::NAME));
        }
        if let Some(line) = selected
            && labelled_button(ui, Icon::Trash, "Remove", "Remove this line").clicked()
        {
            context.edit(RemoveLine { line: line.id });
        }
    });

    if active_tool == LineTool::NAME {
        note(ui, DRAWING_HELP);
    }
}

/// Shows one line. A click selects it, and activates the tool that reshapes it.
fn line_row(ui: &mut Ui, context: &mut Context<'_>, line: &Line) {
    let size_m = context.project.size_m();
    let points_m: Vec<Vec2> = line.points.iter().map(|&point| point * size_m).collect();
    let name = format!("{} {}", spaced(&line.generator), line.id);
    let length = format!("{:.0} m", polyline::length(&points_m));

    let is_selected = context.document.selection.line == Some(line.id);
    if list_row(ui, is_selected, None, &name, &length).clicked() {
        context.document.selection.line = Some(line.id);
        context.request(Request::PickTool(LineTool::NAME));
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
