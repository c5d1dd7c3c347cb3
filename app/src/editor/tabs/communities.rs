use crate::editor::command::Command;
use crate::editor::widgets::{counted, list_row, note, parameter_row, row, section, text_row};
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
            ui.button((theme::icon(Icon::Plus), "Add"))
                .on_hover_text("Add a community on the emptiest land")
                .clicked()
                .then_some(Command::AddCommunity),
        );
        if let Some(number) = selected {
            let remove =
                ui.button((theme::icon(Icon::Trash), "Remove")).on_hover_text("Remove it, with its painted territory");
            commands.extend(remove.clicked().then_some(Command::RemoveCommunity(number)));
        }
    });
    if let Some(community) = selected.and_then(|number| project.community(number)) {
        ui.push_id(community.nation.number, |ui| details(ui, editor, community, commands));
    }
    super::town::show(ui, editor, commands);
}

fn details(ui: &mut Ui, editor: &Editor, community: &Community, commands: &mut Vec<Command>) {
    let number = community.nation.number;
    section(ui, "Selected community");
    let name = text_row(ui, "Name", "Its name on the map and in exports.", &community.nation.name);
    commands.extend(name.map(|name| Command::RenameCommunity(number, name)));
    row(ui, "Colour", "Its colour on the map.", |ui, label| {
        let mut colour = community.nation.colour.0;
        ui.spacing_mut().interact_size.x = theme::VALUE_WIDTH;
        commands.extend(
            ui.color_edit_button_srgb(&mut colour)
                .labelled_by(label)
                .changed()
                .then_some(Command::ColourCommunity(number, Colour(colour))),
        );
    });
    let influence = parameter_row(ui, &Community::INFLUENCE, community, None);
    commands.extend(influence.map(|changed| Command::SetInfluence(number, changed.influence)));
    row(ui, "Style", "The architecture of its towns, and the sound of their names.", |ui, label| {
        let styles = editor.project().read_styles().unwrap_or_default();
        let title =
            styles.iter().find(|style| style.name == community.style).map_or(&community.style, |style| &style.title);
        let list =
            egui::ComboBox::from_id_salt("style").selected_text(title).width(ui.available_width()).show_ui(ui, |ui| {
                for style in &styles {
                    commands.extend(
                        ui.selectable_label(style.name == community.style, &style.title)
                            .clicked()
                            .then(|| Command::SetStyle(number, style.name.clone())),
                    );
                }
            });
        list.response.labelled_by(label);
    });
    let townless =
        editor.generation.result().and_then(|generated| generated.townless.iter().find(|(other, _)| *other == number));
    if let Some((_, why)) = townless {
        ui.colored_label(theme::ACCENT, format!("It has no town: {why}."));
    }
    ui.add_space(theme::GAP / 2.0);
    note(ui, "Drag its flag to move its centre. Paint to claim land, whatever the influence.");
}
