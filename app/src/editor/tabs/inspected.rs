//! How the thing that was clicked in the 3D tab is made, and what it costs.

use crate::editor::bench::Bench;
use crate::editor::command::{Command, Tab};
use crate::editor::widgets::{
    counted, grouped, icon_button, labelled_button, note, row, section, sentence_case, spaced,
};
use crate::editor::{Editor, theme};
use egui::Ui;
use lucide_icons::Icon;
use worldloom_authoring::breakdown::Breakdown;
use worldloom_authoring::edit::generators::Edit;
use worldloom_runtime::weave::Level;

const MOST_COSTS: usize = 4;

pub fn show(ui: &mut Ui, editor: &Editor, anatomy: &Breakdown, commands: &mut Vec<Command>) {
    section(
        ui,
        &format!("{} · level {}", spaced(&anatomy.blueprint), anatomy.level),
    );
    ui.horizontal(|ui| {
        if labelled_button(
            ui,
            Icon::Workflow,
            &spaced(&anatomy.generator),
            "Open its generator",
        )
        .clicked()
        {
            let bench = Bench {
                level: Level::Detail(anatomy.level),
                ..Bench::with(&anatomy.generator)
            };
            commands.extend([
                Command::SetBench(bench.into()),
                Command::ShowTab(Tab::Generators),
            ]);
        }
        commands.extend(
            icon_button(ui, Icon::X, "Close", theme::ROW_HEIGHT, false)
                .clicked()
                .then_some(Command::Inspect(None)),
        );
    });
    let stages = anatomy.stages.iter().map(|(stage, blocks)| {
        format!(
            "{}: {}",
            sentence_case(stage.trim_start_matches("stage ")),
            Vec::from_iter(blocks.iter().map(|block| spaced(block))).join(", ")
        )
    });
    note(
        ui,
        if anatomy.stages.is_empty() {
            "No stage adds to it.".into()
        } else {
            Vec::from_iter(stages).join(" · ")
        },
    );
    let costs = anatomy
        .costs
        .iter()
        .take(MOST_COSTS)
        .map(|(scope, triangles)| format!("{scope}\u{a0}{}", grouped(*triangles)));
    note(
        ui,
        format!(
            "{}. The costliest scopes: {}.",
            counted(anatomy.triangles, "triangle"),
            Vec::from_iter(costs).join(", ")
        ),
    );
    let Some((Some(address), class)) = editor.workshop.catalogue.class(&anatomy.blueprint) else {
        return;
    };
    let was: Vec<usize> = class
        .get("budget")
        .unwrap_or_default()
        .split_whitespace()
        .filter_map(|most| most.parse().ok())
        .collect();
    let mut budget = was.clone();
    row(
        ui,
        "Budget",
        "The most triangles that one should have, at each level from 0. `worldloom check` reports overruns.",
        |ui, _| {
            ui.spacing_mut().item_spacing.x = 2.0;
            budget.iter_mut().for_each(|most| {
                _ = ui.add(
                    egui::DragValue::new(most)
                        .range(1..=500_000)
                        .update_while_editing(false),
                )
            });
            if was.is_empty() && ui.button("Set one").clicked() {
                budget = [1.5, 0.5, 0.12, 0.04]
                    .map(|share| (anatomy.triangles as f32 * share) as usize + 20)
                    .into();
            }
        },
    );
    if budget != was {
        let text = Vec::from_iter(budget.iter().map(usize::to_string)).join(" ");
        commands.push(Command::EditGenerators(
            "change budget",
            Edit::SetAttribute(address.clone(), "budget", text),
        ));
    }
    if was
        .get(usize::from(anatomy.level))
        .is_some_and(|&most| anatomy.triangles > most)
    {
        ui.colored_label(theme::ERROR, "It is over its budget.");
    }
}
