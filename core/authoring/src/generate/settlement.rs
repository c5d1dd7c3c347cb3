//! The steps from the land and its owners to finished plans, roads, fields and ground.

use super::build::{self, StyleMix};
use super::cache::{Cached, Same};
use super::earthworks::Earthworks;
use super::fields::{self, Field};
use super::land::{BuildableLand, Land};
use super::roads::{Network, Routes, Stop};
use super::towns::{self, Amendments, Origin, Plot, Site, Survey};
use super::{Unapplied, lines};
use crate::project::{Layer, Piece, PieceKind, Plan, Project, Style};
use glam::Vec2;
use rayon::prelude::*;
use std::sync::Arc;
use worldloom_runtime::geometry::{Buckets, Grid, HeightField, Key, OrientedRect, smoothstep};

/// A town with its plan.
#[derive(Debug, Clone)]
pub struct PlannedTown {
    pub site: Site,
    pub plan: Same<Plan>,
    pub name: String,
    pub is_capital: bool,
    pub heritage: StyleMix,
}

/// What lies between the towns, and the ground under everything.
pub struct Infrastructure {
    pub ground: Arc<HeightField>,
    pub roads: Network,
    pub drawn_roads: Network,
    /// For each town.
    pub fields: Vec<Vec<Field>>,
    /// All that is built or sown.
    pub taken: Buckets<OrientedRect>,
    /// Where the earth is trodden bare.
    pub trodden_m: Vec<Vec2>,
    /// What is draped on the ground outside the towns.
    pub draped: Vec<OrientedRect>,
}

#[derive(Clone)]
struct Planned {
    /// The plot, and the fingerprint of its land.
    inputs: (Plot, Key),
    original: Same<Plan>,
    amendments: Amendments,
    amended: Same<Plan>,
    /// The ids that the amendments removed.
    removed: Vec<String>,
}

type Zoned = (Same<Land>, Layer<[u8; 1]>);
/// The plans, the removed roads, the drawn ones, the lonely pieces and the drawn walls.
type InfrastructureInputs = (
    Vec<Same<Plan>>,
    Vec<String>,
    Network,
    Vec<(PieceKind, OrientedRect)>,
    Vec<Vec<Vec2>>,
);

#[derive(Default)]
pub struct Settlement {
    survey: Cached<Same<Land>, Survey>,
    plans: Vec<Planned>,
    routes: Cached<(Zoned, Vec<Stop>), Routes>,
    country: Cached<(Same<Routes>, InfrastructureInputs), Infrastructure>,
}

impl Planned {
    fn of(realm: BuildableLand<'_>, site: &Site, amendments: Amendments, earlier: &[Self]) -> Self {
        let (plot, frozen) = (
            &site.plot,
            if let Origin::Frozen(frozen) = &site.origin {
                Some(&frozen.plan)
            } else {
                None
            },
        );
        let inputs = (
            plot.clone(),
            plot.fingerprint(realm).with(frozen.is_some().into()),
        );
        let known = earlier.iter().find(|known| {
            known.inputs == inputs && frozen.is_none_or(|frozen| *frozen == *known.original)
        });
        if let Some(known) = known.filter(|known| known.amendments == amendments) {
            return known.clone();
        }
        let original = known.map_or_else(
            || {
                Same(
                    frozen
                        .cloned()
                        .unwrap_or_else(|| towns::plan(realm, plot))
                        .into(),
                )
            },
            |known| known.original.clone(),
        );
        let (amended, removed) = match amendments == Amendments::default() {
            true => (original.clone(), Vec::new()),
            false => {
                let (plan, removed) = amendments.apply(realm, plot, &original, frozen.is_some());
                (Same(plan.into()), removed)
            }
        };
        Self {
            inputs,
            original,
            amendments,
            amended,
            removed,
        }
    }
}

/// Each community's capital is the one that the designer chose, or else the generated one, or else its largest town.
fn crown(towns: &mut [PlannedTown], project: &Project) {
    for own in towns.chunk_by_mut(|a, b| a.site.community == b.site.community) {
        let claim = |town: &&mut PlannedTown| {
            let is_chosen = project
                .overrides
                .town(&town.site.plot.id)
                .is_some_and(|edit| edit.is_capital);
            (
                is_chosen,
                town.site.origin == Origin::Concentration,
                town.plan.radius_m as u32,
            )
        };
        own.iter_mut()
            .max_by_key(claim)
            .into_iter()
            .for_each(|town| town.is_capital = true);
    }
}

