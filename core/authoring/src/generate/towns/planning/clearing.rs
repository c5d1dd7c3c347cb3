//! Makes room in a finished plan for the designer's buildings: leads its streets round them, and
//! clears what they and the new streets stand on.

use crate::generate::shapes::{Area, Caps, runs_where, stroke};
use crate::generate::ways::Detour;
use crate::project::{Lot, Roadway, TownPlan};
use glam::Vec2;
use worldloom_runtime::geometry::{OrientedRect, polyline};

/// A placed building may overlap a lot by this much, as when they share a wall.
pub const LOT_OVERLAP_M: f32 = 0.15;
/// A house whose door would open onto a placed building within this distance goes too.
const DOORWAY_M: f32 = 6.0;
const PROP_SIDE_M: f32 = 1.5;
const STEP_M: f32 = 1.0;

/// Cuts the streets that run into any of the buildings, and returns the streets that go round.
pub fn detours(plan: &mut TownPlan, buildings: &[Vec<Vec2>], town_id: &str) -> Vec<Roadway> {
    let mut streets = Vec::new();
    for detour in Detour::find_all(&plan.streets, buildings) {
        if let Some(street) = detour.cut_and_join(&mut plan.streets) {
            let Vec2 { x, y } = street.points[0].abs();
            streets.push(Roadway {
                id: format!("{town_id}-s{x:.0}-{y:.0}-round"),
                ..street
            });
        }
    }
    streets
}

/// The ground that the designer's buildings and some new streets take.
pub struct Clearing {
    buildings: Vec<Vec<Vec2>>,
    parts: Vec<(OrientedRect, Area)>,
}

impl Clearing {
    pub fn new(buildings: &[Vec<Vec2>], streets: &[Roadway]) -> Self {
        let strokes = streets
            .iter()
            .flat_map(|street| stroke(&street.points, street.width_m / 2.0, Caps::ROUND));
        let inner = buildings
            .iter()
            .map(|outline| Area::of(outline).grown(-LOT_OVERLAP_M));
        let areas = inner.chain(Area::of_all(strokes).into_parts());
        let parts =
            areas.filter_map(|area| Some((OrientedRect::around(area.outline(), Vec2::X)?, area)));
        Self {
            buildings: buildings.to_vec(),
            parts: parts.collect(),
        }
    }

    fn covers(&self, outline: &[Vec2]) -> bool {
        let Some(bounds) = OrientedRect::around(outline.iter().copied(), Vec2::X) else {
            return false;
        };
        let mut near = self
            .parts
            .iter()
            .filter(|(around, _)| around.overlaps(&bounds));
        near.any(|(_, area)| !area.within(&Area::of(outline)).is_empty())
    }

    pub fn takes(&self, lot: &Lot) -> bool {
        let door = lot.door_m();
        let doorway = polyline::subdivided(
            &[
                door + lot.footprint.facing * STEP_M / 2.0,
                door + lot.footprint.facing * DOORWAY_M,
            ],
            STEP_M / 2.0,
        );
        let is_shut_in = |building: &Vec<Vec2>| {
            doorway
                .iter()
                .any(|&at_m| polyline::encloses(building, at_m))
        };
        self.covers(&lot.corners())
            || (self
                .covers(&OrientedRect::along(door, doorway[doorway.len() - 1], STEP_M).corners())
                && self.buildings.iter().any(is_shut_in))
    }

    /// Removes the yards, the props and the stretches of pavement that it covers.
    pub fn clear_furniture(&self, plan: &mut TownPlan) {
        plan.yards.retain(|yard| !self.covers(&yard.outline));
        plan.props
            .retain(|prop| !self.covers(&OrientedRect::square(prop.at_m, PROP_SIDE_M).corners()));
        for pavement in std::mem::take(&mut plan.pavements) {
            let is_clear = |at_m| {
                self.parts
                    .iter()
                    .all(|(around, area)| !around.contains(at_m) || !area.contains(at_m))
            };
            let runs = runs_where(&pavement.points, STEP_M, is_clear);
            plan.pavements
                .extend(runs.into_iter().map(|points| Roadway {
                    points,
                    ..pavement.clone()
                }));
        }
    }
}
