//! Finds the problems to report to the designer after generation: communities with no town, missing
//! mesh generators, deletions of objects that are no longer generated, and buildings that a road
//! runs through.

use super::gameplay::blocked_markers;
use super::landforms::landform_warnings;
use crate::generate::build::BuildInputs;
use crate::generate::infrastructure::Infrastructure;
use crate::generate::library::lacks_properties;
use crate::generate::nature;
use crate::generate::roads::Routes;
use crate::generate::shapes::Area;
use crate::generate::sites::Sites;
use crate::generate::sources::Sources;
use crate::generate::territory::OwnerMap;
use crate::generate::towns::{PlannedTown, Towns};
use crate::generate::unapplied::Unapplied;
use crate::generate::warning::Warning;
use crate::generate::ways::strips;
use crate::project::Object;
use crate::project::{Kit, Piece, PieceKind, Project, TownOverride};
use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;
use worldloom_runtime::Error;
use worldloom_runtime::World;
use worldloom_runtime::catalogue::{Catalogue, Table};
use worldloom_runtime::weave::Level;
use worldloom_runtime::world::layout::Layout;
use worldloom_runtime::world::{Batch, BatchHeader, CommunityId};

/// A street that only grazes a building is not reported. For the test, the building's walls are
/// moved in by `GRAZED_WALL_M`, and the street is narrowed by `GRAZING_WIDTH_M`.
const GRAZED_WALL_M: f32 = 0.6;
const GRAZING_WIDTH_M: f32 = 1.0;

/// A warning names this many communities, and counts the rest.
const MAX_NAMED_COMMUNITIES: usize = 5;
/// The most pictures that the 3D view can show, which is what graphics cards hold in one array.
pub const MAX_PREVIEWED_PICTURES: usize = 2048;

/// A community that has no town.
#[derive(Debug, Clone, Copy)]
pub struct TownlessCommunity {
    pub id: CommunityId,
    /// A clause for the designer, such as "it has no territory left".
    pub reason: &'static str,
}

/// Returns every warning about a built world.
pub fn all_warnings(
    inputs: &BuildInputs<'_>,
    sites: &Sites,
    routes: &Routes,
    world: &World,
) -> Vec<Warning> {
    let BuildInputs {
        project,
        land,
        towns,
        ..
    } = *inputs;
    let mut warnings = landform_warnings(project, land, towns);
    warnings.extend(trackless_sites(sites, routes));
    warnings.extend(missing_towns(project, towns));
    warnings.extend(blocked_markers(world, land));
    warnings.extend(super::imports::unbuilt_piers(inputs.project, inputs.towns));
    warnings.extend(super::imports::unbuilt_imports(
        project,
        land,
        &world.parts.layout,
    ));
    let mut placeless = file_warnings(project, inputs.sources, &world.parts.layout);
    if project.trees.is_some() {
        placeless.extend(nature::thinning_warning(&land.field));
    }
    warnings.extend(placeless.into_iter().map(Warning::from));
    warnings
}

/// Returns each community that has no town, with the reason.
pub fn townless(
    project: &Project,
    owners: &OwnerMap,
    towns: &[PlannedTown],
) -> Vec<TownlessCommunity> {
    let mut has_land = vec![false; usize::from(u16::MAX) + 1];
    for &cell in owners.cells() {
        has_land[usize::from(cell)] = true;
    }

    let mut townless = Vec::new();
    for community in &project.communities {
        let wants_none = community.growth.town_count == Some(0);
        if wants_none || towns.iter().any(|town| town.site.community == community.id) {
            continue;
        }
        let reason = if has_land[usize::from(community.id.cell())] {
            "all its land is under water, too steep, closed to building, or too near another town"
        } else {
            "it has no territory left"
        };
        townless.push(TownlessCommunity {
            id: community.id,
            reason,
        });
    }
    townless
}

