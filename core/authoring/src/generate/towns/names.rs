//! Names the towns. A name that the designer gave is kept, and so is that of a frozen town (one
//! whose plan is stored in the project), and so is any name that the project keeps. Every other
//! town gets a unique random name, in the main style of the community that owns it.

use super::kept::Kept;
use super::planned::PlannedTown;
use crate::project::{Project, Style};
use std::collections::BTreeSet;
use worldloom_runtime::geometry::Key;

/// If this many random names are all taken, a town gets the first of them with a number appended.
const MAX_ATTEMPTS: u64 = 60;

pub fn name_towns(towns: &mut [PlannedTown], project: &Project, styles: &[Style], kept: &Kept<'_>) {
    let mut taken: BTreeSet<String> = towns
        .iter()
        .filter_map(|town| chosen_name(town, project))
        .collect();

    // Towns nearest their community's main centre choose first, so that gaining territory does not
    // rename the older towns.
    let mut towns = Vec::from_iter(towns);
    towns.sort_by_key(|town| distance_from_home_m(town, project));
    let mut unnamed = Vec::new();
    for town in towns {
        let kept_name = || {
            kept.town(town.id())?
                .name
                .clone()
                .filter(|name| taken.insert(name.clone()))
        };
        match chosen_name(town, project).or_else(kept_name) {
            Some(name) => town.name = name,
            None => unnamed.push(town),
        }
    }
    for town in unnamed {
        town.name = unused_name(town, project, styles, &taken);
        taken.insert(town.name.clone());
    }
}

/// Returns the name that the designer gave a town, or else the name stored when it was frozen.
fn chosen_name(town: &PlannedTown, project: &Project) -> Option<String> {
    if let Some(edit) = project.overrides.town(town.id())
        && let Some(name) = &edit.name
    {
        return Some(name.clone());
    }
    town.site.frozen().map(|frozen| frozen.name.clone())
}

/// Returns the distance from a town to its community's main centre, which is the first in its list.
fn distance_from_home_m(town: &PlannedTown, project: &Project) -> Option<u32> {
    let community = project.community(town.site.community)?;
    let home_m = community.growth.centres[0] * project.size_m();
    Some(town.plan.centre_m.distance(home_m) as u32)
}

fn unused_name(
    town: &PlannedTown,
    project: &Project,
    styles: &[Style],
    taken: &BTreeSet<String>,
) -> String {
    let community = town.site.community;
    let style = project.community(community).and_then(|community| {
        let main_style = community.growth.main_style();
        styles.iter().find(|style| style.name == main_style)
    });
    let key = Key::new(project.seed.into()).label("name").label(town.id());
    let name = |attempt| match style {
        Some(style) => style.town_name(community, key.with(attempt)),
        None => town.id().to_owned(),
    };

    let random = (0..MAX_ATTEMPTS).map(name);
    let numbered = (2..).map(|number| format!("{} {number}", name(0)));
    random
        .chain(numbered)
        .find(|name| !taken.contains(name))
        .unwrap_or_default()
}
