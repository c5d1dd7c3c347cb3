//! The panel that lists a generator's stages, in the order that they are applied. A stage is one
//! step in building up the model. It holds advice: patches that insert, replace or delete the
//! generator's statements. Clicking a stage previews the model as far as that stage.

use super::editor::GeneratorEditor;
use super::element_row::{ElementRow, is_enabled};
use super::wording::describe_advice;
use crate::features::Context;
use crate::ui::{labelled_button, list_row, section};
use egui::{Button, RichText, Ui};
use lucide_icons::Icon;
use worldloom_authoring::edit::generators::{AdviceForm, AdviceKind, Destination, StageEntry};

const ADVICE_INDENT: f32 = 32.0;

pub fn show(ui: &mut Ui, editor: &mut GeneratorEditor, context: &mut Context<'_>) {
    section(ui, "Stages");
    let stages = context.generator_index.stages(&editor.generator);
    let shown = editor.stage_limit.unwrap_or(stages.len());

    for (index, stage) in stages.iter().enumerate() {
        let number = index + 1;
        let is_last_shown = number == shown;
        if stage_row(ui, context, stage, number, is_last_shown) {
            editor.show_first_stages(number, stages.len());
        }

        if is_last_shown && let Some(stage_address) = &stage.address {
            for (address, advice) in AdviceForm::all_in(stage_address, stage.element) {
                if advice_button(ui, &advice) {
                    // Advice targets statements that the earlier stages made, so preview only those
                    // stages while it is edited.
                    editor.show_first_stages(index, stages.len());
                    editor.begin_changing_advice(address, advice);
                }
            }
        }
    }

    if labelled_button(ui, Icon::Plus, "Add stage", "Add a stage").clicked() {
        editor.show_all_stages();
        editor.begin_new_advice(
            Destination::Stage(editor.generator.clone()),
            AdviceKind::AtEnd,
        );
    }
}

/// Shows one stage, and returns whether its name was clicked.
fn stage_row(
    ui: &mut Ui,
    context: &mut Context<'_>,
    stage: &StageEntry<'_>,
    number: usize,
    is_selected: bool,
) -> bool {
    let name = stage_name(stage, number);
    // A stage that is generated from a building style has no address in a file, so it cannot be
    // edited.
    let Some(address) = &stage.address else {
        return list_row(ui, is_selected, None, &name, "from its style").clicked();
    };
    let row = ElementRow {
        address,
        element: stage.element,
        name: &name,
        is_selected,
        can_move: true,
    };
    row.show(ui, context)
}

/// Returns a stage's name. A stage from an aspect (a set of stages shared by many generators) also
/// gets the aspect's name.
fn stage_name(stage: &StageEntry<'_>, number: usize) -> String {
    let name = match stage.element.get("name") {
        Some(name) => name.to_owned(),
        None => format!("Stage {number}"),
    };
    let Some(aspect) = stage.aspect else {
        return name;
    };
    let aspect_name = aspect.get("name").unwrap_or("aspect");
    let state = if is_enabled(aspect) { "" } else { ", off" };
    format!("{name} ({aspect_name}{state})")
}

/// Shows a button that describes one piece of advice, and returns whether it was clicked.
fn advice_button(ui: &mut Ui, advice: &AdviceForm) -> bool {
    let button = Button::new(RichText::new(describe_advice(advice)).small()).truncate();
    let row = ui.horizontal(|ui| {
        ui.add_space(ADVICE_INDENT);
        ui.add(button).on_hover_text("Edit this part of the stage")
    });
    row.inner.clicked()
}
