//! The frame loop of ROAM (real-time optimally adapting meshes), which adapts the ground mesh to a
//! moving camera. Each frame it culls, updates priorities (screen-space errors), and then greedily
//! merges and splits diamonds. A diamond is a pair of triangles that share a hypotenuse and split
//! together. A morph slides a vertex to its new height over several frames, to hide the pop.

use super::bintree::Bintree;
use super::buffer::Buffer;
use super::frustum::{Frustum, Visibility};
use super::goal::{Goal, UpdateStats};
use super::morph::{MorphTarget, Morphs};
use super::priority::{self, HYSTERESIS, Precision};
use super::queues::{Head, Queue, Queues};
use super::triangulation::{Id, NONE, Terrain, Triangulation};
use super::{culling, outer_edges, reshape};
use crate::geometry::{HeightField, Region};
use glam::Vec3;
use std::collections::HashSet;
use std::{iter, mem};

/// A vertex that jumps by fewer pixels than this is not worth morphing.
const MIN_POP_PX: f32 = 0.4;
/// A split adds at most this many triangles, and a merge removes as many.
const TRIANGLES_PER_SPLIT: usize = 2;

/// A ground mesh that is kept from frame to frame, and changed only where the camera needs it.
pub struct Roam {
    pub(super) mesh: Triangulation,
    queues: Queues,
    morphs: Morphs,
    view: Frustum,
    goal: Goal,
    /// The priority that divides the split diamonds from the unsplit. It is above the goal's error
    /// when the triangle limit has been reached.
    cutoff_px: f32,
    /// The diamonds that were not in view in the last frame, and so can split without a morph.
    unseen: HashSet<Id>,
    /// Whether the mesh must be culled even if the camera has not moved.
    needs_culling: bool,
    stats: UpdateStats,
}

/// A triangle of the mesh, with what a wireframe view shows of it.
#[derive(Debug, Clone, Copy)]
pub struct Leaf {
    pub corners: [Vec3; 3],
    /// Its depth in the tree.
    pub level: u8,
    pub visibility: Visibility,
}

impl Roam {
    /// Starts with the coarsest mesh. The first update refines it.
    pub fn new(field: &HeightField, tree: &Bintree) -> Self {
        let view = Frustum::default();
        let mesh = Triangulation::new(Terrain { field, tree }, &view);
        Self {
            unseen: mesh.touched.iter().copied().collect(),
            mesh,
            queues: Queues::default(),
            morphs: Morphs::default(),
            view,
            goal: Goal::default(),
            cutoff_px: 0.0,
            needs_culling: true,
            stats: UpdateStats::default(),
        }
    }

    /// Updates the mesh after the heights in a region have changed. Call [`Bintree::update`] first.
    /// The field must have as many samples as before.
    pub fn reshape(&mut self, field: &HeightField, tree: &Bintree, changed: Region) {
        reshape::reshape(&mut self.mesh, Terrain { field, tree }, changed);
        self.needs_culling = true;
    }

    /// Adapts the mesh for one frame, `seconds` after the last.
    pub fn update(
        &mut self,
        field: &HeightField,
        tree: &Bintree,
        view: &Frustum,
        goal: Goal,
        seconds: f32,
    ) -> UpdateStats {
        let terrain = Terrain { field, tree };

        let invalidates_all_priorities =
            view.pixels_per_metre != self.view.pixels_per_metre || goal != self.goal;
        if invalidates_all_priorities {
            self.mesh.touched.extend(0..self.mesh.diamonds.len() as Id);
            self.cutoff_px = self.cutoff_px.max(goal.error_px);
        }
        if self.needs_culling || *view != self.view {
            self.unseen.extend(culling::cull(&mut self.mesh, view));
            self.needs_culling = false;
        }
        self.queues.travel(view.eye.distance(self.view.eye));
        self.view = *view;
        self.goal = goal;

        self.advance_morphs(terrain, seconds);
        self.mesh.touched.extend(self.queues.expired());
        self.requeue_touched();

        self.coarsen(terrain);
        self.refine(terrain);
        self.unseen.clear();
        mem::take(&mut self.stats)
    }

    /// Returns the vertex buffer, so that the caller can take its changes and upload them.
    pub fn vertices(&mut self) -> &mut Buffer<[f32; 3]> {
        &mut self.mesh.vertices
    }

