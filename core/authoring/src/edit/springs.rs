//! Edits that add and remove springs, which are the sources of rivers.

use super::checks;
use super::context::{Action, Context};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use worldloom_runtime::error::Result;

const ADD_UNDO_NAME: &str = "add river source";
const REMOVE_UNDO_NAME: &str = "remove river source";

/// Adds a river source at a position in metres.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AddSpring {
    pub at: Vec2,
}

/// Removes a river source that [`AddSpring`] added.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RemoveSpring {
    /// An index into the added springs.
    pub index: usize,
}

/// Removes the generated river source at a position in metres.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DrySpring {
    pub at: Vec2,
}

/// Restores a river source that [`DrySpring`] removed.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RestoreSpring {
    /// An index into the removed springs.
    pub index: usize,
}

impl Action for AddSpring {
    fn undo_name(&self) -> String {
        ADD_UNDO_NAME.into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let place = checks::normalised_position("at", self.at, &context.project)?;
        context.project.springs.added.push(place);
        Ok(())
    }
}

impl Action for RemoveSpring {
    fn undo_name(&self) -> String {
        REMOVE_UNDO_NAME.into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let added = &mut context.project.springs.added;
        added.remove(checks::index("index", self.index, added.len())?);
        Ok(())
    }
}

impl Action for DrySpring {
    fn undo_name(&self) -> String {
        REMOVE_UNDO_NAME.into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let place = checks::normalised_position("at", self.at, &context.project)?;
        context.project.springs.removed.push(place);
        Ok(())
    }
}

impl Action for RestoreSpring {
    fn undo_name(&self) -> String {
        ADD_UNDO_NAME.into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let dried = &mut context.project.springs.removed;
        dried.remove(checks::index("index", self.index, dried.len())?);
        Ok(())
    }
}
