//! Builds on the plans and along the roads: writes the instances, and the layout that tells a game about them.

mod buildings;
mod names;
mod pieces;
mod ways;

pub use buildings::StyleMix;
pub use names::name_towns;
pub use pieces::unapplied_pieces;

use super::PlannedTown;
use super::fields::Field;
use super::roads::Network;
use crate::project::{Project, Style};
use glam::{Vec2, Vec3};
use std::collections::BTreeMap;
use std::sync::Arc;
use worldloom_runtime::geometry::{Grid, HeightField, Key, OrientedRect};
use worldloom_runtime::weave::Value;
use worldloom_runtime::world::CommunityId;
use worldloom_runtime::world::layout::{self, Layout, Rank};
use worldloom_runtime::world::{Batch, BatchHeader, Category, Placement};

/// How far paving lies above the ground. A square's covers the ends of the streets that enter it.
const PLAZA_LIFT_M: f32 = 0.24;
/// Outside the towns, a batch covers no more than this, so that its 16-bit positions stay exact.
const TILE_M: f32 = 2048.0;

/// All that building reads.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub project: &'a Project,
    pub styles: &'a [Style],
    pub generators: &'a [String],
    pub resources: &'a Grid<[u8; 3]>,
    pub owners: &'a Grid<u16>,
    pub ground: &'a HeightField,
    /// The pieces that can be built.
    pub pieces: &'a [&'a crate::project::Piece],
}

type Instances = (Category, &'static [&'static str], Vec<Placement>);

/// Builds one town, or all that lies outside them.
pub struct Builder<'a> {
    setting: Setting<'a>,
    town: Option<&'a PlannedTown>,
    /// By generator, style, community and tile.
    instances: BTreeMap<(String, String, u16, [i32; 2]), Instances>,
    layout: Layout,
}

fn to_mm(metres: f32) -> f32 {
    (metres * 1000.0).round() / 1000.0
}

fn outline(rect: &OrientedRect) -> Vec<[f32; 2]> {
    rect.corners().map(|corner| corner.map(to_mm).into()).into()
}

fn rounded(point: Vec3) -> [f32; 3] {
    point.map(to_mm).into()
}

/// An instance whose front faces that way.
fn standing(position: Vec3, facing: Vec2, key: Key, numbers: &[f32]) -> Placement {
    let values = numbers.iter().copied().map(Value::Number).collect();
    Placement {
        position,
        heading: libm::atan2f(facing.x, facing.y),
        seed: key.0 as u16,
        values,
    }
}

/// An instance whose first value is a line.
fn along(points: &[Vec3], key: Key, numbers: &[f32]) -> Placement {
    let mut placement = standing(points[0], Vec2::Y, key, numbers);
    placement.values.insert(
        0,
        Value::Points(points.iter().map(|&point| point - points[0]).collect()),
    );
    placement
}

impl<'a> Builder<'a> {
    fn new(setting: Setting<'a>, town: Option<&'a PlannedTown>) -> Self {
        Self {
            setting,
            town,
            instances: BTreeMap::new(),
            layout: Layout::default(),
        }
    }

    pub fn town(setting: Setting<'a>, town: &'a PlannedTown, fields: &[Field]) -> Self {
        let (mut builder, plan, ground) =
            (Self::new(setting, Some(town)), &*town.plan, setting.ground);
        builder.lots(town);
        builder.pieces(|at_m| plan.contains(at_m));
        let streets = plan
            .streets
            .iter()
            .flat_map(|street| builder.street(street))
            .collect();
        plan.jetty.iter().for_each(|jetty| builder.jetty(jetty));
        plan.squares
            .iter()
            .for_each(|square| builder.square(square));
        let monument = setting
            .project
            .community(town.site.community)
            .and_then(|it| it.growth.monument.as_ref());
        for prop in &plan.props {
            let generator = monument
                .filter(|name| prop.generator == "Well" && setting.generators.contains(name));
            builder.prop(
                &prop.id,
                generator.unwrap_or(&prop.generator),
                prop.at_m,
                prop.facing,
            );
        }
        plan.walls.iter().for_each(|wall| {
            builder.wall(
                "TownWall",
                &Vec::from_iter(wall.iter().map(|&at_m| ground.point_at(at_m))),
                Key::default(),
            )
        });
        super::towns::gates(plan)
            .into_iter()
            .for_each(|(towers, width_m)| builder.gate(towers, width_m));
        fields.iter().for_each(|field| builder.field(field));
        builder.drawn_walls(|at_m| plan.contains(at_m));
        let buildings = std::mem::take(&mut builder.layout.buildings);
        let rank = match buildings.len() {
            _ if town.is_capital => Rank::Capital,
            ..35 => Rank::Hamlet,
            35..140 => Rank::Village,
            _ => Rank::Town,
        };
        builder.layout.towns.push(layout::Town {
            id: town.site.plot.id.clone(),
            name: town.name.clone(),
            community: town.site.community,
            capital: town.is_capital,
            rank,
            centre: rounded(ground.point_at(plan.centre_m) + Vec3::Y * PLAZA_LIFT_M),
            radius_m: plan.radius_m,
            streets,
            plazas: plan
                .squares
                .iter()
                .map(|square| layout::Plaza {
                    outline: outline(square),
                })
                .collect(),
            buildings,
        });
        builder
    }

