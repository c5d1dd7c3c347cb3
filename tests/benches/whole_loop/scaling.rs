//! Large worlds. Each is made in a process of its own, so that its peak memory is its own.

use crate::{row, timed_ms};
use std::path::Path;
use worldloom_authoring::Project;
use worldloom_authoring::export::{Host, Options, Target, export};
use worldloom_authoring::generate::Pipeline;
use worldloom_authoring::generate::terrain::erosion::rungs;
use worldloom_authoring::store::Replace;

pub const CHILD: &str = "child";

struct Cost {
    seconds: f32,
    /// Of the steps after the land's.
    settling_seconds: f32,
    megabytes: f32,
    towns: f32,
    buildings: f32,
}

/// NaN where there is no `/proc`.
fn peak_megabytes() -> f32 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kilobytes = status.lines().find_map(|line| {
        line.strip_prefix("VmHWM:")?
            .trim()
            .strip_suffix(" kB")?
            .parse()
            .ok()
    });
    kilobytes.unwrap_or(f32::NAN) * 1.024e-3
}

/// Takes `make SAMPLES COMMUNITIES FOLDER`, `open FOLDER` or `export FOLDER`.
pub fn as_child(arguments: &[String]) {
    rayon::ThreadPoolBuilder::new()
        .num_threads(2)
        .build_global()
        .unwrap();
    let (verb, folder) = (&*arguments[0], Path::new(&arguments[arguments.len() - 1]));
    let (ms, (mut project, generated)) = timed_ms(|| {
        let mut project = if verb == "make" {
            Project::preset("continent")
        } else {
            Project::open(folder)
        }
        .unwrap();
        if verb == "make" {
            project.terrain.samples = arguments[1].parse().unwrap();
            project.communities.truncate(arguments[2].parse().unwrap());
            let influence = if project.communities.len() == 1 {
                28.0
            } else {
                100.0
            };
            project
                .communities
                .iter_mut()
                .for_each(|it| it.influence = it.influence.min(influence));
        }
        let generated = Pipeline::default().generate(&project, &|_| true).unwrap();
        if verb == "export" {
            let (options, host) = (
                Options {
                    level: 0,
                    tiles: 2,
                    ..Options::to(Target::Gltf)
                },
                Host {
                    replace: Replace::Own,
                    progress: &|_| true,
                    paint_map: |_| unreachable!(),
                },
            );
            export(&generated.world, &options, &folder.join("out"), &host).unwrap();
        }
        (project, generated)
    });
    let (layout, settling_ms) = (
        &generated.world.parts.layout,
        generated.timings_ms[1..].iter().sum::<f32>(),
    );
    println!(
        "{} {} {} {} {}",
        ms / 1000.0,
        settling_ms / 1000.0,
        peak_megabytes(),
        layout.towns.len(),
        layout.building_count()
    );
    project.cache_base_terrain(&generated.base);
    worldloom_authoring::generate::save_project(&project, folder, Replace::Anything).unwrap();
}

pub fn rows() {
    let folder = tempfile::tempdir().unwrap();
    let cost = |arguments: &str| {
        let output = std::process::Command::new(std::env::current_exe().unwrap())
            .arg(CHILD)
            .args(arguments.split(' '))
            .arg(folder.path())
            .output()
            .unwrap();
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        let numbers = Vec::from_iter(
            String::from_utf8_lossy(&output.stdout)
                .split_whitespace()
                .map(|it| it.parse().unwrap()),
        );
        Cost {
            seconds: numbers[0],
            settling_seconds: numbers[1],
            megabytes: numbers[2],
            towns: numbers[3],
            buildings: numbers[4],
        }
    };
    let (coarse, few, made) = (
        cost("make 1025 12"),
        cost("make 1025 1"),
        cost("make 4097 12"),
    );
    let (opened, exported) = (cost("open"), cost("export"));
    let measured = format!(
        "{:.0} s and {:.0} MB, for {} towns and {} buildings; reopening {:.1} s",
        made.seconds, made.megabytes, made.towns, made.buildings, opened.seconds
    );
    let holds = made.seconds < 40.0
        && made.megabytes < 2000.0
        && opened.seconds < 5.0
        && made.towns >= 100.0
        && made.buildings >= 50_000.0;
    row(
        "The continent from nothing",
        measured,
        "Under 40 s and 2 GB; 5 s",
        holds,
    );
    let measured = format!("{:.0} MB, in {:.0} s", exported.megabytes, exported.seconds);
    row(
        "Opening the continent and exporting it at level 0, in four tiles",
        measured,
        "Under 2 GB",
        exported.megabytes < 2000.0,
    );

    let (more, time, memory) = (
        coarse.buildings / few.buildings,
        coarse.settling_seconds / few.settling_seconds,
        coarse.megabytes / few.megabytes,
    );
    let measured = format!(
        "{more:.1}× the buildings take {time:.1}× the time after the land is made, and {memory:.1}× the memory"
    );
    row(
        "Ten times the buildings",
        measured,
        "At most 12×",
        more >= 10.0 && time.max(memory) <= 12.0,
    );
    let ([fewer, steps], time, memory) = (
        [1025, 4097].map(|side| rungs(side).map(|rung| rung.1).sum::<u64>()),
        made.seconds / coarse.seconds,
        made.megabytes / coarse.megabytes,
    );
    let measured = format!(
        "{time:.1}× the time and {memory:.1}× the memory, with {steps} erosion steps against {fewer}"
    );
    row(
        "Sixteen times the samples",
        measured,
        "At most 20×",
        time.max(memory) <= 20.0,
    );
}
