//! Gives each lot a style, a resource, a blueprint and a height.

use super::{Builder, Setting, outline, rounded, standing, to_mm};
use crate::generate::PlannedTown;
use crate::generate::towns::{Foundation, Site};
use crate::project::{Project, Style};
use glam::{Vec2, Vec3};
use worldloom_runtime::geometry::{Buckets, Grid, Key, OrientedRect, lerp};
use worldloom_runtime::world::Category;
use worldloom_runtime::world::CommunityId;
use worldloom_runtime::world::layout::{self, Resource};

const PROPERTIES: &[&str] = &[
    "Width",
    "Depth",
    "Storeys",
    "Footing",
    "StepsHeight",
    "Resource",
    "JoinedLeft",
    "JoinedRight",
];
/// How far builders go for their material.
const HAUL_M: f32 = 45.0;
/// Houses within a quarter of this size tend to share a style.
const QUARTER_M: f32 = 60.0;

/// The styles that a town builds in.
#[derive(Debug, Clone, PartialEq)]
pub struct StyleMix {
    /// That of its main buildings.
    pub chief: String,
    /// Each style's share. They add up to 1.
    pub shares: Vec<(String, f32)>,
    /// The other communities whose land reaches into its circle.
    pub neighbours: Vec<CommunityId>,
}

impl StyleMix {
    pub fn of(site: &Site, project: &Project, styles: &[Style], owners: &Grid<u16>) -> Self {
        let chosen = project
            .overrides
            .town(&site.plot.id)
            .and_then(|edit| edit.style.clone());
        if let Some(chief) = chosen.filter(|name| styles.iter().any(|style| style.name == *name)) {
            return Self {
                shares: vec![(chief.clone(), 1.0)],
                chief,
                neighbours: Vec::new(),
            };
        }
        let around = (0..48).map(|step| {
            site.plot.centre_m
                + Vec2::from_angle(step as f32 * 2.4)
                    * (site.plot.radius_m + 60.0)
                    * (step as f32 / 47.0).sqrt()
        });
        let mut under: Vec<CommunityId> = around
            .filter_map(|at_m| CommunityId::from_cell(owners.nearest(at_m / project.size_m())))
            .filter(|&owner| owner != site.community)
            .collect();
        under.sort_unstable();
        // In coarse steps, so that a border that shifts a little changes no house.
        let mut parts: Vec<(CommunityId, f32)> = under
            .chunk_by(|a, b| a == b)
            .map(|run| (run[0], (run.len() / 8) as f32 / 6.0))
            .collect();
        parts.retain(|&(number, share)| share > 0.0 && project.community(number).is_some());
        let neighbours = parts.iter().map(|(number, _)| *number).collect();
        parts.insert(
            0,
            (
                site.community,
                1.0 - parts.iter().map(|(_, share)| share).sum::<f32>(),
            ),
        );
        let mut shares: Vec<(String, f32)> = Vec::new();
        for (community, part) in parts
            .into_iter()
            .filter_map(|(number, part)| Some((project.community(number)?, part)))
        {
            let total: f32 = community
                .growth
                .styles
                .iter()
                .map(|(_, weight)| weight)
                .sum();
            for (name, weight) in &community.growth.styles {
                match shares.iter_mut().find(|(other, _)| other == name) {
                    Some((_, share)) => *share += part * weight / total,
                    None => shares.push((name.clone(), part * weight / total)),
                }
            }
        }
        Self {
            chief: project
                .community(site.community)
                .map_or("", |community| community.growth.chief_style())
                .into(),
            shares,
            neighbours,
        }
    }

    fn style_at(&self, at_m: Vec2, key: Key) -> &str {
        let quarter = (at_m / QUARTER_M).as_ivec2();
        let mut draw = if key.label("own style").unit() < 0.4 {
            key
        } else {
            Key::default().cell(quarter.x, quarter.y)
        }
        .label("style")
        .unit();
        let drawn = self.shares.iter().find(|(_, share)| {
            draw -= share;
            draw < 0.0
        });
        drawn.map_or(&self.chief, |(name, _)| name)
    }
}

pub(super) struct Design<'a> {
    pub id: &'a str,
    pub footprint: OrientedRect,
    pub function: &'a str,
    pub blueprint: &'a str,
    pub style: &'a Style,
    pub resource: Option<Resource>,
    pub storeys: f32,
    /// Whether a neighbour stands against the left wall, and against the right.
    pub party_walls: [bool; 2],
}

