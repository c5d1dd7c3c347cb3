//! The tools that draw rivers, lakes and land point by point, and reshape them.
//!
//! A drawing is a draft until it is finished, since half a river would carve the wrong valley. A
//! draft that is refused stays, so that the designer can move the point at fault.

use crate::canvas::{Drag, LineHandles, Press, Surface, Tool, ToolContext, ToolInfo};
use crate::document::OpenProject;
use crate::ui::{sentence_case, theme};
use egui::{Color32, Pos2, Ui};
use glam::Vec2;
use lucide_icons::Icon;
use worldloom_authoring::edit::{
    AddLake, AddLandform, AddRiver, ChangeLandform, Edit, RemoveLandform, Widths,
};
use worldloom_authoring::project::{Landform, LandformKind};

/// The kinds that the Landform tool draws.
const LAND_KINDS: [LandformKind; 4] = [
    LandformKind::Ridge,
    LandformKind::Mesa,
    LandformKind::Crater,
    LandformKind::Island,
];
const HELP: &str = "Drag a point to move it, or the dot between two to add one. Ctrl-click removes a \
                    point, Esc drops a draft, and Delete removes the whole drawing.";

/// Returns the name of the tool that reshapes a kind.
pub fn tool_name(kind: LandformKind) -> &'static str {
    match kind {
        LandformKind::River => "River",
        LandformKind::Lake => "Lake",
        _ => "Landform",
    }
}

pub struct LandformTool {
    /// What the next drawing becomes.
    kind: LandformKind,
    draft_m: Vec<Vec2>,
    held: Option<Held>,
}

/// The point that a drag moves.
#[derive(Clone, Copy)]
enum Held {
    OfDraft { index: usize },
    OfLandform { id: u32, index: usize },
}

impl LandformTool {
    pub fn all() -> [Self; 3] {
        [LandformKind::River, LandformKind::Lake, LAND_KINDS[0]].map(|kind| Self {
            kind,
            draft_m: Vec::new(),
            held: None,
        })
    }

    fn reshapes(&self, landform: &Landform) -> bool {
        tool_name(landform.kind) == tool_name(self.kind)
    }

    fn draft_edit(&self) -> Edit {
        let points = self.draft_m.clone();
        match self.kind {
            LandformKind::River => AddRiver {
                points,
                ..Default::default()
            }
            .into(),
            LandformKind::Lake => AddLake {
                outline: points,
                ..Default::default()
            }
            .into(),
            kind => AddLandform {
                kind,
                points,
                ..Default::default()
            }
            .into(),
        }
    }

    fn press_draft(&mut self, press: &Press, context: &mut ToolContext<'_>) -> Drag {
        let handles = LineHandles::new(self.draft_m.clone(), context.surface);
        let index = match handles.point_at(press.at) {
            Some(index) if press.modifiers.command => {
                self.draft_m.remove(index);
                return Drag::Nothing;
            }
            Some(0) if self.kind.is_outline() && self.draft_m.len() >= self.kind.min_points() => {
                self.finish(context.document);
                return Drag::Nothing;
            }
            Some(index) => index,
            None => {
                let Some(at_m) = press.at_m else {
                    return Drag::Ignored;
                };
                self.draft_m.push(clamp_to_world(at_m, context.document));
                self.draft_m.len() - 1
            }
        };
        self.held = Some(Held::OfDraft { index });
        Drag::Tool
    }

    /// Handles a press on a landform's handles. Returns `None` if the press missed them all.
    fn press_landform(
        &mut self,
        landform: &Landform,
        press: &Press,
        context: &mut ToolContext<'_>,
    ) -> Option<Drag> {
        let document = &mut *context.document;
        let mut shape = Shape::of(landform, document);
        let handles = handles_of(landform, document, context.surface);
        let index = match handles.point_at(press.at) {
            Some(index) if press.modifiers.command => {
                shape.remove(index);
                document.edit_as_step(&shape.edit());
                return Some(Drag::Nothing);
            }
            Some(index) => index,
            None if document.selection.landform == Some(landform.id) && has_midpoints(landform) => {
                let index = handles.midpoint_at(press.at)?;
                shape.insert(index, clamp_to_world(press.at_m?, document));
                if document.edit(&shape.edit()).is_none() {
                    return Some(Drag::Nothing);
                }
                index
            }
            None => return None,
        };
        document.selection.landform = Some(landform.id);
        self.held = Some(Held::OfLandform {
            id: landform.id,
            index,
        });
        Some(Drag::Tool)
    }
}

impl Tool for LandformTool {
    fn info(&self) -> ToolInfo {
        let (icon, tooltip, hint) = match self.kind {
            LandformKind::River => (
                Icon::Spline,
                "Draw a river",
                "Click from its source down to its mouth, and press Enter.",
            ),
            LandformKind::Lake => (
                Icon::Lasso,
                "Draw a lake",
                "Click round its shore, and press Enter.",
            ),
            _ => (
                Icon::MountainSnow,
                "Draw a ridge, a mesa, a crater or an island",
                "Click along a ridge, or round an outline, and press Enter.",
            ),
        };
        ToolInfo {
            tooltip,
            hint: Some(hint),
            help: Some(HELP),
            ..ToolInfo::new(tool_name(self.kind), icon)
        }
    }

    fn press(&mut self, press: &Press, context: &mut ToolContext<'_>) -> Drag {
        if self.draft_m.is_empty() {
            let project = context.document.project().clone();
            for landform in project.landforms.iter().rev() {
                if self.reshapes(landform)
                    && let Some(drag) = self.press_landform(landform, press, context)
                {
                    return drag;
                }
            }
            context.document.selection.landform = None;
        }
        self.press_draft(press, context)
    }

