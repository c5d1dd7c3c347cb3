//! Prepares the ground and its water for drawing: the colour and light textures, the error bounds
//! of the ground mesh, and the mesh of the rivers and lakes.

use super::ground_layers::GroundLayers;
use super::spray::{self, Puff};
use super::{ground_light, verges};
use crate::render::daylight::Daylight;
use std::sync::Arc;
use worldloom_runtime::World;
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::roam::Bintree;
use worldloom_runtime::world::{Waters, ground_tolerance, ground_tree, is_island, waters};

/// The renderer's data for the ground that does not depend on the camera.
pub struct Landscape {
    pub world: Arc<World>,
    /// Whether the sea reaches the horizon. Any other world is drawn as a block with vertical
    /// sides.
    pub is_island: bool,
    /// The height error bounds by which ROAM, the adaptive terrain mesher, splits triangles.
    pub tree: Arc<Bintree>,
    /// The triangle count of the exported, static ground mesh at each level of detail.
    pub triangles: Vec<usize>,
    pub layers: Arc<GroundLayers>,
    /// The ground's normals and baked light: see [`ground_light`].
    pub light: Arc<Grid<[u8; 4]>>,
    /// The rivers and lakes.
    pub waters: Waters,
    pub spray: Vec<Puff>,
    /// How far the ground is from fresh water, and from a road.
    pub verges: Grid<[u8; 2]>,
}

impl Landscape {
    /// Prepares a world's landscape. It reuses the parts of `earlier` whose inputs are unchanged.
    pub fn new(world: &Arc<World>, earlier: Option<Arc<Self>>) -> Arc<Self> {
        // Each `for_*` is `Some(earlier)` if the part that it names can be reused.
        let for_heights = earlier
            .as_ref()
            .filter(|earlier| same_heights(&earlier.world, world));
        let for_light = for_heights.filter(|earlier| same_hour(&earlier.world, world));
        let for_tree = for_heights.filter(|earlier| same_cover(&earlier.world, world));
        let for_colours = for_tree.filter(|earlier| same_colouring(&earlier.world, world));

        if let Some(earlier) = for_colours
            && for_light.is_some()
        {
            return earlier.clone();
        }

        let (tree, light) = rayon::join(
            || match for_tree {
                Some(earlier) => earlier.tree.clone(),
                None => Arc::new(ground_tree(world)),
            },
            || match for_light {
                Some(earlier) => earlier.light.clone(),
                None => Arc::new(bake_light(world)),
            },
        );
        let layers = match for_colours {
            Some(earlier) => earlier.layers.clone(),
            None => Arc::new(GroundLayers::paint(world)),
        };
        let triangles = (0..world.level_count())
            .map(|level| tree.triangle_count(ground_tolerance(world, level)))
            .collect();

        Arc::new(Self {
            world: world.clone(),
            is_island: is_island(world),
            tree,
            triangles,
            layers,
            light,
            waters: waters(&world.parts.layout),
            verges: verges::distances(world),
            spray: world
                .parts
                .layout
                .rivers
                .iter()
                .flat_map(spray::puffs_of)
                .collect(),
        })
    }
}

fn bake_light(world: &World) -> Grid<[u8; 4]> {
    let daylight = Daylight::at(world.config.viewing.hour);
    ground_light::bake(&world.parts.ground, daylight.to_sun)
}

fn same_heights(a: &World, b: &World) -> bool {
    Arc::ptr_eq(&a.parts.ground, &b.parts.ground)
}

fn same_hour(a: &World, b: &World) -> bool {
    a.config.viewing.hour == b.config.viewing.hour
}

/// Compares the cover maps. They mark built-on ground, where the mesh keeps closer to the true
/// heights.
fn same_cover(a: &World, b: &World) -> bool {
    Arc::ptr_eq(&a.parts.cover, &b.parts.cover)
}

/// Returns whether two worlds with the same heights and cover also colour their ground alike.
fn same_colouring(a: &World, b: &World) -> bool {
    a.config.colouring == b.config.colouring
        && a.config.ground_texture_strength == b.config.ground_texture_strength
        && a.config.detail_texture == b.config.detail_texture
        && a.level_count() == b.level_count()
        && same_or_both_absent(&a.parts.ground_texture, &b.parts.ground_texture)
        && same_or_both_absent(&a.parts.detail_texture, &b.parts.detail_texture)
        && a.ground_materials() == b.ground_materials()
        && a.config.catalogue == b.config.catalogue
        && a.parts.maps.colours_like(&b.parts.maps)
}

fn same_or_both_absent<T>(a: &Option<Arc<T>>, b: &Option<Arc<T>>) -> bool {
    a.as_ref().map(Arc::as_ptr) == b.as_ref().map(Arc::as_ptr)
}
