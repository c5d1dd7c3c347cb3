//! The handles round the selection, by which it is moved, turned and sized. Screen distances are in
//! points.

use crate::canvas::{Surface, ToolContext};
use crate::features::selected::town_circle;
use crate::ui::theme;
use egui::{Color32, CursorIcon, Pos2, Rect, StrokeKind};
use glam::Vec2;
use worldloom_authoring::project::{Object, Objects, PieceKind};
use worldloom_runtime::geometry::OrientedRect;

const REACH: f32 = 8.0;
/// The frame is at least this large, so that its handles stay apart.
const MIN_FRAME_SIDE: f32 = 36.0;
/// A side has a handle of its own only if the frame is this large.
const MIN_SIDE_FOR_HANDLE: f32 = 44.0;
/// A group's frame stands this far out, so that no handle lies on a marker at its corner.
const GROUP_MARGIN: f32 = 16.0;
const TURN_DISTANCE: f32 = 24.0;
const SQUARE_SIDE: f32 = 8.0;
const FRAME_WIDTH: f32 = 0.5;
const FRAME_COLOUR: Color32 = Color32::from_gray(210);

const CORNERS: [(&str, Vec2); 4] = [
    ("Front right corner", Vec2::new(1.0, 1.0)),
    ("Front left corner", Vec2::new(-1.0, 1.0)),
    ("Back left corner", Vec2::new(-1.0, -1.0)),
    ("Back right corner", Vec2::new(1.0, -1.0)),
];
const SIDES: [(&str, Vec2); 4] = [
    ("Right side", Vec2::X),
    ("Left side", Vec2::NEG_X),
    ("Front side", Vec2::Y),
    ("Back side", Vec2::NEG_Y),
];

/// What dragging a handle does.
#[derive(Clone, Copy, PartialEq)]
pub enum Grip {
    Move,
    Turn,
    Scale,
    /// Moves one side of a building. It holds the side's direction, to the right and the front.
    Side(Vec2),
    /// Sets a town's radius.
    Radius,
}

impl Grip {
    pub fn cursor(self) -> CursorIcon {
        match self {
            Self::Move => CursorIcon::Move,
            Self::Turn => CursorIcon::Grab,
            Self::Scale | Self::Side(_) | Self::Radius => CursorIcon::ResizeNwSe,
        }
    }
}

struct Handle {
    name: &'static str,
    at_m: Vec2,
    grip: Grip,
}

pub struct Handles {
    handles: Vec<Handle>,
    /// The thin lines that join them.
    frame: Option<OrientedRect>,
    circle: Option<(Vec2, f32)>,
}

impl Handles {
    /// Returns `None` if nothing is selected, or any of it cannot be moved.
    pub fn of(context: &ToolContext<'_>) -> Option<Self> {
        let objects = context.document.objects();
        let selected = context.document.selected();
        let can_move = |object| {
            objects.is_movable(object) && !objects.is_locked(object) && !objects.is_hidden(object)
        };
        let pivot_m = objects
            .pivot_m(&selected)
            .filter(|_| selected.iter().all(can_move))?;
        let mut handles = Self {
            handles: Vec::new(),
            frame: None,
            circle: None,
        };
        handles.add("Move handle", pivot_m, Grip::Move);
        match &selected[..] {
            [Object::Site(_)] => {}
            // An imported town turns and scales as a whole, so it gets a frame.
            [Object::Town(id)] if objects.town(id).is_none_or(|town| town.traced.is_none()) => {
                let circle = town_circle(context.document, id)?;
                handles.circle = Some((circle.centre_m, circle.radius_m));
                handles.add(
                    "Radius handle",
                    circle.centre_m + Vec2::X * circle.radius_m,
                    Grip::Radius,
                );
            }
            _ => handles.add_frame(
                &selected,
                objects,
                context.surface.metres_per_point(pivot_m),
            )?,
        }
        Some(handles)
    }

    fn add(&mut self, name: &'static str, at_m: Vec2, grip: Grip) {
        self.handles.push(Handle { name, at_m, grip });
    }

    fn add_frame(
        &mut self,
        selected: &[Object],
        objects: Objects<'_>,
        metres_per_point: f32,
    ) -> Option<()> {
        let piece = match selected {
            [Object::Item(id)] => objects.piece(id),
            _ => None,
        };
        let [min_m, max_m] = objects.bounds_m(selected)?;
        let bounds = OrientedRect {
            centre: min_m.midpoint(max_m),
            facing: Vec2::Y,
            size: max_m - min_m + 2.0 * GROUP_MARGIN * metres_per_point,
        };
        let mut frame = piece
            .as_ref()
            .map_or(bounds, |piece| piece.footprint(objects.project.size_m()));
        let has_room_for_sides = frame.size.min_element() > MIN_SIDE_FOR_HANDLE * metres_per_point;
        frame.size = frame
            .size
            .max(Vec2::splat(MIN_FRAME_SIDE * metres_per_point));
        self.add(
            "Turn handle",
            frame.front() + frame.facing * TURN_DISTANCE * metres_per_point,
            Grip::Turn,
        );

        let kind = piece.map(|piece| piece.kind);
        if kind == Some(PieceKind::Marker) {
            return Some(());
        }
        self.frame = Some(frame);
        for (name, direction) in CORNERS {
            self.add(name, frame.point(direction * frame.size / 2.0), Grip::Scale);
        }
        if kind == Some(PieceKind::Building) && has_room_for_sides {
            for (name, direction) in SIDES {
                self.add(
                    name,
                    frame.point(direction * frame.size / 2.0),
                    Grip::Side(direction),
                );
            }
        }
        Some(())
    }

    /// Returns the grip of the nearest handle, if one is within reach.
    pub fn grip_at(&self, pointer: Pos2, surface: &Surface<'_>) -> Option<Grip> {
        let distances = self.handles.iter().filter_map(|handle| {
            Some((
                surface.screen_position(handle.at_m)?.distance(pointer),
                handle.grip,
            ))
        });
        let (distance, grip) = distances.min_by(|a, b| a.0.total_cmp(&b.0))?;
        (distance <= REACH).then_some(grip)
    }

    pub fn draw(&self, surface: &Surface<'_>) {
        if let Some(frame) = self.frame {
            surface.draw_line(frame.ring(), FRAME_WIDTH, FRAME_COLOUR);
        }
        if let Some((centre_m, radius_m)) = self.circle {
            surface.draw_ring(centre_m, radius_m, FRAME_WIDTH, FRAME_COLOUR);
        }
        let pivot_m = self.handles[0].at_m;
        for handle in self.handles.iter().rev() {
            let Some(at) = surface.screen_position(handle.at_m) else {
                continue;
            };
            match handle.grip {
                Grip::Move => surface.draw_handle(handle.at_m, theme::ACCENT),
                Grip::Turn => {
                    let from_m = self.frame.map_or(pivot_m, |frame| frame.front());
                    surface.draw_line([from_m, handle.at_m], FRAME_WIDTH, FRAME_COLOUR);
                    surface.draw_handle(handle.at_m, Color32::WHITE);
                }
                Grip::Scale | Grip::Side(_) | Grip::Radius => {
                    let square = Rect::from_center_size(at, egui::Vec2::splat(SQUARE_SIDE));
                    surface.painter.rect(
                        square,
                        1.0,
                        Color32::WHITE,
                        (1.0, theme::BACKDROP),
                        StrokeKind::Outside,
                    );
                }
            }
            surface.name_handle(at, handle.name);
        }
    }
}
