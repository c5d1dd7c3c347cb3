//! Towns: where they go, and their plans (SOLUM, section 3.2).
//!
//! A plan depends only on the land and the plot. Styles and resources come in afterwards, so changing them keeps a
//! town's streets and ids. The designer's own streets and buildings amend a finished plan, and leave the rest of it.

mod amend;
mod decided;
pub mod frozen;
mod grading;
mod lanes;
mod lots;
mod main_streets;
mod port;
mod sites;
mod walls;

pub use amend::Amendments;
pub use decided::decide;
pub use grading::{held_m, stamp};
pub use lots::Foundation;
pub use sites::{Origin, Plot, Site, Survey, choose_sites, settle};
pub use walls::gates;

use super::land::BuildableLand;
use crate::project::{Furniture, Plan, Way};
use glam::Vec2;
use worldloom_runtime::geometry::{Buckets, OrientedRect, noise, polyline};
use worldloom_runtime::world::layout::StreetKind;

/// A plan in the making, and what it takes to find room in it.
struct Planner<'a> {
    realm: BuildableLand<'a>,
    plot: &'a Plot,
    plan: Plan,
    /// All that has been placed.
    taken: Buckets<OrientedRect>,
    /// What no street may run through.
    solid: Buckets<OrientedRect>,
    segments: Buckets<Segment>,
}

/// A piece of a street, or of the edge of a square.
#[derive(Debug, Clone, Copy)]
struct Segment {
    ends: [Vec2; 2],
    half_width_m: f32,
    /// An index into the plan's streets, or `None` for a square.
    street: Option<usize>,
    is_bridge: bool,
}

pub fn plan(realm: BuildableLand<'_>, plot: &Plot) -> Plan {
    let size = Vec2::new(1.0, 0.8) * (plot.radius_m.min(350.0) * 0.12 + 11.0);
    let facing = Vec2::from_angle(plot.key.label("square").between(0.0, std::f32::consts::TAU));
    let (streets, lots, walls, exits, props, jetty) = Default::default();
    let squares = vec![OrientedRect {
        centre: plot.centre_m,
        facing,
        size,
    }];
    let (centre_m, radius_m, ground) = (
        plot.centre_m,
        plot.radius_m,
        grading::evened(realm.land, plot),
    );
    let mut planner = Planner::resume(
        realm,
        plot,
        Plan {
            centre_m,
            radius_m,
            squares,
            streets,
            lots,
            walls,
            exits,
            props,
            jetty,
            ground,
        },
    );
    planner.place_chief_building();
    planner.lay_main_streets();
    planner.lay_lanes();
    planner.cut_and_fill(0, &[]);
    planner.place_houses();
    planner.raise_walls();
    planner.place_outliers();
    planner.furnish_square();
    planner.light_streets();
    planner.cut_and_fill(
        0,
        &Vec::from_iter(planner.plan.lots.iter().map(|lot| lot.footprint)),
    );
    planner.drop_unfit_lots();
    planner.plan
}

/// Every rectangle of ground that something of the plan stands on.
pub fn footprints(plan: &Plan) -> impl Iterator<Item = OrientedRect> {
    let walls = plan
        .walls
        .iter()
        .flat_map(|wall| strips(wall, walls::BREADTH_M));
    let ways = plan
        .streets
        .iter()
        .chain(&plan.jetty)
        .flat_map(|way| strips(&way.points, way.width_m + 0.4));
    plan.squares
        .iter()
        .copied()
        .chain(
            plan.lots
                .iter()
                .flat_map(|lot| lots::with_path(lot.footprint)),
        )
        .chain(ways)
        .chain(walls)
}

/// Each strip runs on past its ends, to cover the outside of a bend.
pub fn strips(line: &[Vec2], width_m: f32) -> impl Iterator<Item = OrientedRect> {
    line.windows(2)
        .map(move |pair| OrientedRect::along(pair[0], pair[1], 0.0).grown(width_m / 2.0))
}

