//! The scope tree of a mesh generator: its scopes (named blocks), without the other
//! statements. Pointcuts, the path patterns that say where a code edit applies, are matched against
//! it.

use super::{Match, Pointcut, explain, search};
use crate::weave::language::ScopeId;
use crate::weave::program::{Scope, ScopeKind, Statement, Woven};
use std::iter;
use std::ops::Range;
use std::sync::Arc;

/// The index of the class among a scope tree's entries.
pub(super) const CLASS_ENTRY: usize = 0;

/// A generator's tree of scopes, flattened into a list.
#[derive(Debug, Clone)]
pub struct ScopeTree {
    /// The scopes in document order. The first entry is the class.
    pub entries: Vec<ScopeTreeEntry>,
    /// The name of the class that the generator is built from.
    pub(super) base_class: String,
    /// The statements that a group pattern, such as `(A|[B]*|C)`, is matched against.
    pub(super) run_items: Vec<RunItem>,
    /// How many lists of statements have been visited, to number them.
    list_count: usize,
    enters_samples: bool,
}

/// One scope of a scope tree.
#[derive(Debug, Clone)]
pub struct ScopeTreeEntry {
    pub id: ScopeId,
    pub name: Arc<str>,
    /// Names the class or the code edit (a stage, aspect or LOD rule) that added this scope.
    pub origin: Arc<str>,
    /// The index of the enclosing entry. It is `None` only for the class.
    pub parent: Option<usize>,
    /// The number of ancestors.
    pub depth: usize,
    /// The index just past this entry's last descendant.
    pub end: usize,
    pub(in crate::weave) kind: ScopeKind,
}

/// Identifies a run: scopes that follow each other in one list, with no other statement between
/// them. The run that holds a loop sorts before the runs inside that loop.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct RunId {
    /// The number of the statement list. Lists are numbered in the order in which they begin.
    list: usize,
    /// How many other statements come before the run in that list.
    interruptions: usize,
}

/// One statement of a run: a scope, or a loop that holds only scopes and such loops.
#[derive(Debug, Clone)]
pub(super) struct RunItem {
    pub id: ScopeId,
    pub is_loop: bool,
    /// The index of the enclosing entry.
    pub parent: usize,
    pub run: RunId,
    /// The entries of this item's scopes, and of all their descendants.
    pub entries: Range<usize>,
}

impl ScopeTreeEntry {
    /// Returns the step of a pointcut that names this scope.
    pub fn step(&self) -> String {
        match self.kind {
            ScopeKind::Class => format!("ClassScope({})", self.name),
            ScopeKind::Constructor => "ConsScope".into(),
            ScopeKind::Method => format!("MethodScope({})", self.name),
            ScopeKind::Named | ScopeKind::OwnCall => self.name.to_string(),
        }
    }
}

impl ScopeTree {
    /// Builds the scope tree of a woven generator: one whose code edits so far have been applied.
    pub fn of(woven: &Woven) -> Self {
        Self::build(woven, true)
    }

    /// Builds the tree that LOD rules search. It lacks what is in a `Sample`, which stays as fine
    /// as level 0.
    pub(in crate::weave) fn for_rules(woven: &Woven) -> Self {
        Self::build(woven, false)
    }

    fn build(woven: &Woven, enters_samples: bool) -> Self {
        let class = ScopeTreeEntry {
            id: ScopeId::default(),
            name: woven.name.as_str().into(),
            origin: format!("class {}", woven.class).into(),
            parent: None,
            depth: 0,
            end: 0,
            kind: ScopeKind::Class,
        };
        let mut scope_tree = Self {
            entries: vec![class],
            base_class: woven.class.clone(),
            run_items: Vec::new(),
            list_count: 0,
            enters_samples,
        };

        scope_tree.add_list(&woven.methods, CLASS_ENTRY);
        scope_tree.entries[CLASS_ENTRY].end = scope_tree.entries.len();
        scope_tree
    }

    /// Finds a pointcut's matches, in document order and without duplicates.
    pub fn search(&self, pointcut: &Pointcut) -> Vec<Match> {
        search::find_matches(self, pointcut)
    }

