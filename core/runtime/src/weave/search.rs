//! The paper's search: finds what a pointcut matches in an outline.

use super::outline::{Entry, Outline, RunItem};
use super::pointcut::{Pointcut, Sibling, Step, Test, glob_matches};
use super::program::{ScopeId, ScopeKind};
use crate::error::suggest;

#[derive(Debug, Clone, PartialEq)]
pub struct Match {
    /// Its scopes, as indices into the outline.
    pub entries: Vec<usize>,
    /// The first and last statement, which lie in one list.
    pub(super) span: (ScopeId, ScopeId),
    pub(super) is_group: bool,
}

impl Outline {
    /// In document order, each once.
    pub fn search(&self, pointcut: &Pointcut) -> Vec<Match> {
        let Some((last, way)) = pointcut.steps.split_last() else {
            return Vec::new();
        };
        let reached = way.iter().fold(None, |reached: Option<Vec<bool>>, step| {
            Some(self.follow(reached.as_deref(), step))
        });
        if let Test::Group(siblings) = &last.test {
            let parents = self.parents_for(reached.as_deref(), last);
            let mut matches = self.groups_in(&parents, siblings);
            matches.sort_by_key(|found| found.entries[0]);
            return matches;
        }
        let single = |index: usize| {
            let id = self.entries[index].id;
            Match {
                entries: vec![index],
                span: (id, id),
                is_group: false,
            }
        };
        marked(&self.follow(reached.as_deref(), last))
            .map(single)
            .collect()
    }

    /// The shortest pointcut that matches just what an entry's whole path does.
    pub fn short_path(&self, index: usize) -> String {
        let (whole, found) = (self.path(index), |text: &str| {
            Pointcut::parse(text).map(|pointcut| self.search(&pointcut))
        });
        let mut endings = whole
            .rmatch_indices('.')
            .map(|(dot, _)| format!("->{}", &whole[dot..]));
        endings
            .find(|ending| found(ending) == found(&whole))
            .unwrap_or_else(|| whole.clone())
    }

    /// The entries whose children a step looks at. `reached` is `None` before the first step.
    fn parents_for(&self, reached: Option<&[bool]>, step: &Step) -> Vec<bool> {
        let mut parents = reached.map_or_else(
            || vec![step.at_any_depth; self.entries.len()],
            <[bool]>::to_vec,
        );
        if step.at_any_depth {
            for (index, entry) in self.entries.iter().enumerate() {
                parents[index] |= entry.parent.is_some_and(|parent| parents[parent]);
            }
        }
        parents
    }

    fn follow(&self, reached: Option<&[bool]>, step: &Step) -> Vec<bool> {
        let parents = self.parents_for(reached, step);
        let in_reach = |entry: &Entry| match entry.parent {
            None => reached.is_none(),
            // A method belongs to the class, wherever its calls were inlined.
            Some(_) if entry.kind == ScopeKind::OwnCall && matches!(step.test, Test::Method(_)) => {
                parents[0]
            }
            Some(parent) => parents[parent],
        };
        self.entries
            .iter()
            .map(|entry| in_reach(entry) && self.passes(entry, &step.test))
            .collect()
    }

    fn passes(&self, entry: &Entry, test: &Test) -> bool {
        match (test, entry.kind) {
            (Test::Class(name), ScopeKind::Class) => {
                glob_matches(name, &entry.name) || glob_matches(name, &self.base_class)
            }
            (Test::Constructor, ScopeKind::Constructor) => true,
            (Test::Method(name), ScopeKind::Method | ScopeKind::OwnCall)
            | (Test::Scope(name), ScopeKind::Named | ScopeKind::OwnCall) => {
                glob_matches(name, &entry.name)
            }
            _ => false,
        }
    }

