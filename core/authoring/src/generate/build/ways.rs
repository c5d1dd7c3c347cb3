//! Paving, stairs, bridges, walls and gates, laid on the finished ground.

use super::{Builder, PLAZA_LIFT_M, along, rounded, standing};
use crate::generate::lines;
use crate::generate::roads::Network;
use crate::project::Way;
use glam::{Vec2, Vec3, Vec3Swizzles};
use worldloom_runtime::geometry::{Key, OrientedRect, polyline};
use worldloom_runtime::world::Category;
use worldloom_runtime::world::layout::{self, Span, StreetKind};

const PAVING: &[&str] = &["PolyLine", "Width", "Lift"];
/// Steeper than this, a street has stairs.
const STEEPEST_GRADE: f32 = 0.24;
/// How far paving may stray from the ground between two of its points, and a wall.
const PAVING_SAG_M: f32 = 0.06;
const WALL_SAG_M: f32 = 0.6;
/// A longer line becomes several instances, so that none nears an instance's limits.
const MOST_SEGMENTS: usize = 64;

/// Where two kinds meet, the greater lies on top.
fn lift_m(kind: StreetKind) -> f32 {
    match kind {
        StreetKind::Main => 0.2,
        StreetKind::Secondary => 0.17,
        StreetKind::Link | StreetKind::Stairs => 0.14,
        StreetKind::Access => 0.11,
    }
}

fn in_pieces(points: &[Vec3]) -> impl Iterator<Item = &[Vec3]> {
    (0..points.len() - 1)
        .step_by(MOST_SEGMENTS)
        .map(|first| &points[first..points.len().min(first + MOST_SEGMENTS + 1)])
}

