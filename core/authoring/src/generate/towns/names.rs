//! Names the towns. A town keeps the name that the designer gave or froze. Any other gets one in
//! its community's chief style, which no other town has.

use super::planned::PlannedTown;
use crate::project::{Project, Style};
use std::collections::BTreeSet;
use worldloom_runtime::geometry::Key;

/// After so many names that are all taken, a town takes its first with a number after it.
const MAX_ATTEMPTS: u64 = 60;

pub fn name_towns(towns: &mut [PlannedTown], project: &Project, styles: &[Style]) {
    let mut taken: BTreeSet<String> = towns
        .iter()
        .filter_map(|town| chosen_name(town, project))
        .collect();

    // Those nearest home choose first, so that new land takes no name from the old.
    let mut towns = Vec::from_iter(towns);
    towns.sort_by_key(|town| distance_from_home_m(town, project));
    for town in towns {
        town.name = match chosen_name(town, project) {
            Some(name) => name,
            None => unused_name(town, project, styles, &taken),
        };
        taken.insert(town.name.clone());
    }
}

/// The name that the designer gave a town, or else the one that it had when it was frozen.
fn chosen_name(town: &PlannedTown, project: &Project) -> Option<String> {
    if let Some(edit) = project.overrides.town(town.id())
        && let Some(name) = &edit.name
    {
        return Some(name.clone());
    }
    town.site.frozen().map(|frozen| frozen.name.clone())
}

/// From a town to its community's chief centre.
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
        let chief = community.growth.main_style();
        styles.iter().find(|style| style.name == chief)
    });
    let key = Key::new(project.seed.into()).label("name").label(town.id());
    let name = |attempt| match style {
        Some(style) => style.town_name(community, key.with(attempt)),
        None => town.id().to_owned(),
    };

    let drawn = (0..MAX_ATTEMPTS).map(name);
    let numbered = (2..).map(|number| format!("{} {number}", name(0)));
    drawn
        .chain(numbered)
        .find(|name| !taken.contains(name))
        .unwrap_or_default()
}
