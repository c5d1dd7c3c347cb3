//! Draws the built features on the 2D map, as seen from above: fields, roads, streets, roofs and
//! walls.

use super::drawing::{Drawing, INK, LineStyle, PAVING, Rgba};
use super::grounds::{draw_ferry, draw_field, draw_town_ground};
use super::layers::{MapLayer, MapLayers};
use glam::Vec2;
use worldloom_runtime::catalogue::{Catalogue, Place};
use worldloom_runtime::geometry::polygon::{Polygon, signed_area};
use worldloom_runtime::geometry::{Colour, OrientedRect, polyline};
use worldloom_runtime::world::layout::{
    Building, Layout, Road, Span, Street, StreetKind, Town, corners, flat, flattened,
};

const HEDGE: Rgba = [38, 96, 48, 255];
pub(super) const ROAD: Rgba = [233, 214, 166, 255];
const QUAY: Rgba = [208, 200, 184, 255];
pub(super) const KERB: Rgba = [112, 88, 58, 190];
pub(super) const LANDMARK: Rgba = [84, 62, 92, 255];
const TIMBER: Rgba = [122, 86, 55, 255];

/// Each kind of feature is drawn only when the view has fewer metres per pixel than its limit.
const FIELD_METRES_PER_PIXEL: f32 = 20.0;
const STREET_METRES_PER_PIXEL: f32 = 12.0;
const BRIDGE_METRES_PER_PIXEL: f32 = 6.0;
const TOWN_PROP_METRES_PER_PIXEL: f32 = 1.5;
/// The limit for outlines, the shading of roofs, furrows and steps.
const DETAIL_METRES_PER_PIXEL: f32 = 1.2;

/// Draws the fields, and the districts and yards of some towns.
pub fn draw_grounds(
    drawing: &mut Drawing,
    layout: &Layout,
    catalogue: &Catalogue,
    towns: &[&Town],
    layers: &MapLayers,
) {
    let metres_per_pixel = drawing.view.metres_per_pixel;
    if layers.shows(MapLayer::Fields) && metres_per_pixel < FIELD_METRES_PER_PIXEL {
        for field in &layout.fields {
            draw_field(drawing, field, catalogue);
        }
    }
    if layers.shows(MapLayer::Districts) && metres_per_pixel < STREET_METRES_PER_PIXEL {
        for town in towns {
            draw_town_ground(drawing, town, catalogue);
        }
    }
}

/// Draws the plan view of everything built in the countryside, and in the given towns.
pub fn draw_built_features(
    drawing: &mut Drawing,
    layout: &Layout,
    catalogue: &Catalogue,
    towns: &[&Town],
    layers: &MapLayers,
) {
    if layers.shows(MapLayer::Roads) {
        draw_ways(drawing, layout, towns);
    }
    if layers.shows(MapLayer::Buildings) {
        draw_structures(drawing, layout, catalogue, towns);
    }
}

/// Draws all that is travelled on.
fn draw_ways(drawing: &mut Drawing, layout: &Layout, towns: &[&Town]) {
    const MIN_JETTY_PX: f32 = 1.2;

    let metres_per_pixel = drawing.view.metres_per_pixel;
    for ferry in &layout.ferries {
        draw_ferry(drawing, ferry);
    }
    for quay in &layout.quays {
        drawing.line_m(
            &flattened(&quay.points),
            LineStyle::new(quay.width_m, 0.0, QUAY),
        );
    }
    for site in &layout.sites {
        drawing.area(&[&site.yard], ROAD);
    }
    draw_paving(drawing, layout, towns);
    if metres_per_pixel < BRIDGE_METRES_PER_PIXEL {
        for bridge in &layout.bridges {
            draw_parapets(drawing, bridge);
        }
    }
    for jetty in &layout.jetties {
        let style = LineStyle::new(jetty.width_m, MIN_JETTY_PX, TIMBER);
        drawing.line_m(&flattened(&jetty.points), style);
    }
}

fn draw_structures(drawing: &mut Drawing, layout: &Layout, catalogue: &Catalogue, towns: &[&Town]) {
    let town_buildings = towns.iter().flat_map(|town| &town.buildings);
    for building in town_buildings
        .chain(layout.sites.iter().flat_map(|site| &site.buildings))
        .chain(&layout.buildings)
    {
        draw_roof(drawing, building, catalogue);
    }
    draw_props(drawing, layout);
    draw_walls(drawing, layout, catalogue);
}

pub(super) fn shows_detail(drawing: &Drawing) -> bool {
    drawing.view.metres_per_pixel < DETAIL_METRES_PER_PIXEL
}

