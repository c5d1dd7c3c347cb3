//! Prepares the ground and its water for drawing: the colour and light textures, the error bounds
//! of the ground mesh, and the mesh of the rivers and lakes.

use super::ground_layers::GroundLayers;
use super::spray::{self, Puff};
use super::{ground_light, verges};
use crate::render::daylight::Daylight;
use std::sync::Arc;
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::{GroundTree, Mesh, World};

/// The renderer's data for the ground that does not depend on the camera.
pub struct Landscape {
    pub world: Arc<World>,
    /// Whether the sea reaches the horizon. Any other world is drawn as a block with vertical
    /// sides.
    pub is_island: bool,
    /// The height error bounds by which ROAM, the adaptive terrain mesher, splits triangles.
    pub tree: GroundTree,
    /// The triangle count of the exported, static ground mesh at each level of detail.
    pub triangles: Vec<usize>,
    pub layers: Arc<GroundLayers>,
    /// The ground's normals and baked light: see [`ground_light`].
    pub light: Arc<Grid<[u8; 4]>>,
    /// The rivers and lakes.
    pub water: Mesh,
    pub currents_m: Vec<[f32; 2]>,
    pub spray: Vec<Puff>,
    /// How far the ground is from fresh water, and from a road.
    pub verges: Grid<[u8; 2]>,
}

impl Landscape {
    /// Prepares a world's landscape. It reuses the parts of `earlier` whose inputs are unchanged.
    pub fn new(world: &Arc<World>, earlier: Option<Arc<Self>>) -> Arc<Self> {
        // Each `for_*` is `Some(earlier)` if the part that it names can be reused.
        let changes = |earlier: &Self| world.ground_changes(&earlier.world);
        let earlier = earlier.as_ref();
        let for_light = earlier
            .filter(|earlier| !changes(earlier).heights && earlier.world.hour() == world.hour());
        let for_tree = earlier.filter(|earlier| !changes(earlier).tree);
        let for_colours = earlier.filter(|earlier| !changes(earlier).maps);

        if let Some(earlier) = for_colours
            && for_light.is_some()
            && earlier.world.level_count() == world.level_count()
        {
            return earlier.clone();
        }

        let (tree, light) = rayon::join(
            || match for_tree {
                Some(earlier) => earlier.tree.clone(),
                None => GroundTree::new(world),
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
            .map(|level| tree.triangle_count(world, level))
            .collect();

        Arc::new(Self {
            world: world.clone(),
            is_island: world.is_island(),
            tree,
            triangles,
            layers,
            light,
            water: world.water_mesh(),
            currents_m: world.water_currents_m(),
            verges: verges::distances(world),
            spray: world.rivers().iter().flat_map(spray::puffs_of).collect(),
        })
    }
}

fn bake_light(world: &World) -> Grid<[u8; 4]> {
    ground_light::bake(world, Daylight::at(world.hour()).to_sun)
}
