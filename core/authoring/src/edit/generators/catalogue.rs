//! The generator files as trees. It needs only well-formed XML, so a weave that fails can still be listed and mended.

use super::Address;
use crate::project::Project;
use worldloom_runtime::error::Error;
use worldloom_runtime::weave::{Level, glob_matches};
use worldloom_runtime::xml::Element;

pub struct Catalogue {
    /// Each definition, with its address unless it is emitted from a style.
    definitions: Vec<(Option<Address>, Element)>,
    /// Of the first file that could not be read, which is left out.
    pub error: Option<Error>,
}

pub struct StageEntry<'a> {
    pub address: Option<Address>,
    pub element: &'a Element,
    /// The aspect that it belongs to, unless it is the node's own.
    pub aspect: Option<&'a Element>,
}

pub struct RuleEntry<'a> {
    pub address: Address,
    pub element: &'a Element,
    pub level: Level,
}

/// A node's name defaults to its type.
fn name_of(element: &Element) -> &str {
    element
        .get("name")
        .or(element.get("type"))
        .unwrap_or_default()
}

fn children<'a>(
    address: Option<&Address>,
    parent: &'a Element,
) -> Vec<(Option<Address>, &'a Element)> {
    parent
        .elements()
        .enumerate()
        .map(|(index, child)| (address.map(|address| address.child(index)), child))
        .collect()
}

impl Catalogue {
    pub fn of(project: &Project) -> Self {
        let mut catalogue = Self {
            definitions: Vec::new(),
            error: None,
        };
        let files = project.generators.iter().map(|file| {
            Ok((
                Some(Address {
                    file: file.name.clone(),
                    path: Vec::new(),
                }),
                file.document()?.root,
            ))
        });
        let styles = project
            .read_styles()
            .unwrap_or_default()
            .into_iter()
            .map(|style| Ok((None, style.library()?)));
        let kit = project
            .kit
            .library(&mut Default::default())
            .map(|library| (None, library));
        for file in files.chain([kit]).chain(styles) {
            match file {
                Ok((address, root)) if root.name == "Library" => {
                    catalogue.definitions.extend(
                        children(address.as_ref(), &root)
                            .into_iter()
                            .map(|(at, child)| (at, child.clone())),
                    );
                }
                Ok(single) => catalogue.definitions.push(single),
                Err(error) => _ = catalogue.error.get_or_insert(error),
            }
        }
        catalogue
    }

    fn all(&self, kind: &str) -> impl DoubleEndedIterator<Item = &(Option<Address>, Element)> {
        self.definitions
            .iter()
            .filter(move |(_, element)| element.name == kind)
    }

    /// The node of that name, or else the class.
    pub(super) fn definition(&self, name: &str) -> Option<&(Option<Address>, Element)> {
        ["Node", "Class"].into_iter().find_map(|kind| {
            self.all(kind)
                .rfind(|(_, element)| name_of(element) == name)
        })
    }

