//! The tool that selects towns, streets and pieces (buildings, props and markers), and drags the
//! selection to move, turn or resize it.

use super::picking::{Hit, Picker};
use crate::canvas::{Drag, Press, Tool, ToolContext, ToolInfo};
use crate::document::Selected;
use crate::features::towns::selection::{selected_circle, selected_piece};
use crate::ui::theme;
use egui::{Color32, CursorIcon, Key, Pos2};
use glam::Vec2;
use lucide_icons::Icon;
use worldloom_authoring::edit::{ChangePiece, ChangeSite, ChangeTown, Edit};
use worldloom_authoring::project::TownOverride;

/// A press that moves no more than this many points is a click, and changes nothing.
const MAX_CLICK_DISTANCE: f32 = 4.0;
/// How far the handle that turns a piece is from the piece's front, in points.
const TURN_HANDLE_DISTANCE: f32 = 24.0;

/// The circle that a town may fill, by which it is resized.
const CIRCLE_WIDTH: f32 = 0.5;
const CIRCLE_COLOUR: Color32 = Color32::from_gray(200);

#[derive(Default)]
pub struct SelectTool {
    /// What a drag from the last press will do.
    action: Option<DragAction>,
    /// Where the last press was, until the pointer has moved far enough to make it a drag.
    pressed_at: Option<Pos2>,
}

/// What a drag does to the selection.
#[derive(Clone, Copy)]
enum DragAction {
    Move {
        /// From the pointer to the selection's middle.
        offset_m: Vec2,
    },
    /// Turns a piece to face the pointer.
    Turn,
    /// Sets a town's radius so that its circle passes under the pointer.
    Resize { centre_m: Vec2 },
}

/// The white dot beside the selection.
struct Handle {
    at_m: Vec2,
    action: DragAction,
}

impl SelectTool {
    pub const NAME: &str = "Select and move";
}

impl Tool for SelectTool {
    fn info(&self) -> ToolInfo {
        ToolInfo {
            tooltip: "Select and move towns, buildings and streets",
            key: Some(Key::V),
            hint: Some(
                "Drag a town by its square. Zoom in to select and move buildings. Press Delete to \
                 remove the selection.",
            ),
            cursor: CursorIcon::Default,
            ..ToolInfo::new(Self::NAME, Icon::MousePointer2)
        }
    }

    fn press(&mut self, press: &Press, context: &mut ToolContext<'_>) -> Drag {
        let Some(at_m) = press.at_m else {
            return Drag::Ignored;
        };
        let project = context.document.project().clone();
        let picker = Picker::new(&project, context, press.at, at_m);

        self.pressed_at = Some(press.at);
        self.action = match handle(context) {
            Some(handle) if picker.is_near(handle.at_m) => Some(handle.action),
            _ => select(&picker.hit(), at_m, context),
        };
        match self.action {
            Some(_) => Drag::Tool,
            None => Drag::View,
        }
    }

    fn drag(&mut self, to: Pos2, context: &mut ToolContext<'_>) {
        if let Some(pressed_at) = self.pressed_at
            && pressed_at.distance(to) <= MAX_CLICK_DISTANCE
        {
            return;
        }
        self.pressed_at = None;

        if let Some(action) = self.action
            && let Some(pointer_m) = context.surface.ground_at(to)
            && let Some(edit) = drag_edit(action, pointer_m, context)
        {
            context.document.edit(&edit);
        }
    }

    fn draw(&self, context: &ToolContext<'_>) {
        let surface = context.surface;
        if let Some(circle) = selected_circle(context.document, context.world) {
            surface.draw_ring(
                circle.centre_m,
                circle.radius_m,
                CIRCLE_WIDTH,
                CIRCLE_COLOUR,
            );
            surface.draw_handle(circle.centre_m, theme::ACCENT);
        }
        if let Some(handle) = handle(context) {
            if let Some(piece) = selected_piece(context.document, context.world) {
                let front_m = piece.footprint(context.world.config.size_m).front();
                surface.draw_line([front_m, handle.at_m], 1.0, theme::ACCENT);
            }
            surface.draw_handle(handle.at_m, Color32::WHITE);
        }
        mark_unbuilt(context);
    }
}

