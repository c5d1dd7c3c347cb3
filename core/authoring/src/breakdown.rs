//! What one thing in a world is made of, and what it costs.

use rayon::prelude::*;
use std::collections::BTreeMap;
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::Mesh;
use worldloom_runtime::weave::{Level, Outline, Primitive, ScopeId, Sink};
use worldloom_runtime::world::{Inflater, World};

#[derive(Debug, Clone, PartialEq)]
pub struct Breakdown {
    pub generator: String,
    /// Its class.
    pub blueprint: String,
    pub level: u8,
    pub triangles: usize,
    /// Those that drew something of it, each with the blocks that it put in.
    pub stages: Vec<(String, Vec<String>)>,
    /// Scopes and the triangles that each drew itself, the costliest first.
    pub costs: Vec<(String, usize)>,
}

#[derive(Default)]
struct Tally(Mesh, BTreeMap<ScopeId, usize>);

impl Sink for Tally {
    fn add(&mut self, primitive: &Primitive<'_>) {
        self.0.clear();
        self.0.add(primitive);
        *self.1.entry(primitive.scope).or_default() += self.0.triangle_count();
    }
}

impl Breakdown {
    pub fn of(world: &World, batch: usize, instance: usize, level: u8) -> Result<Self> {
        let (header, library, mut tally) = (
            &world.parts.batches[batch].header,
            world.library(),
            Tally::default(),
        );
        Inflater::default().run_some(world, batch, &mut tally, |_, number| {
            (number == instance).then_some(Level::Detail(level))
        })?;
        let woven = library.weave(
            &library.generator(&header.generator)?,
            &header.tags(&world.config, &world.parts.layout),
            Level::Detail(level),
        )?;
        let (outline, mut stages, mut costs) = (
            Outline::of(&woven),
            Vec::<(String, Vec<String>)>::new(),
            BTreeMap::<String, usize>::new(),
        );
        for (index, triangles) in tally
            .1
            .iter()
            .filter_map(|(&scope, triangles)| Some((outline.index_of(scope)?, triangles)))
        {
            let upwards: Vec<_> = std::iter::successors(Some(&outline.entries[index]), |entry| {
                Some(&outline.entries[entry.parent?])
            })
            .collect();
            *costs
                .entry(
                    upwards
                        .iter()
                        .take(2)
                        .rev()
                        .map(|entry| &*entry.name)
                        .collect::<Vec<_>>()
                        .join("."),
                )
                .or_default() += triangles;
            for entry in upwards
                .windows(2)
                .filter(|pair| {
                    pair[0].origin != pair[1].origin && !pair[0].origin.starts_with("class")
                })
                .map(|pair| pair[0])
            {
                let stage = entry
                    .origin
                    .trim_end_matches(&format!(" of {}", woven.name));
                let index = stages
                    .iter()
                    .position(|(known, _)| known == stage)
                    .unwrap_or_else(|| {
                        stages.push((stage.into(), Vec::new()));
                        stages.len() - 1
                    });
                let blocks = &mut stages[index].1;
                blocks.extend(
                    (!blocks.iter().any(|block| **block == *entry.name))
                        .then(|| entry.name.to_string()),
                );
            }
        }
        let mut costs = Vec::from_iter(costs);
        costs.sort_by_key(|(_, triangles)| std::cmp::Reverse(*triangles));
        Ok(Self {
            generator: woven.name,
            blueprint: woven.class,
            level,
            triangles: tally.1.values().sum(),
            stages,
            costs,
        })
    }

    /// For each generator and level, the costliest instance, if that is over its class's budget. With that budget.
    pub fn overruns(world: &World) -> Result<Vec<(Self, usize)>> {
        let costliest = |batch: usize| {
            let (generator, library) = (
                &world.parts.batches[batch].header.generator,
                world.library(),
            );
            let budget = library
                .class(&library.generator(generator)?.class)
                .map_or(&[][..], |class| &class.budget);
            let at = |(level, &most): (u8, &usize)| {
                let measures = Inflater::default().measure(world, batch, Level::Detail(level))?;
                let worst = measures
                    .iter()
                    .enumerate()
                    .map(|(instance, (triangles, _))| (*triangles, instance))
                    .max();
                Ok(worst
                    .filter(|(triangles, _)| *triangles > most)
                    .map(|(triangles, instance)| {
                        (generator, level, triangles, batch, instance, most)
                    }))
            };
            (0..world.level_count())
                .zip(budget)
                .map(at)
                .filter_map(Result::transpose)
                .collect::<Result<Vec<_>>>()
        };
        let mut found = (0..world.batch_count())
            .into_par_iter()
            .map(costliest)
            .collect::<Result<Vec<_>>>()?
            .concat();
        found.sort_by_key(|&(generator, level, triangles, ..)| {
            (generator, level, std::cmp::Reverse(triangles))
        });
        found.dedup_by_key(|&mut (generator, level, ..)| (generator, level));
        found
            .into_iter()
            .map(|(_, level, _, batch, instance, most)| {
                Ok((Self::of(world, batch, instance, level)?, most))
            })
            .collect()
    }
}
