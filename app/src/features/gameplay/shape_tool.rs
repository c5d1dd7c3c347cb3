//! The tools that draw an area or a path point by point, and reshape the selected one.

use super::type_field;
use crate::canvas::{Drag, LineHandles, Press, Surface, Tool, ToolContext, ToolInfo};
use crate::document::OpenProject;
use crate::features::area_drawing::{AreaDraft, Reshaping};
use crate::ui::theme;
use egui::{Pos2, Ui};
use glam::Vec2;
use lucide_icons::Icon;
use worldloom_authoring::edit::{AddArea, AddPath, ChangeShape, Edit};
use worldloom_authoring::project::{Shape, ShapeKind};

pub struct ShapeTool {
    kind: ShapeKind,
    game_type: String,
    draft: AreaDraft,
    reshaping: Option<Reshaping>,
}

impl ShapeTool {
    pub fn new(kind: ShapeKind) -> Self {
        let game_type = match kind {
            ShapeKind::Area => "trigger",
            ShapeKind::Path => "patrol",
        };
        Self {
            kind,
            game_type: game_type.into(),
            draft: AreaDraft::default(),
            reshaping: None,
        }
    }
}

fn selected(document: &OpenProject) -> Option<&Shape> {
    document
        .project()
        .gameplay
        .shape(document.selection.shape()?)
}

fn handles_of<'a>(shape: &Shape, world_m: Vec2, surface: &'a Surface<'a>) -> LineHandles<'a> {
    let handles = LineHandles::new(shape.points_m(world_m), surface);
    match shape.kind {
        ShapeKind::Area => handles.closed(),
        ShapeKind::Path => handles,
    }
}

fn reshape(id: &str, points: Vec<Vec2>) -> Edit {
    ChangeShape {
        shape: id.into(),
        points,
    }
    .into()
}

impl Tool for ShapeTool {
    fn info(&self) -> ToolInfo {
        let (icon, tooltip) = match self.kind {
            ShapeKind::Area => (Icon::SquareDashed, "Draw an area, such as a trigger"),
            ShapeKind::Path => (Icon::Route, "Draw a path, such as a patrol"),
        };
        ToolInfo {
            tooltip,
            hint: Some("Click its points, and press Enter."),
            help: Some(
                "On the selected one, drag a point or the middle of a side. Ctrl+click removes a point.",
            ),
            ..ToolInfo::new(self.kind.name(), icon)
        }
    }

    fn press(&mut self, press: &Press, context: &mut ToolContext<'_>) -> Drag {
        let world_m = context.world.config.size_m;
        if self.draft.is_empty()
            && let Some(shape) = selected(context.document)
            && let handles = handles_of(shape, world_m, context.surface)
            && let Some(reshaping) = Reshaping::by_handles(shape.points_m(world_m), &handles, press)
        {
            if reshaping.held.is_none() {
                let edit = reshape(&shape.id, reshaping.corners_m);
                context.document.edit(&edit);
                return Drag::Nothing;
            }
            self.reshaping = Some(reshaping);
            return Drag::Tool;
        }
        if self
            .draft
            .press_for(self.kind.min_points(), press, context.surface)
        {
            self.finish(context.document);
        }
        Drag::Nothing
    }

    fn drag(&mut self, to: Pos2, context: &mut ToolContext<'_>) {
        if let Some(reshaping) = &mut self.reshaping
            && let Some(to_m) = context.surface.ground_at(to)
            && let Some(id) = context.document.selection.shape().map(str::to_owned)
        {
            let to_m = to_m.clamp(Vec2::ZERO, context.world.config.size_m);
            reshaping.drag_to(to_m, |points| reshape(&id, points), context.document);
        }
    }

    fn finish(&mut self, document: &mut OpenProject) {
        if self.draft.is_empty() {
            return;
        }
        let (name, points, kind) = (
            None,
            self.draft.corners_m.clone(),
            Some(self.game_type.clone()),
        );
        let edit = match self.kind {
            ShapeKind::Area => AddArea { name, points, kind }.into(),
            ShapeKind::Path => AddPath { name, points, kind }.into(),
        };
        // Refused points stay, so that the last of them can be undone.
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
        } else if let Some(shape) = selected(context.document) {
            let handles = handles_of(shape, context.world.config.size_m, context.surface);
            handles.draw_midpoints();
            handles.draw_points(theme::ACCENT);
        }
    }

    fn options(&mut self, ui: &mut Ui, _document: &mut OpenProject) {
        type_field::show(ui, &mut self.game_type);
    }

    fn deactivate(&mut self, _document: &mut OpenProject) {
        self.draft = AreaDraft::default();
    }
}
