//! Lots along both sides of every street, each with its front to the street: wall to wall in the middle of the town,
//! and looser towards its edge.

use super::Planner;
use crate::project::Lot;
use glam::Vec2;
use worldloom_runtime::geometry::{Key, OrientedRect, polyline, smoothstep};
use worldloom_runtime::world::layout::StreetKind;

/// From the edge of the street to the front wall, for the doorsteps.
pub(super) const SETBACK_M: f32 = 1.1;
/// How far a floor may lie from the ground under its street.
const MOST_STEPS_M: f32 = 1.15;
/// How far the ground may stand above a floor at the front and at the back, and below it anywhere.
const MOST_BURIED_M: [f32; 2] = [0.7, 2.4];
const MOST_FOOTING_M: f32 = 5.5;
pub(super) const ACCESS_WIDTH_M: f32 = 2.6;
/// The ground that a town of some size gives to each building, with its share of streets and yards.
const GROUND_PER_BUILDING_M2: f32 = 240.0;

/// How a building stands on the ground.
pub struct Foundation {
    pub floor_m: f32,
    /// From the floor down to the lowest ground beneath it, and to the ground at the door.
    pub footing_m: f32,
    pub steps_m: f32,
    /// At the front, and at the back.
    buried_m: [f32; 2],
}

impl Foundation {
    pub fn of(footprint: &OrientedRect, height_m: impl Fn(Vec2) -> f32) -> Self {
        let corners_m = footprint.corners().map(&height_m);
        let [door_m, kerb_m, street_m] =
            [0.0, 1.2, 3.5].map(|out_m| height_m(footprint.front() + footprint.facing * out_m));
        let highest_m = [
            corners_m[0].max(corners_m[1]),
            corners_m[2].max(corners_m[3]),
        ];
        let lifted_m = (highest_m[0] - 0.2)
            .max(highest_m[1] - 0.8)
            .min(door_m.min(street_m) + 0.8);
        let floor_m = lifted_m.max(door_m.max(kerb_m) + 0.3);
        let lowest_m = corners_m.into_iter().fold(door_m, f32::min);
        Self {
            floor_m,
            footing_m: floor_m - lowest_m + 0.5,
            steps_m: floor_m - door_m.min(kerb_m),
            buried_m: highest_m.map(|high_m| high_m - floor_m),
        }
    }
}

/// A footprint, and the way from its door to the street, which must stay open too.
pub(super) fn with_path(footprint: OrientedRect) -> [OrientedRect; 2] {
    [
        footprint,
        OrientedRect::along(
            footprint.front(),
            footprint.front() + footprint.facing * 4.0,
            1.0,
        ),
    ]
}

