//! `check`: budgets that are overrun are problems, and all that `build` would warn of is warned of.

use super::Report;
use serde_json::json;
use worldloom_core::weave::Level;
use worldloom_core::workshop::Anatomy;
use worldloom_core::{Inflater, Result};

pub(super) fn run(source: &std::path::Path) -> Result<Report> {
    let (world, warnings) = super::output::open_world(source)?;
    let describe = |(Anatomy { generator, level, triangles, costs, .. }, most): (Anatomy, usize)| {
        let costliest =
            Vec::from_iter(costs.iter().take(3).map(|(scope, triangles)| format!("{scope} ({triangles})"))).join(", ");
        format!(
            "{generator} has up to {triangles} triangles at level {level}, over its budget of {most}; the costliest scopes are {costliest}"
        )
    };
    let mut problems = Vec::from_iter(Anatomy::overruns(&world)?.into_iter().map(describe));
    let (mut inflater, mut fewest, budget) = (Inflater::default(), 0, world.config.viewing.budget as usize);
    for batch in 0..world.batch_count() {
        fewest += inflater
            .measure(&world, batch, Level::Detail(world.level_count() - 1))?
            .iter()
            .map(|(triangles, _)| triangles)
            .sum::<usize>();
    }
    problems.extend((fewest > budget).then(|| {
        format!("the world has {fewest} triangles even at its coarsest level, over the view's budget of {budget}")
    }));
    if let Ok((project, _)) = crate::source::Source::open_project(source) {
        for file in &project.part_kits {
            let kit = file.document().and_then(|document| worldloom_core::genetics::PartKit::read(&document.root));
            problems.extend(
                kit.and_then(|kit| worldloom_core::generate::Sources::nursery(&project, &kit.name))
                    .err()
                    .map(|error| error.to_string()),
            );
        }
    }
    let text = if problems.is_empty() { "No problems".into() } else { problems.join("\n") };
    Ok(Report { text, json: json!({"problems": problems}), warnings })
}
