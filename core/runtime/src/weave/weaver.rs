//! The order of weaving: a node's stages, then aspects in file order, then LOD rules level by level.

use super::library::{Advice, Class, Library, Node, RuleSet, Stage};
use super::lower::Lowering;
use super::outline::Outline;
use super::program::{BUILD_METHOD, ScopeKind, Statement, Symbols, Woven};
use super::rewrite::Rewrite;
use super::run::{Instance, Machine, Tape};
use crate::error::{Error, Result};
use std::fmt;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Level {
    /// 0 is the finest.
    Detail(u8),
    /// Level 0 with the physics rules applied.
    Physics,
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Detail(level) => write!(f, "level {level}"),
            Self::Physics => f.write_str("physics"),
        }
    }
}

/// What aspects may select an instance by, such as `("community", "c1")`.
pub type Tags<'a> = &'a [(&'a str, &'a str)];

impl Library {
    /// A generator at one level, with the aspects that select it.
    pub fn weave(&self, node: &Node, tags: Tags<'_>, level: Level) -> Result<Woven> {
        let mut woven = self.weave_stages(node, node.stages.len())?;
        self.weave_aspects(&mut woven, &self.aspects_for(node, tags))?;
        match level {
            Level::Detail(coarsest) => {
                (1..=coarsest).try_for_each(|level| {
                    self.apply_rules(&mut woven, node, Level::Detail(level))
                })?;
            }
            Level::Physics => self.apply_rules(&mut woven, node, level)?,
        }
        Ok(woven)
    }

    /// The tapes of every level from 0 to the coarsest, and then the physics shape's.
    pub fn compile_levels(
        &self,
        node: &Node,
        tags: Tags<'_>,
        inputs: &[&str],
    ) -> Result<Vec<Tape>> {
        let mut woven = self.weave(node, tags, Level::Detail(0))?;
        let (mut physics, mut tapes) = (woven.clone(), vec![woven.compile(inputs)?]);
        for level in (1..=self.coarsest_level())
            .map(Level::Detail)
            .chain([Level::Physics])
        {
            let (woven, finer) = if level == Level::Physics {
                (&mut physics, 0)
            } else {
                (&mut woven, tapes.len() - 1)
            };
            let mut has_changed = false;
            self.apply_rules_noting(woven, node, level, |_, missed| {
                has_changed |= missed.is_none()
            })?;
            tapes.push(if has_changed {
                woven.compile(inputs)?
            } else {
                tapes[finer].clone()
            });
        }
        Ok(tapes)
    }

    /// The base class with the first `count` stages.
    fn weave_stages(&self, node: &Node, count: usize) -> Result<Woven> {
        let mut woven = self.base(self.class_at(&node.class, &node.site)?, &node.name)?;
        for stage in node.stages.iter().take(count).filter(|stage| stage.enabled) {
            let origin = format!("stage {} of {}", stage.title, node.name);
            if let Some((missed, why)) = self.apply_stage(&mut woven, stage, &origin)?.first() {
                return Err(missed.site.error(why).during(&origin));
            }
        }
        Ok(woven)
    }

    /// The first `count` of a node's stages and those of every aspect for its class, with no regard to tags.
    pub fn weave_for_study(&self, node: &Node, count: usize) -> Result<Woven> {
        let mut woven = self.weave_stages(node, count)?;
        let aspects = self
            .aspects
            .iter()
            .filter(|aspect| aspect.selector.selects_class(node));
        let stages =
            aspects.flat_map(|aspect| aspect.stages.iter().map(move |stage| (aspect, stage)));
        for (aspect, stage) in stages
            .take(count.saturating_sub(node.stages.len()))
            .filter(|(aspect, stage)| aspect.enabled && stage.enabled)
        {
            self.apply_stage(&mut woven, stage, &aspect.origin_of(stage))?;
        }
        Ok(woven)
    }

    /// Indices into `aspects`.
    pub fn aspects_for(&self, node: &Node, tags: Tags<'_>) -> Vec<usize> {
        let applies = |&index: &usize| {
            self.aspects[index].enabled && self.aspects[index].selector.selects(node, tags)
        };
        (0..self.aspects.len()).filter(applies).collect()
    }

