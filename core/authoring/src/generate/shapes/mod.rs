//! Plane geometry for planning: areas that can be joined, cut and offset, and measures of outlines
//! and lines. An outline is a list of corners, whose last joins its first.

mod area;
mod lines;
mod outlines;
mod strokes;

pub use area::Area;
pub use lines::{
    crossing, distance_along, offset_line, runs_where, segment_distance, simplified, within_circle,
};
pub use outlines::{
    circle, closed, inner_point, inner_rect, outline_area_m2, simplified_outline, smallest_rect,
    smoothed_outline,
};
pub use strokes::{Caps, stroke};
