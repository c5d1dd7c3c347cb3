//! What a game may know of a world's towns, buildings, roads and rivers. These are views of the
//! layout, whose own types may change in any release.

use super::layout::{Building, Town};
use super::{GameData, World};

/// A settlement of any size.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct TownInfo<'a> {
    /// It stays the same through every edit.
    pub id: &'a str,
    /// What the designer calls it.
    pub name: &'a str,
    /// The id of its community.
    pub community: String,
    /// On the ground, in its main square.
    pub centre: [f32; 3],
    /// Of a circle round the centre that holds the town proper.
    pub radius_m: f32,
    /// The middle of each gate in its wall.
    pub gates: Vec<[f32; 3]>,
}

/// A building, in a town or not.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct BuildingInfo<'a> {
    /// The id of its [`Instance`](super::Instance).
    pub id: &'a str,
    /// What it is for, such as `house` or `inn`.
    pub function: &'a str,
    /// The id of its town.
    pub town: Option<&'a str>,
    /// Its corners, as `[x, z]`.
    pub footprint: &'a [[f32; 2]],
    /// The middle of its front door's threshold.
    pub door: [f32; 3],
    /// The direction out of that door, as `[x, z]`.
    pub facing: [f32; 2],
    /// Whether it has open doors and an interior.
    pub is_enterable: bool,
    /// What the designer says about it.
    pub data: &'a GameData,
}

/// A road between towns, or a street in one.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct RoadInfo<'a> {
    /// The parts of a street that has stairs or bridges share one.
    pub id: &'a str,
    /// The id of the town whose street it is.
    pub town: Option<&'a str>,
    /// From edge to edge.
    pub width_m: f32,
    /// Its centre line, on its surface.
    pub points: &'a [[f32; 3]],
}

/// A stretch of river, from where it starts to the next body of water.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct RiverInfo<'a> {
    /// Only one that the designer drew has a name.
    pub name: Option<&'a str>,
    /// Its centre line, on its surface, from upstream down.
    pub points: &'a [[f32; 3]],
    /// Its width at each point.
    pub widths_m: &'a [f32],
}

/// Where things are. Points are in world metres.
impl World {
    /// Returns the towns.
    pub fn towns(&self) -> Vec<TownInfo<'_>> {
        let layout = &self.parts.layout;
        let describe = |town| town_info(self, town);
        layout.towns.iter().map(describe).collect()
    }

    /// Returns the buildings, with their doors.
    pub fn buildings(&self) -> Vec<BuildingInfo<'_>> {
        let layout = &self.parts.layout;
        let mut buildings = Vec::new();
        for town in &layout.towns {
            let describe = |building| building_info(building, Some(&town.id));
            buildings.extend(town.buildings.iter().map(describe));
        }
        let of_sites = layout.sites.iter().flat_map(|site| &site.buildings);
        let outside = of_sites.chain(&layout.buildings);
        buildings.extend(outside.map(|building| building_info(building, None)));
        buildings
    }

    /// Returns the streets, and then the roads.
    pub fn roads(&self) -> Vec<RoadInfo<'_>> {
        let layout = &self.parts.layout;
        let mut roads = Vec::new();
        for town in &layout.towns {
            roads.extend(town.streets.iter().map(|street| RoadInfo {
                id: &street.id,
                town: Some(&town.id),
                width_m: street.width_m,
                points: &street.points,
            }));
        }
        roads.extend(layout.roads.iter().map(|road| RoadInfo {
            id: &road.id,
            town: None,
            width_m: road.width_m,
            points: &road.points,
        }));
        roads
    }

    /// Returns the rivers.
    pub fn rivers(&self) -> Vec<RiverInfo<'_>> {
        let rivers = self.parts.layout.rivers.iter();
        let described = rivers.map(|river| RiverInfo {
            name: river.name.as_deref(),
            points: &river.points,
            widths_m: &river.widths_m,
        });
        described.collect()
    }

    /// Returns the text of `layout.json`, which has all of these and more: districts, fields, walls,
    /// bridges, lakes and borders.
    pub fn layout_json(&self) -> crate::Result<String> {
        let json = self.parts.layout.to_json()?;
        Ok(String::from_utf8_lossy(&json).into())
    }
}

fn town_info<'a>(world: &World, town: &'a Town) -> TownInfo<'a> {
    let gates = world.parts.layout.gates.iter();
    let its_gates = gates.filter(|gate| gate.town.as_ref() == Some(&town.id));
    let middles = its_gates.map(|gate| {
        let [left, right] = gate.points.map(glam::Vec3::from);
        left.midpoint(right).into()
    });
    TownInfo {
        id: &town.id,
        name: &town.name,
        community: town.community.to_string(),
        centre: town.centre,
        radius_m: town.radius_m,
        gates: middles.collect(),
    }
}

fn building_info<'a>(building: &'a Building, town: Option<&'a str>) -> BuildingInfo<'a> {
    BuildingInfo {
        id: &building.id,
        function: &building.function,
        town,
        footprint: &building.footprint,
        door: building.door,
        facing: building.facing,
        is_enterable: building.enterable,
        data: &building.data,
    }
}
