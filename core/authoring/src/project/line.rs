use glam::Vec2;
use worldloom_runtime::error::Result;
use worldloom_runtime::xml::Element;

/// A polyline that the designer drew, for a generator to follow: a street, a road, a wall, a fence or a hedge.
#[derive(Debug, Clone, PartialEq)]
pub struct Line {
    pub id: u32,
    /// A node with a `PolyLine` property.
    pub generator: String,
    /// As shares of the world's width and depth.
    pub points: Vec<Vec2>,
}

impl Line {
    /// The generators whose lines are travelled on.
    pub const WAYS: [&str; 2] = ["Street", "Road"];

    pub fn is_way(&self) -> bool {
        Self::WAYS.contains(&self.generator.as_str())
    }

    /// The line that a street or a road of the layout was drawn as.
    pub fn behind(way_id: &str) -> Option<u32> {
        way_id
            .split('-')
            .find_map(|part| part.strip_prefix('l')?.parse().ok())
    }

    pub(super) fn read_all(root: &Element) -> Result<Vec<Self>> {
        let mut ids = std::collections::HashSet::new();
        let read = |element: &Element| {
            element.allow(&["id", "generator"], &["Point"])?;
            let (id, points) = (
                element.whole("id")?,
                element
                    .elements()
                    .map(super::read_place)
                    .collect::<Result<_>>()?,
            );
            if !ids.insert(id) {
                return Err(element.wrong_value("id", "is used twice"));
            }
            Ok(Self {
                id,
                generator: element.text("generator")?.to_owned(),
                points,
            })
        };
        root.named("Line").map(read).collect()
    }

    pub(super) fn element(&self) -> Element {
        let points = self
            .points
            .iter()
            .map(|&point| super::place_element("Point", point));
        Element::new("Line")
            .with("id", self.id)
            .with("generator", &self.generator)
            .with_children(points)
    }
}
