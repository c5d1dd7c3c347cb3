//! Binds the arguments of an inlined method call in a mesh generator, following the call's
//! `ParameterMapping` elements. A call can map any "open variable" of the method: one of its
//! parameters, or a property of its class.

use super::context::MappedProperty;
use super::expression::{Wanted, lower_expression, resolve_variable};
use super::member::{find_member, lower_default, member_names};
use super::{Environment, Lowering};
use crate::error::{Result, suggest};
use crate::weave::language::{Expression, Type, VariableId};
use crate::weave::library::{Class, Declaration, Method, SourceStatement, StatementKind};
use crate::weave::program::{Binding, BindingKind, Scope, Statement};
use crate::xml::Element;
use std::ptr;

/// A method that is being inlined, with its class.
#[derive(Clone, Copy)]
pub struct Callee<'a> {
    pub class: &'a Class,
    pub method: &'a Method,
}

impl Callee<'_> {
    /// Returns the name as `Class.Method`.
    pub fn qualified_name(self) -> String {
        format!("{}.{}", self.class.name, self.method.name)
    }

    /// Returns whether the calling code was written in the same class.
    pub fn is_in_class_of(self, caller: &Environment<'_>) -> bool {
        caller
            .class
            .is_some_and(|class| class.name == self.class.name)
    }
}

/// The `scope` attribute of a `ParameterMapping` or a `Var`: where to look its name up.
#[derive(Clone, Copy, PartialEq)]
enum Namespace {
    Arguments,
    Members,
    Locals,
}

impl Namespace {
    const NAMES: [(&str, Self); 3] = [
        ("args", Self::Arguments),
        ("members", Self::Members),
        ("locals", Self::Locals),
    ];

    /// Reads the `scope` attribute. Returns `None` if it is absent, which allows any namespace.
    fn read(element: &Element) -> Result<Option<Self>> {
        element.optional("scope", |element, attribute| {
            element.choice(attribute, &Self::NAMES)
        })
    }
}

/// An open variable, and the variable that a mapping binds it to.
struct Mapping<'a> {
    open: &'a Declaration,
    variable: VariableId,
}

/// Binds the callee's open variables, and returns the environment for its body. `scope` is the
/// block that the callee is inlined as. Statements that compute arguments are added to its `entry`.
pub fn bind_open_variables<'a>(
    lowering: &mut Lowering<'a>,
    call: &SourceStatement,
    callee: Callee<'a>,
    caller: &Environment<'a>,
    scope: &mut Scope,
) -> Result<Environment<'a>> {
    let mappings = lower_mappings(lowering, call, callee, caller, scope)?;

    let mut env = Environment::of_class(callee.class);
    if callee.is_in_class_of(caller) {
        // A mapped property stays mapped when a method calls another method of its own class.
        env.mapped_properties = caller.mapped_properties.clone();
    }
    for &Mapping { open, variable } in &mappings {
        if !open.is_parameter() {
            env.mapped_properties.insert(
                0,
                MappedProperty {
                    name: open.name.clone(),
                    variable,
                },
            );
        }
    }

    for parameter in &callee.method.parameters {
        let binding = match mappings
            .iter()
            .find(|mapping| ptr::eq(mapping.open, parameter))
        {
            Some(mapping) => Binding {
                name: parameter.name.as_str().into(),
                variable: mapping.variable,
                kind: BindingKind::Argument,
            },
            None => {
                let value = unmapped_value(lowering, call, parameter, &env)?;
                bind_on_entry(lowering, scope, parameter, value)
            }
        };
        env.bindings.push(binding);
    }
    Ok(env)
}

/// Gives an open variable a fresh variable, which is set to `value` on entering `scope`.
pub fn bind_on_entry(
    lowering: &mut Lowering<'_>,
    scope: &mut Scope,
    open: &Declaration,
    value: Expression,
) -> Binding {
    let binding = lowering.new_binding(&open.name, open.of_type, BindingKind::Argument);
    let choice = open
        .choice
        .as_deref()
        .and_then(|name| lowering.library.choice(name));
    lowering.note_choice(binding.variable, choice.cloned());
    scope.entry.push(Statement::Let(binding.clone(), value));
    binding
}

