//! The sword test: the criteria of Levasseur's Figure B, for a model that stands on its hilt.
//!
//! Each criterion is met to a degree from 0 to 1, so that evolution has a slope to climb.

use super::model::{BredModel, Component};
use super::part_kit::FitnessTest;
use worldloom_runtime::geometry::Bounds;

/// The grip and the centre of mass must lie within this share of the length from the bottom.
const HILT_SHARE: f32 = 1.0 / 3.0;
/// What they lose for each whole length by which they lie higher.
const HEIGHT_PENALTY: f32 = 3.0;
/// The tip is this share of the length, and is sharp if it is no broader.
const TIP_SHARE: f32 = 0.002;
/// What a blunt tip loses for each whole length of its breadth.
const BREADTH_PENALTY: f32 = 5.0;

/// How well a model meets one criterion.
#[derive(Clone, Copy)]
pub struct Criterion {
    pub name: &'static str,
    /// From 0 to 1.
    pub score: f32,
}

pub fn criteria(model: &BredModel) -> [Criterion; FitnessTest::Sword.case_count()] {
    let length_m = model.bounds.max.y;
    let criterion = |name, score: f32| Criterion {
        name,
        score: score.clamp(0.0, 1.0),
    };

    [
        criterion("balance", lowness(model.mass.centre.y, length_m)),
        criterion("point", sharpness(model, length_m)),
        criterion("grip", grip(model, length_m)),
    ]
}

/// 1 for a height within the hilt, and less for one above it.
fn lowness(height_m: f32, length_m: f32) -> f32 {
    1.0 - HEIGHT_PENALTY * (height_m / length_m - HILT_SHARE).max(0.0)
}

fn sharpness(model: &BredModel, length_m: f32) -> f32 {
    let tip = model
        .corners()
        .filter(|corner| corner.y > length_m * (1.0 - TIP_SHARE));
    let breadth = Bounds::around(tip).map_or(0.0, |tip| tip.size().max_element() / length_m);

    if breadth <= TIP_SHARE {
        1.0
    } else {
        0.5 - BREADTH_PENALTY * breadth
    }
}

/// The base is what is held. It must lie within the hilt, and be of another substance than the
/// blade, which is the component that reaches highest.
fn grip(model: &BredModel, length_m: f32) -> f32 {
    let base = &model.components[0];
    let blade = model
        .components
        .iter()
        .max_by(|a, b| top_m(a).total_cmp(&top_m(b)))
        .unwrap_or(base);

    f32::from(base.substance != blade.substance) * lowness(top_m(base), length_m)
}

fn top_m(component: &Component) -> f32 {
    let heights_m = component.corners().map(|corner| corner.y);
    heights_m.fold(0.0, f32::max)
}
