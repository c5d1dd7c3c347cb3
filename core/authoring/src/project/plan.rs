//! A town's plan, in world metres. It is generated, and becomes part of the project when the town is frozen.

use super::SourceFile;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::{Grid, HeightField, Key, OrientedRect};
use worldloom_runtime::world::CommunityId;
use worldloom_runtime::world::layout::{Resource, StreetKind};

const FROZEN_VERSION: u32 = 1;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plan {
    pub centre_m: Vec2,
    pub radius_m: f32,
    /// The central one comes first.
    pub squares: Vec<OrientedRect>,
    pub streets: Vec<Way>,
    pub lots: Vec<Lot>,
    /// The stretches between gates, water and cliffs. Each point has a tower.
    pub walls: Vec<Vec<Vec2>>,
    /// The ends of the main streets, on the town's rim, where roads join.
    pub exits: Vec<Vec2>,
    pub props: Vec<Furniture>,
    pub jetty: Option<Way>,
    pub ground: Patch,
}

/// A street or a road, or the part of one between bridges.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Way {
    pub id: String,
    pub kind: StreetKind,
    pub width_m: f32,
    pub points: Vec<Vec2>,
    /// For a bridge or a jetty, the surface of the water under it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub water_m: Option<f32>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lot {
    pub id: String,
    /// The id of the street that its door faces. Empty on a square.
    pub street: String,
    pub footprint: OrientedRect,
    /// From 0 among the fields to 1 in the middle of a large town.
    pub centrality: f32,
    /// Which of the style's main buildings stands on it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub landmark: Option<u8>,
    /// In a frozen town, the style and the resource that it had.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kept: Option<(String, Resource)>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Furniture {
    pub id: String,
    pub generator: String,
    pub at_m: Vec2,
    pub facing: Vec2,
}

/// A piece of the world's ground.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "StoredPatch", into = "StoredPatch")]
pub struct Patch {
    pub origin_m: Vec2,
    pub field: HeightField,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredPatch {
    origin_m: Vec2,
    size_m: Vec2,
    rows_m: Vec<Vec<f32>>,
}

impl From<Patch> for StoredPatch {
    fn from(
        Patch {
            origin_m,
            field: HeightField { heights_m, size_m },
        }: Patch,
    ) -> Self {
        Self {
            origin_m,
            size_m,
            rows_m: heights_m
                .cells()
                .chunks(heights_m.width())
                .map(Vec::from)
                .collect(),
        }
    }
}

impl TryFrom<StoredPatch> for Patch {
    type Error = &'static str;

    fn try_from(
        StoredPatch {
            origin_m,
            size_m,
            rows_m,
        }: StoredPatch,
    ) -> std::result::Result<Self, Self::Error> {
        let heights_m = Grid::from_cells(
            rows_m.first().map_or(0, Vec::len),
            rows_m.len(),
            rows_m.concat(),
        );
        let is_sound = |heights_m: &Grid<f32>| {
            size_m.min_element() >= 1.0
                && heights_m
                    .cells()
                    .iter()
                    .all(|height_m| height_m.abs() < 1e6)
        };
        let heights_m = heights_m
            .filter(is_sound)
            .ok_or("its ground is not a whole grid of heights")?;
        Ok(Self {
            origin_m,
            field: HeightField { heights_m, size_m },
        })
    }
}

impl Patch {
    pub fn height_at(&self, at_m: Vec2) -> f32 {
        self.field.height_at(at_m - self.origin_m)
    }
}

impl Plan {
    /// No street, wall or house lies farther from the centre than this.
    pub fn rim_for(radius_m: f32) -> f32 {
        radius_m + 25.0
    }

    pub fn rim_m(&self) -> f32 {
        Self::rim_for(self.radius_m)
    }

    pub fn contains(&self, at_m: Vec2) -> bool {
        at_m.distance(self.centre_m) < self.rim_m()
    }

    /// Whether all of it lies where a generated plan's parts do, so that nothing built from it is unbounded.
    fn is_sound(&self) -> bool {
        let ways = || self.streets.iter().chain(&self.jetty);
        let rects = || {
            self.squares
                .iter()
                .chain(self.lots.iter().map(|lot| &lot.footprint))
        };
        let lines = || ways().map(|way| &way.points).chain(&self.walls);
        let places = lines()
            .flatten()
            .chain(&self.exits)
            .chain(rects().map(|rect| &rect.centre));
        (super::TownOverride::RADIUS.range.contains(&self.radius_m)
            && self.centre_m.abs().max_element() < 1e7
            && !self.squares.is_empty())
            && places
                .chain(self.props.iter().map(|prop| &prop.at_m))
                .all(|place| place.distance(self.centre_m) < self.rim_m() + 200.0)
            && lines().all(|line| line.len() > 1)
            && ways().all(|way| (0.5..=60.0).contains(&way.width_m))
            && rects().all(|rect| {
                rect.facing.is_normalized()
                    && rect.size.min_element() >= 1.0
                    && rect.size.max_element() < 200.0
            })
    }
}

/// A town as it was when the designer froze it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Frozen {
    version: u32,
    comment: String,
    pub name: String,
    #[serde(with = "community_as_cell")]
    pub community: CommunityId,
    /// Tells whether the land around it is still the land that it was planned on.
    pub land: String,
    pub plan: Plan,
}

impl Frozen {
    pub fn new(name: String, community: CommunityId, land: Key, plan: Plan) -> Self {
        Self {
            version: FROZEN_VERSION,
            comment: worldloom_runtime::STAMP.into(),
            name,
            community,
            land: format!("{:016x}", land.0),
            plan,
        }
    }

    pub fn stands_on(&self, land: Key) -> bool {
        u64::from_str_radix(&self.land, 16) == Ok(land.0)
    }

    pub(super) fn decode(SourceFile { name, bytes }: SourceFile) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let (text, invalid) = (
            worldloom_runtime::xml::decode_text(&name, &bytes)?,
            |cause| Error::invalid(&name, cause),
        );
        let Versioned { version } = serde_json::from_str(&text).map_err(invalid)?;
        if version > FROZEN_VERSION {
            return Err(Error::invalid(
                &name,
                format!("is format version {version}, from a newer Worldloom"),
            ));
        }
        Some(serde_json::from_str::<Self>(&text).map_err(invalid)?)
            .filter(|frozen| frozen.plan.is_sound())
            .ok_or_else(|| {
                Error::invalid(
                    &name,
                    "part of its plan has no size, or lies far outside the town",
                )
            })
    }

    pub(super) fn encode(&self) -> Result<Vec<u8>> {
        serde_json::to_vec(self).map_err(|cause| Error::invalid(&self.name, cause))
    }
}

/// The file holds a community's number alone.
mod community_as_cell {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};
    use worldloom_runtime::world::CommunityId;

    pub fn serialize<S: Serializer>(id: &CommunityId, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_u16(id.cell())
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<CommunityId, D::Error> {
        CommunityId::from_cell(u16::deserialize(from)?)
            .ok_or_else(|| D::Error::custom("its community must be 1 to 65534"))
    }
}
