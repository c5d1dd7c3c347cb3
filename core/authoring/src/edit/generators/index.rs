//! An index of the generators (mesh-building XML programs) that a project defines, for the editor's
//! lists and for validating names in edits.
//!
//! A `Class` holds code. A `Node` is a class plus `Stage`s, which patch that code. An `Aspect`
//! holds stages for many generators, and a `Lod` holds level-of-detail rules. Only well-formed XML
//! is needed, so generators that fail to compile can still be listed and fixed.

use super::Address;
use crate::generate::{kit_library, style_library};
use crate::project::Project;
use std::collections::HashSet;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::weave::{Assets, Level, glob_matches};
use worldloom_runtime::xml::Element;

/// Every class, node, aspect and set of rules in a project.
pub struct GeneratorIndex {
    /// In loading order. A later definition replaces an earlier one of the same name.
    definitions: Vec<IndexEntry>,
    /// The error of the first file that could not be read. Such files are left out.
    pub error: Option<Error>,
}

/// One definition: a child of a `Library` element, or the root of a file that has no `Library`.
pub struct IndexEntry {
    /// `None` if the XML is generated from a style or an imported mesh, and so cannot be edited.
    pub address: Option<Address>,
    pub element: Element,
}

/// One stage that applies to a generator.
pub struct StageEntry<'a> {
    /// `None` if the stage cannot be edited.
    pub address: Option<Address>,
    pub element: &'a Element,
    /// The aspect that holds the stage, or `None` if the generator's own node holds it.
    pub aspect: Option<&'a Element>,
}

/// One level-of-detail rule that applies to a generator.
pub struct RuleEntry<'a> {
    pub address: Address,
    pub element: &'a Element,
    pub level: Level,
    /// The `Lod` that holds it, whose selectors say what it applies to.
    pub set_address: Address,
    pub set: &'a Element,
}

/// A `Lod` element, which holds the rules of one level.
pub(super) struct RuleSet<'a> {
    pub address: Address,
    pub element: &'a Element,
}

impl IndexEntry {
    fn child_address(&self, index: usize) -> Option<Address> {
        self.address.as_ref().map(|address| address.child(index))
    }
}

/// Returns an element's name. A node with no name is named after its type.
fn name_of(element: &Element) -> &str {
    element
        .get("name")
        .or(element.get("type"))
        .unwrap_or_default()
}

fn has_property(class: &Element, name: &str) -> bool {
    class
        .named("Property")
        .any(|property| name_of(property) == name)
}

/// Returns whether an aspect or a set of rules is only for instances in snow, in ruins or the like.
fn needs_state(element: &Element) -> bool {
    element.get("weather").is_some() || element.get("sets").is_some()
}

fn builds_mesh(class: &Element) -> bool {
    let has_body = |method: &Element| method.elements().any(|child| child.name != "Parameter");
    class
        .named("Method")
        .any(|method| name_of(method) == "BuildMesh" && has_body(method))
}

/// Returns whether a method holds more than parameters and empty scopes.
fn does_something(method: &Element) -> bool {
    let is_empty_scope = |child: &Element| child.name == "Scope" && child.children.is_empty();
    method
        .elements()
        .any(|child| child.name != "Parameter" && !is_empty_scope(child))
}

impl GeneratorIndex {
    pub fn of(project: &Project) -> Self {
        let mut generator_index = Self {
            definitions: Vec::new(),
            error: None,
        };
        let mut libraries = Vec::new();
        for file in &project.generators {
            let root = file.document().map(|document| document.root);
            libraries.extend(root.iter().cloned());
            generator_index.add_file(Some(Address::root_of(&file.name)), root);
        }
        generator_index.add_file(None, Ok(kit_library(&project.kit, &mut Assets::default())));
        for style in project.read_styles().unwrap_or_default() {
            generator_index.add_file(
                None,
                project
                    .read_catalogue()
                    .and_then(|catalogue| style_library(&style, &catalogue, &libraries)),
            );
        }
        generator_index
    }

    fn add_file(&mut self, address: Option<Address>, root: Result<Element>) {
        let file = match root {
            Ok(element) => IndexEntry { address, element },
            Err(error) => {
                self.error.get_or_insert(error);
                return;
            }
        };
        if file.element.name != "Library" {
            self.definitions.push(file);
            return;
        }
        for (index, child) in file.element.elements().enumerate() {
            self.definitions.push(IndexEntry {
                address: file.child_address(index),
                element: child.clone(),
            });
        }
    }

    /// Returns the definitions whose element is named `kind`, such as `Class` or `Node`.
    fn of_kind(&self, kind: &str) -> impl DoubleEndedIterator<Item = &IndexEntry> {
        self.definitions
            .iter()
            .filter(move |entry| entry.element.name == kind)
    }

    fn find(&self, kind: &str, name: &str) -> Option<&IndexEntry> {
        self.of_kind(kind)
            .rfind(|entry| name_of(&entry.element) == name)
    }

    /// Finds the node with a name, or else the class.
    pub(super) fn definition(&self, name: &str) -> Option<&IndexEntry> {
        self.find("Node", name).or_else(|| self.find_class(name))
    }

    pub fn find_class(&self, name: &str) -> Option<&IndexEntry> {
        self.find("Class", name)
    }

