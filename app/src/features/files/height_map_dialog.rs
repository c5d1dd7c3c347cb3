//! The dialog that previews a height map, and lets the designer crop, scale and flip it.

use super::answer::Answer;
use super::height_map_crop::{MIN_SIDE, crop_image, crop_rows, sample_field};
use super::height_map_preview::{HeightMapPreview, Previewer};
use crate::document::BackgroundEdit;
use crate::ui::{
    Choice, NumberChange, NumberField, choice_row, modal, note, row, sentence_case, theme,
};
use crate::worker::Latest;
use egui::{Image, Ui, vec2};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use worldloom_authoring::Project;
use worldloom_authoring::edit::{Applied, ImportHeightMap};
use worldloom_authoring::import::{Encoding, is_named_raw};
use worldloom_authoring::project::{HeightMap, Parameter, Springs, Terrain};
use worldloom_runtime::{Error, Result};

/// The images get the window's height less what the controls need, within these limits.
const CONTROLS_HEIGHT: f32 = 480.0;
const MIN_IMAGE_HEIGHT: f32 = 110.0;
const MAX_IMAGE_HEIGHT: f32 = 246.0;
/// Fixed, so that the controls do not move under the pointer as the notes change.
const NOTES_HEIGHT: f32 = 96.0;

/// The ranges of the sliders. A typed value may lie outside them.
const WIDTH_SPAN_M: RangeInclusive<f32> = 512.0..=65_536.0;
const LOWEST_SPAN_M: RangeInclusive<f32> = -500.0..=500.0;
const HIGHEST_SPAN_M: RangeInclusive<f32> = 0.0..=4000.0;

const DEFAULT_RAW_SIZE: [usize; 2] = [513, 513];
const MAX_RAW_SIDE: usize = 16_385;

pub struct HeightMapDialog {
    file_name: String,
    /// Whether the project has sculpting, ground paint or edited river sources, which would carry
    /// over to the new terrain.
    has_sculpting: bool,
    /// The import settings chosen so far.
    edit: ImportHeightMap,
    worker: Latest<ImportHeightMap, HeightMapPreview>,
    /// The last preview that succeeded.
    preview: Option<HeightMapPreview>,
    error: Option<Error>,
}

impl HeightMapDialog {
    /// Reads the file and makes the first preview, so call it on a worker.
    pub fn open(window: &egui::Context, project: Project, path: PathBuf) -> Result<Self> {
        let file = HeightMap::import_source_file(&path)?;
        let file_name = file.short_name().to_owned();
        let has_sculpting = !project.sculpt.is_blank()
            || !project.ground_paint.is_all(Default::default())
            || project.springs != Springs::default();
        let edit = ImportHeightMap {
            file: path,
            ..Default::default()
        };

        // The dialog opens even if a RAW file cannot be read, so that the designer can enter its
        // layout.
        let mut previewer = Previewer::new(window, project, file);
        let (preview, error) = match previewer.preview(&edit) {
            Ok(preview) => (Some(preview), None),
            Err(error) if is_named_raw(&file_name) => (None, Some(error)),
            Err(error) => return Err(error),
        };
        let worker = Latest::new(window, move |edit| previewer.preview(&edit));
        Ok(Self {
            file_name,
            has_sculpting,
            edit,
            worker,
            preview,
            error,
        })
    }

