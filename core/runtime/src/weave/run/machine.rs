//! The interpreter that runs a tape (a mesh generator's bytecode) for one instance at a time. Once
//! its buffers have grown, it allocates only for polygons.

use super::Tape;
use super::buffers::Buffers;
use super::execution::execute;
use super::moving::MovedSink;
use super::scaling::{ScaledSink, Scaling};
use crate::error::{Error, Result};
use crate::weave::language::{Type, Value};
use crate::weave::modelling::InteriorRequest;
use crate::weave::shapes::{GroundSampler, LocalFrame, Sink};
use glam::{Mat3A, Vec3, Vec3A};

/// The arguments of one run of a generator: the instance's position, seed and property values.
#[derive(Debug, Clone, Copy, Default)]
pub struct Invocation<'a> {
    /// Relative to the origin of the mesh being built.
    pub position: Vec3,
    /// Radians anticlockwise as seen from above. At 0 the front faces south.
    pub heading: f32,
    /// Multiplies its size. `None` leaves it as its generator draws it.
    pub scale: Option<f32>,
    /// Seeds all the instance's random choices.
    pub seed: u32,
    /// One value for each input that the tape was compiled with.
    pub values: &'a [Value],
    /// The terrain, for generators that stand on it or follow it.
    pub ground: Option<GroundSampler<'a>>,
}

impl Invocation<'_> {
    /// Returns the same at the mesh's origin, over the same ground.
    fn at_origin(&self, heading: f32) -> Self {
        Self {
            position: Vec3::ZERO,
            heading,
            ground: self.ground.map(|ground| GroundSampler {
                origin: ground.origin + self.position,
                ..ground
            }),
            ..*self
        }
    }
}

/// An interpreter for tapes. Keep one for each thread, and reuse it.
#[derive(Debug, Default)]
pub struct Machine {
    buffers: Buffers,
    /// How many steps the last successful run took.
    pub(crate) steps: usize,
    /// What the next runs of an interior's tape are for.
    pub request: InteriorRequest,
}

/// How much a sink that draws into a mesh holds.
#[derive(Clone, Copy)]
struct SinkLength {
    vertices: usize,
    lights: usize,
}

impl SinkLength {
    fn of(sink: &mut impl Sink) -> Option<Self> {
        Some(Self {
            vertices: sink.as_mesh()?.positions.len(),
            lights: sink.light_positions().len(),
        })
    }

    /// Moves the vertices and the lights that the sink has gained since it had this length.
    fn move_later_points(self, sink: &mut impl Sink, moved: impl Fn(Vec3) -> Vec3) {
        let move_each = |positions: &mut [[f32; 3]]| {
            for position in positions {
                *position = moved((*position).into()).into();
            }
        };
        if let Some(mesh) = sink.as_mesh() {
            move_each(&mut mesh.positions[self.vertices..]);
        }
        move_each(&mut sink.light_positions()[self.lights..]);
    }
}

impl Machine {
    /// Returns how many storeys the last run of an interior's tape found.
    pub fn storey_count(&self) -> usize {
        self.buffers.modeller.storey_count()
    }

    /// Runs `tape` once, and hands each primitive that it draws to `sink`.
    ///
    /// Fails if the values do not match the tape's inputs, or if the run exceeds a limit.
    pub fn run(
        &mut self,
        tape: &Tape,
        invocation: &Invocation<'_>,
        sink: &mut impl Sink,
    ) -> Result<()> {
        let Some(factor) = invocation.scale else {
            return self.run_unscaled(tape, invocation, sink);
        };
        let scaling = Scaling {
            centre: invocation.position,
            factor,
        };
        let Some(start) = SinkLength::of(sink) else {
            return self.run_unscaled(tape, invocation, &mut ScaledSink { sink, scaling });
        };
        self.run_unscaled(tape, invocation, sink)?;
        start.move_later_points(sink, |point| scaling.point(point));
        Ok(())
    }

