//! The export dialog's contents: the format and its options, the estimated size, and the progress
//! bar.

use crate::ui::{Choice, check_row, choice_row, note, row, sentence_case, theme};
use crate::worker::Latest;
use egui::{ComboBox, PopupCloseBehavior, ProgressBar, Ui};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::time::Duration;
use worldloom_authoring::export::{EXPORTERS, Encoding, Estimate, ExportOptions, Exporter};
use worldloom_authoring::map::{MapLayer, MapTheme, SheetStyle};
use worldloom_runtime::{Result, World};

const FORMATS_PER_ROW: usize = 3;
const TILES_PER_SIDE_CHOICES: [usize; 5] = [2, 3, 4, 8, 16];
const STOP_BUTTON_WIDTH: f32 = 64.0;
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// A format and its options.
#[derive(Clone)]
pub struct ExportChoice {
    pub exporter: &'static Exporter,
    pub options: ExportOptions,
}

impl Default for ExportChoice {
    fn default() -> Self {
        Self {
            exporter: &EXPORTERS[0],
            options: ExportOptions::default(),
        }
    }
}

/// The progress and the stop flag, shared with the export thread.
#[derive(Default)]
pub struct ExportProgress {
    /// The fraction that is done, from 0 to 1, as the bits of an `f32`.
    fraction_bits: AtomicU32,
    is_stopped: AtomicBool,
}

impl ExportProgress {
    /// Records the fraction that is done. Returns `false` if the export should stop.
    pub fn report(&self, fraction: f32) -> bool {
        self.fraction_bits.store(fraction.to_bits(), Relaxed);
        !self.is_stopped.load(Relaxed)
    }
}

#[derive(Clone)]
struct EstimateRequest {
    world: Arc<World>,
    choice: ExportChoice,
}

impl PartialEq for EstimateRequest {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.world, &other.world)
            && self.choice.exporter.name == other.choice.exporter.name
            && self.choice.options == other.choice.options
    }
}

pub struct ExportForm {
    pub choice: ExportChoice,
    progress: Arc<ExportProgress>,
    /// Estimates the export's size on a background thread.
    estimator: Latest<EstimateRequest, Estimate>,
    requested: Option<EstimateRequest>,
    estimate: Option<Result<Estimate>>,
}

impl ExportForm {
    pub fn new(window: &egui::Context, choice: ExportChoice) -> Self {
        let estimator = Latest::new(window, |EstimateRequest { world, choice }| {
            choice.exporter.estimate(&world, &choice.options)
        });
        Self {
            choice,
            progress: Arc::default(),
            estimator,
            requested: None,
            estimate: None,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.estimator.is_busy()
    }

    /// Resets the progress for a new export, and returns the export thread's handle to it.
    pub fn restart_progress(&mut self) -> Arc<ExportProgress> {
        self.progress = Arc::default();
        self.progress.clone()
    }

    pub fn show_progress(&self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let fraction = f32::from_bits(self.progress.fraction_bits.load(Relaxed));
            ui.add(
                ProgressBar::new(fraction)
                    .fill(theme::ACCENT)
                    .desired_width(ui.available_width() - STOP_BUTTON_WIDTH)
                    .desired_height(theme::GAP),
            );
            if ui.button("Stop").clicked() {
                self.progress.is_stopped.store(true, Relaxed);
            }
        });
        ui.ctx().request_repaint_after(PROGRESS_INTERVAL);
    }

    pub fn show(&mut self, ui: &mut Ui, world: Option<&Arc<World>>) {
        format_rows(ui, &mut self.choice.exporter);
        let Some(world) = world else { return };
        self.choice.options = option_rows(ui, &self.choice, world);

        let request = EstimateRequest {
            world: world.clone(),
            choice: self.choice.clone(),
        };
        if self.requested.as_ref() != Some(&request) {
            self.estimator.request(request.clone());
            self.requested = Some(request);
        }
        while let Some(estimate) = self.estimator.poll() {
            self.estimate = Some(estimate);
        }
        estimate_row(ui, self.estimate.as_ref());
    }
}

