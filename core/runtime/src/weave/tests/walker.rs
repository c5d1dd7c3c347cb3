//! The tape's oracle: walks the woven tree as it stands, with no folding, no slots and no jumps.

use super::*;
use crate::geometry::Key;
use crate::weave::language::{Expression, VariableId, list_item};
use crate::weave::program::{Change, Statement};
use crate::weave::run::Frame;
use glam::Vec3;
use std::collections::HashMap;

#[derive(Clone, Copy)]
struct Place {
    frame: Frame,
    loop_key: Key,
    scope: ScopeId,
}

struct Walker {
    /// Every value is a list; all but lists have one entry.
    values: HashMap<VariableId, Vec<Vec3>>,
    instance_key: Key,
    mesh: Mesh,
}

/// Runs with the property `Size` set.
pub fn walk(woven: &Woven, size: f32, seed: u32) -> Mesh {
    let instance_key = Key::new(seed.into());
    let mut walker = Walker {
        values: HashMap::new(),
        instance_key,
        mesh: Mesh::default(),
    };
    let place = Place {
        frame: Frame::standing_at(Vec3::ZERO, 0.0),
        loop_key: instance_key,
        scope: ScopeId(0),
    };
    for member in woven.members() {
        let value = if member.name == "Size" {
            vec![Vec3::splat(size)]
        } else {
            walker.list(&member.default, place)
        };
        walker.values.insert(member.variable, value);
    }
    woven
        .entry_points()
        .for_each(|method| walker.statement(method, place));
    walker.mesh
}

impl Walker {
    fn value(&self, expression: Option<&Expression>, place: Place) -> Vec3 {
        expression.map_or(Vec3::ZERO, |expression| self.list(expression, place)[0])
    }

    fn list(&self, expression: &Expression, place: Place) -> Vec<Vec3> {
        let operand = |index: usize| self.value(expression.operands().get(index), place);
        match expression {
            Expression::Constant(value) => vec![*value],
            Expression::ConstantList(points) => points.to_vec(),
            Expression::Variable(variable) => self.values[variable].clone(),
            Expression::FrameSize => vec![place.frame.size.into()],
            Expression::Random { label, per_loop } => {
                vec![Vec3::splat(
                    if *per_loop {
                        place.loop_key
                    } else {
                        self.instance_key
                    }
                    .with(*label)
                    .unit(),
                )]
            }
            Expression::Apply(function, _) => {
                vec![function.apply(operand(0), operand(1), operand(2))]
            }
            Expression::List(points) => (0..points.len()).map(operand).collect(),
            Expression::Count(list) => vec![Vec3::splat(self.list(list, place).len() as f32)],
            Expression::Item(pair) => vec![list_item(&self.list(&pair[0], place), operand(1).x)],
        }
    }

    fn changed(&self, changes: &[Change], mut place: Place) -> Place {
        for change in changes {
            let arguments =
                [0, 1, 2].map(|index| self.value(change.arguments.get(index), place).into());
            place.frame.change(change.kind, arguments, None);
        }
        place
    }

    fn block(&mut self, block: &[Statement], place: Place) {
        block
            .iter()
            .for_each(|statement| self.statement(statement, place));
    }

    fn statement(&mut self, statement: &Statement, place: Place) {
        let holds = |condition| self.value(Some(condition), place).x != 0.0;
        match statement {
            Statement::Let(binding, value) => {
                _ = self
                    .values
                    .insert(binding.variable, self.list(value, place))
            }
            Statement::Set(variable, value) => {
                _ = self.values.insert(*variable, self.list(value, place))
            }
            Statement::Append(variable, point) => {
                let point = self.value(Some(point), place);
                self.values.get_mut(variable).unwrap().push(point);
            }
            Statement::If {
                condition,
                then,
                otherwise,
            } => self.block(if holds(condition) { then } else { otherwise }, place),
            Statement::Frame { changes, body } => self.block(body, self.changed(changes, place)),
            Statement::Scope(scope) if scope.condition.as_ref().is_none_or(holds) => {
                let inside = Place {
                    scope: scope.id,
                    ..self.changed(&scope.changes, place)
                };
                self.block(&scope.entry, inside);
                self.block(&scope.body, inside);
            }
            Statement::Scope(_) => {}
            Statement::Loop(looped) => {
                let (number, path) = (
                    self.value(Some(&looped.number), place).x,
                    self.list(&looped.path, place),
                );
                let turns = looped.kind.turns(&place.frame, number, &path);
                for turn in 0..turns {
                    self.values.extend(
                        [
                            (looped.index.variable, turn),
                            (looped.count.variable, turns),
                        ]
                        .map(|(counter, value)| (counter, vec![Vec3::splat(value as f32)])),
                    );
                    let frame = looped
                        .kind
                        .frame_of_turn(place.frame, turn, turns, number, &path);
                    self.block(
                        &looped.body,
                        Place {
                            frame,
                            loop_key: place.loop_key.with(turn.into()),
                            ..place
                        },
                    );
                }
            }
            Statement::Draw(shape, arguments) => {
                let (lists, numbers) = arguments.split_at(shape.form.list_count());
                let lists = [0, 1].map(|index| {
                    lists
                        .get(index)
                        .map_or(Vec::new(), |list| self.list(list, place))
                });
                let numbers = [0, 1].map(|index| self.value(numbers.get(index), place).x);
                let primitive = Primitive {
                    shape: *shape,
                    frame: &place.frame,
                    numbers,
                    lists: [&lists[0], &lists[1]],
                    scope: place.scope,
                    ground: None,
                };
                if primitive.is_sound() {
                    self.mesh.add(&primitive);
                }
            }
        }
    }
}