    pub fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }

    /// Returns the preview, if it is up to date with the settings and there is no error.
    fn finished_preview(&self) -> Option<&HeightMapPreview> {
        if self.is_busy() || self.error.is_some() {
            return None;
        }
        self.preview.as_ref()
    }

    /// Returns the import edit together with the previewed project, ready to apply.
    pub fn result(&self) -> Option<BackgroundEdit> {
        let project = self.finished_preview()?.project.clone();
        Some(BackgroundEdit::new(
            &self.edit.clone().into(),
            project,
            Applied::default(),
        ))
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Answer> {
        self.poll();
        // The Enter that ends the typing of a number must not also accept the dialog.
        let was_typing = ui.ctx().text_edit_focused();
        ui.heading(&self.file_name);

        let edit = self.controls(ui);
        if edit != self.edit {
            self.worker.request(edit.clone());
            self.edit = edit;
        }
        self.notes(ui);

        let mut is_accepted = false;
        let is_closed = modal::buttons(ui, "Cancel", |ui| {
            ui.add_enabled_ui(self.finished_preview().is_some(), |ui| {
                is_accepted =
                    modal::default_button(ui, "Use this land") && ui.is_enabled() && !was_typing;
            });
            if self.is_busy() {
                ui.spinner();
            }
        });
        if is_closed {
            return Some(Answer::Dismiss);
        }
        is_accepted.then_some(Answer::UseHeightMap)
    }

    fn poll(&mut self) {
        while let Some(result) = self.worker.poll() {
            self.error = None;
            match result {
                Ok(preview) => self.preview = Some(preview),
                Err(error) => self.error = Some(error),
            }
        }
    }

    /// Shows the file and its read options on the left, and the resulting world and its scale on
    /// the right. Returns the settings, with this frame's changes.
    fn controls(&self, ui: &mut Ui) -> ImportHeightMap {
        let mut edit = self.edit.clone();
        let window_height = ui.ctx().content_rect().height();
        let image_height =
            (window_height - CONTROLS_HEIGHT).clamp(MIN_IMAGE_HEIGHT, MAX_IMAGE_HEIGHT);
        let map = self
            .preview
            .as_ref()
            .and_then(|preview| preview.project.height_map.as_ref());

        ui.columns_const(|[left, right]| {
            if let (Some(preview), Some(map)) = (&self.preview, map) {
                crop_image(left, &preview.source, image_height, &mut edit.crop);
                crop_rows(left, preview.source.size, &mut edit.crop);
                flip_row(left, &mut edit);

                let image = Image::new(&preview.map).max_height(image_height);
                right.add_sized([right.available_width(), image_height], image);
                scale_rows(right, &preview.project.terrain, map, &mut edit);
            }
            if is_named_raw(&self.file_name) {
                raw_layout_rows(left, map, &mut edit);
            } else if map.is_some_and(|map| map.terrace_m().is_some()) {
                terraces_row(left, &mut edit);
            }
        });
        if self.has_sculpting {
            ui.checkbox(
                &mut edit.clear_sculpting,
                "Clear my sculpting, ground paint and river sources, which otherwise carry over",
            );
        }
        edit
    }

    /// Shows the error, or else the assumptions that the import made.
    fn notes(&self, ui: &mut Ui) {
        let mut text = String::new();
        if let Some(preview) = &self.preview {
            for assumption in &preview.notes {
                text += &format!("{}.\n", sentence_case(assumption));
            }
        }
        text += "Importing moves communities onto usable land, and turns off erosion, rivers and \
                 lakes.";

        ui.allocate_ui(vec2(ui.available_width(), NOTES_HEIGHT), |ui| {
            ui.set_min_height(NOTES_HEIGHT);
            if let Some(error) = &self.error {
                ui.colored_label(theme::ERROR, error.to_string());
            } else {
                note(ui, text);
            }
        });
    }
}

fn flip_row(ui: &mut Ui, edit: &mut ImportHeightMap) {
    row(
        ui,
        "Flip",
        "Mirrors the height map, for a file that was saved the other way round.",
        |ui, _| {
            ui.checkbox(&mut edit.flip_east_west, "East–west");
            ui.checkbox(&mut edit.flip_north_south, "North–south");
        },
    );
}

/// Shows the option that smooths the steps of an 8-bit height map.
fn terraces_row(ui: &mut Ui, edit: &mut ImportHeightMap) {
    let help = "Smooths the steps that an 8-bit height map's few grey levels leave on slopes.";
    let mut smooths = !edit.keep_terraces;
    row(ui, "Terraces", help, |ui, _| {
        ui.checkbox(&mut smooths, "Smooth them away")
            .on_hover_text(help)
    });
    edit.keep_terraces = !smooths;
}

