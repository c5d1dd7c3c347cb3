//! The adaptive ground mesh's topology, with its vertex and index buffers. It changes by splitting
//! or merging one diamond (a pair of triangles that share a hypotenuse) at a time.
//!
//! The mesh covers the whole ground, with no cracks, after every change.

use super::bintree::{Bintree, Corners, ErrorBound, halves};
use super::buffer::Buffer;
use super::frustum::{CullFlags, Frustum};
use crate::geometry::{Bounds, HeightField};
use glam::{IVec2, Vec3};
use std::collections::HashMap;
use std::mem;

/// An index into the triangles or the diamonds. A diamond's id is also its centre vertex's index.
pub(super) type Id = u32;
/// Stands for no triangle, no diamond or no slot.
pub(super) const NONE: Id = Id::MAX;

/// Keeps the bounding box of a triangle with an infinite error finite.
const MAX_THICKNESS_M: f32 = 1e6;

/// Iterates over the ids in a pair that are not [`NONE`].
pub(super) fn present(ids: [Id; 2]) -> impl Iterator<Item = Id> {
    ids.into_iter().filter(|&id| id != NONE)
}

/// The heights, with the error bounds that were made from them.
#[derive(Clone, Copy)]
pub(super) struct Terrain<'a> {
    pub field: &'a HeightField,
    pub tree: &'a Bintree,
}

impl Terrain<'_> {
    /// Returns the world position of a sample, or of the nearest on the edge if it is off the grid.
    pub fn point(&self, sample: IVec2) -> Vec3 {
        let sample = sample.min(self.tree.last_sample());
        self.field
            .sample_point(sample.x as usize, sample.y as usize)
    }

    /// Returns a box around all the ground under a triangle whose height error is `error_m`,
    /// clipped to its parent's box.
    pub fn bounds(&self, corners: Corners, error_m: f32, parent: Option<Bounds>) -> Bounds {
        let [a, b, c] = corners.map(|sample| self.point(sample));
        let thickness = Vec3::Y * error_m.min(MAX_THICKNESS_M);
        let mut min = a.min(b).min(c) - thickness;
        let mut max = a.max(b).max(c) + thickness;
        if let Some(parent) = parent {
            min = min.max(parent.min);
            max = max.min(parent.max);
        }
        Bounds { min, max }
    }
}

/// A node of the bintree: a leaf, which is drawn, or an ancestor of a leaf.
#[derive(Clone, Copy)]
pub(super) struct Triangle {
    /// The vertices at its apex, and at the two ends of its hypotenuse.
    pub corners: [Id; 3],
    /// The diamond at the middle of its hypotenuse. `NONE` if it is too small to split.
    pub diamond: Id,
    /// `NONE` for a leaf, and for a half that would lie off the grid.
    pub children: [Id; 2],
    /// Its place in the index buffer while it is a leaf, and otherwise `NONE`.
    pub slot: u32,
    pub bounds: Bounds,
    pub flags: CullFlags,
    /// Its depth in the tree. A root has 0.
    pub level: u8,
}

/// The triangles that share a hypotenuse, and split together.
#[derive(Clone, Copy)]
pub(super) struct Diamond {
    /// The middle of the hypotenuse, in samples.
    pub centre: IVec2,
    pub bound: ErrorBound,
    /// The two triangles. The second is `NONE` at the grid's edge, or until the neighbour there has
    /// been split finely enough. Both are `NONE` if the diamond is not in use.
    pub triangles: [Id; 2],
    pub is_split: bool,
    /// How many of its triangles' children are split. It can merge when none is.
    pub split_children: u8,
}

impl Diamond {
    /// Returns whether the grid's edge cuts through the diamond, so that it cannot be drawn
    /// unsplit.
    pub fn must_stay_split(&self) -> bool {
        self.bound.error_m().is_infinite()
    }
}

