//! The Props tab's "Test" section: the choice of the fitness test that scores the candidate models,
//! and the selected candidate's results.

use super::pass_mark::pass_mark;
use super::{drop_table, score_plot};
use crate::features::Context;
use crate::features::props::population::GrownPopulation;
use crate::features::props::state::GalleryState;
use crate::ui::{self, Choice, choice_row, note, sentence_case};
use egui::Ui;
use worldloom_authoring::breed::{CaseResult, Evaluation, FitnessTest, TestCase};
use worldloom_authoring::edit::ChangeBreeding;

pub fn section(
    ui: &mut Ui,
    context: &mut Context<'_>,
    population: &GrownPopulation,
    state: &mut GalleryState,
) {
    let Some(candidate) = population.selected(state) else {
        return;
    };

    ui::section(ui, "Test");
    if let Some(test) = test_row(ui, population.test) {
        // Stop any playback of a model being dropped through the keyhole.
        state.drop = None;
        context.edit(ChangeBreeding {
            test: Some(test),
            genes: None,
        });
    }

    match population.test {
        FitnessTest::Keyhole => drop_table::show(ui, &candidate.evaluation, state),
        FitnessTest::Sword => sword_criteria(ui, &candidate.evaluation),
    }
    score_plot::show(ui, &context.project.breeding.population.history, population);
}

/// Shows the list of tests, and returns the test if a different one was picked.
fn test_row(ui: &mut Ui, current: FitnessTest) -> Option<FitnessTest> {
    let choices = [
        Choice::new(FitnessTest::Keyhole, "The keyhole"),
        Choice::new(FitnessTest::Sword, "A good sword"),
    ];
    let help = "The test that scores each model. Evolve breeds models for a higher score.";
    choice_row(ui, "Scored by", help, &current, &choices).filter(|&test| test != current)
}

fn sword_criteria(ui: &mut Ui, evaluation: &Evaluation) {
    for &CaseResult { case, passes } in &evaluation.cases {
        let TestCase::Criterion(name) = case else {
            continue;
        };
        let meaning = match name {
            "balance" => "The centre of mass is in the lower third",
            "point" => "The tip is a single vertex",
            // The only other criterion is "grip".
            _ => "Low, and not of the blade's material",
        };
        ui.horizontal(|ui| {
            ui.label(pass_mark(passes));
            ui.label(sentence_case(name));
            note(ui, meaning);
        });
    }
}