    fn weave_aspects(&self, woven: &mut Woven, aspects: &[usize]) -> Result<()> {
        aspects
            .iter()
            .try_for_each(|&index| self.weave_aspect(woven, index).map(drop))
    }

    /// Returns the advice that missed.
    fn weave_aspect(&self, woven: &mut Woven, index: usize) -> Result<Vec<Miss<'_>>> {
        let (aspect, mut misses) = (&self.aspects[index], Vec::new());
        for stage in aspect.stages.iter().filter(|stage| stage.enabled) {
            misses.extend(self.apply_stage(woven, stage, &aspect.origin_of(stage))?);
        }
        Ok(misses)
    }

    /// Applies the rules of one level alone.
    pub fn apply_rules(&self, woven: &mut Woven, node: &Node, level: Level) -> Result<()> {
        self.apply_rules_noting(woven, node, level, |_, _| {})
    }

    /// `note` is told of each rule, with the outline in which it missed, if it did.
    fn apply_rules_noting<'a>(
        &'a self,
        woven: &mut Woven,
        node: &'a Node,
        level: Level,
        mut note: impl FnMut(&'a Advice, Option<&Outline>),
    ) -> Result<()> {
        // Most rules are for other generators, and leave the outline as it is.
        let mut known = None;
        for rule in self.rules_for(node, level) {
            let outline = known.take().unwrap_or_else(|| Outline::of(woven));
            let matches = outline.search(&rule.pointcut);
            note(rule, matches.is_empty().then_some(&outline));
            if matches.is_empty() {
                known = Some(outline);
                continue;
            }
            let origin = format!("a {level} rule");
            let mut lowering = Lowering::new(self, &mut woven.symbols, &woven.class, &origin);
            Rewrite::apply(&mut lowering, rule, &matches, &mut woven.methods)
                .map_err(|error| error.during(&origin))?;
        }
        Ok(())
    }

    fn rule_sets_for<'a>(&'a self, node: &'a Node) -> impl Iterator<Item = &'a RuleSet> {
        node.rule_sets
            .iter()
            .chain(&self.rule_sets)
            .filter(|set| set.selector.selects(node, &[]))
    }

    fn rules_for<'a>(&'a self, node: &'a Node, level: Level) -> impl Iterator<Item = &'a Advice> {
        self.rule_sets_for(node)
            .filter(move |set| set.level == level)
            .flat_map(|set| &set.rules)
    }

    fn all_rule_sets(&self) -> impl Iterator<Item = &RuleSet> {
        self.nodes
            .iter()
            .flat_map(|node| &node.rule_sets)
            .chain(&self.rule_sets)
    }

    /// The highest level that any rule is written for.
    pub fn coarsest_level(&self) -> u8 {
        let number = |set: &RuleSet| {
            if let Level::Detail(level) = set.level {
                level
            } else {
                0
            }
        };
        self.all_rule_sets().map(number).max().unwrap_or(0)
    }

    /// Finds every match before it rewrites any.
    fn apply_stage<'a>(
        &self,
        woven: &mut Woven,
        stage: &'a Stage,
        origin: &str,
    ) -> Result<Vec<Miss<'a>>> {
        let Stage {
            introductions,
            advice,
            ..
        } = stage;
        let outline = Outline::of(woven);
        let mut lowering = Lowering::new(self, &mut woven.symbols, &woven.class, origin);
        introductions
            .iter()
            .try_for_each(|property| lowering.introduce(property))
            .map_err(|error| error.during(origin))?;
        let mut misses = Vec::new();
        for advice in advice {
            match &outline.search(&advice.pointcut)[..] {
                [] if stage.is_optional => {}
                [] => misses.push((advice, outline.explain_miss(&advice.pointcut))),
                matches => Rewrite::apply(&mut lowering, advice, matches, &mut woven.methods)
                    .map_err(|error| error.during(origin))?,
            }
        }
        Ok(misses)
    }

    fn base(&self, class: &Class, name: &str) -> Result<Woven> {
        let mut symbols = Symbols::default();
        let mut lowering = Lowering::new(
            self,
            &mut symbols,
            &class.name,
            &format!("class {}", class.name),
        );
        for property in &class.properties {
            lowering.adopt(property, class)?;
        }
        let methods = class
            .methods
            .iter()
            .map(|method| lowering.root_method(class, method))
            .collect::<Result<_>>()?;
        let mut woven = Woven {
            name: name.to_owned(),
            class: class.name.clone(),
            symbols,
            methods,
        };

        // A method that is called lives on only where it was inlined, since that is where advice has an effect.
        let called: Vec<_> = Outline::of(&woven)
            .entries
            .into_iter()
            .filter(|e| e.kind == ScopeKind::OwnCall)
            .collect();
        woven.methods.retain(|method| match method {
            Statement::Scope(scope) => {
                &*scope.name == BUILD_METHOD || called.iter().all(|call| call.name != scope.name)
            }
            _ => true,
        });
        Ok(woven)
    }

    pub(super) fn check_class(&self, class: &Class) -> Result<()> {
        self.base(class, &class.name).map(drop)
    }

    /// Weaves and runs each node with every aspect that could select it, at every level. Returns a warning for each
    /// aspect's advice and each LOD rule that matched in none of them.
    pub fn check(&self, nodes: &[Node]) -> Result<Vec<Error>> {
        let mut tally = Tally::default();
        for node in nodes {
            let mut woven = self.weave_stages(node, node.stages.len())?;
            for (index, aspect) in self.aspects.iter().enumerate() {
                if aspect.enabled && aspect.selector.selects_class(node) {
                    let tried = aspect
                        .stages
                        .iter()
                        .filter(|stage| stage.enabled)
                        .flat_map(|stage| &stage.advice);
                    tally.record(tried, self.weave_aspect(&mut woven, index)?);
                }
            }
            try_out(&woven, node)?;
            let mut physics = woven.clone();
            for level in (1..=self.coarsest_level())
                .map(Level::Detail)
                .chain([Level::Physics])
            {
                let woven = if level == Level::Physics {
                    &mut physics
                } else {
                    &mut woven
                };
                self.apply_rules_noting(woven, node, level, |rule, missed| match missed {
                    Some(outline) => {
                        _ = tally
                            .0
                            .entry(Tally::place(rule))
                            .or_insert_with(|| Some(outline.explain_miss(&rule.pointcut)))
                    }
                    None => _ = tally.0.insert(Tally::place(rule), None),
                })?;
                try_out(woven, node)?;
            }
        }
        let aspects = self
            .aspects
            .iter()
            .filter(|aspect| aspect.enabled)
            .flat_map(|aspect| &aspect.stages);
        let advice = aspects
            .filter(|stage| stage.enabled)
            .flat_map(|stage| &stage.advice);
        let advice = advice.chain(self.all_rule_sets().flat_map(|set| &set.rules));
        Ok(advice.filter_map(|advice| tally.warning(advice)).collect())
    }
}

