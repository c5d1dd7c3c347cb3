//! The Generators tab's left panel: the generator list, and the tree of the generator's scopes (its
//! named groups of statements). A pointcut, a path expression typed above the tree, highlights the
//! scopes that it matches.

use super::editor::GeneratorEditor;
use crate::document::generator_preview::GeneratorPreview;
use crate::ui::{counted, note, section, spaced, theme};
use egui::{ComboBox, RichText, Role, ScrollArea, TextEdit, TextStyle, Ui, WidgetInfo};
use worldloom_authoring::edit::generators::GeneratorIndex;
use worldloom_runtime::weave::{Pointcut, ScopeTree};

const POINTCUT_HELP: &str = "Click a scope, or type a path. A.B selects B directly inside A, and \
                             ->.B selects B at any depth. In a name, * matches any text. \
                             (A|[B]*|C) selects A, any number of Bs, and C, in a row.";

const GENERATOR_LIST_HEIGHT: f32 = 560.0;
const POINTCUT_MARGIN: f32 = 6.0;
/// Room for the longest report on a pointcut, so that the tree does not jump under the pointer.
const REPORT_HEIGHT: f32 = 48.0;
const TREE_ROW_HEIGHT: f32 = 20.0;
const TREE_INDENT: f32 = 10.0;
const TREE_FONT: f32 = 13.0;

pub fn show(
    ui: &mut Ui,
    editor: &mut GeneratorEditor,
    generator_index: &GeneratorIndex,
    preview: Option<&GeneratorPreview>,
) {
    generator_list(ui, editor, generator_index);
    section(ui, "Scopes");
    let pointcut = &mut editor.view.pointcut;
    pointcut_field(ui, pointcut);

    let Some(preview) = preview else {
        return;
    };
    let scope_tree = &preview.level_or_finest(editor.view.level).scope_tree;
    let report = ui.vertical(|ui| {
        ui.set_min_height(REPORT_HEIGHT);
        report_matches(ui, scope_tree, pointcut)
    });
    if let Some(clicked) = tree(ui, scope_tree, &report.inner) {
        *pointcut = scope_tree.short_path(clicked);
    }
}

fn generator_list(ui: &mut Ui, editor: &mut GeneratorEditor, generator_index: &GeneratorIndex) {
    let list = ComboBox::from_id_salt("generator")
        .selected_text(spaced(&editor.generator))
        .width(ui.available_width())
        .height(GENERATOR_LIST_HEIGHT)
        .show_ui(ui, |ui| {
            for name in generator_index.generators() {
                let is_open = name == editor.generator;
                if ui.selectable_label(is_open, spaced(name)).clicked() {
                    editor.switch_generator(name);
                }
            }
        });
    list.response
        .widget_info(|| WidgetInfo::labeled(Role::ComboBox, true, "Generator"));
}

fn pointcut_field(ui: &mut Ui, pointcut: &mut String) {
    let field = TextEdit::singleline(pointcut)
        .hint_text("Pointcut: ->.Name")
        .font(TextStyle::Monospace)
        .margin(POINTCUT_MARGIN)
        .desired_width(f32::INFINITY);
    let response = ui.add(field).on_hover_text(POINTCUT_HELP);
    ui.ctx()
        .accesskit_node_builder(response.id, |node| node.set_label("Pointcut"));
}

/// Shows how many places a pointcut matches, or why it matches none. Returns the indices of the
/// matched entries in `scope_tree`.
fn report_matches(ui: &mut Ui, scope_tree: &ScopeTree, text: &str) -> Vec<usize> {
    if text.trim().is_empty() {
        note(
            ui,
            "Click a scope here or on the model, or type a pointcut.",
        );
        return Vec::new();
    }
    let pointcut = match Pointcut::parse(text) {
        Ok(pointcut) => pointcut,
        Err(error) => {
            let message = format!("Column {}: {}", error.column, error.cause);
            ui.label(RichText::new(message).small().color(theme::ERROR));
            return Vec::new();
        }
    };

    let matches = scope_tree.search(&pointcut);
    if matches.is_empty() {
        // The explanation starts by repeating the pointcut.
        let explanation = scope_tree.explain_miss(&pointcut);
        let reason = explanation
            .split_once(": ")
            .map_or("", |(_, reason)| reason);
        note(ui, format!("No match: {reason}"));
    } else {
        note(ui, format!("Matches {}.", counted(matches.len(), "place")));
    }
    matches
        .into_iter()
        .flat_map(|found| found.entries)
        .collect()
}

/// Shows the tree of scopes, and returns the index of the entry that was clicked.
fn tree(ui: &mut Ui, scope_tree: &ScopeTree, matched: &[usize]) -> Option<usize> {
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().interact_size.y = TREE_ROW_HEIGHT;

    let mut clicked = None;
    let scroll = ScrollArea::both().auto_shrink(false);
    scroll.show_rows(
        ui,
        TREE_ROW_HEIGHT,
        scope_tree.entries.len(),
        |ui, visible| {
            for index in visible {
                let entry = &scope_tree.entries[index];
                let name = match &*entry.name {
                    ".ctor" => "Constructor",
                    name => name,
                };
                let row = ui.horizontal(|ui| {
                    ui.add_space(entry.depth as f32 * TREE_INDENT);
                    ui.selectable_label(
                        matched.contains(&index),
                        RichText::new(name).size(TREE_FONT),
                    )
                });
                let response = row.inner.on_hover_text(format!("From {}", entry.origin));
                if response.clicked() {
                    clicked = Some(index);
                }
            }
        },
    );
    clicked
}
