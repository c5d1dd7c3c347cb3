//! A scene's meshes and materials on the GPU, and the fading of one scene's meshes into the next's.
//!
//! A fade is a dither: an arriving mesh takes more and more of the pixels, and the leaving one
//! keeps exactly the rest.

use super::cover::GpuCover;
use super::materials::{GpuMaterials, Pass, Sorting};
use super::mesh::GpuMesh;
use crate::render::camera::may_be_visible;
use crate::render::frame::FrameInputs;
use crate::render::lod::WipeSide;
use crate::render::scene::{PlacedMesh, Scene};
use glam::Mat4;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;
use three_d::core::Context;
use worldloom_runtime::geometry::Key;

const FADE_SECONDS: f32 = 0.4;

/// The uploaded meshes of a scene's buildings, streets, trees and props.
pub struct GpuScene {
    pub source: Arc<Scene>,
    pub materials: GpuMaterials,
    pub cover: GpuCover,
    /// One for each material.
    sortings: Vec<Sorting>,
    /// The source's meshes, and those of earlier scenes that are still fading out.
    meshes: Vec<ShownMesh>,
    clock_s: f32,
}

pub struct ShownMesh {
    pub placed: PlacedMesh,
    pub uploaded: Rc<GpuMesh>,
    /// When it started to fade in, and to fade out.
    arrived_s: f32,
    left_s: f32,
}

impl GpuScene {
    /// Uploads only what `earlier` does not already hold.
    pub fn new(context: &Context, frame: &FrameInputs, earlier: Option<Self>) -> Self {
        let source = &frame.scene;
        let sortings: Vec<Sorting> = source.materials.iter().map(Sorting::of).collect();
        let mut earlier_meshes = Vec::new();
        let mut earlier_materials = None;
        let mut earlier_cover = None;
        let mut fade_clock_s = None;
        if let Some(earlier) = earlier {
            if sortings
                .iter()
                .zip(&earlier.sortings)
                .all(|(new, old)| new == old)
            {
                earlier_meshes = earlier.meshes;
                earlier_cover =
                    Some(earlier.cover).filter(|cover| Arc::ptr_eq(&cover.source, &source.cover));
            }
            earlier_materials = Some(earlier.materials);
            // After an edit the old meshes' materials may be gone.
            let is_same_view = Arc::ptr_eq(&earlier.source.world, &source.world)
                && earlier.source.detail == source.detail
                && earlier.source.materials.len() == source.materials.len();
            fade_clock_s = frame.fade_clock_s.filter(|_| is_same_view);
        }

        Self {
            source: source.clone(),
            materials: GpuMaterials::new(context, &source.materials, earlier_materials),
            cover: earlier_cover
                .unwrap_or_else(|| GpuCover::new(context, &source.cover, &sortings)),
            meshes: shown_meshes(context, source, &sortings, earlier_meshes, fade_clock_s),
            sortings,
            clock_s: fade_clock_s.unwrap_or_default(),
        }
    }

    /// Returns the dither values, from 0 to 1, between which a mesh is drawn.
    pub fn dithers_of(&self, mesh: &ShownMesh) -> [f32; 2] {
        [mesh.left_s, mesh.arrived_s]
            .map(|start_s| ((self.clock_s - start_s) / FADE_SECONDS).clamp(0.0, 1.0))
    }

    pub fn is_whole(&self, mesh: &ShownMesh) -> bool {
        self.dithers_of(mesh) == [0.0, 1.0]
    }

    pub fn is_fading(&self) -> bool {
        !self.meshes.iter().all(|mesh| self.is_whole(mesh))
    }

    /// Returns the meshes that have triangles in a pass, and may lie inside a frustum.
    pub fn visible_meshes(&self, pass: Pass, clip_from_world: Mat4) -> Vec<&ShownMesh> {
        let is_visible = |mesh: &&ShownMesh| {
            mesh.uploaded.has_triangles_in(pass)
                && may_be_visible(clip_from_world, mesh.placed.bounds)
        };
        self.meshes.iter().filter(is_visible).collect()
    }
}

/// With no `clock_s`, nothing fades.
fn shown_meshes(
    context: &Context,
    source: &Scene,
    sortings: &[Sorting],
    earlier: Vec<ShownMesh>,
    clock_s: Option<f32>,
) -> Vec<ShownMesh> {
    // The two sides of a split-screen comparison may share an upload.
    let mut uploads: HashMap<Key, Rc<GpuMesh>> = HashMap::new();
    let mut staying: HashMap<(Key, Option<WipeSide>), ShownMesh> = HashMap::new();
    let mut leaving = Vec::new();
    for mesh in earlier {
        uploads.insert(mesh.placed.key, mesh.uploaded.clone());
        if mesh.left_s == f32::MAX {
            staying.insert((mesh.placed.key, mesh.placed.side), mesh);
        } else {
            leaving.push(mesh);
        }
    }

    let mut meshes = Vec::new();
    for placed in &source.meshes {
        let uploaded = uploads.entry(placed.key).or_insert_with(|| {
            GpuMesh::new(
                context,
                &placed.mesh,
                sortings,
                &placed.spans,
                &placed.indoors,
            )
            .into()
        });
        let stayed = staying.remove(&(placed.key, placed.side));
        meshes.push(ShownMesh {
            placed: placed.clone(),
            uploaded: uploaded.clone(),
            arrived_s: clock_s.map_or(f32::MIN, |now_s| {
                stayed.map_or(now_s, |mesh| mesh.arrived_s)
            }),
            left_s: f32::MAX,
        });
    }
    if let Some(now_s) = clock_s {
        leaving.extend(staying.into_values().map(|mesh| ShownMesh {
            left_s: now_s,
            ..mesh
        }));
        meshes.extend(
            leaving
                .into_iter()
                .filter(|mesh| now_s < mesh.left_s + FADE_SECONDS),
        );
    }
    meshes
}
