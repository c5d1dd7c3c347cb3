//! Measures how a building looks: its mean colour, and how much of it flickers.

use glam::{Quat, Vec2, Vec3};
use std::collections::HashMap;
use std::f32::consts::FRAC_PI_4;
use worldloom_runtime::{Material, Mesh};

const SIDE_PX: usize = 160;
/// A camera over a town looks down by about this much.
const PITCH_RADIANS: f32 = 0.35;
/// A depth buffer cannot order faces that are nearer to each other than this.
const FIGHTING_GAP_M: f32 = 0.001;
/// Colours that differ by less than this look the same.
const SAME_COLOUR: f32 = 0.02;
/// The weights of a triangle's corners at the points where it is tested.
const SAMPLES: [[f32; 3]; 7] = [
    [0.31, 0.33, 0.36],
    [0.9, 0.04, 0.06],
    [0.06, 0.9, 0.04],
    [0.04, 0.06, 0.9],
    [0.47, 0.46, 0.07],
    [0.07, 0.47, 0.46],
    [0.46, 0.07, 0.47],
];

/// The mean colour of each material with its texture, in sRGB from 0 to 1.
pub struct Paints(Vec<Vec3>);

impl Paints {
    pub fn of(materials: &[Material]) -> Self {
        let mut means_by_pattern = HashMap::new();
        let mut paints = Vec::new();
        for material in materials {
            let texture = means_by_pattern
                .entry(material.pattern.name())
                .or_insert_with(|| {
                    let pixels = material
                        .texture()
                        .map_or(vec![[u8::MAX; 4]], |texture| texture.pixels);
                    pixels.iter().map(|&pixel| unit(pixel)).sum::<Vec3>() / pixels.len() as f32
                });
            paints.push(material.colour.unit() * *texture);
        }
        Self(paints)
    }

    fn of_vertex(&self, mesh: &Mesh, vertex: u32) -> Vec3 {
        self.0[usize::from(mesh.materials[vertex as usize])]
            * unit(mesh.vertex_colour(vertex as usize))
    }

    /// Returns the mean colour of what eight cameras round a mesh see of it, with no light.
    pub fn mean_colour(&self, mesh: &Mesh) -> Vec3 {
        let seen = Vec::from_iter(
            (0..8_u8)
                .flat_map(|eighth| self.pixels_from(mesh, (f32::from(eighth) + 0.3) * FRAC_PI_4)),
        );
        seen.iter().sum::<Vec3>() / seen.len() as f32
    }

    fn pixels_from(&self, mesh: &Mesh, yaw_radians: f32) -> Vec<Vec3> {
        let view = Quat::from_rotation_x(PITCH_RADIANS) * Quat::from_rotation_y(yaw_radians);
        let points = Vec::from_iter(mesh.positions.iter().map(|&point| view * Vec3::from(point)));
        let min = points.iter().copied().fold(Vec3::MAX, Vec3::min);
        let scale =
            (SIDE_PX - 1) as f32 / (points.iter().copied().fold(Vec3::MIN, Vec3::max) - min);

        let mut nearest = vec![(f32::MIN, None); SIDE_PX * SIDE_PX];
        for vertices in mesh.indices.as_chunks::<3>().0 {
            let corners = vertices.map(|vertex| (points[vertex as usize] - min) * scale);
            let [a, b, c] = corners.map(Vec3::truncate);
            let (first, last) = (
                a.min(b).min(c).ceil().as_usizevec2(),
                a.max(b).max(c).as_usizevec2(),
            );
            for y in first.y..=last.y {
                for x in first.x..=last.x {
                    let Some(weights) = weights_in([a, b, c], Vec2::new(x as f32, y as f32)) else {
                        continue;
                    };
                    let depth = weights.dot(Vec3::from(corners.map(|corner| corner.z)));
                    if depth > nearest[y * SIDE_PX + x].0 {
                        let colour = (0..3)
                            .map(|corner| self.of_vertex(mesh, vertices[corner]) * weights[corner])
                            .sum();
                        nearest[y * SIDE_PX + x] = (depth, Some(colour));
                    }
                }
            }
        }
        nearest
            .into_iter()
            .filter_map(|(_, colour)| colour)
            .collect()
    }

    /// Returns the share of a mesh's area where two faces of different colours lie on each other in
    /// plain view, and one such place.
    pub fn flicker(&self, mesh: &Mesh) -> (f32, Option<Vec3>) {
        let triangles = Vec::from_iter(mesh.triangles());
        let crosses = Vec::from_iter(triangles.iter().map(|&[a, b, c]| (b - a).cross(c - a)));
        let colour = |triangle: usize| self.of_vertex(mesh, mesh.indices[3 * triangle]);
        let mut by_normal: HashMap<[i32; 3], Vec<usize>> = HashMap::new();
        for (triangle, cross) in crosses.iter().enumerate() {
            by_normal
                .entry((cross.normalize() * 50.0).round().as_ivec3().into())
                .or_default()
                .push(triangle);
        }

        let (mut flickering, mut place) = (0.0, None);
        for (own, corners) in triangles.iter().enumerate() {
            let normal = crosses[own].normalize();
            let (right, up) = normal.any_orthonormal_pair();
            let flat = |point: Vec3| Vec2::new(point.dot(right), point.dot(up));
            let mut rivals = by_normal[&(normal * 50.0).round().as_ivec3().to_array()].clone();
            rivals.retain(|&other| {
                normal.dot(triangles[other][0] - corners[0]).abs() < FIGHTING_GAP_M
                    && (colour(other) - colour(own)).abs().max_element() > SAME_COLOUR / 2.0
            });

            for weights in SAMPLES {
                let point: Vec3 = (0..3).map(|corner| corners[corner] * weights[corner]).sum();
                let is_on = |&other: &usize| {
                    weights_in(triangles[other].map(flat), flat(point))
                        .is_some_and(|weights| weights.min_element() > 1e-3)
                };
                if rivals.iter().any(is_on) && is_in_view(mesh, point, normal) {
                    flickering += crosses[own].length() / SAMPLES.len() as f32;
                    place = Some(point);
                }
            }
        }
        (
            flickering / crosses.iter().map(|cross| cross.length()).sum::<f32>(),
            place,
        )
    }
}

fn unit([red, green, blue, _]: [u8; 4]) -> Vec3 {
    Vec3::from([red, green, blue].map(f32::from)) / f32::from(u8::MAX)
}

/// Returns the weights of an anticlockwise triangle's corners at a point, if the point is inside.
fn weights_in([a, b, c]: [Vec2; 3], point: Vec2) -> Option<Vec3> {
    let areas =
        Vec3::from([(b, c), (c, a), (a, b)].map(|(from, to)| (to - from).perp_dot(point - from)));
    (areas.min_element() >= 0.0 && areas.element_sum() > 0.0).then(|| areas / areas.element_sum())
}

/// Returns whether a camera that is somewhat above a point, and far off, can see it.
fn is_in_view(mesh: &Mesh, point: Vec3, normal: Vec3) -> bool {
    const FAR_M: f32 = 150.0;
    (0..8_u8).any(|eighth| {
        let outwards = Quat::from_rotation_y((f32::from(eighth) + 0.3) * FRAC_PI_4)
            * Vec3::new(0.0, 0.5, 1.0).normalize();
        let hit = || mesh.cast_ray(point + outwards * FAR_M, -outwards);
        outwards.dot(normal) > 0.1 && hit().is_none_or(|hit| hit.distance > FAR_M - 0.01)
    })
}
