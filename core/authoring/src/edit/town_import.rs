//! The edit that imports a town, and what turns and scales one.

use super::context::{Action, Context, Created};
use super::regrowth::forget_kept_town;
use super::towns::found;
use super::{checks, lookup};
use crate::import::maps::{ImportedMap, TracedTown, offset_m, read_map_file};
use crate::project::{PlacedTracing, Project, TownOverride};
use glam::{DMat2, DVec2, Vec2};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use worldloom_runtime::error::{Error, Result};

/// A height map's georeference is inverted in this many of Newton's steps, over this distance.
const NEWTON_STEPS: usize = 6;
const PROBE_M: f64 = 50.0;
/// A world that is off its true scale by more than this gets a note.
const NOTABLE_SCALE: f64 = 0.02;

/// Makes a town of a Watabou JSON or an OpenStreetMap file.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ImportTown {
    pub file: PathBuf,
    pub name: Option<String>,
    /// `None` is its true place on a georeferenced height map, or else the middle of the world.
    pub at: Option<Vec2>,
    pub style: Option<String>,
    /// In degrees, anticlockwise.
    pub turn: Option<f32>,
    pub scale: Option<f32>,
}

/// Where a place on the Earth lies in the world.
struct TruePlace {
    at_m: DVec2,
    /// Takes metres east and south on the Earth to the world's, which follow the map's grid.
    to_world: DMat2,
}

impl TruePlace {
    fn find(project: &Project, origin_deg: DVec2) -> Option<Self> {
        let map = project.height_map.as_ref()?;
        let size_m = project.size_m().as_dvec2();
        let on_earth_m = |at_m: DVec2| Some(offset_m(origin_deg, map.degrees_at(at_m / size_m)?));

        let mut place = Self {
            at_m: size_m / 2.0,
            to_world: DMat2::IDENTITY,
        };
        for _ in 0..NEWTON_STEPS {
            let here_m = on_earth_m(place.at_m)?;
            let [east, south] = DVec2::AXES
                .map(|axis| Some((on_earth_m(place.at_m + axis * PROBE_M)? - here_m) / PROBE_M));
            place.to_world = DMat2::from_cols(east?, south?).inverse();
            place.at_m -= place.to_world * here_m;
        }
        let is_inside = place.at_m.min(size_m - place.at_m).min_element() > 0.0;
        // The plane also touches the far side of the Earth.
        let is_near = (map.degrees_at(place.at_m / size_m)?.y - origin_deg.y).abs() < 1.0;
        (place.at_m.is_finite() && is_inside && is_near).then_some(place)
    }
}

impl ImportTown {
    /// Returns where the town's centre goes, and fits its tracing to a georeferenced map.
    fn place(&self, town: &mut TracedTown, context: &mut Context<'_>) -> Vec2 {
        let project = &context.project;
        let middle_m = project.size_m() / 2.0;
        let is_on_earth = project
            .height_map
            .as_ref()
            .is_some_and(|map| map.degrees_at(DVec2::ZERO).is_some());
        let true_place = town
            .origin_deg
            .and_then(|origin_deg| TruePlace::find(project, origin_deg));

        match (self.at, true_place) {
            (Some(at_m), Some(TruePlace { at_m: true_m, .. })) => {
                context.note(format!(
                    "its true place is at {:.0}, {:.0}; give no position to have it there",
                    true_m.x, true_m.y
                ));
                at_m
            }
            (Some(at_m), None) => at_m,
            (None, Some(TruePlace { at_m, to_world })) => {
                let scale = to_world.determinant().abs().sqrt();
                let remainder_m = at_m - at_m.round();
                town.tracing.transform(1.0, |point| {
                    (to_world * point.as_dvec2() + remainder_m).as_vec2()
                });
                context.note("it was put in its true place on the height map");
                if (scale - 1.0).abs() > NOTABLE_SCALE {
                    context.note(format!(
                        "the world is {scale:.2} times its true size, and so is the town"
                    ));
                }
                at_m.round().as_vec2()
            }
            (None, None) => {
                let why = if is_on_earth && town.origin_deg.is_some() {
                    ", since its true place is off the height map"
                } else {
                    ""
                };
                context.note(format!("it was put in the middle of the world{why}"));
                middle_m
            }
        }
    }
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
        let at_m = self.place(&mut read, context);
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

        context.report_created(Created::Town(town.id.clone()));
        found(town, context)
    }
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
