//! Bakes a frame's tint, grime and the shade of undersides into the colours of vertices.

use super::PlacedPrimitive;
use super::frame::NO_TINT;
use crate::geometry::Mesh;
use glam::{IVec4, Vec4};

/// How much of red, green and blue the thickest grime takes away. What it leaves is earthy.
const GRIME_LOSS: Vec4 = Vec4::new(0.5, 0.54, 0.64, 0.0);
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
    const NONE: Self = Self {
        grime: 0.0,
        floor_y: 0.0,
        reach_m: 1.0,
        occlusion: 0.0,
    };

    #[inline(always)]
    fn factor(&self, height: f32, normal_y: f32) -> Vec4 {
        let nearness = (1.0 - (height - self.floor_y) / self.reach_m).clamp(0.0, 1.0);
        let downwards = if normal_y < 0.0 { normal_y } else { 0.0 };
        let shade = 1.0 + self.occlusion * UNDERSIDE_LOSS * downwards;
        ((Vec4::ONE - GRIME_LOSS * (self.grime * nearness)) * shade).with_w(1.0)
    }
}

/// Colours the vertices of a primitive, which are those of `mesh` from `first` on.
#[inline]
pub fn bake(primitive: &PlacedPrimitive<'_>, mesh: &mut Mesh, first: usize) {
    if primitive.wear.is_none() && primitive.frame.tint == NO_TINT {
        return;
    }
    let [red, green, blue] = primitive.frame.tint;
    let tint = channels_of([red, green, blue, u8::MAX]) / f32::from(u8::MAX);
    let wear = primitive.wear.unwrap_or(&Wear::NONE);
    mesh.colours.resize(mesh.positions.len(), [u8::MAX; 4]);

    let vertices = mesh.positions[first..].iter().zip(&mesh.normals[first..]);
    for (colour, (position, normal)) in mesh.colours[first..].iter_mut().zip(vertices) {
        let factor = tint * wear.factor(position[1], normal[1]);
        *colour = whole_bytes(channels_of(*colour) * factor + 0.5);
    }
}

#[inline(always)]
fn channels_of([red, green, blue, alpha]: [u8; 4]) -> Vec4 {
    IVec4::new(red.into(), green.into(), blue.into(), alpha.into()).as_vec4()
}

/// Drops the fractions of four numbers, all at once.
#[inline(always)]
fn whole_bytes(channels: Vec4) -> [u8; 4] {
    let greatest = Vec4::splat(u8::MAX.into());
    let channels = Vec4::select(channels.cmpgt(Vec4::ZERO), channels, Vec4::ZERO).min(greatest);
    // SAFETY: each is from 0 to 255, and NaN has failed the comparison.
    let byte = |channel: f32| unsafe { channel.to_int_unchecked::<i32>() as u8 };
    [
        byte(channels.x),
        byte(channels.y),
        byte(channels.z),
        byte(channels.w),
    ]
}
