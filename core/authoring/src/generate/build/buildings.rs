//! Adds one building to the world from its design: chooses its material, stands it on the ground,
//! and records it both as a mesh generator's instance and in the layout data for game logic.

use super::area::{AreaBuilder, InstanceSchema};
use super::drawn_footprint::DrawnFootprint;
use super::placement::{rounded, rounded_flat, rounded_outline, standing};
use super::ruin::{RUIN, share_of_ruin};
use super::traced_lots::ROOF_SHAPE;
use crate::generate::compass::CROSS;
use crate::generate::library::{BUILDING_PROPERTIES, ROOMS_FOR, ROOMS_SEED};
use crate::generate::towns::Foundation;
use crate::import::maps::RoofShape;
use crate::project::Style;
use glam::{Vec2, Vec3};
use std::ops::Range;
use worldloom_runtime::GameData;
use worldloom_runtime::catalogue::Table;
use worldloom_runtime::geometry::{Key, OrientedRect};
use worldloom_runtime::weave::Value;
use worldloom_runtime::world::Category;
use worldloom_runtime::world::layout;

/// The properties that each instance passes to its building generator.
const BUILDING: InstanceSchema = InstanceSchema {
    category: Category::Buildings,
    properties: BUILDING_PROPERTIES,
};

/// The property that a blueprint needs, to take the heights of its storeys.
pub const FLOORS: &str = "Floors";

/// A building that would have to be raised by more than this stays closed, unless a switch opens it.
const MAX_UNASKED_PLINTH_M: f32 = 2.5;
/// The tag of a blueprint that lifts each of its floors clear of the ground by itself.
const OWN_FLOORS_TAG: &str = "own-floors";

/// The distance from a building at which the resources are sampled.
const RESOURCE_RADIUS_M: f32 = 45.0;
/// Each building scales each score by a random factor in this range, so that materials mix where
/// the scores are close.
const SCORE_JITTER: Range<f32> = 0.88..1.12;

/// Everything that has been decided about a building, by its lot or by the designer.
pub struct BuildingDesign<'a> {
    pub id: &'a str,
    /// The id that seeds its random choices.
    pub look_id: &'a str,
    pub footprint: OrientedRect,
    /// What it is for, such as a house or an inn.
    pub function: &'a str,
    /// The name of the generator class that gives the building its shape.
    pub blueprint: &'a str,
    pub style: &'a Style,
    /// The building's material. If the catalogue lacks it, the nearby resources decide.
    pub resource: Option<&'a str>,
    pub storeys: f32,
    /// Whether a neighbour stands against each side wall.
    pub is_joined_left: bool,
    pub is_joined_right: bool,
    pub district: Option<&'a str>,
    /// Its outline, within `footprint`.
    pub drawn: Option<DrawnFootprint>,
    /// The height of each storey, or none for its style's.
    pub floors_m: &'a [f32],
    /// In percent. With `None`, its surroundings decide.
    pub ruin: Option<f32>,
    pub name: Option<&'a str>,
    /// With `None`, its style decides.
    pub roof: Option<RoofShape>,
}

impl<'a> BuildingDesign<'a> {
    /// Returns the design of a detached rectangle, which its surroundings decide the rest of.
    pub fn detached(
        id: &'a str,
        footprint: OrientedRect,
        function: &'a str,
        blueprint: &'a str,
        style: &'a Style,
    ) -> Self {
        Self {
            id,
            look_id: id,
            footprint,
            function,
            blueprint,
            style,
            resource: None,
            storeys: 1.0,
            is_joined_left: false,
            is_joined_right: false,
            district: None,
            drawn: None,
            floors_m: &[],
            ruin: None,
            name: None,
            roof: None,
        }
    }
}

pub fn build_building(area: &mut AreaBuilder, design: &BuildingDesign<'_>) {
    let BuildingDesign {
        footprint, style, ..
    } = *design;
    let key = Key::default().label(design.look_id);
    let catalogue = area.inputs.catalogue();
    let resource = design
        .resource
        .and_then(|name| catalogue.index_of(Table::Resources, name))
        .unwrap_or_else(|| choose_resource(area, footprint.centre, style, key));
    let door_m = design
        .drawn
        .as_ref()
        .map_or(footprint.front(), |drawn| drawn.front.middle());
    let generator = style.generator(design.blueprint);
    let ruin = ruin_of(area, design, &generator, key);
    let mut foundation =
        Foundation::with_door(&footprint, door_m, |at_m| area.ground.height_at(at_m));
    let mut rooms = rooms_of(area, design, &generator).filter(|_| ruin.is_none());
    if let Some(Rooms { is_switched, .. }) = rooms {
        let raised = raised_clear(area, design, foundation);
        if is_switched || raised.floor_m - foundation.floor_m <= MAX_UNASKED_PLINTH_M {
            foundation = raised;
        } else {
            rooms = None;
        }
    }
    let on_floor = |at_m: Vec2| Vec3::new(at_m.x, foundation.floor_m, at_m.y);

    // These are in the order of `BUILDING_PROPERTIES`. The resource is passed as its index.
    let numbers = [
        footprint.size.x,
        footprint.size.y,
        design.storeys,
        foundation.footing_m,
        foundation.steps_m,
        resource as f32,
        f32::from(design.is_joined_left),
        f32::from(design.is_joined_right),
    ];
    let placement = standing(on_floor(footprint.centre), footprint.facing, key, &numbers);
    area.add_in_style(
        &generator,
        &style.name,
        BUILDING,
        placement,
        extra_values(design, ruin, rooms),
    );

    let mut rings = match &design.drawn {
        Some(drawn) => Vec::from_iter(drawn.outline.rings.iter().map(|ring| {
            // A rectangle's corners run the other way from a polygon's.
            ring.iter()
                .rev()
                .map(|corner| rounded_flat(corner.at))
                .collect()
        })),
        None => vec![rounded_outline(&footprint)],
    };
    area.layout.buildings.push(layout::Building {
        id: design.id.into(),
        function: design.function.into(),
        name: design.name.map(str::to_owned),
        blueprint: design.blueprint.into(),
        storeys: design.storeys as u8,
        style: style.name.clone(),
        resource: catalogue.resources[resource].name.clone(),
        district: design.district.map(str::to_owned),
        footprint: rings.remove(0),
        courtyards: rings,
        door: rounded(on_floor(door_m)),
        facing: rounded_flat(footprint.facing),
        ruin,
        enterable: rooms.is_some(),
        data: GameData::default(),
    });
}

