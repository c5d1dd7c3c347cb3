//! Builds the plate of the keyhole test, which scores a bred prop by whether it drops through a
//! hole in the plate. The result is triangles for the software renderer.

use crate::render::thumbnail::ColouredTriangle;
use glam::Vec3;
use worldloom_authoring::breed::{BredModel, Keyhole};
use worldloom_runtime::geometry::Colour;

const COLOUR: Colour = Colour::hex(0x9c4a42);
/// The plate extends beyond the hole by this fraction of the model's longest side.
const MARGIN_FRACTION: f32 = 0.35;

/// The faces of a box, as indices into `Bounds::corners`.
const BOX_FACES: [[usize; 4]; 6] = [
    [0, 4, 6, 2],
    [1, 3, 7, 5],
    [0, 1, 5, 4],
    [2, 6, 7, 3],
    [0, 2, 3, 1],
    [4, 5, 7, 6],
];

/// Builds a plate that is sized to suit the model that is dropped on it.
pub fn plate_triangles(keyhole: &Keyhole, model: &BredModel) -> Vec<ColouredTriangle> {
    let margin_m = MARGIN_FRACTION * model.bounds.size().max_element();

    let mut triangles = Vec::new();
    for slab in keyhole.slabs(margin_m) {
        let corners = slab.corners();
        for face in BOX_FACES {
            let [a, b, c, d] = face.map(|index| corners[index]);
            triangles.push(flat_triangle([a, b, c]));
            triangles.push(flat_triangle([a, c, d]));
        }
    }
    // If the designer gave a mesh for the hole, it fills the gap between the slabs.
    triangles.extend(keyhole.triangles.iter().copied().map(flat_triangle));
    triangles
}

fn flat_triangle(corners: [Vec3; 3]) -> ColouredTriangle {
    let [a, b, c] = corners;
    ColouredTriangle {
        corners,
        normals: [(b - a).cross(c - a); 3],
        colour: COLOUR,
        glows: false,
        cut_out: None,
    }
}
