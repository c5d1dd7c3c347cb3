//! Adds up the land and the resources that each community owns.

use super::{OwnerMap, SIDE};
use crate::generate::land::Land;
use crate::generate::resources::Resources;
use std::collections::BTreeMap;
use worldloom_runtime::geometry::Region;
use worldloom_runtime::world::CommunityId;

const M2_PER_KM2: f32 = 1e6;

/// The totals of a community's dry land.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct TerritoryTotals {
    pub area_km2: f32,
    /// For each resource: the area, weighted by its density from 0 to 1.
    pub resources_km2: Vec<f32>,
}

/// Returns the holdings of each community that owns any dry land.
pub fn holdings(
    land: &Land,
    owners: &OwnerMap,
    resources: &Resources,
) -> BTreeMap<CommunityId, TerritoryTotals> {
    let size_m = land.field.size_m;
    let cell_km2 = size_m.element_product() / M2_PER_KM2 / (SIDE * SIDE) as f32;
    let mut all = BTreeMap::<CommunityId, TerritoryTotals>::new();

    // Visit every second sample of the map, since territory is computed at half its resolution.
    for (column, row) in Region::whole(owners.size() / 2).samples() {
        let x = 2 * column;
        let z = 2 * row;
        let Some(owner) = CommunityId::from_cell(owners[(x, z)]) else {
            continue;
        };
        if land.is_in_still_water(owners.fraction_of(x, z) * size_m) {
            continue;
        }

        let held = all.entry(owner).or_default();
        held.area_km2 += cell_km2;
        held.resources_km2.resize(resources.coarse.len(), 0.0);
        for (sum_km2, plane) in held.resources_km2.iter_mut().zip(&resources.coarse) {
            let density = plane.nearest(owners.fraction_of(x, z));
            *sum_km2 += cell_km2 * f32::from(density) / 255.0;
        }
    }
    all
}
