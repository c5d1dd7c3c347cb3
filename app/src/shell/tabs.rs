//! Lays out each tab of the editor: its panels, its canvas and the tools on that canvas.
//!
//! Panels take their space in the order that they are shown, and the canvas gets the rest.

use super::command::Command;
use super::editor::Editor;
use super::tab::Tab;
use super::workspace::{ResourcesPage, ToolFeatures, Workspace};
use super::{problems, toolbar};
use crate::canvas::{CanvasOptions, Tool, WashKind};
use crate::document::generator_preview::{GeneratorPreview, PreviewStatus};
use crate::features::styles::StylePage;
use crate::features::towns::{self, HandTool, SelectionOutline};
use crate::features::{Context, Request, communities, resources, terrain};
use crate::ui::{panels, theme};
use egui::Ui;

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    match editor.workspace.tab {
        Tab::Terrain => terrain_tab(ui, editor),
        Tab::Communities => communities_tab(ui, editor),
        Tab::Resources => resources_tab(ui, editor),
        Tab::Preview => preview_tab(ui, editor),
        Tab::Generators => generators_tab(ui, editor),
        Tab::Props => props_tab(ui, editor),
    }
}

fn terrain_tab(ui: &mut Ui, editor: &mut Editor) {
    let tool_name = editor.workspace.active_tool().info().name;
    editor.workspace.features.terrain.follow_tool(tool_name);
    inspector(ui, editor, |ui, workspace, context| {
        selection_footer(ui, workspace, context);
        toolbar::tool_help(ui, workspace.active_tool(), context.document);
        panels::inspector_body(ui, "terrain", |ui| {
            workspace
                .features
                .terrain
                .inspector(ui, context, &mut workspace.shows_contours);
        });
    });
    toolbar::show(ui, editor);
    problems::show(ui, editor);
    editor.with_context(|workspace, context| workspace.features.terrain.profile_panel(ui, context));
    let wash = editor.workspace.features.terrain.wash();
    world_canvas(ui, editor, wash);
}

fn communities_tab(ui: &mut Ui, editor: &mut Editor) {
    inspector(ui, editor, |ui, workspace, context| {
        selection_footer(ui, workspace, context);
        toolbar::tool_help(ui, workspace.active_tool(), context.document);
        let tool_name = workspace.active_tool().info().name;
        panels::inspector_body(ui, "communities", |ui| {
            towns::unapplied_section(ui, context);
            workspace.features.communities.inspector(ui, context);
            towns::all_towns_section(ui, context);
            terrain::reference_image_rows(ui, context);
            workspace
                .features
                .towns
                .lines_section(ui, context, tool_name);
            towns::overrides_section(ui, context);
        });
    });
    toolbar::show(ui, editor);
    problems::show(ui, editor);
    world_canvas(ui, editor, WashKind::Territory);
}

/// Shows the world, or on most other pages than Paint a turntable: a 3D preview of one model. The
/// `preview` holds that model's meshes.
fn resources_tab(ui: &mut Ui, editor: &mut Editor) {
    let preview = editor.previews.preview().cloned();
    inspector(ui, editor, |ui, workspace, context| {
        if workspace.resources_page == ResourcesPage::Paint {
            selection_footer(ui, workspace, context);
        }
        panels::inspector_body(ui, "resources", |ui| {
            resources_pages(ui, workspace, context, preview.as_deref())
        });
    });

    let shows_turntable = editor
        .workspace
        .preview_request(editor.document.project())
        .is_some();
    if shows_turntable {
        if editor.workspace.resources_page != ResourcesPage::Catalogue {
            panels::options_bar(ui, |ui| editor.workspace.styles.turntable_bar(ui));
        }
        problems::show(ui, editor);
        let options = editor.workspace.styles.turntable_options();
        editor
            .canvases
            .show_turntable(ui, editor.previews.preview(), &options);
    } else {
        toolbar::show(ui, editor);
        problems::show(ui, editor);
        let wash = match editor.workspace.resources_page {
            ResourcesPage::Catalogue => editor.workspace.catalogue.wash(),
            _ => WashKind::Resources,
        };
        world_canvas(ui, editor, wash);
    }
}

