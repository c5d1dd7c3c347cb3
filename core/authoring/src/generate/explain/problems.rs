//! Finds the problems to report to the designer after generation: communities with no town, missing
//! mesh generators, deletions of objects that are no longer generated, and buildings that a road
//! runs through.

use crate::generate::infrastructure::Infrastructure;
use crate::generate::roads::Routes;
use crate::generate::sources::Sources;
use crate::generate::territory::OwnerMap;
use crate::generate::towns::{PlannedTown, Towns};
use crate::generate::unapplied::Unapplied;
use crate::generate::ways::strips;
use crate::project::{Kit, Piece, PieceKind, Project};
use worldloom_runtime::world::CommunityId;

/// A street that only grazes a building is not reported. For the test, the building's walls are
/// moved in by `GRAZED_WALL_M`, and the street is narrowed by `GRAZING_WIDTH_M`.
const GRAZED_WALL_M: f32 = 0.6;
const GRAZING_WIDTH_M: f32 = 1.0;

/// The most pictures that the 3D view can show, which is what graphics cards hold in one array.
pub const MAX_PREVIEWED_PICTURES: usize = 2048;

/// A community that has no town.
#[derive(Debug, Clone, Copy)]
pub struct TownlessCommunity {
    pub id: CommunityId,
    /// A clause for the designer, such as "it has no territory left".
    pub reason: &'static str,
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
        if towns.iter().any(|town| town.site.community == community.id) {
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

/// Returns the generators' own warnings, and those about the project's files and monuments.
pub fn warnings(project: &Project, sources: &Sources) -> Vec<String> {
    let mut warnings = sources.warnings.clone();
    if let Some(map) = &project.height_map
        && let Some(mistakes) = map.misreading()
    {
        warnings.push(format!(
            "An earlier Worldloom misread {}: {mistakes}. The land is kept as it was saved. For the \
             right reading, press Read it correctly in the Terrain tab, or apply the edit \
             `correct-height-map`",
            map.file_name()
        ));
    }
    let picture_count = sources.assets.images.len();
    if picture_count > MAX_PREVIEWED_PICTURES {
        warnings.push(format!("The 3D view shows only {MAX_PREVIEWED_PICTURES} of the {picture_count} pictures; exports have them all"));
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

/// Returns the designer's removals that match nothing in the towns or among the roads.
pub fn unmatched_removals(project: &Project, towns: &Towns, routes: &Routes) -> Vec<Unapplied> {
    let removed_roads = routes.removed_ids(project);
    let has_effect = |id: &String| {
        removed_roads.contains(id)
            || towns.removed_ids.contains(id)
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
        let is_crossed = streets
            .chain(&infrastructure.roads.ways)
            .chain(&infrastructure.drawn_roads.ways)
            .flat_map(|way| strips(&way.points, way.width_m - GRAZING_WIDTH_M))
            .any(|strip| strip.overlaps(&interior));
        if is_crossed {
            let why = "a street or a road runs through this building, which is built anyway";
            crossed.push(Unapplied::piece(piece, why));
        }
    }
    crossed
}
