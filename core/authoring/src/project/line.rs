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
    #[deprecated = "rename: ROADWAY_GENERATORS"]
    pub const WAYS: [&str; 2] = ["Street", "Road"];

    /// Whether it is a street or a road.
    #[deprecated = "rename: is_roadway"]
    pub fn is_way(&self) -> bool {
        Self::WAYS.contains(&self.generator.as_str())
    }

    /// The id of the line that a street or a road of the layout was made from, if it was drawn. The
    /// id of such a roadway has a part like `l7`.
    #[deprecated = "rename: id_from_roadway"]
    pub fn behind(roadway_id: &str) -> Option<u32> {
        roadway_id
            .split('-')
            .find_map(|part| part.strip_prefix('l')?.parse().ok())
    }
}