/// Returns the default of a parameter that `call` does not map. A missing default is an error,
/// except for the output mesh.
fn unmapped_value<'a>(
    lowering: &mut Lowering<'a>,
    call: &SourceStatement,
    parameter: &Declaration,
    env: &Environment<'a>,
) -> Result<Expression> {
    match lower_default(lowering, parameter, env)? {
        Some(default) => Ok(default),
        None if parameter.of_type == Type::Mesh => Ok(Expression::zero(Type::Mesh)),
        None => Err(call.site.error(format!(
            "`{}` has no default: add a <ParameterMapping> for it",
            parameter.name
        ))),
    }
}

fn lower_mappings<'a>(
    lowering: &mut Lowering<'a>,
    call: &SourceStatement,
    callee: Callee<'a>,
    caller: &Environment<'a>,
    scope: &mut Scope,
) -> Result<Vec<Mapping<'a>>> {
    let mut mappings: Vec<Mapping<'a>> = Vec::new();
    for source in &call.body {
        let element = &source.site;
        let open = find_open_variable(element, callee)?;
        if mappings.iter().any(|earlier| ptr::eq(earlier.open, open)) {
            return Err(element.error(format!("`{}` is mapped twice", open.name)));
        }

        let variable = match (
            source.optional_part(StatementKind::Var)?,
            source.formula("value"),
        ) {
            // A `Var` passes the caller's variable by reference, so the callee can assign to it.
            (Some(var), None) => find_caller_variable(lowering, &var.site, caller)?,
            (None, Some(_)) => {
                let wanted = Wanted::of_declaration(lowering, open)?;
                let value = lower_expression(lowering, source, "value", wanted, caller)?;
                bind_on_entry(lowering, scope, open, value).variable
            }
            _ => return Err(element.error("<ParameterMapping> needs either a <Var> or a `value`")),
        };

        let found = lowering.symbols.type_of(variable);
        if found != open.of_type {
            let message = format!(
                "`{}` must be {}, but is mapped to {found}",
                open.name, open.of_type
            );
            return Err(element.error(message));
        }
        mappings.push(Mapping { open, variable });
    }
    Ok(mappings)
}

/// Finds the parameter, or else the property, that a `ParameterMapping` names.
fn find_open_variable<'a>(mapping: &Element, callee: Callee<'a>) -> Result<&'a Declaration> {
    let name = mapping.text("name")?;
    let namespace = Namespace::read(mapping)?;

    let parameters = match namespace {
        None | Some(Namespace::Arguments) => &callee.method.parameters[..],
        Some(_) => &[],
    };
    let properties = match namespace {
        None | Some(Namespace::Members) => &callee.class.properties[..],
        Some(_) => &[],
    };
    let candidates = parameters.iter().chain(properties);

    if let Some(open) = candidates.clone().find(|open| open.name == name) {
        return Ok(open);
    }
    let nearest = suggest(name, candidates.map(|open| &open.name));
    Err(mapping.error(format!(
        "{} has no parameter or property `{name}`{nearest}",
        callee.qualified_name()
    )))
}

/// Finds the caller's variable that a `Var` element names.
fn find_caller_variable<'a>(
    lowering: &mut Lowering<'a>,
    var: &Element,
    caller: &Environment<'a>,
) -> Result<VariableId> {
    let name = var.text("name")?;

    let unknown = |noun: &str, known: Vec<&str>| {
        var.error(format!(
            "there is no {noun} `{name}` in scope here{}",
            suggest(name, known)
        ))
    };
    let find_binding = |kind: BindingKind, noun: &str| {
        let candidates = || {
            caller
                .named_bindings()
                .filter(|binding| binding.kind == kind)
        };
        match candidates().rfind(|binding| &*binding.name == name) {
            Some(binding) => Ok(binding.variable),
            None => Err(unknown(
                noun,
                candidates().map(|binding| &*binding.name).collect(),
            )),
        }
    };

    match Namespace::read(var)? {
        None => resolve_variable(lowering, name, var, caller),
        Some(Namespace::Arguments) => find_binding(BindingKind::Argument, "argument"),
        Some(Namespace::Locals) => find_binding(BindingKind::Local, "local"),
        Some(Namespace::Members) => find_member(lowering, name, caller)?
            .ok_or_else(|| unknown("member", member_names(lowering, caller))),
    }
}
