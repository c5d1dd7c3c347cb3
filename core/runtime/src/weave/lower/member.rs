//! Properties: finding the host's, and introducing those that it lacks.

use super::{Environment, Lowering};
use crate::error::Result;
use crate::weave::language::{Expression, VariableId};
use crate::weave::library::{Class, Declaration};
use crate::weave::program::Member;

impl<'a> Lowering<'a> {
    /// A fragment's property is what it was mapped to, or else the host's of that name, or else is introduced now.
    pub(super) fn member(
        &mut self,
        name: &str,
        env: &Environment<'a>,
    ) -> Result<Option<VariableId>> {
        if let Some((_, variable)) = env.mapped.iter().find(|(mapped, _)| mapped == name) {
            return Ok(Some(*variable));
        }
        match env.class {
            None => Ok(self.symbols.member(name).map(|member| member.variable)),
            Some(class) => class
                .property(name)
                .map(|property| self.adopt(property, class))
                .transpose(),
        }
    }

    pub(super) fn member_names(&self, env: &Environment<'a>) -> Vec<&str> {
        match env.class {
            None => self
                .symbols
                .members
                .iter()
                .map(|member| member.name.as_str())
                .collect(),
            Some(class) => class
                .properties
                .iter()
                .map(|property| property.name.as_str())
                .collect(),
        }
    }

    pub fn adopt(&mut self, property: &Declaration, class: &'a Class) -> Result<VariableId> {
        if let Some(index) = self.existing(property)? {
            let member = &mut self.symbols.members[index];
            if member.range.is_none() && member.unit.is_empty() {
                (member.range, member.unit) = (
                    property.range,
                    property.element.get("unit").unwrap_or_default().into(),
                );
            }
            return Ok(member.variable);
        }
        let env = Environment {
            class: Some(class),
            ..Environment::default()
        };
        let name = format!("{}.{}", class.name, property.name);
        let default = self.without_cycle(name, &property.element, |this| {
            this.default_of(property, &env)
        })?;
        self.add_member(property, default)
    }

    /// Adds a stage's property. If the host has it already, the stage's default and range replace the host's.
    pub fn introduce(&mut self, property: &Declaration) -> Result<()> {
        let default = self.default_of(property, &Environment::default())?;
        let Some(index) = self.existing(property)? else {
            return self.add_member(property, default).map(drop);
        };
        let member = &mut self.symbols.members[index];
        member.range = property.range.or(member.range);
        if property.element.get("default").is_none() {
            return Ok(());
        }
        member.default = default;

        // The new default may read later members: move this one, and all that depend on it, behind the rest.
        let (changed, mut dependents) = (member.variable, vec![member.variable]);
        let reads_any = |member: &Member, variables: &[VariableId]| {
            let mut found = false;
            member
                .default
                .each_variable(&mut |read| found |= variables.contains(&read));
            found
        };
        for member in &self.symbols.members[index + 1..] {
            if reads_any(member, &dependents) {
                dependents.push(member.variable);
            }
        }
        if reads_any(&self.symbols.members[index], &dependents) {
            return Err(property.element.error(format!(
                "the default of `{}` depends on itself",
                property.name
            )));
        }
        let later: Vec<_> = self.symbols.members[index + 1..]
            .iter()
            .map(|member| member.variable)
            .collect();
        if self
            .symbols
            .members
            .iter()
            .any(|member| member.variable == changed && reads_any(member, &later))
        {
            self.symbols
                .members
                .sort_by_key(|member| dependents.contains(&member.variable));
        }
        Ok(())
    }

    fn existing(&self, property: &Declaration) -> Result<Option<usize>> {
        let index = self
            .symbols
            .members
            .iter()
            .position(|member| member.name == property.name);
        match index.map(|index| self.symbols.members[index].of_type) {
            Some(host_type) if host_type != property.of_type => Err(property.element.error(format!(
                "`{}` is {} here, but {host_type} in {}; map it to something else, or rename it",
                property.name, property.of_type, self.host_class
            ))),
            _ => Ok(index),
        }
    }

    fn default_of(&mut self, property: &Declaration, env: &Environment<'a>) -> Result<Expression> {
        let default =
            self.optional_expression(&property.element, "default", property.of_type, env)?;
        Ok(default.unwrap_or_else(|| Expression::zero(property.of_type)))
    }

    fn add_member(&mut self, property: &Declaration, default: Expression) -> Result<VariableId> {
        // A member costs more than a statement, since members are searched by name.
        self.spend(25, &property.element)?;
        let variable = self.symbols.new_variable(property.of_type);
        let note = |attribute| {
            property
                .element
                .get(attribute)
                .unwrap_or_default()
                .to_owned()
        };
        self.symbols.members.push(Member {
            name: property.name.clone(),
            of_type: property.of_type,
            range: property.range,
            unit: note("unit"),
            description: note("description"),
            variable,
            default,
        });
        Ok(variable)
    }
}
