//! The frame loop: cull, bring priorities up to date, then split and merge greedily.
//!
//! A triangle's priority is the most pixels by which it can be wrong. Errors and boxes nest, so it is never more than
//! its parent's.

use super::bintree::{BUILT_TOLERANCE_M, Bintree};
use super::buffers::Buffer;
use super::frustum::{Flags, View, Visibility};
use super::morph::{Morphs, set_height, unsplit_height_m};
use super::queues::{Queue, Queues};
use super::triangulation::{Diamond, Ground, Id, NONE, Triangulation, present};
use crate::geometry::{HeightField, Region};
use glam::{IVec2, Vec3};
use std::collections::HashSet;

/// An error under a street hides the street long before it is a pixel high, so it counts this many times over.
pub(super) const BUILT_WEIGHT: f32 = 16.0;
/// A diamond merges only below this share of what would split it, so that none flickers.
const HYSTERESIS: f32 = 0.85;
/// A vertex that jumps by fewer pixels than this is not worth morphing.
const LEAST_POP_PX: f32 = 0.4;
const NEAREST_M: f32 = 0.01;

/// The mesh is refined until it is within the error, or has that many triangles.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Goal {
    pub error_px: f32,
    /// A grid whose sides are not one power of two needs some triangles along its edge, whatever this says.
    pub most_triangles: usize,
    /// 0 for no geomorphing.
    pub morph_seconds: f32,
}

/// What one frame did.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Work {
    /// With the forced ones.
    pub splits: usize,
    pub merges: usize,
    pub priorities: usize,
}

/// A ground mesh that is kept from frame to frame.
pub struct Roam {
    pub(super) mesh: Triangulation,
    queues: Queues,
    morphs: Morphs,
    view: View,
    goal: Goal,
    /// The priority that now divides the split from the unsplit.
    cutoff_px: f32,
    /// Diamonds that nobody saw in the last frame, and so need no morph.
    unseen: HashSet<Id>,
    is_reshaped: bool,
    work: Work,
}

impl Roam {
    pub fn new(field: &HeightField, tree: &Bintree) -> Self {
        let (view, goal, (queues, morphs, work)) =
            (View::default(), Goal::default(), Default::default());
        let mesh = Triangulation::new(Ground { field, tree }, &view);
        let unseen = mesh.touched.iter().copied().collect();
        Self {
            mesh,
            queues,
            morphs,
            view,
            goal,
            cutoff_px: 0.0,
            unseen,
            is_reshaped: true,
            work,
        }
    }

    /// Takes in the heights of a region, once the tree has. The field must have as many samples as before.
    pub fn reshape(&mut self, field: &HeightField, tree: &Bintree, changed: Region) {
        let corners: [IVec2; 2] = [changed.first.as_ivec2(), changed.end.as_ivec2()];
        for root in self.mesh.roots.clone() {
            self.mesh
                .reshape(Ground { field, tree }, corners, root as usize, None);
        }
        self.is_reshaped = true;
    }

    /// One frame, `seconds` after the last.
    pub fn update(
        &mut self,
        field: &HeightField,
        tree: &Bintree,
        view: &View,
        goal: Goal,
        seconds: f32,
    ) -> Work {
        let ground = Ground { field, tree };
        if view.pixels_per_metre != self.view.pixels_per_metre || goal != self.goal {
            self.mesh.touched.extend(0..self.mesh.diamonds.len() as Id);
            self.cutoff_px = self.cutoff_px.max(goal.error_px);
        }
        if std::mem::take(&mut self.is_reshaped) || *view != self.view {
            let mut revealed = Vec::new();
            for root in self.mesh.roots.clone() {
                self.mesh
                    .cull(view, root as usize, Flags::default(), &mut revealed);
            }
            self.unseen.extend(revealed);
        }
        self.queues.odometer_m += f64::from(view.eye.distance(self.view.eye));
        (self.view, self.goal) = (*view, goal);
        for id in self.morphs.advance(&mut self.mesh, ground, seconds) {
            self.merge(ground, id);
        }
        self.mesh.touched.extend(self.queues.expired());
        self.requeue_touched();
        self.coarsen(ground);
        self.refine(ground);
        self.unseen.clear();
        std::mem::take(&mut self.work)
    }

