//! Inlines a method call in a mesh generator, while its source is lowered to a statement tree. The
//! inlined method, called a fragment, becomes a scope: a named block that later edits can select.

use super::mapping::{Callee, bind_on_entry, bind_open_variables};
use super::member::lower_default_or_zero;
use super::placement::lower_placement;
use super::statement::lower_block;
use super::{Environment, Lowering};
use crate::error::{Result, suggest};
use crate::weave::language::CONSTRUCTOR;
use crate::weave::library::{Class, Library, Method, SourceStatement, read_identifier};
use crate::weave::program::{Scope, ScopeKind, Statement};
use crate::xml::Element;

/// Lowers a method of the generator's base class, as a root of the statement tree. It has no
/// caller, so its parameters take their defaults.
pub fn lower_root_method<'a>(
    lowering: &mut Lowering<'a>,
    class: &'a Class,
    method: &'a Method,
) -> Result<Statement> {
    let kind = if method.is_constructor() {
        ScopeKind::Constructor
    } else {
        ScopeKind::Method
    };
    let mut scope = lowering.new_scope(&method.name, kind);

    let mut env = Environment::of_class(class);
    for parameter in &method.parameters {
        let value = lower_default_or_zero(lowering, parameter, &env)?;
        env.bindings
            .push(bind_on_entry(lowering, &mut scope, parameter, value));
    }

    lower_body(
        lowering,
        scope,
        Callee { class, method },
        env,
        &method.element,
    )
}

/// Inlines the method that a `Call` or an `ExtrudeMethod` names. `caller` holds the names that are
/// visible at the call.
pub fn inline_fragment<'a>(
    lowering: &mut Lowering<'a>,
    source: &SourceStatement,
    caller: &Environment<'a>,
) -> Result<Statement> {
    let call = &source.site;
    lowering.count_statements(1, call)?;

    let callee = find_callee(lowering.library, call, caller)?;
    let Callee { class, method } = callee;
    let default_name = if method.is_constructor() {
        &class.name
    } else {
        &method.name
    };
    let name = call
        .optional("as", read_identifier)?
        .unwrap_or(default_name);

    // When the generator's base class calls its own method without renaming it, edits can select
    // the scope as a method too.
    let is_own_call =
        callee.is_in_class_of(caller) && class.name == lowering.host_class && name == method.name;
    let kind = if is_own_call {
        ScopeKind::OwnCall
    } else {
        ScopeKind::Named
    };
    let mut scope = lowering.new_scope(name, kind);

    let placement = lower_placement(lowering, source, caller)?;
    scope.condition = placement.condition;
    scope.changes = placement.changes;

    let env = bind_open_variables(lowering, source, callee, caller, &mut scope)?;
    lower_body(lowering, scope, callee, env, call)
}

/// Puts several inlined fragments into one scope, which is named after the first.
pub fn wrap_in_scope(lowering: &mut Lowering<'_>, fragments: Vec<Statement>) -> Statement {
    let name = fragments
        .first()
        .and_then(Statement::scope_name)
        .unwrap_or_default();
    let mut scope = lowering.new_scope(name, ScopeKind::Named);
    scope.body = fragments;
    Statement::Scope(Box::new(scope))
}

/// Lowers the callee's statements into the body of `scope`. `env` holds the callee's arguments.
fn lower_body<'a>(
    lowering: &mut Lowering<'a>,
    mut scope: Scope,
    callee: Callee<'a>,
    mut env: Environment<'a>,
    site: &Element,
) -> Result<Statement> {
    lowering.count_statements(scope.entry.len(), site)?;
    scope.arguments = env.bindings.clone();

    let statements = callee.method.body()?;
    scope.body = lowering.without_cycle(callee.qualified_name(), site, |lowering| {
        lower_block(lowering, statements, &mut env)
    })?;
    Ok(Statement::Scope(Box::new(scope)))
}

/// Resolves a call's `method` attribute: `Class.Method`, or just `Method` within a class. The long
/// forms `ClassScope(Class).MethodScope(Method)` and `ClassScope(Class).ConsScope` work too.
fn find_callee<'a>(
    library: &'a Library,
    call: &Element,
    caller: &Environment<'a>,
) -> Result<Callee<'a>> {
    let written: String = call.text("method")?.split_whitespace().collect();
    let (class_part, method_part) = match (written.split_once('.'), caller.class) {
        (Some(parts), _) => parts,
        (None, Some(class)) => (class.name.as_str(), written.as_str()),
        (None, None) => return Err(call.wrong_value("method", "must be written as Class.Method")),
    };

    let class = library.require_class(unwrap_name(class_part, "ClassScope("), call)?;
    let method_name = match method_part {
        "ConsScope" | "ConsScope()" => CONSTRUCTOR,
        other => unwrap_name(other, "MethodScope("),
    };

    let Some(method) = class.method(method_name) else {
        let nearest = suggest(method_name, class.methods.iter().map(|method| &method.name));
        return Err(call.error(format!(
            "{} has no method `{method_name}`{nearest}",
            class.name
        )));
    };
    Ok(Callee { class, method })
}

/// Returns the text between `opening` and a final `)`, or all of `text` if either is missing.
fn unwrap_name<'t>(text: &'t str, opening: &str) -> &'t str {
    let inside = text
        .strip_prefix(opening)
        .and_then(|rest| rest.strip_suffix(')'));
    inside.unwrap_or(text)
}
