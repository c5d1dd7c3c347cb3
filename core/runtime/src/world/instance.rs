//! Single instances (placed buildings, trees and so on), unpacked from the batches that store them,
//! for a game that streams the world by region.

use super::generators::Tapes;
use super::{Batch, BatchHeader, Category, World, plants};
use crate::weave::Value;
use glam::{Vec2, Vec3Swizzles};

/// One placed object in a world, such as a building, a tree or a street.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Instance<'a> {
    /// The name of the generator that makes its mesh, such as `TimberedHouse`.
    pub generator: &'a str,
    /// The id of its town, or `None` if it is in no town.
    pub town: Option<&'a str>,
    /// In world metres. The mesh of a street or a wall may extend far from this position.
    pub position: [f32; 3],
    /// Radians anticlockwise as seen from above. At 0 its front faces south.
    pub heading: f32,
    /// The designer's factor on its size, which its meshes and its colliders already have.
    pub scale: f32,
    #[doc(hidden)]
    pub world: &'a World,
    /// The index of its batch in the world.
    #[doc(hidden)]
    pub batch: usize,
    #[doc(hidden)]
    pub seed: u32,
    /// A value for each property that its batch sets.
    #[doc(hidden)]
    pub values: Vec<Value>,
    pub(super) header: &'a BatchHeader,
    pub(super) tapes: &'a Tapes,
}

impl Instance<'_> {
    /// Returns an id that no other instance has, and that stays the same when the designer edits
    /// something else. A building's or a prop's is the one in `layout.json`, and outlasts its own
    /// edits too. Read nothing into the spelling.
    pub fn id(&self) -> String {
        super::ids::id_of(self)
    }

    /// Returns what kind of thing it is.
    pub fn category(&self) -> Category {
        self.header.category
    }

    /// Returns whether its mesh depends on the ground under it.
    #[doc(hidden)]
    pub fn reads_ground(&self) -> bool {
        self.tapes.reads_ground()
    }
}

/// Returns the instances whose positions lie from `min` (inclusive) to `max` (exclusive).
pub(super) fn instances_in(world: &World, min: Vec2, max: Vec2) -> Vec<Instance<'_>> {
    let mut found = stored_instances_in(world, min, max);
    found.extend(plants::instances_in(world, min, max, 1));
    found
}

pub(super) fn stored_instances_in(world: &World, min: Vec2, max: Vec2) -> Vec<Instance<'_>> {
    let mut found = Vec::new();
    for (index, batch) in world.parts.batches.iter().enumerate() {
        if !is_out_of_reach(batch, min, max) {
            let is_inside = |at_m: Vec2| at_m.cmpge(min).all() && at_m.cmplt(max).all();
            found.extend(instances_of_batch(world, index, is_inside));
        }
    }
    found
}

/// Returns those instances of a stored batch whose positions are wanted, in order.
pub fn instances_of_batch(
    world: &World,
    index: usize,
    is_wanted: impl Fn(Vec2) -> bool,
) -> Vec<Instance<'_>> {
    let batch = &world.parts.batches[index];
    let header = &batch.header;
    let town = Some(header.town.as_str()).filter(|town| !town.is_empty());

    let mut found = Vec::new();
    // Every batch is validated when it is loaded, so this cannot fail.
    let _ = batch.each_instance(&mut Vec::new(), |unpacked| {
        let position = batch.origin + unpacked.position;
        if is_wanted(position.xz()) {
            found.push(Instance {
                generator: &header.generator,
                town,
                position: position.into(),
                heading: unpacked.heading,
                scale: unpacked.scale.unwrap_or(1.0),
                world,
                batch: index,
                seed: unpacked.seed,
                values: unpacked.values.to_vec(),
                header,
                tapes: &world.tapes[index],
            });
        }
        Ok(())
    });
    found
}

/// Returns whether a rectangle is too far from a batch's origin to hold any of its instances.
fn is_out_of_reach(batch: &Batch, min: Vec2, max: Vec2) -> bool {
    let origin = batch.origin.xz();
    let nearest = origin.max(min).min(max);
    (origin - nearest).abs().max_element() > batch.reach_m()
}