/// Draws roads, streets and squares. All kerbs go first, so that none crosses a junction.
fn draw_paving(drawing: &mut Drawing, layout: &Layout, towns: &[&Town]) {
    /// The width that the two kerbs add together.
    const ROAD_KERBS_PX: f32 = 1.4;
    const STREET_KERBS_PX: f32 = 1.2;
    const MIN_KERBED_ROAD_PX: f32 = 2.8;
    const MIN_ROAD_PX: f32 = 1.5;
    const MIN_LANE_PX: f32 = 0.6;

    let metres_per_pixel = drawing.view.metres_per_pixel;
    let road_lines = Vec::from_iter(layout.roads.iter().map(|road| flattened(&road.points)));
    let streets: Vec<&Street> = if metres_per_pixel < STREET_METRES_PER_PIXEL {
        towns.iter().flat_map(|town| &town.streets).collect()
    } else {
        Vec::new()
    };

    for (road, line) in layout.roads.iter().zip(&road_lines) {
        let width_m = road.width_m + ROAD_KERBS_PX * metres_per_pixel;
        drawing.line_m(
            line,
            LineStyle::new(width_m, MIN_KERBED_ROAD_PX * boldness(road), KERB),
        );
    }
    if shows_detail(drawing) {
        for street in &streets {
            let width_m = street.width_m + STREET_KERBS_PX * metres_per_pixel;
            drawing.line_m(
                &flattened(&street.points),
                LineStyle::new(width_m, 0.0, KERB),
            );
        }
    }

    for (road, line) in layout.roads.iter().zip(&road_lines) {
        drawing.line_m(
            line,
            LineStyle::new(road.width_m, MIN_ROAD_PX * boldness(road), ROAD),
        );
    }
    for street in &streets {
        let min_width_px = match street.kind {
            StreetKind::Main => MIN_ROAD_PX,
            _ => MIN_LANE_PX,
        };
        let style = LineStyle::new(street.width_m, min_width_px, PAVING);
        drawing.line_m(&flattened(&street.points), style);
    }
    for plaza in towns.iter().flat_map(|town| &town.plazas) {
        drawing.area(&[&plaza.outline], PAVING);
    }

    for street in &streets {
        if street.kind == StreetKind::Stairs && shows_detail(drawing) {
            draw_steps(drawing, street);
        }
    }
}

/// Returns how bold a road is from far off, where one of the usual width is 1.
fn boldness(road: &Road) -> f32 {
    const USUAL_WIDTH_M: f32 = 4.5;
    (road.width_m / USUAL_WIDTH_M).min(2.0)
}

fn draw_steps(drawing: &mut Drawing, stairs: &Street) {
    const STEP: LineStyle = LineStyle::hairline(0.7, KERB);
    const SPACING_PX: f32 = 3.0;
    const MIN_SPACING_M: f32 = 0.8;

    let line = flattened(&stairs.points);
    let spacing_m = (SPACING_PX * drawing.view.metres_per_pixel).max(MIN_SPACING_M);

    let steps = (0..).map_while(|step| polyline::at_distance(&line, step as f32 * spacing_m));
    for step in steps {
        let ends_m =
            [-0.5, 0.5].map(|side| step.position + step.direction.perp() * side * stairs.width_m);
        drawing.line_m(&ends_m, STEP);
    }
}

fn draw_parapets(drawing: &mut Drawing, bridge: &Span) {
    const PARAPET: LineStyle = LineStyle::new(0.6, 0.9, INK);
    const MIN_GAP_PX: f32 = 3.0;

    let gap_m = (bridge.width_m + PARAPET.width_m).max(MIN_GAP_PX * drawing.view.metres_per_pixel);
    let deck = OrientedRect::along(flat(bridge.points[0]), flat(bridge.points[1]), gap_m);

    let [front_left, front_right, back_right, back_left] = deck.corners();
    drawing.line_m(&[front_left, back_left], PARAPET);
    drawing.line_m(&[front_right, back_right], PARAPET);
}

fn draw_roof(drawing: &mut Drawing, building: &Building, catalogue: &Catalogue) {
    /// A building this large is coloured as a landmark, whatever it is made of.
    const LANDMARK_AREA_M2: f32 = 135.0;
    /// In a town of blocks, whose houses are larger, it needs this area.
    const DISTRICT_LANDMARK_AREA_M2: f32 = 380.0;
    const SHADE: Rgba = [30, 16, 24, 60];
    const OUTLINE: LineStyle = LineStyle::hairline(0.7, INK);

    let Some(roof) = building.bounds() else {
        return;
    };
    if !drawing.view.shows(roof.centre, roof.size.max_element()) {
        return;
    }

    let landmark_m2 = if building.district.is_some() {
        DISTRICT_LANDMARK_AREA_M2
    } else {
        LANDMARK_AREA_M2
    };
    let district = building
        .district
        .as_ref()
        .and_then(|name| catalogue.district(name));
    let is_usual = district.is_some_and(|district| {
        district.landmark.is_none() || district.functions.contains(&building.function)
    });
    let is_landmark = !is_usual
        && signed_area(&Polygon::through(corners(&building.footprint), ()).rings[0]).abs()
            >= landmark_m2;
    let colour = if is_landmark {
        LANDMARK
    } else {
        drawing
            .inks
            .roof(roof_colour(&building.resource, catalogue))
    };
    if building.rectangle().is_none() {
        draw_drawn_roof(
            drawing,
            building,
            colour,
            shows_detail(drawing).then_some(OUTLINE),
        );
        return;
    }

    drawing.polygon(roof.corners(), colour);

    if shows_detail(drawing) {
        drawing.polygon(shaded_half(roof).corners(), SHADE);
        drawing.line_m(&roof.ring(), OUTLINE);
    }
}

