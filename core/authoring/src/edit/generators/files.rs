//! Finds and changes XML elements in a project's generator files. Also finds or creates the parent
//! element for a new stage (a patch to a generator's code) or a new level-of-detail rule.

use super::{Address, GeneratorIndex, IndexEntry};
use crate::edit::fields::Word;
use crate::edit::{checks, xml_tree};
use crate::project::{Project, SourceFile};
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::weave::{LIBRARY_VERSION, Level};
use worldloom_runtime::xml::{Child, Document, Element};

/// Returns a generator file's index in the project.
pub fn file_index(project: &Project, name: &str) -> Result<usize> {
    let files = &project.generators;
    let index = files.iter().position(|file| file.name == name);
    index
        .ok_or_else(|| checks::unknown("generator file", name, files.iter().map(|file| &file.name)))
}

/// Changes the element at an address, and rewrites the project's in-memory copy of its file.
pub fn change<T>(
    project: &mut Project,
    address: &Address,
    change: impl FnOnce(&mut Element) -> Result<T>,
) -> Result<T> {
    let index = file_index(project, &address.file)?;
    let file = &mut project.generators[index];
    let result = xml_tree::rewrite(file, |root| {
        let mut element = root;
        for &nth in &address.path {
            let Some(child) = element.elements_mut().nth(nth) else {
                let message = format!("has no element at the path {:?}", address.path);
                return Err(Error::invalid(&address.file, message));
            };
            element = child;
        }
        change(element)
    })?;
    // Parse the file again, in case a new value has a character that XML forbids.
    file.document()?;
    Ok(result)
}

/// Calls `edit` with the children of an element's parent, and the element's index among them.
pub fn change_siblings(
    project: &mut Project,
    address: &Address,
    edit: impl FnOnce(&mut Vec<Child>, usize),
) -> Result<()> {
    let mut parent = address.clone();
    let Some(nth) = parent.path.pop() else {
        return Err(Error::invalid(
            "path",
            "is empty, and a file's root has no siblings",
        ));
    };
    change(project, &parent, |parent| {
        let index = xml_tree::child_index(parent, "path", nth)?;
        edit(&mut parent.children, index);
        Ok(())
    })
}

/// Adds a child after the last child of the same name, and returns its address.
pub fn append(project: &mut Project, parent: &Address, child: Element) -> Result<Address> {
    let insert = |element: &mut Element| Ok(xml_tree::insert_after_same_kind(element, child));
    Ok(parent.child(change(project, parent, insert)?))
}

/// Adds an empty `Aspect` (a set of stages for every generator of a class) in a new file, and
/// returns its address.
pub fn add_aspect(project: &mut Project, name: Option<&str>, class: &str) -> Address {
    let file_name = |number: usize| format!("generators/aspect-{number}.xml");
    let default_name = |number: usize| format!("Aspect {number}");
    let generator_index = GeneratorIndex::of(project);
    let is_free = |&number: &usize| {
        let mut aspect_names = generator_index
            .aspects()
            .filter_map(|(_, aspect)| aspect.get("name"));
        project
            .generators
            .iter()
            .all(|file| file.name != file_name(number))
            && aspect_names.all(|taken| taken != default_name(number))
    };
    let number = (1..).find(is_free).unwrap_or_default();

    let document = Document {
        before: Vec::new(),
        root: Element::new("Aspect")
            .with("version", LIBRARY_VERSION)
            .with("name", name.map_or(default_name(number), str::to_owned))
            .with("class", class),
        after: Vec::new(),
    };
    project.generators.push(SourceFile {
        name: file_name(number),
        bytes: document.to_string().into_bytes().into(),
    });
    Address::root_of(&file_name(number))
}

fn find_generator<'a>(generator_index: &'a GeneratorIndex, name: &str) -> Result<&'a IndexEntry> {
    if let Some(definition) = generator_index.definition(name) {
        return Ok(definition);
    }
    // A file that cannot be read is a likelier cause than a wrong name.
    let unknown = || checks::unknown("generator", name, generator_index.generators());
    Err(generator_index.error.clone().unwrap_or_else(unknown))
}

/// Returns the address of the element that holds a generator's own stages, creating it if needed.
///
/// That is usually the generator's `<Node>`, which is added if there is only a `<Class>`. A node
/// that is compiled from a building style is in no file, so its stages go in an `<Aspect>`.
pub fn find_or_add_stage_holder(project: &mut Project, generator: &str) -> Result<Address> {
    let generator_index = GeneratorIndex::of(project);
    let definition = find_generator(&generator_index, generator)?;
    match &definition.address {
        Some(node) if definition.element.name == "Node" => Ok(node.clone()),
        Some(class) => {
            let node = Element::new("Node").with("type", generator);
            append(project, &Address::root_of(&class.file), node)
        }
        None => {
            let name = format!("Stages of {generator}");
            match generator_index
                .aspects()
                .find(|(_, aspect)| aspect.get("name") == Some(&name))
            {
                Some((address, _)) => Ok(address.clone()),
                None => Ok(add_aspect(project, Some(&name), generator)),
            }
        }
    }
}

/// Returns the address of the `Lod` element for a generator's new rule, creating it if needed.
///
/// It must be the last `Lod` of its level, so that the new rule runs after the others. A `Lod` that
/// also applies to other generators is never reused.
pub fn rule_holder(project: &mut Project, generator: &str, level: Level) -> Result<Address> {
    let generator_index = GeneratorIndex::of(project);
    let definition = find_generator(&generator_index, generator)?;
    let level = level.to_word();
    let new_lod = Element::new("Lod").with("level", &level);

    let lods = generator_index.rule_sets(generator);
    let last_lod = lods
        .into_iter()
        .rfind(|lod| lod.element.get("level") == Some(&level));
    let file = if let Some(lod) = last_lod {
        let mut children = definition.element.elements();
        let is_in_definition = children.any(|child| std::ptr::eq(child, lod.element));
        if is_in_definition || lod.element.get("class") == Some(generator) {
            return Ok(lod.address);
        }
        lod.address.file
    } else if let Some(node) = &definition.address
        && definition.element.name == "Node"
    {
        return append(project, node, new_lod);
    } else {
        generator_index
            .file_of(generator)
            .unwrap_or(generator)
            .to_owned()
    };
    append(
        project,
        &Address::root_of(&file),
        new_lod.with("class", generator),
    )
}
