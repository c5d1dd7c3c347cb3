use crate::editor::command::Command;
use crate::editor::widgets::{counted, list_row, note, section};
use crate::editor::{Editor, theme};
use worldloom_core::map::RESOURCE_COLOURS;
use worldloom_core::world::layout::Resource;

const DESCRIPTIONS: [(&str, &str); 3] = [
    ("Wood", "Forests grow on it, and towns near it build in timber. So do towns with nothing near."),
    ("Iron", "It stains the ground red, and towns near it build with metal roofs and straps."),
    ("Stone", "It shows as outcrops, and towns near it build in masonry."),
];

pub fn show(ui: &mut egui::Ui, editor: &Editor, commands: &mut Vec<Command>) {
    let workspace = &editor.workspace;
    let buildings =
        || editor.world().into_iter().flat_map(|world| &world.parts.layout.towns).flat_map(|town| &town.buildings);
    section(ui, "Resources");
    for ((resource, (name, _)), colour) in Resource::ALL.into_iter().zip(DESCRIPTIONS).zip(RESOURCE_COLOURS) {
        let remark = counted(buildings().filter(|building| building.resource == resource).count(), "building");
        let row = list_row(ui, workspace.resource == resource, Some(theme::colour(colour)), name, &remark);
        commands.extend(row.clicked().then_some(Command::PickResource(resource)));
    }
    let (name, description) = DESCRIPTIONS[workspace.resource as usize];
    section(ui, &format!("Painting {name}"));
    note(ui, format!("{description} Every resource also carries a community's influence farther."));
    let mut replaces = workspace.replaces_others;
    let toggle = ui
        .checkbox(&mut replaces, "Replace the other resources")
        .on_hover_text("Switch this off to mix resources in one place.");
    commands.extend(toggle.changed().then_some(Command::ReplaceOthers(replaces)));
    note(ui, "Hold Ctrl to erase, and Shift to smooth. Esc abandons a stroke.");
}