/// Returns the selection's handle: in front of a piece, or on the circle of a town.
fn handle(context: &ToolContext<'_>) -> Option<Handle> {
    if let Some(piece) = selected_piece(context.document, context.world) {
        let footprint = piece.footprint(context.world.config.size_m);
        let scale = context.surface.metres_per_point(footprint.centre);
        return Some(Handle {
            at_m: footprint.front() + footprint.facing * TURN_HANDLE_DISTANCE * scale,
            action: DragAction::Turn,
        });
    }
    let circle = selected_circle(context.document, context.world)?;
    Some(Handle {
        at_m: circle.centre_m + Vec2::X * circle.radius_m,
        action: DragAction::Resize {
            centre_m: circle.centre_m,
        },
    })
}

/// Selects what was hit. Returns a move action if it can be dragged from there.
fn select(hit: &Hit<'_>, pointer_m: Vec2, context: &mut ToolContext<'_>) -> Option<DragAction> {
    let selection = &mut context.document.selection;
    match hit {
        Hit::Piece(piece) => selection.object = Some(Selected::Item(piece.id.into())),
        Hit::Street(id) => selection.object = Some(Selected::Item((*id).into())),
        Hit::TownSquare(town) => selection.select_town(town.id, context.world),
        Hit::Site(site) => selection.object = Some(Selected::Site(site.id.into())),
        Hit::Town(id) => selection.select_town(id, context.world),
        Hit::Nothing => selection.object = None,
    }

    let (Hit::Piece(movable) | Hit::Site(movable) | Hit::TownSquare(movable)) = hit else {
        return None;
    };
    Some(DragAction::Move {
        offset_m: movable.centre_m - pointer_m,
    })
}

/// Returns the edit that makes the selection follow the pointer.
fn drag_edit(action: DragAction, pointer_m: Vec2, context: &ToolContext<'_>) -> Option<Edit> {
    let selection = &context.document.selection;
    match action {
        DragAction::Move { offset_m } => {
            let size_m = context.document.project().size_m();
            let to_m = (pointer_m + offset_m).clamp(Vec2::ZERO, size_m);
            Some(move_edit(selection.object.as_ref()?, to_m))
        }
        DragAction::Turn => Some(Edit::ChangePiece(ChangePiece {
            towards: Some(pointer_m),
            ..ChangePiece::of(selection.item()?)
        })),
        DragAction::Resize { centre_m } => {
            // `Parameter::set` turns the distance into the nearest valid radius.
            let mut radius_m = 0.0;
            TownOverride::RADIUS.set(&mut radius_m, pointer_m.distance(centre_m));
            Some(Edit::ChangeTown(ChangeTown {
                radius_m: Some(radius_m),
                ..ChangeTown::of(selection.town()?)
            }))
        }
    }
}

fn move_edit(selected: &Selected, to_m: Vec2) -> Edit {
    match selected {
        Selected::Town(id) => Edit::ChangeTown(ChangeTown {
            at: Some(to_m),
            ..ChangeTown::of(id)
        }),
        Selected::Site(id) => Edit::ChangeSite(ChangeSite {
            site: id.clone(),
            at: Some(to_m),
            ..ChangeSite::default()
        }),
        Selected::Item(id) => Edit::ChangePiece(ChangePiece {
            at: Some(to_m),
            ..ChangePiece::of(id)
        }),
    }
}

/// Marks each town and piece that could not be built, so that the designer can find and move it.
fn mark_unbuilt(context: &ToolContext<'_>) {
    let Some(generated) = context.document.generation.result() else {
        return;
    };
    let overrides = &context.document.project().overrides;
    for unapplied in &generated.unapplied {
        let place = match overrides.piece(&unapplied.id) {
            Some(piece) => Some(piece.place),
            None => overrides
                .town(&unapplied.id)
                .and_then(|town| town.place)
                .or(overrides.site(&unapplied.id).map(|site| site.place)),
        };
        if let Some(place) = place {
            let at_m = place * context.world.config.size_m;
            context.surface.draw_handle(at_m, theme::ERROR);
        }
    }
}
