//! Fills a block, after Vanegas and others' "Procedural Generation of Parcels in Urban Modeling".
//! Each frontage is cut into plots at about right angles to its street. Houses take the fronts of
//! all the plots first, so that the block is full at its edge. Wings and yards then take what is
//! left.

use super::block::{Block, lot_at};
use super::frontage::Frontage;
use super::plot::Plot;
use super::{Surroundings, walls};
use crate::generate::shapes::{inner_rect, outline_area_m2};
use crate::project::Yard;
use glam::Vec2;
use std::ops::Range;
use worldloom_runtime::catalogue::DistrictKind;
use worldloom_runtime::geometry::{Key, OrientedRect, lerp};

/// The width and the length of the ground that is kept open before a door.
const DOOR_PATH_M: Vec2 = Vec2::new(3.0, 6.0);
const MIN_FRONTAGE_M: f32 = 3.2;
/// The ends of a frontage are searched for free ground in steps of this length, this far in.
const FREE_STEP_M: f32 = 0.5;
const FREE_PROBE_M: f32 = 1.5;
/// A plot's district is the one that lies this far behind its front.
const DISTRICT_PROBE_M: f32 = 4.0;
/// What is left of a frontage goes to the last plot if it is under this share of the least width.
const MIN_REMAINDER_SHARE: f32 = 0.8;
/// A plot on a bend is narrowed until its front is at least this share of the frontage behind it.
const MIN_STRAIGHTNESS: f32 = 0.985;
const NARROWING: f32 = 0.75;
/// How far a side line strays from square, in a district that is wholly crooked.
const MAX_CROOKEDNESS_RAD: f32 = 0.3;
/// The first and last plots of a frontage reach this far on, to close the gap to what is beside
/// them.
const OVERREACH_M: f32 = 4.0;

/// A block that is narrower than this many house depths has one row of houses, from street to
/// street.
const ONE_ROW_DEPTHS: f32 = 1.45;
/// No plot is deeper than this many of the style's blocks.
const MAX_PLOT_BLOCKS: f32 = 1.35;
const WING_DEPTH_M: Range<f32> = 4.0..9.0;
const WING_SHARE: Range<f32> = 0.42..0.6;
const MIN_WING_M: f32 = 3.2;

/// The gap between detached houses varies by this factor.
const GAP_FACTOR: Range<f32> = 0.5..1.5;
/// A detached house that does not fit is tried at these shares of its depth.
const DETACHED_DEPTH_SHARES: [f32; 2] = [1.0, 0.7];
/// It fits if this much of it is free, with this margin.
const FITTING_SHARE: f32 = 0.995;
const DETACHED_MARGIN_M: f32 = 0.6;
const MIN_DETACHED_SIDE_M: f32 = 4.0;
const MIN_YARD_M2: f32 = 22.0;
const MIN_YARD_SIDE_M: f32 = 3.0;
const MAX_YARD_CORNERS: usize = 16;

/// A plot, and what has been decided about it.
struct Holding<'a> {
    plot: Plot,
    kind: &'a DistrictKind,
    key: Key,
    /// How far back its house reaches, and its yard.
    house_depth_m: f32,
    depth_m: f32,
    /// For a house that stands wall to wall, the indices of its lot and of its claim.
    terraced: Option<(usize, usize)>,
    /// The depth at which its yard starts.
    yard_from_m: f32,
}

pub fn fill(block: &mut Block, town: &Surroundings<'_>) {
    let mut holdings = Vec::new();
    for frontage in 0..block.frontages.len() {
        for mut holding in holdings_along(block, &block.frontages[frontage], town) {
            if holding.key.label("empty").unit() >= holding.kind.empty_share {
                if holding.kind.gap_m > 0.0 {
                    add_detached(block, &mut holding, town);
                } else {
                    add_terraced(block, &mut holding, town);
                }
            }
            holdings.push(holding);
        }
    }
    for holding in &holdings {
        add_wing(block, holding, town);
    }
    claim_door_paths(block);
    for holding in &holdings {
        add_yard(block, holding);
    }
}

/// Keeps a neighbour's yard, and so its fence, from wrapping round the front of a house.
fn claim_door_paths(block: &mut Block) {
    let paths = Vec::from_iter(block.lots.iter().map(|lot| {
        let door_m = lot.door_m();
        OrientedRect::along(
            door_m,
            door_m + lot.footprint.facing * DOOR_PATH_M.y,
            DOOR_PATH_M.x,
        )
    }));
    for path in paths {
        block.claim(&path.corners(), None);
    }
}

