//! The tool that draws a town by its outline, and reshapes the selected town's.

use super::generator_list;
use crate::canvas::{Drag, Press, Tool, ToolContext, ToolInfo};
use crate::document::OpenProject;
use crate::features::area_drawing::{AreaDraft, Reshaping, draw_handles};
use crate::features::choices;
use crate::features::selected::{selected_outline, town_around};
use egui::{Pos2, Ui};
use glam::Vec2;
use lucide_icons::Icon;
use worldloom_authoring::edit::{AddTown, ChangeTown, Edit};
use worldloom_runtime::geometry::polyline;
use worldloom_runtime::world::layout::flat;

#[derive(Default)]
pub struct TownOutlineTool {
    /// The pattern of the next town that is drawn.
    pattern: Option<String>,
    draft: AreaDraft,
    reshaping: Option<Reshaping>,
}

fn reshape(town: &str, corners_m: Vec<Vec2>) -> Edit {
    ChangeTown {
        outline: Some(Some(corners_m)),
        ..ChangeTown::of(town)
    }
    .into()
}

impl TownOutlineTool {
    /// Handles a press on a town, or on the selected town's handles. Returns `None` on open land.
    fn press_town(&mut self, press: &Press, context: &mut ToolContext<'_>) -> Option<Drag> {
        let outline = selected_outline(context.document, context.world);
        self.reshaping =
            outline.and_then(|outline| Reshaping::start(outline, press, context.surface));
        match &self.reshaping {
            Some(Reshaping { held: Some(_), .. }) => return Some(Drag::Tool),
            Some(reshaping) => {
                let edit = reshape(
                    context.document.selection.town()?,
                    reshaping.corners_m.clone(),
                );
                context.document.edit(&edit);
            }
            None => {
                let town = town_around(&context.world.parts.layout, press.at_m?)?;
                if context.document.selection.town() == Some(&town.id) {
                    return None;
                }
                context
                    .document
                    .selection
                    .select_town(&town.id, context.world);
            }
        }
        Some(Drag::Nothing)
    }
}

impl Tool for TownOutlineTool {
    fn info(&self) -> ToolInfo {
        ToolInfo {
            tooltip: "Draw a town by its outline",
            hint: Some("Click its corners, and press Enter."),
            help: Some(
                "Click a town to select it. Then drag a corner or the middle of a side, and \
                 Ctrl+click removes a corner. An outline round the selected town's square replaces \
                 its own. Any other makes a new town.",
            ),
            ..ToolInfo::new("Town outline", Icon::LassoSelect)
        }
    }

    fn press(&mut self, press: &Press, context: &mut ToolContext<'_>) -> Drag {
        if self.draft.is_empty()
            && let Some(drag) = self.press_town(press, context)
        {
            return drag;
        }
        if self.draft.press(press, context.surface) {
            self.finish(context.document);
        }
        Drag::Nothing
    }

    fn drag(&mut self, to: Pos2, context: &mut ToolContext<'_>) {
        if let Some(reshaping) = &mut self.reshaping
            && let Some(to_m) = context.surface.ground_at(to)
            && let Some(town) = context.document.selection.town().map(str::to_owned)
        {
            reshaping.drag_to(
                to_m,
                |corners_m| reshape(&town, corners_m),
                context.document,
            );
        }
    }

    fn finish(&mut self, document: &mut OpenProject) {
        if self.draft.is_empty() {
            return;
        }
        let outline = self.draft.corners_m.clone();
        let selected = document
            .selection
            .town()
            .and_then(|id| document.world()?.parts.layout.town(id).ok());
        let edit = match selected.filter(|town| polyline::encloses(&outline, flat(town.centre))) {
            Some(town) => reshape(&town.id, outline),
            None => AddTown {
                outline: Some(outline),
                pattern: self.pattern.clone(),
                ..AddTown::default()
            }
            .into(),
        };
        // A refused outline stays, so that its last corners can be undone.
        if document.edit_as_step(&edit).is_some() {
            self.draft = AreaDraft::default();
        }
    }

    fn escape(&mut self, document: &mut OpenProject) {
        if self.draft.is_empty() {
            document.selection.clear();
        }
        self.draft = AreaDraft::default();
    }

    fn undo(&mut self) -> bool {
        self.draft.corners_m.pop().is_some()
    }

    fn draw(&self, context: &ToolContext<'_>) {
        if !self.draft.is_empty() {
            self.draft.draw(context.surface);
        } else if let Some(outline) = selected_outline(context.document, context.world) {
            draw_handles(outline, context.surface);
        }
    }

    fn options(&mut self, ui: &mut Ui, _document: &mut OpenProject) {
        let label_id = ui.label("Pattern").id;
        generator_list::show(ui, label_id, &mut self.pattern, &choices::patterns());
    }

    fn deactivate(&mut self, _document: &mut OpenProject) {
        self.draft = AreaDraft::default();
    }
}
