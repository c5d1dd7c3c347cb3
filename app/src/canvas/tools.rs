//! The brushes, the communities' flags and the picking of towns, on any surface that can turn a pixel into a place.

use super::Shown;
use super::arranging::Handle;
use crate::editor::command::{Command, Decision, Tab, Tool};
use crate::editor::theme;
use egui::{Color32, CursorIcon, Event, Key, Modifiers, PointerButton, Pos2, Response, Ui};
use glam::Vec2;
use lucide_icons::Icon;
use worldloom_authoring::edit::Paint;
use worldloom_authoring::project::{AUTOMATIC, NATURAL, UNCLAIMED};
use worldloom_runtime::World;
use worldloom_runtime::world::CommunityId;
use worldloom_runtime::world::layout::{Town, flat};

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
    /// A community's number and the index of its centre, with the way from the pointer to the flag's middle.
    Flag(CommunityId, usize, egui::Vec2),
    /// With where it was pressed, until it has been dragged from there.
    Selection(Handle, Option<Pos2>),
    /// A line's id, and the index of the point.
    Point(u32, usize),
    /// The far end of the profile line that starts there.
    Profile(Vec2),
    View,
}

impl Surface<'_> {
    /// They make way for the tools that work inside towns.
    fn flags<'a>(
        &'a self,
        shown: &'a Shown<'_>,
    ) -> impl Iterator<
        Item = (
            &'a worldloom_runtime::world::Community<worldloom_authoring::project::Growth>,
            usize,
            Pos2,
        ),
    > {
        let shows = matches!(
            shown.workspace.active_tool(),
            Tool::Hand | Tool::Paint | Tool::Erase | Tool::Fill | Tool::Pick
        );
        let communities = shown
            .project
            .communities
            .iter()
            .filter(move |_| shown.workspace.tab == Tab::Communities && shows);
        communities.flat_map(move |community| {
            let places = community
                .growth
                .centres
                .iter()
                .map(move |&centre| (self.to_screen)(centre * shown.project.size_m()));
            places
                .enumerate()
                .filter_map(move |(index, at)| Some((community, index, at?)))
        })
    }

    fn flag_at(&self, shown: &Shown<'_>, pointer: Pos2) -> Option<Grip> {
        let hits = self
            .flags(shown)
            .filter(|(.., at)| at.distance(pointer) <= FLAG_RADIUS + 2.0);
        hits.last()
            .map(|(nation, index, at)| Grip::Flag(nation.id, index, at - pointer))
    }

    /// Reads each event and not the frame's last state, so that a slow frame loses no part of a stroke.
    pub fn interact(
        &self,
        ui: &Ui,
        grip: &mut Grip,
        shown: &Shown<'_>,
        world: &World,
        commands: &mut Vec<Command>,
    ) {
        let (events, is_panning) =
            ui.input(|input| (input.events.clone(), input.key_down(Key::Space)));
        let is_ours = |at: Pos2| {
            let is_covered = ui
                .ctx()
                .layer_id_at(at)
                .is_some_and(|layer| layer != self.response.layer_id);
            shown.takes_input
                && self.response.rect.shrink(4.0).contains(at)
                && !is_covered
                && !egui::Popup::is_any_open(ui.ctx())
        };
        for event in events {
            match (event, *grip) {
                (
                    Event::PointerButton {
                        pos,
                        button: PointerButton::Primary,
                        pressed: true,
                        modifiers,
                    },
                    _,
                ) if is_ours(pos) => {
                    *grip = if is_panning || modifiers.alt {
                        Grip::View
                    } else {
                        self.press(shown, world, pos, modifiers, commands)
                    };
                }
                (Event::PointerMoved(to), Grip::Brush) => {
                    commands.extend((self.to_world)(to).map(Command::ExtendStroke))
                }
                (Event::PointerMoved(to), Grip::Flag(number, index, offset)) => commands.extend(
                    (self.to_world)(to + offset)
                        .map(|to_m| Command::MoveCentre(number, index, to_m)),
                ),
                (Event::PointerMoved(to), Grip::Selection(handle, pressed))
                    if Handle::has_left(pressed, to) =>
                {
                    *grip = Grip::Selection(handle, None);
                    commands.extend((self.to_world)(to).map(|at_m| handle.dragged(at_m)));
                }
                (Event::PointerMoved(to), Grip::Point(line, index)) => commands.extend(
                    (self.to_world)(to).map(|to_m| Command::MoveLinePoint(line, index, to_m)),
                ),
                (Event::PointerMoved(to), Grip::Profile(from_m)) => {
                    commands.extend(self.drag_profile(from_m, to))
                }
                (
                    Event::Key {
                        key: Key::Escape | Key::Enter,
                        pressed: true,
                        ..
                    },
                    Grip::Nothing,
                ) if shown.workspace.is_drawing => commands.push(Command::FinishLine),
                (
                    Event::Key {
                        key: Key::Escape,
                        pressed: true,
                        ..
                    },
                    Grip::Brush | Grip::Flag(..) | Grip::Point(..) | Grip::Selection(..),
                ) => {
                    commands.push(Command::AbandonGesture);
                    *grip = Grip::Nothing;
                }
                (
                    Event::PointerButton {
                        button: PointerButton::Primary,
                        pressed: false,
                        ..
                    }
                    | Event::WindowFocused(false),
                    _,
                ) => {
                    commands.extend(
                        (std::mem::take(grip) == Grip::Brush).then_some(Command::EndStroke),
                    );
                }
                _ => {}
            }
        }
        if *grip == Grip::Brush && matches!(shown.workspace.active_tool(), Tool::Sculpt(_)) {
            Self::dwell(ui, commands);
        }
        if self.response.clicked() && shown.workspace.active_tool() == Tool::Hand {
            let at_m = self.response.interact_pointer_pos().and_then(self.to_world);
            let is_hit = |town: &&Town| {
                at_m.is_some_and(|at_m| at_m.distance(flat(town.centre)) < town.radius_m)
            };
            let town = world.parts.layout.towns.iter().find(is_hit);
            commands.push(Command::SelectTown(town.map(|town| town.id.clone())));
            commands.extend(
                (self.response.double_clicked() && town.is_some())
                    .then_some(Command::FrameSelection),
            );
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
        if let Some(flag @ Grip::Flag(number, index, _)) = self.flag_at(shown, at) {
            commands.push(Command::SelectCommunity(number));
            commands.extend(
                modifiers
                    .command
                    .then_some(Command::RemoveCentre(number, index)),
            );
            return if modifiers.command {
                Grip::Nothing
            } else {
                flag
            };
        }
        let (tool, Some(at_m)) = (shown.workspace.active_tool(), (self.to_world)(at)) else {
            return Grip::View;
        };
        let is_inside = world.parts.ground.contains(at_m);
        commands.push(match (tool, paint(shown, modifiers)) {
            (Tool::Arrange, _) => return self.press_arrange(shown, world, at, commands),
            (Tool::Found, _) if is_inside => Command::Decide(Decision::FoundTown(at_m)),
            (Tool::Place, _) if is_inside => Command::Decide(Decision::Place(at_m)),
            (Tool::Pick, _) => match CommunityId::from_cell(
                world.parts.communities.nearest(at_m / world.config.size_m),
            ) {
                None => return Grip::View,
                Some(owner) => Command::SelectCommunity(owner),
            },
            (Tool::Fill, Some(Paint::Territory(owner))) => Command::FillTerritory(owner, at_m),
            (_, Some(paint)) => {
                commands.push(Command::StartStroke(paint, at_m));
                return Grip::Brush;
            }
            (_, None) => return Grip::View,
        });
        Grip::Nothing
    }

    /// Draws the flags, the selection and the brush, and returns the place under the pointer.
    pub fn decorate(&self, ui: &Ui, grip: Grip, shown: &Shown<'_>, world: &World) -> Option<Vec2> {
        let (painter, workspace) = (ui.painter_at(self.response.rect), shown.workspace);
        let ring = |centre_m, radius_m, width, colour| {
            self.ring(&painter, centre_m, radius_m, width, colour)
        };
        if workspace.tab != Tab::Preview {
            self.draw_selection(&painter, shown, world);
        }
        for (nation, index, at) in self.flags(shown) {
            let rim = if workspace.community == Some(nation.id) {
                (2.5, Color32::WHITE)
            } else {
                (1.0, theme::BACKDROP)
            };
            painter.circle(
                at,
                if index == 0 {
                    FLAG_RADIUS
                } else {
                    FLAG_RADIUS - 2.0
                },
                theme::colour(nation.colour),
                rim,
            );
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
        let pointer = self
            .response
            .hover_pos()
            .or(self.response.interact_pointer_pos())?;
        let at_m = (self.to_world)(pointer);
        let has_brush = (paint(shown, Modifiers::NONE).is_some()
            || matches!(workspace.active_tool(), Tool::Sculpt(_)))
            && !ui.input(|input| input.key_down(Key::Space) || input.modifiers.alt);
        ui.ctx().set_cursor_icon(match (grip, at_m) {
            (Grip::View | Grip::Flag(..) | Grip::Point(..) | Grip::Selection(..), _) => {
                CursorIcon::Grabbing
            }
            _ if workspace.active_tool() == Tool::Arrange => CursorIcon::Default,
            (_, Some(at_m)) if workspace.active_tool() == Tool::Found => {
                ring(at_m, workspace.founding_radius_m, 1.5, Color32::WHITE);
                CursorIcon::Crosshair
            }
            _ if matches!(
                workspace.active_tool(),
                Tool::Line | Tool::Spring | Tool::Profile | Tool::Fill | Tool::Pick | Tool::Place
            ) =>
            {
                CursorIcon::Crosshair
            }
            (Grip::Nothing, _) if self.flag_at(shown, pointer).is_some() => CursorIcon::Move,
            (_, Some(at_m)) if has_brush => {
                let radius_m = workspace.brush().diameter_m / 2.0;
                ring(at_m, radius_m, 1.5, Color32::WHITE);
                if workspace.tab != Tab::Communities {
                    ring(
                        at_m,
                        radius_m * (1.0 - workspace.brush().falloff / 100.0),
                        0.6,
                        Color32::WHITE,
                    );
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
        (_, Tool::Pick | Tool::Arrange | Tool::Found | Tool::Place | Tool::Walk) => None,
        (_, Tool::Plant) if modifiers.shift => Some(Paint::Vegetation(NATURAL)),
        (_, Tool::Plant) => Some(Paint::Vegetation(if erases { 0 } else { u8::MAX })),
        (_, Tool::Zone) => Some(Paint::Zone(!erases)),
        (Tab::Terrain, _) => Some(Paint::Ground(workspace.material.filter(|_| !erases))),
        (Tab::Communities, _) if erases => Some(Paint::Territory(AUTOMATIC)),
        (Tab::Communities, _) if modifiers.shift => Some(Paint::Territory(UNCLAIMED)),
        (Tab::Communities, _) => workspace.community.map(|id| Paint::Territory(id.cell())),
        _ if modifiers.shift => Some(Paint::Smooth),
        (_, Tool::Restore) => Some(Paint::Restore),
        _ if erases => Some(Paint::Erase(workspace.resource)),
        _ => Some(Paint::Add {
            resource: workspace.resource,
            replaces_others: workspace.replaces_others,
        }),
    }
}
