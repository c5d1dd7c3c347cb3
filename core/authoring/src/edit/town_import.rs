//! The edit that imports a town, and what turns and scales one.

use super::context::{Action, Context, Created, world_not_ready};
use super::objects::carry_parts;
use super::regrowth::forget_kept_town;
use super::similarity::Similarity;
use super::town_placing::require_room;
use super::towns::{ChangeTown, find_town, found};
use super::{checks, lookup, town_placing};
use crate::generate::{BuildableLand, why_unbuilt};
use crate::import::maps::{ImportedMap, read_map_file};
use crate::project::{Object, PlacedTracing, TownOverride};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::world::layout::Layout;

/// Makes a town of a Watabou JSON or an OpenStreetMap file.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ImportTown {
    pub file: PathBuf,
    pub name: Option<String>,
    /// `None` is its true place on a georeferenced height map, or else the most level free ground.
    pub at: Option<Vec2>,
    pub style: Option<String>,
    /// In degrees, anticlockwise.
    pub turn: Option<f32>,
    pub scale: Option<f32>,
}

impl Action for ImportTown {
    fn undo_name(&self) -> String {
        "import town".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let invalid = |cause: &str| Error::invalid(self.file.display(), cause);
        let ImportedMap::Town(mut read) = read_map_file(&self.file)? else {
            return Err(invalid(
                "is a whole world; import it with `import-azgaar`, or `worldloom new --azgaar`",
            ));
        };
        if context
            .project
            .read_styles()?
            .iter()
            .all(|style| style.towns.is_none())
        {
            return Err(invalid(
                "needs a style with a <Towns> row; use Update built-in styles (`update-styles`)",
            ));
        }
        context.applied.notes.append(&mut read.notes);
        let at_m = town_placing::place(self, &mut read, context)?;
        if let Some(fault) = read.tracing.fault() {
            return Err(invalid(&fault));
        }
        if let Some(credit) = &read.tracing.credit {
            context.note(format!(
                "the project and its exports will carry the credit “{credit}”, which you must show"
            ));
        }

        let mut town = TownOverride::blank(&context.project.overrides.unused_town_id());
        forget_kept_town(&mut context.project, &town.id);
        town.place = Some(checks::normalised_position("at", at_m, &context.project)?);
        let file_name = self
            .file
            .file_prefix()
            .map(|stem| stem.to_string_lossy().into_owned());
        let name = self.name.clone().or(read.name).or(file_name);
        town.name = name.map(|name| context.saveable_name(&name));
        town.style = self
            .style
            .as_ref()
            .map(|style| lookup::style(&context.project, style))
            .transpose()?;
        town.traced = Some(PlacedTracing {
            tracing: read.tracing.into(),
            turn_degrees: 0.0,
            scale: 1.0,
        });
        turn_and_scale(&mut town, self.turn, self.scale)?;

        require_room(&town, context)?;

        let before = context.world()?.ok_or_else(world_not_ready)?;
        let id = town.id.clone();
        context.report_created(Created::Town(id.clone()));
        found(town, context)?;
        check_result(&id, &before.parts.layout, context)
    }
}

/// Fails if none of a new town can be built, and otherwise names the towns that it replaces.
fn check_result(id: &str, before: &Layout, context: &mut Context<'_>) -> Result<()> {
    let generated = context.generated()?.ok_or_else(world_not_ready)?;
    let layout = &generated.world.parts.layout;
    let mut tracings = context.project.tracings();
    if let Some(standing) = tracings.find(|standing| standing.town.id == id)
        && layout.town(id).is_err()
    {
        let first = &standing.placed.in_world(standing.centre_m).buildings[0];
        let why = why_unbuilt(first, BuildableLand::new(&generated.land, &context.project));
        return Err(Error::invalid(
            "at",
            format!("no building can be built there; the first {why}"),
        ));
    }
    drop(tracings);

    let gone = before
        .towns
        .iter()
        .filter(|town| layout.town(&town.id).is_err());
    let names = Vec::from_iter(gone.map(|town| town.name.as_str()));
    if !names.is_empty() {
        context.note(format!("it takes the place of {}", names.join(", ")));
    }
    Ok(())
}

/// Takes what the designer has put or changed in an imported town to where an edit puts the town.
pub(super) fn carry_along(change: &ChangeTown, context: &mut Context<'_>) -> Result<()> {
    if change.at.is_none() && change.turn.is_none() && change.scale.is_none() {
        return Ok(());
    }
    let mut town = find_town(context, &change.town)?;
    let (Some(from_m), Some(before)) =
        (town.centre_m(context.project.size_m()), town.traced.clone())
    else {
        return Ok(());
    };
    // This checks the numbers.
    turn_and_scale(&mut town, change.turn, change.scale)?;
    let similarity = Similarity {
        from_m,
        to_m: change.at.unwrap_or(from_m),
        turn_degrees: change.turn.map_or(0.0, |turn| turn - before.turn_degrees),
        scale: change.scale.map_or(1.0, |scale| scale / before.scale),
    };
    let world = context.world()?;
    let layout = world.as_ref().map(|world| &*world.parts.layout);
    carry_parts(&[Object::Town(town.id)], similarity, context, layout)
}

/// Sets how an imported town is turned and scaled. What is drawn in it follows.
pub(super) fn turn_and_scale(
    town: &mut TownOverride,
    turn: Option<f32>,
    scale: Option<f32>,
) -> Result<()> {
    let name = town.name.as_ref().unwrap_or(&town.id);
    let Some(placed) = &mut town.traced else {
        return Err(Error::invalid(
            name,
            "only an imported town has a turn and a scale",
        ));
    };
    let turn = checks::allowed(
        "turn",
        turn.unwrap_or(placed.turn_degrees),
        &PlacedTracing::TURN,
    )?;
    let scale = checks::allowed(
        "scale",
        scale.unwrap_or(placed.scale),
        &PlacedTracing::SCALE,
    )?;
    let (sin, cos) = libm::sincosf((turn - placed.turn_degrees).to_radians());
    let change = Vec2::new(cos, -sin) * scale / placed.scale;
    (placed.turn_degrees, placed.scale) = (turn, scale);
    if placed.radius_m() > PlacedTracing::MAX_RADIUS_M {
        return Err(Error::invalid(
            name,
            "would reach over 5 km from its centre; give it a smaller scale",
        ));
    }

    town.radius_m = Some(placed.radius_m());
    for corner in town
        .design
        .districts
        .iter_mut()
        .flat_map(|district| &mut district.outline)
    {
        *corner = change.rotate(*corner);
    }
    Ok(())
}

/// Fails for an imported town. `change` completes "so you cannot …".
pub(super) fn require_grown(town: &TownOverride, change: &str) -> Result<()> {
    if town.traced.is_none() {
        return Ok(());
    }
    let cause = format!("has the plan that it was imported with, so you cannot {change}");
    Err(Error::invalid(
        town.name.as_ref().unwrap_or(&town.id),
        cause,
    ))
}
