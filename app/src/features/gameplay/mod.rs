//! The Gameplay tab: the tools that place markers and draw areas and paths, and the panel for any
//! object's type, tags and properties.

mod data_panel;
mod marker_tool;
mod overlay;
mod shape_tool;
mod type_field;

use super::{Context, tool_list};
use crate::canvas::Tool;
use crate::ui::note;
use egui::Ui;
use marker_tool::MarkerTool;
use shape_tool::ShapeTool;
use worldloom_authoring::project::ShapeKind;

pub use data_panel::data_rows;
pub use overlay::GameplayOverlay;

pub struct GameplayFeature {
    marker: MarkerTool,
    shapes: [ShapeTool; 2],
}

impl Default for GameplayFeature {
    fn default() -> Self {
        Self {
            marker: MarkerTool::default(),
            shapes: ShapeKind::ALL.map(ShapeTool::new),
        }
    }
}

impl GameplayFeature {
    /// Returns the tools, in the toolbar's order. A shape's has its kind's name.
    pub fn tools(&mut self) -> Vec<&mut dyn Tool> {
        let [area, path] = &mut self.shapes;
        vec![&mut self.marker, area, path]
    }

    pub fn inspector(&mut self, ui: &mut Ui, context: &mut Context<'_>, active_tool: &str) {
        let tools = Vec::from_iter(self.tools().iter().map(|tool| tool.info()));
        tool_list::show(ui, context, "For your game", &tools, active_tool);
        note(
            ui,
            "Nothing is built for these. They go into glTF, the layout and the engines' folders, with their types, tags \
             and properties. Select any building or prop to give it those too.",
        );
    }
}
