//! Builds the message that tells a generator's author why a pointcut (a path pattern such as
//! `->.Wall.Window`) matches no scope in the generator's tree of named blocks.

use super::Pointcut;
use super::scope_tree::{CLASS_ENTRY, ScopeTree};
use super::search::{follow_step, passes_test};
use super::syntax::ScopeTest;
use crate::error::suggest;
use crate::weave::program::ScopeKind;

pub(super) fn explain_miss(scope_tree: &ScopeTree, pointcut: &Pointcut) -> String {
    // If no step is to blame, the cause must be the order of the names in a group such as `(A|B)`.
    let reason = explain_first_failing_step(scope_tree, pointcut);
    let reason = reason
        .as_deref()
        .unwrap_or("the group's scopes are never adjacent in that order");

    let class_name = &scope_tree.entries[CLASS_ENTRY].name;
    format!(
        "`{}` matches nothing in {class_name}: {reason}",
        pointcut.text
    )
}

/// Follows the pointcut's steps, and explains the first step that selects nothing.
fn explain_first_failing_step(scope_tree: &ScopeTree, pointcut: &Pointcut) -> Option<String> {
    let mut reached: Option<Vec<bool>> = None;
    for step in &pointcut.steps {
        let selected = follow_step(scope_tree, reached.as_deref(), step);
        if selected.contains(&true) {
            reached = Some(selected);
            continue;
        }

        let Some(elsewhere) = find_anywhere(scope_tree, &step.test) else {
            return explain_unknown_name(scope_tree, &step.test);
        };
        let must_name_class = reached.is_none() && !step.at_any_depth;
        let hint = if must_name_class {
            "start with `->.` or the class; "
        } else {
            ""
        };
        return Some(format!(
            "{hint}did you mean `{}`?",
            scope_tree.path(elsewhere)
        ));
    }
    None
}

/// Returns the index of the first entry that passes `test`, anywhere in the scope tree.
fn find_anywhere(scope_tree: &ScopeTree, test: &ScopeTest) -> Option<usize> {
    scope_tree
        .entries
        .iter()
        .position(|entry| passes_test(scope_tree, entry, test))
}

/// Reports the name in `test` that the scope tree lacks, and suggests a similar name. Returns
/// `None` if no name is missing.
fn explain_unknown_name(scope_tree: &ScopeTree, test: &ScopeTest) -> Option<String> {
    let no_such = |noun: &str, name: &str, kinds: &[ScopeKind]| {
        let known = scope_tree
            .entries
            .iter()
            .filter(|entry| kinds.contains(&entry.kind))
            .map(|entry| &entry.name);
        Some(format!(
            "there is no {noun} `{name}`{}",
            suggest(name, known)
        ))
    };

    match test {
        ScopeTest::Class(name) => no_such("class", name, &[ScopeKind::Class]),
        ScopeTest::Method(name) => {
            no_such("method", name, &[ScopeKind::Method, ScopeKind::OwnCall])
        }
        ScopeTest::Scope(name) => no_such("scope", name, &[ScopeKind::Named, ScopeKind::OwnCall]),
        ScopeTest::Constructor => None,
        ScopeTest::Group(terms) => {
            let unknown = terms
                .iter()
                .map(|term| ScopeTest::Scope(term.name.clone()))
                .find(|test| find_anywhere(scope_tree, test).is_none())?;
            explain_unknown_name(scope_tree, &unknown)
        }
    }
}
