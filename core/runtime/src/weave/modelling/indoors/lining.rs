//! Makes the faces that close a building's air: the inside of its outer walls with their holes and
//! reveals, and level faces.

use crate::geometry::polygon::{Edge, Polygon, reverse};
use crate::interior::{Layer, Portal, Shell};
use crate::weave::language::FaceKind;
use crate::weave::modelling::face::{Face, Plane};
use crate::weave::modelling::plan::Site;
use glam::{Vec2, Vec3A};

/// A hole that comes nearer than this to the edge of its wall is a notch in it.
const MARGIN_M: f32 = 0.005;

/// Turns what is planned in an instance's coordinates into faces of its mesh.
#[derive(Clone, Copy)]
pub struct Liner {
    pub site: Site,
    pub base_y: f32,
}

impl Liner {
    pub fn point(&self, at: Vec2, height_m: f32) -> Vec3A {
        self.site.point(at, self.base_y + height_m)
    }

    pub fn facing_up(&self, outline: &Polygon<()>, height_m: f32) -> Face {
        self.site
            .level_face(FaceKind::Top, outline, self.base_y + height_m)
    }

    pub fn facing_down(&self, outline: &Polygon<()>, height_m: f32) -> Face {
        self.facing_up(outline, height_m).reversed(FaceKind::Bottom)
    }

    /// Returns the upright faces round a polygon, which face out of it.
    pub fn sides(&self, outline: &Polygon<()>, bottom_m: f32, height_m: f32) -> Vec<Face> {
        let side = |edge: Edge<()>| {
            let plane = self.site.wall_plane(&edge, self.base_y + bottom_m);
            Face::rectangle(FaceKind::Yard, plane, Vec2::new(edge.length(), height_m))
        };
        outline.edges().map(side).collect()
    }

    /// Returns the walls round one layer, which face into it.
    pub fn walls(&self, layer: &Layer, shell: &Shell) -> Vec<Face> {
        let mut faces = Vec::new();
        for (index, edge) in layer.air.edges().enumerate() {
            let corner = Vec2::new(edge.length() / 2.0, layer.top_m - layer.bottom_m);
            let mut outline = Polygon::rectangle(Vec2::new(-corner.x, 0.0), corner, false);
            let mut notches = Vec::new();
            for piercing in layer
                .piercings
                .iter()
                .filter(|piercing| piercing.edge == index)
            {
                let portal = &shell.portals[piercing.portal];
                let foot = Vec2::new(
                    edge.direction().dot(edge.middle() - portal.foot),
                    portal.sill_m - layer.bottom_m,
                );
                // It is seen from behind, so the ring is mirrored, and runs as a hole's does.
                let mirrored = portal.ring.iter().map(|at| foot + Vec2::new(-at.x, at.y));
                let mut hole = Polygon::through(mirrored, false);
                let [min, max] = hole.bounds();
                if min.y > MARGIN_M && max.max(-min).cmplt(corner - MARGIN_M).all() {
                    outline.rings.append(&mut hole.rings);
                } else {
                    hole.move_corners(|at| at - Vec2::Y * MARGIN_M * f32::from(at.y < MARGIN_M));
                    reverse(&mut hole.rings[0]);
                    notches.extend(hole.relabelled(|_, _| ()).rings);
                }
            }
            if !notches.is_empty() {
                outline = outline.difference(&Polygon { rings: notches }, false);
            }

            let inwards = Edge {
                from: edge.to,
                to: edge.from,
                label: (),
            };
            let plane = self.site.wall_plane(&inwards, self.base_y + layer.bottom_m);
            faces.push(Face::shaped(FaceKind::Yard, plane, outline));
        }
        faces
    }

    /// Returns the sides of an opening, from where its generator's end to the inner face. A door's
    /// threshold is left out.
    pub fn reveals(&self, portal: &Portal) -> impl Iterator<Item = Face> {
        let depth_m = portal.thickness_m - portal.reveal_m;
        let inwards = self.site.direction(-portal.outward);
        let start = self.point(portal.foot, portal.sill_m) + inwards * portal.reveal_m;
        let right = self.site.direction(portal.outward.perp());
        let place = move |at: Vec2| right * at.x + Vec3A::Y * at.y;

        let corners = &portal.ring;
        let sides = (0..corners.len()).map(|index| Edge {
            from: corners[index],
            to: corners[(index + 1) % corners.len()],
            label: (),
        });
        let is_threshold = |side: &Edge<()>| portal.is_door && side.middle().y < MARGIN_M;
        sides
            .filter(move |side| depth_m > MARGIN_M && !is_threshold(side))
            .map(move |side| {
                let plane = Plane {
                    origin: start + place(side.middle()),
                    right: place(side.direction()),
                    up: inwards,
                };
                Face::rectangle(FaceKind::Yard, plane, Vec2::new(side.length(), depth_m))
            })
    }
}
