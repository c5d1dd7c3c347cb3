//! One thing on a map, with OpenStreetMap's tags.

use glam::DVec2;
use std::collections::BTreeMap;

const M_PER_FOOT: f32 = 0.3048;
const INCHES_PER_FOOT: f32 = 12.0;

pub type Tags = BTreeMap<String, String>;

#[derive(Clone)]
pub struct Feature {
    /// How to find it in the source.
    pub source: String,
    pub tags: Tags,
    pub shape: Shape,
}

#[derive(Clone)]
pub enum Shape {
    Point(DVec2),
    /// One that ends where it starts may also be an outline.
    Line(Vec<DVec2>),
    /// An outline and its holes. Each may end where it starts, or not.
    Area(Vec<Vec<DVec2>>),
}

impl Feature {
    pub fn tag(&self, key: &str) -> Option<&str> {
        self.tags.get(key).map(String::as_str)
    }

    /// Returns a tag that is a length, such as `12`, `12,5 m`, `40 ft` or `40'6"`.
    pub fn length_m(&self, key: &str) -> Option<f32> {
        let text = self.tag(key)?.split(';').next()?.replace(',', ".");
        let number = |text: &str| text.trim().parse::<f32>().ok();
        let length_m = if let Some((feet, inches)) = text.split_once('\'') {
            let inches = number(inches.trim_end_matches('"')).unwrap_or(0.0);
            (number(feet)? + inches / INCHES_PER_FOOT) * M_PER_FOOT
        } else if let Some(feet) = text.trim().strip_suffix("ft") {
            number(feet)? * M_PER_FOOT
        } else {
            number(text.trim().trim_end_matches('m'))?
        };
        (length_m.is_finite() && length_m > 0.0).then_some(length_m)
    }

    pub fn is_building(&self) -> bool {
        is_building(&self.tags) && !matches!(self.shape, Shape::Point(_))
    }

    pub fn points_mut(&mut self) -> Vec<&mut DVec2> {
        match &mut self.shape {
            Shape::Point(point) => vec![point],
            Shape::Line(points) => points.iter_mut().collect(),
            Shape::Area(rings) => rings.iter_mut().flatten().collect(),
        }
    }
}

pub fn is_building(tags: &Tags) -> bool {
    tags.get("building").is_some_and(|value| value != "no")
}

pub fn tags(pairs: &[(&str, &str)]) -> Tags {
    pairs
        .iter()
        .map(|&(key, value)| (key.into(), value.into()))
        .collect()
}
