//! Warns of drawn rivers, lakes and land that could not be made as they were drawn.

use crate::generate::land::Land;
use crate::generate::towns::PlannedTown;
use crate::generate::warning::Warning;
use crate::project::Object;
use crate::project::Project;

pub fn landform_warnings(project: &Project, land: &Land, towns: &[PlannedTown]) -> Vec<Warning> {
    let mut warnings = Vec::new();
    for landform in &project.landforms {
        if let Some(fault) = landform.fault(project.size_m()) {
            let clause = format!("{} is left out, since it {fault}", landform.title());
            warnings.push(Warning::about(Object::Landform(landform.id), clause));
        }
    }
    for clause in &land.drawn_waters.warnings {
        let landforms = project.landforms.iter();
        let named = landforms.filter(|landform| clause.starts_with(&landform.title()));
        let subject = named.max_by_key(|landform| landform.name.len());
        warnings.push(Warning {
            text: clause.clone(),
            subject: subject.map(|landform| Object::Landform(landform.id)),
        });
    }
    if project
        .landforms
        .iter()
        .any(|landform| landform.kind.is_water())
    {
        for town in towns {
            let flooded = flooded_buildings(town, land);
            warnings.extend(
                flooded.map(|clause| Warning::about(Object::Town(town.id().into()), clause)),
            );
        }
    }
    // Every clause starts with "the".
    for warning in &mut warnings {
        warning.text = warning.text.replacen('t', "T", 1);
    }
    warnings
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
