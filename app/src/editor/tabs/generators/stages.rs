//! The lists of stages and of LOD rules.

use super::Desk;
use super::form::describe;
use crate::editor::theme::ROW_HEIGHT;
use crate::editor::widgets::{
    icon_button, labelled_button, list_row, note, section, sentence_case,
};
use egui::{Align, Layout, Ui};
use lucide_icons::Icon;
use worldloom_authoring::edit::generators::{Address, Destination, Draft, Edit, Verb};
use worldloom_runtime::weave::Level;
use worldloom_runtime::xml::Element;

/// The element that a row stands for.
pub struct Controls<'a> {
    pub address: &'a Address,
    pub element: &'a Element,
    pub name: &'a str,
    pub can_move: bool,
}

/// A row with a switch, a name that can be clicked, and buttons. Returns whether the name was clicked.
pub fn controlled_row(
    ui: &mut Ui,
    desk: &mut Desk<'_>,
    controls: &Controls<'_>,
    selected: bool,
) -> bool {
    let Controls {
        address,
        element,
        name,
        can_move,
    } = *controls;
    let contents = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        if icon_button(
            ui,
            Icon::Trash,
            &format!("Remove {name}"),
            ROW_HEIGHT,
            false,
        )
        .clicked()
        {
            desk.edit("remove from generator", Edit::Remove(address.clone()));
        }
        for (icon, way, later) in [
            (Icon::ChevronDown, "later", true),
            (Icon::ChevronUp, "earlier", false),
        ] {
            if can_move
                && icon_button(ui, icon, &format!("Move {name} {way}"), ROW_HEIGHT, false).clicked()
            {
                desk.edit(
                    "reorder",
                    Edit::Move {
                        address: address.clone(),
                        later,
                    },
                );
            }
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let mut is_on = element.get("enabled") != Some("false");
            let switch = ui
                .checkbox(&mut is_on, "")
                .on_hover_text("Switch it on or off");
            switch.widget_info(|| {
                egui::WidgetInfo::selected(
                    egui::Role::CheckBox,
                    true,
                    is_on,
                    format!("Switch {name}"),
                )
            });
            if switch.changed() {
                desk.edit(
                    if is_on { "switch on" } else { "switch off" },
                    Edit::SetAttribute(
                        address.clone(),
                        "enabled",
                        if is_on { "" } else { "false" }.into(),
                    ),
                );
            }
            list_row(ui, selected, None, name, "").clicked()
        })
        .inner
    };
    ui.push_id(address, |ui| {
        ui.allocate_ui_with_layout(
            egui::vec2(ui.available_width(), ROW_HEIGHT),
            Layout::right_to_left(Align::Center),
            contents,
        )
        .inner
    })
    .inner
}

pub fn open_form(desk: &mut Desk<'_>, destination: Destination, verb: Verb) {
    desk.bench.form = Some((
        destination,
        Draft {
            verb,
            pointcut: String::new(),
            fragment: String::new(),
            bindings: Vec::new(),
        },
    ));
}

fn open_existing(desk: &mut Desk<'_>, address: Address, draft: Draft) {
    desk.bench.pointcut.clone_from(&draft.pointcut);
    desk.bench.form = Some((Destination::Existing(address), draft));
}

pub fn stages(ui: &mut Ui, desk: &mut Desk<'_>) {
    section(ui, "Stages");
    let stages = desk.catalogue.stages(&desk.bench.generator);
    let shown = desk.bench.stage_limit.unwrap_or(stages.len());
    for (index, stage) in stages.iter().enumerate() {
        let own_name = stage
            .element
            .get("name")
            .map_or(format!("Stage {}", index + 1), str::to_owned);
        let name = stage.aspect.map_or(own_name.clone(), |aspect| {
            let state = if aspect.get("enabled") == Some("false") {
                ", off"
            } else {
                ""
            };
            format!(
                "{own_name} ({}{state})",
                aspect.get("name").unwrap_or("aspect")
            )
        });
        let is_clicked = match &stage.address {
            Some(address) => controlled_row(
                ui,
                desk,
                &Controls {
                    address,
                    element: stage.element,
                    name: &name,
                    can_move: true,
                },
                index + 1 == shown,
            ),
            None => list_row(ui, index + 1 == shown, None, &name, "from its style").clicked(),
        };
        if is_clicked {
            desk.bench.step_to(index + 1, stages.len());
        }
        let advice = stage
            .address
            .iter()
            .filter(|_| index + 1 == shown)
            .flat_map(|address| Draft::all_in(address, stage.element));
        for (address, draft) in advice {
            let button =
                egui::Button::new(egui::RichText::new(describe(&draft)).small()).truncate();
            if ui
                .horizontal(|ui| {
                    ui.add_space(32.0);
                    ui.add(button).on_hover_text("Change it").clicked()
                })
                .inner
            {
                desk.bench.step_to(index, stages.len());
                open_existing(desk, address, draft);
            }
        }
    }
    if labelled_button(ui, Icon::Plus, "Add stage", "Add a stage").clicked() {
        desk.bench.step_to(stages.len(), stages.len());
        open_form(
            desk,
            Destination::Stage(desk.bench.generator.clone()),
            Verb::AtEnd,
        );
    }
}

pub fn rules(ui: &mut Ui, desk: &mut Desk<'_>) {
    section(ui, "Level of detail rules");
    let rules = desk.catalogue.rules(&desk.bench.generator);
    for (index, rule) in rules.iter().enumerate() {
        if index == 0 || rules[index - 1].level != rule.level {
            note(ui, sentence_case(&rule.level.to_string()));
        }
        let Some(draft) = Draft::read(rule.element) else {
            continue;
        };
        let more = rule.element.elements().count() - 1;
        let name = describe(&draft)
            + &if more > 0 {
                format!(", and {more} more")
            } else {
                String::new()
            };
        if controlled_row(
            ui,
            desk,
            &Controls {
                address: &rule.address,
                element: rule.element,
                name: &name,
                can_move: false,
            },
            false,
        ) {
            let before = if let Level::Detail(level) = rule.level {
                level.saturating_sub(1)
            } else {
                0
            };
            (desk.bench.level, desk.bench.stage_limit) = (Level::Detail(before), None);
            open_existing(desk, rule.address.clone(), draft);
        }
    }
    if labelled_button(ui, Icon::Plus, "Add rule", "Add a rule").clicked() {
        (desk.bench.level, desk.bench.stage_limit) = (desk.bench.level.max(Level::Detail(1)), None);
        open_form(
            desk,
            Destination::Rule(desk.bench.generator.clone(), desk.bench.level),
            Verb::Substitute,
        );
    }
}
