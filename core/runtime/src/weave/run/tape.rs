//! The bytecode of a compiled mesh generator. A tape is a flat list of ops that read and write
//! numbered slots (registers), and that draw primitives in the current frame, an oriented box.

use super::LoopKind;
use crate::weave::language::{Function, Query, RandomPer, ScopeId, Type};
use crate::weave::modelling::{MAX_STEP_VALUES, Step};
use crate::weave::shapes::{Form, FrameChangeKind, Shape};
use glam::{Vec3, Vec3A};
use std::sync::Arc;

/// The index of one of the interpreter's registers. Values and lists are numbered separately.
pub type Slot = u32;

/// Always holds zero. Operands that an op does not use point here.
pub const ZERO_SLOT: Slot = 0;
/// The interpreter keeps the current frame's size here, as a vector.
pub const FRAME_SIZE_SLOT: Slot = 1;
/// The interpreter keeps the current frame's width, height and depth here, as numbers.
pub const FRAME_EXTENT_SLOTS: [Slot; 3] = [2, 3, 4];

/// A generator at one level of detail, ready to run. Running it looks up no names.
#[derive(Debug, Clone, PartialEq)]
pub struct Tape {
    /// The generator's name, for error messages.
    pub name: String,
    /// Whether the mesh depends on the terrain under it.
    pub reads_ground: bool,
    pub(in crate::weave) ops: Vec<Op>,
    /// What each slot holds at the start. Constants are stored here.
    pub(in crate::weave) slots: Vec<Vec3A>,
    pub(in crate::weave) constant_lists: Vec<Arc<[Vec3]>>,
    /// How many list variables the interpreter needs.
    pub(in crate::weave) list_count: Slot,
    /// One entry for each property value that an instance supplies.
    pub(in crate::weave) inputs: Vec<TapeInput>,
    /// The modelling steps, which are too large to be ops.
    pub(in crate::weave) models: Vec<ModelOp>,
    /// Runs first, and only marks the instance's masses, so that any wall can ask about them all.
    pub(in crate::weave) survey: Option<Arc<Tape>>,
    /// For a building that is hollow, runs next, and only marks its doors and windows.
    pub(in crate::weave) portal_survey: Option<Arc<Tape>>,
    /// Draws what its `Interior` statement holds, which this tape leaves out.
    pub interior: Option<Arc<Tape>>,
}

/// Where one of an instance's values is loaded.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TapeInput {
    pub of_type: Type,
    /// `None` if the code at this level of detail never reads the value.
    pub slot: Option<Slot>,
}

/// Where a list of points is found.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum ListRef {
    /// An index into the tape's constant lists.
    Constant(Slot),
    /// An index into the interpreter's list variables.
    Variable(Slot),
}

impl ListRef {
    /// Every tape's first constant list is empty.
    pub const EMPTY: Self = Self::Constant(0);
}

/// One instruction. `out` is the slot that it writes, and a jump's target is the index of an op.
// `repr(u8)` gives it a plain tag, which is quicker to dispatch on than one hidden in a niche.
#[derive(Debug, Clone, Copy, PartialEq)]
#[repr(u8)]
pub enum Op {
    Apply {
        function: Function,
        out: Slot,
        operands: [Slot; 3],
    },
    // The commonest functions have ops of their own, which saves a second dispatch.
    Add(BinaryOp),
    Subtract(BinaryOp),
    Multiply(BinaryOp),
    Divide(BinaryOp),
    Vector {
        out: Slot,
        components: [Slot; 3],
    },
    /// The product of the first two operands, plus the third.
    MultiplyAdd {
        out: Slot,
        operands: [Slot; 3],
    },
    Copy {
        out: Slot,
        from: Slot,
    },
    Random {
        out: Slot,
        /// Mixed into the seed, so that different labels give independent numbers.
        label: u64,
        per: RandomPer,
    },
    /// Takes the length of a list.
    Count {
        out: Slot,
        list: ListRef,
    },
    /// Takes one point of a list.
    Item {
        out: Slot,
        list: ListRef,
        index: Slot,
    },
    CopyList {
        out: Slot,
        from: ListRef,
    },
    Append {
        list: Slot,
        point: Slot,
    },
    Jump {
        target: u32,
    },
    JumpOnLess(JumpOp),
    JumpOnEqual(JumpOp),
    /// Restores the frame that was saved last.
    RestoreFrame,
    ChangeFrame(ChangeFrameOp),
    /// Enters a loop, and jumps to its `NextIteration`.
    StartLoop(StartLoopOp),
    /// Ends a loop's body. Jumps back to the start of the body, or exits after the last iteration.
    NextIteration,
    Draw(DrawOp),
    Query {
        query: Query,
        out: Slot,
        point: Slot,
    },
    /// Runs one of the tape's modelling steps. One with a body saves the frame first. If the body
    /// is not to run, this jumps to `end`.
    Model {
        index: u32,
        end: u32,
    },
}

