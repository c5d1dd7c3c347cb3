//! Photo mode: the 3D view alone in the window, with a lens and a depth of field, and a panel that
//! saves it as a picture of any size.

use super::{Context, FileDialog, Request, light_rows};
use crate::canvas::SceneOptions;
use crate::render::{Camera, DepthOfField, Shot};
use crate::ui::{Choice, NumberField, choice_row, note, parameter_row, primary_button};
use egui::Ui;
use std::ops::RangeInclusive;
use worldloom_authoring::edit::{Set, SetBookmark, numbered_name};
use worldloom_authoring::project::{Bookmark, Photo};

const SIZES: [(&str, [u32; 2]); 6] = [
    ("Full HD", [1920, 1080]),
    ("4K", [3840, 2160]),
    ("8K", [7680, 4320]),
    ("Wide", [2880, 1200]),
    ("Square", [2160, 2160]),
    ("Upright", [2160, 2880]),
];
const LENS_SLIDER_MM: RangeInclusive<f32> = 12.0..=135.0;
const FOCUS_SLIDER_M: RangeInclusive<f32> = 1.0..=500.0;

pub struct PhotoMode {
    /// Its hour is not used: the project's is.
    photo: Photo,
    size_px: [u32; 2],
}

impl Default for PhotoMode {
    fn default() -> Self {
        Self {
            photo: Photo::at(Photo::HOUR.default),
            size_px: SIZES[0].1,
        }
    }
}

impl PhotoMode {
    /// Returns the picture's width over its height.
    pub fn aspect(&self) -> f32 {
        self.size_px[0] as f32 / self.size_px[1] as f32
    }

    pub fn focus_at(&mut self, range_m: f32) {
        self.photo.focus_m = range_m.clamp(*Photo::FOCUS.range.start(), *Photo::FOCUS.range.end());
    }

    pub fn scene_options(&self, camera: Option<Camera>) -> SceneOptions {
        SceneOptions {
            lens_mm: self.photo.lens_mm,
            depth_of_field: camera
                .map(|camera| self.depth_of_field(camera))
                .unwrap_or_default(),
            ..SceneOptions::default()
        }
    }

    fn depth_of_field(&self, camera: Camera) -> DepthOfField {
        DepthOfField {
            range_m: self.photo.focus_range_m(camera.distance_m),
            blur: self.photo.blur_percent / 100.0,
        }
    }

    pub fn panel(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        if let Some(camera) = context.canvases.camera() {
            self.lens_rows(ui, camera);
            light_rows::hour_row(ui, context);
            light_rows::graphics_rows(ui, context);
            self.bookmark_row(ui, context);
            self.save_rows(ui, context, camera);
        }
        note(ui, "Click to focus. H hides this panel, and Esc leaves.");
        if ui.button("Leave photo mode").clicked() {
            context.request(Request::TogglePhotoMode);
        }
    }

    fn lens_rows(&mut self, ui: &mut Ui, camera: Camera) {
        for (parameter, slider) in [(Photo::LENS, Some(LENS_SLIDER_MM)), (Photo::BLUR, None)] {
            if let Some(value) = parameter_row(ui, &parameter, &self.photo, slider) {
                parameter.set(&mut self.photo, value);
            }
        }
        let focus = NumberField {
            label: Photo::FOCUS.label,
            unit: Photo::FOCUS.unit,
            help: Photo::FOCUS.help,
            default: camera.distance_m,
            slider_range: FOCUS_SLIDER_M,
            decimals: 1,
        };
        if let Some(focus_m) = focus.show_row(ui, self.depth_of_field(camera).range_m) {
            let follows_target = focus_m == camera.distance_m;
            self.focus_at(if follows_target {
                Photo::FOCUS.default
            } else {
                focus_m
            });
        }
    }

    fn bookmark_row(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        let bookmarks = &context.project.bookmarks;
        let choices = bookmarks
            .iter()
            .enumerate()
            .map(|(index, bookmark)| Choice::new(index, &bookmark.name));
        let help = "Goes to a saved view, with its lens and its time of day.";
        if !bookmarks.is_empty()
            && let Some(Some(index)) = choice_row(
                ui,
                "Go to",
                help,
                &None,
                &Choice::or_none("A bookmark…", choices),
            )
        {
            self.go_to(&bookmarks[index], context);
        }
    }

    fn go_to(&mut self, bookmark: &Bookmark, context: &mut Context<'_>) {
        context.request(Request::GoToView(bookmark.view));
        self.focus_at(Photo::FOCUS.default);
        if let Some(photo) = bookmark.photo {
            self.photo = photo;
            context.edit(Set::new("hour", photo.hour));
        }
    }

    fn save_rows(&mut self, ui: &mut Ui, context: &mut Context<'_>, camera: Camera) {
        let sizes = SIZES.map(|(name, [width, height])| {
            Choice::new([width, height], format!("{name}, {width} × {height}"))
        });
        let help = "The size of the saved picture, which is always of the highest quality.";
        self.size_px = choice_row(ui, "Size", help, &self.size_px, &sizes).unwrap_or(self.size_px);

        ui.horizontal(|ui| {
            if primary_button(ui, "Save picture…").clicked() {
                let shot = Shot {
                    depth_of_field: self.depth_of_field(camera),
                    ..Shot::new(camera, self.size_px)
                };
                context.request(Request::Ask(FileDialog::SavePhoto(shot)));
            }
            if ui
                .button("Bookmark")
                .on_hover_text("Saves this shot in the project")
                .clicked()
            {
                context.edit(self.bookmark(context, camera));
            }
        });
    }

    fn bookmark(&self, context: &Context<'_>, camera: Camera) -> SetBookmark {
        let names = context
            .project
            .bookmarks
            .iter()
            .map(|bookmark| &bookmark.name);
        SetBookmark {
            name: numbered_name("Photo", names),
            eye: camera.eye(),
            target: camera.target,
            lens: Some(self.photo.lens_mm),
            blur: Some(self.photo.blur_percent),
            focus: Some(self.photo.focus_m),
            hour: Some(context.project.viewing.hour),
            replaces: None,
        }
    }
}
