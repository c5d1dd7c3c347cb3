//! Makes a scene of a study: stands its levels on the ground, and colours the highlighted scopes.

use super::options::TurntableOptions;
use crate::document::study::{LevelStudy, Study};
use crate::render::{PlacedMesh, Scene};
use glam::Vec3;
use std::collections::HashSet;
use std::sync::Arc;
use worldloom_runtime::Mesh;
use worldloom_runtime::geometry::{Bounds, Colour, Key};
use worldloom_runtime::weave::{Outline, Pattern, Pointcut, ScopeId};

/// A bright orange.
const HIGHLIGHT_COLOUR: u32 = 0xff8c1a;
/// Keeps a model's floor from flickering against the ground.
const LIFT_M: f32 = 0.02;
/// The distance between models in a row, in widths of the model.
const ROW_SPACING: f32 = 1.5;
/// The distance between long models is so many depths and heights, so that none hides the next.
const LONG_SPACING_DEPTHS: f32 = 0.8;
const LONG_SPACING_HEIGHTS: f32 = 2.6;

/// The scene that the turntable draws, with what it was made from.
pub struct ModelScene {
    pub scene: Arc<Scene>,
    study: Arc<Study>,
    /// For each part of the scene, an index into the study's levels.
    level_indices: Vec<usize>,
    pointcut: String,
    /// How many scenes the turntable has made. The renderer tells their meshes apart by it.
    serial: u64,
}

/// One level of the study, where it stands in the scene.
pub struct ShownLevel<'a> {
    pub part: &'a PlacedMesh,
    pub level: &'a LevelStudy,
}

impl ModelScene {
    /// Returns the last scene if it still shows what is wanted, and otherwise a new one.
    pub fn updated(
        last: Option<Self>,
        ground: &Scene,
        study: &Arc<Study>,
        options: &TurntableOptions,
    ) -> Self {
        let serial = match last {
            Some(last) if last.shows(study, options) => return last,
            Some(last) => last.serial + 1,
            None => 1,
        };
        let level_indices = wanted_levels(study, options);
        let scene = build_scene(ground, study, &level_indices, &options.pointcut, serial);
        Self {
            scene: Arc::new(scene),
            study: study.clone(),
            level_indices,
            pointcut: options.pointcut.clone(),
            serial,
        }
    }

    fn shows(&self, study: &Arc<Study>, options: &TurntableOptions) -> bool {
        Arc::ptr_eq(&self.study, study)
            && self.level_indices == wanted_levels(study, options)
            && self.pointcut == options.pointcut
    }

    pub fn levels(&self) -> impl Iterator<Item = ShownLevel<'_>> {
        let parts = self.scene.meshes.iter();
        parts
            .zip(&self.level_indices)
            .map(|(part, &index)| ShownLevel {
                part,
                level: &self.study.levels[index],
            })
    }

    /// The box around all the models.
    pub fn bounds(&self) -> Option<Bounds> {
        let parts = self.scene.meshes.iter();
        parts.map(|part| part.bounds).reduce(Bounds::union)
    }
}

/// Long models, such as walls, stand one behind another. The rest stand in a row.
pub fn is_long(bounds: Bounds) -> bool {
    bounds.size().x > 2.0 * bounds.size().z
}

/// The levels to show, as indices into the study's.
fn wanted_levels(study: &Study, options: &TurntableOptions) -> Vec<usize> {
    let chosen = study.level_or_finest(options.level).level;
    (0..study.levels.len())
        .filter(|&index| options.side_by_side || study.levels[index].level == chosen)
        .collect()
}

fn build_scene(
    ground: &Scene,
    study: &Study,
    level_indices: &[usize],
    pointcut: &str,
    serial: u64,
) -> Scene {
    let mut materials = study.materials.clone();
    let highlight_index = materials.len() as u16;
    let mut highlight = materials[0].clone();
    highlight.colour = Colour::hex(HIGHLIGHT_COLOUR);
    highlight.pattern = Pattern::Plain;
    materials.push(highlight);

    let extent = model_extent(study);
    let step = step_between_models(extent);
    let world = &ground.world;
    let first_origin = world.parts.ground.point_at(world.config.size_m / 2.0) + Vec3::Y * LIFT_M;

    let mut parts = Vec::new();
    for (slot, &index) in level_indices.iter().enumerate() {
        let mesh = highlighted_mesh(&study.levels[index], pointcut, highlight_index);
        let origin = first_origin + step * slot as f32;
        let bounds = mesh.bounds().map_or(extent, |bounds| bounds.union(extent));
        parts.push(PlacedMesh {
            key: Key::new(serial).with(slot as u64),
            origin,
            bounds: bounds.moved(origin),
            mesh: Arc::new(mesh),
            spans: Arc::new([]),
            side: None,
        });
    }
    Scene {
        meshes: parts,
        materials,
        ..ground.clone()
    }
}

/// The box around the finest mesh and the line that it follows. Early stages may have neither.
fn model_extent(study: &Study) -> Bounds {
    let line = study.default_points("PolyLine").unwrap_or_default();
    let line_bounds = Bounds::around(line.iter().copied());
    match (study.finest().mesh.bounds(), line_bounds) {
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

/// A copy of a level's mesh, in which what the pointcut matches has another material.
fn highlighted_mesh(level: &LevelStudy, pointcut: &str, highlight_index: u16) -> Mesh {
    let matched = matched_scopes(&level.outline, pointcut);
    let mut mesh = level.mesh.clone();
    for (material, scope) in mesh.materials.iter_mut().zip(&level.scopes) {
        if matched.contains(scope) {
            *material = highlight_index;
        }
    }
    mesh
}

/// The scopes that a pointcut matches, and all those inside them.
fn matched_scopes(outline: &Outline, pointcut: &str) -> HashSet<ScopeId> {
    let mut scopes = HashSet::new();
    let Ok(pointcut) = Pointcut::parse(pointcut) else {
        return scopes;
    };
    for found in outline.search(&pointcut) {
        for index in found.entries {
            let subtree = &outline.entries[index..outline.entries[index].end];
            scopes.extend(subtree.iter().map(|entry| entry.id));
        }
    }
    scopes
}