/// Returns the stretch of a frontage between the houses that have taken its corners.
fn free_span(block: &Block, frontage: &Frontage) -> Range<f32> {
    let is_taken = |along_m: f32| {
        block.is_claimed(frontage.point_at(along_m) + frontage.inward_at(along_m) * FREE_PROBE_M)
    };
    let mut span = 0.0..frontage.length_m;
    while !span.is_empty() && is_taken(span.start + FREE_STEP_M) {
        span.start += FREE_STEP_M;
    }
    while !span.is_empty() && is_taken(span.end - FREE_STEP_M) {
        span.end -= FREE_STEP_M;
    }
    span
}

fn holdings_along<'a>(
    block: &Block,
    frontage: &Frontage,
    town: &'a Surroundings<'_>,
) -> Vec<Holding<'a>> {
    let scale = town.brief.rules.lot_percent / 100.0;
    let span = free_span(block, frontage);
    let mut holdings = Vec::new();
    let mut from_m = span.start;
    let mut side = frontage.inward_at(from_m);
    while span.end - from_m >= MIN_FRONTAGE_M {
        let start = frontage.point_at(from_m);
        let key = block.key_at(start, town);
        let probe_m = frontage.point_at(from_m + DISTRICT_PROBE_M) + side * DISTRICT_PROBE_M;
        let kind = town.brief.kind_at(&town.districts, probe_m);
        let to_m = plot_end_m(frontage, from_m..span.end, kind, scale, key);

        let lean = Vec2::from_angle(
            MAX_CROOKEDNESS_RAD * kind.crookedness * key.label("lean").between(-1.0, 1.0),
        );
        let next_side = lean.rotate(frontage.inward_at(to_m));
        let mut plot = Plot {
            front: frontage.chord(from_m, to_m),
            sides: [side, next_side],
        };
        let holding = holding_of(block, plot, kind, key, town);
        if kind.gap_m == 0.0 {
            let overreach = plot.along() * OVERREACH_M;
            if from_m == span.start && (from_m > 0.0 || frontage.has_corner[0]) {
                plot.front[0] -= overreach;
            }
            if to_m == span.end && (to_m < frontage.length_m || frontage.has_corner[1]) {
                plot.front[1] += overreach;
            }
        }
        holdings.push(Holding { plot, ..holding });
        (from_m, side) = (to_m, next_side);
    }
    holdings
}

/// Returns how far along a frontage the plot ends that starts what is `left` of it.
fn plot_end_m(
    frontage: &Frontage,
    left: Range<f32>,
    kind: &DistrictKind,
    scale: f32,
    key: Key,
) -> f32 {
    let [min_m, max_m] = kind.frontages_m.map(|width_m| width_m * scale);
    let gap_m = kind.gap_m * key.label("gap").between(GAP_FACTOR.start, GAP_FACTOR.end);
    let mut width_m = lerp(min_m, max_m, key.label("width").unit().powi(2)) + gap_m;
    let left_m = left.end - left.start;
    if left_m - width_m < MIN_REMAINDER_SHARE * min_m {
        if left_m <= max_m + gap_m || left_m < 2.0 * MIN_FRONTAGE_M {
            return left.end;
        }
        width_m = left_m / 2.0;
    }
    let is_bent = |width_m: f32| {
        frontage
            .point_at(left.start)
            .distance(frontage.point_at(left.start + width_m))
            < MIN_STRAIGHTNESS * width_m
    };
    while width_m * NARROWING > MIN_REMAINDER_SHARE * min_m && is_bent(width_m) {
        width_m *= NARROWING;
    }
    left.start + width_m
}

/// Decides how deep a plot and its house are. A plot reaches halfway to the street behind it.
fn holding_of<'a>(
    block: &Block,
    plot: Plot,
    kind: &'a DistrictKind,
    key: Key,
    town: &Surroundings<'_>,
) -> Holding<'a> {
    let rules = &town.brief.rules;
    let [min_m, max_m] = kind
        .depths_m
        .map(|depth_m| depth_m * rules.lot_percent / 100.0);
    let wanted_m = key.label("depth").between(min_m, max_m);
    let far_side = block.far_side(plot.middle(), plot.inward(), town);
    let is_shared = far_side.is_a_frontage && far_side.distance_m > ONE_ROW_DEPTHS * min_m;
    let room_m = if is_shared {
        far_side.distance_m / 2.0
    } else {
        far_side.distance_m
    };
    // Reaching past the far side makes the block's own edge the back wall, and leaves no sliver.
    let depth_m = room_m + if is_shared { FREE_PROBE_M } else { OVERREACH_M };
    Holding {
        plot,
        kind,
        key,
        house_depth_m: if wanted_m + FREE_PROBE_M < room_m {
            wanted_m
        } else {
            depth_m.min(wanted_m + FREE_PROBE_M)
        },
        depth_m: depth_m.min(MAX_PLOT_BLOCKS * rules.block_depth_m),
        terraced: None,
        yard_from_m: 0.0,
    }
}

