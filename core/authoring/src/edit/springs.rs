//! Edits to where rivers rise.

use super::checks;
use super::context::{Action, Context};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use worldloom_runtime::error::Result;

const ADD: &str = "add river source";
const REMOVE: &str = "remove river source";

/// Makes a river rise at a place.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AddSpring {
    pub at: Vec2,
}

/// Takes back an [`AddSpring`].
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RemoveSpring {
    /// Among the added springs.
    pub index: usize,
}

/// Stops the river that rises by itself at a place.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DrySpring {
    pub at: Vec2,
}

/// Takes back a [`DrySpring`].
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RestoreSpring {
    /// Among the dried springs.
    pub index: usize,
}

impl Action for AddSpring {
    fn undo_name(&self) -> String {
        ADD.into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let place = checks::place("at", self.at, &context.project)?;
        context.project.springs.added.push(place);
        Ok(())
    }
}

impl Action for RemoveSpring {
    fn undo_name(&self) -> String {
        REMOVE.into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let added = &mut context.project.springs.added;
        added.remove(checks::index("index", self.index, added.len())?);
        Ok(())
    }
}

impl Action for DrySpring {
    fn undo_name(&self) -> String {
        REMOVE.into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let place = checks::place("at", self.at, &context.project)?;
        context.project.springs.removed.push(place);
        Ok(())
    }
}

impl Action for RestoreSpring {
    fn undo_name(&self) -> String {
        ADD.into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let dried = &mut context.project.springs.removed;
        dried.remove(checks::index("index", self.index, dried.len())?);
        Ok(())
    }
}
