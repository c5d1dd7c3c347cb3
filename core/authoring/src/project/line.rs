//! Lines that the designer drew on the map: streets, roads, walls, fences and hedges.

use glam::Vec2;

/// A polyline that the designer drew, for a generator to follow.
#[derive(Debug, Clone, PartialEq)]
pub struct Line {
    pub id: u32,
    /// The name of a node with a `PolyLine` property.
    pub generator: String,
    /// As fractions of the world's width and depth.
    pub points: Vec<Vec2>,
}

impl Line {
    /// The generators whose lines are travelled on.
    pub const ROADWAY_GENERATORS: [&str; 2] = ["Street", "Road"];

    /// Whether it is a street or a road.
    pub fn is_roadway(&self) -> bool {
        Self::ROADWAY_GENERATORS.contains(&self.generator.as_str())
    }

    /// The id of the line that a street or a road of the layout was made from, if it was drawn. The
    /// id of such a roadway has a part like `l7`.
    pub fn id_from_roadway(roadway_id: &str) -> Option<u32> {
        roadway_id
            .split('-')
            .find_map(|part| part.strip_prefix('l')?.parse().ok())
    }
}
