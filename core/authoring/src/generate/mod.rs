//! Project to world, after Quintella and Raposo, "SOLUM: A Library for the Creation of Dynamic 3D Worlds".
//!
//! A chain of pure steps. Each is cached by its inputs, and towns one by one, so an edit redoes only what it touches.

mod bridges;
mod build;
mod cache;
mod earthworks;
mod emit;
mod explain;
mod fields;
mod land;
mod lines;
mod roads;
mod routing;
mod scatter;
mod settlement;
pub mod terrain;
mod territory;
mod towns;

pub use emit::Sources;
pub use explain::{TownChange, Unapplied, changed_towns};
pub use territory::Holdings;

use crate::project::{BaseLand, Frozen, KeptLand, Layer, Project, Recipes, Sculpt, Springs};
use crate::store::Replace;
use cache::{Cached, Same};
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::{Grid, HeightField, Key};
use worldloom_runtime::world::layout::{self, LAYOUT_VERSION, Layout};
use worldloom_runtime::world::{CommunityId, Config, GroundWeights, Parts, World};

use build::Builder;
pub use land::Land;
use rayon::prelude::*;
use settlement::{Infrastructure, PlannedTown, Settlement};
use std::sync::Arc;
use std::time::Instant;
use territory::Frontier;

/// Each step's name in reports, and what the editor says while it runs.
pub const STEPS: [(&str, &str); 8] = [
    ("terrain", "Shaping the land"),
    ("resources", "Surveying the land"),
    ("territory", "Drawing borders"),
    ("towns", "Laying streets"),
    ("roads", "Finding roads"),
    ("buildings", "Raising buildings"),
    ("scatter", "Planting woods"),
    ("weave", "Weaving generators"),
];

/// A world, and what the editor needs to explain it and to answer under the brush.
#[derive(Clone)]
pub struct Generated {
    pub world: Arc<World>,
    /// The land before sculpting, and the sculpting and ground paint that the world was made with.
    pub base: Arc<BaseLand>,
    pub sculpt: Sculpt,
    pub ground_paint: Layer<GroundWeights>,
    /// The resources and the territory as they would be with no paint.
    pub natural_resources: Arc<Grid<[u8; 3]>>,
    pub automatic_territory: Arc<Grid<u16>>,
    /// For each community with no town, its number and the reason.
    pub townless: Vec<(CommunityId, &'static str)>,
    /// By community number.
    pub holdings: std::collections::BTreeMap<CommunityId, Holdings>,
    pub unapplied: Vec<Unapplied>,
    pub warnings: Vec<String>,
    /// In the order of the layout's.
    towns: Vec<PlannedTown>,
    sources: Same<Sources>,
    pub timings_ms: [f32; STEPS.len()],
}

type Resources = Grid<[u8; 3]>;
type LandInputs = (Same<BaseLand>, Sculpt, Springs, [f32; 4], Vec<Same<Frozen>>);

/// Keeps the result of every step for the next project that it is given.
#[derive(Default)]
pub struct Pipeline {
    base: Option<Arc<BaseLand>>,
    land: Cached<LandInputs, Land>,
    paint: Cached<Layer<GroundWeights>, Grid<GroundWeights>>,
    resources: Cached<(Same<Land>, Layer<[u8; 3]>), Resources>,
    frontier: Cached<(Same<Land>, Vec<territory::Source>), Frontier>,
    influence: Cached<(Same<Frontier>, Same<Resources>), Grid<u16>>,
    settlement: Settlement,
    scatter: Cached<(Same<Infrastructure>, Same<Resources>, scatter::Planting), scatter::Nature>,
    sources: Cached<Recipes, Sources>,
    last_world: Option<Arc<World>>,
}

/// Generates the world that `worldloom build` would write. The same project always gives the same world.
pub fn world(project: &Project) -> Result<World> {
    let generated = Pipeline::default().generate(project, &|_| true)?;
    Arc::try_unwrap(generated.world)
        .or_else(|shared| World::assemble(shared.parts.clone(), Some(&shared)))
}

/// Moves each community whose centre is no place for a town to the nearest that is.
pub fn settle_communities(project: &mut Project) {
    if let Ok((base, land)) = Pipeline::default().land(project, &mut Stopwatch::new(&|_| true)) {
        towns::settle(&land, &mut project.communities);
        project.kept_land = KeptLand(Some(base));
    }
}

/// The land as it is before anything is built on it.
pub fn bare_land(project: &Project) -> Result<(Arc<BaseLand>, Arc<Land>)> {
    let (base, land) = Pipeline::default().land(project, &mut Stopwatch::new(&|_| true))?;
    Ok((base, land.0))
}

/// Another project in the folder is an error, unless anything may be replaced.
pub fn save_project(project: &Project, path: &std::path::Path, replace: Replace) -> Result<()> {
    if !project.keeps_land() || project.current_land().is_some() {
        return project.write(path, replace);
    }
    let kept_land = KeptLand(Some(terrain::eroded_base(project, &|| true)?.into()));
    Project {
        kept_land,
        ..project.clone()
    }
    .write(path, replace)
}

/// Is told the index of the step that is running, now and then, and cancels the work by answering false.
pub type Progress<'a> = &'a (dyn Fn(usize) -> bool + Sync);

/// Times the steps, and asks before each whether to go on.
struct Stopwatch<'a> {
    progress: Progress<'a>,
    step: usize,
    since: Instant,
    timings_ms: [f32; STEPS.len()],
}

