//! Lays out a town's main streets. Each leaves a side of the central square, and leads either to
//! the port, or past a landmark and on to the rim, the circle that encloses the town.

use super::draft::TownDraft;
use super::street_router::{CELL_M, StreetRouter};
use super::{growth, landmarks, port, street_rules};
use crate::generate::ways::merge_close_points;
use crate::project::Roadway;
use glam::Vec2;
use worldloom_runtime::geometry::polyline;
use worldloom_runtime::world::layout::StreetKind;

const MIN_STREETS: usize = 2;
/// A town gets one more main street for each of these radii that it exceeds, and one for a port.
const EXTRA_STREET_RADII_M: [f32; 2] = [55.0, 110.0];
/// How far a main street runs straight out of the square.
const STUB_M: f32 = 12.0;
/// How far a street's course may turn from straight out.
const MAX_VEER_RAD: f32 = 0.35;
/// Distances towards the port are compared in whole centimetres.
const CM_PER_M: f32 = 100.0;

const MIN_SEGMENT_M: f32 = 0.5;
/// A little over a cell, so that a step to the next node stays one segment.
const MAX_SEGMENT_M: f32 = CELL_M + 0.5;
const RELAXING_PASSES: usize = 5;

/// Where a main street leaves the central square.
#[derive(Clone, Copy)]
struct StreetStart {
    position: Vec2,
    heading: Vec2,
}

/// The starts at the front, right, left and back, in fractions of the square's size to its right
/// and front. They are off centre, so that no street runs straight across the square.
const STREET_STARTS: [StreetStart; 4] = [
    StreetStart {
        position: Vec2::new(0.12, 0.5),
        heading: Vec2::Y,
    },
    StreetStart {
        position: Vec2::new(0.5, -0.2),
        heading: Vec2::X,
    },
    StreetStart {
        position: Vec2::new(-0.5, 0.2),
        heading: Vec2::NEG_X,
    },
    StreetStart {
        position: Vec2::new(-0.38, -0.5),
        heading: Vec2::NEG_Y,
    },
];

/// Lays the main streets, with the port and the landmarks that they lead to.
pub fn lay(draft: &mut TownDraft) {
    let mut router = StreetRouter::new(draft);
    let jetty = port::find_jetty(draft);
    let starts = starts(draft, jetty.as_ref());
    let mut landmark_sites = Vec::new();

    for (index, start) in starts.iter().enumerate() {
        let mut line = vec![start.position, start.position + start.heading * STUB_M];
        if let Some(jetty) = &jetty
            && start_towards(draft, &starts, jetty.points[0]) == Some(index)
            && router.lead_to(&mut line, jetty.points[0])
        {
            add_routed_street(draft, &mut router, line);
            port::add(draft, jetty.clone());
            continue;
        }

        let key = draft.plot.key.with(index as u64);
        let veer = Vec2::from_angle(key.between(-MAX_VEER_RAD, MAX_VEER_RAD));
        let course = veer.rotate(start.heading);
        if let Some(site) = landmarks::next_site(draft, course, &landmark_sites)
            && router.lead_to(&mut line, site)
        {
            landmark_sites.push(site);
        }
        if let Some(exit) = router.lead_out(draft, &mut line, course) {
            draft.plan.exits.push(exit);
        }

        let was_routed = line.len() > 2;
        if was_routed {
            add_routed_street(draft, &mut router, line);
        } else {
            growth::grow_street(draft, StreetKind::Main, start.position, start.heading);
        }
    }

    landmarks::shrink_hall_if_cut(draft);
    // The landmarks are numbered from 1, because landmark 0 is the hall.
    for (site, landmark) in landmark_sites.into_iter().zip(1..) {
        landmarks::place(draft, site, landmark);
    }
}

/// Returns the street starts that this town uses, in world metres. Each is a metre inside the
/// square.
fn starts(draft: &TownDraft, jetty: Option<&Roadway>) -> Vec<StreetStart> {
    let for_size = EXTRA_STREET_RADII_M
        .into_iter()
        .filter(|&radius_m| draft.plot.radius_m > radius_m)
        .count();
    let count = MIN_STREETS + for_size + usize::from(jetty.is_some());
    // With only two streets, skip the front start: right and left make one through street.
    let skipped = usize::from(count == 2);

    let square = draft.central_square();
    let mut starts = Vec::new();
    for local in STREET_STARTS.into_iter().skip(skipped).take(count) {
        let heading = square.point(local.heading) - square.centre;
        let position = square.point(local.position * square.size) - heading;
        starts.push(StreetStart { position, heading });
    }
    starts
}

/// Returns the index of the street start that most nearly faces a position.
fn start_towards(draft: &TownDraft, starts: &[StreetStart], position: Vec2) -> Option<usize> {
    let offset_m = position - draft.central_square().centre;
    (0..starts.len()).max_by_key(|&index| (starts[index].heading.dot(offset_m) * CM_PER_M) as i32)
}

/// Smooths a routed line, adds it as a main street, and keeps later ones away from it.
fn add_routed_street(draft: &mut TownDraft, router: &mut StreetRouter, mut line: Vec<Vec2>) {
    merge_close_points(&mut line, MIN_SEGMENT_M);
    let mut points = polyline::subdivided(&line, MAX_SEGMENT_M);
    polyline::relax(&mut points[1..], RELAXING_PASSES);

    for &position in &points {
        if position.distance(line[0]) > STUB_M {
            router.keep_away_from(draft, position);
        }
    }
    let width_m = street_rules::width_m(draft, StreetKind::Main);
    draft.add_street(StreetKind::Main, width_m, points);
}
