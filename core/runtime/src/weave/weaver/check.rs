//! Checks a library by weaving and running its generators, and warns of advice that applies to
//! none of them.

use super::passes::{
    MissedAdvice, RuleOutcome, apply_aspect, apply_rules, weave_class, weave_node,
};
use crate::error::{Error, Result};
use crate::weave::library::{
    Advice, Aspect, Assets, Level, Library, Node, add_file, without_children,
};
use crate::weave::program::Woven;
use crate::weave::run::{Invocation, Machine};
use crate::xml::Element;
use std::collections::HashMap;
use std::ptr;
use std::sync::Arc;

/// The first error of each definition in some files.
pub fn find_errors(roots: &[Element], assets: &Arc<Assets>) -> Vec<Error> {
    let mut library = Library::empty(assets.clone());
    for root in roots {
        if let Err(error) = add_file(&mut library, root) {
            let mut errors = reading_errors(roots, assets);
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
    for node in library.generators() {
        if let Err(error) = check_nodes(&library, &[node]) {
            errors.push(error);
        }
    }
    errors
}

/// Reads each definition as if it were alone in its file, so that one error hides no other.
fn reading_errors(roots: &[Element], assets: &Arc<Assets>) -> Vec<Error> {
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

/// Fails at the first node that cannot be woven or run, and otherwise returns the warnings.
pub fn check_nodes(library: &Library, nodes: &[Node]) -> Result<Vec<Error>> {
    let mut log = MatchLog::default();
    for node in nodes {
        check_node(library, node, &mut log)?;
    }

    let enabled_aspects = library.aspects.iter().filter(|aspect| aspect.enabled);
    let rules = library.all_rule_sets().flat_map(|set| &set.rules);
    let all_advice = enabled_aspects.flat_map(advice_of).chain(rules);
    Ok(all_advice
        .filter_map(|advice| log.warning(advice))
        .collect())
}

fn check_node(library: &Library, node: &Node, log: &mut MatchLog) -> Result<()> {
    let mut woven = weave_node(library, node, node.stages.len())?;
    for aspect in &library.aspects {
        if aspect.enabled && aspect.could_select(node) {
            let misses = apply_aspect(library, &mut woven, aspect)?;
            log.record_aspect(aspect, &misses);
        }
    }
    run_with_defaults(&woven, node)?;

    let mut check_level = |woven: &mut Woven, level: Level| {
        apply_rules(library, woven, node, level, |rule, outcome| match outcome {
            RuleOutcome::Matched => log.record_match(rule),
            RuleOutcome::Missed(outline) => {
                log.record_miss(rule, || outline.explain_miss(&rule.pointcut))
            }
        })?;
        run_with_defaults(woven, node)
    };

    let mut physics = woven.clone();
    for detail in 1..=library.coarsest_level() {
        check_level(&mut woven, Level::Detail(detail))?;
    }
    check_level(&mut physics, Level::Physics)
}

/// Runs a generator once, so that one that passes a limit is reported at its own line.
fn run_with_defaults(woven: &Woven, node: &Node) -> Result<()> {
    let tape = woven.compile(&[])?;
    Machine::default()
        .run(&tape, &Invocation::default(), &mut ())
        .map_err(|error| node.site.error(error))
}

fn advice_of(aspect: &Aspect) -> impl Iterator<Item = &Advice> {
    aspect.enabled_stages().flat_map(|stage| &stage.advice)
}

/// Identifies advice by where it is written, since nodes are copied with the rules inside them.
#[derive(PartialEq, Eq, Hash)]
struct AdviceLocation {
    file: String,
    line: u32,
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

enum MatchHistory {
    MatchedSomewhere,
    NeverMatched { first_reason: String },
}

/// How each piece of advice that was tried has fared so far.
#[derive(Default)]
struct MatchLog {
    histories: HashMap<AdviceLocation, MatchHistory>,
}

impl MatchLog {
    fn record_match(&mut self, advice: &Advice) {
        self.histories
            .insert(AdviceLocation::of(advice), MatchHistory::MatchedSomewhere);
    }

    fn record_miss(&mut self, advice: &Advice, reason: impl FnOnce() -> String) {
        self.histories
            .entry(AdviceLocation::of(advice))
            .or_insert_with(|| MatchHistory::NeverMatched {
                first_reason: reason(),
            });
    }

    fn record_aspect(&mut self, aspect: &Aspect, misses: &[MissedAdvice<'_>]) {
        for advice in advice_of(aspect) {
            match misses.iter().find(|miss| ptr::eq(miss.advice, advice)) {
                Some(miss) => self.record_miss(advice, || miss.reason.clone()),
                None => self.record_match(advice),
            }
        }
    }

    /// A warning, unless the advice has matched.
    fn warning(&self, advice: &Advice) -> Option<Error> {
        let reason = match self.histories.get(&AdviceLocation::of(advice)) {
            Some(MatchHistory::MatchedSomewhere) => return None,
            Some(MatchHistory::NeverMatched { first_reason }) => first_reason,
            None => "its `class` selects none",
        };
        Some(
            advice
                .site
                .error(format!("this applies to no generator; {reason}")),
        )
    }
}
