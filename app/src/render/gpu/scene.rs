//! A scene's meshes and materials on the GPU.

use super::materials::{GpuMaterials, Pass};
use super::mesh::GpuMesh;
use crate::render::camera::may_be_visible;
use crate::render::scene::{PlacedMesh, Scene};
use glam::Mat4;
use std::collections::HashMap;
use std::sync::Arc;
use three_d::Viewport;
use three_d::core::{Context, Program, RenderStates};
use worldloom_runtime::geometry::Key;

/// The uploaded meshes of a scene's buildings, streets, trees and props.
pub struct GpuScene {
    pub source: Arc<Scene>,
    pub materials: GpuMaterials,
    /// The pass of each material.
    passes: Vec<Pass>,
    /// The uploaded copy of each of the source's meshes, by its key.
    meshes: HashMap<Key, GpuMesh>,
}

impl GpuScene {
    /// Uploads only what `earlier` does not already hold.
    pub fn new(context: &Context, source: &Arc<Scene>, earlier: Option<Self>) -> Self {
        let passes: Vec<Pass> = source.materials.iter().map(Pass::of).collect();
        let mut earlier_meshes = HashMap::new();
        let mut earlier_materials = None;
        if let Some(earlier) = earlier {
            // A mesh's triangles were sorted into passes when it was uploaded.
            if passes
                .iter()
                .zip(&earlier.passes)
                .all(|(new, old)| new == old)
            {
                earlier_meshes = earlier.meshes;
            }
            earlier_materials = Some(earlier.materials);
        }
        let materials = GpuMaterials::new(context, &source.materials, earlier_materials);

        let mut meshes = HashMap::new();
        for placed in &source.meshes {
            // The two sides of a split-screen comparison may share a mesh.
            if meshes.contains_key(&placed.key) {
                continue;
            }
            let uploaded = match earlier_meshes.remove(&placed.key) {
                Some(uploaded) => uploaded,
                None => GpuMesh::new(context, &placed.mesh, &passes, &placed.spans),
            };
            meshes.insert(placed.key, uploaded);
        }

        Self {
            source: source.clone(),
            materials,
            passes,
            meshes,
        }
    }

    /// Returns the source's meshes that have triangles in a pass, and may lie inside a frustum.
    pub fn visible_meshes(
        &self,
        pass: Pass,
        clip_from_world: Mat4,
    ) -> impl Iterator<Item = &PlacedMesh> {
        let meshes = self.source.meshes.iter();
        meshes.filter(move |placed| {
            self.meshes[&placed.key].has_triangles_in(pass)
                && may_be_visible(clip_from_world, placed.bounds)
        })
    }

    /// Draws one pass of one of the source's meshes.
    pub fn draw(
        &self,
        placed: &PlacedMesh,
        pass: Pass,
        program: &Program,
        states: RenderStates,
        viewport: Viewport,
    ) {
        self.meshes[&placed.key].draw(pass, program, placed.origin, states, viewport);
    }
}
