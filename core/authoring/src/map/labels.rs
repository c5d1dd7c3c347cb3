//! The text on the map: names, placed so that they cover nothing important, and the scale bar.

use super::drawing::{Drawing, Face, INK, Mark, Rgba, TextStyle};
use super::view::{MapView, round_lengths_m};
use glam::Vec2;
use std::ops::Range;
use unicode_width::UnicodeWidthStr;
use worldloom_runtime::World;

pub const HALO: Rgba = [250, 246, 234, 215];

/// A name with more characters than this is shortened.
const MAX_CHARACTERS: usize = 26;
/// The number of characters that a shortened name keeps before its ellipsis.
const SHORTENED_CHARACTERS: usize = 24;
/// The assumed width of a character and height of a line, as multiples of the font size. A
/// Chinese character counts as two.
const CHARACTER_WIDTH: f32 = 0.6;
const SERIF_CHARACTER_WIDTH: f32 = 0.48;
const SERIF_CAPITAL_WIDTH: f32 = 0.68;
const LINE_HEIGHT: f32 = 1.2;
/// The gaps, in addition to its clearance, at which a label is tried, in order.
const EXTRA_GAPS_PX: [f32; 7] = [0.0, 14.0, 28.0, 44.0, 64.0, 88.0, 116.0];
/// The sides on which a label is tried at each gap: below, above, right and left.
const SIDES: [Vec2; 4] = [Vec2::Y, Vec2::NEG_Y, Vec2::X, Vec2::NEG_X];

/// A label that lies wholly over water counts as this much farther from its anchor.
const WATER_COST_PX: f32 = 20.0;

/// A name to write beside a point on the map, its anchor.
pub struct Label<'a> {
    pub text: &'a str,
    pub at_m: Vec2,
    /// The minimum gap between the anchor and the text.
    pub clearance_px: f32,
    pub font_px: f32,
    pub colour: Rgba,
}

/// A rectangle of the map, in pixels.
#[derive(Clone, Copy)]
pub struct Area {
    pub centre: Vec2,
    pub size: Vec2,
}

impl Area {
    pub fn square(centre: Vec2, side: f32) -> Self {
        Self {
            centre,
            size: Vec2::splat(side),
        }
    }

    pub fn corners(self) -> Vec<Vec2> {
        let signs = [
            Vec2::NEG_ONE,
            Vec2::new(1.0, -1.0),
            Vec2::ONE,
            Vec2::new(-1.0, 1.0),
        ];
        signs
            .map(|sign| self.centre + sign * self.size / 2.0)
            .into()
    }

    /// Returns the places in the world at its middle, its ends and its corners.
    pub fn samples_m(self, view: &MapView) -> impl Iterator<Item = Vec2> {
        let shares = [-0.5, 0.0, 0.5];
        let offsets = shares
            .into_iter()
            .flat_map(move |y| shares.map(|x| Vec2::new(x, y)));
        offsets.map(move |offset| view.to_metres(self.centre + offset * self.size))
    }

    pub fn is_apart_from(self, other: Self) -> bool {
        let twice_offset = (self.centre - other.centre).abs() * 2.0;
        twice_offset.cmpgt(self.size + other.size).any()
    }

    fn fits_in(self, map_size: Vec2) -> bool {
        let to_edge = self.centre.min(map_size - self.centre);
        to_edge.cmpgt(self.size / 2.0).all()
    }
}

/// Places labels greedily, so the most important should come first.
pub struct LabelPlacer<'a> {
    world: &'a World,
    /// The style of the next labels.
    pub style: TextStyle,
    reserved: Vec<Area>,
}

impl<'a> LabelPlacer<'a> {
    pub fn new(world: &'a World, face: Face) -> Self {
        Self {
            world,
            style: face.into(),
            reserved: Vec::new(),
        }
    }

    /// Keeps later labels off an area.
    pub fn reserve(&mut self, area: Area) {
        self.reserved.push(area);
    }

    /// Draws a label at the nearest free position around its anchor, `at_m`, or not at all. It
    /// keeps to the land if that takes it only a little farther.
    pub fn place(&mut self, drawing: &mut Drawing, label: &Label<'_>) {
        self.place_within(drawing, label, f32::MAX);
    }

    /// Does the same, but goes no more than a gap beyond the label's clearance.
    pub fn place_within(&mut self, drawing: &mut Drawing, label: &Label<'_>, max_gap_px: f32) {
        let size = text_size(&shortened(label.text), label.font_px, self.style);
        let view = drawing.view;
        let anchor = view.to_pixels(label.at_m);
        let is_anchor_dry = !self.is_wet(label.at_m);

        let mut best: Option<Area> = None;
        let mut best_cost_px = f32::MAX;
        for extra_px in EXTRA_GAPS_PX
            .into_iter()
            .filter(|&gap_px| gap_px <= max_gap_px)
        {
            for side in SIDES {
                let area = Area {
                    centre: anchor + side * (label.clearance_px + extra_px + size / 2.0),
                    size,
                };
                if extra_px >= best_cost_px || !self.has_room(&view, area) {
                    continue;
                }
                let water_cost_px = if is_anchor_dry {
                    WATER_COST_PX * self.wet_share(&view, area)
                } else {
                    0.0
                };
                if extra_px + water_cost_px < best_cost_px {
                    best_cost_px = extra_px + water_cost_px;
                    best = Some(area);
                }
            }
        }
        if let Some(area) = best {
            self.write(drawing, label, area);
        }
    }

