//! The weaver: the methods of [`Library`] that load it with checks and weave its generators.
//!
//! The order of weaving is a node's stages, then the aspects in file order, and then the LOD rules,
//! level by level.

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
    /// Reads the roots of some files, and checks every class for names and types. What a later file
    /// defines replaces what an earlier one defined under that name.
    pub fn load<'a>(
        roots: impl IntoIterator<Item = &'a Element>,
        assets: Arc<Assets>,
    ) -> Result<Self> {
        let mut library = Self::empty(assets);
        add_checked_files(&mut library, roots)?;
        Ok(library)
    }

    /// Like [`Self::load`], on top of `base` files whose classes are checked only if they are used.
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

    /// The first error of each definition in some files, where loading would stop at the first of
    /// all. While any definition cannot be read, none is woven, since all that use it would fail
    /// too.
    pub fn find_errors(roots: &[Element], assets: Arc<Assets>) -> Vec<Error> {
        check::find_errors(roots, &assets)
    }

    /// Weaves and runs each node at every level, with every aspect that could select it. Returns a
    /// warning for each aspect's advice and each LOD rule that matched in none of the nodes.
    pub fn check(&self, nodes: &[Node]) -> Result<Vec<Error>> {
        check::check_nodes(self, nodes)
    }

    /// Weaves a generator at one level, with the aspects that select an instance with these tags.
    pub fn weave(&self, node: &Node, tags: Tags<'_>, level: Level) -> Result<Woven> {
        let mut woven = weave_node(self, node, node.stages.len())?;
        for index in self.aspects_for(node, tags) {
            apply_aspect(self, &mut woven, &self.aspects[index])?;
        }

        match level {
            Level::Detail(wanted) => {
                for detail in 1..=wanted {
                    self.apply_rules(&mut woven, node, Level::Detail(detail))?;
                }
            }
            Level::Physics => self.apply_rules(&mut woven, node, level)?,
        }
        Ok(woven)
    }

    /// Weaves only the first `count` stages, to show a generator part of the way. The node's stages
    /// are counted first, and then those of every aspect for its class, whatever its tags.
    pub fn weave_first_stages(&self, node: &Node, count: usize) -> Result<Woven> {
        let mut woven = weave_node(self, node, count)?;

        let mut remaining = count.saturating_sub(node.stages.len());
        for aspect in self
            .aspects
            .iter()
            .filter(|aspect| aspect.could_select(node))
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

    /// Applies the rules of one level, but not those of the levels before it.
    pub fn apply_rules(&self, woven: &mut Woven, node: &Node, level: Level) -> Result<()> {
        apply_rules(self, woven, node, level, |_, _| {})
    }

    /// The tapes of every level from 0 to the coarsest, and then the physics shape's.
    pub fn compile_levels(
        &self,
        node: &Node,
        tags: Tags<'_>,
        inputs: &[&str],
    ) -> Result<Vec<Tape>> {
        // A level in which no rule matches has the tape of the level that it is derived from.
        let derive = |woven: &mut Woven, level: Level, finer_tape: &Tape| {
            let mut has_changed = false;
            apply_rules(self, woven, node, level, |_, outcome| {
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
            let tape = derive(&mut woven, Level::Detail(detail), &tapes[tapes.len() - 1])?;
            tapes.push(tape);
        }

        let physics_tape = derive(&mut physics, Level::Physics, &tapes[0])?;
        tapes.push(physics_tape);
        Ok(tapes)
    }
}

/// Reads some files, and then checks the classes that they define.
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
