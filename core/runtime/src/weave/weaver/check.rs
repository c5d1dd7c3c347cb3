//! Validates a library of mesh generators, by building and running each generator once at every
//! level of detail (LOD). It also warns of advice that never matches, which is usually a typo.
//!
//! Advice is an edit to a generator's code, and to weave is to apply such edits. A `Node` defines
//! one generator, and an aspect holds advice that many generators share.

use super::passes::{
    MissedAdvice, RuleOutcome, apply_aspect, apply_rules, weave_class, weave_node,
};
use crate::error::{Error, Result};
use crate::parallel;
use crate::weave::library::{
    Advice, Aspect, Assets, Level, Library, Node, add_file, without_children,
};
use crate::weave::program::Woven;
use crate::weave::run::{Invocation, Machine};
use crate::xml::Element;
use std::collections::HashMap;
use std::ptr;
use std::sync::Arc;

/// Each job explains a rule's first miss again, so the jobs are few.
const NODES_IN_A_JOB: usize = 24;

/// Returns the first error in each definition of the files whose root elements are `roots`.
pub fn find_errors(roots: &[Element], assets: &Arc<Assets>) -> Vec<Error> {
    let mut library = Library::empty(assets.clone());
    for root in roots {
        if let Err(error) = add_file(&mut library, root) {
            let mut errors = parse_errors(roots, assets);
            errors.push(error);
            return errors;
        }
    }

    let mut errors = Vec::new();
    for class in &library.classes {
        if let Err(error) = weave_class(&library, class, &class.name) {
            errors.push(error);
        }
    }
    let results = parallel::map(&library.generators(), |node| {
        check_node(&library, node, |_| true, &mut MatchLog::default())
    });
    errors.extend(results.into_iter().filter_map(Result::err));
    errors
}

/// Parses each definition separately, so that an error in one does not hide errors in the rest.
fn parse_errors(roots: &[Element], assets: &Arc<Assets>) -> Vec<Error> {
    let mut errors = Vec::new();
    for root in roots {
        for definition in root.elements() {
            let file = without_children(root).with_child(definition.clone());
            if let Err(error) = add_file(&mut Library::empty(assets.clone()), &file) {
                errors.push(error);
            }
        }
    }
    errors
}

/// Builds and runs every generator in `nodes`, and fails on the first error. Otherwise returns a
/// warning for each LOD rule, and each aspect's advice, that matched in none of the generators.
pub fn check_nodes(library: &Library, nodes: &[Node]) -> Result<Vec<Error>> {
    let mut log = MatchLog::default();
    for (of_job, result) in check_in_jobs(library, nodes, Stop::AtAnError, |_| true) {
        result?;
        log.add(of_job);
    }

    // An aspect for one town may delete what other advice matches everywhere else. So any advice
    // that has not matched yet is tried without such aspects, and then with each of them alone.
    let is_local = |aspect: &Aspect| aspect.enabled && aspect.selector.has_tag_conditions();
    let local_aspects = library.aspects.iter().filter(|aspect| is_local(aspect));
    let has_local_aspects = library.aspects.iter().any(is_local);
    for only in [None].into_iter().chain(local_aspects.map(Some)) {
        if !has_local_aspects || log.warnings(library).is_empty() {
            break;
        }
        let applies =
            |aspect: &Aspect| !is_local(aspect) || only.is_some_and(|only| ptr::eq(only, aspect));
        // One aspect may need another's properties. Errors were reported with all of them.
        for (of_job, _) in check_in_jobs(library, nodes, Stop::Never, applies) {
            log.add(of_job);
        }
    }
    Ok(log.warnings(library))
}

#[derive(Clone, Copy, PartialEq)]
enum Stop {
    AtAnError,
    Never,
}

/// Checks the nodes in several jobs, and returns each job's log and its first error.
fn check_in_jobs(
    library: &Library,
    nodes: &[Node],
    stop: Stop,
    applies: impl Fn(&Aspect) -> bool + Sync,
) -> Vec<(MatchLog, Result<()>)> {
    parallel::map(&Vec::from_iter(nodes.chunks(NODES_IN_A_JOB)), |job| {
        let mut log = MatchLog::default();
        let mut first_error = Ok(());
        for node in *job {
            let result = check_node(library, node, &applies, &mut log);
            if result.is_err() {
                first_error = first_error.and(result);
                if stop == Stop::AtAnError {
                    break;
                }
            }
        }
        (log, first_error)
    })
}

/// Builds and runs one generator at every LOD and as a collision shape, with each aspect that could
/// apply to it and that `applies` accepts. Records in `log` which advice matched.
fn check_node(
    library: &Library,
    node: &Node,
    applies: impl Fn(&Aspect) -> bool,
    log: &mut MatchLog,
) -> Result<()> {
    let mut woven = weave_node(library, node, node.stages.len())?;
    for aspect in &library.aspects {
        if aspect.enabled && aspect.could_select(library, node) && applies(aspect) {
            let misses = apply_aspect(library, &mut woven, aspect)?;
            log.record_aspect(aspect, &misses);
        }
    }
    run_with_defaults(&woven, node)?;

    // Each LOD is derived from the previous LOD, but the collision shape from full detail.
    let mut physics = woven.clone();
    for detail in 1..=library.coarsest_level() {
        check_level(library, node, &mut woven, Level::Detail(detail), log)?;
    }
    check_level(library, node, &mut physics, Level::Physics, log)
}

