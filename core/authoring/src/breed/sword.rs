//! The genetic algorithm's fitness test for swords: scores the balance, point and grip of a model
//! that stands upright on its hilt. The criteria are from Figure B of Levasseur's "Procedurally
//! Generated Genetic Keys".
//!
//! Each score is continuous from 0 to 1, so that evolution can improve it gradually.

use super::model::{BredModel, Component};
use super::part_kit::FitnessTest;
use worldloom_runtime::geometry::Bounds;

/// The grip and the centre of mass must lie within this fraction of the length from the bottom.
const HILT_FRACTION: f32 = 1.0 / 3.0;
/// The score that the grip or the centre of mass loses per model length above the hilt.
const HEIGHT_PENALTY: f32 = 3.0;
/// The tip is this fraction of the model, at its top. It is sharp if its width is at most the same
/// fraction of the model's length.
const TIP_FRACTION: f32 = 0.002;
/// The score that a blunt tip loses per model length of its width.
const WIDTH_PENALTY: f32 = 5.0;
/// The score of a blunt tip before that penalty.
const MAX_BLUNT_SCORE: f32 = 0.5;

/// How well a model meets one criterion.
#[derive(Clone, Copy)]
pub struct Criterion {
    pub name: &'static str,
    /// From 0 to 1.
    pub score: f32,
}

/// Scores a model on each of the three criteria.
pub fn criteria(model: &BredModel) -> [Criterion; FitnessTest::Sword.case_count()] {
    let length_m = model.bounds.max.y;
    let criterion = |name, score: f32| Criterion {
        name,
        score: score.clamp(0.0, 1.0),
    };

    [
        criterion("balance", hilt_score(model.mass.centre.y, length_m)),
        criterion("point", sharpness(model, length_m)),
        criterion("grip", grip(model, length_m)),
    ]
}

/// Returns 1 for a height within the hilt, and less the farther the height is above it.
fn hilt_score(height_m: f32, length_m: f32) -> f32 {
    1.0 - HEIGHT_PENALTY * (height_m / length_m - HILT_FRACTION).max(0.0)
}

/// Scores how narrow the top of the model is.
fn sharpness(model: &BredModel, length_m: f32) -> f32 {
    let tip = model
        .corners()
        .filter(|corner| corner.y > length_m * (1.0 - TIP_FRACTION));
    let width_fraction = Bounds::around(tip).map_or(0.0, |tip| tip.size().max_element() / length_m);

    if width_fraction <= TIP_FRACTION {
        1.0
    } else {
        MAX_BLUNT_SCORE - WIDTH_PENALTY * width_fraction
    }
}

/// Scores the grip, which is the model's base component. It must lie within the hilt, and its
/// substance must differ from that of the blade, the component that reaches highest.
fn grip(model: &BredModel, length_m: f32) -> f32 {
    let base = model.base();
    let blade = model
        .components
        .iter()
        .max_by(|a, b| top_m(a).total_cmp(&top_m(b)))
        .unwrap_or(base);

    let substance_score = f32::from(base.substance != blade.substance);
    substance_score * hilt_score(top_m(base), length_m)
}

fn top_m(component: &Component) -> f32 {
    let heights_m = component.corners().map(|corner| corner.y);
    heights_m.fold(0.0, f32::max)
}
