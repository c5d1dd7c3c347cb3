//! A reference interpreter for mesh generators, which the bytecode interpreter is tested against.
//! It walks the statement tree directly, with no constant folding, registers or jumps.

use crate::geometry::{Key, Mesh};
use crate::weave::language::{Expression, RandomPer, VariableId, list_item};
use crate::weave::program::{FrameChange, Loop, Scope, Statement};
use crate::weave::shapes::Shape;
use crate::weave::{LocalFrame, PlacedPrimitive, ScopeId, Sink, Woven};
use glam::Vec3;
use std::collections::HashMap;

/// Runs a generator with its defaults, but with the property `Size` set to `size`.
pub fn walk(woven: &Woven, size: f32, seed: u32) -> Mesh {
    let instance_key = Key::new(seed.into());
    let mut walker = TreeWalker {
        variables: HashMap::new(),
        instance_key,
        mesh: Mesh::default(),
    };
    let context = WalkContext {
        frame: LocalFrame::standing_at(Vec3::ZERO, 0.0),
        loop_key: instance_key,
        scope: ScopeId::default(),
    };

    for member in woven.members() {
        if member.name == "Size" {
            walker.set_number(member.variable, size);
        } else {
            walker.assign(member.variable, &member.default, context);
        }
    }
    for method in woven.entry_points() {
        walker.statement(method, context);
    }
    walker.mesh
}

/// What a statement inherits from those around it.
#[derive(Clone, Copy)]
struct WalkContext {
    frame: LocalFrame,
    /// Seeds the random choices that differ between the iterations of a loop.
    loop_key: Key,
    scope: ScopeId,
}

struct TreeWalker {
    /// Every value is stored as a list. A number or a vector is a list with one entry.
    variables: HashMap<VariableId, Vec<Vec3>>,
    instance_key: Key,
    mesh: Mesh,
}

impl TreeWalker {
    fn evaluate(&self, expression: &Expression, context: WalkContext) -> Vec<Vec3> {
        let value = match expression {
            Expression::Variable(variable) => return self.variables[variable].clone(),
            Expression::ConstantList(points) => return points.to_vec(),
            Expression::List(points) => {
                return points
                    .iter()
                    .map(|point| self.value(point, context))
                    .collect();
            }
            Expression::Constant(value) => *value,
            Expression::FrameSize => context.frame.size.into(),
            Expression::Random { label, per } => {
                let key = match per {
                    RandomPer::Instance => self.instance_key,
                    RandomPer::Loop => context.loop_key,
                };
                Vec3::splat(key.with(*label).unit())
            }
            Expression::Apply(function, operands) => {
                let [a, b, c] = self.values(operands, context);
                function.apply(a, b, c)
            }
            Expression::Count(list) => Vec3::splat(self.evaluate(list, context).len() as f32),
            Expression::Item(list_and_index) => {
                let [list, index] = &**list_and_index;
                list_item(&self.evaluate(list, context), self.value(index, context).x)
            }
        };
        vec![value]
    }

    /// Evaluates an expression that is not a list.
    fn value(&self, expression: &Expression, context: WalkContext) -> Vec3 {
        self.evaluate(expression, context)[0]
    }

    /// Evaluates up to three expressions, and pads the result with zeros.
    fn values(&self, expressions: &[Expression], context: WalkContext) -> [Vec3; 3] {
        let mut values = [Vec3::ZERO; 3];
        for (value, expression) in values.iter_mut().zip(expressions) {
            *value = self.value(expression, context);
        }
        values
    }

    fn holds(&self, condition: &Expression, context: WalkContext) -> bool {
        self.value(condition, context).x != 0.0
    }

    fn assign(&mut self, variable: VariableId, value: &Expression, context: WalkContext) {
        self.variables
            .insert(variable, self.evaluate(value, context));
    }

    fn set_number(&mut self, variable: VariableId, number: f32) {
        self.variables.insert(variable, vec![Vec3::splat(number)]);
    }

    fn change_frame(&self, changes: &[FrameChange], mut context: WalkContext) -> WalkContext {
        for change in changes {
            let arguments = self.values(&change.arguments, context).map(Into::into);
            context.frame.change(change.kind, arguments, None);
        }
        context
    }

    fn block(&mut self, block: &[Statement], context: WalkContext) {
        for statement in block {
            self.statement(statement, context);
        }
    }

    fn statement(&mut self, statement: &Statement, context: WalkContext) {
        match statement {
            Statement::Let(binding, value) => self.assign(binding.variable, value, context),
            Statement::Set(variable, value) => self.assign(*variable, value, context),
            Statement::Append(variable, point) => {
                let point = self.value(point, context);
                self.variables.get_mut(variable).unwrap().push(point);
            }
            Statement::If {
                condition,
                then,
                otherwise,
            } => {
                let taken = if self.holds(condition, context) {
                    then
                } else {
                    otherwise
                };
                self.block(taken, context);
            }
            Statement::Frame { changes, body } => {
                self.block(body, self.change_frame(changes, context))
            }
            Statement::Scope(scope) => self.scope(scope, context),
            Statement::Loop(repetition) => self.repetition(repetition, context),
            Statement::Draw(shape, arguments) => self.draw(*shape, arguments, context),
        }
    }

    fn scope(&mut self, scope: &Scope, context: WalkContext) {
        if let Some(condition) = &scope.condition
            && !self.holds(condition, context)
        {
            return;
        }

        let inside = WalkContext {
            scope: scope.id,
            ..self.change_frame(&scope.changes, context)
        };
        self.block(&scope.entry, inside);
        self.block(&scope.body, inside);
    }

    fn repetition(&mut self, repetition: &Loop, context: WalkContext) {
        let kind = repetition.kind;
        let number = self.value(&repetition.number, context).x;
        let path = self.evaluate(&repetition.path, context);
        let count = kind.iteration_count(&context.frame, number, &path);

        for index in 0..count {
            self.set_number(repetition.index.variable, index as f32);
            self.set_number(repetition.count.variable, count as f32);
            let inside = WalkContext {
                frame: kind.iteration_frame(context.frame, index, count, number, &path),
                loop_key: context.loop_key.with(index.into()),
                scope: context.scope,
            };
            self.block(&repetition.body, inside);
        }
    }

    fn draw(&mut self, shape: Shape, arguments: &[Expression], context: WalkContext) {
        let (list_arguments, number_arguments) = arguments.split_at(shape.form.list_count());
        let mut lists = [Vec::new(), Vec::new()];
        for (list, argument) in lists.iter_mut().zip(list_arguments) {
            *list = self.evaluate(argument, context);
        }
        let [first, second, _] = self.values(number_arguments, context);

        let primitive = PlacedPrimitive {
            shape,
            frame: &context.frame,
            numbers: [first.x, second.x],
            lists: [&lists[0], &lists[1]],
            scope: context.scope,
            ground: None,
        };
        if primitive.is_valid() {
            self.mesh.add(&primitive);
        }
    }
}
