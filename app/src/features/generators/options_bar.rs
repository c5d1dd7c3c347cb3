//! The bar above the Generators tab's 3D view. It steps through a mesh generator's stages (the
//! successive patches that build up its model), picks the level of detail, and sets view options.

use super::editor::GeneratorEditor;
use super::wording::level_name;
use crate::features::Context;
use crate::ui::theme::{GAP, ROW_HEIGHT};
use crate::ui::{icon_button, right_aligned, small_icon_button};
use egui::{Align, ComboBox, Label, Layout, Ui};
use lucide_icons::Icon;
use worldloom_runtime::weave::Level;

const LEVEL_LIST_WIDTH: f32 = 80.0;
/// How many levels are offered before a world has been generated.
const DEFAULT_LEVEL_COUNT: u8 = 3;

pub fn show(ui: &mut Ui, editor: &mut GeneratorEditor, context: &Context<'_>) {
    let stage_count = context.generator_index.stages(&editor.generator).len();
    right_aligned(ui, |ui| {
        ui.spacing_mut().item_spacing.x = GAP / 2.0;
        view_buttons(ui, editor);
        level_list(ui, editor, level_count(context));
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            stage_stepper(ui, editor, stage_count);
        });
    });
}

/// Returns how many levels of detail the world has.
pub fn level_count(context: &Context<'_>) -> u8 {
    context
        .world()
        .map_or(DEFAULT_LEVEL_COUNT, |world| world.level_count())
}

fn view_buttons(ui: &mut Ui, editor: &mut GeneratorEditor) {
    toggle_button(
        ui,
        Icon::CodeXml,
        "Read or edit the XML",
        &mut editor.shows_xml,
    );
    toggle_button(
        ui,
        Icon::Rotate3d,
        "Spin the turntable",
        &mut editor.view.spins,
    );
    if small_icon_button(ui, Icon::Dices, "Show another variant").clicked() {
        editor.seed += 1;
    }

    let side_by_side = ui
        .selectable_label(editor.view.side_by_side, "Side by side")
        .on_hover_text("Compare all levels of detail");
    if side_by_side.clicked() {
        editor.view.side_by_side = !editor.view.side_by_side;
        editor.stage_limit = None;
    }
}

fn toggle_button(ui: &mut Ui, icon: Icon, name: &str, is_on: &mut bool) {
    if icon_button(ui, icon, name, ROW_HEIGHT, *is_on).clicked() {
        *is_on = !*is_on;
    }
}

fn level_list(ui: &mut Ui, editor: &mut GeneratorEditor, level_count: u8) {
    ComboBox::from_id_salt("level")
        .selected_text(level_name(editor.view.level))
        .width(LEVEL_LIST_WIDTH)
        .show_ui(ui, |ui| {
            for level in (0..level_count).map(Level::Detail).chain([Level::Physics]) {
                let is_shown = level == editor.view.level;
                if ui.selectable_label(is_shown, level_name(level)).clicked() {
                    editor.show_level(level);
                }
            }
        });
}

fn stage_stepper(ui: &mut Ui, editor: &mut GeneratorEditor, stage_count: usize) {
    let shown_stages = editor.stage_limit.unwrap_or(stage_count).min(stage_count);
    if step_button(ui, Icon::StepBack, "One stage back", shown_stages > 0) {
        editor.show_first_stages(shown_stages - 1, stage_count);
    }
    if step_button(
        ui,
        Icon::StepForward,
        "One stage on",
        shown_stages < stage_count,
    ) {
        editor.show_first_stages(shown_stages + 1, stage_count);
    }

    let text = if stage_count == 0 {
        "No stages".into()
    } else if shown_stages == 0 {
        "Before any stage".into()
    } else {
        format!("Stage {shown_stages} of {stage_count}")
    };
    ui.add(Label::new(text).truncate());
}

/// Shows a button that steps through the stages, and returns whether it was clicked.
fn step_button(ui: &mut Ui, icon: Icon, name: &str, is_enabled: bool) -> bool {
    let button = ui.add_enabled_ui(is_enabled, |ui| small_icon_button(ui, icon, name));
    is_enabled && button.inner.clicked()
}
