//! The contents of `layout.json`: a world's towns, streets, buildings and water as plain data, for
//! game logic and for the map.
//!
//! Points are `[x, y, z]` and outlines `[x, z]`, in world metres.

use super::CommunityId;
use super::gameplay::{GameData, GameShape, Marker, TaggedObject};
use crate::error::{Error, Result, suggest};
use crate::geometry::{OrientedRect, polyline};
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// The format version of `layout.json`.
pub const LAYOUT_VERSION: u32 = 1;
/// No line reaches farther than this many times the world's size. Walking along one that did could
/// take hours.
const MAX_REACH_SIZES: f32 = 4.0;

/// Everything that has a place in a world, as plain data. The field names are the file's.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
pub struct Layout {
    pub version: u32,
    /// Holds the "Made by Worldloom" stamp, since JSON has no comments.
    pub comment: String,
    pub size_m: [f32; 2],
    pub sea_level_m: f32,
    /// Whose data it holds. These must be shown wherever the world is.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub credits: Vec<String>,
    /// The longitude and the latitude of its north-west, north-east, south-west and south-east
    /// corners, if its height map gives them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub corners_deg: Option<[[f64; 2]; 4]>,
    pub communities: Vec<CommunityName>,
    /// The names of the resources, in the order of their maps.
    #[serde(default)]
    pub resources: Vec<String>,
    pub towns: Vec<Town>,
    /// The farms, camps and the like between the towns.
    #[serde(default)]
    pub sites: Vec<Site>,
    pub roads: Vec<Road>,
    #[serde(default)]
    pub ferries: Vec<Ferry>,
    /// The buildings that the designer placed outside any town.
    pub buildings: Vec<Building>,
    pub props: Vec<Prop>,
    pub markers: Vec<Marker>,
    #[serde(default)]
    pub areas: Vec<GameShape>,
    #[serde(default)]
    pub paths: Vec<GameShape>,
    pub walls: Vec<Wall>,
    pub gates: Vec<Span>,
    pub bridges: Vec<Span>,
    pub jetties: Vec<Span>,
    #[serde(default)]
    pub quays: Vec<Quay>,
    pub fields: Vec<Field>,
    pub borders: Vec<Border>,
    pub rivers: Vec<River>,
    pub lakes: Vec<Lake>,
}

/// A stretch of river, from where it starts to the next body of water.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct River {
    /// The name that the designer gave it. A natural river has none.
    #[serde(default)]
    pub name: Option<String>,
    /// Its centre line, on its surface, from upstream down.
    pub points: Vec<[f32; 3]>,
    /// The river's width at each point.
    pub widths_m: Vec<f32>,
    pub starts_at: RiverHead,
    pub ends_in: RiverMouth,
    /// The indices of the first and the last point of each waterfall.
    #[serde(default)]
    pub falls: Vec<[usize; 2]>,
    /// The indices of the first and the last point of each stretch that lies in a lake.
    #[serde(default)]
    pub in_lakes: Vec<[usize; 2]>,
}

impl River {
    /// Returns whether the point at an index lies in a lake, which is drawn in its place.
    pub fn is_in_lake(&self, index: usize) -> bool {
        let mut stretches = self.in_lakes.iter();
        stretches.any(|&[first, last]| (first..=last).contains(&index))
    }
}

/// Where a river starts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RiverHead {
    /// Where enough rain has gathered.
    Source,
    /// A spring that the designer added.
    Spring,
    /// The outflow of a lake.
    Lake,
    /// A fork from another river, which is listed before it.
    River,
}

/// Where a river ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RiverMouth {
    Sea,
    Lake,
    /// The edge of the world.
    Edge,
    /// Another river, which is listed before it.
    River,
}

/// Still water above the level of the sea.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Lake {
    /// The name that the designer gave it. A natural lake has none.
    #[serde(default)]
    pub name: Option<String>,
    pub level_m: f32,
    /// A polygon that encloses the water. The shore is where the ground rises through `level_m`.
    pub outline: Vec<[f32; 2]>,
}

