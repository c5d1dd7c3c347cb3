//! Flattens a woven tree into a tape, giving every variable and intermediate value a numbered slot.

use super::fold::{fold, unfolded};
use super::language::{Expression, Function, Type, VariableId};
use super::program::{Change, ScopeId, Statement, Woven};
use super::run::{FRAME_SIZE, FrameChange, List, Op, Slot, Tape};
use crate::error::{Error, Result, suggest};
use glam::Vec3;
use std::collections::HashMap;

impl Woven {
    /// `inputs` names the properties that each instance will give, in order. The others keep their defaults, and are
    /// folded away.
    pub fn compile(&self, inputs: &[&str]) -> Result<Tape> {
        let mut program = unfolded(self, inputs);
        fold(&mut program, self.symbols.variables.len());
        self.compile_program(&program, inputs)
    }

    pub(super) fn compile_program(&self, program: &[Statement], inputs: &[&str]) -> Result<Tape> {
        let mut compiler = Compiler {
            tape: Tape::empty(&self.name),
            types: &self.symbols.variables,
            slots: vec![None; self.symbols.variables.len()],
            constants: HashMap::new(),
            scope: ScopeId::default(),
        };
        compiler.list(program, true);
        for name in inputs {
            let member = self.symbols.member(name).ok_or_else(|| {
                let known = self.members().iter().map(|member| &member.name);
                Error::invalid(
                    &self.name,
                    format!(
                        "its instances set `{name}`, which it lacks{}",
                        suggest(name, known)
                    ),
                )
            })?;
            compiler
                .tape
                .inputs
                .push((member.of_type, compiler.slots[member.variable.0]));
        }
        Ok(compiler.tape)
    }
}

/// Whether it takes more than one op, and so is worth jumping over.
fn is_costly(expression: &Expression) -> bool {
    expression
        .operands()
        .iter()
        .any(|operand| !matches!(operand, Expression::Constant(_) | Expression::Variable(_)))
}

struct Compiler<'a> {
    tape: Tape,
    types: &'a [Type],
    /// For a list, this is its place among the machine's lists.
    slots: Vec<Option<Slot>>,
    constants: HashMap<[u32; 3], Slot>,
    scope: ScopeId,
}

