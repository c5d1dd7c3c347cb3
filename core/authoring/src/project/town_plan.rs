//! The plan of a town: its squares, streets, lots, walls and props, in world metres. It is
//! generated, and is saved in the project only if the designer freezes the town.

use super::District;
use crate::import::maps::Particulars;
use glam::Vec2;
use worldloom_runtime::geometry::polygon::{Edge, Polygon, edge_of};
use worldloom_runtime::geometry::{HeightField, OrientedRect};
use worldloom_runtime::weave::FaceKind;
use worldloom_runtime::world::layout::StreetKind;

/// The name of SOLUM's street pattern, which every town of format 1 has.
pub const RINGS: &str = "rings";
/// The pattern of a town that came from another map.
pub const IMPORTED: &str = "imported";
/// How far a town's rim, the circle that encloses it, lies beyond its radius.
const RIM_MARGIN_M: f32 = 25.0;

/// Where a town's squares, streets, lots, walls and props lie, and the ground under them.
#[derive(Debug, Clone, PartialEq)]
pub struct TownPlan {
    pub centre_m: Vec2,
    pub radius_m: f32,
    pub pattern: String,
    /// The edge of the town proper. A town of rings has none, nor any districts.
    pub outline: Vec<Vec2>,
    /// Where two overlap, the later one counts.
    pub districts: Vec<District>,
    /// The squares of a town of rings. The central one comes first.
    pub squares: Vec<OrientedRect>,
    /// The squares of any other town, which have any outline.
    pub plazas: Vec<Vec<Vec2>>,
    pub yards: Vec<Yard>,
    pub pavements: Vec<Roadway>,
    pub quays: Vec<Quay>,
    /// Each has three points: on the street, on the face of the quay, and at its far end.
    pub piers: Vec<Roadway>,
    /// Whether fields are laid out round it.
    pub has_fields: bool,
    /// An imported town has its own.
    pub fields: Vec<Vec<Vec2>>,
    pub fences: Vec<Fence>,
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
    /// The building, or the rectangle round its outline.
    pub footprint: OrientedRect,
    /// The walls of a building that is no plain rectangle. The first has the door.
    pub outline: Option<Polygon<FaceKind>>,
    pub district: Option<String>,
    /// For the landmark of a district, its function.
    pub function: Option<String>,
    /// How central the lot is: from 0 among the fields to 1 in the middle of a large town.
    pub centrality: f32,
    /// If a landmark (a main building) stands on the lot, its index in the style's `landmarks`.
    pub landmark: Option<u8>,
    /// In a frozen town (one whose plan is saved), the building's style and resource at the time of
    /// freezing.
    pub kept: Option<KeptBuilding>,
    /// For an imported building, what its source says of it. It stands whatever its ground is like.
    pub traced: Option<Particulars>,
}

impl Lot {
    /// Returns the wall that has the door, if it has an outline.
    pub fn front(&self) -> Option<Edge<FaceKind>> {
        Some(edge_of(self.outline.as_ref()?.rings.first()?, 0))
    }

    pub fn door_m(&self) -> Vec2 {
        self.front()
            .map_or(self.footprint.front(), |front| front.middle())
    }

    /// Returns the corners of the building's outer walls.
    pub fn corners(&self) -> Vec<Vec2> {
        match &self.outline {
            Some(outline) => outline.rings[0].iter().map(|corner| corner.at).collect(),
            None => self.footprint.corners().into(),
        }
    }

    pub fn is_landmark(&self) -> bool {
        self.landmark.is_some() || self.function.is_some()
    }
}

/// The open ground of a lot.
#[derive(Debug, Clone, PartialEq)]
pub struct Yard {
    pub generator: String,
    pub outline: Vec<Vec2>,
    /// The largest rectangle in it. It faces the street.
    pub room: OrientedRect,
}

/// A fence, a hedge or a garden wall.
#[derive(Debug, Clone, PartialEq)]
pub struct Fence {
    pub generator: String,
    pub points: Vec<Vec2>,
}

/// A paved bank between a street and the water.
#[derive(Debug, Clone, PartialEq)]
pub struct Quay {
    /// Along the street's edge. The water lies to the side that `-perp()` points to.
    pub points: Vec<Vec2>,
    pub width_m: f32,
    pub water_m: f32,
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
    /// The height of one that stands on a quay or floats, and so not on the ground.
    pub height_m: Option<f32>,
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

impl Quay {
    /// Returns the height of its surface at a point of its line, where `outward` points to the
    /// water.
    pub fn level_m(&self, at_m: Vec2, outward: Vec2, height_m: impl Fn(Vec2) -> f32) -> f32 {
        const PROBES: [f32; 4] = [0.0, 0.25, 0.5, 0.75];
        const MIN_FREEBOARD_M: f32 = 0.8;
        let across_m = PROBES.map(|share| height_m(at_m + outward * self.width_m * share));
        across_m
            .into_iter()
            .fold(self.water_m + MIN_FREEBOARD_M, f32::max)
    }
}

impl TownPlan {
    /// Creates a plan with nothing in it.
    pub fn empty(pattern: &str, centre_m: Vec2, radius_m: f32, ground: GroundPatch) -> Self {
        Self {
            centre_m,
            radius_m,
            pattern: pattern.into(),
            outline: Vec::new(),
            districts: Vec::new(),
            squares: Vec::new(),
            plazas: Vec::new(),
            yards: Vec::new(),
            pavements: Vec::new(),
            quays: Vec::new(),
            piers: Vec::new(),
            has_fields: true,
            fields: Vec::new(),
            fences: Vec::new(),
            streets: Vec::new(),
            lots: Vec::new(),
            walls: Vec::new(),
            exits: Vec::new(),
            props: Vec::new(),
            jetty: None,
            ground,
        }
    }

    pub fn is_imported(&self) -> bool {
        self.pattern == IMPORTED
    }

    pub fn is_of_rings(&self) -> bool {
        self.pattern == RINGS
    }

    /// Returns the outline of each of its squares.
    pub fn square_outlines(&self) -> impl Iterator<Item = Vec<Vec2>> {
        let rectangles = self.squares.iter().map(|square| square.corners().into());
        rectangles.chain(self.plazas.iter().cloned())
    }

    /// Returns its jetty and its piers.
    pub fn landings(&self) -> impl Iterator<Item = &Roadway> {
        self.jetty.iter().chain(&self.piers)
    }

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
