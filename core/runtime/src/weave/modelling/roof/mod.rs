//! Roofs over any plan. A roof is a list of faces, each of a kind, which a generator then draws,
//! cuts or decorates as it does a wall. Nothing overhangs a party wall.

mod flat;
mod gables;
mod slab;
mod slopes;

use super::face::Face;
use super::plan::Plan;
use crate::weave::language::RoofForm;
use glam::Vec2;

/// The arguments of a `Roof` statement.
pub struct RoofDesign {
    pub form: RoofForm,
    pub pitch_degrees: f32,
    pub overhang_m: f32,
    /// Of the slab, measured upright, or of a parapet.
    pub thickness_m: f32,
    /// A roof that would be higher takes a lower pitch.
    pub max_rise_m: f32,
    /// Whether the ridge runs along the street, and not the long way.
    pub is_broadside: bool,
    pub parapet_m: f32,
    /// The direction of the plan in which a shed roof rises.
    pub uphill: Vec2,
}

/// A roof whose pitch is lower than this is flat.
const MIN_PITCH_DEGREES: f32 = 1.0;

/// Returns the faces of a roof whose walls end at `eaves_y`. It is flat if no slopes fit the plan.
pub fn roof_faces(plan: &Plan, eaves_y: f32, design: &RoofDesign) -> Vec<Face> {
    let slopes = match design.form {
        _ if design.pitch_degrees < MIN_PITCH_DEGREES => None,
        RoofForm::Flat => None,
        RoofForm::Shed => Some(slopes::shed(&plan.polygon, design)),
        RoofForm::Gable | RoofForm::Hip | RoofForm::Mansard => {
            slopes::pitched(&plan.polygon, design)
        }
    };
    match slopes {
        Some(slopes) => slab::faces(plan, &slopes, eaves_y, design.thickness_m),
        None => flat::faces(plan, eaves_y, design),
    }
}
