//! The paper's inject, delete and substitute: applies one piece of advice to all its matches, in one walk.

use super::library::{Action, Advice, Place};
use super::lower::{Environment, Lowering};
use super::program::{Scope, ScopeId, ScopeKind, Statement};
use super::search::Match;
use crate::error::Result;
use std::collections::BTreeMap;

pub struct Rewrite<'a, 'l> {
    lowering: &'a mut Lowering<'l>,
    advice: &'a Advice,
    /// By their first statement.
    matches: BTreeMap<ScopeId, &'a Match>,
    /// What is in sight at the place that the walk has reached.
    env: Environment<'l>,
}

impl<'a, 'l> Rewrite<'a, 'l> {
    pub fn apply(
        lowering: &'a mut Lowering<'l>,
        advice: &'a Advice,
        matches: &'a [Match],
        methods: &mut Vec<Statement>,
    ) -> Result<()> {
        if matches.iter().any(|found| found.entries[0] == 0) {
            return Err(advice
                .site
                .error("this selects the class itself; go on to one of its methods or scopes"));
        }
        let matches = matches.iter().map(|found| (found.span.0, found)).collect();
        Self {
            lowering,
            advice,
            matches,
            env: Environment::default(),
        }
        .list(methods)
    }

    fn list(&mut self, list: &mut Vec<Statement>) -> Result<()> {
        let outer = self.env.bindings.len();
        self.lowering.depth += 1;
        let is_match = |statement: &Statement| {
            statement
                .id()
                .is_some_and(|id| self.matches.contains_key(&id))
        };
        let untouched = list.iter().position(is_match).unwrap_or(list.len());
        let mut rest = list.split_off(untouched).into_iter();
        list.iter_mut()
            .try_for_each(|statement| self.descend(statement))?;
        while let Some(mut statement) = rest.next() {
            match statement.id().and_then(|id| self.matches.get(&id).copied()) {
                Some(found) if found.is_group => {
                    // Earlier advice of the same stage may have put something into the group, or taken its end.
                    let more = rest
                        .as_slice()
                        .iter()
                        .position(|later| later.id() == Some(found.span.1));
                    let members = std::iter::once(statement)
                        .chain(rest.by_ref().take(more.map_or(0, |last| last + 1)));
                    self.group(members.collect(), list)?;
                }
                Some(_) => self.single(statement, list)?,
                None => {
                    self.descend(&mut statement)?;
                    list.push(statement);
                }
            }
        }
        self.lowering.depth -= 1;
        self.env.bindings.truncate(outer);
        Ok(())
    }

    fn descend(&mut self, statement: &mut Statement) -> Result<()> {
        let outer = self.env.bindings.len();
        match statement {
            Statement::Let(binding, _) => {
                self.env.bindings.push(binding.clone());
                return Ok(());
            }
            Statement::Loop(looped) => self
                .env
                .bindings
                .extend([looped.index.clone(), looped.count.clone()]),
            Statement::Scope(scope) => self.env.bindings.extend(scope.arguments.iter().cloned()),
            _ => {}
        }
        statement
            .bodies_mut()
            .try_for_each(|body| self.list(body))?;
        self.env.bindings.truncate(outer);
        Ok(())
    }

    fn fragments(&mut self) -> Result<Vec<Statement>> {
        self.advice
            .fragments
            .iter()
            .map(|fragment| self.lowering.fragment(fragment, &self.env))
            .collect()
    }

    /// The advice as it reads at the start or the end of a scope's body.
    fn fragments_inside(&mut self, scope: &Scope, sees_locals: bool) -> Result<Vec<Statement>> {
        let outer = self.env.bindings.len();
        self.env.bindings.extend(scope.arguments.iter().cloned());
        for statement in scope.body.iter().filter(|_| sees_locals) {
            if let Statement::Let(binding, _) = statement {
                self.env.bindings.push(binding.clone());
            }
        }
        let fragments = self.fragments();
        self.env.bindings.truncate(outer);
        fragments
    }

    fn single(&mut self, mut statement: Statement, out: &mut Vec<Statement>) -> Result<()> {
        if matches!(self.advice.action, Action::Inject(_)) {
            self.descend(&mut statement)?;
        }
        let Statement::Scope(scope) = &mut statement else {
            return Ok(());
        };
        // A method has no siblings, so its outside is its inside.
        let is_root = matches!(scope.kind, ScopeKind::Constructor | ScopeKind::Method);
        let mut after = Vec::new();
        match self.advice.action {
            Action::Delete if is_root => scope.body.clear(),
            Action::Delete => return Ok(()),
            Action::Substitute => scope.body = self.fragments_inside(scope, false)?,
            Action::Inject(Place::BeforeStart) if !is_root => out.extend(self.fragments()?),
            Action::Inject(Place::AfterEnd) if !is_root => after = self.fragments()?,
            Action::Inject(Place::BeforeStart | Place::AfterStart) => {
                let fragments = self.fragments_inside(scope, false)?;
                scope.body.splice(..0, fragments);
            }
            Action::Inject(Place::BeforeEnd | Place::AfterEnd) => {
                let fragments = self.fragments_inside(scope, true)?;
                scope.body.extend(fragments);
            }
        }
        out.push(statement);
        out.extend(after);
        Ok(())
    }

    /// A group has no inside of its own: advice goes before its first scope or after its last.
    fn group(&mut self, mut members: Vec<Statement>, out: &mut Vec<Statement>) -> Result<()> {
        match self.advice.action {
            Action::Delete => {}
            Action::Substitute => {
                let mut fragments = self.fragments()?;
                if fragments.len() > 1 {
                    fragments = vec![self.lowering.gather(fragments)];
                }
                out.extend(fragments);
            }
            Action::Inject(place) => {
                members
                    .iter_mut()
                    .try_for_each(|member| self.descend(member))?;
                let at = if matches!(place, Place::BeforeStart | Place::AfterStart) {
                    0
                } else {
                    members.len()
                };
                members.splice(at..at, self.fragments()?);
                out.extend(members);
            }
        }
        Ok(())
    }
}