    fn drag(&mut self, to: Pos2, context: &mut ToolContext<'_>) {
        let document = &mut *context.document;
        let Some(to_m) = context.surface.ground_at(to) else {
            return;
        };
        let to_m = clamp_to_world(to_m, document);
        match self.held {
            Some(Held::OfDraft { index }) => {
                if let Some(point_m) = self.draft_m.get_mut(index) {
                    *point_m = to_m;
                }
            }
            Some(Held::OfLandform { id, index }) => {
                let mut landforms = document.project().landforms.iter();
                if let Some(landform) = landforms.find(|landform| landform.id == id) {
                    let mut shape = Shape::of(landform, document);
                    if let Some(point_m) = shape.points_m.get_mut(index) {
                        *point_m = to_m;
                        document.edit(&shape.edit());
                    }
                }
            }
            None => {}
        }
    }

    fn finish(&mut self, document: &mut OpenProject) {
        let is_stray_click = self.draft_m.len() < 2;
        if is_stray_click || document.edit_as_step(&self.draft_edit()).is_some() {
            self.draft_m.clear();
        }
    }

    fn escape(&mut self, _document: &mut OpenProject) {
        self.draft_m.clear();
    }

    fn undo(&mut self) -> bool {
        self.draft_m.pop().is_some()
    }

    /// Deletes the draft, or else the selected landform.
    fn delete(&mut self, document: &mut OpenProject) {
        if !self.draft_m.is_empty() {
            self.draft_m.clear();
        } else if let Some(id) = document.selection.landform.take() {
            let landform = id.to_string();
            document.edit(&RemoveLandform { landform }.into());
        }
    }

    fn draw(&self, context: &ToolContext<'_>) {
        let document = &*context.document;
        for landform in &document.project().landforms {
            if !self.reshapes(landform) {
                continue;
            }
            let handles = handles_of(landform, document, context.surface);
            if document.selection.landform == Some(landform.id) {
                if let Some(corners_m) = stamp_corners_m(landform, document) {
                    LineHandles::new(corners_m, context.surface)
                        .closed()
                        .draw_sides();
                } else {
                    handles.draw_sides();
                    handles.draw_midpoints();
                }
                handles.draw_points(theme::ACCENT);
            } else {
                handles.draw_points(Color32::WHITE);
            }
        }

        let draft = LineHandles::new(self.draft_m.clone(), context.surface);
        draft.draw_sides();
        draft.draw_next_side();
        draft.draw_points(theme::ACCENT);
    }

    fn options(&mut self, ui: &mut Ui, _document: &mut OpenProject) {
        if !self.kind.is_water() {
            for kind in LAND_KINDS {
                ui.selectable_value(&mut self.kind, kind, sentence_case(kind.name()));
            }
        }
    }

    fn activate(&mut self, document: &mut OpenProject) {
        // With this tool the Delete key removes a landform, so nothing else should look selected.
        document.selection.clear();
    }

    fn deactivate(&mut self, document: &mut OpenProject) {
        self.finish(document);
    }
}

/// A landform's points and widths, while they are changed together.
struct Shape {
    id: u32,
    points_m: Vec<Vec2>,
    /// Empty if its kind has none.
    widths_m: Vec<f32>,
}

impl Shape {
    fn of(landform: &Landform, document: &OpenProject) -> Self {
        Self {
            id: landform.id,
            points_m: landform.points_m(document.project().size_m()),
            widths_m: landform.widths_m.clone(),
        }
    }

    fn insert(&mut self, index: usize, at_m: Vec2) {
        self.points_m.insert(index, at_m);
        if let Some(&[before_m, after_m]) = self.widths_m.get(index - 1..=index) {
            self.widths_m.insert(index, before_m.midpoint(after_m));
        }
    }

    fn remove(&mut self, index: usize) {
        self.points_m.remove(index);
        if index < self.widths_m.len() {
            self.widths_m.remove(index);
        }
    }

    fn edit(self) -> Edit {
        let change = ChangeLandform {
            points: Some(self.points_m),
            width_m: (!self.widths_m.is_empty()).then_some(Widths::Each(self.widths_m)),
            ..ChangeLandform::of(self.id)
        };
        change.into()
    }
}

fn handles_of<'a>(
    landform: &Landform,
    document: &OpenProject,
    surface: &'a Surface<'a>,
) -> LineHandles<'a> {
    let handles = LineHandles::new(landform.points_m(document.project().size_m()), surface);
    if landform.kind.is_outline() {
        handles.closed()
    } else {
        handles
    }
}

/// Returns the corners of a stamp's picture, or `None` for any other landform.
fn stamp_corners_m(landform: &Landform, document: &OpenProject) -> Option<Vec<Vec2>> {
    let steps = landform.relief.as_ref()?.steps();
    let &[left_m, right_m] = landform
        .points_m(document.project().size_m())
        .first_chunk()?;
    let down_m = (right_m - left_m).perp() * steps.y / steps.x / 2.0;
    Some(vec![
        left_m - down_m,
        right_m - down_m,
        right_m + down_m,
        left_m + down_m,
    ])
}

/// A stamp always has two points.
fn has_midpoints(landform: &Landform) -> bool {
    landform.kind != LandformKind::Stamp
}

fn clamp_to_world(at_m: Vec2, document: &OpenProject) -> Vec2 {
    at_m.clamp(Vec2::ZERO, document.project().size_m())
}
