//! The editor's commands, which menus, shortcuts and panels send, and the code that runs them.

use super::editor::Editor;
use super::tab::Tab;
use super::workspace::ResourcesPage;
use crate::canvas::Focus;
use crate::features::styles::StylePage;
use crate::features::{FileDialog, Request, towns};
use egui::Key;
use std::path::PathBuf;
use worldloom_authoring::edit::{Brush, PaintedMap};

#[derive(Debug, Clone, PartialEq)]
pub enum Command {
    Undo,
    Redo,
    ShowTab(Tab),
    /// Activates the open tab's tool that has this shortcut key.
    PickToolByKey(Key),
    /// Multiplies the brush's size.
    ScaleBrush(f32),
    /// Adds to the brush's strength, in percent.
    StrengthenBrush(f32),
    DeleteSelection,
    /// Moves the map and the 3D camera to show the whole world.
    FrameWorld,
    ShowHelp,
    Open(PathBuf),
    /// A file was dropped on the window.
    Drop(PathBuf),
    Save,
    Quit,
    /// A request from a feature (a tab or a panel).
    Request(Request),
}

impl Command {
    /// Returns the command that opens a file dialog.
    pub const fn ask(dialog: FileDialog) -> Self {
        Self::Request(Request::Ask(dialog))
    }
}

pub fn run(editor: &mut Editor, command: Command) {
    let Editor {
        document,
        workspace,
        files,
        ..
    } = editor;
    match command {
        Command::Undo => {
            workspace.props.stop_evolving();
            if !workspace.active_tool().undo() {
                document.undo();
            }
        }
        Command::Redo => {
            workspace.props.stop_evolving();
            document.redo();
        }
        Command::ShowTab(tab) => workspace.show_tab(tab, document),
        Command::PickToolByKey(key) => {
            let tools = workspace.features.infos(workspace.tab);
            if let Some(tool) = tools.iter().find(|tool| tool.key == Some(key)) {
                workspace.features.pick(workspace.tab, tool.name, document);
            }
        }
        Command::ScaleBrush(factor) => {
            if let Some(brush) = active_brush(editor) {
                Brush::SIZE.set(brush, brush.diameter_m * factor);
            }
        }
        Command::StrengthenBrush(step) => {
            if let Some(brush) = active_brush(editor) {
                Brush::STRENGTH.set(brush, brush.strength + step);
            }
        }
        Command::DeleteSelection => delete_selection(editor),
        Command::FrameWorld => editor.canvases.focus_on(Focus::World),
        Command::ShowHelp => editor.shows_help = true,
        Command::Open(path) => files.open(path, document),
        Command::Drop(path) => files.take_dropped(path, painted_map(workspace.tab), document),
        Command::Save => files.save(document),
        Command::Quit => files.quit(document),
        Command::Request(request) => handle_request(editor, request),
    }
}

/// Carries out a request from a feature, which cannot reach other features itself.
fn handle_request(editor: &mut Editor, request: Request) {
    let Editor {
        document,
        workspace,
        ..
    } = editor;
    match request {
        Request::FrameSelection => {
            if let Some(world) = document.world() {
                editor
                    .canvases
                    .focus_on(towns::selection_focus(document, world));
            }
        }
        Request::PickTool(name) => workspace.features.pick(workspace.tab, name, document),
        Request::ShowGenerator { name, level } => {
            workspace.generators.open(&name, level);
            workspace.show_tab(Tab::Generators, document);
        }
        Request::ShowKitPiece(name) => {
            workspace.styles.open_kit_piece(name);
            workspace.resources_page = ResourcesPage::Style(StylePage::Kit);
            workspace.show_tab(Tab::Resources, document);
        }
        Request::PlaceProp(generator) => {
            workspace.show_tab(Tab::Communities, document);
            let tool = workspace.features.towns.choose_prop(generator);
            workspace.features.pick(workspace.tab, tool, document);
        }
        Request::Ask(dialog) => editor.files.ask(dialog, document),
        Request::ProjectReplaced => {
            editor.forget_project();
            fit_to_land(editor);
        }
        Request::LandReplaced => {
            document.selection.object = None;
            fit_to_land(editor);
        }
    }
}

fn active_brush(editor: &mut Editor) -> Option<&mut Brush> {
    let slot = editor.workspace.active_brush()?.slot;
    Some(editor.workspace.brushes.get_mut(slot))
}

fn delete_selection(editor: &mut Editor) {
    // These tabs do not show the selection, so deleting it would be a surprise.
    if matches!(editor.workspace.tab, Tab::Generators | Tab::Props) {
        return;
    }
    if !editor.workspace.active_tool().delete(&mut editor.document) {
        towns::delete_selection(&mut editor.document);
    }
}

/// Returns the map that `tab` paints. An image dropped on the tab is imported as that map.
fn painted_map(tab: Tab) -> Option<PaintedMap> {
    match tab {
        Tab::Communities => Some(PaintedMap::Communities),
        Tab::Resources => Some(PaintedMap::Resources),
        _ => None,
    }
}

/// Frames the whole world, and scales the brushes to its size.
fn fit_to_land(editor: &mut Editor) {
    editor.canvases.focus_on(Focus::World);
    let side_m = editor.document.project().size_m().max_element();
    editor.workspace.brushes.fit_to_world(side_m);
}
