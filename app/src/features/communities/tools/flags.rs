//! Draws a flag at each community's centres, the points from which its influence spreads. A drag
//! moves a flag, and Ctrl+click removes it.

use crate::canvas::{Drag, Press, Tool, ToolContext, ToolInfo};
use crate::ui::theme;
use egui::{Align2, Color32, CursorIcon, FontId, Painter, Pos2, Stroke};
use glam::Vec2;
use lucide_icons::Icon;
use worldloom_authoring::edit::{MoveCentre, RemoveCentre};
use worldloom_runtime::world::CommunityId;

/// The flags' radii, in points. A community's first centre has the larger flag.
const MAIN_RADIUS: f32 = 12.0;
const OTHER_RADIUS: f32 = 10.0;
const PICK_RADIUS: f32 = 14.0;
const SELECTED_RIM_WIDTH: f32 = 2.5;

/// The flags on the map. They receive a press before the active tool does.
#[derive(Default)]
pub struct CentreFlags {
    held: Option<HeldFlag>,
}

/// One centre, as it is on screen.
struct Flag {
    community: CommunityId,
    /// The index into the community's centres.
    index: usize,
    /// A community's only centre cannot be removed.
    is_removable: bool,
    at: Pos2,
    colour: Color32,
}

/// The flag that was last pressed.
struct HeldFlag {
    flag: Flag,
    /// From the pointer to the flag's middle, so that the flag does not jump when it is grabbed.
    offset: egui::Vec2,
}

impl Tool for CentreFlags {
    fn info(&self) -> ToolInfo {
        ToolInfo::new("Centres", Icon::Flag)
    }

    fn press(&mut self, press: &Press, context: &mut ToolContext<'_>) -> Drag {
        let Some(flag) = flag_at(press.at, context) else {
            return Drag::Ignored;
        };
        context.document.selection.community = Some(flag.community);

        if press.modifiers.command {
            if flag.is_removable {
                let remove = RemoveCentre {
                    community: flag.community.to_string(),
                    index: flag.index,
                };
                context.document.edit(&remove.into());
            }
            return Drag::Nothing;
        }
        self.held = Some(HeldFlag {
            offset: flag.at - press.at,
            flag,
        });
        Drag::Tool
    }

    fn drag(&mut self, to: Pos2, context: &mut ToolContext<'_>) {
        let Some(held) = &self.held else { return };
        let Some(to_m) = context.surface.ground_at(to + held.offset) else {
            return;
        };
        let edit = MoveCentre {
            community: held.flag.community.to_string(),
            index: held.flag.index,
            at: to_m.clamp(Vec2::ZERO, context.document.project().size_m()),
        };
        context.document.edit(&edit.into());
    }

    fn draw(&self, context: &ToolContext<'_>) {
        for flag in flags(context) {
            let is_selected = context.document.selection.community == Some(flag.community);
            draw_flag(context.surface.painter, &flag, is_selected);
        }
    }

    fn cursor_at(&self, pointer: Pos2, context: &ToolContext<'_>) -> Option<CursorIcon> {
        flag_at(pointer, context).map(|_| CursorIcon::Move)
    }
}

/// Lists the flags that are in front of the camera, in drawing order.
fn flags(context: &ToolContext<'_>) -> Vec<Flag> {
    let project = context.document.project();
    let mut flags = Vec::new();
    for community in &project.communities {
        let centres = &community.growth.centres;
        for (index, &centre) in centres.iter().enumerate() {
            if let Some(at) = context.surface.screen_position(centre * project.size_m()) {
                flags.push(Flag {
                    community: community.id,
                    index,
                    is_removable: centres.len() > 1,
                    at,
                    colour: theme::colour(community.colour),
                });
            }
        }
    }
    flags
}

/// Returns the topmost flag under the pointer.
fn flag_at(pointer: Pos2, context: &ToolContext<'_>) -> Option<Flag> {
    let mut flags = flags(context).into_iter();
    flags.rfind(|flag| flag.at.distance(pointer) <= PICK_RADIUS)
}

fn draw_flag(painter: &Painter, flag: &Flag, is_selected: bool) {
    let radius = if flag.index == 0 {
        MAIN_RADIUS
    } else {
        OTHER_RADIUS
    };
    let rim = if is_selected {
        Stroke::new(SELECTED_RIM_WIDTH, Color32::WHITE)
    } else {
        Stroke::new(1.0, theme::BACKDROP)
    };
    painter.circle(flag.at, radius, flag.colour, rim);

    let icon = Icon::Flag.unicode();
    let font = FontId::proportional(theme::BODY_FONT);
    painter.text(flag.at, Align2::CENTER_CENTER, icon, font, Color32::WHITE);
}
