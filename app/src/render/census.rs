//! What is known of every instance of a world without keeping its mesh: where it is, and what each level costs.

use glam::Vec3;
use worldloom_runtime::geometry::{Bounds, Key};
use worldloom_runtime::weave::Level;
use worldloom_runtime::world::Category;
use worldloom_runtime::{Inflater, Result, World};

/// A street or a wall is long, but its details are no larger than a house's.
const LARGEST_M: f32 = 26.0;
const PAVING_M: f32 = 8.0;

/// Of one batch.
pub struct Census {
    pub fingerprint: Key,
    /// At the coarsest level.
    pub bounds: Vec<Bounds>,
    /// What decides how large each looks.
    pub sizes_m: Vec<f32>,
    /// For each level, each instance's triangles. Only the coarsest is known until [`Self::completed`].
    pub triangles: Vec<Vec<u32>>,
}

impl Census {
    pub fn rough(world: &World, batch: usize, fingerprint: Key) -> Result<Self> {
        let (own, coarsest, mut places) = (
            &world.parts.batches[batch],
            world.level_count() - 1,
            Vec::new(),
        );
        let measures = Inflater::default().measure(world, batch, Level::Detail(coarsest))?;
        own.each_instance(&mut Vec::new(), |instance| {
            places.push(own.origin + instance.position);
            Ok(())
        })?;
        // What the coarsest level leaves out is about as large as a lamp.
        let bounds: Vec<Bounds> = measures
            .iter()
            .zip(places)
            .map(|((_, bounds), at)| {
                bounds.unwrap_or(Bounds {
                    min: at - 0.5,
                    max: at + Vec3::new(0.5, 3.5, 0.5),
                })
            })
            .collect();
        let size_m = |bounds: &Bounds| match own.header.category {
            Category::Streets => PAVING_M,
            _ => bounds
                .size()
                .max_element()
                .min(bounds.size().y * 1.3)
                .clamp(3.0, LARGEST_M),
        };
        let mut triangles = vec![Vec::new(); coarsest.into()];
        triangles.push(measures.iter().map(|(count, _)| *count as u32).collect());
        Ok(Self {
            fingerprint,
            sizes_m: bounds.iter().map(size_m).collect(),
            bounds,
            triangles,
        })
    }

    pub fn is_complete(&self) -> bool {
        self.triangles[0].len() == self.bounds.len()
    }

    pub fn completed(&self, world: &World, batch: usize) -> Result<Self> {
        let (mut triangles, mut inflater) = (self.triangles.clone(), Inflater::default());
        for (counts, level) in triangles.iter_mut().zip(0..world.level_count() - 1) {
            *counts = inflater
                .measure(world, batch, Level::Detail(level))?
                .iter()
                .map(|(count, _)| *count as u32)
                .collect();
        }
        Ok(Self {
            triangles,
            bounds: self.bounds.clone(),
            sizes_m: self.sizes_m.clone(),
            ..*self
        })
    }
}
