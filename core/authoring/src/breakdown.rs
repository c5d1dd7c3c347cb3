//! Triangle counts for the editor's and the command line's reports. It breaks one instance (a
//! placed building or prop) down by scope (a named part of the generator that builds its mesh), and
//! finds the generators that exceed their triangle budget.

use crate::project::IMPORTED;
use rayon::prelude::*;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::Mesh;
use worldloom_runtime::weave::{Level, PlacedPrimitive, ScopeId, ScopeTree, Sink};
use worldloom_runtime::world::layout::flat;
use worldloom_runtime::world::{Inflater, InstanceSize, World, measure_instances};

/// The triangles of one instance at one level of detail, traced back to what drew them.
#[derive(Debug, Clone, PartialEq)]
pub struct Breakdown {
    pub generator: String,
    /// The name of the base class that the generator's stages build on.
    pub blueprint: String,
    /// The level of detail, where 0 is the finest.
    pub level: u8,
    pub triangles: usize,
    /// The stages that drew something. A stage is a step that adds parts to the generator.
    pub stages: Vec<StageBlocks>,
    /// The triangle count of each scope, highest first.
    pub costs: Vec<ScopeCost>,
}

/// A stage of a generator, and the names of the blocks (such as windows) that it added.
#[derive(Debug, Clone, PartialEq)]
pub struct StageBlocks {
    pub name: String,
    pub blocks: Vec<String>,
}

/// The triangles that a scope drew itself, without those of the scopes inside it.
#[derive(Debug, Clone, PartialEq)]
pub struct ScopeCost {
    /// The scope's name, as `Parent.Scope`.
    pub scope: String,
    pub triangles: usize,
}

impl Breakdown {
    /// Builds the mesh of one instance and counts its triangles. `batch` indexes the world's
    /// batches (groups of instances of one generator), and `instance` indexes that batch.
    pub fn of(world: &World, batch: usize, instance: usize, level: u8) -> Result<Self> {
        let header = &world.parts.batches[batch].header;
        let library = world.library();

        let mut counter = TriangleCounter::default();
        Inflater::default().run_some(world, batch, &mut counter, |_, index| {
            (index == instance).then_some(Level::Detail(level))
        })?;

        // The counter has only the scopes' ids. Their names are in the scope tree,
        // which takes weaving (applying the stages to the class) again.
        let woven = library.weave(
            &library.generator(&header.generator)?,
            &header.tags(&world.config, &world.parts.layout),
            Level::Detail(level),
        )?;
        let scope_tree = ScopeTree::of(&woven);

        let mut stages = Vec::new();
        let mut costs = BTreeMap::<String, usize>::new();
        for (&scope, triangles) in &counter.by_scope {
            if let Some(index) = scope_tree.index_of(scope) {
                *costs.entry(qualified_name(&scope_tree, index)).or_default() += triangles;
                record_stages(&mut stages, &scope_tree, index, &woven.name);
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

/// Returns the name of an entry of the scope tree, as `Parent.Scope`.
fn qualified_name(scope_tree: &ScopeTree, index: usize) -> String {
    let entry = &scope_tree.entries[index];
    match entry.parent {
        Some(parent) => format!("{}.{}", scope_tree.entries[parent].name, entry.name),
        None => entry.name.to_string(),
    }
}

/// Walks up the scope tree from the entry at `index`, and adds each block on the way to `stages`. A
/// block is a scope that a stage inserted: its origin (the text that says what added it) is not a
/// class, and differs from its parent's origin.
fn record_stages(
    stages: &mut Vec<StageBlocks>,
    scope_tree: &ScopeTree,
    index: usize,
    generator: &str,
) {
    let suffix = format!(" of {generator}");
    let mut entry = &scope_tree.entries[index];
    while let Some(parent) = entry.parent {
        let parent = &scope_tree.entries[parent];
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
pub struct BudgetOverrun {
    pub breakdown: Breakdown,
    /// The number of triangles that the class allows.
    pub budget: usize,
}

/// Finds the instance with the most triangles for each generator and level of detail, and returns
/// those that exceed their class's budget.
pub fn find_overruns(world: &World) -> Result<Vec<BudgetOverrun>> {
    let mut costliest = (0..world.parts.batches.len())
        .into_par_iter()
        .map(|batch| costly_instances(world, batch))
        .collect::<Result<Vec<_>>>()?
        .concat();
    costliest.sort_by_key(|costly| (costly.generator, costly.level, Reverse(costly.triangles)));
    costliest.dedup_by_key(|costly| (costly.generator, costly.level));

    let mut overruns = Vec::new();
    for costly in costliest {
        overruns.push(BudgetOverrun {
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

/// A map's outlines may have any size, and no budget allows for that.
fn is_in_an_imported_town(world: &World, size: &InstanceSize) -> bool {
    let Some(bounds) = size.bounds else {
        return false;
    };
    let mut towns = world.parts.layout.towns.iter();
    towns.any(|town| {
        town.pattern == IMPORTED
            && flat(town.centre).distance(flat(bounds.min.midpoint(bounds.max).into()))
                < town.radius_m
    })
}

/// Returns the costliest instance of a batch at each level where it is over budget.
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
            .enumerate()
            .filter(|(_, size)| !is_in_an_imported_town(world, size))
            .map(|(index, size)| (index, size.triangles))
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
