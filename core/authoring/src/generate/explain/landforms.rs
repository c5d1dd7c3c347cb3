//! Warns of drawn rivers, lakes and land that could not be made as they were drawn.

use crate::generate::land::Land;
use crate::generate::towns::PlannedTown;
use crate::project::Project;

pub fn landform_warnings(project: &Project, land: &Land, towns: &[PlannedTown]) -> Vec<String> {
    let mut clauses = Vec::new();
    for landform in &project.landforms {
        if let Some(fault) = landform.fault(project.size_m()) {
            clauses.push(format!(
                "{} is left out, since it {fault}",
                landform.title()
            ));
        }
    }
    clauses.extend(land.drawn_waters.warnings.iter().cloned());

    if project
        .landforms
        .iter()
        .any(|landform| landform.kind.is_water())
    {
        clauses.extend(
            towns
                .iter()
                .filter_map(|town| flooded_buildings(town, land)),
        );
    }
    // Every clause starts with "the".
    clauses
        .iter()
        .map(|clause| clause.replacen('t', "T", 1))
        .collect()
}

/// Says how many of a frozen town's buildings stand in water, if any do.
fn flooded_buildings(town: &PlannedTown, land: &Land) -> Option<String> {
    town.site.frozen()?;
    let centres_m = town.plan.lots.iter().map(|lot| lot.footprint.centre);
    let count = centres_m.filter(|&at_m| land.is_under_water(at_m)).count();
    (count > 0).then(|| {
        format!(
            "the frozen town {} keeps its plan, so {count} of its buildings stand in water; move \
             the water, or regrow the town",
            town.name
        )
    })
}
