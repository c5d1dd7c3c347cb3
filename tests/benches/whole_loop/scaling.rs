//! Benchmarks how time and memory grow with a world's size, by generating, reopening and exporting
//! the `continent` preset. Each job runs in a child process, so that its peak memory is measured
//! alone.

use crate::report::row;
use crate::strokes::{self, Gesture};
use crate::timing::timed;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use std::process::Command;
use worldloom::render::map_picture;
use worldloom_authoring::Project;
use worldloom_authoring::export::{ExportContext, ExportOptions, find_exporter};
use worldloom_authoring::generate::{Generated, Pipeline, save_project};
use worldloom_authoring::store::Replace;

/// The command-line argument that makes this program run one [`Job`], given next as JSON.
pub const CHILD_ARGUMENT: &str = "child";

/// Height samples along a side of the terrain.
const COARSE_SAMPLES: f32 = 1025.0;
const FULL_SAMPLES: f32 = 4097.0;
/// With this influence, the continent's first community alone has about a tenth as many buildings
/// as the whole preset.
const LONE_INFLUENCE: f32 = 28.0;

/// What a child process does with the continent.
#[derive(Serialize, Deserialize)]
enum Job {
    /// Generates the continent with no cache, and then saves it. The save is not timed.
    Generate {
        samples: f32,
        has_one_community: bool,
        folder: PathBuf,
    },
    Reopen(PathBuf),
    /// Reopens the saved continent, and exports it at full detail in 2 × 2 tiles.
    Export(PathBuf),
}

/// What a child process reports.
#[derive(Serialize, Deserialize)]
struct Cost {
    seconds: f32,
    /// The time of the generation steps that follow the terrain step.
    seconds_after_terrain: f32,
    /// `None` where there is no `/proc`.
    peak_mb: Option<f32>,
    towns: usize,
    buildings: usize,
}

impl Cost {
    /// Runs a job in a child process.
    fn measure_in_child(job: &Job) -> Self {
        let program = std::env::current_exe().unwrap();
        let output = Command::new(program)
            .arg(CHILD_ARGUMENT)
            .arg(serde_json::to_string(job).unwrap())
            .output()
            .unwrap();
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        serde_json::from_slice(&output.stdout).unwrap()
    }

    fn megabytes(&self) -> f32 {
        self.peak_mb.unwrap_or(f32::NAN)
    }

    fn time_and_memory(&self) -> String {
        format!("{:.1} s and {:.0} MB", self.seconds, self.megabytes())
    }
}

/// Runs every job, and prints the rows of the report.
pub fn measure() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path().to_owned();
    let generate = |samples, has_one_community| {
        Cost::measure_in_child(&Job::Generate {
            samples,
            has_one_community,
            folder: folder.clone(),
        })
    };

    let sparse = generate(COARSE_SAMPLES, true);
    let coarse = generate(COARSE_SAMPLES, false);
    let full = generate(FULL_SAMPLES, false);
    row(
        "The continent from nothing",
        format!(
            "{}, for {} towns and {} buildings",
            full.time_and_memory(),
            full.towns,
            full.buildings
        ),
    );
    row(
        "Reopening it",
        Cost::measure_in_child(&Job::Reopen(folder.clone())).time_and_memory(),
    );
    row(
        "Reopening it and exporting level 0, in four tiles",
        Cost::measure_in_child(&Job::Export(folder.clone())).time_and_memory(),
    );

    row(
        &format!(
            "{:.1}× the buildings",
            coarse.buildings as f32 / sparse.buildings as f32
        ),
        format!(
            "{:.1}× the time after the terrain, and {:.1}× the memory",
            coarse.seconds_after_terrain / sparse.seconds_after_terrain,
            coarse.megabytes() / sparse.megabytes()
        ),
    );
    row(
        "16× the samples",
        format!(
            "{:.1}× the time and {:.1}× the memory",
            full.seconds / coarse.seconds,
            full.megabytes() / coarse.megabytes()
        ),
    );

    let continent = Project::open(&folder).unwrap();
    strokes::measure(&continent, "continent", &[Gesture::Sculpt]);
}

/// Does one job, and prints its [`Cost`].
pub fn run_child(job: &str) {
    let job: Job = serde_json::from_str(job).unwrap();
    let done = timed(|| {
        let project = project_for(&job);
        let generated = Pipeline::default().generate(&project, &|_| true).unwrap();
        if let Job::Export(folder) = &job {
            export(&generated, folder.join("export"));
        }
        (project, generated)
    });

    let (mut project, generated) = done.result;
    let layout = &generated.world.parts.layout;
    let cost = Cost {
        seconds: done.ms / 1000.0,
        seconds_after_terrain: generated.timings_ms[1..].iter().sum::<f32>() / 1000.0,
        peak_mb: peak_megabytes(),
        towns: layout.towns.len(),
        buildings: layout.building_count(),
    };
    println!("{}", serde_json::to_string(&cost).unwrap());

    if let Job::Generate { folder, .. } = &job {
        project.cache_base_terrain(&generated.base);
        save_project(&project, folder, Replace::Anything).unwrap();
    }
}

fn project_for(job: &Job) -> Project {
    match *job {
        Job::Reopen(ref folder) | Job::Export(ref folder) => Project::open(folder).unwrap(),
        Job::Generate {
            samples,
            has_one_community,
            ..
        } => {
            let mut project = Project::preset("continent").unwrap();
            project.terrain.samples = samples;
            if has_one_community {
                project.communities.truncate(1);
                project.communities[0].growth.influence = LONE_INFLUENCE;
            }
            project
        }
    }
}

fn export(generated: &Generated, folder: PathBuf) {
    let options = ExportOptions {
        level: 0,
        tiles: 2,
        ..ExportOptions::default()
    };
    let context = ExportContext {
        replace: Replace::Own,
        progress: &|_| true,
        paint_map: map_picture,
    };
    find_exporter("gltf")
        .unwrap()
        .export(&generated.world, &options, &folder, &context)
        .unwrap();
}

fn peak_megabytes() -> Option<f32> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let peak = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?;
    let kibibytes: f32 = peak.trim().strip_suffix(" kB")?.parse().ok()?;
    Some(kibibytes * 1024.0 / 1e6)
}
