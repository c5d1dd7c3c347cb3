//! Bakes a frame's tint, grime and the shade of undersides into the colours of vertices.

use super::PlacedPrimitive;
use super::frame::NO_TINT;
use crate::geometry::Mesh;
use glam::Vec3;

/// How much of red, green and blue the thickest grime takes away. What it leaves is earthy.
const GRIME_LOSS: Vec3 = Vec3::new(0.5, 0.54, 0.64);
/// How much of the light a face loses by pointing straight down, at full occlusion.
const UNDERSIDE_LOSS: f32 = 0.5;

/// How weathered the shapes of an instance are.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Wear {
    /// How dirty they are at `floor_y` and below, from 0 to 1.
    pub grime: f32,
    pub floor_y: f32,
    /// How far above the floor the grime has faded out.
    pub reach_m: f32,
    /// How dark undersides, reveals and inner corners are, from 0 to 1.
    pub occlusion: f32,
}

impl Wear {
    #[inline]
    fn factor(&self, height: f32, normal_y: f32) -> Vec3 {
        let nearness = (1.0 - (height - self.floor_y) / self.reach_m).clamp(0.0, 1.0);
        let shade = 1.0 + self.occlusion * UNDERSIDE_LOSS * normal_y.min(0.0);
        (Vec3::ONE - GRIME_LOSS * (self.grime * nearness)) * shade
    }
}

/// Colours the vertices of a primitive, which are those of `mesh` from `first` on.
#[inline]
pub fn bake(primitive: &PlacedPrimitive<'_>, mesh: &mut Mesh, first: usize) {
    if primitive.wear.is_none() && primitive.frame.tint == NO_TINT {
        return;
    }
    let tint = Vec3::from(primitive.frame.tint.map(f32::from)) / f32::from(u8::MAX);
    mesh.colours.resize(mesh.positions.len(), [u8::MAX; 4]);

    let vertices = mesh.positions[first..].iter().zip(&mesh.normals[first..]);
    for (colour, (position, normal)) in mesh.colours[first..].iter_mut().zip(vertices) {
        let factor = match primitive.wear {
            Some(wear) => tint * wear.factor(position[1], normal[1]),
            None => tint,
        };
        for channel in 0..3 {
            colour[channel] = (f32::from(colour[channel]) * factor[channel] + 0.5) as u8;
        }
    }
}
