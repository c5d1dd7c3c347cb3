//! Writes `layout.json`: the world's towns, streets, buildings and water, as data for game logic.
//! It is exported both on its own and as part of a game-engine export.

use super::job::ExportRequest;
use super::region::ExportRegion;
use super::staging::Staging;
use glam::USizeVec2;
use worldloom_runtime::error::Result;
use worldloom_runtime::world::World;
use worldloom_runtime::world::layout::flat;
use worldloom_runtime::world::layout::{Layout, Town};

/// The file's total size divided by its number of buildings, as measured.
const BYTES_PER_BUILDING: f64 = 520.0;

pub fn estimate_bytes(world: &World) -> f64 {
    world.parts.layout.building_count() as f64 * BYTES_PER_BUILDING
}

/// Writes the layout of the world, or of the one town that is exported. The layout is never tiled.
pub fn write(staging: &mut Staging, request: &ExportRequest<'_>) -> Result<()> {
    staging.add(Layout::FILE, &exported(request).to_json()?)
}

/// Returns as much of the layout as is exported.
pub fn exported(request: &ExportRequest<'_>) -> Layout {
    let mut layout = Layout::clone(&request.world.parts.layout);
    let untiled = ExportRegion {
        tiles: 1,
        tile: USizeVec2::ZERO,
        ..request.regions[0]
    };
    if let Some(town) = untiled.town {
        keep_only(&mut layout, town, &untiled);
    }
    layout
}

/// Removes all that is built, except `town`, the roads that lead to it, and what stands round it.
fn keep_only(layout: &mut Layout, town: &Town, region: &ExportRegion<'_>) {
    let is_this_town = |owner: &Option<String>| owner.as_ref() == Some(&town.id);
    let holds = |owner: &Option<String>, point| region.holds(owner.as_deref(), flat(point));

    layout.towns.retain(|other| other.id == town.id);
    layout.sites.retain(|site| holds(&None, site.position));
    let is_kept = |id: &String| *id == town.id || layout.sites.iter().any(|site| site.id == *id);
    layout
        .roads
        .retain(|road| is_kept(&road.from) || is_kept(&road.to));
    layout.fields.retain(|field| is_kept(&field.town));
    // These are the buildings that stand outside any town.
    layout
        .buildings
        .retain(|building| holds(&None, building.door));
    layout.props.retain(|prop| holds(&prop.town, prop.position));
    layout
        .markers
        .retain(|marker| holds(&marker.town, marker.position));
    layout.areas.retain(|area| region.holds_shape(area));
    layout.paths.retain(|path| region.holds_shape(path));
    layout
        .walls
        .retain(|wall| wall.points.iter().any(|&point| holds(&wall.town, point)));
    layout.quays.retain(|quay| quay.town == town.id);
    layout
        .ferries
        .retain(|ferry| ferry.from == town.id || ferry.to == town.id);
    for spans in [&mut layout.gates, &mut layout.bridges, &mut layout.jetties] {
        spans.retain(|span| is_this_town(&span.town));
    }
}
