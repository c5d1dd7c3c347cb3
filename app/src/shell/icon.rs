//! The window's icon: a house under two peaks, on the sea.

use tiny_skia::{FillRule, Paint, Path, PathBuilder, Pixmap, Transform};

const SIDE_PX: u32 = 128;
/// The shapes are drawn on a square of this side.
const DESIGN_SIDE: f32 = 32.0;
const SEA_COLOUR: u32 = 0x2f6f91;

struct Polygon {
    colour: u32,
    corners: &'static [[u8; 2]],
}

const ISLAND: Polygon = Polygon {
    colour: 0x5f9a4c,
    corners: &[[2, 22], [30, 22], [26, 28], [6, 28]],
};
const PEAKS: Polygon = Polygon {
    colour: 0x8d8a86,
    corners: &[[2, 22], [12, 4], [18, 14], [21, 10], [30, 22]],
};
const SNOW: Polygon = Polygon {
    colour: 0xf1f3f5,
    corners: &[[12, 4], [15, 9], [13, 11], [11, 9], [8, 11]],
};
const WALL: Polygon = Polygon {
    colour: 0xf4e6c8,
    corners: &[[14, 20], [22, 20], [22, 26], [14, 26]],
};
const ROOF: Polygon = Polygon {
    colour: 0xd1553b,
    corners: &[[12, 20], [18, 14], [24, 20]],
};
const DOOR: Polygon = Polygon {
    colour: 0x5a3b26,
    corners: &[[17, 22], [19, 22], [19, 26], [17, 26]],
};
const SUN: Polygon = Polygon {
    colour: 0xf0b054,
    corners: &[[24, 4], [26, 6], [24, 8], [22, 6]],
};

pub fn draw() -> Option<egui::IconData> {
    let mut pixmap = Pixmap::new(SIDE_PX, SIDE_PX)?;
    let middle = DESIGN_SIDE / 2.0;
    fill(
        &mut pixmap,
        &PathBuilder::from_circle(middle, middle, middle)?,
        SEA_COLOUR,
    );
    for polygon in [ISLAND, PEAKS, SNOW, WALL, ROOF, DOOR, SUN] {
        fill(&mut pixmap, &outline(polygon.corners)?, polygon.colour);
    }

    let mut rgba = Vec::new();
    for pixel in pixmap.pixels() {
        let pixel = pixel.demultiply();
        rgba.extend([pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()]);
    }
    Some(egui::IconData {
        rgba,
        width: SIDE_PX,
        height: SIDE_PX,
    })
}

fn outline(corners: &[[u8; 2]]) -> Option<Path> {
    let (&[first_x, first_y], others) = corners.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(first_x.into(), first_y.into());
    for &[x, y] in others {
        path.line_to(x.into(), y.into());
    }
    path.finish()
}

fn fill(pixmap: &mut Pixmap, path: &Path, colour: u32) {
    let [_, r, g, b] = colour.to_be_bytes();
    let mut paint = Paint::default();
    paint.set_color_rgba8(r, g, b, u8::MAX);
    let scale = SIDE_PX as f32 / DESIGN_SIDE;
    pixmap.fill_path(
        path,
        &paint,
        FillRule::Winding,
        Transform::from_scale(scale, scale),
        None,
    );
}
