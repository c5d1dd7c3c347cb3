//! The dialog that previews a height map, and lets the designer crop, scale and flip it.

use super::import_preview::{Choices, Preview, Previewer};
use super::{buttons, default_button};
use crate::editor::command::Command;
use crate::editor::theme;
use crate::editor::widgets::{NumberField, choice_row, note, row, sentence_case};
use crate::editor::worker::Latest;
use egui::{Color32, DragValue, Rect, Sense, Ui, Vec2, vec2};
use std::path::Path;
use worldloom_authoring::Project;
use worldloom_authoring::import::{Encoding, is_named_raw};
use worldloom_authoring::project::{HeightMap, Parameter, SourceFile, Terrain};
use worldloom_runtime::{Error, Result};

pub struct Import {
    name: String,
    has_sculpting: bool,
    choices: Choices,
    worker: Latest<Choices, Preview>,
    /// The last that could be made.
    preview: Option<Preview>,
    error: Option<Error>,
}

impl Import {
    /// A RAW file that cannot be read opens the dialog all the same, since only the designer can give its layout.
    pub fn open(context: &egui::Context, project: Project, path: &Path) -> Result<Self> {
        let (file, choices) = (HeightMap::copy_of(path)?, Choices::default());
        let has_sculpting = !project.sculpt.is_blank()
            || !project.ground_paint.is_all(Default::default())
            || project.springs != Default::default();
        let (name, mut previewer) = (
            SourceFile::short_name(&file).to_owned(),
            Previewer::new(context, project, file),
        );
        let (preview, error) = match previewer.preview(choices) {
            Ok(preview) => (Some(preview), None),
            Err(error) if is_named_raw(&name) => (None, Some(error)),
            Err(error) => return Err(error),
        };
        Ok(Self {
            name,
            has_sculpting,
            choices,
            worker: Latest::new(context, move |choices| previewer.preview(choices)),
            preview,
            error,
        })
    }

    pub fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }

    /// With all the choices made so far, once it is ready.
    pub fn project(&self) -> Option<&Project> {
        self.preview
            .as_ref()
            .filter(|_| !self.is_busy() && self.error.is_none())
            .map(|preview| &preview.project)
    }

    pub(super) fn show(&mut self, ui: &mut Ui, commands: &mut Vec<Command>) {
        while let Some(result) = self.worker.poll() {
            self.error = result.map(|preview| self.preview = Some(preview)).err();
        }
        let (mut choices, was_typing) = (self.choices, ui.ctx().text_edit_focused());
        ui.heading(&self.name);
        let height = (ui.ctx().content_rect().height() - 480.0).clamp(110.0, 246.0);
        ui.columns_const(|[left, right]| {
            if let Some(preview) = &self.preview {
                source_picture(left, preview, height, &mut choices.options.crop);
                right.add_sized(
                    [right.available_width(), height],
                    egui::Image::new(&preview.picture).max_height(height),
                );
                cropping(left, preview.source.1, &mut choices);
                preview
                    .project
                    .height_map
                    .iter()
                    .for_each(|map| scaling(right, &preview.project.terrain, map, &mut choices));
            }
            let map = self
                .preview
                .as_ref()
                .and_then(|preview| preview.project.height_map.as_ref());
            if is_named_raw(&self.name) {
                raw_layout(left, map, &mut choices);
            } else if map.is_some_and(|map| map.terrace_m().is_some()) {
                let (mut smooths, help) = (
                    !choices.keeps_terraces,
                    "Removes the steps between an 8-bit map's greys.",
                );
                row(left, "Terraces", help, |ui, _| {
                    ui.checkbox(&mut smooths, "Smooth them away")
                        .on_hover_text(help)
                });
                choices.keeps_terraces = !smooths;
            }
        });
        if self.has_sculpting {
            ui.checkbox(
                &mut choices.clears_sculpting,
                "Clear my sculpting, ground paint and river sources, which otherwise carry over",
            );
        }
        if choices != std::mem::replace(&mut self.choices, choices) {
            self.worker.request(choices);
        }
        let assumed = self.preview.iter().flat_map(|preview| &preview.notes);
        let assumed: String = assumed
            .map(|assumed| format!("{}.\n", sentence_case(assumed)))
            .collect();
        // Of a fixed height, so that the controls do not move under the pointer as the notes change.
        ui.allocate_ui(vec2(ui.available_width(), 96.0), |ui| {
            ui.set_min_height(96.0);
            match &self.error {
                Some(error) => _ = ui.colored_label(theme::ERROR, error.to_string()),
                None => note(
                    ui,
                    assumed
                        + "Communities move onto usable land. Erosion, rivers and lakes start off.",
                ),
            }
        });
        buttons(ui, "Cancel", commands, |ui| {
            let button =
                |ui: &mut Ui| default_button(ui, "Use this land") && ui.is_enabled() && !was_typing;
            let is_pressed = ui.add_enabled_ui(self.project().is_some(), button).inner;
            self.is_busy().then(|| ui.spinner());
            is_pressed.then_some(Command::AcceptHeightMap)
        });
    }
}

