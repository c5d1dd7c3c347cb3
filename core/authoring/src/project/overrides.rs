//! Overrides: the designer's manual changes to generated towns, buildings, props, streets and
//! roads.
//!
//! Each override names its subject by id. It stays in the project whether or not the subject is
//! generated, so that it applies again if the subject comes back.

use super::Project;
use super::piece::PLACED_PIECE_PREFIX;
use super::site::{PLACED_SITE_PREFIX, SCATTERED_SITE_PREFIX};
use super::{FrozenTown, Parameter, Piece, PlacedSite, PlacedTracing, TownDesign};
use glam::Vec2;
use std::collections::BTreeSet;
use std::sync::Arc;
use worldloom_runtime::world::layout::{Town, flat};

/// The first letter of the id of a town that the designer added.
const FOUNDED_TOWN_PREFIX: char = 'd';

/// All the designer's manual changes to towns and roads.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Overrides {
    pub towns: Vec<TownOverride>,
    /// The buildings, props and markers that the designer placed or changed.
    pub pieces: Vec<Piece>,
    pub sites: Vec<PlacedSite>,
    /// The ids of the generated buildings, props, sites, streets and roads that are to be left out.
    pub removed: BTreeSet<String>,
}

/// The manual changes to one town. A field that is `None` keeps its generated value.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct TownOverride {
    pub id: String,
    /// The town's centre, from 0 to 1 from the world's north-west corner. If it is set, the town
    /// stands there even if generation would not have placed it.
    pub place: Option<Vec2>,
    pub radius_m: Option<f32>,
    pub name: Option<String>,
    pub style: Option<String>,
    /// See [`Growth::RUIN`](super::Growth::RUIN).
    pub ruin: Option<f32>,
    /// A random seed for the town's plan: each value gives a different plan.
    pub plan_seed: u32,
    pub design: TownDesign,
    pub is_capital: bool,
    pub is_deleted: bool,
    /// A stored plan, which is used in place of a generated one.
    pub frozen: Option<Arc<FrozenTown>>,
    /// The map that it was imported from, which gives its plan and its radius.
    pub traced: Option<PlacedTracing>,
}

impl TownOverride {
    pub const RADIUS: Parameter<f32> = Parameter {
        key: "radius",
        label: "Radius",
        unit: "m",
        help: "How far the town's houses reach from the central square.",
        default: 120.0,
        range: 35.0..=1500.0,
        decimals: 0,
        field: |radius_m| radius_m,
    };

    /// Creates an override that changes nothing about the town with this id.
    pub fn blank(id: &str) -> Self {
        Self {
            id: id.into(),
            ..Self::default()
        }
    }

    /// Returns the position of a town that has one. It is in whole metres.
    pub fn centre_m(&self, world_m: Vec2) -> Option<Vec2> {
        Some((self.place? * world_m).round())
    }

    /// Returns whether the designer added the town, so that it exists only through this override.
    pub fn is_founded(&self) -> bool {
        self.id.starts_with(FOUNDED_TOWN_PREFIX)
    }

    /// Fills in any missing position, radius, name and capital status from the town as it is built.
    #[must_use]
    pub fn pinned_to(self, built: &Town, project: &Project) -> Self {
        Self {
            // Once a town is pinned, its stored flag decides whether it is the capital.
            is_capital: self.is_capital || built.capital && self.place.is_none(),
            place: self.place.or(Some(project.fraction_of(flat(built.centre)))),
            radius_m: self.radius_m.or(Some(built.radius_m)),
            name: self.name.or(Some(built.name.clone())),
            ..self
        }
    }

    /// Returns whether the world would be the same without this override.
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

    /// Returns whether an override changes a generated town, site or piece, which `forget` would
    /// restore.
    pub fn changes_generated(&self, id: &str) -> bool {
        self.town(id).is_some_and(|town| !town.is_founded())
            || self.site(id).is_some_and(|site| !site.is_added())
            || self.piece(id).is_some_and(Piece::replaces_generated)
    }