/// Returns a warning for each community whose land has room for fewer towns than its count.
fn missing_towns(project: &Project, towns: &[PlannedTown]) -> Vec<Warning> {
    let mut warnings = Vec::new();
    for community in &project.communities {
        let was_added = |town: &&PlannedTown| {
            project
                .overrides
                .town(town.id())
                .is_some_and(TownOverride::is_founded)
        };
        let count = towns
            .iter()
            .filter(|town| town.site.founder == community.id && !was_added(town))
            .count();
        let deleted = project
            .overrides
            .towns
            .iter()
            .filter(|town| town.is_deleted)
            .count();
        if let Some(wanted) = community.growth.town_count
            && count + deleted < wanted as usize
        {
            let text = format!(
                "The land of {} has room for {count} of its {wanted} towns",
                community.name
            );
            warnings.push(Warning::about(Object::Community(community.id), text));
        }
    }
    warnings
}

/// Returns a warning for each placed site that no track reaches.
fn trackless_sites(sites: &Sites, routes: &Routes) -> Vec<Warning> {
    let trackless = sites.planned.iter().filter(|site| !routes.serves(&site.id));
    trackless
        .map(|site| {
            let text = format!(
                "{} has no track, since no road or town can be reached from it over land",
                site.name
            );
            Warning::about(Object::Site(site.id.clone()), text)
        })
        .collect()
}

/// Returns the generators' own warnings, and those about the project's files and monuments.
fn file_warnings(project: &Project, sources: &Sources, layout: &Layout) -> Vec<String> {
    let mut warnings = sources.warnings.clone();
    warnings.extend(
        aimless_aspects(sources, layout)
            .iter()
            .map(ToString::to_string),
    );
    if let Some(map) = &project.height_map
        && let Some(mistakes) = map.misreading()
    {
        warnings.push(format!(
            "An earlier Worldloom misread {}: {mistakes}. The land is kept as it was saved. For \
             the right reading, press Read it correctly in the Terrain tab, or apply the edit \
             `correct-height-map`",
            map.file_name()
        ));
    }
    warnings.extend(orphaned_paint(project, &sources.catalogue));
    let picture_count = sources.assets.images.len();
    if picture_count > MAX_PREVIEWED_PICTURES {
        warnings.push(format!(
            "The 3D view shows only {MAX_PREVIEWED_PICTURES} of the \
             {picture_count} pictures; exports have them all"
        ));
    }
    for file in &project.kit.unlisted_files {
        warnings.push(format!("{file} {}", Kit::describe_unlisted(file)));
    }
    for community in &project.communities {
        if let Some(monument) = &community.growth.monument
            && !sources.generators.contains(monument)
        {
            warnings.push(format!(
                "There is no generator `{monument}`, so {} has wells in place of its monument",
                community.name
            ));
        }
    }
    warnings
}

/// Returns a warning for each painted resource, ground layer or biome that the catalogue lacks.
fn orphaned_paint(project: &Project, catalogue: &Catalogue) -> Vec<String> {
    let mut warnings = Vec::new();
    for (table, layers) in [
        (Table::Resources, &project.resources),
        (Table::Layers, &project.ground_paint),
        (Table::Biomes, &project.biome_paint),
    ] {
        for (name, _) in layers.painted() {
            if catalogue.index_of(table, name).is_none() {
                warnings.push(format!(
                    "The catalogue has no {} `{name}`, so its paint is kept but has no effect",
                    table.noun()
                ));
            }
        }
    }
    warnings
}

/// Returns a warning for each style, community or town that an aspect names, but the world lacks.
fn aimless_aspects(sources: &Sources, layout: &Layout) -> Vec<Error> {
    let community_ids = Vec::from_iter(
        layout
            .communities
            .iter()
            .map(|community| community.id.to_string()),
    );
    let mut known = Vec::from_iter(
        sources
            .styles
            .iter()
            .map(|style| ("style", style.name.as_str())),
    );
    known.push(BatchHeader::SNOW_TAG);
    for (community, id) in layout.communities.iter().zip(&community_ids) {
        known.extend([("community", id.as_str()), ("community", &community.name)]);
    }
    for town in &layout.towns {
        known.extend([("town", town.id.as_str()), ("town", &town.name)]);
    }

    let aspects = sources
        .library
        .aspects
        .iter()
        .filter(|aspect| aspect.enabled);
    aspects
        .flat_map(|aspect| aspect.warnings_of_unknown_tags(&known))
        .collect()
}

