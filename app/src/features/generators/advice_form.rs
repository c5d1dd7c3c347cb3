//! The form that writes one piece of advice: an instruction to insert, replace or delete statements
//! in a generator's named scopes. It edits both stages, which build a model up, and level-of-detail
//! rules, which simplify it.

use super::editor::GeneratorEditor;
use super::fragment_picker;
use super::options_bar::level_count;
use super::wording::level_name;
use crate::document::generator_preview::GeneratorPreview;
use crate::features::Context;
use crate::ui::{Choice, choice_row, primary_button, row, section, sentence_case, theme};
use egui::{Label, RichText, Ui};
use worldloom_authoring::edit::generators::{AdviceKind, Destination, GeneratorIndex};
use worldloom_runtime::Error;
use worldloom_runtime::weave::Level;
use worldloom_runtime::weave::limits::COARSEST_LEVEL;

const SCOPE_HELP: &str = "The part of the model to change. Click a scope in the tree or on the \
                          model, or type a pointcut above the tree.";

/// What the form is for.
#[derive(Clone, Copy, PartialEq)]
enum FormPurpose {
    NewStage,
    /// A stage in an aspect, which applies it to many generators.
    NewAspectStage,
    NewRule,
    ChangeStage,
    ChangeRule,
}

impl FormPurpose {
    fn of(destination: &Destination, generator_index: &GeneratorIndex, generator: &str) -> Self {
        match destination {
            Destination::Stage(_) => Self::NewStage,
            Destination::AspectStage(_) => Self::NewAspectStage,
            Destination::Rule(..) => Self::NewRule,
            Destination::Existing(address) => {
                let rules = generator_index.rules(generator);
                if rules.iter().any(|rule| rule.address == *address) {
                    Self::ChangeRule
                } else {
                    Self::ChangeStage
                }
            }
        }
    }

    fn title(self) -> &'static str {
        match self {
            Self::NewStage => "New stage",
            Self::NewAspectStage => "New stage of the aspect",
            Self::NewRule => "New rule",
            Self::ChangeStage => "Change a stage",
            Self::ChangeRule => "Change a rule",
        }
    }

    fn accept_label(self) -> &'static str {
        match self {
            Self::NewStage | Self::NewAspectStage | Self::NewRule => "Add it",
            Self::ChangeStage | Self::ChangeRule => "Apply",
        }
    }

    /// Lists the actions on offer. A rule simplifies a model, so it can only replace or delete.
    fn verbs(self) -> Vec<Choice<AdviceKind>> {
        let mut verbs = match self {
            Self::NewRule | Self::ChangeRule => Vec::new(),
            Self::NewStage | Self::NewAspectStage | Self::ChangeStage => vec![
                Choice::new(AdviceKind::AtEnd, "Add inside it, last"),
                Choice::new(AdviceKind::AtStart, "Add inside it, first"),
                Choice::new(AdviceKind::Before, "Add before it"),
                Choice::new(AdviceKind::After, "Add after it"),
            ],
        };
        verbs.push(Choice::new(AdviceKind::Substitute, "Replace it"));
        verbs.push(Choice::new(AdviceKind::Delete, "Delete it"));
        verbs
    }
}

/// Shows the form, if it is open. `preview` holds the meshes of the generator.
pub fn show(
    ui: &mut Ui,
    editor: &mut GeneratorEditor,
    context: &mut Context<'_>,
    preview: Option<&GeneratorPreview>,
) {
    let Some(form) = &mut editor.form else {
        return;
    };
    let purpose = FormPurpose::of(
        &form.destination,
        context.generator_index,
        &editor.generator,
    );
    section(ui, purpose.title());

    if let Destination::Rule(_, level) = &mut form.destination {
        level_row(ui, level, &mut editor.view.level, level_count(context));
    }
    scope_row(ui, &editor.view.pointcut);

    let advice = &mut form.advice;
    let help = "What to do at each scope that the pointcut matches.";
    if let Some(verb) = choice_row(ui, "Action", help, &advice.verb, &purpose.verbs()) {
        advice.verb = verb;
    }
    if advice.verb != AdviceKind::Delete {
        fragment_picker::show(ui, advice, context.generator_index, preview);
    }

    ui.add_space(theme::GAP);
    footer(ui, editor, context, preview, purpose);
}

/// Picks a new rule's level, and shows that level in the view. The rule may add a level beyond the
/// world's coarsest.
fn level_row(ui: &mut Ui, rule_level: &mut Level, shown_level: &mut Level, level_count: u8) {
    let last = level_count.min(COARSEST_LEVEL);
    let choices: Vec<_> = (1..=last)
        .map(Level::Detail)
        .chain([Level::Physics])
        .map(|level| Choice::new(level, level_name(level)))
        .collect();

    let help = "The rule applies at this level of detail and at all coarser levels.";
    if let Some(chosen) = choice_row(ui, "Level", help, rule_level, &choices) {
        *rule_level = chosen;
        // The last numbered level does not exist until the rule is added, so show the one before.
        *shown_level = if chosen == Level::Detail(last) {
            Level::Detail(last - 1)
        } else {
            chosen
        };
    }
}

/// Shows the pointcut, the path pattern that selects the scopes to change.
fn scope_row(ui: &mut Ui, pointcut: &str) {
    row(ui, "Scope", SCOPE_HELP, |ui, _| match pointcut.trim() {
        "" => ui.colored_label(theme::ACCENT, "Click the tree or the model"),
        pointcut => ui.add(Label::new(RichText::new(pointcut).monospace()).truncate()),
    });
}

/// Shows the accept and cancel buttons, and the error that the form's edit would cause.
fn footer(
    ui: &mut Ui,
    editor: &mut GeneratorEditor,
    context: &mut Context<'_>,
    preview: Option<&GeneratorPreview>,
    purpose: FormPurpose,
) {
    let edit = editor.form_edit();
    // The preview tries the edit in the background. Its error counts only if it is for this edit.
    let error = match preview {
        Some(preview) if preview.request.trial == edit => preview.trial_error.as_ref(),
        _ => None,
    };

    ui.horizontal(|ui| {
        let accept = ui.add_enabled_ui(edit.is_some() && error.is_none(), |ui| {
            primary_button(ui, purpose.accept_label())
        });
        if accept.inner.clicked()
            && let Some(edit) = edit
        {
            context.edit(edit);
            if let Some(form) = &editor.form
                && let Destination::Rule(_, level) = form.destination
            {
                editor.view.level = level;
            }
            editor.close_form();
        } else if ui.button("Cancel").clicked() {
            editor.close_form();
        }
    });

    if let Some(Error::Text { message, .. } | Error::Invalid { message, .. }) = error {
        ui.colored_label(theme::ERROR, sentence_case(message));
    }
}
