//! Builds the map's display list, the shapes and text ("marks") that are drawn over the terrain
//! image: fields, rivers, borders, roads and buildings, town symbols, the scale bar and labels, in
//! that order.

use super::borders::BorderLine;
use super::drawing::{Drawing, Face, INK, Inks, Mark, PAVING, Rgba, thin_out, with_alpha};
use super::gameplay::draw_gameplay;
use super::labels::{Area, Label, LabelPlacer, draw_scale_bar};
use super::layers::{MapLayer, MapLayers};
use super::plans::{draw_built_features, draw_grounds};
use super::view::MapView;
use glam::Vec2;
use std::cmp::Reverse;
use worldloom_runtime::geometry::Colour;
use worldloom_runtime::world::layout::{Layout, Rank, River, RiverMouth, Site, Town, flat};
use worldloom_runtime::world::{Community, CommunityId, World};

pub(super) const WATER_NAME_COLOUR: Rgba = [36, 84, 122, 255];
const WATER_NAME_PX: f32 = 12.5;

/// Town symbols are shown when the view is zoomed out beyond this scale.
const SYMBOL_METRES_PER_PIXEL: f32 = 3.0;
/// Community names are shown when the view is zoomed out beyond this scale.
const COMMUNITY_NAME_METRES_PER_PIXEL: f32 = 1.5;
/// The names of sites are shown when the view is zoomed in beyond this scale.
pub(super) const SITE_NAME_METRES_PER_PIXEL: f32 = 2.5;
/// A town is drawn if its centre is within this many of its radii of the view.
const TOWN_MARGIN_RADII: f32 = 1.3;

/// Labels avoid a square with this side length at each community's centre.
const COMMUNITY_CENTRE_PX: f32 = 26.0;
/// Community names avoid a square on each town. Its side is this many town radii, up to the maximum
/// below.
const TOWN_AREA_RADII: f32 = 1.8;
const MAX_TOWN_AREA_PX: f32 = 220.0;

/// Returns everything that is drawn over the land, in drawing order. Each community's name goes
/// beside the place that `centres_m` gives for it.
pub fn marks(
    view: &MapView,
    world: &World,
    borders: &[BorderLine],
    communities: &[Community],
    centres_m: &[(CommunityId, Vec2)],
    layers: &MapLayers,
) -> Vec<Mark> {
    let layout = &world.parts.layout;
    let community = |id| communities.iter().find(|community| community.id == id);
    let towns = towns_in_view(view, layout);
    let mut drawing = Drawing::new(*view);
    let mut labels = LabelPlacer::new(world, Face::Sans);

    draw_grounds(
        &mut drawing,
        layout,
        &world.config.catalogue,
        &towns,
        layers,
    );
    for river in layout
        .rivers
        .iter()
        .filter(|_| layers.shows(MapLayer::Rivers))
    {
        draw_river(
            &mut drawing,
            river,
            layout.sea_level_m,
            0.0,
            Inks::EDITOR.river,
        );
    }
    for border in borders.iter().filter(|_| layers.shows(MapLayer::Borders)) {
        if let Some(owner) = community(border.community) {
            draw_border(&mut drawing, border, owner.colour);
        }
    }
    draw_built_features(
        &mut drawing,
        layout,
        &world.config.catalogue,
        &towns,
        layers,
    );

    if view.metres_per_pixel > SYMBOL_METRES_PER_PIXEL {
        for town in &towns {
            labels.reserve(draw_symbol(&mut drawing, town, community(town.community)));
        }
    }
    labels.reserve(draw_scale_bar(&mut drawing));
    let unnamed_count = drawing.marks.len();
    for &(_, centre_m) in centres_m {
        labels.reserve(Area::square(view.to_pixels(centre_m), COMMUNITY_CENTRE_PX));
    }

    for town in &towns {
        labels.place(&mut drawing, &town_label(view, town));
    }
    if view.metres_per_pixel < SITE_NAME_METRES_PER_PIXEL {
        for site in layout
            .sites
            .iter()
            .filter(|site| view.shows(flat(site.position), 0.0))
        {
            labels.place(&mut drawing, &site_label(view, site));
        }
    }
    if layers.shows(MapLayer::Gameplay) {
        draw_gameplay(&mut drawing, &mut labels, layout);
    }
    for label in water_labels(layout) {
        labels.place(&mut drawing, &label);
    }
    if view.metres_per_pixel > COMMUNITY_NAME_METRES_PER_PIXEL {
        for town in &towns {
            labels.reserve(town_area(view, town));
        }
        for &(id, centre_m) in centres_m {
            if let Some(community) = community(id) {
                draw_community_name(&mut drawing, &mut labels, community, centre_m);
            }
        }
    }
    if !layers.shows(MapLayer::Names) {
        drawing.remove_labels_after(unnamed_count);
    }
    drawing.marks
}

