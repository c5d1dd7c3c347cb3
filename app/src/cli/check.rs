//! `worldloom check`: validates a project or a built world, and reports every problem. It writes no
//! files.
//!
//! A problem is an error in a file, or a triangle count that exceeds its budget. The warnings are
//! the same as those of `build`.

use super::load_world::{load_world, run_every_instance};
use super::progress;
use super::report::Report;
use clap::Args;
use serde_json::json;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use worldloom_authoring::Project;
use worldloom_authoring::breakdown::{Breakdown, BudgetOverrun, find_overruns};
use worldloom_authoring::generate::Sources;
use worldloom_authoring::project::{PROJECT_FILE, PartialProject};
use worldloom_runtime::stream::Planter;
use worldloom_runtime::weave::Level;
use worldloom_runtime::world::{Folder, WORLD_FILE, file_errors, measure_instances, pack_at};
use worldloom_runtime::{Error, Result, World};

/// How many scopes (named parts of a generator) to list when the generator exceeds its budget.
const MAX_LISTED_SCOPES: usize = 3;

#[derive(Args)]
pub struct CheckArgs {
    /// A project, a built world, or a preset's name
    source: PathBuf,
}

pub fn run(args: &CheckArgs) -> Report {
    let mut problems = errors_in_files(&args.source);
    let mut warnings = Vec::new();
    match check_world(&args.source) {
        Ok(findings) => {
            problems.extend(findings.overruns);
            warnings = findings.warnings;
        }
        Err(error) if problems.is_empty() => problems.push(error.to_string()),
        // Loading stopped at one of the errors that are listed already.
        Err(_) => {}
    }

    let text = if problems.is_empty() {
        "No problems".into()
    } else {
        problems.join("\n")
    };
    Report {
        text,
        json: json!({"problems": problems}),
        warnings,
    }
}

/// Returns every error in a world's or a project's files, whereas loading stops at the first.
fn errors_in_files(source: &Path) -> Vec<String> {
    if pack_at(source).is_some_and(|file| file == source) {
        // It is one file, so loading finds its one error.
        return Vec::new();
    }
    let folder = Folder::of(source);
    let is_built_world =
        folder.has(WORLD_FILE) && (!folder.has(PROJECT_FILE) || source.ends_with(WORLD_FILE));

    if is_built_world {
        let errors = file_errors(&folder).into_iter();
        errors
            .map(|error| folder.locate(error).to_string())
            .collect()
    } else if folder.has(PROJECT_FILE) {
        errors_in_project(source, &folder)
    } else {
        Vec::new()
    }
}

/// Returns a project's errors, at most one for each source line, since one bad line may break many
/// generators.
fn errors_in_project(source: &Path, folder: &Folder) -> Vec<String> {
    let PartialProject {
        project,
        mut errors,
    } = Project::open_partially(source);
    if let Some(project) = &project {
        errors.extend(Sources::errors(project));
    }

    let mut seen = HashSet::new();
    let mut messages = Vec::new();
    for error in errors {
        let error = folder.locate(error);
        let location = match &error {
            Error::Text { file, line, .. } => format!("{file}:{line}"),
            _ => error.to_string(),
        };
        if seen.insert(location) {
            messages.push(error.to_string());
        }
    }
    messages
}

/// The exceeded budgets and the warnings that loading the world revealed.
struct Findings {
    overruns: Vec<String>,
    warnings: Vec<String>,
}

fn check_world(source: &Path) -> Result<Findings> {
    let loaded = load_world(source)?;
    let world = &loaded.world;
    run_every_instance(world)?;
    progress::say("Counting triangles");
    let min_triangles = triangles_at_coarsest_level(world)?;

    let mut overruns: Vec<String> = find_overruns(world)?.iter().map(describe_overrun).collect();
    let budget = world.config.viewing.budget as usize;
    if min_triangles > budget {
        overruns.push(format!(
            "the world has {min_triangles} triangles even at its coarsest level, over the view's \
             budget of {budget}"
        ));
    }
    Ok(Findings {
        overruns,
        warnings: loaded.warnings,
    })
}

/// Counts the triangles of a view from the middle of the world, in which far woods may be thinned.
fn triangles_at_coarsest_level(world: &Arc<World>) -> Result<usize> {
    let middle = world.parts.ground.point_at(world.config.size_m / 2.0);
    let world = &Planter::default().plant(world, middle)?.world;
    let coarsest = Level::Detail(world.level_count() - 1);
    let mut total = 0;
    for batch in 0..world.parts.batches.len() {
        for size in measure_instances(world, batch, coarsest)? {
            total += size.triangles;
        }
    }
    Ok(total)
}

fn describe_overrun(BudgetOverrun { breakdown, budget }: &BudgetOverrun) -> String {
    let Breakdown {
        generator,
        level,
        triangles,
        costs,
        ..
    } = breakdown;
    let costliest: Vec<String> = costs
        .iter()
        .take(MAX_LISTED_SCOPES)
        .map(|cost| format!("{} ({})", cost.scope, cost.triangles))
        .collect();
    format!(
        "{generator} has up to {triangles} triangles at level {level}, over its budget of \
         {budget}; the costliest scopes are {}",
        costliest.join(", ")
    )
}