impl Compiler<'_> {
    fn new_slot(&mut self, value: Vec3) -> Slot {
        self.tape.slots.push(value.into());
        self.tape.slots.len() as Slot - 1
    }

    fn new_list(&mut self) -> Slot {
        self.tape.list_count += 1;
        self.tape.list_count - 1
    }

    fn variable(&mut self, variable: VariableId) -> Slot {
        if let Some(slot) = self.slots[variable.0] {
            return slot;
        }
        let slot = if self.types[variable.0] == Type::Points {
            self.new_list()
        } else {
            self.new_slot(Vec3::ZERO)
        };
        self.slots[variable.0] = Some(slot);
        slot
    }

    /// Returns the place of the op.
    fn emit(&mut self, op: Op) -> usize {
        self.tape.ops.push(op);
        self.tape.ops.len() - 1
    }

    /// Makes an earlier op jump to whatever comes next.
    fn land(&mut self, jump: usize) {
        let here = self.tape.ops.len() as u32;
        if let Op::Jump { to }
        | Op::JumpOnLess { to, .. }
        | Op::JumpOnEqual { to, .. }
        | Op::StartLoop { end: to, .. } = &mut self.tape.ops[jump]
        {
            *to = here;
        }
    }

    fn computed(&mut self, op: impl FnOnce(Slot) -> Op) -> Slot {
        let out = self.new_slot(Vec3::ZERO);
        self.emit(op(out));
        out
    }

    fn values(&mut self, expressions: &[Expression]) -> [Slot; 3] {
        std::array::from_fn(|index| {
            expressions
                .get(index)
                .map_or(0, |expression| self.value(expression))
        })
    }

    fn value(&mut self, expression: &Expression) -> Slot {
        match expression {
            Expression::Constant(value) => {
                let slots = &mut self.tape.slots;
                *self
                    .constants
                    .entry(value.to_array().map(f32::to_bits))
                    .or_insert_with(|| {
                        slots.push((*value).into());
                        slots.len() as Slot - 1
                    })
            }
            Expression::Variable(variable) => self.variable(*variable),
            Expression::FrameSize => FRAME_SIZE,
            Expression::Apply(axis @ (Function::X | Function::Y | Function::Z), of)
                if of[0] == Expression::FrameSize =>
            {
                FRAME_SIZE + 1 + *axis as Slot - Function::X as Slot
            }
            &Expression::Random { label, per_loop } => self.computed(|out| Op::Random {
                out,
                label,
                per_loop,
            }),
            Expression::Apply(Function::Select, operands)
                if operands[1..].iter().any(is_costly) =>
            {
                let (out, otherwise) = (self.new_slot(Vec3::ZERO), self.jumps(&operands[0], false));
                self.store(out, &operands[1]);
                let past = self.emit(Op::Jump { to: 0 });
                otherwise.into_iter().for_each(|jump| self.land(jump));
                self.store(out, &operands[2]);
                self.land(past);
                out
            }
            Expression::Apply(Function::And | Function::Or, operands)
                if is_costly(&operands[1]) =>
            {
                let [yes, no] = [1.0, 0.0].map(Expression::number);
                let out = self.new_slot(Vec3::ZERO);
                self.store(out, &no);
                let failures = self.jumps(expression, false);
                self.store(out, &yes);
                failures.into_iter().for_each(|jump| self.land(jump));
                out
            }
            Expression::Apply(function, operands) => {
                let out = self.new_slot(Vec3::ZERO);
                self.apply(out, *function, operands);
                out
            }
            Expression::Count(list) => {
                let list = self.points(list);
                self.computed(|out| Op::Count { out, list })
            }
            Expression::Item(_) => {
                let out = self.new_slot(Vec3::ZERO);
                self.store(out, expression);
                out
            }
            // Type checking keeps lists away from here.
            Expression::List(_) | Expression::ConstantList(_) => 0,
        }
    }

    fn is_list(&self, expression: &Expression) -> bool {
        match expression {
            Expression::Variable(variable) => self.types[variable.0] == Type::Points,
            other => matches!(other, Expression::List(_) | Expression::ConstantList(_)),
        }
    }

    fn points(&mut self, expression: &Expression) -> List {
        match expression {
            Expression::Variable(variable) => List::Variable(self.variable(*variable)),
            Expression::ConstantList(points) => {
                self.tape.constant_lists.push(points.clone());
                List::Constant(self.tape.constant_lists.len() as Slot - 1)
            }
            literal => {
                let list = self.new_list();
                self.emit(Op::CopyList {
                    out: list,
                    from: List::EMPTY,
                });
                for point in literal.operands() {
                    let point = self.value(point);
                    self.emit(Op::Append { list, point });
                }
                List::Variable(list)
            }
        }
    }

    /// `is_last` if the frame is set anew after it, and so need not be put back.
    fn list(&mut self, list: &[Statement], is_last: bool) {
        list.iter().zip(1..).for_each(|(statement, count)| {
            self.statement(statement, is_last && count == list.len())
        });
    }

    fn assign(&mut self, variable: VariableId, value: &Expression) {
        let out = self.variable(variable);
        if self.is_list(value) {
            let from = self.points(value);
            self.emit(Op::CopyList { out, from });
        } else {
            self.store(out, value);
        }
    }

    fn apply(&mut self, out: Slot, function: Function, operands: &[Expression]) {
        let op = match (function, operands) {
            (Function::Add, [Expression::Apply(Function::Multiply, factors), term])
            | (Function::Add, [term, Expression::Apply(Function::Multiply, factors)]) => {
                let [left, right, _] = self.values(factors);
                Op::MultiplyAdd(out, [left, right, self.value(term)])
            }
            _ => Op::apply(function, out, self.values(operands)),
        };
        self.emit(op);
    }

    fn store(&mut self, out: Slot, value: &Expression) {
        let op = match value {
            Expression::Apply(function, operands)
                if !matches!(function, Function::Select | Function::And | Function::Or) =>
            {
                return self.apply(out, *function, operands);
            }
            Expression::Item(pair) => Op::Item {
                out,
                list: self.points(&pair[0]),
                index: self.value(&pair[1]),
            },
            _ => Op::Copy {
                out,
                from: self.value(value),
            },
        };
        self.emit(op);
    }

    /// Returns the jumps that are taken when a condition is `when`. What cannot change that is not computed.
    fn jumps(&mut self, condition: &Expression, when: bool) -> Vec<usize> {
        match condition {
            Expression::Apply(Function::Not, operands) => self.jumps(&operands[0], !when),
            Expression::Apply(function @ (Function::And | Function::Or), operands) => {
                let decisive = *function == Function::Or;
                let (early, late) = (
                    self.jumps(&operands[0], decisive),
                    self.jumps(&operands[1], when),
                );
                if decisive == when {
                    return [early, late].concat();
                }
                early.into_iter().for_each(|jump| self.land(jump));
                late
            }
            Expression::Apply(function @ (Function::Less | Function::Equal), operands) => {
                let [left, right, _] = self.values(operands);
                vec![self.emit(match function {
                    Function::Less => Op::JumpOnLess {
                        left,
                        right,
                        when,
                        to: 0,
                    },
                    _ => Op::JumpOnEqual {
                        left,
                        right,
                        when,
                        to: 0,
                    },
                })]
            }
            _ => {
                let left = self.value(condition);
                vec![self.emit(Op::JumpOnEqual {
                    left,
                    right: 0,
                    when: !when,
                    to: 0,
                })]
            }
        }
    }

    fn in_frame(&mut self, changes: &[Change], [entry, body]: [&[Statement]; 2], is_last: bool) {
        let restores = !changes.is_empty() && !is_last;
        for (index, change) in changes.iter().enumerate() {
            self.tape.reads_ground |=
                matches!(change.kind, FrameChange::Stand | FrameChange::Follow);
            let first = match change.arguments.first() {
                Some(Expression::Apply(Function::Vector, numbers)) => self.values(numbers),
                whole => [whole.map_or(0, |whole| self.value(whole)); 3],
            };
            let [second, third, _] = self.values(change.arguments.get(1..).unwrap_or_default());
            self.emit(Op::Change {
                kind: change.kind,
                saves: restores && index == 0,
                first,
                others: [second, third],
            });
        }
        self.list(entry, false);
        self.list(body, is_last || restores);
        if restores {
            self.emit(Op::RestoreFrame);
        }
    }

    fn statement(&mut self, statement: &Statement, is_last: bool) {
        match statement {
            Statement::Let(binding, value) => self.assign(binding.variable, value),
            Statement::Set(variable, value) => self.assign(*variable, value),
            Statement::Append(variable, point) => {
                let op = Op::Append {
                    list: self.variable(*variable),
                    point: self.value(point),
                };
                self.emit(op);
            }
            Statement::If {
                condition,
                then,
                otherwise,
            } => {
                let mut skips = self.jumps(condition, false);
                self.list(then, is_last);
                if !otherwise.is_empty() {
                    let past_otherwise = self.emit(Op::Jump { to: 0 });
                    std::mem::replace(&mut skips, vec![past_otherwise])
                        .into_iter()
                        .for_each(|skip| self.land(skip));
                    self.list(otherwise, is_last);
                }
                skips.into_iter().for_each(|skip| self.land(skip));
            }
            Statement::Frame { changes, body } => self.in_frame(changes, [&[], body], is_last),
            Statement::Scope(scope) => {
                let skip = scope
                    .condition
                    .as_ref()
                    .map(|condition| self.jumps(condition, false));
                let outer = std::mem::replace(&mut self.scope, scope.id);
                self.in_frame(&scope.changes, [&scope.entry, &scope.body], is_last);
                self.scope = outer;
                skip.into_iter().flatten().for_each(|skip| self.land(skip));
            }
            Statement::Loop(looped) => {
                let (number, path) = (self.value(&looped.number), self.points(&looped.path));
                let counters = [looped.index.variable, looped.count.variable]
                    .map(|counter| self.variable(counter));
                let start = self.emit(Op::StartLoop {
                    kind: looped.kind,
                    number,
                    path,
                    counters,
                    end: 0,
                });
                self.list(&looped.body, true);
                self.emit(Op::NextTurn);
                self.land(start);
            }
            Statement::Draw(shape, arguments) => {
                self.tape.reads_ground |= shape.drape;
                let (lists, numbers) = arguments.split_at(shape.form.list_count());
                let lists = std::array::from_fn(|index| {
                    lists
                        .get(index)
                        .map_or(List::EMPTY, |list| self.points(list))
                });
                let [first, second, _] = self.values(numbers);
                self.emit(Op::Draw {
                    shape: *shape,
                    numbers: [first, second],
                    lists,
                    scope: self.scope,
                });
            }
        }
    }
}
