use crate::generate::Settled;
use crate::generate::towns::Origin;
use crate::geometry::Key;
use crate::project::{Project, Style};
use std::collections::BTreeSet;

/// A town keeps the name that the designer gave or froze. Any other gets one in its community's chief style, which no
/// other town has.
pub fn name_towns(towns: &mut [Settled], project: &Project, styles: &[Style]) {
    let chosen = |town: &Settled| match (
        project
            .edits
            .town(&town.site.plot.id)
            .and_then(|edit| edit.name.clone()),
        &town.site.origin,
    ) {
        (None, Origin::Frozen(frozen)) => Some(frozen.name.clone()),
        (name, _) => name,
    };
    let mut taken: BTreeSet<String> = towns.iter().filter_map(chosen).collect();
    // Those nearest home choose first, so that new land takes no name from the old.
    let remoteness = |town: &&mut Settled| {
        project.community(town.site.community).map(|it| {
            town.plan
                .centre_m
                .distance(it.centres[0] * project.size_m()) as u32
        })
    };
    let mut towns = Vec::from_iter(towns);
    towns.sort_by_key(remoteness);
    for town in towns {
        let (id, number) = (&town.site.plot.id, town.site.community);
        let style = project.community(number).and_then(|community| {
            styles
                .iter()
                .find(|style| style.name == community.chief_style())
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
