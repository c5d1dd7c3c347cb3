//! The main buildings, kept apart, and the main streets that lead from the square to each and on to the town's rim.

use super::Planner;
use crate::generate::routing::{CLOSED, CellCost, Lattice};
use glam::Vec2;
use worldloom_runtime::geometry::{OrientedRect, noise, polyline};
use worldloom_runtime::world::layout::StreetKind;

const CELL_M: f32 = 6.0;
const BRIDGE_TOLL: f32 = 7.0;
/// Beside another main street, so that each opens up a quarter of its own.
const CROWDING_TOLL: f32 = 6.0;
/// How far a main street runs straight out of the square.
const STUB_M: f32 = 12.0;

impl Planner<'_> {
    pub(super) fn main_width_m(&self) -> f32 {
        (4.0 + self.plot.radius_m / 100.0).min(7.0)
    }

    /// The chief building closes the back of the square, or else one of its sides.
    pub(super) fn place_chief_building(&mut self) {
        for turn in [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y] {
            let square = &mut self.plan.squares[0];
            square.facing = turn.rotate(square.facing);
            let (square, size) = (
                *square,
                Vec2::new(square.size.x * 0.26 + 3.0, square.size.x * 0.46 + 7.0),
            );
            self.take_stock();
            let centre = square.point(Vec2::new(
                square.size.x * 0.16,
                -(square.size.y + size.y) / 2.0 - super::lots::SETBACK_M,
            ));
            if self.try_lot(
                OrientedRect {
                    centre,
                    size,
                    ..square
                },
                "",
                Some(0),
            ) {
                return;
            }
        }
    }

    fn going(&self, at_m: Vec2) -> CellCost {
        let (land, height_m) = (self.realm.land, self.height_m(at_m));
        let is_open =
            self.is_allowed(at_m) && !self.taken.overlaps(&OrientedRect::square(at_m, 10.0));
        let toll = match is_open && land.is_dry(at_m) {
            true if self.slope(at_m) > 1.0 => CLOSED,
            true => {
                1.2 + 1.6 * noise::gradient(self.plot.key.label("going"), at_m / 55.0)
                    + 6.0 * (self.slope(at_m) - 0.25).max(0.0)
            }
            false
                if is_open
                    && !land.is_in_still_water(at_m)
                    && land
                        .waters
                        .river_near(at_m, land.waters.bank_m() + 4.0)
                        .is_some() =>
            {
                BRIDGE_TOLL
            }
            false => CLOSED,
        };
        CellCost {
            height_m: height_m.max(
                land.waters
                    .river_near(at_m, 8.0)
                    .map_or(f32::MIN, |(_, surface_m)| surface_m + 1.5),
            ),
            toll,
        }
    }

    pub(super) fn lay_main_streets(&mut self) {
        let (square, key, reach_m) = (
            self.plan.squares[0],
            self.plot.key,
            self.plan.rim_m() + 2.0 * CELL_M,
        );
        let mut lattice = Lattice::new(
            square.centre - reach_m,
            Vec2::splat(2.0 * reach_m),
            CELL_M,
            |at_m| self.going(at_m),
        );
        let mouths = [
            (0.12, 0.5, Vec2::Y),
            (0.5, -0.2, Vec2::X),
            (-0.5, 0.2, Vec2::NEG_X),
            (-0.38, -0.5, Vec2::NEG_Y),
        ];
        let jetty = self.find_jetty();
        let count = (2
            + [55.0, 110.0]
                .into_iter()
                .filter(|&radius_m| self.plot.radius_m > radius_m)
                .count()
            + jetty.iter().len())
        .min(4);
        let skipped = usize::from(count == 2);
        let mouths: Vec<_> = mouths
            .into_iter()
            .skip(skipped)
            .take(count)
            .map(|(x, y, way)| {
                let heading = square.point(way) - square.centre;
                (
                    square.point(Vec2::new(x, y) * square.size) - heading,
                    heading,
                )
            })
            .collect();
        let facing_it = |index: &usize| {
            jetty.as_ref().map_or(0, |jetty| {
                (mouths[*index].1.dot(jetty.points[0] - square.centre) * 100.0) as i32
            })
        };
        let (port, mut forecourts) = ((0..count).max_by_key(facing_it), Vec::new());
        for (index, &(start, heading)) in mouths.iter().enumerate() {
            let course =
                Vec2::from_angle(key.with(index as u64).between(-0.35, 0.35)).rotate(heading);
            let mut line = vec![start, start + heading * STUB_M];
            if let Some(jetty) = jetty.as_ref().filter(|_| port == Some(index))
                && self.lead_to(&mut lattice, &mut line, jetty.points[0])
            {
                self.add_main(&mut lattice, line);
                self.add_port(jetty.clone());
                continue;
            }
            let wanted = (self.plot.radius_m - 90.0) / 45.0 > forecourts.len() as f32;
            let site = self
                .landmark_site(course, &forecourts)
                .filter(|&site| wanted && self.lead_to(&mut lattice, &mut line, site));
            forecourts.extend(site);
            let exit = self.lead_out(&mut lattice, &mut line, course);
            self.plan.exits.extend(exit);
            if line.len() > 2 {
                self.add_main(&mut lattice, line);
            } else {
                self.grow(StreetKind::Main, start, heading);
            }
        }
        // Smoothing may have cut the chief building's corner.
        let is_cut = |hall: &crate::project::Lot| {
            self.plan
                .streets
                .iter()
                .flat_map(|street| super::strips(&street.points, street.width_m))
                .any(|strip| strip.overlaps(&hall.footprint))
        };
        if let Some(hall) = self
            .plan
            .lots
            .first()
            .filter(|hall| is_cut(hall))
            .map(|hall| hall.footprint)
        {
            self.plan.lots.clear();
            self.take_stock();
            let size = hall.size * Vec2::new(0.85, 0.7);
            self.try_lot(
                OrientedRect {
                    centre: hall.front() - hall.facing * size.y / 2.0,
                    size,
                    ..hall
                },
                "",
                Some(0),
            );
        }
        for (site, landmark) in forecourts.into_iter().zip(1..) {
            self.place_landmark(site, landmark);
        }
    }

    /// The flattest of a few places at a random distance that way, away from the other main buildings.
    fn landmark_site(&self, course: Vec2, others: &[Vec2]) -> Option<Vec2> {
        let (key, radius_m) = (
            self.plot.key.label("landmark").with(others.len() as u64),
            self.plot.radius_m,
        );
        let place = |attempt| {
            let draw = key.with(attempt).unit_pair();
            self.plot.centre_m
                + Vec2::from_angle(draw.x * 0.6 - 0.3).rotate(course)
                    * (25.0 + radius_m * (0.3 + 0.25 * draw.y))
        };
        let has_room = |at_m: &Vec2| {
            OrientedRect::square(*at_m, 34.0)
                .ring()
                .iter()
                .chain([at_m])
                .all(|&near| self.is_buildable(near, 0.3))
        };
        let places = (0..8).map(place).filter(has_room).filter(|at_m| {
            others
                .iter()
                .all(|other| other.distance(*at_m) > 0.45 * radius_m)
        });
        places.min_by(|a, b| self.slope(*a).total_cmp(&self.slope(*b)))
    }

    fn extend(
        lattice: &mut Lattice,
        line: &mut Vec<Vec2>,
        ends: &[(usize, f32)],
        left_m: impl Fn(Vec2) -> f32,
    ) -> bool {
        let from = line[line.len() - 1];
        let starts = Vec::from_iter(
            lattice
                .nodes_near(from, 1.3 * CELL_M)
                .into_iter()
                .map(|node| (node, 3.0 * lattice.place(node).distance(from))),
        );
        let route = (!ends.is_empty())
            .then(|| lattice.route(&starts, ends, |at_m| Some(left_m(at_m))))
            .flatten();
        route
            .map(|route| line.extend(route.into_iter().skip(1).map(|node| lattice.place(node))))
            .is_some()
    }

    fn lead_to(&self, lattice: &mut Lattice, line: &mut Vec<Vec2>, goal: Vec2) -> bool {
        let ends = Vec::from_iter(
            lattice
                .nodes_near(goal, 2.0 * CELL_M)
                .into_iter()
                .map(|node| (node, 2.0 * lattice.place(node).distance(goal))),
        );
        let arrives = Self::extend(lattice, line, &ends, |at_m| at_m.distance(goal));
        line.extend(arrives.then_some(goal));
        arrives
    }

    /// Leads on to the rim, at a place from which a road can go farther. Returns that place.
    fn lead_out(&self, lattice: &mut Lattice, line: &mut Vec<Vec2>, course: Vec2) -> Option<Vec2> {
        let (centre_m, rim_m, land) = (self.plot.centre_m, self.plan.rim_m(), self.realm.land);
        let end = |node: usize| {
            let (way, distance_m) = (lattice.place(node) - centre_m).normalize_and_length();
            let is_open = |beyond_m: f32| {
                land.is_dry(centre_m + way * (rim_m + beyond_m))
                    && !self.realm.is_forbidden(centre_m + way * (rim_m + beyond_m))
            };
            let is_own = self
                .plan
                .exits
                .iter()
                .all(|exit| (*exit - centre_m).dot(way) < 0.8 * rim_m);
            (distance_m > rim_m - 4.0 - CELL_M
                && way.dot(course) > 0.65
                && is_own
                && [-4.0, 0.0, 8.0].into_iter().all(is_open))
            .then(|| {
                (
                    node,
                    rim_m
                        * (2.5 * (1.0 - way.dot(course))
                            + 2.0 * self.slope(centre_m + way * rim_m)),
                )
            })
        };
        let ends: Vec<_> = lattice
            .nodes_near(centre_m, rim_m)
            .into_iter()
            .filter_map(end)
            .collect();
        Self::extend(lattice, line, &ends, |at_m| rim_m - at_m.distance(centre_m)).then(|| {
            let exit = centre_m + (line[line.len() - 1] - centre_m).normalize() * rim_m;
            line.push(exit);
            exit
        })
    }

    fn add_main(&mut self, lattice: &mut Lattice, mut line: Vec<Vec2>) {
        line.dedup_by(|next, kept| next.distance(*kept) < 0.5);
        let mut points = polyline::subdivided(&line, CELL_M + 0.5);
        polyline::relax(&mut points[1..], 5);
        for &at_m in points.iter().filter(|at_m| at_m.distance(line[0]) > STUB_M) {
            lattice.raise_tolls(
                at_m,
                (at_m.distance(self.plot.centre_m) * 0.3).min(36.0),
                CROWDING_TOLL,
            );
        }
        self.add_street(StreetKind::Main, self.main_width_m(), points);
    }

    /// It faces a small square on its main street. Failing that, it gets a street of its own.
    fn place_landmark(&mut self, site: Vec2, landmark: u8) {
        let size = Vec2::new(10.0, 18.0) * (0.85 + self.plot.radius_m.min(350.0) / 700.0);
        let nearest = self
            .segments_near(site, 20.0)
            .min_by(|a, b| a.0.distance(site).total_cmp(&b.0.distance(site)));
        let Some((on_street, across)) = nearest
            .map(|(at_m, segment)| (at_m, (segment.ends[1] - segment.ends[0]).normalize().perp()))
        else {
            return;
        };
        for facing in [across, -across] {
            let forecourt = OrientedRect {
                centre: on_street - facing * 4.0,
                facing,
                size: Vec2::new(size.x + 10.0, 17.0),
            };
            let centre = forecourt.centre
                - facing * ((forecourt.size.y + size.y) / 2.0 + super::lots::SETBACK_M);
            let has_room = forecourt
                .corners()
                .iter()
                .all(|&corner| self.is_buildable(corner, 0.35))
                && !self.solid.overlaps(&forecourt.grown(4.0));
            if has_room
                && self.try_lot(
                    OrientedRect {
                        centre,
                        facing,
                        size,
                    },
                    "",
                    Some(landmark),
                )
            {
                return self.add_square(forecourt);
            }
        }
        let around =
            (0..40).map(|attempt| site + (self.plot.key.with(attempt).unit_pair() - 0.5) * 110.0);
        around
            .into_iter()
            .any(|at_m| self.place_with_access(at_m, size, Some(landmark)));
    }
}
