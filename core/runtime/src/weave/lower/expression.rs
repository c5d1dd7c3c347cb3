//! Lowers the attributes of a statement that hold expressions, and resolves the names of variables.

use super::checker::{FRAME_EXTENTS, TypeChecker, TypedExpression};
use super::member::{find_member, member_names};
use super::{Environment, Lowering};
use crate::error::{Result, suggest};
use crate::weave::language::{Choice, Expression, RecordId, Syntax, Type, VariableId};
use crate::weave::library::{Argument, Declaration, SourceStatement};
use crate::xml::Element;
use std::sync::Arc;

/// A generator's size is limited, in statements. This much text counts as one statement.
const CHARACTERS_PER_STATEMENT: usize = 40;

/// What a place in the code needs. Where it needs an option of a choice, the option's name will do.
#[derive(Clone)]
pub struct Wanted {
    pub of_type: Type,
    pub choice: Option<Arc<Choice>>,
}

impl From<Type> for Wanted {
    fn from(of_type: Type) -> Self {
        Self {
            of_type,
            choice: None,
        }
    }
}

impl Wanted {
    /// Returns what a declaration holds. Fails if its choice or its record is not defined.
    pub fn of_declaration(lowering: &Lowering<'_>, declaration: &Declaration) -> Result<Self> {
        let library = lowering.library;
        let site = &declaration.element;
        let name = site.get("of").unwrap_or_default();
        let choice = declaration
            .choice
            .as_deref()
            .and_then(|name| library.choice(name));

        if declaration.choice.is_some() && choice.is_none() {
            let nearest = suggest(name, library.choices.iter().map(|choice| &choice.name));
            return Err(site.wrong_value("of", format!("is not a <Choice>{nearest}")));
        }
        if matches!(declaration.of_type, Type::Record(_) | Type::Records(_))
            && library.record(RecordId::of(name)).is_none()
        {
            let nearest = suggest(name, library.records.iter().map(|record| &record.name));
            return Err(site.wrong_value("of", format!("is not a <Record>{nearest}")));
        }
        Ok(Self {
            of_type: declaration.of_type,
            choice: choice.cloned(),
        })
    }

    pub fn of_variable(lowering: &Lowering<'_>, variable: VariableId) -> Self {
        Self {
            of_type: lowering.symbols.type_of(variable),
            choice: lowering.symbols.choices.get(&variable).cloned(),
        }
    }
}

/// An attribute that has been parsed.
#[derive(Clone, Copy)]
pub struct Formula<'f> {
    pub syntax: &'f Syntax,
    pub site: &'f Element,
    pub attribute: &'f str,
}

impl<'f> Formula<'f> {
    /// Returns a required attribute of a statement.
    pub fn of(source: &'f SourceStatement, attribute: &'f str) -> Result<Self> {
        source.site.text(attribute)?;
        let syntax = source
            .formula(attribute)
            .ok_or_else(|| source.site.wrong_value(attribute, "is not an expression"))?;
        Ok(Self {
            syntax,
            site: &source.site,
            attribute,
        })
    }

    fn checker<'c, 'a>(
        self,
        lowering: &'c mut Lowering<'a>,
        env: &'c Environment<'a>,
    ) -> Result<TypeChecker<'c, 'a>>
    where
        'f: 'c,
    {
        let length = self.site.get(self.attribute).map_or(0, str::len);
        lowering.count_statements(length / CHARACTERS_PER_STATEMENT, self.site)?;
        Ok(TypeChecker {
            lowering,
            env,
            element: self.site,
            attribute: self.attribute,
        })
    }

