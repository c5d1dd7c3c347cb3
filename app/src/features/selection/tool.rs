//! The one tool that selects objects, by a click or a box, and drags the selection's handles.

use super::dragging::Dragging;
use super::handles::{Grip, Handles};
use super::picking::{self, Picker};
use super::snapping::Snapping;
use crate::canvas::{Drag, Press, Tool, ToolContext, ToolInfo};
use crate::document::OpenProject;
use crate::ui::theme;
use egui::{CursorIcon, Key, Pos2, Rect, StrokeKind, Ui};
use lucide_icons::Icon;
use worldloom_authoring::project::Object;

/// A press that moves no more than this many points is a click, and changes nothing.
const MAX_CLICK_DISTANCE: f32 = 4.0;
const BOX_OPACITY: f32 = 0.15;

#[derive(Default)]
pub struct SelectTool {
    /// Whether a box takes only the markers, areas and paths in it, if it has any.
    pub favours_gameplay: bool,
    snapping: Snapping,
    gesture: Option<Gesture>,
}

/// A press, until it is released.
struct Gesture {
    from: Pos2,
    /// Where the pointer is, once it has moved far enough to make the press a drag.
    to: Option<Pos2>,
    /// What a release with no drag selects.
    clicked: Option<Object>,
    /// Whether Shift was held, which adds to the selection.
    adds: bool,
    /// Whether it was on a handle, so that a click leaves the selection alone.
    is_on_handle: bool,
    /// With `None`, a drag draws a box.
    dragging: Option<Dragging>,
}

impl SelectTool {
    pub const NAME: &str = "Select and move";
}

impl Tool for SelectTool {
    fn info(&self) -> ToolInfo {
        ToolInfo {
            key: Some(Key::V),
            hint: Some(
                "Click, Shift+click or drag a box. Right-click for more. Space and drag moves the view.",
            ),
            cursor: CursorIcon::Default,
            ..ToolInfo::new(Self::NAME, Icon::MousePointer2)
        }
    }

    fn press(&mut self, press: &Press, context: &mut ToolContext<'_>) -> Drag {
        let adds = press.modifiers.shift;
        let handles = Handles::of(context).filter(|_| !adds);
        let mut grip = handles.and_then(|handles| handles.grip_at(press.at, context.surface));
        let is_on_handle = grip.is_some();
        let hit = Picker::new(context, press.at).hit();

        if let Some(hit) = hit.as_ref().filter(|_| !adds && !is_on_handle) {
            let is_selected = context.document.selection.objects.contains(&hit.object);
            if hit.is_grip && !is_selected {
                select(hit.object.clone(), context);
            }
            if hit.is_grip || (is_selected && matches!(hit.object, Object::Shape(_))) {
                grip = Some(Grip::Move);
            }
        }
        self.gesture = Some(Gesture {
            from: press.at,
            to: None,
            clicked: hit.map(|hit| hit.object),
            adds,
            is_on_handle,
            dragging: grip
                .zip(press.at_m)
                .and_then(|(grip, at_m)| Dragging::start(grip, at_m, context.document)),
        });
        Drag::Tool
    }

    fn drag(&mut self, to: Pos2, context: &mut ToolContext<'_>) {
        let Some(gesture) = &mut self.gesture else {
            return;
        };
        if gesture.to.is_none() && gesture.from.distance(to) <= MAX_CLICK_DISTANCE {
            return;
        }
        gesture.to = Some(to);
        if let Some(dragging) = &mut gesture.dragging
            && let Some(pointer_m) = context.surface.ground_at(to)
        {
            let keys = context.modifiers();
            dragging.drag_to(
                pointer_m,
                self.snapping.with_ctrl(keys.command),
                keys.shift,
                context.document,
            );
        }
    }

    fn release(&mut self, at: Pos2, context: &mut ToolContext<'_>) {
        let Some(gesture) = self.gesture.take() else {
            return;
        };
        if gesture.to.is_none() {
            click(gesture, context);
        } else if gesture.dragging.is_none() {
            let mut boxed = picking::in_box(Rect::from_two_pos(gesture.from, at), context);
            let objects = context.document.objects();
            if self.favours_gameplay && boxed.iter().any(|object| objects.is_for_gameplay(object)) {
                boxed.retain(|object| objects.is_for_gameplay(object));
            }
            let selected = &mut context.document.selection.objects;
            selected.retain(|object| gesture.adds && !boxed.contains(object));
            selected.extend(boxed);
        }
    }

    fn escape(&mut self, document: &mut OpenProject) {
        document.selection.clear();
    }

    fn draw(&self, context: &ToolContext<'_>) {
        let surface = context.surface;
        if let Some(handles) = Handles::of(context) {
            handles.draw(surface);
        }
        if let Some(Gesture {
            from,
            to: Some(to),
            dragging: None,
            ..
        }) = self.gesture
            && surface.response.dragged()
        {
            let fill = theme::ACCENT.gamma_multiply(BOX_OPACITY);
            surface.painter.rect(
                Rect::from_two_pos(from, to),
                0.0,
                fill,
                (1.0, theme::ACCENT),
                StrokeKind::Inside,
            );
        }
    }

    fn cursor_at(&self, pointer: Pos2, context: &ToolContext<'_>) -> Option<CursorIcon> {
        Some(
            Handles::of(context)?
                .grip_at(pointer, context.surface)?
                .cursor(),
        )
    }

    fn options(&mut self, ui: &mut Ui, _document: &mut OpenProject) {
        self.snapping.controls(ui);
    }
}

fn click(gesture: Gesture, context: &mut ToolContext<'_>) {
    match gesture.clicked {
        _ if gesture.is_on_handle => {}
        Some(object) if gesture.adds => context.document.selection.toggle(object),
        Some(object) => select(object, context),
        None if gesture.adds => {}
        None => context.document.selection.clear(),
    }
}

pub(super) fn select(object: Object, context: &mut ToolContext<'_>) {
    let selection = &mut context.document.selection;
    match object {
        Object::Town(id) => selection.select_town(&id, context.world),
        other => selection.select(other),
    }
}
