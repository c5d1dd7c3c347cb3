//! Dialogs. One is open at a time, and nothing can be edited behind it.

mod export;
mod import;
mod import_preview;
mod path;

pub use import::Import;
pub use path::{PathPrompt, Purpose};

use super::command::Command;
use super::widgets::{note, primary_button, sentence_case};
use super::worker::Queue;
use super::{shortcuts, theme};
use crate::canvas::map_picture;
use egui::{Align, Layout, TextureHandle, Ui, vec2};
use worldloom_authoring::Project;
use worldloom_authoring::generate::Generated;
use worldloom_runtime::Result;

const WIDTH: f32 = 480.0;
const PRESET_SIDE: f32 = 176.0;

pub enum Dialog {
    /// With the presets' pictures, as they arrive.
    New(Queue<TextureHandle>, Vec<Option<TextureHandle>>),
    Path(PathPrompt),
    Import(Box<Import>),
    /// With what the designer wanted to do.
    Unsaved(Command),
    /// With a description of the autosave.
    Recover(String),
    Shortcuts,
    Waiting,
}

fn thumbnail(
    context: &egui::Context,
    project: &Project,
    size: [usize; 2],
) -> Result<TextureHandle> {
    let picture = map_picture(&worldloom_authoring::map::Sheet::of(
        &worldloom_authoring::generate::world(&project)?,
        None,
        size,
        1.0,
    ))?;
    Ok(context.load_texture(
        "thumbnail",
        egui::ColorImage::from_rgb(size, picture.cells().as_flattened()),
        egui::TextureOptions::LINEAR,
    ))
}

impl Dialog {
    pub fn presets(context: &egui::Context) -> Self {
        let mut pictures = Queue::new(context);
        for preset in worldloom_presets::WORLDS {
            let context = context.clone();
            pictures.push(move || {
                let mut project = Project::preset(preset.name)?;
                project.terrain.samples = project
                    .terrain
                    .samples
                    .min(worldloom_authoring::project::Terrain::SAMPLES.default);
                thumbnail(&context, &project, [2 * PRESET_SIDE as usize; 2])
            });
        }
        Self::New(pictures, Vec::new())
    }

    pub fn is_busy(&self) -> bool {
        matches!(self, Self::Import(import) if import.is_busy())
            || matches!(self, Self::Path(prompt) if prompt.export.is_busy())
    }

    pub fn show(
        &mut self,
        context: &egui::Context,
        project: &Project,
        generated: Option<&Generated>,
        is_busy: bool,
        commands: &mut Vec<Command>,
    ) {
        let frame = theme::frame(theme::PANEL, 24, 20)
            .corner_radius(8)
            .stroke((1.0, theme::CONTROL));
        let id = egui::Id::unique("dialog").with(std::mem::discriminant(self));
        // Below the layer of lists, or a quick tap would raise the dialog over the list that it opens.
        let area = egui::Modal::default_area(id).order(egui::Order::Middle);
        let modal = egui::Modal::new(id)
            .area(area)
            .frame(frame)
            .show(context, |ui| {
                ui.set_width(
                    if matches!(self, Self::New(..) | Self::Shortcuts | Self::Import(_)) {
                        664.0
                    } else {
                        WIDTH
                    },
                );
                ui.spacing_mut().item_spacing.y = theme::GAP;
                match self {
                    Self::New(queue, pictures) => {
                        pictures.extend(std::iter::from_fn(|| queue.poll()).map(Result::ok));
                        new_world(ui, pictures, commands);
                    }
                    Self::Path(prompt) => prompt.show(
                        ui,
                        generated.map(|generated| &generated.world),
                        is_busy,
                        commands,
                    ),
                    Self::Import(import) => import.show(ui, commands),
                    Self::Unsaved(_) => unsaved(ui, &project.name, commands),
                    Self::Recover(what) => recover(ui, what, commands),
                    Self::Shortcuts => keys_and_mouse(ui, commands),
                    Self::Waiting => _ = ui.spinner(),
                }
            });
        commands.extend((modal.should_close() && !is_busy).then_some(Command::CloseDialog));
    }
}

