//! Creates the mesh instances and the layout entry of one town from its plan, including its fields
//! and whatever the designer placed in it by hand.

use super::area::{AreaBuilder, InstanceSchema};
use super::doorways::Doorways;
use super::inputs::BuildInputs;
use super::placement::{outline_within, rounded, rounded_corners, standing};
use super::streets::{self, LEVEL_LIFT_M, SQUARE_LIFT_M};
use super::{fields, lots, pieces, walls, waterside};
use crate::generate::infrastructure::CropField;
use crate::generate::land::Land;
use crate::generate::shapes::{Area, Caps, circle, closed, inner_point, simplified, stroke};
use crate::generate::towns::PlannedTown;
use crate::project::{TownPlan, Yard};
use glam::{Vec2, Vec3};
use std::mem;
use worldloom_runtime::catalogue::{DistrictKind, Place};
use worldloom_runtime::geometry::{Key, polyline};
use worldloom_runtime::world::Category;
use worldloom_runtime::world::layout::{self, Rank};

/// The number of buildings from which a settlement ranks as a village, and as a town.
const MIN_VILLAGE_BUILDINGS: usize = 20;
/// A town of rings has more houses on the same ground.
const MIN_RINGS_VILLAGE_BUILDINGS: usize = 35;
const MIN_TOWN_BUILDINGS: usize = 140;

/// At this percentage of ruin, a town has lost all its stalls and lamps.
const FURNITURE_LOST_AT: f32 = 50.0;

/// A building with this tag puts out its own goods, so no clutter stands within this reach of it.
const WARES_TAG: &str = "wares";
const WARES_REACH_M: f32 = 1.0;
/// Clutter with this tag is out in the street, and so may stand before a shop.
const PASSING_TAG: &str = "passing";

/// A town of rings has a circle for its outline.
const CIRCLE_CORNERS: usize = 32;
const YARD: InstanceSchema = InstanceSchema {
    category: Category::Props,
    properties: DistrictKind::YARD_PROPERTIES,
};

pub fn build<'a>(
    inputs: &'a BuildInputs<'a>,
    town: &'a PlannedTown,
    crop_fields: &[CropField],
) -> AreaBuilder<'a> {
    let mut area = AreaBuilder::new(inputs, Some(town));
    let plan = &town.plan;

    lots::build_lots(&mut area, town);
    for quay in &plan.quays {
        waterside::build_quay(&mut area, quay);
    }
    for pier in &plan.piers {
        waterside::build_pier(&mut area, pier);
    }
    // After those, since a prop may stand on one.
    pieces::build_pieces(&mut area);

    let streets = streets::build_streets(&mut area, town);
    if let Some(jetty) = &plan.jetty {
        waterside::build_jetty(&mut area, jetty, SQUARE_LIFT_M);
    }
    for square in plan
        .squares
        .iter()
        .filter(|_| town.surfaces.paving.is_none())
    {
        streets::build_square(&mut area, square);
    }
    let yards = build_yards(&mut area, plan);
    build_props(&mut area, town);
    walls::build_town_walls(&mut area, plan);
    for field in crop_fields {
        fields::build_field(&mut area, field, town.id());
    }
    for fence in &plan.fences {
        if inputs.sources.generators.contains(&fence.generator) {
            walls::build_along_ground(&mut area, &fence.generator, &fence.points, Key::default());
        }
    }
    walls::build_drawn_walls(&mut area);

    add_to_layout(&mut area, town, streets, yards);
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

    let buildings = area.layout.buildings.iter();
    let shops = buildings.filter(|building| inputs.sources.has_tag(&building.blueprint, WARES_TAG));
    let shop_walls = Vec::from_iter(shops.map(|shop| closed(&layout::corners(&shop.footprint))));
    let doorways = Doorways::of(area);

    for prop in &town.plan.props {
        // The planner names a place. A town that was frozen in format 1 names a role.
        let role = match Place::ALL
            .into_iter()
            .find(|place| place.name() == prop.generator)
        {
            Some(place) => area.role_in(place, Key::default().label(&prop.id)),
            None => inputs.catalogue().role(&prop.generator),
        };
        let is_clutter =
            inputs.sources.generators.contains(&prop.generator) && !town.plan.is_of_rings();
        let Some(name) = role
            .map(|role| &role.name)
            .or(is_clutter.then_some(&prop.generator))
        else {
            continue;
        };
        let is_among_wares = shop_walls
            .iter()
            .any(|walls| polyline::distance_to(walls, prop.at_m) < WARES_REACH_M);
        let is_movable =
            !town.plan.is_of_rings() && role.is_none_or(|role| role.place == Place::Kerb);
        let far_end = pieces::far_end(area, name, prop.at_m, prop.facing);
        let blocks_a_door = [prop.at_m]
            .into_iter()
            .chain(far_end)
            .any(|at_m| doorways.contain(at_m));
        if is_movable
            && (is_among_wares || blocks_a_door)
            && !inputs.sources.has_tag(name, PASSING_TAG)
        {
            continue;
        }
        let is_on_square = role.is_some_and(|role| role.place == Place::Square);
        if is_lost_to_ruin(area, Key::default().label(&prop.id), prop.at_m) && !is_on_square {
            continue;
        }
        let mut position = area.ground.point_at(prop.at_m);
        if let Some(height_m) = prop.height_m {
            position.y = height_m + LEVEL_LIFT_M;
        }
        pieces::build_prop(
            area,
            &prop.id,
            monument.filter(|_| is_on_square).unwrap_or(name),
            position,
            prop.facing,
        );
    }
}

