//! Geomorphing, which keeps the adaptive (ROAM) ground mesh from popping when a diamond splits or
//! merges. A diamond is a pair of triangles that share a hypotenuse, and splitting it adds a vertex
//! at its centre.
//!
//! A new vertex starts on the surface as it was drawn, and moves to its true height. A vertex that
//! is to be merged away first moves back into the coarser surface.

use super::triangulation::{Id, Terrain, Triangulation};
use std::collections::BTreeMap;

/// Where the vertex at a diamond's centre is heading.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum MorphTarget {
    /// To the height of the ground, after a split.
    Ground,
    /// To the middle of the hypotenuse, where the diamond can merge unnoticed.
    Hypotenuse,
}

#[derive(Clone, Copy)]
struct Morph {
    target: MorphTarget,
    seconds_left: f32,
}

/// The diamonds whose centre vertex is moving.
#[derive(Default)]
pub(super) struct Morphs {
    moving: BTreeMap<Id, Morph>,
    merging_count: usize,
}

impl Morphs {
    pub fn is_empty(&self) -> bool {
        self.moving.is_empty()
    }

    /// Returns how many diamonds will merge when their morphs end.
    pub fn merging_count(&self) -> usize {
        self.merging_count
    }

    /// Returns whether a diamond will merge when its morph ends.
    pub fn is_merging(&self, id: Id) -> bool {
        self.merging_count > 0
            && self
                .moving
                .get(&id)
                .is_some_and(|morph| morph.target == MorphTarget::Hypotenuse)
    }

    /// Starts a morph from wherever the vertex is, replacing any morph in progress.
    pub fn start(&mut self, id: Id, target: MorphTarget, seconds: f32) {
        self.stop(id);
        if target == MorphTarget::Hypotenuse {
            self.merging_count += 1;
        }
        self.moving.insert(
            id,
            Morph {
                target,
                seconds_left: seconds,
            },
        );
    }

    pub fn stop(&mut self, id: Id) {
        if let Some(morph) = self.moving.remove(&id)
            && morph.target == MorphTarget::Hypotenuse
        {
            self.merging_count -= 1;
        }
    }

    /// Advances every morph by `seconds`, and returns the diamonds that are ready to merge.
    pub fn advance(
        &mut self,
        mesh: &mut Triangulation,
        terrain: Terrain<'_>,
        seconds: f32,
    ) -> Vec<Id> {
        let mut ready = Vec::new();
        self.moving.retain(|&id, morph| {
            let target_m = match morph.target {
                MorphTarget::Ground => terrain.point(mesh.diamond(id).centre).y,
                MorphTarget::Hypotenuse => mesh.unsplit_height_m(id),
            };

            let continues = seconds < morph.seconds_left;
            if continues {
                let height_m = mesh.height_m(id);
                mesh.set_height(
                    id,
                    height_m + (target_m - height_m) * seconds / morph.seconds_left,
                );
                morph.seconds_left -= seconds;
            } else {
                mesh.set_height(id, target_m);
                if morph.target == MorphTarget::Hypotenuse {
                    ready.push(id);
                }
            }
            continues
        });
        self.merging_count -= ready.len();
        ready
    }
}
