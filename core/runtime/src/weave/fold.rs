//! Partial evaluation: folds constants, then drops dead branches and whatever no drawn shape depends on.
//!
//! It never changes a mesh. Loops are kept as loops, since random choices inside them are keyed by their indices.

use super::language::{Expression, Function, Type, Value, VariableId, list_item};
use super::program::{Binding, Member, Statement, Woven};
use super::run::Looping;
use glam::Vec3;

/// Each round can only expose more constants, so stopping early is safe.
const MAX_ROUNDS: usize = 8;

/// What is run for one instance, as one list: the defaults of the members that are not inputs, then the entry points.
pub fn unfolded(woven: &Woven, inputs: &[&str]) -> Vec<Statement> {
    let defaults = woven
        .members()
        .iter()
        .filter(|member| !inputs.contains(&member.name.as_str()))
        .map(|member| {
            let binding = Binding {
                name: member.name.as_str().into(),
                variable: member.variable,
                is_argument: false,
            };
            Statement::Let(binding, member.default.clone())
        });
    defaults.chain(woven.entry_points().cloned()).collect()
}

pub fn fold(program: &mut Vec<Statement>, variable_count: usize) {
    let mut assignments = usize::MAX;
    for _ in 0..MAX_ROUNDS {
        let mut assigned = vec![false; variable_count];
        mark_assigned(program, &mut assigned);
        let count = assigned.iter().filter(|&&assigned| assigned).count();
        if std::mem::replace(&mut assignments, count) == count {
            break;
        }
        Folder {
            assigned,
            known: vec![None; variable_count],
        }
        .list(program);
    }
    let mut live = Liveness {
        variables: vec![false; variable_count],
        grew: true,
    };
    for _ in 0..MAX_ROUNDS {
        live.grew = false;
        live.mark(program, false);
        if !live.grew {
            live.mark(program, true);
            return;
        }
    }
}

impl Woven {
    /// For each member, its default if that folds to a constant. A material is given as its index.
    pub fn constant_defaults(&self) -> Vec<Option<Value>> {
        let count = self.symbols.variables.len();
        let mut folder = Folder {
            assigned: vec![false; count],
            known: vec![None; count],
        };
        folder.list(&mut unfolded(self, &[])[..self.members().len()].to_vec());
        let value = |member: &Member| match folder.known[member.variable.0].as_ref()? {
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

fn mark_assigned(list: &[Statement], assigned: &mut [bool]) {
    for statement in list {
        if let Statement::Set(variable, _) | Statement::Append(variable, _) = statement {
            assigned[variable.0] = true;
        }
        statement
            .bodies()
            .for_each(|body| mark_assigned(body, assigned));
    }
}

struct Folder {
    assigned: Vec<bool>,
    /// What each variable can be replaced by.
    known: Vec<Option<Expression>>,
}

fn constant(expression: &Expression) -> Option<Vec3> {
    if let Expression::Constant(value) = expression {
        Some(*value)
    } else {
        None
    }
}

fn truth(expression: &Expression) -> Option<bool> {
    constant(expression).map(|value| value.x != 0.0)
}

impl Folder {
    fn list(&mut self, list: &mut Vec<Statement>) {
        for mut statement in std::mem::replace(list, Vec::with_capacity(list.len())) {
            statement.each_expression(|expression| self.expression(expression));
            match &mut statement {
                Statement::Let(binding, value)
                    if !self.assigned[binding.variable.0] && self.is_fixed(value) =>
                {
                    self.known[binding.variable.0] = Some(value.clone());
                }
                Statement::If {
                    condition,
                    then,
                    otherwise,
                } if truth(condition).is_some() => {
                    let taken = if truth(condition) == Some(true) {
                        then
                    } else {
                        otherwise
                    };
                    self.list(taken);
                    list.append(taken);
                    continue;
                }
                Statement::Scope(scope) => match scope.condition.as_ref().and_then(truth) {
                    Some(false) => continue,
                    Some(true) => scope.condition = None,
                    None => {}
                },
                Statement::Loop(looped)
                    if looped.kind == Looping::Count
                        && constant(&looped.number).is_some_and(|times| times.x < 1.0) =>
                {
                    continue;
                }
                _ => {}
            }
            statement.bodies_mut().for_each(|body| self.list(body));
            list.push(statement);
        }
    }

    /// Whether the value is the same wherever a variable that holds it is in sight.
    fn is_fixed(&self, value: &Expression) -> bool {
        match value {
            Expression::Constant(_) | Expression::ConstantList(_) => true,
            Expression::Variable(other) => !self.assigned[other.0],
            _ => false,
        }
    }

    fn expression(&self, expression: &mut Expression) {
        expression
            .operands_mut()
            .iter_mut()
            .for_each(|operand| self.expression(operand));
        let is_constant = expression
            .operands()
            .iter()
            .all(|operand| constant(operand).is_some());
        let folded = match (&*expression, expression.operands(), is_constant) {
            (Expression::Variable(variable), ..) => self.known[variable.0].clone(),
            (Expression::List(_), points, true) => Some(Expression::ConstantList(
                points.iter().filter_map(constant).collect(),
            )),
            (Expression::Apply(function, _), values, true) => {
                let value = |index: usize| values.get(index).and_then(constant).unwrap_or_default();
                Some(Expression::Constant(function.apply(
                    value(0),
                    value(1),
                    value(2),
                )))
            }
            (Expression::Apply(Function::Select, _), [condition, yes, no], _) => {
                truth(condition).map(|holds| if holds { yes.clone() } else { no.clone() })
            }
            (Expression::Apply(function @ (Function::And | Function::Or), _), operands, _) => {
                let decisive = *function == Function::Or;
                operands
                    .iter()
                    .find(|operand| truth(operand) == Some(decisive))
                    .cloned()
            }
            (Expression::Count(_), [Expression::ConstantList(points)], _) => {
                Some(Expression::number(points.len() as f32))
            }
            (
                Expression::Item(_),
                [
                    Expression::ConstantList(points),
                    Expression::Constant(index),
                ],
                _,
            ) => Some(Expression::Constant(list_item(points, index.x))),
            _ => None,
        };
        if let Some(folded) = folded {
            *expression = folded;
        }
    }
}

struct Liveness {
    variables: Vec<bool>,
    grew: bool,
}

impl Liveness {
    /// Marks what the live statements read, and says whether there are any. Going backwards meets most reads first.
    fn mark(&mut self, list: &mut Vec<Statement>, drop_dead: bool) -> bool {
        if !drop_dead {
            return list.iter_mut().rev().fold(false, |any, statement| {
                self.statement(statement, false) | any
            });
        }
        // Nothing more can be marked by now, so the order is free.
        list.retain_mut(|statement| self.statement(statement, true));
        !list.is_empty()
    }

    fn statement(&mut self, statement: &mut Statement, drop_dead: bool) -> bool {
        let is_live = match statement {
            Statement::Draw(..) => true,
            Statement::Let(Binding { variable, .. }, _)
            | Statement::Set(variable, _)
            | Statement::Append(variable, _) => self.variables[variable.0],
            _ => statement
                .bodies_mut()
                .rev()
                .fold(false, |any, body| self.mark(body, drop_dead) | any),
        };
        if is_live && !drop_dead {
            statement.each_expression(|expression| {
                expression.each_variable(&mut |variable| self.read(variable))
            });
        }
        is_live
    }

    fn read(&mut self, variable: VariableId) {
        self.grew |= !std::mem::replace(&mut self.variables[variable.0], true);
    }
}
