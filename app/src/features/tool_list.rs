//! Lists a tab's tools in words, for someone who does not know their icons yet.

use super::{Context, Request};
use crate::canvas::ToolInfo;
use crate::ui::{section, theme};
use egui::{AtomExt, Button, Ui, vec2};

pub fn show(
    ui: &mut Ui,
    context: &mut Context<'_>,
    title: &str,
    tools: &[ToolInfo],
    active_tool: &str,
) {
    section(ui, title);
    for tool in tools {
        let button = Button::selectable(
            tool.name == active_tool,
            (theme::icon(tool.icon), tool.tooltip.atom_shrink(true)),
        )
        .right_text("")
        .truncate()
        .min_size(vec2(ui.available_width(), theme::ROW_HEIGHT));
        if ui.add(button).clicked() {
            context.request(Request::PickTool(tool.name));
        }
    }
}