    /// Returns an unused id for a town that the designer adds.
    pub fn unused_town_id(&self) -> String {
        // The ids of a town's contents begin with its own, and may outlive it.
        let town_ids = self.towns.iter().map(|town| &town.id);
        let piece_ids = self.pieces.iter().map(|piece| &piece.id);
        unused_id(
            FOUNDED_TOWN_PREFIX,
            town_ids.chain(piece_ids).chain(&self.removed),
        )
    }

    /// Returns an unused id for a piece that the designer places.
    pub fn unused_piece_id(&self) -> String {
        unused_id(
            PLACED_PIECE_PREFIX,
            self.pieces.iter().map(|piece| &piece.id),
        )
    }

    pub fn site(&self, id: &str) -> Option<&PlacedSite> {
        self.sites.iter().find(|site| site.id == id)
    }

    /// Returns an unused id for a site that the designer adds.
    pub fn unused_site_id(&self) -> String {
        // The ids of a site's buildings begin with its own, and may outlive it.
        let site_ids = self.sites.iter().map(|site| &site.id);
        let piece_ids = self.pieces.iter().map(|piece| &piece.id);
        unused_id(
            PLACED_SITE_PREFIX,
            site_ids.chain(piece_ids).chain(&self.removed),
        )
    }

    /// Adds or replaces a site, and cancels any removal of its id.
    pub fn set_site(&mut self, site: PlacedSite) {
        self.removed.remove(&site.id);
        match self.sites.iter_mut().find(|old| old.id == site.id) {
            Some(old) => *old = site,
            None => self.sites.push(site),
        }
    }

    /// Describes a generated object by its id, such as "a street of Ashford".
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
        } else if id.starts_with(SCATTERED_SITE_PREFIX) {
            "a site, or a part of one".into()
        } else {
            "a generated object".into()
        }
    }

    /// Adds or replaces a town's override. An override that has no effect is removed.
    pub fn set_town(&mut self, town: TownOverride) {
        match self.towns.iter_mut().find(|old| old.id == town.id) {
            Some(old) => *old = town,
            None => self.towns.push(town),
        }
        self.towns.retain(|town| !town.has_no_effect());
    }

    /// Adds or replaces a building, prop or marker, and cancels any removal of its id.
    pub fn set_piece(&mut self, piece: Piece) {
        self.removed.remove(&piece.id);
        match self.pieces.iter_mut().find(|old| old.id == piece.id) {
            Some(old) => *old = piece,
            None => self.pieces.push(piece),
        }
    }

    /// Removes a building, a prop, a marker, a site, a street or a road, whether generated or
    /// placed.
    pub fn remove(&mut self, id: &str) {
        // The id of a placed piece may be given out again, so it must not be listed as removed.
        if !id.starts_with(PLACED_PIECE_PREFIX) && !self.site(id).is_some_and(PlacedSite::is_added)
        {
            self.removed.insert(id.into());
        }
        self.sites.retain(|site| site.id != id);
        self.pieces.retain(|piece| piece.id != id);
    }

    /// Removes every override with this id, which restores the generated object.
    pub fn forget(&mut self, id: &str) {
        self.towns.retain(|town| town.id != id);
        self.sites.retain(|site| site.id != id);
        self.pieces.retain(|piece| piece.id != id);
        self.removed.remove(id);
    }
}

/// Returns the kind of object that `id` names, or `None` if it is not in this town. Such an id is
/// the town's id, a hyphen, a letter for the kind, and a position.
fn kind_within_town(id: &str, town_id: &str) -> Option<&'static str> {
    let rest = id.strip_prefix(town_id)?.strip_prefix('-')?;
    Some(match rest.chars().next() {
        Some('b') => "building",
        Some('f') => "prop",
        _ => "street",
    })
}

/// Returns a new id: the prefix, followed by a number higher than that of any of `ids`.
pub(super) fn unused_id<'a>(prefix: char, ids: impl Iterator<Item = &'a String>) -> String {
    let highest = ids.filter_map(|id| number_after(prefix, id)).max();
    let number = u64::from(highest.unwrap_or(0)) + 1;
    format!("{prefix}{number}")
}

/// Parses the number after an id's prefix. For the prefix `d`, both `d12` and `d12-b40-80` give 12.
fn number_after(prefix: char, id: &str) -> Option<u32> {
    id.strip_prefix(prefix)?.split('-').next()?.parse().ok()
}
