//! Rasterises the 2D map with tiny-skia, without OpenGL: its shaded ground, and then its marks
//! (lines, polygons, discs and labels).

use ab_glyph::{Font, FontRef, OutlineCurve, Point, ScaleFont};
use glam::Vec2;
use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};
use worldloom_authoring::map::{MapSheet, Mark, Rgba};
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::{Error, Result};

/// The width of the pale stroke that keeps a label legible over the map.
const LABEL_HALO_WIDTH: f32 = 3.2;
/// The width of a stroke in the label's own colour, which thickens the light font.
const LABEL_BOLDING_WIDTH: f32 = 0.5;
/// The font's line height, as a multiple of the label's size.
const LINE_HEIGHT_PER_SIZE: f32 = 1.15;
/// How far the baseline lies below a label's centre, as a fraction of the label's size.
const BASELINE_DROP_PER_SIZE: f32 = 0.35;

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

    let font = FontRef::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT)
        .map_err(|cause| Error::invalid("the font", cause))?;
    let mut painter = MarkPainter {
        pixmap,
        font,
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
    font: FontRef<'static>,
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
            } => {
                if let Some(path) = text_outline(&self.font, text, *centre, *size) {
                    self.stroke(&path, LABEL_HALO_WIDTH, *halo);
                    self.stroke(&path, LABEL_BOLDING_WIDTH, *colour);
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

/// Returns the outlines of one line of text, centred on a point.
fn text_outline(font: &FontRef<'_>, text: &str, centre: Vec2, size: f32) -> Option<Path> {
    let scaled = font.as_scaled(size * LINE_HEIGHT_PER_SIZE);
    let glyphs = text.chars().map(|character| font.glyph_id(character));
    let width: f32 = glyphs.clone().map(|glyph| scaled.h_advance(glyph)).sum();

    let mut pen = centre + Vec2::new(-width / 2.0, size * BASELINE_DROP_PER_SIZE);
    let mut path = PathBuilder::new();
    for glyph in glyphs {
        if let Some(outline) = font.outline(glyph) {
            add_glyph(&mut path, &outline.curves, pen, scaled.h_scale_factor());
        }
        pen.x += scaled.h_advance(glyph);
    }
    path.finish()
}

/// Adds a glyph's curves, which are in font units with Y up, at a point on the baseline.
fn add_glyph(path: &mut PathBuilder, curves: &[OutlineCurve], pen: Vec2, scale: f32) {
    let mut previous_end = None;
    for curve in curves {
        let [from, first, second, to] =
            as_cubic(curve).map(|point| pen + Vec2::new(point.x, -point.y) * scale);

        let starts_contour = previous_end != Some(from);
        if starts_contour {
            path.move_to(from.x, from.y);
        }
        path.cubic_to(first.x, first.y, second.x, second.y, to.x, to.y);
        previous_end = Some(to);
    }
}

/// Returns the four control points of the cubic Bézier curve that has the same shape.
fn as_cubic(curve: &OutlineCurve) -> [Point; 4] {
    match *curve {
        OutlineCurve::Line(from, to) => [from, from, to, to],
        OutlineCurve::Quad(from, control, to) => [
            from,
            two_thirds_along(from, control),
            two_thirds_along(to, control),
            to,
        ],
        OutlineCurve::Cubic(from, first, second, to) => [from, first, second, to],
    }
}

fn two_thirds_along(from: Point, to: Point) -> Point {
    ab_glyph::point((from.x + 2.0 * to.x) / 3.0, (from.y + 2.0 * to.y) / 3.0)
}
