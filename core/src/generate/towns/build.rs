//! Builds on the plans: gives each lot a style and a resource, and writes the instances and the layout.

use super::lots::Lot;
use super::{Plan, Site};
use crate::error::{Error, Result};
use crate::generate::heading_towards;
use crate::geometry::{Grid, HeightField, Key, lerp, smoothstep};
use crate::project::{Project, Style};
use crate::weave::Value;
use crate::world::layout::{self, Layout, Resource};
use crate::world::{Batch, BatchHeader, Category, Placement};
use glam::{Vec2, Vec3};
use rayon::prelude::*;
use std::sync::Arc;

const BUILDING_PROPERTIES: [&str; 8] =
    ["Width", "Depth", "Storeys", "Footing", "StepsHeight", "Resource", "JoinedLeft", "JoinedRight"];
/// How far paving lies above the ground. A square's covers the ends of the streets that enter it.
const STREET_LIFT_M: f32 = 0.14;
const PLAZA_LIFT_M: f32 = 0.2;
/// How far builders go for their material.
const HAUL_M: f32 = 45.0;

pub fn build<'a>(
    settled: &[(&'a Site, &'a Plan)],
    project: &Project,
    styles: &[Style],
    resources: &Grid<[u8; 3]>,
    ground: &HeightField,
    layout: &mut Layout,
    batches: &mut Vec<Arc<Batch>>,
) -> Result<()> {
    let build_town = |&(site, plan): &(&'a Site, &'a Plan)| {
        let community =
            project.community(site.community).ok_or_else(|| Error::invalid(site.plot.id(), "has no community"))?;
        let unknown = || Error::invalid(&community.nation.name, format!("its style `{}` is unknown", community.style));
        let style = styles.iter().find(|style| style.name == community.style).ok_or_else(unknown)?;
        let header = BatchHeader {
            community: community.nation.id(),
            town: site.plot.id(),
            style: style.name.clone(),
            ..BatchHeader::default()
        };
        let builder = Builder { plan, style, resources, ground, header };
        let (town, batches) = builder.town();
        Ok((builder, town, batches))
    };
    let standing = settled.par_iter().filter(|(_, plan)| !plan.streets.is_empty() && !plan.lots.is_empty());
    for (builder, mut town, town_batches) in standing.map(build_town).collect::<Result<Vec<_>>>()? {
        let name = |attempt: u64| builder.style.town_name(builder.plan.key.with(attempt));
        let is_new = |name: &String| layout.towns.iter().all(|other| other.name != *name);
        town.name = (0..50).map(name).find(is_new).unwrap_or_else(|| format!("{} {}", name(0), town.id));
        let wall = |points: &Vec<Vec2>| layout::Wall {
            generator: "TownWall".into(),
            town: Some(town.id.clone()),
            points: builder.on_ground(points, 0.0),
        };
        layout.walls.extend(builder.plan.walls.iter().map(wall));
        layout.towns.push(town);
        batches.extend(town_batches.into_iter().map(Arc::new));
    }
    Ok(())
}

struct Builder<'a> {
    plan: &'a Plan,
    style: &'a Style,
    resources: &'a Grid<[u8; 3]>,
    ground: &'a HeightField,
    header: BatchHeader,
}

fn to_mm(metres: f32) -> f32 {
    (metres * 1000.0).round() / 1000.0
}

fn outline(corners: [Vec2; 4]) -> Vec<[f32; 2]> {
    corners.map(|corner| corner.map(to_mm).into()).into()
}