    /// Lowers it, whatever its type.
    pub fn lower_any<'a>(
        self,
        lowering: &mut Lowering<'a>,
        env: &Environment<'a>,
    ) -> Result<TypedExpression> {
        self.checker(lowering, env)?.check(self.syntax)
    }

    pub fn lower<'a>(
        self,
        lowering: &mut Lowering<'a>,
        wanted: &Wanted,
        env: &Environment<'a>,
    ) -> Result<Expression> {
        let found = self
            .checker(lowering, env)?
            .check_option_or_value(self.syntax, wanted.choice.as_ref())?;
        let is_empty_table =
            matches!(wanted.of_type, Type::Records(_)) && *self.syntax == Syntax::List(Vec::new());
        if found.of_type != wanted.of_type && !is_empty_table {
            let [wanted, found] =
                [wanted.of_type, found.of_type].map(|of_type| lowering.describe(of_type));
            return Err(self
                .site
                .wrong_value(self.attribute, format!("must be {wanted}, but is {found}")));
        }
        Ok(found.expression)
    }
}

/// Lowers a required attribute.
pub fn lower_expression<'a>(
    lowering: &mut Lowering<'a>,
    source: &SourceStatement,
    attribute: &str,
    wanted: impl Into<Wanted>,
    env: &Environment<'a>,
) -> Result<Expression> {
    Formula::of(source, attribute)?.lower(lowering, &wanted.into(), env)
}

/// Calls [`lower_expression`], or returns `None` if the attribute is absent.
pub fn lower_optional_expression<'a>(
    lowering: &mut Lowering<'a>,
    source: &SourceStatement,
    attribute: &str,
    wanted: Type,
    env: &Environment<'a>,
) -> Result<Option<Expression>> {
    if source.formula(attribute).is_none() {
        return Ok(None);
    }
    lower_expression(lowering, source, attribute, wanted, env).map(Some)
}

/// Lowers all the arguments of a shape or a modelling step, in the grammar's order.
pub fn lower_arguments<'a>(
    lowering: &mut Lowering<'a>,
    source: &SourceStatement,
    env: &Environment<'a>,
) -> Result<Vec<Expression>> {
    let mut arguments = Vec::with_capacity(source.rule.arguments.len());
    for &Argument {
        name,
        of_type,
        choice,
        default,
    } in source.rule.arguments
    {
        let of_type = of_type.unwrap_or(Type::Number);
        arguments.push(match default.filter(|_| source.formula(name).is_none()) {
            Some(_) if of_type.is_list() => Expression::zero(of_type),
            Some(default) => Expression::number(default),
            None => {
                let choice = choice
                    .and_then(|name| lowering.library.choice(name))
                    .cloned();
                lower_expression(lowering, source, name, Wanted { of_type, choice }, env)?
            }
        });
    }
    Ok(arguments)
}

/// Finds the innermost argument or local of this name, or else a property of the generator.
pub fn find_variable<'a>(
    lowering: &mut Lowering<'a>,
    name: &str,
    env: &Environment<'a>,
) -> Result<Option<VariableId>> {
    match env.bindings.iter().rfind(|binding| &*binding.name == name) {
        Some(binding) => Ok(Some(binding.variable)),
        None => find_member(lowering, name, env),
    }
}

/// Calls [`find_variable`]. If the name is unknown, the error points at `site`.
pub fn resolve_variable<'a>(
    lowering: &mut Lowering<'a>,
    name: &str,
    site: &Element,
    env: &Environment<'a>,
) -> Result<VariableId> {
    if let Some(variable) = find_variable(lowering, name, env)? {
        return Ok(variable);
    }
    if lowering
        .library
        .materials
        .iter()
        .any(|material| material.name == name)
    {
        return Err(site.error(format!(
            "`{name}` is not known here; the material is `@{name}`"
        )));
    }
    let known = env
        .named_bindings()
        .map(|binding| &*binding.name)
        .chain(member_names(lowering, env))
        .chain(FRAME_EXTENTS);
    // `Width` is a usual property, and a different value from the frame's `width`.
    let is_usual_property = FRAME_EXTENTS
        .iter()
        .any(|extent| extent.eq_ignore_ascii_case(name));
    let hint = if is_usual_property {
        format!(
            "; declare it as a <Property>, or write `{}` for the frame's",
            name.to_lowercase()
        )
    } else {
        suggest(name, known)
    };
    Err(site.error(format!("`{name}` is not known here{hint}")))
}
