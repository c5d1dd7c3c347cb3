//! Edits to whole towns, which are identified by id or name.
//!
//! Editing a generated town pins it: its position, size and name are stored in an override (the
//! project's record of a manual change), so that it stays even if generation would now choose
//! another site.

use super::community_defaults::new_community;
use super::context::{Action, Context, Created};
use super::locks;
use super::regrowth::{discard_plan, forget_kept_town, has_moved_streets, require_unlocked};
use super::town_import::{carry_along, require_grown, turn_and_scale};
use super::town_placing::require_room;
use super::{checks, fields, lookup, town_outlines};
use crate::generate::Pattern;
use crate::project::Object;
use crate::project::{Project, RINGS, TownOverride};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::world::CommunityId;
use worldloom_runtime::world::layout::Layout;

/// Adds a town. If the project has no community (a group that owns towns), adds one too.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AddTown {
    pub name: Option<String>,
    /// It needs either this or an outline.
    pub at: Option<Vec2>,
    pub radius_m: Option<f32>,
    pub outline: Option<Vec<Vec2>>,
    pub pattern: Option<String>,
    pub wall: Option<bool>,
    pub style: Option<String>,
}

/// Changes the given fields of a town.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChangeTown {
    pub town: String,
    pub name: Option<String>,
    pub at: Option<Vec2>,
    pub radius_m: Option<f32>,
    /// For an imported town, in degrees anticlockwise from its map.
    pub turn: Option<f32>,
    /// For an imported town, against its map.
    pub scale: Option<f32>,
    /// One style for the whole town. `Some(None)` resets it to its community's styles.
    #[serde(
        default,
        deserialize_with = "fields::clearable",
        skip_serializing_if = "Option::is_none"
    )]
    pub style: Option<Option<String>>,
    /// In percent. `Some(None)` resets it to its community's.
    #[serde(
        default,
        deserialize_with = "fields::clearable",
        skip_serializing_if = "Option::is_none"
    )]
    pub ruin: Option<Option<f32>>,
    /// `Some(None)` lets its style and its site choose, as it does for `wall`.
    #[serde(
        default,
        deserialize_with = "fields::clearable",
        skip_serializing_if = "Option::is_none"
    )]
    pub pattern: Option<Option<String>>,
    #[serde(
        default,
        deserialize_with = "fields::clearable",
        skip_serializing_if = "Option::is_none"
    )]
    pub wall: Option<Option<bool>>,
    /// `Some(None)` lets it grow one.
    #[serde(
        default,
        deserialize_with = "fields::clearable",
        skip_serializing_if = "Option::is_none"
    )]
    pub outline: Option<Option<Vec<Vec2>>>,
    /// Whether to make the town its community's capital.
    #[serde(default)]
    pub make_capital: bool,
}

/// Stores a town's plan, ids and ground in the project, so that no other change affects them.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Freeze {
    pub town: String,
}

/// Discards a frozen town's stored plan. Fails if the town is not frozen.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Thaw {
    pub town: String,
}

/// Deletes a town, whether it was added or generated.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RemoveTown {
    pub town: String,
}

/// Returns a town's override, with any missing position, radius, name and capital status copied
/// from the generated layout.
pub fn pinned_town(project: &Project, layout: Option<&Layout>, id: &str) -> TownOverride {
    let stored = project.overrides.town(id).cloned();
    let stored = stored.unwrap_or_else(|| TownOverride::blank(id));
    let built = layout.and_then(|layout| layout.towns.iter().find(|town| town.id == id));
    match built {
        Some(built) => stored.pinned_to(built, project),
        None => stored,
    }
}

/// Looks a town up, and returns the override that an edit to it starts from.
pub(super) fn find_town(context: &mut Context<'_>, wanted: &str) -> Result<TownOverride> {
    let world = context.world()?;
    let layout = world.as_ref().map(|world| &*world.parts.layout);
    let id = lookup::town(&context.project, layout, wanted)?;
    let town = pinned_town(&context.project, layout, &id);
    if town.is_deleted {
        return Err(Error::invalid(
            wanted,
            "this town was deleted; to restore it, undo the deletion or use the `forget` edit",
        ));
    }
    locks::require_unlocked(context.objects(layout), &[Object::Town(id)])?;
    Ok(town)
}