    /// Returns the ids of the scopes that enclose any of these matches, sorted.
    pub(in crate::weave) fn ancestors_of(&self, matches: &[Match]) -> Vec<ScopeId> {
        let mut is_listed = vec![false; self.entries.len()];
        let mut ancestors = Vec::new();
        for found in matches {
            let mut parent = self.entries[found.entries[0]].parent;
            while let Some(index) = parent.filter(|&index| !is_listed[index]) {
                is_listed[index] = true;
                ancestors.push(self.entries[index].id);
                parent = self.entries[index].parent;
            }
        }
        ancestors.sort_unstable();
        ancestors
    }

    /// Says why a pointcut matches nothing, and suggests the nearest names.
    pub fn explain_miss(&self, pointcut: &Pointcut) -> String {
        explain::explain_miss(self, pointcut)
    }

    /// Returns the index of a scope's entry.
    pub fn index_of(&self, id: ScopeId) -> Option<usize> {
        self.entries.iter().position(|entry| entry.id == id)
    }

    /// Returns the pointcut that names every scope from the class down to an entry.
    pub fn path(&self, index: usize) -> String {
        let upwards = iter::successors(Some(index), |&index| self.entries[index].parent);
        let mut steps: Vec<String> = upwards.map(|index| self.entries[index].step()).collect();
        steps.reverse();
        steps.join(".")
    }

    /// Returns the shortest pointcut that has the same matches as the entry's full [`Self::path`].
    pub fn short_path(&self, index: usize) -> String {
        let matches_of = |text: &str| Pointcut::parse(text).map(|pointcut| self.search(&pointcut));
        let whole_path = self.path(index);
        let wanted = matches_of(&whole_path);

        for (dot, _) in whole_path.rmatch_indices('.') {
            let ending = format!("->{}", &whole_path[dot..]);
            if matches_of(&ending) == wanted {
                return ending;
            }
        }
        whole_path
    }

    /// Returns the entry indices of an item's outermost scopes.
    pub(super) fn scopes_of(&self, item: &RunItem) -> impl Iterator<Item = usize> {
        item.entries
            .clone()
            .filter(|&index| self.entries[index].parent == Some(item.parent))
    }

    /// Adds the scopes in `list`, and returns whether the whole list is one run.
    fn add_list(&mut self, list: &[Statement], parent: usize) -> bool {
        self.list_count += 1;
        let mut run = RunId {
            list: self.list_count,
            interruptions: 0,
        };

        for statement in list {
            let first_entry = self.entries.len();
            match self.add_statement(statement, parent) {
                Some(id) => self.run_items.push(RunItem {
                    id,
                    is_loop: matches!(statement, Statement::Loop(_)),
                    parent,
                    run,
                    entries: first_entry..self.entries.len(),
                }),
                None => run.interruptions += 1,
            }
        }
        run.interruptions == 0
    }

    /// Adds the scopes in `statement`, and returns its id if it can be part of a run.
    fn add_statement(&mut self, statement: &Statement, parent: usize) -> Option<ScopeId> {
        match statement {
            Statement::Scope(scope) => {
                self.add_scope(scope, parent);
                Some(scope.id)
            }
            Statement::Loop(repetition) => {
                let holds_only_scopes = self.add_list(&repetition.body, parent);
                holds_only_scopes.then_some(repetition.id)
            }
            sample if sample.is_sample() && !self.enters_samples => None,
            other => {
                for body in other.bodies() {
                    self.add_list(body, parent);
                }
                None
            }
        }
    }

    fn add_scope(&mut self, scope: &Scope, parent: usize) {
        let index = self.entries.len();
        self.entries.push(ScopeTreeEntry {
            id: scope.id,
            name: scope.name.clone(),
            origin: scope.origin.clone(),
            parent: Some(parent),
            depth: self.entries[parent].depth + 1,
            end: 0,
            kind: scope.kind,
        });

        self.add_list(&scope.body, index);
        self.entries[index].end = self.entries.len();
    }
}
