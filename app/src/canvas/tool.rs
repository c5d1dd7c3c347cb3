//! The trait behind everything that the pointer does on the map or on the 3D ground.

use super::brush::{BrushSlot, BrushUse, Brushes};
use super::surface::Surface;
use crate::document::OpenProject;
use crate::render::Camera;
use egui::{CursorIcon, Key, Modifiers, Pos2, Response, Ui};
use glam::Vec2;
use lucide_icons::Icon;
use std::sync::Arc;
use worldloom_authoring::edit::{Brush, Edit};
use worldloom_runtime::{Result, World};

/// A tool. Only `info` is required.
///
/// A canvas is given several at once: the one in hand, and any that are always there, such as a
/// tool that only draws the selection. Each press goes to them in turn until one takes it.
pub trait Tool {
    fn info(&self) -> ToolInfo;

    /// The left button went down. The answer says who has the drag that may follow.
    fn press(&mut self, _press: &Press, _context: &mut ToolContext<'_>) -> Drag {
        Drag::Ignored
    }

    /// The pointer moved, after a press that was answered with [`Drag::Tool`]. All edits of one
    /// drag make one step to undo, and Esc takes them back.
    fn drag(&mut self, _to: Pos2, _context: &mut ToolContext<'_>) {}

    /// The button came up where it went down, after a press that no tool took.
    fn click(&mut self, _press: &Press, _is_double: bool, _context: &mut ToolContext<'_>) {}

    /// Enter or Esc was pressed, and nothing is being dragged.
    fn confirm(&mut self, _document: &mut OpenProject) {}

    /// The Delete key was pressed. Returns whether it dealt with that, or else the selection goes.
    fn delete(&mut self, _document: &mut OpenProject) -> bool {
        false
    }

    /// Draws its handles. The canvas draws the ring of its brush.
    fn draw(&self, _context: &ToolContext<'_>) {}

    /// The cursor over one of its handles, where that differs from the tool's usual one.
    fn cursor_at(&self, _pointer: Pos2, _context: &ToolContext<'_>) -> Option<CursorIcon> {
        None
    }

    /// Takes the 3D camera over for this frame, and returns whether it did.
    fn steer(&mut self, _control: &mut CameraControl<'_>) -> Result<bool> {
        Ok(false)
    }

    /// Its controls in the bar above the canvas, after its brush's.
    fn options(&mut self, _ui: &mut Ui, _document: &mut OpenProject) {}

    /// Its controls in the inspector, under its [`ToolInfo::help`].
    fn inspector(&mut self, _ui: &mut Ui, _document: &mut OpenProject) {}

    /// It was taken in hand, or its tab was opened with it in hand.
    fn activate(&mut self, _document: &mut OpenProject) {}

    /// It was put down, for another tool or another tab.
    fn deactivate(&mut self, _document: &mut OpenProject) {}
}

/// How the toolbar, the bar of options and the canvas present a tool.
#[derive(Debug, Clone, Copy)]
pub struct ToolInfo {
    /// One or two words, which also identify it among the tools of its tab.
    pub name: &'static str,
    pub icon: Icon,
    /// Its button's tooltip, without its key.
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
    /// A tool whose tooltip is its name, with a crosshair and nothing else.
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

pub struct Press {
    /// On the screen.
    pub at: Pos2,
    /// On the ground. It may be outside the world, and is `None` in the sky.
    pub at_m: Option<Vec2>,
    pub modifiers: Modifiers,
}

/// What a drag does after a press.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Drag {
    /// The press was not for this tool. If it is for none, the drag moves the view.
    Ignored,
    /// The press has done all that there is to do.
    Nothing,
    View,
    /// It goes to [`Tool::drag`].
    Tool,
    /// It extends the document's stroke.
    Stroke,
    /// The same, and holding the pointer still builds the stroke up.
    BuildingStroke,
}

/// What a tool works with.
pub struct ToolContext<'a> {
    pub document: &'a mut OpenProject,
    /// As the canvas shows it: the last that was generated, with any sculpting since.
    pub world: &'a World,
    pub surface: &'a Surface<'a>,
    pub(super) brushes: &'a Brushes,
    /// Set it to move the views to the selection.
    pub frames_selection: bool,
}

impl ToolContext<'_> {
    pub fn brush(&self, slot: BrushSlot) -> Brush {
        self.brushes.get(slot)
    }

    /// Starts a `sculpt` or `paint` edit, and gives the answer to the press.
    pub fn begin_stroke(&mut self, edit: &Edit) -> Drag {
        if !self.document.begin_stroke(edit) {
            Drag::Nothing
        } else if matches!(edit, Edit::Sculpt(_)) {
            Drag::BuildingStroke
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
    /// The last that was generated.
    pub world: &'a Arc<World>,
    /// Where the ground was clicked in this frame.
    pub clicked_m: Option<Vec2>,
    /// Whether the camera is as a tool left it in the last frame.
    pub was_steered: bool,
    /// False behind a dialog.
    pub takes_input: bool,
}