    #[inline]
    fn run_unscaled(
        &mut self,
        tape: &Tape,
        invocation: &Invocation<'_>,
        sink: &mut impl Sink,
    ) -> Result<()> {
        match SinkLength::of(sink) {
            Some(start) if !tape.models.is_empty() => {
                self.run_and_place(tape, invocation, sink, start)
            }
            // Rounding also decides a plan, which a mesh, its colliders and its rooms must share.
            None if tape.is_hollow() => {
                let mut moved = MovedSink {
                    sink,
                    offset: invocation.position,
                    ground: invocation.ground,
                };
                self.run_in_place(tape, &invocation.at_origin(invocation.heading), &mut moved)
            }
            _ => self.run_in_place(tape, invocation, sink),
        }
    }

    /// Models an instance at the mesh's origin, and then moves it to its place. Rounding decides
    /// some bays and cuts, and they must not differ between a preview, a game and an export.
    fn run_and_place(
        &mut self,
        tape: &Tape,
        invocation: &Invocation<'_>,
        sink: &mut impl Sink,
        start: SinkLength,
    ) -> Result<()> {
        // What follows the ground cannot be turned afterwards, and nor can a `MovedSink` turn.
        let turn = if tape.reads_ground || tape.is_hollow() {
            0.0
        } else {
            invocation.heading
        };
        let at_origin = invocation.at_origin(invocation.heading - turn);
        let result = self.run_in_place(tape, &at_origin, sink);

        let [right, up, front] = LocalFrame::standing_at(Vec3::ZERO, turn).axes;
        let rotation = Mat3A::from_cols(right, up, front);
        start.move_later_points(sink, |point| rotation * point + invocation.position);
        if let Some(mesh) = sink.as_mesh() {
            for normal in &mut mesh.normals[start.vertices..] {
                *normal = (rotation * Vec3::from(*normal)).into();
            }
        }
        result
    }

    fn run_in_place(
        &mut self,
        tape: &Tape,
        invocation: &Invocation<'_>,
        sink: &mut impl Sink,
    ) -> Result<()> {
        let frame = LocalFrame::standing_at(invocation.position, invocation.heading);
        self.buffers.modeller.begin(&frame, invocation.seed);
        if let Some(survey) = &tape.survey {
            self.run_pass(survey, invocation, frame, &mut ())?;
        }
        if let Some(survey) = &tape.portal_survey {
            self.run_pass(survey, invocation, frame, &mut ())?;
            self.buffers.modeller.close_shell(self.request.clone());
        }
        self.run_pass(tape, invocation, frame, sink)
    }

    #[inline]
    fn run_pass(
        &mut self,
        tape: &Tape,
        invocation: &Invocation<'_>,
        frame: LocalFrame,
        sink: &mut impl Sink,
    ) -> Result<()> {
        self.load(tape, invocation.values)?;
        let ground = invocation.ground.as_ref();
        self.steps = execute(
            tape,
            &mut self.buffers,
            frame,
            invocation.seed,
            ground,
            sink,
        )
        .map_err(|limit| limit.error(&tape.name))?;
        Ok(())
    }

    /// Resets the buffers for `tape`, and stores the instance's values in their slots.
    fn load(&mut self, tape: &Tape, values: &[Value]) -> Result<()> {
        self.buffers.reset(tape);

        let mismatch = || {
            let message = "an instance's values do not match the generator's properties";
            Error::invalid(&tape.name, message)
        };
        if values.len() != tape.inputs.len() {
            return Err(mismatch());
        }

        let Buffers { slots, lists, .. } = &mut self.buffers;
        for (input, value) in tape.inputs.iter().zip(values) {
            let Some(slot) = input.slot else {
                continue;
            };
            let slot = slot as usize;
            match (input.of_type, value) {
                (Type::Points | Type::Records(_), Value::Points(points)) => {
                    lists[slot].clone_from(points)
                }
                (Type::Vector, Value::Vector(vector)) => slots[slot] = (*vector).into(),
                (Type::Number, Value::Number(number)) => slots[slot] = Vec3A::splat(*number),
                (Type::Boolean, Value::Number(number)) => {
                    slots[slot] = Vec3A::splat(f32::from(*number != 0.0));
                }
                _ => return Err(mismatch()),
            }
        }
        Ok(())
    }
}
