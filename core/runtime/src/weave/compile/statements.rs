//! Compiles a mesh generator's statements to bytecode ops. Conditions and loops become jumps, and
//! changes to the frame (the box being drawn in) are saved and restored only where necessary.

use super::expressions::{TapeWriter, UNPATCHED};
use crate::weave::language::{Expression, Function, ScopeId};
use crate::weave::modelling::Step;
use crate::weave::program::{FrameChange, Loop, Scope, Statement};
use crate::weave::run::{ChangeFrameOp, DrawOp, ListRef, ModelOp, Op, StartLoopOp, ZERO_SLOT};
use crate::weave::shapes::{Form, FrameChangeKind, Shape};
use std::{array, mem};

/// Appends the ops of a whole generator to `writer`.
pub fn write_program(writer: &mut TapeWriter<'_>, program: &[Statement]) {
    let mut compiler = StatementCompiler {
        writer,
        scope: ScopeId::default(),
    };
    compiler.statements(program, FrameAfter::Discarded);
}

/// Whether the frame is still needed after a statement, which must then undo its frame changes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum FrameAfter {
    /// The next statement uses the frame.
    Used,
    /// The frame is overwritten next, or the program ends.
    Discarded,
}

struct StatementCompiler<'a, 'w> {
    writer: &'a mut TapeWriter<'w>,
    /// The innermost scope (named group of statements) around the statement being compiled.
    scope: ScopeId,
}

impl StatementCompiler<'_, '_> {
    fn statements(&mut self, statements: &[Statement], frame_after: FrameAfter) {
        let Some((last, others)) = statements.split_last() else {
            return;
        };
        for statement in others {
            self.statement(statement, FrameAfter::Used);
        }
        self.statement(last, frame_after);
    }

    fn statement(&mut self, statement: &Statement, frame_after: FrameAfter) {
        match statement {
            Statement::Let(binding, value) => self.writer.assign(binding.variable, value),
            Statement::Set(variable, value) => self.writer.assign(*variable, value),
            Statement::Append(variable, point) => {
                let list = self.writer.variable_slot(*variable);
                let point = self.writer.value(point);
                self.writer.emit(Op::Append { list, point });
            }
            Statement::If {
                condition,
                then,
                otherwise,
            } => {
                self.branch(condition, then, otherwise, frame_after);
            }
            Statement::Frame { changes, body } => self.in_frame(changes, &[], body, frame_after),
            Statement::Scope(scope) => self.scope(scope, frame_after),
            Statement::Loop(repetition) => self.compile_loop(repetition),
            Statement::Draw(shape, arguments) => self.draw(*shape, arguments),
            Statement::Model {
                step,
                arguments,
                body,
            } => self.model(step, arguments, body),
        }
    }

    fn branch(
        &mut self,
        condition: &Expression,
        then: &[Statement],
        otherwise: &[Statement],
        frame_after: FrameAfter,
    ) {
        let past_then = self.writer.jump_if_false(condition);
        self.statements(then, frame_after);
        if otherwise.is_empty() {
            self.writer.patch(&past_then);
            return;
        }

        let past_otherwise = self.writer.emit_jump(Op::Jump { target: UNPATCHED });
        self.writer.patch(&past_then);
        self.statements(otherwise, frame_after);
        self.writer.patch(&[past_otherwise]);
    }

    fn scope(&mut self, scope: &Scope, frame_after: FrameAfter) {
        let past_scope = match &scope.condition {
            Some(condition) => self.writer.jump_if_false(condition),
            None => Vec::new(),
        };

        let outer_scope = mem::replace(&mut self.scope, scope.id);
        self.in_frame(&scope.changes, &scope.entry, &scope.body, frame_after);
        self.scope = outer_scope;

        self.writer.patch(&past_scope);
    }

