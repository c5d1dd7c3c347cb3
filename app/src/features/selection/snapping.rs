//! The steps that a drag keeps to.

use crate::ui::typed_number;
use egui::Ui;
use std::ops::RangeInclusive;

const GRIDS_M: RangeInclusive<f32> = 0.1..=1000.0;
const ANGLES_DEGREES: RangeInclusive<f32> = 1.0..=180.0;
const SCALE_STEP: f32 = 0.1;
const DRAG_SPEED: f32 = 0.1;

#[derive(Clone, Copy)]
pub struct Snapping {
    is_on: bool,
    grid_m: f32,
    angle_degrees: f32,
}

impl Default for Snapping {
    fn default() -> Self {
        Self {
            is_on: false,
            grid_m: 1.0,
            angle_degrees: 15.0,
        }
    }
}

impl Snapping {
    /// Returns the snapping for one moment of a drag. Ctrl switches it while it is held.
    pub fn with_ctrl(self, is_held: bool) -> Self {
        Self {
            is_on: self.is_on != is_held,
            ..self
        }
    }

    pub fn length_m(self, length_m: f32) -> f32 {
        self.rounded(length_m, self.grid_m)
    }

    pub fn degrees(self, degrees: f32) -> f32 {
        self.rounded(degrees, self.angle_degrees)
    }

    pub fn scale(self, scale: f32) -> f32 {
        self.rounded(scale, SCALE_STEP)
    }

    fn rounded(self, value: f32, step: f32) -> f32 {
        if self.is_on {
            (value / step).round() * step
        } else {
            value
        }
    }

    pub fn controls(&mut self, ui: &mut Ui) {
        let help = "Keep positions and sizes to a grid, and turns to an angle. Ctrl does the opposite for one drag.";
        ui.checkbox(&mut self.is_on, "Snap").on_hover_text(help);
        if !self.is_on {
            return;
        }
        if let Some(grid_m) = typed_number(ui, "Grid", "m", self.grid_m, DRAG_SPEED) {
            self.grid_m = grid_m.clamp(*GRIDS_M.start(), *GRIDS_M.end());
        }
        if let Some(degrees) = typed_number(ui, "Angle", "°", self.angle_degrees, DRAG_SPEED) {
            self.angle_degrees = degrees.clamp(*ANGLES_DEGREES.start(), *ANGLES_DEGREES.end());
        }
    }
}
