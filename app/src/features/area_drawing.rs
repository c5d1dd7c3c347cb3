//! Draws an area corner by corner, and reshapes one by its handles. The tools for a town's outline,
//! its districts, and areas and paths share this.

use super::drag_start::DragStart;
use crate::canvas::{LineHandles, Press, Surface};
use crate::document::OpenProject;
use crate::ui::theme;
use egui::Color32;
use glam::Vec2;
use worldloom_authoring::edit::Edit;

const MIN_CORNERS: usize = 3;

/// The corners of an area that is being drawn, which is not in the project yet.
#[derive(Default)]
pub struct AreaDraft {
    pub corners_m: Vec<Vec2>,
}

impl AreaDraft {
    pub fn is_empty(&self) -> bool {
        self.corners_m.is_empty()
    }

    /// Adds a corner, unless the press is on the first or the last. Returns whether it closes the
    /// area.
    pub fn press(&mut self, press: &Press, surface: &Surface<'_>) -> bool {
        self.press_for(MIN_CORNERS, press, surface)
    }

    /// Like [`Self::press`], for a shape that is complete with `min_points`.
    pub fn press_for(&mut self, min_points: usize, press: &Press, surface: &Surface<'_>) -> bool {
        let pressed = LineHandles::new(self.corners_m.clone(), surface).point_at(press.at);
        if pressed.is_some_and(|index| index == 0 || index + 1 == self.corners_m.len()) {
            return self.corners_m.len() >= min_points;
        }
        self.corners_m.extend(press.at_m);
        false
    }

    pub fn draw(&self, surface: &Surface<'_>) {
        let handles = LineHandles::new(self.corners_m.clone(), surface);
        handles.draw_sides();
        handles.draw_next_side();
        handles.draw_points(Color32::WHITE);
    }
}

/// An area as a press on one of its handles has left it.
pub struct Reshaping {
    pub corners_m: Vec<Vec2>,
    /// The corner that a drag moves. There is none after Ctrl+click has removed it.
    pub held: Option<usize>,
    start: DragStart,
}

impl Reshaping {
    /// Returns `None` if the press missed all of the area's handles.
    pub fn start(corners_m: Vec<Vec2>, press: &Press, surface: &Surface<'_>) -> Option<Self> {
        let handles = LineHandles::new(corners_m.clone(), surface).closed();
        Self::by_handles(corners_m, &handles, press)
    }

    /// Like [`Self::start`], for handles that may be those of an open line.
    pub fn by_handles(
        mut corners_m: Vec<Vec2>,
        handles: &LineHandles<'_>,
        press: &Press,
    ) -> Option<Self> {
        let held = match handles.point_at(press.at) {
            Some(index) if press.modifiers.command => {
                corners_m.remove(index);
                None
            }
            Some(index) => Some(index),
            None => {
                let index = handles.midpoint_at(press.at)?;
                corners_m.insert(index, press.at_m?);
                Some(index)
            }
        };
        Some(Self {
            corners_m,
            held,
            start: DragStart::default(),
        })
    }

    /// Moves the held corner. `edit_of` makes the edit that gives the area some corners.
    pub fn drag_to(
        &mut self,
        to_m: Vec2,
        edit_of: impl Fn(Vec<Vec2>) -> Edit,
        document: &mut OpenProject,
    ) {
        if let Some(index) = self.held {
            let mut moved_m = self.corners_m.clone();
            moved_m[index] = to_m;
            self.start
                .step(edit_of(self.corners_m.clone()), edit_of(moved_m), document);
        }
    }
}

pub fn draw_handles(corners_m: Vec<Vec2>, surface: &Surface<'_>) {
    let handles = LineHandles::new(corners_m, surface).closed();
    handles.draw_sides();
    handles.draw_midpoints();
    handles.draw_points(theme::ACCENT);
}
