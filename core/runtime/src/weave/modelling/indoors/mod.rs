//! The inside of one instance: what its surveys have marked, and the shell and the plan that are
//! made of that. [`crate::interior`] does the planning, and this turns it into frames and faces.

mod carving;
mod lining;
mod parts;

pub use carving::Carver;
pub use parts::{IndoorKind, Part};

use super::masses::Masses;
use super::plan::{Plan as Figure, Site};
use crate::geometry::Key;
use crate::interior::{Brief, Hollow, Plan, Portal, RoomTable, Shell};
use crate::weave::language::FaceKind;
use crate::weave::limits::{self, ExceededLimit};
use crate::weave::shapes::LocalFrame;
use glam::{Vec2, Vec3A};
use std::collections::HashSet;
use std::mem;
use std::ops::Range;

/// The thinnest and the thickest outer wall.
const THICKNESS_M: Range<f32> = 0.02..3.0;
/// A hollow that is lower than this is ignored, and so is a smaller opening.
const MIN_SIZE_M: f32 = 0.2;

/// What a run of an interior's tape is for.
#[derive(Debug, Clone, Default)]
pub struct InteriorRequest {
    pub storeys: Range<usize>,
    /// Whether the plan is handed to the sink, and nothing is drawn.
    pub lists_plan: bool,
}

#[derive(Debug)]
pub struct Indoors {
    /// The instance's own coordinates, in which all of this is held.
    site: Site,
    base_y: f32,
    hollows: Vec<Hollow>,
    chimneys: Vec<Vec2>,
    portals: Vec<Portal>,
    /// The last portal as it was marked, which the openings in it replace.
    marked: Option<Portal>,
    /// The marks of the portals that have air behind them.
    open: HashSet<Key>,
    pub shell: Shell,
    pub carver: Carver,
    pub request: InteriorRequest,
    pub plan: Plan,
}

impl Indoors {
    pub fn of(instance: &LocalFrame) -> Self {
        Self {
            site: Site::of(instance),
            base_y: instance.origin.y,
            hollows: Vec::new(),
            chimneys: Vec::new(),
            portals: Vec::new(),
            marked: None,
            open: HashSet::new(),
            shell: Shell::default(),
            carver: Carver::default(),
            request: InteriorRequest::default(),
            plan: Plan::default(),
        }
    }

    /// Marks a polygon as a storey. `door` is a point of the instance.
    pub fn add_hollow(
        &mut self,
        figure: &Figure,
        frame: &LocalFrame,
        [thickness_m, unit]: [f32; 2],
        door: Vec3A,
    ) -> Result<(), ExceededLimit> {
        if self.hollows.len() == limits::HOLLOWS {
            return Err(ExceededLimit::Hollows);
        }
        let mut outline = figure.polygon.relabelled(|_, kind| kind == FaceKind::Party);
        outline.move_corners(|at| self.site.coordinates(figure.site.point(at, 0.0)));
        if frame.size.y > MIN_SIZE_M {
            self.hollows.push(Hollow {
                outline,
                floor_m: frame.origin.y - self.base_y,
                height_m: frame.size.y,
                thickness_m: thickness_m.clamp(THICKNESS_M.start, THICKNESS_M.end),
                unit: unit as u32,
                door: Vec2::new(door.x, -door.z),
                door_sill_m: door.y,
            });
        }
        Ok(())
    }

    pub fn add_chimney(&mut self, frame: &LocalFrame) {
        if self.chimneys.len() < limits::HOLLOWS {
            self.chimneys.push(self.site.coordinates(frame.origin));
        }
    }

    /// Returns how far a frame is from the nearest chimney, as seen from above.
    pub fn distance_to_chimney_m(&self, frame: &LocalFrame) -> f32 {
        const NONE_NEAR_M: f32 = 1000.0;
        let at = self.site.coordinates(frame.origin);
        let distances_m = self.chimneys.iter().map(|chimney| chimney.distance(at));
        distances_m.fold(NONE_NEAR_M, f32::min)
    }

    fn portal_at(&self, frame: &LocalFrame, is_door: bool) -> Portal {
        Portal {
            mark: mark_of(frame),
            ..Portal::square(
                self.site.coordinates(frame.origin),
                frame.origin.y - self.base_y,
                self.site.heading(frame.axes[2]).normalize_or(Vec2::NEG_Y),
                frame.size.truncate(),
                is_door,
            )
        }
    }

    pub fn add_portal(&mut self, frame: &LocalFrame, is_door: bool) {
        self.marked = None;
        if frame.size.truncate().min_element() > MIN_SIZE_M {
            let portal = self.portal_at(frame, is_door);
            self.portals.push(portal.clone());
            self.marked = Some(portal);
        }
    }

    /// Gives the last portal the shape of a hole that has been cut in it.
    pub fn note_hole(&mut self, frame: &LocalFrame, ring: impl Fn() -> Vec<Vec2>, reveal_m: f32) {
        let Some(marked) = &self.marked else {
            return;
        };
        let hole = Portal {
            mark: marked.mark,
            ring: ring(),
            reveal_m,
            ..self.portal_at(frame, marked.is_door)
        };
        if hole.overlaps(marked) {
            self.portals.pop_if(|last| last.reveal_m == 0.0);
            self.portals.push(hole);
        }
    }

    /// Makes the shell, once every hollow and every portal is marked. Returns the steps it took.
    pub fn close(&mut self, masses: &Masses) -> usize {
        const STEPS_PER_CORNER: usize = 20;
        let corners: usize = self
            .hollows
            .iter()
            .map(|hollow| hollow.outline.corner_count())
            .sum();
        let (site, base_y) = (self.site, self.base_y);
        self.marked = None;
        self.shell = Shell::new(
            mem::take(&mut self.hollows),
            mem::take(&mut self.portals),
            |at, height_m| masses.cover(site.point(at, base_y + height_m)),
        );
        self.open = self
            .shell
            .portals
            .iter()
            .map(|portal| portal.mark)
            .collect();
        self.carver = Carver::of(&self.shell, site, base_y);
        STEPS_PER_CORNER * corners
    }

    /// Returns whether a portal that was marked in this frame has air behind it.
    pub fn is_open(&self, frame: &LocalFrame) -> bool {
        !self.open.is_empty() && self.open.contains(&mark_of(frame))
    }

    /// Plans the storeys of the request. Returns the steps that it took.
    pub fn make_plan(&mut self, table: &RoomTable, function: f32, key: Key) -> usize {
        const STEPS_PER_FLOOR: usize = 5000;
        let brief = Brief {
            table,
            function: function as usize,
            chimneys: &self.chimneys,
            storeys: self.request.storeys.clone(),
            key,
        };
        self.plan = Plan::new(&self.shell, &brief);
        STEPS_PER_FLOOR * self.plan.floors.len()
    }
}

/// Every pass reaches a frame by the same arithmetic, so its position identifies it exactly.
fn mark_of(frame: &LocalFrame) -> Key {
    let bits = frame.origin.to_array().map(f32::to_bits);
    bits.into_iter()
        .fold(Key::default(), |key, bits| key.with(bits.into()))
}
