//! Creates the mesh instances and the layout entry of one town from its plan, including its fields
//! and whatever the designer placed in it by hand.

use super::area::AreaBuilder;
use super::inputs::BuildInputs;
use super::placement::{rounded, rounded_outline};
use super::streets::{self, SQUARE_LIFT_M};
use super::{fields, lots, pieces, walls, waterside};
use crate::generate::infrastructure::CropField;
use crate::generate::towns::PlannedTown;
use glam::Vec3;
use std::mem;
use worldloom_runtime::catalogue::Place;
use worldloom_runtime::geometry::Key;
use worldloom_runtime::world::layout::{self, Rank};

/// The number of buildings from which a settlement ranks as a village, and as a town.
const MIN_VILLAGE_BUILDINGS: usize = 35;
const MIN_TOWN_BUILDINGS: usize = 140;

/// At this percentage of ruin, a town has lost all its stalls and lamps.
const FURNITURE_LOST_AT: f32 = 50.0;

pub fn build<'a>(
    inputs: &'a BuildInputs<'a>,
    town: &'a PlannedTown,
    crop_fields: &[CropField],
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
    for field in crop_fields {
        fields::build_field(&mut area, field);
    }
    walls::build_drawn_walls(&mut area);

    add_to_layout(&mut area, town, streets);
    area
}

/// Builds a town's props. The community's monument stands in the middle of the square, if the
/// project has the monument's generator.
fn build_props(area: &mut AreaBuilder, town: &PlannedTown) {
    let inputs = area.inputs;
    let community = inputs.project.community(town.site.community);
    let monument = community
        .and_then(|community| community.growth.monument.as_ref())
        .filter(|monument| inputs.sources.generators.contains(monument));

    for prop in &town.plan.props {
        // The planner names a place. A town that was frozen in format 1 names a role.
        let role = match Place::ALL
            .into_iter()
            .find(|place| place.name() == prop.generator)
        {
            Some(place) => area.role_in(place, Key::default().label(&prop.id)),
            None => inputs.catalogue().role(&prop.generator),
        };
        let Some(role) = role else { continue };
        // Nobody keeps a market or lights the lamps in a ruin.
        let is_lost = Key::default()
            .label(&prop.id)
            .between(0.0, FURNITURE_LOST_AT)
            < area.ruin_at(prop.at_m);
        if is_lost && role.place != Place::Square {
            continue;
        }
        let name = match monument {
            Some(monument) if role.place == Place::Square => monument,
            _ => &role.name,
        };
        pieces::build_prop(area, &prop.id, name, prop.at_m, prop.facing);
    }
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
