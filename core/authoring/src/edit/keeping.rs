//! Stores the towns in the project before an edit that could disturb them, so that the edit changes
//! only what it touches.

use super::Edit;
use super::context::{Context, WorldSource};
use crate::generate::Pipeline;
use crate::project::Project;

/// Why an edit needs the towns to be kept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keeping {
    NotNeeded,
    /// It changes what towns grow from. A script keeps only the towns that it started with, so that
    /// one which shapes land and settles it gets towns that suit the finished land.
    Surroundings,
    /// It changes part of a town, which must then be there to change.
    Part,
}

impl Keeping {
    pub fn of(edit: &Edit) -> Self {
        use Edit::*;
        match edit {
            Sculpt(_) | ClearSculpting(_) | Paint(_) | FillTerritory(_) | ClearTerritory(_)
            | ImportMap(_) | AddSpring(_) | RemoveSpring(_) | DrySpring(_) | RestoreSpring(_)
            | AddRiver(_) | AddLake(_) | AddLandform(_) | AddStamp(_) | ChangeLandform(_)
            | RemoveLandform(_) | AddCommunity(_) | ChangeCommunity(_) | RemoveCommunity(_)
            | AddCentre(_) | MoveCentre(_) | RemoveCentre(_) | AddTown(_) | ImportTown(_)
            | RemoveTown(_) | AddLine(_) | AddLinePoint(_) | MoveLinePoint(_)
            | RemoveLinePoint(_) | ChangeLine(_) | RemoveLine(_) => Self::Surroundings,
            ChangeTown(change) if change.outline.is_none() => Self::Surroundings,
            ChangeTown(_) | Regrow(_) | Reroll(_) | Lock(_) | MoveStreetNode(_)
            | AddDistrict(_) | ChangeDistrict(_) | RemoveDistrict(_) | AddBuilding(_)
            | ChangePiece(_) | RemovePiece(_) | Transform(_) | Delete(_) | Rename(_)
            | Duplicate(_) | Paste(_) | PlacePrefab(_) | Scatter(_) | SetGameData(_)
            | SetEnterable(_) | RerollInterior(_) => Self::Part,
            _ => Self::NotNeeded,
        }
    }
}

/// Stores the towns of the context's world in its project.
pub fn keep_towns(context: &mut Context<'_>) {
    let project = &mut context.project;
    let towns = match &mut context.source {
        WorldSource::Generate(pipeline) => return keep_generated(project, pipeline),
        // A world that is behind may show towns that a drag only passed over, so it is stored only
        // if nothing else is.
        WorldSource::Shown {
            generated: Some(generated),
            is_current,
        } if generated.grown_from == project.kept_towns
            && (*is_current || project.kept_towns.towns.is_empty()) =>
        {
            &generated.kept_towns
        }
        WorldSource::Shown { .. } => return,
    };
    if *towns != project.kept_towns && !towns.towns.is_empty() {
        project.kept_towns = towns.clone();
    }
}

/// Generates a project's world, and stores its towns. A project that cannot be generated has none
/// to lose, and the edit may be what repairs it.
pub(super) fn keep_generated(project: &mut Project, pipeline: &mut Pipeline) {
    if !project.communities.is_empty()
        && let Ok(towns) = pipeline.kept_towns(project)
        && towns != *project.kept_towns
        && !towns.towns.is_empty()
    {
        project.kept_towns = towns.into();
    }
}
