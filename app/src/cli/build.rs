//! `worldloom build`: generates a project, and writes the world that a game loads.

use super::load_world::{generate, run_every_instance};
use super::report::Report;
use super::{interrupt, progress};
use crate::source::open_project;
use crate::ui::counted;
use clap::Args;
use serde_json::{Map, Value, json};
use std::path::PathBuf;
use worldloom_authoring::census;
use worldloom_authoring::generate::{Generated, STEPS};
use worldloom_authoring::store::{Replace, save_pack, save_world};
use worldloom_runtime::Result;
use worldloom_runtime::world::{Folder, WORLD_FILE, encode_batches};

#[derive(Args)]
pub struct BuildArgs {
    /// A project's folder, its project.xml, or a preset's name
    source: PathBuf,
    /// The folder to write to
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Write one compressed file, world.loom
    #[arg(long)]
    pack: bool,
}

pub fn run(args: &BuildArgs, replace: Replace) -> Result<Report> {
    let opened = open_project(&args.source)?;
    let generated = generate(&opened)?;
    run_every_instance(&generated.world)?;
    let world = &generated.world;
    interrupt::defer();
    progress::say("Writing");
    let mut warnings = generated.warning_texts();
    let written = if args.pack {
        if Folder(args.out.clone()).has(WORLD_FILE) {
            warnings.push(format!(
                "{} also has a {WORLD_FILE}, which was not rebuilt; to open the packed world, \
                 name its file",
                args.out.display()
            ));
        }
        save_pack(world, &args.out, replace)?
    } else {
        save_world(world, &args.out, replace)?;
        args.out.clone()
    };

    let towns = world.parts.layout.towns.len();
    let buildings = world.parts.layout.building_count();
    let written = written.display();
    Ok(Report {
        text: format!(
            "Built {written}: {} and {}",
            counted(towns, "town"),
            counted(buildings, "building")
        ),
        json: json!({
            "towns": towns,
            "buildings": buildings,
            "plants": census::plant_count(&opened.project, world),
            "plants_estimated": census::is_estimated(world),
            "instance_bytes": encode_batches(&world.parts.batches).len(),
            "timings_ms": timings_json(&generated),
        }),
        warnings,
    })
}

/// Returns the time that each step took, to a tenth of a millisecond.
fn timings_json(generated: &Generated) -> Map<String, Value> {
    let mut timings = Map::new();
    for (step, &time_ms) in STEPS.iter().zip(&generated.timings_ms) {
        let rounded_ms = (f64::from(time_ms) * 10.0).round() / 10.0;
        timings.insert(step.name.to_string(), json!(rounded_ms));
    }
    timings
}
