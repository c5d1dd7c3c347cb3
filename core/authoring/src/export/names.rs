//! Names the nodes and objects of exported files, and groups instances by town.

use serde_json::{Value, json};
use std::collections::{BTreeMap, HashMap};
use worldloom_runtime::GameData;
use worldloom_runtime::world::layout::flat;
use worldloom_runtime::world::{Instance, World, listed_id};

/// Replaces every character that is unsafe in a path or a file format with `_`.
pub fn file_safe(name: &str) -> String {
    name.replace(
        |character: char| !character.is_alphanumeric() && character != '-',
        "_",
    )
}

/// Returns the path of the one file that an image has in an export.
pub fn texture_file(image_name: &str) -> String {
    format!("textures/{}.png", file_safe(image_name))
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

/// What the layout says of a building or a prop.
struct LayoutEntry<'a> {
    name: &'a str,
    data: &'a GameData,
}

/// Names instances as the layout does.
pub struct InstanceNames<'a> {
    entries: HashMap<&'a str, LayoutEntry<'a>>,
}

impl<'a> InstanceNames<'a> {
    pub fn new(world: &'a World) -> Self {
        let layout = &world.parts.layout;
        let mut entries = HashMap::new();
        for building in layout.all_buildings() {
            let (name, data) = (building.title(), &building.data);
            entries.insert(building.id.as_str(), LayoutEntry { name, data });
        }
        for prop in &layout.props {
            let (name, data) = (prop.title(), &prop.data);
            entries.insert(prop.id.as_str(), LayoutEntry { name, data });
        }
        Self { entries }
    }

    /// Returns the name of an instance. If the layout does not list it, the name is made from its
    /// generator and its position.
    pub fn name_of(&self, instance: &Instance<'_>) -> String {
        let at_m = flat(instance.position);
        match listed_id(instance) {
            Some(id) => node_name(self.entries[id].name, id),
            None => node_name(instance.generator, &format!("{:.0} {:.0}", at_m.x, at_m.y)),
        }
    }

    /// Returns the glTF `extras` of an instance, if it has game data.
    pub fn extras_of(&self, instance: &Instance<'_>) -> Option<Value> {
        let id = listed_id(instance)?;
        let LayoutEntry { name, data } = self.entries[id];
        (!data.is_empty()).then(|| description(id, name, data))
    }
}
