//! A town's street plan: its outline, streets, squares and districts, in world metres. Its blocks,
//! lots and buildings are derived from this, so a town whose plan is kept stays as it is.

use glam::Vec2;
use worldloom_runtime::geometry::{Key, polyline};
use worldloom_runtime::world::layout::StreetKind;

#[derive(Debug, Clone, PartialEq)]
pub struct StreetPlan {
    pub pattern: String,
    /// The style whose rules it was made by, and a hash of those rules.
    pub style: String,
    pub rules_hash: Key,
    /// A hash of the designer's choices that it was made for.
    pub design_hash: Key,
    /// The source of all the randomness in its lots.
    pub key: Key,
    pub centre_m: Vec2,
    pub radius_m: f32,
    /// The direction of its main street.
    pub axis: Vec2,
    pub outline: Vec<Vec2>,
    pub streets: Vec<PlannedStreet>,
    /// The main square comes first.
    pub squares: Vec<Vec<Vec2>>,
    /// The districts that placed themselves. Where two overlap, the later one counts.
    pub districts: Vec<District>,
    /// Where roads may join its streets.
    pub exits: Vec<Vec2>,
    /// The two ends of the jetty of a town that has a shore and no docks.
    pub jetty: Option<[Vec2; 2]>,
    /// The areas whose lanes have been laid again since it was first made.
    pub reworked: Vec<Rework>,
    /// Whether the designer has moved any of its streets.
    pub is_shaped: bool,
}

/// A street, which ends on the centre line of another or nowhere.
#[derive(Debug, Clone, PartialEq)]
pub struct PlannedStreet {
    pub id: String,
    pub role: StreetRole,
    pub kind: StreetKind,
    pub width_m: f32,
    pub points: Vec<Vec2>,
}

/// Why a street was laid.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum StreetRole {
    /// It is older than the blocks, and regrowing them leaves it.
    Through,
    /// It runs round the town, inside the outline.
    Edge,
    /// It runs along the water, which lies to the side that `-perp()` points to.
    Quay,
    /// It splits a block.
    Lane,
    /// No house faces it: a back lane, or a way over a river.
    Passage,
}

#[derive(Debug, Clone, PartialEq)]
pub struct District {
    /// The name of one of the catalogue's districts.
    pub kind: String,
    /// Only an imported district has one.
    pub name: Option<String>,
    pub outline: Vec<Vec2>,
}

/// An area whose lanes are laid again.
#[derive(Debug, Clone, PartialEq)]
pub struct Rework {
    /// Identifies it, and seeds its new lanes and lots.
    pub key: Key,
    pub outline: Vec<Vec2>,
    /// The locked areas in it, which stay.
    pub spared: Vec<Vec<Vec2>>,
}

impl Rework {
    pub fn covers(&self, at_m: Vec2) -> bool {
        let mut spared = self.spared.iter();
        polyline::encloses(&self.outline, at_m)
            && !spared.any(|area| polyline::encloses(area, at_m))
    }

    pub fn points_mut(&mut self) -> impl Iterator<Item = &mut Vec2> {
        self.outline
            .iter_mut()
            .chain(self.spared.iter_mut().flatten())
    }
}

impl StreetPlan {
    /// Returns the ends and the bends of its streets. A junction may be listed more than once.
    pub fn nodes(&self) -> impl Iterator<Item = Vec2> {
        self.streets
            .iter()
            .flat_map(|street| street.points.iter().copied())
    }

    /// Moves the whole plan, so that its centre is at a position.
    pub fn move_to(&mut self, centre_m: Vec2) {
        let shift_m = centre_m - self.centre_m;
        let points = (self.outline.iter_mut())
            .chain(
                self.streets
                    .iter_mut()
                    .flat_map(|street| &mut street.points),
            )
            .chain(self.squares.iter_mut().flatten())
            .chain(
                self.districts
                    .iter_mut()
                    .flat_map(|district| &mut district.outline),
            )
            .chain(&mut self.exits)
            .chain(self.jetty.iter_mut().flatten())
            .chain(self.reworked.iter_mut().flat_map(Rework::points_mut));
        for point in points {
            *point += shift_m;
        }
        self.centre_m = centre_m;
    }
}