/// A row of the file's table from the ids of communities to their names.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CommunityName {
    pub id: String,
    pub name: String,
}

/// A settlement of any rank, with its streets and buildings.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Town {
    pub id: String,
    pub name: String,
    pub community: CommunityId,
    /// Whether it is its community's capital.
    pub capital: bool,
    pub rank: Rank,
    pub centre: [f32; 3],
    pub radius_m: f32,
    /// The name of its street pattern.
    #[serde(default = "rings")]
    pub pattern: String,
    /// The edge of the town proper, which its wall follows. Suburbs lie outside it.
    #[serde(default)]
    pub outline: Vec<[f32; 2]>,
    /// Where two overlap, the later one counts.
    #[serde(default)]
    pub districts: Vec<District>,
    /// The id of the town that it has grown up against.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub suburb_of: Option<String>,
    #[serde(default)]
    pub yards: Vec<Yard>,
    pub streets: Vec<Street>,
    pub plazas: Vec<Plaza>,
    pub buildings: Vec<Building>,
}

fn rings() -> String {
    "rings".into()
}

/// A part of a town that has a character of its own.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct District {
    /// The name of one of the catalogue's districts.
    pub kind: String,
    /// Only an imported district has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    pub outline: Vec<[f32; 2]>,
}

impl District {
    pub fn corners(&self) -> Vec<Vec2> {
        corners(&self.outline)
    }
}

impl Town {
    /// Returns the district that lies at a position.
    pub fn district_at(&self, at_m: Vec2) -> Option<&District> {
        self.districts
            .iter()
            .rfind(|district| polyline::encloses(&district.corners(), at_m))
    }
}

/// The open ground of a lot, such as a garden.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Yard {
    pub generator: String,
    pub outline: Vec<[f32; 2]>,
}

/// A few buildings round a yard, which are no town.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Site {
    pub id: String,
    /// The name of one of the catalogue's sites.
    pub kind: String,
    pub name: String,
    /// The middle of its yard.
    pub position: [f32; 3],
    pub yard: Vec<[f32; 2]>,
    pub buildings: Vec<Building>,
}

/// A boat's course between two landings.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Ferry {
    /// The id of the port, or of the drawn road, at each end.
    pub from: String,
    pub to: String,
    /// On the water's surface.
    pub points: Vec<[f32; 3]>,
}

/// A paved bank between a street and the water.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Quay {
    pub town: String,
    pub width_m: f32,
    /// Its centre line, on its surface.
    pub points: Vec<[f32; 3]>,
}

/// A street's role in its town.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum StreetKind {
    Main,
    Secondary,
    Link,
    /// Leads to a building that could not be placed on another street.
    Access,
    Stairs,
}

/// How large a settlement is, from the smallest up.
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
        match self {
            Self::Hamlet => "hamlet",
            Self::Village => "village",
            Self::Town => "town",
            Self::Capital => "capital",
        }
    }
}

/// A street within a town, or one part of it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Street {
    /// Shared by the parts of a street that has stairs or bridges.
    pub id: String,
    pub kind: StreetKind,
    pub width_m: f32,
    /// Its centre line, on its surface.
    pub points: Vec<[f32; 3]>,
}

/// An open square in a town.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Plaza {
    pub outline: Vec<[f32; 2]>,
}

/// A building, with what a game needs to find it and enter it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Building {
    pub id: String,
    /// What the building is for, by which a game identifies it.
    pub function: String,
    /// Only one that the designer named has a name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The class of generator that builds its mesh, such as `House`.
    pub blueprint: String,
    pub storeys: u8,
    pub style: String,
    /// What it is mainly built of.
    pub resource: String,
    /// The kind of district that it stands in.
    #[serde(default)]
    pub district: Option<String>,
    /// The corners of its outline on the ground.
    pub footprint: Vec<[f32; 2]>,
    /// The holes in a drawn outline.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub courtyards: Vec<Vec<[f32; 2]>>,
    pub door: [f32; 3],
    /// The direction out of the door.
    pub facing: [f32; 2],
    /// How far it has fallen, up to 1. A building that is whole has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ruin: Option<f32>,
    /// Whether it has open doors and an interior.
    #[serde(default)]
    pub enterable: bool,
    #[serde(flatten)]
    pub data: GameData,
}

