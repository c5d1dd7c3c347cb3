//! The column of tools beside the canvas, the bar of their options above it, and their help.

use super::command::Command;
use super::editor::Editor;
use crate::canvas::{BrushUse, Panes, Tool, ToolInfo};
use crate::document::OpenProject;
use crate::features::Request;
use crate::ui::theme::{self, GAP, ROW_HEIGHT};
use crate::ui::{
    icon_button, note, panels, parameter_slider, right_aligned, section, truncated_label,
};
use egui::scroll_area::ScrollBarVisibility;
use egui::{Align, Layout, Panel, RichText, ScrollArea, Ui, vec2};
use lucide_icons::Icon;
use worldloom_authoring::edit::Brush;

const COLUMN_WIDTH: f32 = 48.0;
const BUTTON_SIDE: f32 = 36.0;
/// Brush sliders are dropped, starting from the last, until each has at least this width.
const MIN_SLIDER_WIDTH: f32 = 224.0;
const MAX_SLIDER_WIDTH: f32 = 280.0;
/// The range of the size slider, as fractions of the world's longer side.
const SMALLEST_BRUSH: f32 = 1.0 / 200.0;
const LARGEST_BRUSH: f32 = 0.5;

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    Panel::left("tools")
        .exact_size(COLUMN_WIDTH)
        .resizable(false)
        .frame(theme::frame(theme::PANEL, 6, 6))
        .show(ui, |ui| {
            ScrollArea::vertical()
                .scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden)
                .show(ui, |ui| tool_buttons(ui, editor));
        });
    panels::options_bar(ui, |ui| {
        right_aligned(ui, |ui| {
            pane_buttons(ui, editor.workspace.panes());
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                tool_options(ui, editor)
            });
        });
    });
}

fn tool_buttons(ui: &mut Ui, editor: &mut Editor) {
    let active_name = editor.workspace.active_tool().info().name;
    for tool in editor.tools() {
        if icon_button(
            ui,
            tool.icon,
            &tooltip(&tool),
            BUTTON_SIDE,
            tool.name == active_name,
        )
        .clicked()
        {
            editor
                .commands
                .push(Command::Request(Request::PickTool(tool.name)));
        }
    }
    ui.separator();
    if icon_button(ui, Icon::Scan, "Frame the world (Home)", BUTTON_SIDE, false).clicked() {
        editor.commands.push(Command::FrameWorld);
    }
}

fn tooltip(tool: &ToolInfo) -> String {
    match tool.key {
        Some(key) => format!("{} ({})", tool.tooltip, key.symbol_or_name()),
        None => tool.tooltip.to_owned(),
    }
}

/// Shows the Map, Split and 3D buttons. They are added in reverse, as the layout is right to left.
fn pane_buttons(ui: &mut Ui, panes: &mut Panes) {
    ui.spacing_mut().item_spacing.x = GAP / 4.0;
    ui.selectable_value(panes, Panes::Scene, "3D");
    ui.selectable_value(panes, Panes::Split, "Split");
    ui.selectable_value(panes, Panes::Map, "Map");
    ui.spacing_mut().item_spacing.x = GAP;
}

fn tool_options(ui: &mut Ui, editor: &mut Editor) {
    let info = editor.workspace.active_tool().info();
    if let Some(brush_use) = info.brush {
        let world_side_m = editor.document.project().size_m().max_element();
        let brush = editor.workspace.brushes.get_mut(brush_use.slot);
        brush_sliders(ui, brush, brush_use, world_side_m);
    }
    editor
        .workspace
        .active_tool()
        .options(ui, &mut editor.document);
    if let Some(hint) = info.hint {
        truncated_label(ui, RichText::new(hint).weak());
    }
}

/// Shows as many of the brush's sliders as fit. A hard (all or nothing) brush has only a size.
fn brush_sliders(ui: &mut Ui, brush: &mut Brush, brush_use: BrushUse, world_side_m: f32) {
    let parameters = [Brush::SIZE, Brush::STRENGTH, Brush::FALLOFF];
    let wanted = if brush_use.is_hard {
        1
    } else {
        parameters.len()
    };
    let count = ((ui.available_width() / MIN_SLIDER_WIDTH) as usize).clamp(1, wanted);
    let width = (ui.available_width() / count as f32 - GAP).min(MAX_SLIDER_WIDTH);

    for parameter in &parameters[..count] {
        let mut span = parameter.range.clone();
        if parameter.key == Brush::SIZE.key {
            let smallest_m = (world_side_m * SMALLEST_BRUSH).max(*span.start());
            span = smallest_m..=world_side_m * LARGEST_BRUSH;
        }
        ui.allocate_ui(vec2(width, ROW_HEIGHT), |ui| {
            let label_id = ui.label(parameter.label).on_hover_text(parameter.help).id;
            if let Some(value) = parameter_slider(ui, parameter, brush, span, label_id) {
                parameter.set(brush, value);
            }
        });
    }
}

/// Shows the tool's help and controls at the bottom of the inspector, if the tool has any help.
pub fn tool_help(ui: &mut Ui, tool: &mut dyn Tool, document: &mut OpenProject) {
    let info = tool.info();
    let Some(help) = info.help else { return };
    panels::inspector_footer(ui, "tool", |ui| {
        section(ui, info.tooltip);
        note(ui, help);
        tool.inspector(ui, document);
        ui.add_space(GAP);
    });
}
