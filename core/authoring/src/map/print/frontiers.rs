//! Draws the borders on a printed map as dashed ink, which cannot be taken for a river or a road.

use crate::map::borders::{BorderLine, trace_borders};
use crate::map::drawing::{Drawing, Rgba};
use glam::Vec2;
use worldloom_runtime::geometry::polyline;
use worldloom_runtime::world::{CommunityId, World};

pub(super) const FRONTIER: Rgba = [74, 44, 52, 235];
const WIDTH_PX: f32 = 1.5;
const DASH_PX: f32 = 7.0;
const PERIOD_PX: f32 = 11.5;
/// The land beyond a border is looked at this many samples out.
const BEYOND_SAMPLES: f32 = 1.5;

pub(super) fn draw(drawing: &mut Drawing, world: &World) {
    let ground = &world.parts.ground;
    for border in trace_borders(ground, world.sea_level_m(), &world.parts.communities) {
        draw_dashes(drawing, world, &border);
    }
}

fn draw_dashes(drawing: &mut Drawing, world: &World, border: &BorderLine) {
    let owners = &world.parts.communities;
    let view = drawing.view;
    let beyond_m = BEYOND_SAMPLES * (world.config.size_m / owners.steps()).max_element();
    let line_px = drawing.to_pixels(border.points.iter().copied());
    for dash in 0..(polyline::length(&line_px) / PERIOD_PX) as usize {
        let start_px = dash as f32 * PERIOD_PX;
        let points_px = polyline::between(&line_px, start_px, start_px + DASH_PX);
        let [from_px, .., to_px] = points_px[..] else {
            continue;
        };
        let middle_m = view.to_metres(from_px.midpoint(to_px));
        let outside_m = middle_m - (to_px - from_px).normalize_or(Vec2::X).perp() * beyond_m;
        // A shared border is traced for both communities, and the first of them draws it.
        let neighbour = CommunityId::from_cell(owners.nearest(outside_m / world.config.size_m));
        if view.shows(middle_m, 0.0) && neighbour.is_none_or(|other| other >= border.community) {
            drawing.line_px(points_px, WIDTH_PX, FRONTIER);
        }
    }
}