    /// Returns the index buffer, so that the caller can take its changes and upload them.
    pub fn indices(&mut self) -> &mut Buffer<[u32; 3]> {
        &mut self.mesh.indices
    }

    /// Returns every vertex position, in world metres. Some vertices are unused.
    pub fn positions(&self) -> &[[f32; 3]] {
        &self.mesh.vertices
    }

    /// Returns the vertices of each triangle.
    pub fn triangle_indices(&self) -> &[[u32; 3]] {
        &self.mesh.indices
    }

    pub fn triangle_count(&self) -> usize {
        self.mesh.leaves.len()
    }

    pub fn leaves(&self) -> impl Iterator<Item = Leaf> {
        self.mesh.leaves.iter().map(|&id| {
            let triangle = self.mesh.triangle(id);
            Leaf {
                corners: self.mesh.positions(triangle.corners),
                level: triangle.level,
                visibility: triangle.flags.visibility(),
            }
        })
    }

    /// Returns the mesh's outer edges.
    pub fn outer_edges(&self, field: &HeightField) -> Vec<[Vec3; 2]> {
        outer_edges::outer_edges(&self.mesh, field.size_m)
    }

    /// Returns the largest screen-space error that visible ground has once its morphs have ended.
    pub fn error_px(&self) -> f32 {
        self.cutoff_px
    }

    /// Returns whether vertices are still moving, so that a still camera needs more frames too.
    pub fn is_morphing(&self) -> bool {
        !self.morphs.is_empty()
    }

    /// Merges the diamonds that are finer than the goal needs, and then more while the mesh exceeds
    /// the triangle limit.
    fn coarsen(&mut self, terrain: Terrain<'_>) {
        while let Some(head) = self.exact_head(Queue::Merge, HYSTERESIS * self.goal.error_px) {
            self.merge_smoothly(terrain, head.id);
        }

        while self.triangle_count() > self.goal.max_triangles {
            if let Some(head) = self.exact_head(Queue::Merge, f32::MAX) {
                self.merge(terrain, head.id);
            } else if self.morphs.merging_count() > 0 {
                // The limit cannot wait for the morphs, so they end at once.
                self.advance_morphs(terrain, f32::MAX);
            } else {
                break;
            }
            self.requeue_touched();
        }
    }

    /// Repeatedly splits the diamond with the largest error. At the triangle limit, it makes room
    /// by merging diamonds with smaller errors. It stops when it can do neither.
    fn refine(&mut self, terrain: Terrain<'_>) {
        // Splits that must wait until morphing diamonds have merged, and the triangles reserved for
        // them.
        let mut waiting = Vec::new();
        let mut reserved = 0;
        let mut worst_px = self.goal.error_px;

        while let Some(worst) = self.exact_head(Queue::Split, self.goal.error_px) {
            // Splitting a diamond may force a chain of coarser neighbours to split first.
            let next_blocker = |&id: &Id| self.mesh.blocker(terrain.tree, id);
            let chain: Vec<Id> = iter::successors(Some(worst.id), next_blocker).collect();
            let added = TRIANGLES_PER_SPLIT * chain.len();
            let needed = self.triangle_count() + reserved + added;
            let soon_freed = TRIANGLES_PER_SPLIT * self.morphs.merging_count();

            // An infinite priority marks a diamond on the grid's edge, which cannot be drawn
            // unsplit, so it splits even over the limit.
            if needed <= self.goal.max_triangles || worst.priority_px == f32::INFINITY {
                for &id in chain.iter().rev() {
                    self.split(terrain, id);
                }
                self.requeue_touched();
            } else if needed <= self.goal.max_triangles + soon_freed {
                self.queues.remove(worst.id);
                waiting.push(worst.id);
                reserved += added;
                worst_px = worst_px.max(worst.priority_px);
            } else if let Some(spare) =
                self.exact_head(Queue::Merge, HYSTERESIS * worst.priority_px)
            {
                self.merge_smoothly(terrain, spare.id);
            } else {
                worst_px = worst_px.max(worst.priority_px);
                break;
            }
        }

        self.cutoff_px = worst_px;
        for id in waiting {
            self.requeue(id, Precision::Exact);
        }
    }