impl<'a> Stopwatch<'a> {
    fn new(progress: Progress<'a>) -> Self {
        Self {
            progress,
            step: 0,
            since: Instant::now(),
            timings_ms: Default::default(),
        }
    }

    fn lap(&mut self) -> Result<()> {
        self.timings_ms[self.step] = std::mem::replace(&mut self.since, Instant::now())
            .elapsed()
            .as_secs_f32()
            * 1000.0;
        self.step += 1;
        if self.step == STEPS.len() || (self.progress)(self.step) {
            Ok(())
        } else {
            Err(Error::Cancelled)
        }
    }
}

impl Pipeline {
    pub fn generate(&mut self, project: &Project, progress: Progress<'_>) -> Result<Generated> {
        let sources = self
            .sources
            .try_get(project.recipes(), || Sources::read(project))?;
        let mut stopwatch = Stopwatch::new(progress);
        let (base, land) = self.land(project, &mut stopwatch)?;
        let resources = self
            .resources
            .get((land.clone(), project.resources.clone()), || {
                land.painted_resources(&project.resources)
            });
        stopwatch.lap()?;

        let centres = territory::Source::all(&project.communities);
        let frontier = self.frontier.get((land.clone(), centres.clone()), || {
            Frontier::survey(&land, centres)
        });
        let influence = self
            .influence
            .get((frontier.clone(), resources.clone()), || {
                frontier.claims(&resources)
            });
        let owners = project.owners(&influence);
        let holdings = territory::holdings(&land, &owners, &resources);
        stopwatch.lap()?;

        let mut unapplied = Vec::new();
        let (towns, drawn_roads) =
            self.settlement
                .towns(&land, project, &sources.styles, &owners, &mut unapplied);
        stopwatch.lap()?;
        let pieces = &build::unapplied_pieces(project, &land, &sources, &mut unapplied);
        let country =
            self.settlement
                .country(&land, project, &towns, drawn_roads, pieces, &mut unapplied);
        stopwatch.lap()?;

        let setting = build::Setting {
            project,
            styles: &sources.styles,
            generators: &sources.generators,
            resources: &resources,
            owners: &owners,
            ground: &country.ground,
            pieces,
        };
        let (mut layout, mut batches) = (
            townless_layout(project, &land, &country.ground, &owners),
            Vec::new(),
        );
        let build = || {
            let mut builders: Vec<_> = towns
                .par_iter()
                .zip(&country.fields)
                .map(|(town, fields)| Builder::town(setting, town, fields))
                .collect();
            builders.push(Builder::countryside(
                setting,
                &towns,
                [&country.roads, &country.drawn_roads],
            ));
            builders
                .into_iter()
                .for_each(|builder| builder.finish(&mut layout, &mut batches));
            stopwatch.lap()
        };
        let planting = scatter::Planting {
            paint: project.vegetation.clone(),
            trees: project.trees.clone(),
        };
        let plant = || {
            let inputs = (country.clone(), resources.clone(), planting.clone());
            self.scatter.get(inputs, || {
                scatter::scatter(&land, &country, &resources, &planting)
            })
        };
        let (built, nature) = rayon::join(build, plant);
        built?;
        batches.extend(nature.batches.iter().cloned());
        stopwatch.lap()?;

        let townless = explain::townless(project, &owners, &towns);
        let paint = self.paint.get(project.ground_paint.clone(), || {
            match &project.ground_paint {
                layer if layer.is_all(GroundWeights::default()) => {
                    Grid::filled(2, 2, GroundWeights::default())
                }
                layer => layer.to_grid(),
            }
        });
        let [ground_texture, detail_texture, _] = project
            .textures
            .each_ref()
            .map(|it| Some(it.as_ref()?.pixels.clone()));
        let parts = Parts {
            paint: paint.0,
            wetness: land.waters.wetness.clone(),
            ground_texture,
            detail_texture,
            xml: sources.world_xml(&config(project)).into(),
            ground: country.ground.clone(),
            communities: owners.into(),
            resources: resources.0,
            cover: nature.cover.clone(),
            layout: layout.into(),
            batches,
            assets: sources.assets.clone(),
        };
        let world = Arc::new(World::assemble_with(
            parts,
            self.last_world.as_deref(),
            |count, job| (0..count).into_par_iter().with_max_len(1).for_each(job),
        )?);
        self.last_world = Some(world.clone());
        stopwatch.lap()?;
        Ok(Generated {
            world,
            base,
            sculpt: project.sculpt.clone(),
            ground_paint: project.ground_paint.clone(),
            natural_resources: land.resources.clone(),
            automatic_territory: influence.0,
            townless,
            holdings,
            unapplied,
            towns,
            warnings: sources
                .warnings
                .iter()
                .cloned()
                .chain(explain::lost_monuments(project, &sources.generators))
                .collect(),
            sources,
            timings_ms: stopwatch.timings_ms,
        })
    }

