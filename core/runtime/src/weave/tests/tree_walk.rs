//! A reference interpreter for mesh generators, which the bytecode interpreter is tested against.
//! It walks the statement tree directly, with no constant folding, registers or jumps.

use crate::geometry::{Key, Mesh};
use crate::weave::language::{Expression, RandomPer, VariableId, list_item};
use crate::weave::modelling::{Modeller, Step, StepCall};
use crate::weave::program::{FrameChange, Loop, Scope, Statement};
use crate::weave::run::LoopKind;
use crate::weave::shapes::Shape;
use crate::weave::{LocalFrame, PlacedPrimitive, ScopeId, Woven};
use glam::Vec3;
use std::collections::HashMap;

/// Runs a generator with its defaults, but with the property `Size` set to `size`.
pub fn walk(woven: &Woven, size: f32, seed: u32) -> Mesh {
    let instance_key = Key::new(seed.into());
    let mut walker = TreeWalker {
        variables: HashMap::new(),
        instance_key,
        modeller: Modeller::default(),
        is_surveying: true,
        mesh: Mesh::default(),
    };
    let context = WalkContext {
        frame: LocalFrame::standing_at(Vec3::ZERO, 0.0),
        loop_key: instance_key,
        scope: ScopeId::default(),
    };
    walker.modeller.begin(&context.frame, seed);

    for is_surveying in [true, false] {
        walker.is_surveying = is_surveying;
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
    modeller: Modeller,
    /// The first walk only marks the masses.
    is_surveying: bool,
    mesh: Mesh,
}

impl TreeWalker {
    fn evaluate(&mut self, expression: &Expression, context: WalkContext) -> Vec<Vec3> {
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
            Expression::Query(query, point) => {
                let point = self.value(point, context).into();
                self.modeller.answer(*query, point, &context.frame).into()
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
    fn value(&mut self, expression: &Expression, context: WalkContext) -> Vec3 {
        self.evaluate(expression, context)[0]
    }

    /// Evaluates up to three expressions, and pads the result with zeros.
    fn values(&mut self, expressions: &[Expression], context: WalkContext) -> [Vec3; 3] {
        let mut values = [Vec3::ZERO; 3];
        for (value, expression) in values.iter_mut().zip(expressions) {
            *value = self.value(expression, context);
        }
        values
    }

    fn holds(&mut self, condition: &Expression, context: WalkContext) -> bool {
        self.value(condition, context).x != 0.0
    }

    fn assign(&mut self, variable: VariableId, value: &Expression, context: WalkContext) {
        let value = self.evaluate(value, context);
        self.variables.insert(variable, value);
    }

    fn set_number(&mut self, variable: VariableId, number: f32) {
        self.variables.insert(variable, vec![Vec3::splat(number)]);
    }

    fn change_frame(&mut self, changes: &[FrameChange], mut context: WalkContext) -> WalkContext {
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
                let inside = self.change_frame(changes, context);
                self.block(body, inside);
            }
            Statement::Scope(scope) => self.scope(scope, context),
            Statement::Loop(repetition) => self.repetition(repetition, context),
            Statement::Draw(..) if self.is_surveying => {}
            Statement::Draw(shape, arguments) => self.draw(*shape, arguments, context),
            Statement::Model {
                step,
                arguments,
                body,
            } => {
                if let Some(inside) = self.model(step, arguments, context) {
                    self.block(body, inside);
                }
            }
        }
    }

    /// Runs a modelling step, and returns the context for its body if that is to run.
    fn model(
        &mut self,
        step: &Step,
        arguments: &[Expression],
        mut context: WalkContext,
    ) -> Option<WalkContext> {
        let is_unwanted = if self.is_surveying {
            *step == Step::Sample || !step.has_body() && *step != Step::Mass
        } else {
            *step == Step::Mass
        };
        if is_unwanted {
            return None;
        }
        let (lists, numbers) = arguments.split_at(usize::from(step.takes_list()));
        let list = lists
            .first()
            .map(|list| self.evaluate(list, context))
            .unwrap_or_default();
        let mut call = StepCall {
            step,
            list: &list,
            values: Default::default(),
            scope: context.scope,
        };
        for (value, argument) in call.values.iter_mut().zip(numbers) {
            *value = self.value(argument, context).into();
        }
        let runs_body = self
            .modeller
            .run(&call, &mut context.frame, &mut self.mesh)
            .ok()?;
        runs_body.then_some(context)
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
        let iterations = match kind {
            LoopKind::Faces(filter) => self.modeller.list_faces(&context.frame, filter),
            _ => 0..kind.iteration_count(&context.frame, number, &path),
        };
        let count = iterations.end - iterations.start;

        for index in 0..count {
            self.set_number(repetition.index.variable, index as f32);
            self.set_number(repetition.count.variable, count as f32);
            let mut inside = WalkContext {
                frame: kind.iteration_frame(context.frame, index, count, number, &path),
                loop_key: context.loop_key.with(index.into()),
                scope: context.scope,
            };
            if matches!(kind, LoopKind::Faces(_)) {
                self.modeller
                    .enter_face(iterations.start + index, &mut inside.frame);
            }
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
            wear: None,
            surface: None,
        };
        if primitive.is_valid() {
            self.modeller.hand_over(&primitive, &mut self.mesh);
        }
    }
}
