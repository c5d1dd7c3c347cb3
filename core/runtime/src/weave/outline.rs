//! The tree of scopes in a woven generator, which is all that a pointcut sees.

use super::program::{ScopeId, ScopeKind, Statement, Woven};
use std::ops::Range;
use std::sync::Arc;

/// Entries are in document order. The first is the class.
#[derive(Debug, Clone)]
pub struct Outline {
    pub entries: Vec<Entry>,
    pub(super) base_class: String,
    pub(super) run_items: Vec<RunItem>,
    list_count: usize,
}

#[derive(Debug, Clone)]
pub struct Entry {
    pub id: ScopeId,
    pub name: Arc<str>,
    /// The class, stage, aspect or rule that put it there.
    pub origin: Arc<str>,
    pub parent: Option<usize>,
    pub depth: usize,
    /// The entries from this one up to `end` lie inside it.
    pub end: usize,
    pub(super) kind: ScopeKind,
}

/// A scope, or a loop that holds only scopes.
#[derive(Debug, Clone)]
pub(super) struct RunItem {
    pub id: ScopeId,
    pub is_loop: bool,
    pub parent: usize,
    /// Equal for neighbours that no other statement parts. A loop's run sorts before the runs inside it.
    pub run: (usize, usize),
    /// Its scopes, and all that lies inside them.
    pub entries: Range<usize>,
}

impl Entry {
    /// The step of a pointcut that names it.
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
        let class = Entry {
            id: ScopeId(0),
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
        outline.add_list(&woven.methods, 0);
        outline.entries[0].end = outline.entries.len();
        outline
    }

    /// Returns whether the list holds nothing but scopes and loops of them.
    fn add_list(&mut self, list: &[Statement], parent: usize) -> bool {
        self.list_count += 1;
        let mut run = (self.list_count, 0);
        for statement in list {
            let first = self.entries.len();
            match (self.add_statement(statement, parent), statement.id()) {
                (true, Some(id)) => {
                    let is_loop = matches!(statement, Statement::Loop(_));
                    self.run_items.push(RunItem {
                        id,
                        is_loop,
                        parent,
                        run,
                        entries: first..self.entries.len(),
                    });
                }
                _ => run.1 += 1,
            }
        }
        run.1 == 0
    }

    /// Returns whether it can be part of a run.
    fn add_statement(&mut self, statement: &Statement, parent: usize) -> bool {
        match statement {
            Statement::Scope(scope) => {
                let index = self.entries.len();
                self.entries.push(Entry {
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
                true
            }
            Statement::Loop(looped) => self.add_list(&looped.body, parent),
            other => {
                other
                    .bodies()
                    .for_each(|body| _ = self.add_list(body, parent));
                false
            }
        }
    }

    pub(super) fn scopes_of(&self, item: &RunItem) -> impl Iterator<Item = usize> {
        item.entries
            .clone()
            .filter(|&index| self.entries[index].parent == Some(item.parent))
    }

    /// The pointcut that spells out the way to an entry.
    pub fn path(&self, index: usize) -> String {
        let upwards = std::iter::successors(Some(index), |&index| self.entries[index].parent);
        let mut steps: Vec<String> = upwards.map(|index| self.entries[index].step()).collect();
        steps.reverse();
        steps.join(".")
    }

    pub fn index_of(&self, id: ScopeId) -> Option<usize> {
        self.entries.iter().position(|entry| entry.id == id)
    }
}
