//! The tool that adds river sources (springs), and dries up or restores the generated ones.

use crate::canvas::{Drag, Press, Tool, ToolContext, ToolInfo};
use crate::document::OpenProject;
use crate::ui::{counted, theme};
use egui::{Color32, Painter, Pos2, Stroke, Ui, vec2};
use glam::Vec2;
use lucide_icons::Icon;
use worldloom_authoring::edit::{AddSpring, DrySpring, Edit, RemoveSpring, RestoreSpring};
use worldloom_runtime::world::layout::{RiverHead, flat};

/// A press within this many screen points of a marker hits it.
const PICK_RADIUS: f32 = 9.0;
const MARKER_RADIUS: f32 = 6.0;
const MARKER_LINE_WIDTH: f32 = 1.5;
/// From the middle of a dried source's marker to one end of the line through it.
const STRIKE_OFFSET: egui::Vec2 = vec2(4.0, -4.0);

pub struct SpringTool;

impl Tool for SpringTool {
    fn info(&self) -> ToolInfo {
        ToolInfo {
            hint: Some("Click the land to start a river. Click a source to dry it up."),
            help: Some(
                "Blue sources are generated, and amber sources are those you added. Click a \
                 dried-up source to restore it.",
            ),
            ..ToolInfo::new("River sources", Icon::Droplet)
        }
    }

    fn press(&mut self, press: &Press, context: &mut ToolContext<'_>) -> Drag {
        let Some(at_m) = press.at_m else {
            return Drag::Ignored;
        };
        let pressed = springs(context).into_iter().find(|spring| {
            let marker = context.surface.screen_position(spring.at_m);
            marker.is_some_and(|marker| marker.distance(press.at) <= PICK_RADIUS)
        });

        let edit = match pressed {
            Some(spring) => spring.toggle(),
            None if context.world.parts.ground.contains(at_m) => AddSpring { at: at_m }.into(),
            None => return Drag::Ignored,
        };
        context.document.edit_as_step(&edit);
        Drag::Nothing
    }

    fn draw(&self, context: &ToolContext<'_>) {
        for spring in springs(context) {
            if let Some(at) = context.surface.screen_position(spring.at_m) {
                draw_marker(context.surface.painter, at, spring.kind);
            }
        }
    }

    fn inspector(&mut self, ui: &mut Ui, document: &mut OpenProject) {
        if let Some(world) = document.world() {
            let rivers = counted(world.parts.layout.rivers.len(), "river");
            let lakes = counted(world.parts.layout.lakes.len(), "lake");
            ui.label(format!("{rivers} and {lakes}"));
        }
    }
}

/// A point where a river starts, or would if the designer had not dried it up.
struct Spring {
    at_m: Vec2,
    kind: SpringKind,
}

/// Where a spring comes from. `index` is into the project's list of added or of removed springs.
#[derive(Clone, Copy)]
enum SpringKind {
    Added { index: usize },
    Dried { index: usize },
    Generated,
}

impl Spring {
    /// Returns the edit that stops the spring if it flows, or restores it if it is dried up.
    fn toggle(&self) -> Edit {
        match self.kind {
            SpringKind::Added { index } => RemoveSpring { index }.into(),
            SpringKind::Dried { index } => RestoreSpring { index }.into(),
            SpringKind::Generated => DrySpring { at: self.at_m }.into(),
        }
    }
}

/// Lists all springs, the designer's first, so that a press finds those before the generated ones.
fn springs(context: &ToolContext<'_>) -> Vec<Spring> {
    let project = context.document.project();
    let size_m = project.size_m();
    let mut springs = Vec::new();

    // The project stores positions as 0 to 1 from the north-west corner.
    for (index, &place) in project.springs.added.iter().enumerate() {
        springs.push(Spring {
            at_m: place * size_m,
            kind: SpringKind::Added { index },
        });
    }
    for (index, &place) in project.springs.removed.iter().enumerate() {
        springs.push(Spring {
            at_m: place * size_m,
            kind: SpringKind::Dried { index },
        });
    }
    for river in &context.world.parts.layout.rivers {
        if river.starts_at == RiverHead::Source
            && let Some(&source) = river.points.first()
        {
            springs.push(Spring {
                at_m: flat(source),
                kind: SpringKind::Generated,
            });
        }
    }
    springs
}

fn draw_marker(painter: &Painter, at: Pos2, kind: SpringKind) {
    let line = Stroke::new(MARKER_LINE_WIDTH, Color32::WHITE);
    let fill = match kind {
        SpringKind::Added { .. } => theme::ACCENT,
        SpringKind::Dried { .. } => theme::CONTROL,
        SpringKind::Generated => theme::WATER,
    };
    painter.circle(at, MARKER_RADIUS, fill, line);
    if let SpringKind::Dried { .. } = kind {
        painter.line_segment([at - STRIKE_OFFSET, at + STRIKE_OFFSET], line);
    }
}
