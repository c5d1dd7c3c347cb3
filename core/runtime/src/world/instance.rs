//! Single instances, unpacked from their batches for a game that streams the world by region.

use super::{Batch, Category, World};
use crate::weave::Value;
use glam::{Vec2, Vec3Swizzles};

/// One thing that stands in a world: a building, a tree, a street.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Instance<'a> {
    /// The name of what makes its mesh, such as `TimberedHouse`.
    pub generator: &'a str,
    /// The id of its town.
    pub town: Option<&'a str>,
    /// In world metres. A street or a wall may lead far from it.
    pub position: [f32; 3],
    /// Radians anticlockwise as seen from above. At 0 its front faces south.
    pub heading: f32,
    #[doc(hidden)]
    pub world: &'a World,
    /// The index of its batch in the world.
    #[doc(hidden)]
    pub batch: usize,
    #[doc(hidden)]
    pub seed: u32,
    /// One for each of its batch's properties.
    #[doc(hidden)]
    pub values: Vec<Value>,
}

impl Instance<'_> {
    #[doc(hidden)]
    pub fn category(&self) -> Category {
        self.world.parts.batches[self.batch].header.category
    }
}

/// The instances whose positions lie from `min` up to but not at `max`.
pub(super) fn instances_in(world: &World, min: Vec2, max: Vec2) -> Vec<Instance<'_>> {
    let mut found = Vec::new();
    let mut scratch = Vec::new();
    for (index, batch) in world.parts.batches.iter().enumerate() {
        if is_out_of_reach(batch, min, max) {
            continue;
        }
        let header = &batch.header;
        let town = Some(header.town.as_str()).filter(|id| !id.is_empty());

        // A batch is read through once when it is loaded, so this cannot fail.
        let _ = batch.each_instance(&mut scratch, |unpacked| {
            let position = batch.origin + unpacked.position;
            if position.xz().cmpge(min).all() && position.xz().cmplt(max).all() {
                found.push(Instance {
                    generator: &header.generator,
                    town,
                    position: position.into(),
                    heading: unpacked.heading,
                    world,
                    batch: index,
                    seed: unpacked.seed,
                    values: unpacked.values.to_vec(),
                });
            }
            Ok(())
        });
    }
    found
}

/// Whether a rectangle is too far from a batch's origin to hold any of its instances.
fn is_out_of_reach(batch: &Batch, min: Vec2, max: Vec2) -> bool {
    let origin = batch.origin.xz();
    let nearest = origin.max(min).min(max);
    (origin - nearest).abs().max_element() > batch.reach_m()
}
