//! Paints the map's display list into pixels, with no GL.

use ab_glyph::{Font, FontRef, ScaleFont};
use glam::Vec2;
use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};
use worldloom_core::geometry::Grid;
use worldloom_core::map::{self, Mark, Rgba, View};
use worldloom_core::world::layout::{Town, flat};
use worldloom_core::{Error, Result, World};

const MARGIN_COLOUR: [u8; 3] = [232, 226, 208];

/// The whole world, or one town's plan.
pub fn map_picture(world: &World, town: Option<&Town>, [width, height]: [usize; 2]) -> Result<Grid<[u8; 3]>> {
    let (size_px, size_m) = (Vec2::new(width as f32, height as f32), world.config.size_m);
    let view = town.map_or(View::fitting(size_m, size_px), |town| View {
        centre_m: flat(town.centre),
        ..View::fitting(Vec2::splat(2.0 * town.radius_m + 140.0), size_px)
    });
    let (nations, layout) = (&world.config.communities, &world.parts.layout);
    let (relief, wash) = (
        map::Relief::new(world, &view, false).whole(),
        map::territory_wash(world, &world.parts.communities, nations, 0.12),
    );
    let margin = if world.is_island() { map::SEA_COLOUR.0 } else { MARGIN_COLOUR };
    let too_large = || Error::invalid("the map", "is too large to draw");
    let mut pixmap = Pixmap::new(width as u32, height as u32).ok_or_else(too_large)?;
    for (index, (pixel, land)) in pixmap.data_mut().chunks_exact_mut(4).zip(relief.cells()).enumerate() {
        let tint = wash.channels(view.to_metres(Vec2::new((index % width) as f32, (index / width) as f32)) / size_m);
        let washed = |channel: usize| (f32::from(land[channel]) * (1.0 - tint[3]) + tint[channel] * 255.0) as u8;
        let [r, g, b] = if land[3] == 0 { margin } else { [0, 1, 2].map(washed) };
        pixel.copy_from_slice(&[r, g, b, u8::MAX]);
    }
    let capital = |id: String| layout.towns.iter().find(|town| town.capital && town.community == id);
    let name_places: Vec<_> = nations
        .iter()
        .filter(|_| town.is_none())
        .filter_map(|nation| Some((nation.number, flat(capital(nation.id())?.centre))))
        .collect();
    let font = FontRef::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT)
        .map_err(|cause| Error::invalid("the font", cause))?;
    for mark in map::marks(
        &view,
        layout,
        &map::trace_borders(&world.parts.ground, world.sea_level_m(), &world.parts.communities),
        nations,
        &name_places,
    ) {
        draw(&mut pixmap, &font, &mark);
    }
    Grid::from_cells(width, height, pixmap.data().chunks_exact(4).map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect())
        .ok_or_else(too_large)
}

fn paint([r, g, b, a]: Rgba) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(r, g, b, a);
    paint
}

fn path_through(points: &[Vec2]) -> Option<Path> {
    let mut path = PathBuilder::new();
    path.move_to(points.first()?.x, points[0].y);
    points[1..].iter().for_each(|point| path.line_to(point.x, point.y));
    path.finish()
}

fn stroke(pixmap: &mut Pixmap, path: &Path, width: f32, colour: Rgba) {
    let stroke = Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
    pixmap.stroke_path(path, &paint(colour), &stroke, Transform::identity(), None);
}

/// `None` if the mark has no extent.
fn draw(pixmap: &mut Pixmap, font: &FontRef<'_>, mark: &Mark) -> Option<()> {
    let (path, colour) = match mark {
        Mark::Line { points, width, colour } => {
            return path_through(points).map(|path| stroke(pixmap, &path, *width, *colour));
        }
        Mark::Polygon { points, colour } => (path_through(points)?, colour),
        Mark::Disc { centre, radius, colour } => (PathBuilder::from_circle(centre.x, centre.y, *radius)?, colour),
        Mark::Label { centre, text, size, colour, halo } => {
            let path = text_outline(font, text, *centre, *size)?;
            stroke(pixmap, &path, 3.2, *halo);
            stroke(pixmap, &path, 0.5, *colour);
            (path, colour)
        }
    };
    pixmap.fill_path(&path, &paint(*colour), FillRule::Winding, Transform::identity(), None);
    Some(())
}

fn text_outline(font: &FontRef<'_>, text: &str, centre: Vec2, size: f32) -> Option<Path> {
    use ab_glyph::OutlineCurve::{Cubic, Line, Quad};
    let scaled = font.as_scaled(size * 1.15);
    let glyphs = text.chars().map(|character| font.glyph_id(character));
    let mut pen =
        centre + Vec2::new(-glyphs.clone().map(|glyph| scaled.h_advance(glyph)).sum::<f32>() / 2.0, size * 0.35);
    let mut path = PathBuilder::new();
    for glyph in glyphs {
        let mut end = None;
        for curve in font.outline(glyph).into_iter().flat_map(|outline| outline.curves) {
            let points = match curve {
                Line(from, to) => [from, from, to, to],
                Quad(from, control, to) => {
                    let towards = |end: ab_glyph::Point| {
                        ab_glyph::point((end.x + 2.0 * control.x) / 3.0, (end.y + 2.0 * control.y) / 3.0)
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