impl Building {
    pub fn title(&self) -> &str {
        self.name.as_ref().unwrap_or(&self.function)
    }

    /// Returns whether a place lies within its walls, and not in a courtyard.
    pub fn covers(&self, at_m: Vec2) -> bool {
        let encloses = |ring: &Vec<[f32; 2]>| polyline::encloses(&corners(ring), at_m);
        encloses(&self.footprint) && !self.courtyards.iter().any(encloses)
    }

    /// Returns its footprint, if that is a rectangle.
    pub fn rectangle(&self) -> Option<OrientedRect> {
        OrientedRect::exactly(&self.footprint).filter(|_| self.courtyards.is_empty())
    }

    /// Returns the smallest rectangle round its footprint that faces as its door does.
    pub fn bounds(&self) -> Option<OrientedRect> {
        let corners = self.footprint.iter().map(|&corner| corner.into());
        self.rectangle().or_else(|| {
            OrientedRect::around(corners, Vec2::from(self.facing).normalize_or(Vec2::Y))
        })
    }
}

/// A road outside the towns.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Road {
    pub id: String,
    /// The id of the town or the site where it starts. Empty if it starts at none.
    pub from: String,
    /// The id of the town where it ends. Empty if it ends at none, as a track does that joins a
    /// road.
    pub to: String,
    /// The name of one of the catalogue's roads.
    #[serde(default)]
    pub class: Option<String>,
    pub width_m: f32,
    pub points: Vec<[f32; 3]>,
}

/// A wall or a fence along a line.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Wall {
    pub generator: String,
    pub town: Option<String>,
    pub points: Vec<[f32; 3]>,
}

/// A single object that is not a building, such as a well.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Prop {
    pub id: String,
    pub generator: String,
    /// Only one that the designer named has a name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    pub town: Option<String>,
    pub position: [f32; 3],
    pub facing: [f32; 2],
    /// A prop of its natural size has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scale: Option<f32>,
    #[serde(flatten)]
    pub data: GameData,
}

impl Prop {
    pub fn title(&self) -> &str {
        self.name.as_ref().unwrap_or(&self.generator)
    }
}

/// A bridge or a jetty from end to end, or a gate from tower to tower.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Span {
    pub town: Option<String>,
    pub width_m: f32,
    pub points: [[f32; 3]; 2],
}

/// Farmland that belongs to a town, or to a site.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Field {
    pub town: String,
    pub crop: String,
    pub outline: Vec<[f32; 2]>,
}

/// A stretch of border on land, with its community on the right.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Border {
    pub community: CommunityId,
    pub points: Vec<[f32; 2]>,
}

impl Layout {
    pub const FILE: &str = "layout.json";

    pub(super) fn from_json(file: &str, bytes: &[u8]) -> Result<Self> {
        let layout: Self =
            serde_json::from_slice(bytes).map_err(|cause| Error::invalid(file, cause))?;
        let version = layout.version;
        if version > LAYOUT_VERSION {
            let message = format!("is format version {version}, from a newer Worldloom");
            return Err(Error::invalid(file, message));
        }
        let river_lines = layout.rivers.iter().map(|river| &*river.points);
        let lines = layout.ways().map(|(_, line)| line).chain(river_lines);
        let limit_m = MAX_REACH_SIZES * Vec2::from(layout.size_m).max_element();
        if let Some([x, _, z]) = lines
            .flatten()
            .find(|&&point| flat(point).abs().max_element() > limit_m)
        {
            let message = format!(
                "a street, a road or a river has a point far outside the world, at {x}, {z}"
            );
            return Err(Error::invalid(file, message));
        }
        Ok(layout)
    }

