//! Runs the steps that generate a world from a project. Each step is cached by its inputs, and each
//! town separately, so an edit recomputes only what it affects.

use super::build::{self, BuildCache, BuildInputs, Built};
use super::cache::{ByAddress, Cached};
use super::environment::{Environment, EnvironmentSteps};
use super::generated::Generated;
use super::infrastructure::{Infrastructure, InfrastructureInputs};
use super::land::{BuildableLand, Land};
use super::land_steps::LandSteps;
use super::nature::{Nature, NatureSettings, NatureSteps};
use super::progress::{Progress, Stopwatch};
use super::roads::{RoadStop, RouteOrder, Routes};
use super::rounding::Rounding;
use super::sites::{self, Countryside, PlannedSite, Sites};
use super::sources::Sources;
use super::surroundings::Surroundings;
use super::terrain::traced_land;
use super::territory::{OwnerMap, TerritorySteps};
use super::towns::{TownPlanner, Towns};
use super::unapplied::Unapplied;
use super::{explain, parts};
use crate::project::{
    BaseLand, GeneratorInputs, KeptTowns, Layer, NATURAL_DENSITY, PaintLayers, Project,
};
use rayon::prelude::*;
use std::sync::Arc;
use worldloom_runtime::catalogue::Catalogue;
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::Changes;
use worldloom_runtime::world::{Config, GroundPainter, Maps, Parts, Plane, World, assemble_with};

/// Generates worlds, and caches the result of every step for the next run.
#[derive(Default)]
pub struct Pipeline {
    sources: Cached<GeneratorInputs, Sources>,
    pub(crate) land: LandSteps,
    environment: EnvironmentSteps,
    territory: TerritorySteps,
    towns: TownPlanner,
    routes: Cached<RouteInputs, Routes>,
    infrastructure: Cached<InfrastructureInputs, Infrastructure>,
    nature: NatureSteps,
    /// Keyed by the paint, and the names of the ground layers.
    ground_paint: Cached<(PaintLayers, Vec<String>), Vec<Plane>>,
    planting: Cached<Layer<u8>, Plane>,
    build_cache: BuildCache,
    /// What that was built on.
    surroundings: Option<Arc<Surroundings>>,
    xml: Cached<(ByAddress<Sources>, Config), Arc<str>>,
    rounding: Rounding,
    last_world: Option<Arc<World>>,
}

#[derive(PartialEq)]
struct RouteInputs {
    land: ByAddress<Land>,
    zones: Layer<u8>,
    order: RouteOrder,
}

