//! Makes a scene from the runtime's streamer and a landscape.

use super::Scene;
use super::ground_light::GroundLight;
use super::landscape::Landscape;
use super::placed_mesh::PlacedMesh;
use crate::render::lod::{Detail, LodView, WipeSide};
use std::sync::Arc;
use worldloom_authoring::export::Triangles;
use worldloom_runtime::{Result, Streamer, World};

/// Makes [`Scene`]s, and caches what the next scene can reuse.
#[derive(Default)]
pub struct SceneBuilder {
    landscape: Option<Arc<Landscape>>,
    light: Option<GroundLight>,
    streamer: Streamer,
    /// Streams the right side of a split screen ([`Detail::Wipe`]).
    right_streamer: Option<Streamer>,
    world: Option<Arc<World>>,
    triangles: Vec<Triangles>,
}

impl SceneBuilder {
    /// Builds the finished scene, running as many passes as that takes.
    pub fn build(&mut self, world: &Arc<World>, view: LodView) -> Result<Scene> {
        loop {
            let scene = self.build_one_pass(world, view)?;
            if !scene.is_streaming {
                return Ok(scene);
            }
        }
    }

    /// Runs one pass, and returns a drawable scene. If the scene `is_streaming`, another pass will
    /// improve it.
    pub fn build_one_pass(&mut self, world: &Arc<World>, view: LodView) -> Result<Scene> {
        let earlier = self.world.replace(world.clone());
        if !earlier.is_some_and(|earlier| Arc::ptr_eq(&earlier, world)) {
            self.triangles.clear();
            self.right_streamer = None;
        }

        let is_split = matches!(view.detail, Detail::Wipe(_));
        let earlier = self.landscape.take();
        let (landscape, streamed) = rayon::join(
            || match earlier {
                Some(earlier) if earlier.suits(world) => earlier,
                earlier => Landscape::new(world, earlier.as_deref(), &mut self.light).into(),
            },
            || self.streamer.update(world, &view.of_side(WipeSide::Left)),
        );
        self.landscape = Some(landscape.clone());
        let streamed = streamed?;
        let mut meshes = PlacedMesh::all(&streamed, is_split.then_some(WipeSide::Left));
        let mut is_streaming = !streamed.is_finished;
        let mut is_budget_limited = streamed.is_budget_limited;
        if is_split {
            let streamer = &self.streamer;
            let right_streamer = self.right_streamer.get_or_insert_with(|| streamer.clone());
            let right = right_streamer.update(world, &view.of_side(WipeSide::Right))?;
            meshes.extend(PlacedMesh::all(&right, Some(WipeSide::Right)));
            is_streaming |= !right.is_finished;
            is_budget_limited |= right.is_budget_limited;
        } else {
            self.right_streamer = None;
        }

        Ok(Scene {
            world: world.clone(),
            detail: view.detail,
            landscape,
            meshes,
            cover: streamed.cover.clone(),
            materials: world.materials().into(),
            triangles: self.triangles.clone(),
            is_streaming,
            is_budget_limited,
            streamed: streamed.into(),
        })
    }

    /// Fills in the whole world's triangle counts, for the last scene and the next of its world. The
    /// first call inflates every instance at every level.
    pub fn count_triangles(&mut self, scene: &mut Scene) -> Result<()> {
        let landscape = &scene.landscape;
        let levels = self.streamer.count_triangles()?.into_iter();
        let totals = levels.zip(0..);
        self.triangles = Vec::from_iter(totals.map(|(counts, level)| Triangles {
            terrain: landscape.tree.triangle_count(&scene.world, level),
            buildings: counts.buildings,
            other: counts.other + landscape.water.triangle_count(),
        }));
        scene.triangles.clone_from(&self.triangles);
        Ok(())
    }
}
