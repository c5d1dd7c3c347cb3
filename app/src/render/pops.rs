//! Measures a pop: how much of a picture changes when its instances change their levels of detail.
//!
//! Each instance is drawn alone at both levels, at its size on screen, and the pixels that differ
//! are counted. Nothing hides anything else, so in a dense town this is more than the eye sees.

use super::camera::{Camera, may_be_visible};
use super::flight::PICTURE_PX;
use super::lod::Detail;
use super::thumbnail::{ColouredTriangle, OrthographicCamera};
use glam::{IVec3, Mat4, Quat, USizeVec2, Vec3};
use rayon::prelude::*;
use std::collections::HashMap;
use worldloom_runtime::geometry::Bounds;
use worldloom_runtime::stream::{PlannedInstance, ScenePlan};
use worldloom_runtime::weave::Level;
use worldloom_runtime::{Inflater, Mesh, Result, World};

/// A pixel has changed if one of its channels has, by more than this out of 255.
const CHANGED_LEVELS: u8 = 16;
/// If more instances change at once, only an even sample of them is drawn.
const MAX_DRAWN: usize = 48;
/// An instance is drawn at most this large, and its count of pixels is scaled up.
const MAX_SIDE_PX: f32 = 96.0;
const MIN_SIDE_PX: f32 = 4.0;
/// Batches are numbered anew in each scene, so an instance is known by its bounds, in these steps.
const STEPS_PER_M: f32 = 8.0;

#[derive(Clone, Default)]
pub struct Pop {
    /// The part of the picture that changed, in percent.
    pub percent: f32,
    /// How many instances in view changed their level, came or went.
    pub count: usize,
    /// The generator of the drawn instance that changed the most pixels.
    pub worst: Option<String>,
}

/// One instance in two scenes. Thinned plants come and go, so it may be in only one.
struct Change {
    bounds: Bounds,
    before: Option<PlannedInstance>,
    after: Option<PlannedInstance>,
}

pub fn between(
    before: &ScenePlan,
    after: &ScenePlan,
    camera: &Camera,
    frustum: Mat4,
) -> Result<Pop> {
    let focal_px = camera.lod_view(Detail::BySize, PICTURE_PX.y).focal_px;
    let eye = camera.eye();
    let side_px = |change: &Change| {
        let distance_m = change.bounds.centre().distance(eye).max(1.0);
        (change.bounds.size().length() * focal_px / distance_m).min(PICTURE_PX.y)
    };
    let mut changes = changes_in_view(before, after, frustum);
    changes.sort_by(|a, b| side_px(b).total_cmp(&side_px(a)));

    // The largest half of those drawn stand for themselves, and each other one for a run.
    let (largest, rest) = changes.split_at(changes.len().min(MAX_DRAWN / 2));
    let run_length = rest.len().div_ceil(MAX_DRAWN / 2).max(1);
    let runs = Vec::from_iter(largest.chunks(1).chain(rest.chunks(run_length)));
    let measured = runs.par_iter().map(|run| {
        let change = &run[run.len() / 2];
        let pixels = changed_pixels(change, [&before.world, &after.world], eye, side_px(change))?;
        Ok((change, pixels, run.len() as f32))
    });
    let measured: Vec<_> = measured.collect::<Result<_>>()?;

    let pixels: f32 = measured
        .iter()
        .map(|(_, pixels, count)| pixels * count)
        .sum();
    let worst = measured.iter().max_by(|a, b| a.1.total_cmp(&b.1));
    let generator = |world: &World, instance: PlannedInstance| {
        world.parts.batches[instance.lod.batch as usize]
            .header
            .generator
            .clone()
    };
    Ok(Pop {
        percent: (100.0 * pixels / PICTURE_PX.element_product()).min(100.0),
        count: changes.len(),
        worst: worst.and_then(|(change, ..)| {
            let now = change
                .after
                .map(|instance| generator(&after.world, instance));
            now.or(change
                .before
                .map(|instance| generator(&before.world, instance)))
        }),
    })
}

fn changes_in_view(before: &ScenePlan, after: &ScenePlan, frustum: Mat4) -> Vec<Change> {
    let in_view = |plan: &ScenePlan| -> Vec<PlannedInstance> {
        let instances = plan.cells.iter().flatten().copied();
        instances
            .filter(|instance| may_be_visible(frustum, instance.bounds))
            .collect()
    };
    let identity =
        |bounds: Bounds| [bounds.min, bounds.max].map(|corner| (corner * STEPS_PER_M).as_ivec3());
    let mut changes: HashMap<[IVec3; 2], Change> = HashMap::new();
    for instance in in_view(before) {
        let change = Change {
            bounds: instance.bounds,
            before: Some(instance),
            after: None,
        };
        changes.insert(identity(instance.bounds), change);
    }
    for instance in in_view(after) {
        let unmatched = Change {
            bounds: instance.bounds,
            before: None,
            after: None,
        };
        changes
            .entry(identity(instance.bounds))
            .or_insert(unmatched)
            .after = Some(instance);
    }
    let level = |instance: Option<PlannedInstance>| instance.map(|instance| instance.lod.level);
    let mut changes = Vec::from_iter(
        changes
            .into_iter()
            .filter(|(_, change)| level(change.before) != level(change.after)),
    );
    changes.sort_by_key(|(identity, _)| identity.map(|corner| corner.to_array()));
    changes.into_iter().map(|(_, change)| change).collect()
}

/// `worlds` are those of the scenes before and after.
fn changed_pixels(change: &Change, worlds: [&World; 2], eye: Vec3, side_px: f32) -> Result<f32> {
    let centre = change.bounds.centre();
    let seen_from = Camera::looking(eye, centre);
    let rotation = Quat::from_rotation_x(seen_from.pitch) * Quat::from_rotation_y(-seen_from.yaw);
    let drawn_px = side_px.clamp(MIN_SIDE_PX, MAX_SIDE_PX).round();
    let camera = OrthographicCamera::spanning(
        centre,
        change.bounds.size().length(),
        rotation,
        USizeVec2::splat(drawn_px as usize),
    );

    let old = camera.render(&triangles_of(change.before, worlds[0])?, 1);
    let new = camera.render(&triangles_of(change.after, worlds[1])?, 1);
    let pairs = old.pixels().iter().zip(new.pixels());
    let changed = pairs.filter(|(old, new)| {
        (0..4).any(|channel| old[channel].abs_diff(new[channel]) > CHANGED_LEVELS)
    });
    Ok(changed.count() as f32 * (side_px / drawn_px).powi(2))
}

/// Returns an instance's triangles in world metres.
fn triangles_of(instance: Option<PlannedInstance>, world: &World) -> Result<Vec<ColouredTriangle>> {
    let Some(PlannedInstance { lod, .. }) = instance else {
        return Ok(Vec::new());
    };
    let mut mesh = Mesh::default();
    Inflater::default().run_some(world, lod.batch as usize, &mut mesh, |_, index| {
        (index == lod.instance as usize).then_some(Level::Detail(lod.level))
    })?;
    let origin = world.parts.batches[lod.batch as usize].origin;
    let mut triangles = ColouredTriangle::all(&mesh, world.materials());
    for triangle in &mut triangles {
        triangle.corners = triangle.corners.map(|corner| corner + origin);
    }
    Ok(triangles)
}
