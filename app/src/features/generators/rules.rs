//! The list of a generator's level-of-detail rules, under a heading for each level. A rule
//! simplifies the model by replacing or deleting some of its scopes (named parts). The code
//! calls such a change advice.

use super::editor::GeneratorEditor;
use super::element_row::ElementRow;
use super::selectors;
use super::wording::{describe_advice, level_name};
use crate::features::Context;
use crate::ui::{labelled_button, note, section};
use egui::{CollapsingHeader, Ui};
use lucide_icons::Icon;
use worldloom_authoring::edit::generators::{AdviceForm, AdviceKind, Destination, RuleEntry};
use worldloom_runtime::weave::Level;

pub fn show(ui: &mut Ui, editor: &mut GeneratorEditor, context: &mut Context<'_>) {
    section(ui, "Level of detail rules");
    let rules = context.generator_index.rules(&editor.generator);
    for same_level in rules.chunk_by(|a, b| a.level == b.level) {
        note(ui, level_name(same_level[0].level));
        for same_set in same_level.chunk_by(|a, b| a.set_address == b.set_address) {
            for rule in same_set {
                rule_row(ui, editor, context, rule);
            }
            let RuleEntry {
                set_address, set, ..
            } = &same_set[0];
            CollapsingHeader::new("Applies to")
                .id_salt(set_address)
                .show(ui, |ui| selectors::show(ui, context, set_address, set));
        }
    }

    if labelled_button(ui, Icon::Plus, "Add rule", "Add a rule").clicked() {
        // The finest level has no rules.
        let level = editor.view.level.max(Level::Detail(1));
        editor.show_level(level);
        let destination = Destination::Rule(editor.generator.clone(), level);
        editor.begin_new_advice(destination, AdviceKind::Substitute);
    }
}

fn rule_row(
    ui: &mut Ui,
    editor: &mut GeneratorEditor,
    context: &mut Context<'_>,
    rule: &RuleEntry<'_>,
) {
    let Some(advice) = AdviceForm::read(rule.element) else {
        return;
    };
    // The description covers only the first of the rule's targets.
    let name = match rule.element.elements().skip(1).count() {
        0 => describe_advice(&advice),
        others => format!("{}, and {others} more", describe_advice(&advice)),
    };

    let row = ElementRow {
        address: &rule.address,
        element: rule.element,
        name: &name,
        is_selected: false,
        can_move: false,
    };
    if row.show(ui, context) {
        editor.show_level(source_level(rule.level));
        editor.begin_changing_advice(rule.address.clone(), advice);
    }
}

/// Returns the level that the rules of `level` rewrite, which is the level whose scopes they
/// select.
fn source_level(level: Level) -> Level {
    match level {
        Level::Detail(number) => Level::Detail(number.saturating_sub(1)),
        Level::Physics => Level::Detail(0),
    }
}
