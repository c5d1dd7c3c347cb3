//! The column of tools beside the canvas, the bar of their options above it, and their help.

use super::command::Command;
use super::editor::Editor;
use super::workspace::Workspace;
use crate::canvas::{BrushUse, Panes, Tool, ToolInfo};
use crate::document::OpenProject;
use crate::features::Request;
use crate::ui::theme::{self, GAP, ROW_HEIGHT};
use crate::ui::{icon_button, note, panels, parameter_slider, section, truncated_label};
use egui::{Align, Layout, Panel, RichText, Ui, vec2};
use egui::{Popup, PopupCloseBehavior};
use lucide_icons::Icon;
use worldloom_authoring::edit::Brush;
use worldloom_authoring::map::MapLayer;

/// The tools' buttons have the first of these sizes if one column of them fits.
const BUTTON_SIDE: f32 = 36.0;
const SMALL_BUTTON_SIDE: f32 = 28.0;
const BUTTON_GAP: f32 = 2.0;
const COLUMN_MARGIN: i8 = 6;
const MIN_SLIDER_WIDTH: f32 = 204.0;
const MAX_SLIDER_WIDTH: f32 = 260.0;
/// A hint is left out if less room than this remains.
const MIN_HINT_WIDTH: f32 = 80.0;
/// The range of the size slider, as fractions of the world's longer side.
const SMALLEST_BRUSH: f32 = 1.0 / 200.0;
const LARGEST_BRUSH: f32 = 0.5;

/// Shows the tools, in as many columns as the window's height calls for.
pub fn tool_column(ui: &mut Ui, editor: &mut Editor) {
    let active_name = editor.workspace.active_tool().info().name;
    let tools = editor.tools();
    let mut buttons = Vec::from_iter(tools.iter().map(|tool| {
        (
            tool.icon,
            tooltip(tool),
            tool.name == active_name,
            Command::Request(Request::PickTool(tool.name)),
        )
    }));
    buttons.push((
        Icon::Scan,
        "Frame the world (Home)".into(),
        false,
        Command::FrameWorld,
    ));

    let margins = 2.0 * f32::from(COLUMN_MARGIN);
    let height = ui.available_height() - margins;
    let rows_of = |side: f32| ((height / (side + BUTTON_GAP)) as usize).max(1);
    let side = if rows_of(BUTTON_SIDE) >= buttons.len() {
        BUTTON_SIDE
    } else {
        SMALL_BUTTON_SIDE
    };
    let columns = buttons.len().div_ceil(rows_of(side));
    let width = (columns as f32 * (side + BUTTON_GAP) - BUTTON_GAP).max(BUTTON_SIDE);
    Panel::left("tools")
        .exact_size(width + margins)
        .resizable(false)
        .frame(theme::frame(theme::PANEL, COLUMN_MARGIN, COLUMN_MARGIN))
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing = vec2(BUTTON_GAP, BUTTON_GAP);
            for row in buttons.chunks(columns) {
                ui.horizontal(|ui| {
                    for (icon, name, is_active, command) in row {
                        if icon_button(ui, *icon, name, side, *is_active).clicked() {
                            editor.commands.push(command.clone());
                        }
                    }
                });
            }
        });
}

/// Shows the active tool's options, which wrap if they must, and the buttons for the view.
pub fn options_bar(ui: &mut Ui, editor: &mut Editor) {
    panels::options_bar(ui, |ui| {
        let size = vec2(ui.available_width(), ROW_HEIGHT);
        ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Min), |ui| {
            view_buttons(ui, editor);
            let size = vec2(ui.available_width(), ROW_HEIGHT);
            let wrapping = Layout::left_to_right(Align::Center).with_main_wrap(true);
            ui.allocate_ui_with_layout(size, wrapping, |ui| tool_options(ui, editor));
        });
    });
}

fn tooltip(tool: &ToolInfo) -> String {
    match tool.key {
        Some(key) => format!("{} ({})", tool.tooltip, key.symbol_or_name()),
        None => tool.tooltip.to_owned(),
    }
}

/// They are added in reverse, as the layout is right to left.
fn view_buttons(ui: &mut Ui, editor: &mut Editor) {
    ui.spacing_mut().item_spacing.x = GAP / 4.0;
    let workspace = &mut editor.workspace;
    if panels::is_narrow(ui) || !workspace.shows_inspector {
        let name = "Show or hide the inspector";
        if icon_button(
            ui,
            Icon::PanelRight,
            name,
            ROW_HEIGHT,
            workspace.shows_inspector,
        )
        .clicked()
        {
            editor.commands.push(Command::ToggleInspector);
        }
    }
    let button = icon_button(ui, Icon::Layers, "Map layers", ROW_HEIGHT, false);
    let menu = Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    menu.show(|ui| panels::scrolling_menu(ui, |ui| layer_switches(ui, workspace)));

    let panes = workspace.panes();
    ui.selectable_value(panes, Panes::Scene, "3D");
    ui.selectable_value(panes, Panes::Split, "Split");
    ui.selectable_value(panes, Panes::Map, "Map");
    ui.spacing_mut().item_spacing.x = GAP;
}

pub fn layer_switches(ui: &mut Ui, workspace: &mut Workspace) {
    for layer in MapLayer::IN_EDITOR {
        let mut is_shown = workspace.layers.shows(layer);
        if ui.checkbox(&mut is_shown, layer.name()).changed() {
            workspace.layers.set(layer, is_shown);
        }
    }
    ui.checkbox(&mut workspace.shows_contours, "Contours");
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
    let room = ui.available_size_before_wrap().x;
    if let Some(hint) = info.hint.filter(|_| room > MIN_HINT_WIDTH) {
        ui.allocate_ui(vec2(room, ROW_HEIGHT), |ui| {
            truncated_label(ui, RichText::new(hint).weak())
        });
    }
}

/// Shows the brush's sliders. A hard (all or nothing) brush has only a size.
fn brush_sliders(ui: &mut Ui, brush: &mut Brush, brush_use: BrushUse, world_side_m: f32) {
    let parameters = [Brush::SIZE, Brush::STRENGTH, Brush::FALLOFF];
    let count = if brush_use.is_hard {
        1
    } else {
        parameters.len()
    };
    let width = (ui.available_width() / parameters.len() as f32 - GAP)
        .clamp(MIN_SLIDER_WIDTH, MAX_SLIDER_WIDTH);
    for parameter in &parameters[..count] {
        let mut span = parameter.range.clone();
        if parameter.key == Brush::SIZE.key {
            let smallest_m = (world_side_m * SMALLEST_BRUSH).max(*span.start());
            span = smallest_m..=world_side_m * LARGEST_BRUSH;
        }
        ui.allocate_ui_with_layout(
            vec2(width, ROW_HEIGHT),
            Layout::left_to_right(Align::Center),
            |ui| {
                let label_id = ui.label(parameter.label).on_hover_text(parameter.help).id;
                if let Some(value) = parameter_slider(ui, parameter, brush, span, label_id) {
                    parameter.set(brush, value);
                }
            },
        );
    }
}

/// Shows the tool's help and controls, if the tool has any help.
pub fn tool_help(ui: &mut Ui, tool: &mut dyn Tool, document: &mut OpenProject) {
    let info = tool.info();
    let Some(help) = info.help else { return };
    section(ui, info.tooltip);
    note(ui, help);
    tool.inspector(ui, document);
    ui.add_space(GAP);
}
