use crate::error::Result;
use crate::xml::Element;

/// How the designer wants the world to be seen.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Viewing {
    /// The time of day.
    pub hour: f32,
    /// A thing that is smaller on screen than each of these takes the next level.
    pub switches_px: [f32; 3],
    /// The most triangles in a view, the ground's aside.
    pub budget: f32,
}

impl Viewing {
    pub const USUAL: Self = Self {
        hour: 16.0,
        switches_px: [90.0, 30.0, 12.0],
        budget: 3e6,
    };
    const SWITCHES: [&str; 3] = ["level1", "level2", "level3"];

    #[inline]
    pub fn level_for(&self, size_px: f32) -> u8 {
        self.switches_px
            .iter()
            .filter(|&&switch_px| size_px < switch_px)
            .count() as u8
    }

    /// From a parent that may have none.
    pub fn read(parent: &Element) -> Result<Self> {
        let Some(element) = parent.optional_child("Viewing")? else {
            return Ok(Self::USUAL);
        };
        element.allow_attributes(&[&["hour", "budget"], &Self::SWITCHES])?;
        let number = |name, range, usual| {
            element
                .optional(name, |it, name| it.number_in(name, range))
                .map(|it| it.unwrap_or(usual))
        };
        let [first, second, third] = [0, 1, 2].map(|level| {
            number(
                Self::SWITCHES[level],
                1.0..=2000.0,
                Self::USUAL.switches_px[level],
            )
        });
        Ok(Self {
            hour: number("hour", 0.0..=24.0, Self::USUAL.hour)?,
            switches_px: [first?, second?, third?],
            budget: number("budget", 1e4..=8e6, Self::USUAL.budget)?,
        })
    }

    pub fn element(&self) -> Element {
        let element = Element::new("Viewing")
            .with("hour", self.hour)
            .with("budget", self.budget);
        Self::SWITCHES
            .into_iter()
            .zip(self.switches_px)
            .fold(element, |element, (name, size_px)| {
                element.with(name, size_px)
            })
    }
}
