//! Runs the steps that generate a world from a project. Each step is cached by its inputs, and each
//! town separately, so an edit recomputes only what it affects.

use super::build::{self, BuildInputs, Built};
use super::cache::{ByAddress, Cached};
use super::environment::{Environment, EnvironmentSteps};
use super::generated::Generated;
use super::infrastructure::{Infrastructure, InfrastructureInputs};
use super::land::{BuildableLand, Land, Occurrence};
use super::nature::{Nature, NatureSettings};
use super::progress::{Progress, Stopwatch, TERRAIN_STEP};
use super::resources::Resources;
use super::roads::{RoadStop, RouteOrder, Routes};
use super::rounding::Rounding;
use super::sites::{self, Countryside, PlannedSite, Sites};
use super::sources::Sources;
use super::terrain::traced_land::{self, TracedSite};
use super::terrain::{self, DrawnWaters, Waters};
use super::territory::{self, Frontier, InfluenceCentre, OwnerMap};
use super::towns::{TownPlanner, Towns, frozen};
use super::unapplied::Unapplied;
use super::{explain, parts};
use crate::project::{
    BaseLand, FrozenTown, GeneratorInputs, KeptTowns, Landform, Layer, MAP_RESOLUTION,
    NATURAL_DENSITY, PaintLayers, Project, Sculpt, Springs,
};
use glam::USizeVec2;
use rayon::prelude::*;
use std::sync::Arc;
use worldloom_runtime::catalogue::Catalogue;
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::HeightField;
use worldloom_runtime::world::{Config, Maps, Parts, Plane, World, assemble_with};

/// Generates worlds, and caches the result of every step for the next run.
#[derive(Default)]
pub struct Pipeline {
    sources: Cached<GeneratorInputs, Sources>,
    base: Option<Arc<BaseLand>>,
    shaped_base: Cached<ShapeInputs, Arc<BaseLand>>,
    land: Cached<LandInputs, Land>,
    environment: EnvironmentSteps,
    /// The part of the territory step that does not depend on the resources.
    frontier: Cached<FrontierInputs, Frontier>,
    territory: Cached<TerritoryInputs, OwnerMap>,
    towns: TownPlanner,
    routes: Cached<RouteInputs, Routes>,
    infrastructure: Cached<InfrastructureInputs, Infrastructure>,
    nature: Cached<NatureInputs, Nature>,
    /// Keyed by the paint, and the names of the ground layers.
    ground_paint: Cached<(PaintLayers, Vec<String>), Vec<Plane>>,
    planting: Cached<Layer<u8>, Plane>,
    rounding: Rounding,
    last_world: Option<Arc<World>>,
}

#[derive(PartialEq)]
struct ShapeInputs {
    base: ByAddress<BaseLand>,
    drawn_land: Vec<Landform>,
    shores: f32,
    sea_level_m: f32,
}

#[derive(PartialEq)]
struct LandInputs {
    base: ByAddress<BaseLand>,
    sculpt: Sculpt,
    springs: Springs,
    landforms: Vec<Landform>,
    imported_towns: Vec<TracedSite>,
    sea_level_m: f32,
    rivers: f32,
    lakes: f32,
    woodland: f32,
    occurrences: Vec<Occurrence>,
    /// The frozen towns (those stored in the project, not replanned) whose stored ground must be
    /// blended into the terrain.
    grafts: Vec<ByAddress<FrozenTown>>,
}

#[derive(PartialEq)]
struct FrontierInputs {
    land: ByAddress<Land>,
    centres: Vec<InfluenceCentre>,
}

#[derive(PartialEq)]
struct TerritoryInputs {
    frontier: ByAddress<Frontier>,
    resources: ByAddress<Resources>,
}

#[derive(PartialEq)]
struct RouteInputs {
    land: ByAddress<Land>,
    zones: Layer<u8>,
    order: RouteOrder,
}