fn resources_pages(
    ui: &mut Ui,
    workspace: &mut Workspace,
    context: &mut Context<'_>,
    preview: Option<&GeneratorPreview>,
) {
    ui.add_space(theme::GAP / 2.0);
    ui.horizontal(|ui| {
        let page = &mut workspace.resources_page;
        ui.selectable_value(page, ResourcesPage::Paint, "Paint");
        ui.selectable_value(page, ResourcesPage::Catalogue, "Catalogue");
        ui.selectable_value(page, ResourcesPage::Style(StylePage::Styles), "Styles");
        ui.selectable_value(page, ResourcesPage::Style(StylePage::Kit), "Kit");
    });
    match workspace.resources_page {
        ResourcesPage::Catalogue => workspace.catalogue.show(ui, context),
        ResourcesPage::Style(page) => workspace.styles.show(ui, context, page, preview),
        ResourcesPage::Paint => {
            workspace.features.resources.inspector(ui, context);
            communities::resources_plot(ui, context);
            resources::picture_section(ui, context);
        }
    }
}

fn preview_tab(ui: &mut Ui, editor: &mut Editor) {
    inspector(ui, editor, |ui, workspace, context| {
        if workspace.inspection.is_empty() {
            selection_footer(ui, workspace, context);
        } else {
            panels::inspector_footer(ui, "inspected", |ui| {
                workspace.inspection.panel(ui, context)
            });
        }
        panels::inspector_body(ui, "preview", |ui| {
            workspace
                .features
                .preview
                .inspector(ui, context, &mut workspace.inspection);
        });
    });
    toolbar::show(ui, editor);
    problems::show(ui, editor);
    editor.with_context(|workspace, context| workspace.features.preview.xml_panel(ui, context));
    world_canvas(ui, editor, WashKind::Borders);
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
    problems::show(ui, editor);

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
    inspector(ui, editor, |ui, workspace, context| {
        panels::inspector_body(ui, "props", |ui| workspace.props.inspector(ui, context));
    });
    problems::show(ui, editor);
    editor.canvases.show_backdrop(ui);
    editor.with_context(|workspace, context| workspace.props.panels(ui, context));
}

fn inspector(
    ui: &mut Ui,
    editor: &mut Editor,
    contents: impl FnOnce(&mut Ui, &mut Workspace, &mut Context<'_>),
) {
    editor.with_context(|workspace, context| {
        panels::inspector(ui, |ui| contents(ui, workspace, context));
    });
}

fn selection_footer(ui: &mut Ui, workspace: &Workspace, context: &mut Context<'_>) {
    if context.document.selection.object.is_some() {
        let can_edit_town = workspace.tab == Tab::Communities;
        panels::inspector_footer(ui, "selection", |ui| {
            towns::selection_panel(ui, context, can_edit_town)
        });
    }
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
        scene: workspace
            .features
            .preview
            .scene_options(tab == Tab::Preview),
        takes_input,
    };

    let tool_name = workspace.active_tool().info().name;
    let mut outline = SelectionOutline;
    let mut profile = workspace.features.terrain.profile_overlay();
    let mut tools: Vec<&mut dyn Tool> = Vec::new();
    if tab != Tab::Preview {
        tools.push(&mut outline);
    }
    match tab {
        Tab::Terrain => tools.push(&mut profile),
        // The flags at the communities' centres are hidden while a town tool is active.
        Tab::Communities if !is_town_tool(&mut workspace.features, tool_name) => {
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
}

fn is_town_tool(features: &mut ToolFeatures, name: &str) -> bool {
    features
        .towns
        .tools()
        .iter()
        .any(|tool| tool.info().name == name)
}