/// The part of the bintree that is currently split, and the buffers that draw its leaves.
#[derive(Default)]
pub(super) struct Triangulation {
    pub triangles: Vec<Triangle>,
    pub diamonds: Vec<Diamond>,
    /// The triangles at the top of the tree.
    pub roots: Vec<Id>,
    /// The triangle in each slot of `indices`.
    pub leaves: Vec<Id>,
    /// The centre vertex of each diamond.
    pub vertices: Buffer<[f32; 3]>,
    pub indices: Buffer<[u32; 3]>,
    /// The diamonds that have changed, which the caller must update in its split and merge queues.
    pub touched: Vec<Id>,
    /// The id of the diamond that is centred on each sample.
    diamond_at: HashMap<IVec2, Id>,
    free_triangles: Vec<Id>,
    free_diamonds: Vec<Id>,
}

impl Triangulation {
    /// Creates the coarsest mesh, which has only the root triangles.
    pub fn new(terrain: Terrain<'_>, view: &Frustum) -> Self {
        let mut mesh = Self::default();
        for root in terrain.tree.roots() {
            if terrain.tree.covers(root) {
                // The square's corners need vertices, so they get diamonds that have no triangles.
                let corners = root
                    .map(|corner| mesh.find_or_add_diamond(terrain, corner, ErrorBound::default()));
                let id = mesh.add_triangle(terrain, view, corners, None);
                mesh.roots.push(id);
            }
        }
        mesh
    }

    pub fn triangle(&self, id: Id) -> &Triangle {
        &self.triangles[id as usize]
    }

    pub fn diamond(&self, id: Id) -> &Diamond {
        &self.diamonds[id as usize]
    }

    /// Returns the samples at three vertices.
    pub fn samples(&self, corners: [Id; 3]) -> Corners {
        corners.map(|corner| self.diamond(corner).centre)
    }

    /// Returns the positions at which three vertices are drawn.
    pub fn positions(&self, corners: [Id; 3]) -> [Vec3; 3] {
        corners.map(|corner| self.vertices[corner as usize].into())
    }

    /// Returns the height at which a vertex is drawn.
    pub fn height_m(&self, vertex: Id) -> f32 {
        let [_, height_m, _] = self.vertices[vertex as usize];
        height_m
    }

    pub fn set_height(&mut self, vertex: Id, height_m: f32) {
        let [x, old_height_m, z] = self.vertices[vertex as usize];
        if height_m != old_height_m {
            self.vertices.set(vertex as usize, [x, height_m, z]);
        }
    }

    /// Returns the height at which the middle of a diamond's hypotenuse is drawn.
    pub fn unsplit_height_m(&self, id: Id) -> f32 {
        let [_, left, right] = self.triangle(self.diamond(id).triangles[0]).corners;
        (self.height_m(left) + self.height_m(right)) / 2.0
    }

    /// Returns the coarser diamond that must be split first, to give diamond `id` its second
    /// triangle, or `None` if `id` can be split at once.
    pub fn blocker(&self, tree: &Bintree, id: Id) -> Option<Id> {
        let [first, second] = self.diamond(id).triangles;
        if second != NONE {
            return None;
        }
        let [apex, left, right] = self.samples(self.triangle(first).corners);
        let opposite_apex = left + right - apex;
        if !tree.covers([opposite_apex, right, left]) {
            return None;
        }
        Some(self.diamond_at[&opposite_apex])
    }

    /// Replaces a diamond's triangles by their halves. The diamond must have no [`Self::blocker`].
    pub fn split(&mut self, terrain: Terrain<'_>, view: &Frustum, id: Id) {
        for parent_id in present(self.diamond(id).triangles) {
            let parent = *self.triangle(parent_id);
            let mut children = [NONE; 2];
            for (child, corners) in children.iter_mut().zip(halves(parent.corners, id)) {
                if terrain.tree.covers(self.samples(corners)) {
                    *child = self.add_triangle(terrain, view, corners, Some(&parent));
                }
            }
            self.triangles[parent_id as usize].children = children;
            self.remove_from_index_buffer(parent_id);

            let [apex, ..] = parent.corners;
            self.diamonds[apex as usize].split_children += 1;
            self.touched.push(apex);
        }
        self.diamonds[id as usize].is_split = true;
        self.touched.push(id);
    }

