use super::Report;
use super::arguments::Diff;
use crate::source::Source;
use serde_json::json;
use worldloom_authoring::generate::{Pipeline, changed_towns};
use worldloom_runtime::Result;

pub(super) fn run(diff: &Diff) -> Result<Report> {
    let ((a, _), (b, _)) = (
        Source::open_project(&diff.a)?,
        Source::open_project(&diff.b)?,
    );
    let ((settings, layers), mut generator) = (a.differences(&b)?, Pipeline::default());
    let mut layout = |project| {
        generator
            .generate(project, &|_| true)
            .map(|generated| generated.world.parts.layout.clone())
    };
    let towns = changed_towns(&*layout(&a)?, &*layout(&b)?);
    let shown = |value: &Option<String>| value.clone().unwrap_or("none".into());
    let lines: Vec<String> = (towns.iter().map(|town| {
        format!(
            "town {} ({}): {}",
            town.name,
            town.id,
            town.changes.join(", ")
        )
    }))
    .chain(layers.iter().map(|name| format!("layer {name}")))
    .chain(
        settings
            .iter()
            .map(|it| format!("setting {}: {} → {}", it.name, shown(&it.a), shown(&it.b))),
    )
    .collect();
    let text = if lines.is_empty() {
        "They are the same".into()
    } else {
        lines.join("\n")
    };
    Ok(Report {
        text,
        json: json!({"settings": settings, "layers": layers, "towns": towns}),
        warnings: Vec::new(),
    })
}
