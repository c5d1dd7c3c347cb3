//! The Terrain tab: the land's settings, colours and climate, and the tools that sculpt, draw,
//! paint and measure it.

mod climate;
mod colours;
mod height_axis;
mod height_map;
mod histogram;
mod landforms;
mod profile_plot;
mod settings;
mod textures;
mod tools;

pub use textures::reference_image_rows;
pub use tools::ProfileOverlay;

use super::Context;
use crate::canvas::{Tool, WashKind};
use crate::ui::theme;
use egui::Ui;
use tools::{GroundBrush, LandformTool, Painted, ProfileTool, SculptTool, SpringTool};
use worldloom_authoring::project::LandformKind;

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Land,
    Drawn,
    Climate,
}

pub struct TerrainFeature {
    page: Page,
    /// The tool that was active in the last frame. Picking another may turn the page.
    last_tool: &'static str,
    /// The landform that was selected in the last frame.
    last_landform: Option<u32>,
    /// What the Climate page shows over the land.
    overlay: WashKind,
    sculpt_tools: [SculptTool; 8],
    ground_brush: GroundBrush,
    biome_brush: GroundBrush,
    landform_tools: [LandformTool; 3],
    springs: SpringTool,
    profile: ProfileTool,
}

impl Default for TerrainFeature {
    fn default() -> Self {
        Self {
            sculpt_tools: SculptTool::all(),
            page: Page::Land,
            last_tool: "",
            last_landform: None,
            overlay: WashKind::Biomes,
            ground_brush: GroundBrush::new(Painted::Ground),
            biome_brush: GroundBrush::new(Painted::Biome),
            landform_tools: LandformTool::all(),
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
        tools.push(&mut self.biome_brush);
        for tool in &mut self.landform_tools {
            tools.push(tool);
        }
        tools.push(&mut self.springs);
        tools.push(&mut self.profile);
        tools
    }

    /// Turns to the page that goes with a tool, if that was just picked.
    pub fn follow_tool(&mut self, name: &'static str) {
        if std::mem::replace(&mut self.last_tool, name) == name {
            return;
        }
        if name == GroundBrush::BIOME_NAME {
            self.page = Page::Climate;
            self.overlay = WashKind::Biomes;
        } else if LandformKind::ALL.map(tools::tool_name).contains(&name) {
            self.page = Page::Drawn;
        }
    }

    /// Turns to the page of the selected landform, which then picks its tool.
    pub fn show_drawn_page(&mut self) {
        self.page = Page::Drawn;
        self.last_landform = None;
    }

    /// Shows the inspector's body: the row of pages, and the open one.
    pub fn inspector(&mut self, ui: &mut Ui, context: &mut Context<'_>, shows_contours: &mut bool) {
        ui.add_space(theme::GAP / 2.0);
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.page, Page::Land, "Land");
            ui.selectable_value(&mut self.page, Page::Drawn, "Drawn");
            ui.selectable_value(&mut self.page, Page::Climate, "Climate");
        });
        match self.page {
            Page::Land => {
                settings::show(ui, context, shows_contours);
                colours::show(ui, context);
                textures::show(ui, context);
            }
            Page::Drawn => landforms::show(ui, context, &mut self.last_landform),
            Page::Climate => climate::show(ui, context, &mut self.overlay),
        }
    }

    /// Returns the overlay on the ground.
    pub fn wash(&self) -> WashKind {
        if self.page == Page::Climate {
            self.overlay
        } else {
            WashKind::None
        }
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

    /// Clears the drafts, the profile line and the height to flatten to, which belonged to the
    /// previous project.
    pub fn reset(&mut self) {
        self.sculpt_tools = SculptTool::all();
        self.landform_tools = LandformTool::all();
        self.profile.clear();
    }
}
