//! A cut of the bintree that is changed a diamond at a time. It is whole and free of cracks after every change.

use super::bintree::{Bintree, Bound, Corners};
use super::buffers::Buffer;
use super::frustum::{Flags, View, Visibility};
use crate::geometry::{Bounds, HeightField};
use glam::{IVec2, Vec3, Vec3Swizzles};
use std::collections::HashMap;

/// An index into the triangles or the diamonds. A diamond's is also that of the vertex at its centre.
pub(super) type Id = u32;
pub(super) const NONE: Id = Id::MAX;

#[derive(Clone, Copy)]
pub(super) struct Ground<'a> {
    pub field: &'a HeightField,
    pub tree: &'a Bintree,
}

impl Ground<'_> {
    pub fn point(&self, sample: IVec2) -> Vec3 {
        let at = sample.min(self.tree.last());
        self.field.sample_point(at.x as usize, at.y as usize)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Triangle {
    /// The apex, then the two ends of the hypotenuse.
    pub corners: [Id; 3],
    /// `NONE` if it is too small to split.
    pub diamond: Id,
    /// `NONE` for a leaf, and for a half that would lie off the grid.
    pub children: [Id; 2],
    /// Its place in the index buffer while it is a leaf, and otherwise `NONE`.
    pub slot: u32,
    /// Holds all the ground under it, and lies within its parent's.
    pub bounds: Bounds,
    pub flags: Flags,
    pub level: u8,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Diamond {
    pub centre: IVec2,
    pub bound: Bound,
    /// The second is `NONE` at the grid's edge, or until the neighbour there has been split finely enough.
    pub triangles: [Id; 2],
    pub is_split: bool,
    /// How many of the diamonds just below it are split. It can merge when none is.
    pub split_children: u8,
}

#[derive(Default)]
pub(super) struct Triangulation {
    pub triangles: Vec<Triangle>,
    pub diamonds: Vec<Diamond>,
    pub roots: Vec<Id>,
    diamond_at: HashMap<IVec2, Id>,
    free_triangles: Vec<Id>,
    free_diamonds: Vec<Id>,
    pub vertices: Buffer<[f32; 3]>,
    pub indices: Buffer<[u32; 3]>,
    /// The triangle in each slot.
    pub leaves: Vec<Id>,
    /// Diamonds whose place in the queues may have changed.
    pub touched: Vec<Id>,
}

pub(super) fn present(ids: [Id; 2]) -> impl Iterator<Item = usize> {
    ids.into_iter()
        .filter(|&id| id != NONE)
        .map(|id| id as usize)
}

fn store<T>(items: &mut Vec<T>, free: &mut Vec<Id>, item: T) -> Id {
    let Some(id) = free.pop() else {
        items.push(item);
        return items.len() as Id - 1;
    };
    items[id as usize] = item;
    id
}

impl Triangulation {
    pub fn new(ground: Ground<'_>, view: &View) -> Self {
        let mut mesh = Self::default();
        for root in ground
            .tree
            .roots()
            .into_iter()
            .filter(|&root| ground.tree.covers(root))
        {
            // The square's corners stand in as diamonds that have no triangles.
            let corners = root.map(|corner| mesh.diamond(ground, corner, Bound::default()));
            let root = mesh.add_triangle(ground, view, corners, None);
            mesh.roots.push(root);
        }
        mesh
    }

    fn diamond(&mut self, ground: Ground<'_>, centre: IVec2, bound: Bound) -> Id {
        *self.diamond_at.entry(centre).or_insert_with(|| {
            let diamond = Diamond {
                centre,
                bound,
                triangles: [NONE; 2],
                ..Diamond::default()
            };
            let id = store(&mut self.diamonds, &mut self.free_diamonds, diamond);
            self.vertices.set(id as usize, ground.point(centre).into());
            id
        })
    }

    pub fn samples(&self, corners: [Id; 3]) -> Corners {
        corners.map(|corner| self.diamonds[corner as usize].centre)
    }

    pub fn bounds(
        &self,
        ground: Ground<'_>,
        corners: [Id; 3],
        error_m: f32,
        parent: Option<Bounds>,
    ) -> Bounds {
        let [a, b, c] = self.samples(corners).map(|sample| ground.point(sample));
        let thickness = Vec3::Y * error_m.min(1e6);
        let (min, max) = (a.min(b).min(c) - thickness, a.max(b).max(c) + thickness);
        parent.map_or(Bounds { min, max }, |parent| Bounds {
            min: min.max(parent.min),
            max: max.min(parent.max),
        })
    }

    fn add_triangle(
        &mut self,
        ground: Ground<'_>,
        view: &View,
        corners: [Id; 3],
        parent: Option<&Triangle>,
    ) -> Id {
        let diamond = ground.tree.diamond_of(self.samples(corners));
        let error_m = diamond.map_or(0.0, |(_, bound)| bound.error_m());
        let bounds = self.bounds(ground, corners, error_m, parent.map(|parent| parent.bounds));
        let diamond = diamond.map_or(NONE, |(centre, bound)| self.diamond(ground, centre, bound));
        let flags = view.flags(
            bounds,
            parent.map_or(Flags::default(), |parent| parent.flags),
        );
        let level = parent.map_or(0, |parent| parent.level + 1);
        let triangle = Triangle {
            corners,
            diamond,
            children: [NONE; 2],
            slot: NONE,
            bounds,
            flags,
            level,
        };
        let id = store(&mut self.triangles, &mut self.free_triangles, triangle);
        if let Some(Diamond { triangles, .. }) = self.diamonds.get_mut(diamond as usize) {
            *triangles = [id, triangles[0]];
            self.touched.push(diamond);
        }
        self.show(id, self.leaves.len());
        id
    }

    fn remove_triangle(&mut self, id: usize) {
        self.hide(id);
        self.free_triangles.push(id as Id);
        let index = self.triangles[id].diamond;
        if let Some(Diamond {
            triangles, centre, ..
        }) = self.diamonds.get_mut(index as usize)
        {
            *triangles = [triangles[usize::from(triangles[0] == id as Id)], NONE];
            if triangles[0] == NONE {
                self.diamond_at.remove(centre);
                self.free_diamonds.push(index);
            }
            self.touched.push(index);
        }
    }

    fn show(&mut self, id: Id, slot: usize) {
        if slot == self.leaves.len() {
            self.leaves.push(id)
        } else {
            self.leaves[slot] = id
        }
        self.triangles[id as usize].slot = slot as u32;
        self.indices.set(slot, self.triangles[id as usize].corners);
    }

    /// The last leaf takes its slot, so that the buffer has no holes.
    fn hide(&mut self, id: usize) {
        let slot = std::mem::replace(&mut self.triangles[id].slot, NONE) as usize;
        self.indices.pop();
        if let Some(last) = self.leaves.pop().filter(|&last| last as usize != id) {
            self.show(last, slot);
        }
    }

    /// The coarser diamond that must be split first, to give this one its second triangle.
    pub fn blocker(&self, tree: &Bintree, id: Id) -> Option<Id> {
        let Diamond {
            triangles: [first, NONE],
            ..
        } = self.diamonds[id as usize]
        else {
            return None;
        };
        let [apex, left, right] = self.samples(self.triangles[first as usize].corners);
        let opposite = left + right - apex;
        tree.covers([opposite, right, left])
            .then(|| self.diamond_at[&opposite])
    }

    /// The diamond must have no blocker.
    pub fn split(&mut self, ground: Ground<'_>, view: &View, id: Id) {
        for index in present(self.diamonds[id as usize].triangles) {
            let parent @ Triangle {
                corners: [apex, left, right],
                ..
            } = self.triangles[index];
            let halves = [[id, apex, left], [id, right, apex]].map(|corners| {
                let is_on_grid = ground.tree.covers(self.samples(corners));
                if is_on_grid {
                    self.add_triangle(ground, view, corners, Some(&parent))
                } else {
                    NONE
                }
            });
            self.triangles[index].children = halves;
            self.hide(index);
            self.diamonds[apex as usize].split_children += 1;
            self.touched.push(apex);
        }
        self.diamonds[id as usize].is_split = true;
        self.touched.push(id);
    }

    /// The diamond must have no split children.
    pub fn merge(&mut self, id: Id) {
        for index in present(self.diamonds[id as usize].triangles) {
            self.show(index as Id, self.leaves.len());
            present(std::mem::replace(
                &mut self.triangles[index].children,
                [NONE; 2],
            ))
            .for_each(|half| self.remove_triangle(half));
            let apex = self.triangles[index].corners[0];
            self.diamonds[apex as usize].split_children -= 1;
            self.touched.push(apex);
        }
        self.diamonds[id as usize].is_split = false;
        self.touched.push(id);
    }

    /// Brings the flags up to date, passing over whatever was and still is all in or all out. Notes the diamonds that
    /// came into view.
    pub fn cull(&mut self, view: &View, id: usize, parent: Flags, revealed: &mut Vec<Id>) {
        let triangle = &mut self.triangles[id];
        let flags = view.flags(triangle.bounds, parent);
        let (was, is) = (
            std::mem::replace(&mut triangle.flags, flags).visibility(),
            flags.visibility(),
        );
        if triangle.diamond != NONE && (was == Visibility::Out) != (is == Visibility::Out) {
            self.touched.push(triangle.diamond);
            revealed.extend((was == Visibility::Out).then_some(triangle.diamond));
        }
        if was != is || is == Visibility::DontKnow {
            present(triangle.children).for_each(|child| self.cull(view, child, flags, revealed));
        }
    }

    /// Takes in new heights and bounds, for the triangles near a rectangle of samples.
    pub fn reshape(
        &mut self,
        ground: Ground<'_>,
        changed: [IVec2; 2],
        id: usize,
        parent: Option<Bounds>,
    ) {
        let Triangle {
            corners,
            diamond,
            children,
            bounds: before,
            ..
        } = self.triangles[id];
        let samples @ [apex, left, right] = self.samples(corners);
        let bound = ground
            .tree
            .diamond_of(samples)
            .map_or(Bound::default(), |(_, bound)| bound);
        let bounds = self.bounds(ground, corners, bound.error_m(), parent);
        let (centre, reach) = (
            (left + right) / 2,
            3 * (apex - (left + right) / 2).abs().max_element() + 1,
        );
        let is_near =
            (centre + reach).cmpge(changed[0]).all() && (centre - reach).cmple(changed[1]).all();
        if !is_near && bounds == before {
            return;
        }
        (self.triangles[id].bounds, self.triangles[id].flags) = (bounds, Flags::default());
        if diamond != NONE {
            self.diamonds[diamond as usize].bound = bound;
            self.touched.push(diamond);
        }
        for vertex in corners
            .into_iter()
            .chain([diamond])
            .filter(|&vertex| vertex != NONE)
            .map(|id| id as usize)
        {
            let point = ground.point(self.diamonds[vertex].centre).to_array();
            if point != self.vertices[vertex] {
                self.vertices.set(vertex, point);
            }
        }
        present(children).for_each(|child| self.reshape(ground, changed, child, Some(bounds)));
    }

    /// The sides of leaves that lie on the grid's edge.
    pub fn rim(&self, size_m: glam::Vec2) -> Vec<[Vec3; 2]> {
        let is_on_edge = |at_m: glam::Vec2| at_m.min(size_m - at_m).min_element() <= 0.0;
        let (mut open, mut sides) = (
            self.roots
                .iter()
                .map(|&root| root as usize)
                .collect::<Vec<_>>(),
            Vec::new(),
        );
        while let Some(Triangle {
            corners,
            children,
            slot,
            bounds,
            ..
        }) = open.pop().map(|id| self.triangles[id])
        {
            if slot != NONE {
                let [a, b, c] = corners.map(|corner| Vec3::from(self.vertices[corner as usize]));
                sides.extend(
                    [[a, b], [b, c], [c, a]]
                        .into_iter()
                        .filter(|[from, to]| is_on_edge(from.midpoint(*to).xz())),
                );
            } else if is_on_edge(bounds.min.xz()) || is_on_edge(bounds.max.xz()) {
                open.extend(present(children));
            }
        }
        sides
    }
}
