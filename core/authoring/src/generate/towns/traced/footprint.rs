//! Decides whether an imported building can be built, and on what outline.

use crate::generate::land::BuildableLand;
use crate::generate::shapes::{Area, inner_point, simplified_outline, smallest_rect};
use crate::import::maps::{Particulars, TracedBuilding};
use crate::project::{Outline, Project};
use glam::Vec2;
use worldloom_runtime::geometry::polygon::Polygon;

/// These are tried in turn, until the outline has few enough corners.
const TOLERANCES_M: [f32; 4] = [0.06, 0.15, 0.3, 0.45];
const MIN_AREA_M2: f32 = 3.0;
const MIN_SIDE_M: f32 = 1.2;
pub const MAX_SIDE_M: f32 = 199.0;
const WORLD_MARGIN_M: f32 = 2.0;
const MAX_SLOPE: f32 = 1.2;
const SLOPE_RADIUS_M: f32 = 8.0;

/// The id follows the building's place in the file, so that moving the town keeps it.
pub fn building_id(town_id: &str, index: usize) -> String {
    format!("{town_id}-b{}", index + 1)
}

/// Returns what its map says of a building, if it was imported.
pub fn particulars_of<'a>(project: &'a Project, building_id: &str) -> Option<&'a Particulars> {
    let (town_id, number) = building_id.rsplit_once("-b")?;
    let tracing = &project.overrides.town(town_id)?.traced.as_ref()?.tracing;
    let index = number.parse::<usize>().ok()?.checked_sub(1)?;
    Some(&tracing.buildings.get(index)?.particulars)
}

/// Returns a building's walls. The error follows "since each".
pub fn walls_of(
    building: &TracedBuilding,
    buildable: BuildableLand<'_>,
) -> Result<Polygon<()>, &'static str> {
    let too_small = "is under 3 m², or under 1.2 m wide";
    let area = Area::of_rings(&building.rings)
        .into_largest_part()
        .ok_or(too_small)?;
    let outline = area.outline();
    let bounds = smallest_rect(&outline).ok_or(too_small)?;
    if area.area_m2() < MIN_AREA_M2 || bounds.size.min_element() < MIN_SIDE_M {
        return Err(too_small);
    }
    if bounds.size.max_element() > MAX_SIDE_M {
        return Err("is over 200 m long");
    }

    let land = buildable.land;
    if outline
        .iter()
        .any(|&at_m| at_m.min(land.field.size_m - at_m).min_element() < WORLD_MARGIN_M)
    {
        return Err("lies beyond the edge of the world");
    }
    let inside_m = inner_point(&outline);
    if let Some(reason) = why_closed(buildable, inside_m) {
        return Err(reason);
    }
    if land.field.gradient(inside_m, SLOPE_RADIUS_M).length() > MAX_SLOPE {
        return Err("would stand on a cliff");
    }

    let simplified = TOLERANCES_M.into_iter().map(|tolerance_m| {
        let rings = area
            .rings()
            .map(|ring| simplified_outline(&ring, tolerance_m));
        let rings = rings
            .filter(|ring| ring.len() > 2)
            .flat_map(|ring| Polygon::through(ring, ()).rings);
        Polygon::oriented(rings.collect())
    });
    let mut fitting =
        simplified.filter(|walls| (3..=Outline::MAX_CORNERS).contains(&walls.corner_count()));
    fitting.next().ok_or("has over 120 corners")
}

/// Says why a building is not in its town. It follows "since each".
pub fn why_unbuilt(building: &TracedBuilding, buildable: BuildableLand<'_>) -> &'static str {
    let displaced = "lies under another town, or under what you placed, drew or deleted";
    walls_of(building, buildable).err().unwrap_or(displaced)
}

pub fn why_closed(buildable: BuildableLand<'_>, at_m: Vec2) -> Option<&'static str> {
    let land = buildable.land;
    if !land.field.contains(at_m) {
        Some("lies beyond the edge of the world")
    } else if buildable.is_forbidden(at_m) {
        Some("lies in a zone where building is forbidden")
    } else if land.is_in_still_water(at_m) || land.waters.nearest_river(at_m, 0.0).is_some() {
        Some("would stand in water")
    } else {
        None
    }
}
