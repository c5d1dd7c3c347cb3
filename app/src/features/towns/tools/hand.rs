//! The Hand tool, which never edits the project. A drag moves the view, a click selects a town, and
//! a double click also moves the view to that town.

use crate::canvas::{Press, Tool, ToolContext, ToolInfo};
use crate::features::selected::town_around;
use egui::{CursorIcon, Key};
use lucide_icons::Icon;

/// The tool that moves the view and selects towns. Each tab gives it its own hint.
pub struct HandTool {
    hint: &'static str,
}

impl HandTool {
    pub const NAME: &str = "Hand";

    /// `hint` is the usage text that is shown while the tool is active.
    pub fn new(hint: &'static str) -> Self {
        Self { hint }
    }
}

impl Tool for HandTool {
    fn info(&self) -> ToolInfo {
        ToolInfo {
            tooltip: "Move the view, and select towns",
            key: Some(Key::H),
            hint: Some(self.hint),
            cursor: CursorIcon::Grab,
            ..ToolInfo::new(Self::NAME, Icon::Hand)
        }
    }

    fn click(&mut self, press: &Press, is_double: bool, context: &mut ToolContext<'_>) {
        let layout = &context.world.parts.layout;
        let selection = &mut context.document.selection;
        match press.at_m.and_then(|at_m| town_around(layout, at_m)) {
            Some(town) => {
                selection.select_town(&town.id, context.world);
                context.frames_selection |= is_double;
            }
            None => selection.clear(),
        }
    }
}
