//! A tracing: the plan of a town as another map has it, in metres east and south of its centre. A
//! project stores it as JSON, so the names of these fields are the file's.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;
use worldloom_runtime::world::layout::StreetKind;

#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tracing {
    /// What its source asks to be shown.
    pub credit: Option<String>,
    pub buildings: Vec<TracedBuilding>,
    pub streets: Vec<TracedStreet>,
    /// The main one comes first.
    pub squares: Vec<TracedArea>,
    /// A town wall that is closed ends where it starts.
    pub walls: Vec<TracedLine>,
    pub fences: Vec<TracedLine>,
    /// These may also be bridges.
    pub piers: Vec<TracedLine>,
    pub greens: Vec<TracedArea>,
    pub fields: Vec<TracedArea>,
    pub woods: Vec<TracedArea>,
    pub districts: Vec<TracedArea>,
    pub props: Vec<TracedProp>,
    /// Where a well or the community's monument stands.
    pub monuments: Vec<Vec2>,
    /// From upstream down.
    pub rivers: Vec<TracedLine>,
    pub waters: Vec<TracedWater>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TracedBuilding {
    /// How to find it in the source, such as "way 123".
    pub source: String,
    /// Its outline, and then its courtyards.
    pub rings: Vec<Vec<Vec2>>,
    #[serde(default)]
    pub particulars: Particulars,
}

/// What the source says of a building. Its style decides the rest.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Particulars {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// It takes the first that its style has.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub functions: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub storeys: Option<u8>,
    /// The height of each storey.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub storey_m: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub roof: Option<RoofShape>,
}

/// Each has the number that a generator's property `RoofShape` gives it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RoofShape {
    Gable = 1,
    Hip,
    Mansard,
    Shed,
    Flat,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TracedStreet {
    pub kind: StreetKind,
    pub width_m: f32,
    pub points: Vec<Vec2>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TracedLine {
    /// A river's name, or a fence's generator.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    pub width_m: f32,
    pub points: Vec<Vec2>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TracedArea {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// A district's kind, or a green's generator.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kind: Option<String>,
    /// Its outline, and then its holes.
    pub rings: Vec<Vec<Vec2>>,
}

/// A sea, a lake or a wide river.
pub type TracedWater = TracedArea;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TracedProp {
    pub generator: String,
    pub at: Vec2,
}

impl Particulars {
    pub const STOREYS: RangeInclusive<u8> = 1..=60;
    pub const STOREY_M: RangeInclusive<f32> = 2.0..=20.0;

    pub fn is_valid(&self) -> bool {
        self.storeys
            .is_none_or(|storeys| Self::STOREYS.contains(&storeys))
            && self
                .storey_m
                .is_none_or(|storey_m| Self::STOREY_M.contains(&storey_m))
    }
}

impl Tracing {
    pub const MAX_BUILDINGS: usize = 20_000;
    pub const MAX_POINTS: usize = 1_000_000;
    /// No building lies farther than this from the centre.
    pub const MAX_RADIUS_M: f32 = 5000.0;
    /// Nor does any other point lie farther than this along either axis.
    pub const MAX_COORDINATE_M: f32 = 50_000.0;
    pub const WAY_WIDTH_M: RangeInclusive<f32> = 1.0..=40.0;
    pub const RIVER_WIDTH_M: RangeInclusive<f32> = 1.0..=500.0;

    /// Returns how far from the centre its buildings and its walls reach.
    pub fn reach_m(&self) -> f32 {
        let corners = self
            .buildings
            .iter()
            .flat_map(|building| building.rings.iter().flatten());
        let towers = self.walls.iter().flat_map(|wall| &wall.points);
        let reach_m = corners
            .chain(towers)
            .map(|point| point.length())
            .fold(0.0, f32::max);
        reach_m.min(Self::MAX_RADIUS_M)
    }

    fn lines_mut(&mut self) -> [&mut Vec<TracedLine>; 4] {
        [
            &mut self.walls,
            &mut self.fences,
            &mut self.piers,
            &mut self.rivers,
        ]
    }

    /// Moves every point, and multiplies every width by `scale`.
    pub fn transform(&mut self, scale: f32, mut moved: impl FnMut(Vec2) -> Vec2) {
        let mut move_all = |points: &mut [Vec2]| {
            for point in points {
                *point = moved(*point);
            }
        };
        for street in &mut self.streets {
            move_all(&mut street.points);
            street.width_m *= scale;
        }
        for line in self.lines_mut().into_iter().flatten() {
            move_all(&mut line.points);
            line.width_m *= scale;
        }
        let areas = [
            &mut self.squares,
            &mut self.greens,
            &mut self.fields,
            &mut self.woods,
            &mut self.districts,
            &mut self.waters,
        ];
        let rings = areas.into_iter().flatten().map(|area| &mut area.rings);
        let of_buildings = self
            .buildings
            .iter_mut()
            .map(|building| &mut building.rings);
        for ring in rings.chain(of_buildings).flatten() {
            move_all(ring);
        }
        for prop in &mut self.props {
            move_all(std::slice::from_mut(&mut prop.at));
        }
        move_all(&mut self.monuments);
    }

    /// Says what is wrong with it, if it cannot be built in bounded time.
    pub fn fault(&self) -> Option<String> {
        let (mut count, mut is_near) = (0, true);
        self.clone().transform(1.0, |point| {
            count += 1;
            is_near &= point.abs().cmple(Vec2::splat(Self::MAX_COORDINATE_M)).all();
            point
        });
        if self.buildings.len() > Self::MAX_BUILDINGS {
            return Some(Self::too_many_buildings(self.buildings.len()));
        }
        if count > Self::MAX_POINTS {
            let most = Self::MAX_POINTS;
            return Some(format!(
                "has {count} points, over the limit of {most}; export a smaller area"
            ));
        }

        let areas = [
            &self.squares,
            &self.greens,
            &self.fields,
            &self.woods,
            &self.districts,
            &self.waters,
        ];
        let of_buildings = self.buildings.iter().map(|building| &building.rings);
        let mut outlines = areas
            .into_iter()
            .flatten()
            .map(|area| &area.rings)
            .chain(of_buildings);
        let is_line = |points: &[Vec2], width_m, widths_m: RangeInclusive<f32>| {
            points.len() > 1 && widths_m.contains(&width_m)
        };
        let mut ways = [&self.walls, &self.fences, &self.piers]
            .into_iter()
            .flatten();
        let is_valid = is_near
            && outlines.all(|rings| !rings.is_empty() && rings.iter().all(|ring| ring.len() > 2))
            && self
                .buildings
                .iter()
                .all(|building| building.particulars.is_valid())
            && self
                .streets
                .iter()
                .all(|way| is_line(&way.points, way.width_m, Self::WAY_WIDTH_M))
            && ways.all(|way| is_line(&way.points, way.width_m, Self::WAY_WIDTH_M))
            && self
                .rivers
                .iter()
                .all(|way| is_line(&way.points, way.width_m, Self::RIVER_WIDTH_M));
        (!is_valid)
            .then(|| "has a shape with too few points, or a position or a size out of range".into())
    }

    pub(super) fn too_many_buildings(count: usize) -> String {
        let most = Self::MAX_BUILDINGS;
        format!("has {count} buildings, over the limit of {most} for a town; export a smaller area")
    }
}
