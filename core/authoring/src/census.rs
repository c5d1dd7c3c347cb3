//! Counts a world's plants, which the runtime grows on demand and never stores.

use crate::project::Project;
use rayon::prelude::*;
use worldloom_runtime::World;
use worldloom_runtime::catalogue::SpeciesKind;
use worldloom_runtime::world::Category;
use worldloom_runtime::world::plants::{self, Grower};

/// Returns how many there are of each of the catalogue's species.
pub fn species_counts(world: &World) -> Vec<usize> {
    let grower = Grower::new(world);
    let none = || vec![0; world.config.catalogue.species.len()];
    let cells = plants::cells(world).into_par_iter();
    let counted = cells.fold(none, |mut counts, cell| {
        for plant in grower.grow(cell) {
            counts[plant.species] += 1;
        }
        counts
    });
    counted.reduce(none, |a, b| a.iter().zip(b).map(|(a, b)| a + b).collect())
}

/// Returns how many trees and bushes stand in a project's world.
pub fn plant_count(project: &Project, world: &World) -> usize {
    let mut count = 0;
    for (species, grown) in world
        .config
        .catalogue
        .species
        .iter()
        .zip(species_counts(world))
    {
        if species.kind != SpeciesKind::Rock {
            count += grown;
        }
    }
    if let Some(trees) = &project.trees {
        for batch in &world.parts.batches {
            let header = &batch.header;
            if header.category == Category::Nature
                && [&trees.lowland, &trees.upland].contains(&&header.generator)
            {
                count += batch.instance_count();
            }
        }
    }
    count
}
