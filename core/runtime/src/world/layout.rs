//! What stands where, for a game's logic and for the map: the contents of `layout.json`.
//!
//! Points are `[x, y, z]` and outlines `[x, z]`, in world metres.

use super::CommunityId;
use crate::error::{Error, Result};
use serde::{Deserialize, Serialize};

pub const LAYOUT_VERSION: u32 = 1;

#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
pub struct Layout {
    pub version: u32,
    pub comment: String,
    pub size_m: [f32; 2],
    pub sea_level_m: f32,
    pub communities: Vec<CommunityName>,
    pub towns: Vec<Town>,
    pub roads: Vec<Road>,
    /// Those that the designer placed outside any town.
    pub buildings: Vec<Building>,
    pub props: Vec<Prop>,
    pub markers: Vec<Marker>,
    pub walls: Vec<Wall>,
    pub gates: Vec<Span>,
    pub bridges: Vec<Span>,
    pub jetties: Vec<Span>,
    pub fields: Vec<Field>,
    pub borders: Vec<Border>,
    pub rivers: Vec<River>,
    pub lakes: Vec<Lake>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct River {
    /// Its centre line, on its surface, from upstream down.
    pub points: Vec<[f32; 3]>,
    /// One for each point.
    pub widths_m: Vec<f32>,
    pub starts_at: RiverHead,
    pub ends_in: RiverMouth,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RiverHead {
    /// Where enough rain has gathered.
    Source,
    /// One that the designer added.
    Spring,
    Lake,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RiverMouth {
    Sea,
    Lake,
    Edge,
    /// One that is listed before it.
    River,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Lake {
    pub level_m: f32,
    /// It encloses the water. The shore is where the ground meets the level.
    pub outline: Vec<[f32; 2]>,
}

/// A row of the file's table from the ids of communities to their names.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CommunityName {
    pub id: String,
    pub name: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Town {
    pub id: String,
    pub name: String,
    pub community: CommunityId,
    pub capital: bool,
    pub rank: Rank,
    pub centre: [f32; 3],
    pub radius_m: f32,
    pub streets: Vec<Street>,
    pub plazas: Vec<Plaza>,
    pub buildings: Vec<Building>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum StreetKind {
    Main,
    Secondary,
    Link,
    /// To a building that found no place on another street.
    Access,
    Stairs,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rank {
    Hamlet,
    Village,
    Town,
    Capital,
}

impl Rank {
    pub fn name(self) -> &'static str {
        ["hamlet", "village", "town", "capital"][self as usize]
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Street {
    /// Shared by the parts of a street that has stairs or bridges.
    pub id: String,
    pub kind: StreetKind,
    pub width_m: f32,
    /// Its centre line, on its surface.
    pub points: Vec<[f32; 3]>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Plaza {
    pub outline: Vec<[f32; 2]>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Building {
    pub id: String,
    pub function: String,
    pub blueprint: String,
    pub storeys: u8,
    pub style: String,
    pub resource: Resource,
    pub footprint: Vec<[f32; 2]>,
    pub door: [f32; 3],
    /// Out of the door.
    pub facing: [f32; 2],
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Road {
    pub id: String,
    /// The ids of towns. An end of a drawn road that meets no town is empty.
    pub from: String,
    pub to: String,
    pub width_m: f32,
    pub points: Vec<[f32; 3]>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Wall {
    pub generator: String,
    pub town: Option<String>,
    pub points: Vec<[f32; 3]>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Prop {
    pub id: String,
    pub generator: String,
    pub town: Option<String>,
    pub position: [f32; 3],
    pub facing: [f32; 2],
}

/// A named place for a game's logic. Nothing is built there.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Marker {
    pub id: String,
    pub name: String,
    pub town: Option<String>,
    pub position: [f32; 3],
    pub facing: [f32; 2],
}

/// A bridge or a jetty from end to end, or a gate from tower to tower.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Span {
    pub town: Option<String>,
    pub width_m: f32,
    pub points: [[f32; 3]; 2],
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Field {
    pub town: String,
    pub crop: Crop,
    pub outline: Vec<[f32; 2]>,
}

/// In the order of a field generator's `Crop` property.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Crop {
    Wheat,
    Greens,
    Ploughed,
    Hay,
}

/// A stretch of border on land, with its community on the right.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Border {
    pub community: CommunityId,
    pub points: Vec<[f32; 2]>,
}

/// In the order of the resource map's channels, and of a generator's `Resource` property.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Resource {
    Wood,
    Iron,
    Stone,
}

impl Resource {
    pub const ALL: [Self; 3] = [Self::Wood, Self::Iron, Self::Stone];

    pub fn name(self) -> &'static str {
        ["wood", "iron", "stone"][self as usize]
    }
}

impl Layout {
    pub const FILE: &str = "layout.json";

    pub(super) fn read(bytes: &[u8]) -> Result<Self> {
        let layout: Self =
            serde_json::from_slice(bytes).map_err(|cause| Error::invalid(Self::FILE, cause))?;
        if layout.version > LAYOUT_VERSION {
            return Err(Error::invalid(
                Self::FILE,
                format!(
                    "is format version {}, from a newer Worldloom",
                    layout.version
                ),
            ));
        }
        Ok(layout)
    }

    pub fn to_json(&self) -> Result<Vec<u8>> {
        serde_json::to_vec(self).map_err(|cause| Error::invalid(Self::FILE, cause))
    }

    pub fn building_count(&self) -> usize {
        self.towns
            .iter()
            .map(|town| town.buildings.len())
            .sum::<usize>()
            + self.buildings.len()
    }

    /// The id and the centre line of every street, and then of every road.
    pub fn ways(&self) -> impl Iterator<Item = (&str, &[[f32; 3]])> {
        let streets = self
            .towns
            .iter()
            .flat_map(|town| &town.streets)
            .map(|street| (&*street.id, &*street.points));
        streets.chain(self.roads.iter().map(|road| (&*road.id, &*road.points)))
    }

    /// In towns and outside them.
    pub fn all_buildings(&self) -> impl Iterator<Item = &Building> {
        self.towns
            .iter()
            .flat_map(|town| &town.buildings)
            .chain(&self.buildings)
    }

    pub fn largest_town(&self) -> Option<&Town> {
        self.towns.iter().max_by_key(|town| town.buildings.len())
    }

    /// By id, or by name in any case.
    pub fn town(&self, wanted: &str) -> Result<&Town> {
        let found = self
            .towns
            .iter()
            .find(|town| town.id == wanted || town.name.to_lowercase() == wanted.to_lowercase());
        found.ok_or_else(|| {
            let nearest = crate::error::suggest(wanted, self.towns.iter().map(|town| &town.name));
            Error::invalid(wanted, format!("there is no such town{nearest}"))
        })
    }
}

/// The place of a point on the map.
#[inline]
pub fn flat([x, _, z]: [f32; 3]) -> glam::Vec2 {
    glam::Vec2::new(x, z)
}

/// The places of a line's points on the map.
pub fn flattened(points: &[[f32; 3]]) -> Vec<glam::Vec2> {
    points.iter().copied().map(flat).collect()
}