    pub fn to_json(&self) -> Result<Vec<u8>> {
        serde_json::to_vec(self).map_err(|cause| Error::invalid(Self::FILE, cause))
    }

    /// Returns the number of buildings, in towns and outside them.
    pub fn building_count(&self) -> usize {
        self.all_buildings().count()
    }

    /// Returns the buildings in towns, then those of sites, and then those placed outside both.
    pub fn all_buildings(&self) -> impl Iterator<Item = &Building> {
        let in_towns = self.towns.iter().flat_map(|town| &town.buildings);
        let of_sites = self.sites.iter().flat_map(|site| &site.buildings);
        in_towns.chain(of_sites).chain(&self.buildings)
    }

    pub fn all_buildings_mut(&mut self) -> impl Iterator<Item = &mut Building> {
        let in_towns = self.towns.iter_mut().flat_map(|town| &mut town.buildings);
        let of_sites = self.sites.iter_mut().flat_map(|site| &mut site.buildings);
        in_towns.chain(of_sites).chain(&mut self.buildings)
    }

    /// Returns the buildings, and then the props, that have game data.
    pub fn tagged_objects(&self) -> Vec<TaggedObject<'_>> {
        let buildings = self.all_buildings().map(|building| TaggedObject {
            id: &building.id,
            name: building.title(),
            position: building.door,
            facing: building.facing,
            data: &building.data,
        });
        let props = self.props.iter().map(|prop| TaggedObject {
            id: &prop.id,
            name: prop.title(),
            position: prop.position,
            facing: prop.facing,
            data: &prop.data,
        });
        let objects = buildings.chain(props);
        objects.filter(|object| !object.data.is_empty()).collect()
    }

    /// Returns the id and the centre line of every street, and then of every road.
    pub fn ways(&self) -> impl Iterator<Item = (&str, &[[f32; 3]])> {
        let streets = self.towns.iter().flat_map(|town| &town.streets);
        let street_lines = streets.map(|street| (&*street.id, &*street.points));
        let road_lines = self.roads.iter().map(|road| (&*road.id, &*road.points));
        street_lines.chain(road_lines)
    }

    /// Returns the town with the most buildings.
    pub fn largest_town(&self) -> Option<&Town> {
        self.towns.iter().max_by_key(|town| town.buildings.len())
    }

    /// Finds a town by its id, or by its name in upper or lower case. Fails if several towns have
    /// that name.
    pub fn town(&self, id_or_name: &str) -> Result<&Town> {
        if let Some(town) = self.towns.iter().find(|town| town.id == id_or_name) {
            return Ok(town);
        }
        let lower_case = id_or_name.to_lowercase();
        let namesakes = Vec::from_iter(
            self.towns
                .iter()
                .filter(|town| town.name.to_lowercase() == lower_case),
        );
        if let [town] = namesakes[..] {
            return Ok(town);
        }
        if !namesakes.is_empty() {
            let describe = |town: &&Town| {
                format!(
                    "{} (at {:.0}, {:.0})",
                    town.id, town.centre[0], town.centre[2]
                )
            };
            let ids = Vec::from_iter(namesakes.iter().map(describe)).join(", ");
            let message = format!(
                "{} towns have this name; give the id of one: {ids}",
                namesakes.len()
            );
            return Err(Error::invalid(id_or_name, message));
        }

        let nearest = suggest(id_or_name, self.towns.iter().map(|town| &town.name));
        Err(Error::invalid(
            id_or_name,
            format!("there is no such town{nearest}"),
        ))
    }
}

/// Returns a point's position on the map, without its height.
#[inline]
pub fn flat([x, _, z]: [f32; 3]) -> Vec2 {
    Vec2::new(x, z)
}

/// Returns an outline's corners as vectors.
pub fn corners(outline: &[[f32; 2]]) -> Vec<Vec2> {
    outline.iter().copied().map(Vec2::from).collect()
}

/// Returns a line's points on the map, without their heights.
pub fn flattened(points: &[[f32; 3]]) -> Vec<Vec2> {
    points.iter().copied().map(flat).collect()
}
