//! What there is to draw, made off the UI thread. Only batches that changed, or that need another level, are inflated.

use super::landscape::Landscape;
use glam::Vec3;
use rayon::prelude::*;
use std::collections::HashMap;
use std::sync::Arc;
use worldloom_core::export::Triangles;
use worldloom_core::geometry::{Bounds, Key};
use worldloom_core::world::Category;
use worldloom_core::{Inflater, Mesh, Result, World};

/// The distances at which each level gives way to the next.
const SWITCH_M: [f32; 2] = [260.0, 1300.0];
const NATURE_SWITCH_M: [f32; 2] = [200.0, 900.0];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    ByDistance,
    Level(u8),
}

pub struct Scene {
    pub world: Arc<World>,
    pub detail: Detail,
    pub landscape: Arc<Landscape>,
    /// One for each batch of the world.
    pub parts: Vec<Part>,
    pub materials: Vec<worldloom_core::Material>,
    /// For each level, were it used for everything.
    pub triangles: Vec<Triangles>,
}

pub struct Part {
    /// Equal for parts with the same mesh.
    pub key: Key,
    pub origin: Vec3,
    pub bounds: Bounds,
    pub mesh: Arc<Mesh>,
}

impl Scene {
    /// Of all but the ground and its water.
    pub fn shown_triangles(&self) -> usize {
        self.parts.iter().map(|part| part.mesh.triangle_count()).sum::<usize>()
    }

    pub fn looks_like(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.landscape, &other.landscape)
            && self.parts.iter().map(|part| part.key).eq(other.parts.iter().map(|part| part.key))
    }
}

#[derive(Clone)]
struct Inflated {
    bounds: Bounds,
    triangles: Vec<usize>,
    level: u8,
    mesh: Arc<Mesh>,
}

#[derive(Default)]
pub struct SceneBuilder {
    landscape: Option<Arc<Landscape>>,
    batches: HashMap<Key, Inflated>,
}

impl SceneBuilder {
    pub fn build(&mut self, world: &Arc<World>, detail: Detail, eye: Vec3) -> Result<Scene> {
        let landscape = Landscape::of(world, self.landscape.take());
        self.landscape = Some(landscape.clone());

        let update = |scratch: &mut (Inflater, Mesh), index| {
            let key = world.batch_fingerprint(index);
            let mut batch = self.batches.get(&key).cloned().map_or_else(|| measure(world, index, scratch), Ok)?;
            let switches =
                if world.parts.batches[index].header.category == Category::Nature { NATURE_SWITCH_M } else { SWITCH_M };
            let level = match detail {
                Detail::Level(level) => level,
                Detail::ByDistance => {
                    switches.iter().filter(|&&switch_m| batch.bounds.distance_to(eye) > switch_m).count() as u8
                }
            };
            if level != batch.level {
                let mut mesh = Mesh::default();
                scratch.0.inflate(world, index, level, &mut mesh)?;
                (batch.level, batch.mesh) = (level, mesh.into());
            }
            Ok((key, batch))
        };
        let batches: Vec<(Key, Inflated)> =
            (0..world.batch_count()).into_par_iter().map_init(Default::default, update).collect::<Result<_>>()?;

        let ground = |&terrain: &usize| Triangles { terrain, buildings: 0, other: landscape.water.triangle_count() };
        let (mut triangles, mut parts): (Vec<_>, _) = (landscape.triangles.iter().map(ground).collect(), Vec::new());
        for ((key, inflated), batch) in batches.iter().zip(&world.parts.batches) {
            triangles
                .iter_mut()
                .zip(&inflated.triangles)
                .for_each(|(sum, &count)| sum.add(batch.header.category, count));
            parts.push(Part {
                key: key.with(inflated.level.into()),
                origin: batch.origin,
                bounds: inflated.bounds,
                mesh: inflated.mesh.clone(),
            });
        }
        self.batches = batches.into_iter().collect();
        Ok(Scene { world: world.clone(), detail, landscape, parts, materials: world.materials().into(), triangles })
    }
}

/// Counts every level's triangles, and keeps the coarsest mesh.
fn measure(world: &World, index: usize, (inflater, mesh): &mut (Inflater, Mesh)) -> Result<Inflated> {
    let (origin, mut triangles) = (world.parts.batches[index].origin, Vec::new());
    let mut bounds = Bounds { min: origin, max: origin };
    for level in 0..world.level_count() {
        mesh.clear();
        inflater.inflate(world, index, level, mesh)?;
        triangles.push(mesh.triangle_count());
        bounds = mesh.bounds().map_or(bounds, |own| bounds.union(own.moved(origin)));
    }
    Ok(Inflated { bounds, triangles, level: world.level_count() - 1, mesh: mesh.clone().into() })
}
