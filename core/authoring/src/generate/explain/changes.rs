//! Compares the towns of two worlds, to report which towns an edit changed.

use serde::Serialize;
use worldloom_runtime::world::layout::{Layout, Town};

/// A town that differs between two worlds.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct TownChange {
    pub id: String,
    pub name: String,
    /// `added`, `removed`, or the parts that differ.
    pub changes: Vec<&'static str>,
}

impl TownChange {
    fn new(town: &Town, changes: Vec<&'static str>) -> Self {
        Self {
            id: town.id.clone(),
            name: town.name.clone(),
            changes,
        }
    }
}

/// Returns the towns that were added or altered, in the order of `after`, and then those that were
/// removed.
pub fn changed_towns(before: &Layout, after: &Layout) -> Vec<TownChange> {
    let mut changed = Vec::new();
    for town in &after.towns {
        let changes = differences(before, after, &town.id);
        if !changes.is_empty() {
            changed.push(TownChange::new(town, changes));
        }
    }
    for town in &before.towns {
        if find_town(after, &town.id).is_none() {
            changed.push(TownChange::new(town, vec!["removed"]));
        }
    }
    changed
}

fn find_town<'a>(layout: &'a Layout, id: &str) -> Option<&'a Town> {
    layout.towns.iter().find(|town| town.id == id)
}

/// Returns the names of the parts in which the town with this id differs between the two layouts.
fn differences(before: &Layout, after: &Layout, id: &str) -> Vec<&'static str> {
    let (Some(old), Some(new)) = (find_town(before, id), find_town(after, id)) else {
        return vec!["added"];
    };

    let streets_differ = old.streets != new.streets || old.plazas != new.plazas;
    let walls_differ = differ_in_town(&before.walls, &after.walls, id, |wall| &wall.town);
    let props_differ = differ_in_town(&before.props, &after.props, id, |prop| &prop.town);
    let markers_differ = differ_in_town(&before.markers, &after.markers, id, |marker| &marker.town);
    let parts = [
        ("name", old.name != new.name),
        ("community", old.community != new.community),
        ("rank", old.rank != new.rank),
        ("place", old.centre != new.centre),
        ("size", old.radius_m != new.radius_m),
        ("streets", streets_differ),
        ("buildings", old.buildings != new.buildings),
        ("walls", walls_differ),
        ("props", props_differ),
        ("markers", markers_differ),
    ];
    parts
        .into_iter()
        .filter(|(_, differs)| *differs)
        .map(|(part, _)| part)
        .collect()
}

/// Returns whether two lists differ in the items that belong to one town.
fn differ_in_town<T: PartialEq>(
    before: &[T],
    after: &[T],
    id: &str,
    town_of: impl Fn(&T) -> &Option<String>,
) -> bool {
    let belongs = |item: &&T| town_of(item).as_deref() == Some(id);
    let before = before.iter().filter(belongs);
    let after = after.iter().filter(belongs);
    before.ne(after)
}
