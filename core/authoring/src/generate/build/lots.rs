//! Chooses the style, type and height of the building on each lot (building site) of a town.

use super::area::AreaBuilder;
use super::buildings::{BuildingDesign, build_building};
use crate::generate::towns::PlannedTown;
use crate::project::{Lot, Style};
use glam::Vec2;
use worldloom_runtime::geometry::{Buckets, Key, OrientedRect, lerp};

/// The cell size of the spatial index of footprints.
const BUCKET_M: f32 = 16.0;
/// A side wall is joined to a neighbour that touches a probe of this size, this far out from it.
const WALL_PROBE_SIZE_M: Vec2 = Vec2::new(1.4, 2.0);
const WALL_PROBE_OFFSET_M: f32 = 0.8;
/// A building with no other this near is detached.
const DETACHED_GAP_M: f32 = 4.0;
/// A landmark is one of a town's main buildings. Its number of storeys is its width over this.
const LANDMARK_WIDTH_PER_STOREY_M: f32 = 3.6;
/// A house's number of storeys varies randomly by up to this much either way.
const STOREY_SPREAD: f32 = 0.55;

/// The signs of a footprint's two sides along its own X axis.
const LEFT: f32 = -1.0;
const RIGHT: f32 = 1.0;

/// The footprints of all of a town's lots.
type Footprints = Buckets<OrientedRect>;

pub fn build_lots(area: &mut AreaBuilder, town: &PlannedTown) {
    let mut footprints = Footprints::new(BUCKET_M, 2.0 * town.plan.rim_m());
    for lot in &town.plan.lots {
        footprints.add(lot.footprint);
    }
    let edit = area.inputs.project.overrides.town(town.id());
    let is_restyled = edit.is_some_and(|edit| edit.style.is_some());

    for lot in &town.plan.lots {
        let key = Key::default().label(&lot.id);
        // In a frozen town (one whose plan is stored in the project), `kept` has each lot's style.
        let style_name = match &lot.kept {
            Some(kept) if !is_restyled => &kept.style,
            _ if lot.landmark.is_some() => &town.style_mix.main_style,
            _ => town.style_mix.style_of_house(&lot.footprint, key),
        };
        if let Some(style) = area.inputs.style_or_first(style_name) {
            build_building(area, &design(lot, style, key, &footprints));
        }
    }
}

fn design<'a>(
    lot: &'a Lot,
    style: &'a Style,
    key: Key,
    footprints: &Footprints,
) -> BuildingDesign<'a> {
    let footprint = lot.footprint;
    let width_m = footprint.size.x;
    let landmark = lot
        .landmark
        .and_then(|index| style.landmarks.get(usize::from(index)));

    let building_type = landmark.unwrap_or_else(|| {
        let is_detached = is_detached(&footprint, footprints);
        style.pick_building_type(lot.centrality, width_m, is_detached, key.label("purpose"))
    });
    let storeys = if landmark.is_some() {
        width_m / LANDMARK_WIDTH_PER_STOREY_M
    } else {
        lerp(style.storeys.edge, style.storeys.middle, lot.centrality)
            + key.label("storeys").between(-STOREY_SPREAD, STOREY_SPREAD)
    };
    let storeys = storeys.clamp(*building_type.storeys.start(), *building_type.storeys.end());

    BuildingDesign {
        id: &lot.id,
        footprint,
        function: &building_type.function,
        blueprint: &building_type.blueprint,
        style,
        resource: lot.kept.as_ref().map(|kept| kept.resource.as_str()),
        storeys: storeys.round().max(1.0),
        is_joined_left: is_joined(&footprint, LEFT, footprints),
        is_joined_right: is_joined(&footprint, RIGHT, footprints),
        drawn: None,
        floors_m: &[],
        ruin: None,
    }
}

/// Returns whether a neighbour stands against a side wall. `side` is [`LEFT`] or [`RIGHT`].
fn is_joined(footprint: &OrientedRect, side: f32, footprints: &Footprints) -> bool {
    let offset_m = footprint.size.x / 2.0 + WALL_PROBE_OFFSET_M;
    footprints.overlaps(&OrientedRect {
        centre: footprint.point(Vec2::X * side * offset_m),
        facing: footprint.facing,
        size: WALL_PROBE_SIZE_M,
    })
}

fn is_detached(footprint: &OrientedRect, footprints: &Footprints) -> bool {
    let surroundings = footprint.grown(DETACHED_GAP_M);
    let mut near = footprints.near(footprint.centre, footprint.size + DETACHED_GAP_M);
    !near.any(|other| other != footprint && other.overlaps(&surroundings))
}