impl Builder<'_> {
    fn surface(&self, way: &Way, lift_m: f32) -> Vec<Vec3> {
        let points = self
            .setting
            .ground
            .drape(&way.points, way.width_m / 2.0, PAVING_SAG_M, 1.8);
        points
            .into_iter()
            .map(|point| point + Vec3::Y * lift_m)
            .collect()
    }

    fn pave(&mut self, generator: &str, points: &[Vec3], width_m: f32, lift_m: f32) {
        for piece in in_pieces(points) {
            self.add(
                generator,
                Category::Streets,
                PAVING,
                along(piece, Key::default(), &[width_m, lift_m]),
            );
        }
    }

    /// Returns the line of its deck.
    fn bridge(&mut self, way: &Way, water_m: f32) -> Vec<Vec3> {
        let ends = [way.points[0], way.points[way.points.len() - 1]];
        let [from, to] = ends
            .map(|at_m| self.setting.ground.point_at(at_m))
            .map(|end| end.with_y(end.y.max(water_m) + lift_m(way.kind)));
        let (middle, (facing, length_m)) = (
            from.midpoint(to),
            (ends[1] - ends[0]).normalize_and_length(),
        );
        let steepest_m = (0.2 * length_m - (to.y - from.y).abs()) / 4.0;
        let hump_m = (water_m + 2.6 - middle.y)
            .max(0.3)
            .min(steepest_m)
            .max(water_m + 1.0 - middle.y)
            .max(0.0);
        let bed_m = self
            .setting
            .ground
            .drape(&ends, 0.0, 0.3, 2.0)
            .into_iter()
            .fold(water_m, |lowest_m, point| lowest_m.min(point.y));
        let numbers = [
            length_m,
            way.width_m,
            to.y - from.y,
            hump_m,
            middle.y - water_m,
            middle.y - bed_m + 0.5,
        ];
        self.add(
            "Bridge",
            Category::Streets,
            &["Length", "Width", "Climb", "Hump", "Clearance", "Footing"],
            standing(middle, facing, Key::default(), &numbers),
        );
        self.layout.bridges.push(Span {
            town: self.town_id(),
            width_m: way.width_m,
            points: [from, to].map(rounded),
        });
        (0..=8)
            .map(|step| step as f32 / 8.0)
            .map(|share| from.lerp(to, share) + Vec3::Y * 4.0 * hump_m * share * (1.0 - share))
            .collect()
    }

    /// A part for each stretch with stairs, and for each without.
    pub(super) fn street(&mut self, way: &Way) -> Vec<layout::Street> {
        let part = |kind, points: &[Vec3]| layout::Street {
            id: way.id.clone(),
            kind,
            width_m: way.width_m,
            points: points.iter().copied().map(rounded).collect(),
        };
        if let Some(water_m) = way.water_m {
            return vec![part(way.kind, &self.bridge(way, water_m))];
        }
        let points = self.surface(way, lift_m(way.kind));
        let steep: Vec<bool> = points
            .windows(2)
            .map(|pair| {
                (pair[1].y - pair[0].y).abs() > STEEPEST_GRADE * pair[0].xz().distance(pair[1].xz())
            })
            .collect();
        let is_landing =
            |side: usize| side > 0 && steep[side - 1] && steep.get(side + 1) == Some(&true);
        let stepped: Vec<bool> = (0..steep.len())
            .map(|side| steep[side] || is_landing(side))
            .collect();
        let (mut parts, mut first) = (Vec::new(), 0);
        for run in stepped.chunk_by(|a, b| a == b) {
            let points = &points[first..=first + run.len()];
            first += run.len();
            self.pave(
                if run[0] { "Stairs" } else { "Street" },
                points,
                way.width_m,
                lift_m(way.kind),
            );
            parts.push(part(
                if run[0] { StreetKind::Stairs } else { way.kind },
                points,
            ));
        }
        parts
    }

    pub(super) fn roads(&mut self, network: &Network) {
        let mut build = |way: &Way| match way.water_m {
            Some(water_m) => self.bridge(way, water_m),
            None => {
                let points = self.surface(way, 0.16);
                self.pave(
                    if way.kind == StreetKind::Main {
                        "Road"
                    } else {
                        "Street"
                    },
                    &points,
                    way.width_m,
                    0.16,
                );
                points
            }
        };
        let surfaces: Vec<Vec<Vec3>> = network.ways.iter().map(&mut build).collect();
        for road in network.roads.iter().filter(|road| !road.parts.is_empty()) {
            let mut points = Vec::new();
            for &(way, is_backwards) in &road.parts {
                points.pop();
                let first = points.len();
                points.extend(surfaces[way].iter().copied().map(rounded));
                if is_backwards {
                    points[first..].reverse();
                }
            }
            let ([from, to], width_m) = (road.ends.clone(), network.ways[road.parts[0].0].width_m);
            self.layout.roads.push(layout::Road {
                id: road.id.clone(),
                from,
                to,
                width_m,
                points,
            });
        }
    }

    pub(super) fn square(&mut self, square: &OrientedRect) {
        let across = polyline::subdivided(
            &[-0.5, 0.5].map(|share| square.point(Vec2::Y * share * square.size.y)),
            4.0,
        );
        self.pave(
            "Street",
            &Vec::from_iter(
                across
                    .into_iter()
                    .map(|at_m| self.setting.ground.point_at(at_m)),
            ),
            square.size.x,
            PLAZA_LIFT_M,
        );
    }

    pub(super) fn jetty(&mut self, jetty: &Way) {
        let (water_m, [from, end]) = (
            jetty.water_m.unwrap_or_default(),
            [0, 1].map(|end| self.setting.ground.point_at(jetty.points[end])),
        );
        let from = from + Vec3::Y * PLAZA_LIFT_M;
        let to = end.with_y(from.y.min(water_m + 1.4));
        self.add(
            "Jetty",
            Category::Streets,
            &["PolyLine", "Width", "Footing", "Freeboard"],
            along(
                &[from, to],
                Key::default(),
                &[jetty.width_m, to.y - end.y + 1.0, to.y - water_m],
            ),
        );
        self.layout.jetties.push(Span {
            town: self.town_id(),
            width_m: jetty.width_m,
            points: [from, to].map(rounded),
        });
    }

    pub(super) fn wall(&mut self, generator: &str, points: &[Vec3], key: Key) {
        in_pieces(points).for_each(|piece| {
            self.add(
                generator,
                Category::Props,
                &["PolyLine"],
                along(piece, key, &[]),
            )
        });
        self.layout.walls.push(layout::Wall {
            generator: generator.into(),
            town: self.town_id(),
            points: points.iter().copied().map(rounded).collect(),
        });
    }

    pub(super) fn gate(&mut self, [left, right]: [Vec2; 2], width_m: f32) {
        let (ground, (across, span_m)) =
            (self.setting.ground, (right - left).normalize_and_length());
        self.add(
            "Gate",
            Category::Props,
            &["Span"],
            standing(
                ground.point_at(left.midpoint(right)),
                across.perp(),
                Key::default(),
                &[span_m],
            ),
        );
        self.layout.gates.push(Span {
            town: self.town_id(),
            width_m,
            points: [left, right].map(|tower| rounded(ground.point_at(tower))),
        });
    }

    /// A line belongs to the town in which it starts, so that the town's aspects reach it.
    pub(super) fn drawn_walls(&mut self, is_own: impl Fn(Vec2) -> bool) {
        let project = self.setting.project;
        for line in project.lines.iter().filter(|line| !line.is_way()) {
            let corners = lines::in_metres(project, line);
            if corners.len() > 1 && is_own(corners[0]) {
                // A coarse level may draw a segment as one flat piece.
                let points = self.setting.ground.drape(
                    &polyline::subdivided(&corners, 80.0),
                    0.0,
                    WALL_SAG_M,
                    12.0,
                );
                self.wall(&line.generator, &points, Key::new(line.id.into()));
            }
        }
    }
}
