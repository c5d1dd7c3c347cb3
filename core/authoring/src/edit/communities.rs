//! Edits to communities, the groups that own territory and build towns, and to the centres from
//! which their influence spreads. A community is identified by id or name.

use super::community_defaults::{free_position, new_community};
use super::context::{Action, Context, Created};
use super::{checks, fields, lookup};
use crate::project::{Growth, Project, TERRITORY_AUTOMATIC, WeightedStyle};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::{Colour, Region};
use worldloom_runtime::world::CommunityId;

/// Adds a community. It gets an unused colour and the least used style, unless they are given.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AddCommunity {
    pub name: Option<String>,
    /// The community's centre, in metres. Defaults to the flat land farthest from other centres.
    pub at: Option<Vec2>,
    /// How many towns it founds.
    pub towns: Option<u32>,
    #[serde(default, with = "fields::optional_word")]
    pub colour: Option<Colour>,
    pub style: Option<String>,
    /// How far its territory spreads, and how large its towns grow.
    pub influence: Option<f32>,
}

/// Changes the given fields of a community.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChangeCommunity {
    pub community: String,
    pub name: Option<String>,
    #[serde(default, with = "fields::optional_word")]
    pub colour: Option<Colour>,
    /// How far its territory spreads, and how large its towns grow.
    pub influence: Option<f32>,
    /// The percentage of its flat land that has towns.
    pub settlement: Option<f32>,
    /// How many towns it founds. `Some(None)` leaves that to `settlement`, as giving that does.
    #[serde(
        default,
        deserialize_with = "fields::clearable",
        skip_serializing_if = "Option::is_none"
    )]
    pub towns: Option<Option<u32>>,
    /// How wide its towns grow, in percent.
    pub town_size: Option<f32>,
    /// How far its buildings have fallen, in percent.
    pub ruin: Option<f32>,
    /// Replaces all of its styles.
    pub styles: Option<Vec<StyleWeight>>,
    /// The generator of the prop in the middle of its town squares. `Some(None)` resets it to a
    /// well.
    #[serde(
        default,
        deserialize_with = "fields::clearable",
        skip_serializing_if = "Option::is_none"
    )]
    pub monument: Option<Option<String>>,
}

/// One of the styles that a community builds in, and its relative weight.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StyleWeight {
    pub style: String,
    pub weight: f32,
}

/// Removes a community, with its painted territory.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RemoveCommunity {
    pub community: String,
}

/// Adds a centre to a community.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AddCentre {
    pub community: String,
    /// Defaults to the flat land farthest from other centres, preferably in its own territory.
    pub at: Option<Vec2>,
}

/// Moves one of a community's centres.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MoveCentre {
    pub community: String,
    #[serde(default)]
    pub index: usize,
    pub at: Vec2,
}

/// Removes one of a community's centres. Fails for its only centre.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RemoveCentre {
    pub community: String,
    pub index: usize,
}

impl Action for AddCommunity {
    fn undo_name(&self) -> String {
        "add community".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let centre = given_or_free_place(context, self.at, None)?;
        let styles = context.project.read_styles()?;
        let community = new_community(&context.project.communities, &styles, centre)?;
        let id = community.id;
        context.project.communities.push(community);

        let only_style = self.style.clone().map(|style| StyleWeight {
            style,
            weight: Growth::STYLE_WEIGHT.default,
        });
        let details = ChangeCommunity {
            name: self.name.clone(),
            colour: self.colour,
            influence: self.influence,
            towns: self.towns.map(Some),
            styles: only_style.map(|entry| vec![entry]),
            ..ChangeCommunity::of(id)
        };
        details.apply(context)?;

        context.report_created(Created::Community(id));
        Ok(())
    }
}

impl ChangeCommunity {
    /// Creates an edit of `community` with no fields set.
    pub fn of(community: impl Into<String>) -> Self {
        Self {
            community: community.into(),
            ..Self::default()
        }
    }
}

