//! Draws an Azgaar map's lakes and rivers as landforms, which the designer can then change.

use super::frame::Frame;
use crate::edit::context::Context;
use crate::generate::shapes::{Area, simplified_outline, smoothed_outline};
use crate::import::maps::{MapCell, MapLake, MapRiver};
use crate::project::{Landform, LandformKind};
use glam::Vec2;
use worldloom_runtime::geometry::polygon::Polygon;

/// Each is cut into the land whenever that changes, so only the largest are drawn.
const MAX_RIVERS: usize = 120;
const MAX_LAKES: usize = 100;
/// A river's width is this much, and this much more for the square root of its flux.
const MIN_WIDTH_M: f32 = 3.0;
const WIDTH_PER_ROOT_FLUX_M: f32 = 0.55;
/// But it is no more than this share of the distance between two cells.
const MAX_WIDTH_SPACINGS: f32 = 0.12;
/// Joins the cells of a lake across the cracks that rounding leaves.
const SEAM_M: f32 = 1.0;
const SHORE_STEPS_PER_SPACING: f32 = 6.0;
const SHORE_SMOOTHING_PASSES: usize = 2;

pub fn add(context: &mut Context<'_>, frame: &Frame<'_>) {
    let world_m = context.project.size_m();
    let mut lakes = Vec::from_iter(
        frame
            .map
            .lakes
            .iter()
            .filter_map(|lake| lake_of(lake, frame)),
    );
    lakes.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut rivers = Vec::from_iter(
        frame
            .map
            .rivers
            .iter()
            .filter_map(|river| river_of(river, frame)),
    );
    rivers.sort_by(|a, b| b.0.total_cmp(&a.0));

    for (found, most, kind) in [(lakes, MAX_LAKES, "lakes"), (rivers, MAX_RIVERS, "rivers")] {
        let mut left_out = Vec::new();
        for (index, (_, mut landform)) in found.into_iter().enumerate() {
            let id = context.project.landforms.len() as u32 + 1;
            if landform.name.is_empty() {
                landform.name = format!("Water {id}");
            }
            landform.name = context.saveable_name(&landform.name);
            for point in &mut landform.points {
                *point = context.project.fraction_of(*point * world_m);
            }
            if index < most
                && landform.points.len() <= Landform::MAX_POINTS
                && landform.fault(world_m).is_none()
            {
                context.project.landforms.push(Landform { id, ..landform });
            } else {
                left_out.push(landform.name);
            }
        }
        if !left_out.is_empty() {
            context.note(format!(
                "{kind} left out, since each crosses itself or is not among the {most} largest: {}",
                left_out.join(", ")
            ));
        }
    }
}

/// Returns the river's longest stretch in the world, and its flux.
fn river_of(river: &MapRiver, frame: &Frame<'_>) -> Option<(f32, Landform)> {
    let cells = Vec::from_iter(river.cells.iter().map(|&cell| &frame.map.cells[cell]));
    // A stretch takes in the first cell beyond the edge, so that the river runs off it.
    let inside = cells.split_inclusive(|cell| !frame.holds(cell.at_px));
    let stretch = inside
        .max_by_key(|stretch| stretch.len())
        .filter(|stretch| stretch.len() > 1)?;

    let mut landform = Landform::new(
        0,
        LandformKind::River,
        river.name.clone().unwrap_or_default(),
    );
    let most_m = (MAX_WIDTH_SPACINGS * frame.spacing_m()).clamp(MIN_WIDTH_M, 200.0);
    let mut flux: f32 = 0.0;
    for (index, cell) in stretch.iter().enumerate() {
        // Its last cell may be that of a larger river.
        if index + 1 < stretch.len() {
            flux = flux.max(cell.flux);
        }
        landform.points.push(frame.place(cell.at_px));
        landform.widths_m.push(
            (MIN_WIDTH_M + WIDTH_PER_ROOT_FLUX_M * flux.sqrt())
                .min(most_m)
                .round(),
        );
    }
    Some((flux, landform))
}

/// Returns the lake's part in the world, and its area.
fn lake_of(lake: &MapLake, frame: &Frame<'_>) -> Option<(f32, Landform)> {
    let size_m = frame.size_m();
    let cells = frame
        .map
        .cells
        .iter()
        .filter(|cell| cell.is_in_lake && cell.feature == lake.feature);
    let water = Area::of_all(cells.map(|cell| outline_m(cell, frame)))
        .grown(SEAM_M)
        .into_largest_part()?;
    let step_m = frame.spacing_m() / SHORE_STEPS_PER_SPACING;
    let shore = smoothed_outline(&water.outline(), step_m, SHORE_SMOOTHING_PASSES);

    let mut landform = Landform::new(0, LandformKind::Lake, lake.name.clone().unwrap_or_default());
    landform.points = simplified_outline(&shore, step_m / 20.0)
        .iter()
        .map(|&at_m| at_m / size_m)
        .collect();
    Some((water.area_m2(), landform))
}

/// Returns the part of the world that is nearer to a cell than to its neighbours.
fn outline_m(cell: &MapCell, frame: &Frame<'_>) -> Vec<Vec2> {
    let position_m = |cell: &MapCell| frame.place(cell.at_px) * frame.size_m();
    let at_m = position_m(cell);
    let mut outline = Polygon::rectangle(Vec2::ZERO, frame.size_m(), ());
    let neighbours = cell
        .neighbours
        .iter()
        .map(|&other| position_m(&frame.map.cells[other]));
    // These close a cell on the map's edge.
    let limits = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
        .map(|way| at_m + 3.0 * way * frame.spacing_m());
    for other_m in neighbours.chain(limits) {
        let normal = (other_m - at_m).normalize_or_zero();
        outline = outline.clipped(normal, normal.dot(at_m.midpoint(other_m)), ());
    }
    outline.points().collect()
}
