//! The plan of a town: its squares, streets, lots, walls and props, in world metres. It is
//! generated, and is saved in the project only if the designer freezes the town.

use glam::Vec2;
use worldloom_runtime::geometry::{HeightField, OrientedRect};
use worldloom_runtime::world::layout::StreetKind;

/// How far a town's rim, the circle that encloses it, lies beyond its radius.
const RIM_MARGIN_M: f32 = 25.0;

/// Where a town's squares, streets, lots, walls and props lie, and the ground under them.
#[derive(Debug, Clone, PartialEq)]
pub struct TownPlan {
    pub centre_m: Vec2,
    pub radius_m: f32,
    /// The central square comes first.
    pub squares: Vec<OrientedRect>,
    pub streets: Vec<Roadway>,
    pub lots: Vec<Lot>,
    /// The stretches of wall between gates, water and cliffs. Each point has a tower.
    pub walls: Vec<Vec<Vec2>>,
    /// The ends of the main streets, on the town's rim, where roads join.
    pub exits: Vec<Vec2>,
    pub props: Vec<PlannedProp>,
    pub jetty: Option<Roadway>,
    /// The ground, as it was graded for the town.
    pub ground: GroundPatch,
}

/// A street, a road, a bridge or a jetty. A street or a road that crosses water is split into
/// several roadways, one of which is the bridge.
#[derive(Debug, Clone, PartialEq)]
pub struct Roadway {
    pub id: String,
    pub kind: StreetKind,
    pub width_m: f32,
    /// Its centre line.
    pub points: Vec<Vec2>,
    /// For a bridge or a jetty, the height of the water under it.
    pub water_m: Option<f32>,
}

/// The ground that one building stands on.
#[derive(Debug, Clone, PartialEq)]
pub struct Lot {
    pub id: String,
    /// The id of the street that its door faces. It is empty for a lot on a square.
    pub street: String,
    pub footprint: OrientedRect,
    /// How central the lot is: from 0 among the fields to 1 in the middle of a large town.
    pub centrality: f32,
    /// If a landmark (a main building) stands on the lot, its index in the style's `landmarks`.
    pub landmark: Option<u8>,
    /// In a frozen town (one whose plan is saved), the building's style and resource at the time of
    /// freezing.
    pub kept: Option<KeptBuilding>,
}

/// What a frozen town stores about a building, so that it is rebuilt identically.
#[derive(Debug, Clone, PartialEq)]
pub struct KeptBuilding {
    pub style: String,
    /// What the building is made of: wood, iron or stone.
    pub resource: String,
}

/// A prop in a town's plan, such as a well.
#[derive(Debug, Clone, PartialEq)]
pub struct PlannedProp {
    pub id: String,
    pub generator: String,
    pub at_m: Vec2,
    /// A unit vector out of its front.
    pub facing: Vec2,
}

/// The heights of a rectangular part of the world.
#[derive(Debug, Clone, PartialEq)]
pub struct GroundPatch {
    /// Where its north-west sample lies in the world.
    pub origin_m: Vec2,
    pub field: HeightField,
}

impl GroundPatch {
    /// Returns the height at a place in the world.
    pub fn height_at(&self, at_m: Vec2) -> f32 {
        self.field.height_at(at_m - self.origin_m)
    }
}

impl TownPlan {
    /// Returns the radius of the rim of a town with this radius. See [`Self::rim_m`].
    pub fn rim_for(radius_m: f32) -> f32 {
        radius_m + RIM_MARGIN_M
    }

    /// Returns the distance from the centre beyond which there is no street, wall or house.
    pub fn rim_m(&self) -> f32 {
        Self::rim_for(self.radius_m)
    }

    /// Returns whether a place lies inside the rim.
    pub fn contains(&self, at_m: Vec2) -> bool {
        at_m.distance(self.centre_m) < self.rim_m()
    }
}
