//! Communities, the groups that own territory and build towns: their ids and their XML form.

use crate::error::Result;
use crate::geometry::Colour;
use crate::xml::Element;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

/// Identifies a community for as long as it exists. Files spell it `c1`, `c2` and so on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct CommunityId(u16);

impl CommunityId {
    pub const FIRST: Self = Self(1);

    /// Converts a cell of a territory map to an id. Returns `None` for 0 and `u16::MAX`, which mean
    /// no community.
    #[inline]
    pub fn from_cell(cell: u16) -> Option<Self> {
        (1..u16::MAX).contains(&cell).then_some(Self(cell))
    }

    /// Returns the value that marks this community in the cells of a territory map.
    #[inline]
    pub fn cell(self) -> u16 {
        self.0
    }

    /// Returns the next id, or `None` if this is the last.
    pub fn next(self) -> Option<Self> {
        Self::from_cell(self.0 + 1)
    }
}

impl fmt::Display for CommunityId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "c{}", self.0)
    }
}

impl FromStr for CommunityId {
    type Err = &'static str;

    fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
        let digits = text.trim().strip_prefix('c');
        digits
            .and_then(|digits| digits.parse().ok())
            .and_then(Self::from_cell)
            .ok_or("must be from c1 to c65534")
    }
}

impl TryFrom<String> for CommunityId {
    type Error = String;

    fn try_from(text: String) -> std::result::Result<Self, String> {
        text.parse()
            .map_err(|cause| format!("the community id `{text}` {cause}"))
    }
}

impl From<CommunityId> for String {
    fn from(id: CommunityId) -> Self {
        id.to_string()
    }
}

/// A community. In a project, `growth` holds the settings for how it spreads and builds. A built
/// world needs no such settings, so there `Growth` is `()`.
#[derive(Debug, Clone, PartialEq)]
pub struct Community<Growth = ()> {
    pub id: CommunityId,
    pub name: String,
    pub colour: Colour,
    pub growth: Growth,
}

impl<Growth> Community<Growth> {
    /// Reads the id, the name and the colour of a `<Community>`.
    pub fn read(element: &Element, growth: Growth) -> Result<Self> {
        let id = element.text("id")?.parse();
        Ok(Self {
            id: id.map_err(|cause| element.wrong_value("id", cause))?,
            name: element.text("name")?.to_owned(),
            colour: element.colour("colour")?,
            growth,
        })
    }

    /// Builds a `<Community>` element with the id, name and colour.
    pub fn element(&self) -> Element {
        Element::new("Community")
            .with("id", self.id)
            .with("name", &self.name)
            .with("colour", self.colour)
    }

    /// Returns a copy without the growth settings, as a built world stores it.
    pub fn without_growth(&self) -> Community {
        Community {
            id: self.id,
            name: self.name.clone(),
            colour: self.colour,
            growth: (),
        }
    }
}
