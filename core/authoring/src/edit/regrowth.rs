//! The edits that throw away what is kept of a block, a district, a town or the world, and those
//! that lock a part against them.

use super::context::{Action, Context, world_not_ready};
use super::locks::require_all_of_it_unlocked;
use super::town_import::require_grown;
use super::towns::{find_town, require_thawed};
use crate::generate::shapes::{Area, circle, simplified_outline};
use crate::project::Object;
use crate::project::{Project, Rework, StreetPlan, TownDesign, TownOverride, TownPlan};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::{Key, polyline};

const CIRCLE_CORNERS: usize = 16;
/// The stored outline of a block may stray this far from the real one.
const TOLERANCE_M: f32 = 0.5;

/// Plans a town on the land as it is now, or gives one of its blocks or districts new lanes and
/// lots.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Regrow {
    pub town: String,
    /// A position in the block, or else in the district. With neither, it is the whole town.
    pub block: Option<Vec2>,
    pub district: Option<Vec2>,
}

/// Generates a different street plan for a town, on the same site.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reroll {
    pub town: String,
}

/// Sites and plans every town again, apart from those that are locked, shaped or frozen.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RegrowAll {}

/// Keeps a block, a district or a town as it is when anything round it is regrown.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lock {
    pub town: String,
    /// A position in the block, or else in the district. With neither, it is the whole town.
    pub block: Option<Vec2>,
    pub district: Option<Vec2>,
}

#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Unlock {
    pub town: String,
    /// A position in the locked area. With none, every lock of the town goes.
    pub at: Option<Vec2>,
}

/// Lets a project from format 1 have the styles' street patterns, sites, parcels and ferries.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct UsePatterns {}

/// Fails for a town with any lock. `change` completes "Unlock it to …".
pub(super) fn require_unlocked(town: &TownOverride, change: &str) -> Result<()> {
    if !town.design.has_locks() {
        return Ok(());
    }
    let what = if town.design.is_locked {
        "This town is locked"
    } else {
        "Part of this town is locked"
    };
    Err(Error::invalid(
        town.name.as_ref().unwrap_or(&town.id),
        format!("{what}. Unlock it to {change}."),
    ))
}

/// Fails for a town that is locked as a whole.
pub(super) fn require_open_to_change(town: &TownOverride, change: &str) -> Result<()> {
    if town.design.is_locked {
        require_unlocked(town, change)
    } else {
        Ok(())
    }
}

pub(super) fn has_moved_streets(project: &Project, id: &str) -> bool {
    let plan = project
        .kept_towns
        .town(id)
        .and_then(|town| town.plan.as_ref());
    plan.is_some_and(|plan| plan.is_shaped)
}

/// Drops all that is kept of a town, so that a new one with its id inherits nothing.
pub(super) fn forget_kept_town(project: &mut Project, id: &str) {
    if project.kept_towns.town(id).is_some() {
        Arc::make_mut(&mut project.kept_towns)
            .towns
            .retain(|town| town.id != id);
    }
}

/// Drops a town's kept street plan. Its site and its name stay.
pub(super) fn discard_plan(project: &mut Project, id: &str) {
    if project
        .kept_towns
        .town(id)
        .is_some_and(|town| town.plan.is_some())
        && let Some(town) = Arc::make_mut(&mut project.kept_towns).town_mut(id)
    {
        town.plan = None;
    }
}

/// Drops a town's kept street plan if the designer has moved any of its streets.
pub(super) fn forget_shaped_plan(project: &mut Project, id: &str) {
    let plan = project
        .kept_towns
        .town(id)
        .and_then(|town| town.plan.as_ref());
    if plan.is_some_and(|plan| plan.is_shaped || !plan.reworked.is_empty()) {
        discard_plan(project, id);
    }
}

/// Returns a town's street plan as the world shows it, or says why it has none.
pub(super) fn street_plan(context: &mut Context<'_>, town: &TownOverride) -> Result<StreetPlan> {
    require_thawed(town, "change its streets")?;
    require_grown(
        town,
        "move or regrow its streets; delete them, and draw others",
    )?;
    let generated = context.generated()?.ok_or_else(world_not_ready)?;
    let name = town.name.as_ref().unwrap_or(&town.id);
    let cause = match generated.world.parts.layout.town(&town.id) {
        Ok(_) => {
            "is a town of rings, which has no blocks or street nodes; give it another pattern first"
        }
        Err(_) => "is not built, so it has no streets",
    };
    generated
        .street_plan(&town.id)
        .cloned()
        .ok_or_else(|| Error::invalid(name, cause))
}

