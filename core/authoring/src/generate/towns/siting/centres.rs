//! Adapts a project's communities to a new terrain, by moving their centres to where towns can
//! stand. A centre is a point from which a community's influence spreads, and the main centre is
//! the first in its list.

use super::survey::{MIN_SUITABILITY, SiteCandidate, SiteSurvey, suitability};
use crate::generate::land::Land;
use crate::project::Growth;
use glam::Vec2;
use worldloom_runtime::world::Community;

/// A main centre stays where it is only if its suitability for a town exceeds this.
const MIN_SUITABILITY_TO_STAY: f32 = 2.0 * MIN_SUITABILITY;
/// Two main centres crowd each other within this fraction of the world's longer side.
const SPACING: f32 = 0.25;
/// The penalty on a candidate's score for each `SPACING` that the centre would move.
const MOVE_PENALTY: f32 = 0.75;
/// The penalty on a candidate's score for lying exactly on another community's centre.
const CROWDING_PENALTY: f32 = 4.0;
/// A moved centre is rounded to this many steps across the world, to keep the project file tidy.
const ROUNDING_STEPS: f32 = 1e4;

/// Moves each main centre that cannot hold a town, or is crowded by an earlier community's, to a
/// good position nearby. A community that is moved loses any other centres that are not on dry
/// land.
pub fn move_unfit_centres(land: &Land, communities: &mut [Community<Growth>]) {
    let size_m = land.field.size_m;
    let spacing_m = size_m.max_element() * SPACING;
    let survey = SiteSurvey::of(land);

    let mut placed_m = Vec::new();
    for community in communities {
        let centres = &mut community.growth.centres;
        let centre_m = centres[0] * size_m;
        let crowding_at = |at_m| crowding(at_m, &placed_m, spacing_m);
        let score = |candidate: &SiteCandidate| {
            candidate.suitability
                - MOVE_PENALTY * candidate.centre_m.distance(centre_m) / spacing_m
                - CROWDING_PENALTY * crowding_at(candidate.centre_m)
        };

        let is_unfit =
            suitability(land, centre_m) <= MIN_SUITABILITY_TO_STAY || crowding_at(centre_m) > 0.0;
        let candidates = survey.candidates.iter();
        if is_unfit && let Some(best) = candidates.max_by(|a, b| score(a).total_cmp(&score(b))) {
            let main_centre = (best.centre_m / size_m * ROUNDING_STEPS).round() / ROUNDING_STEPS;
            centres[0] = main_centre;
            centres.retain(|&centre| centre == main_centre || land.is_dry(centre * size_m));
        }
        placed_m.push(centres[0] * size_m);
    }
}

/// Returns 1 at one of `others_m`, falling to 0 at `spacing_m` from the nearest.
fn crowding(at_m: Vec2, others_m: &[Vec2], spacing_m: f32) -> f32 {
    let distances_m = others_m.iter().map(|&other| at_m.distance(other));
    1.0 - distances_m.fold(spacing_m, f32::min) / spacing_m
}
