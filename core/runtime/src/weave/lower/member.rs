//! Collects a mesh generator's members while its XML is lowered to a syntax tree. A property is a
//! declaration in some class; a member is the generator's one variable for all properties of that
//! name. When inlined code uses a property of its own class, the matching member is added if it is
//! missing.

use super::expression::{Formula, Wanted};
use super::{Environment, Lowering};
use crate::error::Result;
use crate::weave::language::{Expression, VariableId};
use crate::weave::library::{Class, Declaration, read_formula};
use crate::weave::program::WovenProperty;

/// The cost of a member against the statement limit. It is high because lookup is a linear search.
const STATEMENTS_PER_MEMBER: usize = 25;

/// Returns the variable for the property `name`, if that property is in scope in `env`. A mapping
/// at the call takes priority over the generator's member of that name, which is added if missing.
pub fn find_member<'a>(
    lowering: &mut Lowering<'a>,
    name: &str,
    env: &Environment<'a>,
) -> Result<Option<VariableId>> {
    if let Some(mapped) = env
        .mapped_properties
        .iter()
        .find(|mapped| mapped.name == name)
    {
        return Ok(Some(mapped.variable));
    }
    let Some(class) = env.class else {
        return Ok(lowering.symbols.member(name).map(|member| member.variable));
    };
    match class.property(name) {
        Some(property) => adopt_property(lowering, property, class).map(Some),
        None => Ok(None),
    }
}

/// Returns the names that [`find_member`] would find, for suggestions.
pub fn member_names<'n>(lowering: &'n Lowering<'_>, env: &Environment<'n>) -> Vec<&'n str> {
    match env.class {
        Some(class) => class
            .properties
            .iter()
            .map(|property| property.name.as_str())
            .collect(),
        None => lowering
            .symbols
            .members
            .iter()
            .map(|member| member.name.as_str())
            .collect(),
    }
}

/// Adds a property of `class` to the generator, unless a member already has that name. Returns the
/// member's variable.
pub fn adopt_property<'a>(
    lowering: &mut Lowering<'a>,
    property: &Declaration,
    class: &'a Class,
) -> Result<VariableId> {
    if let Some(index) = existing_member(lowering, property)? {
        let member = &mut lowering.symbols.members[index];
        if member.range.is_none() && member.unit.is_empty() {
            member.range = property.range;
            member.unit = attribute_or_empty(property, "unit");
        }
        let variable = member.variable;
        lowering.note_choice(variable, Wanted::of_declaration(lowering, property)?.choice);
        return Ok(variable);
    }

    let qualified_name = format!("{}.{}", class.name, property.name);
    let default = lowering.without_cycle(qualified_name, &property.element, |lowering| {
        lower_default_or_zero(lowering, property, &Environment::of_class(class))
    })?;
    add_member(lowering, property, default)
}

/// Adds a property that a stage (a patch to the generator) declares in its `Introduction` element.
/// If the generator already has that member, the stage's default and range override the member's.
pub fn introduce_property(lowering: &mut Lowering<'_>, property: &Declaration) -> Result<()> {
    let default = lower_default_or_zero(lowering, property, &Environment::default())?;
    let Some(index) = existing_member(lowering, property)? else {
        add_member(lowering, property, default)?;
        return Ok(());
    };

    let members = &mut lowering.symbols.members;
    members[index].range = property.range.or(members[index].range);
    if property.element.get("default").is_none() {
        return Ok(());
    }
    members[index].default = default;

    let dependents = member_and_dependents(members, index);
    if members[index].default.reads_any(&dependents) {
        let message = format!("the default of `{}` depends on itself", property.name);
        return Err(property.element.error(message));
    }

    // Each member must come after the members that its default reads. If the new default reads a
    // later member, a stable sort moves this member and its dependents to the end.
    let later: Vec<VariableId> = members[index + 1..]
        .iter()
        .map(|member| member.variable)
        .collect();
    if members[index].default.reads_any(&later) {
        members.sort_by_key(|member| dependents.contains(&member.variable));
    }
    Ok(())
}

/// Returns the variables of `members[index]` and of every member whose default depends on it,
/// directly or indirectly.
fn member_and_dependents(members: &[WovenProperty], index: usize) -> Vec<VariableId> {
    let mut variables = vec![members[index].variable];
    for member in &members[index + 1..] {
        if member.default.reads_any(&variables) {
            variables.push(member.variable);
        }
    }
    variables
}

/// Returns the index of the member with the property's name. Fails if their types differ.
fn existing_member(lowering: &Lowering<'_>, property: &Declaration) -> Result<Option<usize>> {
    let members = &lowering.symbols.members;
    let Some(index) = members
        .iter()
        .position(|member| member.name == property.name)
    else {
        return Ok(None);
    };

    let host_type = members[index].of_type;
    if host_type != property.of_type {
        return Err(property.element.error(format!(
            "`{}` is {} here, but {host_type} in {}; map the property to another variable, or \
             rename the property",
            property.name, property.of_type, lowering.host_class
        )));
    }
    Ok(Some(index))
}

/// Lowers the default of a property or a parameter, if it declares a default.
pub fn lower_default<'a>(
    lowering: &mut Lowering<'a>,
    declaration: &Declaration,
    env: &Environment<'a>,
) -> Result<Option<Expression>> {
    let mut wanted = Wanted::of_declaration(lowering, declaration)?;
    let site = &declaration.element;
    if site.get("default").is_none() {
        return Ok(None);
    }
    // A stage that gives a choice a new default need not say again which choice it is.
    if wanted.choice.is_none()
        && site.name == "Property"
        && let Some(member) = lowering.symbols.member(&declaration.name)
    {
        wanted.choice = Wanted::of_variable(lowering, member.variable).choice;
    }
    let syntax = &read_formula(site, "default")?;
    Formula {
        syntax,
        site,
        attribute: "default",
    }
    .lower(lowering, &wanted, env)
    .map(Some)
}

pub fn lower_default_or_zero<'a>(
    lowering: &mut Lowering<'a>,
    declaration: &Declaration,
    env: &Environment<'a>,
) -> Result<Expression> {
    let default = lower_default(lowering, declaration, env)?;
    Ok(default.unwrap_or_else(|| Expression::zero(declaration.of_type)))
}

fn add_member(
    lowering: &mut Lowering<'_>,
    property: &Declaration,
    default: Expression,
) -> Result<VariableId> {
    lowering.count_statements(STATEMENTS_PER_MEMBER, &property.element)?;

    let variable = lowering.symbols.new_variable(property.of_type);
    lowering.note_choice(variable, Wanted::of_declaration(lowering, property)?.choice);
    lowering.symbols.members.push(WovenProperty {
        name: property.name.clone(),
        of_type: property.of_type,
        range: property.range,
        unit: attribute_or_empty(property, "unit"),
        description: attribute_or_empty(property, "description"),
        variable,
        default,
    });
    Ok(variable)
}

fn attribute_or_empty(property: &Declaration, attribute: &str) -> String {
    property
        .element
        .get(attribute)
        .unwrap_or_default()
        .to_owned()
}
