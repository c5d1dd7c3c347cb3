//! The New dialog, which shows a clickable map of each preset world.

use super::answer::Answer;
use super::thumbnail::map_thumbnail;
use crate::ui::{modal, note, sentence_case};
use crate::worker::Queue;
use egui::{Button, CursorIcon, Image, Role, Spinner, TextureHandle, Ui, WidgetInfo};
use worldloom_authoring::Project;
use worldloom_presets::WORLDS;

const COLUMNS: usize = 3;
const CARD_SIDE: f32 = 188.0;
const CARD_MARGIN: f32 = 4.0;
const IMAGE_CORNER: u8 = 3;
const SPINNER_SIDE: f32 = 32.0;
/// Large enough for a screen with two pixels per point.
const THUMBNAIL_SIDE_PX: usize = 352;

pub struct NewWorldDialog {
    worker: Queue<TextureHandle>,
    /// The thumbnails finished so far, in the order of the presets. A failed one is `None`.
    thumbnails: Vec<Option<TextureHandle>>,
}

impl NewWorldDialog {
    pub fn new(window: &egui::Context) -> Self {
        let mut worker = Queue::new(window);
        for preset in WORLDS {
            let window = window.clone();
            worker.push(move || {
                map_thumbnail(
                    &window,
                    Project::preset(preset.name)?,
                    [THUMBNAIL_SIDE_PX; 2],
                )
            });
        }
        Self {
            worker,
            thumbnails: Vec::new(),
        }
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Answer> {
        while let Some(thumbnail) = self.worker.poll() {
            self.thumbnails.push(thumbnail.ok());
        }

        ui.heading("New world");
        let mut answer = None;
        for row_start in (0..WORLDS.len()).step_by(COLUMNS) {
            ui.columns(COLUMNS, |columns| {
                for (column, index) in columns.iter_mut().zip(row_start..WORLDS.len()) {
                    if self.card(column, index) {
                        answer = Some(Answer::StartFrom(WORLDS[index].name));
                    }
                }
            });
        }
        if modal::buttons(ui, "Cancel", |_| {}) {
            return Some(Answer::Dismiss);
        }
        answer
    }

    /// Shows one preset's card, and returns whether it was clicked.
    fn card(&self, ui: &mut Ui, index: usize) -> bool {
        let preset = &WORLDS[index];
        let card = ui.add_sized([CARD_SIDE; 2], Button::new(""));
        card.widget_info(|| {
            WidgetInfo::labeled(Role::Button, true, format!("Start from {}", preset.name))
        });
        match self.thumbnails.get(index) {
            Some(Some(thumbnail)) => Image::new(thumbnail)
                .corner_radius(IMAGE_CORNER)
                .paint_at(ui, card.rect.shrink(CARD_MARGIN)),
            _ => Spinner::new().paint_at(ui, card.rect.shrink((CARD_SIDE - SPINNER_SIDE) / 2.0)),
        }

        ui.vertical(|ui| {
            ui.label(sentence_case(preset.name));
            note(ui, preset.description);
        });
        card.on_hover_cursor(CursorIcon::PointingHand).clicked()
    }
}
