//! Notices when an edit has taken away a town, or something that the designer placed, without
//! being asked to, and when a placed building has cleared others away.

use crate::ui::sentence_case;
use std::collections::HashSet;
use std::sync::Arc;
use worldloom_authoring::Project;
use worldloom_authoring::project::{Piece, PieceKind, TownOverride};
use worldloom_runtime::world::layout::{Building, Layout, Town, flat};

/// A notice names this many of the things that are gone, and counts the rest.
const MAX_NAMED: usize = 2;

#[derive(Default)]
pub struct Losses {
    /// The layout of the last world that was up to date, with no gesture under way.
    settled: Option<Arc<Layout>>,
    /// The buildings that the designer had placed or changed in that world.
    buildings: Vec<Piece>,
    notice: Option<String>,
}

impl Losses {
    pub fn notice(&self) -> Option<&str> {
        self.notice.as_deref()
    }

    /// Forgets the last world. After undo or redo, what is gone is meant to be.
    pub fn reset(&mut self) {
        *self = Self::default();
    }

    pub fn compare(&mut self, layout: &Arc<Layout>, project: &Project) {
        let before = self.settled.replace(layout.clone());
        if before
            .as_ref()
            .is_some_and(|before| Arc::ptr_eq(before, layout))
        {
            return;
        }
        let pieces = project.overrides.pieces.iter();
        let buildings = Vec::from_iter(
            pieces
                .filter(|piece| piece.kind == PieceKind::Building)
                .cloned(),
        );
        let has_built = std::mem::replace(&mut self.buildings, buildings) != self.buildings;
        if let Some(before) = before {
            let mut names = lost_names(&before, layout, project);
            if has_built {
                names.extend(cleared_names(&before, layout, project));
            }
            self.notice = describe(&names).map(|text| sentence_case(&text));
        }
    }
}

/// Returns the functions of the generated buildings that are gone from towns that have not moved,
/// the largest first.
fn cleared_names<'a>(before: &'a Layout, after: &Layout, project: &Project) -> Vec<&'a str> {
    let is_built = built_ids(after);
    let has_stayed = |town: &&Town| {
        after
            .town(&town.id)
            .is_ok_and(|now| flat(now.centre) == flat(town.centre))
    };
    let overrides = &project.overrides;
    let all = before
        .towns
        .iter()
        .filter(has_stayed)
        .flat_map(|town| &town.buildings);
    let mut cleared = Vec::from_iter(all.filter(|building| {
        building.id.contains('-')
            && !is_built.contains(building.id.as_str())
            && !overrides.removed.contains(&building.id)
            && overrides.piece(&building.id).is_none()
    }));
    let area_m2 = |building: &Building| {
        building
            .bounds()
            .map_or(0.0, |bounds| bounds.size.element_product())
    };
    cleared.sort_by(|a, b| area_m2(b).total_cmp(&area_m2(a)));
    cleared.into_iter().map(Building::title).collect()
}

fn lost_names<'a>(before: &'a Layout, after: &Layout, project: &'a Project) -> Vec<&'a str> {
    let overrides = &project.overrides;
    let (was_built, is_built) = (built_ids(before), built_ids(after));
    let is_lost = |id: &str| was_built.contains(id) && !is_built.contains(id);

    let mut names = Vec::new();
    for town in &before.towns {
        let stored = overrides.town(&town.id);
        let was_deleted = stored.map_or(TownOverride::blank(&town.id).is_founded(), |stored| {
            stored.is_deleted
        });
        if is_lost(&town.id) && !was_deleted {
            names.push(town.name.as_str());
        }
    }
    let sites = before
        .sites
        .iter()
        .filter(|site| overrides.site(&site.id).is_some());
    names.extend(
        sites
            .filter(|site| is_lost(&site.id))
            .map(|site| site.name.as_str()),
    );
    let pieces = overrides.pieces.iter().filter(|piece| is_lost(&piece.id));
    names.extend(pieces.map(|piece| piece.title()));
    names
}

fn built_ids(layout: &Layout) -> HashSet<&str> {
    let towns = layout.towns.iter().map(|town| &town.id);
    let sites = layout.sites.iter().map(|site| &site.id);
    let buildings = layout.all_buildings().map(|building| &building.id);
    let props = layout.props.iter().map(|prop| &prop.id);
    towns
        .chain(sites)
        .chain(buildings)
        .chain(props)
        .map(String::as_str)
        .collect()
}

fn describe(names: &[&str]) -> Option<String> {
    match names {
        [] => None,
        [only] => Some(format!("{only} is gone")),
        [first, second] => Some(format!("{first} and {second} are gone")),
        _ => {
            let (named, others) = names.split_at(MAX_NAMED);
            Some(format!(
                "{} and {} more are gone",
                named.join(", "),
                others.len()
            ))
        }
    }
}
