//! Lights a thumbnail: ambient light, and one lamp with a shadow map and a Blinn-Phong highlight.

use super::raster::{Fragment, VisibilityBuffer};
use super::{ColouredTriangle, OrthographicCamera};
use glam::{Quat, USizeVec2, Vec3, Vec3Swizzles};

/// The direction to the light, in view space: to the upper left, and towards the viewer.
const TO_LIGHT: Vec3 = Vec3::new(-0.48, 0.6, 0.64);
const LIGHT_COLOUR: Vec3 = Vec3::new(0.95, 0.88, 0.76);

const AMBIENT_COLOUR: Vec3 = Vec3::new(0.24, 0.26, 0.32);
/// How much more ambient light a surface gets for facing up, and for facing the viewer.
const AMBIENT_FROM_ABOVE: f32 = 0.45;
const AMBIENT_FROM_FRONT: f32 = 0.3;

const HIGHLIGHT_STRENGTH: f32 = 0.22;
const HIGHLIGHT_EXPONENT: i32 = 24;

const SHADOW_MAP_SIDE_PX: usize = 512;
/// Keeps a surface from shadowing itself. More is added the more it slopes away from the light.
const SHADOW_BIAS_PX: f32 = 1.5;
const MIN_BIAS_COSINE: f32 = 0.1;

/// Gives the colour of each fragment of one model, seen through one camera.
pub struct Shader<'a> {
    triangles: &'a [ColouredTriangle],
    view_from_world: Quat,
    /// Halfway between the directions to the light and to the viewer.
    half_vector: Vec3,
    light_camera: OrthographicCamera,
    shadow_map: VisibilityBuffer,
}

impl<'a> Shader<'a> {
    pub fn new(camera: &OrthographicCamera, triangles: &'a [ColouredTriangle]) -> Self {
        let light_camera = OrthographicCamera::fitting(
            triangles.iter().flat_map(|triangle| triangle.corners),
            Quat::from_rotation_arc(TO_LIGHT, Vec3::Z) * camera.view_from_world,
            USizeVec2::splat(SHADOW_MAP_SIDE_PX),
        );
        Self {
            triangles,
            view_from_world: camera.view_from_world,
            half_vector: (TO_LIGHT + Vec3::Z).normalize(),
            light_camera,
            shadow_map: VisibilityBuffer::new(&light_camera, triangles),
        }
    }

    /// Returns a fragment's colour in sRGB from 0 to 1, or `None` if the fragment sees no triangle.
    pub fn shade(&self, fragment: &Fragment) -> Option<Vec3> {
        let triangle = &self.triangles[fragment.triangle? as usize];
        let colour = triangle.colour.unit();
        if triangle.glows {
            return Some(colour);
        }

        let world_normal = fragment.interpolate(triangle.normals);
        let normal = (self.view_from_world * world_normal).normalize_or(Vec3::Z);
        let cosine = normal.dot(TO_LIGHT).max(0.0);
        let lit = self.lit_fraction(fragment.interpolate(triangle.corners), cosine);

        let ambient = 1.0 + AMBIENT_FROM_ABOVE * normal.y + AMBIENT_FROM_FRONT * normal.z;
        let light = AMBIENT_COLOUR * ambient + LIGHT_COLOUR * cosine * lit;
        let alignment = normal.dot(self.half_vector).max(0.0);
        let highlight = HIGHLIGHT_STRENGTH * lit * alignment.powi(HIGHLIGHT_EXPONENT);

        // A square and a square root approximate the sRGB curve.
        let linear = colour * colour * light + highlight;
        Some(linear.min(Vec3::ONE).map(f32::sqrt))
    }

    /// Returns the lit fraction of the four nearest shadow map texels. `cosine` is the cosine of
    /// the angle between the surface's normal and the light.
    fn lit_fraction(&self, point: Vec3, cosine: f32) -> f32 {
        // Depth is in pixels and grows towards the light, so a lesser depth is farther from it.
        let from_light = self.light_camera.project(point);
        let biased_depth =
            from_light.z + SHADOW_BIAS_PX + SHADOW_BIAS_PX / cosine.max(MIN_BIAS_COSINE);
        let first = from_light
            .xy()
            .as_usizevec2()
            .min(USizeVec2::splat(SHADOW_MAP_SIDE_PX - 2));

        let mut lit_texels = 0.0;
        for y in [first.y, first.y + 1] {
            for blocker in &self.shadow_map.row(y)[first.x..first.x + 2] {
                if blocker.depth < biased_depth {
                    lit_texels += 1.0;
                }
            }
        }
        lit_texels / 4.0
    }
}
