//! Names the nodes and objects of exported files, and groups instances by town.

use glam::Vec2;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use worldloom_runtime::GameData;
use worldloom_runtime::geometry::Buckets;
use worldloom_runtime::world::layout::flat;
use worldloom_runtime::world::{Category, Instance, World};

const BUCKET_SIDE_M: f32 = 16.0;
/// An instance matches a building or prop of the layout if it is within this distance of it.
const MATCH_DISTANCE_M: f32 = 0.3;

/// Replaces every character that is unsafe in a path or a file format with `_`.
pub fn file_safe(name: &str) -> String {
    name.replace(
        |character: char| !character.is_alphanumeric() && character != '-',
        "_",
    )
}

/// Returns the name of the ground's node. Godot gives a collider to a node whose name ends in
/// `-col`.
pub fn ground_node_name(has_collider: bool) -> &'static str {
    if has_collider { "Ground-col" } else { "Ground" }
}

/// Formats a node's name. Godot's importer treats `$col`, and endings such as `-col`, as commands,
/// so the dollar sign is replaced and the id comes last.
pub fn node_name(name: &str, id: &str) -> String {
    format!("{name} ({id})").replace('$', "＄")
}

/// Returns an object's id, name and game data. All five fields are always there.
pub fn description(id: &str, name: &str, data: &GameData) -> Value {
    json!({"id": id, "name": name, "type": data.kind, "tags": data.tags, "properties": data.properties})
}

/// The instances of one town, or of the countryside.
pub struct TownGroup<'a> {
    /// `None` for the countryside.
    pub town_id: Option<&'a str>,
    pub name: String,
    pub instances: Vec<&'a Instance<'a>>,
}

/// Groups instances by town, in the order of the towns' ids and with the countryside last.
pub fn group_by_town<'a>(world: &World, instances: &'a [Instance<'a>]) -> Vec<TownGroup<'a>> {
    let mut by_town: BTreeMap<Option<&str>, Vec<_>> = BTreeMap::new();
    for instance in instances {
        by_town.entry(instance.town).or_default().push(instance);
    }

    let mut groups: Vec<_> = by_town
        .into_iter()
        .map(|(town_id, instances)| TownGroup {
            town_id,
            name: group_name(world, town_id),
            instances,
        })
        .collect();
    groups.sort_by_key(|group| group.town_id.is_none());
    groups
}

fn group_name(world: &World, town_id: Option<&str>) -> String {
    let Some(id) = town_id else {
        return "Countryside".into();
    };
    let name = world
        .parts
        .layout
        .town(id)
        .map_or("Town", |town| &town.name);
    node_name(name, id)
}

/// A building or prop in the layout, the world's description of its towns.
#[derive(Clone, Copy)]
struct LayoutEntry<'a> {
    position_m: Vec2,
    facing: Vec2,
    category: Category,
    generator: &'a str,
    name: &'a str,
    id: &'a str,
    data: &'a GameData,
}

/// Names instances as the layout does. An instance carries no id, so it is matched by position.
pub struct InstanceNames<'a> {
    entries: Buckets<LayoutEntry<'a>>,
}

impl<'a> InstanceNames<'a> {
    pub fn new(world: &'a World) -> Self {
        let layout = &world.parts.layout;
        let buildings = layout.all_buildings().filter_map(|building| {
            Some(LayoutEntry {
                position_m: building.bounds()?.centre,
                facing: building.facing.into(),
                category: Category::Buildings,
                generator: &building.blueprint,
                name: building.title(),
                id: &building.id,
                data: &building.data,
            })
        });
        let props = layout.props.iter().map(|prop| LayoutEntry {
            position_m: flat(prop.position),
            category: Category::Props,
            facing: prop.facing.into(),
            generator: &prop.generator,
            name: prop.title(),
            id: &prop.id,
            data: &prop.data,
        });

        let mut entries = Buckets::new(BUCKET_SIDE_M, world.config.size_m.max_element());
        for entry in buildings.chain(props) {
            entries.insert(entry.position_m, Vec2::ZERO, entry);
        }
        Self { entries }
    }

    /// Returns the name of an instance. If the layout does not list it, the name is made from its
    /// generator and its position.
    pub fn name_of(&self, instance: &Instance<'_>) -> String {
        let at_m = flat(instance.position);
        match self.entry_of(instance) {
            Some(entry) => node_name(entry.name, entry.id),
            None => node_name(instance.generator, &format!("{:.0} {:.0}", at_m.x, at_m.y)),
        }
    }

    /// Returns the id of a building or a prop that the layout lists.
    pub fn id_of(&self, instance: &Instance<'_>) -> Option<&'a str> {
        self.entry_of(instance).map(|entry| entry.id)
    }

    /// Returns the glTF `extras` of an instance, if it has game data.
    pub fn extras_of(&self, instance: &Instance<'_>) -> Option<Value> {
        let entry = self
            .entry_of(instance)
            .filter(|entry| !entry.data.is_empty())?;
        Some(description(entry.id, entry.name, entry.data))
    }

    /// Returns the entry that fits best, since two may stand almost on one another.
    fn entry_of(&self, instance: &Instance<'_>) -> Option<&LayoutEntry<'a>> {
        let at_m = flat(instance.position);
        let distance_m = |entry: &&LayoutEntry<'_>| entry.position_m.distance(at_m);
        let facing = Vec2::from(libm::sincosf(instance.heading));
        // A style may have put another generator in its place, so that only breaks ties.
        let misfit = |entry: &&LayoutEntry<'_>| {
            distance_m(entry)
                + entry.facing.distance(facing)
                + f32::from(entry.generator != instance.generator)
        };
        let near = self.entries.near(at_m, Vec2::ONE);
        near.filter(|entry| {
            distance_m(entry) < MATCH_DISTANCE_M && entry.category == instance.category()
        })
        .min_by(|a, b| misfit(a).total_cmp(&misfit(b)))
    }
}
