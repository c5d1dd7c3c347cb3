//! Compiles a mesh generator's expressions to ops on a tape (a flat list of bytecode), and
//! allocates a slot (a register) for every variable, constant and intermediate value.

use crate::weave::language::{Expression, Function, Type, VariableId};
use crate::weave::run::{
    FRAME_EXTENT_SLOTS, FRAME_SIZE_SLOT, JumpOp, ListRef, Op, Slot, Tape, ZERO_SLOT,
};
use glam::Vec3;
use std::array;
use std::collections::HashMap;

/// The placeholder target of a forward jump, until [`TapeWriter::patch`] sets the real target.
pub const UNPATCHED: u32 = 0;

/// The op index of a forward jump whose target is not yet known.
#[derive(Clone, Copy)]
pub struct PendingJump(usize);

/// A tape that is being written.
pub struct TapeWriter<'a> {
    pub tape: Tape,
    variable_types: &'a [Type],
    /// The slot of each variable, once it is used. A list variable's slot indexes the lists
    /// instead.
    variable_slots: Vec<Option<Slot>>,
    /// The slot of each constant, by its bits.
    constant_slots: HashMap<[u32; 3], Slot>,
}

impl<'a> TapeWriter<'a> {
    pub fn new(name: &str, variable_types: &'a [Type]) -> Self {
        Self {
            tape: Tape::empty(name),
            variable_types,
            variable_slots: vec![None; variable_types.len()],
            constant_slots: HashMap::new(),
        }
    }

    pub fn emit(&mut self, op: Op) {
        self.tape.ops.push(op);
    }

    /// Writes an op whose target is [`UNPATCHED`].
    pub fn emit_jump(&mut self, op: Op) -> PendingJump {
        self.emit(op);
        PendingJump(self.tape.ops.len() - 1)
    }

    /// Makes `jumps` go to whichever op is written next.
    pub fn patch(&mut self, jumps: &[PendingJump]) {
        let next_op = self.tape.ops.len() as u32;
        for jump in jumps {
            if let Some(target) = self.tape.ops[jump.0].target_mut() {
                *target = next_op;
            }
        }
    }

    fn new_slot(&mut self) -> Slot {
        self.tape.slots.push(Vec3::ZERO.into());
        self.tape.slots.len() as Slot - 1
    }

    fn new_list(&mut self) -> Slot {
        self.tape.list_count += 1;
        self.tape.list_count - 1
    }

    /// Returns a variable's slot, if any op uses it.
    pub fn existing_slot(&self, variable: VariableId) -> Option<Slot> {
        self.variable_slots[variable.0]
    }

    /// Returns a variable's slot, which is allocated on first use.
    pub fn variable_slot(&mut self, variable: VariableId) -> Slot {
        if let Some(slot) = self.existing_slot(variable) {
            return slot;
        }
        let slot = if self.variable_types[variable.0].is_list() {
            self.new_list()
        } else {
            self.new_slot()
        };
        self.variable_slots[variable.0] = Some(slot);
        slot
    }

    fn constant_slot(&mut self, value: Vec3) -> Slot {
        let slots = &mut self.tape.slots;
        let bits = value.to_array().map(f32::to_bits);
        *self.constant_slots.entry(bits).or_insert_with(|| {
            slots.push(value.into());
            slots.len() as Slot - 1
        })
    }

    /// Compiles up to three expressions in order, and returns their slots, padded with `ZERO_SLOT`.
    pub fn values(&mut self, expressions: &[Expression]) -> [Slot; 3] {
        array::from_fn(|index| match expressions.get(index) {
            Some(expression) => self.value(expression),
            None => ZERO_SLOT,
        })
    }

    /// Compiles an expression that is not a list, and returns the slot that holds the result.
    pub fn value(&mut self, expression: &Expression) -> Slot {
        match expression {
            Expression::Constant(value) => self.constant_slot(*value),
            Expression::Variable(variable) => self.variable_slot(*variable),
            Expression::FrameSize => FRAME_SIZE_SLOT,
            Expression::Apply(function, operands) => {
                self.function_value(expression, *function, operands)
            }
            &Expression::Random { label, per } => {
                let out = self.new_slot();
                self.emit(Op::Random { out, label, per });
                out
            }
            Expression::Count(list) => {
                let list = self.list(list);
                let out = self.new_slot();
                self.emit(Op::Count { out, list });
                out
            }
            Expression::Query(query, point) => {
                let point = self.value(point);
                let out = self.new_slot();
                self.emit(Op::Query {
                    query: *query,
                    out,
                    point,
                });
                out
            }
            Expression::Item(_) => {
                let out = self.new_slot();
                self.store(out, expression);
                out
            }
            // Unreachable: type checking allows no list here.
            Expression::List(_) | Expression::ConstantList(_) => ZERO_SLOT,
        }
    }

    /// Compiles `call`, which applies `function` to `operands`, and returns the result's slot.
    fn function_value(
        &mut self,
        call: &Expression,
        function: Function,
        operands: &[Expression],
    ) -> Slot {
        if let [Expression::FrameSize] = operands
            && let Some(axis) = Function::AXES.iter().position(|&axis| axis == function)
        {
            return FRAME_EXTENT_SLOTS[axis];
        }

        let out = self.new_slot();
        match (function, operands) {
            (Function::Select, [condition, if_true, if_false])
                if is_worth_skipping(if_true) || is_worth_skipping(if_false) =>
            {
                let to_false_branch = self.jump_if_false(condition);
                self.store(out, if_true);
                let to_end = self.emit_jump(Op::Jump { target: UNPATCHED });
                self.patch(&to_false_branch);
                self.store(out, if_false);
                self.patch(&[to_end]);
            }
            (Function::And | Function::Or, [_, second]) if is_worth_skipping(second) => {
                self.store(out, &Expression::number(0.0));
                let to_end = self.jump_if_false(call);
                self.store(out, &Expression::number(1.0));
                self.patch(&to_end);
            }
            _ => self.apply(out, function, operands),
        }
        out
    }

