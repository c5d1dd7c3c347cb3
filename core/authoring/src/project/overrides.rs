//! What the designer decided about single towns and the things in them.
//!
//! Each override names its subject by id. It stays in the project whether or not the subject is
//! generated, so that it applies again if the subject comes back.

use super::piece::PLACED_PIECE_PREFIX;
use super::{FrozenTown, Parameter, Piece};
use glam::Vec2;
use std::collections::BTreeSet;
use std::sync::Arc;

/// The first letter of the id of a town that the designer founded.
const FOUNDED_TOWN_PREFIX: char = 'd';

/// All that the designer changed by hand in towns and on roads.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Overrides {
    pub towns: Vec<TownOverride>,
    pub pieces: Vec<Piece>,
    /// The ids of the generated buildings, props, streets and roads that are to be left out.
    pub removed: BTreeSet<String>,
}

/// What the designer decided about one town. Whatever is `None` is left to the generator.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct TownOverride {
    pub id: String,
    /// Its centre, as a fraction of the world. A town with a place needs no generated site.
    pub place: Option<Vec2>,
    pub radius_m: Option<f32>,
    pub name: Option<String>,
    pub style: Option<String>,
    /// Seeds the town's plan: each number gives another.
    pub roll: u32,
    pub is_capital: bool,
    pub is_deleted: bool,
    /// A stored plan, which is used in place of a generated one.
    pub frozen: Option<Arc<FrozenTown>>,
}

impl TownOverride {
    pub const RADIUS: Parameter<f32> = Parameter {
        key: "radius",
        label: "Radius",
        unit: "m",
        help: "How far its houses reach from its square.",
        default: 120.0,
        range: 35.0..=600.0,
        decimals: 0,
        field: |radius_m| radius_m,
    };

    /// An override that decides nothing about the town with this id.
    pub fn blank(id: &str) -> Self {
        Self {
            id: id.into(),
            ..Self::default()
        }
    }

    /// Whether the designer added the town, so that it exists only through this override.
    pub fn is_founded(&self) -> bool {
        self.id.starts_with(FOUNDED_TOWN_PREFIX)
    }

    /// Whether the world would be the same without this override.
    fn has_no_effect(&self) -> bool {
        *self == Self::blank(&self.id) || (self.is_founded() && self.is_deleted)
    }
}

impl Overrides {
    pub fn town(&self, id: &str) -> Option<&TownOverride> {
        self.towns.iter().find(|town| town.id == id)
    }

    pub fn piece(&self, id: &str) -> Option<&Piece> {
        self.pieces.iter().find(|piece| piece.id == id)
    }

    /// An id for a town that the designer founds.
    pub fn unused_town_id(&self) -> String {
        // The ids of a town's contents begin with its own, and may outlive it.
        let town_ids = self.towns.iter().map(|town| &town.id);
        let piece_ids = self.pieces.iter().map(|piece| &piece.id);
        unused_id(
            FOUNDED_TOWN_PREFIX,
            town_ids.chain(piece_ids).chain(&self.removed),
        )
    }

    /// An id for a piece that the designer places.
    pub fn unused_piece_id(&self) -> String {
        unused_id(
            PLACED_PIECE_PREFIX,
            self.pieces.iter().map(|piece| &piece.id),
        )
    }

    /// Puts the id of a generated thing into words, such as "a street of Ashford".
    pub fn describe(&self, id: &str) -> String {
        for town in &self.towns {
            if let Some(town_name) = &town.name
                && let Some(kind) = kind_within_town(id, &town.id)
            {
                return format!("a {kind} of {town_name}");
            }
        }
        if id.starts_with("r-") {
            "a road".into()
        } else {
            id.into()
        }
    }

    /// Adds or replaces a town's override. One that has no effect is not kept.
    pub fn set_town(&mut self, town: TownOverride) {
        match self.towns.iter_mut().find(|old| old.id == town.id) {
            Some(old) => *old = town,
            None => self.towns.push(town),
        }
        self.towns.retain(|town| !town.has_no_effect());
    }

    /// Adds or replaces a piece.
    pub fn set_piece(&mut self, piece: Piece) {
        self.removed.remove(&piece.id);
        match self.pieces.iter_mut().find(|old| old.id == piece.id) {
            Some(old) => *old = piece,
            None => self.pieces.push(piece),
        }
    }

    /// Removes a building, a prop, a marker, a street or a road, whether generated or placed.
    pub fn remove(&mut self, id: &str) {
        // The id of a placed piece may be given out again, so it must not be listed as removed.
        if !id.starts_with(PLACED_PIECE_PREFIX) {
            self.removed.insert(id.into());
        }
        self.pieces.retain(|piece| piece.id != id);
    }

    /// Drops every override with this id, which leaves its subject to the generator again.
    pub fn forget(&mut self, id: &str) {
        self.towns.retain(|town| town.id != id);
        self.pieces.retain(|piece| piece.id != id);
        self.removed.remove(id);
    }
}

/// What kind of thing an id names, if it is one of this town's. Such an id is the town's id, a
/// hyphen, a letter for the kind, and a place.
fn kind_within_town(id: &str, town_id: &str) -> Option<&'static str> {
    let rest = id.strip_prefix(town_id)?.strip_prefix('-')?;
    Some(match rest.chars().next() {
        Some('b') => "building",
        Some('f') => "prop",
        _ => "street",
    })
}

/// The prefix, followed by a higher number than any of `ids` has after that prefix.
fn unused_id<'a>(prefix: char, ids: impl Iterator<Item = &'a String>) -> String {
    let highest = ids.filter_map(|id| number_after(prefix, id)).max();
    let number = u64::from(highest.unwrap_or(0)) + 1;
    format!("{prefix}{number}")
}

/// For the prefix `d`, both `d12` and `d12-b40-80` give 12.
fn number_after(prefix: char, id: &str) -> Option<u32> {
    id.strip_prefix(prefix)?.split('-').next()?.parse().ok()
}