/// Returns the outline of the block or the district at a position, in metres from the town's
/// centre.
fn part_outline(
    context: &mut Context<'_>,
    town: &TownOverride,
    block: Option<Vec2>,
    district: Option<Vec2>,
) -> Result<Option<Vec<Vec2>>> {
    let (field, at_m) = match (block, district) {
        (None, None) => return Ok(None),
        (Some(at_m), None) => ("block", at_m),
        (None, Some(at_m)) => ("district", at_m),
        (Some(_), Some(_)) => {
            return Err(Error::invalid("block", "cannot be given with `district`"));
        }
    };
    let centre_m = street_plan(context, town)?.centre_m;
    let generated = context.generated()?.ok_or_else(world_not_ready)?;
    let outline = if block.is_some() {
        generated.block_at(&town.id, at_m).map(<[Vec2]>::to_vec)
    } else {
        generated
            .world
            .parts
            .layout
            .town(&town.id)?
            .district_at(at_m)
            .map(|district| district.corners())
    };
    let Some(outline) = outline else {
        return Err(Error::invalid(
            field,
            format!("the town has no {field} at {at_m}"),
        ));
    };
    let mut tolerances_m = (1..).map(|step| TOLERANCE_M * step as f32);
    let fitting = tolerances_m.find_map(|tolerance_m| {
        Some(simplified_outline(&outline, tolerance_m))
            .filter(|corners| corners.len() <= TownDesign::MAX_CORNERS)
    });
    let corners = fitting
        .filter(|corners| corners.len() >= 3)
        .unwrap_or(outline);
    Ok(Some(
        corners.iter().map(|corner| corner - centre_m).collect(),
    ))
}

fn too_many(what: &str) -> Error {
    Error::invalid(
        "town",
        format!("has {} {what}, which is the most", TownDesign::MAX_AREAS),
    )
}

/// Gives an area of a town new lanes and lots, apart from what is locked.
fn regrow_area(town: &mut TownOverride, outline: Vec<Vec2>) -> Result<()> {
    let design = &mut town.design;
    let area = Area::of(&outline);
    if design.is_locked
        || area
            .grown(-2.0 * TOLERANCE_M)
            .without(&Area::of_all(&design.locks))
            .is_empty()
    {
        return Err(Error::invalid(
            town.name.as_ref().unwrap_or(&town.id),
            "That is locked. Unlock it to regrow it.",
        ));
    }
    let roll = design
        .regrown
        .iter()
        .map(|rework| rework.key.0)
        .max()
        .unwrap_or(0)
        .wrapping_add(1);
    let spared = Vec::from_iter(
        design
            .locks
            .iter()
            .filter(|lock| !area.within(&Area::of(lock)).is_empty())
            .cloned(),
    );
    design
        .regrown
        .retain(|earlier| earlier.outline != outline || earlier.spared != spared);
    if design.regrown.len() == TownDesign::MAX_AREAS {
        return Err(too_many(
            "regrown parts; regrow the whole town to clear them",
        ));
    }
    design.regrown.push(Rework {
        key: Key(roll),
        outline,
        spared,
    });
    Ok(())
}

/// Regrows all of a town but its locked parts, its through streets and its outline.
fn regrow_round_locks(town: &mut TownOverride) -> Result<()> {
    let rim_m = TownPlan::rim_for(town.radius_m.unwrap_or(TownOverride::RADIUS.default));
    regrow_area(town, circle(Vec2::ZERO, rim_m, CIRCLE_CORNERS))
}

impl Action for Regrow {
    fn undo_name(&self) -> String {
        let part = match self {
            Self { block: Some(_), .. } => "block",
            Self {
                district: Some(_), ..
            } => "district",
            _ => "town",
        };
        format!("regrow {part}")
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let mut town = find_town(context, &self.town)?;
        if let Some(outline) = part_outline(context, &town, self.block, self.district)? {
            regrow_area(&mut town, outline)?;
        } else if town.design.has_locks() {
            town.frozen = None;
            regrow_round_locks(&mut town)?;
        } else {
            discard_plan(&mut context.project, &town.id);
            // A town that has no override needs none.
            if context.project.overrides.town(&town.id).is_none() {
                return Ok(());
            }
            town.frozen = None;
            town.design.regrown.clear();
        }
        context.project.overrides.set_town(town);
        Ok(())
    }
}

impl Action for Reroll {
    fn undo_name(&self) -> String {
        "reroll town".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let mut town = find_town(context, &self.town)?;
        require_thawed(&town, "give it another plan")?;
        require_grown(&town, "reroll it")?;
        if town.design.has_locks() {
            regrow_round_locks(&mut town)?;
        } else {
            town.plan_seed = town.plan_seed.wrapping_add(1);
            town.design.regrown.clear();
        }
        context.project.overrides.set_town(town);
        Ok(())
    }
}

