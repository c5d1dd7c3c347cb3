//! Reports of the designer's manual changes to towns and objects that world generation could not
//! apply, such as a town that was placed where there is now water.

use crate::project::{Piece, PlacedSite, Project, TownOverride};
use serde::Serialize;
use std::fmt;

/// An edit that is stored in the project, but currently has no effect.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Unapplied {
    /// The id of the town or object that the edit refers to.
    pub id: String,
    /// The edit, in the designer's terms.
    pub what: String,
    /// The reason, as a clause that is shown after `what` and a colon.
    pub why: String,
}

impl Unapplied {
    pub(super) fn town(edit: &TownOverride, why: &str) -> Self {
        let name = match (&edit.name, &edit.frozen) {
            (Some(name), _) => name,
            (None, Some(frozen)) => &frozen.name,
            (None, None) => "with no name",
        };
        let what = if edit.is_deleted {
            format!("The deletion of town {name}")
        } else {
            format!("Town {name}")
        };
        Self {
            id: edit.id.clone(),
            what,
            why: why.into(),
        }
    }

    pub(super) fn piece(piece: &Piece, why: &str) -> Self {
        Self {
            id: piece.id.clone(),
            what: format!("{} “{}”", piece.kind.name(), piece.title()),
            why: why.into(),
        }
    }

    pub(super) fn site(site: &PlacedSite, why: &str) -> Self {
        let what = match &site.name {
            Some(name) => format!("The {} {name}", site.kind),
            None => format!("A {}", site.kind),
        };
        Self {
            id: site.id.clone(),
            what,
            why: why.into(),
        }
    }

    pub(super) fn game_data(id: &str, project: &Project) -> Self {
        Self {
            what: format!("The game data of {}", project.overrides.describe(id)),
            ..Self::removal(id, project)
        }
    }

    pub(super) fn interior(id: &str, project: &Project, why: &str) -> Self {
        let building = match project.overrides.piece(id) {
            Some(piece) => format!("“{}”", piece.title()),
            None => project.overrides.describe(id),
        };
        Self {
            id: id.into(),
            what: format!("The interior of {building}"),
            why: why.into(),
        }
    }

    pub(super) fn removal(id: &str, project: &Project) -> Self {
        Self {
            id: id.into(),
            what: format!("The removal of {}", project.overrides.describe(id)),
            why: "that object is no longer generated".into(),
        }
    }
}

impl fmt::Display for Unapplied {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: {}", self.what, self.why)
    }
}
