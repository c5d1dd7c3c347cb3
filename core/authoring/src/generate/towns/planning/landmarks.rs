//! Places a town's main buildings: the hall on the central square, and further landmarks along the
//! main streets. The town's style decides later what each of them is.

use super::draft::TownDraft;
use super::lots::{self, ON_A_SQUARE, SETBACK_M};
use super::outliers;
use crate::generate::towns::planned::CENTRAL_SQUARE;
use crate::generate::ways::strips;
use glam::Vec2;
use worldloom_runtime::geometry::OrientedRect;

/// The hall's index among a style's landmarks.
const HALL: u8 = 0;
/// The hall's width and depth are the base size plus these fractions of the square's width.
const HALL_BASE_SIZE_M: Vec2 = Vec2::new(3.0, 7.0);
const HALL_SIZE_FRACTIONS: Vec2 = Vec2::new(0.26, 0.46);
/// The hall is offset to the right by this fraction of the square's width, to clear the back
/// street.
const HALL_OFFSET_FRACTION: f32 = 0.16;
/// The scale of the hall's width and depth if a street cuts its corner.
const SHRUNK_HALL_SCALE: Vec2 = Vec2::new(0.85, 0.7);
/// The rotations, as (cos, sin), that are applied to the square cumulatively until the hall fits.
const SQUARE_TURNS: [Vec2; 4] = [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y];

/// A town has a landmark besides its hall above this radius, and one more for each further
/// `RADIUS_PER_LANDMARK_M`.
const FIRST_LANDMARK_RADIUS_M: f32 = 90.0;
const RADIUS_PER_LANDMARK_M: f32 = 45.0;
const SITE_ATTEMPTS: u64 = 8;
/// A site lies within a fan of this angle, around the direction of its main street.
const SITE_FAN_RAD: f32 = 0.6;
/// A site's distance from the centre is the base plus a random fraction of the town's radius.
const SITE_BASE_DISTANCE_M: f32 = 25.0;
const SITE_MIN_FRACTION: f32 = 0.3;
const SITE_FRACTION_SPREAD: f32 = 0.25;
/// The side of the buildable square that a site needs.
const SITE_SIDE_M: f32 = 34.0;
const SITE_MAX_SLOPE: f32 = 0.3;
/// The minimum distance between two sites, as a fraction of the town's radius.
const SITE_SPACING_FRACTION: f32 = 0.45;

/// A landmark has this size times a scale, which rises with the town's radius up to the limit.
const SIZE_M: Vec2 = Vec2::new(10.0, 18.0);
const BASE_SCALE: f32 = 0.85;
const RADIUS_PER_SCALE_M: f32 = 700.0;
const MAX_SCALING_RADIUS_M: f32 = 350.0;

/// How far from a landmark's site to search for the street that it will face.
const STREET_REACH_M: f32 = 20.0;
/// A forecourt is this much wider than its landmark, and its centre is this far from the street's
/// centre line.
const FORECOURT_EXTRA_WIDTH_M: f32 = 10.0;
const FORECOURT_OFFSET_M: f32 = 4.0;
const FORECOURT_DEPTH_M: f32 = 17.0;
const FORECOURT_MAX_SLOPE: f32 = 0.35;
const FORECOURT_CLEARANCE_M: f32 = 4.0;

/// If there is no room for a forecourt, this many random positions are tried in a square of this
/// side around the site.
const FALLBACK_ATTEMPTS: u64 = 40;
const FALLBACK_SIDE_M: f32 = 110.0;

/// Places the hall at the back of the central square, turning the square until it fits.
pub fn place_hall(draft: &mut TownDraft) {
    for turn in SQUARE_TURNS {
        let square = &mut draft.plan.squares[CENTRAL_SQUARE];
        square.facing = turn.rotate(square.facing);
        let square = *square;
        draft.reindex();

        let size = square.size.x * HALL_SIZE_FRACTIONS + HALL_BASE_SIZE_M;
        let right_m = square.size.x * HALL_OFFSET_FRACTION;
        let forward_m = -(square.size.y + size.y) / 2.0 - SETBACK_M;
        let hall = OrientedRect {
            centre: square.point(Vec2::new(right_m, forward_m)),
            facing: square.facing,
            size,
        };
        if lots::try_add(draft, hall, ON_A_SQUARE, Some(HALL)) {
            return;
        }
    }
}

