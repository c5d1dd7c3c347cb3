//! The tool that draws a building on any outline, corner by corner, and reshapes one that is drawn.

use super::generator_list;
use crate::canvas::{Drag, LineHandles, Press, Tool, ToolContext, ToolInfo};
use crate::document::OpenProject;
use crate::features::choices;
use crate::ui::theme;
use egui::{Color32, Pos2, Ui};
use glam::Vec2;
use lucide_icons::Icon;
use worldloom_authoring::edit::{AUTOMATIC_EDGE, AddBuilding, ChangePiece};
use worldloom_authoring::project::{EdgeKind, Piece};
use worldloom_runtime::geometry::polygon::{Corner, ring_encloses};
use worldloom_runtime::weave::FaceKind;

const DEFAULT_BLUEPRINT: &str = "House";
/// A corner goes to another building's if it is this near on the screen, so that they share a wall.
const SNAP_RADIUS: f32 = 9.0;

type Rings = Vec<Vec<Corner<EdgeKind>>>;

pub struct FootprintTool {
    blueprint: String,
    /// The corners of the outline that is being drawn, which is not in the project yet.
    draft_m: Vec<Vec2>,
    held: Option<HeldCorner>,
}

/// The corner of the selected building that a drag moves.
#[derive(Clone, Copy)]
struct HeldCorner {
    ring: usize,
    index: usize,
}

impl Default for FootprintTool {
    fn default() -> Self {
        Self {
            blueprint: DEFAULT_BLUEPRINT.into(),
            draft_m: Vec::new(),
            held: None,
        }
    }
}

fn rings_of(piece: &Piece, document: &OpenProject) -> Option<Rings> {
    Some(
        piece
            .outline
            .as_ref()?
            .rings_m(&piece.footprint(document.project().size_m())),
    )
}

/// Returns the id and the rings of the selected building, if it is a drawn one.
fn selected(document: &OpenProject) -> Option<(String, Rings)> {
    let piece = document
        .project()
        .overrides
        .piece(document.selection.item()?)?;
    Some((piece.id.clone(), rings_of(piece, document)?))
}

fn points(ring: &[Corner<EdgeKind>]) -> Vec<Vec2> {
    ring.iter().map(|corner| corner.at).collect()
}

fn reshape(id: &str, rings: &Rings, document: &mut OpenProject) {
    let kinds = rings[0].iter().map(|corner| {
        corner
            .label
            .map_or(AUTOMATIC_EDGE, FaceKind::name)
            .to_owned()
    });
    let change = ChangePiece {
        outline: Some(Some(points(&rings[0]))),
        courtyards: Some(rings[1..].iter().map(|ring| points(ring)).collect()),
        edges: Some(kinds.collect()),
        ..ChangePiece::of(id)
    };
    document.edit(&change.into());
}

/// Returns the corner of another drawn building that is under the pointer, or else the ground
/// there.
fn snapped(pointer: Pos2, except: Option<&str>, context: &ToolContext<'_>) -> Option<Vec2> {
    let pieces = context.document.project().overrides.pieces.iter();
    let others = pieces.filter(|piece| Some(piece.id.as_str()) != except);
    let mut corners = others
        .filter_map(|piece| rings_of(piece, context.document))
        .flatten()
        .flatten();
    let is_near = |corner: &Corner<EdgeKind>| {
        context
            .surface
            .screen_position(corner.at)
            .is_some_and(|at| at.distance(pointer) < SNAP_RADIUS)
    };
    corners
        .find(is_near)
        .map(|corner| corner.at)
        .or_else(|| context.surface.ground_at(pointer))
}

impl FootprintTool {
    /// Handles a press on the selected building's handles. Returns `None` if it missed them all.
    fn press_handle(&mut self, press: &Press, context: &mut ToolContext<'_>) -> Option<Drag> {
        let (id, mut rings) = selected(context.document)?;
        for ring in 0..rings.len() {
            let handles = LineHandles::new(points(&rings[ring]), context.surface).closed();
            if let Some(index) = handles.point_at(press.at) {
                if !press.modifiers.command {
                    self.held = Some(HeldCorner { ring, index });
                    return Some(Drag::Tool);
                }
                rings[ring].remove(index);
                if ring > 0 && rings[ring].len() < 3 {
                    rings.remove(ring);
                }
                reshape(&id, &rings, context.document);
                return Some(Drag::Nothing);
            }
            if let Some(index) = handles.midpoint_at(press.at) {
                let label = rings[ring][index - 1].label;
                rings[ring].insert(
                    index,
                    Corner {
                        at: press.at_m?,
                        label,
                    },
                );
                reshape(&id, &rings, context.document);
                self.held = Some(HeldCorner { ring, index });
                return Some(Drag::Tool);
            }
        }
        None
    }
}