/// The row at the foot of a dialog. `add` puts its buttons in from the right.
fn buttons(
    ui: &mut Ui,
    close: &str,
    commands: &mut Vec<Command>,
    add: impl FnOnce(&mut Ui) -> Option<Command>,
) {
    ui.add_space(theme::GAP);
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), theme::ROW_HEIGHT),
        Layout::right_to_left(Align::Center),
        |ui| {
            commands.extend(add(ui));
            commands.extend(ui.button(close).clicked().then_some(Command::CloseDialog));
        },
    );
}

/// Enter presses it too, unless another button has the focus.
fn default_button(ui: &mut Ui, text: &str) -> bool {
    primary_button(ui, text).clicked()
        || ui.memory(|memory| memory.focused().is_none())
            && ui.input(|input| input.key_pressed(egui::Key::Enter))
}

fn new_world(ui: &mut Ui, pictures: &[Option<TextureHandle>], commands: &mut Vec<Command>) {
    ui.heading("New world");
    for (row, presets) in worldloom_presets::WORLDS.chunks(3).enumerate() {
        ui.columns(3, |columns| {
            for ((ui, preset), index) in columns.iter_mut().zip(presets).zip(3 * row..) {
                let card = ui.add_sized([PRESET_SIDE + 12.0; 2], egui::Button::new(""));
                card.widget_info(|| {
                    egui::WidgetInfo::labeled(
                        egui::Role::Button,
                        true,
                        format!("Start from {}", preset.name),
                    )
                });
                match pictures.get(index) {
                    Some(Some(picture)) => egui::Image::new(picture)
                        .corner_radius(3)
                        .paint_at(ui, card.rect.shrink(4.0)),
                    _ => egui::Spinner::new().paint_at(ui, card.rect.shrink(78.0)),
                }
                commands.extend(
                    card.on_hover_cursor(egui::CursorIcon::PointingHand)
                        .clicked()
                        .then_some(Command::New(preset.name)),
                );
                ui.vertical(|ui| {
                    ui.label(sentence_case(preset.name));
                    note(ui, preset.description);
                });
            }
        });
    }
    buttons(ui, "Cancel", commands, |_| None);
}

fn unsaved(ui: &mut Ui, name: &str, commands: &mut Vec<Command>) {
    ui.heading("Save your changes first?");
    ui.label(format!("{name} has changes that are not saved."));
    buttons(ui, "Cancel", commands, |ui| {
        let save = default_button(ui, "Save").then_some(Command::SaveAndGoOn);
        save.or(ui
            .button("Discard changes")
            .clicked()
            .then_some(Command::DiscardAndGoOn))
    });
}

fn recover(ui: &mut Ui, what: &str, commands: &mut Vec<Command>) {
    ui.heading("Recover your work?");
    ui.label(format!(
        "Worldloom ended with changes that were not saved. It kept {what}."
    ));
    buttons(ui, "Ask next time", commands, |ui| {
        let recover = default_button(ui, "Recover").then_some(Command::Recover(true));
        recover.or(ui
            .button("Discard it")
            .clicked()
            .then_some(Command::Recover(false)))
    });
}

fn keys_and_mouse(ui: &mut Ui, commands: &mut Vec<Command>) {
    ui.heading("Keys and mouse");
    let keys = shortcuts::TABLE
        .iter()
        .map(|(modifiers, key, what, _)| (shortcuts::spelled(ui.ctx(), *modifiers, *key), *what));
    let rows: Vec<(String, &str)> = keys
        .chain(shortcuts::MOUSE.map(|(how, what)| (how.to_owned(), what)))
        .collect();
    let first_tool = rows
        .iter()
        .position(|(_, what)| *what == "Hand")
        .unwrap_or(0);
    let (right, left) = rows.split_at(first_tool);
    egui::Grid::new("shortcuts")
        .spacing([24.0, 4.0])
        .min_row_height(18.0)
        .show(ui, |ui| {
            for (index, row) in left.iter().enumerate() {
                for (how, what) in [row].into_iter().chain(right.get(index)) {
                    ui.colored_label(theme::ACCENT, how);
                    ui.label(*what);
                }
                ui.end_row();
            }
        });
    buttons(ui, "Close", commands, |_| None);
}
