//! The library of mesh generators, as parsed from XML. It holds classes (code), nodes (a class plus
//! edits to its code), aspects (edits shared by many generators), level of detail (LOD) rules and
//! materials. A node's or an aspect's edits are called advice, and are grouped into stages.
//!
//! This module only parses definitions and looks them up. The methods that validate a library and
//! apply the edits are in `weaver`.

mod advice;
mod assets;
mod class;
mod element;
mod file;
mod grammar;
mod material;
mod named_types;
mod rules;
mod selector;
mod source;
mod stage;
mod surface;

pub use advice::{Action, Advice, InjectionPoint};
pub use assets::{Assets, SharedImage, Submesh};
pub use class::{Class, Declaration, Method};
pub use element::{read_flag, read_identifier, read_variable_name, without_children};
pub use file::{LIBRARY_VERSION, add_file, class_names};
pub use grammar::{Argument, GRAMMAR, PLACEMENT_FORMULAS, PLACEMENT_WORDS, StatementKind};
pub use material::{Material, MaterialImages, NamedImage, Texture, has_holes, mean_colour};
pub use named_types::Record;
pub use rules::{Level, RuleSet};
pub use selector::{SELECTOR_ATTRIBUTES, Tags};
pub use source::{SourceStatement, read_formula};
pub use stage::{Aspect, Node, Stage};
pub use surface::{Alpha, Sampler, Surface, Wrap};

use super::language::{BUILD_METHOD, Choice, RecordId};
use crate::error::{Error, Result, suggest};
use crate::interior::RoomTable;
use crate::xml::Element;
use glam::Vec3;
use selector::Identity;
use std::sync::{Arc, OnceLock};

/// All the definitions of a set of generator files.
#[derive(Debug, Clone)]
pub struct Library {
    pub classes: Vec<Class>,
    pub nodes: Vec<Node>,
    pub aspects: Vec<Aspect>,
    /// The LOD rules that are written outside any node.
    pub(super) rule_sets: Vec<RuleSet>,
    /// Index 0 is the default, for primitives that name no material.
    pub materials: Vec<Material>,
    /// The built-in choices come first.
    pub choices: Vec<Arc<Choice>>,
    pub(super) records: Vec<Record>,
    pub room_tables: Vec<Arc<RoomTable>>,
    pub assets: Arc<Assets>,
    /// Found when a method first needs them, which is after all files are added.
    mean_colours: OnceLock<Arc<[Vec3]>>,
}

impl Library {
    /// Creates a library that holds only the default material.
    pub(super) fn empty(assets: Arc<Assets>) -> Self {
        Self {
            classes: Vec::new(),
            nodes: Vec::new(),
            aspects: Vec::new(),
            rule_sets: Vec::new(),
            materials: vec![Material::plain()],
            choices: Choice::built_in().map(Arc::new).into(),
            records: Vec::new(),
            room_tables: Vec::new(),
            assets,
            mean_colours: OnceLock::new(),
        }
    }

    pub fn class(&self, name: &str) -> Option<&Class> {
        self.classes.iter().find(|class| class.name == name)
    }

    /// Finds a class by name. If it is missing, the error points at `site`, the referring element.
    pub(super) fn require_class(&self, name: &str, site: &Element) -> Result<&Class> {
        self.class(name).ok_or_else(|| {
            let nearest = suggest(name, self.classes.iter().map(|class| &class.name));
            site.error(format!("there is no class `{name}`{nearest}"))
        })
    }

    /// Finds the table that an element's `rooms` names.
    pub(super) fn require_rooms(&self, site: &Element) -> Result<Arc<RoomTable>> {
        let name = site.text("rooms")?;
        let found = self.room_tables.iter().find(|table| table.name == name);
        found.cloned().ok_or_else(|| {
            let nearest = suggest(name, self.room_tables.iter().map(|table| &table.name));
            site.wrong_value("rooms", format!("is the name of no <Rooms>{nearest}"))
        })
    }

    pub fn choice(&self, name: &str) -> Option<&Arc<Choice>> {
        self.choices.iter().find(|choice| choice.name == name)
    }

    pub(super) fn record(&self, id: RecordId) -> Option<&Record> {
        self.records.iter().find(|record| record.id == id)
    }