/// The whole file, on which a drag marks the crop.
fn source_picture(ui: &mut Ui, preview: &Preview, height: f32, crop: &mut Option<[usize; 4]>) {
    let (texture, size) = (
        &preview.source.0,
        vec2(preview.source.1[0] as f32, preview.source.1[1] as f32),
    );
    let (room, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::drag());
    let scale = (room.size() / size).min_elem();
    let rect = Rect::from_center_size(room.center(), size * scale);
    egui::Image::new(texture).paint_at(ui, rect);
    let ends = ui
        .input(|input| input.pointer.press_origin())
        .zip(response.interact_pointer_pos());
    if let Some((from, to)) =
        ends.filter(|(from, to)| response.dragged() && from.distance(*to) > 4.0)
    {
        let [from, to] =
            [from, to].map(|at| ((at - rect.min) / scale).round().clamp(Vec2::ZERO, size));
        let (first, extent) = (from.min(to), (to - from).abs());
        *crop = Some([first.x, first.y, extent.x, extent.y].map(|it| it as usize))
            .filter(|_| extent.min_elem() >= 2.0)
            .or(*crop);
    }
    if let Some([x, z, width, depth]) = crop.map(|crop| crop.map(|samples| samples as f32 * scale))
    {
        let kept = Rect::from_min_size(rect.min + vec2(x, z), vec2(width, depth));
        ui.painter()
            .rect_filled(rect, 0.0, Color32::from_black_alpha(120));
        egui::Image::new(texture)
            .uv(Rect::from_min_max(
                ((kept.min - rect.min) / rect.size()).to_pos2(),
                ((kept.max - rect.min) / rect.size()).to_pos2(),
            ))
            .paint_at(ui, kept);
        ui.painter()
            .rect_stroke(kept, 0.0, (1.5, theme::ACCENT), egui::StrokeKind::Outside);
    }
    response.on_hover_cursor(egui::CursorIcon::Crosshair);
}

fn whole_number(
    ui: &mut Ui,
    (letter, name): (&str, &str),
    value: &mut usize,
    range: std::ops::RangeInclusive<usize>,
) {
    let field = DragValue::new(value)
        .range(range)
        .prefix(letter)
        .update_while_editing(false);
    let response = ui
        .add_sized([52.0, theme::ROW_HEIGHT], field)
        .on_hover_text(name);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::SpinButton, true, name));
}

fn cropping(ui: &mut Ui, [width, depth]: [usize; 2], choices: &mut Choices) {
    let whole = [0, 0, width, depth];
    let mut crop = choices.options.crop.unwrap_or(whole);
    row(
        ui,
        "Crop",
        "In samples. You can also drag on the picture above.",
        |ui, _| {
            (
                ui.spacing_mut().item_spacing.x,
                ui.spacing_mut().button_padding.x,
            ) = (4.0, 2.0);
            let [x, z, kept_width, kept_depth] = &mut crop;
            whole_number(ui, ("x ", "Crop from the west"), x, 0..=width - 2);
            whole_number(ui, ("y ", "Crop from the north"), z, 0..=depth - 2);
            whole_number(ui, ("w ", "Width of the crop"), kept_width, 2..=width - *x);
            whole_number(ui, ("h ", "Depth of the crop"), kept_depth, 2..=depth - *z);
        },
    );
    let hint = row(ui, "", "", |ui, _| match crop == whole {
        true => ui.weak("Drag on the picture to crop it."),
        false => ui.button("Use the whole file"),
    });
    choices.options.crop = (crop != whole && !hint.clicked()).then_some(crop);
    row(
        ui,
        "Flip",
        "For a file whose first row is not the north.",
        |ui, _| {
            ui.checkbox(&mut choices.flips[0], "East–west");
            ui.checkbox(&mut choices.flips[1], "North–south");
        },
    );
}