    fn groups_in(&self, parents: &[bool], siblings: &[Sibling]) -> Vec<Match> {
        let mut taken = std::collections::HashSet::new();
        let mut matches = Vec::new();
        let mut items = Vec::from_iter(
            self.run_items
                .iter()
                .filter(|item| item.parent != 0 && parents[item.parent]),
        );
        items.sort_by_key(|item| item.run);
        for run in items.chunk_by(|a, b| a.run == b.run) {
            if run
                .iter()
                .flat_map(|item| self.scopes_of(item))
                .any(|entry| taken.contains(&entry))
            {
                continue;
            }
            let ends = self.group_ends(run, siblings);
            let mut start = 0;
            while start < run.len() {
                let items = &run[start..ends[start].unwrap_or(start)];
                let entries: Vec<usize> =
                    items.iter().flat_map(|item| self.scopes_of(item)).collect();
                if entries.is_empty() {
                    start += 1;
                    continue;
                }
                taken.extend(entries.iter().copied());
                matches.push(Match {
                    entries,
                    span: (items[0].id, items[items.len() - 1].id),
                    is_group: true,
                });
                start += items.len();
            }
        }
        matches
    }

    /// For each start in a run, where the greedy match from there ends. Working backwards needs no backtracking.
    fn group_ends(&self, run: &[&RunItem], siblings: &[Sibling]) -> Vec<Option<usize>> {
        let mut ends_of_rest: Vec<Option<usize>> = (0..=run.len()).map(Some).collect();
        for sibling in siblings.iter().rev() {
            let fits = |item: &&RunItem| {
                (sibling.repeats || !item.is_loop)
                    && self
                        .scopes_of(item)
                        .all(|entry| glob_matches(&sibling.name, &self.entries[entry].name))
            };
            let mut ends = vec![None; run.len() + 1];
            for start in (0..=run.len()).rev() {
                let fits_here = run.get(start).is_some_and(fits);
                ends[start] = match (sibling.repeats, fits_here) {
                    (true, true) => ends[start + 1].or(ends_of_rest[start]),
                    (true, false) => ends_of_rest[start],
                    (false, true) => ends_of_rest[start + 1],
                    (false, false) => None,
                };
            }
            ends_of_rest = ends;
        }
        ends_of_rest
    }

    /// Why a pointcut matches nothing, with the nearest names.
    pub fn explain_miss(&self, pointcut: &Pointcut) -> String {
        let mut reached: Option<Vec<bool>> = None;
        let mut why = "its scopes never stand next to each other in that order".to_owned();
        for step in &pointcut.steps {
            let next = self.follow(reached.as_deref(), step);
            if !next.contains(&true) {
                why = self
                    .explain_step(&step.test, reached.is_none() && !step.at_any_depth)
                    .unwrap_or(why);
                break;
            }
            reached = Some(next);
        }
        format!(
            "`{}` matches nothing in {}: {why}",
            pointcut.text, self.entries[0].name
        )
    }

    fn explain_step(&self, test: &Test, starts_at_class: bool) -> Option<String> {
        let elsewhere = |test: &Test| {
            self.entries
                .iter()
                .position(|entry| self.passes(entry, test))
        };
        let (what, name, kinds): (_, _, &[ScopeKind]) = match test {
            Test::Group(siblings) => {
                let mut tests = siblings
                    .iter()
                    .map(|sibling| Test::Scope(sibling.name.clone()));
                return self.explain_step(&tests.find(|test| elsewhere(test).is_none())?, false);
            }
            _ if elsewhere(test).is_some() => {
                let hint = if starts_at_class {
                    "start with `->.` or the class; "
                } else {
                    ""
                };
                return Some(format!(
                    "{hint}the nearest is `{}`",
                    self.path(elsewhere(test)?)
                ));
            }
            Test::Class(name) => ("class", name, &[ScopeKind::Class]),
            Test::Method(name) => ("method", name, &[ScopeKind::Method, ScopeKind::OwnCall]),
            Test::Scope(name) => ("scope", name, &[ScopeKind::Named, ScopeKind::OwnCall]),
            Test::Constructor => return None,
        };
        let known = self
            .entries
            .iter()
            .filter(|entry| kinds.contains(&entry.kind))
            .map(|entry| &entry.name);
        Some(format!(
            "there is no {what} `{name}`{}",
            suggest(name, known)
        ))
    }
}

fn marked(marks: &[bool]) -> impl Iterator<Item = usize> {
    marks
        .iter()
        .enumerate()
        .filter(|(_, marked)| **marked)
        .map(|(index, _)| index)
}
