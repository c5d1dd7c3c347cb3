use super::{Project, read_place};
use glam::Vec2;
use worldloom_runtime::error::Result;
use worldloom_runtime::xml::Element;

/// The river sources that the designer added, and those of nature's that they dried up, as shares of the world.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Springs {
    pub added: Vec<Vec2>,
    pub dried: Vec<Vec2>,
}

impl Springs {
    pub(super) fn read(terrain: &Element) -> Result<Self> {
        let places = |kind| terrain.named(kind).map(read_place).collect::<Result<_>>();
        Ok(Self {
            added: places("Spring")?,
            dried: places("DrySpring")?,
        })
    }

    pub(super) fn elements(&self) -> impl Iterator<Item = Element> {
        [("Spring", &self.added), ("DrySpring", &self.dried)]
            .into_iter()
            .flat_map(|(kind, places)| {
                places
                    .iter()
                    .map(move |place| super::place_element(kind, *place))
            })
    }
}

impl Project {
    /// A place in metres as a share of the world, short enough to read in a file.
    pub fn share_of(&self, at_m: Vec2) -> Vec2 {
        let steps = if self.size_m().max_element() > 10_000.0 {
            1e6
        } else {
            1e5
        };
        ((at_m / self.size_m()).clamp(Vec2::ZERO, Vec2::ONE) * steps).round() / steps
    }
}
