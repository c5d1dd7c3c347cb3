//! The tree of scopes in a woven generator, which is all that a pointcut sees.

use super::program::{ScopeId, ScopeKind, Statement, Woven};
use std::sync::Arc;

/// Entries are in document order. The first is the class.
#[derive(Debug, Clone)]
pub struct Outline {
    pub entries: Vec<Entry>,
    pub(super) base_class: String,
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
    /// Its children, as runs that no other statement interrupts. A loop comes before the runs inside it.
    pub(super) runs: Vec<Vec<RunItem>>,
}

/// A scope, or a loop that holds only scopes.
#[derive(Debug, Clone)]
pub(super) struct RunItem {
    pub id: ScopeId,
    pub is_loop: bool,
    pub entries: Vec<usize>,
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
            runs: Vec::new(),
        };
        let mut outline = Self { entries: vec![class], base_class: woven.class.clone() };
        outline.add_list(&woven.methods, 0);
        outline.entries[0].end = outline.entries.len();
        outline
    }

    /// Returns the scopes of the list, if it holds nothing but scopes and loops of them.
    fn add_list(&mut self, list: &[Statement], parent: usize) -> Option<Vec<usize>> {
        let first_run = self.entries[parent].runs.len();
        let mut runs = vec![Vec::new()];
        for statement in list {
            match (self.add_statement(statement, parent), runs.last_mut()) {
                (Some(item), Some(run)) => run.push(item),
                _ => runs.push(Vec::new()),
            }
        }
        let only_scopes = (runs.len() == 1).then(|| runs[0].iter().flat_map(|item| item.entries.clone()).collect());
        self.entries[parent].runs.splice(first_run..first_run, runs.into_iter().filter(|run| !run.is_empty()));
        only_scopes
    }

    fn add_statement(&mut self, statement: &Statement, parent: usize) -> Option<RunItem> {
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
                    runs: Vec::new(),
                });
                self.add_list(&scope.body, index);
                self.entries[index].end = self.entries.len();
                Some(RunItem { id: scope.id, is_loop: false, entries: vec![index] })
            }
            Statement::Loop(looped) => {
                self.add_list(&looped.body, parent).map(|entries| RunItem { id: looped.id, is_loop: true, entries })
            }
            other => {
                for body in other.bodies() {
                    self.add_list(body, parent);
                }
                None
            }
        }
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
