//! Dispatches a canvas's pointer events to the tools, and draws the cursor and the brush outline.

use super::CanvasOptions;
use super::brush::BrushUse;
use super::tool::{Drag, Press, Tool, ToolContext};
use egui::{Color32, CursorIcon, Event, Key, PointerButton, Popup, Pos2, Ui};
use glam::Vec2;
use std::time::Duration;

/// A press within this many points of the canvas's edge is left for resizing the adjacent panel.
const EDGE_MARGIN: f32 = 4.0;
/// A brush that is held still for `DWELL_DELAY_S` starts to repeat its dab, like an airbrush.
const DWELL_DELAY_S: f32 = 0.3;
const DABS_PER_SECOND: f64 = 15.0;
/// The frame time is clamped to this, so that a hitch does not cause a burst of dabs.
const MAX_FRAME_S: f32 = 0.25;
const OUTER_RING_WIDTH: f32 = 1.5;
const INNER_RING_WIDTH: f32 = 0.6;

/// The state of the left mouse button on one canvas.
#[derive(Default)]
pub struct Pointer {
    held: Option<ActiveDrag>,
    /// Whether a tool handled the last press. Only an unhandled press can become a click.
    was_press_handled: bool,
}

#[derive(Clone, Copy)]
struct ActiveDrag {
    drag: Drag,
    /// The name of the tool that handled the press, if any did.
    tool: Option<&'static str>,
}

impl Pointer {
    pub fn is_moving_view(&self) -> bool {
        self.drag() == Some(Drag::View)
    }

    /// Returns whether a drag is in progress that moves the view or feeds a tool.
    pub fn is_held(&self) -> bool {
        self.drag().is_some_and(|drag| drag != Drag::Nothing)
    }

    fn drag(&self) -> Option<Drag> {
        Some(self.held?.drag)
    }

    /// Dispatches this frame's input. It reads every event rather than the final pointer state, so
    /// that a slow frame loses no part of a stroke.
    pub fn handle_input(
        &mut self,
        ui: &Ui,
        tools: &mut [&mut dyn Tool],
        context: &mut ToolContext<'_>,
        options: &CanvasOptions,
    ) {
        let CanvasOptions {
            takes_input,
            takes_keys,
            ..
        } = *options;
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton {
                    pos,
                    button: PointerButton::Primary,
                    pressed: true,
                    modifiers,
                } if takes_input && is_on_canvas(ui, context, pos) => {
                    let press = Press {
                        at: pos,
                        at_m: context.surface.ground_at(pos),
                        modifiers,
                    };
                    self.press(ui, &press, tools, context);
                }
                Event::PointerButton {
                    pos,
                    button: PointerButton::Primary,
                    pressed: false,
                    ..
                } => {
                    if let Some(tool) = self.dragged_tool(tools) {
                        tool.release(pos, context);
                    }
                    self.release(context);
                }
                Event::WindowFocused(false) => self.release(context),
                Event::PointerMoved(to) => self.move_to(to, tools, context),
                Event::Key {
                    key, pressed: true, ..
                } if takes_keys => self.handle_key(key, tools, context),
                _ => {}
            }
        }
        if self.drag() == Some(Drag::AirbrushStroke) {
            dwell(ui, context);
        }
        if !self.was_press_handled {
            dispatch_click(ui, tools, context);
        }
        dispatch_secondary_click(ui, tools, context);
    }

    fn press(
        &mut self,
        ui: &Ui,
        press: &Press,
        tools: &mut [&mut dyn Tool],
        context: &mut ToolContext<'_>,
    ) {
        self.held = Some(ActiveDrag {
            drag: Drag::View,
            tool: None,
        });
        self.was_press_handled = false;
        // With Alt or Space held, the drag moves the view whatever the tool.
        if press.modifiers.alt || ui.input(|input| input.key_down(Key::Space)) {
            return;
        }
        for tool in tools {
            let drag = tool.press(press, context);
            if drag != Drag::Ignored {
                self.held = Some(ActiveDrag {
                    drag,
                    tool: Some(tool.info().name),
                });
                self.was_press_handled = true;
                break;
            }
        }
        ui.ctx().request_repaint();
    }

    fn move_to(&self, to: Pos2, tools: &mut [&mut dyn Tool], context: &mut ToolContext<'_>) {
        let Some(held) = self.held else { return };
        match held.drag {
            Drag::Stroke | Drag::AirbrushStroke => {
                if let Some(to_m) = context.surface.ground_at(to) {
                    context.document.extend_stroke(to_m);
                }
            }
            Drag::Tool => {
                if let Some(tool) = self.dragged_tool(tools) {
                    tool.drag(to, context);
                }
            }
            Drag::Ignored | Drag::Nothing | Drag::View => {}
        }
    }

    /// Returns the tool that is being dragged with. A key may have changed the tool since the
    /// press.
    fn dragged_tool<'a, 'tool>(
        &self,
        tools: &'a mut [&'tool mut dyn Tool],
    ) -> Option<&'a mut &'tool mut dyn Tool> {
        let held = self.held.filter(|held| held.drag == Drag::Tool)?;
        tools
            .iter_mut()
            .find(|tool| Some(tool.info().name) == held.tool)
    }

    fn release(&mut self, context: &mut ToolContext<'_>) {
        if matches!(self.drag(), Some(Drag::Stroke | Drag::AirbrushStroke)) {
            context.document.end_gesture();
        }
        self.held = None;
    }

    /// Esc reverts a drag in progress. With no drag, Esc and Enter both tell the tools to finish.
    fn handle_key(&mut self, key: Key, tools: &mut [&mut dyn Tool], context: &mut ToolContext<'_>) {
        match (key, self.drag()) {
            (Key::Escape, Some(Drag::Tool | Drag::Stroke | Drag::AirbrushStroke)) => {
                context.document.abandon_gesture();
                self.held = None;
            }
            (Key::Escape, None | Some(Drag::Nothing)) => {
                for tool in tools {
                    tool.escape(context.document);
                }
            }
            (Key::Enter, None | Some(Drag::Nothing)) => {
                for tool in tools {
                    tool.finish(context.document);
                }
            }
            _ => {}
        }
    }

    /// Draws the tools' handles and the brush, and returns the world position under the pointer.
    /// The last of `tools` is the active tool.
    pub fn draw(
        &self,
        ui: &Ui,
        tools: &[&mut dyn Tool],
        context: &ToolContext<'_>,
    ) -> Option<Vec2> {
        for tool in tools {
            tool.draw(context);
        }
        let pointer = context.surface.pointer()?;
        let at_m = context.surface.ground_at(pointer);
        let active_tool = tools.last()?.info();

        let wants_view = ui.input(|input| input.key_down(Key::Space) || input.modifiers.alt);
        let handle_cursor = match self.held {
            None => tools
                .iter()
                .find_map(|tool| tool.cursor_at(pointer, context)),
            Some(_) => None,
        };
        let cursor = if matches!(self.drag(), Some(Drag::View | Drag::Tool)) {
            CursorIcon::Grabbing
        } else if wants_view {
            CursorIcon::Grab
        } else if let Some(cursor) = handle_cursor {
            cursor
        } else {
            if let (Some(brush), Some(at_m)) = (active_tool.brush, at_m) {
                draw_brush(context, brush, at_m);
            }
            active_tool.cursor
        };
        ui.ctx().set_cursor_icon(cursor);
        at_m
    }
}

