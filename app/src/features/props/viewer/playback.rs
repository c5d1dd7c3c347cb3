//! Animates the keyhole fitness test, which drops a model on a plate with a hole in it. The whole
//! drop is simulated first, and its frames are then played back against the clock.

use super::plate::plate_triangles;
use crate::render::thumbnail::ColouredTriangle;
use glam::{Quat, Vec3};
use worldloom_authoring::breed::{BredModel, DropResult, ModelBuilder, RigidTransform};

/// Slower than real time, so that the eye can follow the drop.
const FRAMES_PER_SECOND: f64 = 40.0;

pub struct Playback {
    /// What the model falls on.
    pub plate: Vec<ColouredTriangle>,
    result: DropResult,
    /// When the playback started, on the window's clock.
    start_s: f64,
    frame: usize,
}

impl Playback {
    pub fn start(builder: &ModelBuilder, model: &BredModel, rotation: Quat, now_s: f64) -> Self {
        Self {
            plate: plate_triangles(&builder.keyhole, model),
            result: builder.simulate_drop(model, rotation),
            start_s: now_s,
            frame: 0,
        }
    }

    /// Moves to the frame that is due, and stays on the last.
    pub fn advance(&mut self, now_s: f64) {
        let due = ((now_s - self.start_s) * FRAMES_PER_SECOND) as usize;
        self.frame = due.min(self.last_frame());
    }

    /// Returns the model's pose in the current frame.
    pub fn pose(&self) -> RigidTransform {
        self.pose_at(self.frame)
    }

    pub fn is_falling(&self) -> bool {
        self.frame < self.last_frame()
    }

    /// Returns whether the model ends up through the hole.
    pub fn passes(&self) -> bool {
        self.result.passes
    }

    /// Returns the points that must be in view: the plate, and the model's first and last bounds.
    pub fn extent(&self, model: &BredModel) -> Vec<Vec3> {
        let mut points: Vec<Vec3> = self
            .plate
            .iter()
            .flat_map(|triangle| triangle.corners)
            .collect();
        for frame in [0, self.last_frame()] {
            let pose = self.pose_at(frame);
            points.extend(model.bounds.corners().map(|corner| pose.apply(corner)));
        }
        points
    }

    fn last_frame(&self) -> usize {
        self.result.frames.len().saturating_sub(1)
    }

    fn pose_at(&self, frame: usize) -> RigidTransform {
        self.result.frames.get(frame).copied().unwrap_or_default()
    }
}
