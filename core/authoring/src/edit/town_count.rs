//! Makes a community generate a given number of towns.
//!
//! A project stores a community's density of towns (`settlement`) rather than a count. So this
//! searches for the lowest density that gives enough towns, and deletes the surplus.

use super::context::{Context, WorldSource, world_not_ready};
use crate::project::{Growth, Project, TownOverride};
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::world::CommunityId;

/// A number of towns that an edit script asked for, and what [`fit`] did to meet it. Later edits
/// may change the land, so the script uses this to fit the count again at its end.
pub struct TownGoal {
    community: CommunityId,
    wanted: usize,
    settlement: Option<f32>,
    deleted_ids: Vec<String>,
}

impl TownGoal {
    /// Records a goal just after [`fit`]. `deleted` holds the overrides that `fit` added to
    /// `project`.
    pub fn new(
        project: &Project,
        community: CommunityId,
        wanted: usize,
        deleted: &[TownOverride],
    ) -> Self {
        Self {
            community,
            wanted,
            settlement: settlement_of(project, community),
            deleted_ids: deleted.iter().map(|town| town.id.clone()).collect(),
        }
    }

    /// Runs [`fit`] again, unless the community has since been removed or its density changed.
    pub fn refit(&self, context: &mut Context<'_>) -> Result<()> {
        if settlement_of(&context.project, self.community) != self.settlement {
            return Ok(());
        }
        for id in &self.deleted_ids {
            context.project.overrides.forget(id);
        }
        fit(context, self.community, self.wanted)
    }
}

fn settlement_of(project: &Project, id: CommunityId) -> Option<f32> {
    project
        .community(id)
        .map(|community| community.growth.settlement)
}

/// Gives a community `wanted` generated towns, by setting its density and deleting the surplus.
/// Warns if density alone cannot meet the count. It regenerates the world several times.
pub fn fit(context: &mut Context<'_>, community: CommunityId, wanted: usize) -> Result<()> {
    if matches!(context.source, WorldSource::Shown { .. }) {
        return Err(Error::invalid(
            "towns",
            "can be set only in an edit script, because the world must be generated to count towns",
        ));
    }
    let settlement = lowest_settlement(context, community, wanted)?;
    set_settlement(context, community, settlement);

    let mut towns = generated_towns(context, community)?;
    if towns.len() < wanted {
        let count = towns.len();
        context.note(format!(
            "the community's land has room for {count} of the {wanted} towns"
        ));
    } else if towns.len() > wanted && wanted > 0 {
        let count = towns.len();
        context.note(format!(
            "to get a town count of {wanted}, the community's `settlement` was set to \
             {settlement} %, and the smallest of the {count} towns that this gives were deleted"
        ));
    }

    // Never delete a town that the designer has edited.
    let overrides = &mut context.project.overrides;
    let surplus = towns.len().saturating_sub(wanted);
    towns.retain(|id| overrides.town(id).is_none());
    for id in towns.iter().take(surplus) {
        overrides.set_town(TownOverride {
            is_deleted: true,
            ..TownOverride::blank(id)
        });
    }
    Ok(())
}

/// Returns the ids of a community's generated towns, smallest first and the capital last.
fn generated_towns(context: &mut Context<'_>, community: CommunityId) -> Result<Vec<String>> {
    let world = context.world()?.ok_or_else(world_not_ready)?;
    let overrides = &context.project.overrides;
    let was_added = |id: &str| overrides.town(id).is_some_and(TownOverride::is_founded);

    let mut towns = Vec::from_iter(&world.parts.layout.towns);
    towns.retain(|town| town.community == community && !was_added(&town.id));
    towns.sort_by_key(|town| (town.capital, town.buildings.len()));
    Ok(towns.iter().map(|town| town.id.clone()).collect())
}

/// Bisects for the lowest whole percentage that gives at least `wanted` towns. Returns the maximum
/// if none does.
fn lowest_settlement(
    context: &mut Context<'_>,
    community: CommunityId,
    wanted: usize,
) -> Result<f32> {
    // At 0 a community has only its capital.
    if wanted <= 1 && wanted <= town_count_at(context, community, 0.0)? {
        return Ok(0.0);
    }

    let mut too_low = 0.0;
    let mut enough = *Growth::SETTLEMENT.range.end();
    while enough - too_low > 1.0 {
        let middle = f32::midpoint(too_low, enough).floor();
        if town_count_at(context, community, middle)? >= wanted {
            enough = middle;
        } else {
            too_low = middle;
        }
    }
    Ok(enough)
}

/// Sets a community's density, generates the world, and counts the community's generated towns.
fn town_count_at(
    context: &mut Context<'_>,
    community: CommunityId,
    settlement: f32,
) -> Result<usize> {
    set_settlement(context, community, settlement);
    Ok(generated_towns(context, community)?.len())
}

fn set_settlement(context: &mut Context<'_>, id: CommunityId, settlement: f32) {
    let communities = &mut context.project.communities;
    if let Some(community) = communities.iter_mut().find(|community| community.id == id) {
        community.growth.settlement = settlement;
    }
}