/// Returns the ids of the towns that are locked in the outliner, or hold something that is.
fn padlocked_towns(context: &mut Context<'_>) -> Result<Vec<String>> {
    let mut padlocked = Vec::new();
    if context.project.locked.is_empty() {
        return Ok(padlocked);
    }
    let world = context.world()?;
    let objects = context.objects(world.as_ref().map(|world| &*world.parts.layout));
    for town in &context.project.kept_towns.towns {
        if require_all_of_it_unlocked(objects, &Object::Town(town.id.clone())).is_err() {
            padlocked.push(town.id.clone());
        }
    }
    Ok(padlocked)
}

impl Action for RegrowAll {
    fn undo_name(&self) -> String {
        "regrow all towns".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let padlocked = padlocked_towns(context)?;
        let project = &mut context.project;
        let overrides = &mut project.overrides;
        let kept = Arc::make_mut(&mut project.kept_towns);
        kept.towns.retain(|town| {
            let is_shaped = town.plan.as_ref().is_some_and(|plan| plan.is_shaped);
            padlocked.contains(&town.id)
                || overrides
                    .town(&town.id)
                    .is_some_and(|edit| is_shaped || edit.design.has_locks())
        });
        let is_kept = Vec::from_iter(
            overrides
                .towns
                .iter()
                .map(|town| kept.town(&town.id).is_some()),
        );
        if kept.towns.is_empty() {
            project.kept_towns = Arc::default();
        }
        for (town, is_kept) in overrides.towns.iter_mut().zip(is_kept) {
            if !is_kept {
                town.design.regrown.clear();
            }
        }
        Ok(())
    }
}

impl Action for Lock {
    fn undo_name(&self) -> String {
        "lock".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let mut town = find_town(context, &self.town)?;
        let plan = street_plan(context, &town)?;
        require_kept(&context.project, &town.id, &plan)?;
        let outline = part_outline(context, &town, self.block, self.district)?;
        let design = &mut town.design;
        match outline {
            None => design.is_locked = true,
            Some(outline) if design.locks.contains(&outline) => {}
            Some(_) if design.locks.len() == TownDesign::MAX_AREAS => {
                return Err(too_many("locks"));
            }
            Some(outline) => design.locks.push(outline),
        }
        context.project.overrides.set_town(town);
        Ok(())
    }
}

/// Fails unless the project keeps a plan of the town, which it cannot while the world is behind.
pub(super) fn require_kept(project: &Project, id: &str, shown: &StreetPlan) -> Result<()> {
    let kept = project
        .kept_towns
        .town(id)
        .and_then(|town| town.plan.as_ref());
    if kept.is_some_and(|kept| kept.key == shown.key && kept.outline == shown.outline) {
        return Ok(());
    }
    Err(Error::invalid(
        "This edit",
        "the town is still being generated; try again in a moment",
    ))
}

impl Action for Unlock {
    fn undo_name(&self) -> String {
        "unlock".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let mut town = find_town(context, &self.town)?;
        let centre_m = town.centre_m(context.project.size_m()).unwrap_or_default();
        let before = town.design.clone();
        match self.at {
            Some(at_m) => town
                .design
                .locks
                .retain(|lock| !polyline::encloses(lock, at_m - centre_m)),
            None => {
                town.design = TownDesign {
                    is_locked: false,
                    locks: Vec::new(),
                    ..before.clone()
                }
            }
        }
        if town.design == before {
            let place = self
                .at
                .map(|at_m| format!(" at {at_m}"))
                .unwrap_or_default();
            return Err(Error::invalid(&self.town, format!("has no lock{place}")));
        }
        context.project.overrides.set_town(town);
        Ok(())
    }
}

impl Action for UsePatterns {
    fn undo_name(&self) -> String {
        "use street patterns".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let project = &mut context.project;
        if !project.has_format_1_plans {
            return Err(Error::invalid(
                "use-patterns",
                "the project has street patterns already",
            ));
        }
        if project
            .read_styles()?
            .iter()
            .all(|style| style.towns.is_none())
        {
            return Err(Error::invalid(
                "use-patterns",
                "no style has a <Towns> row; use Update built-in styles (`update-styles`) first",
            ));
        }
        project.has_format_1_plans = false;
        context.note(
            "the towns that are not frozen are planned again, and their buildings get new ids",
        );
        Ok(())
    }
}