/// Returns the visible towns, with capitals first and then by size, so that the most important get
/// the best label positions.
pub(super) fn towns_in_view<'a>(view: &MapView, layout: &'a Layout) -> Vec<&'a Town> {
    let mut towns: Vec<&Town> = layout
        .towns
        .iter()
        .filter(|town| view.shows(flat(town.centre), TOWN_MARGIN_RADII * town.radius_m))
        .collect();
    towns.sort_by_key(|town| (!town.capital, Reverse(town.buildings.len())));
    towns
}

/// Draws a river as stretches of one width each, which overlap so that no joint shows. It is
/// `casing_px` wider than it really is.
pub(super) fn draw_river(
    drawing: &mut Drawing,
    river: &River,
    sea_level_m: f32,
    casing_px: f32,
    colour: Rgba,
) {
    /// The river is drawn until its surface comes this close to the sea's.
    const SEA_TOLERANCE_M: f32 = 0.01;
    /// The number of points from the start of one stretch to the next. It grows with the view's
    /// metres per pixel, within these limits.
    const STRIDE_PER_METRE_PER_PIXEL: f32 = 2.0;
    const MIN_STRIDE: f32 = 2.0;
    const MAX_STRIDE: f32 = 10.0;
    /// Keeps the narrowest stream visible.
    const EXTRA_WIDTH_PX: f32 = 0.4;
    const MIN_STEP_PX: f32 = 0.3;
    const VIEW_MARGIN_PX: f32 = 200.0;

    let view = drawing.view;
    let points = drawing.to_pixels(river.points.iter().copied().map(flat));
    let inland_count = river
        .points
        .iter()
        .take_while(|&&[_, height_m, _]| height_m > sea_level_m + SEA_TOLERANCE_M)
        .count();
    let mut count = points.len().min(river.widths_m.len()).min(inland_count + 1);
    if casing_px > 0.0 && river.ends_in != RiverMouth::River {
        // The banks stop short, or their round end would close the mouth.
        let mouth = count.saturating_sub(1);
        let is_in_mouth = |point: &Vec2| {
            point.distance(points[mouth]) * view.metres_per_pixel < river.widths_m[mouth]
        };
        count -= points[..count]
            .iter()
            .rev()
            .take_while(|point| is_in_mouth(point))
            .count();
    }
    let stride =
        (view.metres_per_pixel * STRIDE_PER_METRE_PER_PIXEL).clamp(MIN_STRIDE, MAX_STRIDE) as usize;

    for first in (0..count.saturating_sub(1)).step_by(stride) {
        // Include the next stretch's first segment, for the overlap.
        let mut stretch = points[first..(first + stride + 2).min(count)].to_vec();
        thin_out(&mut stretch, MIN_STEP_PX);

        let middle = (first + stride / 2).min(count - 1);
        let width_px = EXTRA_WIDTH_PX + river.widths_m[middle] / view.metres_per_pixel;
        let is_in_view = stretch.iter().any(|&point| {
            let inside_px = point.min(view.size_px - point).min_element();
            inside_px > -width_px - VIEW_MARGIN_PX
        });
        let is_in_lake =
            river.is_in_lake(first) && river.is_in_lake((first + stride).min(count - 1));
        if stretch.len() > 1 && is_in_view && !is_in_lake {
            drawing.line_px(stretch, width_px + casing_px, colour);
        }
    }
}

/// Draws a faint band and a strong line, both on the community's own side of its border.
pub(super) fn draw_border(drawing: &mut Drawing, border: &BorderLine, colour: Colour) {
    const MIN_STEP_PX: f32 = 4.0;
    const BAND_INSET_PX: f32 = 3.5;
    const BAND_WIDTH_PX: f32 = 6.0;
    const BAND_ALPHA: u8 = 60;
    const LINE_INSET_PX: f32 = 0.8;
    const LINE_WIDTH_PX: f32 = 1.5;
    const LINE_ALPHA: u8 = 235;

    let mut points = drawing.to_pixels(border.points.iter().copied());
    thin_out(&mut points, MIN_STEP_PX);
    if points.len() < 2 {
        return;
    }

    let band = moved_right(&points, BAND_INSET_PX);
    drawing.line_px(band, BAND_WIDTH_PX, with_alpha(colour, BAND_ALPHA));
    let line = moved_right(&points, LINE_INSET_PX);
    drawing.line_px(line, LINE_WIDTH_PX, with_alpha(colour, LINE_ALPHA));
}

/// Offsets a polyline to its right.
fn moved_right(points: &[Vec2], distance_px: f32) -> Vec<Vec2> {
    let moved = points.iter().enumerate().map(|(index, &point)| {
        let next = points[(index + 1).min(points.len() - 1)];
        let previous = points[index.saturating_sub(1)];
        point + (next - previous).normalize_or_zero().perp() * distance_px
    });
    moved.collect()
}

