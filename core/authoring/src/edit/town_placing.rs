//! Decides where an imported town goes.

use super::context::{Context, world_not_ready};
use super::town_import::ImportTown;
use crate::generate::reserved_radius_m;
use crate::import::maps::{TracedTown, Tracing, offset_m};
use crate::project::{PlacedTracing, Project, TownOverride};
use glam::{DMat2, DVec2, Vec2};
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::HeightField;
use worldloom_runtime::world::layout::flat;

/// A height map's georeference is inverted in this many of Newton's steps, over this distance.
const NEWTON_STEPS: usize = 6;
const PROBE_M: f64 = 50.0;
/// A world that is off its true scale by more than this gets a note.
const NOTABLE_SCALE: f64 = 0.02;

/// Level ground is sought at this many places each way, under about this many of the buildings.
const PLACES: usize = 33;
const PROBES: usize = 150;
/// What a building counts for on ground that is dry but not level.
const STEEP_WORTH: f32 = 0.3;
/// A place in a corner of the world is worth this much less than one in its middle.
const REMOTENESS_COST: f32 = 0.05;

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

/// Returns where a town's centre goes, and fits its tracing to a georeferenced map.
pub fn place(edit: &ImportTown, town: &mut TracedTown, context: &mut Context<'_>) -> Result<Vec2> {
    let project = &context.project;
    let is_on_earth = project
        .height_map
        .as_ref()
        .is_some_and(|map| map.degrees_at(DVec2::ZERO).is_some());
    let true_place = town
        .origin_deg
        .and_then(|origin_deg| TruePlace::find(project, origin_deg));

    Ok(match (edit.at, true_place) {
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
            let at_m = most_level_place_m(edit, &town.tracing, context)?;
            context.note(format!(
                "it was put on the most level free ground, at {}, {}{why}",
                at_m.x, at_m.y
            ));
            at_m
        }
    })
}

/// Returns a town that an imported one would overlap, and that cannot give way to it.
fn town_in_the_way<'a>(
    id: &str,
    centre_m: Vec2,
    radius_m: f32,
    project: &'a Project,
    ground: &HeightField,
) -> Option<&'a TownOverride> {
    let mut others = project
        .overrides
        .towns
        .iter()
        .filter(|other| other.id != id);
    others.find(|other| {
        let circle = match (&other.frozen, &other.traced) {
            (Some(frozen), _) => Some((frozen.plan.centre_m, frozen.plan.radius_m)),
            (None, Some(placed)) => other.centre_m(ground.size_m).zip(Some(placed.radius_m())),
            (None, None) => None,
        };
        circle.is_some_and(|(other_m, other_radius_m)| {
            centre_m.distance(other_m)
                < reserved_radius_m(radius_m, ground) + reserved_radius_m(other_radius_m, ground)
        })
    })
}

/// Fails if an imported town would overlap another one, or a frozen town. It would not be built,
/// and yet would flood the other with its water.
pub fn require_room(town: &TownOverride, context: &mut Context<'_>) -> Result<()> {
    let (Some(placed), Some(centre_m)) = (&town.traced, town.centre_m(context.project.size_m()))
    else {
        return Ok(());
    };
    let generated = context.generated()?.ok_or_else(world_not_ready)?;
    let ground = &generated.land.field;
    let Some(other) = town_in_the_way(
        &town.id,
        centre_m,
        placed.radius_m(),
        &context.project,
        ground,
    ) else {
        return Ok(());
    };
    let name = other
        .name
        .as_ref()
        .or(other.frozen.as_ref().map(|frozen| &frozen.name));
    let name = name.unwrap_or(&other.id);
    Err(Error::invalid(
        "at",
        format!("the town's circle would overlap that of {name}, which is imported or frozen"),
    ))
}

fn most_level_place_m(
    edit: &ImportTown,
    tracing: &Tracing,
    context: &mut Context<'_>,
) -> Result<Vec2> {
    let generated = context.generated()?.ok_or_else(world_not_ready)?;
    let (land, towns) = (&generated.land, &generated.world.parts.layout.towns);
    let placed = PlacedTracing {
        tracing: tracing.clone().into(),
        turn_degrees: edit.turn.unwrap_or(PlacedTracing::TURN.default),
        scale: edit.scale.unwrap_or(PlacedTracing::SCALE.default),
    };
    let buildings = placed.in_world(Vec2::ZERO).buildings;
    let some = buildings.iter().step_by(buildings.len() / PROBES + 1);
    let offsets_m = Vec::from_iter(some.map(|building| building.rings[0][0]));

    let worth_of_ground = |at_m: Vec2| {
        let is_taken = || {
            towns
                .iter()
                .any(|town| flat(town.centre).distance(at_m) < town.radius_m)
        };
        if !land.field.contains(at_m) || !land.is_dry(at_m) || is_taken() {
            return 0.0;
        }
        land.flatness(at_m).max(STEEP_WORTH)
    };
    let radius_m = placed.radius_m();
    let mut best = (land.field.size_m / 2.0, f32::MIN);
    for index in 0..PLACES * PLACES {
        let place =
            (Vec2::new((index % PLACES) as f32, (index / PLACES) as f32) + 0.5) / PLACES as f32;
        let centre_m = (place * land.field.size_m).round();
        let total: f32 = offsets_m
            .iter()
            .map(|&offset_m| worth_of_ground(centre_m + offset_m))
            .sum();
        let worth =
            total / offsets_m.len() as f32 - REMOTENESS_COST * (place - 0.5).abs().element_sum();
        if worth > best.1
            && town_in_the_way("", centre_m, radius_m, &context.project, &land.field).is_none()
        {
            best = (centre_m, worth);
        }
    }
    Ok(best.0)
}
