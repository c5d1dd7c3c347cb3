//! Compiles a mesh generator's statement tree ([`Woven`]) to bytecode ([`Tape`]). It folds
//! constants, removes dead code, and flattens the rest into ops. Neither optimisation ever changes
//! a mesh.

mod dead_code;
mod expressions;
mod fold;
mod statements;

use super::language::{Expression, Type, Value};
use super::program::{Binding, BindingKind, Statement, Woven, WovenProperty};
use super::run::{Tape, TapeInput};
use crate::error::{Error, Result, suggest};
use dead_code::{Purpose, remove_dead_code};
use expressions::TapeWriter;
use fold::{fold_constants, known_values};
use statements::write_program;
use std::sync::Arc;

impl Woven {
    /// Compiles the generator. `inputs` names the properties that each instance will supply, in
    /// order. The other properties keep their defaults, which are constant-folded.
    pub fn compile(&self, inputs: &[&str]) -> Result<Tape> {
        let variable_count = self.symbols.variables.len();
        let mut program = instance_program(self, inputs);
        fold_constants(&mut program, variable_count);
        let tape_for = |purpose, mut program| {
            remove_dead_code(&mut program, variable_count, purpose);
            flatten(self, &program, inputs)
        };

        let part_for = |purpose: Purpose| -> Result<Option<Arc<Tape>>> {
            if !purpose.is_needed_by(&program) {
                return Ok(None);
            }
            Ok(Some(tape_for(purpose, program.clone())?.into()))
        };
        let surveys = Tape {
            survey: part_for(Purpose::Survey)?,
            portal_survey: part_for(Purpose::PortalSurvey)?,
            ..Tape::empty(&self.name)
        };
        let interior = part_for(Purpose::Interior)?;

        let mut tape = tape_for(Purpose::Drawing, program)?;
        tape.interior = interior;
        tape.share_surveys(&surveys);
        Ok(tape)
    }

    /// Returns whether it has both an `Interior` and a `Hollow` for that to fill.
    pub fn has_interior(&self) -> bool {
        [Purpose::Interior, Purpose::PortalSurvey]
            .iter()
            .all(|purpose| purpose.is_needed_by(&self.methods))
    }

    /// Returns each property's default, or `None` where the default is not a constant. A material
    /// is returned as its index.
    pub fn constant_defaults(&self) -> Vec<Option<Value>> {
        let defaults = self.members().iter().map(assign_default).collect();
        let known = known_values(defaults, self.symbols.variables.len());

        let value = |member: &WovenProperty| match known[member.variable.0].as_ref()? {
            Expression::Constant(vector) if member.of_type == Type::Vector => {
                Some(Value::Vector(*vector))
            }
            Expression::Constant(number) => Some(Value::Number(number.x)),
            Expression::ConstantList(points) => Some(Value::Points(points.to_vec())),
            _ => None,
        };
        self.members().iter().map(value).collect()
    }
}

/// Returns every statement that runs for one instance: the defaults of the properties that are not
/// inputs, then the generator's constructor and its main method, `BuildMesh`.
pub fn instance_program(woven: &Woven, inputs: &[&str]) -> Vec<Statement> {
    woven
        .members()
        .iter()
        .filter(|member| !inputs.contains(&member.name.as_str()))
        .map(assign_default)
        .chain(woven.entry_points().cloned())
        .collect()
}

fn assign_default(member: &WovenProperty) -> Statement {
    let binding = Binding {
        name: member.name.as_str().into(),
        variable: member.variable,
        kind: BindingKind::Local,
    };
    Statement::Let(binding, member.default.clone())
}

/// Compiles `program` to a tape without optimising it. Its variables are those of `woven`.
pub fn flatten(woven: &Woven, program: &[Statement], inputs: &[&str]) -> Result<Tape> {
    let mut writer = TapeWriter::new(&woven.name, &woven.symbols.variables);
    write_program(&mut writer, program);

    for name in inputs {
        let Some(member) = woven.symbols.member(name) else {
            let nearest = suggest(name, woven.members().iter().map(|member| &member.name));
            let message = format!(
                "an instance sets `{name}`, but the generator has no such property{nearest}"
            );
            return Err(Error::invalid(&woven.name, message));
        };
        let slot = writer.existing_slot(member.variable);
        writer.tape.inputs.push(TapeInput {
            of_type: member.of_type,
            slot,
        });
    }
    Ok(writer.tape)
}