/// Draws a town's symbol, and returns the area that it covers.
pub(super) fn draw_symbol(drawing: &mut Drawing, town: &Town, owner: Option<&Community>) -> Area {
    let centre_px = drawing.view.to_pixels(flat(town.centre));
    let colour = owner.map_or(INK, |owner| with_alpha(owner.colour, u8::MAX));
    let rank = if town.capital {
        Rank::Capital
    } else {
        town.rank
    };
    draw_rank(drawing, centre_px, rank, colour)
}

/// Draws a disc whose size shows a rank, with a pale ring for a capital.
pub(super) fn draw_rank(drawing: &mut Drawing, centre: Vec2, rank: Rank, colour: Rgba) -> Area {
    const OUTLINE_PX: f32 = 1.2;
    const RING_PX: f32 = 2.2;

    let radius_px = match rank {
        Rank::Hamlet => 2.4,
        Rank::Village => 3.4,
        Rank::Town => 4.8,
        Rank::Capital => 6.5,
    };
    let ring_colour = if rank == Rank::Capital {
        PAVING
    } else {
        colour
    };
    for (radius, colour) in [
        (radius_px + OUTLINE_PX, INK),
        (radius_px, ring_colour),
        (radius_px - RING_PX, colour),
    ] {
        drawing.marks.push(Mark::Disc {
            centre,
            radius,
            colour,
        });
    }
    Area::square(centre, 2.0 * radius_px)
}

pub(super) fn town_label<'a>(view: &MapView, town: &'a Town) -> Label<'a> {
    /// The gap from the town's centre to its name, against the town's reach to the north or south.
    const CLEARANCE_RADII: f32 = 1.05;
    const MIN_CLEARANCE_PX: f32 = 8.0;
    /// The clearance is limited to about the view's height divided by this, so that a town that
    /// fills the view still has room for its name.
    const MAX_CLEARANCE_DIVISOR: f32 = 2.4;

    let across_m = |corner: &[f32; 2]| (corner[1] - town.centre[2]).abs();
    let reach_m = town
        .outline
        .iter()
        .map(across_m)
        .reduce(f32::max)
        .unwrap_or(town.radius_m);
    let clearance_px = reach_m.min(town.radius_m) * CLEARANCE_RADII / view.metres_per_pixel;
    let max_clearance_px = view.size_px.y / MAX_CLEARANCE_DIVISOR + MIN_CLEARANCE_PX;
    Label {
        text: &town.name,
        at_m: flat(town.centre),
        clearance_px: clearance_px.clamp(MIN_CLEARANCE_PX, max_clearance_px),
        font_px: match town.rank {
            Rank::Hamlet => 11.0,
            Rank::Village => 12.0,
            Rank::Town => 13.5,
            Rank::Capital => 15.5,
        },
        colour: INK,
    }
}

pub(super) fn site_label<'a>(view: &MapView, site: &'a Site) -> Label<'a> {
    const CLEARANCE_M: f32 = 30.0;
    const FONT_PX: f32 = 10.5;
    Label {
        text: &site.name,
        at_m: flat(site.position),
        clearance_px: CLEARANCE_M / view.metres_per_pixel,
        font_px: FONT_PX,
        colour: INK,
    }
}

/// Returns the square on a town that community names must avoid.
fn town_area(view: &MapView, town: &Town) -> Area {
    let side_px = (TOWN_AREA_RADII * town.radius_m / view.metres_per_pixel).min(MAX_TOWN_AREA_PX);
    Area::square(view.to_pixels(flat(town.centre)), side_px)
}

fn draw_community_name(
    drawing: &mut Drawing,
    labels: &mut LabelPlacer<'_>,
    community: &Community,
    at_m: Vec2,
) {
    /// The fraction of black in the text, so that it stands out from the territory's tint.
    const DARKENING: f32 = 0.58;

    let label = Label {
        text: &community.name.to_uppercase(),
        at_m,
        clearance_px: 14.0,
        font_px: 17.0,
        colour: with_alpha(community.colour.mix(Colour::default(), DARKENING), u8::MAX),
    };
    labels.place(drawing, &label);
}

/// Returns a label for each named lake, and for the main stream of each named river.
fn water_labels(layout: &Layout) -> Vec<Label<'_>> {
    let mut places = Vec::new();
    for lake in &layout.lakes {
        let corners = lake.outline.iter().copied().map(Vec2::from);
        places.push((
            &lake.name,
            corners.sum::<Vec2>() / lake.outline.len() as f32,
        ));
    }
    for river in &layout.rivers {
        places.extend(
            river
                .points
                .get(river.points.len() / 2)
                .map(|&middle| (&river.name, flat(middle))),
        );
    }

    let mut labels: Vec<Label<'_>> = Vec::new();
    for (name, at_m) in places {
        if let Some(text) = name
            && labels.iter().all(|label| label.text != text)
        {
            labels.push(Label {
                text,
                at_m,
                clearance_px: 0.0,
                font_px: WATER_NAME_PX,
                colour: WATER_NAME_COLOUR,
            });
        }
    }
    labels
}