#[derive(PartialEq)]
struct NatureInputs {
    infrastructure: ByAddress<Infrastructure>,
    resources: ByAddress<Resources>,
    settings: NatureSettings,
}

impl Pipeline {
    /// Runs every step, in the order of [`STEPS`](super::STEPS).
    pub fn generate(&mut self, project: &Project, progress: Progress<'_>) -> Result<Generated> {
        let sources = self.sources(project)?;
        let mut stopwatch = Stopwatch::start(progress);
        // The designer's edits that turn out to have no effect.
        let mut unapplied = Vec::new();

        let base = self.base_terrain(project, progress)?;
        let shaped_base = self.shaped_base(project, &base);
        let catalogue = &sources.catalogue;
        let land = self.land(project, catalogue, &shaped_base);
        stopwatch.finish_step()?;

        let environment = self.environment.run(project, catalogue, &base, &land);
        let resources = &environment.resources;
        stopwatch.finish_step()?;

        let automatic_territory = self.territory(project, &land, resources);
        let owners = project.owners(&automatic_territory, USizeVec2::splat(MAP_RESOLUTION));
        let holdings = territory::holdings(&land, &owners, resources);
        let fine_owners = fine_owners(project, &automatic_territory);
        stopwatch.finish_step()?;

        let towns = self.towns(
            project,
            &sources,
            &land,
            &environment,
            &fine_owners,
            &mut unapplied,
        );
        stopwatch.finish_step()?;

        let pieces = build::buildable_pieces(project, &land, &sources, &mut unapplied);
        let country = Countryside {
            project,
            buildable: BuildableLand::new(&land, project),
            sources: &sources,
            owners: &fine_owners,
            towns: &towns.planned,
        };
        let (sites, routes) = self.sites_and_routes(&land, &country, &mut unapplied);
        let inputs = InfrastructureInputs::gather(
            project,
            &land,
            &towns,
            &routes,
            &pieces,
            &sites.planned,
            &sources,
        );
        let infrastructure = self.infrastructure(project, &land, &towns, inputs);
        unapplied.extend(explain::unmatched_removals(
            project, &towns, &sites, &routes,
        ));
        unapplied.extend(explain::crossed_buildings(&pieces, &towns, &infrastructure));
        stopwatch.finish_step()?;

        let config = parts::config(project, &sources);
        let nature = self.nature(project, catalogue, &land, &infrastructure, resources);
        let maps = self.maps(project, catalogue, &environment, &nature);
        stopwatch.finish_step()?;

        let painter = parts::ground_painter(&config, &land, &infrastructure, &maps, &nature);
        let inputs = BuildInputs {
            project,
            sources: &sources,
            land: &land,
            resources,
            painter: &painter,
            owners: &owners,
            towns: &towns.planned,
            sites: &sites.planned,
            infrastructure: &infrastructure,
            pieces: &pieces,
        };
        let built = build::build(&inputs);
        stopwatch.finish_step()?;

        let townless = explain::townless(project, &fine_owners, &towns.planned);
        let world = self.weave(&inputs, &config, built, &nature, maps.clone(), fine_owners)?;
        stopwatch.finish_step()?;

        let warnings = explain::all_warnings(&inputs, &sites, &routes, &world);
        unapplied.extend(explain::orphaned_game_data(project, &world.parts.layout));
        unapplied.extend(explain::unbuilt_interiors(project, &world.parts.layout));
        Ok(Generated {
            world,
            base,
            shaped_base,
            sculpt: project.sculpt.clone(),
            ground_paint: project.ground_paint.clone(),
            natural_resources: environment.natural_resources.0,
            natural_biomes: environment.natural_climate.biomes.clone(),
            automatic_territory: automatic_territory.0,
            townless,
            holdings,
            unapplied,
            warnings,
            timings_ms: stopwatch.timings_ms,
            kept_towns: towns.kept.into(),
            grown_from: project.kept_towns.clone(),
            land: land.0.clone(),
            towns: towns.planned,
            sources,
        })
    }

