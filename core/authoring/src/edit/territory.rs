//! Edits that flood-fill or clear the territory layer, where the designer paints which community
//! owns the land.

use super::context::{Action, Context, world_not_ready};
use super::{checks, lookup};
use crate::project::{Layer, TERRITORY_AUTOMATIC};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::Region;

/// Flood-fills the connected area that has the same owner as `at`. The fill stops at the shore.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FillTerritory {
    /// The new owner: a community, `unclaimed`, or `automatic`, which erases the paint.
    pub value: String,
    pub at: Vec2,
}

/// Clears all territory paint, so that the communities' influence decides the borders.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClearTerritory {}

impl FillTerritory {
    /// Creates a fill from `owner`, a raw value of the territory layer.
    pub fn new(owner: u16, at: Vec2) -> Self {
        Self {
            value: lookup::territory_name(owner),
            at,
        }
    }
}

impl Action for FillTerritory {
    fn undo_name(&self) -> String {
        "fill territory".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let paint = lookup::territory_value(&context.project, &self.value)?;
        checks::normalised_position("at", self.at, &context.project)?;
        let generated = context.generated()?.ok_or_else(world_not_ready)?;

        let project = &mut context.project;
        let size = project.territory.size_to_paint(project.paint_size());
        project.territory = project.territory.resized(size);
        let owners = project.owners(&generated.automatic_territory, size);
        let ground = &generated.world.parts.ground;
        let sea_level_m = generated.world.sea_level_m();
        let is_sea =
            |(x, z)| ground.height_at(owners.fraction_of(x, z) * ground.size_m) < sea_level_m;

        let start = owners.nearest_cell(self.at / ground.size_m);
        let starts_at_sea = is_sea(start);
        let filled = owners.flood(start, |cell| {
            owners[cell] == owners[start] && is_sea(cell) == starts_at_sea
        });
        let territory = &mut context.project.territory;
        territory.edit(Region::whole(owners.size()), |x, z, old| {
            if filled[(x, z)] { paint } else { old }
        });
        Ok(())
    }
}

impl Action for ClearTerritory {
    fn undo_name(&self) -> String {
        "clear territory paint".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        context.project.territory = Layer::filled(TERRITORY_AUTOMATIC);
        Ok(())
    }
}
