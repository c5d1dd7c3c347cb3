//! The street patterns. To add one, write a file that makes a [`Pattern`], and list it below.

use super::draft::StreetDraft;
use super::faces::Face;
use super::lanes::{BlockSize, Lane};
use super::survey::Survey;
use crate::generate::towns::brief::TownBrief;
use worldloom_runtime::geometry::Key;

macro_rules! patterns {
    ($($file:ident,)*) => {
        $(mod $file;)*
        pub static PATTERNS: &[Pattern] = &[$($file::PATTERN),*];
    };
}

// The first stands in wherever another cannot.
patterns! {
    organic,
    grid,
    linear,
    hill,
    rings,
    drawn,
}

/// Proposes a lane across a face, or none. It is asked again with other keys until one is accepted.
type ProposeLane = fn(&StreetDraft<'_>, &Face, BlockSize, Key) -> Option<Lane>;

/// One way to lay out a town's streets.
pub struct Pattern {
    pub name: &'static str,
    /// One sentence, for the editor and the manual.
    pub summary: &'static str,
    /// How well it suits a site, where 1 is usual. This multiplies the weight that a style gives
    /// it.
    pub(super) suits: fn(&TownBrief, &Survey<'_>) -> f32,
    /// Gives the draft its outline, unless that is drawn, its through streets and its main square.
    /// Rings has a planner of its own, and so none.
    pub(super) lay_out: Option<fn(&mut StreetDraft<'_>)>,
    pub(super) lane: ProposeLane,
    /// Whether it gets quays, bridges, suburbs and a jetty.
    pub has_own_streets: bool,
    /// Whether a street runs round inside its outline.
    pub(super) has_edge_street: bool,
    /// Whether a large town gets a wall by itself.
    pub has_wall: bool,
}

impl Pattern {
    pub fn find(name: &str) -> Option<&'static Self> {
        PATTERNS.iter().find(|pattern| pattern.name == name)
    }

    pub fn names() -> Vec<&'static str> {
        PATTERNS.iter().map(|pattern| pattern.name).collect()
    }
}

pub(super) fn named(name: &str) -> &'static Pattern {
    Pattern::find(name).unwrap_or(&PATTERNS[0])
}

/// For a pattern whose blocks are never split.
fn no_lane(_: &StreetDraft<'_>, _: &Face, _: BlockSize, _: Key) -> Option<Lane> {
    None
}

/// Returns the designer's pattern, or else one of the style's, by their weights and the site.
pub(super) fn choose(brief: &TownBrief, survey: &Survey<'_>) -> &'static Pattern {
    if let Some(name) = &brief.design.pattern {
        return named(name);
    }
    let mut options = Vec::new();
    for weighted in &brief.rules.patterns {
        let pattern = named(&weighted.name);
        options.push((pattern, weighted.weight * (pattern.suits)(brief, survey)));
    }
    let mut remaining = brief.plot.key.label("pattern").unit()
        * options.iter().map(|(_, weight)| weight).sum::<f32>();
    for (pattern, weight) in options {
        remaining -= weight;
        if remaining < 0.0 {
            return pattern;
        }
    }
    &PATTERNS[0]
}
