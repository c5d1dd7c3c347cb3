//! Draws a translucent copy of a model where a click would put it, on the map or in 3D.

use super::model::Model;
use crate::canvas::ToolContext;
use crate::ui::theme;
use egui::{Color32, Mesh, Shape};
use glam::{Quat, Vec2, Vec3, Vec3Swizzles};
use worldloom_runtime::geometry::OrientedRect;

const OPACITY: f32 = 0.6;
const TOWARDS_LIGHT: Vec3 = Vec3::new(-0.48, 0.8, -0.36);
/// The brightness of a face that is turned away from the light.
const SHADE: f32 = 0.55;
const OUTLINE_WIDTH: f32 = 1.0;

pub fn draw(model: &Model, at_m: Vec2, turn_degrees: f32, context: &ToolContext<'_>) {
    let surface = context.surface;
    let foot = context.world.parts.ground.point_at(at_m);
    let rotation = Quat::from_rotation_y(turn_degrees.to_radians());

    let mut faces = Vec::new();
    for triangle in &model.ghost {
        let corners = triangle
            .corners
            .map(|corner| foot + rotation * corner.with_y(corner.y.max(0.0)));
        let normal = (corners[1] - corners[0])
            .cross(corners[2] - corners[0])
            .normalize_or_zero();
        let middle = corners.iter().sum::<Vec3>() / 3.0;
        // The map looks straight down, so there the highest face is the nearest.
        let (towards_eye, distance_m) = surface.eye().map_or((Vec3::Y, -middle.y), |eye| {
            (eye - middle, eye.distance(middle))
        });
        if normal.dot(towards_eye) > 0.0
            && let [Some(a), Some(b), Some(c)] = corners.map(|corner| surface.project(corner))
        {
            let light = SHADE + (1.0 - SHADE) * normal.dot(TOWARDS_LIGHT).max(0.0);
            let colour = theme::colour(triangle.colour).lerp_to_gamma(Color32::BLACK, 1.0 - light);
            faces.push((distance_m, [a, b, c], colour.gamma_multiply(OPACITY)));
        }
    }
    faces.sort_by(|a, b| b.0.total_cmp(&a.0));

    let mut mesh = Mesh::default();
    for (_, corners, colour) in faces {
        let first = mesh.vertices.len() as u32;
        for corner in corners {
            mesh.colored_vertex(corner, colour);
        }
        mesh.add_triangle(first, first + 1, first + 2);
    }
    if let Some(bounds) = model.bounds {
        let footprint = OrientedRect {
            centre: at_m + (rotation * bounds.centre()).xz(),
            facing: (rotation * Vec3::Z).xz(),
            size: bounds.size().xz(),
        };
        surface.draw_line(footprint.ring(), OUTLINE_WIDTH, Color32::WHITE);
    }
    surface.painter.add(Shape::mesh(mesh));
}