/// Shows the world's width, heights, sea level and detail.
fn scale_rows(ui: &mut Ui, terrain: &Terrain, map: &HeightMap, edit: &mut ImportHeightMap) {
    // From the lowest ground to about half way up the land.
    let sea_span_m = map.low_m.min(0.0)..=(map.low_m + map.high_m).abs() / 2.0 + 1.0;
    optional_row(
        ui,
        &Terrain::WIDTH,
        WIDTH_SPAN_M,
        &mut edit.width_m,
        terrain.width_m,
    );
    optional_row(
        ui,
        &HeightMap::LOWEST,
        LOWEST_SPAN_M,
        &mut edit.lowest_m,
        map.low_m,
    );
    optional_row(
        ui,
        &HeightMap::HIGHEST,
        HIGHEST_SPAN_M,
        &mut edit.highest_m,
        map.high_m,
    );
    optional_row(
        ui,
        &Terrain::SEA_LEVEL,
        sea_span_m,
        &mut edit.sea_level_m,
        terrain.sea_level_m,
    );
    optional_row(
        ui,
        &HeightMap::DETAIL,
        HeightMap::DETAIL.range,
        &mut edit.detail,
        0.0,
    );
}

/// Shows an optional number. While `chosen` is `None` the field shows `assumed`, and the reset
/// button sets `chosen` back to `None`.
fn optional_row<T>(
    ui: &mut Ui,
    parameter: &Parameter<T>,
    slider_range: RangeInclusive<f32>,
    chosen: &mut Option<f32>,
    assumed: f32,
) {
    let field = NumberField {
        label: parameter.label,
        unit: parameter.unit,
        help: parameter.help,
        default: assumed,
        slider_range,
        decimals: parameter.decimals,
    };
    // Once a value is chosen, the preview reports it as `assumed`, so the reset button cannot name
    // the number that it goes back to.
    let change = match *chosen {
        Some(value) => field.show_override_row(ui, value),
        None => field.show_row(ui, assumed).map(NumberChange::Set),
    };
    match change {
        Some(NumberChange::Reset) => *chosen = None,
        Some(NumberChange::Set(value)) => {
            *chosen = Some(value.clamp(*parameter.range.start(), *parameter.range.end()))
        }
        None => {}
    }
}

/// Shows the encoding and the size of a RAW file, which has no header to give them.
fn raw_layout_rows(ui: &mut Ui, map: Option<&HeightMap>, edit: &mut ImportHeightMap) {
    let encodings = Choice::or_none(
        "Detect",
        [
            Choice::new(Encoding::U8, "8 bits"),
            Choice::new(Encoding::U16Le, "16 bits, low byte first"),
            Choice::new(Encoding::U16Be, "16 bits, high byte first"),
            Choice::new(Encoding::F32Le, "32-bit floats"),
        ],
    );
    if let Some(encoding) = choice_row(
        ui,
        "Encoding",
        "How each sample is stored.",
        &edit.encoding,
        &encodings,
    ) {
        edit.encoding = encoding;
    }

    let detected = map.and_then(|map| map.heights.options.raw_size);
    let shown = edit.raw_size.or(detected).unwrap_or(DEFAULT_RAW_SIZE);
    let [mut width, mut depth] = shown;
    row(
        ui,
        "Size",
        "The width and height in samples, which a RAW file does not store.",
        |ui, _| {
            sample_field(
                ui,
                "w ",
                "Samples in a row",
                &mut width,
                MIN_SIDE..=MAX_RAW_SIDE,
            );
            sample_field(ui, "h ", "Rows", &mut depth, MIN_SIDE..=MAX_RAW_SIDE);
        },
    );
    if [width, depth] != shown {
        edit.raw_size = Some([width, depth]);
        edit.crop = None;
    }
}
