//! The tool that draws districts in a town, and reshapes those that are drawn.

use super::generator_list;
use crate::canvas::{Drag, Press, Tool, ToolContext, ToolInfo};
use crate::document::OpenProject;
use crate::features::area_drawing::{AreaDraft, Reshaping, draw_handles};
use crate::features::choices;
use crate::features::selected::{drawn_districts, town_around};
use crate::ui::theme;
use egui::{Pos2, Ui};
use glam::Vec2;
use lucide_icons::Icon;
use worldloom_authoring::edit::{AddDistrict, ChangeDistrict, Edit};
use worldloom_runtime::catalogue::Table;

/// The width of the line round a district that placed itself, in points.
const BORDER_WIDTH: f32 = 1.5;

#[derive(Default)]
pub struct DistrictTool {
    /// The kind of the next district that is drawn.
    kind: String,
    draft: AreaDraft,
    held: Option<HeldDistrict>,
}

struct HeldDistrict {
    index: usize,
    reshaping: Reshaping,
}

impl HeldDistrict {
    fn under(press: &Press, context: &ToolContext<'_>) -> Option<Self> {
        let mut outlines = drawn_districts(context.document)
            .into_iter()
            .enumerate()
            .rev();
        outlines.find_map(|(index, outline)| {
            Some(Self {
                index,
                reshaping: Reshaping::start(outline, press, context.surface)?,
            })
        })
    }
}

fn reshape(town: &str, index: usize, corners_m: Vec<Vec2>) -> Edit {
    ChangeDistrict {
        town: town.into(),
        index,
        kind: None,
        outline: Some(corners_m),
    }
    .into()
}

impl DistrictTool {
    pub const NAME: &str = "District";
}

impl Tool for DistrictTool {
    fn info(&self) -> ToolInfo {
        ToolInfo {
            tooltip: "Draw a district in a town",
            hint: Some("Click its corners, and press Enter."),
            help: Some(
                "A district belongs to the town that its corners lie in, or else to the selected \
                 one. Drag a drawn district's corner or the middle of a side, and Ctrl+click \
                 removes a corner.",
            ),
            ..ToolInfo::new(Self::NAME, Icon::LandPlot)
        }
    }

    fn press(&mut self, press: &Press, context: &mut ToolContext<'_>) -> Drag {
        self.held = HeldDistrict::under(press, context).filter(|_| self.draft.is_empty());
        if let Some(district) = &self.held
            && let Some(town) = context.document.selection.town()
        {
            if district.reshaping.held.is_some() {
                return Drag::Tool;
            }
            let edit = reshape(town, district.index, district.reshaping.corners_m.clone());
            context.document.edit(&edit);
            return Drag::Nothing;
        }
        if let Some(town) = press
            .at_m
            .and_then(|at_m| town_around(&context.world.parts.layout, at_m))
        {
            context
                .document
                .selection
                .select_town(&town.id, context.world);
        }
        if self.draft.press(press, context.surface) {
            self.finish(context.document);
        }
        Drag::Nothing
    }

    fn drag(&mut self, to: Pos2, context: &mut ToolContext<'_>) {
        if let Some(district) = &mut self.held
            && let Some(to_m) = context.surface.ground_at(to)
            && let Some(town) = context.document.selection.town().map(str::to_owned)
        {
            let index = district.index;
            district.reshaping.drag_to(
                to_m,
                |corners_m| reshape(&town, index, corners_m),
                context.document,
            );
        }
    }

    fn finish(&mut self, document: &mut OpenProject) {
        if self.draft.is_empty() {
            return;
        }
        let Some(town) = document.selection.town() else {
            document
                .messages
                .notify("A district belongs to a town. Put one of its corners in one.");
            return;
        };
        let district = AddDistrict {
            town: town.into(),
            kind: self.kind.clone(),
            outline: self.draft.corners_m.clone(),
        };
        // A refused outline stays, so that its last corners can be undone.
        if document.edit_as_step(&district.into()).is_some() {
            self.draft = AreaDraft::default();
        }
    }

    fn escape(&mut self, _document: &mut OpenProject) {
        self.draft = AreaDraft::default();
    }

    fn undo(&mut self) -> bool {
        self.draft.corners_m.pop().is_some()
    }

    fn draw(&self, context: &ToolContext<'_>) {
        draw_borders(context);
        if self.draft.is_empty() {
            for outline in drawn_districts(context.document) {
                draw_handles(outline, context.surface);
            }
        } else {
            self.draft.draw(context.surface);
        }
    }

    fn options(&mut self, ui: &mut Ui, document: &mut OpenProject) {
        let label_id = ui.label("Draw").id;
        generator_list::show_or_pick_first(
            ui,
            label_id,
            &mut self.kind,
            &choices::rows(document.project(), Table::Districts),
        );
    }

    fn deactivate(&mut self, _document: &mut OpenProject) {
        self.draft = AreaDraft::default();
    }
}

/// Draws each of the selected town's districts in the colour of its kind.
fn draw_borders(context: &ToolContext<'_>) {
    let parts = &context.world.parts;
    let Some(town) = context
        .document
        .selection
        .town()
        .and_then(|id| parts.layout.town(id).ok())
    else {
        return;
    };
    for district in &town.districts {
        if let Some(kind) = context.world.config.catalogue.district(&district.kind) {
            let corners_m: Vec<Vec2> = district.corners();
            context
                .surface
                .draw_outline(&corners_m, BORDER_WIDTH, theme::colour(kind.colour));
        }
    }
}
