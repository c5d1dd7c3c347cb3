//! Prepares the ground and its water for drawing: the colour and light textures, the error bounds
//! of the ground mesh, and the mesh of the rivers and lakes.

use super::ground_layers::GroundLayers;
use super::ground_light::GroundLight;
use super::spray::{self, Puff};
use super::verges::Verges;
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
    pub layers: Arc<GroundLayers>,
    /// The ground's normals and baked light: see [`super::ground_light`].
    pub light: Arc<Grid<[u8; 4]>>,
    /// The rivers and lakes.
    pub water: Mesh,
    pub currents_m: Vec<[f32; 2]>,
    pub spray: Vec<Puff>,
    /// How far the ground is from fresh water, and from a road.
    pub verges: Verges,
}

impl Landscape {
    /// Returns whether this can be drawn for another world too.
    pub(super) fn suits(&self, world: &World) -> bool {
        !world.ground_changes(&self.world).maps && self.world.hour() == world.hour()
    }

    /// Prepares a world's landscape, and brings the light up to date. It makes again only the
    /// parts of `earlier` where the two worlds differ.
    pub(super) fn new(
        world: &Arc<World>,
        earlier: Option<&Self>,
        light: &mut Option<GroundLight>,
    ) -> Self {
        let make_tree = || match earlier {
            Some(earlier) => earlier.tree.updated(&earlier.world, world),
            None => GroundTree::new(world),
        };
        let make_light = || {
            let baked = GroundLight::bake(world, light.take());
            light.insert(baked).texels.clone()
        };
        let make_maps = || {
            let changed_m =
                earlier.map_or(Vec::new(), |earlier| world.changed_surface(&earlier.world));
            let layers = match earlier {
                Some(earlier) if changed_m.is_empty() => earlier.layers.clone(),
                Some(earlier) => earlier.layers.repainted(world, &changed_m).into(),
                None => GroundLayers::paint(world).into(),
            };
            let known = earlier.map(|earlier| &earlier.verges);
            (layers, Verges::map(world, known, &changed_m))
        };
        let ((tree, light), (layers, verges)) =
            rayon::join(|| rayon::join(make_tree, make_light), make_maps);

        Self {
            world: world.clone(),
            is_island: world.is_island(),
            tree,
            layers,
            light,
            water: world.water_mesh(),
            currents_m: world.water_currents_m(),
            verges,
            spray: world.rivers().iter().flat_map(spray::puffs_of).collect(),
        }
    }
}