    pub fn countryside(
        setting: Setting<'a>,
        towns: &[PlannedTown],
        networks: [&Network; 2],
    ) -> Self {
        let (mut builder, is_outside) = (Self::new(setting, None), |at_m| {
            towns.iter().all(|town| !town.plan.contains(at_m))
        });
        networks
            .into_iter()
            .for_each(|network| builder.roads(network));
        builder.pieces(is_outside);
        builder.drawn_walls(is_outside);
        builder
    }

    /// Adds its share to the world's.
    pub fn finish(mut self, layout: &mut Layout, batches: &mut Vec<Arc<Batch>>) {
        let town = self.town_id().unwrap_or_default();
        for ((generator, style, community, _), (category, properties, placements)) in self.instances
        {
            let community = if community == 0 {
                String::new()
            } else {
                format!("c{community}")
            };
            let header = BatchHeader {
                generator,
                category,
                community,
                town: town.clone(),
                style,
            };
            batches.extend(Batch::pack(header, properties, &placements).map(Arc::new));
        }
        let own = &mut self.layout;
        layout.towns.append(&mut own.towns);
        layout.roads.append(&mut own.roads);
        layout.buildings.append(&mut own.buildings);
        layout.props.append(&mut own.props);
        layout.markers.append(&mut own.markers);
        layout.walls.append(&mut own.walls);
        layout.gates.append(&mut own.gates);
        layout.bridges.append(&mut own.bridges);
        layout.jetties.append(&mut own.jetties);
        layout.fields.append(&mut own.fields);
    }

    fn town_id(&self) -> Option<String> {
        self.town.map(|town| town.site.plot.id.clone())
    }

    /// The community of a place, or 0, and its chief style. They decide which aspects reach what stands there.
    fn owner_at(&self, at_m: Vec2) -> (u16, &'a str) {
        let Setting {
            project,
            owners,
            ground,
            ..
        } = self.setting;
        match (
            self.town,
            CommunityId::from_cell(owners.nearest(at_m / ground.size_m))
                .and_then(|id| project.community(id)),
        ) {
            (Some(town), _) => (town.site.community.cell(), &town.heritage.chief),
            (None, Some(community)) => (community.id.cell(), community.growth.chief_style()),
            (None, None) => (0, ""),
        }
    }

    fn add(
        &mut self,
        generator: &str,
        category: Category,
        properties: &'static [&'static str],
        placement: Placement,
    ) {
        let style = self.owner_at(layout::flat(placement.position.into())).1;
        let generator = self
            .setting
            .styles
            .iter()
            .find(|known| known.name == style)
            .map_or(generator, |style| style.stand_in(generator));
        self.add_in_style(generator, style, category, properties, placement);
    }

    fn add_in_style(
        &mut self,
        generator: &str,
        style: &str,
        category: Category,
        properties: &'static [&'static str],
        placement: Placement,
    ) {
        let at_m = layout::flat(placement.position.into());
        // What is draped takes its heights from the ground, so it can do with coarser positions.
        let tile_m = if generator == "Road" {
            TILE_M.max(self.setting.ground.size_m.max_element() / 8.0)
        } else {
            TILE_M
        };
        let tile = if self.town.is_some() {
            [0; 2]
        } else {
            (at_m / tile_m).as_ivec2().into()
        };
        let batch =
            self.instances
                .entry((generator.into(), style.into(), self.owner_at(at_m).0, tile));
        batch
            .or_insert((category, properties, Vec::new()))
            .2
            .push(placement);
    }

    fn field(
        &mut self,
        Field {
            outline: rect,
            crop,
            key,
        }: &Field,
    ) {
        let placement = standing(
            self.setting.ground.point_at(rect.centre),
            rect.facing,
            *key,
            &[rect.size.x, rect.size.y, f32::from(*crop as u8)],
        );
        self.add(
            "Field",
            Category::Streets,
            &["Width", "Length", "Crop"],
            placement,
        );
        self.layout.fields.push(layout::Field {
            town: self.town_id().unwrap_or_default(),
            crop: *crop,
            outline: outline(rect),
        });
    }
}
