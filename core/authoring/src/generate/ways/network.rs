//! A road network: the roads from town to town, and the ways (stretches of paving, and bridges)
//! that they share.

use super::bridged;
use crate::generate::land::Land;
use crate::generate::shapes::distance_along;
use crate::project::Roadway;
use glam::Vec2;
use std::ops::Range;
use worldloom_runtime::geometry::polyline;

/// A drawn road that crosses more open water than this gets a ferry, and not a bridge.
const MAX_BRIDGE_M: f32 = 150.0;
/// How far a ferry's landing reaches out from the end of its road.
const LANDING_M: f32 = 24.0;

/// Roads, and the ways that they run over. Each way is here once, however many roads share it.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct RoadNetwork {
    pub roads: Vec<NetworkRoad>,
    pub ways: Vec<Roadway>,
    pub ferries: Vec<Ferry>,
    /// The jetties at which the ferries of drawn roads land.
    pub landings: Vec<Roadway>,
}

/// A boat's course between two ports, or between two parts of a drawn road.
#[derive(Debug, Clone, PartialEq)]
pub struct Ferry {
    pub from: String,
    pub to: String,
    pub points: Vec<Vec2>,
    pub water_m: f32,
}

/// A road from end to end, as a list of its network's ways.
#[derive(Debug, Clone, PartialEq)]
pub struct NetworkRoad {
    pub id: String,
    /// The ids of the towns at its ends. Empty where it ends in open country.
    pub from: String,
    pub to: String,
    /// The name of one of the catalogue's roads.
    pub class: Option<String>,
    pub width_m: f32,
    pub parts: Vec<RoadPart>,
}

/// One of the ways that a road runs over.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct RoadPart {
    /// An index into the network's ways.
    pub way: usize,
    /// Whether the road runs from the way's last point to its first.
    pub is_backwards: bool,
}

impl RoadNetwork {
    /// Adds a road that has no parts yet, along a way. A ferry divides it into two roads.
    pub fn add_drawn(
        &mut self,
        land: &Land,
        mut road: NetworkRoad,
        way: &Roadway,
        may_ferry: bool,
    ) {
        for part in bridged(land, way) {
            let length_m = polyline::length(&part.points);
            let is_open_water = land.is_in_still_water(part.points[0].midpoint(part.points[1]));
            let Some(water_m) = part
                .water_m
                .filter(|_| may_ferry && is_open_water && length_m > MAX_BRIDGE_M)
            else {
                road.parts
                    .extend(self.add_ways(vec![part]).map(RoadPart::forwards));
                continue;
            };

            let [from_m, to_m] = [0, 1].map(|end| distance_along(&way.points, part.points[end]));
            let points = polyline::between(&way.points, from_m + LANDING_M, to_m - LANDING_M);
            for (shore, afloat) in [
                (part.points[0], points[0]),
                (part.points[1], points[points.len() - 1]),
            ] {
                if !land.is_under_water(shore) {
                    self.landings.push(Roadway {
                        points: vec![shore, afloat],
                        ..part.clone()
                    });
                }
            }
            let onward = NetworkRoad {
                id: format!("{}-{}", way.id, self.ferries.len() + 1),
                from: String::new(),
                parts: Vec::new(),
                ..road.clone()
            };
            self.ferries.push(Ferry {
                from: road.id.clone(),
                to: onward.id.clone(),
                points,
                water_m,
            });
            self.roads.push(NetworkRoad {
                to: String::new(),
                ..road
            });
            road = onward;
        }
        self.roads.push(road);
    }

    /// Adds some ways, and returns their indices.
    pub fn add_ways(&mut self, ways: Vec<Roadway>) -> Range<usize> {
        let first = self.ways.len();
        self.ways.extend(ways);
        first..self.ways.len()
    }
}

impl RoadPart {
    pub fn forwards(way: usize) -> Self {
        Self {
            way,
            is_backwards: false,
        }
    }

    pub fn backwards(way: usize) -> Self {
        Self {
            way,
            is_backwards: true,
        }
    }
}
