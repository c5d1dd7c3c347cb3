//! `worldloom diff`: names the settings, layers and towns that differ between two projects.

use super::report::Report;
use crate::source::open_project;
use clap::Args;
use serde_json::json;
use std::path::PathBuf;
use worldloom_authoring::generate::{Pipeline, changed_towns};
use worldloom_authoring::project::Differences;
use worldloom_runtime::Result;

#[derive(Args)]
pub struct DiffArgs {
    /// A project's folder, its project.xml, or a preset's name
    a: PathBuf,
    /// The project to compare it with
    b: PathBuf,
}

pub fn run(args: &DiffArgs) -> Result<Report> {
    let project_a = open_project(&args.a)?.project;
    let project_b = open_project(&args.b)?.project;
    let Differences {
        settings,
        files: layers,
    } = project_a.compare(&project_b)?;

    // One pipeline generates both worlds, so that the second reuses the first one's cached steps.
    let mut pipeline = Pipeline::default();
    let never_cancel = |_| true;
    let mut generate_layout = |project| -> Result<_> {
        let generated = pipeline.generate(project, &never_cancel)?;
        Ok(generated.world.parts.layout.clone())
    };
    let layout_a = generate_layout(&project_a)?;
    let layout_b = generate_layout(&project_b)?;
    let towns = changed_towns(&layout_a, &layout_b);

    let mut lines = Vec::new();
    for town in &towns {
        let changes = town.changes.join(", ");
        lines.push(format!("town {} ({}): {changes}", town.name, town.id));
    }
    for layer in &layers {
        lines.push(format!("layer {layer}"));
    }
    for setting in &settings {
        let a = setting.a.as_deref().unwrap_or("none");
        let b = setting.b.as_deref().unwrap_or("none");
        lines.push(format!("setting {}: {a} → {b}", setting.name));
    }
    if lines.is_empty() {
        lines.push("The projects are the same".into());
    }

    let json = json!({"settings": settings, "layers": layers, "towns": towns});
    Ok(Report::new(lines.join("\n"), json))
}
