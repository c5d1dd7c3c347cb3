//! Builds the message that tells a generator's author why a pointcut (a path pattern such as
//! `->.Wall.Window`) matches no scope in the generator's outline, its tree of named blocks.

use super::Pointcut;
use super::outline::{CLASS_ENTRY, Outline};
use super::search::{follow_step, passes_test};
use super::syntax::ScopeTest;
use crate::error::suggest;
use crate::weave::program::ScopeKind;

pub(super) fn explain_miss(outline: &Outline, pointcut: &Pointcut) -> String {
    // If no step is to blame, the cause must be the order of the names in a group such as `(A|B)`.
    let reason = explain_first_failing_step(outline, pointcut);
    let reason = reason
        .as_deref()
        .unwrap_or("the group's scopes are never adjacent in that order");

    let class_name = &outline.entries[CLASS_ENTRY].name;
    format!(
        "`{}` matches nothing in {class_name}: {reason}",
        pointcut.text
    )
}

/// Follows the pointcut's steps, and explains the first step that selects nothing.
fn explain_first_failing_step(outline: &Outline, pointcut: &Pointcut) -> Option<String> {
    let mut reached: Option<Vec<bool>> = None;
    for step in &pointcut.steps {
        let selected = follow_step(outline, reached.as_deref(), step);
        if selected.contains(&true) {
            reached = Some(selected);
            continue;
        }

        let Some(elsewhere) = find_anywhere(outline, &step.test) else {
            return explain_unknown_name(outline, &step.test);
        };
        let must_name_class = reached.is_none() && !step.at_any_depth;
        let hint = if must_name_class {
            "start with `->.` or the class; "
        } else {
            ""
        };
        return Some(format!("{hint}did you mean `{}`?", outline.path(elsewhere)));
    }
    None
}

/// Returns the index of the first entry that passes `test`, anywhere in the outline.
fn find_anywhere(outline: &Outline, test: &ScopeTest) -> Option<usize> {
    outline
        .entries
        .iter()
        .position(|entry| passes_test(outline, entry, test))
}

/// Reports the name in `test` that the outline lacks, and suggests a similar name. Returns `None`
/// if no name is missing.
fn explain_unknown_name(outline: &Outline, test: &ScopeTest) -> Option<String> {
    let no_such = |noun: &str, name: &str, kinds: &[ScopeKind]| {
        let known = outline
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
                .find(|test| find_anywhere(outline, test).is_none())?;
            explain_unknown_name(outline, &unknown)
        }
    }
}