/// Nobody keeps a market, lights the lamps or tends a garden in a ruin.
fn is_lost_to_ruin(area: &AreaBuilder, key: Key, at_m: Vec2) -> bool {
    key.between(0.0, FURNITURE_LOST_AT) < area.ruin_at(at_m)
}

fn build_yards(area: &mut AreaBuilder, plan: &TownPlan) -> Vec<layout::Yard> {
    let mut yards = Vec::new();
    for Yard {
        generator,
        outline,
        room,
    } in &plan.yards
    {
        let key = Key::default().cell(room.centre.x as i32, room.centre.y as i32);
        if area.inputs.sources.generators.contains(generator)
            && !is_lost_to_ruin(area, key, room.centre)
        {
            let mut placement = standing(
                area.ground.point_at(room.centre),
                room.facing,
                key,
                &[room.size.x, room.size.y],
            );
            placement.values.insert(0, outline_within(room, outline));
            area.add(generator, YARD, placement);
            yards.push(layout::Yard {
                generator: generator.clone(),
                outline: rounded_corners(outline),
            });
        }
    }
    yards
}

/// Adds the town's own entry to the layout, and moves the area's buildings into it.
fn add_to_layout(
    area: &mut AreaBuilder,
    town: &PlannedTown,
    streets: Vec<layout::Street>,
    yards: Vec<layout::Yard>,
) {
    let plan = &town.plan;
    let buildings = mem::take(&mut area.layout.buildings);
    let plazas = plan.square_outlines().map(|square| layout::Plaza {
        outline: rounded_corners(&square),
    });
    let districts = dry_districts(plan, area.inputs.land);
    let outline = if plan.outline.is_empty() {
        circle(plan.centre_m, plan.radius_m, CIRCLE_CORNERS)
    } else {
        plan.outline.clone()
    };
    let is_built = |id: &&String| area.inputs.towns.iter().any(|other| other.id() == *id);

    area.layout.towns.push(layout::Town {
        id: town.id().into(),
        name: town.name.clone(),
        community: town.site.community,
        capital: town.is_capital,
        rank: rank(town, buildings.len()),
        centre: rounded(area.ground.point_at(plan.centre_m) + Vec3::Y * SQUARE_LIFT_M),
        radius_m: plan.radius_m,
        pattern: plan.pattern.clone(),
        outline: rounded_corners(&outline),
        districts,
        suburb_of: town.site.seniors.iter().find(is_built).cloned(),
        yards,
        streets,
        plazas: plazas.collect(),
        buildings,
    });
}

fn rank(town: &PlannedTown, buildings: usize) -> Rank {
    let min_village = if town.plan.is_of_rings() {
        MIN_RINGS_VILLAGE_BUILDINGS
    } else {
        MIN_VILLAGE_BUILDINGS
    };
    if town.is_capital {
        Rank::Capital
    } else if buildings >= MIN_TOWN_BUILDINGS {
        Rank::Town
    } else if buildings >= min_village {
        Rank::Village
    } else {
        Rank::Hamlet
    }
}

/// Returns a town's districts, less any open water that they or its outline were drawn over.
fn dry_districts(plan: &TownPlan, land: &Land) -> Vec<layout::District> {
    /// Gaps between streets up to twice this wide count as built on.
    const CLOSING_M: f32 = 45.0;

    let mut water = Area::default();
    let mut outlines = vec![&plan.outline];
    outlines.extend(plan.districts.iter().map(|district| &district.outline));
    let mut corners = outlines.iter().copied().flatten();
    if corners.any(|&corner| land.is_in_still_water(corner)) {
        let strokes = plan.streets.iter().flat_map(|street| {
            stroke(
                &simplified(&street.points, 2.0),
                CLOSING_M + street.width_m / 2.0,
                Caps::ROUND,
            )
        });
        let built = Area::of_all(strokes).grown(-CLOSING_M);
        for part in Area::of_all(outlines).without(&built).into_parts() {
            if land.is_in_still_water(inner_point(&part.outline())) {
                water = water.with(&part);
            }
        }
    }

    let mut districts = Vec::new();
    for district in &plan.districts {
        let outlines = if water.is_empty() {
            vec![district.outline.clone()]
        } else {
            Area::of(&district.outline)
                .without(&water)
                .without_slivers(2.0)
                .outlines()
                .collect()
        };
        districts.extend(outlines.iter().map(|outline| layout::District {
            kind: district.kind.clone(),
            name: district.name.clone(),
            outline: rounded_corners(outline),
        }));
    }
    districts
}