    /// Runs only the steps up to the towns, and returns them as a project would keep them.
    pub(crate) fn kept_towns(&mut self, project: &Project) -> Result<KeptTowns> {
        let sources = self.sources(project)?;
        let base = self.base_terrain(project, &|_| true)?;
        let shaped_base = self.shaped_base(project, &base);
        let land = self.land(project, &sources.catalogue, &shaped_base);
        let environment = self
            .environment
            .run(project, &sources.catalogue, &base, &land);
        let automatic_territory = self.territory(project, &land, &environment.resources);
        let owners = fine_owners(project, &automatic_territory);
        Ok(self
            .towns(
                project,
                &sources,
                &land,
                &environment,
                &owners,
                &mut Vec::new(),
            )
            .kept)
    }

    fn towns(
        &mut self,
        project: &Project,
        sources: &Sources,
        land: &ByAddress<Land>,
        environment: &Environment,
        owners: &OwnerMap,
        unapplied: &mut Vec<Unapplied>,
    ) -> Towns {
        let readiness_at =
            |at_m| environment.settlement_at(&sources.catalogue, at_m / land.field.size_m);
        self.towns
            .plan(project, land, sources, owners, &readiness_at, unapplied)
    }

    /// Returns the project's styles and mesh generators, parsed and validated.
    fn sources(&mut self, project: &Project) -> Result<ByAddress<Sources>> {
        self.sources
            .try_get(project.generator_inputs(), || Sources::read(project))
    }

    /// Returns the eroded terrain. Reuses the project's stored terrain or the last run's if either
    /// is up to date, and otherwise erodes anew.
    pub(crate) fn base_terrain(
        &mut self,
        project: &Project,
        progress: Progress<'_>,
    ) -> Result<Arc<BaseLand>> {
        let inputs_hash = project.land_inputs_hash();
        let last = self
            .base
            .as_ref()
            .filter(|base| base.inputs_hash == inputs_hash);
        let keep_going = || progress(TERRAIN_STEP);
        let base = match project.cached_base().or(last) {
            Some(known) => known.clone(),
            None => terrain::eroded_base(project, &keep_going)?.into(),
        };
        self.base = Some(base.clone());
        Ok(base)
    }

    /// Adds the drawn land and the worked shores to the base.
    pub(crate) fn shaped_base(&mut self, project: &Project, base: &Arc<BaseLand>) -> Arc<BaseLand> {
        let inputs = ShapeInputs {
            base: ByAddress(base.clone()),
            drawn_land: terrain::drawn_land(project),
            shores: project.terrain.shores,
            sea_level_m: project.terrain.sea_level_m,
        };
        Arc::clone(
            &*self
                .shaped_base
                .get(inputs, |_| terrain::shaped_base(project, base)),
        )
    }

    /// Adds the designer's sculpting, the stored ground of frozen towns, and water to the shaped
    /// base.
    pub(super) fn land(
        &mut self,
        project: &Project,
        catalogue: &Catalogue,
        base: &Arc<BaseLand>,
    ) -> ByAddress<Land> {
        let inputs = LandInputs {
            base: ByAddress(base.clone()),
            sculpt: project.sculpt.clone(),
            springs: project.springs.clone(),
            landforms: project.landforms.clone(),
            imported_towns: TracedSite::all(project),
            sea_level_m: project.terrain.sea_level_m,
            rivers: project.terrain.rivers,
            lakes: project.terrain.lakes,
            woodland: project.terrain.woodland,
            occurrences: Occurrence::all(catalogue),
            grafts: frozen::needing_grafts(project, base),
        };
        self.land.get(inputs, |inputs| {
            let mut field = HeightField {
                heights_m: inputs.sculpt.over(&base.heights_m),
                size_m: project.size_m(),
            };
            let traced = traced_land::shape(&mut field, &inputs.imported_towns, inputs.sea_level_m);
            // The drawn rivers take their levels from the land alone, so no frozen town can dam
            // them.
            let drawn_waters = DrawnWaters::carve(&mut field, project, &traced);
            let mut keep_dry_m = traced.keep_dry_m;
            for town in &inputs.grafts {
                frozen::graft(&mut field, &town.plan);
                keep_dry_m.extend(frozen::built_places(&town.plan));
            }

            drawn_waters.cut_channels(&mut field);
            let waters = Waters::generate(&mut field, project, &keep_dry_m, &drawn_waters.fixed());
            let mut land = Land::new(field, waters, drawn_waters, &inputs.occurrences, project);
            land.has_frozen_ground = !inputs.grafts.is_empty();
            land
        })
    }