impl<'a> Setting<'a> {
    /// The project's first, if it has none of that name.
    pub(super) fn style(&self, name: &str) -> Option<&'a Style> {
        self.styles
            .iter()
            .find(|style| style.name == name)
            .or(self.styles.first())
    }

    /// What is most plentiful nearby, weighed by the style's leanings. With nothing near, people use timber.
    fn resource_near(&self, at_m: Vec2, style: &Style, key: Key) -> Resource {
        const WORTH: [f32; 3] = [1.0, 1.5, 1.3];
        const HABIT: [f32; 3] = [0.25, 0.01, 0.02];
        let around = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
        let samples = around.map(|way| {
            self.resources
                .channels((at_m + way * HAUL_M) / self.ground.size_m)
        });
        let appeal = |resource: &Resource| {
            let index = *resource as usize;
            let density =
                samples.iter().map(|sample| sample[index]).sum::<f32>() / around.len() as f32;
            (density * WORTH[index]).max(HABIT[index])
                * style.leanings[index]
                * key.label(resource.name()).between(0.88, 1.12)
        };
        Resource::ALL
            .into_iter()
            .max_by(|a, b| appeal(a).total_cmp(&appeal(b)))
            .unwrap_or(Resource::Wood)
    }
}

impl Builder<'_> {
    pub(super) fn lots(&mut self, town: &PlannedTown) {
        let (mut standing, setting) = (Buckets::new(16.0, 2.0 * town.plan.rim_m()), self.setting);
        town.plan
            .lots
            .iter()
            .for_each(|lot| standing.add(lot.footprint));
        let is_restyled = setting
            .project
            .overrides
            .town(&town.site.plot.id)
            .is_some_and(|edit| edit.style.is_some());
        for lot in &town.plan.lots {
            let (footprint, key) = (lot.footprint, Key::default().label(&lot.id));
            let name = match &lot.kept {
                Some((style, _)) if !is_restyled => style,
                _ if lot.landmark.is_some() => &town.heritage.chief,
                _ => town.heritage.style_at(footprint.centre, key),
            };
            let Some(style) = setting.style(name) else {
                continue;
            };
            let party_walls = [-1.0, 1.0].map(|side| {
                let centre = footprint.point(Vec2::X * side * (footprint.size.x / 2.0 + 0.8));
                standing.overlaps(&OrientedRect {
                    centre,
                    size: Vec2::new(1.4, 2.0),
                    ..footprint
                })
            });
            let landmark = lot
                .landmark
                .and_then(|index| style.landmarks.get(usize::from(index)));
            let storeys = match landmark {
                Some(_) => footprint.size.x / 3.6,
                None => {
                    lerp(style.storeys[0], style.storeys[1], lot.centrality)
                        + key.label("storeys").between(-0.55, 0.55)
                }
            };
            let is_detached = || {
                !standing
                    .near(footprint.centre, footprint.size + 4.0)
                    .any(|other| *other != footprint && other.overlaps(&footprint.grown(4.0)))
            };
            let purpose = landmark.unwrap_or_else(|| {
                style.purpose_for(
                    lot.centrality,
                    footprint.size.x,
                    is_detached(),
                    key.label("purpose"),
                )
            });
            let (function, blueprint, storeys) = (
                &*purpose.function,
                &*purpose.blueprint,
                storeys.clamp(*purpose.storeys.start(), *purpose.storeys.end()),
            );
            let resource = lot.kept.as_ref().map(|(_, resource)| *resource);
            self.building(Design {
                id: &lot.id,
                footprint,
                function,
                blueprint,
                style,
                resource,
                storeys: storeys.round().max(1.0),
                party_walls,
            });
        }
    }

    pub(super) fn building(
        &mut self,
        Design {
            id,
            footprint,
            function,
            blueprint,
            style,
            resource,
            storeys,
            party_walls,
        }: Design<'_>,
    ) {
        let (key, stance) = (
            Key::default().label(id),
            Foundation::of(&footprint, |at_m| self.setting.ground.height_at(at_m)),
        );
        let resource =
            resource.unwrap_or_else(|| self.setting.resource_near(footprint.centre, style, key));
        let ([left, right], on_floor) = (party_walls.map(f32::from), |at_m: Vec2| {
            Vec3::new(at_m.x, stance.floor_m, at_m.y)
        });
        let numbers = [
            footprint.size.x,
            footprint.size.y,
            storeys,
            stance.footing_m,
            stance.steps_m,
            f32::from(resource as u8),
            left,
            right,
        ];
        let placement = standing(on_floor(footprint.centre), footprint.facing, key, &numbers);
        self.add_in_style(
            &style.generator(blueprint),
            &style.name,
            Category::Buildings,
            PROPERTIES,
            placement,
        );
        self.layout.buildings.push(layout::Building {
            id: id.into(),
            function: function.into(),
            blueprint: blueprint.into(),
            storeys: storeys as u8,
            style: style.name.clone(),
            resource,
            footprint: outline(&footprint),
            door: rounded(on_floor(footprint.front())),
            facing: footprint.facing.map(to_mm).into(),
        });
    }
}
