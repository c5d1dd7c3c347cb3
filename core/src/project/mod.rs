//! What the designer authored, and nothing that can be generated from it. A project clones cheaply, for undo.

mod brush;
mod community;
mod height_map;
mod layer;
mod line;
mod load;
mod parameter;
mod save;
mod style;
mod terrain;

pub use brush::{Brush, Paint, Stroke};
pub use community::Community;
pub use height_map::{HeightMap, Scale};
pub use layer::{Layer, MAP_SIDE};
pub use line::Line;
pub use parameter::Parameter;
pub use style::Style;
pub use terrain::Terrain;

use crate::error::Result;
use crate::world::Band;
use crate::xml::Document;
use glam::Vec2;
use std::sync::Arc;

pub const PROJECT_FILE: &str = "project.xml";
const PROJECT_VERSION: u32 = 1;

/// In the territory layer: left to the communities' influence.
pub const AUTOMATIC: u16 = 0;
/// In the resource layer: as nature has it. 255 is as rich as can be, and 0 is none.
pub const NATURAL: u8 = 128;

/// A designer's settings, painted layers, styles and generators.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Project {
    #[doc(hidden)]
    pub name: String,
    #[doc(hidden)]
    pub seed: u32,
    #[doc(hidden)]
    pub terrain: Terrain,
    /// Takes the place of the hills.
    #[doc(hidden)]
    pub height_map: Option<HeightMap>,
    #[doc(hidden)]
    pub bands: [Band; 5],
    #[doc(hidden)]
    pub communities: Vec<Community>,
    /// Community numbers.
    #[doc(hidden)]
    pub territory: Layer<u16>,
    /// Wood, iron, stone.
    #[doc(hidden)]
    pub resources: Layer<[u8; 3]>,
    #[doc(hidden)]
    pub lines: Vec<Line>,
    #[doc(hidden)]
    pub styles: Vec<SourceFile>,
    #[doc(hidden)]
    pub generators: Vec<SourceFile>,
}

/// A file that the project keeps byte for byte.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SourceFile {
    pub name: String,
    pub bytes: Arc<[u8]>,
}

impl SourceFile {
    pub fn document(&self) -> Result<Document> {
        Document::from_bytes(&self.name, &self.bytes)
    }
}

#[doc(hidden)]
impl Project {
    /// A brought height map keeps its proportions.
    pub fn size_m(&self) -> Vec2 {
        let width_m = self.terrain.width_m;
        let depth_m = self.height_map.as_ref().map_or(self.terrain.depth_m, |map| {
            let steps = map.heights.samples.steps();
            width_m * map.cell_shape * steps.y / steps.x
        });
        Vec2::new(width_m, depth_m.clamp(1.0, 1e7))
    }

    pub fn read_styles(&self) -> Result<Vec<Style>> {
        self.styles.iter().map(|file| Style::read(&file.document()?.root)).collect()
    }
}

/// A place as a share of the world's width and depth.
fn read_place(element: &crate::xml::Element) -> Result<Vec2> {
    element.allow(&["east", "south"], &[])?;
    Ok(Vec2::new(element.number_in("east", 0.0..=1.0)?, element.number_in("south", 0.0..=1.0)?))
}
