//! The map: rasters for the land and the washes, and one display list that any painter can draw over them.

mod borders;
mod marks;
mod plans;
mod relief;
mod sheet;
mod washes;

pub use borders::{Border, trace_borders};
pub use marks::{Mark, Rgba, marks};
pub use relief::{Relief, SEA_COLOUR, contour_interval_m};
pub use sheet::Sheet;
pub use washes::{RESOURCE_COLOURS, resource_wash, shade_zones, stipple_planting, territory_wash};

use glam::Vec2;

/// The part of the world that a picture shows.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct View {
    pub centre_m: Vec2,
    pub metres_per_pixel: f32,
    pub size_px: Vec2,
}

impl View {
    pub fn fitting(world_size_m: Vec2, size_px: Vec2) -> Self {
        Self {
            centre_m: world_size_m / 2.0,
            metres_per_pixel: (world_size_m / size_px.max(Vec2::ONE)).max_element(),
            size_px,
        }
    }

    pub fn to_pixels(&self, at_m: Vec2) -> Vec2 {
        (at_m - self.centre_m) / self.metres_per_pixel + self.size_px / 2.0
    }

    pub fn to_metres(&self, at_px: Vec2) -> Vec2 {
        (at_px - self.size_px / 2.0) * self.metres_per_pixel + self.centre_m
    }
}