impl Tool for FootprintTool {
    fn info(&self) -> ToolInfo {
        ToolInfo {
            tooltip: "Draw a building on any outline",
            hint: Some("Click its corners, and press Enter."),
            help: Some(
                "Corners snap to other drawn buildings, and walls that touch become party walls. \
                 On the selected building, drag a corner or the middle of a side, and Ctrl+click \
                 removes a corner. An outline inside it is a courtyard. Esc deselects it, so \
                 that a neighbour can start on its corner.",
            ),
            ..ToolInfo::new("Outline", Icon::Pentagon)
        }
    }

    fn press(&mut self, press: &Press, context: &mut ToolContext<'_>) -> Drag {
        self.held = None;
        if self.draft_m.is_empty()
            && let Some(drag) = self.press_handle(press, context)
        {
            return drag;
        }
        let pressed = LineHandles::new(self.draft_m.clone(), context.surface).point_at(press.at);
        if pressed.is_some_and(|index| index == 0 || index + 1 == self.draft_m.len()) {
            if self.draft_m.len() >= 3 {
                self.finish(context.document);
            }
        } else if let Some(at_m) = snapped(press.at, None, context) {
            self.draft_m.push(at_m);
        }
        Drag::Nothing
    }

    fn drag(&mut self, to: Pos2, context: &mut ToolContext<'_>) {
        if let Some(HeldCorner { ring, index }) = self.held
            && let Some((id, mut rings)) = selected(context.document)
            && let Some(at_m) = snapped(to, Some(&id), context)
            && let Some(corner) = rings.get_mut(ring).and_then(|ring| ring.get_mut(index))
        {
            corner.at = at_m;
            reshape(&id, &rings, context.document);
        }
    }

    fn finish(&mut self, document: &mut OpenProject) {
        if self.draft_m.is_empty() {
            return;
        }
        let around = selected(document).filter(|(_, rings)| {
            self.draft_m
                .iter()
                .all(|&at_m| ring_encloses(&rings[0], at_m))
        });
        let edit = match around {
            Some((id, rings)) => {
                let courtyards = rings[1..]
                    .iter()
                    .map(|ring| points(ring))
                    .chain([self.draft_m.clone()]);
                ChangePiece {
                    courtyards: Some(courtyards.collect()),
                    ..ChangePiece::of(id)
                }
                .into()
            }
            None => AddBuilding {
                blueprint: self.blueprint.clone(),
                outline: Some(self.draft_m.clone()),
                ..AddBuilding::default()
            }
            .into(),
        };
        // A refused outline stays, so that its last corners can be undone.
        if document.edit_as_step(&edit).is_some() {
            self.draft_m.clear();
        }
    }

    fn escape(&mut self, document: &mut OpenProject) {
        if self.draft_m.is_empty() {
            document.selection.clear();
        }
        self.draft_m.clear();
    }

    fn undo(&mut self) -> bool {
        self.draft_m.pop().is_some()
    }

    fn draw(&self, context: &ToolContext<'_>) {
        if !self.draft_m.is_empty() {
            let handles = LineHandles::new(self.draft_m.clone(), context.surface);
            handles.draw_sides();
            handles.draw_next_side();
            handles.draw_points(Color32::WHITE);
        } else if let Some((_, rings)) = selected(context.document) {
            for ring in rings {
                let handles = LineHandles::new(points(&ring), context.surface).closed();
                handles.draw_midpoints();
                handles.draw_points(theme::ACCENT);
            }
        }
    }

    fn options(&mut self, ui: &mut Ui, document: &mut OpenProject) {
        let label_id = ui.label("Build").id;
        generator_list::show(
            ui,
            label_id,
            &mut self.blueprint,
            &choices::blueprints(document.project()),
        );
    }

    fn deactivate(&mut self, _document: &mut OpenProject) {
        self.draft_m.clear();
    }
}
