//! Cameras that frame a subject: a whole world, a box or a town. Angles are in radians.

use super::camera::{Camera, CameraAxes, MIN_DISTANCE_M};
use super::cut_faces;
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::f32::consts::FRAC_PI_2;
use worldloom_runtime::World;
use worldloom_runtime::geometry::Bounds;
use worldloom_runtime::world::layout::Town;

/// A little off north, so that two sides of the subject show.
const OBLIQUE_YAW: f32 = 0.3;

/// A cut is a wall if it is higher than another by this share of the world's width.
const WALL_SHARE: f32 = 0.04;

/// The land's extent is judged from a lattice with this many cells each way.
const LATTICE_CELLS: usize = 32;
/// An overview is found by repeatedly panning and zooming part of the way to a perfect fit.
const FIT_ROUNDS: usize = 24;
const FIT_PAN_RATE: f32 = 0.12;
const FIT_MIN_ZOOM: f32 = 0.7;
const FIT_MAX_ZOOM: f32 = 1.5;
/// Far enough for any world. Only where points land in the picture matters to the fit.
const FIT_FAR_PLANE_M: f32 = 1e7;
const MIN_OVERVIEW_DISTANCE_M: f32 = 100.0;

const BOX_PITCH: f32 = 0.42;
/// The fraction of the picture that a box fills.
const BOX_FILL: f32 = 0.86;
const MIN_ASPECT: f32 = 0.1;

/// The afternoon sun then comes from the side, and models the roofs.
const TOWN_YAW: f32 = 0.2;
const TOWN_PITCH: f32 = 0.34;
/// The camera's distance is this many town radii, plus the extra distance below.
const TOWN_DISTANCE_RADII: f32 = 0.72;
const TOWN_EXTRA_DISTANCE_M: f32 = 70.0;
/// A city is shown by its middle, since from farther off its buildings are only a grain.
const MAX_TOWN_DISTANCE_M: f32 = 620.0;

/// How a whole world is shown.
struct OverviewStyle {
    pitch: f32,
    /// How much of the picture the land spans, where the whole picture spans 2.
    span_ndc: f32,
}

const ISLAND_OVERVIEW: OverviewStyle = OverviewStyle {
    pitch: 0.46,
    span_ndc: 1.78,
};
/// For a world that is not an island, and is drawn as a block cut out of the earth.
const BLOCK_OVERVIEW: OverviewStyle = OverviewStyle {
    pitch: 0.62,
    span_ndc: 1.94,
};

impl Camera {
    /// Returns the nearest camera that shows all the land.
    pub fn overview(world: &World, aspect: f32) -> Self {
        let style = if world.is_island() {
            ISLAND_OVERVIEW
        } else {
            BLOCK_OVERVIEW
        };
        let points = points_to_show(world);
        let mut camera = Self {
            target: points.iter().sum::<Vec3>() / points.len() as f32,
            yaw: overview_yaw(world),
            pitch: style.pitch,
            distance_m: world.config.size_m.max_element(),
            lens_mm: Self::NORMAL_LENS_MM,
        };

        for _ in 0..FIT_ROUNDS {
            improve_fit(&mut camera, &points, aspect, style.span_ndc);
        }
        camera.distance_m = camera.distance_m.max(MIN_OVERVIEW_DISTANCE_M);
        camera
    }

    /// Returns the nearest camera that shows all of a box, from the front and a little above.
    pub fn around(bounds: Bounds, aspect: f32) -> Self {
        let mut camera = Self {
            target: bounds.centre(),
            yaw: OBLIQUE_YAW,
            pitch: BOX_PITCH,
            distance_m: MIN_DISTANCE_M,
            lens_mm: Self::NORMAL_LENS_MM,
        };
        let CameraAxes { right, up, back } = camera.axes();
        let max_slope = camera.tan_half_field_of_view() * BOX_FILL;

        for corner in bounds.corners() {
            let offset = corner - camera.target;
            let across_m = offset.dot(right).abs() / aspect.max(MIN_ASPECT);
            let off_axis_m = across_m.max(offset.dot(up).abs());
            let needed_m = offset.dot(back) + off_axis_m / max_slope;
            camera.distance_m = camera.distance_m.max(needed_m);
        }
        camera
    }

    /// Returns a camera above and to the south of a town's centre.
    pub fn over_town(town: &Town) -> Self {
        Self {
            target: town.centre.into(),
            yaw: TOWN_YAW,
            pitch: TOWN_PITCH,
            distance_m: (town.radius_m * TOWN_DISTANCE_RADII + TOWN_EXTRA_DISTANCE_M)
                .min(MAX_TOWN_DISTANCE_M),
            lens_mm: Self::NORMAL_LENS_MM,
        }
    }
}

/// Looks north, unless a block's southern cut would be a wall before the land. It is then seen from
/// its lower end.
fn overview_yaw(world: &World) -> f32 {
    let mean_height_m = |from: Vec2, to: Vec2| {
        let shares = (0..=LATTICE_CELLS).map(|step| step as f32 / LATTICE_CELLS as f32);
        let heights_m = shares.map(|share| {
            world
                .parts
                .ground
                .height_at(from.lerp(to, share) * world.config.size_m)
        });
        heights_m.sum::<f32>() / (LATTICE_CELLS + 1) as f32
    };
    let south_m = mean_height_m(Vec2::Y, Vec2::ONE);
    let west_m = mean_height_m(Vec2::ZERO, Vec2::Y);
    let east_m = mean_height_m(Vec2::X, Vec2::ONE);
    let wall_m = WALL_SHARE * world.config.size_m.min_element();
    if world.is_island() || south_m - west_m.min(east_m) < wall_m {
        OBLIQUE_YAW
    } else {
        (FRAC_PI_2 - OBLIQUE_YAW / 2.0).copysign(west_m - east_m)
    }
}

/// Returns the points that an overview must include: an island's dry land, or else the world's
/// whole block.
fn points_to_show(world: &World) -> Vec<Vec3> {
    let mut lattice = Vec::new();
    for row in 0..=LATTICE_CELLS {
        for column in 0..=LATTICE_CELLS {
            let fraction = Vec2::new(column as f32, row as f32) / LATTICE_CELLS as f32;
            lattice.push(world.parts.ground.point_at(fraction * world.config.size_m));
        }
    }

    let is_dry = |point: &Vec3| point.y > world.sea_level_m();
    if world.is_island() && lattice.iter().any(is_dry) {
        return lattice.into_iter().filter(is_dry).collect();
    }

    let bottom_m = cut_faces::bottom_m(world);
    lattice
        .into_iter()
        .flat_map(|point| [point, point.with_y(bottom_m)])
        .collect()
}

/// Pans and zooms part of the way to where the points are centred and span `span_ndc`.
fn improve_fit(camera: &mut Camera, points: &[Vec3], aspect: f32, span_ndc: f32) {
    let clip_from_world = camera.clip_from_world(aspect, 1.0, FIT_FAR_PLANE_M);
    let mut min = Vec2::MAX;
    let mut max = Vec2::MIN;
    for &point in points {
        let ndc = clip_from_world.project_point3(point).xy();
        min = min.min(ndc);
        max = max.max(ndc);
    }

    let off_centre = (min + max).clamp(Vec2::NEG_ONE, Vec2::ONE);
    camera.pan(off_centre * Vec2::new(-aspect, 1.0) * FIT_PAN_RATE);

    let zoom = (max - min).max_element() / span_ndc;
    camera.distance_m *= zoom.clamp(FIT_MIN_ZOOM, FIT_MAX_ZOOM).sqrt();
}
