//! Why the selected town is where it is, and as it is.

use crate::editor::Editor;
use crate::editor::command::Command;
use crate::editor::theme::ROW_HEIGHT;
use crate::editor::widgets::{counted, icon_button, note, section};
use lucide_icons::Icon;
use worldloom_core::world::layout::{Resource, flat};

pub fn show(ui: &mut egui::Ui, editor: &Editor, commands: &mut Vec<Command>) {
    let Some((world, id)) = editor.world().zip(editor.workspace.town.as_ref()) else { return };
    let Ok(town) = world.parts.layout.town(id) else { return };
    section(ui, "Selected town");
    ui.horizontal(|ui| {
        ui.heading(&town.name);
        commands.extend(
            icon_button(ui, Icon::Scan, "Go there (F)", ROW_HEIGHT, false).clicked().then_some(Command::FrameSelection),
        );
        commands.extend(
            icon_button(ui, Icon::X, "Deselect", ROW_HEIGHT, false).clicked().then_some(Command::SelectTown(None)),
        );
    });
    let owner =
        world.config.communities.iter().find(|nation| nation.id() == town.community).map_or("", |nation| &nation.name);
    let slope = world.parts.ground.gradient(flat(town.centre), 60.0).length().atan().to_degrees();
    note(
        ui,
        match town.capital {
            true => format!("The capital of {owner}: the flattest ground near its centre, sloping {slope:.0}°."),
            false => format!("A town of {owner}, on a slope of {slope:.0}° and clear of every other town."),
        },
    );
    let (built, near) = (&town.buildings, world.parts.resources.channels(flat(town.centre) / world.config.size_m));
    let count = |resource: Resource| built.iter().filter(|building| building.resource == resource).count();
    let shares: Vec<String> = Resource::ALL
        .into_iter()
        .filter(|&it| count(it) > 0)
        .map(|it| format!("{} of {}", count(it), it.name()))
        .collect();
    let [wood, iron, stone] = near.map(|density| (density * 100.0).round());
    note(ui, format!("{}: {}.", counted(built.len(), "building"), shares.join(", ")));
    note(
        ui,
        format!(
            "Each uses what is richest around it, or else wood. Its square has wood {wood} %, iron {iron} % and \
                stone {stone} %."
        ),
    );
}
