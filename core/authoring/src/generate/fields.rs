//! A patchwork of fields round each town, on the gentle ground that its streets and the roads leave.

use super::land::BuildableLand;
use crate::project::Plan;
use glam::Vec2;
use worldloom_runtime::geometry::{Buckets, HeightField, Key, OrientedRect, noise, smoothstep};
use worldloom_runtime::world::layout::Crop;

/// A furlong is shared out in strips.
const FURLONG_M: Vec2 = Vec2::new(62.0, 50.0);
const HEADLAND_M: f32 = 2.5;
const STEEPEST: f32 = 0.3;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Field {
    pub outline: OrientedRect,
    pub crop: Crop,
    pub key: Key,
}

/// `taken` holds all that stands in the world, and gains the fields.
pub fn around(
    realm: BuildableLand<'_>,
    ground: &HeightField,
    plan: &Plan,
    key: Key,
    taken: &mut Buckets<OrientedRect>,
) -> Vec<Field> {
    let (reach_m, mut fields) = (1.25 * plan.radius_m + 115.0, Vec::new());
    let (count, axis) = ((reach_m / FURLONG_M).ceil().as_ivec2(), plan.squares[0]);
    let is_arable = |at_m: Vec2| {
        realm.land.is_dry(at_m)
            && !realm.is_forbidden(at_m)
            && ground.gradient(at_m, 5.0).length() < STEEPEST
            && ground.height_at(at_m) > realm.land.sea_level_m + 2.5
    };
    let walled_m = plan
        .walls
        .iter()
        .flatten()
        .map(|tower| tower.distance(plan.centre_m))
        .reduce(f32::min);
    for (column, row) in
        (-count.y..=count.y).flat_map(|row| (-count.x..=count.x).map(move |column| (column, row)))
    {
        let (key, shift) = (
            key.label("fields").cell(column, row),
            key.with(row as u64).unit() - 0.5,
        );
        let centre = axis.point(Vec2::new(column as f32 + shift, row as f32) * FURLONG_M);
        let nearness = smoothstep(
            reach_m + 30.0,
            reach_m - 90.0,
            centre.distance(plan.centre_m),
        );
        if nearness * (0.9 + 1.6 * noise::gradient(realm.land.key, centre / 170.0)) < 0.45
            || centre.distance(plan.centre_m) < walled_m.unwrap_or(0.45 * plan.radius_m)
        {
            continue;
        }
        let is_turned = key.label("turned").unit() < 0.5;
        let (facing, size) = if is_turned {
            (axis.right(), Vec2::new(FURLONG_M.y, FURLONG_M.x))
        } else {
            (axis.facing, FURLONG_M)
        };
        let (furlong, strips) = (
            OrientedRect {
                centre,
                facing,
                size,
            },
            1 + key.label("strips").below(3),
        );
        for strip in 0..strips {
            let (key, across_m) = (
                key.with(strip as u64),
                ((strip as f32 + 0.5) / strips as f32 - 0.5) * size.x,
            );
            // A strip that does not fit whole is tried without either end.
            let trimmed =
                [(1.0, 0.0), (0.6, 0.2), (0.6, -0.2)]
                    .into_iter()
                    .map(|(length, along)| OrientedRect {
                        centre: furlong.point(Vec2::new(across_m, along * size.y)),
                        size: size * Vec2::new(1.0 / strips as f32, length) - HEADLAND_M,
                        facing,
                    });
            let fits = |outline: &OrientedRect| {
                let mut places = (0..25).map(|at| {
                    outline.point(
                        (Vec2::new((at % 5) as f32, (at / 5) as f32) / 4.0 - 0.5) * outline.size,
                    )
                });
                !taken.overlaps(&outline.grown(1.0)) && places.all(is_arable)
            };
            if let Some(outline) = trimmed.into_iter().find(fits) {
                taken.add(outline);
                let crop = [
                    Crop::Wheat,
                    Crop::Wheat,
                    Crop::Greens,
                    Crop::Ploughed,
                    Crop::Hay,
                    Crop::Hay,
                ][key.label("crop").below(6)];
                fields.push(Field { outline, crop, key });
            }
        }
    }
    fields
}
