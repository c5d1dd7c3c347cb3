//! Project to world, after Quintella and Raposo, "SOLUM: A Library for the Creation of Dynamic 3D Worlds".
//!
//! A chain of pure steps. Each is cached by its inputs, and towns one by one, so an edit redoes only what it touches.

mod cache;
mod emit;
mod land;
mod lines;
mod scatter;
mod terrain;
mod territory;
mod towns;

pub(crate) use emit::Sources;
pub use land::richness;

use crate::error::{Error, Result};
use crate::geometry::{Grid, HeightField, Key};
use crate::project::{HeightMap, Layer, Project, SourceFile, Terrain};
use crate::world::layout::{self, LAYOUT_VERSION, Layout};
use crate::world::{Batch, Config, Parts, World};
use cache::{Cached, Same};

use glam::Vec2;
use land::Land;
use rayon::prelude::*;
use std::sync::Arc;
use std::time::Instant;
use towns::{Plan, Plot, Site};

/// Each step's name in reports, and what the editor says while it runs.
pub const STEPS: [(&str, &str); 6] = [
    ("terrain", "Raising hills"),
    ("resources", "Surveying the land"),
    ("territory", "Drawing borders"),
    ("towns", "Laying streets"),
    ("scatter", "Planting woods"),
    ("weave", "Weaving generators"),
];

/// A world, and what the editor needs to explain it and to answer under the brush.
#[derive(Clone)]
pub struct Generated {
    pub world: Arc<World>,
    /// The resources and the territory as they would be with no paint.
    pub natural_resources: Arc<Grid<[u8; 3]>>,
    pub automatic_territory: Arc<Grid<u16>>,
    /// For each community with no town, its number and the reason.
    pub townless: Vec<(u16, &'static str)>,
    pub warnings: Vec<String>,
    pub timings_ms: [f32; STEPS.len()],
}

type Resources = Grid<[u8; 3]>;
type InfluenceInputs = (Same<Land>, Same<Resources>, Vec<territory::Source>);
type PlanInputs = (Same<Land>, Plot);
type ScatterInputs = (Same<HeightField>, Same<Resources>, Vec<Vec<Vec2>>);
type Plans = Vec<Same<Plan>>;

/// Keeps the result of every step for the next project that it is given.
#[derive(Default)]
pub struct Generator {
    terrain: Cached<(u32, Terrain, Option<HeightMap>), HeightField>,
    land: Cached<(Same<HeightField>, f32, u32), Land>,
    resources: Cached<(Same<Land>, Layer<[u8; 3]>), Resources>,
    influence: Cached<InfluenceInputs, Grid<u16>>,
    plans: Vec<(PlanInputs, Same<Plan>)>,
    ground: Cached<(Same<Land>, Plans), HeightField>,
    scatter: Cached<ScatterInputs, scatter::Nature>,
    sources: Cached<(Vec<SourceFile>, Vec<SourceFile>), Sources>,
    last_world: Option<Arc<World>>,
}

impl Project {
    /// Generates the world that `worldloom build` would write. The same project always gives the same world.
    pub fn generate(&self) -> Result<World> {
        let generated = Generator::default().generate(self, &|_| true)?;
        Arc::try_unwrap(generated.world).or_else(|shared| World::assemble(shared.parts.clone(), Some(&shared)))
    }

    /// Moves each community whose centre is no place for a town to the nearest that is.
    #[doc(hidden)]
    pub fn settle_communities(&mut self) {
        let land = Generator::default().land(self, &mut Stopwatch::new(&|_| true));
        land.iter().for_each(|land| towns::settle(land, &mut self.communities));
    }
}

/// Is told the index of the step that is running, now and then, and cancels the work by answering false.
pub type MayGoOn<'a> = &'a (dyn Fn(usize) -> bool + Sync);

/// Times the steps, and asks before each whether to go on.
struct Stopwatch<'a> {
    may_go_on: MayGoOn<'a>,
    step: usize,
    since: Instant,
    timings_ms: [f32; STEPS.len()],
}

impl<'a> Stopwatch<'a> {
    fn new(may_go_on: MayGoOn<'a>) -> Self {
        Self { may_go_on, step: 0, since: Instant::now(), timings_ms: Default::default() }
    }

    fn lap(&mut self) -> Result<()> {
        self.timings_ms[self.step] =
            std::mem::replace(&mut self.since, Instant::now()).elapsed().as_secs_f32() * 1000.0;
        self.step += 1;
        if self.step == STEPS.len() || (self.may_go_on)(self.step) { Ok(()) } else { Err(Error::Cancelled) }
    }
}

