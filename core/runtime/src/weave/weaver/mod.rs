//! The methods of [`Library`] that load generator files, validate them and weave generators.
//!
//! To weave a generator is to apply code edits (advice) to its base class: first the generator's
//! own stages, then the aspects (stages shared by many generators) in file order, and then the
//! level of detail (LOD) rules, level by level. A [`Node`] is the definition of one generator.

mod check;
mod passes;
mod rewrite;

use super::library::{Assets, Level, Library, Node, Tags, add_file, class_names};
use super::program::Woven;
use super::run::Tape;
use crate::error::{Error, Result};
use crate::xml::Element;
use passes::{RuleOutcome, apply_aspect, apply_rules, apply_stage, weave_class, weave_node};
use std::collections::HashSet;
use std::sync::Arc;

impl Library {
    /// Loads a library from the root elements of its files, and checks the names and types in every
    /// class. A definition in a later file replaces an earlier definition with the same name.
    pub fn load<'a>(
        roots: impl IntoIterator<Item = &'a Element>,
        assets: Arc<Assets>,
    ) -> Result<Self> {
        let mut library = Self::empty(assets);
        add_checked_files(&mut library, roots)?;
        Ok(library)
    }

    /// Loads `roots` on top of the `base` files. The classes of `base` are checked only when used.
    pub fn load_over<'a>(
        base: impl IntoIterator<Item = &'a Element>,
        roots: impl IntoIterator<Item = &'a Element>,
    ) -> Result<Self> {
        let mut library = Self::empty(Arc::default());
        for root in base {
            add_file(&mut library, root)?;
        }
        add_checked_files(&mut library, roots)?;
        Ok(library)
    }

    /// Returns the first error in each definition, whereas [`Self::load`] stops at the first error
    /// of all. If a definition cannot be parsed, only parse errors are returned, because every
    /// definition that uses it would fail too.
    pub fn find_errors(roots: &[Element], assets: Arc<Assets>) -> Vec<Error> {
        check::find_errors(roots, &assets)
    }

    /// Weaves and runs each node at every level of detail, with every aspect that could apply to
    /// it. Returns a warning for each aspect's advice and each LOD rule that matched no node.
    pub fn check(&self, nodes: &[Node]) -> Result<Vec<Error>> {
        check::check_nodes(self, nodes)
    }

    /// Weaves a generator at one level of detail, with the aspects that select these `tags`, which
    /// are attributes of an instance such as `("community", "c1")`.
    pub fn weave(&self, node: &Node, tags: Tags<'_>, level: Level) -> Result<Woven> {
        let mut woven = weave_node(self, node, node.stages.len())?;
        for index in self.aspects_for(node, tags) {
            apply_aspect(self, &mut woven, &self.aspects[index])?;
        }

        match level {
            Level::Detail(wanted) => {
                for detail in 1..=wanted {
                    self.apply_rules(&mut woven, node, tags, Level::Detail(detail))?;
                }
            }
            Level::Physics => self.apply_rules(&mut woven, node, tags, level)?,
        }
        Ok(woven)
    }

    /// Weaves only the first `count` stages, to preview a generator step by step. The node's own
    /// stages count first, and then those of every aspect for its class, ignoring its place. A
    /// preview stands in no weather, and is no ruin.
    pub fn weave_first_stages(&self, node: &Node, count: usize) -> Result<Woven> {
        let mut woven = weave_node(self, node, count)?;

        let mut remaining = count.saturating_sub(node.stages.len());
        for aspect in self
            .aspects
            .iter()
            .filter(|aspect| aspect.could_select(self, node) && !aspect.selector.needs_state())
        {
            for stage in aspect.stages.iter().take(remaining) {
                if aspect.enabled && stage.enabled {
                    apply_stage(self, &mut woven, stage, &aspect.origin_of(stage))?;
                }
            }
            remaining = remaining.saturating_sub(aspect.stages.len());
        }
        Ok(woven)
    }

    /// Applies the LOD rules of `level` only, without the rules of the finer levels.
    pub fn apply_rules(
        &self,
        woven: &mut Woven,
        node: &Node,
        tags: Tags<'_>,
        level: Level,
    ) -> Result<()> {
        apply_rules(self, woven, node, Some(tags), level, |_, _| {})
    }

    /// Compiles a generator to bytecode: one tape for each level of detail from 0 to the coarsest,
    /// and then one for the collision shape. `inputs` names the properties that instances set.
    pub fn compile_levels(
        &self,
        node: &Node,
        tags: Tags<'_>,
        inputs: &[&str],
    ) -> Result<Vec<Tape>> {
        // If none of a level's rules matches, the finer level's tape is reused.
        let compile_level = |woven: &mut Woven, level: Level, finer_tape: &Tape| {
            let mut has_changed = false;
            apply_rules(self, woven, node, Some(tags), level, |_, outcome| {
                has_changed |= matches!(outcome, RuleOutcome::Matched);
            })?;
            if has_changed {
                woven.compile(inputs)
            } else {
                Ok(finer_tape.clone())
            }
        };

        let mut woven = self.weave(node, tags, Level::Detail(0))?;
        let mut physics = woven.clone();
        let mut tapes = vec![woven.compile(inputs)?];
        for detail in 1..=self.coarsest_level() {
            let tape = compile_level(&mut woven, Level::Detail(detail), &tapes[tapes.len() - 1])?;
            tapes.push(tape);
        }

        let mut physics_tape = compile_level(&mut physics, Level::Physics, &tapes[0])?;
        if tapes[0].is_hollow() {
            physics_tape.share_surveys(&tapes[0]);
        }
        tapes.push(physics_tape);
        Ok(tapes)
    }
}

/// Adds the files to `library`, and then checks the names and types in the classes they define.
fn add_checked_files<'a>(
    library: &mut Library,
    roots: impl IntoIterator<Item = &'a Element>,
) -> Result<()> {
    let mut new_classes = HashSet::new();
    for root in roots {
        add_file(library, root)?;
        new_classes.extend(class_names(root));
    }

    for class in &library.classes {
        if new_classes.contains(class.name.as_str()) {
            weave_class(library, class, &class.name)?;
        }
    }
    Ok(())
}
