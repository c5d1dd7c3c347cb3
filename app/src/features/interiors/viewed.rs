//! The one interior that the editor shows, which is planned again when the world changes.

use crate::canvas::OpenFloor;
use crate::document::OpenProject;
use crate::render::Cutaway;
use std::sync::{Arc, Weak};
use worldloom_authoring::edit::PlannedInterior;
use worldloom_authoring::project::{Object, PieceKind};
use worldloom_runtime::weave::FloorDrawing;
use worldloom_runtime::world::layout::Building;
use worldloom_runtime::{Room, World};

/// A marker is on the highest storey whose floor is no more than this above it.
const ABOVE_MARKER_M: f32 = 0.3;

pub struct ViewedInterior {
    world: Weak<World>,
    pub building: Building,
    pub planned: PlannedInterior,
    pub storey: u8,
}

impl ViewedInterior {
    /// Returns `None` unless an enterable building is selected, or a marker in one.
    pub fn of_selection(document: &OpenProject, before: Option<Self>) -> Option<Self> {
        let [object @ Object::Item(id)] = &document.selected()[..] else {
            return None;
        };
        let world = &document.generation.shown()?.world;
        let objects = document.objects();
        let piece = objects.piece(id)?;
        let mut enterable = world
            .parts
            .layout
            .all_buildings()
            .filter(|building| building.enterable);
        let building = match piece.kind {
            PieceKind::Building => enterable.find(|building| building.id == *id)?,
            PieceKind::Marker => {
                let at_m = objects.position_m(object)?;
                enterable.find(|building| building.covers(at_m))?
            }
            PieceKind::Prop => return None,
        };

        let mut viewed = match before.filter(|before| before.building.id == building.id) {
            Some(before) if before.world.ptr_eq(&Arc::downgrade(world)) => before,
            Some(before) => Self::planned(world, building, before.storey)?,
            None => Self::planned(world, building, 0)?,
        };
        if piece.kind == PieceKind::Marker {
            viewed.storey = viewed.storey_at(building.door[1] + piece.height_m);
        }
        Some(viewed)
    }

    fn planned(world: &Arc<World>, building: &Building, storey: u8) -> Option<Self> {
        let planned = PlannedInterior::of(world, building).ok()?;
        Some(Self {
            world: Arc::downgrade(world),
            building: building.clone(),
            storey: storey.min(planned.interior.storey_count.saturating_sub(1)),
            planned,
        })
    }

    pub fn storey_at(&self, height_m: f32) -> u8 {
        let floors = self.planned.interior.floors.iter();
        let below = floors.filter(|floor| floor.floor_y < height_m + ABOVE_MARKER_M);
        below.map(|floor| floor.storey).max().unwrap_or(0)
    }

    /// Returns the floors of the viewed storey. A castle has several.
    pub fn floors(&self) -> impl Iterator<Item = &FloorDrawing> {
        let floors = self.planned.interior.floors.iter();
        floors.filter(|floor| floor.storey == self.storey)
    }

    /// Returns the rooms of the viewed storey, each with its index.
    pub fn rooms(&self) -> impl Iterator<Item = (usize, &Room)> {
        let rooms = self.planned.interior.rooms.iter().enumerate();
        rooms.filter(|(_, room)| room.storey == self.storey)
    }

    pub fn open_floor(&self, is_cut_away: bool) -> OpenFloor {
        OpenFloor {
            parts: self.floors().cloned().collect(),
            ground_floor_y: self.building.door[1],
            cutaway: is_cut_away.then_some(Cutaway {
                position: self.planned.position,
                storey: self.storey,
            }),
        }
    }
}