/// A modelling step, and where its arguments are.
#[derive(Debug, Clone, PartialEq)]
pub struct ModelOp {
    pub step: Step,
    pub list: ListRef,
    pub values: [Slot; MAX_STEP_VALUES],
    pub scope: ScopeId,
}

/// The slots of an arithmetic op with two operands.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct BinaryOp {
    pub out: Slot,
    pub left: Slot,
    pub right: Slot,
}

/// Compares two slots, and jumps if the result is `when`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct JumpOp {
    pub left: Slot,
    pub right: Slot,
    pub when: bool,
    pub target: u32,
}

/// Applies one change to the current frame.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ChangeFrameOp {
    pub kind: FrameChangeKind,
    /// Whether the frame is first saved, for a `RestoreFrame`.
    pub saves_frame: bool,
    /// The slots of the first argument's X, Y and Z. That vector is usually built only for this op,
    /// so passing its components saves a `Vector` op.
    pub first_argument: [Slot; 3],
    pub other_arguments: [Slot; 2],
}

/// Describes a loop, whose body is the ops that follow.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct StartLoopOp {
    pub kind: LoopKind,
    /// The number of repeats or the spacing in metres, depending on `kind`.
    pub count_or_spacing: Slot,
    /// The polyline to follow, for the kinds of loop that have one.
    pub path: ListRef,
    /// Receives the index of each iteration.
    pub index: Slot,
    /// Receives the number of iterations.
    pub count: Slot,
    /// The op just past the matching `NextIteration`.
    pub end: u32,
}

/// Draws a primitive in the current frame.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct DrawOp {
    pub shape: Shape,
    /// The primitive's arguments, such as a cylinder's number of sides. `lists` holds those that
    /// are lists of points, such as a prism's outline.
    pub numbers: [Slot; 2],
    pub lists: [ListRef; 2],
    /// The innermost named block of the source that contains this op.
    pub scope: ScopeId,
}

impl Op {
    /// Returns the fastest op that computes `function`.
    pub fn apply(function: Function, out: Slot, operands: [Slot; 3]) -> Self {
        let [left, right, _] = operands;
        let binary = BinaryOp { out, left, right };
        match function {
            Function::Add => Self::Add(binary),
            Function::Subtract => Self::Subtract(binary),
            Function::Multiply => Self::Multiply(binary),
            Function::Divide => Self::Divide(binary),
            Function::Vector => Self::Vector {
                out,
                components: operands,
            },
            _ => Self::Apply {
                function,
                out,
                operands,
            },
        }
    }

    /// Returns the op's jump target, if it has one.
    pub fn target_mut(&mut self) -> Option<&mut u32> {
        match self {
            Self::Jump { target } | Self::Model { end: target, .. } => Some(target),
            Self::JumpOnLess(jump) | Self::JumpOnEqual(jump) => Some(&mut jump.target),
            Self::StartLoop(start) => Some(&mut start.end),
            _ => None,
        }
    }
}

impl Tape {
    /// Returns whether it may tint or weather what it draws, which gives vertices colours.
    pub fn colours_vertices(&self) -> bool {
        let tints = |op: &Op| match op {
            Op::ChangeFrame(change) => change.kind == FrameChangeKind::Tint,
            Op::Draw(draw) => matches!(draw.shape.form, Form::Foliage(_)),
            _ => false,
        };
        self.ops.iter().any(tints) || self.models.iter().any(|model| model.step == Step::Wear)
    }

    /// Gives it the surveys of another level, so that the two have the same shell and plan.
    pub(in crate::weave) fn share_surveys(&mut self, other: &Self) {
        self.survey.clone_from(&other.survey);
        self.portal_survey.clone_from(&other.portal_survey);
        let mut surveys = self.survey.iter().chain(&self.portal_survey);
        self.reads_ground |= surveys.any(|survey| survey.reads_ground);
        if let Some(interior) = &mut self.interior {
            Arc::make_mut(interior).share_surveys(other);
        }
    }

    pub fn is_hollow(&self) -> bool {
        self.portal_survey.is_some()
    }

    pub fn is_enterable(&self) -> bool {
        self.is_hollow() && self.interior.is_some()
    }

    /// Creates a tape with no ops, and only the reserved slots and the empty list.
    pub(in crate::weave) fn empty(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            reads_ground: false,
            ops: Vec::new(),
            // `ZERO_SLOT`, `FRAME_SIZE_SLOT` and `FRAME_EXTENT_SLOTS`. The first frame is a 1 m
            // cube.
            slots: vec![Vec3A::ZERO, Vec3A::ONE, Vec3A::ONE, Vec3A::ONE, Vec3A::ONE],
            constant_lists: vec![Arc::new([])],
            list_count: 0,
            inputs: Vec::new(),
            models: Vec::new(),
            survey: None,
            portal_survey: None,
            interior: None,
        }
    }
}
