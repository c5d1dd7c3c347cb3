//! Matches a group, such as `(Pole|[Extrusion]*|Pole)`, against runs of consecutive scopes, much as
//! a regular expression is matched against text.

use super::outline::{CLASS_ENTRY, Outline, RunItem};
use super::syntax::Sibling;
use super::{Match, glob_matches};
use std::collections::HashSet;

/// The matches of a group among the children of the entries that `parents` flags, in document
/// order.
pub(super) fn find_groups(outline: &Outline, parents: &[bool], siblings: &[Sibling]) -> Vec<Match> {
    // The class's children are its methods, which form no group.
    let mut items: Vec<&RunItem> = outline
        .run_items
        .iter()
        .filter(|item| item.parent != CLASS_ENTRY && parents[item.parent])
        .collect();
    items.sort_by_key(|item| item.run);

    let mut matches = Vec::new();
    let mut matched_entries = HashSet::new();
    for run in items.chunk_by(|a, b| a.run == b.run) {
        // A loop that is part of a match is not searched again for the runs inside it.
        let mut entries = run.iter().flat_map(|item| outline.scopes_of(item));
        if entries.any(|entry| matched_entries.contains(&entry)) {
            continue;
        }

        for found in matches_in_run(outline, run, siblings) {
            matched_entries.extend(found.entries.iter().copied());
            matches.push(found);
        }
    }

    matches.sort_by_key(|found| found.entries[0]);
    matches
}

/// The leftmost matches in one run. They do not overlap, and none is empty.
fn matches_in_run(outline: &Outline, run: &[&RunItem], siblings: &[Sibling]) -> Vec<Match> {
    let ends = match_ends(outline, run, siblings);

    let mut matches = Vec::new();
    let mut start = 0;
    while start < run.len() {
        let items = &run[start..ends[start].unwrap_or(start)];
        let entries: Vec<usize> = items
            .iter()
            .flat_map(|item| outline.scopes_of(item))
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

/// For each position in a run, where the greedy match that starts there ends, if there is one.
///
/// It solves this for the last sibling, then for the last two, and so on, which needs no
/// backtracking.
fn match_ends(outline: &Outline, run: &[&RunItem], siblings: &[Sibling]) -> Vec<Option<usize>> {
    // With no siblings left to match, a match ends where it starts.
    let mut ends_of_rest: Vec<Option<usize>> = (0..=run.len()).map(Some).collect();

    for sibling in siblings.iter().rev() {
        let mut ends = vec![None; run.len() + 1];
        for start in (0..=run.len()).rev() {
            let fits_here = run
                .get(start)
                .is_some_and(|item| fits(outline, item, sibling));
            ends[start] = if fits_here && sibling.repeats {
                ends[start + 1].or(ends_of_rest[start])
            } else if fits_here {
                ends_of_rest[start + 1]
            } else if sibling.repeats {
                ends_of_rest[start]
            } else {
                None
            };
        }
        ends_of_rest = ends;
    }
    ends_of_rest
}

/// Whether `sibling` can take `item`. Only one that repeats can take a loop.
fn fits(outline: &Outline, item: &RunItem, sibling: &Sibling) -> bool {
    let has_the_name = |entry: usize| glob_matches(&sibling.name, &outline.entries[entry].name);
    (sibling.repeats || !item.is_loop) && outline.scopes_of(item).all(has_the_name)
}