fn format_rows(ui: &mut Ui, chosen: &mut &'static Exporter) {
    for (index, exporters) in EXPORTERS.chunks(FORMATS_PER_ROW).enumerate() {
        let label = if index == 0 { "Format" } else { "" };
        row(ui, label, "The file format to export.", |ui, _| {
            for exporter in exporters {
                if ui
                    .selectable_label(exporter.name == chosen.name, exporter.title)
                    .clicked()
                {
                    *chosen = exporter;
                }
            }
        });
    }
    note(ui, chosen.description);
}

/// Shows the options that the format supports, and returns their values. The other options, except
/// the level of detail, are reset, so that a hidden option has no effect.
fn option_rows(ui: &mut Ui, choice: &ExportChoice, world: &World) -> ExportOptions {
    let supports = &choice.exporter.supports;
    let old = &choice.options;
    let mut options = ExportOptions {
        level: old.level,
        ..ExportOptions::default()
    };

    if supports.town {
        let part = part_row(ui, choice, world);
        options.town = part.town;
        options.tiles = part.tiles;
    }
    if supports.level {
        row(
            ui,
            "Detail",
            "Level 0 is the finest, and by far the largest.",
            |ui, _| {
                for level in 0..world.level_count() {
                    ui.selectable_value(&mut options.level, level, format!("Level {level}"));
                }
            },
        );
    }
    if !supports.resolutions.is_empty() {
        options.resolution = resolution_row(ui, old.resolution, supports.resolutions);
    }
    if supports.colliders {
        let help = "Simple meshes for collisions, named as Godot expects.";
        options.colliders =
            check_row(ui, "Colliders", help, old.colliders).unwrap_or(old.colliders);
    }
    if supports.interiors {
        let help = "The insides of enterable buildings. They need level 0.";
        options.interiors =
            check_row(ui, "Interiors", help, old.interiors).unwrap_or(old.interiors);
        if options.interiors && !old.interiors {
            options.level = 0;
        }
        options.interiors &= options.level == 0;
    }
    if supports.instancing {
        let help = "Places repeated meshes with EXT_mesh_gpu_instancing. Godot does not read it.";
        options.instancing =
            check_row(ui, "Instancing", help, old.instancing).unwrap_or(old.instancing);
    }
    mesh_rows(ui, choice, &mut options);
    if supports.sheet {
        options.sheet = sheet_rows(ui, old.sheet.clone());
    }
    options
}

/// Shows the options that suit the meshes to an engine.
fn mesh_rows(ui: &mut Ui, choice: &ExportChoice, options: &mut ExportOptions) {
    let supports = &choice.exporter.supports;
    let old = &choice.options;
    if supports.merge {
        let help =
            "One mesh for each square of land, with one or two materials, for few draw calls.";
        options.merge = check_row(ui, "Merge", help, old.merge).unwrap_or(old.merge);
    }
    if supports.lightmap_uvs {
        let help = "A second set of UVs, in which no two triangles overlap.";
        options.lightmap_uvs =
            check_row(ui, "Lightmap UVs", help, old.lightmap_uvs).unwrap_or(old.lightmap_uvs);
    }
    if supports.own_origin && options.town.is_some() {
        let help = "Puts the town's centre at the origin.";
        options.own_origin =
            check_row(ui, "Own origin", help, old.own_origin).unwrap_or(old.own_origin);
    }
    if supports.encoding {
        let help = "Smaller files, which three.js and Babylon.js read, and Godot does not.";
        let choices = [
            Choice::new(Encoding::Plain, "None"),
            Choice::new(Encoding::Quantised, "Quantised"),
            Choice::new(Encoding::Meshopt, "Quantised, with meshopt"),
        ];
        options.encoding =
            choice_row(ui, "Compression", help, &old.encoding, &choices).unwrap_or(old.encoding);
    }
}

