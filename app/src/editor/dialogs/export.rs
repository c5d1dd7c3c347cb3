//! What to export, how large that will be, and how far it has got.

use crate::editor::theme;
use crate::editor::widgets::{check_row, choice_row, note, row};
use crate::editor::worker::Latest;
use egui::Ui;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use worldloom_authoring::export::{Engine, Estimate, Options, Target, estimate};
use worldloom_runtime::{Result, World};

const TARGETS: [(Target, &str, &str); 8] = [
    (
        Target::Config,
        "World config",
        "world.xml, its maps and its instances: the recipe that a game loads, with every level of detail.",
    ),
    (
        Target::Gltf,
        "glTF",
        "world.glb: the ground, the water, and a named node for everything on them.",
    ),
    (
        Target::Obj,
        "OBJ",
        "world.obj, with its materials and their pictures.",
    ),
    (
        Target::Json,
        "Layout",
        "layout.json: towns, streets, buildings and doors, for a game's logic.",
    ),
    (
        Target::Engine(Engine::Unity),
        "Unity",
        "Heights, splat maps, masks, and meshes at every level. manifest.json has the steps.",
    ),
    (
        Target::Engine(Engine::Unreal),
        "Unreal",
        "Heights, weight maps, masks, and meshes at every level. manifest.json has the steps.",
    ),
    (
        Target::Engine(Engine::Godot),
        "Godot",
        "A scene for Godot 4 with every level, and heights for Terrain3D.",
    ),
    (
        Target::Map,
        "Map",
        "The labelled map, as a large PNG and as SVG.",
    ),
];

/// Shared with the thread that exports.
#[derive(Default)]
pub struct Progress {
    share: AtomicU32,
    is_stopped: AtomicBool,
}

impl Progress {
    /// Returns whether to go on.
    pub fn report(&self, share: f32) -> bool {
        self.share.store(share.to_bits(), Relaxed);
        !self.is_stopped.load(Relaxed)
    }
}

#[derive(Default)]
pub struct ExportForm {
    pub progress: Arc<Progress>,
    worker: Option<Latest<(Arc<World>, Options), Estimate>>,
    asked: Option<(Arc<World>, Options)>,
    estimate: Option<Result<Estimate>>,
}

fn size(bytes: u64) -> String {
    match bytes as f64 / 1e6 {
        1000.0.. => format!("{:.1} GB", bytes as f64 / 1e9),
        megabytes => format!("{megabytes:.0} MB", megabytes = megabytes.max(1.0)),
    }
}

impl ExportForm {
    pub fn is_busy(&self) -> bool {
        self.worker.as_ref().is_some_and(Latest::is_busy)
    }

    pub fn show_progress(&self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let bar = egui::ProgressBar::new(f32::from_bits(self.progress.share.load(Relaxed)))
                .fill(theme::ACCENT);
            ui.add(
                bar.desired_width(ui.available_width() - 64.0)
                    .desired_height(8.0),
            );
            self.progress
                .is_stopped
                .fetch_or(ui.button("Stop").clicked(), Relaxed);
        });
        ui.ctx()
            .request_repaint_after(std::time::Duration::from_millis(100));
    }

    pub fn show(&mut self, ui: &mut Ui, options: &mut Options, world: Option<&Arc<World>>) {
        for (targets, label) in TARGETS.chunks(4).zip(["Format", ""]) {
            row(ui, label, "What to write.", |ui, _| {
                targets.iter().for_each(|(target, name, _)| {
                    _ = ui.selectable_value(&mut options.target, *target, *name)
                })
            });
        }
        TARGETS
            .iter()
            .filter(|(target, ..)| *target == options.target)
            .for_each(|(.., help)| note(ui, *help));
        let Some(world) = world else { return };
        settings(ui, options, world);
        let worker = self.worker.get_or_insert_with(|| {
            Latest::new(ui.ctx(), |(world, options): (Arc<World>, Options)| {
                estimate(&world, &options)
            })
        });
        if self
            .asked
            .as_ref()
            .is_none_or(|asked| !Arc::ptr_eq(&asked.0, world) || asked.1 != *options)
        {
            worker.request(self.asked.insert((world.clone(), options.clone())).clone());
        }
        self.estimate = std::iter::from_fn(|| worker.poll())
            .last()
            .or(self.estimate.take());
        row(
            ui,
            "Size",
            "Reckoned from a sample of what will be written.",
            |ui, _| match &self.estimate {
                Some(Ok(estimate)) if estimate.largest_glb_bytes > u32::MAX.into() => ui
                    .colored_label(
                        theme::ERROR,
                        format!(
                            "About {}. A GLB holds 4 GB: cut it into tiles.",
                            size(estimate.bytes)
                        ),
                    ),
                Some(Ok(estimate)) => ui.label(format!("About {}", size(estimate.bytes))),
                Some(Err(error)) => ui.colored_label(theme::ERROR, error.to_string()),
                None => ui.spinner(),
            },
        );
    }
}

