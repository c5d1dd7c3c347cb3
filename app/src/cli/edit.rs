//! `worldloom edit`: applies a script of edits to a project, and saves it.

use super::report::{Report, print_aside};
use super::{interrupt, progress};
use crate::document::LockFailure;
use crate::document::ProjectLock;
use crate::shell::home_folder;
use crate::source::open_project;
use clap::Args;
use serde_json::{Value, json};
use std::io::Read;
use std::path::{Path, PathBuf};
use worldloom_authoring::Project;
use worldloom_authoring::edit::{Script, ScriptStep};
use worldloom_authoring::generate::{Generated, Pipeline, save_project, townless_warning};
use worldloom_authoring::project::PROJECT_FILE;
use worldloom_authoring::store::Replace;
use worldloom_runtime::world::{Folder, read_file};
use worldloom_runtime::{Error, Result};

#[derive(Args)]
pub struct EditArgs {
    /// The project's folder, or its project.xml
    project: PathBuf,
    /// A JSON list of edits, or - for standard input
    #[arg(long, value_name = "FILE.json")]
    script: PathBuf,
}

pub fn run(args: &EditArgs) -> Result<Report> {
    let script = read_script(&args.script)?;
    let _lock = lock_against_editors(&Folder::of(&args.project).0)?;
    let (mut project, folder) = open_saved_project(&args.project)?;

    let mut pipeline = Pipeline::default();
    let announce = |step: &ScriptStep| progress::count("Editing", step.number, script.steps.len());
    let reports = script.apply_announcing(&mut project, &mut pipeline, &announce)?;
    let generated = pipeline
        .generate(&project, &progress::generating)
        .map_err(|error| {
            let message = format!("was not saved, since its world cannot be generated: {error}");
            Error::invalid(folder.0.display(), message)
        })?;
    project.cache_base_terrain(&generated.base);
    interrupt::defer();
    progress::say("Saving");
    save_project(&project, &folder.0, Replace::Anything)?;

    let mut created: Vec<Value> = Vec::new();
    let mut warnings = Vec::new();
    for (step, report) in script.steps.iter().zip(reports) {
        if let Some(new) = report.created {
            let mut entry = json!(new);
            entry["edit"] = step.number.into();
            created.push(entry);
        }
        warnings.extend(
            report
                .notes
                .iter()
                .map(|note| format!("{}: {note}", step.label())),
        );
    }
    warnings.extend(generation_warnings(&project, &generated));

    let file = folder.0.join(PROJECT_FILE).display().to_string();
    let count = script.steps.len();
    let noun = if count == 1 { "edit" } else { "edits" };
    Ok(Report {
        text: format!("Applied {count} {noun} to {file}"),
        json: json!({"project": file, "edits": count, "created": created}),
        warnings,
    })
}

fn read_script(path: &Path) -> Result<Script> {
    if path != Path::new("-") {
        return Script::read(&path.display().to_string(), &read_file(path)?);
    }
    let name = "standard input";
    let mut bytes = Vec::new();
    std::io::stdin()
        .read_to_end(&mut bytes)
        .map_err(|cause| Error::io(Path::new(name), "read it", &cause))?;
    Script::read(name, &bytes)
}

/// Opens a project and returns its folder. Fails if the project cannot be saved in place.
fn open_saved_project(path: &Path) -> Result<(Project, Folder)> {
    let opened = open_project(path)?;
    if let Some(folder) = opened.folder {
        return Ok((opened.project, folder));
    }
    let name = path.display();
    let message = if path.is_file() {
        format!("is not named {PROJECT_FILE}, so it cannot be saved in place")
    } else {
        format!("is a preset; make a project from it with `worldloom new DIR --preset {name}`")
    };
    Err(Error::invalid(name, message))
}

/// Locks the project's folder, as the editor does, so that the two never write it at once.
fn lock_against_editors(folder: &Path) -> Result<ProjectLock> {
    let mut lock = ProjectLock::new(home_folder());
    match lock.claim(folder) {
        Ok(()) => {}
        Err(LockFailure::Held) => {
            let message = "is open in the editor, or another script is editing it; close the \
                           editor or wait for the script";
            return Err(Error::invalid(folder.display(), message));
        }
        Err(LockFailure::Unavailable(error)) => {
            let warning = format!(
                "warning: an editor that has the project open would not be noticed: {error}\n"
            );
            progress::make_way_for(|| print_aside(&warning));
        }
    }
    Ok(lock)
}

/// Returns the warnings from generating the edited project, including communities with no town,
/// unfinished lines, and manual changes that no longer apply.
fn generation_warnings(project: &Project, generated: &Generated) -> Vec<String> {
    let mut warnings = generated.warning_texts();
    warnings.extend(townless_warning(project, &generated.townless));
    for line in &project.lines {
        if line.points.len() < 2 {
            let id = line.id;
            warnings.push(format!(
                "line {id} has only one point, so it builds nothing"
            ));
        }
    }
    for edit in &generated.unapplied {
        warnings.push(format!(
            "the manual change to {} has no effect. {edit}",
            edit.id
        ));
    }
    warnings
}
