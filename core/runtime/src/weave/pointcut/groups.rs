//! Matches a group pattern, such as `(Pole|[Extrusion]*|Pole)`, against runs of consecutive scopes
//! (named blocks) in a mesh generator, much as a regular expression is matched against text. `|`
//! separates consecutive terms, and `[Name]*` matches zero or more scopes.

use super::scope_tree::{CLASS_ENTRY, RunItem, ScopeTree};
use super::syntax::GroupTerm;
use super::{Match, glob_matches};
use std::collections::HashSet;

/// Finds a group's matches, in document order. `scope_tree` has an
/// entry for each. `parents` has a flag for each entry, and only the children of flagged entries
/// are searched.
pub(super) fn find_groups(
    scope_tree: &ScopeTree,
    parents: &[bool],
    terms: &[GroupTerm],
) -> Vec<Match> {
    // The class's children are its methods, which form no group.
    let mut items: Vec<&RunItem> = scope_tree
        .run_items
        .iter()
        .filter(|item| item.parent != CLASS_ENTRY && parents[item.parent])
        .collect();
    items.sort_by_key(|item| item.run);

    let mut matches = Vec::new();
    let mut matched_entries = HashSet::new();
    for run in items.chunk_by(|a, b| a.run == b.run) {
        // A loop that is part of a match is not searched again for the runs inside it.
        let mut entries = run.iter().flat_map(|item| scope_tree.scopes_of(item));
        if entries.any(|entry| matched_entries.contains(&entry)) {
            continue;
        }

        for found in matches_in_run(scope_tree, run, terms) {
            matched_entries.extend(found.entries.iter().copied());
            matches.push(found);
        }
    }

    matches.sort_by_key(|found| found.entries[0]);
    matches
}

/// Finds the leftmost matches in one run, whose items are scopes, or loops that hold only scopes.
/// The matches do not overlap, and none is empty.
fn matches_in_run(scope_tree: &ScopeTree, run: &[&RunItem], terms: &[GroupTerm]) -> Vec<Match> {
    let ends = match_ends(scope_tree, run, terms);

    let mut matches = Vec::new();
    let mut start = 0;
    while start < run.len() {
        let items = &run[start..ends[start].unwrap_or(start)];
        let entries: Vec<usize> = items
            .iter()
            .flat_map(|item| scope_tree.scopes_of(item))
            .collect();
        if entries.is_empty() {
            start += 1;
            continue;
        }

        matches.push(Match {
            entries,
            first: items[0].id,
            last: items[items.len() - 1].id,
            is_group: true,
        });
        start += items.len();
    }
    matches
}

/// Returns, for each position in a run, where the greedy match that starts there ends, if there is
/// one.
///
/// This is dynamic programming from the last term to the first, so it needs no backtracking.
fn match_ends(scope_tree: &ScopeTree, run: &[&RunItem], terms: &[GroupTerm]) -> Vec<Option<usize>> {
    // With no terms left to match, a match ends where it starts.
    let mut ends_of_rest: Vec<Option<usize>> = (0..=run.len()).map(Some).collect();

    for term in terms.iter().rev() {
        let mut ends = vec![None; run.len() + 1];
        for start in (0..=run.len()).rev() {
            let matches_here = run
                .get(start)
                .is_some_and(|item| term_matches(scope_tree, item, term));
            ends[start] = if matches_here && term.repeats {
                ends[start + 1].or(ends_of_rest[start])
            } else if matches_here {
                ends_of_rest[start + 1]
            } else if term.repeats {
                ends_of_rest[start]
            } else {
                None
            };
        }
        ends_of_rest = ends;
    }
    ends_of_rest
}

/// Returns whether `term` matches `item`. Only a repeating term can match a loop.
fn term_matches(scope_tree: &ScopeTree, item: &RunItem, term: &GroupTerm) -> bool {
    let has_the_name = |entry: usize| glob_matches(&term.name, &scope_tree.entries[entry].name);
    (term.repeats || !item.is_loop) && scope_tree.scopes_of(item).all(has_the_name)
}