/// What the format has no use for is reset, so that nothing hidden acts.
fn settings(ui: &mut Ui, options: &mut Options, world: &World) {
    let (target, mut shown) = (
        options.target,
        Options {
            level: options.level,
            ..Options::to(options.target)
        },
    );
    if target != Target::Config {
        let mut towns = Vec::from_iter(
            world
                .parts
                .layout
                .towns
                .iter()
                .map(|town| ((Some(town.id.clone()), 1), town.name.clone())),
        );
        towns.sort_by(|a, b| a.1.cmp(&b.1));
        let tiles = [2, 3, 4, 8, 16]
            .into_iter()
            .filter(|_| target.has_meshes())
            .map(|side| ((None, side), format!("The world in {side} × {side} tiles")));
        let parts = Vec::from_iter(
            [((None, 1), "The whole world".into())]
                .into_iter()
                .chain(tiles)
                .chain(towns),
        );
        let part = Some((options.town.clone(), options.tiles))
            .filter(|part| parts.iter().any(|(known, _)| known == part))
            .unwrap_or((None, 1));
        (shown.town, shown.tiles) =
            choice_row(ui, "Part", "Tiles share their edges.", &part, &parts).unwrap_or(part);
    }
    if matches!(target, Target::Gltf | Target::Obj) {
        row(
            ui,
            "Detail",
            "Level 0 is the finest, and by far the largest.",
            |ui, _| {
                (0..world.level_count()).for_each(|level| {
                    _ = ui.selectable_value(&mut shown.level, level, format!("Level {level}"))
                })
            },
        );
    }
    let sizes: &[usize] = match target {
        Target::Engine(Engine::Unreal) => &[505, 1009, 2017, 4033, 8129],
        Target::Engine(_) => &[257, 513, 1025, 2049, 4097],
        Target::Map => &[2048, 4096, 8192],
        _ => &[],
    };
    if !sizes.is_empty() {
        let named = Vec::from_iter(
            [(None, "Automatic".into())]
                .into_iter()
                .chain(sizes.iter().map(|&size| (Some(size), size.to_string()))),
        );
        let size = options.resolution.filter(|size| sizes.contains(size));
        shown.resolution =
            choice_row(ui, "Resolution", "Along the longer side.", &size, &named).unwrap_or(size);
    }
    if matches!(target, Target::Gltf | Target::Engine(_)) {
        shown.colliders = check_row(
            ui,
            "Colliders",
            "Simple meshes for collisions, named as Godot expects.",
            options.colliders,
        )
        .unwrap_or(options.colliders);
    }
    if target == Target::Gltf {
        let help = "Places repeated meshes with EXT_mesh_gpu_instancing. Godot does not read it.";
        shown.instancing =
            check_row(ui, "Instancing", help, options.instancing).unwrap_or(options.instancing);
    }
    *options = shown;
}
