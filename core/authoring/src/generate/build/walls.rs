//! Builds a town's walls and gates, and the walls and fences that the designer drew.

use super::area::{AreaBuilder, InstanceSchema};
use super::placement::{along, rounded, rounded_line, short_sections, standing};
use crate::generate::ways::drawn_line_m;
use crate::project::{Roadway, TownPlan};
use glam::{Vec2, Vec3};
use std::ops::Range;
use worldloom_runtime::catalogue::Place;
use worldloom_runtime::geometry::{Key, polyline};
use worldloom_runtime::world::Category;
use worldloom_runtime::world::layout::{self, Span};

const WALL: InstanceSchema = InstanceSchema {
    category: Category::Props,
    properties: Place::Wall.properties(),
};
/// The range of distances between two towers that a gate can span.
const GATE_SPAN_M: Range<f32> = 4.0..26.0;
/// A gap gets a gate if the edge of a street is no farther than this from its middle.
const GATE_STREET_REACH_M: f32 = 1.0;

/// How far a drawn wall may stray from the ground between two of its points.
const MAX_SAG_M: f32 = 0.6;
const MIN_SEGMENT_M: f32 = 12.0;
/// A drawn wall's segments are short even on level ground, because a coarse level of detail may
/// draw each as one flat face.
const MAX_SEGMENT_M: f32 = 80.0;

/// Builds each stretch of a town's wall, and a gate in each gap that a street passes through.
pub fn build_town_walls(area: &mut AreaBuilder, plan: &TownPlan) {
    let Some(role) = area.usual_role(Place::Wall) else {
        return;
    };
    for wall in &plan.walls {
        let towers: Vec<Vec3> = wall
            .iter()
            .map(|&at_m| area.ground.point_at(at_m))
            .collect();
        build_wall(area, &role.name, &towers, Key::default());
    }

    // Any stretch's end may face any stretch's start across a gap, including its own.
    for wall in &plan.walls {
        for next in &plan.walls {
            let towers = [wall[wall.len() - 1], next[0]];
            if let Some(street) = street_through_gate(plan, towers) {
                build_gate(area, towers, street.width_m);
            }
        }
    }
}

/// Builds the drawn walls that start in an area. A wall that starts in a town belongs to that town,
/// and so gets the town's aspects (patches to generators).
pub fn build_drawn_walls(area: &mut AreaBuilder) {
    let project = area.inputs.project;
    for line in project.lines.iter().filter(|line| !line.is_roadway()) {
        let corners = drawn_line_m(project, line);
        if corners.len() > 1 && area.contains(corners[0]) {
            build_along_ground(area, &line.generator, &corners, Key::new(line.id.into()));
        }
    }
}

/// Builds a wall or a fence that follows the ground between its corners.
pub fn build_along_ground(area: &mut AreaBuilder, generator: &str, corners: &[Vec2], key: Key) {
    let corners = polyline::subdivided(corners, MAX_SEGMENT_M);
    let points = area.ground.drape(&corners, 0.0, MAX_SAG_M, MIN_SEGMENT_M);
    build_wall(area, generator, &points, key);
}

/// Adds a wall's mesh instances, and its entry in the layout that game logic reads. `key` seeds its
/// random variation.
fn build_wall(area: &mut AreaBuilder, generator: &str, points: &[Vec3], key: Key) {
    for section in short_sections(points) {
        area.add(generator, WALL, along(section, key, &[]));
    }
    area.layout.walls.push(layout::Wall {
        generator: generator.into(),
        town: area.town_id(),
        points: rounded_line(points),
    });
}

/// Returns the street that passes between two towers, if they are the right distance apart for a
/// gate.
fn street_through_gate(plan: &TownPlan, [left, right]: [Vec2; 2]) -> Option<&Roadway> {
    if !GATE_SPAN_M.contains(&left.distance(right)) {
        return None;
    }
    let middle = left.midpoint(right);
    plan.streets.iter().find(|street| {
        polyline::distance_to(&street.points, middle) < street.width_m / 2.0 + GATE_STREET_REACH_M
    })
}

fn build_gate(area: &mut AreaBuilder, [left, right]: [Vec2; 2], street_width_m: f32) {
    let (across, span_m) = (right - left).normalize_and_length();
    let middle = area.ground.point_at(left.midpoint(right));
    let placement = standing(middle, across.perp(), Key::default(), &[span_m]);
    area.fill(Place::Gate, Category::Props, placement);

    area.layout.gates.push(Span {
        town: area.town_id(),
        width_m: street_width_m,
        points: [left, right].map(|tower| rounded(area.ground.point_at(tower))),
    });
}
