//! Splits faces with lanes until they are the size of blocks. The town's pattern proposes each
//! lane, and this joins it to the streets at its ends, or turns it down.

use super::draft::StreetDraft;
use super::faces::Face;
use crate::generate::shapes::{Area, Caps, crossing, simplified, stroke};
use crate::project::StreetRole;
use glam::Vec2;
use worldloom_runtime::geometry::{Key, polyline};
use worldloom_runtime::world::layout::StreetKind;

const ATTEMPTS: u64 = 10;
/// No face is split more often than this, however its pattern's lanes fall.
const MAX_GENERATIONS: u8 = 24;
/// A lane leaves this fraction of a block's depth on each side, apart from near its ends.
const MIN_ROOM_FRACTION: f32 = 0.3;
const END_ZONE_FRACTION: f32 = 0.45;
/// Each part of a split face has at least this fraction of a block's area.
const MIN_PART_FRACTION: f32 = 0.16;
/// The least sine of the angle at which a lane meets a street.
const MIN_JUNCTION_SINE: f32 = 0.6;
/// A lane's end lies on a kerb if it is this near one.
const ON_KERB_M: f32 = 0.3;
/// A lane that would end this near the end of another makes a crossroads with it.
const CROSSROADS_SNAP_M: f32 = 6.0;
const MIN_DEAD_END_M: f32 = 36.0;
const MAX_STAIRS_GRADE: f32 = 0.55;
/// A face of more than this many blocks' area is cut across, at one of this many places.
const OVERSIZE_BLOCKS: f32 = 2.2;
const CUTTING_PLACES: u64 = 80;
const TOLERANCE_M: f32 = 0.3;

/// The size of block that a face is split down to.
#[derive(Clone, Copy)]
pub struct BlockSize {
    pub depth_m: f32,
    pub length_m: f32,
}

impl BlockSize {
    /// `scale` is against the style's size.
    fn of(draft: &StreetDraft<'_>, scale: f32) -> Self {
        let rules = &draft.brief.rules;
        Self {
            depth_m: rules.block_depth_m * scale,
            length_m: rules.block_length_m * scale,
        }
    }

    /// Returns how far inside a face a lane must start.
    pub fn room_m(self) -> f32 {
        MIN_ROOM_FRACTION * self.depth_m
    }
}

/// A lane that a pattern proposes, from one side of a face to another.
pub struct Lane {
    pub kind: StreetKind,
    pub points: Vec<Vec2>,
}

/// Splits faces, and returns what they become. `scale_of` gives a face's size of block, against the
/// style's.
pub fn split(
    draft: &mut StreetDraft<'_>,
    faces: Vec<Face>,
    scale_of: impl Fn(&Face) -> f32,
) -> Vec<Face> {
    let mut pending = Vec::from_iter(faces.into_iter().map(|face| (face, 0)));
    let mut blocks = Vec::new();
    while let Some((face, generation)) = pending.pop() {
        let size = BlockSize::of(draft, scale_of(&face));
        match (generation < MAX_GENERATIONS)
            .then(|| split_once(draft, &face, size))
            .flatten()
        {
            Some(parts) => pending.extend(parts.into_iter().map(|part| (part, generation + 1))),
            None => blocks.push(face),
        }
    }
    blocks
}

fn split_once(draft: &mut StreetDraft<'_>, face: &Face, size: BlockSize) -> Option<Vec<Face>> {
    let key = key_at(draft, face.inner_m).cell(face.inner_m.x as i32, face.inner_m.y as i32);
    for attempt in 0..ATTEMPTS {
        let lane = (draft.pattern.lane)(draft, face, size, key.with(attempt));
        if let Some(parts) = lane.and_then(|lane| lay(draft, face, size, &lane)) {
            return Some(parts);
        }
    }
    None
}

/// Lays a lane across a face if it fits there, and returns the parts that it leaves.
fn lay(
    draft: &mut StreetDraft<'_>,
    face: &Face,
    size: BlockSize,
    lane: &Lane,
) -> Option<Vec<Face>> {
    let points =
        joined(draft, &lane.points).filter(|_| has_room(draft, face, &lane.points, size))?;
    let paving = Area::of_all(stroke(&points, draft.width_m(lane.kind) / 2.0, Caps::ROUND));
    let parts = Face::all_of(face.area.without(&paving));
    let least_m2 = MIN_PART_FRACTION * size.depth_m * size.length_m;
    if parts.iter().any(|part| part.area_m2 <= least_m2) {
        return None;
    }
    draft.add_street(StreetRole::Lane, lane.kind, &points);
    Some(parts)
}

/// Splits each face to the size of block that its district has. A face that a river or an edit has
/// left may be so crooked that no lane of the pattern fits. It is then cut straight across.
pub fn split_by_district(draft: &mut StreetDraft<'_>, faces: Vec<Face>) {
    let brief = draft.brief;
    let districts = brief.districts(&draft.plan);
    let scale_of = |face: &Face| brief.kind_at(&districts, face.inner_m).block_scale;
    let mut pending = split(draft, faces, scale_of);
    if !draft.pattern.has_own_streets {
        return;
    }
    for _ in 0..MAX_GENERATIONS {
        let mut parts = Vec::new();
        for face in &pending {
            let size = BlockSize::of(draft, scale_of(face));
            if face.area_m2 > OVERSIZE_BLOCKS * size.depth_m * size.length_m {
                parts.extend(cut_across(draft, face, size).unwrap_or_default());
            }
        }
        pending = split(draft, parts, scale_of);
    }
}

