//! The 3D tab. It shows the world as a game would draw it, reports triangle counts and file sizes,
//! and lets the designer walk about.

mod ground_mesh;
mod inspection;
mod levels;
mod scene_costs;
mod size_chart;
mod tools;
mod viewing;
mod walking;
mod world_size;
mod world_xml;

pub use inspection::Inspection;
pub use walking::{Walker, collider_builder};

use super::{Context, WalkStart, light_rows};
use crate::canvas::{SceneOptions, Tool};
use crate::render::Detail;
use egui::Ui;
use tools::WalkTool;
use world_size::WorldSize;

/// The state of the 3D tab. None of it is saved with the project.
#[derive(Default)]
pub struct PreviewFeature {
    options: SceneOptions,
    shows_xml: bool,
    walk: WalkTool,
    world_size: WorldSize,
}

impl PreviewFeature {
    /// Returns the tools, in the toolbar's order.
    pub fn tools(&mut self) -> Vec<&mut dyn Tool> {
        vec![&mut self.walk]
    }

    /// Prepares a walk, and returns the name of the tool that must be picked for it.
    pub fn walk_from(&mut self, start: WalkStart) -> &'static str {
        self.walk.start_from(start);
        self.walk.info().name
    }

    /// Shows the top of the tab's side panel: the light, and the levels of detail.
    pub fn view_sections(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        let Some(world) = context.world() else {
            return;
        };

        viewing::light_section(ui, context);

        levels::section(ui, context, world, &mut self.options);
    }

    /// Shows the rest of it: what the scene costs, the ground's mesh, and the XML.
    pub fn cost_sections(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        let Some(world) = context.world() else {
            return;
        };
        crate::ui::section(ui, "Graphics");
        light_rows::graphics_rows(ui, context);
        if let Some(scene) = context.canvases.scene() {
            crate::ui::section(ui, "Costs");
            let history = context.canvases.triangle_history();
            scene_costs::show(ui, scene, history, &mut self.world_size);
        }

        let reports = context.canvases.ground_reports();
        ground_mesh::section(ui, &mut self.options.ground, &reports);
        world_xml::section(ui, world, &mut self.shows_xml);
    }

    /// Shows the world's generated XML under the canvas, if that is switched on.
    pub fn xml_panel(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        if self.shows_xml
            && let Some(world) = context.world()
        {
            world_xml::panel(ui, &world.parts.xml);
        }
    }

    /// Returns the options for drawing the 3D view, which other tabs show too. Tints, colliders,
    /// the wireframe and the frozen camera apply only in the 3D tab, since their switches are
    /// there.
    pub fn scene_options(&self, is_3d_tab_open: bool) -> SceneOptions {
        let mut options = self.options;
        if !is_3d_tab_open {
            options.tints_levels = false;
            if options.detail == Detail::Colliders {
                options.detail = Detail::BySize;
            }
            options.ground.shows_wireframe = false;
            options.ground.is_frozen = false;
        }
        options
    }

    /// Clears the state that belonged to the previous project.
    pub fn reset(&mut self) {
        self.options.ground.is_frozen = false;
        self.walk = WalkTool::default();
        self.world_size = WorldSize::default();
    }

    /// Returns the total size of the built world's files, once it has been measured.
    pub fn world_bytes(&self) -> Option<usize> {
        self.world_size.bytes()
    }

    /// Returns whether the size of the world's files is being measured.
    pub fn is_busy(&self) -> bool {
        self.world_size.is_busy()
    }
}
