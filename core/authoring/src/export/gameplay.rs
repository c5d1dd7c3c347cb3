//! Exports the markers, the areas, the paths and the game data: as nodes of a scene, and as an
//! engine's `gameplay.json`.

use super::glb::GlbWriter;
use super::names::{description, node_name};
use super::pose::Pose;
use super::region::ExportRegion;
use glam::{Quat, Vec2, Vec3};
use serde_json::{Value, json};
use worldloom_runtime::GameData;
use worldloom_runtime::GameShape;
use worldloom_runtime::world::layout::{Layout, flat};

pub const FILE: &str = "gameplay.json";
/// Coordinates are written in steps of this many a unit.
const STEPS: f64 = 1000.0;

pub fn rounded(point: Vec3) -> Value {
    json!(
        point
            .to_array()
            .map(|coordinate| (f64::from(coordinate) * STEPS).round() / STEPS)
    )
}

/// Returns a direction from a point as a unit vector in the axes that `to_file` converts points to.
pub fn forward(from: Vec3, direction: Vec3, to_file: impl Fn(Vec3) -> Vec3) -> Value {
    // A long step keeps the direction exact, however far from the origin the point is.
    const STEP_M: f32 = 1000.0;
    rounded((to_file(from + direction * STEP_M) - to_file(from)).normalize_or_zero())
}

/// A marker, an area or a path, as a node of a scene.
pub struct GameNode<'a> {
    pub name: String,
    pub position: Vec3,
    /// The direction that a marker faces.
    pub facing: Option<Vec2>,
    pub data: &'a GameData,
    pub extras: Value,
}

pub fn nodes<'a>(region: &ExportRegion<'a>) -> Vec<GameNode<'a>> {
    let layout = &region.world.parts.layout;
    let mut nodes = Vec::new();
    for marker in &layout.markers {
        if region.holds(marker.town.as_deref(), flat(marker.position)) {
            let mut extras = description(&marker.id, &marker.name, &marker.data);
            extras["shape"] = "marker".into();
            nodes.push(GameNode {
                name: node_name(&marker.name, &marker.id),
                position: marker.position.into(),
                facing: Some(marker.facing.into()),
                data: &marker.data,
                extras,
            });
        }
    }
    for (kind, shapes) in [("area", &layout.areas), ("path", &layout.paths)] {
        for shape in shapes.iter().filter(|shape| region.holds_shape(shape)) {
            let origin = Vec3::from(shape.points[0]);
            let points = shape
                .points
                .iter()
                .map(|&point| rounded(Vec3::from(point) - origin));
            let mut extras = description(&shape.id, &shape.name, &shape.data);
            extras["shape"] = kind.into();
            extras["points"] = points.collect();
            nodes.push(GameNode {
                name: node_name(&shape.name, &shape.id),
                position: origin,
                facing: None,
                data: &shape.data,
                extras,
            });
        }
    }
    nodes
}

/// Adds a root node, with an empty child for each marker, area and path of a region.
pub fn add_nodes(glb: &mut GlbWriter<'_>, region: &ExportRegion<'_>) {
    let mut children = Vec::new();
    for node in nodes(region) {
        let heading = node
            .facing
            .map_or(0.0, |facing| libm::atan2f(facing.x, facing.y));
        let pose = Pose {
            rotation: Quat::from_rotation_y(heading),
            ..Pose::at(node.position)
        };
        children.push(glb.add_described_node(&node.name, None, pose, &[], &node.extras));
    }
    glb.add_root_group("Gameplay", &children);
}

/// Returns the contents of [`FILE`]. `to_engine` converts a point to the engine's axes and units.
pub fn in_engine_axes(layout: &Layout, to_engine: impl Fn(Vec3) -> Vec3) -> Value {
    let placed = |mut entry: Value, position: [f32; 3], [east, south]: [f32; 2]| {
        entry["position"] = rounded(to_engine(position.into()));
        entry["forward"] = forward(position.into(), Vec3::new(east, 0.0, south), &to_engine);
        entry
    };
    let drawn = |shape: &GameShape| {
        let mut entry = description(&shape.id, &shape.name, &shape.data);
        entry["points"] = shape
            .points
            .iter()
            .map(|&point| rounded(to_engine(point.into())))
            .collect();
        entry
    };
    let markers = layout.markers.iter().map(|marker| {
        placed(
            description(&marker.id, &marker.name, &marker.data),
            marker.position,
            marker.facing,
        )
    });
    let objects = layout.tagged_objects().into_iter().map(|object| {
        placed(
            description(object.id, object.name, object.data),
            object.position,
            object.facing,
        )
    });
    json!({
        "markers": Value::from_iter(markers),
        "areas": Value::from_iter(layout.areas.iter().map(drawn)),
        "paths": Value::from_iter(layout.paths.iter().map(drawn)),
        "objects": Value::from_iter(objects),
    })
}
