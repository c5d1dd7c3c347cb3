//! The inner loop of the interpreter for tapes, the bytecode of mesh generators. Ops read and write
//! slots (registers), change the frame (the box being drawn in), and pass primitives to a sink.
//!
//! This is the hottest code of the runtime. Every method of [`Execution`] is inlined into
//! [`execute`], so that the struct's fields can live in registers.

use super::buffers::{Buffers, RunningLoop};
use super::tape::BinaryOp;
use super::{
    ChangeFrameOp, DrawOp, FRAME_SIZE_SLOT, JumpOp, ListRef, LoopKind, Op, Slot, StartLoopOp, Tape,
};
use crate::geometry::Key;
use crate::weave::language::{Function, RandomPer, list_item};
use crate::weave::limits::{self, ExceededLimit};
use crate::weave::modelling::{Modeller, StepCall};
use crate::weave::shapes::{FrameChangeKind, GroundSampler, LocalFrame, PlacedPrimitive, Sink};
use glam::{Vec3, Vec3A};
use std::mem;

/// Copying this many points counts as one step.
const POINTS_COPIED_PER_STEP: usize = 8;

/// Runs a tape from `frame`, with buffers that are already loaded. Returns the steps taken.
#[inline(always)]
pub fn execute(
    tape: &Tape,
    buffers: &mut Buffers,
    mut frame: LocalFrame,
    seed: u32,
    ground: Option<&GroundSampler<'_>>,
    sink: &mut impl Sink,
) -> Result<usize, ExceededLimit> {
    let instance_key = Key::new(seed.into());
    let mut execution = Execution {
        tape,
        slots: &mut buffers.slots,
        lists: &mut buffers.lists,
        saved_frames: &mut buffers.saved_frames,
        loops: &mut buffers.loops,
        modeller: &mut buffers.modeller,
        frame: &mut frame,
        ground,
        instance_key,
        loop_key: instance_key,
        next_op: 0,
        steps: 0,
        triangles: 0,
    };

    while let Some(op) = tape.ops.get(execution.next_op) {
        execution.next_op += 1;
        execution.step(op, sink)?;
    }
    // Ops outside loops were not counted as they ran.
    Ok(execution.steps + execution.modeller.steps + tape.ops.len())
}

/// The state of one run.
struct Execution<'a> {
    tape: &'a Tape,
    slots: &'a mut [Vec3A],
    lists: &'a mut [Vec<Vec3>],
    saved_frames: &'a mut Vec<LocalFrame>,
    loops: &'a mut Vec<RunningLoop>,
    modeller: &'a mut Modeller,
    /// Kept outside this struct, since passing a field's address to a sink would force the whole
    /// struct out of registers.
    frame: &'a mut LocalFrame,
    ground: Option<&'a GroundSampler<'a>>,
    /// The hash from which per-instance random numbers are derived.
    instance_key: Key,
    /// `instance_key` hashed with the indices of the running loops, for per-iteration randomness.
    loop_key: Key,
    next_op: usize,
    /// The work done so far, for the step limit. Only loops and list copies are counted, since the
    /// tape's length bounds the rest.
    steps: usize,
    /// An upper bound on the triangles drawn so far.
    triangles: usize,
}

