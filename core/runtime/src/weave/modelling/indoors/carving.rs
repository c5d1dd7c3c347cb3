//! Cuts away whatever the outside of a building draws in its air or in its doorways: the wall
//! between two wings, a low roof that runs into a high wall, the leaf of a door.

use crate::geometry::polygon::Polygon;
use crate::geometry::{Mesh, Prism};
use crate::interior::{Layer, Portal, Shell};
use crate::weave::modelling::plan::Site;
use crate::weave::shapes::{Form, LocalFrame, NO_TINT, PlacedPrimitive, Sink};
use glam::{Mat3A, Vec2, Vec3A};

/// What lies within this of the air's top or bottom is the building's own roof or base, and stays.
const SKIN_M: f32 = 0.003;
/// The ground floor's air reaches this far down, since the lining draws that floor.
const UNDER_FLOOR_M: f32 = 0.01;
/// A doorway is cleared this far out from its wall.
const BEFORE_DOOR_M: f32 = 0.3;
const BEHIND_DOOR_M: f32 = 0.02;

#[derive(Debug, Default)]
pub struct Carver {
    voids: Vec<Prism>,
}

impl Carver {
    pub fn of(shell: &Shell, site: Site, base_y: f32) -> Self {
        let upright = |outline: &Polygon<()>, heights_m| {
            let axes = [site.direction(Vec2::X), site.direction(Vec2::Y), Vec3A::Y];
            Prism::new(
                site.point(Vec2::ZERO, base_y),
                axes,
                outline.clone(),
                heights_m,
            )
        };

        let mut voids = Vec::new();
        let is_alike = |below: &Layer, above: &Layer| !above.is_lowest && below.air == above.air;
        for run in shell.layers.chunk_by(is_alike) {
            let (first, last) = (&run[0], &run[run.len() - 1]);
            let lift_m = if first.is_lowest {
                -UNDER_FLOOR_M
            } else {
                SKIN_M
            };
            voids.push(upright(
                &first.air,
                [first.bottom_m + lift_m, last.top_m - SKIN_M],
            ));
            if !first.over_air.is_empty() {
                let joint_m = [-1.0, 1.0].map(|way| first.bottom_m + way * 2.0 * SKIN_M);
                voids.push(upright(&first.over_air, joint_m));
            }
        }
        let doors = shell.portals.iter().filter(|portal| portal.is_door);
        voids.extend(doors.map(|door| doorway(door, site, base_y)));
        Self { voids }
    }

    #[inline]
    pub fn is_idle(&self) -> bool {
        self.voids.is_empty()
    }

    /// Returns what is left of a primitive, or `None` if it is whole. That has no tint or wear yet.
    pub fn carve(&self, primitive: &PlacedPrimitive<'_>) -> Option<Mesh> {
        if primitive.frame.is_indoors || matches!(primitive.shape.form, Form::Foliage(_)) {
            return None;
        }
        let mut tessellated = Mesh::default();
        let whole = match primitive.surface {
            Some(surface) => surface,
            None if !self.may_touch(primitive) => return None,
            None => {
                let frame = LocalFrame {
                    tint: NO_TINT,
                    ..*primitive.frame
                };
                tessellated.add(&PlacedPrimitive {
                    frame: &frame,
                    ..*primitive
                });
                &tessellated
            }
        };

        let mut left: Option<Mesh> = None;
        for void in &self.voids {
            left = void.cut_from(left.as_ref().unwrap_or(whole)).or(left);
        }
        left
    }

    fn may_touch(&self, primitive: &PlacedPrimitive<'_>) -> bool {
        // These do not keep to their frame.
        if matches!(
            primitive.shape.form,
            Form::Sweep | Form::Prism | Form::Drape
        ) {
            return true;
        }
        let frame = primitive.frame;
        let middle = frame.point(Vec3A::Y * frame.size / 2.0);
        let [x, y, z] = frame.axes;
        let half_sides =
            Mat3A::from_cols(x, y, z) * Mat3A::from_diagonal((frame.size / 2.0).into());
        (self.voids.iter()).any(|void| void.may_touch_frame(middle, half_sides))
    }
}

/// Returns the space in a doorway. It is a hair smaller than the hole, whose sides stay.
fn doorway(door: &Portal, site: Site, base_y: f32) -> Prism {
    let axes = [
        site.direction(door.outward.perp()),
        Vec3A::Y,
        site.direction(door.outward),
    ];
    let middle = Vec2::Y * door.size_m.y / 2.0;
    let shrinking = 1.0 - 2.0 * Vec2::new(SKIN_M, 2.0 * SKIN_M) / door.size_m;
    let ring = door
        .ring
        .iter()
        .map(|&at| middle + (at - middle) * shrinking);
    Prism::new(
        site.point(door.foot, base_y + door.sill_m),
        axes,
        Polygon::through(ring, ()),
        [-door.thickness_m - BEHIND_DOOR_M, BEFORE_DOOR_M],
    )
}
