//! The paper's extrusion: takes a method out of its class, binds its open variables, and inlines it as a scope.

use super::frame::FRAME_ATTRIBUTES;
use super::{Environment, Lowering};
use crate::error::{Result, suggest};
use crate::weave::language::{Expression, Type, VariableId};
use crate::weave::library::{Class, Declaration, Method, identifier};
use crate::weave::program::{Binding, CONSTRUCTOR, Scope, ScopeKind, Statement};
use crate::xml::Element;

#[derive(Clone, Copy, PartialEq)]
enum Reach {
    Arguments,
    Members,
    Locals,
}

const REACHES: [(&str, Reach); 3] = [
    ("args", Reach::Arguments),
    ("members", Reach::Members),
    ("locals", Reach::Locals),
];

fn reach(element: &Element) -> Result<Option<Reach>> {
    element.optional("scope", |element, attribute| {
        element.choice(attribute, &REACHES)
    })
}

impl<'a> Lowering<'a> {
    /// One of the host's own methods, as a root of the woven tree.
    pub fn root_method(&mut self, class: &'a Class, method: &Method) -> Result<Statement> {
        let kind = if method.is_constructor() {
            ScopeKind::Constructor
        } else {
            ScopeKind::Method
        };
        let mut scope = self.empty_scope(&method.name, kind);
        let mut env = Environment {
            class: Some(class),
            ..Environment::default()
        };
        for parameter in &method.parameters {
            let default =
                self.optional_expression(&parameter.element, "default", parameter.of_type, &env)?;
            let value = default.unwrap_or_else(|| Expression::zero(parameter.of_type));
            env.bindings
                .push(self.on_entry(&mut scope, parameter, value));
        }
        self.fill(scope, class, method, env, &method.element)
    }

    /// Inlines what a `Call` or an `ExtrudeMethod` names, at a place where `host` is in sight.
    pub fn fragment(&mut self, call: &Element, host: &Environment<'a>) -> Result<Statement> {
        call.allow_attributes(&[&["method", "as", "when"], FRAME_ATTRIBUTES])?;
        call.allow_children(&["ParameterMapping"])?;
        self.spend(1, call)?;
        let (class, method) = self.find_method(call, host)?;
        let stays_in_class = host.class.is_some_and(|caller| caller.name == class.name);
        let own_name = if method.is_constructor() {
            &class.name
        } else {
            &method.name
        };
        let name = call.optional("as", identifier)?.unwrap_or(own_name);
        let is_own_call = stays_in_class && class.name == self.host_class && name == method.name;
        let mut scope = self.empty_scope(
            name,
            if is_own_call {
                ScopeKind::OwnCall
            } else {
                ScopeKind::Named
            },
        );
        scope.condition = self.optional_expression(call, "when", Type::Boolean, host)?;
        scope.changes = self.frame_changes(call, host)?;

        let mapped = if stays_in_class {
            host.mapped.clone()
        } else {
            Vec::new()
        };
        let mut env = Environment {
            bindings: Vec::new(),
            class: Some(class),
            mapped,
        };
        let mut given: Vec<Binding> = Vec::new();
        for mapping in call.elements() {
            let open = open_variable(mapping, class, method)?;
            if given
                .iter()
                .any(|other| *other.name == open.name && other.is_argument == is_parameter(open))
            {
                return Err(mapping.error(format!("`{}` is mapped twice", open.name)));
            }
            let variable = self.mapped_variable(mapping, open, host, &mut scope)?;
            given.push(Binding {
                name: open.name.as_str().into(),
                variable,
                is_argument: is_parameter(open),
            });
            if !is_parameter(open) {
                env.mapped.insert(0, (open.name.clone(), variable));
            }
        }
        for parameter in &method.parameters {
            let binding = match given
                .iter()
                .find(|given| given.is_argument && *given.name == parameter.name)
            {
                Some(binding) => binding.clone(),
                None => {
                    let default = self.optional_expression(
                        &parameter.element,
                        "default",
                        parameter.of_type,
                        &env,
                    )?;
                    let default =
                        default
                            .or((parameter.of_type == Type::Mesh)
                                .then(|| Expression::zero(Type::Mesh)));
                    let missing = || {
                        call.error(format!(
                            "`{}` has no default: add a <ParameterMapping> for it",
                            parameter.name
                        ))
                    };
                    self.on_entry(&mut scope, parameter, default.ok_or_else(missing)?)
                }
            };
            env.bindings.push(binding);
        }
        self.fill(scope, class, method, env, call)
    }

    /// Puts several fragments into one scope, named after the first.
    pub fn gather(&mut self, fragments: Vec<Statement>) -> Statement {
        let name = match fragments.first() {
            Some(Statement::Scope(first)) => &first.name,
            _ => "",
        };
        let scope = self.empty_scope(name, ScopeKind::Named);
        Statement::Scope(Box::new(Scope {
            body: fragments,
            ..scope
        }))
    }

    pub(super) fn empty_scope(&mut self, name: &str, kind: ScopeKind) -> Scope {
        Scope {
            id: self.symbols.new_scope_id(),
            name: name.into(),
            kind,
            origin: self.origin.clone(),
            condition: None,
            changes: Vec::new(),
            arguments: Vec::new(),
            entry: Vec::new(),
            body: Vec::new(),
        }
    }