/// Fails for a frozen town. `change` completes "Thaw it to …".
pub(super) fn require_thawed(town: &TownOverride, change: &str) -> Result<()> {
    if town.frozen.is_none() {
        return Ok(());
    }
    let name = town.name.as_ref().unwrap_or(&town.id);
    Err(Error::invalid(
        name,
        format!("This town is frozen. Thaw it to {change}."),
    ))
}

fn pattern_named(wanted: &str) -> Result<String> {
    checks::one_of("street pattern", wanted, &Pattern::names())
}

/// Fails if a town's design cannot be planned.
pub(super) fn check_design(town: &TownOverride, project: &Project) -> Result<()> {
    let design = &town.design;
    let is_drawn = design.outline.is_some() || !design.districts.is_empty();
    if design.pattern.as_deref() == Some(RINGS) {
        if is_drawn {
            return Err(Error::invalid(
                "pattern",
                "a town of rings has no outline and no districts; give it another pattern, or remove those",
            ));
        }
    } else if (is_drawn || design.pattern.is_some())
        && project
            .read_styles()?
            .iter()
            .all(|style| style.towns.is_none())
    {
        let cause = "none of this project's styles has a <Towns> row, so its towns can only be of rings; use Update built-in styles (`update-styles`)";
        return Err(Error::invalid("pattern", cause));
    }
    Ok(())
}

impl Action for AddTown {
    fn undo_name(&self) -> String {
        "add town".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let radius_m = self.radius_m.unwrap_or(TownOverride::RADIUS.default);
        let mut town = TownOverride::blank(&context.project.overrides.unused_town_id());
        forget_kept_town(&mut context.project, &town.id);
        match (self.at, &self.outline) {
            (Some(at_m), None) => {
                town.place = Some(checks::normalised_position("at", at_m, &context.project)?);
                town.radius_m = Some(checks::allowed(
                    "radius_m",
                    radius_m,
                    &TownOverride::RADIUS,
                )?);
            }
            (None, Some(outline)) if self.radius_m.is_none() => {
                town_outlines::set(&mut town, outline, context)?
            }
            _ => {
                return Err(Error::invalid(
                    "at",
                    "a town needs either the field `at`, perhaps with `radius_m`, or else `outline`",
                ));
            }
        }
        town.design.pattern = self.pattern.as_deref().map(pattern_named).transpose()?;
        town.design.has_wall = self.wall;
        check_design(&town, &context.project)?;
        if let Some(name) = &self.name {
            town.name = Some(context.saveable_name(name));
        }
        if let Some(style) = &self.style {
            town.style = Some(lookup::style(&context.project, style)?);
        }

        context.report_created(Created::Town(town.id.clone()));
        found(town, context)
    }
}

/// Stores a new town. If the project has no community, adds one too.
pub(super) fn found(mut town: TownOverride, context: &mut Context<'_>) -> Result<()> {
    let place = town.place.unwrap_or_default();
    if context.project.communities.is_empty() {
        let mut community = new_community(&[], &context.project.read_styles()?, place)?;
        // With no settlement density, the community generates no further towns.
        community.growth.settlement = 0.0;
        context.project.communities.push(community);
        town.is_capital = true;
    } else {
        town.is_capital = is_first_town_of_community(context, place)?;
    }

    context.project.overrides.set_town(town);
    Ok(())
}

