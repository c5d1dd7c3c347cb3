//! The passes of weaving: lowering a base class, and applying a stage, an aspect or the rules of a
//! level to the result.

use super::rewrite::rewrite;
use crate::error::Result;
use crate::weave::language::BUILD_METHOD;
use crate::weave::library::{Advice, Aspect, Class, Level, Library, Node, Stage};
use crate::weave::lower::{Lowering, adopt_property, introduce_property, lower_root_method};
use crate::weave::pointcut::Outline;
use crate::weave::program::{ScopeKind, Symbols, Woven};

/// Advice whose pointcut matched nothing.
pub struct MissedAdvice<'a> {
    pub advice: &'a Advice,
    /// Says why, for the generator's author.
    pub reason: String,
}

/// What became of one LOD rule.
pub enum RuleOutcome<'a> {
    Matched,
    /// It matched nothing in this outline.
    Missed(&'a Outline),
}

/// Lowers a class by itself, as a generator called `name`. This checks its names and types.
pub fn weave_class(library: &Library, class: &Class, name: &str) -> Result<Woven> {
    let mut symbols = Symbols::default();
    let origin = format!("class {}", class.name);
    let mut lowering = Lowering::new(library, &mut symbols, &class.name, &origin);

    for property in &class.properties {
        adopt_property(&mut lowering, property, class)?;
    }
    let mut methods = Vec::new();
    for method in &class.methods {
        methods.push(lower_root_method(&mut lowering, class, method)?);
    }

    let mut woven = Woven {
        name: name.to_owned(),
        class: class.name.clone(),
        symbols,
        methods,
    };
    remove_inlined_methods(&mut woven);
    Ok(woven)
}

/// Keeps a method that the class calls only where it was inlined, since that is where advice has an
/// effect.
fn remove_inlined_methods(woven: &mut Woven) {
    let mut own_calls = Outline::of(woven).entries;
    own_calls.retain(|entry| entry.kind == ScopeKind::OwnCall);

    let is_inlined =
        |name: &str| name != BUILD_METHOD && own_calls.iter().any(|call| &*call.name == name);
    woven
        .methods
        .retain(|method| !method.scope_name().is_some_and(is_inlined));
}

/// Weaves a node's base class and its first `stage_count` stages. Here a miss is an error.
pub fn weave_node(library: &Library, node: &Node, stage_count: usize) -> Result<Woven> {
    let class = library.require_class(&node.class, &node.site)?;
    let mut woven = weave_class(library, class, &node.name)?;

    for stage in node
        .stages
        .iter()
        .take(stage_count)
        .filter(|stage| stage.enabled)
    {
        let origin = node.origin_of(stage);
        let misses = apply_stage(library, &mut woven, stage, &origin)?;
        if let Some(miss) = misses.first() {
            return Err(miss.advice.site.error(&miss.reason).during(&origin));
        }
    }
    Ok(woven)
}

/// Applies an aspect's stages, and returns the advice that missed.
pub fn apply_aspect<'a>(
    library: &Library,
    woven: &mut Woven,
    aspect: &'a Aspect,
) -> Result<Vec<MissedAdvice<'a>>> {
    let mut misses = Vec::new();
    for stage in aspect.enabled_stages() {
        misses.extend(apply_stage(
            library,
            woven,
            stage,
            &aspect.origin_of(stage),
        )?);
    }
    Ok(misses)
}

/// Applies one stage, which `origin` describes. Returns the advice that missed, unless the stage is
/// optional.
pub fn apply_stage<'a>(
    library: &Library,
    woven: &mut Woven,
    stage: &'a Stage,
    origin: &str,
) -> Result<Vec<MissedAdvice<'a>>> {
    // All the advice searches the outline from before the stage, so none matches another's code.
    let outline = Outline::of(woven);
    let mut lowering = Lowering::new(library, &mut woven.symbols, &woven.class, origin);

    for property in &stage.introductions {
        introduce_property(&mut lowering, property).map_err(|error| error.during(origin))?;
    }

    let mut misses = Vec::new();
    for advice in &stage.advice {
        let matches = outline.search(&advice.pointcut);
        if !matches.is_empty() {
            rewrite(&mut lowering, advice, &matches, &mut woven.methods)
                .map_err(|error| error.during(origin))?;
        } else if !stage.is_optional {
            misses.push(MissedAdvice {
                advice,
                reason: outline.explain_miss(&advice.pointcut),
            });
        }
    }
    Ok(misses)
}

/// Applies the rules of one level, each to the result of the one before, and calls `report` for
/// each rule.
pub fn apply_rules(
    library: &Library,
    woven: &mut Woven,
    node: &Node,
    level: Level,
    mut report: impl FnMut(&Advice, RuleOutcome<'_>),
) -> Result<()> {
    // Most rules are for other generators and change nothing, so the outline is kept between them.
    let mut cached_outline = None;

    for rule in library.rules_for(node, level) {
        let outline = cached_outline.get_or_insert_with(|| Outline::of(woven));
        let matches = outline.search(&rule.pointcut);
        if matches.is_empty() {
            report(rule, RuleOutcome::Missed(outline));
            continue;
        }
        report(rule, RuleOutcome::Matched);

        let origin = format!("a {level} rule");
        let mut lowering = Lowering::new(library, &mut woven.symbols, &woven.class, &origin);
        rewrite(&mut lowering, rule, &matches, &mut woven.methods)
            .map_err(|error| error.during(&origin))?;
        cached_outline = None;
    }
    Ok(())
}
