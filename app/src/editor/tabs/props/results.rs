//! The test: the selected model's results, and the scores by generation.

use crate::editor::breeding::Breed;
use crate::editor::command::Command;
use crate::editor::gallery::{Litter, Pen};
use crate::editor::widgets::{
    choice_row, labelled_button, note, row, section, sentence_case, still_plot,
};
use crate::editor::{Editor, theme};
use egui::{Button, RichText, Ui};
use egui_plot::{Line, PlotPoints, Points};
use lucide_icons::Icon;
use worldloom_authoring::breed::{Brood, Check, Trial, Verdict};

pub fn score(score: f32, trial: Trial) -> String {
    format!(
        "{} of {}",
        (score * 100.0).floor() / 100.0,
        trial.full_score()
    )
}

fn mark(passes: bool) -> RichText {
    theme::icon(if passes { Icon::Check } else { Icon::X })
        .size(14.0)
        .color(if passes { theme::SUCCESS } else { theme::ERROR })
}

pub fn show(
    ui: &mut Ui,
    editor: &Editor,
    litter: &Litter,
    pen: &mut Pen,
    commands: &mut Vec<Command>,
) {
    let Some(candidate) = litter.selected(pen) else {
        return;
    };
    section(ui, "Test");
    let trials = [
        (Trial::Keyhole, "The keyhole".into()),
        (Trial::Sword, "A good sword".into()),
    ];
    let chosen = choice_row(
        ui,
        "Scored by",
        "What Evolve breeds for.",
        &litter.trial,
        &trials,
    );
    commands.extend(
        chosen
            .filter(|&trial| trial != litter.trial)
            .map(|trial| Command::Breed(Breed::SetTrial(trial))),
    );
    for &(check, passes) in &candidate.verdict.checks {
        let Check::Criterion(name) = check else { break };
        let meaning = match name {
            "balance" => "Its centre of mass is in the lower third",
            "point" => "Its top is a single vertex",
            _ => "It is low, and unlike the blade",
        };
        ui.horizontal(|ui| {
            (
                ui.label(mark(passes)),
                ui.label(sentence_case(name)),
                note(ui, meaning),
            )
        });
    }
    (litter.trial == Trial::Keyhole).then(|| {
        note(ui, "It is dropped through a hole, held in 24 ways. Click one to watch. Only Evolve heeds the score.")
    });
    drops(ui, &candidate.verdict, pen);

    let history = [
        &editor.project().breeding.brood.history[..],
        &[Brood::best_and_mean(&litter.verdicts())],
    ]
    .concat();
    let [best, mean] = history[history.len() - 1].map(|it| score(it, litter.trial));
    let series = [("Best", best, theme::ACCENT), ("Mean", mean, theme::WATER)];
    ui.horizontal(|ui| {
        series.iter().for_each(|(name, last, colour)| {
            _ = ui.label(
                RichText::new(format!("{name} {last}"))
                    .small()
                    .color(*colour),
            )
        })
    });
    let plot = still_plot("Scores by generation", 96.0)
        .show_axes(true)
        .include_y(0.0)
        .include_y(litter.trial.full_score())
        .include_x(1.0)
        .include_x(5.0);
    let (count, every) = (history.len().max(5), history.len().div_ceil(6));
    plot.x_grid_spacer(move |_| {
        (1..=count)
            .step_by(every)
            .map(|it| egui_plot::GridMark {
                value: it as f64,
                step_size: count as f64,
            })
            .collect()
    })
    .show(ui, |plot| {
        for (part, (name, _, colour)) in series.iter().enumerate() {
            let points = || {
                PlotPoints::from_iter(
                    history
                        .iter()
                        .zip(1..)
                        .map(|(scores, generation)| [generation.into(), scores[part].into()]),
                )
            };
            plot.line(Line::new(*name, points()).color(*colour));
            plot.points(Points::new(*name, points()).color(*colour).radius(2.0));
        }
    });
}

/// The paper's table, in which each result can be watched.
fn drops(ui: &mut Ui, verdict: &Verdict, pen: &mut Pen) {
    let Some((best, spare, passes)) = verdict.best else {
        return;
    };
    let (watched, mut wanted) = (pen.drop.map(|(rotation, _)| rotation), None);
    egui::Grid::new("drops")
        .min_col_width(30.0)
        .min_row_height(20.0)
        .spacing([2.0, 2.0])
        .show(ui, |ui| {
            ui.spacing_mut().button_padding.x = 0.0;
            ui.label("");
            (0..8).for_each(|step| {
                _ = ui.label(RichText::new(format!("{}°", step * 45)).small().weak())
            });
            for &(check, passes) in &verdict.checks {
                let Check::Drop(axis, degrees) = check else {
                    continue;
                };
                if degrees == 0 {
                    ui.end_row();
                    ui.label(["X", "Y", "Z"][axis]);
                }
                let name = format!(
                    "{degrees}° about {}: it {}",
                    ["X", "Y", "Z"][axis],
                    if passes { "passes" } else { "sticks" }
                );
                let button = ui.add_sized(
                    [30.0, 22.0],
                    Button::new(mark(passes)).selected(watched == check.rotation()),
                );
                button.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, &name));
                wanted = wanted.or(check.rotation().filter(|_| {
                    button
                        .on_hover_text(format!("{name}. Click to watch."))
                        .clicked()
                }));
            }
        });
    row(
        ui,
        "Best way",
        "The orientation in which it is smallest against the hole, found by a search.",
        |ui, _| {
            wanted =
                wanted.or(
                    labelled_button(ui, Icon::Play, "Watch", "Watch the best orientation")
                        .clicked()
                        .then_some(best),
                );
            ui.label(mark(passes));
            note(
                ui,
                format!(
                    "{:.0} % {}",
                    spare.abs() * 100.0,
                    if spare < 0.0 { "too large" } else { "to spare" }
                ),
            );
        },
    );
    pen.drop = wanted
        .map(|rotation| {
            (
                rotation,
                pen.drop.map_or(0, |(_, count)| count.wrapping_add(1)),
            )
        })
        .or(pen.drop);
}