    /// Returns the first diamond of a queue with its exact priority, or `None` if it is not due. A
    /// split is due above `limit_px`, and a merge at or below it.
    fn exact_head(&mut self, queue: Queue, limit_px: f32) -> Option<Head> {
        loop {
            let head = self.queues.head(queue)?;
            let is_due = match queue {
                Queue::Split => head.priority_px > limit_px,
                Queue::Merge => head.priority_px <= limit_px,
            };
            if !is_due {
                return None;
            }
            if head.is_exact {
                return Some(head);
            }
            self.requeue(head.id, Precision::Exact);
        }
    }

    /// Requeues the diamonds whose priority or queue may have changed.
    fn requeue_touched(&mut self) {
        let mut touched = mem::take(&mut self.mesh.touched);
        touched.sort_unstable();
        touched.dedup();
        for id in touched.drain(..) {
            self.requeue(id, Precision::Bound);
        }
        // Puts the empty list back, to reuse its memory.
        self.mesh.touched = touched;
    }

    /// Puts a diamond in the queue where it belongs, if any, with a recomputed priority.
    fn requeue(&mut self, id: Id, precision: Precision) {
        self.queues.remove(id);
        let diamond = self.mesh.diamond(id);
        let has_split_children = diamond.split_children > 0;
        if self.morphs.is_merging(id) {
            if has_split_children {
                // The diamond can no longer merge, so its vertex morphs back to the ground.
                self.morphs
                    .start(id, MorphTarget::Ground, self.goal.morph_seconds);
            }
            return;
        }

        let is_unused = diamond.triangles[0] == NONE;
        if is_unused || has_split_children || (diamond.is_split && diamond.must_stay_split()) {
            return;
        }

        let queue = if diamond.is_split {
            Queue::Merge
        } else {
            Queue::Split
        };
        let key = priority::queue_key(&self.mesh, &self.view, diamond, self.cutoff_px, precision);
        self.queues.insert(id, queue, key);
        self.stats.priorities += 1;
    }

    fn advance_morphs(&mut self, terrain: Terrain<'_>, seconds: f32) {
        for id in self.morphs.advance(&mut self.mesh, terrain, seconds) {
            self.merge(terrain, id);
        }
    }

    /// Returns whether morphing is on, and splitting or merging a diamond at once would be noticed.
    fn needs_morph(&self, id: Id) -> bool {
        let diamond = self.mesh.diamond(id);
        let Some(distance_m) = priority::visible_distance_m(&self.mesh, &self.view, diamond) else {
            return false;
        };
        let jump_m = (self.mesh.height_m(id) - self.mesh.unsplit_height_m(id)).abs();
        let jump_px = jump_m * self.view.pixels_per_metre / distance_m;
        self.goal.morph_seconds > 0.0 && jump_px > MIN_POP_PX
    }

    fn split(&mut self, terrain: Terrain<'_>, id: Id) {
        let is_unseen = self.unseen.contains(&id);
        if !is_unseen && self.needs_morph(id) {
            self.mesh.set_height(id, self.mesh.unsplit_height_m(id));
            self.morphs
                .start(id, MorphTarget::Ground, self.goal.morph_seconds);
        }

        let touched_before = self.mesh.touched.len();
        self.mesh.split(terrain, &self.view, id);
        if is_unseen {
            // The diamonds that this split created were not on screen either.
            self.unseen.extend(&self.mesh.touched[touched_before..]);
        }
        self.stats.splits += 1;
    }

    /// Merges a diamond, after a morph if merging at once would pop.
    fn merge_smoothly(&mut self, terrain: Terrain<'_>, id: Id) {
        if self.needs_morph(id) {
            self.queues.remove(id);
            self.morphs
                .start(id, MorphTarget::Hypotenuse, self.goal.morph_seconds);
        } else {
            self.merge(terrain, id);
            self.requeue_touched();
        }
    }

    fn merge(&mut self, terrain: Terrain<'_>, id: Id) {
        self.morphs.stop(id);
        self.mesh.merge(id);
        // The vertex is kept, so it must be at its true height for when the diamond splits again.
        let true_height_m = terrain.point(self.mesh.diamond(id).centre).y;
        self.mesh.set_height(id, true_height_m);
        self.stats.merges += 1;
    }
}
