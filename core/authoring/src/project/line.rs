//! Lines that the designer drew on the map: streets, roads, walls, fences and hedges.

use glam::Vec2;

/// A polyline that the designer drew, for a generator to follow.
#[derive(Debug, Clone, PartialEq)]
pub struct Line {
    pub id: u32,
    /// The name of the generator that builds along the line. It has a `PolyLine` property.
    pub generator: String,
    /// The line's points, as fractions of the world's width and depth.
    pub points: Vec<Vec2>,
}

impl Line {
    /// The generators that make a line a street or a road.
    pub const ROADWAY_GENERATORS: [&str; 2] = ["Street", "Road"];

    /// Returns whether the line is a street or a road.
    pub fn is_roadway(&self) -> bool {
        Self::ROADWAY_GENERATORS.contains(&self.generator.as_str())
    }

    /// Extracts the id of the drawn line from the id of a street or a road that was built along it:
    /// the part `l7` means line 7. Returns `None` for a generated street or road.
    pub fn id_from_roadway(roadway_id: &str) -> Option<u32> {
        roadway_id
            .split('-')
            .find_map(|part| part.strip_prefix('l')?.parse().ok())
    }
}
