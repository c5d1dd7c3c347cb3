//! The brushes, the communities' flags and the picking of towns, on any surface that can turn a pixel into a place.

use super::Shown;
use crate::editor::command::{Command, Tab, Tool};
use crate::editor::theme;
use egui::{Color32, CursorIcon, Event, Key, Modifiers, PointerButton, Pos2, Response, Shape, Ui};
use glam::Vec2;
use lucide_icons::Icon;
use worldloom_core::World;
use worldloom_core::project::{AUTOMATIC, Paint};
use worldloom_core::world::layout::{Town, flat};

const FLAG_RADIUS: f32 = 12.0;

pub struct Surface<'a> {
    pub response: &'a Response,
    pub to_world: &'a dyn Fn(Pos2) -> Option<Vec2>,
    pub to_screen: &'a dyn Fn(Vec2) -> Option<Pos2>,
}

/// What the left button is holding.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub enum Grip {
    #[default]
    Nothing,
    Brush,
    /// With the way from the pointer to the flag's middle.
    Flag(u16, egui::Vec2),
    /// A line's id, and the index of the point.
    Point(u32, usize),
    /// The far end of the profile line that starts there.
    Profile(Vec2),
    View,
}

impl Surface<'_> {
    fn flags<'a>(&'a self, shown: &'a Shown<'_>) -> impl Iterator<Item = (&'a worldloom_core::world::Nation, Pos2)> {
        let communities = shown.project.communities.iter().filter(|_| shown.workspace.tab == Tab::Communities);
        communities.filter_map(|community| {
            Some((&community.nation, (self.to_screen)(community.centre * shown.project.size_m())?))
        })
    }

    fn flag_at(&self, shown: &Shown<'_>, pointer: Pos2) -> Option<Grip> {
        let hits = self.flags(shown).filter(|(_, at)| at.distance(pointer) <= FLAG_RADIUS + 2.0);
        hits.last().map(|(nation, at)| Grip::Flag(nation.number, at - pointer))
    }

    /// Reads each event and not the frame's last state, so that a slow frame loses no part of a stroke.
    pub fn interact(&self, ui: &Ui, grip: &mut Grip, shown: &Shown<'_>, world: &World, commands: &mut Vec<Command>) {
        let (events, is_panning) = ui.input(|input| (input.events.clone(), input.key_down(Key::Space)));
        let is_ours = |at: Pos2| {
            let is_covered = ui.ctx().layer_id_at(at).is_some_and(|layer| layer != self.response.layer_id);
            shown.takes_input
                && self.response.rect.shrink(4.0).contains(at)
                && !is_covered
                && !egui::Popup::is_any_open(ui.ctx())
        };
        for event in events {
            match (event, *grip) {
                (Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, modifiers }, _)
                    if is_ours(pos) =>
                {
                    *grip = if is_panning || modifiers.alt {
                        Grip::View
                    } else {
                        self.press(shown, world, pos, modifiers, commands)
                    };
                }
                (Event::PointerMoved(to), Grip::Brush) => {
                    commands.extend((self.to_world)(to).map(Command::ExtendStroke))
                }
                (Event::PointerMoved(to), Grip::Flag(number, offset)) => {
                    commands.extend((self.to_world)(to + offset).map(|to_m| Command::MoveCentre(number, to_m)))
                }
                (Event::PointerMoved(to), Grip::Point(line, index)) => {
                    commands.extend((self.to_world)(to).map(|to_m| Command::MoveLinePoint(line, index, to_m)))
                }
                (Event::PointerMoved(to), Grip::Profile(from_m)) => commands.extend(self.drag_profile(from_m, to)),
                (Event::Key { key: Key::Escape | Key::Enter, pressed: true, .. }, Grip::Nothing)
                    if shown.workspace.is_drawing =>
                {
                    commands.push(Command::FinishLine)
                }
                (
                    Event::Key { key: Key::Escape, pressed: true, .. },
                    Grip::Brush | Grip::Flag(..) | Grip::Point(..),
                ) => {
                    commands.push(Command::AbandonGesture);
                    *grip = Grip::Nothing;
                }
                (
                    Event::PointerButton { button: PointerButton::Primary, pressed: false, .. }
                    | Event::WindowFocused(false),
                    _,
                ) => {
                    commands.extend((std::mem::take(grip) == Grip::Brush).then_some(Command::EndStroke));
                }
                _ => {}
            }
        }
        if *grip == Grip::Brush && matches!(shown.workspace.active_tool(), Tool::Sculpt(_)) {
            Self::dwell(ui, commands);
        }
        if self.response.clicked() && shown.workspace.active_tool() == Tool::Hand {
            let at_m = self.response.interact_pointer_pos().and_then(self.to_world);
            let is_hit = |town: &&Town| at_m.is_some_and(|at_m| at_m.distance(flat(town.centre)) < town.radius_m);
            let town = world.parts.layout.towns.iter().find(is_hit);
            commands.push(Command::SelectTown(town.map(|town| town.id.clone())));
            commands.extend((self.response.double_clicked() && town.is_some()).then_some(Command::FrameSelection));
        }
    }

    fn press(
        &self,
        shown: &Shown<'_>,
        world: &World,
        at: Pos2,
        modifiers: Modifiers,
        commands: &mut Vec<Command>,
    ) -> Grip {
        if shown.workspace.active_tool() == Tool::Line {
            return self.press_line(shown, at, modifiers, commands);
        }
        if let Some((command, grip)) = self.press_terrain(shown, world, at, modifiers) {
            commands.push(command);
            return grip;
        }
        if let Some(flag @ Grip::Flag(number, _)) = self.flag_at(shown, at) {
            commands.push(Command::SelectCommunity(number));
            return flag;
        }
        let Some((paint, at_m)) = paint(shown, modifiers).zip((self.to_world)(at)) else { return Grip::View };
        commands.push(Command::StartStroke(paint, at_m));
        Grip::Brush
    }

    /// Draws the flags, the selection and the brush, and returns the place under the pointer.
    pub fn decorate(&self, ui: &Ui, grip: Grip, shown: &Shown<'_>, world: &World) -> Option<Vec2> {
        let (painter, workspace) = (ui.painter_at(self.response.rect), shown.workspace);
        let ring = |centre_m: Vec2, radius_m: f32, width: f32, colour: Color32| {
            let around = (0..=72)
                .map(|step| (self.to_screen)(centre_m + Vec2::from_angle((step as f32 * 5.0).to_radians()) * radius_m));
            if let Some(points) = around.collect::<Option<Vec<Pos2>>>() {
                painter.add(Shape::line(points.clone(), (width + 1.5, Color32::from_black_alpha(110))));
                painter.add(Shape::line(points, (width, colour)));
            }
        };
        let selected = workspace.town.as_ref().and_then(|id| world.parts.layout.town(id).ok());
        selected
            .filter(|_| workspace.tab != Tab::Preview)
            .inspect(|town| ring(flat(town.centre), town.radius_m * 1.15, 1.5, theme::ACCENT));
        for (nation, at) in self.flags(shown) {
            let rim =
                if workspace.community == Some(nation.number) { (2.5, Color32::WHITE) } else { (1.0, theme::BACKDROP) };
            painter.circle(at, FLAG_RADIUS, theme::colour(nation.colour), rim);
            painter.text(
                at,
                egui::Align2::CENTER_CENTER,
                Icon::Flag.unicode(),
                egui::FontId::proportional(14.0),
                Color32::WHITE,
            );
        }
        if workspace.active_tool() == Tool::Line {
            self.draw_lines(&painter, shown);
        }
        self.draw_terrain_tools(&painter, shown, world);
        let pointer = self.response.hover_pos().or(self.response.interact_pointer_pos())?;
        let at_m = (self.to_world)(pointer);
        let has_brush = (paint(shown, Modifiers::NONE).is_some() || matches!(workspace.active_tool(), Tool::Sculpt(_)))
            && !ui.input(|input| input.key_down(Key::Space) || input.modifiers.alt);
        ui.ctx().set_cursor_icon(match (grip, at_m) {
            (Grip::View | Grip::Flag(..) | Grip::Point(..), _) => CursorIcon::Grabbing,
            _ if matches!(workspace.active_tool(), Tool::Line | Tool::Spring | Tool::Profile) => CursorIcon::Crosshair,
            (Grip::Nothing, _) if self.flag_at(shown, pointer).is_some() => CursorIcon::Move,
            (_, Some(at_m)) if has_brush => {
                let radius_m = workspace.brush().diameter_m / 2.0;
                ring(at_m, radius_m, 1.5, Color32::WHITE);
                if workspace.tab != Tab::Communities {
                    ring(at_m, radius_m * (1.0 - workspace.brush().falloff / 100.0), 0.6, Color32::WHITE);
                }
                CursorIcon::Crosshair
            }
            _ => CursorIcon::Grab,
        });
        at_m
    }
}

/// What a stroke would lay down now. Ctrl swaps the brush and the eraser.
fn paint(shown: &Shown<'_>, modifiers: Modifiers) -> Option<Paint> {
    let (workspace, tool) = (shown.workspace, shown.workspace.active_tool());
    let erases = (tool == Tool::Erase) != modifiers.command;
    match (workspace.tab, tool) {
        (_, Tool::Hand | Tool::Line | Tool::Sculpt(_) | Tool::Spring | Tool::Profile) => None,
        (Tab::Terrain, _) => Some(Paint::Ground(workspace.material.filter(|_| !erases))),
        (Tab::Communities, _) if erases => Some(Paint::Territory(AUTOMATIC)),
        (Tab::Communities, _) => workspace.community.map(Paint::Territory),
        _ if modifiers.shift => Some(Paint::Smooth),
        (_, Tool::Restore) => Some(Paint::Restore),
        _ if erases => Some(Paint::Erase(workspace.resource)),
        _ => Some(Paint::Add { resource: workspace.resource, replaces_others: workspace.replaces_others }),
    }
}
