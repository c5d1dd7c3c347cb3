//! Dead code elimination for mesh generators: removes every statement that no drawn primitive
//! depends on.
//!
//! A statement is live if it draws, writes a live variable, or holds a live statement. A variable
//! is live if a live statement reads it.

use crate::weave::language::VariableId;
use crate::weave::modelling::Step;
use crate::weave::program::Statement;

/// If the set of live variables is still growing after this many passes, all are kept.
const MAX_PASSES: usize = 8;

/// What a program is run for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// To find an instance's masses, hollows and chimneys, before anything is drawn.
    Survey,
    /// To find the doors and the windows of a hollow building, which depend on those.
    PortalSurvey,
    /// To draw all but the interior.
    Drawing,
    Interior,
}

impl Purpose {
    /// Returns whether a statement is wanted for its own sake.
    fn wants(self, statement: &Statement, is_in_interior: bool) -> bool {
        let step = match statement {
            Statement::Model { step, .. } => Some(step),
            _ => None,
        };
        let draws =
            matches!(statement, Statement::Draw(..)) || step.is_some_and(Step::affects_output);
        match self {
            Self::Interior => is_in_interior && draws,
            _ if is_in_interior => false,
            Self::Survey => matches!(step, Some(Step::Mass | Step::Hollow | Step::Flue)),
            Self::PortalSurvey => matches!(step, Some(Step::Portal | Step::Slot | Step::Opening)),
            Self::Drawing => draws,
        }
    }

    /// Returns whether a program needs a tape for this purpose.
    pub fn is_needed_by(self, program: &[Statement]) -> bool {
        let calls_for_it = |statement: &Statement| match self {
            Self::PortalSurvey => matches!(
                statement,
                Statement::Model {
                    step: Step::Hollow,
                    ..
                }
            ),
            _ => self.wants(statement, is_interior(statement)),
        };
        program.iter().any(|statement| {
            calls_for_it(statement) || statement.bodies().any(|body| self.is_needed_by(body))
        })
    }
}

fn is_interior(statement: &Statement) -> bool {
    matches!(
        statement,
        Statement::Model {
            step: Step::Interior(_),
            ..
        }
    )
}

pub fn remove_dead_code(program: &mut Vec<Statement>, variable_count: usize, purpose: Purpose) {
    let mut liveness = Liveness {
        is_live: vec![false; variable_count],
        has_grown: false,
        purpose,
        is_in_interior: false,
    };
    for _ in 0..MAX_PASSES {
        liveness.has_grown = false;
        liveness.mark_list(program);
        if !liveness.has_grown {
            liveness.sweep(program);
            return;
        }
    }
    liveness.is_live.fill(true);
    liveness.sweep(program);
}

/// The variables that are known to be live so far.
struct Liveness {
    /// Indexed by variable.
    is_live: Vec<bool>,
    /// Whether the current pass has found a new live variable.
    has_grown: bool,
    purpose: Purpose,
    /// Whether the statement at hand is an `Interior`, or inside one.
    is_in_interior: bool,
}

impl Liveness {
    /// Marks the variables that live statements read, and returns whether any statement is live.
    /// Walking backwards visits most reads before their writes, so few passes are needed.
    fn mark_list(&mut self, list: &mut [Statement]) -> bool {
        let mut has_live_statement = false;
        for statement in list.iter_mut().rev() {
            has_live_statement |= self.mark_statement(statement);
        }
        has_live_statement
    }

    fn mark_statement(&mut self, statement: &mut Statement) -> bool {
        let was_in_interior = self.is_in_interior;
        self.is_in_interior |= is_interior(statement);
        let mut is_live = self.is_live_by_itself(statement);
        for body in statement.bodies_mut().rev() {
            is_live |= self.mark_list(body);
        }
        self.is_in_interior = was_in_interior;

        if is_live {
            statement.visit_expressions(|expression| {
                expression.visit_variables(&mut |variable| self.mark_variable(variable));
            });
        }
        is_live
    }

    fn mark_variable(&mut self, variable: VariableId) {
        if !self.is_live[variable.0] {
            self.is_live[variable.0] = true;
            self.has_grown = true;
        }
    }

    /// Returns whether a statement is live regardless of its bodies.
    fn is_live_by_itself(&self, statement: &Statement) -> bool {
        match statement {
            Statement::Let(binding, _) => self.is_live[binding.variable.0],
            Statement::Set(variable, _) | Statement::Append(variable, _) => {
                self.is_live[variable.0]
            }
            _ => self.purpose.wants(statement, self.is_in_interior),
        }
    }

    /// Removes the dead statements, once marking has finished.
    fn sweep(&mut self, list: &mut Vec<Statement>) {
        let was_in_interior = self.is_in_interior;
        list.retain_mut(|statement| {
            self.is_in_interior |= is_interior(statement);
            let mut is_live = self.is_live_by_itself(statement);
            for body in statement.bodies_mut() {
                self.sweep(body);
                is_live |= !body.is_empty();
            }
            self.is_in_interior = was_in_interior;
            is_live
        });
    }
}
