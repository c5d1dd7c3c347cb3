//! The Generators tab: the scope tree on the left, the turntable in the middle, and what is woven in on the right.

mod aspects;
mod form;
mod parameters;
mod plots;
mod profile;
mod source;
mod stages;
mod tree;

use crate::editor::bench::{Bench, Page, Workshop};
use crate::editor::command::Command;
use crate::editor::study::Study;
use crate::editor::widgets::{icon_button, sentence_case};
use crate::editor::{Editor, theme};
use egui::{Align, Layout, Panel, Ui};
use lucide_icons::Icon;
use worldloom_authoring::edit::generators::{Catalogue, Edit};
use worldloom_runtime::weave::Level;

/// What the panels share in one frame. They change a copy of the bench, which becomes one command.
struct Desk<'a> {
    editor: &'a Editor,
    catalogue: &'a Catalogue,
    study: Option<&'a Study>,
    bench: Bench,
    edits: Vec<Command>,
}

impl Desk<'_> {
    fn edit(&mut self, step: &'static str, edit: Edit) {
        self.edits.push(Command::EditGenerators(step, edit));
    }
}

pub fn panels(ui: &mut Ui, editor: &Editor, commands: &mut Vec<Command>) {
    let Workshop {
        catalogue, study, ..
    } = &editor.workshop;
    let mut desk = Desk {
        editor,
        catalogue,
        study: study.as_deref(),
        bench: editor.workspace.bench.clone(),
        edits: Vec::new(),
    };
    let side = |panel: Panel, width| {
        panel
            .exact_size(width)
            .resizable(false)
            .frame(theme::frame(theme::PANEL, 0, 0))
    };
    side(Panel::right("workshop"), theme::INSPECTOR_WIDTH).show(ui, |ui| {
        let scroll = egui::ScrollArea::vertical()
            .id_salt(desk.bench.form.is_some())
            .auto_shrink(false);
        scroll.show(ui, |ui| {
            theme::frame(theme::PANEL, 12, 4).show(ui, |ui| inspector(ui, &mut desk))
        });
    });
    side(Panel::left("scopes"), 216.0).show(ui, |ui| {
        theme::frame(theme::PANEL, 8, 8).show(ui, |ui| tree::show(ui, &mut desk))
    });
    Panel::top("steps")
        .frame(theme::frame(theme::PANEL, 12, 8))
        .show(ui, |ui| options_bar(ui, &mut desk));
    if desk.bench.shows_xml {
        super::xml_panel(ui, |ui| source::show(ui, &mut desk));
    } else if let Some(study) = desk.study.filter(|_| desk.bench.side_by_side) {
        Panel::bottom("plots")
            .exact_size(168.0)
            .resizable(false)
            .frame(theme::frame(theme::PANEL, 12, 8))
            .show(ui, |ui| plots::show(ui, study));
    }
    commands.extend(
        (desk.bench != editor.workspace.bench).then(|| Command::SetBench(desk.bench.into())),
    );
    commands.append(&mut desk.edits);
}

fn inspector(ui: &mut Ui, desk: &mut Desk<'_>) {
    if desk.bench.form.is_some() {
        return form::show(ui, desk);
    }
    ui.add_space(theme::GAP / 2.0);
    ui.horizontal(|ui| {
        for (page, name) in [
            (Page::Stages, "Stages and shape"),
            (Page::Levels, "Levels"),
            (Page::Aspects, "Aspects"),
        ] {
            ui.selectable_value(&mut desk.bench.page, page, name);
        }
    });
    match desk.bench.page {
        Page::Stages => {
            stages::stages(ui, desk);
            parameters::show(ui, desk);
        }
        Page::Levels => stages::rules(ui, desk),
        Page::Aspects => aspects::show(ui, desk),
    }
}

fn options_bar(ui: &mut Ui, desk: &mut Desk<'_>) {
    let (bench, stage_count) = (
        &mut desk.bench,
        desk.catalogue
            .stages(&desk.editor.workspace.bench.generator)
            .len(),
    );
    ui.allocate_ui_with_layout(
        egui::vec2(ui.available_width(), theme::ROW_HEIGHT),
        Layout::right_to_left(Align::Center),
        |ui| {
            ui.spacing_mut().item_spacing.x = theme::GAP / 2.0;
            bench.shows_xml ^= icon_button(
                ui,
                Icon::CodeXml,
                "Read or edit the XML",
                theme::ROW_HEIGHT,
                bench.shows_xml,
            )
            .clicked();
            bench.spins ^= icon_button(
                ui,
                Icon::Rotate3d,
                "Spin the turntable",
                theme::ROW_HEIGHT,
                bench.spins,
            )
            .clicked();
            bench.seed += u32::from(
                icon_button(
                    ui,
                    Icon::Dices,
                    "Show another variant",
                    theme::ROW_HEIGHT,
                    false,
                )
                .clicked(),
            );
            if ui
                .selectable_label(bench.side_by_side, "Side by side")
                .on_hover_text("Compare all levels of detail")
                .clicked()
            {
                (bench.side_by_side, bench.stage_limit) = (!bench.side_by_side, None);
            }
            let coarsest = desk
                .editor
                .world()
                .map_or(2, |world| world.level_count() - 1);
            egui::ComboBox::from_id_salt("level")
                .selected_text(sentence_case(&bench.level.to_string()))
                .width(80.0)
                .show_ui(ui, |ui| {
                    for level in (0..=coarsest).map(Level::Detail).chain([Level::Physics]) {
                        if ui
                            .selectable_value(
                                &mut bench.level,
                                level,
                                sentence_case(&level.to_string()),
                            )
                            .clicked()
                        {
                            bench.stage_limit = None;
                        }
                    }
                });
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let shown = bench.stage_limit.unwrap_or(stage_count).min(stage_count);
                for (icon, name, to) in [
                    (Icon::StepBack, "One stage back", shown.checked_sub(1)),
                    (
                        Icon::StepForward,
                        "One stage on",
                        Some(shown + 1).filter(|&to| to <= stage_count),
                    ),
                ] {
                    if ui
                        .add_enabled_ui(to.is_some(), |ui| {
                            icon_button(ui, icon, name, theme::ROW_HEIGHT, false)
                        })
                        .inner
                        .clicked()
                    {
                        bench.step_to(to.unwrap_or(shown), stage_count);
                    }
                }
                ui.add(
                    egui::Label::new(if stage_count == 0 {
                        "No stages".into()
                    } else if shown == 0 {
                        "Before any stage".into()
                    } else {
                        format!("Stage {shown} of {stage_count}")
                    })
                    .truncate(),
                );
            });
        },
    );
}

impl Bench {
    fn step_to(&mut self, stage: usize, stage_count: usize) {
        (self.stage_limit, self.level, self.side_by_side) = (
            Some(stage).filter(|&stage| stage < stage_count),
            Level::Detail(0),
            false,
        );
    }
}
