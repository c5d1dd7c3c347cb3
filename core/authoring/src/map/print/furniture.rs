//! What a printed map has besides the map: a frame, a title, a legend, a compass and a scale. Each
//! takes the corner or the side where it hides the least, and a sheet too small for one goes
//! without.

use super::Subject;
use super::legend::Legend;
use super::names::capitalised;
use super::symbols::Found;
use super::theme::PAPER;
use crate::map::drawing::{Drawing, Face, INK, Mark, Rgba, TextStyle, with_alpha};
use crate::map::labels::{Area, HALO, LabelPlacer, length_text, round_length_m, text_size};
use crate::map::layers::MapLayer;
use glam::Vec2;
use std::f32::consts::TAU;
use worldloom_runtime::world::layout::flat;

/// A sheet with a shorter side than this has a scale and nothing else.
const MIN_FURNISHED_SIDE_PX: f32 = 500.0;
/// How far the frame's two lines and the furniture lie from the sheet's edge.
const FRAME_INSETS_PX: [f32; 2] = [7.0, 12.0];
const MARGIN_PX: f32 = 26.0;
/// The places that are tried, in order, as shares of the room that there is each way.
const PLACES: [[f32; 2]; 8] = [
    [0.0, 0.0],
    [0.0, 1.0],
    [1.0, 0.0],
    [1.0, 1.0],
    [0.5, 0.0],
    [0.5, 1.0],
    [0.0, 0.5],
    [1.0, 0.5],
];
/// Hiding a town is as bad as hiding this much land, and a side is this much worse than a corner.
const TOWN_COST: f32 = 2.0;
const SIDE_COST: f32 = 0.3;

const TITLE_FONT_PX: f32 = 36.0;
/// A title shrinks as far as this to fit beside the land.
const MIN_TITLE_FONT_PX: f32 = 19.0;
const SUBTITLE_FONT_PX: f32 = 16.0;
const TITLE_PADDING_PX: Vec2 = Vec2::new(18.0, 16.0);
const COMPASS_RADIUS_PX: f32 = 40.0;
const SCALE_PX: Vec2 = Vec2::new(200.0, 40.0);
const SCALE_BACKING_ALPHA: u8 = 205;
/// The room that the labels take beyond the bar's two ends.
const SCALE_OVERHANG_PX: f32 = 2.8 * SMALL_FONT_PX;
const SCALE_PARTS: usize = 4;
const SMALL_FONT_PX: f32 = 14.0;
const CREDIT_FONT_PX: f32 = 11.0;

/// Returns a label with no halo.
pub(super) fn text(text: &str, centre: Vec2, size: f32, style: TextStyle) -> Mark {
    Mark::Label {
        centre,
        text: text.into(),
        size,
        colour: INK,
        halo: [0; 4],
        style,
    }
}

fn paper() -> Rgba {
    with_alpha(PAPER, u8::MAX)
}

/// Returns the furniture's marks, and keeps the labels off them.
pub(super) fn draw(
    subject: &Subject<'_>,
    found: &Found,
    labels: &mut LabelPlacer<'_>,
) -> Vec<Mark> {
    let mut drawing = Drawing::new(subject.view);
    let is_roomy = subject.view.size_px.min_element() >= MIN_FURNISHED_SIDE_PX;
    let wants = |layer| is_roomy && subject.shows(layer);
    if wants(MapLayer::Frame) {
        if !subject.world.is_island() {
            draw_neatline(&mut drawing, subject, labels);
        }
        draw_frame(&mut drawing, labels);
    }

    let mut taken = Vec::new();
    let mut place = |size: Vec2| {
        let area = emptiest_place(subject, labels, &taken, size)?;
        taken.push(area);
        labels.reserve(area);
        Some(area)
    };
    let title = Title::of(subject);
    if wants(MapLayer::Title)
        && let Some(area) = place(title.size_px())
    {
        draw_panel(&mut drawing, area);
        title.draw(&mut drawing, area);
    }
    let legend = Legend::of(subject, found);
    if wants(MapLayer::Legend)
        && !legend.is_empty()
        && let Some(area) = place(legend.size_px())
    {
        draw_panel(&mut drawing, area);
        legend.draw(&mut drawing, area);
    }
    if wants(MapLayer::Compass)
        && let Some(area) = place(Vec2::splat(2.0 * (COMPASS_RADIUS_PX + SMALL_FONT_PX)))
    {
        draw_compass(&mut drawing, area.centre);
    }
    let beside_land_px = subject.side_margin_px().map_or(f32::MAX, |margin_px| {
        margin_px - MARGIN_PX - FRAME_INSETS_PX[0]
    });
    let scale_width_px = SCALE_PX.x.min(beside_land_px);
    if subject.shows(MapLayer::Scale)
        && let Some(area) = place(SCALE_PX.with_x(scale_width_px))
    {
        if is_roomy {
            drawing.marks.push(Mark::Polygon {
                points: area.corners(),
                colour: with_alpha(PAPER, SCALE_BACKING_ALPHA),
            });
        }
        draw_scale(&mut drawing, area);
    }
    draw_credits(&mut drawing, subject, labels);
    drawing.marks
}

