//! Geomorphing: a new vertex starts on the surface as it was drawn, and one that is to go first sinks back into it.

use super::triangulation::{Ground, Id, Triangulation};
use std::collections::BTreeMap;

#[derive(Clone, Copy)]
struct Morph {
    seconds_left: f32,
    is_leaving: bool,
}

/// Diamonds whose centre vertex is on the move.
#[derive(Default)]
pub(super) struct Morphs {
    moving: BTreeMap<Id, Morph>,
    leaving_count: usize,
}

/// The height of the middle of a diamond's hypotenuse, as it is drawn.
pub(super) fn unsplit_height_m(mesh: &Triangulation, id: Id) -> f32 {
    let [_, left, right] = mesh.triangles[mesh.diamonds[id as usize].triangles[0] as usize].corners;
    (mesh.vertices[left as usize][1] + mesh.vertices[right as usize][1]) / 2.0
}

pub(super) fn set_height(mesh: &mut Triangulation, id: Id, height_m: f32) {
    let [x, was_m, z] = mesh.vertices[id as usize];
    if height_m != was_m {
        mesh.vertices.set(id as usize, [x, height_m, z]);
    }
}

impl Morphs {
    pub fn is_empty(&self) -> bool {
        self.moving.is_empty()
    }

    pub fn leaving_count(&self) -> usize {
        self.leaving_count
    }

    pub fn is_leaving(&self, id: Id) -> bool {
        self.leaving_count > 0 && self.moving.get(&id).is_some_and(|morph| morph.is_leaving)
    }

    pub fn start(&mut self, id: Id, seconds: f32, is_leaving: bool) {
        self.stop(id);
        self.leaving_count += usize::from(is_leaving);
        self.moving.insert(
            id,
            Morph {
                seconds_left: seconds,
                is_leaving,
            },
        );
    }

    pub fn stop(&mut self, id: Id) {
        self.leaving_count -= usize::from(
            self.moving
                .remove(&id)
                .is_some_and(|morph| morph.is_leaving),
        );
    }

    /// Moves the vertices on, and returns the diamonds that are now ready to merge.
    pub fn advance(
        &mut self,
        mesh: &mut Triangulation,
        ground: Ground<'_>,
        seconds: f32,
    ) -> Vec<Id> {
        let mut gone = Vec::new();
        self.moving.retain(|&id, morph| {
            let true_m = ground.point(mesh.diamonds[id as usize].centre).y;
            let (now_m, goal_m) = (
                mesh.vertices[id as usize][1],
                if morph.is_leaving {
                    unsplit_height_m(mesh, id)
                } else {
                    true_m
                },
            );
            let goes_on = seconds < morph.seconds_left;
            set_height(
                mesh,
                id,
                if goes_on {
                    now_m + (goal_m - now_m) * seconds / morph.seconds_left
                } else {
                    goal_m
                },
            );
            morph.seconds_left -= seconds;
            gone.extend((!goes_on && morph.is_leaving).then_some(id));
            goes_on
        });
        self.leaving_count -= gone.len();
        gone
    }
}
