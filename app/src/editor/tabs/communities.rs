use crate::editor::colour_picker::hex_row;
use crate::editor::command::Command;
use crate::editor::widgets::{
    choice_row, counted, icon_button, labelled_button, list_row, note, parameter_row, row, section,
    text_row,
};
use crate::editor::{Editor, theme};
use egui::Ui;
use lucide_icons::Icon;
use worldloom_authoring::project::Growth;
use worldloom_runtime::geometry::Colour;
use worldloom_runtime::world::Community;

pub fn show(ui: &mut Ui, editor: &Editor, commands: &mut Vec<Command>) {
    let (project, selected) = (editor.project(), editor.workspace.community);
    let towns = editor
        .world()
        .map_or(&[][..], |world| &world.parts.layout.towns);
    section(ui, "Communities");
    // Above the list, so that they stay under the pointer as it grows.
    ui.horizontal(|ui| {
        commands.extend(
            labelled_button(ui, Icon::Plus, "Add", "Add a community")
                .clicked()
                .then_some(Command::AddCommunity),
        );
        if let Some(number) = selected {
            let remove = labelled_button(ui, Icon::Trash, "Remove", "Remove this community");
            commands.extend(remove.clicked().then_some(Command::RemoveCommunity(number)));
        }
    });
    egui::ScrollArea::vertical()
        .id_salt("communities")
        .max_height(176.0)
        .show(ui, |ui| {
            for nation in project.communities.iter() {
                let count = towns
                    .iter()
                    .filter(|town| town.community == nation.id)
                    .count();
                let row = list_row(
                    ui,
                    selected == Some(nation.id),
                    Some(theme::colour(nation.colour)),
                    &nation.name,
                    &counted(count, "town"),
                );
                commands.extend(row.clicked().then_some(Command::SelectCommunity(nation.id)));
            }
        });
    if project.communities.is_empty() {
        note(
            ui,
            "Nobody lives here yet. Add a community, and its towns will grow.",
        );
    }
    if let Some(community) = selected.and_then(|number| project.community(number)) {
        ui.push_id(community.id, |ui| details(ui, editor, community, commands));
    }
}

fn details(
    ui: &mut Ui,
    editor: &Editor,
    community: &Community<Growth>,
    commands: &mut Vec<Command>,
) {
    let number = community.id;
    section(ui, "Selected community");
    let name = text_row(
        ui,
        "Name",
        "Its name on the map and in exports.",
        &community.name,
    );
    commands.extend(name.map(|name| Command::RenameCommunity(number, name)));
    commands.extend(
        colour_row(ui, community.colour).map(|colour| Command::ColourCommunity(number, colour)),
    );
    for parameter in Growth::PARAMETERS {
        commands.extend(
            parameter_row(ui, parameter, &community.growth, None).map(|growth| {
                Command::SetCommunity(
                    "change community",
                    Community {
                        growth,
                        ..community.clone()
                    },
                )
            }),
        );
    }
    row(
        ui,
        "Centres",
        "Its influence spreads from each, and its capital lies where they pull most.",
        |ui, _| {
            ui.label(community.growth.centres.len().to_string());
            commands.extend(
                icon_button(ui, Icon::Plus, "Add a centre", theme::ROW_HEIGHT, false)
                    .clicked()
                    .then_some(Command::AddCentre(number)),
            );
            let last = community.growth.centres.len() - 1;
            let removes = last > 0
                && icon_button(
                    ui,
                    Icon::Minus,
                    "Remove the last centre",
                    theme::ROW_HEIGHT,
                    false,
                )
                .clicked();
            commands.extend(removes.then_some(Command::RemoveCentre(number, last)));
        },
    );
    commands.extend(styles(ui, editor, community).map(|styles| {
        Command::SetCommunity(
            "change style",
            Community {
                growth: Growth {
                    styles,
                    ..community.growth.clone()
                },
                ..community.clone()
            },
        )
    }));
    let props = super::piece_options(editor, worldloom_authoring::project::PieceKind::Prop)
        .into_iter()
        .filter(|(name, _)| name != "Well");
    let monuments = Vec::from_iter(
        [(None, "A well".into())]
            .into_iter()
            .chain(props.map(|(name, title)| (Some(name), title))),
    );
    let monument = choice_row(
        ui,
        "Monument",
        "What stands in the middle of its squares.",
        &community.growth.monument,
        &monuments,
    );
    commands.extend(monument.map(|monument| {
        Command::SetCommunity(
            "change monument",
            Community {
                growth: Growth {
                    monument,
                    ..community.growth.clone()
                },
                ..community.clone()
            },
        )
    }));
    let townless = editor.generation.result().and_then(|generated| {
        generated
            .townless
            .iter()
            .find(|(other, _)| *other == number)
    });
    if let Some((_, why)) = townless {
        ui.colored_label(theme::ACCENT, format!("It has no town: {why}."));
    }
    ui.add_space(theme::GAP / 2.0);
    note(
        ui,
        "Drag a flag to move a centre. Paint to claim land, whatever the influence; with Shift, for nobody.",
    );
}

/// Each of the project's styles, with its title.
pub(super) fn style_options(editor: &Editor) -> Vec<(String, String)> {
    editor
        .project()
        .read_styles()
        .unwrap_or_default()
        .into_iter()
        .map(|style| (style.name, style.title))
        .collect()
}

/// Returns the community's styles if they were changed.
fn styles(
    ui: &mut Ui,
    editor: &Editor,
    community: &Community<Growth>,
) -> Option<Vec<(String, f32)>> {
    let (options, mut styles) = (style_options(editor), community.growth.styles.clone());
    let is_unused = |name: &String| community.growth.styles.iter().all(|(used, _)| used != name);
    for (index, (name, weight)) in community.growth.styles.iter().enumerate() {
        let mut choices: Vec<_> = options
            .iter()
            .filter(|(option, _)| option == name || is_unused(option))
            .cloned()
            .collect();
        choices.extend(
            (community.growth.styles.len() > 1)
                .then(|| (String::new(), "None: remove this style".into())),
        );
        ui.push_id(index, |ui| {
            let (label, help) = (
                if index == 0 { "Style" } else { "And style" },
                "The architecture of its towns. The heaviest also gives the sound of their names.",
            );
            choice_row(ui, label, help, name, &choices)
                .into_iter()
                .for_each(|chosen| styles[index].0 = chosen);
            let changed = (community.growth.styles.len() > 1)
                .then(|| parameter_row(ui, &Growth::STYLE_WEIGHT, weight, None));
            changed
                .flatten()
                .into_iter()
                .for_each(|weight| styles[index].1 = weight);
        });
    }
    styles.retain(|(name, _)| !name.is_empty());
    if let Some((unused, _)) = options.iter().find(|(name, _)| is_unused(name))
        && row(ui, "", "", |ui, _| {
            labelled_button(ui, Icon::Plus, "Mix in a style", "Mix in another style").clicked()
        })
    {
        styles.push((unused.clone(), Growth::STYLE_WEIGHT.default / 2.0));
    }
    (styles != community.growth.styles).then_some(styles)
}

/// Swatches that stay apart on the map, and a field for any other colour.
fn colour_row(ui: &mut Ui, colour: Colour) -> Option<Colour> {
    let swatch = |ui: &mut Ui, option: Colour| {
        let (rect, response) =
            ui.allocate_exact_size(egui::vec2(19.0, theme::ROW_HEIGHT), egui::Sense::click());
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
        Growth::COLOURS
            .map(|option| swatch(ui, option))
            .into_iter()
            .flatten()
            .next()
    });
    let typed = hex_row(ui, colour);
    picked.or(typed)
}