/// What decides the inside of an enterable building.
#[derive(Clone, Copy)]
struct Rooms {
    /// An index into the functions of its style's rooms.
    function: usize,
    roll: u16,
    /// Whether the designer opened it, and not its style.
    is_switched: bool,
}

/// Returns `None` for a building that is not enterable.
fn rooms_of(area: &AreaBuilder, design: &BuildingDesign<'_>, generator: &str) -> Option<Rooms> {
    let interiors = &area.inputs.project.gameplay.interiors;
    let style = design.style;
    let function = style.rooms_function(design.function, design.blueprint)?;
    let switch = interiors.is_enterable(design.id, area.town_id().as_deref(), design.district);
    let is_usual = style
        .enterable_functions
        .iter()
        .any(|listed| listed == function);
    if !switch.unwrap_or(is_usual) || !area.inputs.sources.can_enter(generator) {
        return None;
    }
    Some(Rooms {
        function: style.rooms.function_named(function)?,
        roll: interiors.choice_of(design.id).roll,
        is_switched: switch.is_some(),
    })
}

/// Returns the foundation that a building needs to be walked in.
fn raised_clear(
    area: &AreaBuilder,
    design: &BuildingDesign<'_>,
    foundation: Foundation,
) -> Foundation {
    if area
        .inputs
        .sources
        .has_tag(design.blueprint, OWN_FLOORS_TAG)
    {
        return foundation;
    }
    let height_m = |at_m| area.ground.height_at(at_m);
    let is_inside = |at_m| {
        design
            .drawn
            .as_ref()
            .is_none_or(|drawn| drawn.outline.contains(at_m))
    };
    foundation.raised_clear(&design.footprint, is_inside, height_m)
}

/// Returns how far a building has fallen, up to 1, or `None` if it is whole.
fn ruin_of(
    area: &AreaBuilder,
    design: &BuildingDesign<'_>,
    generator: &str,
    key: Key,
) -> Option<f32> {
    let percent = match design.ruin {
        Some(own) => own,
        None => (100.0 * share_of_ruin(area.ruin_at(design.footprint.centre), key)).round(),
    };
    (percent > 0.0 && area.inputs.sources.can_set(generator, RUIN)).then_some(percent / 100.0)
}

/// Returns the properties that only some buildings set.
fn extra_values(
    design: &BuildingDesign<'_>,
    ruin: Option<f32>,
    rooms: Option<Rooms>,
) -> Vec<(&'static str, Value)> {
    let mut values = Vec::new();
    if let Some(drawn) = &design.drawn {
        values.extend(drawn.values(&design.footprint));
    }
    if !design.floors_m.is_empty() {
        // A `Floor` record has one field, and a number fills all of its entry.
        values.push((
            FLOORS,
            Value::Points(
                design
                    .floors_m
                    .iter()
                    .map(|&rise_m| Vec3::splat(rise_m))
                    .collect(),
            ),
        ));
    }
    values.extend(
        design
            .roof
            .map(|roof| (ROOF_SHAPE, Value::Number(f32::from(roof as u8)))),
    );
    values.extend(ruin.map(|ruin| (RUIN, Value::Number(ruin))));
    if let Some(Rooms { function, roll, .. }) = rooms {
        values.push((ROOMS_FOR, Value::Number(function as f32)));
        values.extend((roll > 0).then_some((ROOMS_SEED, Value::Number(roll.into()))));
    }
    values
}

/// Returns the index of the resource that is most plentiful nearby, weighted by the style's
/// preferences.
fn choose_resource(area: &AreaBuilder, at_m: Vec2, style: &Style, key: Key) -> usize {
    let resources = &area.inputs.catalogue().resources;
    let fractions = CROSS.map(|step| (at_m + step * RESOURCE_RADIUS_M) / area.ground.size_m);

    let mut best = 0;
    let mut best_score = 0.0;
    for (index, (resource, plane)) in resources
        .iter()
        .zip(&area.inputs.resources.coarse)
        .enumerate()
    {
        let total: f32 = fractions
            .iter()
            .map(|&fraction| plane.unit_at(fraction))
            .sum();
        let density = total / fractions.len() as f32;
        let jitter = key
            .label(&resource.name)
            .between(SCORE_JITTER.start, SCORE_JITTER.end);
        let score = (density * resource.favour).max(resource.fallback)
            * style.weight_of(&resource.name)
            * jitter;

        // With nothing near and no fallback, the style's first resource is used.
        let is_first_allowed = style.weight_of(&resources[best].name) == 0.0;
        if score > best_score || is_first_allowed {
            best = index;
            best_score = score;
        }
    }
    best
}