fn add_terraced(block: &mut Block, holding: &mut Holding<'_>, town: &Surroundings<'_>) {
    let ground = block.free_part(&holding.plot.slice(0.0, holding.house_depth_m), None);
    if let Some(outline) = walls::house_outline(ground, holding.plot.front)
        && let Some(lot) = block.lot_of(&outline, holding.kind, town)
    {
        holding.terraced = Some((block.lots.len(), block.claim(&outline, None)));
        holding.yard_from_m = holding.house_depth_m - FREE_PROBE_M;
        block.lots.push(lot);
    }
}

fn add_detached(block: &mut Block, holding: &mut Holding<'_>, town: &Surroundings<'_>) {
    let Holding {
        plot, kind, key, ..
    } = *holding;
    let scale = town.brief.rules.lot_percent / 100.0;
    let gap_m = kind.gap_m * key.label("gap").between(GAP_FACTOR.start, GAP_FACTOR.end);
    let width_m =
        (plot.width_m() - gap_m).clamp(kind.frontages_m[0] * scale, kind.frontages_m[1] * scale);
    let setback_m = kind.setback_m * key.label("setback").unit() + DETACHED_MARGIN_M;
    for depth_m in DETACHED_DEPTH_SHARES.map(|share| share * holding.house_depth_m) {
        let footprint = OrientedRect {
            centre: plot.middle() + plot.inward() * (setback_m + depth_m / 2.0),
            facing: -plot.inward(),
            size: Vec2::new(width_m, depth_m),
        };
        let room = footprint.grown(DETACHED_MARGIN_M);
        let is_free = || {
            block.free_part(&room.corners(), None).area_m2()
                > FITTING_SHARE * room.size.element_product()
        };
        if footprint.size.min_element() >= MIN_DETACHED_SIDE_M && is_free() {
            block.claim(&room.corners(), None);
            block
                .lots
                .push(lot_at(footprint, footprint.front(), kind, town));
            holding.yard_from_m = setback_m + depth_m + DETACHED_MARGIN_M + FREE_STEP_M;
            return;
        }
    }
}

/// Gives some houses a wing behind, along one side of their yard.
fn add_wing(block: &mut Block, holding: &Holding<'_>, town: &Surroundings<'_>) {
    let Holding {
        plot,
        key,
        house_depth_m,
        ..
    } = *holding;
    let Some((lot, claim)) = holding
        .terraced
        .filter(|_| key.label("wing").unit() < holding.kind.winged_share)
    else {
        return;
    };
    let reach_m = (house_depth_m
        + key
            .label("wing depth")
            .between(WING_DEPTH_M.start, WING_DEPTH_M.end))
    .min(holding.depth_m - FREE_PROBE_M);
    let share = key
        .label("wing width")
        .between(WING_SHARE.start, WING_SHARE.end)
        .max(MIN_WING_M / plot.width_m());
    if reach_m - house_depth_m < MIN_WING_M || (1.0 - share) * plot.width_m() < FREE_PROBE_M {
        return;
    }
    let winged = plot.with_wing(
        house_depth_m,
        reach_m,
        share,
        key.label("wing side").unit() < 0.5,
    );
    if let Some(outline) = walls::house_outline(block.free_part(&winged, Some(claim)), plot.front)
        && let Some(larger) = block.lot_of(&outline, holding.kind, town)
    {
        block.claim(&outline, Some(claim));
        block.lots[lot] = larger;
    }
}

fn add_yard(block: &mut Block, holding: &Holding<'_>) {
    let Some(generator) = holding
        .kind
        .yard
        .as_ref()
        .filter(|_| holding.depth_m - holding.yard_from_m > MIN_YARD_SIDE_M)
    else {
        return;
    };
    let ground = block
        .free_part(
            &holding.plot.slice(holding.yard_from_m, holding.depth_m),
            None,
        )
        .into_largest_part();
    let Some(outline) = ground
        .filter(|ground| ground.rings().count() == 1)
        .map(|ground| walls::tidied(ground.outline()))
    else {
        return;
    };
    if outline.len() <= MAX_YARD_CORNERS
        && outline_area_m2(&outline) > MIN_YARD_M2
        && let Some(room) = inner_rect(&outline, -holding.plot.inward(), None)
        && room.size.min_element() >= MIN_YARD_SIDE_M
    {
        block.claim(&outline, None);
        block.yards.push(Yard {
            generator: generator.clone(),
            outline,
            room,
        });
    }
}
