//! Lays out each tab of the editor: its panels, its canvas and the tools on that canvas.
//!
//! Panels take their space in the order that they are shown, and the canvas gets the rest. In a
//! narrow window the bar of options comes first, so that it has the whole width.

use super::workspace::{ResourcesPage, Workspace};
use super::{Command, Editor, Tab, inspector, toolbar};
use crate::canvas::{CanvasOptions, Tool, WashKind};
use crate::document::generator_preview::PreviewStatus;
use crate::features::gameplay::GameplayOverlay;
use crate::features::selection::{SelectTool, SelectionOutline};
use crate::features::styles::StylePage;
use crate::features::towns::HandTool;
use crate::features::{Context, Request, selection_menu};
use crate::ui::{panels, theme};
use egui::Ui;
use worldloom_authoring::map::MapLayer;

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    match editor.workspace.tab {
        Tab::Styles => styles_tab(ui, editor),
        Tab::Generators => generators_tab(ui, editor),
        Tab::Props => props_tab(ui, editor),
        Tab::Resources
            if editor
                .workspace
                .preview_request(editor.document.project())
                .is_some() =>
        {
            editor.with_context(|workspace, context| inspector::show(ui, workspace, context));
            turntable(ui, editor);
        }
        _ => world_tab(ui, editor),
    }
}

