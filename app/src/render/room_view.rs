//! Cameras that show the inside of a building: one room from within, or a storey from above.

use super::camera::Camera;
use glam::{Vec2, Vec3, Vec3Swizzles};
use worldloom_runtime::geometry::polygon::Polygon;
use worldloom_runtime::geometry::{Bounds, polyline};
use worldloom_runtime::weave::FloorDrawing;
use worldloom_runtime::world::layout::Building;
use worldloom_runtime::{Interior, Room};

/// A room is too small for the normal lens.
const ROOM_LENS_MM: f32 = 17.0;
const ROOM_EYE_M: f32 = 1.6;
/// The eye looks at this share of the room's height, but no higher than this for each metre away.
const TARGET_HEIGHT_SHARE: f32 = 0.4;
const MAX_UPWARD_SLOPE: f32 = 0.15;
/// The eye may stand in a corner, this far from both walls, unless something is this near to that.
const CORNER_M: f32 = 0.5;
const ELBOW_ROOM_M: f32 = 0.45;
/// What lies within the angle of this cosine is in the picture.
const IN_VIEW_COSINE: f32 = 0.7;
/// A line of sight is checked against the walls this often.
const SIGHT_STEP_M: f32 = 0.3;
/// Stairs that are nearer than this fill the picture.
const LOOMING_M: f32 = 3.2;
const LOOMING_COST: f32 = 8.0;
const HEARTH_WORTH: f32 = 4.0;
/// A room that is longer than this is seen from its door.
const GRAND_M: f32 = 18.0;

const CUTAWAY_PITCH: f32 = 1.0;
/// In radians, from straight before the door.
const CUTAWAY_TURN: f32 = 0.35;
const CUTAWAY_DISTANCE_DIAGONALS: f32 = 1.45;

impl Camera {
    /// Looks across a room, from the door or the corner that shows the most of its furniture.
    pub fn in_room(interior: &Interior, room: &Room) -> Self {
        let spot = Vec3::from(room.spot);
        let corners = Vec::from_iter(room.outline[0].iter().map(|&corner| Vec2::from(corner)));
        let middle = corners.iter().sum::<Vec2>() / corners.len() as f32;
        let mut floors = interior.floors.iter();
        let floor = floors.find(|floor| floor.storey == room.storey && floor.covers(spot.xz()));

        let mut best = spot.xz();
        if let Some(floor) = floor.filter(|_| 2.0 * middle.distance(best) < GRAND_M) {
            let worth = |eye: Vec2| worth_of(eye, middle, &corners, floor);
            // A room's outline runs clockwise, as seen on the map.
            let inset = Polygon::through(corners.iter().rev().copied(), ()).offset(|()| -CORNER_M);
            for eye in inset.points().filter(|&eye| is_free(eye, floor)) {
                if worth(eye) > worth(best) {
                    best = eye;
                }
            }
        }

        let eye = Vec3::new(best.x, spot.y + ROOM_EYE_M, best.y);
        let away = (middle - best).normalize_or(Vec2::NEG_Y);
        let rise_m = room.height_m * TARGET_HEIGHT_SHARE - ROOM_EYE_M;
        let slope =
            (rise_m / middle.distance(best).max(1.0)).clamp(-MAX_UPWARD_SLOPE, MAX_UPWARD_SLOPE);
        let looking = Self::looking(eye, eye + Vec3::new(away.x, slope, away.y));
        Self {
            lens_mm: ROOM_LENS_MM,
            ..looking.on_foot_at(eye)
        }
    }

    /// Looks down on one floor of a building, from over its door.
    pub fn over_floor(building: &Building, floor_y: f32) -> Self {
        let corners = building
            .footprint
            .iter()
            .map(|&[x, z]| Vec3::new(x, floor_y, z));
        let door = Vec3::from(building.door);
        let bounds = Bounds::around(corners).unwrap_or(Bounds {
            min: door,
            max: door,
        });
        let [east, south] = building.facing;
        Self {
            target: bounds.centre(),
            yaw: east.atan2(south) + CUTAWAY_TURN,
            pitch: CUTAWAY_PITCH,
            distance_m: bounds.size().length() * CUTAWAY_DISTANCE_DIAGONALS,
            lens_mm: Self::NORMAL_LENS_MM,
        }
    }
}

fn is_free(eye: Vec2, floor: &FloorDrawing) -> bool {
    let furniture = floor.furniture.iter().map(|(_, place)| place);
    let mut solids = floor.stairs.iter().chain(&floor.hearths).chain(furniture);
    solids.all(|solid| !solid.grown(ELBOW_ROOM_M).contains(eye))
}

/// Counts what a look from `eye` towards `middle` shows of a room.
fn worth_of(eye: Vec2, middle: Vec2, room: &[Vec2], floor: &FloorDrawing) -> f32 {
    let away = (middle - eye).normalize_or_zero();
    let shows = |at: Vec2| {
        let sight = polyline::subdivided(&[eye, at], SIGHT_STEP_M);
        sight.iter().all(|&point| polyline::encloses(room, point))
            && (at - eye).normalize_or_zero().dot(away) > IN_VIEW_COSINE
    };
    let furniture = floor
        .furniture
        .iter()
        .filter(|(_, place)| shows(place.centre));
    let fires = floor
        .hearths
        .iter()
        .filter(|hearth| shows(hearth.centre) && hearth.facing.dot(away) < 0.0);
    let mut stairs = floor.stairs.iter();
    let is_blocked =
        stairs.any(|stairs| shows(stairs.centre) && stairs.centre.distance(eye) < LOOMING_M);
    furniture.count() as f32 + HEARTH_WORTH * fires.count() as f32
        - LOOMING_COST * f32::from(is_blocked)
}
