//! Runs tapes. It looks up no name, and once its buffers have grown it allocates nothing.

use super::{
    FRAME_SIZE, Frame, FrameChange, Ground, List, Looping, Op, Primitive, Sink, Slot, Tape,
};
use crate::error::{Error, Result};
use crate::geometry::Key;
use crate::weave::language::{Function, list_item};
use crate::weave::{Type, Value, limits};
use glam::{Vec3, Vec3A};

/// One use of a generator.
#[derive(Debug, Clone, Copy, Default)]
pub struct Instance<'a> {
    /// From the origin of the mesh being built.
    pub position: Vec3,
    /// Radians anticlockwise as seen from above. At 0 the front faces south.
    pub heading: f32,
    pub seed: u32,
    /// One for each input that the tape was compiled with.
    pub values: &'a [Value],
    pub ground: Option<Ground<'a>>,
}

#[derive(Debug, Default)]
pub struct Machine {
    slots: Vec<Vec3A>,
    lists: Vec<Vec<Vec3>>,
    saved_frames: Vec<Frame>,
    loops: Vec<RunningLoop>,
    /// What the last instance took.
    pub(crate) steps: usize,
}

#[derive(Debug)]
struct RunningLoop {
    kind: Looping,
    number: f32,
    path: List,
    counters: [Slot; 2],
    body: usize,
    turn: u32,
    turns: u32,
    outer_frame: Frame,
    outer_key: Key,
}

fn points<'a>(tape: &'a Tape, lists: &'a [Vec<Vec3>], list: List) -> &'a [Vec3] {
    match list {
        List::Constant(index) => &tape.constant_lists[index as usize],
        List::Variable(index) => &lists[index as usize],
    }
}

#[inline(always)]
fn publish(size: Vec3A, slots: &mut [Vec3A]) {
    let each = [size.x, size.y, size.z].map(Vec3A::splat);
    slots[FRAME_SIZE as usize..][..4].copy_from_slice(&[size, each[0], each[1], each[2]]);
}

#[inline(always)]
fn apply(function: Function, out: Slot, [a, b, c]: [Slot; 3], slots: &mut [Vec3A]) {
    slots[out as usize] =
        function.apply_wide(slots[a as usize], slots[b as usize], slots[c as usize]);
}

impl Machine {
    fn load(&mut self, tape: &Tape, values: &[Value]) -> Result<()> {
        self.slots.clone_from(&tape.slots);
        if self.lists.len() < tape.list_count as usize {
            self.lists.resize(tape.list_count as usize, Vec::new());
        }
        self.saved_frames.clear();
        self.loops.clear();
        let misfit =
            || Error::invalid(&tape.name, "an instance's values do not fit its properties");
        if values.len() != tape.inputs.len() {
            return Err(misfit());
        }
        for (&(of_type, slot), value) in tape.inputs.iter().zip(values) {
            let Some(slot) = slot.map(|slot| slot as usize) else {
                continue;
            };
            match (of_type, value) {
                (Type::Points, Value::Points(points)) => self.lists[slot].clone_from(points),
                (Type::Vector, Value::Vector(vector)) => self.slots[slot] = (*vector).into(),
                (Type::Number, Value::Number(number)) => self.slots[slot] = Vec3A::splat(*number),
                (Type::Boolean, Value::Number(number)) => {
                    self.slots[slot] = Vec3A::splat(f32::from(*number != 0.0))
                }
                _ => return Err(misfit()),
            }
        }
        Ok(())
    }

