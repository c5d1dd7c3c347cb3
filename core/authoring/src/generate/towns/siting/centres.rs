//! Fits a project's communities to a land that they were not made for, by moving their centres to
//! where towns can stand.

use super::survey::{MIN_APPEAL, SiteCandidate, Survey, appeal};
use crate::generate::land::Land;
use crate::project::Growth;
use glam::Vec2;
use worldloom_runtime::world::Community;

/// A chief centre stays where it is only if it has more appeal than this.
const FIT_APPEAL: f32 = 2.0 * MIN_APPEAL;
/// Two chief centres crowd each other within this share of the world.
const SPACING: f32 = 0.25;
/// The appeal that it is worth giving up to move a centre by one spacing less.
const MOVE_PENALTY: f32 = 0.75;
/// The appeal that it is worth giving up not to share another community's place.
const CROWDING_PENALTY: f32 = 4.0;
/// A moved centre is rounded to so many steps across the world, to keep its file tidy.
const ROUNDING_STEPS: f32 = 1e4;

/// Moves each chief centre that is no place for a town, or is crowded by an earlier community's, to
/// a good place nearby. A community that is moved loses those other centres that are not dry.
pub fn move_unfit_centres(land: &Land, communities: &mut [Community<Growth>]) {
    let size_m = land.field.size_m;
    let spacing_m = size_m.max_element() * SPACING;
    let survey = Survey::of(land);

    let mut settled_m = Vec::new();
    for community in communities {
        let centres = &mut community.growth.centres;
        let centre_m = centres[0] * size_m;
        let crowding_at = |at_m| crowding(at_m, &settled_m, spacing_m);
        let score = |candidate: &SiteCandidate| {
            candidate.appeal
                - MOVE_PENALTY * candidate.centre_m.distance(centre_m) / spacing_m
                - CROWDING_PENALTY * crowding_at(candidate.centre_m)
        };

        let is_unfit = appeal(land, centre_m) <= FIT_APPEAL || crowding_at(centre_m) > 0.0;
        let candidates = survey.candidates.iter();
        if is_unfit && let Some(best) = candidates.max_by(|a, b| score(a).total_cmp(&score(b))) {
            let chief = (best.centre_m / size_m * ROUNDING_STEPS).round() / ROUNDING_STEPS;
            centres[0] = chief;
            centres.retain(|&centre| centre == chief || land.is_dry(centre * size_m));
        }
        settled_m.push(centres[0] * size_m);
    }
}

/// 1 at one of the `others`, falling to 0 at `spacing_m` from the nearest.
fn crowding(at_m: Vec2, others_m: &[Vec2], spacing_m: f32) -> f32 {
    let distances_m = others_m.iter().map(|&other| at_m.distance(other));
    1.0 - distances_m.fold(spacing_m, f32::min) / spacing_m
}