    /// Applies `changes` to the frame, then compiles `entry` (which sets a scope's arguments) and
    /// `body`.
    fn in_frame(
        &mut self,
        changes: &[FrameChange],
        entry: &[Statement],
        body: &[Statement],
        frame_after: FrameAfter,
    ) {
        let must_restore = !changes.is_empty() && frame_after == FrameAfter::Used;
        for (index, change) in changes.iter().enumerate() {
            let saves_frame = must_restore && index == 0;
            self.change_frame(change, saves_frame);
        }

        self.statements(entry, FrameAfter::Used);
        if must_restore {
            self.statements(body, FrameAfter::Discarded);
            self.writer.emit(Op::RestoreFrame);
        } else {
            self.statements(body, frame_after);
        }
    }

    fn change_frame(&mut self, change: &FrameChange, saves_frame: bool) {
        if matches!(
            change.kind,
            FrameChangeKind::Stand | FrameChangeKind::Follow
        ) {
            self.writer.tape.reads_ground = true;
        }

        // The op reads X, Y and Z of its first argument from three slots (registers). A vector
        // literal needs no op to assemble it, and any other value gives all three from one slot.
        let first_argument = match change.arguments.first() {
            Some(Expression::Apply(Function::Vector, components)) => self.writer.values(components),
            Some(whole) => [self.writer.value(whole); 3],
            None => [ZERO_SLOT; 3],
        };
        let [second, third, _] = self
            .writer
            .values(change.arguments.get(1..).unwrap_or_default());

        self.writer.emit(Op::ChangeFrame(ChangeFrameOp {
            kind: change.kind,
            saves_frame,
            first_argument,
            other_arguments: [second, third],
        }));
    }

    fn compile_loop(&mut self, repetition: &Loop) {
        let start = StartLoopOp {
            kind: repetition.kind,
            count_or_spacing: self.writer.value(&repetition.number),
            path: self.writer.list(&repetition.path),
            index: self.writer.variable_slot(repetition.index.variable),
            count: self.writer.variable_slot(repetition.count.variable),
            end: UNPATCHED,
        };
        let past_loop = self.writer.emit_jump(Op::StartLoop(start));

        // `NextIteration` sets the frame, whether it repeats the body or leaves the loop.
        self.statements(&repetition.body, FrameAfter::Discarded);
        self.writer.emit(Op::NextIteration);
        self.writer.patch(&[past_loop]);
    }

    fn model(&mut self, step: &Step, arguments: &[Expression], body: &[Statement]) {
        let (lists, values) = arguments.split_at(usize::from(step.takes_list()));
        let model = ModelOp {
            step: step.clone(),
            list: lists
                .first()
                .map_or(ListRef::EMPTY, |list| self.writer.list(list)),
            values: array::from_fn(|index| {
                values
                    .get(index)
                    .map_or(ZERO_SLOT, |value| self.writer.value(value))
            }),
            scope: self.scope,
        };
        let index = self.writer.tape.models.len() as u32;
        self.writer.tape.models.push(model);

        let past_body = self.writer.emit_jump(Op::Model {
            index,
            end: UNPATCHED,
        });
        self.statements(body, FrameAfter::Discarded);
        self.writer.patch(&[past_body]);
        if step.has_body() {
            self.writer.emit(Op::RestoreFrame);
        }
    }

    fn draw(&mut self, shape: Shape, arguments: &[Expression]) {
        self.writer.tape.reads_ground |= shape.drape || shape.form == Form::Drape;

        // A primitive's arguments are its lists of points, if any, and then its numbers.
        let (lists, numbers) = arguments.split_at(shape.form.list_count());
        let lists = array::from_fn(|index| match lists.get(index) {
            Some(list) => self.writer.list(list),
            None => ListRef::EMPTY,
        });
        let [first, second, _] = self.writer.values(numbers);

        self.writer.emit(Op::Draw(DrawOp {
            shape,
            numbers: [first, second],
            lists,
            scope: self.scope,
        }));
    }
}