/// Writes whose data the map holds along its foot. No layer hides that.
fn draw_credits(drawing: &mut Drawing, subject: &Subject<'_>, labels: &mut LabelPlacer<'_>) {
    let credits = subject.world.parts.layout.credits.join(" · ");
    if credits.is_empty() {
        return;
    }
    let size = text_size(&credits, CREDIT_FONT_PX, Face::Sans.into());
    let area = Area {
        centre: subject.view.size_px - size / 2.0 - FRAME_INSETS_PX[1] - 2.0,
        size,
    };
    labels.reserve(area);
    drawing.marks.push(Mark::Polygon {
        points: area.corners(),
        colour: with_alpha(PAPER, SCALE_BACKING_ALPHA),
    });
    drawing.marks.push(text(
        &credits,
        area.centre,
        CREDIT_FONT_PX,
        Face::Sans.into(),
    ));
}

fn emptiest_place(
    subject: &Subject<'_>,
    labels: &LabelPlacer<'_>,
    taken: &[Area],
    size: Vec2,
) -> Option<Area> {
    let view = subject.view;
    let room = view.size_px - 2.0 * MARGIN_PX - size;
    let mut best = None;
    let mut best_cost = f32::MAX;
    for shares in PLACES {
        let area = Area {
            centre: MARGIN_PX + size / 2.0 + room * Vec2::from(shares),
            size,
        };
        let hidden_towns = subject.towns.iter().filter(|town| {
            let side_px = 2.0 * town.radius_m / view.metres_per_pixel;
            !area.is_apart_from(Area::square(view.to_pixels(flat(town.centre)), side_px))
        });
        let is_in_world = area
            .samples_m(&view)
            .any(|at_m| subject.world.parts.ground.contains(at_m));
        let land = if is_in_world {
            1.0 - labels.wet_share(&view, area)
        } else {
            0.0
        };
        let cost = land
            + TOWN_COST * hidden_towns.count() as f32
            + SIDE_COST * f32::from(shares.contains(&0.5));
        if room.min_element() >= 0.0
            && cost < best_cost
            && taken.iter().all(|&other| area.is_apart_from(other))
        {
            best_cost = cost;
            best = Some(area);
        }
    }
    best
}

fn ring_px(drawing: &mut Drawing, area: Area, width_px: f32, colour: Rgba) {
    let mut corners = area.corners();
    corners.push(corners[0]);
    drawing.line_px(corners, width_px, colour);
}

/// Rules a line round the land, with a strip of paper outside it that trims what overhangs.
fn draw_neatline(drawing: &mut Drawing, subject: &Subject<'_>, labels: &mut LabelPlacer<'_>) {
    const TRIM_PX: f32 = 12.0;
    let size_m = subject.world.config.size_m;
    let land = Area {
        centre: subject.view.to_pixels(size_m / 2.0),
        size: size_m / subject.view.metres_per_pixel,
    };
    ring_px(
        drawing,
        Area {
            size: land.size + TRIM_PX,
            ..land
        },
        TRIM_PX,
        paper(),
    );
    ring_px(drawing, land, 1.0, INK);
    for edge in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        let thin = edge.abs();
        labels.reserve(Area {
            centre: land.centre + edge * (land.size + TRIM_PX) / 2.0,
            size: thin * TRIM_PX + (1.0 - thin) * land.size,
        });
    }
}

fn draw_frame(drawing: &mut Drawing, labels: &mut LabelPlacer<'_>) {
    let size = drawing.view.size_px;
    let [outer_px, inner_px] = FRAME_INSETS_PX;
    for edge in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        let thin = edge.abs();
        let strip = Area {
            centre: (size + edge * (size - inner_px)) / 2.0,
            size: thin * inner_px + (1.0 - thin) * size,
        };
        drawing.marks.push(Mark::Polygon {
            points: strip.corners(),
            colour: paper(),
        });
        labels.reserve(strip);
    }
    for (inset_px, width_px) in [(outer_px, 2.2), (inner_px, 0.8)] {
        ring_px(
            drawing,
            Area {
                centre: size / 2.0,
                size: size - 2.0 * inset_px,
            },
            width_px,
            INK,
        );
    }
}

fn draw_panel(drawing: &mut Drawing, area: Area) {
    drawing.outlined_px(area.corners(), paper(), 1.4, INK);
    ring_px(
        drawing,
        Area {
            size: area.size - 7.0,
            ..area
        },
        0.5,
        INK,
    );
}

struct Title {
    name: String,
    subtitle: String,
    /// Smaller than usual if the name is too long for the sheet.
    font_px: f32,
}