    /// Assigns each cell to a community by influence alone, ignoring the designer's territory
    /// paint.
    fn territory(
        &mut self,
        project: &Project,
        land: &ByAddress<Land>,
        resources: &ByAddress<Resources>,
    ) -> ByAddress<OwnerMap> {
        let inputs = FrontierInputs {
            land: land.clone(),
            centres: InfluenceCentre::all(&project.communities),
        };
        let frontier = self.frontier.get(inputs, |inputs| {
            Frontier::survey(land, inputs.centres.clone())
        });

        let inputs = TerritoryInputs {
            frontier,
            resources: resources.clone(),
        };
        self.territory
            .get(inputs, |inputs| inputs.frontier.owners(resources))
    }

    /// Plans the sites and routes the ways. A scattered site that no track can reach is left out.
    fn sites_and_routes(
        &mut self,
        land: &ByAddress<Land>,
        country: &Countryside<'_>,
        unapplied: &mut Vec<Unapplied>,
    ) -> (Sites, ByAddress<Routes>) {
        let mut sites = sites::plan_all(country, unapplied);
        let routes = self.routes(land, country, &sites.planned);
        sites
            .planned
            .retain(|site| site.is_placed || routes.serves(&site.id));
        (sites, routes)
    }

    /// Routes the roads and the ferries between the towns, and the tracks of the sites.
    fn routes(
        &mut self,
        land: &ByAddress<Land>,
        country: &Countryside<'_>,
        sites: &[PlannedSite],
    ) -> ByAddress<Routes> {
        let project = country.project;
        let is_format_1 = project.has_format_1_plans;
        let inputs = RouteInputs {
            land: land.clone(),
            zones: project.zones.clone(),
            order: RouteOrder {
                towns: RoadStop::all(country.towns),
                sites: sites.iter().map(RoadStop::of_site).collect(),
                classes: if is_format_1 {
                    Vec::new()
                } else {
                    country.sources.catalogue.roads.clone()
                },
                has_byways: !is_format_1,
            },
        };
        self.routes.get(inputs, |inputs| {
            Routes::find(country.buildable, &inputs.order)
        })
    }

    /// Smooths the roads, levels the ground under everything that is built, and lays out the
    /// fields.
    fn infrastructure(
        &mut self,
        project: &Project,
        land: &Land,
        towns: &Towns,
        inputs: InfrastructureInputs,
    ) -> ByAddress<Infrastructure> {
        self.infrastructure.get(inputs, |inputs| {
            Infrastructure::new(BuildableLand::new(land, project), &towns.planned, inputs)
        })
    }

    /// Computes the ground cover.
    fn nature(
        &mut self,
        project: &Project,
        catalogue: &Catalogue,
        land: &Land,
        infrastructure: &ByAddress<Infrastructure>,
        resources: &ByAddress<Resources>,
    ) -> ByAddress<Nature> {
        let inputs = NatureInputs {
            infrastructure: infrastructure.clone(),
            resources: resources.clone(),
            settings: NatureSettings {
                resources: catalogue.resources.clone(),
                tree_paint: traced_land::with_woods(project),
                version_1_trees: project.trees.clone(),
            },
        };
        self.nature.get(inputs, |inputs| {
            Nature::grow(land, infrastructure, resources, &inputs.settings)
        })
    }