impl Action for ChangeCommunity {
    fn undo_name(&self) -> String {
        let name = match self {
            Self { name: Some(_), .. } => "rename community",
            Self {
                colour: Some(_), ..
            } => "change colour",
            Self {
                styles: Some(_), ..
            } => "change style",
            Self {
                monument: Some(_), ..
            } => "change monument",
            _ => "change community",
        };
        name.into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let index = lookup::community(&context.project, &self.community)?;
        let mut community = context.project.communities[index].clone();
        if let Some(name) = &self.name {
            community.name = context.saveable_name(name);
        }
        if let Some(colour) = self.colour {
            community.colour = colour;
        }

        let project = &mut context.project;
        let growth = &mut community.growth;
        if let Some(influence) = self.influence {
            checks::set("influence", influence, &Growth::INFLUENCE, growth)?;
        }
        if let Some(settlement) = self.settlement {
            checks::set("settlement", settlement, &Growth::SETTLEMENT, growth)?;
            growth.town_count = None;
        }
        if let Some(count) = self.towns {
            checks::allowed(
                "towns",
                count.unwrap_or_default() as f32,
                &Growth::TOWN_COUNT,
            )?;
            growth.town_count = count;
        }
        if let Some(percent) = self.town_size {
            checks::set("town_size", percent, &Growth::TOWN_SIZE, growth)?;
        }
        if let Some(ruin) = self.ruin {
            growth.ruin = checks::ruin(ruin, project)?;
        }
        if let Some(entries) = &self.styles {
            growth.styles = weighted_styles(project, entries)?;
        }
        match &self.monument {
            Some(Some(name)) => growth.monument = Some(lookup::prop_generator(project, name)?),
            Some(None) => growth.monument = None,
            None => {}
        }
        if community.growth.main_style() != project.communities[index].growth.main_style() {
            forget_town_names(project, community.id);
        }
        project.communities[index] = community;
        Ok(())
    }
}

/// Lets the towns that a community founded be named again, in its new style.
fn forget_town_names(project: &mut Project, founder: CommunityId) {
    for town in &mut Arc::make_mut(&mut project.kept_towns).towns {
        town.name.take_if(|_| town.founder == founder);
    }
}

/// Validates styles and weights, and converts them to the form that [`Growth`] stores.
fn weighted_styles(project: &Project, entries: &[StyleWeight]) -> Result<Vec<WeightedStyle>> {
    if entries.is_empty() {
        return Err(Error::invalid(
            "styles",
            "a community needs at least one style",
        ));
    }
    let mut styles: Vec<WeightedStyle> = Vec::new();
    for entry in entries {
        let name = lookup::style(project, &entry.style)?;
        if styles.iter().any(|other| other.name == name) {
            return Err(Error::invalid("styles", format!("`{name}` is given twice")));
        }
        let weight = checks::allowed("weight", entry.weight, &Growth::STYLE_WEIGHT)?;
        styles.push(WeightedStyle { name, weight });
    }
    Ok(styles)
}

impl Action for RemoveCommunity {
    fn undo_name(&self) -> String {
        "remove community".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let index = lookup::community(&context.project, &self.community)?;
        let id = context.project.communities[index].id.to_string();
        super::locks::require_removable(context, &id)?;
        let project = &mut context.project;
        let removed = project.communities.remove(index).id.cell();

        let whole = Region::whole(project.territory.size());
        project.territory.edit(whole, |_, _, owner| {
            if owner == removed {
                TERRITORY_AUTOMATIC
            } else {
                owner
            }
        });
        Ok(())
    }
}

impl Action for AddCentre {
    fn undo_name(&self) -> String {
        "add centre".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let index = lookup::community(&context.project, &self.community)?;
        let owner = context.project.communities[index].id;
        let place = given_or_free_place(context, self.at, Some(owner))?;
        context.project.communities[index]
            .growth
            .centres
            .push(place);
        Ok(())
    }
}

impl Action for MoveCentre {
    fn undo_name(&self) -> String {
        "move centre".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let project = &mut context.project;
        let place = checks::normalised_position("at", self.at, project)?;
        let community = lookup::community(project, &self.community)?;
        let centres = &mut project.communities[community].growth.centres;
        let index = checks::index("index", self.index, centres.len())?;
        centres[index] = place;
        Ok(())
    }
}

impl Action for RemoveCentre {
    fn undo_name(&self) -> String {
        "remove centre".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let community = lookup::community(&context.project, &self.community)?;
        let community = &mut context.project.communities[community];
        let centres = &mut community.growth.centres;
        centres.remove(checks::index("index", self.index, centres.len())?);
        if centres.is_empty() {
            return Err(Error::invalid(
                &community.name,
                "a community's only centre cannot be removed",
            ));
        }
        Ok(())
    }
}

/// Returns `at_m`, or else a free position for a centre. The result runs from 0 to 1 across the
/// world.
fn given_or_free_place(
    context: &mut Context<'_>,
    at_m: Option<Vec2>,
    owner: Option<CommunityId>,
) -> Result<Vec2> {
    if let Some(at_m) = at_m {
        return checks::normalised_position("at", at_m, &context.project);
    }
    let generated = context.generated()?;
    Ok(free_position(&context.project, generated.as_deref(), owner))
}