    /// Each vertex, in world metres. Some are not in use.
    pub fn vertices(&mut self) -> &mut Buffer<[f32; 3]> {
        &mut self.mesh.vertices
    }

    pub fn indices(&mut self) -> &mut Buffer<[u32; 3]> {
        &mut self.mesh.indices
    }

    /// The vertices and the triangles, to be read only.
    pub fn lists(&self) -> (&[[f32; 3]], &[[u32; 3]]) {
        (&self.mesh.vertices, &self.mesh.indices)
    }

    pub fn triangle_count(&self) -> usize {
        self.mesh.leaves.len()
    }

    /// Each triangle's corners, its level in the tree, and whether the camera sees it.
    pub fn triangles(&self) -> impl Iterator<Item = ([Vec3; 3], u8, Visibility)> {
        self.mesh
            .leaves
            .iter()
            .map(|&id| self.mesh.triangles[id as usize])
            .map(|leaf| {
                (
                    leaf.corners
                        .map(|corner| self.mesh.vertices[corner as usize].into()),
                    leaf.level,
                    leaf.flags.visibility(),
                )
            })
    }

    /// The mesh's outer edges.
    pub fn rim(&self, field: &HeightField) -> Vec<[Vec3; 2]> {
        self.mesh.rim(field.size_m)
    }

    /// No ground in view is out by more pixels than this, once its morphs have ended.
    pub fn error_px(&self) -> f32 {
        self.cutoff_px
    }

    /// Whether it needs more frames, even if the camera rests.
    pub fn is_morphing(&self) -> bool {
        !self.morphs.is_empty()
    }

    /// The pixels of error a metre away, and the distance. `None` if none of it is in view.
    fn error_and_distance(&self, diamond: &Diamond) -> Option<(f32, f32)> {
        let triangles = present(diamond.triangles).map(|id| &self.mesh.triangles[id]);
        let seen = triangles.filter(|triangle| triangle.flags.visibility() != Visibility::Out);
        let distance_m = seen
            .map(|triangle| triangle.bounds.distance_to(self.view.eye))
            .reduce(f32::min)?;
        let error_m = diamond.bound.error_m();
        let weight = if diamond.bound.holds_built_ground() && error_m > BUILT_TOLERANCE_M {
            BUILT_WEIGHT
        } else {
            1.0
        };
        Some((
            error_m * weight * self.view.pixels_per_metre,
            distance_m.max(NEAREST_M),
        ))
    }

    fn requeue_touched(&mut self) {
        let mut touched = std::mem::take(&mut self.mesh.touched);
        touched.sort_unstable();
        touched.dedup();
        touched.drain(..).for_each(|id| self.requeue(id, false));
        self.mesh.touched = touched;
    }

    fn requeue(&mut self, id: Id, is_exact: bool) {
        self.queues.remove(id);
        let diamond = self.mesh.diamonds[id as usize];
        let is_leaving = self.morphs.is_leaving(id);
        if is_leaving && diamond.split_children > 0 {
            return self.morphs.start(id, self.goal.morph_seconds, false);
        }
        let is_pinned = diamond.bound.error_m().is_infinite();
        if diamond.triangles[0] == NONE
            || diamond.split_children > 0
            || is_leaving
            || diamond.is_split && is_pinned
        {
            return;
        }
        self.work.priorities += 1;
        let queue = if diamond.is_split {
            Queue::Merge
        } else {
            Queue::Split
        };
        let (key, slack_m) = match self
            .error_and_distance(&diamond)
            .filter(|&(error, _)| error > 0.0)
        {
            _ if is_pinned => (f32::INFINITY, f32::INFINITY),
            None => (0.0, f32::INFINITY),
            Some((error, distance_m)) => {
                // Most of the way to the distance at which it would cross the cutoff.
                let (way, cutoff_px) = if diamond.is_split {
                    (1.0, HYSTERESIS * self.cutoff_px)
                } else {
                    (-1.0, self.cutoff_px)
                };
                let slack_m = if is_exact {
                    0.0
                } else {
                    (0.8 * way * (error / cutoff_px - distance_m)).clamp(0.0, 4.0 * distance_m)
                };
                (error / (distance_m + way * slack_m), slack_m)
            }
        };
        self.queues.insert(id, queue, key, slack_m);
    }