/// Looks for a generator that lacks properties which its instances set. The error is at its class's
/// own line, and lists them all.
pub fn missing_properties(sources: &Sources, batches: &[Arc<Batch>]) -> Option<Error> {
    let library = &sources.library;
    let mut seen = HashSet::new();
    for batch in batches
        .iter()
        .filter(|batch| seen.insert(&batch.header.generator))
    {
        let node = library.generator(&batch.header.generator).ok()?;
        let woven = library.weave(&node, &[], Level::Detail(0)).ok()?;
        let mut missing = batch.properties();
        missing.retain(|name| woven.members().iter().all(|member| member.name != *name));

        if !missing.is_empty() {
            let class = library.class(&node.class)?;
            return Some(class.site.error(lacks_properties(&class.name, &missing)));
        }
    }
    None
}

/// Returns one warning for all the communities that have no town, if there are any.
pub fn townless_warning(project: &Project, townless: &[TownlessCommunity]) -> Option<String> {
    let name_of = |entry: &TownlessCommunity| {
        project
            .community(entry.id)
            .map_or("", |community| community.name.as_str())
    };
    match townless {
        [] => return None,
        [only] => return Some(format!("{} has no town: {}", name_of(only), only.reason)),
        _ => {}
    }

    let mut names_by_reason = BTreeMap::<&str, Vec<&str>>::new();
    for entry in townless {
        names_by_reason
            .entry(entry.reason)
            .or_default()
            .push(name_of(entry));
    }
    let mut warning = format!("{} communities have no town.", townless.len());
    for (reason, names) in names_by_reason {
        let (named, others) = names.split_at(names.len().min(MAX_NAMED_COMMUNITIES));
        warning += &format!(" {}", named.join(", "));
        if !others.is_empty() {
            warning += &format!(" and {} more", others.len());
        }
        warning += &format!(": {reason}.");
    }
    Some(warning)
}

/// Returns the designer's removals that match nothing in the towns or among the roads.
pub fn unmatched_removals(
    project: &Project,
    towns: &Towns,
    sites: &Sites,
    routes: &Routes,
) -> Vec<Unapplied> {
    let removed_roads = routes.removed_ids(project);
    let has_effect = |id: &String| {
        removed_roads.contains(id)
            || towns.removed_ids.contains(id)
            || sites.removed_ids.contains(id)
            || id.starts_with("ferry-")
            || is_in_frozen_town(project, id)
    };
    let removals = project.overrides.removed.iter();
    removals
        .filter(|id| !has_effect(id))
        .map(|id| Unapplied::removal(id, project))
        .collect()
}

/// Returns whether an id belongs to an object of a frozen town: one whose plan is stored in the
/// project, with its removals already applied.
fn is_in_frozen_town(project: &Project, id: &str) -> bool {
    let mut towns = project.overrides.towns.iter();
    towns.any(|town| town.frozen.is_some() && id.starts_with(&format!("{}-", town.id)))
}

/// Reports each building that the designer placed and that a street or a road runs through.
pub fn crossed_buildings(
    pieces: &[&Piece],
    towns: &Towns,
    infrastructure: &Infrastructure,
) -> Vec<Unapplied> {
    let mut crossed = Vec::new();
    for piece in pieces {
        if piece.kind != PieceKind::Building {
            continue;
        }
        let footprint = piece.footprint(infrastructure.ground.size_m);
        let interior = footprint.grown(-GRAZED_WALL_M);
        let streets = towns.planned.iter().flat_map(|town| &town.plan.streets);
        let walls = piece.outline.is_some().then(|| {
            Area::of(&piece.corners_m(infrastructure.ground.size_m)).grown(-GRAZED_WALL_M)
        });
        let is_crossed = streets
            .chain(&infrastructure.roads.ways)
            .chain(&infrastructure.drawn_roads.ways)
            .flat_map(|way| strips(&way.points, way.width_m - GRAZING_WIDTH_M))
            .filter(|strip| strip.overlaps(&interior))
            .any(|strip| {
                walls
                    .as_ref()
                    .is_none_or(|walls| !walls.within(&Area::of(&strip.corners())).is_empty())
            });
        if is_crossed {
            let why = "a street or a road runs through this building, which is built anyway";
            crossed.push(Unapplied::piece(piece, why));
        }
    }
    crossed
}
