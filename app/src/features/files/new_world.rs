//! The New dialog, which shows a clickable picture of each preset world.

use super::answer::Answer;
use crate::ui::{modal, note, sentence_case};
use egui::accesskit::Role;
use egui::{
    Button, ColorImage, CursorIcon, Image, TextureHandle, TextureOptions, Ui, WidgetInfo, vec2,
};
use worldloom_presets::{WORLDS, World};
use worldloom_runtime::world::picture;

const COLUMNS: usize = 5;
/// A picture's height, as a fraction of its width.
const PICTURE_SHAPE: f32 = 0.75;
const CARD_MARGIN: f32 = 3.0;
const IMAGE_CORNER: u8 = 3;

pub struct NewWorldDialog {
    /// In the order of the presets.
    pictures: Vec<Option<TextureHandle>>,
}

impl NewWorldDialog {
    pub fn new(window: &egui::Context) -> Self {
        let load = |preset: &World| {
            let pixels = picture::decode::<[u8; 3]>(preset.name, preset.picture).ok()?;
            let image = ColorImage::from_rgb(pixels.size().into(), pixels.cells().as_flattened());
            Some(window.load_texture(preset.name, image, TextureOptions::LINEAR))
        };
        Self {
            pictures: WORLDS.iter().map(load).collect(),
        }
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Answer> {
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
        let card = ui.add_sized(
            vec2(1.0, PICTURE_SHAPE) * ui.available_width(),
            Button::new(""),
        );
        card.widget_info(|| {
            WidgetInfo::labeled(Role::Button, true, format!("Start from {}", preset.name))
        });
        if let Some(picture) = &self.pictures[index] {
            Image::new(picture)
                .corner_radius(IMAGE_CORNER)
                .paint_at(ui, card.rect.shrink(CARD_MARGIN));
        }
        ui.vertical(|ui| {
            ui.label(sentence_case(preset.name));
            note(ui, preset.description);
        });
        card.on_hover_cursor(CursorIcon::PointingHand).clicked()
    }
}
