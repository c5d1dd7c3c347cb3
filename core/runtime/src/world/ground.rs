//! The ground as a static mesh.

use super::World;
use crate::geometry::Mesh;
use crate::roam::{BUILT_TOLERANCE_M, Bintree, Tolerance};

impl World {
    /// Whether the sea lies all along the world's edge, and so can be drawn out to the horizon.
    #[doc(hidden)]
    pub fn is_island(&self) -> bool {
        let heights_m = &self.parts.ground.heights_m;
        let (east, south) = (heights_m.width() - 1, heights_m.depth() - 1);
        let edge = (0..=east)
            .flat_map(|x| [(x, 0), (x, south)])
            .chain((0..=south).flat_map(|z| [(0, z), (east, z)]));
        edge.map(|sample| heights_m[sample])
            .all(|height_m| height_m < self.sea_level_m())
    }

    /// The ground as one mesh with no cracks, in world metres. Where nothing is built, each level may stray twice as
    /// far from the true heights as the one before.
    pub fn ground_mesh(&self, level: u8) -> Mesh {
        self.ground_tree()
            .mesh(&self.parts.ground, self.ground_tolerance(level))
    }

    #[doc(hidden)]
    pub fn ground_tree(&self) -> Bintree {
        Bintree::new(&self.parts.ground, |at_m| {
            self.parts.cover.channels(at_m / self.config.size_m)[0] > 0.0
        })
    }

    #[doc(hidden)]
    pub fn ground_tolerance(&self, level: u8) -> Tolerance {
        let finest_m = (self.config.size_m.max_element() / 8000.0).clamp(0.05, 2.0);
        Tolerance {
            open_m: finest_m * f32::from(1_u16 << level.min(8)),
            built_m: BUILT_TOLERANCE_M,
        }
    }
}