    /// Returns the names of all definitions.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.definitions.iter().map(|entry| name_of(&entry.element))
    }

    /// Returns the names of the nodes, then of the classes that build a mesh of their own.
    pub fn generators(&self) -> Vec<&str> {
        let classes = self
            .of_kind("Class")
            .filter(|class| builds_mesh(&class.element));
        let mut seen = HashSet::new();
        self.of_kind("Node")
            .chain(classes)
            .map(|entry| name_of(&entry.element))
            .filter(|name| seen.insert(*name))
            .collect()
    }

    /// Returns the names of the nodes that can be drawn as a line on the map.
    pub fn drawable(&self) -> Vec<&str> {
        self.of_kind("Node")
            .filter(|node| node.element.get("drawn") == Some("true"))
            .map(|node| name_of(&node.element))
            .collect()
    }

    /// Returns the generators that can be placed as props: those that are neither lines (with a
    /// `PolyLine` property) nor buildings (with `Storeys`).
    pub fn placeable(&self) -> Vec<&str> {
        self.generators_whose_class(|class| {
            !has_property(class, "PolyLine") && !has_property(class, "Storeys")
        })
    }

    /// Returns the generators whose class has all the given properties.
    pub fn having(&self, properties: &[&str]) -> Vec<&str> {
        self.generators_whose_class(|class| properties.iter().all(|name| has_property(class, name)))
    }

    fn generators_whose_class(&self, predicate: impl Fn(&Element) -> bool) -> Vec<&str> {
        let mut generators = self.generators();
        generators.retain(|generator| {
            let class = self.find_class(self.class_of(generator));
            class.is_some_and(|class| predicate(&class.element))
        });
        generators
    }

    /// Returns the name of a generator's class: a node's `type`, or else the generator's own name.
    pub fn class_of<'a>(&'a self, generator: &'a str) -> &'a str {
        let definition = self.definition(generator);
        definition
            .and_then(|node| node.element.get("type"))
            .unwrap_or(generator)
    }

    /// Returns the file that defines a generator, or else the file that defines its class.
    pub fn file_of(&self, generator: &str) -> Option<&str> {
        let file = |name| Some(self.definition(name)?.address.as_ref()?.file.as_str());
        file(generator).or_else(|| file(self.class_of(generator)))
    }

    /// Returns every non-empty method, named `Class.Method`. These are the code that a stage can
    /// insert.
    pub fn fragments(&self) -> Vec<(String, &Element)> {
        let mut fragments = Vec::new();
        for class in self.of_kind("Class") {
            let class_name = name_of(&class.element);
            for method in class
                .element
                .elements()
                .filter(|method| does_something(method))
            {
                let method_name = method.get("name").unwrap_or(".ctor");
                fragments.push((format!("{class_name}.{method_name}"), method));
            }
        }
        fragments
    }

    /// Returns the aspects that can be edited, each with its address.
    pub fn aspects(&self) -> impl Iterator<Item = (&Address, &Element)> {
        let aspects = self.of_kind("Aspect");
        aspects.filter_map(|aspect| Some((aspect.address.as_ref()?, &aspect.element)))
    }

    /// Returns the tags of a generator's class.
    pub fn tags_of(&self, generator: &str) -> Vec<&str> {
        let class = self.find_class(self.class_of(generator));
        let tags = class.and_then(|class| class.element.get("tags"));
        tags.unwrap_or_default().split_whitespace().collect()
    }

    /// Returns whether the `class` and the `tag` of an `Aspect` or a `Lod` select a generator.
    pub fn selects(&self, element: &Element, generator: &str) -> bool {
        let accepts = |attribute, names: &[&str]| {
            element.get(attribute).is_none_or(|patterns| {
                patterns
                    .split(',')
                    .any(|pattern| names.iter().any(|name| glob_matches(pattern.trim(), name)))
            })
        };
        accepts("class", &[generator, self.class_of(generator)])
            && accepts("tag", &self.tags_of(generator))
    }

    /// Returns a generator's stages in the order they apply: its own, then those of matching
    /// aspects. A preview is in no weather and no ruin, so aspects that ask for those are left out.
    pub fn stages(&self, generator: &str) -> Vec<StageEntry<'_>> {
        let aspects = self
            .of_kind("Aspect")
            .filter(|aspect| !needs_state(&aspect.element))
            .filter(|aspect| self.selects(&aspect.element, generator));
        let mut stages = Vec::new();
        for owner in self.definition(generator).into_iter().chain(aspects) {
            let is_aspect = owner.element.name == "Aspect";
            for (index, element) in owner.element.elements().enumerate() {
                if element.name == "Stage" {
                    stages.push(StageEntry {
                        address: owner.child_address(index),
                        element,
                        aspect: is_aspect.then_some(&owner.element),
                    });
                }
            }
        }
        stages
    }

    /// Returns the editable `Lod` elements that apply to a generator: its own, then the top-level
    /// ones.
    pub(super) fn rule_sets<'a>(&'a self, generator: &str) -> Vec<RuleSet<'a>> {
        let mut sets = Vec::new();
        let mut consider = |address: Option<Address>, element: &'a Element| {
            if let Some(address) = address
                && element.name == "Lod"
                && !needs_state(element)
                && self.selects(element, generator)
            {
                sets.push(RuleSet { address, element });
            }
        };

        if let Some(definition) = self.definition(generator) {
            for (index, child) in definition.element.elements().enumerate() {
                consider(definition.child_address(index), child);
            }
        }
        for entry in &self.definitions {
            consider(entry.address.clone(), &entry.element);
        }
        sets
    }

    /// Returns a generator's level-of-detail rules, sorted by level and then in the order they
    /// apply.
    pub fn rules(&self, generator: &str) -> Vec<RuleEntry<'_>> {
        let mut rules = Vec::new();
        for set in self.rule_sets(generator) {
            // The only level that is not a number is `physics`.
            let level = set
                .element
                .integer("level")
                .map_or(Level::Physics, Level::Detail);
            for (index, element) in set.element.elements().enumerate() {
                rules.push(RuleEntry {
                    address: set.address.child(index),
                    element,
                    level,
                    set_address: set.address.clone(),
                    set: set.element,
                });
            }
        }
        rules.sort_by_key(|rule| rule.level);
        rules
    }
}