fn scaling(ui: &mut Ui, terrain: &Terrain, map: &HeightMap, choices: &mut Choices) {
    /// Returns what was chosen, which is nothing once it has been reset.
    fn number<T>(
        ui: &mut Ui,
        parameter: &Parameter<T>,
        span: [f32; 2],
        chosen: Option<f32>,
        assumed: f32,
    ) -> Option<f32> {
        let Parameter {
            label,
            unit,
            help,
            decimals,
            ..
        } = *parameter;
        // What is chosen comes back as what is assumed, so the way back cannot name a number.
        let default = if chosen.is_some() { f32::NAN } else { assumed };
        let field = NumberField {
            label,
            unit,
            help,
            default,
            span: span[0]..=span[1],
            decimals,
        };
        let changed = row(ui, label, help, |ui, id| {
            field.show(ui, chosen.unwrap_or(assumed), id)
        });
        changed.map_or(chosen, |value| {
            (!value.is_nan()).then(|| value.clamp(*parameter.range.start(), *parameter.range.end()))
        })
    }
    let scale = &mut choices.scale;
    scale.width_m = number(
        ui,
        &Terrain::WIDTH,
        [512.0, 65_536.0],
        scale.width_m,
        terrain.width_m,
    );
    scale.extremes_m[0] = number(
        ui,
        &HeightMap::LOWEST,
        [-500.0, 500.0],
        scale.extremes_m[0],
        map.low_m,
    );
    scale.extremes_m[1] = number(
        ui,
        &HeightMap::HIGHEST,
        [0.0, 4000.0],
        scale.extremes_m[1],
        map.high_m,
    );
    let sea_span = [
        map.low_m.min(0.0),
        (map.low_m + map.high_m).abs() / 2.0 + 1.0,
    ];
    scale.sea_level_m = number(
        ui,
        &Terrain::SEA_LEVEL,
        sea_span,
        scale.sea_level_m,
        terrain.sea_level_m,
    );
    let detail = Some(choices.detail).filter(|&detail| detail > 0.0);
    choices.detail = number(ui, &HeightMap::DETAIL, [0.0, 100.0], detail, 0.0).unwrap_or(0.0);
}

fn raw_layout(ui: &mut Ui, map: Option<&HeightMap>, choices: &mut Choices) {
    let (options, found) = (
        &mut choices.options,
        map.map(|map| map.heights.options).unwrap_or_default(),
    );
    let encodings = [
        (None, "Detect"),
        (Some(Encoding::U8), "8 bits"),
        (Some(Encoding::U16Le), "16 bits, low byte first"),
        (Some(Encoding::U16Be), "16 bits, high byte first"),
        (Some(Encoding::F32Le), "32-bit floats"),
    ];
    let encodings = encodings.map(|(encoding, name)| (encoding, name.to_owned()));
    let picked = choice_row(
        ui,
        "Encoding",
        "How each sample is stored.",
        &options.encoding,
        &encodings,
    );
    options.encoding = picked.unwrap_or(options.encoding);
    let shown = options.raw_size.or(found.raw_size).unwrap_or([513; 2]);
    let mut size = shown;
    row(
        ui,
        "Size",
        "A RAW file does not say how long its rows are.",
        |ui, _| {
            whole_number(ui, ("w ", "Samples in a row"), &mut size[0], 2..=16_385);
            whole_number(ui, ("h ", "Rows"), &mut size[1], 2..=16_385);
        },
    );
    if size != shown {
        (options.raw_size, options.crop) = (Some(size), None);
    }
}