impl<'a> Planner<'a> {
    fn resume(realm: BuildableLand<'a>, plot: &'a Plot, plan: Plan) -> Self {
        let (taken, solid, segments) = (
            Buckets::new(1.0, 1.0),
            Buckets::new(1.0, 1.0),
            Buckets::new(1.0, 1.0),
        );
        let mut planner = Self {
            realm,
            plot,
            plan,
            taken,
            solid,
            segments,
        };
        planner.take_stock();
        planner
    }

    /// Starts the indices afresh, after something was taken out of the plan.
    fn take_stock(&mut self) {
        let span_m = 2.0 * self.plan.rim_m();
        (self.taken, self.solid, self.segments) = (
            Buckets::new(16.0, span_m),
            Buckets::new(16.0, span_m),
            Buckets::new(24.0, span_m),
        );
        footprints(&self.plan).for_each(|rect| self.taken.add(rect));
        self.plan
            .lots
            .iter()
            .for_each(|lot| self.solid.add(lot.footprint));
        (0..self.plan.squares.len()).for_each(|square| self.note_square(square));
        (0..self.plan.streets.len()).for_each(|street| self.note_street(street));
    }

    fn note_segments(segments: &mut Buckets<Segment>, line: &[Vec2], like: Segment) {
        for pair in line.windows(2) {
            segments.insert(
                pair[0].midpoint(pair[1]),
                (pair[1] - pair[0]).abs() / 2.0,
                Segment {
                    ends: [pair[0], pair[1]],
                    ..like
                },
            );
        }
    }

    fn note_square(&mut self, index: usize) {
        let square = self.plan.squares[index];
        self.solid.add(square.grown(-3.5));
        let like = Segment {
            ends: [Vec2::ZERO; 2],
            half_width_m: 1.0,
            street: None,
            is_bridge: false,
        };
        Self::note_segments(&mut self.segments, &square.grown(-1.0).ring(), like);
    }

    fn note_street(&mut self, index: usize) {
        let way = &self.plan.streets[index];
        let like = Segment {
            ends: [Vec2::ZERO; 2],
            half_width_m: way.width_m / 2.0,
            street: Some(index),
            is_bridge: way.water_m.is_some(),
        };
        Self::note_segments(&mut self.segments, &way.points, like);
        strips(&way.points, way.width_m)
            .filter(|_| like.is_bridge)
            .for_each(|deck| self.solid.add(deck.grown(-1.5)));
    }

    fn add_square(&mut self, square: OrientedRect) {
        self.plan.squares.push(square);
        self.taken.add(square);
        self.note_square(self.plan.squares.len() - 1);
    }

    /// Ids come from places, so that they hold for as long as the thing stands there.
    fn id_at(&self, kind: char, at_m: Vec2) -> String {
        format!(
            "{}-{kind}{:.0}-{:.0}",
            self.plot.id,
            at_m.x.abs(),
            at_m.y.abs()
        )
    }

    fn add_street(&mut self, kind: StreetKind, width_m: f32, points: Vec<Vec2>) {
        let middle = polyline::point_along(&points, polyline::length(&points) / 2.0)
            .map_or(points[0], |(middle, _)| middle);
        self.add_way(Way {
            id: self.id_at('s', middle),
            kind,
            width_m,
            points,
            water_m: None,
        });
    }

    fn add_way(&mut self, way: Way) {
        for part in super::bridges::bridged(self.realm.land, way) {
            strips(&part.points, part.width_m + 0.4).for_each(|strip| self.taken.add(strip));
            self.plan.streets.push(part);
            self.note_street(self.plan.streets.len() - 1);
        }
    }