    /// Of everything that is defined.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.definitions.iter().map(|(_, element)| name_of(element))
    }

    /// The nodes, then the classes that build a mesh of their own.
    pub fn generators(&self) -> Vec<&str> {
        let builds = |class: &Element| {
            class.named("Method").any(|method| {
                name_of(method) == "BuildMesh" && method.elements().any(|it| it.name != "Parameter")
            })
        };
        let classes = self.all("Class").filter(|(_, class)| builds(class));
        let mut seen = std::collections::HashSet::new();
        self.all("Node")
            .chain(classes)
            .map(|(_, element)| name_of(element))
            .filter(|name| seen.insert(*name))
            .collect()
    }

    /// The nodes that can be drawn as a line on the map.
    pub fn drawable(&self) -> Vec<&str> {
        self.all("Node")
            .filter(|(_, node)| node.get("drawn") == Some("true"))
            .map(|(_, node)| name_of(node))
            .collect()
    }

    /// The generators that can stand alone on the map: those that follow no line and are no building.
    pub fn placeable(&self) -> Vec<&str> {
        let stands_alone = |name: &&str| {
            self.class(self.class_of(name)).is_some_and(|(_, class)| {
                class
                    .named("Property")
                    .all(|it| !matches!(name_of(it), "PolyLine" | "Storeys"))
            })
        };
        self.generators().into_iter().filter(stands_alone).collect()
    }

    /// A class's own element, with its address if it can be edited.
    pub fn class(&self, name: &str) -> Option<&(Option<Address>, Element)> {
        self.all("Class").rfind(|(_, class)| name_of(class) == name)
    }

    /// The generators whose class has every one of some properties.
    pub fn having(&self, properties: &[&str]) -> Vec<&str> {
        let has = |class: &Element, wanted: &str| {
            class
                .named("Property")
                .any(|property| name_of(property) == wanted)
        };
        let fits = |name: &&str| {
            self.class(self.class_of(name))
                .is_some_and(|(_, class)| properties.iter().all(|wanted| has(class, wanted)))
        };
        self.generators().into_iter().filter(fits).collect()
    }

    pub fn class_of<'a>(&'a self, generator: &'a str) -> &'a str {
        self.definition(generator)
            .and_then(|(_, element)| element.get("type"))
            .unwrap_or(generator)
    }

    pub fn file_of(&self, generator: &str) -> Option<&str> {
        let file = |name| Some(self.definition(name)?.0.as_ref()?.file.as_str());
        file(generator).or_else(|| file(self.class_of(generator)))
    }

    /// Every method with a body, as `Class.Method`.
    pub fn fragments(&self) -> Vec<(String, &Element)> {
        let mut fragments = Vec::new();
        for (_, class) in self.all("Class") {
            let methods = class.elements().filter(|method| {
                method.elements().any(|it| {
                    it.name != "Parameter" && !(it.name == "Scope" && it.children.is_empty())
                })
            });
            fragments.extend(methods.map(|method| {
                (
                    format!(
                        "{}.{}",
                        name_of(class),
                        method.get("name").unwrap_or(".ctor")
                    ),
                    method,
                )
            }));
        }
        fragments
    }

    pub fn aspects(&self) -> impl Iterator<Item = (&Address, &Element)> {
        self.all("Aspect")
            .filter_map(|(address, aspect)| Some((address.as_ref()?, aspect)))
    }

    /// Whether an aspect or a set of rules is for a generator's class.
    pub fn selects(&self, element: &Element, generator: &str) -> bool {
        let fits = |pattern: &str| {
            [generator, self.class_of(generator)]
                .iter()
                .any(|name| glob_matches(pattern.trim(), name))
        };
        element
            .get("class")
            .is_none_or(|patterns| patterns.split(',').any(fits))
    }

    /// In weaving order: its own, then those of every aspect that is for its class.
    pub fn stages(&self, generator: &str) -> Vec<StageEntry<'_>> {
        let aspects = self
            .all("Aspect")
            .filter(|(_, aspect)| self.selects(aspect, generator));
        let mut stages = Vec::new();
        for (address, owner) in self.definition(generator).into_iter().chain(aspects) {
            let aspect = (owner.name == "Aspect").then_some(owner);
            let own = children(address.as_ref(), owner)
                .into_iter()
                .filter(|(_, child)| child.name == "Stage");
            stages.extend(own.map(|(address, element)| StageEntry {
                address,
                element,
                aspect,
            }));
        }
        stages
    }

    /// Its own `Lod` elements, then the library's that are for it.
    pub(super) fn rule_sets(&self, generator: &str) -> Vec<(Address, &Element)> {
        let own = self
            .definition(generator)
            .map(|(address, node)| children(address.as_ref(), node))
            .unwrap_or_default();
        let sets = own.into_iter().chain(
            self.definitions
                .iter()
                .map(|(address, element)| (address.clone(), element)),
        );
        sets.filter(|(_, set)| set.name == "Lod" && self.selects(set, generator))
            .filter_map(|(address, set)| Some((address?, set)))
            .collect()
    }

    pub fn rules(&self, generator: &str) -> Vec<RuleEntry<'_>> {
        let mut rules = Vec::new();
        for (address, set) in self.rule_sets(generator) {
            let level = set.whole("level").map_or(Level::Physics, Level::Detail);
            rules.extend(
                set.elements()
                    .enumerate()
                    .map(|(index, element)| RuleEntry {
                        address: address.child(index),
                        element,
                        level,
                    }),
            );
        }
        rules.sort_by_key(|rule| rule.level);
        rules
    }
}
