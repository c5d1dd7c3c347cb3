//! Describes an interior in JSON, for the `extras` of a glTF node and for an engine's folder.

use super::gameplay::{forward, rounded};
use glam::{Quat, Vec3};
use serde_json::{Value, json};
use worldloom_runtime::Interior;

/// An engine shows an interior up to this distance, as the editor does.
pub const VISIBLE_M: f32 = 40.0;

/// Lists the rooms, doors, stairs, lights and sockets. `to_file` converts a point to the file's axes
/// and units. Other lengths stay in metres.
pub fn description(interior: &Interior, to_file: impl Fn(Vec3) -> Vec3) -> Value {
    let point = |point: [f32; 3]| rounded(to_file(point.into()));
    let line = |points: &[[f32; 3]]| Value::from_iter(points.iter().map(|&at| point(at)));
    // JSON would show the rounding of a float that is widened.
    let length = |metres: f32| rounded(Vec3::splat(metres))[0].clone();

    let rooms = interior.rooms.iter().map(|room| {
        let on_floor = |ring: &Vec<[f32; 2]>| {
            Value::from_iter(ring.iter().map(|&[x, z]| point([x, room.spot[1], z])))
        };
        json!({
            "kind": room.kind,
            "storey": room.storey,
            "outline": Value::from_iter(room.outline.iter().map(on_floor)),
            "spot": point(room.spot),
            "height_m": length(room.height_m),
        })
    });
    let doors = interior.doors.iter().map(|door| {
        let [east, south] = door.facing;
        json!({
            "from": door.from,
            "to": door.to,
            "position": point(door.position),
            "forward": forward(door.position.into(), Vec3::new(east, 0.0, south), &to_file),
            "size_m": door.size_m.map(length),
            "way": line(&door.way),
        })
    });
    let stairs = interior.stairs.iter();
    let stairs = stairs
        .map(|stairs| json!({"from": stairs.from, "to": stairs.to, "way": line(&stairs.way)}));
    let lights = interior.lights.iter().map(|light| {
        json!({
            "position": point(light.position),
            "srgb": light.srgb,
            "range_m": length(light.range_m),
            "candela": length(light.candela),
        })
    });
    let sockets = interior.sockets.iter().map(|socket| {
        let front = Quat::from_array(socket.rotation) * Vec3::Z;
        json!({
            "name": socket.name,
            "position": point(socket.position),
            "forward": forward(socket.position.into(), front, &to_file),
        })
    });
    json!({
        "rooms": Value::from_iter(rooms),
        "doors": Value::from_iter(doors),
        "stairs": Value::from_iter(stairs),
        "lights": Value::from_iter(lights),
        "sockets": Value::from_iter(sockets),
    })
}
