//! Gives an imported building what its source says of it, and a type that can fill its outline.

use super::area::AreaBuilder;
use super::buildings::{BuildingDesign, FLOORS};
use super::lots::{pick_type, takes_outline};
use crate::generate::shapes::{inner_rect, outline_area_m2};
use crate::import::maps::Particulars;
use crate::project::{BuildingType, Lot, Style};
use worldloom_runtime::catalogue::DistrictKind;
use worldloom_runtime::geometry::Key;

/// The property by which a roof takes another shape than its style's.
pub const ROOF_SHAPE: &str = "RoofShape";
const PICKS: u64 = 8;
/// A blueprint with a shape of its own, such as a temple, must fill this share of the outline.
const MIN_FILLED_SHARE: f32 = 0.45;
const MIN_OWN_SHAPE_SIDE_M: f32 = 8.0;

pub fn type_of<'a>(
    area: &AreaBuilder,
    lot: &Lot,
    particulars: &Particulars,
    style: &'a Style,
    district: Option<&DistrictKind>,
) -> &'a BuildingType {
    let corners = lot.corners();
    let area_m2 = outline_area_m2(&corners).abs();
    let fills = |kind: &&BuildingType| takes_outline(area, style, &kind.blueprint);
    let has_room = || {
        let inside = inner_rect(&corners, lot.footprint.facing, Some(lot.door_m()));
        inside.is_some_and(|inside| {
            inside.size.element_product() > MIN_FILLED_SHARE * area_m2
                && inside.size.min_element() > MIN_OWN_SHAPE_SIDE_M
        })
    };
    let mut named = particulars
        .functions
        .iter()
        .filter_map(|function| style.building_for(function));

    let key = Key::default().label(&lot.id);
    let picks = (0..PICKS)
        .map(|pick| pick_type(lot, style, district, key.with(pick), area_m2.sqrt(), false));
    let has_the_storeys = |kind: &&BuildingType| {
        particulars
            .storeys
            .is_none_or(|storeys| kind.storeys.contains(&storeys.into()))
    };
    let mut usual = picks.filter(has_the_storeys).chain(&style.buildings);
    (named.find(|kind| fills(kind) || has_room()))
        .or_else(|| usual.find(fills))
        .unwrap_or(&style.buildings[0])
}

pub fn follow<'a>(
    design: &mut BuildingDesign<'a>,
    particulars: &'a Particulars,
    area: &AreaBuilder,
) {
    design.name = particulars.name.as_deref();
    // The height of a church takes in its spire, and so says nothing of its storeys.
    if particulars.storey_m.is_none() || takes_outline(area, design.style, design.blueprint) {
        design.storeys = particulars.storeys.map_or(design.storeys, f32::from);
        follow_shape(design, particulars, area);
    }
}

/// Applies what an imported building keeps when the designer changes it.
pub fn follow_shape<'a>(
    design: &mut BuildingDesign<'a>,
    particulars: &'a Particulars,
    area: &AreaBuilder,
) {
    let generator = design.style.generator(design.blueprint);
    let can_set = |property| area.inputs.sources.can_set(&generator, property);
    design.roof = particulars.roof.filter(|_| can_set(ROOF_SHAPE));
    if design.floors_m.is_empty() && can_set(FLOORS) {
        design.floors_m = particulars.storey_m.as_slice();
    }
}
