//! Applies one piece of advice (an edit to a generator's code) in a single walk over the statement
//! tree. It inserts code at each matched scope, replaces the scope or deletes it. The new code
//! comes from fragments: methods that are inlined at the match.

use crate::error::Result;
use crate::weave::language::ScopeId;
use crate::weave::library::{Action, Advice, InjectionPoint, SourceStatement};
use crate::weave::lower::{Environment, Lowering, inline_fragment, wrap_in_scope};
use crate::weave::pointcut::{Match, ScopeTree};
use crate::weave::program::{Scope, ScopeKind, Statement};
use std::collections::BTreeMap;

/// Rewrites `methods` at each of `matches`, the scopes (named blocks of statements) that the
/// advice's pointcut, a selector expression, matched.
pub fn rewrite(
    lowering: &mut Lowering<'_>,
    advice: &Advice,
    scope_tree: &ScopeTree,
    matches: &[Match],
    methods: &mut Vec<Statement>,
) -> Result<()> {
    if matches.iter().any(Match::is_class) {
        let message = "the pointcut selects the class itself; select one of its methods or scopes";
        return Err(advice.site.error(message));
    }

    let mut rewriter = Rewriter {
        lowering,
        advice,
        calls: advice
            .fragments
            .iter()
            .map(SourceStatement::read_fragment)
            .collect::<Result<_>>()?,
        matches: matches.iter().map(|found| (found.first, found)).collect(),
        ancestors: scope_tree.ancestors_of(matches),
        env: Environment::default(),
    };
    rewriter.rewrite_list(methods)
}

/// The state of the walk over the tree.
struct Rewriter<'r, 'a> {
    lowering: &'r mut Lowering<'a>,
    advice: &'r Advice,
    calls: Vec<SourceStatement>,
    /// Each match, by the id of its first statement.
    matches: BTreeMap<ScopeId, &'r Match>,
    /// The scopes that have a match inside them, in order. The walk enters no other.
    ancestors: Vec<ScopeId>,
    /// The variables in scope at the walk's current position. Inserted code may use them.
    env: Environment<'a>,
}

