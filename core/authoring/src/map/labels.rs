//! The text on the map: names, placed so that they cover nothing important, and the scale bar.

use super::drawing::{Drawing, INK, Mark, Rgba};
use super::view::round_lengths_m;
use glam::Vec2;
use std::ops::Range;
use unicode_width::UnicodeWidthStr;

const HALO: Rgba = [250, 246, 234, 215];

/// A name with more characters than this is shortened.
const MAX_CHARACTERS: usize = 26;
/// The number of characters that a shortened name keeps before its ellipsis.
const SHORTENED_CHARACTERS: usize = 24;
/// The assumed width of a character and height of a line, as multiples of the font size. A
/// Chinese character counts as two.
const CHARACTER_WIDTH: f32 = 0.6;
const LINE_HEIGHT: f32 = 1.2;
/// The gaps, in addition to its clearance, at which a label is tried, in order.
const EXTRA_GAPS_PX: [f32; 7] = [0.0, 14.0, 28.0, 44.0, 64.0, 88.0, 116.0];
/// The sides on which a label is tried at each gap: below, above, right and left.
const SIDES: [Vec2; 4] = [Vec2::Y, Vec2::NEG_Y, Vec2::X, Vec2::NEG_X];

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

    fn is_apart_from(self, other: Self) -> bool {
        let twice_offset = (self.centre - other.centre).abs() * 2.0;
        twice_offset.cmpgt(self.size + other.size).any()
    }

    fn fits_in(self, map_size: Vec2) -> bool {
        let to_edge = self.centre.min(map_size - self.centre);
        to_edge.cmpgt(self.size / 2.0).all()
    }
}

/// Places labels greedily, so the most important should come first.
#[derive(Default)]
pub struct LabelPlacer {
    reserved: Vec<Area>,
}

impl LabelPlacer {
    /// Keeps later labels off an area.
    pub fn reserve(&mut self, area: Area) {
        self.reserved.push(area);
    }

    /// Draws a label at the first free position around its anchor, `at_m`, or not at all.
    pub fn place(&mut self, drawing: &mut Drawing, label: &Label<'_>) {
        let text = shortened(label.text);
        let size = Vec2::new(
            text.width() as f32 * label.font_px * CHARACTER_WIDTH,
            label.font_px * LINE_HEIGHT,
        );
        let anchor = drawing.view.to_pixels(label.at_m);

        let mut candidates = EXTRA_GAPS_PX.into_iter().flat_map(|extra_px| {
            let gap_px = label.clearance_px + extra_px;
            SIDES.map(|side| Area {
                centre: anchor + side * (gap_px + size / 2.0),
                size,
            })
        });
        let Some(area) =
            candidates.find(|&area| area.fits_in(drawing.view.size_px) && self.is_free(area))
        else {
            return;
        };

        self.reserve(area);
        drawing.marks.push(Mark::Label {
            centre: area.centre,
            text,
            size: label.font_px,
            colour: label.colour,
            halo: HALO,
        });
    }

    fn is_free(&self, area: Area) -> bool {
        self.reserved.iter().all(|&other| area.is_apart_from(other))
    }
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
    /// The bar's length is from 0.1 m to 50,000 km.
    const POWERS_OF_TEN: Range<i32> = -1..8;

    let view = drawing.view;
    let max_length_m = MAX_LENGTH_PX * view.metres_per_pixel;
    let length_m = round_lengths_m(POWERS_OF_TEN)
        .take_while(|&length_m| length_m <= max_length_m)
        .last()
        .unwrap_or(max_length_m);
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
    });

    Area {
        centre: (top_left + bottom_right) / 2.0,
        size: bottom_right - top_left,
    }
}

fn length_text(length_m: f32) -> String {
    if length_m >= 1000.0 {
        format!("{} km", length_m / 1000.0)
    } else {
        format!("{length_m} m")
    }
}