/// Shows the bar of options and the inspector, in the order that suits the window.
fn bar_and_inspector(
    ui: &mut Ui,
    editor: &mut Editor,
    bar: impl FnOnce(&mut Ui, &mut Editor),
    inspector: impl FnOnce(&mut Ui, &mut Workspace, &mut Context<'_>),
) {
    let mut bar = Some(bar);
    if let Some(bar) = bar.take_if(|_| panels::is_narrow(ui)) {
        bar(ui, editor);
    }
    if editor.workspace.shows_inspector {
        editor.with_context(|workspace, context| inspector(ui, workspace, context));
    }
    if editor.workspace.tab.shows_world() {
        toolbar::tool_column(ui, editor);
    }
    if let Some(bar) = bar {
        bar(ui, editor);
    }
}

fn world_tab(ui: &mut Ui, editor: &mut Editor) {
    let tab = editor.workspace.tab;
    if tab == Tab::Terrain {
        let tool_name = editor.workspace.active_tool().info().name;
        editor.workspace.features.terrain.follow_tool(tool_name);
    }
    editor
        .workspace
        .interiors
        .follow_selection(&editor.document);
    bar_and_inspector(ui, editor, toolbar::options_bar, inspector::show);
    editor.with_context(|workspace, context| match tab {
        Tab::Terrain => workspace.features.terrain.profile_panel(ui, context),
        Tab::Objects if !panels::is_low(ui) => workspace.features.library.drawer(ui, context),
        Tab::Preview => {
            workspace.features.preview.xml_panel(ui, context);
            workspace.flights.panel(ui, context);
        }
        _ => {}
    });

    let workspace = &editor.workspace;
    let wash = match tab {
        Tab::Terrain => workspace.features.terrain.wash(),
        Tab::Communities => WashKind::Territory,
        Tab::Towns => WashKind::Zones,
        Tab::Resources if workspace.resources_page == ResourcesPage::Catalogue => {
            workspace.catalogue.wash()
        }
        Tab::Resources => WashKind::Resources,
        _ => WashKind::Borders,
    };
    world_canvas(ui, editor, wash);
}

fn styles_tab(ui: &mut Ui, editor: &mut Editor) {
    let preview = editor.previews.preview().cloned();
    let bar = |ui: &mut Ui, editor: &mut Editor| {
        panels::options_bar(ui, |ui| editor.workspace.styles.turntable_bar(ui))
    };
    bar_and_inspector(ui, editor, bar, |ui, workspace, context| {
        panels::inspector(ui, |ui| {
            panels::inspector_body(ui, "styles", |ui| {
                ui.add_space(theme::GAP / 2.0);
                ui.horizontal(|ui| {
                    ui.selectable_value(
                        &mut workspace.style_page,
                        StylePage::Styles,
                        "Building styles",
                    );
                    ui.selectable_value(&mut workspace.style_page, StylePage::Kit, "Kit");
                });
                workspace
                    .styles
                    .show(ui, context, workspace.style_page, preview.as_deref());
            });
        });
    });
    if editor
        .workspace
        .preview_request(editor.document.project())
        .is_some()
    {
        turntable(ui, editor);
    } else {
        editor.canvases.show_backdrop(ui);
    }
}

/// Shows a 3D preview of one model.
fn turntable(ui: &mut Ui, editor: &mut Editor) {
    let options = editor.workspace.styles.turntable_options();
    editor
        .canvases
        .show_turntable(ui, editor.previews.preview(), &options);
}

fn generators_tab(ui: &mut Ui, editor: &mut Editor) {
    let preview = editor.previews.preview().cloned();
    let error = editor.previews.error().cloned();
    let status = PreviewStatus {
        preview: preview.as_deref(),
        error: error.as_ref(),
        is_busy: editor.previews.is_busy(),
    };
    editor.with_context(|workspace, context| workspace.generators.show(ui, context, status));

    let generators = &mut editor.workspace.generators;
    let options = generators.turntable_options();
    if let Some(pick) = editor
        .canvases
        .show_turntable(ui, preview.as_ref(), &options)
    {
        generators.pick_scope(pick);
    }
}

fn props_tab(ui: &mut Ui, editor: &mut Editor) {
    let bar = |ui: &mut Ui, editor: &mut Editor| {
        editor.with_context(|workspace, context| workspace.props.options_bar(ui, context))
    };
    bar_and_inspector(ui, editor, bar, |ui, workspace, context| {
        panels::inspector(ui, |ui| {
            panels::inspector_body(ui, "props", |ui| workspace.props.inspector(ui, context))
        });
    });
    editor.canvases.show_backdrop(ui);
    editor.with_context(|workspace, context| workspace.props.panels(ui, context));
}

/// Shows the map or the 3D view, with the active tool and the tab's always-on tools. `wash` is the
/// coloured overlay on the ground.
fn world_canvas(ui: &mut Ui, editor: &mut Editor, wash: WashKind) {
    let takes_input = !editor.has_dialog();
    let workspace = &mut editor.workspace;
    let tab = workspace.tab;
    let options = CanvasOptions {
        panes: *workspace.panes(),
        wash,
        shows_contours: workspace.shows_contours,
        layers: workspace.layers.clone(),
        scene: workspace
            .features
            .preview
            .scene_options(tab == Tab::Preview),
        open_floor: workspace.interiors.open_floor(),
        takes_input,
        takes_keys: takes_input && !editor.were_keys_taken,
    };

    let tool_name = workspace.active_tool().info().name;
    let (mut outline, mut gameplay) = (SelectionOutline, GameplayOverlay);
    let mut profile = workspace.features.terrain.profile_overlay();
    let mut plan = workspace.interiors.plan_overlay();
    let mut tools: Vec<&mut dyn Tool> = Vec::new();
    if let Some(plan) = &mut plan {
        tools.push(plan);
    }
    if workspace.layers.shows(MapLayer::Gameplay) {
        tools.push(&mut gameplay);
    }
    if tab != Tab::Preview || tool_name == SelectTool::NAME {
        tools.push(&mut outline);
    }
    match tab {
        Tab::Terrain => tools.push(&mut profile),
        Tab::Communities if tool_name != SelectTool::NAME => {
            tools.push(&mut workspace.centre_flags)
        }
        Tab::Preview if tool_name == HandTool::NAME => tools.push(&mut workspace.inspection),
        _ => {}
    }
    tools.push(workspace.features.active_tool(tab));

    let should_zoom_to_selection = editor.canvases.show_world(
        ui,
        &mut editor.document,
        &options,
        &mut tools,
        &workspace.brushes,
    );
    if should_zoom_to_selection {
        editor
            .commands
            .push(Command::Request(Request::FrameSelection));
    }
    editor.canvases.context_menu(|ui, clicked_m| {
        panels::scrolling_menu(ui, |ui| {
            let request = selection_menu::show(ui, &editor.document, clicked_m);
            editor.commands.extend(request.map(Command::Request));
        });
    });
}
