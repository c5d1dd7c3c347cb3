//! Defines [`Tool`], the trait for everything that the pointer can do on the map or in the 3D view,
//! such as sculpting, painting or moving a building.

use super::brush::{BrushSlot, BrushUse, Brushes};
use super::options::OpenFloor;
use super::surface::Surface;
use crate::document::OpenProject;
use crate::render::Camera;
use egui::{CursorIcon, Key, Modifiers, Pos2, Response, Ui};
use glam::{Vec2, Vec3};
use lucide_icons::Icon;
use std::sync::Arc;
use worldloom_authoring::edit::{Brush, Edit};
use worldloom_runtime::{Result, World};

/// A tool. Only `info` is required.
///
/// A canvas runs several tools at once: the active tool, and any that are always on, such as the
/// tool that outlines the selection. Each press is offered to them in turn until one handles it.
pub trait Tool {
    fn info(&self) -> ToolInfo;

    /// Handles a press of the left button, and returns what a following drag should do.
    fn press(&mut self, _press: &Press, _context: &mut ToolContext<'_>) -> Drag {
        Drag::Ignored
    }

    /// Handles a pointer move, after `press` returned [`Drag::Tool`]. All the edits of one drag
    /// form one undo step, and Esc reverts them.
    fn drag(&mut self, _to: Pos2, _context: &mut ToolContext<'_>) {}

    /// Handles the end of a drag that [`Self::drag`] was given. Esc ends one without this.
    fn release(&mut self, _at: Pos2, _context: &mut ToolContext<'_>) {}

    /// Handles a click of the right button, just before the canvas's menu opens.
    fn secondary_click(&mut self, _press: &Press, _context: &mut ToolContext<'_>) {}

    /// Handles a click whose press no tool handled.
    fn click(&mut self, _press: &Press, _is_double: bool, _context: &mut ToolContext<'_>) {}

    /// Finishes what the tool is doing. Enter calls this, when no drag is in progress.
    fn finish(&mut self, _document: &mut OpenProject) {}

    /// Handles Esc, when no drag is in progress.
    fn escape(&mut self, document: &mut OpenProject) {
        self.finish(document);
    }

    /// Undoes a step that is not in the project yet. If this returns false, the project's last edit
    /// is undone instead.
    fn undo(&mut self) -> bool {
        false
    }

    /// Handles the Delete key, when no object is selected.
    fn delete(&mut self, _document: &mut OpenProject) {}

    /// Draws the tool's handles. The canvas draws the brush outline itself.
    fn draw(&self, _context: &ToolContext<'_>) {}

    /// Returns a special cursor if `pointer` is over one of the tool's handles.
    fn cursor_at(&self, _pointer: Pos2, _context: &ToolContext<'_>) -> Option<CursorIcon> {
        None
    }

    /// Lets the tool control the 3D camera in this frame. Returns whether the tool did so.
    fn steer(&mut self, _control: &mut CameraControl<'_>) -> Result<bool> {
        Ok(false)
    }

    /// Shows the tool's controls in the bar above the canvas, after the brush sliders.
    fn options(&mut self, _ui: &mut Ui, _document: &mut OpenProject) {}

    /// Shows the tool's controls in the inspector, under its [`ToolInfo::help`].
    fn inspector(&mut self, _ui: &mut Ui, _document: &mut OpenProject) {}

    /// Runs when the tool becomes active, or its tab opens while it is the active tool.
    fn activate(&mut self, _document: &mut OpenProject) {}

    /// Runs when the designer switches to another tool or another tab.
    fn deactivate(&mut self, _document: &mut OpenProject) {}
}

/// How the toolbar, the bar of options and the canvas present a tool.
#[derive(Debug, Clone, Copy)]
pub struct ToolInfo {
    /// One or two words. The name also identifies the tool within its tab.
    pub name: &'static str,
    pub icon: Icon,
    /// The tooltip of the tool's button. The toolbar appends the shortcut key.
    pub tooltip: &'static str,
    pub key: Option<Key>,
    /// A line for the bar above the canvas.
    pub hint: Option<&'static str>,
    /// A paragraph for the foot of the inspector.
    pub help: Option<&'static str>,
    pub brush: Option<BrushUse>,
    pub cursor: CursorIcon,
}

impl ToolInfo {
    /// Describes a tool with a crosshair cursor, its name as its tooltip, and no key, help or
    /// brush.
    pub const fn new(name: &'static str, icon: Icon) -> Self {
        Self {
            name,
            icon,
            tooltip: name,
            key: None,
            hint: None,
            help: None,
            brush: None,
            cursor: CursorIcon::Crosshair,
        }
    }
}

/// A press or click of the left button.
pub struct Press {
    /// The position on the screen.
    pub at: Pos2,
    /// The position on the ground, which may be outside the world. `None` in the sky.
    pub at_m: Option<Vec2>,
    pub modifiers: Modifiers,
}

/// What a drag does after a press.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Drag {
    /// The tool did not handle the press. If no tool does, the drag moves the view.
    Ignored,
    /// The tool handled the press, and the drag does nothing.
    Nothing,
    /// The drag pans or orbits the view.
    View,
    /// The drag is passed to [`Tool::drag`].
    Tool,
    /// The drag extends the brush stroke in progress.
    Stroke,
    /// Like `Stroke`, but the brush keeps applying while the pointer is held still.
    AirbrushStroke,
}

/// The state that a tool can read and edit while it handles an event.
pub struct ToolContext<'a> {
    pub document: &'a mut OpenProject,
    /// The world as the canvas shows it: the last generated world, plus any sculpting since.
    pub world: &'a World,
    pub surface: &'a Surface<'a>,
    pub(super) brushes: &'a Brushes,
    pub(super) open_floor: Option<&'a OpenFloor>,
    /// A tool sets this to make the map and the 3D camera move to show the selection.
    pub frames_selection: bool,
}

impl ToolContext<'_> {
    /// Returns the keys that are held now.
    pub fn modifiers(&self) -> Modifiers {
        self.surface.ui.input(|input| input.modifiers)
    }

    /// If this canvas shows a storey of a building at a place, returns how far that is above the
    /// building's ground floor.
    pub fn storey_height_m(&self, at_m: Vec2) -> Option<f32> {
        let floor = self
            .open_floor
            .filter(|floor| floor.cutaway.is_some() || !self.surface.is_3d())?;
        Some(floor.point_at(at_m)?.y - floor.ground_floor_y)
    }

    pub fn brush(&self, slot: BrushSlot) -> Brush {
        self.brushes.get(slot)
    }

    /// Starts a `sculpt` or `paint` edit, and returns the value for [`Tool::press`] to return.
    pub fn begin_stroke(&mut self, edit: &Edit) -> Drag {
        if !self.document.begin_stroke(edit) {
            Drag::Nothing
        } else if matches!(edit, Edit::Sculpt(_)) {
            Drag::AirbrushStroke
        } else {
            Drag::Stroke
        }
    }
}

/// What a tool needs to steer the 3D camera.
pub struct CameraControl<'a> {
    pub ui: &'a Ui,
    pub response: &'a Response,
    pub camera: &'a mut Camera,
    /// The last generated world.
    pub world: &'a Arc<World>,
    /// Where the ground, or the paving or the deck over it, was clicked in this frame.
    pub clicked: Option<Vec3>,
    /// Whether the camera is still where a tool put it in the last frame.
    pub was_steered: bool,
    /// False while a dialog is open.
    pub takes_input: bool,
}
