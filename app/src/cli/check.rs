//! `check`: faults in files and budgets that are overrun are problems, and all that `build` would warn of is warned of.

use super::Report;
use serde_json::json;
use std::path::Path;
use worldloom_authoring::Project;
use worldloom_authoring::breakdown::Breakdown;
use worldloom_authoring::generate::Sources;
use worldloom_authoring::project::PROJECT_FILE;
use worldloom_runtime::weave::Level;
use worldloom_runtime::world::{Folder, WORLD_FILE};
use worldloom_runtime::{Error, Inflater, Result, World};

/// Each once, though it may show in many generators.
fn faults_in_files(source: &Path) -> Vec<String> {
    let folder = Folder::of(source);
    if folder.has(WORLD_FILE) && (!folder.has(PROJECT_FILE) || source.ends_with(WORLD_FILE)) {
        return World::faults(&folder)
            .into_iter()
            .map(|fault| folder.locate(fault).to_string())
            .collect();
    }
    if !folder.has(PROJECT_FILE) {
        return Vec::new();
    }
    let ((project, faults), mut seen) = (
        Project::open_in_part(source),
        std::collections::HashSet::new(),
    );
    let faults = faults
        .into_iter()
        .chain(project.iter().flat_map(Sources::faults))
        .map(|fault| folder.locate(fault));
    let place = |fault: &Error| {
        if let Error::Text { file, line, .. } = fault {
            format!("{file}:{line}")
        } else {
            fault.to_string()
        }
    };
    faults
        .filter(|fault| seen.insert(place(fault)))
        .map(|fault| fault.to_string())
        .collect()
}

fn overruns(world: &World) -> Result<Vec<String>> {
    let describe = |(
        Breakdown {
            generator,
            level,
            triangles,
            costs,
            ..
        },
        most,
    ): (Breakdown, usize)| {
        let costliest = Vec::from_iter(
            costs
                .iter()
                .take(3)
                .map(|(scope, triangles)| format!("{scope} ({triangles})")),
        )
        .join(", ");
        format!(
            "{generator} has up to {triangles} triangles at level {level}, over its budget of {most}; the costliest scopes are {costliest}"
        )
    };
    let (mut inflater, mut fewest, budget) =
        (Inflater::default(), 0, world.config.viewing.budget as usize);
    for batch in 0..world.batch_count() {
        let measures = inflater.measure(world, batch, Level::Detail(world.level_count() - 1))?;
        fewest += measures
            .iter()
            .map(|(triangles, _)| triangles)
            .sum::<usize>();
    }
    let whole = (fewest > budget).then(|| {
        format!("the world has {fewest} triangles even at its coarsest level, over the view's budget of {budget}")
    });
    Ok(Breakdown::overruns(world)?
        .into_iter()
        .map(describe)
        .chain(whole)
        .collect())
}

pub(super) fn run(source: &Path) -> Result<Report> {
    let (mut problems, mut warnings) = (faults_in_files(source), Vec::new());
    match super::output::open_world(source)
        .and_then(|(world, notes)| Ok((overruns(&world)?, notes)))
    {
        Ok((more, notes)) => (problems, warnings) = ([problems, more].concat(), notes),
        Err(error) if problems.is_empty() => problems.push(error.to_string()),
        Err(_) => {}
    }
    let text = if problems.is_empty() {
        "No problems".into()
    } else {
        problems.join("\n")
    };
    Ok(Report {
        text,
        json: json!({"problems": problems}),
        warnings,
    })
}