    fn land(
        &mut self,
        project: &Project,
        stopwatch: &mut Stopwatch<'_>,
    ) -> Result<(Arc<BaseLand>, Same<Land>)> {
        let (settings, recipe) = (&project.terrain, project.land_recipe());
        let base = match project
            .current_land()
            .or(self.base.as_ref().filter(|base| base.recipe == recipe))
        {
            Some(known) => known.clone(),
            None => terrain::eroded_base(project, &|| (stopwatch.progress)(0))?.into(),
        };
        self.base = Some(base.clone());
        let water = [
            settings.sea_level_m,
            settings.rivers,
            settings.lakes,
            settings.woodland,
        ];
        let mut frozen: Vec<_> = project
            .overrides
            .towns
            .iter()
            .filter_map(|town| town.frozen.clone().map(Same))
            .collect();
        frozen.retain(|frozen| frozen.plan.centre_m.cmplt(project.size_m()).all());
        if frozen
            .iter()
            .all(|frozen| frozen.stands_on(towns::frozen::land_under(&frozen.plan, project, &base)))
        {
            frozen.clear();
        }
        let land = self.land.get(
            (
                Same(base.clone()),
                project.sculpt.clone(),
                project.springs.clone(),
                water,
                frozen.clone(),
            ),
            || {
                let mut field = HeightField {
                    heights_m: project.sculpt.over(&base.heights_m),
                    size_m: project.size_m(),
                };
                frozen
                    .iter()
                    .for_each(|frozen| towns::frozen::graft(&mut field, &frozen.plan));
                let dry_m: Vec<_> = frozen
                    .iter()
                    .flat_map(|frozen| towns::frozen::built_places(&frozen.plan))
                    .collect();
                let waters = terrain::Waters::on(&mut field, project, &dry_m);
                let mut land = Land::survey(
                    field.into(),
                    waters.into(),
                    settings,
                    Key::new(project.seed.into()),
                );
                land.has_grafts = !frozen.is_empty();
                land
            },
        );
        stopwatch.lap().map(|()| (base, land))
    }
}

fn config(project: &Project) -> Config {
    Config {
        name: project.name.clone(),
        seed: project.seed,
        size_m: project.size_m(),
        sea_level_m: project.terrain.sea_level_m,
        colouring: project.colouring,
        viewing: project.viewing,
        ground_texture: project.textures[0]
            .as_ref()
            .map(|texture| texture.strength / 100.0),
        detail_texture: project.textures[1]
            .as_ref()
            .map(|texture| (texture.strength / 100.0, texture.span_m)),
        communities: project
            .communities
            .iter()
            .map(|community| community.without_growth())
            .collect(),
    }
}

fn townless_layout(
    project: &Project,
    land: &Land,
    ground: &HeightField,
    owners: &Grid<u16>,
) -> Layout {
    let nations = project.communities.iter();
    let border = |border: crate::map::Border| layout::Border {
        community: border.community,
        points: border
            .points
            .iter()
            .step_by(2)
            .chain(border.points.last())
            .map(|point| point.round().into())
            .collect(),
    };
    Layout {
        version: LAYOUT_VERSION,
        comment: worldloom_runtime::STAMP.into(),
        size_m: project.size_m().into(),
        sea_level_m: project.terrain.sea_level_m,
        communities: nations
            .map(|nation| layout::CommunityName {
                id: nation.id.to_string(),
                name: nation.name.clone(),
            })
            .collect(),
        borders: crate::map::trace_borders(ground, land.sea_level_m, owners)
            .into_iter()
            .map(border)
            .collect(),
        rivers: land.waters.rivers.clone(),
        lakes: land.waters.lakes.clone(),
        ..Layout::default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::edit::{Brush, Paint, Stroke};

    #[test]
    fn after_a_stroke_the_caches_are_used_and_give_what_a_fresh_build_gives() {
        let (mut project, mut generator) = (Project::preset("isles").unwrap(), Pipeline::default());
        let before = generator.generate(&project, &|_| true).unwrap();
        let centre = layout::flat(before.world.parts.layout.largest_town().unwrap().centre);
        Stroke::new(
            &project,
            Brush::default(),
            Paint::Erase(layout::Resource::Wood),
        )
        .extend(&mut project, centre);
        let after = generator.generate(&project, &|_| true).unwrap();
        assert!(Arc::ptr_eq(
            &before.natural_resources,
            &after.natural_resources
        ));
        assert!(
            before
                .towns
                .iter()
                .zip(&after.towns)
                .all(|(before, after)| before.plan == after.plan)
        );
        assert!(after.world.parts != before.world.parts);
        assert!(after.world.parts == crate::generate::world(&project).unwrap().parts);
    }
}
