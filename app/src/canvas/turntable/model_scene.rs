//! Builds the scene for the turntable, the 3D preview of one mesh generator. A `GeneratorPreview`
//! holds that generator's mesh at each level of detail. The scene places those meshes on the
//! ground, and highlights the scopes (named blocks) that the designer's pointcut (a selector)
//! matches.

use super::options::TurntableOptions;
use crate::document::generator_preview::{GeneratorPreview, LodPreview};
use crate::render::{PlacedMesh, Scene};
use glam::Vec3;
use std::collections::HashSet;
use std::sync::Arc;
use worldloom_runtime::Mesh;
use worldloom_runtime::geometry::{Bounds, Colour, Key};
use worldloom_runtime::weave::{Pattern, Pointcut, ScopeId, ScopeTree};

/// A bright orange.
const HIGHLIGHT_COLOUR: u32 = 0xff8c1a;
/// Models are raised by this much, so that their floors do not z-fight with the ground.
const LIFT_M: f32 = 0.02;
/// The distance between models in a row, in widths of the model.
const ROW_SPACING: f32 = 1.5;
/// A model counts as long if its width exceeds this multiple of its depth.
const LONG_ASPECT_RATIO: f32 = 2.0;
/// The distance between long models, in model depths plus model heights, so none hides the next.
const LONG_SPACING_DEPTHS: f32 = 0.8;
const LONG_SPACING_HEIGHTS: f32 = 2.6;

/// The scene that the turntable draws, and the inputs that it was built from.
pub struct ModelScene {
    pub scene: Arc<Scene>,
    preview: Arc<GeneratorPreview>,
    /// For each mesh of the scene, an index into the preview's levels.
    level_indices: Vec<usize>,
    pointcut: String,
    /// A counter that goes into each mesh's key, so that the renderer does not reuse an older mesh.
    serial: u64,
}

/// One level of detail that the scene shows.
pub struct ShownLevel<'a> {
    /// The level's mesh, as placed in the scene.
    pub placed: &'a PlacedMesh,
    pub level: &'a LodPreview,
}

impl ModelScene {
    /// Returns `last` if it was built from the same inputs, and otherwise builds a new scene.
    /// `ground` is the scene that the models are placed in.
    pub fn updated(
        last: Option<Self>,
        ground: &Scene,
        preview: &Arc<GeneratorPreview>,
        options: &TurntableOptions,
    ) -> Self {
        let serial = match last {
            Some(last) if last.shows(preview, options) => return last,
            Some(last) => last.serial + 1,
            None => 1,
        };
        let level_indices = wanted_levels(preview, options);
        let scene = build_scene(ground, preview, &level_indices, &options.pointcut, serial);
        Self {
            scene: Arc::new(scene),
            preview: preview.clone(),
            level_indices,
            pointcut: options.pointcut.clone(),
            serial,
        }
    }

    fn shows(&self, preview: &Arc<GeneratorPreview>, options: &TurntableOptions) -> bool {
        Arc::ptr_eq(&self.preview, preview)
            && self.level_indices == wanted_levels(preview, options)
            && self.pointcut == options.pointcut
    }

    pub fn levels(&self) -> impl Iterator<Item = ShownLevel<'_>> {
        let meshes = self.scene.meshes.iter();
        meshes
            .zip(&self.level_indices)
            .map(|(part, &index)| ShownLevel {
                placed: part,
                level: &self.preview.levels[index],
            })
    }

    /// Returns the bounding box of all the models.
    pub fn bounds(&self) -> Option<Bounds> {
        let meshes = self.scene.meshes.iter();
        meshes.map(|placed| placed.bounds).reduce(Bounds::union)
    }
}

/// Returns whether a model is long, as a wall is. Long models are placed one behind another, and
/// all others side by side.
pub fn is_long(bounds: Bounds) -> bool {
    bounds.size().x > LONG_ASPECT_RATIO * bounds.size().z
}

