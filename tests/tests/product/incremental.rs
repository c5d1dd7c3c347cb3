//! An edit makes again only what it touches, and gives what making everything again would.

use crate::worlds::island;
use glam::{Vec2, Vec3};
use serde_json::{Value, json};
use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;
use worldloom::render::{Camera, Detail, Scene, SceneBuilder};
use worldloom_authoring::Project;
use worldloom_authoring::edit::{self, Edit, WorldSource};
use worldloom_authoring::generate::{Generated, Pipeline};
use worldloom_runtime::geometry::Key;
use worldloom_runtime::world::layout::{Town, flat};

/// What is stale stays so, and is still found a few edits later.
const EDITS_PER_COMPARISON: usize = 5;
/// A mesh that is copied to a cell with another origin is rounded differently.
const ROUNDING_M: f32 = 0.01;

/// Returns edits of most kinds, in and round a town.
fn edits_near(town: &Town, key: Key) -> Vec<Value> {
    let at = |number: u64, radii: f32| {
        let offset = (key.with(number).unit_pair() * 2.0 - 1.0) * radii * town.radius_m;
        (flat(town.centre) + offset).round()
    };
    let sculpt = |brush: &str, at_m: Vec2, height_m: f32| {
        json!({"do": "sculpt", "brush": brush, "points": [at_m, at_m + 30.0], "diameter_m": 70,
            "height_m": height_m})
    };
    let paint = |layer: &str, value: &str, at_m: Vec2| json!({"do": "paint", "layer": layer, "value": value, "points": [at_m], "diameter_m": 140});
    vec![
        sculpt("raise", at(0, 0.5), 6.0),
        paint("resource", "iron", at(1, 1.0)),
        paint("ground", "snow", at(2, 1.5)),
        paint("vegetation", "plant", at(3, 2.5)),
        json!({"do": "add-prop", "generator": "Signpost", "at": at(4, 0.6)}),
        sculpt("lower", at(5, 2.0), 9.0),
        paint("biome", "taiga", at(6, 1.5)),
        json!({"do": "add-building", "blueprint": "Inn", "at": at(7, 0.9)}),
        json!({"do": "add-line", "generator": "Fence", "points": [at(8, 0.5), at(9, 4.0)]}),
        sculpt("raise", at(9, 4.0), 25.0),
        paint("zone", "forbid", at(10, 2.5)),
        paint("community", "c1", at(11, 1.0)),
        json!({"do": "change-town", "town": town.id, "ruin": 40}),
        json!({"do": "set-enterable", "enterable": true, "town": town.id}),
        json!({"do": "add-spring", "at": at(12, 3.0)}),
        json!({"do": "add-line", "generator": "Road", "points": [at(13, 3.0), at(14, 4.0)]}),
        json!({"do": "add-building", "blueprint": "Inn", "at": at(15, 3.0)}),
        json!({"do": "add-lake", "outline": [at(16, 4.0), at(16, 4.0) + Vec2::X * 90.0,
            at(16, 4.0) + 80.0]}),
        json!({"do": "add-river", "points": [at(17, 3.0), at(17, 3.0) + 200.0]}),
        paint("biome", "taiga", at(18, 3.0)),
        sculpt("raise", at(19, 1.6), 4.0),
        json!({"do": "freeze", "town": town.id}),
        sculpt("lower", at(20, 1.2), 3.0),
        paint("resource", "iron", at(21, 2.0)),
        sculpt("raise", at(22, 2.5), 12.0),
    ]
}

fn apply(edit: Value, project: &mut Project, shown: &Generated) -> bool {
    let edit: Edit = serde_json::from_value(edit).unwrap();
    let world = WorldSource::Shown {
        generated: Some(shown),
        is_current: true,
    };
    edit::apply(&edit, project, world).is_ok()
}

/// Returns each instance's vertices in the world, by its batch and its index.
fn vertices_by_instance(scene: &Scene) -> BTreeMap<(u32, u32), Vec<Vec3>> {
    let mut by_instance = BTreeMap::new();
    for placed in &scene.meshes {
        let mut first_triangle = 0;
        for span in placed.spans.iter() {
            let indices = &placed.mesh.indices[3 * first_triangle..3 * span.triangle_end as usize];
            let corners = indices
                .iter()
                .map(|&index| placed.mesh.positions[index as usize]);
            let in_world = corners.map(|corner| placed.origin + Vec3::from(corner));
            by_instance.insert((span.lod.batch, span.lod.instance), in_world.collect());
            first_triangle = span.triangle_end as usize;
        }
    }
    by_instance
}

/// Rounding also decides whether two corners that all but meet become one.
fn are_alike(old: &[Vec3], new: &[Vec3]) -> bool {
    let is_near = |a: &Vec3, b: &Vec3| a.distance(*b) < ROUNDING_M;
    let covers = |one: &[Vec3], other: &[Vec3]| {
        (one.iter()).all(|corner| other.iter().any(|known| is_near(corner, known)))
    };
    if old.len() == new.len() {
        old.iter().zip(new).all(|(old, new)| is_near(old, new))
    } else {
        let has_same_area = (area_m2(old) - area_m2(new)).abs() < SLIVER_M2;
        has_same_area && covers(old, new) && covers(new, old)
    }
}

