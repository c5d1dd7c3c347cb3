//! Sculpting, river sources and the profile line, on the map or on the 3D ground.

use super::Shown;
use super::tools::{Grip, Surface};
use crate::editor::command::{Command, SpringEdit, Tool};
use crate::editor::theme;
use egui::{Color32, Modifiers, Painter, Pos2, Shape, Ui, vec2};
use glam::Vec2;
use std::time::Duration;
use worldloom_authoring::edit::SculptMode;
use worldloom_runtime::World;
use worldloom_runtime::world::layout::{RiverHead, flat};

const REACH: f32 = 9.0;
/// A brush that has been still for this long starts to build up, at so many dabs a second.
const PAUSE_SECONDS: f32 = 0.3;
const DABS_A_SECOND: f64 = 15.0;

impl Surface<'_> {
    /// `None` if the tool is not one of these.
    pub(super) fn press_terrain(
        &self,
        shown: &Shown<'_>,
        world: &World,
        at: Pos2,
        modifiers: Modifiers,
    ) -> Option<(Command, Grip)> {
        let at_m = (self.to_world)(at)?;
        let chisel = match shown.workspace.active_tool() {
            Tool::Profile => {
                return Some((Command::SetProfile(Some([at_m; 2])), Grip::Profile(at_m)));
            }
            Tool::Spring => {
                let hit = self
                    .springs(shown, world)
                    .find(|(marker, _)| marker.distance(at) <= REACH);
                let edit = hit.map(|(_, edit)| edit).or(world
                    .parts
                    .ground
                    .contains(at_m)
                    .then_some(SpringEdit::Add(at_m)));
                return Some((Command::EditSprings(edit?), Grip::Nothing));
            }
            Tool::Sculpt(_) if modifiers.shift => SculptMode::Smooth,
            Tool::Sculpt(SculptMode::Flatten(_)) if modifiers.command => {
                let height_m = (world.parts.ground.height_at(at_m) * 10.0).round() / 10.0;
                return Some((Command::FlattenTo(Some(height_m)), Grip::Nothing));
            }
            Tool::Sculpt(SculptMode::Flatten(_)) => SculptMode::Flatten(shown.workspace.flatten_m),
            Tool::Sculpt(chisel) if modifiers.command => chisel.inverse(),
            Tool::Sculpt(chisel) => chisel,
            _ => return None,
        };
        Some((Command::StartSculpting(chisel, at_m), Grip::Brush))
    }

    /// For a brush that is held.
    pub(super) fn dwell(ui: &Ui, commands: &mut Vec<Command>) {
        let (still_for, now, frame) = ui.input(|input| {
            let pointer = &input.pointer;
            let since_press = pointer
                .press_start_time()
                .map_or(0.0, |pressed| (input.time - pressed) as f32);
            (
                pointer.time_since_last_movement().min(since_press),
                input.time,
                f64::from(input.unstable_dt.min(0.25)),
            )
        });
        let dabs = (now * DABS_A_SECOND).floor() - ((now - frame) * DABS_A_SECOND).floor();
        commands.extend(std::iter::repeat_n(
            Command::DwellStroke,
            if still_for > PAUSE_SECONDS {
                dabs as usize
            } else {
                0
            },
        ));
        ui.ctx()
            .request_repaint_after(Duration::from_secs_f64(1.0 / DABS_A_SECOND));
    }

    /// Each source's marker, with what a click on it does.
    fn springs(
        &self,
        shown: &Shown<'_>,
        world: &World,
    ) -> impl Iterator<Item = (Pos2, SpringEdit)> {
        let (springs, size_m) = (&shown.project.springs, shown.project.size_m());
        let added = springs
            .added
            .iter()
            .enumerate()
            .map(move |(index, &at)| (at * size_m, SpringEdit::Remove(index)));
        let dried = springs
            .dried
            .iter()
            .enumerate()
            .map(move |(index, &at)| (at * size_m, SpringEdit::Restore(index)));
        let sources = world
            .parts
            .layout
            .rivers
            .iter()
            .filter(|river| river.starts_at == RiverHead::Source);
        let natural = sources
            .filter_map(|river| river.points.first())
            .map(|&at| (flat(at), SpringEdit::Dry(flat(at))));
        added
            .chain(dried)
            .chain(natural)
            .filter_map(|(at_m, edit)| Some(((self.to_screen)(at_m)?, edit)))
    }

    pub(super) fn draw_terrain_tools(&self, painter: &Painter, shown: &Shown<'_>, world: &World) {
        let tool = shown.workspace.active_tool();
        for (at, edit) in self.springs(shown, world).filter(|_| tool == Tool::Spring) {
            let fill = match edit {
                SpringEdit::Remove(_) => theme::ACCENT,
                SpringEdit::Restore(_) => theme::CONTROL,
                _ => theme::WATER,
            };
            painter.circle(at, 6.0, fill, (1.5, Color32::WHITE));
            if let SpringEdit::Restore(_) = edit {
                painter.line_segment(
                    [at - vec2(4.0, -4.0), at + vec2(4.0, -4.0)],
                    (1.5, Color32::WHITE),
                );
            }
        }
        if let Some([from_m, to_m]) = shown.workspace.shown_profile() {
            let steps =
                (0..=64).map(|step| (self.to_screen)(from_m.lerp(to_m, step as f32 / 64.0)));
            let Some(points) = steps.collect::<Option<Vec<Pos2>>>() else {
                return;
            };
            painter.add(Shape::line(
                points.clone(),
                (3.5, Color32::from_black_alpha(130)),
            ));
            painter.add(Shape::line(points.clone(), (2.0, theme::ACCENT)));
            for (at, name) in [(points[0], "A"), (points[64], "B")] {
                painter.circle(at, REACH, theme::ACCENT, (1.0, theme::BACKDROP));
                painter.text(
                    at,
                    egui::Align2::CENTER_CENTER,
                    name,
                    egui::FontId::proportional(12.0),
                    theme::BACKDROP,
                );
            }
        }
    }

    pub(super) fn drag_profile(&self, from_m: Vec2, to: Pos2) -> Option<Command> {
        (self.to_world)(to).map(|to_m| Command::SetProfile(Some([from_m, to_m])))
    }
}
