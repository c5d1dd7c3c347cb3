use crate::editor::Editor;
use crate::editor::command::{Command, Tool};
use crate::editor::widgets::{choice_row, labelled_button, list_row, note, section, spaced};
use lucide_icons::Icon;
use worldloom_runtime::geometry::polyline;

pub fn show(ui: &mut egui::Ui, editor: &Editor, commands: &mut Vec<Command>) {
    let (project, workspace) = (editor.project(), &editor.workspace);
    section(ui, "Drawn streets and walls");
    for line in &project.lines {
        let points_m: Vec<_> = line
            .points
            .iter()
            .map(|&point| point * project.size_m())
            .collect();
        let row = list_row(
            ui,
            workspace.line == Some(line.id),
            None,
            &format!("{} {}", spaced(&line.generator), line.id),
            &format!("{:.0} m", polyline::length(&points_m)),
        );
        commands.extend(
            row.clicked()
                .then_some([Command::SelectLine(line.id), Command::PickTool(Tool::Line)])
                .into_iter()
                .flatten(),
        );
    }
    let selected = project
        .lines
        .iter()
        .find(|line| workspace.line == Some(line.id));
    if let Some(line) = selected {
        let kinds: Vec<_> = editor
            .workshop
            .catalogue
            .drawable()
            .into_iter()
            .map(|name| (name.to_owned(), spaced(name)))
            .collect();
        let kind = choice_row(
            ui,
            "Kind",
            "The generator that follows this line.",
            &line.generator,
            &kinds,
        );
        commands.extend(kind.map(|kind| Command::SetLineGenerator(line.id, kind)));
    }
    ui.horizontal(|ui| {
        commands.extend(
            labelled_button(ui, Icon::PenLine, "Draw", "Draw a line")
                .clicked()
                .then_some(Command::PickTool(Tool::Line)),
        );
        commands.extend(
            selected
                .filter(|_| {
                    labelled_button(ui, Icon::Trash, "Remove", "Remove this line").clicked()
                })
                .map(|line| Command::RemoveLine(line.id)),
        );
    });
    if workspace.active_tool() == Tool::Line {
        note(
            ui,
            "Click to add points. Click the last one or press Enter to finish, or the first to close the line. Drag \
                a point to move it, or the middle of a side to add one. Ctrl+click removes a point.",
        );
    }
}
