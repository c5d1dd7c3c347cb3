//! Lots along both sides of every street, each with its front to the street: wall to wall in the middle of the town,
//! and looser towards its edge.

use super::Plan;
use crate::geometry::{Key, OrientedRect, polyline, smoothstep};
use glam::Vec2;

/// From the edge of the street to the front wall, for the doorsteps.
const SETBACK_M: f32 = 1.1;
/// How far a floor may lie above its street, and below the ground behind it.
const MOST_STEPS_M: f32 = 1.2;
const MOST_BURIED_M: f32 = 0.8;

pub struct Lot {
    pub footprint: OrientedRect,
    pub is_hall: bool,
    pub floor_m: f32,
    /// From the floor down to the lowest ground beneath it, and to the ground at the door.
    pub footing_m: f32,
    pub steps_m: f32,
    pub key: Key,
}

impl Plan {
    /// The chief building closes the back of the square.
    pub(super) fn place_hall(&mut self) {
        let size = Vec2::new(self.plaza.size.x * 0.2 + 5.0, self.plaza.size.x * 0.4 + 9.0);
        let centre =
            self.plaza.point(Vec2::new(self.plaza.size.x * 0.1, -(self.plaza.size.y + size.y) / 2.0 - SETBACK_M));
        self.try_lot(OrientedRect { centre, size, ..self.plaza }, true);
    }

    pub(super) fn place_houses(&mut self) {
        let corners = self.plaza.corners();
        for side in 0..4 {
            self.line_with_houses(&[corners[side], corners[(side + 1) % 4]], 1.0, 0.0, self.key.with(side as u64));
        }
        for index in 0..self.streets.len() {
            let street = &self.streets[index];
            let (points, width_m, key) = (street.points.clone(), street.width_m, street.key);
            self.line_with_houses(&points, 1.0, width_m, key.label("right"));
            self.line_with_houses(&points, -1.0, width_m, key.label("left"));
        }
    }

    /// `side` is 1 for the right of the line and -1 for the left.
    fn line_with_houses(&mut self, line: &[Vec2], side: f32, street_width_m: f32, key: Key) {
        let mut along_m = 0.0;
        while let Some((start, _)) = polyline::point_along(line, along_m) {
            let key = key.with((along_m * 10.0) as u64);
            let looseness =
                smoothstep(0.5, 1.05, self.outwardness(start) + if self.plot.radius_m < 110.0 { 0.2 } else { 0.0 });
            let wanted = Vec2::new(
                key.label("width").between(6.2, 10.4),
                key.label("depth").between(8.0, 12.0) - 2.0 * looseness,
            );
            let setback_m = street_width_m / 2.0 + SETBACK_M + 2.0 * looseness * key.label("setback").unit();
            let placed = [wanted, Vec2::new(5.6, wanted.y), Vec2::new(5.6, 6.5)].into_iter().find(|&size| {
                let Some((end, _)) = polyline::point_along(line, along_m + size.x) else { return false };
                let facing = (start - end).normalize_or_zero().perp() * side;
                self.try_lot(
                    OrientedRect { centre: (start + end) / 2.0 - facing * (setback_m + size.y / 2.0), facing, size },
                    false,
                )
            });
            along_m += placed.map_or(0.7, |size| size.x + 0.1 + 26.0 * looseness * key.label("gap").unit());
        }
    }

    fn try_lot(&mut self, footprint: OrientedRect, is_hall: bool) -> bool {
        let corners = footprint.corners();
        // The way from the door to the street must stay open too.
        let approach = OrientedRect {
            centre: footprint.point(Vec2::Y * (footprint.size.y + SETBACK_M) / 2.0),
            size: Vec2::splat(1.0),
            ..footprint
        };
        if !self.is_free(&footprint.grown(0.02)) || !corners.iter().all(|&corner| self.is_buildable(corner, 0.4)) {
            return false;
        }
        let heights_m = corners.map(|corner| self.ground.height_at(corner));
        let (lowest_m, highest_m) =
            (heights_m.into_iter().fold(f32::MAX, f32::min), heights_m.into_iter().fold(f32::MIN, f32::max));
        let door_m = self.ground.height_at(approach.centre);
        let kerb_m = self.ground.height_at(approach.centre + footprint.facing);
        let floor_m = (door_m.max(kerb_m) + 0.3).max(highest_m - MOST_BURIED_M);
        let street_m = self.ground.height_at(approach.centre + footprint.facing * 5.0);
        let fits = is_hall || floor_m - door_m.min(street_m) <= MOST_STEPS_M;
        if fits {
            let floor_m = floor_m.min(door_m.min(kerb_m) + MOST_STEPS_M);
            let key = self.key.cell(footprint.centre.x as i32, footprint.centre.y as i32);
            self.lots.push(Lot {
                footprint,
                is_hall,
                floor_m,
                footing_m: floor_m - lowest_m + 0.4,
                steps_m: floor_m - door_m,
                key,
            });
            let path =
                OrientedRect { centre: approach.centre + footprint.facing, size: Vec2::new(1.0, 3.0), ..approach };
            self.taken.extend([footprint, path]);
        }
        fits
    }

    /// Whether a neighbour stands against the left wall, and against the right.
    pub(super) fn party_walls(&self, lot: &Lot) -> [bool; 2] {
        [-1.0, 1.0].map(|side| {
            let centre = lot.footprint.point(Vec2::X * side * (lot.footprint.size.x / 2.0 + 0.8));
            let beside = OrientedRect { centre, size: Vec2::new(1.4, 2.0), ..lot.footprint };
            self.lots.iter().any(|other| {
                other.footprint.centre.distance_squared(centre) < 400.0 && other.footprint.overlaps(&beside)
            })
        })
    }
}
