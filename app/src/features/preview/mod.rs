//! The 3D tab: the world as a game would draw it, what that costs, and walking about in it.

mod ground_mesh;
mod inspection;
mod levels;
mod scene_costs;
mod size_chart;
mod tools;
mod town_list;
mod viewing;
mod walking;
mod world_size;
mod world_xml;

pub use inspection::Inspection;
pub use walking::{Walker, collider_builder};

use super::Context;
use crate::canvas::{SceneOptions, Tool};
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
    /// Its tools, in the order of the toolbar.
    pub fn tools(&mut self) -> Vec<&mut dyn Tool> {
        vec![&mut self.walk]
    }

    /// The inspector's body. A click on a town of its list clears `inspection`.
    pub fn inspector(
        &mut self,
        ui: &mut Ui,
        context: &mut Context<'_>,
        inspection: &mut Inspection,
    ) {
        let Some(world) = context.world() else {
            return;
        };

        viewing::light_section(ui, context);
        town_list::section(ui, context, world, inspection);

        levels::section(ui, context, world, &mut self.options);
        if let Some(scene) = context.canvases.scene() {
            let history = context.canvases.triangle_history();
            scene_costs::show(ui, scene, history, &mut self.world_size);
        }

        let reports = context.canvases.ground_reports();
        ground_mesh::section(ui, &mut self.options.ground, &reports);
        world_xml::section(ui, world, &mut self.shows_xml);
    }

    /// The emitted XML under the canvas, if it is switched on.
    pub fn xml_panel(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        if self.shows_xml
            && let Some(world) = context.world()
        {
            world_xml::panel(ui, &world.parts.xml);
        }
    }

    /// How to draw the 3D view. Tints, the wireframe and the frozen camera apply only in the tab
    /// that has their switches.
    pub fn scene_options(&self, is_own_tab: bool) -> SceneOptions {
        let mut options = self.options;
        if !is_own_tab {
            options.tints_levels = false;
            options.ground.shows_wireframe = false;
            options.ground.is_frozen = false;
        }
        options
    }

    /// Forgets what belonged to the last project.
    pub fn reset(&mut self) {
        self.options.ground.is_frozen = false;
        self.walk = WalkTool::default();
        self.world_size = WorldSize::default();
    }

    /// The size of all the files of the built world, once the inspector has had it measured.
    pub fn world_bytes(&self) -> Option<usize> {
        self.world_size.bytes()
    }

    /// Whether the size of the world's files is being measured.
    pub fn is_busy(&self) -> bool {
        self.world_size.is_busy()
    }
}
