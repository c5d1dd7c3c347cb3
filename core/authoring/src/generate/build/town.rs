//! Creates the mesh instances and the layout entry of one town from its plan, including its fields
//! and whatever the designer placed in it by hand.

use super::area::{AreaBuilder, InstanceSchema};
use super::inputs::BuildInputs;
use super::placement::{rounded, rounded_outline, standing};
use super::streets::{self, SQUARE_LIFT_M};
use super::{lots, pieces, walls, waterside};
use crate::generate::infrastructure::CropField;
use crate::generate::towns::PlannedTown;
use glam::Vec3;
use std::mem;
use worldloom_runtime::world::Category;
use worldloom_runtime::world::layout::{self, Rank};

/// The number of buildings from which a settlement ranks as a village, and as a town.
const MIN_VILLAGE_BUILDINGS: usize = 35;
const MIN_TOWN_BUILDINGS: usize = 140;

/// The category and the property names of a crop field's instance.
const FIELD: InstanceSchema = InstanceSchema {
    category: Category::Streets,
    properties: &["Width", "Length", "Crop"],
};

pub fn build<'a>(
    inputs: &'a BuildInputs<'a>,
    town: &'a PlannedTown,
    fields: &[CropField],
) -> AreaBuilder<'a> {
    let mut area = AreaBuilder::new(inputs, Some(town));
    let plan = &town.plan;

    lots::build_lots(&mut area, town);
    pieces::build_pieces(&mut area);

    let mut streets = Vec::new();
    for street in &plan.streets {
        streets.extend(streets::build_street(&mut area, street));
    }
    if let Some(jetty) = &plan.jetty {
        waterside::build_jetty(&mut area, jetty, SQUARE_LIFT_M);
    }
    for square in &plan.squares {
        streets::build_square(&mut area, square);
    }

    build_props(&mut area, town);
    walls::build_town_walls(&mut area, plan);
    for field in fields {
        build_field(&mut area, field);
    }
    walls::build_drawn_walls(&mut area);

    add_to_layout(&mut area, town, streets);
    area
}

/// Builds a town's props. The community's monument replaces the well, if the project has the
/// monument's generator.
fn build_props(area: &mut AreaBuilder, town: &PlannedTown) {
    let inputs = area.inputs;
    let community = inputs.project.community(town.site.community);
    let monument = community
        .and_then(|community| community.growth.monument.as_ref())
        .filter(|monument| inputs.sources.generators.contains(monument));

    for prop in &town.plan.props {
        let generator = match monument {
            Some(monument) if prop.generator == "Well" => monument,
            _ => &prop.generator,
        };
        pieces::build_prop(area, &prop.id, generator, prop.at_m, prop.facing);
    }
}

fn build_field(area: &mut AreaBuilder, field: &CropField) {
    let CropField { outline, crop, key } = *field;
    let position = area.ground.point_at(outline.centre);
    let property_values = [outline.size.x, outline.size.y, f32::from(crop as u8)];
    let placement = standing(position, outline.facing, key, &property_values);
    area.add("Field", FIELD, placement);

    area.layout.fields.push(layout::Field {
        town: area.town_id().unwrap_or_default(),
        crop,
        outline: rounded_outline(&outline),
    });
}

/// Adds the town's own entry to the layout, and moves the area's buildings into it.
fn add_to_layout(area: &mut AreaBuilder, town: &PlannedTown, streets: Vec<layout::Street>) {
    let plan = &town.plan;
    let buildings = mem::take(&mut area.layout.buildings);
    let plazas = plan.squares.iter().map(|square| layout::Plaza {
        outline: rounded_outline(square),
    });

    area.layout.towns.push(layout::Town {
        id: town.id().into(),
        name: town.name.clone(),
        community: town.site.community,
        capital: town.is_capital,
        rank: rank(town, buildings.len()),
        centre: rounded(area.ground.point_at(plan.centre_m) + Vec3::Y * SQUARE_LIFT_M),
        radius_m: plan.radius_m,
        streets,
        plazas: plazas.collect(),
        buildings,
    });
}

fn rank(town: &PlannedTown, buildings: usize) -> Rank {
    if town.is_capital {
        Rank::Capital
    } else if buildings >= MIN_TOWN_BUILDINGS {
        Rank::Town
    } else if buildings >= MIN_VILLAGE_BUILDINGS {
        Rank::Village
    } else {
        Rank::Hamlet
    }
}
