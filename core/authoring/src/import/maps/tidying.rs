//! Undoes the habits of OpenStreetMap's files that would mislead the sorting.

use super::feature::{Feature, Shape};
use super::rules::Rules;
use glam::{DVec2, Vec2};
use std::collections::HashSet;
use worldloom_runtime::geometry::{Buckets, polyline};

const BUCKET_M: f32 = 50.0;
const SPAN_M: f32 = 10_000.0;

/// Keeps one of the features that have the same tags and points. osmium writes a closed way both as a
/// line and as an area, and merged extracts repeat what they share.
pub fn drop_repeats(features: &mut Vec<Feature>) {
    let mut seen = HashSet::new();
    features.retain_mut(|feature| {
        let points = feature.points_mut().into_iter();
        let mut points = Vec::from_iter(points.map(|point| point.to_array().map(f64::to_bits)));
        points.sort_unstable();
        points.dedup();
        seen.insert((points, feature.tags.clone()))
    });
}

/// Gives a plain building the tags of the pub, shop or church that is mapped as a point inside it.
/// The points are in metres.
pub fn tag_occupants(features: &mut [Feature]) {
    let rules = Rules::built_in();
    let mut occupants = Buckets::new(BUCKET_M, SPAN_M);
    let mut their_tags = Vec::new();
    for feature in features.iter() {
        if let Shape::Point(at_m) = feature.shape
            && rules.names_a_function(feature)
        {
            occupants.insert(
                at_m.as_vec2(),
                Vec2::ZERO,
                (at_m.as_vec2(), their_tags.len()),
            );
            their_tags.push(feature.tags.clone());
        }
    }

    for building in features.iter_mut().filter(|feature| feature.is_building()) {
        let outline: &[DVec2] = match &building.shape {
            Shape::Line(points) => points,
            Shape::Area(rings) => rings.first().map_or(&[], Vec::as_slice),
            Shape::Point(_) => continue,
        };
        let outline = Vec::from_iter(outline.iter().map(|corner| corner.as_vec2()));
        let Some(&first) = outline
            .first()
            .filter(|_| !rules.names_a_function(building))
        else {
            continue;
        };
        let reach = outline.iter().fold(Vec2::ZERO, |reach, corner| {
            reach.max((corner - first).abs())
        });
        let mut near = occupants.near(first, reach);
        if let Some(&(_, index)) = near.find(|(at_m, _)| polyline::encloses(&outline, *at_m)) {
            for (key, value) in &their_tags[index] {
                building.tags.entry(key.clone()).or_insert(value.clone());
            }
        }
    }
}
