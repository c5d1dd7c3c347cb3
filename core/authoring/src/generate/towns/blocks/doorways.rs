//! Removes the houses of a block whose doors open onto no street, as can happen at a sharp bend or
//! behind a neighbour.

use super::Surroundings;
use super::block::Block;
use crate::project::Lot;
use glam::Vec2;
use worldloom_runtime::geometry::polyline;

/// Walking straight out of a door must reach paving within this many steps.
const STEPS: u8 = 56;
const STEP_M: f32 = 0.25;
/// A walk that only grazes a street has not reached it.
const KERB_DEPTH_M: f32 = 0.4;

pub fn drop_shut_in(block: &mut Block, town: &Surroundings<'_>) {
    let lots = std::mem::take(&mut block.lots);
    let outlines = Vec::from_iter(lots.iter().map(Lot::corners));
    for lot in lots {
        let mut walk =
            (1..=STEPS).map(|step| lot.door_m() + lot.footprint.facing * f32::from(step) * STEP_M);
        let is_in_a_house = |at_m| {
            outlines
                .iter()
                .any(|outline| polyline::encloses(outline, at_m))
        };
        let end_m = walk.find(|&at_m| is_paved(at_m, town) || is_in_a_house(at_m));
        if end_m.is_some_and(|end_m| is_paved(end_m, town)) {
            block.lots.push(lot);
        }
    }
}

fn is_paved(at_m: Vec2, town: &Surroundings<'_>) -> bool {
    town.index.near(at_m, -KERB_DEPTH_M).next().is_some()
        || town
            .plan
            .squares
            .iter()
            .any(|square| polyline::encloses(square, at_m))
}