    /// Compiles an expression whose value is a list of points.
    pub fn list(&mut self, expression: &Expression) -> ListRef {
        match expression {
            Expression::Variable(variable) => ListRef::Variable(self.variable_slot(*variable)),
            Expression::ConstantList(points) => {
                self.tape.constant_lists.push(points.clone());
                ListRef::Constant(self.tape.constant_lists.len() as Slot - 1)
            }
            literal => {
                let list = self.new_list();
                self.emit(Op::CopyList {
                    out: list,
                    from: ListRef::EMPTY,
                });
                for point in literal.operands() {
                    let point = self.value(point);
                    self.emit(Op::Append { list, point });
                }
                ListRef::Variable(list)
            }
        }
    }

    /// Compiles an assignment of any type to a variable.
    pub fn assign(&mut self, variable: VariableId, value: &Expression) {
        let out = self.variable_slot(variable);
        if self.is_list(value) {
            let from = self.list(value);
            self.emit(Op::CopyList { out, from });
        } else {
            self.store(out, value);
        }
    }

    fn is_list(&self, expression: &Expression) -> bool {
        match expression {
            Expression::Variable(variable) => self.variable_types[variable.0].is_list(),
            Expression::List(_) | Expression::ConstantList(_) => true,
            _ => false,
        }
    }

    /// Compiles `value` so that the result is in `out`, avoiding a copy where possible.
    fn store(&mut self, out: Slot, value: &Expression) {
        match value {
            // `Select`, `And` and `Or` may need jumps, so `Self::value` compiles those.
            Expression::Apply(function, operands)
                if !matches!(function, Function::Select | Function::And | Function::Or) =>
            {
                self.apply(out, *function, operands);
            }
            Expression::Item(list_and_index) => {
                let [list, index] = &**list_and_index;
                let list = self.list(list);
                let index = self.value(index);
                self.emit(Op::Item { out, list, index });
            }
            _ => {
                let from = self.value(value);
                self.emit(Op::Copy { out, from });
            }
        }
    }

    /// Compiles all the operands and then the function. `a * b + c` becomes one op.
    fn apply(&mut self, out: Slot, function: Function, operands: &[Expression]) {
        let op = match (function, operands) {
            (Function::Add, [Expression::Apply(Function::Multiply, factors), term])
            | (Function::Add, [term, Expression::Apply(Function::Multiply, factors)]) => {
                let [left, right, _] = self.values(factors);
                let operands = [left, right, self.value(term)];
                Op::MultiplyAdd { out, operands }
            }
            _ => Op::apply(function, out, self.values(operands)),
        };
        self.emit(op);
    }

    /// Writes jumps that are taken if `condition` is false. The caller patches their target.
    pub fn jump_if_false(&mut self, condition: &Expression) -> Vec<PendingJump> {
        self.jump_if(condition, false)
    }

    /// Writes jumps that are taken if `condition` equals `when`. `and` and `or` short-circuit.
    fn jump_if(&mut self, condition: &Expression, when: bool) -> Vec<PendingJump> {
        let op = match condition {
            Expression::Apply(Function::Not, operands) => return self.jump_if(&operands[0], !when),
            Expression::Apply(function @ (Function::And | Function::Or), operands) => {
                return self.short_circuit(*function, operands, when);
            }
            Expression::Apply(Function::Less, operands) => {
                Op::JumpOnLess(self.comparison(operands, when))
            }
            Expression::Apply(Function::Equal, operands) => {
                Op::JumpOnEqual(self.comparison(operands, when))
            }
            // Any other condition is computed, and is false if it equals zero.
            _ => Op::JumpOnEqual(JumpOp {
                left: self.value(condition),
                right: ZERO_SLOT,
                when: !when,
                target: UNPATCHED,
            }),
        };
        vec![self.emit_jump(op)]
    }

    fn comparison(&mut self, operands: &[Expression], when: bool) -> JumpOp {
        let [left, right, _] = self.values(operands);
        JumpOp {
            left,
            right,
            when,
            target: UNPATCHED,
        }
    }

    /// Implements [`Self::jump_if`] for `and` and `or`.
    fn short_circuit(
        &mut self,
        function: Function,
        operands: &[Expression],
        when: bool,
    ) -> Vec<PendingJump> {
        // A true first operand decides an `or`, and a false one an `and`.
        let deciding_value = function == Function::Or;
        let decided_early = self.jump_if(&operands[0], deciding_value);
        let decided_late = self.jump_if(&operands[1], when);

        if deciding_value == when {
            [decided_early, decided_late].concat()
        } else {
            self.patch(&decided_early);
            decided_late
        }
    }
}

/// Returns whether an expression takes more than one op, so that a jump over it saves time.
fn is_worth_skipping(expression: &Expression) -> bool {
    expression
        .operands()
        .iter()
        .any(|operand| !matches!(operand, Expression::Constant(_) | Expression::Variable(_)))
}
