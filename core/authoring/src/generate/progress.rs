//! The list of steps, and how a run of the pipeline is timed, reported and cancelled.

use std::time::Instant;
use worldloom_runtime::error::{Error, Result};

/// One step of the pipeline, as it is shown to the user.
pub struct PipelineStep {
    /// The step's name in timing reports.
    pub name: &'static str,
    /// The text of the editor's status bar while the step runs.
    pub status: &'static str,
}

impl PipelineStep {
    const fn new(name: &'static str, status: &'static str) -> Self {
        Self { name, status }
    }
}

/// The steps, in the order in which they run.
pub const STEPS: [PipelineStep; 8] = [
    PipelineStep::new("terrain", "Shaping the land"),
    PipelineStep::new("resources", "Surveying the land"),
    PipelineStep::new("territory", "Drawing borders"),
    PipelineStep::new("towns", "Laying streets"),
    PipelineStep::new("roads", "Finding roads"),
    PipelineStep::new("scatter", "Covering the ground"),
    PipelineStep::new("buildings", "Raising buildings"),
    PipelineStep::new("weave", "Weaving generators"),
];

/// The index in [`STEPS`] of the step that erodes the terrain.
pub const TERRAIN_STEP: usize = 0;

/// A callback that is told, from time to time, the index in [`STEPS`] of the step that is running.
/// It cancels the work by returning false.
pub type Progress<'a> = &'a (dyn Fn(usize) -> bool + Sync);

/// Times the steps, and checks for cancellation between them.
pub struct Stopwatch<'a> {
    progress: Progress<'a>,
    step: usize,
    step_started: Instant,
    pub timings_ms: [f32; STEPS.len()],
}

impl<'a> Stopwatch<'a> {
    /// Starts timing the first step.
    pub fn start(progress: Progress<'a>) -> Self {
        Self {
            progress,
            step: 0,
            step_started: Instant::now(),
            timings_ms: Default::default(),
        }
    }

    /// Ends the running step and starts the next. Fails if the caller has cancelled.
    pub fn finish_step(&mut self) -> Result<()> {
        self.timings_ms[self.step] = self.step_started.elapsed().as_secs_f32() * 1000.0;
        self.step_started = Instant::now();
        self.step += 1;

        if self.step == STEPS.len() || (self.progress)(self.step) {
            Ok(())
        } else {
            Err(Error::Cancelled)
        }
    }
}
