//! A capital's wall follows the edge of its dense part, and leaves a gate wherever a street passes.

use super::Plan;
use crate::geometry::OrientedRect;
use glam::Vec2;
use std::f32::consts::TAU;

const OUTWARDNESS: f32 = 0.88;
const TOWER_SPACING_M: f32 = 46.0;
/// What the wall and its towers need across their line.
const BREADTH_M: f32 = 8.0;

impl Plan {
    pub(super) fn raise_walls(&mut self) {
        if !self.plot.is_capital {
            return;
        }
        let steps = (self.plot.radius_m * TAU / 1.5) as usize;
        let place = |step: usize| {
            let way = Vec2::from_angle(TAU * step as f32 / steps as f32);
            let at_m = self.plot.centre_m + way * self.edge_m(way) * OUTWARDNESS;
            (self.is_buildable(at_m, 0.45) && self.is_clear(at_m, 2.5)).then_some(at_m)
        };
        let mut ring: Vec<Option<Vec2>> = (0..steps).map(place).collect();
        let first_gap = ring.iter().position(Option::is_none).unwrap_or(0);
        ring.rotate_left(first_gap);
        for stretch in ring.split(Option::is_none).filter(|stretch| stretch.len() > 30) {
            let spans = (stretch.len() as f32 * 1.2 / TOWER_SPACING_M).ceil() as usize;
            let towers: Vec<Vec2> =
                (0..=spans).filter_map(|tower| stretch[tower * (stretch.len() - 1) / spans]).collect();
            self.taken.extend(
                towers.windows(2).map(|pair| OrientedRect::along(pair[0], pair[1], 0.0).grown(BREADTH_M / 2.0)),
            );
            self.walls.push(towers);
        }
    }
}
