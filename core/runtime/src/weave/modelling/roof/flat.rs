//! A flat roof: a deck, inside a parapet that carries the walls up.

use super::RoofDesign;
use crate::geometry::polygon::{Edge, Polygon, reverse};
use crate::weave::language::FaceKind;
use crate::weave::modelling::face::{Face, Plane};
use crate::weave::modelling::plan::Plan;
use glam::{Vec2, Vec3A};

/// How far in from the middle of its longest wall a deck's summit is, if its centre is off the
/// deck.
const SUMMIT_INSET_M: f32 = 1.2;

pub fn faces(plan: &Plan, eaves_y: f32, design: &RoofDesign) -> Vec<Face> {
    let site = &plan.site;
    let mut faces = Vec::new();
    let mut deck = plan.polygon.clone();

    if design.parapet_m > 0.0 {
        deck = deck.offset(|_| -design.thickness_m);
        let mut inside = deck.clone();
        inside.rings.iter_mut().for_each(|ring| reverse(ring));

        let upright = |kind, edge: Edge<FaceKind>| {
            Face::rectangle(
                kind,
                site.wall_plane(&edge, eaves_y),
                Vec2::new(edge.length(), design.parapet_m),
            )
        };
        faces.extend(
            plan.polygon
                .edges()
                .map(|edge| upright(FaceKind::Parapet, edge)),
        );
        faces.extend(inside.edges().map(|edge| upright(FaceKind::Soffit, edge)));

        let coping = Polygon {
            rings: [plan.polygon.rings.clone(), inside.rings].concat(),
        };
        faces.push(site.level_face(FaceKind::Eave, &coping, eaves_y + design.parapet_m));
    }

    if let Some(at) = open_place(&deck) {
        faces.push(site.level_face(FaceKind::Top, &deck, eaves_y));
        let plane = Plane {
            origin: site.point(at, eaves_y),
            right: site.direction(Vec2::X),
            up: Vec3A::Y,
        };
        faces.push(Face::rectangle(FaceKind::Summit, plane, Vec2::ZERO));
    }
    faces
}

/// Returns the middle of a deck, or else a place by its longest edge.
fn open_place(deck: &Polygon<FaceKind>) -> Option<Vec2> {
    let longest = deck
        .edges()
        .max_by(|a, b| a.length().total_cmp(&b.length()))?;
    let [min, max] = deck.bounds();
    let centre = min.midpoint(max);
    Some(if deck.contains(centre) {
        centre
    } else {
        longest.middle() - longest.outward() * SUMMIT_INSET_M
    })
}
