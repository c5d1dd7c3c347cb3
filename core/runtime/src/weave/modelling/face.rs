//! One flat face of a building: a wall, a gable, a slope or a window's pane.

use crate::geometry::polygon::{Polygon, reverse};
use crate::weave::language::FaceKind;
use crate::weave::shapes::LocalFrame;
use glam::{Vec2, Vec3A};

/// An opening is kept in a broken wall if this much of its height is left.
const FOOT_M: f32 = 0.25;

/// Where a face lies in the mesh. Its points are in metres to the right of `origin` and above it.
#[derive(Debug, Clone, Copy)]
pub struct Plane {
    pub origin: Vec3A,
    pub right: Vec3A,
    pub up: Vec3A,
}

impl Plane {
    pub fn of(frame: &LocalFrame) -> Self {
        Self {
            origin: frame.origin,
            right: frame.axes[0],
            up: frame.axes[1],
        }
    }

    pub fn normal(&self) -> Vec3A {
        self.right.cross(self.up).normalize_or(Vec3A::Z)
    }

    pub fn point(&self, at: Vec2) -> Vec3A {
        self.origin + self.right * at.x + self.up * at.y
    }

    pub fn coordinates(&self, point: Vec3A) -> Vec2 {
        let offset = point - self.origin;
        Vec2::new(offset.dot(self.right), offset.dot(self.up))
    }

    pub fn is_upright(&self) -> bool {
        self.up.y > 0.999
    }
}

/// The outline of a face. An edge's label says whether the face is broken off there.
pub type Outline = Polygon<bool>;

/// A rectangle on a face.
#[derive(Debug, Clone, Copy)]
pub struct Patch {
    pub min: Vec2,
    pub max: Vec2,
}

impl Patch {
    /// Returns a rectangle that stands on the origin.
    pub fn standing(size: Vec2) -> Self {
        Self {
            min: Vec2::new(-size.x / 2.0, 0.0),
            max: Vec2::new(size.x / 2.0, size.y),
        }
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }

    pub fn grown(self, margin: Vec2) -> Self {
        Self {
            min: self.min - margin,
            max: self.max + margin,
        }
    }
}

/// An opening in a wall.
#[derive(Debug, Clone)]
pub struct Hole {
    pub patch: Patch,
    /// Anticlockwise.
    pub ring: Vec<Vec2>,
    pub reveal_m: f32,
}

#[derive(Debug, Clone)]
pub struct Face {
    pub kind: FaceKind,
    /// Its origin is the middle of the bottom of the face's bounding box.
    pub plane: Plane,
    pub size: Vec2,
    /// `None` for a face that fills its bounding box.
    pub outline: Option<Outline>,
    /// How far a moulding must reach past the left and the right end, for each metre that it stands
    /// out, to meet the next wall's. `None` where it ends square.
    pub mitres: [Option<f32>; 2],
    /// The places that `Slot`s have taken.
    pub slots: Vec<Patch>,
    /// `None` unless the face is a `Wall`, which openings can cut.
    pub holes: Option<Vec<Hole>>,
    /// Above 0, the face has a back as well.
    pub thickness_m: f32,
    /// For an opening's pane, how far behind the wall it is.
    pub sunk_m: f32,
    /// Whether it is a wall whose top has fallen, so that an opening may reach out of it.
    pub is_broken: bool,
}

impl Face {
    pub fn rectangle(kind: FaceKind, plane: Plane, size: Vec2) -> Self {
        Self {
            kind,
            plane,
            size,
            outline: None,
            mitres: [None; 2],
            slots: Vec::new(),
            holes: None,
            thickness_m: 0.0,
            sunk_m: 0.0,
            is_broken: false,
        }
    }

    /// Makes a face of an outline that may lie anywhere in its plane.
    pub fn shaped(kind: FaceKind, plane: Plane, mut outline: Outline) -> Self {
        let [min, max] = outline.bounds();
        let foot = Vec2::new(min.x.midpoint(max.x), min.y);
        outline.move_corners(|at| at - foot);
        let plane = Plane {
            origin: plane.point(foot),
            ..plane
        };
        Self {
            outline: Some(outline),
            ..Self::rectangle(kind, plane, max - min)
        }
    }

    /// Returns the same face, seen from behind.
    pub fn reversed(mut self, kind: FaceKind) -> Self {
        self.kind = kind;
        self.plane.right = -self.plane.right;
        if let Some(outline) = &mut self.outline {
            outline.move_corners(|at| at.with_x(-at.x));
            outline.rings.iter_mut().for_each(|ring| reverse(ring));
        }
        self
    }

    pub fn outline_or_rectangle(&self) -> Outline {
        let Patch { min, max } = Patch::standing(self.size);
        self.outline
            .clone()
            .unwrap_or_else(|| Polygon::rectangle(min, max, false))
    }

    /// Makes a frame the face's bounding box, with no depth and its front outwards.
    pub fn fit(&self, frame: &mut LocalFrame) {
        frame.origin = self.plane.origin;
        frame.axes = [self.plane.right, self.plane.up, self.plane.normal()];
        frame.size = self.size.extend(0.0).into();
    }

    /// Returns the part of the face's plane that a frame's front covers.
    pub fn patch_under(&self, frame: &LocalFrame) -> Patch {
        let foot = self.plane.coordinates(frame.origin);
        let Patch { min, max } = Patch::standing(frame.size.truncate());
        Patch {
            min: min + foot,
            max: max + foot,
        }
    }

    /// Returns whether a patch is on the face, or was until the face was broken and still starts on
    /// it.
    pub fn holds_foot_of(&self, mut patch: Patch) -> bool {
        if self.is_broken && patch.max.y <= self.size.y {
            patch.max.y = patch.min.y.midpoint(patch.max.y).min(patch.min.y + FOOT_M);
        }
        self.contains(patch)
    }

    pub fn contains(&self, patch: Patch) -> bool {
        let bounds = Patch::standing(self.size);
        patch.min.cmpge(bounds.min).all()
            && patch.max.cmple(bounds.max).all()
            && self
                .outline
                .as_ref()
                .is_none_or(|outline| outline.contains_rectangle(patch.min, patch.max))
    }
}
