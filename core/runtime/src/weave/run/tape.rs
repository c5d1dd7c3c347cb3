use super::{FrameChange, Looping, Shape};
use crate::weave::language::Function;
use crate::weave::{ScopeId, Type};
use glam::{Vec3, Vec3A};
use std::sync::Arc;

pub type Slot = u32;

/// The machine keeps the frame's size in this slot, and its width, height and depth in the next three.
pub const FRAME_SIZE: Slot = 1;

/// A generator at one level, flat and ready to run. It holds no names.
#[derive(Debug, Clone, PartialEq)]
pub struct Tape {
    pub name: String,
    /// Whether the mesh depends on the land under it.
    pub reads_ground: bool,
    pub(in crate::weave) ops: Vec<Op>,
    /// What each slot holds at the start. Slot 0 is a zero that unused operands point at.
    pub(in crate::weave) slots: Vec<Vec3A>,
    pub(in crate::weave) constant_lists: Vec<Arc<[Vec3]>>,
    pub(in crate::weave) list_count: Slot,
    /// Where each of an instance's values goes. One that nothing reads at this level goes nowhere.
    pub(in crate::weave) inputs: Vec<(Type, Option<Slot>)>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum List {
    Constant(Slot),
    Variable(Slot),
}

impl List {
    pub const EMPTY: Self = Self::Constant(0);
}

// With a plain tag, which is quicker to jump on than one hidden in a niche.
#[derive(Debug, Clone, Copy, PartialEq)]
#[repr(u8)]
pub enum Op {
    Apply {
        function: Function,
        out: Slot,
        operands: [Slot; 3],
    },
    // The commonest functions have ops of their own, which saves a second jump.
    Add(Slot, [Slot; 3]),
    Subtract(Slot, [Slot; 3]),
    Multiply(Slot, [Slot; 3]),
    Divide(Slot, [Slot; 3]),
    Vector(Slot, [Slot; 3]),
    /// The product of the first two, plus the third.
    MultiplyAdd(Slot, [Slot; 3]),
    Copy {
        out: Slot,
        from: Slot,
    },
    Random {
        out: Slot,
        label: u64,
        per_loop: bool,
    },
    Count {
        out: Slot,
        list: List,
    },
    Item {
        out: Slot,
        list: List,
        index: Slot,
    },
    CopyList {
        out: Slot,
        from: List,
    },
    Append {
        list: Slot,
        point: Slot,
    },
    Jump {
        to: u32,
    },
    /// Jumps if the answer is `when`.
    JumpOnLess {
        left: Slot,
        right: Slot,
        when: bool,
        to: u32,
    },
    JumpOnEqual {
        left: Slot,
        right: Slot,
        when: bool,
        to: u32,
    },
    RestoreFrame,
    Change {
        kind: FrameChange,
        /// Whether the frame is first kept for a `RestoreFrame`.
        saves: bool,
        /// The slots that give the first argument's X, Y and Z, since it is usually put together for this op alone.
        first: [Slot; 3],
        others: [Slot; 2],
    },
    /// `counters` are the index and the count; `end` is just past the matching `NextTurn`.
    StartLoop {
        kind: Looping,
        number: Slot,
        path: List,
        counters: [Slot; 2],
        end: u32,
    },
    NextTurn,
    Draw {
        shape: Shape,
        numbers: [Slot; 2],
        lists: [List; 2],
        scope: ScopeId,
    },
}

impl Op {
    pub fn apply(function: Function, out: Slot, operands: [Slot; 3]) -> Self {
        match function {
            Function::Add => Self::Add(out, operands),
            Function::Subtract => Self::Subtract(out, operands),
            Function::Multiply => Self::Multiply(out, operands),
            Function::Divide => Self::Divide(out, operands),
            Function::Vector => Self::Vector(out, operands),
            _ => Self::Apply {
                function,
                out,
                operands,
            },
        }
    }
}

impl Tape {
    pub(in crate::weave) fn empty(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            reads_ground: false,
            ops: Vec::new(),
            slots: vec![Vec3A::ZERO, Vec3A::ONE, Vec3A::ONE, Vec3A::ONE, Vec3A::ONE],
            constant_lists: vec![Arc::new([])],
            list_count: 0,
            inputs: Vec::new(),
        }
    }

    #[cfg(test)]
    pub fn op_count(&self) -> usize {
        self.ops.len()
    }

    /// Whether anything at this level reads an instance's value at that place.
    #[cfg(test)]
    pub fn reads_input(&self, index: usize) -> bool {
        self.inputs
            .get(index)
            .is_some_and(|(_, slot)| slot.is_some())
    }
}