    /// Undoes [`Self::split`]. The diamond must have no split children.
    pub fn merge(&mut self, id: Id) {
        for parent_id in present(self.diamond(id).triangles) {
            self.put_in_index_buffer(parent_id, self.leaves.len());
            let children =
                mem::replace(&mut self.triangles[parent_id as usize].children, [NONE; 2]);
            for child in present(children) {
                self.remove_triangle(child);
            }

            let [apex, ..] = self.triangle(parent_id).corners;
            self.diamonds[apex as usize].split_children -= 1;
            self.touched.push(apex);
        }
        self.diamonds[id as usize].is_split = false;
        self.touched.push(id);
    }

    fn find_or_add_diamond(
        &mut self,
        terrain: Terrain<'_>,
        centre: IVec2,
        bound: ErrorBound,
    ) -> Id {
        *self.diamond_at.entry(centre).or_insert_with(|| {
            let diamond = Diamond {
                centre,
                bound,
                triangles: [NONE; 2],
                is_split: false,
                split_children: 0,
            };
            let id = insert_in_pool(&mut self.diamonds, &mut self.free_diamonds, diamond);
            self.vertices.set(id as usize, terrain.point(centre).into());
            id
        })
    }

    /// Adds a leaf, and makes it part of its diamond.
    fn add_triangle(
        &mut self,
        terrain: Terrain<'_>,
        view: &Frustum,
        corners: [Id; 3],
        parent: Option<&Triangle>,
    ) -> Id {
        let samples = self.samples(corners);
        let mut error_m = 0.0;
        let mut diamond = NONE;
        if let Some(split) = terrain.tree.split_point(samples) {
            error_m = split.bound.error_m();
            diamond = self.find_or_add_diamond(terrain, split.centre, split.bound);
        }

        let bounds = terrain.bounds(samples, error_m, parent.map(|parent| parent.bounds));
        let parent_flags = parent.map_or(CullFlags::UNKNOWN, |parent| parent.flags);
        let triangle = Triangle {
            corners,
            diamond,
            children: [NONE; 2],
            slot: NONE,
            bounds,
            flags: view.cull_flags(bounds, parent_flags),
            level: parent.map_or(0, |parent| parent.level + 1),
        };
        let id = insert_in_pool(&mut self.triangles, &mut self.free_triangles, triangle);

        if diamond != NONE {
            let triangles = &mut self.diamonds[diamond as usize].triangles;
            // The diamond's existing triangle, or `NONE`, becomes its second.
            *triangles = [id, triangles[0]];
            self.touched.push(diamond);
        }
        self.put_in_index_buffer(id, self.leaves.len());
        id
    }

    /// Removes a leaf, and its diamond too if that has no other triangle.
    fn remove_triangle(&mut self, id: Id) {
        self.remove_from_index_buffer(id);
        self.free_triangles.push(id);

        let diamond_id = self.triangle(id).diamond;
        if diamond_id == NONE {
            return;
        }
        let diamond = &mut self.diamonds[diamond_id as usize];
        let [first, second] = diamond.triangles;
        let remaining = if first == id { second } else { first };
        diamond.triangles = [remaining, NONE];
        if remaining == NONE {
            self.diamond_at.remove(&diamond.centre);
            self.free_diamonds.push(diamond_id);
        }
        self.touched.push(diamond_id);
    }

    /// Puts a triangle in a slot of the index buffer, which may be a new one at the end.
    fn put_in_index_buffer(&mut self, id: Id, slot: usize) {
        if slot == self.leaves.len() {
            self.leaves.push(id);
        } else {
            self.leaves[slot] = id;
        }
        let triangle = &mut self.triangles[id as usize];
        triangle.slot = slot as u32;
        self.indices.set(slot, triangle.corners);
    }

    /// Removes a triangle from the index buffer. The last leaf fills its slot, leaving no hole.
    fn remove_from_index_buffer(&mut self, id: Id) {
        let slot = mem::replace(&mut self.triangles[id as usize].slot, NONE);
        self.indices.pop();
        if let Some(last) = self.leaves.pop()
            && last != id
        {
            self.put_in_index_buffer(last, slot as usize);
        }
    }
}

/// Stores an item in a free slot of a pool, or else at its end, and returns its index.
fn insert_in_pool<T>(items: &mut Vec<T>, free: &mut Vec<Id>, item: T) -> Id {
    if let Some(id) = free.pop() {
        items[id as usize] = item;
        return id;
    }
    items.push(item);
    items.len() as Id - 1
}
