//! What goes along when a town or a site is moved.

use super::similarity::Similarity;
use crate::project::{Object, Objects, Project, is_part_of};
use glam::Vec2;
use std::collections::BTreeSet;
use std::sync::Arc;
use worldloom_runtime::geometry::polyline;

/// Returns what the designer placed, changed or gave game data in the chosen towns and sites, each
/// with its owner's move. What is locked or chosen itself is left out.
pub fn carried_parts(
    objects: Objects<'_>,
    chosen: &[Object],
    similarity: Similarity,
) -> Vec<(Object, Similarity)> {
    let mut seen = BTreeSet::from_iter(chosen.iter().cloned());
    let mut carried = Vec::new();
    for owner in chosen {
        let (Object::Town(_) | Object::Site(_), Some(from_m)) = (owner, objects.position_m(owner))
        else {
            continue;
        };
        // Only an imported town turns and scales as a whole.
        let is_rigid = objects
            .town(&owner.id())
            .is_some_and(|town| town.traced.is_some());
        let shift = if is_rigid {
            similarity
        } else {
            Similarity {
                from_m,
                to_m: similarity.point(from_m),
                turn_degrees: 0.0,
                scale: 1.0,
            }
        };
        for part in parts_of(objects, owner, from_m) {
            if !objects.is_locked(&part) && seen.insert(part.clone()) {
                carried.push((part, shift));
            }
        }
    }
    carried
}

fn parts_of(objects: Objects<'_>, owner: &Object, centre_m: Vec2) -> Vec<Object> {
    let project = objects.project;
    let owner_id = owner.id();
    // During a drag the layout shows the town elsewhere, so its extent comes from the project.
    let town = objects.town(&owner_id);
    let radius_m = town
        .as_ref()
        .and_then(|town| town.radius_m)
        .unwrap_or(Objects::SITE_RADIUS_M);
    let outline = town.and_then(|town| town.design.outline);
    let holds = |place: &Vec2| {
        let offset_m = *place * project.size_m() - centre_m;
        match &outline {
            Some(outline) => polyline::encloses(outline, offset_m),
            None => offset_m.length() < radius_m,
        }
    };

    let mut parts = Vec::new();
    for piece in &project.overrides.pieces {
        if holds(&piece.place) || is_part_of(&piece.id, &owner_id) {
            parts.push(Object::Item(piece.id.clone()));
        }
    }
    for id in BTreeSet::from_iter(project.gameplay.described_ids()) {
        if is_part_of(id, &owner_id) && objects.piece(id).is_some() {
            parts.push(Object::Item(id.clone()));
        }
    }
    for shape in &project.gameplay.shapes {
        if shape.points.iter().all(holds) {
            parts.push(Object::Shape(shape.id.clone()));
        }
    }
    for line in &project.lines {
        if line.points.iter().all(holds) {
            parts.push(Object::Line(line.id));
        }
    }
    parts
}

/// Moves a town's kept streets to where it now is, if that is within its radius. Farther off, the
/// ground is not what they were laid out for, so the town is planned again.
pub fn keep_streets_nearby(project: &mut Project, id: &str) {
    let town = project.overrides.town(id);
    let Some(centre_m) = town.and_then(|town| town.centre_m(project.size_m())) else {
        return;
    };
    let kept = &mut Arc::make_mut(&mut project.kept_towns).towns;
    if let Some(plan) = kept
        .iter_mut()
        .find(|town| town.id == id)
        .and_then(|town| town.plan.as_mut())
        && plan.centre_m.distance(centre_m) < plan.radius_m
    {
        Arc::make_mut(plan).move_to(centre_m.round());
    }
}