    /// The head of a queue with its true priority, unless all in it are on the other side of `limit_px`.
    fn first(&mut self, queue: Queue, limit_px: f32) -> Option<(Id, f32)> {
        loop {
            let is_past = |key: f32| {
                if queue == Queue::Split {
                    key > limit_px
                } else {
                    key <= limit_px
                }
            };
            match self
                .queues
                .first(queue)
                .filter(|&(_, key, _)| is_past(key))?
            {
                (id, priority, true) => return Some((id, priority)),
                (id, ..) => self.requeue(id, true),
            }
        }
    }

    fn coarsen(&mut self, ground: Ground<'_>) {
        while let Some((id, _)) = self.first(Queue::Merge, HYSTERESIS * self.goal.error_px) {
            self.retire(ground, id);
        }
        while self.triangle_count() > self.goal.most_triangles {
            match self.first(Queue::Merge, f32::MAX) {
                Some((id, _)) => self.merge(ground, id),
                None if self.morphs.leaving_count() == 0 => break,
                None => self
                    .morphs
                    .advance(&mut self.mesh, ground, f32::MAX)
                    .into_iter()
                    .for_each(|id| self.merge(ground, id)),
            }
            self.requeue_touched();
        }
    }

    /// Splits the worst diamond, making room for it by merging better ones, until neither can be done.
    fn refine(&mut self, ground: Ground<'_>) {
        // Those for which room is being made by vertices that are still leaving, and the triangles that they need.
        let (mut waiting, mut promised, mut worst_px) = (Vec::new(), 0, self.goal.error_px);
        while let Some((id, priority)) = self.first(Queue::Split, self.goal.error_px) {
            let chain: Vec<Id> =
                std::iter::successors(Some(id), |&id| self.mesh.blocker(ground.tree, id)).collect();
            let needed = self.triangle_count() + promised + 2 * chain.len();
            if needed <= self.goal.most_triangles || priority == f32::INFINITY {
                chain
                    .into_iter()
                    .rev()
                    .for_each(|id| self.split(ground, id));
                self.requeue_touched();
            } else if needed <= self.goal.most_triangles + 2 * self.morphs.leaving_count() {
                self.queues.remove(id);
                (promised, worst_px) = (promised + 2 * chain.len(), worst_px.max(priority));
                waiting.push(id);
            } else if let Some((better, _)) = self.first(Queue::Merge, HYSTERESIS * priority) {
                self.retire(ground, better);
            } else {
                worst_px = worst_px.max(priority);
                break;
            }
        }
        self.cutoff_px = worst_px;
        waiting.into_iter().for_each(|id| self.requeue(id, true));
    }

    /// Whether the eye would catch the diamond's vertex moving to or from its hypotenuse at once.
    fn would_pop(&self, id: Id) -> bool {
        let jump_m = (self.mesh.vertices[id as usize][1] - unsplit_height_m(&self.mesh, id)).abs();
        let seen = self
            .error_and_distance(&self.mesh.diamonds[id as usize])
            .filter(|_| self.goal.morph_seconds > 0.0);
        seen.is_some_and(|(_, distance_m)| {
            jump_m * self.view.pixels_per_metre / distance_m > LEAST_POP_PX
        })
    }

    fn split(&mut self, ground: Ground<'_>, id: Id) {
        let (is_unseen, already_touched) = (self.unseen.contains(&id), self.mesh.touched.len());
        if !is_unseen && self.would_pop(id) {
            let height_m = unsplit_height_m(&self.mesh, id);
            set_height(&mut self.mesh, id, height_m);
            self.morphs.start(id, self.goal.morph_seconds, false);
        }
        self.mesh.split(ground, &self.view, id);
        self.unseen.extend(
            self.mesh.touched[already_touched..]
                .iter()
                .filter(|_| is_unseen),
        );
        self.work.splits += 1;
    }

    fn retire(&mut self, ground: Ground<'_>, id: Id) {
        if self.would_pop(id) {
            self.queues.remove(id);
            return self.morphs.start(id, self.goal.morph_seconds, true);
        }
        self.merge(ground, id);
        self.requeue_touched();
    }

    fn merge(&mut self, ground: Ground<'_>, id: Id) {
        self.morphs.stop(id);
        self.mesh.merge(id);
        let true_m = ground.point(self.mesh.diamonds[id as usize].centre).y;
        set_height(&mut self.mesh, id, true_m);
        self.work.merges += 1;
    }
}
