//! One generation, and how the next comes of it.

use super::{Genome, Model, ModelBuilder, PartKit, Seeds, Trial, Verdict};
use rayon::prelude::*;
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::Key;

pub const LITTER: usize = 20;
/// A test keeps one in so many as parents.
const SELECTION: usize = 4;
const ATTEMPTS: u64 = 12;

#[derive(Debug, Clone, PartialEq, Default)]
pub struct Brood {
    pub candidates: Vec<Genome>,
    /// The best and the mean score of each earlier generation.
    pub history: Vec<[f32; 2]>,
}

impl ModelBuilder {
    pub fn grow_and_judge(
        &self,
        genomes: &[Genome],
        trial: Trial,
    ) -> Result<Vec<(Model, Verdict)>> {
        let one = |genome| {
            self.grow(genome)
                .map(|model| (self.judge(&model, trial), model))
                .map(|(verdict, model)| (model, verdict))
        };
        genomes.par_iter().with_max_len(1).map(one).collect()
    }

    /// Returns the last generation, with its verdicts.
    pub fn evolve(
        &self,
        mut brood: Brood,
        trial: Trial,
        generations: usize,
    ) -> Result<(Brood, Vec<(Model, Verdict)>)> {
        let mut judged = self.grow_and_judge(&brood.candidates, trial)?;
        for _ in 1..generations {
            let verdicts = Vec::from_iter(judged.iter().map(|(_, verdict)| verdict));
            let parents = Brood::fittest(&verdicts);
            brood = brood.next(&self.kit, &verdicts, &parents, true);
            let children = self.grow_and_judge(&brood.candidates[parents.len()..], trial)?;
            judged = parents
                .iter()
                .map(|&index| judged[index].clone())
                .chain(children)
                .collect();
        }
        Ok((brood, judged))
    }
}

impl Brood {
    /// Some founders, and then strangers.
    pub fn first(founders: &[Genome], size: usize, key: Key) -> Self {
        let strangers = (0..).map(|index| Seeds::random(key.with(index)).into());
        Self {
            candidates: founders
                .iter()
                .cloned()
                .chain(strangers)
                .take(size)
                .collect(),
            history: Vec::new(),
        }
    }

    pub fn best_and_mean(verdicts: &[&Verdict]) -> [f32; 2] {
        let scores = verdicts.iter().map(|verdict| verdict.score);
        [
            scores.clone().fold(0.0, f32::max),
            scores.sum::<f32>() / verdicts.len().max(1) as f32,
        ]
    }

    /// The indices of those that a test would breed from, the best first.
    pub fn fittest(verdicts: &[&Verdict]) -> Vec<usize> {
        let mut order = Vec::from_iter(0..verdicts.len());
        order.sort_by(|&a, &b| verdicts[b].fitness().total_cmp(&verdicts[a].fitness()));
        order
            .into_iter()
            .take((verdicts.len() / SELECTION).max(2))
            .collect()
    }

    /// The parents live on. The first two's children A/B and B/A follow them, and then others that are also mutated.
    #[must_use]
    pub fn next(
        &self,
        kit: &PartKit,
        verdicts: &[&Verdict],
        parents: &[usize],
        uses_genes: bool,
    ) -> Self {
        let parents = Vec::from_iter(
            parents
                .iter()
                .filter_map(|&index| self.candidates.get(index)),
        );
        let key = parents
            .iter()
            .fold(Key::new(self.history.len() as u64), |key, it| {
                key.with(it.seeds.traits.into())
                    .with(it.seeds.mutation.into())
            });
        let mut candidates = Vec::from_iter(parents.iter().map(|&parent| parent.clone()));
        if let [a, b, ..] = parents[..] {
            candidates.extend(
                [a.crossed_with(b), b.crossed_with(a)]
                    .into_iter()
                    .filter(|child| !parents.contains(&child)),
            );
        }
        while candidates.len() < self.candidates.len() {
            let child = |attempt| {
                child(
                    kit,
                    &parents,
                    key.with(candidates.len() as u64).with(attempt),
                    uses_genes,
                )
            };
            candidates.push(
                (0..ATTEMPTS)
                    .map(child)
                    .find(|child| !candidates.contains(child))
                    .unwrap_or_else(|| child(0)),
            );
        }
        candidates.truncate(self.candidates.len());
        Self {
            candidates,
            history: [&self.history[..], &[Self::best_and_mean(verdicts)]].concat(),
        }
    }
}

fn child(kit: &PartKit, parents: &[&Genome], key: Key, uses_genes: bool) -> Genome {
    let (fresh, roll) = (
        Seeds::random(key.label("fresh")),
        key.label("mutation").unit(),
    );
    let [Some(a), Some(b)] =
        ["a", "b"].map(|label| parents.get(key.label(label).below(parents.len())))
    else {
        return fresh.into();
    };
    if !uses_genes {
        let crossed = a.crossed_with(b);
        return match roll {
            ..0.3 => crossed,
            ..0.65 => crossed.crossed_with(&fresh.into()),
            _ => Genome::from(fresh).crossed_with(&crossed),
        };
    }
    // Fresh seeds give another base and another count. The components that were there keep their genes.
    let seeds = if roll < 0.2 { fresh } else { a.seeds };
    let count = kit.component_count(seeds);
    let mutant = 1 + key.label("mutant").below(count.into()) as u8;
    Genome::of_components(seeds, count, |number| {
        let inherited = if key.with(number.into()).unit() < 0.5 {
            a
        } else {
            b
        }
        .seeds_of(number);
        match roll {
            0.35..0.7 if number == mutant => Seeds {
                mutation: fresh.mutation,
                ..inherited
            },
            0.7.. if number == mutant => fresh,
            _ => inherited,
        }
    })
}
