//! Constant folding for mesh generators: evaluates constant expressions at compile time, and
//! removes branches that can never run.
//!
//! Loops are never unrolled, since the random choices inside them are keyed by their indices.

use crate::weave::language::{Expression, Function, list_item};
use crate::weave::program::{Loop, Statement};
use crate::weave::run::LoopKind;
use std::mem;

/// Stopping after this many rounds is safe, since more rounds would only find more constants.
const MAX_ROUNDS: usize = 8;

/// Folds `program` in place. Removing the last assignment to a variable may make that variable a
/// constant, so folding repeats until the number of assigned variables stops changing.
pub fn fold_constants(program: &mut Vec<Statement>, variable_count: usize) {
    let mut previous_count = None;
    for _ in 0..MAX_ROUNDS {
        let mut folder = ConstantFolder::new(variable_count);
        mark_assigned(program, &mut folder.is_assigned);

        let assigned_count = folder
            .is_assigned
            .iter()
            .filter(|&&assigned| assigned)
            .count();
        if previous_count == Some(assigned_count) {
            break;
        }
        previous_count = Some(assigned_count);

        folder.fold_list(program);
    }
}

/// Folds `declarations`, which must contain no assignments. Returns, for each variable, the
/// constant or other variable that it is known to equal.
pub fn known_values(
    mut declarations: Vec<Statement>,
    variable_count: usize,
) -> Vec<Option<Expression>> {
    let mut folder = ConstantFolder::new(variable_count);
    folder.fold_list(&mut declarations);
    folder.replacements
}

fn mark_assigned(list: &[Statement], is_assigned: &mut [bool]) {
    for statement in list {
        if let Statement::Set(variable, _) | Statement::Append(variable, _) = statement {
            is_assigned[variable.0] = true;
        }
        for body in statement.bodies() {
            mark_assigned(body, is_assigned);
        }
    }
}

/// One round of folding. The first two lists are indexed by variable.
struct ConstantFolder {
    /// Whether anything changes the variable after its declaration.
    is_assigned: Vec<bool>,
    /// The constant or other variable that each variable is known to equal.
    replacements: Vec<Option<Expression>>,
    /// A stack of the folded operands of the expressions that are being visited.
    operands: Vec<Option<Expression>>,
}

impl ConstantFolder {
    fn new(variable_count: usize) -> Self {
        Self {
            is_assigned: vec![false; variable_count],
            replacements: vec![None; variable_count],
            operands: Vec::new(),
        }
    }

    fn fold_list(&mut self, list: &mut Vec<Statement>) {
        let unfolded = mem::replace(list, Vec::with_capacity(list.len()));
        for statement in unfolded {
            self.fold_statement(statement, list);
        }
    }

    /// Appends what remains of `statement` to `folded`.
    fn fold_statement(&mut self, mut statement: Statement, folded: &mut Vec<Statement>) {
        statement.visit_expressions(|expression| self.fold_expression(expression));

        match &mut statement {
            Statement::Let(binding, value)
                if !self.is_assigned[binding.variable.0] && self.never_changes(value) =>
            {
                self.replacements[binding.variable.0] = Some(value.clone());
            }
            Statement::If {
                condition,
                then,
                otherwise,
            } => {
                if let Some(holds) = constant_condition(condition) {
                    let taken = if holds { then } else { otherwise };
                    self.fold_list(taken);
                    folded.append(taken);
                    return;
                }
            }
            Statement::Scope(scope) => {
                match scope.condition.as_ref().and_then(constant_condition) {
                    Some(false) => return,
                    Some(true) => scope.condition = None,
                    None => {}
                }
            }
            Statement::Loop(repetition) if never_runs(repetition) => return,
            _ => {}
        }

        for body in statement.bodies_mut() {
            self.fold_list(body);
        }
        folded.push(statement);
    }

    /// Returns whether `value` is a constant, or a variable that is never reassigned.
    fn never_changes(&self, value: &Expression) -> bool {
        match value {
            Expression::Constant(_) | Expression::ConstantList(_) => true,
            Expression::Variable(other) => !self.is_assigned[other.0],
            _ => false,
        }
    }

    fn fold_expression(&mut self, expression: &mut Expression) {
        if let Some(folded) = self.folded(expression) {
            *expression = folded;
        }
    }

    /// Returns `None` if nothing in the expression can be folded, so that it stays shared.
    fn folded(&mut self, expression: &Expression) -> Option<Expression> {
        let operands = expression.operands();
        let first = self.operands.len();
        let mut has_changed = false;
        for operand in operands {
            let folded = self.folded(operand);
            has_changed |= folded.is_some();
            self.operands.push(folded);
        }

        let rebuilt = has_changed.then(|| {
            expression.with_operands(|index| {
                let folded = self.operands[first + index].take();
                folded.unwrap_or_else(|| operands[index].clone())
            })
        });
        self.operands.truncate(first);
        self.simplify(rebuilt.as_ref().unwrap_or(expression))
            .or(rebuilt)
    }

    /// Returns a simpler form of `expression`, if there is one. Its operands must already be
    /// folded.
    fn simplify(&self, expression: &Expression) -> Option<Expression> {
        match expression {
            Expression::Variable(variable) => self.replacements[variable.0].clone(),
            Expression::Apply(function, operands) => simplify_function(*function, operands),
            Expression::List(points) if are_constant(points) => {
                let points = points.iter().filter_map(Expression::as_constant).collect();
                Some(Expression::ConstantList(points))
            }
            Expression::Count(list) => match &**list {
                Expression::ConstantList(points) => Some(Expression::number(points.len() as f32)),
                _ => None,
            },
            Expression::Item(list_and_index) => match &**list_and_index {
                [
                    Expression::ConstantList(points),
                    Expression::Constant(index),
                ] => Some(Expression::Constant(list_item(points, index.x))),
                _ => None,
            },
            _ => None,
        }
    }
}

fn simplify_function(function: Function, operands: &[Expression]) -> Option<Expression> {
    if are_constant(operands) {
        let [a, b, c] = [0, 1, 2].map(|index| {
            operands
                .get(index)
                .and_then(Expression::as_constant)
                .unwrap_or_default()
        });
        return Some(Expression::Constant(function.apply(a, b, c)));
    }

    match (function, operands) {
        (Function::Select, [condition, if_true, if_false]) => {
            let chosen = if constant_condition(condition)? {
                if_true
            } else {
                if_false
            };
            Some(chosen.clone())
        }
        (Function::And | Function::Or, _) => {
            // One true operand decides an `or`, and one false operand an `and`.
            let deciding_value = function == Function::Or;
            operands
                .iter()
                .find(|operand| constant_condition(operand) == Some(deciding_value))
                .cloned()
        }
        _ => None,
    }
}

fn are_constant(expressions: &[Expression]) -> bool {
    expressions
        .iter()
        .all(|expression| expression.as_constant().is_some())
}

/// Returns the value of a condition, if it is a constant.
fn constant_condition(condition: &Expression) -> Option<bool> {
    condition.as_constant().map(|value| value.x != 0.0)
}

fn never_runs(repetition: &Loop) -> bool {
    repetition.kind == LoopKind::Count
        && repetition
            .number
            .as_constant()
            .is_some_and(|times| times.x < 1.0)
}
