//! The statements that the modeller carries out, and their arguments.

use super::FaceFilter;
use crate::interior::RoomTable;
use crate::weave::language::ScopeId;
use crate::weave::shapes::SideSet;
use glam::{Vec3, Vec3A};
use std::sync::Arc;

/// The most arguments of a step, besides its list.
pub const MAX_STEP_VALUES: usize = 7;

/// A modelling statement. Each comment lists its values in order.
#[derive(Debug, Clone, PartialEq)]
pub enum Step {
    /// Makes the list, or a regular polygon, the current figure: the number of sides.
    Polygon,
    /// Keeps the part of the plan in the list, or in the frame: the kind of the new edges, and
    /// whether the list is in shares of the frame.
    Crop,
    /// Moves the plan's edges out: every edge, then more for yard, street and party edges, and
    /// whether to keep only what lies between the old outline and the new.
    Offset,
    /// Sets the plan's height: the height.
    Extrude,
    /// Form, pitch, overhang, thickness, greatest rise, whether it is broadside, and parapet.
    Roof,
    /// Begins a face that openings can cut: its thickness.
    Wall,
    /// Draws the face that `Wall` began.
    FinishWall,
    /// Takes a place on the face: the clearance.
    Slot,
    /// Form and reveal.
    Opening,
    Fill(FaceFilter),
    /// How far it stands out.
    Band(SideSet),
    /// Its width, and how far it stands out.
    Rim(SideSet),
    /// The list holds the sections.
    Loft,
    /// Begins to draw into a small picture, and not into the sink.
    Sample,
    /// Finds that picture's mean colour. The list holds each material's.
    FinishSample,
    /// The depth up to which openings and mouldings are drawn flat.
    Flatten,
    /// Marks the current figure as solid.
    Mass,
    /// Grime, its reach, and occlusion.
    Wear,
    /// Amount, grain, and the walls' thickness.
    Decay,
    /// Marks the current polygon as a storey: the walls' thickness, its unit, and where its door is.
    Hollow,
    /// Marks the frame's origin as a chimney.
    Flue,
    /// Marks the frame as an opening in an outer wall: whether it is a door.
    Portal,
    /// Plans the rooms, for a body that only the interior runs: the function, and a seed.
    Interior(Arc<RoomTable>),
    Socket(Arc<str>),
    /// Colour, range and candela.
    Light,
}

impl Step {
    /// Returns whether the step changes the frame, for a body of statements.
    pub fn has_body(&self) -> bool {
        matches!(
            self,
            Self::Polygon
                | Self::Crop
                | Self::Offset
                | Self::Extrude
                | Self::Roof
                | Self::Wall
                | Self::Slot
                | Self::Opening
                | Self::Sample
                | Self::Interior(_)
        )
    }

    /// Returns whether the step matters to the output even if its body is empty.
    pub fn affects_output(&self) -> bool {
        !matches!(
            self,
            Self::Polygon
                | Self::Crop
                | Self::Offset
                | Self::Extrude
                | Self::Roof
                | Self::Wall
                | Self::Mass
                | Self::Hollow
                | Self::Flue
                | Self::Portal
        )
    }

    /// Returns whether its first argument is a list of points.
    pub fn takes_list(&self) -> bool {
        matches!(
            self,
            Self::Polygon | Self::Crop | Self::Loft | Self::FinishSample
        )
    }
}

/// A step, with the values of its arguments.
pub struct StepCall<'a> {
    pub step: &'a Step,
    pub list: &'a [Vec3],
    pub values: [Vec3A; MAX_STEP_VALUES],
    /// The innermost scope around it.
    pub scope: ScopeId,
}

impl StepCall<'_> {
    /// Returns the first values as numbers.
    pub(super) fn numbers<const COUNT: usize>(&self) -> [f32; COUNT] {
        std::array::from_fn(|index| self.values[index].x)
    }
}