    fn on_entry(&mut self, scope: &mut Scope, open: &Declaration, value: Expression) -> Binding {
        let binding = self.bind(&open.name, open.of_type, true);
        scope.entry.push(Statement::Let(binding.clone(), value));
        binding
    }

    fn fill(
        &mut self,
        mut scope: Scope,
        class: &Class,
        method: &Method,
        mut env: Environment<'a>,
        site: &Element,
    ) -> Result<Statement> {
        self.spend(scope.entry.len(), site)?;
        scope.arguments = env.bindings.clone();
        let name = format!("{}.{}", class.name, method.name);
        let statements = method
            .element
            .elements()
            .filter(|element| element.name != "Parameter");
        scope.body = self.without_cycle(name, site, |this| this.block(statements, &mut env))?;
        Ok(Statement::Scope(Box::new(scope)))
    }

    fn find_method(
        &self,
        call: &Element,
        host: &Environment<'a>,
    ) -> Result<(&'a Class, &'a Method)> {
        let written: String = call.text("method")?.split_whitespace().collect();
        let inside =
            |text: &'_ str, prefix| Some(text.strip_prefix(prefix)?.strip_suffix(')')?.to_owned());
        let (class, method) = match (written.split_once('.'), host.class) {
            (Some((class, method)), _) => (class, method),
            (None, Some(class)) => (class.name.as_str(), written.as_str()),
            (None, None) => {
                return Err(call.wrong_value("method", "must be written as Class.Method"));
            }
        };
        let class = self.library.class_at(
            &inside(class, "ClassScope(").unwrap_or(class.to_owned()),
            call,
        )?;
        let method = match method {
            "ConsScope" | "ConsScope()" => CONSTRUCTOR.to_owned(),
            other => inside(other, "MethodScope(").unwrap_or(other.to_owned()),
        };
        let unknown = || {
            let nearest = suggest(&method, class.methods.iter().map(|method| &method.name));
            call.error(format!("{} has no method `{method}`{nearest}", class.name))
        };
        Ok((class, class.method(&method).ok_or_else(unknown)?))
    }

    /// A `Var` is shared with the host, so that the fragment can assign to it. A `value` is computed once.
    fn mapped_variable(
        &mut self,
        mapping: &Element,
        open: &Declaration,
        host: &Environment<'a>,
        scope: &mut Scope,
    ) -> Result<VariableId> {
        let variable = match (mapping.optional_child("Var")?, mapping.get("value")) {
            (Some(var), None) => self.host_variable(var, host)?,
            (None, Some(_)) => {
                let value = self.expression(mapping, "value", open.of_type, host)?;
                self.on_entry(scope, open, value).variable
            }
            _ => return Err(mapping.error("<ParameterMapping> needs either a <Var> or a `value`")),
        };
        match self.type_of(variable) {
            found if found == open.of_type => Ok(variable),
            found => Err(mapping.error(format!(
                "`{}` must be {}, but is mapped to {found}",
                open.name, open.of_type
            ))),
        }
    }

    fn host_variable(&mut self, var: &Element, host: &Environment<'a>) -> Result<VariableId> {
        var.allow(&["name", "scope"], &[])?;
        let name = var.text("name")?;
        let unknown = |kind: &str, known: Vec<&str>| {
            var.error(format!(
                "there is no {kind} `{name}` at this place{}",
                suggest(name, known)
            ))
        };
        match reach(var)? {
            None => self.variable(name, var, host),
            Some(Reach::Members) => self
                .member(name, host)?
                .ok_or_else(|| unknown("member", self.member_names(host))),
            Some(reach) => {
                let is_argument = reach == Reach::Arguments;
                let in_reach = || {
                    host.bindings
                        .iter()
                        .filter(|b| b.is_argument == is_argument && !b.name.is_empty())
                };
                let found = in_reach()
                    .rfind(|binding| &*binding.name == name)
                    .map(|binding| binding.variable);
                let kind = if is_argument { "argument" } else { "local" };
                found.ok_or_else(|| {
                    unknown(kind, in_reach().map(|binding| &*binding.name).collect())
                })
            }
        }
    }
}

fn is_parameter(open: &Declaration) -> bool {
    open.element.name == "Parameter"
}

/// The parameter or property of the fragment that a mapping binds.
fn open_variable<'c>(
    mapping: &Element,
    class: &'c Class,
    method: &'c Method,
) -> Result<&'c Declaration> {
    mapping.allow(&["name", "scope", "value"], &["Var"])?;
    let (name, reach) = (mapping.text("name")?, reach(mapping)?);
    let parameters = method
        .parameters
        .iter()
        .filter(|_| reach.is_none_or(|reach| reach == Reach::Arguments));
    let properties = class
        .properties
        .iter()
        .filter(|_| reach.is_none_or(|reach| reach == Reach::Members));
    let open = parameters.chain(properties);
    open.clone().find(|open| open.name == name).ok_or_else(|| {
        let nearest = suggest(name, open.map(|open| &open.name));
        mapping.error(format!(
            "{}.{} has no open variable `{name}`{nearest}",
            class.name, method.name
        ))
    })
}
