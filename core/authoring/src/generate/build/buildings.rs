//! Adds one building to the world from its design: chooses its material, stands it on the ground,
//! and records it both as a mesh generator's instance and in the layout data for game logic.

use super::area::{AreaBuilder, InstanceSchema};
use super::placement::{rounded, rounded_flat, rounded_outline, standing};
use crate::generate::compass::CROSS;
use crate::generate::library::BUILDING_PROPERTIES;
use crate::generate::towns::Foundation;
use crate::project::Style;
use glam::{Vec2, Vec3};
use std::ops::Range;
use worldloom_runtime::geometry::{Key, OrientedRect};
use worldloom_runtime::world::Category;
use worldloom_runtime::world::layout::{self, Resource};

/// The properties that each instance passes to its building generator.
const BUILDING: InstanceSchema = InstanceSchema {
    category: Category::Buildings,
    properties: BUILDING_PROPERTIES,
};

/// The distance from a building at which the resources are sampled.
const RESOURCE_RADIUS_M: f32 = 45.0;
/// The scores of wood, iron and stone at full density. The highest score picks the material.
const FULL_SCORE: [f32; 3] = [1.0, 1.5, 1.3];
/// The minimum scores of wood, iron and stone. They make wood the default.
const MIN_SCORE: [f32; 3] = [0.25, 0.01, 0.02];
/// Each building scales each score by a random factor in this range, so that materials mix where
/// the scores are close.
const SCORE_JITTER: Range<f32> = 0.88..1.12;

/// Everything that has been decided about a building, by its lot or by the designer.
pub struct BuildingDesign<'a> {
    pub id: &'a str,
    pub footprint: OrientedRect,
    /// What it is for, such as a house or an inn.
    pub function: &'a str,
    /// The name of the generator class that gives the building its shape.
    pub blueprint: &'a str,
    pub style: &'a Style,
    /// The building's material, or `None` to choose one from the nearby resources.
    pub resource: Option<Resource>,
    pub storeys: f32,
    /// Whether a neighbour stands against each side wall.
    pub is_joined_left: bool,
    pub is_joined_right: bool,
}

pub fn build_building(area: &mut AreaBuilder, design: &BuildingDesign<'_>) {
    let BuildingDesign {
        footprint, style, ..
    } = *design;
    let key = Key::default().label(design.id);
    let resource = design
        .resource
        .unwrap_or_else(|| choose_resource(area, footprint.centre, style, key));
    let foundation = Foundation::of(&footprint, |at_m| area.ground.height_at(at_m));
    let on_floor = |at_m: Vec2| Vec3::new(at_m.x, foundation.floor_m, at_m.y);

    // These are in the order of `BUILDING_PROPERTIES`. The resource is passed as its index.
    let numbers = [
        footprint.size.x,
        footprint.size.y,
        design.storeys,
        foundation.footing_m,
        foundation.steps_m,
        f32::from(resource as u8),
        f32::from(design.is_joined_left),
        f32::from(design.is_joined_right),
    ];
    let placement = standing(on_floor(footprint.centre), footprint.facing, key, &numbers);
    let generator = style.generator(design.blueprint);
    area.add_in_style(&generator, &style.name, BUILDING, placement);

    area.layout.buildings.push(layout::Building {
        id: design.id.into(),
        function: design.function.into(),
        blueprint: design.blueprint.into(),
        storeys: design.storeys as u8,
        style: style.name.clone(),
        resource,
        footprint: rounded_outline(&footprint),
        door: rounded(on_floor(footprint.front())),
        facing: rounded_flat(footprint.facing),
    });
}

/// Returns the resource that is most plentiful nearby, weighted by the style's preferences.
fn choose_resource(area: &AreaBuilder, at_m: Vec2, style: &Style, key: Key) -> Resource {
    let samples = CROSS.map(|step| {
        let fraction = (at_m + step * RESOURCE_RADIUS_M) / area.ground.size_m;
        area.inputs.resources.channels(fraction)
    });
    let score = |resource: Resource| {
        let index = resource as usize;
        let total: f32 = samples.iter().map(|densities| densities[index]).sum();
        let density = total / samples.len() as f32;
        (density * FULL_SCORE[index]).max(MIN_SCORE[index])
            * style.resource_weights[index]
            * key
                .label(resource.name())
                .between(SCORE_JITTER.start, SCORE_JITTER.end)
    };

    Resource::ALL
        .into_iter()
        .max_by(|&a, &b| score(a).total_cmp(&score(b)))
        .unwrap_or(Resource::Wood)
}
