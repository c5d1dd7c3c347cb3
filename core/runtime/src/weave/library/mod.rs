//! Classes, nodes, aspects, LOD rules and materials, read from XML and checked.

mod assets;
mod class;
mod material;
mod stage;

pub use assets::{Assets, Picture, Surface};
pub use class::{Class, Declaration, Method};
pub use material::{Material, Pattern, TEXTURE_SPAN_M, Texture};
pub use stage::{Action, Advice, Aspect, Node, Place, RuleSet, Stage};

use super::LIBRARY_VERSION;
use super::program::BUILD_METHOD;
use crate::error::{Error, Result, suggest};
use crate::xml::Element;
use std::sync::Arc;

#[derive(Debug, Clone)]
pub struct Library {
    pub classes: Vec<Class>,
    pub nodes: Vec<Node>,
    pub aspects: Vec<Aspect>,
    pub(super) rule_sets: Vec<RuleSet>,
    /// The first is what a primitive gets when nothing names a material.
    pub materials: Vec<Material>,
    pub assets: Arc<Assets>,
}

impl Library {
    /// Reads the roots of some files, and checks every class for names and types. What a later file defines replaces
    /// what an earlier one defined under that name.
    pub fn load<'a>(
        roots: impl IntoIterator<Item = &'a Element>,
        assets: Arc<Assets>,
    ) -> Result<Self> {
        Self::load_all([], roots, assets)
    }

    /// Like [`Self::load`], on top of files whose classes are checked only if they are used.
    pub fn load_over<'a>(
        base: impl IntoIterator<Item = &'a Element>,
        roots: impl IntoIterator<Item = &'a Element>,
    ) -> Result<Self> {
        Self::load_all(base, roots, Arc::default())
    }

    fn empty(assets: Arc<Assets>) -> Self {
        let (classes, nodes, aspects, rule_sets) = Default::default();
        Self {
            assets,
            classes,
            nodes,
            aspects,
            rule_sets,
            materials: vec![Material::plain()],
        }
    }

    /// The first fault of each definition. While any cannot be read, none is woven, since all that use it would fail too.
    pub fn faults(roots: &[Element], assets: Arc<Assets>) -> Vec<Error> {
        let alone = |root: &Element| {
            Vec::from_iter(root.elements().map(|it| {
                Element {
                    children: Vec::new(),
                    ..root.clone()
                }
                .with_child(it.clone())
            }))
        };
        let unread = Vec::from_iter(
            roots
                .iter()
                .flat_map(alone)
                .filter_map(|root| Self::empty(assets.clone()).add_file(&root).err()),
        );
        match Self::load_all(roots, [], assets) {
            Err(fault) => [unread, vec![fault]].concat(),
            Ok(library) => {
                let classes = library
                    .classes
                    .iter()
                    .filter_map(|class| library.check_class(class).err());
                classes
                    .chain(
                        library
                            .generators()
                            .into_iter()
                            .filter_map(|node| library.check(&[node]).err()),
                    )
                    .collect()
            }
        }
    }

    fn load_all<'a>(
        base: impl IntoIterator<Item = &'a Element>,
        roots: impl IntoIterator<Item = &'a Element>,
        assets: Arc<Assets>,
    ) -> Result<Self> {
        let mut library = Self::empty(assets);
        base.into_iter()
            .try_for_each(|root| library.add_file(root))?;
        let mut own_classes = std::collections::HashSet::new();
        for root in roots {
            library.add_file(root)?;
            own_classes.extend(root.named("Class").filter_map(|class| class.get("name")));
        }
        for class in library
            .classes
            .iter()
            .filter(|class| own_classes.contains(class.name.as_str()))
        {
            library.check_class(class)?;
        }
        Ok(library)
    }

    fn add_file(&mut self, root: &Element) -> Result<()> {
        let definitions: Vec<&Element> = if matches!(root.name.as_str(), "Node" | "Aspect") {
            root.expect_format(&root.name, LIBRARY_VERSION)?;
            vec![root]
        } else {
            root.expect_format("Library", LIBRARY_VERSION)?;
            root.allow(
                &["version", "name"],
                &["Class", "Node", "Aspect", "Lod", "Material"],
            )?;
            root.elements().collect()
        };
        // Rules that were written for a class go with it when it is replaced.
        for name in root.named("Class").filter_map(|class| class.get("name")) {
            if self.class(name).is_some() {
                self.rule_sets.retain(|set| !set.selector.names_class(name));
            }
        }
        let mut defined = std::collections::HashMap::new();
        for element in definitions {
            let name = element.get("name").or(element.get("type"));
            if let Some(first) =
                name.and_then(|name| defined.insert((&element.name, name), element.line))
            {
                let name = name.unwrap_or_default();
                return Err(element.error(format!(
                    "<{}> `{name}` is already defined on line {first}",
                    element.name
                )));
            }
            match element.name.as_str() {
                "Class" => define(&mut self.classes, Class::read(element)?, |class| {
                    &class.name
                }),
                "Node" => define(&mut self.nodes, Node::read(element)?, |node| &node.name),
                "Aspect" => define(&mut self.aspects, Aspect::read(element)?, |aspect| {
                    &aspect.name
                }),
                "Material" => define(
                    &mut self.materials,
                    Material::read(element, &self.assets)?,
                    |material| &material.name,
                ),
                _ => self.rule_sets.push(RuleSet::read(element)?),
            }
            if self.materials.len() + self.classes.len() + self.nodes.len() + self.aspects.len()
                > MAX_DEFINITIONS
            {
                return Err(element.error(format!(
                    "a library may define at most {MAX_DEFINITIONS} things"
                )));
            }
        }
        Ok(())
    }

    pub fn class(&self, name: &str) -> Option<&Class> {
        self.classes.iter().find(|class| class.name == name)
    }

    pub(super) fn class_at(&self, name: &str, site: &Element) -> Result<&Class> {
        let known = self.classes.iter().map(|class| &class.name);
        self.class(name).ok_or_else(|| {
            site.error(format!(
                "there is no class `{name}`{}",
                suggest(name, known)
            ))
        })
    }

    /// Every node, and every class that builds a mesh and is the base of none.
    pub fn generators(&self) -> Vec<Node> {
        let stands_alone = |class: &&Class| {
            class.method(BUILD_METHOD).is_some()
                && self.nodes.iter().all(|node| node.class != class.name)
        };
        self.nodes
            .iter()
            .cloned()
            .chain(self.classes.iter().filter(stands_alone).map(Node::bare))
            .collect()
    }

    /// The node of that name, or else the class of that name with no stages.
    pub fn generator(&self, name: &str) -> Result<Node> {
        let node = self.nodes.iter().find(|node| node.name == name).cloned();
        node.or_else(|| self.class(name).map(Node::bare))
            .ok_or_else(|| {
                let known = self
                    .nodes
                    .iter()
                    .map(|node| &node.name)
                    .chain(self.classes.iter().map(|class| &class.name));
                Error::invalid(
                    name,
                    format!("there is no such node or class{}", suggest(name, known)),
                )
            })
    }
}

const MAX_DEFINITIONS: usize = 10_000;

fn define<T>(list: &mut Vec<T>, new: T, name: fn(&T) -> &String) {
    match list.iter_mut().find(|old| name(old) == name(&new)) {
        Some(old) => *old = new,
        None => list.push(new),
    }
}

/// Whether expressions, pointcuts and method references can all spell a name.
fn is_identifier(name: &str) -> bool {
    name.starts_with(|first: char| first.is_alphabetic() || first == '_')
        && name
            .chars()
            .all(|character| character.is_alphanumeric() || character == '_')
}

pub fn is_variable_name(name: &str) -> bool {
    is_identifier(name)
        && ![
            "width", "height", "depth", "size", "true", "false", "and", "or", "not",
        ]
        .contains(&name)
}

pub(super) fn identifier<'a>(element: &'a Element, attribute: &str) -> Result<&'a str> {
    let misspelt = || {
        element.wrong_value(
            attribute,
            "must be letters, digits and `_`, and not start with a digit",
        )
    };
    Some(element.text(attribute)?)
        .filter(|name| is_identifier(name))
        .ok_or_else(misspelt)
}