/// Returns whether a screen point is on the canvas, with no popup or window in the way.
fn is_on_canvas(ui: &Ui, context: &ToolContext<'_>, at: Pos2) -> bool {
    let canvas = context.surface.response;
    let is_covered = ui
        .ctx()
        .layer_id_at(at)
        .is_some_and(|layer| layer != canvas.layer_id);
    canvas.rect.shrink(EDGE_MARGIN).contains(at) && !is_covered && !Popup::is_any_open(ui.ctx())
}

/// Passes this frame's click, if there is one, to every tool.
fn dispatch_click(ui: &Ui, tools: &mut [&mut dyn Tool], context: &mut ToolContext<'_>) {
    let canvas = context.surface.response;
    let Some(at) = canvas.interact_pointer_pos() else {
        return;
    };
    if !canvas.clicked() {
        return;
    }
    let press = Press {
        at,
        at_m: context.surface.ground_at(at),
        modifiers: ui.input(|input| input.modifiers),
    };
    for tool in tools {
        tool.click(&press, canvas.double_clicked(), context);
    }
    ui.ctx().request_repaint();
}

fn dispatch_secondary_click(ui: &Ui, tools: &mut [&mut dyn Tool], context: &mut ToolContext<'_>) {
    let canvas = context.surface.response;
    if let Some(at) = canvas
        .interact_pointer_pos()
        .filter(|_| canvas.secondary_clicked())
    {
        let press = Press {
            at,
            at_m: context.surface.ground_at(at),
            modifiers: ui.input(|input| input.modifiers),
        };
        for tool in tools {
            tool.secondary_click(&press, context);
        }
    }
}

/// Repeats the brush's dab at a fixed rate while the pointer is held still.
fn dwell(ui: &Ui, context: &mut ToolContext<'_>) {
    let dabs = ui.input(|input| {
        let since_press_s = input
            .pointer
            .press_start_time()
            .map_or(0.0, |pressed| input.time - pressed);
        let still_for_s = input
            .pointer
            .time_since_last_movement()
            .min(since_press_s as f32);
        if still_for_s <= DWELL_DELAY_S {
            return 0;
        }
        // Count the clock ticks within this frame, so that the frame rate does not matter.
        let frame_start = input.time - f64::from(input.unstable_dt.min(MAX_FRAME_S));
        ((input.time * DABS_PER_SECOND).floor() - (frame_start * DABS_PER_SECOND).floor()) as usize
    });
    for _ in 0..dabs {
        context.document.dwell_stroke();
    }
    ui.ctx()
        .request_repaint_after(Duration::from_secs_f64(1.0 / DABS_PER_SECOND));
}

/// Draws a ring at the brush's edge, and a thinner ring where its falloff starts.
fn draw_brush(context: &ToolContext<'_>, brush_use: BrushUse, at_m: Vec2) {
    let brush = context.brush(brush_use.slot);
    let radius_m = brush.diameter_m / 2.0;
    context
        .surface
        .draw_ring(at_m, radius_m, OUTER_RING_WIDTH, Color32::WHITE);
    if !brush_use.is_hard {
        let solid_m = radius_m * (1.0 - brush.falloff / 100.0);
        context
            .surface
            .draw_ring(at_m, solid_m, INNER_RING_WIDTH, Color32::WHITE);
    }
}
