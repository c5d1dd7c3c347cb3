//! What one instance in a world is made of and how many triangles each part costs, and which
//! generators exceed their triangle budget.

use rayon::prelude::*;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::Mesh;
use worldloom_runtime::weave::{Level, Outline, PlacedPrimitive, ScopeId, Sink};
use worldloom_runtime::world::{Inflater, World, measure_instances};

/// The triangles of one instance at one level of detail, traced back to what drew them.
#[derive(Debug, Clone, PartialEq)]
pub struct Breakdown {
    pub generator: String,
    /// The name of the generator's class.
    pub blueprint: String,
    pub level: u8,
    pub triangles: usize,
    /// Each stage that drew something.
    pub stages: Vec<StageBlocks>,
    /// What each scope drew, the costliest first.
    pub costs: Vec<ScopeCost>,
}

/// A stage of a generator, and the blocks that it put into an instance.
#[derive(Debug, Clone, PartialEq)]
pub struct StageBlocks {
    pub name: String,
    pub blocks: Vec<String>,
}

/// The triangles that a scope drew itself, without those of the scopes inside it.
#[derive(Debug, Clone, PartialEq)]
pub struct ScopeCost {
    /// Its name, as `Parent.Scope`.
    pub scope: String,
    pub triangles: usize,
}

impl Breakdown {
    /// Inflates one instance of a batch, and counts its triangles.
    pub fn of(world: &World, batch: usize, instance: usize, level: u8) -> Result<Self> {
        let header = &world.parts.batches[batch].header;
        let library = world.library();

        let mut counter = TriangleCounter::default();
        Inflater::default().run_some(world, batch, &mut counter, |_, index| {
            (index == instance).then_some(Level::Detail(level))
        })?;

        let woven = library.weave(
            &library.generator(&header.generator)?,
            &header.tags(&world.config, &world.parts.layout),
            Level::Detail(level),
        )?;
        let outline = Outline::of(&woven);

        let mut stages = Vec::new();
        let mut costs = BTreeMap::<String, usize>::new();
        for (&scope, triangles) in &counter.by_scope {
            if let Some(index) = outline.index_of(scope) {
                *costs.entry(qualified_name(&outline, index)).or_default() += triangles;
                record_stages(&mut stages, &outline, index, &woven.name);
            }
        }
        let mut costs: Vec<ScopeCost> = costs
            .into_iter()
            .map(|(scope, triangles)| ScopeCost { scope, triangles })
            .collect();
        costs.sort_by_key(|cost| Reverse(cost.triangles));

        Ok(Self {
            generator: woven.name,
            blueprint: woven.class,
            level,
            triangles: counter.by_scope.values().sum(),
            stages,
            costs,
        })
    }
}

/// Counts the triangles that each scope draws.
#[derive(Default)]
struct TriangleCounter {
    /// Holds one primitive at a time.
    scratch: Mesh,
    by_scope: BTreeMap<ScopeId, usize>,
}

impl Sink for TriangleCounter {
    fn add(&mut self, primitive: &PlacedPrimitive<'_>) {
        self.scratch.clear();
        self.scratch.add(primitive);
        *self.by_scope.entry(primitive.scope).or_default() += self.scratch.triangle_count();
    }
}

/// The name of an entry of the outline, as `Parent.Scope`.
fn qualified_name(outline: &Outline, index: usize) -> String {
    let entry = &outline.entries[index];
    match entry.parent {
        Some(parent) => format!("{}.{}", outline.entries[parent].name, entry.name),
        None => entry.name.to_string(),
    }
}

/// Walks up from an entry of the outline, and adds to `stages` each block that a stage put in: a
/// scope that comes from neither a class nor the same place as its parent.
fn record_stages(stages: &mut Vec<StageBlocks>, outline: &Outline, index: usize, generator: &str) {
    let suffix = format!(" of {generator}");
    let mut entry = &outline.entries[index];
    while let Some(parent) = entry.parent {
        let parent = &outline.entries[parent];
        if entry.origin != parent.origin && !entry.origin.starts_with("class") {
            record_block(stages, entry.origin.trim_end_matches(&suffix), &entry.name);
        }
        entry = parent;
    }
}

/// Lists a block under its stage, once.
fn record_block(stages: &mut Vec<StageBlocks>, stage: &str, block: &str) {
    let Some(StageBlocks { blocks, .. }) = stages.iter_mut().find(|listed| listed.name == stage)
    else {
        stages.push(StageBlocks {
            name: stage.into(),
            blocks: vec![block.into()],
        });
        return;
    };
    if !blocks.iter().any(|name| name == block) {
        blocks.push(block.into());
    }
}

/// An instance that has more triangles than its class allows at some level.
#[derive(Debug, Clone, PartialEq)]
pub struct Overrun {
    pub breakdown: Breakdown,
    /// The number of triangles that the class allows.
    pub budget: usize,
}

/// For each generator and level, the costliest instance, if that is over its class's budget.
pub fn find_overruns(world: &World) -> Result<Vec<Overrun>> {
    let mut costliest = (0..world.batch_count())
        .into_par_iter()
        .map(|batch| costly_instances(world, batch))
        .collect::<Result<Vec<_>>>()?
        .concat();
    costliest.sort_by_key(|costly| (costly.generator, costly.level, Reverse(costly.triangles)));
    costliest.dedup_by_key(|costly| (costly.generator, costly.level));

    let mut overruns = Vec::new();
    for costly in costliest {
        overruns.push(Overrun {
            breakdown: Breakdown::of(world, costly.batch, costly.instance, costly.level)?,
            budget: costly.budget,
        });
    }
    Ok(overruns)
}

/// An instance that is over budget, before it is broken down.
#[derive(Clone)]
struct CostlyInstance<'a> {
    generator: &'a str,
    batch: usize,
    instance: usize,
    level: u8,
    triangles: usize,
    budget: usize,
}

/// The costliest instance of a batch at each level where it is over budget.
fn costly_instances(world: &World, batch: usize) -> Result<Vec<CostlyInstance<'_>>> {
    let generator = &world.parts.batches[batch].header.generator;
    let library = world.library();
    let budgets = library
        .class(&library.generator(generator)?.class)
        .map_or(&[][..], |class| &class.budget);

    let mut found = Vec::new();
    for (level, &budget) in (0..world.level_count()).zip(budgets) {
        let measures = measure_instances(world, batch, Level::Detail(level))?;
        let costliest = measures
            .iter()
            .map(|size| size.triangles)
            .enumerate()
            .max_by_key(|&(_, triangles)| triangles);

        if let Some((instance, triangles)) = costliest
            && triangles > budget
        {
            found.push(CostlyInstance {
                generator,
                batch,
                instance,
                level,
                triangles,
                budget,
            });
        }
    }
    Ok(found)
}