impl Execution<'_> {
    /// Executes one op. A number fills all three components of its slot, so `.x` reads it.
    #[inline(always)]
    fn step(&mut self, op: &Op, sink: &mut impl Sink) -> Result<(), ExceededLimit> {
        match *op {
            Op::Apply {
                function,
                out,
                operands,
            } => self.apply(function, out, operands),
            Op::Add(binary) => self.apply_binary(Function::Add, binary),
            Op::Subtract(binary) => self.apply_binary(Function::Subtract, binary),
            Op::Multiply(binary) => self.apply_binary(Function::Multiply, binary),
            Op::Divide(binary) => self.apply_binary(Function::Divide, binary),
            Op::Vector { out, components } => self.apply(Function::Vector, out, components),
            Op::MultiplyAdd { out, operands } => {
                let [a, b, c] = operands;
                self.set(out, self.get(a) * self.get(b) + self.get(c));
            }
            Op::Copy { out, from } => self.set(out, self.get(from)),
            Op::Random { out, label, per } => self.random(out, label, per),
            Op::Count { out, list } => self.set_number(out, self.points(list).len() as f32),
            Op::Item { out, list, index } => {
                let point = list_item(self.points(list), self.get(index).x);
                self.set(out, point.into());
            }
            Op::CopyList { out, from } => self.copy_list(out, from),
            Op::Append { list, point } => self.append(list, point)?,
            Op::Jump { target } => self.next_op = target as usize,
            Op::JumpOnLess(ref jump) => {
                self.jump_on(self.get(jump.left).x < self.get(jump.right).x, jump);
            }
            Op::JumpOnEqual(ref jump) => {
                self.jump_on(self.get(jump.left) == self.get(jump.right), jump);
            }
            Op::RestoreFrame => self.restore_frame(),
            Op::ChangeFrame(ref change) => self.change_frame(change),
            Op::StartLoop(ref start) => self.start_loop(start),
            Op::NextIteration => self.next_iteration()?,
            Op::Draw(ref draw) => self.draw(draw, sink)?,
            Op::Query { query, out, point } => {
                let answer = self.modeller.answer(query, self.get(point), self.frame);
                self.set(out, answer);
            }
            Op::Model { index, end } => self.model(index, end, sink)?,
        }
        Ok(())
    }

    #[inline(always)]
    fn get(&self, slot: Slot) -> Vec3A {
        self.slots[slot as usize]
    }

    #[inline(always)]
    fn set(&mut self, slot: Slot, value: Vec3A) {
        self.slots[slot as usize] = value;
    }

    #[inline(always)]
    fn set_number(&mut self, slot: Slot, number: f32) {
        self.set(slot, Vec3A::splat(number));
    }

    #[inline(always)]
    fn points(&self, list: ListRef) -> &[Vec3] {
        points(self.tape, self.lists, list)
    }

    #[inline(always)]
    fn apply(&mut self, function: Function, out: Slot, [a, b, c]: [Slot; 3]) {
        self.set(
            out,
            function.apply_simd(self.get(a), self.get(b), self.get(c)),
        );
    }

    #[inline(always)]
    fn apply_binary(&mut self, function: Function, BinaryOp { out, left, right }: BinaryOp) {
        self.set(
            out,
            function.apply_simd(self.get(left), self.get(right), Vec3A::ZERO),
        );
    }

    #[inline(always)]
    fn random(&mut self, out: Slot, label: u64, per: RandomPer) {
        let key = match per {
            RandomPer::Instance => self.instance_key,
            RandomPer::Loop => self.loop_key,
        };
        self.set_number(out, key.with(label).unit());
    }

    #[inline(always)]
    fn copy_list(&mut self, out: Slot, from: ListRef) {
        if from == ListRef::Variable(out) {
            return;
        }
        let mut copy = mem::take(&mut self.lists[out as usize]);
        self.points(from).clone_into(&mut copy);
        self.steps += copy.len() / POINTS_COPIED_PER_STEP;
        self.lists[out as usize] = copy;
    }

    #[inline(always)]
    fn append(&mut self, list: Slot, point: Slot) -> Result<(), ExceededLimit> {
        let point = self.get(point);
        let list = &mut self.lists[list as usize];
        if list.len() >= limits::LIST_POINTS {
            return Err(ExceededLimit::ListPoints);
        }
        list.push(point.into());
        Ok(())
    }

    #[inline(always)]
    fn jump_on(&mut self, comparison: bool, jump: &JumpOp) {
        if comparison == jump.when {
            self.next_op = jump.target as usize;
        }
    }

    /// Copies the frame's size into the slots that expressions read it from.
    #[inline(always)]
    fn store_frame_size(&mut self) {
        let size = self.frame.size;
        let values = [
            size,
            Vec3A::splat(size.x),
            Vec3A::splat(size.y),
            Vec3A::splat(size.z),
        ];
        self.slots[FRAME_SIZE_SLOT as usize..][..values.len()].copy_from_slice(&values);
    }

    #[inline(always)]
    fn restore_frame(&mut self) {
        if let Some(saved) = self.saved_frames.pop() {
            *self.frame = saved;
        }
        self.store_frame_size();
    }

    #[inline(always)]
    fn change_frame(&mut self, op: &ChangeFrameOp) {
        if op.saves_frame {
            self.saved_frames.push(*self.frame);
        }

        let [x, y, z] = op.first_argument;
        let [second, third] = op.other_arguments;
        // Each component has its own slot, which holds either a vector or a number in all lanes.
        let first = Vec3A::new(self.get(x).x, self.get(y).y, self.get(z).z);
        let arguments = [first, self.get(second), self.get(third)];
        self.frame.change(op.kind, arguments, self.ground);

        if !matches!(op.kind, FrameChangeKind::Move | FrameChangeKind::Material) {
            self.store_frame_size();
        }
    }

    #[inline(always)]
    fn start_loop(&mut self, op: &StartLoopOp) {
        let count_or_spacing = self.get(op.count_or_spacing).x;
        let path = points(self.tape, self.lists, op.path);
        let iterations = match op.kind {
            LoopKind::Faces(filter) => self.modeller.list_faces(self.frame, filter),
            LoopKind::Indoors(kind) => self.modeller.list_parts(kind, count_or_spacing),
            _ => 0..op.kind.iteration_count(self.frame, count_or_spacing, path),
        };
        self.steps += path.len();

        self.loops.push(RunningLoop {
            start: *op,
            count_or_spacing,
            body: self.next_op,
            next_index: 0,
            count: iterations.end - iterations.start,
            first_listed: iterations.start,
            outer_frame: *self.frame,
            outer_key: self.loop_key,
        });
        // Jump to the loop's `NextIteration`, which also sets up the first iteration.
        self.next_op = op.end as usize - 1;
    }

    #[inline(always)]
    fn next_iteration(&mut self) -> Result<(), ExceededLimit> {
        let Some(running) = self.loops.last_mut() else {
            return Ok(());
        };
        if running.next_index == running.count {
            *self.frame = running.outer_frame;
            self.loop_key = running.outer_key;
            self.loops.pop();
            self.store_frame_size();
            return Ok(());
        }

        let RunningLoop {
            start,
            count_or_spacing,
            next_index: index,
            count,
            ..
        } = *running;
        let path = points(self.tape, self.lists, start.path);
        // An iteration costs one step for each op in the loop's body.
        self.steps += self.next_op - running.body;
        if start.kind == LoopKind::Along {
            // Each iteration of an `Along` loop walks the path.
            self.steps += path.len();
        }
        if self.steps + self.modeller.steps > limits::STEPS {
            return Err(ExceededLimit::Steps);
        }

        *self.frame =
            start
                .kind
                .iteration_frame(running.outer_frame, index, count, count_or_spacing, path);
        let listed = running.first_listed + index;
        match start.kind {
            LoopKind::Faces(_) => self.modeller.enter_face(listed, self.frame),
            LoopKind::Indoors(_) => self.modeller.enter_part(listed, self.frame),
            _ => {}
        }
        self.loop_key = running.outer_key.with(index.into());
        self.next_op = running.body;
        running.next_index += 1;

        self.store_frame_size();
        self.set_number(start.index, index as f32);
        self.set_number(start.count, count as f32);
        Ok(())
    }

    #[inline(always)]
    fn model(&mut self, index: u32, end: u32, sink: &mut impl Sink) -> Result<(), ExceededLimit> {
        let op = &self.tape.models[index as usize];
        if op.step.has_body() {
            self.saved_frames.push(*self.frame);
        }
        let call = StepCall {
            step: &op.step,
            list: points(self.tape, self.lists, op.list),
            values: op.values.map(|slot| self.slots[slot as usize]),
            scope: op.scope,
        };
        if self.modeller.run(&call, self.frame, sink)? {
            self.store_frame_size();
        } else {
            self.next_op = end as usize;
        }
        Ok(())
    }

    #[inline(always)]
    fn draw(&mut self, op: &DrawOp, sink: &mut impl Sink) -> Result<(), ExceededLimit> {
        let primitive = PlacedPrimitive {
            shape: op.shape,
            frame: self.frame,
            numbers: [self.get(op.numbers[0]).x, self.get(op.numbers[1]).x],
            lists: [
                points(self.tape, self.lists, op.lists[0]),
                points(self.tape, self.lists, op.lists[1]),
            ],
            scope: op.scope,
            ground: self.ground,
            wear: None,
            surface: None,
        };

        self.triangles += primitive.max_triangles();
        if self.triangles + self.modeller.triangles > limits::TRIANGLES {
            return Err(ExceededLimit::Triangles);
        }
        if primitive.is_valid() {
            self.modeller.hand_over(&primitive, sink);
        }
        Ok(())
    }
}

#[inline(always)]
fn points<'a>(tape: &'a Tape, lists: &'a [Vec<Vec3>], list: ListRef) -> &'a [Vec3] {
    match list {
        ListRef::Constant(index) => &tape.constant_lists[index as usize],
        ListRef::Variable(index) => &lists[index as usize],
    }
}
