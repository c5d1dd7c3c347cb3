//! An architectural style: an XML file that decides how a community's buildings look, and how its
//! towns are named. The children of its root, called rows, list blueprints (mesh generators for
//! whole buildings), floor plans, finishes (surface materials), settings, and blocks (parts such as
//! doors and windows).

mod floor_plan;
mod rows;
mod town_rules;

pub use floor_plan::FloorPlan;
pub use rows::{WHOLE_BUILDING, block_specificity, row_applies_to};
pub use town_rules::{TownRules, WeightedPattern};

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::sync::Arc;
use worldloom_runtime::geometry::Key;
use worldloom_runtime::interior::RoomTable;
use worldloom_runtime::world::CommunityId;
use worldloom_runtime::xml::Element;

/// A style's town name prefixes are divided into this many sets, or dialects, and each community
/// uses one. So the towns of two communities with the same style sound related but distinct.
const MAX_DIALECTS: usize = 4;

/// A kind of building: what it is for, its blueprint, and the lots that suit it.
#[derive(Debug, Clone, PartialEq)]
pub struct BuildingType {
    /// What it is for, such as "house".
    pub function: String,
    /// The generator class that builds it.
    pub blueprint: String,
    /// How central its lot may be: from 0 among the fields to 1 in the middle of a large town.
    pub centrality: RangeInclusive<f32>,
    /// How wide its lot may be.
    pub width_m: RangeInclusive<f32>,
    pub storeys: RangeInclusive<f32>,
    /// Its probability, relative to the other types that suit a lot.
    pub weight: f32,
    /// Whether it needs to stand free of its neighbours.
    pub is_detached: bool,
}

impl BuildingType {
    fn fits(&self, width_m: f32, is_detached: bool) -> bool {
        self.width_m.contains(&width_m) && (is_detached || !self.is_detached)
    }
}

fn pick_by_weight<'a>(
    candidates: impl Iterator<Item = &'a BuildingType> + Clone,
    key: Key,
) -> Option<&'a BuildingType> {
    let total_weight: f32 = candidates.clone().map(|candidate| candidate.weight).sum();
    let mut remaining = key.unit() * total_weight;
    for candidate in candidates {
        remaining -= candidate.weight;
        if remaining < 0.0 {
            return Some(candidate);
        }
    }
    None
}

/// How tall a style's buildings usually are, at the edge of a town and in its middle.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct UsualStoreys {
    pub edge: f32,
    pub middle: f32,
}

/// A style, as read from its XML file.
#[derive(Debug, Clone, PartialEq)]
pub struct Style {
    /// Its name in files and in the names of generators.
    pub name: String,
    /// Its name on screen.
    pub title: String,
    pub storeys: UsualStoreys,
    /// A style with none, as all of format 1 are, builds towns of rings.
    pub towns: Option<TownRules>,
    /// Its main buildings, the most important first. A town has as many as it has room for.
    pub landmarks: Vec<BuildingType>,
    /// Its ordinary buildings. There is at least one, and the first is the fallback for a lot that
    /// suits none.
    pub buildings: Vec<BuildingType>,
    /// The weights that its `<Builds>` row gives. See [`Self::weight_of`].
    pub resource_weights: BTreeMap<String, f32>,
    pub rooms: Arc<RoomTable>,
    /// The functions of the buildings that are enterable unless the designer says otherwise.
    pub enterable_functions: Vec<String>,
    /// The file's root element, whose children are the table's rows.
    pub table: Element,
    /// A town's name is one of these, followed by one of `name_ends`. Neither list is empty.
    pub(super) name_starts: Vec<String>,
    pub(super) name_ends: Vec<String>,
}

impl Style {
    /// Returns the name of the generator that builds a blueprint in this style.
    pub fn generator(&self, blueprint: &str) -> String {
        format!("{}{blueprint}", self.name)
    }

    /// Returns how readily the style builds with a resource. 0 means never.
    pub fn weight_of(&self, resource: &str) -> f32 {
        self.resource_weights
            .get(&Self::builds_attribute(resource))
            .copied()
            .unwrap_or(1.0)
    }

    /// Returns the attribute of `<Builds>` that stands for a resource, which can hold no space.
    pub fn builds_attribute(resource: &str) -> String {
        resource.replace(' ', "_")
    }

    /// Returns the blueprints of the style's buildings and landmarks, without duplicates.
    pub fn blueprints(&self) -> Vec<&str> {
        let mut seen = BTreeSet::new();
        let mut blueprints = Vec::new();
        for building_type in self.buildings.iter().chain(&self.landmarks) {
            let blueprint = building_type.blueprint.as_str();
            if seen.insert(blueprint) {
                blueprints.push(blueprint);
            }
        }
        blueprints
    }

