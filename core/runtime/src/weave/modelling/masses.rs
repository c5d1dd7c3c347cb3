//! The solid masses of one building, for asking whether a place is covered by any of them.

use super::face::Face;
use super::plan::Plan;
use crate::geometry::polygon::Polygon;
use crate::weave::shapes::LocalFrame;
use glam::{Vec2, Vec3A, Vec3Swizzles};

/// A slope covers this much of the wall under its lowest edge, which its overhang shades.
const UNDER_EAVES_M: f32 = 0.4;

/// A polygon, from a level bottom up to a top that may slope.
#[derive(Debug)]
struct Mass {
    /// In the mesh's X and Z.
    outline: Polygon<()>,
    bounds: [Vec2; 2],
    bottom: f32,
    on_top: Vec3A,
    top_normal: Vec3A,
}

#[derive(Debug, Default)]
pub struct Masses {
    masses: Vec<Mass>,
}

impl Masses {
    pub fn clear(&mut self) {
        self.masses.clear();
    }

    pub fn len(&self) -> usize {
        self.masses.len()
    }

    pub fn add_plan(&mut self, plan: &Plan, frame: &LocalFrame) {
        let mut outline = plan.polygon.relabelled(|_, _| ());
        outline.move_corners(|at| plan.site.point(at, 0.0).xz());
        self.masses.push(Mass {
            bounds: outline.bounds(),
            outline,
            bottom: frame.origin.y,
            on_top: frame.origin + Vec3A::Y * frame.size.y,
            top_normal: Vec3A::Y,
        });
    }

    /// Adds what lies under one slope of a roof.
    pub fn add_slope(&mut self, slope: &Face) {
        let mut outline = slope.outline_or_rectangle().relabelled(|_, _| ());
        outline.move_corners(|at| slope.plane.point(at).xz());
        self.masses.push(Mass {
            bounds: outline.bounds(),
            outline,
            bottom: slope.plane.origin.y - UNDER_EAVES_M,
            on_top: slope.plane.origin,
            top_normal: slope.plane.normal(),
        });
    }

    pub fn cover(&self, point: Vec3A) -> bool {
        let flat = point.xz();
        self.masses.iter().any(|mass| {
            point.y >= mass.bottom
                && mass.top_normal.dot(point - mass.on_top) <= 0.0
                && flat.cmpge(mass.bounds[0]).all()
                && flat.cmple(mass.bounds[1]).all()
                && mass.outline.contains(flat)
        })
    }
}
