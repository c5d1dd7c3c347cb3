//! A road network: the roads from town to town, and the ways (stretches of paving, and bridges)
//! that they share.

use crate::project::Roadway;
use std::ops::Range;

/// Roads, and the ways that they run over. Each way is here once, however many roads share it.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct RoadNetwork {
    pub roads: Vec<NetworkRoad>,
    pub ways: Vec<Roadway>,
}

/// A road from end to end, as a list of its network's ways.
#[derive(Debug, Clone, PartialEq)]
pub struct NetworkRoad {
    pub id: String,
    /// The ids of the towns at its ends. Empty where it ends in open country.
    pub from: String,
    pub to: String,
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
