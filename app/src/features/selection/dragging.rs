//! Turns the drag of a handle into edits. Each position of the pointer is applied to the project as
//! it was when the drag began.

use super::handles::Grip;
use super::snapping::Snapping;
use crate::document::OpenProject;
use crate::features::drag_start::DragStart;
use crate::features::selected::town_circle;
use glam::Vec2;
use worldloom_authoring::edit::{ChangePiece, ChangeTown, Edit, SCALE_FACTORS, Transform};
use worldloom_authoring::project::{Object, Piece, TownOverride};

/// A handle counts as at least this far from the pivot, so that nothing is divided by zero.
const MIN_LEVER_M: f32 = 0.01;

pub struct Dragging {
    grip: Grip,
    ids: Vec<String>,
    pivot_m: Vec2,
    /// The ground under the press.
    pressed_m: Vec2,
    world_m: Vec2,
    /// The only selected object as it was, if that is a piece, or its radius if it is a town.
    piece: Option<Piece>,
    radius_m: f32,
    start: DragStart,
}

impl Dragging {
    pub fn start(grip: Grip, pressed_m: Vec2, document: &OpenProject) -> Option<Self> {
        let objects = document.objects();
        let selected = document.selected();
        let circle = document
            .selection
            .town()
            .and_then(|id| town_circle(document, id));
        Some(Self {
            grip,
            ids: selected.iter().map(Object::id).collect(),
            pivot_m: objects.pivot_m(&selected)?,
            pressed_m,
            world_m: objects.project.size_m(),
            piece: document.selection.item().and_then(|id| objects.piece(id)),
            radius_m: circle.map_or(0.0, |circle| circle.radius_m),
            start: DragStart::default(),
        })
    }

    /// With `is_straight`, a move keeps to whichever of east and south it has more of.
    pub fn drag_to(
        &mut self,
        pointer_m: Vec2,
        snapping: Snapping,
        is_straight: bool,
        document: &mut OpenProject,
    ) {
        let mut moved_m = pointer_m - self.pressed_m;
        if is_straight && self.grip == Grip::Move {
            moved_m *= if moved_m.x.abs() > moved_m.y.abs() {
                Vec2::X
            } else {
                Vec2::Y
            };
        }
        let at_rest = self.edit(Vec2::ZERO, Snapping::default());
        self.start
            .step(at_rest, self.edit(moved_m, snapping), document);
    }

    fn edit(&self, moved_m: Vec2, snapping: Snapping) -> Edit {
        let unmoved = Transform {
            objects: self.ids.clone(),
            about: Some(self.pivot_m),
            ..Transform::default()
        };
        let from = self.pressed_m - self.pivot_m;
        let to = from + moved_m;
        match (self.grip, &self.piece) {
            (Grip::Turn, _) => Transform {
                turn: Some(self.turn_degrees(from, to, snapping)),
                ..unmoved
            }
            .into(),
            (Grip::Scale, _) => {
                let scale =
                    snapping.scale(to.length().max(MIN_LEVER_M) / from.length().max(MIN_LEVER_M));
                let scale = Some(scale.clamp(*SCALE_FACTORS.start(), *SCALE_FACTORS.end()));
                Transform { scale, ..unmoved }.into()
            }
            (Grip::Side(direction), Some(piece)) => {
                self.side_edit(piece, direction, moved_m, snapping)
            }
            (Grip::Radius, _) => {
                // `Parameter::set` gives the nearest valid radius.
                let mut radius_m = 0.0;
                TownOverride::RADIUS.set(
                    &mut radius_m,
                    snapping.length_m(self.radius_m + to.length() - from.length()),
                );
                ChangeTown {
                    radius_m: Some(radius_m),
                    ..ChangeTown::of(&self.ids[0])
                }
                .into()
            }
            _ => {
                let to_m = (self.pivot_m + moved_m).map(|along_m| snapping.length_m(along_m));
                let by = Some(to_m.clamp(Vec2::ZERO, self.world_m) - self.pivot_m);
                Transform { by, ..unmoved }.into()
            }
        }
    }

    /// One piece snaps to whole angles on the map, and a group to whole angles from where it was.
    fn turn_degrees(&self, from: Vec2, to: Vec2, snapping: Snapping) -> f32 {
        let old = self.piece.as_ref().map_or(0.0, |piece| piece.turn_degrees);
        // South is down the map, so an angle that glam counts as positive is clockwise.
        let turned = -from.perp_dot(to).atan2(from.dot(to)).to_degrees();
        snapping.degrees(old + turned) - old
    }

    /// Moves one side, and leaves the opposite one where it is.
    fn side_edit(&self, piece: &Piece, direction: Vec2, moved_m: Vec2, snapping: Snapping) -> Edit {
        let footprint = piece.footprint(self.world_m);
        let outward = footprint.point(direction) - footprint.centre;
        let parameter = if direction.x != 0.0 {
            Piece::WIDTH
        } else {
            Piece::DEPTH
        };
        let old_m = parameter.get(piece);
        let mut resized = piece.clone();
        parameter.set(
            &mut resized,
            snapping.length_m(old_m + moved_m.dot(outward)),
        );
        let centre_m = footprint.centre + outward * (parameter.get(&resized) - old_m) / 2.0;
        ChangePiece {
            at: Some(centre_m.clamp(Vec2::ZERO, self.world_m)),
            size_m: Some(Vec2::new(resized.width_m, resized.depth_m)),
            ..ChangePiece::of(&piece.id)
        }
        .into()
    }
}
