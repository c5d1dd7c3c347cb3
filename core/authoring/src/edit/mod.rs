//! Changes to a project.

pub mod generators;
mod height_scale;
mod paint;
mod painted_maps;
mod sculpt;
mod style;

pub use height_scale::Scale;
pub use paint::{Brush, Paint, Stroke};
pub use painted_maps::{PaintedMap, import_painted_map};
pub use sculpt::{SculptMode, SculptStroke};
pub use style::StyleEdit;
