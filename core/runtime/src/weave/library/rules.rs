//! Levels of detail (LOD), and the `Lod` elements that define them. A `Lod` holds rules that delete
//! or replace parts of a generator's code, to derive a coarser mesh from a finer one.

use super::Advice;
use super::selector::{SELECTOR_ATTRIBUTES, Selector};
use crate::error::Result;
use crate::weave::limits::COARSEST_LEVEL;
use crate::xml::Element;
use std::fmt;

/// Which version of a generator is wanted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Level {
    /// A level of detail. Level 0 is the finest, and level N is level N - 1 with N's rules applied.
    Detail(u8),
    /// The collision shape: level 0 with the physics rules applied.
    Physics,
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Detail(level) => write!(f, "level {level}"),
            Self::Physics => f.write_str("physics"),
        }
    }
}

/// A `Lod` element: the substitutions and deletions of one level.
#[derive(Debug, Clone)]
pub struct RuleSet {
    pub level: Level,
    /// Which generators the rules apply to.
    pub selector: Selector,
    pub rules: Vec<Advice>,
}

impl RuleSet {
    pub(super) fn read(element: &Element) -> Result<Self> {
        element.allow_attributes(&[&["level"], &SELECTOR_ATTRIBUTES])?;
        element.allow_children(&["Substitute", "Delete"])?;
        Ok(Self {
            level: read_level(element)?,
            selector: Selector::read(element),
            rules: Advice::read_all(element)?,
        })
    }
}

fn read_level(element: &Element) -> Result<Level> {
    let text = element.text("level")?.trim();
    if text == "physics" {
        return Ok(Level::Physics);
    }

    match text.parse() {
        Ok(level @ 1..=COARSEST_LEVEL) => Ok(Level::Detail(level)),
        _ => {
            let cause = format!("must be from 1 to {COARSEST_LEVEL}, or `physics`");
            Err(element.wrong_value("level", cause))
        }
    }
}