    pub fn run(
        &mut self,
        tape: &Tape,
        instance: &Instance<'_>,
        sink: &mut impl Sink,
    ) -> Result<()> {
        self.load(tape, instance.values)?;
        let Self {
            slots,
            lists,
            saved_frames,
            loops,
            ..
        } = self;
        let slots = &mut slots[..];
        let over = |limit: usize, what: &str, mend: &str| {
            Err(Error::invalid(
                &tape.name,
                format!("one instance passes the limit of {limit} {what}; {mend}"),
            ))
        };
        let ground = instance.ground.as_ref();
        let instance_key = Key::new(instance.seed.into());
        let (mut frame, mut loop_key) = (
            Frame::standing_at(instance.position, instance.heading),
            instance_key,
        );
        let (mut next, mut steps, mut triangles) = (0, 0, 0);
        while let Some(op) = tape.ops.get(next) {
            next += 1;
            match *op {
                Op::Apply {
                    function,
                    out,
                    operands,
                } => apply(function, out, operands, slots),
                Op::Add(out, [a, b, _]) => apply(Function::Add, out, [a, b, b], slots),
                Op::Subtract(out, [a, b, _]) => apply(Function::Subtract, out, [a, b, b], slots),
                Op::Multiply(out, [a, b, _]) => apply(Function::Multiply, out, [a, b, b], slots),
                Op::Divide(out, [a, b, _]) => apply(Function::Divide, out, [a, b, b], slots),
                Op::MultiplyAdd(out, [a, b, c]) => {
                    slots[out as usize] = slots[a as usize] * slots[b as usize] + slots[c as usize];
                }
                Op::Vector(out, operands) => apply(Function::Vector, out, operands, slots),
                Op::Copy { out, from } => slots[out as usize] = slots[from as usize],
                Op::Random {
                    out,
                    label,
                    per_loop,
                } => {
                    let key = if per_loop { loop_key } else { instance_key };
                    slots[out as usize] = Vec3A::splat(key.with(label).unit());
                }
                Op::Count { out, list } => {
                    slots[out as usize] = Vec3A::splat(points(tape, lists, list).len() as f32)
                }
                Op::Item { out, list, index } => {
                    slots[out as usize] =
                        list_item(points(tape, lists, list), slots[index as usize].x).into();
                }
                Op::CopyList { out, from } if from == List::Variable(out) => {}
                Op::CopyList { out, from } => {
                    let mut copy = std::mem::take(&mut lists[out as usize]);
                    points(tape, lists, from).clone_into(&mut copy);
                    steps += copy.len() / 8;
                    lists[out as usize] = copy;
                }
                Op::Append { list, .. } if lists[list as usize].len() >= limits::LIST_POINTS => {
                    return over(
                        limits::LIST_POINTS,
                        "points in a list",
                        "look for a loop that appends too often",
                    );
                }
                Op::Append { list, point } => {
                    lists[list as usize].push(slots[point as usize].into())
                }
                Op::Jump { to } => next = to as usize,
                Op::JumpOnLess {
                    left,
                    right,
                    when,
                    to,
                } => {
                    if (slots[left as usize].x < slots[right as usize].x) == when {
                        next = to as usize;
                    }
                }
                Op::JumpOnEqual {
                    left,
                    right,
                    when,
                    to,
                } => {
                    if (slots[left as usize] == slots[right as usize]) == when {
                        next = to as usize;
                    }
                }
                Op::RestoreFrame => {
                    frame = saved_frames.pop().unwrap_or(frame);
                    publish(frame.size, slots);
                }
                Op::Change {
                    kind,
                    saves,
                    first: [x, y, z],
                    others: [b, c],
                } => {
                    if saves {
                        saved_frames.push(frame);
                    }
                    let first = Vec3A::new(
                        slots[x as usize].x,
                        slots[y as usize].y,
                        slots[z as usize].z,
                    );
                    frame.change(kind, [first, slots[b as usize], slots[c as usize]], ground);
                    if !matches!(kind, FrameChange::Move | FrameChange::Material) {
                        publish(frame.size, slots);
                    }
                }
                Op::StartLoop {
                    kind,
                    number,
                    path,
                    counters,
                    end,
                } => {
                    let number = slots[number as usize].x;
                    let turns = kind.turns(&frame, number, points(tape, lists, path));
                    steps += points(tape, lists, path).len();
                    let (outer_frame, outer_key) = (frame, loop_key);
                    loops.push(RunningLoop {
                        kind,
                        number,
                        path,
                        counters,
                        body: next,
                        turn: 0,
                        turns,
                        outer_frame,
                        outer_key,
                    });
                    next = end as usize - 1;
                }
                Op::NextTurn => {
                    let Some(running) = loops.last_mut() else {
                        continue;
                    };
                    if running.turn == running.turns {
                        (frame, loop_key) = (running.outer_frame, running.outer_key);
                        loops.pop();
                        publish(frame.size, slots);
                        continue;
                    }
                    let RunningLoop {
                        kind,
                        number,
                        counters: [index, count],
                        turn,
                        turns,
                        ..
                    } = *running;
                    let path = points(tape, lists, running.path);
                    steps += next - running.body
                        + if kind == Looping::Along {
                            path.len()
                        } else {
                            0
                        };
                    if steps > limits::STEPS {
                        return over(
                            limits::STEPS,
                            "steps",
                            "look for a loop that turns too often",
                        );
                    }
                    frame = kind.frame_of_turn(running.outer_frame, turn, turns, number, path);
                    publish(frame.size, slots);
                    loop_key = running.outer_key.with(turn.into());
                    slots[index as usize] = Vec3A::splat(turn as f32);
                    slots[count as usize] = Vec3A::splat(turns as f32);
                    running.turn += 1;
                    next = running.body;
                }
                Op::Draw {
                    shape,
                    numbers: [first, second],
                    lists: [path, profile],
                    scope,
                } => {
                    let numbers = [slots[first as usize].x, slots[second as usize].x];
                    let lists = [points(tape, lists, path), points(tape, lists, profile)];
                    let primitive = Primitive {
                        shape,
                        frame: &frame,
                        numbers,
                        lists,
                        scope,
                        ground,
                    };
                    triangles += primitive.most_triangles();
                    if triangles > limits::TRIANGLES {
                        return over(
                            limits::TRIANGLES,
                            "triangles",
                            "draw fewer or simpler shapes",
                        );
                    }
                    if primitive.is_sound() {
                        sink.add(&primitive);
                    }
                }
            }
        }
        self.steps = steps + tape.ops.len();
        Ok(())
    }
}