fn sheet_rows(ui: &mut Ui, mut style: SheetStyle) -> SheetStyle {
    row(ui, "Theme", "The look of the map.", |ui, _| {
        for theme in MapTheme::ALL {
            ui.selectable_value(&mut style.theme, theme, sentence_case(theme.name()));
        }
    });
    row(ui, "Layers", "What the map shows.", |ui, label_id| {
        let shown = MapLayer::ON_SHEET
            .into_iter()
            .filter(|&layer| style.layers.shows(layer));
        let list = ComboBox::from_id_salt("layers")
            .selected_text(format!("{} of {}", shown.count(), MapLayer::ON_SHEET.len()))
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let list = list.show_ui(ui, |ui| {
            for layer in MapLayer::ON_SHEET {
                let mut is_shown = style.layers.shows(layer);
                ui.checkbox(&mut is_shown, layer.name());
                style.layers.set(layer, is_shown);
            }
        });
        list.response.labelled_by(label_id);
    });
    style
}

/// The part of the world to export.
#[derive(Clone, PartialEq)]
struct WorldPart {
    /// The id of one town, or `None` for the whole world.
    town: Option<String>,
    /// The number of tiles along each side.
    tiles: usize,
}

fn part_row(ui: &mut Ui, choice: &ExportChoice, world: &World) -> WorldPart {
    let whole = WorldPart {
        town: None,
        tiles: 1,
    };
    let mut parts = vec![Choice::new(whole.clone(), "The whole world")];
    if choice.exporter.supports.tiles {
        for tiles in TILES_PER_SIDE_CHOICES {
            parts.push(Choice::new(
                WorldPart { town: None, tiles },
                format!("The world in {tiles} × {tiles} tiles"),
            ));
        }
    }
    let mut towns: Vec<_> = world.parts.layout.towns.iter().collect();
    towns.sort_by_key(|town| &town.name);
    for town in towns {
        parts.push(Choice::new(
            WorldPart {
                town: Some(town.id.clone()),
                tiles: 1,
            },
            &town.name,
        ));
    }

    // The last choice may have been for another format, or another world.
    let mut part = WorldPart {
        town: choice.options.town.clone(),
        tiles: choice.options.tiles,
    };
    if parts.iter().all(|offered| offered.value != part) {
        part = whole;
    }
    let help = "The part of the world to export. Neighbouring tiles share their edges.";
    choice_row(ui, "Part", help, &part, &parts).unwrap_or(part)
}

fn resolution_row(ui: &mut Ui, old: Option<usize>, offered: &[usize]) -> Option<usize> {
    let sizes = offered
        .iter()
        .map(|&size| Choice::new(size, size.to_string()));
    let choices = Choice::or_none("Automatic", sizes);
    let resolution = old.filter(|size| offered.contains(size));
    choice_row(
        ui,
        "Resolution",
        "The number of samples along the longer side.",
        &resolution,
        &choices,
    )
    .unwrap_or(resolution)
}

fn estimate_row(ui: &mut Ui, estimate: Option<&Result<Estimate>>) {
    row(
        ui,
        "Size",
        "Estimated from a sample of what will be written.",
        |ui, _| match estimate {
            Some(Ok(estimate)) if estimate.exceeds_glb_limit() => {
                let size = file_size(estimate.bytes);
                ui.colored_label(
                    theme::ERROR,
                    format!("About {size}, over the 4 GB limit of a GLB. Export in tiles."),
                )
            }
            Some(Ok(estimate)) => ui.label(format!("About {}", file_size(estimate.bytes))),
            Some(Err(error)) => ui.colored_label(theme::ERROR, error.to_string()),
            None => ui.spinner(),
        },
    );
}

fn file_size(bytes: u64) -> String {
    let megabytes = bytes as f64 / 1e6;
    if megabytes >= 1000.0 {
        format!("{:.1} GB", megabytes / 1000.0)
    } else {
        format!("{:.0} MB", megabytes.max(1.0))
    }
}