/// Runs a generator with its defaults, so that one that runs away is refused at its own line.
fn try_out(woven: &Woven, node: &Node) -> Result<()> {
    Machine::default()
        .run(&woven.compile(&[])?, &Instance::default(), &mut ())
        .map_err(|error| node.site.error(error))
}

/// Advice that matched nothing, and why.
type Miss<'a> = (&'a Advice, String);

/// For each piece of advice that was tried, by where it is written: why it first missed, or `None` once it has matched.
#[derive(Default)]
struct Tally(std::collections::HashMap<(String, u32, String), Option<String>>);

impl Tally {
    fn place(advice: &Advice) -> (String, u32, String) {
        (
            advice.site.file.to_string(),
            advice.site.line,
            advice.pointcut.text.clone(),
        )
    }

    fn record<'a>(&mut self, tried: impl IntoIterator<Item = &'a Advice>, misses: Vec<Miss<'_>>) {
        for advice in tried {
            match misses
                .iter()
                .find(|(missed, _)| std::ptr::eq(*missed, advice))
            {
                Some((_, why)) => {
                    _ = self
                        .0
                        .entry(Self::place(advice))
                        .or_insert_with(|| Some(why.clone()))
                }
                None => _ = self.0.insert(Self::place(advice), None),
            }
        }
    }

    fn warning(&self, advice: &Advice) -> Option<Error> {
        let why = self
            .0
            .get(&Self::place(advice))
            .cloned()
            .unwrap_or_else(|| Some("its `class` selects none".into()))?;
        Some(
            advice
                .site
                .error(format!("this applies to no generator; {why}")),
        )
    }
}
