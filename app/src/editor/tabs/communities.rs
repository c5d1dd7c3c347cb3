use crate::editor::colour_picker::hex_row;
use crate::editor::command::Command;
use crate::editor::widgets::{
    choice_row, counted, labelled_button, list_row, note, parameter_row, row, section, text_row,
};
use crate::editor::{Editor, theme};
use egui::Ui;
use lucide_icons::Icon;
use worldloom_core::geometry::Colour;
use worldloom_core::project::Community;

pub fn show(ui: &mut Ui, editor: &Editor, commands: &mut Vec<Command>) {
    let (project, selected) = (editor.project(), editor.workspace.community);
    let towns = editor.world().map_or(&[][..], |world| &world.parts.layout.towns);
    section(ui, "Communities");
    egui::ScrollArea::vertical().id_salt("communities").max_height(232.0).show(ui, |ui| {
        for nation in project.communities.iter().map(|community| &community.nation) {
            let count = towns.iter().filter(|town| town.community == nation.id()).count();
            let row = list_row(
                ui,
                selected == Some(nation.number),
                Some(theme::colour(nation.colour)),
                &nation.name,
                &counted(count, "town"),
            );
            commands.extend(row.clicked().then_some(Command::SelectCommunity(nation.number)));
        }
    });
    if project.communities.is_empty() {
        note(ui, "Nobody lives here yet. Add a community, and its towns will grow.");
    }
    ui.add_space(theme::GAP / 2.0);
    ui.horizontal(|ui| {
        commands.extend(
            labelled_button(ui, Icon::Plus, "Add", "Add a community").clicked().then_some(Command::AddCommunity),
        );
        if let Some(number) = selected {
            let remove = labelled_button(ui, Icon::Trash, "Remove", "Remove this community");
            commands.extend(remove.clicked().then_some(Command::RemoveCommunity(number)));
        }
    });
    if let Some(community) = selected.and_then(|number| project.community(number)) {
        ui.push_id(community.nation.number, |ui| details(ui, editor, community, commands));
    }
}

fn details(ui: &mut Ui, editor: &Editor, community: &Community, commands: &mut Vec<Command>) {
    let number = community.nation.number;
    section(ui, "Selected community");
    let name = text_row(ui, "Name", "Its name on the map and in exports.", &community.nation.name);
    commands.extend(name.map(|name| Command::RenameCommunity(number, name)));
    commands.extend(colour_row(ui, community.nation.colour).map(|colour| Command::ColourCommunity(number, colour)));
    let influence = parameter_row(ui, &Community::INFLUENCE, community, None);
    commands.extend(influence.map(|changed| Command::SetInfluence(number, changed.influence)));
    let styles: Vec<_> =
        editor.project().read_styles().unwrap_or_default().into_iter().map(|style| (style.name, style.title)).collect();
    let style = choice_row(
        ui,
        "Style",
        "The architecture of its towns, and the sound of their names.",
        &community.style,
        &styles,
    );
    commands.extend(style.map(|style| Command::SetStyle(number, style)));
    let townless =
        editor.generation.result().and_then(|generated| generated.townless.iter().find(|(other, _)| *other == number));
    if let Some((_, why)) = townless {
        ui.colored_label(theme::ACCENT, format!("It has no town: {why}."));
    }
    ui.add_space(theme::GAP / 2.0);
    note(ui, "Drag its flag to move its centre. Paint to claim land, whatever the influence.");
}

/// Swatches that stay apart on the map, and a field for any other colour.
fn colour_row(ui: &mut Ui, colour: Colour) -> Option<Colour> {
    let swatch = |ui: &mut Ui, option: Colour| {
        let (rect, response) = ui.allocate_exact_size(egui::vec2(19.0, theme::ROW_HEIGHT), egui::Sense::click());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, option));
        ui.painter().circle(
            rect.center(),
            9.0,
            theme::colour(option),
            (if option == colour { 2.0 } else { 0.0 }, theme::TEXT),
        );
        response.clicked().then_some(option)
    };
    let picked = row(ui, "Colour", "Its colour on the map.", |ui, _| {
        ui.spacing_mut().item_spacing.x = 6.0;
        Community::COLOURS.map(|option| swatch(ui, option)).into_iter().flatten().next()
    });
    let typed = hex_row(ui, colour);
    picked.or(typed)
}
