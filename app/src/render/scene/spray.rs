//! Finds the falls of a world's rivers, and puts puffs of spray at their feet.

use glam::{Vec3, Vec3Swizzles};
use worldloom_runtime::RiverInfo;

/// A stretch of river is part of a fall if it drops more than this for each metre.
const FALL_GRADIENT: f32 = 0.6;
const MIN_DROP_M: f32 = 2.5;
/// A puff's radius is this share of the river's width, and this much for each root of the drop.
const RADIUS_PER_WIDTH: f32 = 0.55;
const RADIUS_PER_ROOT_DROP: f32 = 0.9;
/// Each puff is this far up the fall, and has this share of the full radius.
const PUFFS: [(f32, f32); 4] = [(0.0, 1.0), (0.03, 0.7), (0.14, 0.8), (0.35, 0.6)];

pub struct Puff {
    pub centre: Vec3,
    pub radius_m: f32,
}

pub fn puffs_of(river: &RiverInfo<'_>) -> Vec<Puff> {
    let mut puffs = Vec::new();
    let mut lip: Option<Vec3> = None;
    for (index, (&point, width_m)) in river.points.iter().zip(river.widths_m).enumerate() {
        let here = Vec3::from(point);
        let next = river
            .points
            .get(index + 1)
            .map_or(here, |&next| next.into());
        if here.y - next.y > FALL_GRADIENT * here.xz().distance(next.xz()) {
            lip.get_or_insert(here);
        } else if let Some(lip) = lip.take()
            && lip.y - here.y >= MIN_DROP_M
        {
            let radius_m =
                RADIUS_PER_WIDTH * width_m + RADIUS_PER_ROOT_DROP * (lip.y - here.y).sqrt();
            puffs.extend(PUFFS.map(|(up_fall, share)| Puff {
                centre: here.lerp(lip, up_fall) + Vec3::Y * radius_m * share / 3.0,
                radius_m: radius_m * share,
            }));
        }
    }
    puffs
}