impl Generator {
    pub fn generate(&mut self, project: &Project, may_go_on: MayGoOn<'_>) -> Result<Generated> {
        let sources =
            self.sources.try_get((project.generators.clone(), project.styles.clone()), || Sources::read(project))?;
        let mut stopwatch = Stopwatch::new(may_go_on);
        let land = self.land(project, &mut stopwatch)?;
        let resources = self
            .resources
            .get((land.clone(), project.resources.clone()), || land.painted_resources(&project.resources));
        stopwatch.lap()?;

        let centres: Vec<_> = project.communities.iter().map(territory::Source::of).collect();
        let influence = self
            .influence
            .get((land.clone(), resources.clone(), centres.clone()), || territory::spread(&land, &resources, &centres));
        let owners = territory::painted(&influence, project);
        stopwatch.lap()?;

        let sites = towns::choose_sites(&land, &owners, &project.communities);
        let plans = self.plans(&land, &sites);
        let ground = self.ground.get((land.clone(), plans.clone()), || towns::graded_ground(&land.field, &plans));
        let settled: Vec<(&Site, &Plan)> = sites.iter().zip(plans.iter().map(|plan| &**plan)).collect();
        let (mut layout, mut batches) = (empty_layout(project), Vec::<Arc<Batch>>::new());
        towns::build(&settled, project, &sources.styles, &resources, &ground, &mut layout, &mut batches)?;
        lines::build(project, &ground, &owners, &mut layout, &mut batches);
        stopwatch.lap()?;

        let lines = lines::in_metres(project);
        let nature = self.scatter.get((ground.clone(), resources.clone(), lines.clone()), || {
            scatter::scatter(&land, &ground, &resources, &plans, &lines)
        });
        batches.extend(nature.batches.iter().cloned());
        stopwatch.lap()?;

        let townless = towns::explain_townless(project, &owners, &layout);
        let parts = Parts {
            xml: sources.world_xml(&config(project)).into(),
            ground: ground.0,
            communities: owners.into(),
            resources: resources.0,
            cover: nature.cover.clone(),
            layout: layout.into(),
            batches,
        };
        let world = Arc::new(World::assemble(parts, self.last_world.as_deref())?);
        self.last_world = Some(world.clone());
        stopwatch.lap()?;
        Ok(Generated {
            world,
            natural_resources: land.resources.clone(),
            automatic_territory: influence.0,
            townless,
            warnings: sources.warnings.clone(),
            timings_ms: stopwatch.timings_ms,
        })
    }

    fn land(&mut self, project: &Project, stopwatch: &mut Stopwatch<'_>) -> Result<Same<Land>> {
        let (seed, sea_level_m) = (project.seed, project.terrain.sea_level_m);
        let shape = (seed, Terrain { sea_level_m: 0.0, ..project.terrain }, project.height_map.clone());
        let field = self.terrain.try_get(shape, || terrain::heights(project, &|| (stopwatch.may_go_on)(0)))?;
        stopwatch.lap()?;
        Ok(self.land.get((field.clone(), sea_level_m, seed), || {
            Land::survey(field.0.clone(), sea_level_m, Key::new(seed.into()))
        }))
    }

    fn plans(&mut self, land: &Same<Land>, sites: &[Site]) -> Plans {
        let plan = |site: &Site| {
            let inputs = (land.clone(), site.plot);
            let known = self.plans.iter().find(|(earlier, _)| *earlier == inputs).map(|(_, plan)| plan.clone());
            (inputs, known.unwrap_or_else(|| Same(Plan::new(land, site.plot).into())))
        };
        self.plans = sites.par_iter().map(plan).collect();
        self.plans.iter().map(|(_, plan)| plan.clone()).collect()
    }
}

fn config(project: &Project) -> Config {
    Config {
        name: project.name.clone(),
        seed: project.seed,
        size_m: project.size_m(),
        sea_level_m: project.terrain.sea_level_m,
        bands: project.bands,
        communities: project.communities.iter().map(|community| community.nation.clone()).collect(),
    }
}

fn empty_layout(project: &Project) -> Layout {
    let nations = project.communities.iter().map(|community| &community.nation);
    Layout {
        version: LAYOUT_VERSION,
        comment: crate::STAMP.into(),
        size_m: project.size_m().into(),
        sea_level_m: project.terrain.sea_level_m,
        communities: nations.map(|nation| layout::Community { id: nation.id(), name: nation.name.clone() }).collect(),
        towns: Vec::new(),
        roads: Vec::new(),
        walls: Vec::new(),
    }
}

/// The turn that makes an instance's front face that way.
fn heading_towards(facing: Vec2) -> f32 {
    libm::atan2f(facing.x, facing.y)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::project::{Brush, Paint, Stroke};

    #[test]
    fn after_a_stroke_the_caches_are_used_and_give_what_a_fresh_build_gives() {
        let (mut project, mut generator) = (Project::preset("isles").unwrap(), Generator::default());
        let before = generator.generate(&project, &|_| true).unwrap();
        let plans = generator.plans.clone();
        let centre = layout::flat(before.world.parts.layout.largest_town().unwrap().centre);
        Stroke::new(&project, Brush::default(), Paint::Erase(layout::Resource::Wood)).extend(&mut project, centre);
        let after = generator.generate(&project, &|_| true).unwrap();
        assert!(Arc::ptr_eq(&before.natural_resources, &after.natural_resources));
        assert!(generator.plans.iter().filter(|plan| plans.contains(plan)).count() >= plans.len() - 2);
        assert!(after.world.parts != before.world.parts);
        assert!(after.world.parts == project.generate().unwrap().parts);
    }
}