    /// Returns the function whose rooms a building has. One that the style has no rooms for, such as
    /// a name that the designer gave it, gives way to its blueprint's usual function.
    pub fn rooms_function<'a>(&'a self, function: &'a str, blueprint: &str) -> Option<&'a str> {
        let all = self.buildings.iter().chain(&self.landmarks);
        let usual = all
            .filter(|kind| kind.blueprint == blueprint)
            .map(|kind| kind.function.as_str());
        let mut candidates = [function].into_iter().chain(usual);
        let known = candidates.find(|name| self.rooms.function_named(name).is_some());
        known.or(self.rooms.functions.first().map(String::as_str))
    }

    /// Returns the generator with which a `<Use>` row fills a role, such as a town's wall or well.
    pub fn substitute_for(&self, role: &str) -> Option<&str> {
        self.table
            .named("Use")
            .find(|row| row.get("for") == Some(role))?
            .get("generator")
    }

    /// Picks one of the building types that suit a lot at random, in proportion to their weights.
    pub fn pick_building_type(
        &self,
        centrality: f32,
        width_m: f32,
        is_detached: bool,
        key: Key,
    ) -> &BuildingType {
        let suitable = self.buildings.iter().filter(|candidate| {
            candidate.centrality.contains(&centrality) && candidate.fits(width_m, is_detached)
        });
        pick_by_weight(suitable, key).unwrap_or(&self.buildings[0])
    }

    /// Returns its first main building, or else its first ordinary one, that has this function.
    pub fn building_for(&self, function: &str) -> Option<&BuildingType> {
        let mut all = self.landmarks.iter().chain(&self.buildings);
        all.find(|building| building.function == function)
    }

    /// Picks one of the building types that have any of some functions, and suit a lot wherever it
    /// lies.
    pub fn pick_by_function(
        &self,
        functions: &[String],
        width_m: f32,
        is_detached: bool,
        key: Key,
    ) -> Option<&BuildingType> {
        let suitable = self.buildings.iter().filter(|candidate| {
            functions.contains(&candidate.function) && candidate.fits(width_m, is_detached)
        });
        pick_by_weight(suitable, key)
    }

    /// Returns which of the `count` colours of a part, such as the roof, the building with this
    /// seed gets. This must match the `random` call that `library/finishes.rs` writes into the
    /// generator.
    pub fn colour_index(part: &str, seed: u32, count: usize) -> usize {
        let key = Key::new(seed.into()).with(Key::default().label(part).0);
        (key.unit() * count as f32) as usize
    }

    /// Picks a name for one of a community's towns.
    pub fn town_name(&self, community: CommunityId, key: Key) -> String {
        let start = self.pick_name_start(community, key.label("start"));
        let end = self.pick_name_end(community, key.label("end"));
        join_name(start, end)
    }

    /// Picks a name for a site, which ends in its `title`, such as "Farm".
    pub fn site_name(&self, title: &str, key: Key) -> String {
        let start = &self.name_starts[key.below(self.name_starts.len())];
        format!("{start} {title}").trim_end().into()
    }

    /// Picks the first half of a town's name at random, from the community's dialect.
    fn pick_name_start(&self, community: CommunityId, key: Key) -> &str {
        let dialect_count = MAX_DIALECTS.min(self.name_starts.len());
        let dialect = usize::from(community.cell()) % dialect_count;
        let starts: Vec<&String> = self
            .name_starts
            .iter()
            .skip(dialect)
            .step_by(dialect_count)
            .collect();
        starts[key.below(starts.len())]
    }

    /// Picks the second half of a town's name at random. Each community has a favourite ending, and
    /// the endings after that one in the list are less and less likely.
    fn pick_name_end(&self, community: CommunityId, key: Key) -> &str {
        let count = self.name_ends.len();
        let favourite = Key::new(community.cell().into()).below(count);
        let random = key.unit();
        let offset = (random * random.sqrt() * count as f32) as usize;
        &self.name_ends[(favourite + offset) % count]
    }
}

/// Joins the halves of a name without tripling a letter: "Hill" and "ley" give "Hilley".
fn join_name(start: &str, end: &str) -> String {
    let mut rest_of_end = end.chars();
    match rest_of_end.next() {
        Some(first) if start.ends_with(&format!("{first}{first}")) => {
            format!("{start}{}", rest_of_end.as_str())
        }
        _ => format!("{start}{end}"),
    }
}
