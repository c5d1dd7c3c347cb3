//! Rasterises the 2D map with tiny-skia, without OpenGL: its shaded ground, and then its marks
//! (lines, polygons, discs and labels).

use super::lettering::Lettering;
use glam::Vec2;
use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};
use worldloom_authoring::map::{Face, MapSheet, Mark, Rgba};
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::{Error, Result};

/// The width of the pale stroke that keeps a label legible over the map.
const LABEL_HALO_WIDTH: f32 = 3.2;
/// The width of a stroke in the label's own colour, which thickens the light font.
const LABEL_BOLDING_WIDTH: f32 = 0.5;

/// Rasterises a map to RGB pixels, at the size of its ground image.
pub fn map_picture(sheet: &MapSheet) -> Result<Grid<[u8; 3]>> {
    let width = sheet.ground.width();
    let height = sheet.ground.depth();
    let too_large = || Error::invalid("the map", "is too large to draw");

    let mut pixmap = Pixmap::new(width as u32, height as u32).ok_or_else(too_large)?;
    for (pixel, &[r, g, b]) in pixmap
        .data_mut()
        .chunks_exact_mut(4)
        .zip(sheet.ground.cells())
    {
        pixel.copy_from_slice(&[r, g, b, u8::MAX]);
    }

    let mut painter = MarkPainter {
        pixmap,
        lettering: Lettering::new(),
        pixels_from_marks: Transform::from_scale(sheet.scale, sheet.scale),
    };
    for mark in &sheet.marks {
        painter.draw(mark);
    }

    let rgba = painter.pixmap.data().chunks_exact(4);
    let rgb = rgba.map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect();
    Grid::from_cells(width, height, rgb).ok_or_else(too_large)
}

/// Draws marks onto a pixmap.
struct MarkPainter {
    pixmap: Pixmap,
    lettering: Lettering,
    pixels_from_marks: Transform,
}

impl MarkPainter {
    /// Draws one mark. A mark with no extent has no path, and is left out.
    fn draw(&mut self, mark: &Mark) {
        match mark {
            Mark::Line {
                points,
                width,
                colour,
            } => {
                if let Some(path) = path_through(points) {
                    self.stroke(&path, *width, *colour);
                }
            }
            Mark::Polygon { points, colour } => {
                if let Some(path) = path_through(points) {
                    self.fill(&path, *colour);
                }
            }
            Mark::Disc {
                centre,
                radius,
                colour,
            } => {
                if let Some(path) = PathBuilder::from_circle(centre.x, centre.y, *radius) {
                    self.fill(&path, *colour);
                }
            }
            Mark::Label {
                centre,
                text,
                size,
                colour,
                halo,
                style,
            } => {
                if let Some(path) = self.lettering.outline(text, *centre, *size, *style) {
                    self.stroke(&path, LABEL_HALO_WIDTH, *halo);
                    if style.face == Face::Sans {
                        self.stroke(&path, LABEL_BOLDING_WIDTH, *colour);
                    }
                    self.fill(&path, *colour);
                }
            }
        }
    }

    fn stroke(&mut self, path: &Path, width: f32, colour: Rgba) {
        let stroke = Stroke {
            width,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        let paint = solid_paint(colour);
        self.pixmap
            .stroke_path(path, &paint, &stroke, self.pixels_from_marks, None);
    }

    fn fill(&mut self, path: &Path, colour: Rgba) {
        let paint = solid_paint(colour);
        self.pixmap.fill_path(
            path,
            &paint,
            FillRule::Winding,
            self.pixels_from_marks,
            None,
        );
    }
}

fn solid_paint([r, g, b, a]: Rgba) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(r, g, b, a);
    paint
}

fn path_through(points: &[Vec2]) -> Option<Path> {
    let (first, rest) = points.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(first.x, first.y);
    for point in rest {
        path.line_to(point.x, point.y);
    }
    path.finish()
}