impl Pipeline {
    /// Runs every step, in the order of [`STEPS`](super::STEPS).
    pub fn generate(&mut self, project: &Project, progress: Progress<'_>) -> Result<Generated> {
        let sources = self.sources(project)?;
        let mut stopwatch = Stopwatch::start(progress);
        // The designer's edits that turn out to have no effect.
        let mut unapplied = Vec::new();

        let base = self.land.base_terrain(project, progress)?;
        let shaped_base = self.land.shaped_base(project, &base);
        let catalogue = &sources.catalogue;
        let land = self.land.land(project, catalogue, &shaped_base);
        stopwatch.finish_step()?;

        let environment = self.survey(project, catalogue, &base, &land);
        let resources = &environment.resources;
        stopwatch.finish_step()?;

        let territory = self.territory.run(project, &land, resources);
        let fine_owners = &territory.fine_owners;
        stopwatch.finish_step()?;

        let towns = self.towns(
            project,
            &sources,
            &land,
            &environment,
            fine_owners,
            &mut unapplied,
        );
        stopwatch.finish_step()?;

        let pieces = build::buildable_pieces(project, &land, &sources, &mut unapplied);
        let country = Countryside {
            project,
            buildable: BuildableLand::new(&land, project),
            sources: &sources,
            owners: fine_owners,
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
        let infrastructure = self.infrastructure.update(inputs, |inputs, earlier| {
            Infrastructure::new(&towns.planned, inputs, earlier)
        });
        unapplied.extend(explain::unmatched_removals(
            project, &towns, &sites, &routes,
        ));
        unapplied.extend(explain::crossed_buildings(&pieces, &towns, &infrastructure));
        stopwatch.finish_step()?;

        let surroundings =
            self.surroundings(project, &sources, &land, &environment, &infrastructure);
        stopwatch.finish_step()?;

        let painter = GroundPainter::of_ground(surroundings.ground());
        let inputs = BuildInputs {
            project,
            sources: &sources,
            land: &land,
            resources,
            painter: &painter,
            owners: &territory.owners,
            towns: &towns.planned,
            sites: &sites.planned,
            infrastructure: &infrastructure,
            pieces: &pieces,
        };
        let built = self.build(&inputs, &surroundings);
        stopwatch.finish_step()?;

        let townless = explain::townless(project, fine_owners, &towns.planned);
        let world = self.weave(&inputs, &surroundings, built, fine_owners.clone())?;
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
            automatic_territory: territory.automatic.clone(),
            townless,
            holdings: territory.holdings.clone(),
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
        let base = self.land.base_terrain(project, &|_| true)?;
        let shaped_base = self.land.shaped_base(project, &base);
        let land = self.land.land(project, &sources.catalogue, &shaped_base);
        let environment = self.survey(project, &sources.catalogue, &base, &land);
        let territory = self.territory.run(project, &land, &environment.resources);
        let owners = &territory.fine_owners;
        let towns = self.towns(
            project,
            &sources,
            &land,
            &environment,
            owners,
            &mut Vec::new(),
        );
        Ok(towns.kept)
    }

    /// Maps the climate and the resources. Meanwhile it starts on the borders, which one thread must
    /// find alone.
    fn survey(
        &mut self,
        project: &Project,
        catalogue: &Catalogue,
        base: &Arc<BaseLand>,
        land: &ByAddress<Land>,
    ) -> Environment {
        let (_, environment) = rayon::join(
            || self.territory.survey(project, land),
            || self.environment.run(project, catalogue, base, land),
        );
        environment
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
        self.routes.update(inputs, |inputs, earlier| {
            let changes = match earlier {
                Some(old) => country
                    .buildable
                    .changes_since(&old.inputs.land, &old.inputs.zones),
                None => Changes::everywhere(land.field.size_m),
            };
            let earlier = earlier.map(|earlier| &*earlier.result);
            Routes::find(country.buildable, &inputs.order, earlier, &changes)
        })
    }

    /// Covers the finished ground, and gathers all that towns are built on.
    fn surroundings(
        &mut self,
        project: &Project,
        sources: &ByAddress<Sources>,
        land: &ByAddress<Land>,
        environment: &Environment,
        infrastructure: &ByAddress<Infrastructure>,
    ) -> Arc<Surroundings> {
        let (catalogue, resources) = (&sources.catalogue, &environment.resources);
        let settings = NatureSettings {
            resources: catalogue.resources.clone(),
            tree_paint: traced_land::with_woods(project),
            version_1_trees: project.trees.clone(),
        };
        let nature = self.nature.run(land, infrastructure, resources, settings);
        Arc::new(Surroundings {
            sources: sources.clone(),
            config: parts::config(project, sources),
            land: land.clone(),
            resources: resources.clone(),
            infrastructure: infrastructure.clone(),
            maps: self.maps(project, catalogue, environment, &nature),
            nature,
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
            stains: nature.ground.stains.clone(),
            paint: paint.to_vec(),
            biomes: environment.climate.biomes.clone(),
            temperature: environment.climate.temperature.clone(),
            rain: environment.climate.rain.clone(),
            planting: Plane::clone(&planting),
        }
    }

    /// Makes the instances and the layout, of only those towns that have changed.
    fn build(&mut self, inputs: &BuildInputs, surroundings: &Arc<Surroundings>) -> Built {
        // If the build panics, the next must not trust the towns that were kept.
        let changes = surroundings.changes_since(self.surroundings.take().as_deref());
        let built = build::build(inputs, &mut self.build_cache, &changes);
        self.surroundings = Some(surroundings.clone());
        built
    }

    /// Assembles the world and weaves (compiles) its mesh generators in parallel. Generators that
    /// the last world already has are reused.
    fn weave(
        &mut self,
        inputs: &BuildInputs,
        surroundings: &Surroundings,
        built: Built,
        owners: Arc<OwnerMap>,
    ) -> Result<Arc<World>> {
        let Surroundings {
            sources,
            config,
            nature,
            ..
        } = surroundings;
        let xml = self.xml.get((sources.clone(), config.clone()), |_| {
            sources.world_xml(config).into()
        });
        let textures = &inputs.project.textures;
        let mut parts = Parts {
            xml: Arc::clone(&xml),
            ground: inputs.infrastructure.ground.clone(),
            communities: owners,
            maps: surroundings.maps.clone(),
            cover: nature.ground.cover.clone(),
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
