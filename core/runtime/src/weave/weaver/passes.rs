//! The passes that build a generator's statement tree. The first lowers (translates) its base class
//! from XML. The others weave in advice (edits that insert, replace or delete code) from the
//! generator's own stages, from aspects shared by many generators, or from level of detail (LOD)
//! rules.

use super::rewrite::rewrite;
use crate::error::Result;
use crate::weave::language::BUILD_METHOD;
use crate::weave::library::{Advice, Aspect, Class, Level, Library, Node, Stage, Tags};
use crate::weave::lower::{Lowering, adopt_property, introduce_property, lower_root_method};
use crate::weave::pointcut::ScopeTree;
use crate::weave::program::{ScopeKind, Symbols, Woven};

/// Advice whose pointcut (the pattern that selects where it applies) matched no scope.
pub struct MissedAdvice<'a> {
    pub advice: &'a Advice,
    /// Why nothing matched, worded for the generator's author.
    pub reason: String,
}

/// Whether one LOD rule matched any scope.
pub enum RuleOutcome<'a> {
    Matched,
    /// Holds the tree of scopes that was searched, so that the caller can explain the miss.
    Missed(&'a ScopeTree),
}

/// Lowers a class with no advice, as a generator called `name`, checking its names and types.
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

/// Removes the standalone copy of each method that the class itself calls. Only the inlined copies
/// ever run, so advice must match those.
fn remove_inlined_methods(woven: &mut Woven) {
    let mut own_calls = ScopeTree::of(woven).entries;
    own_calls.retain(|entry| entry.kind == ScopeKind::OwnCall);

    let is_inlined =
        |name: &str| name != BUILD_METHOD && own_calls.iter().any(|call| &*call.name == name);
    woven
        .methods
        .retain(|method| !method.scope_name().is_some_and(is_inlined));
}

/// Lowers the base class of `node`, a generator's definition, and applies its first `stage_count`
/// stages. These stages were written for this class, so advice that matches nothing is an error.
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

/// Applies an aspect's stages, and returns the advice that matched nothing.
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

/// Applies one stage, and returns the advice that matched nothing. An optional stage reports no
/// misses. `origin` names the stage in error messages.
pub fn apply_stage<'a>(
    library: &Library,
    woven: &mut Woven,
    stage: &'a Stage,
    origin: &str,
) -> Result<Vec<MissedAdvice<'a>>> {
    // The scope tree is taken before the stage, so advice never matches code from
    // the same stage.
    let scope_tree = ScopeTree::of(woven);
    let mut lowering = Lowering::new(library, &mut woven.symbols, &woven.class, origin);

    for property in &stage.introductions {
        introduce_property(&mut lowering, property).map_err(|error| error.during(origin))?;
    }

    let mut misses = Vec::new();
    for advice in &stage.advice {
        let matches = scope_tree.search(&advice.pointcut);
        if !matches.is_empty() {
            rewrite(
                &mut lowering,
                advice,
                &scope_tree,
                &matches,
                &mut woven.methods,
            )
            .map_err(|error| error.during(origin))?;
        } else if !stage.is_optional {
            misses.push(MissedAdvice {
                advice,
                reason: scope_tree.explain_miss(&advice.pointcut),
            });
        }
    }
    Ok(misses)
}

/// Applies the LOD rules of one level in order, so that each sees the previous rule's result. Calls
/// `report` for each rule. `tags` describe the instance; without them, every rule that could apply
/// does.
pub fn apply_rules(
    library: &Library,
    woven: &mut Woven,
    node: &Node,
    tags: Option<Tags<'_>>,
    level: Level,
    mut report: impl FnMut(&Advice, RuleOutcome<'_>),
) -> Result<()> {
    // Most rules match nothing here, so the scope tree is cached until a rule changes the tree.
    let mut cached_scope_tree = None;

    for rule in library.rules_for(node, tags, level) {
        let scope_tree = cached_scope_tree.get_or_insert_with(|| ScopeTree::for_rules(woven));
        let matches = scope_tree.search(&rule.pointcut);
        if matches.is_empty() {
            report(rule, RuleOutcome::Missed(scope_tree));
            continue;
        }
        report(rule, RuleOutcome::Matched);

        let origin = format!("a {level} rule");
        let mut lowering = Lowering::new(library, &mut woven.symbols, &woven.class, &origin);
        rewrite(
            &mut lowering,
            rule,
            scope_tree,
            &matches,
            &mut woven.methods,
        )
        .map_err(|error| error.during(&origin))?;
        cached_scope_tree = None;
    }
    Ok(())
}
