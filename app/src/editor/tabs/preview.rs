use crate::editor::command::Command;
use crate::editor::widgets::{NumberField, counted, grouped, list_row, note, section};
use crate::editor::{Editor, theme};
use worldloom_runtime::world::Viewing;

pub fn show(ui: &mut egui::Ui, editor: &Editor, commands: &mut Vec<Command>) {
    let (workspace, Some(world)) = (&editor.workspace, editor.world()) else {
        return;
    };
    section(ui, "Light");
    let hour = NumberField {
        label: "Time of day",
        unit: "h",
        help: "The sun is up from 6 to 20.",
        default: Viewing::USUAL.hour,
        span: 0.0..=24.0,
        decimals: 1,
    };
    super::levels::viewing_row(ui, editor, hour, |viewing| &mut viewing.hour, commands);
    section(
        ui,
        &crate::editor::widgets::counted(world.parts.layout.towns.len(), "town"),
    );
    egui::ScrollArea::vertical()
        .id_salt("towns")
        .max_height(124.0)
        .show(ui, |ui| towns(ui, world, workspace.town.as_ref(), commands));
    super::levels::show(ui, editor, world, commands);
    super::ground_mesh::show(ui, editor, commands);

    section(ui, "World config");
    let mut shows_xml = workspace.shows_xml;
    let toggle = ui
        .checkbox(&mut shows_xml, "Show the emitted XML")
        .on_hover_text("The stages and pointcuts that this view, and a game, are woven from.");
    commands.extend(toggle.changed().then_some(Command::ShowXml(shows_xml)));
    let (instances, bytes) = world
        .parts
        .batches
        .iter()
        .fold((0, 0), |(count, bytes), batch| {
            (count + batch.instance_count(), bytes + batch.record_bytes())
        });
    note(
        ui,
        format!(
            "{} kB of XML, and {} in {} kB.",
            world.parts.xml.len() / 1000,
            counted(instances, "instance"),
            grouped(bytes / 1000)
        ),
    );
}

fn towns(
    ui: &mut egui::Ui,
    world: &worldloom_runtime::World,
    selected: Option<&String>,
    commands: &mut Vec<Command>,
) {
    let mut towns = Vec::from_iter(&world.parts.layout.towns);
    towns.sort_by_key(|town| std::cmp::Reverse(town.buildings.len()));
    for town in towns {
        let owner = world
            .config
            .communities
            .iter()
            .find(|nation| nation.id == town.community);
        let remark = format!(
            "{}{}",
            if town.capital { "capital · " } else { "" },
            counted(town.buildings.len(), "building")
        );
        if list_row(
            ui,
            selected == Some(&town.id),
            owner.map(|nation| theme::colour(nation.colour)),
            &town.name,
            &remark,
        )
        .clicked()
        {
            commands.extend([
                Command::Inspect(None),
                Command::SelectTown(Some(town.id.clone())),
                Command::FrameSelection,
            ]);
        }
    }
}
