//! The data of a built world, as it is read from its files or made by generating a project.

use super::layout::Layout;
use super::{Batch, Maps};
use crate::geometry::{Grid, HeightField};
use crate::weave::Assets;
use std::sync::Arc;

/// The contents of a built world's files, decoded.
///
/// Each part is behind an `Arc`. A world that is generated again after a small edit reuses the
/// unchanged parts, which a pointer comparison then detects. Every grid covers the whole world, at
/// its own resolution.
#[derive(Debug, Clone, PartialEq)]
pub struct Parts {
    /// The text of `world.xml`: the settings and the mesh generators.
    pub xml: Arc<str>,
    pub ground: Arc<HeightField>,
    /// The owner of each cell. See [`CommunityId::from_cell`](super::CommunityId::from_cell).
    pub communities: Arc<Grid<u16>>,
    /// The resources, the biomes, the climate and the designer's paint.
    pub maps: Maps,
    /// How much the ground is covered by trodden earth, and by forest floor.
    pub cover: Arc<Grid<[u8; 2]>>,
    /// From dry ridges at 0 to river banks at 255.
    pub wetness: Arc<Grid<[u8; 1]>>,
    /// The designer's RGBA image that is stretched over the whole ground.
    pub ground_texture: Option<Arc<Grid<[u8; 4]>>>,
    /// The designer's RGBA image that is repeated across the ground.
    pub detail_texture: Option<Arc<Grid<[u8; 4]>>>,
    /// The towns, streets, buildings and water, as data for game logic.
    pub layout: Arc<Layout>,
    /// Every object but the plants, as instances of mesh generators, grouped by generator and area.
    pub batches: Vec<Arc<Batch>>,
    /// The imported meshes and textures that generators use.
    pub assets: Arc<Assets>,
}
