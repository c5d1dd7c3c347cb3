//! Picks on the turntable, the preview of a single generator. It finds the scope (a named group of
//! statements) that drew the clicked triangle, and returns a pointcut (a selector expression) that
//! matches the scope.

use super::model_scene::ModelScene;
use crate::document::generator_preview::LodPreview;
use glam::Vec3;
use worldloom_runtime::weave::Level;

/// What a click on the turntable picked.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct ScopePick {
    /// The level whose model was clicked. `None` if the click missed.
    pub level: Option<Level>,
    /// Empty if no scope was picked.
    pub pointcut: String,
}

/// Picks the scope that drew the first triangle that a ray hits. If that triangle is already inside
/// the `selected` scope, picks the parent of `selected`, so that repeated clicks cycle outwards.
pub fn pick_scope(models: &ModelScene, eye: Vec3, direction: Vec3, selected: &str) -> ScopePick {
    let hits = models.levels().filter_map(|shown| {
        let from = eye - shown.placed.origin;
        Some((shown.level, shown.level.mesh.cast_ray(from, direction)?))
    });
    let Some((level, hit)) = hits.min_by(|(_, a), (_, b)| a.distance.total_cmp(&b.distance)) else {
        return ScopePick::default();
    };

    let pointcuts = enclosing_pointcuts(level, hit.vertex);
    let next = match pointcuts.iter().position(|pointcut| pointcut == selected) {
        Some(current) => (current + 1) % pointcuts.len(),
        None => 0,
    };
    ScopePick {
        level: Some(level.level),
        pointcut: pointcuts.get(next).cloned().unwrap_or_default(),
    }
}

/// Returns a pointcut for each scope that encloses a vertex, innermost first. The root scope, which
/// is entry 0 of the outline, is left out.
fn enclosing_pointcuts(level: &LodPreview, vertex: usize) -> Vec<String> {
    let outline = &level.scope_tree;
    let mut pointcuts = Vec::new();
    let mut entry = outline.index_of(level.scopes[vertex]);
    while let Some(index) = entry
        && index > 0
    {
        pointcuts.push(outline.short_path(index));
        entry = outline.entries[index].parent;
    }
    pointcuts
}