    /// Returns what a selector can know of a generator: its names, and its class's tags.
    pub(super) fn identity<'a>(&'a self, node: &'a Node) -> Identity<'a> {
        let tags = self.class(&node.class).map(|class| &class.tags[..]);
        Identity {
            names: [&node.name, &node.class],
            tags: tags.unwrap_or_default(),
        }
    }

    /// Returns each material's colour with its texture, in sRGB from 0 to 1.
    pub(super) fn mean_colours(&self) -> Arc<[Vec3]> {
        self.mean_colours
            .get_or_init(|| self.materials.iter().map(Material::mean_colour).collect())
            .clone()
    }

    /// Returns the index of a material in `materials`.
    pub(super) fn material_index(&self, name: &str) -> Option<usize> {
        self.materials
            .iter()
            .position(|material| material.name == name)
    }

    /// Lists all generators: every node, and then every class that has a `BuildMesh` method and is
    /// not the base class of a node.
    pub fn generators(&self) -> Vec<Node> {
        let mut generators = self.nodes.clone();
        for class in &self.classes {
            let builds_mesh = class.method(BUILD_METHOD).is_some();
            if builds_mesh && self.nodes.iter().all(|node| node.class != class.name) {
                generators.push(Node::without_stages(class));
            }
        }
        generators
    }

    /// Finds a generator by name: a node, or else a class with no stages.
    pub fn generator(&self, name: &str) -> Result<Node> {
        if let Some(node) = self.nodes.iter().find(|node| node.name == name) {
            return Ok(node.clone());
        }
        if let Some(class) = self.class(name) {
            return Ok(Node::without_stages(class));
        }

        let node_names = self.nodes.iter().map(|node| &node.name);
        let class_names = self.classes.iter().map(|class| &class.name);
        let nearest = suggest(name, node_names.chain(class_names));
        Err(Error::invalid(
            name,
            format!("there is no such node or class{nearest}"),
        ))
    }

    /// Returns the indices of the enabled aspects that select an instance of `node` with `tags`.
    pub fn aspects_for(&self, node: &Node, tags: Tags<'_>) -> Vec<usize> {
        let identity = self.identity(node);
        let applies = |aspect: &Aspect| aspect.enabled && aspect.selector.selects(identity, tags);
        (0..self.aspects.len())
            .filter(|&index| applies(&self.aspects[index]))
            .collect()
    }

    /// Returns the indices of the sets of LOD rules that select an instance of `node` with `tags`,
    /// among its own sets and then the library's.
    pub fn rule_sets_for(&self, node: &Node, tags: Tags<'_>) -> Vec<usize> {
        let identity = self.identity(node);
        let sets = node.rule_sets.iter().chain(&self.rule_sets).enumerate();
        sets.filter(|(_, set)| set.selector.selects(identity, tags))
            .map(|(index, _)| index)
            .collect()
    }

    /// Returns the LOD rules of one level for `node`: its own first, then the library's. Without
    /// `tags`, it returns all that could apply to some instance.
    pub(super) fn rules_for<'a>(
        &'a self,
        node: &'a Node,
        tags: Option<Tags<'a>>,
        level: Level,
    ) -> impl Iterator<Item = &'a Advice> {
        let identity = self.identity(node);
        let selects = move |set: &RuleSet| match tags {
            Some(tags) => set.selector.selects(identity, tags),
            None => set.selector.selects_class(identity),
        };
        node.rule_sets
            .iter()
            .chain(&self.rule_sets)
            .filter(move |set| set.level == level && selects(set))
            .flat_map(|set| &set.rules)
    }

    /// Returns the rule sets of all nodes, and then the library's own.
    pub(super) fn all_rule_sets(&self) -> impl Iterator<Item = &RuleSet> {
        self.nodes
            .iter()
            .flat_map(|node| &node.rule_sets)
            .chain(&self.rule_sets)
    }

    /// Returns the coarsest level of detail that has rules, or 0 if there are no rules.
    pub fn coarsest_level(&self) -> u8 {
        let detail_level = |set: &RuleSet| match set.level {
            Level::Detail(level) => level,
            Level::Physics => 0,
        };
        self.all_rule_sets().map(detail_level).max().unwrap_or(0)
    }
}
