//! Paints the map's display list into pixels, with no GL.

use ab_glyph::{Font, FontRef, ScaleFont};
use glam::Vec2;
use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};
use worldloom_authoring::map::{Mark, Rgba, Sheet};
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::{Error, Result};

pub fn map_picture(
    Sheet {
        ground,
        scale,
        marks,
    }: &Sheet,
) -> Result<Grid<[u8; 3]>> {
    let too_large = || Error::invalid("the map", "is too large to draw");
    let mut pixmap =
        Pixmap::new(ground.width() as u32, ground.depth() as u32).ok_or_else(too_large)?;
    for (pixel, &[r, g, b]) in pixmap.data_mut().chunks_exact_mut(4).zip(ground.cells()) {
        pixel.copy_from_slice(&[r, g, b, u8::MAX]);
    }
    let font = FontRef::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT)
        .map_err(|cause| Error::invalid("the font", cause))?;
    marks.iter().for_each(|mark| {
        _ = draw(
            &mut pixmap,
            &font,
            mark,
            Transform::from_scale(*scale, *scale),
        )
    });
    let pixels = pixmap
        .data()
        .chunks_exact(4)
        .map(|pixel| [pixel[0], pixel[1], pixel[2]])
        .collect();
    Grid::from_cells(ground.width(), ground.depth(), pixels).ok_or_else(too_large)
}

fn paint([r, g, b, a]: Rgba) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(r, g, b, a);
    paint
}

fn path_through(points: &[Vec2]) -> Option<Path> {
    let mut path = PathBuilder::new();
    path.move_to(points.first()?.x, points[0].y);
    points[1..]
        .iter()
        .for_each(|point| path.line_to(point.x, point.y));
    path.finish()
}

fn stroke(pixmap: &mut Pixmap, path: &Path, width: f32, colour: Rgba, zoom: Transform) {
    let stroke = Stroke {
        width,
        line_cap: LineCap::Round,
        line_join: LineJoin::Round,
        ..Stroke::default()
    };
    pixmap.stroke_path(path, &paint(colour), &stroke, zoom, None);
}

/// `None` if the mark has no extent.
fn draw(pixmap: &mut Pixmap, font: &FontRef<'_>, mark: &Mark, zoom: Transform) -> Option<()> {
    let (path, colour) = match mark {
        Mark::Line {
            points,
            width,
            colour,
        } => {
            return path_through(points).map(|path| stroke(pixmap, &path, *width, *colour, zoom));
        }
        Mark::Polygon { points, colour } => (path_through(points)?, colour),
        Mark::Disc {
            centre,
            radius,
            colour,
        } => (
            PathBuilder::from_circle(centre.x, centre.y, *radius)?,
            colour,
        ),
        Mark::Label {
            centre,
            text,
            size,
            colour,
            halo,
        } => {
            let path = text_outline(font, text, *centre, *size)?;
            stroke(pixmap, &path, 3.2, *halo, zoom);
            stroke(pixmap, &path, 0.5, *colour, zoom);
            (path, colour)
        }
    };
    pixmap.fill_path(&path, &paint(*colour), FillRule::Winding, zoom, None);
    Some(())
}

fn text_outline(font: &FontRef<'_>, text: &str, centre: Vec2, size: f32) -> Option<Path> {
    use ab_glyph::OutlineCurve::{Cubic, Line, Quad};
    let scaled = font.as_scaled(size * 1.15);
    let glyphs = text.chars().map(|character| font.glyph_id(character));
    let mut pen = centre
        + Vec2::new(
            -glyphs
                .clone()
                .map(|glyph| scaled.h_advance(glyph))
                .sum::<f32>()
                / 2.0,
            size * 0.35,
        );
    let mut path = PathBuilder::new();
    for glyph in glyphs {
        let mut end = None;
        for curve in font
            .outline(glyph)
            .into_iter()
            .flat_map(|outline| outline.curves)
        {
            let points = match curve {
                Line(from, to) => [from, from, to, to],
                Quad(from, control, to) => {
                    let towards = |end: ab_glyph::Point| {
                        ab_glyph::point(
                            (end.x + 2.0 * control.x) / 3.0,
                            (end.y + 2.0 * control.y) / 3.0,
                        )
                    };
                    [from, towards(from), towards(to), to]
                }
                Cubic(from, first, second, to) => [from, first, second, to],
            };
            let [from, first, second, to] =
                points.map(|point| pen + Vec2::new(point.x, -point.y) * scaled.h_scale_factor());
            if end.replace(to) != Some(from) {
                path.move_to(from.x, from.y);
            }
            path.cubic_to(first.x, first.y, second.x, second.y, to.x, to.y);
        }
        pen.x += scaled.h_advance(glyph);
    }
    path.finish()
}