/// Applies the LOD rules of `level` to `woven`, records which rules matched, and runs it if any did.
fn check_level(
    library: &Library,
    node: &Node,
    woven: &mut Woven,
    level: Level,
    log: &mut MatchLog,
) -> Result<()> {
    let mut has_changed = false;
    apply_rules(
        library,
        woven,
        node,
        None,
        level,
        |rule, outcome| match outcome {
            RuleOutcome::Matched => {
                has_changed = true;
                log.record_match(rule);
            }
            RuleOutcome::Missed(outline) => {
                log.record_miss(rule, || outline.explain_miss(&rule.pointcut))
            }
        },
    )?;
    if has_changed {
        run_with_defaults(woven, node)?;
    }
    Ok(())
}

/// Runs a generator with its default properties, and discards the output. If the run exceeds a
/// limit on steps, triangles or list length, the error points at the generator's XML element.
fn run_with_defaults(woven: &Woven, node: &Node) -> Result<()> {
    let tape = woven.compile(&[])?;
    let mut discard_output = ();
    let mut machine = Machine::default();
    machine.request.storeys = 0..1;
    for tape in [&tape].into_iter().chain(tape.interior.as_deref()) {
        machine
            .run(tape, &Invocation::default(), &mut discard_output)
            .map_err(|error| node.site.error(error))?;
    }
    Ok(())
}

/// Returns the advice in all of an aspect's enabled stages.
fn advice_of(aspect: &Aspect) -> impl Iterator<Item = &Advice> {
    aspect.enabled_stages().flat_map(|stage| &stage.advice)
}

/// Identifies advice by its place in the XML. Its address would not do, because cloning a `Node`
/// also clones the LOD rules inside it.
#[derive(PartialEq, Eq, Hash)]
struct AdviceLocation {
    file: String,
    line: u32,
    /// The text of the pattern that selects where the advice applies.
    pointcut: String,
}

impl AdviceLocation {
    fn of(advice: &Advice) -> Self {
        Self {
            file: advice.site.file.to_string(),
            line: advice.site.line,
            pointcut: advice.pointcut.text.clone(),
        }
    }
}

/// Whether one piece of advice has matched in any generator checked so far.
enum MatchHistory {
    MatchedSomewhere,
    NeverMatched { first_reason: String },
}

/// Records which advice has matched. Advice that was never tried has no entry.
#[derive(Default)]
struct MatchLog {
    histories: HashMap<AdviceLocation, MatchHistory>,
}

impl MatchLog {
    /// Adds the log of generators that come after all those logged so far.
    fn add(&mut self, later: Self) {
        for (location, history) in later.histories {
            if matches!(history, MatchHistory::MatchedSomewhere) {
                self.histories.insert(location, history);
            } else {
                self.histories.entry(location).or_insert(history);
            }
        }
    }

    fn record_match(&mut self, advice: &Advice) {
        self.histories
            .insert(AdviceLocation::of(advice), MatchHistory::MatchedSomewhere);
    }

    /// Records a failure to match. `reason` is called only if the advice has no entry yet.
    fn record_miss(&mut self, advice: &Advice, reason: impl FnOnce() -> String) {
        self.histories
            .entry(AdviceLocation::of(advice))
            .or_insert_with(|| MatchHistory::NeverMatched {
                first_reason: reason(),
            });
    }

    /// Records the result of applying `aspect`. Any advice not in `misses` counts as matched.
    fn record_aspect(&mut self, aspect: &Aspect, misses: &[MissedAdvice<'_>]) {
        for advice in advice_of(aspect) {
            match misses.iter().find(|miss| ptr::eq(miss.advice, advice)) {
                Some(miss) => self.record_miss(advice, || miss.reason.clone()),
                None => self.record_match(advice),
            }
        }
    }

    /// Returns a warning for each LOD rule, and each aspect's advice, that has not matched.
    fn warnings(&self, library: &Library) -> Vec<Error> {
        let enabled_aspects = library.aspects.iter().filter(|aspect| aspect.enabled);
        let rules = library.all_rule_sets().flat_map(|set| &set.rules);
        let all_advice = enabled_aspects.flat_map(advice_of).chain(rules);
        all_advice
            .filter_map(|advice| self.unmatched_warning(advice))
            .collect()
    }

    /// Returns a warning if `advice` never matched in any generator.
    fn unmatched_warning(&self, advice: &Advice) -> Option<Error> {
        let reason = match self.histories.get(&AdviceLocation::of(advice)) {
            Some(MatchHistory::MatchedSomewhere) => return None,
            Some(MatchHistory::NeverMatched { first_reason }) => first_reason,
            // The advice was never tried, because its aspect or rule set selected no generator.
            None => "its `class` or `tag` matches no generator",
        };
        let message = format!("this rule or advice applies to no generator; {reason}");
        Some(advice.site.error(message))
    }
}