/// Returns whether a town added at `place` is the first town of a community whose settlement
/// density is 0. That town becomes the capital, so that no other capital is generated.
fn is_first_town_of_community(context: &mut Context<'_>, place: Vec2) -> Result<bool> {
    let project = &context.project;
    let zero_density: Vec<CommunityId> = project
        .communities
        .iter()
        .filter(|community| !community.growth.founds_smaller_towns())
        .map(|community| community.id)
        .collect();
    if zero_density.is_empty() {
        return Ok(false);
    }

    let Some(generated) = context.current_generated()? else {
        return Ok(false);
    };
    let parts = &generated.world.parts;
    let Some(owner) = CommunityId::from_cell(parts.communities.nearest(place)) else {
        return Ok(false);
    };
    Ok(zero_density.contains(&owner)
        && parts
            .layout
            .towns
            .iter()
            .all(|town| town.community != owner))
}

impl ChangeTown {
    /// Creates an edit of `town` with no fields set.
    pub fn of(town: impl Into<String>) -> Self {
        Self {
            town: town.into(),
            ..Self::default()
        }
    }

    fn write_design(&self, town: &mut TownOverride, context: &mut Context<'_>) -> Result<()> {
        if self.pattern.is_none() && self.outline.is_none() && self.wall.is_none() {
            return Ok(());
        }
        require_thawed(town, "change its pattern, its outline or its wall")?;
        if self.pattern.is_some() || self.outline.is_some() {
            require_grown(town, "change its pattern or its outline")?;
        }
        if let Some(has_wall) = self.wall {
            town.design.has_wall = has_wall;
        }
        if let Some(pattern) = &self.pattern {
            require_unlocked(town, "give it another pattern")?;
            town.design.pattern = pattern.as_deref().map(pattern_named).transpose()?;
        }
        match &self.outline {
            Some(Some(_)) if self.at.is_some() || self.radius_m.is_some() => {
                return Err(Error::invalid(
                    "outline",
                    "gives the position and the size, so those cannot be given too",
                ));
            }
            Some(Some(outline)) => town_outlines::set(town, outline, context)?,
            Some(None) if town.design.outline.is_some() => {
                require_unlocked(town, "let it grow another outline")?;
                town.design.outline = None;
                discard_plan(&mut context.project, &town.id);
            }
            _ => {}
        }
        check_design(town, &context.project)
    }
}

/// Gives a town another radius, and so another plan. What is drawn in it is scaled to match.
fn resize(town: &mut TownOverride, radius_m: f32, project: &mut Project) -> Result<()> {
    let scale = radius_m / town.radius_m.unwrap_or(radius_m);
    town.radius_m = Some(radius_m);
    if scale == 1.0 {
        return Ok(());
    }
    require_unlocked(town, "resize it")?;
    let design = &mut town.design;
    let districts = design
        .districts
        .iter_mut()
        .flat_map(|district| &mut district.outline);
    for corner in design.outline.iter_mut().flatten().chain(districts) {
        *corner *= scale;
    }
    design.regrown.clear();
    discard_plan(project, &town.id);
    Ok(())
}

impl Action for ChangeTown {
    fn undo_name(&self) -> String {
        let name = match self {
            Self { at: Some(_), .. } => "move town",
            Self {
                radius_m: Some(_), ..
            }
            | Self { scale: Some(_), .. } => "resize town",
            Self { turn: Some(_), .. } => "turn town",
            Self {
                outline: Some(_), ..
            } => "reshape town",
            Self {
                pattern: Some(_), ..
            } => "change pattern",
            Self { name: Some(_), .. } => "rename town",
            Self { style: Some(_), .. } => "restyle town",
            Self { ruin: Some(_), .. } => "ruin town",
            Self {
                make_capital: true, ..
            } => "change capital",
            _ => "change town",
        };
        name.into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        carry_along(self, context)?;
        self.apply_to_town_alone(context)
    }
}

