//! Runs a job in a process of its own, so that its peak memory is measured alone.

use crate::exports::export;
use crate::timing::{Rounds, timed};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::path::{Path, PathBuf};
use std::process::Command;
use worldloom::render::{Camera, Detail, SceneBuilder};
use worldloom_authoring::export::ExportOptions;
use worldloom_authoring::generate::{Generated, Pipeline, save_project};
use worldloom_authoring::store::Replace;
use worldloom_authoring::{Project, census};
use worldloom_runtime::geometry::Mesh;
use worldloom_runtime::{Inflater, World};

/// The command-line argument that makes this program run one [`Job`], given next as JSON.
pub const ARGUMENT: &str = "child";

const VIEW_HEIGHT_PX: f32 = 1080.0;
const VIEW_ASPECT: f32 = 16.0 / 9.0;
/// The side of the cell that is inflated.
const CELL_SIDE_M: f32 = 64.0;

#[derive(Serialize, Deserialize)]
pub enum Job {
    /// Opens a project, generates it and meshes its first coarse scene. Then, untimed, it stores the
    /// land in the project if that had none.
    Open(PathBuf),
    /// Opens a project, and exports it at full detail in 2 × 2 tiles.
    Export(PathBuf),
    /// Opens a `.loom` as a game would, and inflates one cell at level 0.
    OpenPack {
        file: PathBuf,
        middle_m: Vec2,
        /// If not, it opens only the cell.
        is_whole: bool,
    },
}

/// What a child process reports.
#[derive(Default, Serialize, Deserialize)]
pub struct Cost {
    pub ms: f32,
    /// The part of that time before there was a world.
    pub to_world_ms: f32,
    /// `None` where there is no `/proc`.
    peak_mb: Option<f32>,
    pub towns: usize,
    pub buildings: usize,
    pub plants: usize,
}

impl Cost {
    pub fn megabytes(&self) -> f32 {
        self.peak_mb.unwrap_or(f32::NAN)
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "{:.1} s, {:.1} s of it to the world; {:.0} MB",
            self.ms / 1000.0,
            self.to_world_ms / 1000.0,
            self.megabytes()
        )
    }
}

impl Job {
    pub fn measure(&self) -> Cost {
        let output = Command::new(std::env::current_exe().unwrap())
            .arg(ARGUMENT)
            .arg(serde_json::to_string(self).unwrap())
            .output()
            .unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{errors}");
        serde_json::from_slice(&output.stdout).unwrap()
    }

    /// Describes several runs, by their times and the greatest memory.
    pub fn measure_rounds(&self, count: usize) -> String {
        let (mut whole, mut to_world) = (Rounds::default(), Rounds::default());
        let mut peak_mb = f32::NAN;
        for _ in 0..count {
            let cost = self.measure();
            whole.add(cost.ms);
            to_world.add(cost.to_world_ms);
            peak_mb = peak_mb.max(cost.megabytes());
        }
        format!("{whole}, {to_world} of it to the world; {peak_mb:.0} MB")
    }
}

/// Does one job, and prints its [`Cost`].
pub fn run(job: &str) {
    let cost = match serde_json::from_str(job).unwrap() {
        Job::Open(folder) => open(&folder),
        Job::Export(folder) => open_and_export(&folder),
        Job::OpenPack {
            file,
            middle_m,
            is_whole,
        } => open_pack(&file, middle_m, is_whole),
    };
    println!("{}", serde_json::to_string(&cost).unwrap());
}

fn open_and_generate(folder: &Path, pipeline: &mut Pipeline) -> (Project, Generated) {
    let project = Project::open(folder).unwrap();
    let generated = pipeline.generate(&project, &|_| true).unwrap();
    (project, generated)
}

fn open(folder: &Path) -> Cost {
    // The editor keeps the pipeline's caches, so they count in its memory.
    let mut pipeline = Pipeline::default();
    let opening = timed(|| open_and_generate(folder, &mut pipeline));
    let (mut project, generated) = opening.result;
    let world = &generated.world;
    let view = Camera::overview(world, VIEW_ASPECT).lod_view(Detail::BySize, VIEW_HEIGHT_PX);
    let meshing = timed(|| SceneBuilder::default().build_one_pass(world, view).unwrap());
    let cost = Cost {
        ms: opening.ms + meshing.ms,
        to_world_ms: opening.ms,
        peak_mb: peak_megabytes(),
        towns: world.parts.layout.towns.len(),
        buildings: world.parts.layout.building_count(),
        plants: census::plant_count(&project, world),
    };

    if project.cached_base().is_none() {
        project.cache_base_terrain(&generated.base);
        save_project(&project, folder, Replace::Anything).unwrap();
    }
    cost
}

fn open_and_export(folder: &Path) -> Cost {
    let opening = timed(|| open_and_generate(folder, &mut Pipeline::default()));
    let (_, generated) = opening.result;
    let options = ExportOptions {
        level: 0,
        tiles: 2,
        ..ExportOptions::default()
    };
    let exporting = timed(|| export(&generated.world, "gltf", &options, &folder.join("export")));
    Cost {
        ms: opening.ms + exporting.ms,
        to_world_ms: opening.ms,
        peak_mb: peak_megabytes(),
        ..Cost::default()
    }
}

fn open_pack(file: &Path, middle_m: Vec2, is_whole: bool) -> Cost {
    let [min, max] = [-0.5, 0.5].map(|side| (middle_m + side * CELL_SIDE_M).to_array());
    let opening = timed(|| {
        let bytes = std::fs::read(file).unwrap();
        if is_whole {
            World::from_pack(&bytes).unwrap()
        } else {
            World::part_from_pack(&bytes, min, max).unwrap()
        }
    });
    let world = &opening.result;
    let inflating = timed(|| {
        let mut inflater = Inflater::default();
        let mut mesh = Mesh::default();
        for instance in world.instances_in(min, max) {
            inflater
                .inflate_instance(&instance, 0, [0.0; 3], &mut mesh)
                .unwrap();
        }
        mesh
    });
    assert!(inflating.result.triangle_count() > 0);
    Cost {
        ms: opening.ms + inflating.ms,
        to_world_ms: opening.ms,
        peak_mb: peak_megabytes(),
        ..Cost::default()
    }
}

fn peak_megabytes() -> Option<f32> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let peak = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?;
    let kibibytes: f32 = peak.trim().strip_suffix(" kB")?.parse().ok()?;
    Some(kibibytes * 1024.0 / 1e6)
}
