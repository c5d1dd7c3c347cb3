//! What an edit works with while it is applied: a copy of the project, and the generated world.

use super::checks;
use crate::generate::{Generated, Pipeline, terrain};
use crate::project::{BaseLand, Project};
use std::borrow::Cow;
use std::sync::Arc;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::world::{CommunityId, World};

/// Where an edit finds the generated world, if it has to look up a town or read the ground.
pub enum WorldSource<'a> {
    /// What the editor has on screen. Nothing is generated, so it suits every frame of a drag.
    Shown {
        generated: Option<&'a Generated>,
        /// Whether it was generated from the project as it is.
        is_current: bool,
    },
    /// Generates the world, but only for an edit that needs it. For scripts and workers.
    Generate(&'a mut Pipeline),
}

/// What an edit reports.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Applied {
    pub created: Option<Created>,
    /// What was assumed, or could not be done exactly.
    pub notes: Vec<String>,
}

/// The id or name of what an edit added.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Created {
    Community(CommunityId),
    Town(String),
    Piece(String),
    Line(u32),
    Style(String),
    KitPiece(String),
    Generator(String),
}

/// What each kind of edit does.
pub(super) trait Action {
    /// What the undo menu calls it, such as "move town".
    fn undo_name(&self) -> String;

    /// Changes the context's project. It may stop halfway, since an error discards that copy.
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

    pub fn note(&mut self, note: impl Into<String>) {
        self.applied.notes.push(note.into());
    }

    pub fn report_created(&mut self, created: Created) {
        self.applied.created = Some(created);
    }

    /// A name as it can be saved, with a note if that changed it.
    pub fn saveable_name(&mut self, name: &str) -> String {
        let saveable = checks::printable(name);
        if saveable != name {
            self.note(format!("control characters in {name:?} became spaces"));
        }
        saveable
    }

    /// `None` while the editor has no world on screen.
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

    /// Like `generated`, but `None` too if the project has changed since.
    pub fn current_generated(&mut self) -> Result<Option<Cow<'a, Generated>>> {
        match self.source {
            WorldSource::Shown {
                is_current: false, ..
            } => Ok(None),
            _ => self.generated(),
        }
    }

    /// `None` while the editor has no world on screen.
    pub fn world(&mut self) -> Result<Option<Arc<World>>> {
        Ok(self.generated()?.map(|generated| generated.world.clone()))
    }

    /// The land under the sculpting. No towns are generated for it.
    pub fn base_land(&mut self) -> Result<Arc<BaseLand>> {
        if let WorldSource::Shown { generated, .. } = self.source {
            let shown = generated.map(|generated| &generated.base);
            let known = shown.or(self.project.current_land());
            return known.cloned().ok_or_else(world_not_ready);
        }
        if let Some(stored) = self.project.current_land() {
            return Ok(stored.clone());
        }

        let base = Arc::new(terrain::eroded_base(&self.project, &|| true)?);
        self.project.cache_base_terrain(&base);
        Ok(base)
    }
}

/// The error of an edit that needs a world before the editor has one.
pub(super) fn world_not_ready() -> Error {
    Error::invalid(
        "The world",
        "it is still being made; try again once it is shown",
    )
}