impl ChangeTown {
    pub(super) fn apply_to_town_alone(&self, context: &mut Context<'_>) -> Result<()> {
        let mut town = find_town(context, &self.town)?;
        let turns_or_scales = self.turn.is_some() || self.scale.is_some();
        if self.at.is_some() || self.radius_m.is_some() || turns_or_scales {
            require_thawed(&town, "move or resize it")?;
        }
        if turns_or_scales {
            turn_and_scale(&mut town, self.turn, self.scale)?;
        }

        if let Some(at_m) = self.at {
            town.place = Some(checks::normalised_position("at", at_m, &context.project)?);
        }
        if self.at.is_some() || self.scale.is_some() {
            require_room(&town, context)?;
        }
        if let Some(radius_m) = self.radius_m {
            require_grown(&town, "give it a radius, but only a `scale`")?;
            if town.radius_m != Some(radius_m) && has_moved_streets(&context.project, &town.id) {
                context.note("a town of another size is planned again, so the streets that you moved are gone");
            }
            resize(
                &mut town,
                checks::allowed("radius_m", radius_m, &TownOverride::RADIUS)?,
                &mut context.project,
            )?;
        }
        self.write_design(&mut town, context)?;
        if let Some(name) = &self.name {
            town.name = Some(context.saveable_name(name));
        }
        if let Some(ruin) = self.ruin {
            town.ruin = ruin
                .map(|ruin| checks::ruin(ruin, &context.project))
                .transpose()?;
        }
        match &self.style {
            Some(Some(style)) => town.style = Some(lookup::style(&context.project, style)?),
            Some(None) => town.style = None,
            None => {}
        }
        if self.make_capital {
            demote_capitals(context, &town.id)?;
            town.is_capital = true;
        }
        context.project.overrides.set_town(town);
        Ok(())
    }
}

/// Clears the capital flag of every overridden town in the same community as the town `id`.
fn demote_capitals(context: &mut Context<'_>, id: &str) -> Result<()> {
    let Some(world) = context.world()? else {
        return Ok(());
    };
    let layout = &*world.parts.layout;
    let Some(promoted) = layout.towns.iter().find(|town| town.id == id) else {
        return Ok(());
    };

    let project = &mut context.project;
    for town in &layout.towns {
        if town.community == promoted.community && project.overrides.town(&town.id).is_some() {
            let mut demoted = pinned_town(project, Some(layout), &town.id);
            demoted.is_capital = false;
            project.overrides.set_town(demoted);
        }
    }
    Ok(())
}

impl Action for Freeze {
    fn undo_name(&self) -> String {
        "freeze town".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let Some(generated) = context.current_generated()? else {
            let message =
                "The town is still being generated. Wait until it appears, then freeze it.";
            return Err(Error::invalid(&self.town, message));
        };
        let project = &mut context.project;
        let layout = Some(&*generated.world.parts.layout);
        let id = lookup::town(project, layout, &self.town)?;

        let Some(frozen) = generated.frozen_town(&id, project) else {
            let unapplied = generated.unapplied.iter().find(|edit| edit.id == id);
            let reason = unapplied.map_or("The town was deleted".into(), ToString::to_string);
            let message =
                format!("cannot be frozen, since it is not in the generated world. {reason}");
            return Err(Error::invalid(&self.town, message));
        };
        if !frozen.can_be_stored() {
            let cause =
                "cannot be frozen, since part of it lies far outside its circle; regrow it first";
            return Err(Error::invalid(&self.town, cause));
        }
        let mut town = pinned_town(project, layout, &id);
        town.frozen = Some(frozen.into());
        project.overrides.set_town(town);
        Ok(())
    }
}

impl Action for Thaw {
    fn undo_name(&self) -> String {
        "thaw town".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let mut town = find_town(context, &self.town)?;
        if town.frozen.take().is_none() {
            return Err(Error::invalid(&self.town, "is not frozen"));
        }
        context.project.overrides.set_town(town);
        Ok(())
    }
}

impl Action for RemoveTown {
    fn undo_name(&self) -> String {
        "delete town".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let town = find_town(context, &self.town)?;
        locks::require_removable(context, &town.id)?;
        context.project.overrides.set_town(TownOverride {
            is_deleted: true,
            name: town.name,
            ..TownOverride::blank(&town.id)
        });
        Ok(())
    }
}
