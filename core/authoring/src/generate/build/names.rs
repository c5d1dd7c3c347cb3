use crate::generate::PlannedTown;
use crate::generate::towns::Origin;
use crate::project::{Project, Style};
use std::collections::BTreeSet;
use worldloom_runtime::geometry::Key;

/// A town keeps the name that the designer gave or froze. Any other gets one in its community's chief style, which no
/// other town has.
pub fn name_towns(towns: &mut [PlannedTown], project: &Project, styles: &[Style]) {
    let chosen = |town: &PlannedTown| match (
        project
            .overrides
            .town(&town.site.plot.id)
            .and_then(|edit| edit.name.clone()),
        &town.site.origin,
    ) {
        (None, Origin::Frozen(frozen)) => Some(frozen.name.clone()),
        (name, _) => name,
    };
    let mut taken: BTreeSet<String> = towns.iter().filter_map(chosen).collect();
    // Those nearest home choose first, so that new land takes no name from the old.
    let remoteness = |town: &&mut PlannedTown| {
        project.community(town.site.community).map(|it| {
            town.plan
                .centre_m
                .distance(it.growth.centres[0] * project.size_m()) as u32
        })
    };
    let mut towns = Vec::from_iter(towns);
    towns.sort_by_key(remoteness);
    for town in towns {
        let (id, number) = (&town.site.plot.id, town.site.community);
        let style = project.community(number).and_then(|community| {
            styles
                .iter()
                .find(|style| style.name == community.growth.chief_style())
        });
        let key = Key::new(project.seed.into()).label("name").label(id);
        let name = |attempt| {
            style.map_or(id.clone(), |style| {
                style.town_name(number, key.with(attempt))
            })
        };
        let numbered = (2..).map(|number| format!("{} {number}", name(0)));
        town.name = chosen(town)
            .or_else(|| {
                (0..60)
                    .map(name)
                    .chain(numbered)
                    .find(|name| taken.insert(name.clone()))
            })
            .unwrap_or_default();
    }
}
