//! Chooses the style, type and height of the building on each lot (building site) of a town.

use super::area::AreaBuilder;
use super::buildings::{BuildingDesign, build_building};
use super::drawn_footprint::{DrawnFootprint, FOOTPRINT};
use super::traced_lots;
use crate::generate::shapes::inner_rect;
use crate::generate::towns::PlannedTown;
use crate::project::{BuildingType, Lot, Style, WHOLE_BUILDING, row_applies_to};
use glam::Vec2;
use worldloom_runtime::catalogue::DistrictKind;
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
/// In a district it varies by this share of the usual number, if that is more.
const STOREY_SPREAD_SHARE: f32 = 0.33;
/// Where this many storeys are usual, most buildings are lower and a few far taller, which makes a
/// skyline. The shares are of the usual number.
const HIGH_RISE_STOREYS: f32 = 12.0;
const LOWEST_HIGH_RISE: f32 = 0.35;
const TALLEST_HIGH_RISE: f32 = 2.1;
const PROMINENCE_EXPONENT: i32 = 3;
/// The landmark of a district has a storey for this much of its shorter side.
const DISTRICT_LANDMARK_SIDE_PER_STOREY_M: f32 = 4.4;
/// The share of a district's houses that have one of its own functions.
const TYPICAL_SHARE: f32 = 0.7;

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

    for (lot, walls) in town.plan.lots.iter().zip(&town.surfaces.walls) {
        let key = Key::default().label(&lot.id);
        // In a frozen town (one whose plan is stored in the project), `kept` has each lot's style.
        let style_name = match &lot.kept {
            Some(kept) if !is_restyled => &kept.style,
            _ if lot.is_landmark() => &town.style_mix.main_style,
            _ => town.style_mix.style_of_house(&lot.footprint, key),
        };
        let Some(style) = area.inputs.style_or_first(style_name) else {
            continue;
        };
        let district = lot
            .district
            .as_ref()
            .and_then(|name| area.inputs.catalogue().district(name));
        let traced = lot.traced.as_ref();
        let chosen = traced.map(|traced| traced_lots::type_of(area, lot, traced, style, district));
        let mut design = design(lot, style, district, chosen, &footprints);
        if let Some(traced) = traced {
            traced_lots::follow(&mut design, traced, area);
        }
        if let (Some(walls), Some(outline), Some(front)) = (walls, &lot.outline, lot.front()) {
            if takes_outline(area, style, design.blueprint) {
                design.drawn = Some(DrawnFootprint {
                    polygon: walls.clone(),
                    outline: outline.relabelled(|_, _| ()),
                    front,
                });
            } else {
                let inside = inner_rect(&lot.corners(), lot.footprint.facing, Some(front.middle()));
                design.footprint = inside.unwrap_or(lot.footprint);
            }
        }
        build_building(area, &design);
    }
}

/// Returns whether a blueprint can be built on any outline. One of a shape of its own cannot, and
/// neither can one that a kit's mesh replaces.
pub fn takes_outline(area: &AreaBuilder, style: &Style, blueprint: &str) -> bool {
    let mut blocks = style.table.named("Block");
    let is_replaced = blocks
        .any(|row| row.get("function") == Some(WHOLE_BUILDING) && row_applies_to(row, blueprint));
    !is_replaced
        && area
            .inputs
            .sources
            .can_set(&style.generator(blueprint), FOOTPRINT)
}

/// Picks the type of an ordinary building, most often one of its district's.
pub fn pick_type<'a>(
    lot: &Lot,
    style: &'a Style,
    district: Option<&DistrictKind>,
    key: Key,
    width_m: f32,
    is_detached: bool,
) -> &'a BuildingType {
    let purpose = key.label("purpose");
    let is_typical = key.label("typical").unit() < TYPICAL_SHARE;
    let typical = district.filter(|_| is_typical).and_then(|district| {
        style.pick_by_function(&district.functions, width_m, is_detached, purpose)
    });
    typical
        .unwrap_or_else(|| style.pick_building_type(lot.centrality, width_m, is_detached, purpose))
}

fn design<'a>(
    lot: &'a Lot,
    style: &'a Style,
    district: Option<&DistrictKind>,
    chosen: Option<&'a BuildingType>,
    footprints: &Footprints,
) -> BuildingDesign<'a> {
    let key = Key::default().label(&lot.id);
    let footprint = lot.footprint;
    let width_m = lot.front().map_or(footprint.size.x, |front| front.length());
    let landmark = match &lot.function {
        Some(function) => style.building_for(function).or(style.landmarks.first()),
        None => lot
            .landmark
            .and_then(|index| style.landmarks.get(usize::from(index))),
    };
    let building_type = chosen.or(landmark).unwrap_or_else(|| {
        let is_detached = lot.outline.is_none() && is_detached(&footprint, footprints);
        pick_type(lot, style, district, key, width_m, is_detached)
    });

    let storeys = if lot.function.is_some() {
        (footprint.size.min_element() / DISTRICT_LANDMARK_SIDE_PER_STOREY_M).max(2.0)
    } else if landmark.is_some() {
        width_m / LANDMARK_WIDTH_PER_STOREY_M
    } else {
        let scale = district.map_or(1.0, |district| district.storeys_scale);
        let usual = lerp(style.storeys.edge, style.storeys.middle, lot.centrality) * scale;
        let spread = STOREY_SPREAD.max(f32::from(district.is_some()) * STOREY_SPREAD_SHARE * usual);
        if usual >= HIGH_RISE_STOREYS {
            let prominence = key.label("storeys").unit().powi(PROMINENCE_EXPONENT);
            usual * lerp(LOWEST_HIGH_RISE, TALLEST_HIGH_RISE, prominence)
        } else {
            usual + key.label("storeys").between(-spread, spread)
        }
    };
    let storeys = storeys.clamp(*building_type.storeys.start(), *building_type.storeys.end());

    let is_in_a_row = lot.district.is_none();
    BuildingDesign {
        resource: lot.kept.as_ref().map(|kept| kept.resource.as_str()),
        storeys: storeys.round().max(1.0),
        is_joined_left: is_in_a_row && is_joined(&footprint, LEFT, footprints),
        is_joined_right: is_in_a_row && is_joined(&footprint, RIGHT, footprints),
        district: lot.district.as_deref(),
        ..BuildingDesign::detached(
            &lot.id,
            footprint,
            &building_type.function,
            &building_type.blueprint,
            style,
        )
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
