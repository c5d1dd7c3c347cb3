//! The map's display list: the lines, polygons, discs and labels ("marks") that are drawn over the
//! terrain image, and a builder that adds them.

use super::view::MapView;
use earcut::Earcut;
use glam::Vec2;
use worldloom_runtime::geometry::Colour;
use worldloom_runtime::geometry::polygon::Polygon;
use worldloom_runtime::world::layout::corners;

/// Red, green, blue and alpha.
pub type Rgba = [u8; 4];

/// The colour of outlines, walls and text.
pub const INK: Rgba = [44, 38, 34, 255];
/// The colour of streets and squares, and the pale part of a symbol.
pub const PAVING: Rgba = [246, 239, 220, 255];

/// A stroke drops points that are closer together than this.
const MIN_STROKE_STEP_PX: f32 = 1.5;

/// One shape or label to draw. Its positions and sizes are in pixels.
#[derive(Debug, Clone, PartialEq)]
pub enum Mark {
    Line {
        points: Vec<Vec2>,
        width: f32,
        colour: Rgba,
    },
    /// A filled polygon, which is always convex.
    Polygon { points: Vec<Vec2>, colour: Rgba },
    Disc {
        centre: Vec2,
        radius: f32,
        colour: Rgba,
    },
    Label {
        centre: Vec2,
        text: String,
        /// The size of the font.
        size: f32,
        colour: Rgba,
        /// The colour of the outline that sets the text off from the map.
        halo: Rgba,
        style: TextStyle,
    },
}

/// How a label is set. The editor's map uses only the default.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct TextStyle {
    pub face: Face,
    /// The gap added between letters, in font sizes.
    pub spacing: f32,
    /// Clockwise, in radians.
    pub angle: f32,
    /// Whether the label starts at its position, in place of being centred there.
    pub starts_there: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Face {
    #[default]
    Sans,
    Serif,
    Italic,
    Bold,
}

impl From<Face> for TextStyle {
    fn from(face: Face) -> Self {
        Self {
            face,
            ..Self::default()
        }
    }
}

/// What sets the look of a printed map's marks apart from the editor's.
#[derive(Clone, Copy)]
pub struct Inks {
    pub river: Rgba,
    /// Fields and roofs are mixed with these colours, by these shares.
    pub field_wash: (Colour, f32),
    pub roof_wash: (Colour, f32),
}

impl Inks {
    pub const EDITOR: Self = Self {
        river: [92, 146, 176, 255],
        field_wash: (Colour([0; 3]), 0.0),
        roof_wash: (Colour([0; 3]), 0.0),
    };

    pub fn field(&self, crop: Colour) -> Colour {
        crop.mix(self.field_wash.0, self.field_wash.1)
    }

    pub fn roof(&self, [red, green, blue, _]: Rgba) -> Rgba {
        with_alpha(
            Colour([red, green, blue]).mix(self.roof_wash.0, self.roof_wash.1),
            u8::MAX,
        )
    }
}

/// How to draw a line whose width is in metres.
#[derive(Clone, Copy)]
pub struct LineStyle {
    pub width_m: f32,
    /// The line is drawn no thinner than this, however far the view is zoomed out.
    pub min_width_px: f32,
    pub colour: Rgba,
}

impl LineStyle {
    pub const fn new(width_m: f32, min_width_px: f32, colour: Rgba) -> Self {
        Self {
            width_m,
            min_width_px,
            colour,
        }
    }

    /// Creates a style that has the same width in pixels at every scale.
    pub const fn hairline(width_px: f32, colour: Rgba) -> Self {
        Self::new(0.0, width_px, colour)
    }
}

/// A display list under construction. Later marks cover earlier ones.
pub struct Drawing {
    pub view: MapView,
    pub marks: Vec<Mark>,
    pub inks: Inks,
}

impl Drawing {
    pub fn new(view: MapView) -> Self {
        Self {
            view,
            marks: Vec::new(),
            inks: Inks::EDITOR,
        }
    }