    /// Gathers the maps from which the runtime paints the ground and grows the plants.
    fn maps(
        &mut self,
        project: &Project,
        catalogue: &Catalogue,
        environment: &Environment,
        nature: &Nature,
    ) -> Maps {
        let names = catalogue
            .layers
            .iter()
            .map(|layer| layer.name.clone())
            .collect();
        let paint = self
            .ground_paint
            .get((project.ground_paint.clone(), names), |(paint, names)| {
                parts::planes_of(paint, names)
            });
        let planting = self
            .planting
            .get(traced_land::with_woods(project), |paint| {
                parts::plane_of(paint, NATURAL_DENSITY)
            });

        Maps {
            resources: environment.resources.fine.clone(),
            stains: nature.stains.clone(),
            paint: paint.to_vec(),
            biomes: environment.climate.biomes.clone(),
            temperature: environment.climate.temperature.clone(),
            rain: environment.climate.rain.clone(),
            planting: Plane::clone(&planting),
        }
    }

    /// Assembles the world and weaves (compiles) its mesh generators in parallel. Generators that
    /// the last world already has are reused.
    fn weave(
        &mut self,
        inputs: &BuildInputs,
        config: &Config,
        built: Built,
        nature: &Nature,
        maps: Maps,
        owners: OwnerMap,
    ) -> Result<Arc<World>> {
        let textures = &inputs.project.textures;
        let mut parts = Parts {
            xml: inputs.sources.world_xml(config).into(),
            ground: inputs.infrastructure.ground.clone(),
            communities: owners.into(),
            maps,
            cover: nature.cover.clone(),
            wetness: inputs.land.waters.wetness.clone(),
            ground_texture: textures.ground.as_ref().map(|image| image.pixels.clone()),
            detail_texture: textures.detail.as_ref().map(|image| image.pixels.clone()),
            layout: built.layout.into(),
            batches: [built.batches, nature.batches.clone()].concat(),
            assets: inputs.sources.assets.clone(),
        };
        self.rounding.apply(inputs.project, &mut parts);

        let batches = parts.batches.clone();

        let world = assemble_with(parts, self.last_world.as_deref(), |count, job| {
            (0..count).into_par_iter().with_max_len(1).for_each(job);
        })
        .map_err(|error| explain::missing_properties(inputs.sources, &batches).unwrap_or(error))?;
        let world = Arc::new(world);
        self.last_world = Some(world.clone());
        Ok(world)
    }
}

/// Returns the owner of each cell, as finely as the designer has painted them.
fn fine_owners(project: &Project, automatic: &OwnerMap) -> OwnerMap {
    project.owners(
        automatic,
        project
            .territory
            .size()
            .max(USizeVec2::splat(MAP_RESOLUTION)),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::edit::{Brush, Paint, PaintStroke};
    use worldloom_runtime::world::layout;

    #[test]
    fn after_a_stroke_the_caches_are_used_and_give_what_a_fresh_build_gives() {
        let mut project = Project::preset("isles").unwrap();
        let mut pipeline = Pipeline::default();
        let before = pipeline.generate(&project, &|_| true).unwrap();

        let centre = layout::flat(before.world.parts.layout.largest_town().unwrap().centre);
        let mut stroke = PaintStroke::new(
            &project,
            Brush::default(),
            Paint::EraseResource("wood".into()),
        );
        stroke.extend(&mut project, centre);
        let after = pipeline.generate(&project, &|_| true).unwrap();

        assert!(Arc::ptr_eq(
            &before.natural_resources,
            &after.natural_resources
        ));
        for (old, new) in before.towns.iter().zip(&after.towns) {
            assert!(old.plan == new.plan);
        }
        assert!(after.world.parts != before.world.parts);

        let fresh = Pipeline::default().generate(&project, &|_| true).unwrap();
        assert!(after.world.parts == fresh.world.parts);
    }
}