    /// Returns the area that a label would cover if it were centred on its anchor.
    pub fn area_of(&self, view: &MapView, label: &Label<'_>) -> Area {
        let size = text_size(&shortened(label.text), label.font_px, self.style);
        let turn = Vec2::from_angle(self.style.angle).abs();
        Area {
            centre: view.to_pixels(label.at_m),
            size: Vec2::new(size.dot(turn), size.perp_dot(turn * Vec2::new(-1.0, 1.0))),
        }
    }

    /// Draws a label in an area, and keeps later ones off it.
    pub fn write(&mut self, drawing: &mut Drawing, label: &Label<'_>, area: Area) {
        self.reserve(area);
        drawing.marks.push(Mark::Label {
            centre: area.centre,
            text: shortened(label.text),
            size: label.font_px,
            colour: label.colour,
            halo: HALO,
            style: self.style,
        });
    }

    pub fn has_room(&self, view: &MapView, area: Area) -> bool {
        area.fits_in(view.size_px) && self.reserved.iter().all(|&other| area.is_apart_from(other))
    }

    /// Returns about how much of an area is water.
    pub fn wet_share(&self, view: &MapView, area: Area) -> f32 {
        let wet = Vec::from_iter(
            area.samples_m(view)
                .map(|at_m| f32::from(self.is_wet(at_m))),
        );
        wet.iter().sum::<f32>() / wet.len() as f32
    }

    fn is_wet(&self, at_m: Vec2) -> bool {
        self.world.parts.ground.height_at(at_m) < self.world.water_level_m(at_m)
    }
}

/// Estimates the size of a line of text.
pub fn text_size(text: &str, font_px: f32, style: TextStyle) -> Vec2 {
    let letter_width = match style.face {
        Face::Sans => CHARACTER_WIDTH,
        _ if text.chars().any(char::is_lowercase) => SERIF_CHARACTER_WIDTH,
        _ => SERIF_CAPITAL_WIDTH,
    };
    Vec2::new(
        text.width() as f32 * (letter_width + style.spacing),
        LINE_HEIGHT,
    ) * font_px
}

fn shortened(text: &str) -> String {
    if text.chars().count() > MAX_CHARACTERS {
        let kept = text.chars().take(SHORTENED_CHARACTERS);
        kept.chain(['…']).collect()
    } else {
        text.into()
    }
}

/// Draws a bar of a round length in the bottom left corner, and returns the area that it covers.
pub fn draw_scale_bar(drawing: &mut Drawing) -> Area {
    const MAX_LENGTH_PX: f32 = 130.0;
    const LEFT_MARGIN_PX: f32 = 20.0;
    const BOTTOM_MARGIN_PX: f32 = 18.0;
    const LINE_PX: f32 = 1.5;
    const TICK_PX: f32 = 5.0;
    /// How far the background panel extends above the bar, and on its other sides.
    const TOP_PADDING_PX: f32 = 24.0;
    const PADDING_PX: f32 = 8.0;
    const FONT_PX: f32 = 12.5;
    /// The height of the text's centre above the bar, in tick lengths.
    const TEXT_HEIGHT_TICKS: f32 = 2.4;

    let view = drawing.view;
    let length_m = round_length_m(&view, MAX_LENGTH_PX);
    let left = Vec2::new(LEFT_MARGIN_PX, view.size_px.y - BOTTOM_MARGIN_PX);
    let right = left + Vec2::X * length_m / view.metres_per_pixel;
    let tick = Vec2::NEG_Y * TICK_PX;

    let top_left = left + Vec2::new(-PADDING_PX, -TOP_PADDING_PX);
    let top_right = right + Vec2::new(PADDING_PX, -TOP_PADDING_PX);
    let bottom_right = right + PADDING_PX;
    let bottom_left = left + Vec2::new(-PADDING_PX, PADDING_PX);
    drawing.marks.push(Mark::Polygon {
        points: vec![top_left, top_right, bottom_right, bottom_left],
        colour: HALO,
    });

    drawing.line_px(vec![left + tick, left, right, right + tick], LINE_PX, INK);
    drawing.marks.push(Mark::Label {
        centre: (left + right) / 2.0 + TEXT_HEIGHT_TICKS * tick,
        text: length_text(length_m),
        size: FONT_PX,
        colour: INK,
        halo: HALO,
        style: TextStyle::default(),
    });

    Area {
        centre: (top_left + bottom_right) / 2.0,
        size: bottom_right - top_left,
    }
}

/// Returns the longest round length that is at most `max_px` on the map.
pub fn round_length_m(view: &MapView, max_px: f32) -> f32 {
    /// From 0.1 m to 50,000 km.
    const POWERS_OF_TEN: Range<i32> = -1..8;
    let max_m = max_px * view.metres_per_pixel;
    round_lengths_m(POWERS_OF_TEN)
        .take_while(|&length_m| length_m <= max_m)
        .last()
        .unwrap_or(max_m)
}

pub fn length_text(length_m: f32) -> String {
    if length_m >= 1000.0 {
        format!("{} km", length_m / 1000.0)
    } else {
        format!("{length_m} m")
    }
}
