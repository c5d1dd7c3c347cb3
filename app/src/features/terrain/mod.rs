//! The Terrain tab: the land's settings and colours, and the tools that sculpt, paint and measure
//! it.

mod colours;
mod height_axis;
mod height_map;
mod histogram;
mod profile_plot;
mod settings;
mod textures;
mod tools;

pub use textures::reference_image_rows;
pub use tools::ProfileOverlay;

use super::Context;
use crate::canvas::Tool;
use egui::Ui;
use tools::{GroundBrush, ProfileTool, SculptTool, SpringTool};

/// The state of the Terrain tab, all of which is in its tools.
pub struct TerrainFeature {
    sculpt_tools: [SculptTool; 8],
    ground_brush: GroundBrush,
    springs: SpringTool,
    profile: ProfileTool,
}

impl Default for TerrainFeature {
    fn default() -> Self {
        Self {
            sculpt_tools: SculptTool::all(),
            ground_brush: GroundBrush::default(),
            springs: SpringTool,
            profile: ProfileTool::default(),
        }
    }
}

impl TerrainFeature {
    /// Returns the tools, in the toolbar's order.
    pub fn tools(&mut self) -> Vec<&mut dyn Tool> {
        let mut tools: Vec<&mut dyn Tool> = Vec::new();
        for tool in &mut self.sculpt_tools {
            tools.push(tool);
        }
        tools.push(&mut self.ground_brush);
        tools.push(&mut self.springs);
        tools.push(&mut self.profile);
        tools
    }

    /// Shows the inspector's body: settings, then colours and textures.
    pub fn inspector(&mut self, ui: &mut Ui, context: &mut Context<'_>, shows_contours: &mut bool) {
        settings::show(ui, context, shows_contours);
        colours::show(ui, context);
        textures::show(ui, context);
    }

    /// Shows the height profile under the canvas, while there is a profile line or its tool is
    /// active.
    pub fn profile_panel(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        profile_plot::show(ui, context, &mut self.profile);
    }

    /// Returns the overlay that draws the profile line, whichever tool is active.
    pub fn profile_overlay(&self) -> ProfileOverlay {
        self.profile.overlay()
    }

    /// Clears the profile line and the height to flatten to, which belonged to the previous
    /// project.
    pub fn reset(&mut self) {
        self.sculpt_tools = SculptTool::all();
        self.profile.clear();
    }
}
