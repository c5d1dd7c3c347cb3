//! The models that were kept, and what can be done with one.

use crate::editor::Editor;
use crate::editor::bench::Bench;
use crate::editor::breeding::Breed;
use crate::editor::command::{Command, Question, Tab};
use crate::editor::gallery::Pen;
use crate::editor::theme::ROW_HEIGHT;
use crate::editor::widgets::{icon_button, labelled_button, list_row, note, section, spaced};
use egui::Ui;
use lucide_icons::Icon;
use worldloom_authoring::breed::monument_of;
use worldloom_authoring::project::Growth;
use worldloom_runtime::world::Community;

pub fn show(ui: &mut Ui, editor: &Editor, pen: &mut Pen, commands: &mut Vec<Command>) {
    let (project, all) = (editor.project(), &editor.project().breeding.kept);
    let Some(open) = all
        .iter()
        .position(|kept| kept.generator == pen.open_kept)
        .or(all.len().checked_sub(1))
    else {
        return;
    };
    section(ui, "Kept");
    egui::ScrollArea::vertical()
        .id_salt("kept")
        .max_height(112.0)
        .show(ui, |ui| {
            for (index, kept) in all.iter().enumerate() {
                if list_row(ui, index == open, None, &spaced(&kept.generator), &kept.kit).clicked()
                {
                    pen.open_kept.clone_from(&kept.generator);
                }
            }
        });
    let (name, monument) = (
        &all[open].generator,
        Some(monument_of(&all[open].generator)),
    );
    ui.horizontal(|ui| {
        commands.extend(
            labelled_button(ui, Icon::MapPin, "Place", "Place it on the map")
                .clicked()
                .then(|| Command::Breed(Breed::Place(name.clone()))),
        );
        let menu = ui.menu_button("Monument of…", |ui| {
            for community in &project.communities {
                let mut has_it = community.growth.monument == monument;
                if ui.checkbox(&mut has_it, &community.name).changed() {
                    commands.push(Command::SetCommunity(
                        "change monument",
                        Community {
                            growth: Growth {
                                monument: monument.clone().filter(|_| has_it),
                                ..community.growth.clone()
                            },
                            ..community.clone()
                        },
                    ));
                }
            }
            project
                .communities
                .is_empty()
                .then(|| ui.weak("There is no community yet"));
        });
        menu.response
            .on_hover_text("It stands on a plinth in each of their squares, in place of the well");
    });
    ui.horizontal(|ui| {
        let in_generators = vec![
            Command::SetBench(Bench::with(name).into()),
            Command::ShowTab(Tab::Generators),
        ];
        for (icon, help, steps) in [
            (
                Icon::Download,
                "Save it as a GLB",
                vec![Command::Ask(Question::SaveModel(open))],
            ),
            (
                Icon::Workflow,
                "See its levels, and set its height",
                in_generators,
            ),
            (
                Icon::Heart,
                "Start a new generation with it",
                vec![Command::Breed(Breed::Reopen(name.clone()))],
            ),
            (
                Icon::Trash,
                "Discard it, wherever it stands",
                vec![Command::Breed(Breed::Discard(name.clone()))],
            ),
        ] {
            icon_button(ui, icon, help, ROW_HEIGHT, false)
                .clicked()
                .then(|| commands.extend(steps));
        }
    });
    let owners = Vec::from_iter(
        project
            .communities
            .iter()
            .filter(|it| it.growth.monument == monument)
            .map(|it| &*it.name),
    );
    (!owners.is_empty()).then(|| {
        note(
            ui,
            format!("It stands on the squares of {}.", owners.join(", ")),
        )
    });
}
