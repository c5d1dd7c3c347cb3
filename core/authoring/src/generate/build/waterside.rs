//! Fits bridges, jetties and quays to the ground and the water. Each becomes an instance of a mesh
//! generator, and an entry in the layout, the description of the world that game logic reads.

use super::area::AreaBuilder;
use super::placement::{along, rounded, rounded_line, short_sections, standing};
use super::streets::LEVEL_LIFT_M;
use crate::generate::shapes::offset_line;
use crate::project::{Quay, Roadway};
use glam::Vec3;
use worldloom_runtime::catalogue::Place;
use worldloom_runtime::geometry::{Key, polyline};
use worldloom_runtime::world::Category;
use worldloom_runtime::world::layout::{self, Span};

/// A bridge's deck arches (its hump) to clear the water by this much, as far as its grade allows.
const WANTED_CLEARANCE_M: f32 = 2.6;
const WANTED_MIN_HUMP_M: f32 = 0.3;
const MAX_DECK_GRADE: f32 = 0.2;
/// A bridge clears the water by this much whatever the grade.
const MIN_CLEARANCE_M: f32 = 1.0;
/// The height error and the shortest segment of the line that is draped over the river's bed, to
/// find its lowest point.
const BED_SAG_M: f32 = 0.3;
const BED_MIN_SEGMENT_M: f32 = 2.0;
/// How far a bridge's piers extend below the lowest point of the bed.
const PIER_DEPTH_M: f32 = 0.5;
/// The number of segments in the line of a deck, in the layout.
const DECK_SEGMENTS: usize = 8;

/// A jetty slopes down until its end is no more than this above the water.
const MAX_FREEBOARD_M: f32 = 1.4;
/// How far a jetty's piles extend below the bed.
const PILE_DEPTH_M: f32 = 1.0;
/// How far below the water a quay's wall reaches.
const QUAY_DEPTH_M: f32 = 4.0;
const QUAY_SEGMENT_M: f32 = 8.0;

/// Builds a straight bridge between the ends of a way, over a water surface at `water_m`. Its
/// ends lie `lift_m` above the ground, to meet the paving. Returns the line of its deck.
pub fn build_bridge(area: &mut AreaBuilder, way: &Roadway, water_m: f32, lift_m: f32) -> Vec<Vec3> {
    let ends = [way.points[0], way.points[way.points.len() - 1]];
    let [from, to] = ends.map(|at_m| {
        let end = area.ground.point_at(at_m);
        end.with_y(end.y.max(water_m) + lift_m)
    });
    let middle = from.midpoint(to);
    let (facing, length_m) = (ends[1] - ends[0]).normalize_and_length();
    let climb_m = to.y - from.y;

    // The deck is a parabola, whose grade at each end is four times its hump over its length.
    let max_hump_m = (MAX_DECK_GRADE * length_m - climb_m.abs()) / 4.0;
    let hump_m = (water_m + WANTED_CLEARANCE_M - middle.y)
        .max(WANTED_MIN_HUMP_M)
        .min(max_hump_m)
        .max(water_m + MIN_CLEARANCE_M - middle.y)
        .max(0.0);

    let bed = area.ground.drape(&ends, 0.0, BED_SAG_M, BED_MIN_SEGMENT_M);
    let bed_m = bed.iter().map(|point| point.y).fold(water_m, f32::min);
    let clearance_m = middle.y - water_m;
    let footing_m = middle.y - bed_m + PIER_DEPTH_M;

    let width_m = way.width_m;
    // In the order of `Place::properties`.
    let numbers = [length_m, width_m, climb_m, hump_m, clearance_m, footing_m];
    let placement = standing(middle, facing, Key::default(), &numbers);
    area.fill(Place::Bridge, Category::Streets, placement);
    area.layout.bridges.push(Span {
        town: area.town_id(),
        width_m,
        points: [from, to].map(rounded),
    });

    (0..=DECK_SEGMENTS)
        .map(|step| step as f32 / DECK_SEGMENTS as f32)
        .map(|t| from.lerp(to, t) + Vec3::Y * 4.0 * hump_m * t * (1.0 - t))
        .collect()
}

/// Builds a jetty that starts `lift_m` above the ground, level with the paving of its quay.
pub fn build_jetty(area: &mut AreaBuilder, jetty: &Roadway, lift_m: f32) {
    let water_m = jetty.water_m.unwrap_or_default();
    let from = area.ground.point_at(jetty.points[0]) + Vec3::Y * lift_m;
    build_deck(area, jetty, from.with_y(from.y.max(water_m + lift_m)));
}

/// Builds a pier, which starts at the face of its quay.
pub fn build_pier(area: &mut AreaBuilder, pier: &Roadway) {
    let [kerb_m, .., face_m, _] = pier.points[..] else {
        return build_jetty(area, pier, LEVEL_LIFT_M);
    };
    let (outward, width_m) = (face_m - kerb_m).normalize_and_length();
    let quay = Quay {
        points: Vec::new(),
        width_m,
        water_m: pier.water_m.unwrap_or_default(),
    };
    let level_m = quay.level_m(kerb_m, outward, |at_m| area.ground.height_at(at_m));
    build_deck(
        area,
        pier,
        Vec3::new(face_m.x, level_m + LEVEL_LIFT_M, face_m.y),
    );
}

/// Builds a quay, level with its street, and with a wall that goes down into the water.
pub fn build_quay(area: &mut AreaBuilder, quay: &Quay) {
    let kerb = polyline::subdivided(&quay.points, QUAY_SEGMENT_M);
    let middle = offset_line(&kerb, -quay.width_m / 2.0);
    let mut points = Vec::new();
    for (&kerb_m, &middle_m) in kerb.iter().zip(&middle) {
        let level_m = quay.level_m(kerb_m, (middle_m - kerb_m).normalize_or_zero(), |at_m| {
            area.ground.height_at(at_m)
        });
        points.push(Vec3::new(middle_m.x, level_m + LEVEL_LIFT_M, middle_m.y));
    }
    let top_m = points
        .iter()
        .map(|point| point.y)
        .fold(quay.water_m, f32::max);
    let numbers = [quay.width_m, top_m - quay.water_m + QUAY_DEPTH_M];
    for section in short_sections(&points) {
        area.fill(
            Place::Quay,
            Category::Streets,
            along(section, Key::default(), &numbers),
        );
    }
    area.layout.quays.push(layout::Quay {
        town: area.town_id().unwrap_or_default(),
        width_m: quay.width_m,
        points: rounded_line(&points),
    });
}

fn build_deck(area: &mut AreaBuilder, jetty: &Roadway, from: Vec3) {
    let water_m = jetty.water_m.unwrap_or_default();
    let bed = area.ground.point_at(jetty.points[jetty.points.len() - 1]);
    let to = bed.with_y(from.y.min(water_m + MAX_FREEBOARD_M));

    let footing_m = to.y - bed.y + PILE_DEPTH_M;
    let freeboard_m = to.y - water_m;
    let numbers = [jetty.width_m, footing_m, freeboard_m];
    area.fill(
        Place::Jetty,
        Category::Streets,
        along(&[from, to], Key::default(), &numbers),
    );
    area.layout.jetties.push(Span {
        town: area.town_id(),
        width_m: jetty.width_m,
        points: [from, to].map(rounded),
    });
}
