//! The tree of scopes in a woven generator, without its other statements. It is all that a pointcut
//! sees.

use super::{Match, Pointcut, explain, search};
use crate::weave::language::ScopeId;
use crate::weave::program::{Scope, ScopeKind, Statement, Woven};
use std::iter;
use std::ops::Range;
use std::sync::Arc;

/// The index of the class among an outline's entries.
pub(super) const CLASS_ENTRY: usize = 0;

/// The scopes of a woven generator.
#[derive(Debug, Clone)]
pub struct Outline {
    /// In document order. The first is the class.
    pub entries: Vec<OutlineEntry>,
    pub(super) base_class: String,
    /// What the groups of a pointcut are matched against.
    pub(super) run_items: Vec<RunItem>,
    /// How many lists of statements have been visited, to number them.
    list_count: usize,
}

/// One scope of an outline.
#[derive(Debug, Clone)]
pub struct OutlineEntry {
    pub id: ScopeId,
    pub name: Arc<str>,
    /// The class, stage, aspect or rule that put it there.
    pub origin: Arc<str>,
    /// The index of the entry around it. Only the class has none.
    pub parent: Option<usize>,
    /// How many entries are around it.
    pub depth: usize,
    /// The index just past the last entry inside it.
    pub end: usize,
    pub(in crate::weave) kind: ScopeKind,
}

/// Identifies a run: scopes that follow each other in one list, with no other statement between
/// them. The run that holds a loop sorts before the runs inside that loop.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct RunId {
    /// The list of statements, in the order in which the lists begin.
    list: usize,
    /// How many other statements come before the run in that list.
    interruptions: usize,
}

/// One statement of a run: a scope, or a loop that holds only scopes and such loops.
#[derive(Debug, Clone)]
pub(super) struct RunItem {
    pub id: ScopeId,
    pub is_loop: bool,
    /// The index of the entry around it.
    pub parent: usize,
    pub run: RunId,
    /// The entries of its scopes, and of all that lies inside them.
    pub entries: Range<usize>,
}

impl OutlineEntry {
    /// The step of a pointcut that names this scope.
    pub fn step(&self) -> String {
        match self.kind {
            ScopeKind::Class => format!("ClassScope({})", self.name),
            ScopeKind::Constructor => "ConsScope".into(),
            ScopeKind::Method => format!("MethodScope({})", self.name),
            ScopeKind::Named | ScopeKind::OwnCall => self.name.to_string(),
        }
    }
}

impl Outline {
    pub fn of(woven: &Woven) -> Self {
        let class = OutlineEntry {
            id: ScopeId::default(),
            name: woven.name.as_str().into(),
            origin: format!("class {}", woven.class).into(),
            parent: None,
            depth: 0,
            end: 0,
            kind: ScopeKind::Class,
        };
        let mut outline = Self {
            entries: vec![class],
            base_class: woven.class.clone(),
            run_items: Vec::new(),
            list_count: 0,
        };

        outline.add_list(&woven.methods, CLASS_ENTRY);
        outline.entries[CLASS_ENTRY].end = outline.entries.len();
        outline
    }

    /// The matches of a pointcut, in document order and each once.
    pub fn search(&self, pointcut: &Pointcut) -> Vec<Match> {
        search::find_matches(self, pointcut)
    }

    /// Says why a pointcut matches nothing, and suggests the nearest names.
    pub fn explain_miss(&self, pointcut: &Pointcut) -> String {
        explain::explain_miss(self, pointcut)
    }

    /// The index of a scope's entry.
    pub fn index_of(&self, id: ScopeId) -> Option<usize> {
        self.entries.iter().position(|entry| entry.id == id)
    }

    /// The pointcut that names every scope from the class down to an entry.
    pub fn path(&self, index: usize) -> String {
        let upwards = iter::successors(Some(index), |&index| self.entries[index].parent);
        let mut steps: Vec<String> = upwards.map(|index| self.entries[index].step()).collect();
        steps.reverse();
        steps.join(".")
    }

    /// The shortest pointcut that matches just what an entry's whole [`Self::path`] does.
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

    /// The entries of an item's outermost scopes.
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
        self.entries.push(OutlineEntry {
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