/// Lays the shortest straight lane that fits, of those that carry on from a dead end or else of
/// those through some places inside the face.
fn cut_across(draft: &mut StreetDraft<'_>, face: &Face, size: BlockSize) -> Option<Vec<Face>> {
    let mut onwards = Vec::new();
    for street in &draft.plan.streets {
        let (line, last) = (&street.points, street.points.len() - 1);
        for [tip, before] in [[line[0], line[1]], [line[last], line[last - 1]]] {
            let heading = (tip - before).normalize_or_zero();
            let start = tip + heading * street.width_m;
            if face.area.contains(start)
                && face.area.contains(tip + heading.perp() * street.width_m)
                && face.area.contains(tip - heading.perp() * street.width_m)
            {
                onwards.push((start, heading));
            }
        }
    }
    let bounds = face.bounds(Vec2::X)?;
    let key = key_at(draft, face.inner_m);
    let mut across = Vec::new();
    for attempt in 0..CUTTING_PLACES {
        let start = bounds.point((key.with(attempt).unit_pair() - 0.5) * bounds.size);
        if face.depth_m(start) > size.room_m() {
            let heading = face.grain(start, Vec2::X);
            across.extend([(start, heading), (start, heading.perp())]);
        }
    }

    for starts in [onwards, across] {
        let traced = starts
            .into_iter()
            .filter_map(|(start, heading)| face.trace(start, heading, |_, heading| heading));
        let mut lines = Vec::from_iter(traced);
        lines.sort_by(|a, b| polyline::length(a).total_cmp(&polyline::length(b)));
        for points in lines {
            let lane = Lane {
                kind: StreetKind::Link,
                points,
            };
            if let Some(parts) = lay(draft, face, size, &lane) {
                return Some(parts);
            }
        }
    }
    None
}

/// Returns the source of randomness at a position, which differs wherever the town was regrown.
fn key_at(draft: &StreetDraft<'_>, at_m: Vec2) -> Key {
    let rework = draft
        .plan
        .reworked
        .iter()
        .rfind(|rework| rework.covers(at_m));
    draft
        .plan
        .key
        .label("lanes")
        .with(rework.map_or(0, |rework| rework.key.0))
}

/// Returns whether a lane leaves room for houses on both sides, and can be climbed.
fn has_room(draft: &StreetDraft<'_>, face: &Face, line: &[Vec2], size: BlockSize) -> bool {
    let from_ends_m = |at_m: Vec2| {
        at_m.distance(line[0])
            .min(at_m.distance(line[line.len() - 1]))
    };
    let mut middle = line
        .iter()
        .filter(|&&at_m| from_ends_m(at_m) > END_ZONE_FRACTION * size.depth_m);
    let view = &draft.survey.view;
    let is_climbable = |&[from, to]: &[Vec2; 2]| {
        (view.height_m(to) - view.height_m(from)).abs() <= MAX_STAIRS_GRADE * from.distance(to)
    };
    middle.all(|&at_m| face.distance_m(at_m) > size.room_m())
        && line.array_windows().all(is_climbable)
}

/// What one end of a lane comes to.
enum LaneEnd {
    Junction(Vec2),
    /// The outline, water or a cliff.
    Nothing,
    /// A street that it would meet at too sharp an angle.
    Glancing,
}

/// Extends a lane from the kerbs to the middles of the streets at its ends.
fn joined(draft: &StreetDraft<'_>, line: &[Vec2]) -> Option<Vec<Vec2>> {
    let mut points = simplified(line, TOLERANCE_M);
    let mut junctions = 0;
    // Once for each end.
    for _ in 0..2 {
        let last = points.len() - 1;
        match lane_end(
            draft,
            points[last],
            (points[last] - points[last - 1]).try_normalize()?,
        ) {
            LaneEnd::Junction(junction) => {
                points[last] = junction;
                junctions += 1;
            }
            LaneEnd::Nothing => {}
            LaneEnd::Glancing => return None,
        }
        points.reverse();
    }
    (junctions == 2 || junctions == 1 && polyline::length(&points) > MIN_DEAD_END_M)
        .then_some(points)
}

fn lane_end(draft: &StreetDraft<'_>, end_m: Vec2, heading: Vec2) -> LaneEnd {
    if draft.is_in_a_square(end_m + heading) {
        return LaneEnd::Junction(end_m + heading);
    }
    let Some(kerb) = draft.index.nearest(end_m, ON_KERB_M) else {
        return LaneEnd::Nothing;
    };
    let reach_m = kerb.half_width_m / MIN_JUNCTION_SINE + ON_KERB_M;
    let ray = [end_m, end_m + heading * reach_m];
    let near = Vec::from_iter(draft.index.near(end_m, reach_m + CROSSROADS_SNAP_M));
    let Some(fraction) = near
        .iter()
        .filter_map(|segment| crossing(ray, segment.ends))
        .reduce(f32::min)
    else {
        // It may point straight at the end of a street, which it then continues.
        let mut ends = near.iter().flat_map(|segment| segment.ends);
        let ahead = ends.find(|&end| polyline::distance_to(&ray, end) < ON_KERB_M);
        return ahead.map_or(LaneEnd::Glancing, LaneEnd::Junction);
    };

    let junction = ray[0].lerp(ray[1], fraction);
    let streets = near
        .iter()
        .filter_map(|segment| draft.street_of(segment.way));
    let mut other_ends =
        streets.flat_map(|street| [street.points[0], street.points[street.points.len() - 1]]);
    let crossroads = other_ends.find(|&end| {
        end.distance(junction) < CROSSROADS_SNAP_M
            && kerb.nearest_point(end).distance(end) < ON_KERB_M
    });
    LaneEnd::Junction(crossroads.unwrap_or(junction))
}
