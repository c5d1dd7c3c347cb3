//! Finds the best view of a town from above its roofs: of a landmark, in a side light, with the
//! town's edge or its water in the picture too.

use super::camera::Camera;
use super::scenic::sidelight;
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::f32::consts::TAU;
use worldloom_runtime::World;
use worldloom_runtime::geometry::polyline;
use worldloom_runtime::world::layout::{Building, Town, corners, flat};

const LANDMARK_COUNT: usize = 3;
const STOREY_M: f32 = 3.4;
const DIRECTIONS: usize = 20;
/// Low enough for a strip of sky.
const PITCH: f32 = 0.27;
/// The camera's distance is a share of the town's radius and some metres, up to a limit. It is
/// farther if it must be to take in the tallest building.
const DISTANCE_RADII: f32 = 0.36;
const EXTRA_DISTANCE_M: f32 = 75.0;
const MAX_DISTANCE_M: f32 = 190.0;
const DISTANCE_PER_HEIGHT: f32 = 3.4;
/// The target is this far up the tallest building.
const TARGET_HEIGHT_SHARE: f32 = 0.35;
/// The target lies this much of the way from a landmark to the town's centre.
const CENTRE_PULL: f32 = 0.2;

/// The lower part of the picture is judged by rays through these columns and rows.
const ASPECT: f32 = 16.0 / 9.0;
const COLUMNS: [f32; 7] = [-0.9, -0.6, -0.3, 0.0, 0.3, 0.6, 0.9];
const ROWS: [f32; 5] = [-0.85, -0.55, -0.25, 0.05, 0.35];
/// The shares of those rays that would best meet the town, and water.
const BEST_TOWN_SHARE: f32 = 0.62;
const BEST_WATER_SHARE: f32 = 0.25;
/// A harbour counts as a landmark, by its piers.
const HARBOUR_IMPORTANCE_PER_PIER: f32 = 1.5;
const MAX_PIERS: usize = 4;
/// From the harbour of a larger town, its middle is only a smudge.
const MAX_HARBOUR_TOWN_RADIUS_M: f32 = 600.0;
const DOORS_WORTH: f32 = 2.5;
const SIDELIGHT_WORTH: f32 = 1.4;
const BALANCE_WORTH: f32 = 3.0;
const WATER_WORTH: f32 = 5.0;
/// What each landmark in the middle of the picture is worth, if it is the largest.
const LANDMARK_WORTH: f32 = 0.7;
/// The middle is this much of its width, and starts at this share of the camera's distance.
const MIDDLE_SHARE: f32 = 0.75;
const NEAREST_LANDMARK_SHARE: f32 = 0.7;
/// What it costs if every ray meets a hillside in the way, or the void beyond the world's edge.
const SPOILT_COST: f32 = 8.0;
const IN_THE_WAY_SHARE: f32 = 0.35;

/// One of a town's largest buildings.
pub(super) struct Landmark {
    pub centre_m: Vec2,
    /// Its bulk against the largest's.
    pub importance: f32,
}

/// Returns a town's landmarks, the largest first.
pub(super) fn landmarks(town: &Town) -> Vec<Landmark> {
    let bulk_of = |building: &Building| {
        let bounds = building.bounds()?;
        Some((
            bounds.size.element_product() * f32::from(building.storeys),
            bounds.centre,
        ))
    };
    let mut bulks = Vec::from_iter(town.buildings.iter().filter_map(bulk_of));
    bulks.sort_by(|(a, _), (b, _)| b.total_cmp(a));
    bulks.truncate(LANDMARK_COUNT);
    let landmark = |&(bulk, centre_m): &(f32, Vec2)| Landmark {
        centre_m,
        importance: bulk / bulks[0].0,
    };
    bulks.iter().map(landmark).collect()
}