impl Settlement {
    /// Also returns the drawn roads outside the towns.
    pub fn towns(
        &mut self,
        land: &Same<Land>,
        project: &Project,
        styles: &[Style],
        owners: &Grid<u16>,
        unapplied: &mut Vec<Unapplied>,
    ) -> (Vec<PlannedTown>, Network) {
        let (realm, survey) = (
            BuildableLand {
                land,
                zones: &project.zones,
            },
            self.survey.get(land.clone(), || Survey::of(land)),
        );
        let sites = towns::decide(
            land,
            project,
            owners,
            towns::choose_sites(realm, &survey, owners, &project.communities),
            unapplied,
        );
        let (streets, drawn_roads) = lines::drawn_ways(land, project, &sites);
        let plan = |(site, streets): (&Site, _)| {
            Planned::of(
                realm,
                site,
                Amendments::of(&site.plot, project, streets),
                &self.plans,
            )
        };
        self.plans = sites
            .par_iter()
            .zip(streets)
            .with_max_len(1)
            .map(plan)
            .collect();
        let mut towns = Vec::new();
        for (site, planned) in sites.into_iter().zip(&self.plans) {
            let edit = project.overrides.town(&site.plot.id);
            if planned.original.streets.is_empty() || planned.original.lots.len() < 3 {
                unapplied.extend(edit.map(|edit| {
                    Unapplied::town(
                        edit,
                        "its ground is too steep, too wet or closed to building",
                    )
                }));
                continue;
            }
            let heritage = StyleMix::of(&site, project, styles, owners);
            let fault = match edit {
                Some(edit)
                    if edit
                        .style
                        .as_ref()
                        .is_some_and(|style| *style != heritage.chief) =>
                {
                    Some((edit, "the project has no such style"))
                }
                Some(edit)
                    if planned.amended.ground.height_at(site.plot.centre_m) < land.sea_level_m =>
                {
                    Some((edit, "it is kept, but lies under the sea"))
                }
                _ => None,
            };
            unapplied.extend(fault.map(|(edit, why)| Unapplied::town(edit, why)));
            towns.push(PlannedTown {
                site,
                plan: planned.amended.clone(),
                name: String::new(),
                is_capital: false,
                heritage,
            });
        }
        crown(&mut towns, project);
        build::name_towns(&mut towns, project, styles);
        (towns, drawn_roads)
    }

