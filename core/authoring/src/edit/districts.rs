//! Edits to the districts that the designer draws in a town. Each is identified by its index there.

use super::context::{Action, Context, world_not_ready};
use super::regrowth::{require_open_to_change, street_plan};
use super::town_outlines::{self, MIN_DISTRICT_WIDTH_M, Samples};
use super::towns::{check_design, find_town, require_thawed};
use super::{checks, lookup};
use crate::project::{District, RINGS, TownDesign, TownOverride};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use worldloom_runtime::catalogue::Table;
use worldloom_runtime::error::{Error, Result};

/// Draws a district, whose lanes are then laid again.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AddDistrict {
    pub town: String,
    pub kind: String,
    pub outline: Vec<Vec2>,
}

/// Changes the given fields of a drawn district.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChangeDistrict {
    pub town: String,
    pub index: usize,
    pub kind: Option<String>,
    pub outline: Option<Vec<Vec2>>,
}

#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RemoveDistrict {
    pub town: String,
    pub index: usize,
}

fn find_editable(context: &mut Context<'_>, wanted: &str) -> Result<TownOverride> {
    let town = find_town(context, wanted)?;
    require_thawed(&town, "change its districts")?;
    require_open_to_change(&town, "change its districts")?;
    Ok(town)
}

/// Returns a valid outline, in metres from the town's centre.
fn outline_in(
    town: &TownOverride,
    points: &[Vec2],
    context: &mut Context<'_>,
) -> Result<Vec<Vec2>> {
    let outline = town_outlines::checked(points, MIN_DISTRICT_WIDTH_M, &context.project)?;
    Samples::of(&outline, &*context.world()?.ok_or_else(world_not_ready)?)?;
    let centre_m = town.centre_m(context.project.size_m()).unwrap_or_default();
    Ok(outline.iter().map(|corner| corner - centre_m).collect())
}

/// Stores a town whose districts have changed. If it has to be widened, it keeps its outline.
fn store(mut town: TownOverride, context: &mut Context<'_>) -> Result<()> {
    let old_radius_m = town.radius_m;
    town_outlines::widen_to_fit(&mut town)?;
    if town.radius_m != old_radius_m && town.design.outline.is_none() {
        let plan = street_plan(context, &town)?;
        town.design.outline = Some(
            plan.outline
                .iter()
                .map(|corner| corner - plan.centre_m)
                .collect(),
        );
    }
    check_design(&town, &context.project)?;
    context.project.overrides.set_town(town);
    Ok(())
}

impl Action for AddDistrict {
    fn undo_name(&self) -> String {
        "add district".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let mut town = find_editable(context, &self.town)?;
        let kind = lookup::row(&context.project, Table::Districts, &self.kind)?;
        let outline = outline_in(&town, &self.outline, context)?;
        let is_of_rings = context.world()?.is_some_and(|world| {
            world
                .parts
                .layout
                .town(&town.id)
                .is_ok_and(|built| built.pattern == RINGS)
        });
        if is_of_rings {
            return Err(Error::invalid(
                &self.town,
                "is a town of rings, which has no districts; give it another pattern first",
            ));
        }
        if town.design.districts.len() == TownDesign::MAX_AREAS {
            return Err(Error::invalid(
                &self.town,
                format!(
                    "has {} drawn districts, which is the most",
                    TownDesign::MAX_AREAS
                ),
            ));
        }
        town.design.districts.push(District {
            kind,
            name: None,
            outline,
        });
        store(town, context)
    }
}

impl Action for ChangeDistrict {
    fn undo_name(&self) -> String {
        "change district".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let mut town = find_editable(context, &self.town)?;
        let index = checks::index("index", self.index, town.design.districts.len())?;
        if let Some(kind) = &self.kind {
            town.design.districts[index].kind =
                lookup::row(&context.project, Table::Districts, kind)?;
        }
        if let Some(points) = &self.outline {
            town.design.districts[index].outline = outline_in(&town, points, context)?;
        }
        store(town, context)
    }
}

impl Action for RemoveDistrict {
    fn undo_name(&self) -> String {
        "remove district".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let mut town = find_editable(context, &self.town)?;
        town.design.districts.remove(checks::index(
            "index",
            self.index,
            town.design.districts.len(),
        )?);
        context.project.overrides.set_town(town);
        Ok(())
    }
}
