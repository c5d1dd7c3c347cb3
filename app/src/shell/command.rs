//! The editor's commands, which menus, shortcuts and panels send, and the code that runs them.

use super::editor::Editor;
use super::palette::Palette;
use super::tab::Tab;
use super::workspace::Workspace;
use crate::canvas::{Focus, Panes};
use crate::features::styles::StylePage;
use crate::features::towns::LineTool;
use crate::features::{FileDialog, Request};
use crate::features::{SelectionAction, selection};
use egui::Key;
use std::path::PathBuf;
use worldloom_authoring::edit::{Brush, PaintedMap};
use worldloom_authoring::edit::{SetBookmark, numbered_name};
use worldloom_authoring::map::MapLayer;
use worldloom_authoring::project::Object;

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
    /// Opens a tab, and activates its tool of this name.
    ShowTool(Tab, &'static str),
    /// Saves the view in the project.
    AddBookmark,
    ToggleLayer(MapLayer),
    ToggleContours,
    ToggleInspector,
    ToggleProblems,
    ShowPalette,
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
        Command::ShowTool(tab, name) => show_tool(editor, tab, name),
        Command::AddBookmark => add_bookmark(editor),
        Command::ToggleLayer(layer) => workspace.layers.set(layer, !workspace.layers.shows(layer)),
        Command::ToggleContours => workspace.shows_contours = !workspace.shows_contours,
        Command::ToggleInspector => workspace.shows_inspector = !workspace.shows_inspector,
        Command::ToggleProblems => editor.problems.toggle(),
        Command::ShowPalette => editor.palette = Some(Palette::open(editor)),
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
                editor.canvases.focus_on(selection::focus(document, world));
            }
        }
        Request::PickTool(name) => workspace.features.pick(workspace.tab, name, document),
        Request::ShowGenerator { name, level } => {
            workspace.generators.open(&name, level);
            workspace.show_tab(Tab::Generators, document);
        }
        Request::ShowKitPiece(name) => {
            workspace.styles.open_kit_piece(name);
            workspace.style_page = StylePage::Kit;
            workspace.show_tab(Tab::Styles, document);
        }
        Request::Place(thing) => {
            let active = workspace.features.active_tool(Tab::Objects).info().name;
            let tool = workspace.features.library.choose(thing, active);
            show_tool(editor, Tab::Objects, tool);
        }
        Request::GoTo(object) => {
            document.selection.select(object);
            leave_model_tabs(editor);
            handle_request(editor, Request::FrameSelection);
        }
        Request::GoToView(view) => {
            leave_model_tabs(editor);
            editor.canvases.focus_on(Focus::View(view));
        }
        Request::ShowMap => split_panes_if(workspace, Panes::Scene),
        Request::ShowScene => split_panes_if(workspace, Panes::Map),
        Request::Walk(start) => {
            let tool = workspace.features.preview.walk_from(start);
            show_tool(editor, Tab::Preview, tool);
            split_panes_if(&mut editor.workspace, Panes::Map);
        }
        Request::Open(object) => open_object(editor, object),
        Request::Rename => start_renaming(editor),
        Request::Selection(action) => act_on_selection(editor, action),
        Request::SetGraphics(graphics) => editor.canvases.set_graphics(graphics),
        Request::TogglePhotoMode => super::photo_view::toggle(editor),
        Request::Ask(dialog) => editor.files.ask(dialog, document),
        Request::ProjectReplaced => {
            editor.forget_project();
            fit_to_land(editor);
        }
        Request::LandReplaced => {
            document.selection.clear();
            fit_to_land(editor);
        }
    }
}

fn split_panes_if(workspace: &mut Workspace, shown: Panes) {
    if *workspace.panes() == shown {
        *workspace.panes() = Panes::Split;
    }
}

fn active_brush(editor: &mut Editor) -> Option<&mut Brush> {
    let slot = editor.workspace.active_brush()?.slot;
    Some(editor.workspace.brushes.get_mut(slot))
}

fn show_tool(editor: &mut Editor, tab: Tab, name: &str) {
    let workspace = &mut editor.workspace;
    workspace.show_tab(tab, &mut editor.document);
    workspace.features.pick(tab, name, &mut editor.document);
}

/// Opens a tab that shows the world, unless one is open.
fn leave_model_tabs(editor: &mut Editor) {
    let workspace = &mut editor.workspace;
    if !workspace.tab.shows_world()
        || workspace
            .preview_request(editor.document.project())
            .is_some()
    {
        workspace.show_tab(Tab::Towns, &mut editor.document);
    }
}

fn open_object(editor: &mut Editor, object: Object) {
    let document = &mut editor.document;
    match &object {
        Object::Community(_) => {
            editor.workspace.show_tab(Tab::Communities, document);
            document.selection.clear();
        }
        Object::Landform(id) => {
            document.selection.landform = Some(*id);
            document.selection.clear();
            editor.workspace.features.terrain.show_drawn_page();
            editor.workspace.show_tab(Tab::Terrain, document);
        }
        Object::Shape(id) => {
            if let Some(kind) = document
                .project()
                .gameplay
                .shape(id)
                .map(|shape| shape.kind)
            {
                show_tool(editor, Tab::Gameplay, kind.name());
            }
        }
        Object::Line(_) => show_tool(editor, Tab::Towns, LineTool::NAME),
        Object::Town(_) | Object::Site(_) | Object::Item(_) => {
            editor.workspace.show_tab(Tab::Towns, document)
        }
    }
}

fn start_renaming(editor: &mut Editor) {
    let Some(object) = editor.document.selection.object().cloned() else {
        return;
    };
    leave_model_tabs(editor);
    editor.workspace.open_outliner();
    if !editor
        .workspace
        .outliner
        .start_renaming(object, &editor.document)
    {
        let notice = "The outliner lists only what you placed. A building's name is its Function, in the inspector.";
        editor.document.messages.notify(notice);
    }
}

fn act_on_selection(editor: &mut Editor, action: SelectionAction) {
    // A tab that does not show the selection must not change it unseen.
    if !editor.workspace.tab.shows_world() {
        return;
    }
    let document = &mut editor.document;
    if action == SelectionAction::Delete && document.selected().is_empty() {
        editor.workspace.active_tool().delete(document);
    } else if let Some(request) =
        selection::perform(action, document, &editor.canvases, &editor.window)
    {
        handle_request(editor, request);
    }
}

fn add_bookmark(editor: &mut Editor) {
    let Some(view) = editor.canvases.viewpoint() else {
        return;
    };
    let document = &mut editor.document;
    let bookmarks = document.project().bookmarks.iter();
    let name = numbered_name("View", bookmarks.map(|bookmark| &bookmark.name));
    let notice =
        format!("Saved this view as {name}. Double-click it in the outliner to rename it.");
    let bookmark = SetBookmark {
        name,
        eye: view.eye,
        target: view.target,
        ..SetBookmark::default()
    };
    if document.edit_as_step(&bookmark.into()).is_some() {
        document.messages.notify(notice);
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
