//! The choice of generator, the pointcut field, and the tree of scopes in which its matches light up.

use super::Desk;
use crate::editor::bench::Bench;
use crate::editor::theme;
use crate::editor::widgets::{counted, note, section, spaced};
use egui::{RichText, Ui};
use worldloom_runtime::weave::{Outline, Pointcut};

const SYNTAX: &str = "Click a scope, or type a path such as ->.Pole. A dot goes inside, -> goes to any depth, * is \
    any text, and (A|[B]*|C) is a run of neighbours.";

pub fn show(ui: &mut Ui, desk: &mut Desk<'_>) {
    let picker = egui::ComboBox::from_id_salt("generator")
        .selected_text(spaced(&desk.bench.generator))
        .width(ui.available_width())
        .height(560.0)
        .show_ui(ui, |ui| {
            for name in desk.catalogue.generators() {
                if ui
                    .selectable_label(name == desk.bench.generator, spaced(name))
                    .clicked()
                {
                    desk.bench = Bench {
                        page: desk.bench.page,
                        side_by_side: desk.bench.side_by_side,
                        spins: desk.bench.spins,
                        shows_xml: desk.bench.shows_xml,
                        ..Bench::with(name)
                    };
                }
            }
        });
    picker
        .response
        .widget_info(|| egui::WidgetInfo::labeled(egui::Role::ComboBox, true, "Generator"));

    section(ui, "Scopes");
    let field = egui::TextEdit::singleline(&mut desk.bench.pointcut)
        .hint_text("Pointcut: ->.Name")
        .font(egui::TextStyle::Monospace)
        .margin(6.0);
    let field = ui
        .add(field.desired_width(f32::INFINITY))
        .on_hover_text(SYNTAX);
    ui.ctx()
        .accesskit_node_builder(field.id, |node| node.set_label("Pointcut"));
    let Some(outline) = desk.study.map(|study| &desk.bench.level_in(study).outline) else {
        return;
    };
    let lit = verdict(ui, outline, &desk.bench.pointcut);

    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().interact_size.y = 20.0;
    egui::ScrollArea::both().auto_shrink(false).show_rows(
        ui,
        20.0,
        outline.entries.len(),
        |ui, rows| {
            for index in rows {
                let entry = &outline.entries[index];
                let name = if &*entry.name == ".ctor" {
                    "Constructor"
                } else {
                    &entry.name
                };
                let row = ui.horizontal(|ui| {
                    ui.add_space(entry.depth as f32 * 10.0);
                    ui.selectable_label(lit.contains(&index), RichText::new(name).size(13.0))
                });
                if row
                    .inner
                    .on_hover_text(format!("From {}", entry.origin))
                    .clicked()
                {
                    desk.bench.pointcut = outline.short_path(index);
                }
            }
        },
    );
}

/// Says how the pointcut fares, and returns the entries that it matches.
fn verdict(ui: &mut Ui, outline: &Outline, text: &str) -> Vec<usize> {
    // Of a steady height, so that the tree does not jump under the pointer.
    let say = |ui: &mut Ui| match Pointcut::parse(text) {
        _ if text.trim().is_empty() => {
            note(
                ui,
                "Click a scope here or on the model, or type a pointcut.",
            );
            Vec::new()
        }
        Err(fault) => {
            ui.label(
                RichText::new(format!("Column {}: {}", fault.column, fault.cause))
                    .small()
                    .color(theme::ERROR),
            );
            Vec::new()
        }
        Ok(pointcut) => {
            let matches = outline.search(&pointcut);
            match matches.len() {
                0 => note(
                    ui,
                    format!(
                        "No match: {}",
                        outline
                            .explain_miss(&pointcut)
                            .split_once(": ")
                            .map_or("", |(_, why)| why)
                    ),
                ),
                count => note(ui, format!("Matches {}.", counted(count, "place"))),
            }
            matches
                .into_iter()
                .flat_map(|found| found.entries)
                .collect()
        }
    };
    ui.vertical(|ui| {
        ui.set_min_height(48.0);
        say(ui)
    })
    .inner
}
