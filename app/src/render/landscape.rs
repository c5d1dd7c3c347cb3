//! The ground and its water, ready to draw: error bounds, colours and light.

use super::light;
use std::sync::Arc;
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::roam::Bintree;
use worldloom_runtime::world::{GroundPainter, Parts};
use worldloom_runtime::{Mesh, World};

pub struct Landscape {
    pub world: Arc<World>,
    pub is_island: bool,
    pub tree: Arc<Bintree>,
    /// Of the static mesh that each level is exported with.
    pub triangles: Vec<usize>,
    pub colours: Arc<Grid<[u8; 3]>>,
    pub light: Arc<Grid<[u8; 4]>>,
    pub water: Mesh,
}

impl Landscape {
    /// Keeps as much of `earlier` as still holds.
    pub fn of(world: &Arc<World>, earlier: Option<Arc<Self>>) -> Arc<Self> {
        let same_shape =
            earlier.filter(|earlier| Arc::ptr_eq(&earlier.world.parts.ground, &world.parts.ground));
        let same_cover = same_shape
            .as_ref()
            .filter(|earlier| Arc::ptr_eq(&earlier.world.parts.cover, &world.parts.cover));
        let (same_look, hour) = (
            same_cover.filter(|earlier| look_alike(&earlier.world, world)),
            world.config.viewing.hour,
        );
        let same_light = same_shape
            .as_ref()
            .filter(|earlier| earlier.world.config.viewing.hour == hour);
        if let Some(earlier) = same_look.and(same_light) {
            return earlier.clone();
        }
        let (tree, light) = rayon::join(
            || {
                same_cover.map_or_else(
                    || world.ground_tree().into(),
                    |earlier| earlier.tree.clone(),
                )
            },
            || {
                same_light.map_or_else(
                    || {
                        light::bake(&world.parts.ground, super::daylight::Daylight::at(hour).sun)
                            .into()
                    },
                    |earlier| earlier.light.clone(),
                )
            },
        );
        Arc::new(Self {
            world: world.clone(),
            is_island: world.is_island(),
            triangles: (0..world.level_count())
                .map(|level| tree.triangle_count(world.ground_tolerance(level)))
                .collect(),
            tree,
            colours: same_look.map_or_else(
                || GroundPainter::new(world).texture().into(),
                |earlier| earlier.colours.clone(),
            ),
            light,
            water: world.water_mesh(),
        })
    }
}

/// For two worlds with the same ground and cover.
fn look_alike(a: &World, b: &World) -> bool {
    let pictures = |parts: &Parts| {
        [&parts.ground_texture, &parts.detail_texture].map(|it| it.as_ref().map(Arc::as_ptr))
    };
    let settings = |world: &World| {
        (
            world.config.colouring,
            world.config.ground_texture,
            world.config.detail_texture,
            world.level_count(),
        )
    };
    settings(a) == settings(b)
        && pictures(&a.parts) == pictures(&b.parts)
        && Arc::ptr_eq(&a.parts.paint, &b.parts.paint)
}