    pub fn country(
        &mut self,
        land: &Same<Land>,
        project: &Project,
        towns: &[PlannedTown],
        drawn_roads: Network,
        pieces: &[&Piece],
        unapplied: &mut Vec<Unapplied>,
    ) -> Same<Infrastructure> {
        let realm = BuildableLand {
            land,
            zones: &project.zones,
        };
        let stop = |PlannedTown { site, plan, .. }: &PlannedTown| Stop {
            id: site.plot.id.clone(),
            centre_m: plan.centre_m,
            rim_m: plan.rim_m(),
            exits: plan.exits.clone(),
            jetty: plan
                .jetty
                .iter()
                .flat_map(|jetty| jetty.points.clone())
                .collect(),
        };
        let mut stops: Vec<Stop> = towns.iter().map(stop).collect();
        stops.sort_by(|a, b| a.id.cmp(&b.id));
        let routes = self.routes.get(
            ((land.clone(), project.zones.clone()), stops.clone()),
            || Routes::find(realm, stops),
        );
        let removed: Vec<String> = routes
            .ids()
            .filter(|id| project.overrides.removed.contains(id))
            .collect();
        // A frozen plan was kept with its removals made.
        let is_frozen = |id: &str| {
            project
                .overrides
                .towns
                .iter()
                .any(|town| town.frozen.is_some() && id.starts_with(&format!("{}-", town.id)))
        };
        let is_found = |id: &&String| {
            removed.contains(id)
                || self.plans.iter().any(|plan| plan.removed.contains(id))
                || is_frozen(id)
        };
        unapplied.extend(
            project
                .overrides
                .removed
                .iter()
                .filter(|id| !is_found(id))
                .map(|id| Unapplied::removal(id, project)),
        );

        let placed = pieces
            .iter()
            .filter(|piece| piece.kind != PieceKind::Marker)
            .map(|piece| (piece.kind, piece.footprint(land.field.size_m)));
        let walls = project
            .lines
            .iter()
            .filter(|line| !line.is_way())
            .map(|line| lines::in_metres(project, line));
        let inputs = (
            towns.iter().map(|town| town.plan.clone()).collect(),
            removed,
            drawn_roads,
            placed.collect(),
            walls.collect(),
        );
        let country = self.country.get((routes.clone(), inputs.clone()), || {
            Infrastructure::new(realm, towns, &routes, inputs)
        });
        let ways = || {
            towns
                .iter()
                .flat_map(|town| &town.plan.streets)
                .chain(&country.roads.ways)
                .chain(&country.drawn_roads.ways)
        };
        for piece in pieces
            .iter()
            .filter(|piece| piece.kind == PieceKind::Building)
        {
            let footprint = piece.footprint(land.field.size_m).grown(-0.6);
            let is_crossed = ways()
                .flat_map(|way| towns::strips(&way.points, way.width_m - 1.0))
                .any(|strip| strip.overlaps(&footprint));
            unapplied.extend(is_crossed.then(|| {
                Unapplied::piece(
                    piece,
                    "it is built, but a street or a road runs through it".into(),
                )
            }));
        }
        country
    }
}

impl Infrastructure {
    fn new(
        realm: BuildableLand<'_>,
        towns: &[PlannedTown],
        routes: &Routes,
        (_, removed, drawn_roads, placed, walls): InfrastructureInputs,
    ) -> Self {
        let (land, roads) = (realm.land, routes.network(realm, &removed));
        let mut ground = HeightField::clone(&land.field);
        for town in towns {
            match town.site.origin {
                Origin::Frozen(_) if land.has_grafts => {
                    towns::frozen::shore_up(&mut ground, &town.plan)
                }
                _ => towns::stamp(&mut ground, &town.plan, |_| true),
            }
        }
        let ways = || roads.ways.iter().chain(&drawn_roads.ways);
        let mut works = Earthworks::new(&mut ground, Vec2::ZERO);
        ways().for_each(|way| works.way(way));
        placed
            .iter()
            .filter(|(kind, _)| *kind == PieceKind::Building)
            .for_each(|(_, footprint)| works.site(footprint));
        works.finish(|at_m, height_m| {
            let beyond_m = towns.iter().map(|town| {
                at_m.distance(town.plan.centre_m) - towns::held_m(town.plan.radius_m, &land.field)
            });
            smoothstep(0.0, 14.0, beyond_m.fold(f32::MAX, f32::min))
                * land.workability(at_m, height_m)
        });

        let built: Vec<OrientedRect> = towns
            .iter()
            .flat_map(|town| towns::footprints(&town.plan))
            .chain(placed.iter().map(|(_, rect)| *rect))
            .collect();
        let lines = ways()
            .flat_map(|way| towns::strips(&way.points, way.width_m + 1.0))
            .chain(walls.iter().flat_map(|wall| towns::strips(wall, 4.0)));
        let mut draped: Vec<OrientedRect> = lines.collect();
        let world_m = ground.size_m.max_element();
        let mut taken = Buckets::new((world_m / 2048.0).max(16.0), world_m);
        built
            .iter()
            .chain(&draped)
            .for_each(|&rect| taken.add(rect));
        let fields: Vec<_> = towns
            .iter()
            .map(|town| fields::around(realm, &ground, &town.plan, town.site.plot.key, &mut taken))
            .collect();
        draped.extend(fields.iter().flatten().map(|field| field.outline));
        let trodden_m = built
            .iter()
            .flat_map(|rect| rect.corners().into_iter().chain([rect.centre]))
            .collect();
        Self {
            ground: ground.into(),
            roads,
            drawn_roads,
            fields,
            taken,
            trodden_m,
            draped,
        }
    }
}