/// The area of a triangle 10 m long between two corners that all but meet.
const SLIVER_M2: f64 = 5.0 * ROUNDING_M as f64;

fn area_m2(corners: &[Vec3]) -> f64 {
    let mut area_m2 = 0.0;
    for &[a, b, c] in corners.as_chunks::<3>().0 {
        area_m2 += f64::from((b - a).cross(c - a).length()) / 2.0;
    }
    area_m2
}

fn assert_alike(kept: &Scene, fresh: &Scene, after: &str) {
    let (old, new) = (&kept.landscape, &fresh.landscape);
    assert!(
        old.layers == new.layers,
        "the ground's layers after {after}"
    );
    assert!(old.light == new.light, "the ground's light after {after}");
    assert!(
        old.verges.distances == new.verges.distances,
        "the verges after {after}"
    );
    for level in 0..kept.world.level_count() {
        let [old, new] = [old, new].map(|ground| ground.tree.triangle_count(&kept.world, level));
        assert_eq!(old, new, "the ground's mesh after {after}");
    }

    let [old, new] = [kept, fresh].map(|scene| &scene.streamed.planted.parts.batches);
    assert!(old == new, "the plants after {after}");
    let [old, new] = [kept, fresh].map(|scene| {
        let drifts = scene.cover.iter();
        Vec::from_iter(drifts.map(|drift| drift.plantings.clone()))
    });
    assert!(old == new, "the ground cover after {after}");
    let [old, new] = [kept, fresh].map(vertices_by_instance);
    assert_eq!(old.len(), new.len());
    for (instance, old) in &old {
        let new = &new[instance];
        let generator = &fresh.streamed.planted.parts.batches[instance.0 as usize]
            .header
            .generator;
        assert!(
            are_alike(old, new),
            "{generator} {instance:?} after {after}"
        );
    }
}

#[test]
fn a_world_and_its_scene_after_many_edits_are_those_that_are_made_from_nothing() {
    let (mut project, mut generate) = island();
    let mut shown = generate(&project);
    let towns = shown.world.parts.layout.towns.clone();
    let view = Camera::over_town(&towns[0]).lod_view(Detail::Level(3), 1080.0);
    let mut builder = SceneBuilder::default();
    builder.build(&shown.world, view).unwrap();

    let kind_count = edits_near(&towns[0], Key::default()).len();
    let edit_count = kind_count * crate::mutations::multiplier();
    let mut applied = 0;
    for number in 0..edit_count {
        let key = Key::new(number as u64);
        let town = &towns[key.below(towns.len())];
        let edit = edits_near(town, key).swap_remove(number % kind_count);
        let after = format!("edit {number}, {edit}");
        applied += usize::from(apply(edit, &mut project, &shown));
        shown = generate(&project);
        let scene = builder.build(&shown.world, view).unwrap();

        if (number + 1) % EDITS_PER_COMPARISON == 0 {
            let fresh = Pipeline::default().generate(&project, &|_| true).unwrap();
            assert!(shown.world.parts == fresh.world.parts, "after {after}");
            assert_alike(
                &scene,
                &SceneBuilder::default().build(&fresh.world, view).unwrap(),
                &after,
            );
        }
    }
    // A place may be in the sea.
    assert!(applied > edit_count * 3 / 4, "{applied} of {edit_count}");
}

#[test]
fn sculpting_in_one_town_rebuilds_no_far_town_and_remeshes_few_cells() {
    let (mut project, mut generate) = island();
    let before = generate(&project);
    let towns = &before.world.parts.layout.towns;
    let town = before.world.parts.layout.largest_town().unwrap();
    let view = Camera::over_town(town).lod_view(Detail::BySize, 400.0);
    let mut builder = SceneBuilder::default();
    let old_scene = builder.build(&before.world, view).unwrap();

    let stroke = edits_near(town, Key::default()).swap_remove(0);
    assert!(apply(stroke, &mut project, &before));
    let after = generate(&project);

    let old_batches: HashSet<_> = before.world.parts.batches.iter().map(Arc::as_ptr).collect();
    let batches = after.world.parts.batches.iter();
    let new_batches = batches.filter(|batch| !old_batches.contains(&Arc::as_ptr(batch)));
    let rebuilt: HashSet<&str> = new_batches
        .map(|batch| batch.header.town.as_str())
        .collect();
    assert!(rebuilt.contains(town.id.as_str()));
    assert!(rebuilt.len() < towns.len() / 2, "{rebuilt:?}");

    let scene = builder.build(&after.world, view).unwrap();
    let old_keys: HashSet<Key> = old_scene.meshes.iter().map(|mesh| mesh.key).collect();
    let remeshed = scene
        .meshes
        .iter()
        .filter(|mesh| !old_keys.contains(&mesh.key))
        .count();
    assert!(
        (1..scene.meshes.len() / 2).contains(&remeshed),
        "{remeshed} of {}",
        scene.meshes.len()
    );
}