/// Tries a smaller hall with the same door, if smoothing led a main street across the hall's
/// corner. Call this while the hall is the only lot.
pub fn shrink_hall_if_cut(draft: &mut TownDraft) {
    let Some(hall) = draft.plan.lots.first().map(|lot| lot.footprint) else {
        return;
    };
    let streets = draft.plan.streets.iter();
    let is_cut = streets
        .flat_map(|street| strips(&street.points, street.width_m))
        .any(|strip| strip.overlaps(&hall));
    if !is_cut {
        return;
    }

    draft.plan.lots.clear();
    draft.reindex();
    let size = hall.size * SHRUNK_HALL_SCALE;
    let smaller = OrientedRect {
        centre: hall.front() - hall.facing * size.y / 2.0,
        facing: hall.facing,
        size,
    };
    lots::try_add(draft, smaller, ON_A_SQUARE, Some(HALL));
}

/// Returns a site (a provisional position) for one more landmark, if the town is large enough: the
/// flattest of a few random positions in the direction of `course`, away from the `earlier` sites.
pub fn next_site(draft: &TownDraft, course: Vec2, earlier: &[Vec2]) -> Option<Vec2> {
    let radius_m = draft.plot.radius_m;
    let wanted = (radius_m - FIRST_LANDMARK_RADIUS_M) / RADIUS_PER_LANDMARK_M;
    if wanted <= earlier.len() as f32 {
        return None;
    }

    let key = draft.plot.key.label("landmark").with(earlier.len() as u64);
    let mut sites = Vec::new();
    for attempt in 0..SITE_ATTEMPTS {
        let random = key.with(attempt).unit_pair();
        let direction =
            Vec2::from_angle(random.x * SITE_FAN_RAD - SITE_FAN_RAD / 2.0).rotate(course);
        let fraction = SITE_MIN_FRACTION + SITE_FRACTION_SPREAD * random.y;
        let site = draft.plot.centre_m + direction * (SITE_BASE_DISTANCE_M + radius_m * fraction);

        let mut others = earlier.iter();
        let is_apart = others.all(|other| other.distance(site) > SITE_SPACING_FRACTION * radius_m);
        if is_apart && has_room(draft, site) {
            sites.push(site);
        }
    }
    sites
        .into_iter()
        .min_by(|a, b| draft.slope(*a).total_cmp(&draft.slope(*b)))
}

fn has_room(draft: &TownDraft, site: Vec2) -> bool {
    let corners = OrientedRect::square(site, SITE_SIDE_M).corners();
    let mut probes = corners.into_iter().chain([site]);
    probes.all(|at_m| draft.is_buildable(at_m, SITE_MAX_SLOPE))
}

/// Places a landmark near its site, facing a forecourt on the main street, or else set back with
/// its own access path. `landmark` is an index into the style's landmarks.
pub fn place(draft: &mut TownDraft, site: Vec2, landmark: u8) {
    let scale = BASE_SCALE + draft.plot.radius_m.min(MAX_SCALING_RADIUS_M) / RADIUS_PER_SCALE_M;
    let size = SIZE_M * scale;
    let Some(street) = draft.nearest_segment(site, STREET_REACH_M, |_| true) else {
        return;
    };
    let on_street = street.point;
    let across = street.segment.run().normalize().perp();

    for facing in [across, -across] {
        let forecourt = OrientedRect {
            centre: on_street - facing * FORECOURT_OFFSET_M,
            facing,
            size: Vec2::new(size.x + FORECOURT_EXTRA_WIDTH_M, FORECOURT_DEPTH_M),
        };
        let building = OrientedRect {
            centre: forecourt.centre - facing * ((FORECOURT_DEPTH_M + size.y) / 2.0 + SETBACK_M),
            facing,
            size,
        };
        if forecourt_fits(draft, &forecourt)
            && lots::try_add(draft, building, ON_A_SQUARE, Some(landmark))
        {
            draft.add_square(forecourt);
            return;
        }
    }

    for attempt in 0..FALLBACK_ATTEMPTS {
        let at_m = site + (draft.plot.key.with(attempt).unit_pair() - 0.5) * FALLBACK_SIDE_M;
        if outliers::try_add_with_access(draft, at_m, size, Some(landmark)) {
            return;
        }
    }
}

fn forecourt_fits(draft: &TownDraft, forecourt: &OrientedRect) -> bool {
    let mut corners = forecourt.corners().into_iter();
    let with_clearance = forecourt.grown(FORECOURT_CLEARANCE_M);
    corners.all(|corner| draft.is_buildable(corner, FORECOURT_MAX_SLOPE))
        && !draft.solid.overlaps(&with_clearance)
}
