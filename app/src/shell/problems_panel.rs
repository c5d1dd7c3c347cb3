//! The one panel that lists problems. It floats over a corner of the canvas, so that its coming and
//! going moves nothing.

use super::problems::{Problem, Remedy, Subject};
use super::{Command, Editor};
use crate::features::Request;
use crate::ui::theme::{self, GAP};
use crate::ui::{counted, note, right_aligned, small_icon_button, truncated_label};
use egui::{
    Align, Align2, Area, CursorIcon, Id, Label, Layout, Order, RichText, ScrollArea, Sense, Ui,
    vec2,
};
use lucide_icons::Icon;
use std::collections::HashSet;
use worldloom_authoring::edit::Forget;
use worldloom_authoring::project::Object;

const WIDTH: f32 = 380.0;
/// The list takes at most this much of the canvas's height, unless that is under the minimum.
const MAX_HEIGHT_FRACTION: f32 = 0.3;
const MIN_LIST_HEIGHT: f32 = 72.0;
const MARGIN: i8 = 8;
const CORNER: u8 = 6;
const MAX_LISTED: usize = 200;

/// The panel opens by itself for a problem that was not there when it was last closed.
#[derive(Default)]
pub struct ProblemsPanel {
    is_asked_for: bool,
    seen: HashSet<String>,
    is_shown: bool,
    is_closing: bool,
}

impl ProblemsPanel {
    pub fn toggle(&mut self) {
        if self.is_shown {
            self.is_closing = true;
        } else {
            self.is_asked_for = true;
        }
    }

    fn update(&mut self, problems: &[Problem]) {
        let present = problems.iter().map(|problem| problem.text.clone());
        let present: HashSet<String> = present.collect();
        if std::mem::take(&mut self.is_closing) {
            self.is_asked_for = false;
            self.seen.clone_from(&present);
        }
        self.seen.retain(|text| present.contains(text));
        self.is_shown = self.is_asked_for || present.len() > self.seen.len();
    }
}

pub fn show(editor: &mut Editor, problems: &[Problem]) {
    editor.problems.update(problems);
    if !editor.problems.is_shown {
        return;
    }
    let window = editor.window.clone();
    let canvas = editor.canvases.area().shrink(GAP);
    let list_height = (canvas.height() * MAX_HEIGHT_FRACTION).max(MIN_LIST_HEIGHT);
    let area = Area::new(Id::unique("problems"))
        .order(Order::Middle)
        .pivot(Align2::RIGHT_BOTTOM)
        .fixed_pos(canvas.right_bottom());
    area.show(&window, |ui| {
        let frame = theme::frame(theme::BAR, MARGIN, MARGIN)
            .corner_radius(CORNER)
            .stroke((1.0, theme::CONTROL));
        frame.show(ui, |ui| {
            ui.set_width(WIDTH.min(window.content_rect().width() / 2.0));
            right_aligned(ui, |ui| {
                if small_icon_button(ui, Icon::X, "Close the problems").clicked() {
                    editor.commands.push(Command::ToggleProblems);
                }
                truncated_label(ui, RichText::new("Problems").strong());
            });
            let list = ScrollArea::vertical()
                .max_height(list_height)
                .min_scrolled_height(list_height);
            list.show(ui, |ui| rows(ui, editor, problems));
        });
    });
}

fn rows(ui: &mut Ui, editor: &mut Editor, problems: &[Problem]) {
    if problems.is_empty() {
        note(ui, "There are none.");
    }
    for problem in problems.iter().take(MAX_LISTED) {
        let size = vec2(ui.available_width(), 0.0);
        ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Min), |ui| {
            if let Some(remedy) = &problem.remedy {
                remedy_button(ui, editor, remedy);
            }
            ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
                description(ui, editor, problem)
            });
        });
    }
    if problems.len() > MAX_LISTED {
        note(
            ui,
            format!(
                "And {}. They are listed as these are mended.",
                counted(problems.len() - MAX_LISTED, "other")
            ),
        );
    }
}

fn description(ui: &mut Ui, editor: &mut Editor, problem: &Problem) {
    let colour = if problem.is_error {
        theme::ERROR
    } else {
        theme::ACCENT
    };
    ui.label(theme::icon(Icon::TriangleAlert).color(colour));
    let text = Label::new(&problem.text).wrap();
    let Some(subject) = &problem.subject else {
        ui.add(text);
        return;
    };
    let link = ui
        .add(text.sense(Sense::click()))
        .on_hover_cursor(CursorIcon::PointingHand);
    if link.on_hover_text("Click to go there").clicked() {
        let objects = editor.document.objects();
        let object = match subject {
            Subject::Object(object) => Some(object.clone()),
            Subject::Id(id) => objects
                .find(id)
                .or_else(|| objects.parent(&Object::Item(id.clone()))),
        };
        editor
            .commands
            .extend(object.map(|object| Command::Request(Request::GoTo(object))));
    }
}

fn remedy_button(ui: &mut Ui, editor: &mut Editor, remedy: &Remedy) {
    let document = &mut editor.document;
    match remedy {
        Remedy::Dismiss => {
            if ui.button("Dismiss").clicked() {
                document.messages.failure = None;
            }
        }
        Remedy::ResumeGeneration => {
            if ui.button("Resume").clicked() {
                document.generation.resume();
            }
        }
        Remedy::Forget(id) => {
            let help = "Discard this edit. If you keep it, it takes effect when the world allows.";
            if ui.button("Forget it").on_hover_text(help).clicked() {
                document.edit_as_step(&Forget { id: id.clone() }.into());
            }
        }
    }
}