    pub fn to_pixels(&self, points_m: impl IntoIterator<Item = Vec2>) -> Vec<Vec2> {
        points_m
            .into_iter()
            .map(|point_m| self.view.to_pixels(point_m))
            .collect()
    }

    /// Adds a line that is given in pixels.
    pub fn line_px(&mut self, points_px: Vec<Vec2>, width_px: f32, colour: Rgba) {
        self.marks.push(Mark::Line {
            points: points_px,
            width: width_px,
            colour,
        });
    }

    /// Adds a convex polygon that is given in pixels, with a line round it.
    pub fn outlined_px(
        &mut self,
        mut corners_px: Vec<Vec2>,
        fill: Rgba,
        width_px: f32,
        edge: Rgba,
    ) {
        self.marks.push(Mark::Polygon {
            points: corners_px.clone(),
            colour: fill,
        });
        corners_px.push(corners_px[0]);
        self.line_px(corners_px, width_px, edge);
    }

    /// Adds a line that is given in metres.
    pub fn line_m(&mut self, points_m: &[Vec2], style: LineStyle) {
        let mut points_px = self.to_pixels(points_m.iter().copied());
        if let Some(last) = points_px.pop() {
            thin_out(&mut points_px, MIN_STROKE_STEP_PX);
            points_px.push(last);
        }

        let width_px = (style.width_m / self.view.metres_per_pixel).max(style.min_width_px);
        self.line_px(points_px, width_px, style.colour);
    }

    /// Adds a convex polygon.
    pub fn polygon(&mut self, corners_m: impl IntoIterator<Item = Vec2>, colour: Rgba) {
        self.marks.push(Mark::Polygon {
            points: self.to_pixels(corners_m),
            colour,
        });
    }

    /// Adds a polygon of any shape. Its rings after the first are holes.
    pub fn area(&mut self, rings_m: &[&[[f32; 2]]], colour: Rgba) {
        /// Smoothed edges would leave pale seams between the triangles.
        const SEAM_PX: f32 = 0.7;
        if let [ring] = rings_m
            && Polygon::oriented(Polygon::through(corners(ring), ()).rings).is_convex()
        {
            return self.polygon(corners(ring), colour);
        }
        let mut points = Vec::new();
        let mut ring_starts = Vec::new();
        for ring in rings_m {
            ring_starts.push(points.len() as u32);
            points.extend_from_slice(ring);
        }
        let mut indices = Vec::new();
        Earcut::new().earcut_slice(
            &points,
            ring_starts.get(1..).unwrap_or_default(),
            &mut indices,
        );
        for &[a, b, c] in indices.as_chunks::<3>().0 {
            let triangle = [a, b, c, a].map(|index| Vec2::from(points[index as usize]));
            self.polygon(triangle.into_iter().take(3), colour);
            if colour[3] == u8::MAX {
                self.line_m(&triangle, LineStyle::hairline(SEAM_PX, colour));
            }
        }
    }

    /// Adds the line round an outline.
    pub fn ring(&mut self, ring_m: &[[f32; 2]], style: LineStyle) {
        let closed = ring_m
            .iter()
            .chain(ring_m.first())
            .map(|&corner| corner.into());
        self.line_m(&Vec::from_iter(closed), style);
    }

    /// Removes every label, apart from those among the first `count` marks.
    pub fn remove_labels_after(&mut self, count: usize) {
        let later = self.marks.split_off(count);
        self.marks.extend(
            later
                .into_iter()
                .filter(|mark| !matches!(mark, Mark::Label { .. })),
        );
    }

    pub fn disc(&mut self, centre_m: Vec2, radius_px: f32, colour: Rgba) {
        self.marks.push(Mark::Disc {
            centre: self.view.to_pixels(centre_m),
            radius: radius_px,
            colour,
        });
    }
}

/// Drops each point that is closer than `min_step_px` to the last one kept.
pub fn thin_out(points_px: &mut Vec<Vec2>, min_step_px: f32) {
    points_px.dedup_by(|next, kept| next.distance(*kept) < min_step_px);
}

pub fn with_alpha(Colour([r, g, b]): Colour, alpha: u8) -> Rgba {
    [r, g, b, alpha]
}
