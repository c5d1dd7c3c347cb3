//! Draws the designer's markers, areas and paths on the map.

use super::drawing::{Drawing, LineStyle, PAVING, Rgba};
use super::labels::{Label, LabelPlacer};
use glam::Vec2;
use worldloom_runtime::world::layout::{Layout, flat, flattened};

const GAMEPLAY_COLOUR: Rgba = [128, 36, 110, 255];
const AREA_FILL: Rgba = [200, 70, 175, 60];
const HALO: LineStyle = LineStyle::hairline(3.4, PAVING);
const LINE: LineStyle = LineStyle::hairline(1.8, GAMEPLAY_COLOUR);
const OUTLINE_RADIUS_PX: f32 = 5.5;
const RING_RADIUS_PX: f32 = 4.3;
const HOLE_RADIUS_PX: f32 = 1.5;
/// The lengths of the tick that shows which way a marker faces, and of a path's arrowhead.
const FACING_PX: f32 = 11.0;
const ARROWHEAD_PX: f32 = 8.0;
const NAME_CLEARANCE_PX: f32 = 7.0;
const NAME_PX: f32 = 12.0;

pub fn draw_gameplay(drawing: &mut Drawing, labels: &mut LabelPlacer<'_>, layout: &Layout) {
    let metres_per_pixel = drawing.view.metres_per_pixel;
    let mut names = Vec::new();
    for area in &layout.areas {
        let mut corners = flattened(&area.points);
        names.push((
            &area.name,
            corners.iter().sum::<Vec2>() / corners.len() as f32,
        ));
        drawing.area(
            &[&Vec::from_iter(corners.iter().map(Vec2::to_array))],
            AREA_FILL,
        );
        corners.extend(corners.first().copied());
        draw_line(drawing, &corners);
    }
    for path in &layout.paths {
        let points = flattened(&path.points);
        draw_line(drawing, &points);
        if let [.., before, end] = points[..] {
            let back = (before - end).normalize_or_zero() * ARROWHEAD_PX * metres_per_pixel;
            let aside = back.perp() / 2.0;
            draw_line(drawing, &[end + back + aside, end, end + back - aside]);
            names.push((&path.name, points[0]));
        }
    }
    for marker in &layout.markers {
        let at_m = flat(marker.position);
        draw_line(
            drawing,
            &[
                at_m,
                at_m + Vec2::from(marker.facing) * FACING_PX * metres_per_pixel,
            ],
        );
        drawing.disc(at_m, OUTLINE_RADIUS_PX, PAVING);
        drawing.disc(at_m, RING_RADIUS_PX, GAMEPLAY_COLOUR);
        drawing.disc(at_m, HOLE_RADIUS_PX, PAVING);
        names.push((&marker.name, at_m));
    }
    for (text, at_m) in names {
        let label = Label {
            text,
            at_m,
            clearance_px: NAME_CLEARANCE_PX,
            font_px: NAME_PX,
            colour: GAMEPLAY_COLOUR,
        };
        labels.place(drawing, &label);
    }
}

fn draw_line(drawing: &mut Drawing, points_m: &[Vec2]) {
    drawing.line_m(points_m, HALO);
    drawing.line_m(points_m, LINE);
}
