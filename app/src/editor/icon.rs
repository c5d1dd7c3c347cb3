//! The window's icon: a house under two peaks, on the sea.

use tiny_skia::{FillRule, Paint, PathBuilder, Pixmap, Transform};

const SIDE: u32 = 128;
/// Colours, with outlines on a square of 32.
const SHAPES: [(u32, &[(u8, u8)]); 7] = [
    (0x5f9a4c, &[(2, 22), (30, 22), (26, 28), (6, 28)]),
    (0x8d8a86, &[(2, 22), (12, 4), (18, 14), (21, 10), (30, 22)]),
    (0xf1f3f5, &[(12, 4), (15, 9), (13, 11), (11, 9), (8, 11)]),
    (0xf4e6c8, &[(14, 20), (22, 20), (22, 26), (14, 26)]),
    (0xd1553b, &[(12, 20), (18, 14), (24, 20)]),
    (0x5a3b26, &[(17, 22), (19, 22), (19, 26), (17, 26)]),
    (0xf0b054, &[(24, 4), (26, 6), (24, 8), (22, 6)]),
];

pub fn draw() -> Option<egui::IconData> {
    let mut pixmap = Pixmap::new(SIDE, SIDE)?;
    let outline = |corners: &[(u8, u8)]| {
        let mut path = PathBuilder::new();
        path.move_to(corners[0].0.into(), corners[0].1.into());
        corners
            .iter()
            .for_each(|&(x, y)| path.line_to(x.into(), y.into()));
        path.finish()
    };
    let sea = (0x2f6f91_u32, PathBuilder::from_circle(16.0, 16.0, 16.0));
    for (colour, path) in
        std::iter::once(sea).chain(SHAPES.map(|(colour, corners)| (colour, outline(corners))))
    {
        let (mut paint, [_, r, g, b]) = (Paint::default(), colour.to_be_bytes());
        paint.set_color_rgba8(r, g, b, u8::MAX);
        pixmap.fill_path(
            &path?,
            &paint,
            FillRule::Winding,
            Transform::from_scale(SIDE as f32 / 32.0, SIDE as f32 / 32.0),
            None,
        );
    }
    let rgba = pixmap
        .pixels()
        .iter()
        .map(|it| it.demultiply())
        .flat_map(|it| [it.red(), it.green(), it.blue(), it.alpha()])
        .collect();
    Some(egui::IconData {
        rgba,
        width: SIDE,
        height: SIDE,
    })
}
