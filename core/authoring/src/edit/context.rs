//! What an edit works with while it is applied: a copy of the project, and the generated world.

use super::checks;
use crate::generate::{Generated, Pipeline, terrain};
use crate::project::{BaseLand, Project};
use crate::project::{Object, Objects};
use glam::Vec2;
use std::borrow::Cow;
use std::sync::Arc;
use worldloom_runtime::catalogue::Table;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::world::layout::Layout;
use worldloom_runtime::world::{CommunityId, World};

/// Where an edit finds the generated world, if it has to look up a town or read the ground.
pub enum WorldSource<'a> {
    /// Uses the world that the editor has on screen. Nothing is generated, so this is fast enough
    /// for every frame of a drag.
    Shown {
        generated: Option<&'a Generated>,
        /// Whether that world is up to date with the project.
        is_current: bool,
    },
    /// Generates the world, but only for an edit that needs it. For scripts and workers.
    Generate(&'a mut Pipeline),
}

/// The result of an edit that succeeded.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Applied {
    pub created: Option<Created>,
    /// Warnings for the user: what was assumed, or could not be done exactly.
    pub notes: Vec<String>,
}

/// The id or name of what an edit added.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Created {
    Community(CommunityId),
    Town(String),
    Piece(String),
    Site(String),
    Line(u32),
    Landform(u32),
    /// Areas, paths, and the copies that an edit has placed.
    Objects(Vec<Object>),
    Prefab(String),
    /// A row of the catalogue.
    Row {
        table: Table,
        name: String,
    },
    Style(String),
    KitPiece(String),
    Generator(String),
}

/// The behaviour of one kind of edit. The struct in each `Edit` variant implements it.
pub(super) trait Action {
    /// Returns the edit's label in the undo menu, such as "move town".
    fn undo_name(&self) -> String;

    /// Changes the context's copy of the project. It may fail halfway, since an error discards the
    /// copy.
    fn apply(&self, context: &mut Context<'_>) -> Result<()>;
}

/// The state of one edit that is being applied.
pub(super) struct Context<'a> {
    /// A copy, which replaces the original if the edit succeeds.
    pub project: Project,
    pub source: WorldSource<'a>,
    pub applied: Applied,
}

impl<'a> Context<'a> {
    pub fn new(project: &Project, source: WorldSource<'a>) -> Self {
        Self {
            project: project.clone(),
            source,
            applied: Applied::default(),
        }
    }

    /// Adds a warning for the user to the edit's result.
    pub fn note(&mut self, note: impl Into<String>) {
        self.applied.notes.push(note.into());
    }

    pub fn objects<'b>(&'b self, layout: Option<&'b Layout>) -> Objects<'b> {
        Objects {
            project: &self.project,
            layout,
        }
    }

    pub fn report_created(&mut self, created: Created) {
        self.applied.created = Some(created);
    }

    /// Replaces the characters of a name that XML cannot hold, and warns if there were any.
    pub fn saveable_name(&mut self, name: &str) -> String {
        let saveable = checks::printable(name);
        if saveable != name {
            self.note(format!("control characters in {name:?} became spaces"));
        }
        saveable
    }

    /// Returns the generated world, or `None` while the editor has no world on screen. For a
    /// script, it runs the generation, and caches the base terrain in the project.
    pub fn generated(&mut self) -> Result<Option<Cow<'a, Generated>>> {
        match &mut self.source {
            WorldSource::Shown { generated, .. } => Ok(generated.map(Cow::Borrowed)),
            WorldSource::Generate(pipeline) => {
                let generated = pipeline.generate(&self.project, &|_| true)?;
                self.project.cache_base_terrain(&generated.base);
                Ok(Some(Cow::Owned(generated)))
            }
        }
    }

    /// Returns the generated world, or `None` if the editor's is missing or out of date.
    pub fn current_generated(&mut self) -> Result<Option<Cow<'a, Generated>>> {
        match self.source {
            WorldSource::Shown {
                is_current: false, ..
            } => Ok(None),
            _ => self.generated(),
        }
    }

    /// Returns only the [`World`] of [`Self::generated`].
    pub fn world(&mut self) -> Result<Option<Arc<World>>> {
        Ok(self.generated()?.map(|generated| generated.world.clone()))
    }

    /// Returns the terrain heights before sculpting, without generating the rest of the world.
    pub fn base_land(&mut self) -> Result<Arc<BaseLand>> {
        match &mut self.source {
            WorldSource::Shown {
                generated: Some(generated),
                ..
            } => Ok(generated.shaped_base.clone()),
            WorldSource::Shown {
                generated: None, ..
            } => {
                let stored = self.project.cached_base().ok_or_else(world_not_ready)?;
                Ok(terrain::shaped_base(&self.project, stored))
            }
            WorldSource::Generate(pipeline) => {
                let base = pipeline.land.base_terrain(&self.project, &|_| true)?;
                self.project.cache_base_terrain(&base);
                Ok(pipeline.land.shaped_base(&self.project, &base))
            }
        }
    }

    /// Returns whether the sculpted land at a place, from 0 to 1 across the world, is under the
    /// sea.
    pub fn is_sea(&mut self, place: Vec2) -> Result<bool> {
        let base_m = self
            .base_land()?
            .heights_m
            .bilinear(place, |height_m| height_m);
        Ok(self.project.sculpt.at(place).over(base_m) < self.project.terrain.sea_level_m)
    }
}

/// Builds the error for an edit that needs a world before the editor has one.
pub(super) fn world_not_ready() -> Error {
    Error::invalid(
        "This edit",
        "the world is still being made; try again once the map appears",
    )
}
