//! Finds the scopes (named blocks) of a mesh generator that a pointcut matches. A pointcut is a
//! path pattern such as `->.Wall.Window`, and its steps are followed one at a time through the
//! generator's tree of scopes.
//!
//! `reached` has a flag for each scope tree entry, which is set if the steps so far have selected
//! that entry. It is `None` before the first step.

use super::groups::find_groups;
use super::scope_tree::{CLASS_ENTRY, ScopeTree, ScopeTreeEntry};
use super::syntax::{PathStep, ScopeTest};
use super::{Pointcut, glob_matches};
use crate::weave::language::ScopeId;
use crate::weave::program::ScopeKind;

/// One place that a pointcut selects: a scope, or a group of consecutive scopes.
#[derive(Debug, Clone, PartialEq)]
pub struct Match {
    /// The matched scopes, as indices into the scope tree. There is at least one.
    pub entries: Vec<usize>,
    /// The first matched statement, which is a scope or a loop.
    pub(in crate::weave) first: ScopeId,
    /// The last matched statement, which lies in the same list as the first.
    pub(in crate::weave) last: ScopeId,
    /// Whether a group pattern made this match, even if the match is only one scope.
    pub(in crate::weave) is_group: bool,
}

impl Match {
    /// Returns whether the match is the generator's class, which is the root of the scope tree.
    pub(in crate::weave) fn is_class(&self) -> bool {
        self.entries[0] == CLASS_ENTRY
    }
}

pub(super) fn find_matches(scope_tree: &ScopeTree, pointcut: &Pointcut) -> Vec<Match> {
    let Some((last_step, earlier_steps)) = pointcut.steps.split_last() else {
        return Vec::new();
    };
    let mut reached: Option<Vec<bool>> = None;
    for step in earlier_steps {
        reached = Some(follow_step(scope_tree, reached.as_deref(), step));
    }

    if let ScopeTest::Group(terms) = &last_step.test {
        let parents = searched_parents(scope_tree, reached.as_deref(), last_step);
        return find_groups(scope_tree, &parents, terms);
    }

    let is_match = follow_step(scope_tree, reached.as_deref(), last_step);
    let mut matches = Vec::new();
    for (index, entry) in scope_tree.entries.iter().enumerate() {
        if is_match[index] {
            matches.push(Match {
                entries: vec![index],
                first: entry.id,
                last: entry.id,
                is_group: false,
            });
        }
    }
    matches
}

/// Flags the entries that `step` selects, starting from those that are `reached`.
pub(super) fn follow_step(
    scope_tree: &ScopeTree,
    reached: Option<&[bool]>,
    step: &PathStep,
) -> Vec<bool> {
    let parents = searched_parents(scope_tree, reached, step);
    let seeks_method = matches!(step.test, ScopeTest::Method(_));

    let is_candidate = |entry: &ScopeTreeEntry| match entry.parent {
        // Only the first step can select the class.
        None => reached.is_none(),
        // An `OwnCall` is an inlined call of one of the class's methods. As a method it belongs to
        // the class, wherever it was inlined.
        Some(_) if seeks_method && entry.kind == ScopeKind::OwnCall => parents[CLASS_ENTRY],
        Some(parent) => parents[parent],
    };
    scope_tree
        .entries
        .iter()
        .map(|entry| is_candidate(entry) && passes_test(scope_tree, entry, &step.test))
        .collect()
}

/// Flags the entries whose children `step` searches.
fn searched_parents(
    scope_tree: &ScopeTree,
    reached: Option<&[bool]>,
    step: &PathStep,
) -> Vec<bool> {
    let Some(reached) = reached else {
        return vec![step.at_any_depth; scope_tree.entries.len()];
    };

    let mut parents = reached.to_vec();
    if step.at_any_depth {
        // An entry comes after its parent, so one pass reaches all descendants.
        for (index, entry) in scope_tree.entries.iter().enumerate() {
            parents[index] |= entry.parent.is_some_and(|parent| parents[parent]);
        }
    }
    parents
}

/// Returns whether an entry has the kind and name that `test` requires. A group test always fails
/// here, since groups are matched by `find_groups`.
pub(super) fn passes_test(
    scope_tree: &ScopeTree,
    entry: &ScopeTreeEntry,
    test: &ScopeTest,
) -> bool {
    match (test, entry.kind) {
        (ScopeTest::Class(pattern), ScopeKind::Class) => {
            glob_matches(pattern, &entry.name) || glob_matches(pattern, &scope_tree.base_class)
        }
        (ScopeTest::Constructor, ScopeKind::Constructor) => true,
        (ScopeTest::Method(pattern), ScopeKind::Method | ScopeKind::OwnCall)
        | (ScopeTest::Scope(pattern), ScopeKind::Named | ScopeKind::OwnCall) => {
            glob_matches(pattern, &entry.name)
        }
        _ => false,
    }
}
