//! Lines that the designer drew on the map: streets, roads, walls, fences and hedges.

use glam::Vec2;

/// A polyline that the designer drew, along which a mesh generator builds a street, a wall or the
/// like.
#[derive(Debug, Clone, PartialEq)]
pub struct Line {
    pub id: u32,
    /// With `None`, it is known by its generator and its number.
    pub name: Option<String>,
    /// The name of the generator that builds along the line. It has a `PolyLine` property.
    pub generator: String,
    /// For a street or a road, the name of one of the catalogue's roads, which gives its width.
    pub class: Option<String>,
    /// The line's points, with X and Y from 0 to 1 from the world's north-west corner.
    pub points: Vec<Vec2>,
}

impl Line {
    /// The generators that make a line a street or a road.
    pub const ROADWAY_GENERATORS: [&str; 2] = ["Street", "Road"];

    /// Returns the name to show in a list.
    pub fn title(&self) -> String {
        match &self.name {
            Some(name) => name.clone(),
            None => format!("{} {}", self.generator, self.id),
        }
    }

    /// Returns whether the line is a street or a road.
    pub fn is_roadway(&self) -> bool {
        Self::ROADWAY_GENERATORS.contains(&self.generator.as_str())
    }

    /// Returns the id of the drawn line that a street or a road was built along, or `None` if it
    /// was generated. A roadway's id has parts separated by `-`, and the part `l7` means line 7.
    pub fn id_from_roadway(roadway_id: &str) -> Option<u32> {
        roadway_id
            .split('-')
            .find_map(|part| part.strip_prefix('l')?.parse().ok())
    }
}
