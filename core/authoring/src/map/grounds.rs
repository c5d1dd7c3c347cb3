//! Draws what lies flat on the map, under the streets and the roofs: fields, a town's districts and
//! yards, and the courses of ferries.

use super::drawing::{Drawing, LineStyle, Rgba, with_alpha};
use super::plans::shows_detail;
use glam::Vec2;
use worldloom_runtime::catalogue::Catalogue;
use worldloom_runtime::geometry::{OrientedRect, polyline};
use worldloom_runtime::world::layout::{Ferry, Field, Town, corners, flattened};

const FIELD_OPACITY: u8 = 215;
const FURROW: LineStyle = LineStyle::hairline(0.6, [60, 50, 20, 50]);
const FURROW_SPACING_M: f32 = 4.0;
const VIEW_MARGIN_M: f32 = 140.0;
const DISTRICT_OPACITY: u8 = 95;
const YARD: Rgba = [150, 176, 108, 200];
const YARD_EDGE: LineStyle = LineStyle::hairline(0.5, [70, 84, 48, 130]);
pub(super) const FERRY: LineStyle = LineStyle::hairline(1.3, [36, 70, 104, 230]);
/// The length of a ferry's dashes, and of the gaps between them.
const DASH_PX: f32 = 5.0;
const MAX_DASHES: f32 = 2000.0;

pub(super) fn draw_field(drawing: &mut Drawing, field: &Field, catalogue: &Catalogue) {
    if !field
        .outline
        .first()
        .is_some_and(|&corner| drawing.view.shows(corner.into(), VIEW_MARGIN_M))
    {
        return;
    }
    let crop = catalogue.crops.iter().find(|crop| crop.name == field.crop);
    drawing.area(
        &[&field.outline],
        with_alpha(
            drawing
                .inks
                .field(crop.map(|crop| crop.colour).unwrap_or_default()),
            FIELD_OPACITY,
        ),
    );
    if shows_detail(drawing) {
        draw_furrows(drawing, field);
    }
}

/// Draws lines along a rectangle's depth, or along any other field's longest side.
fn draw_furrows(drawing: &mut Drawing, field: &Field) {
    let outline = corners(&field.outline);
    let sides = outline
        .iter()
        .zip(outline.iter().cycle().skip(1))
        .map(|(from, to)| to - from);
    let longest = sides
        .max_by(|a, b| a.length().total_cmp(&b.length()))
        .unwrap_or(Vec2::X);
    let along = OrientedRect::exactly(&field.outline)
        .map_or(longest.normalize_or(Vec2::X), |rect| rect.facing);

    let turned = Vec::from_iter(
        outline
            .iter()
            .map(|&corner| Vec2::new(corner.dot(along), along.perp_dot(corner))),
    );
    let first_m = turned
        .iter()
        .map(|corner| corner.y)
        .fold(f32::MAX, f32::min);
    for furrow in 1.. {
        let across_m = first_m + furrow as f32 * FURROW_SPACING_M;
        let mut ends_m = Vec::from_iter(polyline::row_crossings(&turned, across_m));
        if ends_m.is_empty() {
            return;
        }
        ends_m.sort_by(f32::total_cmp);
        for pair in ends_m.as_chunks::<2>().0 {
            drawing.line_m(
                &pair.map(|along_m| along.rotate(Vec2::new(along_m, across_m))),
                FURROW,
            );
        }
    }
}

pub(super) fn draw_town_ground(drawing: &mut Drawing, town: &Town, catalogue: &Catalogue) {
    for district in &town.districts {
        if let Some(kind) = catalogue.district(&district.kind) {
            drawing.area(
                &[&district.outline],
                with_alpha(kind.colour, DISTRICT_OPACITY),
            );
        }
    }
    if shows_detail(drawing) {
        for yard in &town.yards {
            if yard
                .outline
                .first()
                .is_some_and(|&corner| drawing.view.shows(corner.into(), VIEW_MARGIN_M))
            {
                drawing.area(&[&yard.outline], YARD);
                drawing.ring(&yard.outline, YARD_EDGE);
            }
        }
    }
}

pub(super) fn draw_ferry(drawing: &mut Drawing, ferry: &Ferry) {
    let course = flattened(&ferry.points);
    let dash_m =
        (DASH_PX * drawing.view.metres_per_pixel).max(polyline::length(&course) / MAX_DASHES);
    let points = (0..).map_while(|step| polyline::at_distance(&course, step as f32 * dash_m));
    let points = Vec::from_iter(points.map(|point| point.position));
    for dash in points.as_chunks::<2>().0 {
        if drawing.view.shows(dash[0], dash_m) {
            drawing.line_m(dash, FERRY);
        }
    }
}
