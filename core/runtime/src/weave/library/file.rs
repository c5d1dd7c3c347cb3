//! Parses one XML file of mesh generators, and adds its definitions to a library.
//!
//! A `Class` holds mesh-building code, a `Node` is a class plus patches to it, and an `Aspect`
//! patches many generators. A `Lod` holds level-of-detail rules.

use super::named_types::read_choice;
use super::{Aspect, Class, Library, Material, Node, Record, RuleSet};
use crate::error::Result;
use crate::interior::RoomTable;
use crate::xml::Element;
use std::collections::HashMap;

/// The newest library format that this release reads, and the one that it writes.
pub const LIBRARY_VERSION: u32 = 1;

/// How many classes, nodes, aspects and materials a library may hold in all.
const MAX_DEFINITIONS: usize = 10_000;

/// Adds the definitions under a file's `root`. Each replaces a definition with the same name from
/// an earlier file. The bodies of methods are not checked here.
pub fn add_file(library: &mut Library, root: &Element) -> Result<()> {
    let definitions = definitions_of(root)?;

    // LOD rules that were written for a class are removed when that class is replaced.
    for name in class_names(root) {
        if library.class(name).is_some() {
            library
                .rule_sets
                .retain(|set| !set.selector.names_class(name));
        }
    }

    let mut defined_on_line = HashMap::new();
    for element in definitions {
        // A node's name defaults to its `type`.
        if let Some(name) = element.get("name").or(element.get("type"))
            && let Some(line) = defined_on_line.insert((&element.name, name), element.line)
        {
            let kind = &element.name;
            return Err(element.error(format!(
                "<{kind}> `{name}` is already defined on line {line}"
            )));
        }
        add_definition(library, element)?;
    }
    Ok(())
}

/// Returns the names of the classes that a file defines.
pub fn class_names(root: &Element) -> impl Iterator<Item = &str> {
    root.named("Class").filter_map(|class| class.get("name"))
}

/// Returns a file's definitions. The root is a `Library` of them, or a single `Node` or `Aspect`.
fn definitions_of(root: &Element) -> Result<Vec<&Element>> {
    if matches!(root.name.as_str(), "Node" | "Aspect") {
        root.expect_format(&root.name, LIBRARY_VERSION)?;
        return Ok(vec![root]);
    }

    root.expect_format("Library", LIBRARY_VERSION)?;
    root.reject_unknown(
        &["version", "name"],
        &[
            "Class", "Node", "Aspect", "Lod", "Material", "Choice", "Record", "Rooms",
        ],
    )?;
    Ok(root.elements().collect())
}

fn add_definition(library: &mut Library, element: &Element) -> Result<()> {
    match element.name.as_str() {
        "Class" => {
            let class = Class::read(element)?;
            add_or_replace(&mut library.classes, class, |class| &class.name);
        }
        "Node" => {
            let node = Node::read(element)?;
            add_or_replace(&mut library.nodes, node, |node| &node.name);
        }
        "Aspect" => {
            let aspect = Aspect::read(element)?;
            add_or_replace(&mut library.aspects, aspect, |aspect| &aspect.name);
        }
        "Material" => {
            let material = Material::read(element, &library.assets)?;
            add_or_replace(&mut library.materials, material, |material| &material.name);
        }
        "Choice" => add_or_replace(
            &mut library.choices,
            read_choice(element)?.into(),
            |choice| &choice.name,
        ),
        "Record" => add_or_replace(&mut library.records, Record::read(element)?, |record| {
            &record.name
        }),
        "Rooms" => {
            element.reject_unknown(&["name"], &RoomTable::ROWS)?;
            add_or_replace(
                &mut library.room_tables,
                RoomTable::read(element)?.into(),
                |table| &table.name,
            );
        }
        // `definitions_of` allows only one other element, `Lod`.
        _ => library.rule_sets.push(RuleSet::read(element)?),
    }

    let count = library.materials.len()
        + library.classes.len()
        + library.nodes.len()
        + library.choices.len()
        + library.records.len()
        + library.room_tables.len()
        + library.aspects.len();
    if count > MAX_DEFINITIONS {
        return Err(element.error(format!(
            "a library may have at most {MAX_DEFINITIONS} definitions (classes, nodes, aspects, \
             materials, choices, records and tables of rooms) in all"
        )));
    }
    Ok(())
}

fn add_or_replace<T>(list: &mut Vec<T>, new: T, name_of: fn(&T) -> &String) {
    match list.iter_mut().find(|old| name_of(old) == name_of(&new)) {
        Some(old) => *old = new,
        None => list.push(new),
    }
}
