//! The plans, faces and roofs that one run of a generator has made. A frame holds one by its index.

use super::FaceFilter;
use super::face::{Face, Plane};
use super::plan::Plan;
use crate::weave::language::FaceKind;
use crate::weave::shapes::{Figure, LocalFrame};
use std::borrow::Cow;
use std::mem;
use std::ops::Range;

#[derive(Debug, Default)]
pub struct Figures {
    plans: Vec<Plan>,
    faces: Vec<Face>,
    roofs: Vec<Vec<Face>>,
}

impl Figures {
    #[inline]
    pub fn clear(&mut self) {
        self.plans.clear();
        self.faces.clear();
        self.roofs.clear();
    }

    pub fn add_plan(&mut self, plan: Plan) -> Figure {
        self.plans.push(plan);
        Figure::Plan(self.plans.len() as u32 - 1)
    }

    pub fn add_face(&mut self, face: Face) -> Figure {
        self.faces.push(face);
        Figure::Face(self.faces.len() as u32 - 1)
    }

    pub fn add_roof(&mut self, faces: Vec<Face>) -> Figure {
        self.roofs.push(faces);
        Figure::Roof(self.roofs.len() as u32 - 1)
    }

    /// Returns the frame's plan, or else its own rectangle.
    pub fn plan(&self, frame: &LocalFrame) -> Cow<'_, Plan> {
        match frame.figure {
            Figure::Plan(index) => Cow::Borrowed(&self.plans[index as usize]),
            _ => Cow::Owned(Plan::of_frame(frame)),
        }
    }

    pub fn face(&self, figure: Figure) -> Option<&Face> {
        match figure {
            Figure::Face(index) => self.faces.get(index as usize),
            _ => None,
        }
    }

    pub fn face_mut(&mut self, figure: Figure) -> Option<&mut Face> {
        match figure {
            Figure::Face(index) => self.faces.get_mut(index as usize),
            _ => None,
        }
    }

    pub fn roof(&self, figure: Figure) -> Option<&[Face]> {
        match figure {
            Figure::Roof(index) => Some(&self.roofs[index as usize]),
            _ => None,
        }
    }

    /// Returns the frame's face, where the frame now is. A shaped face keeps its outline, and
    /// anything else is the frame's own rectangle, as is a smaller part of a wall.
    pub fn face_in_frame(&self, frame: &LocalFrame) -> Face {
        let (plane, size) = (Plane::of(frame), frame.size.truncate());
        match self.face(frame.figure) {
            None => Face::rectangle(FaceKind::Yard, plane, size),
            Some(face) if face.outline.is_some() && (face.holes.is_none() || face.size == size) => {
                Face {
                    outline: face.outline.clone(),
                    ..Face::rectangle(face.kind, plane, face.size)
                }
            }
            Some(face) => Face {
                mitres: if size.x == face.size.x {
                    face.mitres
                } else {
                    [None; 2]
                },
                ..Face::rectangle(face.kind, plane, size)
            },
        }
    }

    /// Adds the faces of the frame's figure that a filter accepts, and returns their indices.
    pub fn list_faces(&mut self, frame: &LocalFrame, filter: FaceFilter) -> Range<u32> {
        let first = self.faces.len() as u32;
        if self.face(frame.figure).is_some() {
            let face = self.face_in_frame(frame);
            if filter.accepts_kind(face.kind) {
                self.faces.push(face);
            }
        } else if let Figure::Roof(index) = frame.figure {
            let is_wanted = |face: &&Face| {
                filter.accepts_kind(face.kind) && filter.accepts_normal(face.plane.normal(), frame)
            };
            self.faces
                .extend(self.roofs[index as usize].iter().filter(is_wanted).cloned());
        } else {
            let mut faces = mem::take(&mut self.faces);
            self.plan(frame).add_faces(frame, filter, &mut faces);
            self.faces = faces;
        }
        first..self.faces.len() as u32
    }

    /// Takes back the faces that were listed last, to draw them.
    pub fn take_faces(&mut self, listed: Range<u32>) -> impl Iterator<Item = Face> {
        self.faces.drain(listed.start as usize..)
    }
}