impl Builder<'_> {
    fn town(&self) -> (layout::Town, Vec<Batch>) {
        let (plan, plaza) = (self.plan, &self.plan.plaza);
        let (mut buildings, mut houses, mut halls) = (Vec::new(), Vec::new(), Vec::new());
        for lot in &plan.lots {
            let resource = self.resource_near(lot.footprint.centre, lot.key);
            buildings.push(self.building(lot, resource));
            if lot.is_hall { &mut halls } else { &mut houses }.push(self.placement(lot, resource));
        }
        let across = [-0.5, -0.3, -0.1, 0.1, 0.3, 0.5].map(|share| plaza.point(Vec2::Y * share * plaza.size.y));
        let streets =
            plan.streets.iter().map(|street| self.along(&street.points, street.key, &[street.width_m, STREET_LIFT_M]));
        let paving: Vec<_> = streets.chain([self.along(&across, plan.key, &[plaza.size.x, PLAZA_LIFT_M])]).collect();
        let walls: Vec<_> = plan.walls.iter().map(|points| self.along(points, plan.key, &[])).collect();
        let well = Placement {
            position: self.ground.point_at(plaza.centre),
            heading: heading_towards(plaza.facing),
            seed: plan.key.0 as u16,
            values: Vec::new(),
        };

        let batch = |generator: &str, category, properties: &[&str], placements: &[Placement]| {
            Batch::pack(
                BatchHeader { generator: generator.into(), category, ..self.header.clone() },
                properties,
                placements,
            )
        };
        let batches = [
            batch(&self.style.generator("House"), Category::Buildings, &BUILDING_PROPERTIES, &houses),
            batch(&self.style.generator("Hall"), Category::Buildings, &BUILDING_PROPERTIES, &halls),
            batch("Street", Category::Streets, &["PolyLine", "Width", "Lift"], &paving),
            batch("TownWall", Category::Props, &["PolyLine"], &walls),
            batch("Well", Category::Props, &[], &[well]),
        ];
        let street = |street: &super::Street| layout::Street {
            kind: street.kind,
            width_m: street.width_m,
            points: self.on_ground(&street.points, STREET_LIFT_M),
        };
        let town = layout::Town {
            id: self.header.town.clone(),
            name: String::new(),
            community: self.header.community.clone(),
            capital: plan.plot.is_capital,
            centre: self.on_ground(&[plaza.centre], PLAZA_LIFT_M)[0],
            radius_m: plan.plot.radius_m,
            streets: plan.streets.iter().map(street).collect(),
            plazas: vec![layout::Plaza { outline: outline(plaza.corners()) }],
            buildings,
        };
        (town, batches.into_iter().flatten().collect())
    }

    fn on_ground(&self, points: &[Vec2], lift_m: f32) -> Vec<[f32; 3]> {
        points.iter().map(|&point| (self.ground.point_at(point) + Vec3::Y * lift_m).map(to_mm).into()).collect()
    }

    /// An instance whose first value is a line on the ground.
    fn along(&self, points: &[Vec2], key: Key, numbers: &[f32]) -> Placement {
        let position = self.ground.point_at(points[0]);
        let line = Value::Points(points.iter().map(|&point| self.ground.point_at(point) - position).collect());
        let values = std::iter::once(line).chain(numbers.iter().copied().map(Value::Number)).collect();
        Placement { position, heading: 0.0, seed: key.0 as u16, values }
    }

    /// What is most plentiful nearby, the more lasting material winning a tie. With nothing near, people use timber.
    fn resource_near(&self, at_m: Vec2, key: Key) -> Resource {
        const WORTH: [f32; 3] = [1.0, 1.5, 1.3];
        let around = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
        let samples = around.map(|way| self.resources.channels((at_m + way * HAUL_M) / self.ground.size_m));
        let appeal = |resource: &Resource| {
            let density = samples.iter().map(|sample| sample[*resource as usize]).sum::<f32>() / around.len() as f32;
            let habit = if *resource == Resource::Wood { 0.25 } else { 0.0 };
            (density * WORTH[*resource as usize]).max(habit) * key.label(resource.name()).between(0.88, 1.12)
        };
        Resource::ALL.into_iter().max_by(|a, b| appeal(a).total_cmp(&appeal(b))).unwrap_or(Resource::Wood)
    }

    fn placement(&self, lot: &Lot, resource: Resource) -> Placement {
        let (footprint, [at_edge, in_middle]) = (&lot.footprint, self.style.storeys);
        let standing = smoothstep(0.95, 0.15, self.plan.outwardness(footprint.centre))
            * smoothstep(30.0, 200.0, self.plan.plot.radius_m);
        let storeys = match lot.is_hall {
            true => (footprint.size.x / 4.0).round(),
            false => {
                (lerp(at_edge, in_middle, standing) + lot.key.label("storeys").between(-0.55, 0.55)).round().max(1.0)
            }
        };
        let [left, right] = self.plan.party_walls(lot).map(f32::from);
        let values = [
            footprint.size.x,
            footprint.size.y,
            storeys,
            lot.footing_m,
            lot.steps_m,
            f32::from(resource as u8),
            left,
            right,
        ];
        Placement {
            position: Vec3::new(footprint.centre.x, lot.floor_m, footprint.centre.y),
            heading: heading_towards(footprint.facing),
            seed: lot.key.0 as u16,
            values: values.map(Value::Number).into(),
        }
    }

    fn building(&self, lot: &Lot, resource: Resource) -> layout::Building {
        let footprint = &lot.footprint;
        let door = footprint.point(Vec2::Y * footprint.size.y / 2.0);
        layout::Building {
            id: format!("{}-{:.0}-{:.0}", self.header.town, footprint.centre.x, footprint.centre.y),
            function: if lot.is_hall { "hall" } else { "house" }.into(),
            style: self.style.name.clone(),
            resource,
            footprint: outline(footprint.corners()),
            door: [door.x, lot.floor_m, door.y].map(to_mm),
            facing: footprint.facing.map(to_mm).into(),
        }
    }
}