impl Camera {
    /// Returns the camera that shows a town best.
    pub fn town_portrait(world: &World, town: &Town) -> Self {
        let storeys = town.buildings.iter().map(|building| building.storeys).max();
        let tallest_m = f32::from(storeys.unwrap_or(1)) * STOREY_M;
        let distance_m = (town.radius_m * DISTANCE_RADII + EXTRA_DISTANCE_M)
            .min(MAX_DISTANCE_M)
            .max(tallest_m * DISTANCE_PER_HEIGHT);
        let mut landmarks = landmarks(town);
        landmarks.extend(harbour(world, town));
        let outline = corners(&town.outline);

        let mut best = Self::over_town(town);
        let mut best_worth = f32::MIN;
        for landmark in &landmarks {
            let target_m = landmark
                .centre_m
                .lerp(Vec3::from(town.centre).xz(), CENTRE_PULL);
            let target =
                world.parts.ground.point_at(target_m) + Vec3::Y * tallest_m * TARGET_HEIGHT_SHARE;
            for direction in 0..DIRECTIONS {
                let camera = Self {
                    target,
                    yaw: TAU * direction as f32 / DIRECTIONS as f32,
                    pitch: PITCH,
                    distance_m,
                    lens_mm: Self::NORMAL_LENS_MM,
                };
                let worth = SIDELIGHT_WORTH
                    * sidelight(world, -camera.axes().back.xz().normalize())
                    + setting_worth(world, &outline, &camera)
                    + landmark_worth(&landmarks, &camera)
                    + DOORS_WORTH * share_of_doors_seen(town, &camera);
                if worth > best_worth {
                    best_worth = worth;
                    best = camera;
                }
            }
        }
        best
    }
}

/// Returns the middle of a town's piers, if it has any.
fn harbour(world: &World, town: &Town) -> Option<Landmark> {
    if town.radius_m > MAX_HARBOUR_TOWN_RADIUS_M {
        return None;
    }
    let jetties = world.parts.layout.jetties.iter();
    let piers = jetties.filter(|jetty| jetty.town.as_ref() == Some(&town.id));
    let roots_m = Vec::from_iter(piers.map(|pier| flat(pier.points[0])));
    Some(Landmark {
        centre_m: *roots_m.get(roots_m.len() / 2)?,
        importance: HARBOUR_IMPORTANCE_PER_PIER * roots_m.len().min(MAX_PIERS) as f32,
    })
}

fn share_of_doors_seen(town: &Town, camera: &Camera) -> f32 {
    let clip_from_world =
        camera.clip_from_world(ASPECT, 1.0, camera.distance_m + 2.0 * town.radius_m);
    let doors = town
        .buildings
        .iter()
        .map(|building| Vec3::from(building.door));
    let seen = doors.filter(|&door| clip_from_world.project_point3(door).abs().max_element() < 1.0);
    seen.count() as f32 / town.buildings.len() as f32
}

/// Judges how a picture is shared between the town, the country and the water.
fn setting_worth(world: &World, outline: &[Vec2], camera: &Camera) -> f32 {
    let eye = camera.eye();
    let share = 1.0 / (COLUMNS.len() * ROWS.len()) as f32;
    let [mut town, mut water, mut spoilt] = [0.0; 3];
    for ndc in ROWS.iter().flat_map(|&y| COLUMNS.map(|x| Vec2::new(x, y))) {
        let ground = &world.parts.ground;
        match ground.hit(
            eye,
            camera.ray(ndc, ASPECT).normalize(),
            world.sea_level_m(),
        ) {
            Some(hit) if hit.distance(eye) < IN_THE_WAY_SHARE * camera.distance_m => {
                spoilt += share
            }
            Some(hit) if ground.height_at(hit.xz()) < world.water_level_m(hit.xz()) => {
                water += share
            }
            Some(hit) if polyline::encloses(outline, hit.xz()) => town += share,
            Some(_) => {}
            None => spoilt += share,
        }
    }
    WATER_WORTH * water.min(BEST_WATER_SHARE)
        - BALANCE_WORTH * (town - BEST_TOWN_SHARE).abs()
        - SPOILT_COST * spoilt
}

fn landmark_worth(landmarks: &[Landmark], camera: &Camera) -> f32 {
    let forward = -camera.axes().back.xz().normalize();
    let half_width = ASPECT * camera.tan_half_field_of_view();
    let mut worth = 0.0;
    for landmark in landmarks {
        let offset_m = landmark.centre_m - camera.eye().xz();
        let range_m = offset_m.dot(forward);
        let across = offset_m.perp_dot(forward).abs() / range_m / half_width;
        if range_m > camera.distance_m * NEAREST_LANDMARK_SHARE && across < MIDDLE_SHARE {
            worth += LANDMARK_WORTH * landmark.importance.sqrt() * camera.distance_m / range_m;
        }
    }
    worth
}