/// Returns the levels to show, as indices into `preview.levels`.
fn wanted_levels(preview: &GeneratorPreview, options: &TurntableOptions) -> Vec<usize> {
    let chosen = preview.level_or_finest(options.level).level;
    (0..preview.levels.len())
        .filter(|&index| options.side_by_side || preview.levels[index].level == chosen)
        .collect()
}

fn build_scene(
    ground: &Scene,
    preview: &GeneratorPreview,
    level_indices: &[usize],
    pointcut: &str,
    serial: u64,
) -> Scene {
    let mut materials = preview.materials.clone();
    let highlight_index = materials.len() as u16;
    let mut highlight = materials[0].clone();
    highlight.colour = Colour::hex(HIGHLIGHT_COLOUR);
    highlight.pattern = Pattern::Plain;
    materials.push(highlight);

    let extent = model_extent(preview);
    let step = step_between_models(extent);
    let world = &ground.world;
    let first_origin = world.parts.ground.point_at(world.config.size_m / 2.0) + Vec3::Y * LIFT_M;

    let mut meshes = Vec::new();
    for (slot, &index) in level_indices.iter().enumerate() {
        let mesh = highlighted_mesh(&preview.levels[index], pointcut, highlight_index);
        let origin = first_origin + step * slot as f32;
        let bounds = mesh.bounds().map_or(extent, |bounds| bounds.union(extent));
        meshes.push(PlacedMesh {
            key: Key::new(serial).with(slot as u64),
            origin,
            bounds: bounds.moved(origin),
            mesh: Arc::new(mesh),
            lights: Arc::new([]),
            spans: Arc::new([]),
            side: None,
            indoors: Arc::default(),
            room_lamps: Arc::default(),
        });
    }
    Scene {
        meshes,
        materials,
        ..ground.clone()
    }
}

/// Returns the bounding box of the finest mesh and of the generator's `PolyLine` property. A
/// generator's early stages may have neither.
fn model_extent(preview: &GeneratorPreview) -> Bounds {
    let line = preview.default_points("PolyLine").unwrap_or_default();
    let line_bounds = Bounds::around(line.iter().copied());
    match (preview.finest().mesh.bounds(), line_bounds) {
        (Some(mesh), Some(line)) => mesh.union(line),
        (Some(bounds), None) | (None, Some(bounds)) => bounds,
        (None, None) => Bounds {
            min: -Vec3::ONE,
            max: Vec3::ONE,
        },
    }
}

fn step_between_models(extent: Bounds) -> Vec3 {
    let size = extent.size();
    if is_long(extent) {
        Vec3::NEG_Z * (size.z * LONG_SPACING_DEPTHS + size.y * LONG_SPACING_HEIGHTS)
    } else {
        Vec3::X * size.x * ROW_SPACING
    }
}

/// Copies a level's mesh, and gives the highlight material to the scopes that `pointcut` matches.
fn highlighted_mesh(level: &LodPreview, pointcut: &str, highlight_index: u16) -> Mesh {
    let matched = matched_scopes(&level.scope_tree, pointcut);
    let mut mesh = level.mesh.clone();
    for (material, scope) in mesh.materials.iter_mut().zip(&level.scopes) {
        if matched.contains(scope) {
            *material = highlight_index;
        }
    }
    mesh
}

/// Returns the scopes that `pointcut` matches, and all their descendants.
fn matched_scopes(scope_tree: &ScopeTree, pointcut: &str) -> HashSet<ScopeId> {
    let mut scopes = HashSet::new();
    let Ok(pointcut) = Pointcut::parse(pointcut) else {
        return scopes;
    };
    for found in scope_tree.search(&pointcut) {
        for index in found.entries {
            let subtree = &scope_tree.entries[index..scope_tree.entries[index].end];
            scopes.extend(subtree.iter().map(|entry| entry.id));
        }
    }
    scopes
}
