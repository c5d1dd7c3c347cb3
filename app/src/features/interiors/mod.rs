//! The insides of buildings: which are enterable, and the plan, the cutaway and the rooms of the
//! selected one.

mod panel;
mod plan_overlay;
mod switches;
mod viewed;

pub use plan_overlay::PlanOverlay;
pub use switches::{town_rows, world_section};

use super::Context;
use crate::canvas::OpenFloor;
use crate::document::OpenProject;
use egui::Ui;
use viewed::ViewedInterior;
use worldloom_authoring::project::Object;

/// None of this is saved or undone.
#[derive(Default)]
pub struct InteriorsFeature {
    viewed: Option<ViewedInterior>,
    /// Whether the 3D view leaves out whatever of that building is above the viewed storey.
    cuts_away: bool,
}

impl InteriorsFeature {
    /// Turns to the building that is selected, or that the selected marker stands in.
    pub fn follow_selection(&mut self, document: &OpenProject) {
        self.viewed = ViewedInterior::of_selection(document, self.viewed.take());
    }

    /// Shows the inspector's rows for an object, if it is a building or stands in one.
    pub fn selection_rows(&mut self, ui: &mut Ui, context: &mut Context<'_>, object: &Object) {
        panel::show(ui, context, object, self);
    }

    pub fn plan_overlay(&self) -> Option<PlanOverlay<'_>> {
        self.viewed.as_ref().map(PlanOverlay)
    }

    pub fn open_floor(&self) -> Option<OpenFloor> {
        Some(self.viewed.as_ref()?.open_floor(self.cuts_away))
    }
}
