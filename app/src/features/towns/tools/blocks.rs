//! The tool that drags a town's street nodes, and regrows or locks one of its blocks or districts.

use crate::canvas::{Drag, LineHandles, Press, Tool, ToolContext, ToolInfo};
use crate::document::OpenProject;
use crate::features::drag_start::DragStart;
use crate::features::selected::{locked_areas, town_around};
use crate::ui::theme;
use egui::{Color32, Pos2, Ui};
use glam::Vec2;
use lucide_icons::Icon;
use worldloom_authoring::edit::{Edit, Lock, MoveStreetNode, Regrow, Unlock};
use worldloom_runtime::geometry::polyline;
use worldloom_runtime::world::layout::Town;

/// Nodes are shown and picked only below this scale, in metres per point.
const MAX_NODE_SCALE: f32 = 1.2;
const NODE_RADIUS: f32 = 3.0;
const OUTLINE_WIDTH: f32 = 2.0;

#[derive(Default)]
pub struct BlocksTool {
    action: ClickAction,
    part: Part,
    held: Option<HeldNode>,
}

/// The node that a drag moves.
struct HeldNode {
    from_m: Vec2,
    to_m: Vec2,
    start: DragStart,
}

#[derive(Clone, Copy, PartialEq, Default)]
enum ClickAction {
    #[default]
    Regrow,
    /// Unlocks what is locked already.
    Lock,
}

#[derive(Clone, Copy, PartialEq, Default)]
enum Part {
    #[default]
    Block,
    District,
}

/// Returns the selected town's street nodes, if the view is near enough to tell them apart.
fn visible_nodes(context: &ToolContext<'_>) -> Vec<Vec2> {
    let document = &*context.document;
    let plan = document
        .selection
        .town()
        .and_then(|id| document.generation.result()?.street_plan(id));
    let plan = plan.filter(|plan| context.surface.metres_per_point(plan.centre_m) < MAX_NODE_SCALE);
    plan.map_or(Vec::new(), |plan| plan.nodes().collect())
}

impl BlocksTool {
    fn outline_at(&self, town: &Town, at_m: Vec2, document: &OpenProject) -> Option<Vec<Vec2>> {
        match self.part {
            Part::Block => Some(
                document
                    .generation
                    .result()?
                    .block_at(&town.id, at_m)?
                    .to_vec(),
            ),
            Part::District => Some(town.district_at(at_m)?.corners()),
        }
    }

    fn edit_at(&self, town: &Town, at_m: Vec2, document: &OpenProject) -> Edit {
        let town = town.id.clone();
        let block = (self.part == Part::Block).then_some(at_m);
        let district = (self.part == Part::District).then_some(at_m);
        let is_locked = locked_areas(document)
            .iter()
            .any(|area| polyline::encloses(area, at_m));
        match self.action {
            ClickAction::Regrow => Regrow {
                town,
                block,
                district,
            }
            .into(),
            ClickAction::Lock if is_locked => Unlock {
                town,
                at: Some(at_m),
            }
            .into(),
            ClickAction::Lock => Lock {
                town,
                block,
                district,
            }
            .into(),
        }
    }
}

impl Tool for BlocksTool {
    fn info(&self) -> ToolInfo {
        ToolInfo {
            tooltip: "Move streets, and regrow or lock blocks",
            hint: Some("Zoom in to drag a street by its dots."),
            help: Some(
                "The first click selects a town. A click in it then regrows or locks the block or \
                 the district there. A click on what is locked unlocks it.",
            ),
            ..ToolInfo::new("Streets and blocks", Icon::Waypoints)
        }
    }

    fn press(&mut self, press: &Press, context: &mut ToolContext<'_>) -> Drag {
        let nodes_m = visible_nodes(context);
        let pressed = LineHandles::new(nodes_m.clone(), context.surface).point_at(press.at);
        self.held = pressed.map(|index| HeldNode {
            from_m: nodes_m[index],
            to_m: nodes_m[index],
            start: DragStart::default(),
        });
        if self.held.is_some() {
            Drag::Tool
        } else {
            Drag::Ignored
        }
    }

    fn drag(&mut self, to: Pos2, context: &mut ToolContext<'_>) {
        if let Some(node) = &mut self.held
            && let Some(to_m) = context.surface.ground_at(to)
            && let Some(town) = context.document.selection.town()
        {
            let [at_rest, moved] = [node.from_m, to_m].map(|to| {
                MoveStreetNode {
                    town: town.into(),
                    from: node.from_m,
                    to,
                }
                .into()
            });
            if node.start.step(at_rest, moved, context.document) {
                node.to_m = to_m;
            }
        }
    }

    fn click(&mut self, press: &Press, _is_double: bool, context: &mut ToolContext<'_>) {
        let Some(at_m) = press.at_m else { return };
        let document = &mut *context.document;
        match town_around(&context.world.parts.layout, at_m) {
            Some(town) if document.selection.town() == Some(&town.id) => {
                document.edit_as_step(&self.edit_at(town, at_m, document));
            }
            Some(town) => document.selection.select_town(&town.id, context.world),
            None => document.selection.clear(),
        }
    }

    fn draw(&self, context: &ToolContext<'_>) {
        let (surface, document) = (context.surface, &*context.document);
        for area in locked_areas(document) {
            surface.draw_outline(&area, OUTLINE_WIDTH, theme::ERROR);
        }
        if surface.response.dragged() {
            if let Some(node) = &self.held {
                surface.draw_handle(node.to_m, theme::ACCENT);
            }
        } else if let Some(at_m) = surface
            .pointer()
            .and_then(|pointer| surface.ground_at(pointer))
            && let Some(id) = document.selection.town()
            && let Ok(town) = context.world.parts.layout.town(id)
            && let Some(outline) = self.outline_at(town, at_m, document)
        {
            surface.draw_outline(&outline, OUTLINE_WIDTH, Color32::WHITE);
        }
        for node_m in visible_nodes(context) {
            if let Some(at) = surface.screen_position(node_m) {
                surface
                    .painter
                    .circle(at, NODE_RADIUS, theme::ACCENT, (1.0, theme::BACKDROP));
            }
        }
    }

    fn options(&mut self, ui: &mut Ui, _document: &mut OpenProject) {
        ui.selectable_value(&mut self.action, ClickAction::Regrow, "Regrow a");
        ui.selectable_value(&mut self.action, ClickAction::Lock, "Lock a");
        ui.separator();
        ui.selectable_value(&mut self.part, Part::Block, "block");
        ui.selectable_value(&mut self.part, Part::District, "district");
    }
}
