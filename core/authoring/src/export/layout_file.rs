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
        keep_only(&mut layout, town);
        layout
            .markers
            .retain(|marker| untiled.holds(marker.town.as_deref(), flat(marker.position)));
        layout.areas.retain(|area| untiled.holds_shape(area));
        layout.paths.retain(|path| untiled.holds_shape(path));
    }
    layout
}

/// Removes all that is built, except `town`, its contents, and the roads that lead to it.
fn keep_only(layout: &mut Layout, town: &Town) {
    let is_this_town = |owner: &Option<String>| owner.as_ref() == Some(&town.id);

    layout.towns.retain(|other| other.id == town.id);
    layout
        .roads
        .retain(|road| road.from == town.id || road.to == town.id);
    // These are the buildings that stand outside any town.
    layout.buildings.clear();
    layout.props.retain(|prop| is_this_town(&prop.town));
    layout.walls.retain(|wall| is_this_town(&wall.town));
    layout.fields.retain(|field| field.town == town.id);
    layout.quays.retain(|quay| quay.town == town.id);
    layout.sites.clear();
    layout
        .ferries
        .retain(|ferry| ferry.from == town.id || ferry.to == town.id);
    for spans in [&mut layout.gates, &mut layout.bridges, &mut layout.jetties] {
        spans.retain(|span| is_this_town(&span.town));
    }
}