/// Draws a footprint of any shape, with its courtyards.
fn draw_drawn_roof(
    drawing: &mut Drawing,
    building: &Building,
    colour: Rgba,
    outline: Option<LineStyle>,
) {
    let rings = Vec::from_iter(
        [&building.footprint]
            .into_iter()
            .chain(&building.courtyards)
            .map(Vec::as_slice),
    );
    drawing.area(&rings, colour);
    if let Some(outline) = outline {
        for ring in rings {
            drawing.ring(ring, outline);
        }
    }
}

pub(super) fn roof_colour(resource: &str, catalogue: &Catalogue) -> Rgba {
    let resource = catalogue
        .resource(resource)
        .unwrap_or(&catalogue.resources[0]);
    let Colour([r, g, b]) = resource.roof_colour;
    [r, g, b, u8::MAX]
}

/// Returns the half of a roof that faces south-east, which is shaded because the map is lit from
/// the north-west. The ridge runs along the longer side.
fn shaded_half(roof: OrientedRect) -> OrientedRect {
    let across = if roof.size.y > roof.size.x {
        Vec2::X
    } else {
        Vec2::Y
    };
    // 1 or -1, whichever direction along `across` points more to the south-east (+X, +Z).
    let side = (roof.point(across) - roof.centre).element_sum().signum();
    OrientedRect {
        centre: roof.point(across * side * roof.size / 4.0),
        size: roof.size * (1.0 - across / 2.0),
        ..roof
    }
}

fn draw_props(drawing: &mut Drawing, layout: &Layout) {
    const RADIUS_M: f32 = 0.9;
    const MIN_RADIUS_PX: f32 = 1.2;

    let metres_per_pixel = drawing.view.metres_per_pixel;
    for prop in &layout.props {
        let radius_px =
            (RADIUS_M * prop.scale.unwrap_or(1.0) / metres_per_pixel).max(MIN_RADIUS_PX);
        let is_of_a_site = || {
            layout.sites.iter().any(|site| {
                prop.id
                    .strip_prefix(&site.id)
                    .is_some_and(|rest| rest.starts_with('-'))
            })
        };
        if metres_per_pixel < TOWN_PROP_METRES_PER_PIXEL || (prop.town.is_none() && !is_of_a_site())
        {
            drawing.disc(flat(prop.position), radius_px, TIMBER);
        }
    }
}

/// Draws gates, town walls with their towers, hedges and fences.
fn draw_walls(drawing: &mut Drawing, layout: &Layout, catalogue: &Catalogue) {
    const GATE: LineStyle = LineStyle::new(3.6, 1.1, [120, 112, 104, 255]);
    const TOWN_WALL_LINE: LineStyle = LineStyle::new(2.2, 1.1, INK);
    const HEDGE_LINE: LineStyle = LineStyle::new(1.4, 1.0, HEDGE);
    const FENCE_LINE: LineStyle = LineStyle::new(0.5, 0.8, TIMBER);
    const OTHER_WALL_LINE: LineStyle = LineStyle::new(0.8, 1.8, INK);
    const TOWER_RADIUS_M: f32 = 3.2;

    for gate in &layout.gates {
        drawing.line_m(&flattened(&gate.points), GATE);
    }

    let tower_radius_px = TOWER_RADIUS_M / drawing.view.metres_per_pixel;
    for wall in &layout.walls {
        let line = flattened(&wall.points);
        let is_town_wall = catalogue
            .role(&wall.generator)
            .is_some_and(|role| role.place == Place::Wall);
        if is_town_wall {
            for &corner_m in &line {
                drawing.disc(corner_m, tower_radius_px, INK);
            }
        }

        let style = match wall.generator.as_str() {
            _ if is_town_wall => TOWN_WALL_LINE,
            "Hedge" => HEDGE_LINE,
            "Fence" => FENCE_LINE,
            _ => OTHER_WALL_LINE,
        };
        drawing.line_m(&line, style);
    }
}
