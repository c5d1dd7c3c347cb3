//! Counts a world's plants, which the runtime grows on demand and never stores.

use crate::project::Project;
use glam::Vec2;
use rayon::prelude::*;
use worldloom_runtime::World;
use worldloom_runtime::catalogue::SpeciesKind;
use worldloom_runtime::geometry::Key;
use worldloom_runtime::world::Category;
use worldloom_runtime::world::plants::{self, Grower, Patch};

/// A world with more cells of plants than this, which is some 1,000 km² of land, is only sampled.
const MAX_COUNTED_CELLS: usize = 10_000;
/// The number of cells that a quick estimate grows.
const SAMPLED_CELLS: usize = 200;

/// Returns whether the counts of a world are estimates.
pub fn is_estimated(world: &World) -> bool {
    plants::cells(world).len() > MAX_COUNTED_CELLS
}

/// Returns how many there are of each of the catalogue's species: see [`is_estimated`].
pub fn species_counts(world: &World) -> Vec<usize> {
    count_in(world, &plants::cells(world), MAX_COUNTED_CELLS)
}

/// Estimates how many trees, bushes and rocks stand between two corners.
pub fn estimate_within(world: &World, [min_m, max_m]: [Vec2; 2]) -> usize {
    let mut cells = plants::cells(world);
    cells.retain(|cell| {
        let [north_west, south_east] = cell.bounds_m();
        south_east.cmpgt(min_m).all() && north_west.cmplt(max_m).all()
    });
    count_in(world, &cells, SAMPLED_CELLS).into_iter().sum()
}

/// Grows at most `max_cells` of some cells, and scales each species' count up to all of them.
fn count_in(world: &World, cells: &[Patch], max_cells: usize) -> Vec<usize> {
    let grower = Grower::new(world);
    let grown = cells.len().min(max_cells);
    let none = || vec![0; world.config.catalogue.species.len()];
    let counted = (0..grown).into_par_iter().fold(none, |mut counts, index| {
        // One cell at random from each run, since even steps could all fall in one column.
        let run = index * cells.len() / grown..(index + 1) * cells.len() / grown;
        let cell = cells[run.start + Key::new(index as u64).below(run.len())];
        for plant in grower.grow(cell) {
            counts[plant.species] += run.len();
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
