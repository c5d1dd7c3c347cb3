//! Finds the ground before a town's doors, which its lamps and its clutter must leave free.

use super::area::AreaBuilder;
use glam::Vec2;
use worldloom_runtime::geometry::OrientedRect;
use worldloom_runtime::world::layout::flat;

/// A building with this tag has doors all along its front.
const DOORS_TAG: &str = "doors";
const DOORWAY_M: Vec2 = Vec2::new(1.8, 2.0);

pub struct Doorways(Vec<OrientedRect>);

impl Doorways {
    pub fn of(area: &AreaBuilder) -> Self {
        let mut doorways = Vec::new();
        for building in &area.layout.buildings {
            let (door, facing) = (flat(building.door), Vec2::from(building.facing));
            let mut doorway = OrientedRect {
                centre: door + facing * DOORWAY_M.y / 2.0,
                facing,
                size: DOORWAY_M,
            };
            if area.inputs.sources.has_tag(&building.blueprint, DOORS_TAG)
                && let Some(bounds) = building.bounds()
            {
                doorway.centre += (bounds.centre - door).project_onto(facing.perp());
                doorway.size.x = 2.0 * bounds.reach(facing.perp());
            }
            doorways.push(doorway);
        }
        Self(doorways)
    }

    pub fn contain(&self, at_m: Vec2) -> bool {
        self.0.iter().any(|doorway| doorway.contains(at_m))
    }
}
