//! The edit that moves a node of a town's streets. The blocks round it follow.

use super::checks;
use super::context::{Action, Context};
use super::regrowth::{require_kept, street_plan};
use super::towns::find_town;
use crate::generate::move_node;
use crate::generate::shapes::closed;
use crate::project::{StreetPlan, TownOverride, TownPlan};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::polyline;

/// A position picks a node, or else a point of a street, within this distance.
const REACH_M: f32 = 4.0;
/// A node that is this near a locked area bounds it.
const LOCK_MARGIN_M: f32 = 8.0;

#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MoveStreetNode {
    pub town: String,
    /// A junction or a bend, or any other point of a street.
    pub from: Vec2,
    pub to: Vec2,
}

impl MoveStreetNode {
    fn node_in(&self, plan: &StreetPlan) -> Result<Vec2> {
        let by_distance =
            |a: &Vec2, b: &Vec2| a.distance(self.from).total_cmp(&b.distance(self.from));
        let on_streets = plan.streets.iter().filter_map(|street| {
            let point = polyline::nearest(&street.points, self.from)?;
            (point.distance(self.from) < REACH_M + street.width_m / 2.0).then_some(point)
        });
        let nodes = plan
            .nodes()
            .filter(|node| node.distance(self.from) < REACH_M);
        nodes
            .min_by(by_distance)
            .or_else(|| on_streets.min_by(by_distance))
            .ok_or_else(|| {
                Error::invalid(
                    "from",
                    format!(
                        "none of the town's own streets passes within {REACH_M} m of {}",
                        self.from
                    ),
                )
            })
    }

    fn check(&self, node_m: Vec2, plan: &StreetPlan, town: &TownOverride) -> Result<()> {
        let rim_m = TownPlan::rim_for(plan.radius_m);
        if plan
            .exits
            .iter()
            .any(|exit| exit.distance(node_m) < REACH_M)
        {
            return Err(Error::invalid(
                "from",
                "is where a road joins the town, which stays on its rim",
            ));
        }
        if self.to.distance(plan.centre_m) > rim_m - REACH_M {
            return Err(Error::invalid(
                "to",
                format!("is outside the town, which reaches {rim_m} m from its square"),
            ));
        }
        let bounds = |lock: &Vec<Vec2>| {
            [node_m, self.to]
                .map(|at_m| at_m - plan.centre_m)
                .into_iter()
                .any(|at_m| {
                    polyline::encloses(lock, at_m)
                        || polyline::distance_to(&closed(lock), at_m) < LOCK_MARGIN_M
                })
        };
        if town.design.is_locked || town.design.locks.iter().any(bounds) {
            return Err(Error::invalid(
                &self.town,
                "That is locked. Unlock it to move its streets.",
            ));
        }
        Ok(())
    }
}

impl Action for MoveStreetNode {
    fn undo_name(&self) -> String {
        "move street".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        checks::normalised_position("to", self.to, &context.project)?;
        let town = find_town(context, &self.town)?;
        let shown = street_plan(context, &town)?;
        let project = &mut context.project;
        require_kept(project, &town.id, &shown)?;

        // The kept plan is the one to change, since during a drag the world is behind it.
        let kept = Arc::make_mut(&mut project.kept_towns).town_mut(&town.id);
        if let Some(plan) = kept.and_then(|kept| kept.plan.as_mut()) {
            let node_m = self.node_in(plan)?;
            self.check(node_m, plan, &town)?;
            move_node(Arc::make_mut(plan), node_m, self.to);
        }
        project.overrides.set_town(town);
        Ok(())
    }
}