impl Title {
    fn of(subject: &Subject<'_>) -> Self {
        let config = &subject.world.config;
        let (name, subtitle) = match subject.town {
            Some(town) => {
                let realm = subject
                    .owner_of(town)
                    .map_or(&config.name, |owner| &owner.name);
                (
                    town.name.clone(),
                    format!("{} of {realm}", capitalised(town.rank.name())),
                )
            }
            None => {
                let [width, depth] = config
                    .size_m
                    .to_array()
                    .map(|side_m| length_text((side_m / 10.0).round() * 10.0));
                (config.name.clone(), format!("{width} by {depth}"))
            }
        };
        let width_px = text_size(&name, TITLE_FONT_PX, Face::Bold.into()).x;
        let fitting = |room_px: f32| TITLE_FONT_PX * (room_px / width_px).min(1.0);
        let in_margin_px = subject.side_margin_px().map(|margin_px| {
            fitting(margin_px - MARGIN_PX - 2.0 * TITLE_PADDING_PX.x - FRAME_INSETS_PX[0])
        });
        let font_px = in_margin_px
            .filter(|&font_px| font_px >= MIN_TITLE_FONT_PX)
            .unwrap_or(fitting(subject.view.size_px.x / 2.0));
        Self {
            name,
            subtitle,
            font_px,
        }
    }

    fn size_px(&self) -> Vec2 {
        let name = text_size(&self.name, self.font_px, Face::Bold.into());
        let subtitle = text_size(&self.subtitle, SUBTITLE_FONT_PX, Face::Italic.into());
        Vec2::new(name.x.max(subtitle.x), name.y + subtitle.y) + 2.0 * TITLE_PADDING_PX
    }

    fn draw(&self, drawing: &mut Drawing, area: Area) {
        let name_centre = area.centre - Vec2::Y * SUBTITLE_FONT_PX * 0.7;
        let subtitle_centre = area.centre + Vec2::Y * self.font_px * 0.55;
        drawing.marks.push(text(
            &self.name,
            name_centre,
            self.font_px,
            Face::Bold.into(),
        ));
        drawing.marks.push(text(
            &self.subtitle,
            subtitle_centre,
            SUBTITLE_FONT_PX,
            Face::Italic.into(),
        ));
    }
}

/// Draws a rose of eight points, each half dark and half light.
fn draw_compass(drawing: &mut Drawing, centre: Vec2) {
    const RING_POINTS: usize = 48;
    let towards = |turns: f32| Vec2::from_angle(TAU * (turns - 0.25));
    for radius in [0.66, 0.6] {
        let ring = (0..=RING_POINTS).map(|point| {
            centre + towards(point as f32 / RING_POINTS as f32) * radius * COMPASS_RADIUS_PX
        });
        drawing.line_px(ring.collect(), 0.7, INK);
    }
    for (first_turn, length) in [(0.125, 0.62), (0.0, 1.0)] {
        for quarter in 0..4 {
            let turns = first_turn + quarter as f32 / 4.0;
            let tip = centre + towards(turns) * length * COMPASS_RADIUS_PX;
            for (side, fill) in [(0.125, INK), (-0.125, paper())] {
                let shoulder = centre + towards(turns + side) * 0.2 * length * COMPASS_RADIUS_PX;
                drawing.outlined_px(vec![centre, shoulder, tip], fill, 0.6, INK);
            }
        }
    }
    drawing.marks.push(with_halo(
        "N",
        centre - Vec2::Y * (COMPASS_RADIUS_PX + SMALL_FONT_PX * 0.7),
        Face::Bold,
    ));
}

fn with_halo(text: &str, centre: Vec2, face: Face) -> Mark {
    Mark::Label {
        centre,
        text: text.into(),
        size: SMALL_FONT_PX,
        colour: INK,
        halo: HALO,
        style: face.into(),
    }
}

/// Draws a bar of a round length, in parts that are dark and light in turn.
fn draw_scale(drawing: &mut Drawing, area: Area) {
    const BAR_PX: f32 = 5.0;
    let length_m = round_length_m(&drawing.view, area.size.x - SCALE_OVERHANG_PX);
    let length_px = length_m / drawing.view.metres_per_pixel;
    let left = area.centre + Vec2::new(-length_px / 2.0, SMALL_FONT_PX / 2.0);
    let part_px = length_px / SCALE_PARTS as f32;
    for part in 0..SCALE_PARTS {
        let bar = Area {
            centre: left + Vec2::X * part_px * (part as f32 + 0.5),
            size: Vec2::new(part_px, BAR_PX),
        };
        drawing.outlined_px(
            bar.corners(),
            if part % 2 == 0 { INK } else { paper() },
            0.8,
            INK,
        );
    }
    let above = left - Vec2::Y * SMALL_FONT_PX;
    drawing.marks.push(with_halo("0", above, Face::Serif));
    drawing.marks.push(with_halo(
        &length_text(length_m),
        above + Vec2::X * length_px,
        Face::Serif,
    ));
}