impl<'r> Rewriter<'r, '_> {
    fn match_starting_at(&self, statement: &Statement) -> Option<&'r Match> {
        self.matches.get(&statement.id()?).copied()
    }

    fn rewrite_list(&mut self, list: &mut Vec<Statement>) -> Result<()> {
        let outer_binding_count = self.env.bindings.len();
        self.lowering.depth += 1;

        // The statements before the first match stay in place. The rest are taken out of the list,
        // and go back into it one by one.
        let first_match = list
            .iter()
            .position(|statement| self.match_starting_at(statement).is_some());
        let mut rest = list
            .split_off(first_match.unwrap_or(list.len()))
            .into_iter();
        for statement in list.iter_mut() {
            self.rewrite_inside(statement)?;
        }

        while let Some(mut statement) = rest.next() {
            match self.match_starting_at(&statement) {
                Some(found) if found.is_group => {
                    let remaining = remaining_group_length(rest.as_slice(), found);
                    let mut group = vec![statement];
                    group.extend(rest.by_ref().take(remaining));
                    self.rewrite_group(group, list)?;
                }
                Some(_) => self.rewrite_scope(statement, list)?,
                None => {
                    self.rewrite_inside(&mut statement)?;
                    list.push(statement);
                }
            }
        }

        self.lowering.depth -= 1;
        self.env.bindings.truncate(outer_binding_count);
        Ok(())
    }

    /// Rewrites the bodies of a statement, and keeps track of the names that it declares.
    fn rewrite_inside(&mut self, statement: &mut Statement) -> Result<()> {
        let bindings = &mut self.env.bindings;
        let outer_binding_count = bindings.len();
        match statement {
            Statement::Let(binding, _) => {
                // A local stays visible to the end of the enclosing list.
                bindings.push(binding.clone());
                return Ok(());
            }
            Statement::Loop(repetition) => {
                bindings.extend([repetition.index.clone(), repetition.count.clone()])
            }
            Statement::Scope(scope) if self.ancestors.binary_search(&scope.id).is_err() => {
                return Ok(());
            }
            Statement::Scope(scope) => bindings.extend_from_slice(&scope.arguments),
            _ => {}
        }

        for body in statement.bodies_mut() {
            self.rewrite_list(body)?;
        }
        self.env.bindings.truncate(outer_binding_count);
        Ok(())
    }

    /// Applies the advice to a matched scope, and appends the result to `out`.
    fn rewrite_scope(&mut self, mut statement: Statement, out: &mut Vec<Statement>) -> Result<()> {
        // Nested matches matter only if this scope's body is kept.
        if matches!(self.advice.action, Action::Inject(_)) {
            self.rewrite_inside(&mut statement)?;
        }
        let Statement::Scope(scope) = &mut statement else {
            return Ok(());
        };

        // A method cannot be removed or given siblings, so all advice acts on its body.
        let is_method = matches!(scope.kind, ScopeKind::Constructor | ScopeKind::Method);
        let mut following = Vec::new();
        match self.advice.action {
            Action::Delete if is_method => scope.body.clear(),
            Action::Delete => return Ok(()),
            Action::Substitute => scope.body = self.fragments_inside(scope, &[])?,
            Action::Inject(InjectionPoint::BeforeStart) if !is_method => {
                out.extend(self.fragments()?)
            }
            Action::Inject(InjectionPoint::AfterEnd) if !is_method => {
                following = self.fragments()?
            }
            Action::Inject(InjectionPoint::BeforeStart | InjectionPoint::AfterStart) => {
                let fragments = self.fragments_inside(scope, &[])?;
                scope.body.splice(..0, fragments);
            }
            Action::Inject(InjectionPoint::BeforeEnd | InjectionPoint::AfterEnd) => {
                let fragments = self.fragments_inside(scope, &scope.body)?;
                scope.body.extend(fragments);
            }
        }

        out.push(statement);
        out.extend(following);
        Ok(())
    }

    /// Applies the advice to a matched group of consecutive scopes, and appends the result to
    /// `out`. A group has no body, so injected code goes before its first statement or after its
    /// last.
    fn rewrite_group(&mut self, mut group: Vec<Statement>, out: &mut Vec<Statement>) -> Result<()> {
        match self.advice.action {
            Action::Delete => {}
            Action::Substitute => {
                let fragments = self.fragments()?;
                if fragments.len() > 1 {
                    out.push(wrap_in_scope(self.lowering, fragments));
                } else {
                    out.extend(fragments);
                }
            }
            Action::Inject(point) => {
                for statement in &mut group {
                    self.rewrite_inside(statement)?;
                }
                let position = match point {
                    InjectionPoint::BeforeStart | InjectionPoint::AfterStart => 0,
                    InjectionPoint::BeforeEnd | InjectionPoint::AfterEnd => group.len(),
                };
                group.splice(position..position, self.fragments()?);
                out.extend(group);
            }
        }
        Ok(())
    }

    /// Inlines the advice's fragments at the walk's current position.
    fn fragments(&mut self) -> Result<Vec<Statement>> {
        let calls = self.calls.iter();
        calls
            .map(|call| inline_fragment(self.lowering, call, &self.env))
            .collect()
    }

    /// Inlines the advice's fragments inside `scope`, after the statements `preceding`. They see
    /// the scope's arguments, and the locals that those statements declare.
    fn fragments_inside(
        &mut self,
        scope: &Scope,
        preceding: &[Statement],
    ) -> Result<Vec<Statement>> {
        let outer_binding_count = self.env.bindings.len();
        self.env.bindings.extend_from_slice(&scope.arguments);
        for statement in preceding {
            if let Statement::Let(binding, _) = statement {
                self.env.bindings.push(binding.clone());
            }
        }

        let fragments = self.fragments();
        self.env.bindings.truncate(outer_binding_count);
        fragments
    }
}

/// Returns how many statements of `following` belong to the group. They are counted again because
/// earlier advice in the same stage may have inserted statements or removed the last.
fn remaining_group_length(following: &[Statement], group: &Match) -> usize {
    let last = following
        .iter()
        .position(|statement| statement.id() == Some(group.last));
    last.map_or(0, |index| index + 1)
}