    /// Each nearby segment, with its point nearest to the place.
    fn segments_near(&self, at_m: Vec2, reach_m: f32) -> impl Iterator<Item = (Vec2, &Segment)> {
        let near = self.segments.near(at_m, Vec2::splat(reach_m));
        near.map(move |segment| {
            (
                polyline::nearest_on_segment(segment.ends[0], segment.ends[1], at_m),
                segment,
            )
        })
        .filter(move |(nearest, _)| nearest.distance_squared(at_m) < reach_m * reach_m)
    }

    /// 0 at the centre and 1 at the town's edge, which is uneven.
    fn outwardness(&self, at_m: Vec2) -> f32 {
        let (direction, distance_m) = (at_m - self.plot.centre_m).normalize_and_length();
        distance_m
            / self.plot.radius_m
            / (0.95 + 0.6 * noise::gradient(self.plot.key, direction * 0.8 + 0.37)).clamp(0.7, 1.04)
    }

    fn height_m(&self, at_m: Vec2) -> f32 {
        self.plan.ground.height_at(at_m)
    }

    fn slope(&self, at_m: Vec2) -> f32 {
        self.plan
            .ground
            .field
            .gradient(at_m - self.plan.ground.origin_m, 4.0)
            .length()
    }

    /// With room for half a street inside the rim, and inside the world.
    fn is_allowed(&self, at_m: Vec2) -> bool {
        at_m.distance(self.plot.centre_m) < self.plan.rim_m() - 4.0
            && at_m.min(self.realm.land.field.size_m - at_m).min_element() > 6.0
            && !self.realm.is_forbidden(at_m)
    }

    fn is_buildable(&self, at_m: Vec2, steepest: f32) -> bool {
        self.is_allowed(at_m) && self.realm.land.is_dry(at_m) && self.slope(at_m) < steepest
    }

    /// Lamps at the kerb of the main streets, where they block no door and no other street.
    fn light_streets(&mut self) {
        let mains = self.plan.streets.iter().filter(|street| {
            street.kind == StreetKind::Main && street.water_m.is_none() && self.plot.radius_m > 90.0
        });
        let mut lamps = Vec::new();
        for street in mains {
            let places = (0..).map_while(|step| {
                Some((
                    polyline::point_along(&street.points, 9.0 + 24.0 * step as f32)?,
                    if step % 2 == 0 { 1.0 } else { -1.0 },
                ))
            });
            for (at_m, facing) in places.map(|((at_m, way), side)| {
                (
                    at_m - way.perp() * side * (street.width_m / 2.0 + 0.3),
                    way.perp() * side,
                )
            }) {
                let is_in_a_way = self
                    .segments_near(at_m, 4.0)
                    .any(|(nearest, other)| nearest.distance(at_m) < other.half_width_m + 0.1);
                if self.outwardness(at_m) < 0.9
                    && !is_in_a_way
                    && self
                        .plan
                        .lots
                        .iter()
                        .all(|lot| lot.footprint.front().distance(at_m) > 1.8)
                {
                    lamps.push(Furniture {
                        id: self.id_at('f', at_m),
                        generator: "StreetLamp".into(),
                        at_m,
                        facing,
                    });
                }
            }
        }
        self.plan.props.extend(lamps);
    }

    /// A well, and market stalls if there is room for them.
    fn furnish_square(&mut self) {
        let square = self.plan.squares[0];
        let stalls = [
            (-0.3, 0.28),
            (-0.15, 0.28),
            (0.3, 0.28),
            (0.3, -0.02),
            (-0.3, -0.05),
            (-0.18, -0.25),
        ]
        .map(Vec2::from);
        let stalls = stalls
            .into_iter()
            .filter(|_| square.size.x > 28.0)
            .map(|place| ("Stall", place));
        for (generator, place) in std::iter::once(("Well", Vec2::ZERO)).chain(stalls) {
            let (at_m, facing) = (
                square.point(place * square.size),
                square.facing * if place.y > 0.0 { -1.0 } else { 1.0 },
            );
            self.plan.props.push(Furniture {
                id: self.id_at('f', at_m),
                generator: generator.into(),
                at_m,
                facing,
            });
        }
    }
}