impl Planner<'_> {
    pub(super) fn place_houses(&mut self) {
        for index in 0..self.plan.squares.len() {
            for (side, edge) in self.plan.squares[index].ring().windows(2).enumerate() {
                self.line_with_houses(
                    edge,
                    1.0,
                    0.0,
                    "",
                    self.plot.key.cell(index as i32, side as i32),
                );
            }
        }
        self.line_streets(0);
    }

    /// From the first one given.
    pub(super) fn line_streets(&mut self, first: usize) {
        for index in first..self.plan.streets.len() {
            let street = self.plan.streets[index].clone();
            for side in [1.0, -1.0]
                .into_iter()
                .filter(|_| street.water_m.is_none() && street.kind != StreetKind::Access)
            {
                let key = self
                    .plot
                    .key
                    .label(&street.id)
                    .cell(side as i32, street.points[0].x as i32);
                self.line_with_houses(&street.points, side, street.width_m, &street.id, key);
            }
        }
    }

    /// From 0 where houses stand wall to wall, to 1 among the fields.
    fn looseness(&self, at_m: Vec2) -> f32 {
        let rustic = smoothstep(150.0, 40.0, self.plot.radius_m);
        smoothstep(0.62 - 0.9 * rustic, 1.2, self.outwardness(at_m))
    }

    /// `side` is 1 for the right of the line and -1 for the left.
    fn line_with_houses(
        &mut self,
        line: &[Vec2],
        side: f32,
        street_width_m: f32,
        street: &str,
        key: Key,
    ) {
        let mut along_m = 0.0;
        while let Some((start, _)) = polyline::point_along(line, along_m) {
            let (key, looseness) = (key.with((along_m * 10.0) as u64), self.looseness(start));
            let wanted = Vec2::new(
                key.label("width").between(6.2, 10.4),
                key.label("depth").between(8.0, 12.0) - 2.0 * looseness,
            );
            let setback_m =
                street_width_m / 2.0 + SETBACK_M + 2.0 * looseness * key.label("setback").unit();
            let placed = [wanted, Vec2::new(5.6, wanted.y), Vec2::new(5.6, 6.5)]
                .into_iter()
                .find(|&size| {
                    let Some((end, _)) = polyline::point_along(line, along_m + size.x) else {
                        return false;
                    };
                    let facing = (start - end).normalize_or(Vec2::X).perp() * side;
                    let centre = start.midpoint(end) - facing * (setback_m + size.y / 2.0);
                    self.try_lot(
                        OrientedRect {
                            centre,
                            facing,
                            size,
                        },
                        street,
                        None,
                    )
                });
            along_m += placed.map_or(0.7, |size| {
                size.x + 0.1 + 24.0 * looseness * key.label("gap").unit()
            });
        }
    }

    pub(super) fn try_lot(
        &mut self,
        footprint: OrientedRect,
        street: &str,
        landmark: Option<u8>,
    ) -> bool {
        let is_firm = |corner: Vec2| self.is_buildable(corner, 0.75);
        let fits = !self.taken.overlaps(&footprint.grown(0.02))
            && footprint
                .corners()
                .into_iter()
                .chain([footprint.centre])
                .all(is_firm)
            && !self.solid.overlaps(&OrientedRect::along(
                footprint.front(),
                footprint.front() + footprint.facing * 3.5,
                0.4,
            ))
            && (landmark.is_some() || self.stands_well(&footprint, 1.5));
        if fits {
            let centrality = smoothstep(1.0, 0.15, self.outwardness(footprint.centre))
                * smoothstep(30.0, 200.0, self.plot.radius_m);
            let id = self.id_at('b', footprint.centre);
            self.plan.lots.push(Lot {
                id,
                street: street.into(),
                footprint,
                centrality,
                landmark,
                kept: None,
            });
            with_path(footprint)
                .into_iter()
                .for_each(|rect| self.taken.add(rect));
            self.solid.add(footprint);
        }
        fits
    }

    /// `slack_m` is how much deeper it may lie in a hillside that is still to be cut.
    pub(super) fn stands_well(&self, footprint: &OrientedRect, slack_m: f32) -> bool {
        let (stance, door) = (
            Foundation::of(footprint, |at_m| self.height_m(at_m)),
            footprint.front(),
        );
        // Of each street near the door, its nearest point counts.
        let is_level = |(nearest, segment): (Vec2, &super::Segment)| {
            let is_nearest = || {
                self.segments_near(door, nearest.distance(door) - 0.05)
                    .all(|(_, other)| other.street != segment.street)
            };
            let is_near =
                segment.street.is_some() && nearest.distance(door) < segment.half_width_m + 3.6;
            !is_near
                || !segment.is_bridge
                    && (stance.floor_m - self.height_m(nearest) - 0.15).abs() < MOST_STEPS_M + 0.1
                || !is_nearest()
        };
        stance.steps_m <= MOST_STEPS_M + 0.2
            && stance.footing_m < MOST_FOOTING_M + slack_m
            && stance
                .buried_m
                .into_iter()
                .zip(MOST_BURIED_M)
                .all(|(buried_m, most_m)| buried_m < most_m + slack_m)
            && self.segments_near(door, 8.0).all(is_level)
    }

    /// What the earthworks left buried or perched, with any street that led only there.
    pub(super) fn drop_unfit_lots(&mut self) {
        let mut lots = std::mem::take(&mut self.plan.lots);
        lots.retain(|lot| {
            self.stands_well(
                &lot.footprint,
                if lot.landmark.is_some() { 2.0 } else { 0.0 },
            )
        });
        let streets = &mut self.plan.streets;
        streets.retain(|way| {
            way.kind != StreetKind::Access
                || way.id.ends_with("-way")
                || lots.iter().any(|lot| lot.street == way.id)
        });
        self.plan.lots = lots;
    }

    /// The streets seldom have room for all of a town's buildings. A few of the rest go to open ground.
    pub(super) fn place_outliers(&mut self) {
        let (radius_m, key) = (self.plot.radius_m, self.plot.key.label("outlier"));
        let wanted = std::f32::consts::PI * radius_m * radius_m / GROUND_PER_BUILDING_M2;
        let homeless =
            (wanted - self.plan.lots.len() as f32).clamp(0.0, 1.0 + radius_m / 25.0) as usize;
        let mut attempts = (0..30 * homeless as u64).map(|attempt| key.with(attempt));
        for _ in 0..homeless {
            attempts.any(|key| {
                let at_m = self.plot.centre_m + (key.unit_pair() * 2.0 - 1.0) * (radius_m + 10.0);
                self.place_with_access(
                    at_m,
                    Vec2::new(8.0, 7.0) + key.with(1).unit_pair() * 4.0,
                    None,
                )
            });
        }
    }

    /// It faces the nearest street, and a straight way leads from its door to that.
    pub(super) fn place_with_access(
        &mut self,
        centre: Vec2,
        size: Vec2,
        landmark: Option<u8>,
    ) -> bool {
        let streets = self.segments_near(centre, 55.0).filter(|(_, segment)| {
            !segment.is_bridge
                && segment
                    .street
                    .is_some_and(|street| self.plan.streets[street].kind != StreetKind::Access)
        });
        let nearest = streets.min_by(|a, b| a.0.distance(centre).total_cmp(&b.0.distance(centre)));
        let Some((junction, half_width_m)) =
            nearest.map(|(at_m, segment)| (at_m, segment.half_width_m))
        else {
            return false;
        };
        let footprint = OrientedRect {
            centre,
            facing: (junction - centre).normalize_or(Vec2::X),
            size,
        };
        let (step, kerb) = (
            footprint.front() + footprint.facing * (SETBACK_M + 0.5),
            junction - footprint.facing * (half_width_m + 1.0),
        );
        let id = self.id_at('a', centre);
        let is_placed = (kerb - step).dot(footprint.facing) > 6.0
            && !self
                .taken
                .overlaps(&OrientedRect::along(step, kerb, ACCESS_WIDTH_M + 0.4))
            && !self.taken.overlaps(&footprint.grown(3.0))
            && self.is_passable(StreetKind::Access, step, junction)
            && self.try_lot(footprint, &id, landmark);
        if is_placed {
            let points = polyline::subdivided(&[junction, step], 7.0);
            self.add_way(crate::project::Way {
                id,
                kind: StreetKind::Access,
                width_m: ACCESS_WIDTH_M,
                points,
                water_m: None,
            });
        }
        is_placed
    }
}
