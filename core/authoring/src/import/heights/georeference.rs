//! Where a height map's samples lie on the Earth, and how far apart they are on the ground.

use super::coordinate_system::CoordinateSystem;
use crate::import::Turn;
use glam::{DVec2, USizeVec2, Vec2};

/// The WGS 84 ellipsoid.
const EQUATORIAL_RADIUS_M: f64 = 6_378_137.0;
const ECCENTRICITY_SQUARED: f64 = 6.694_379_990_14e-3;
/// Surveyors treat a projection such as UTM as true to scale, so a distortion up to this fraction is
/// not corrected.
const IGNORED_DISTORTION: f32 = 0.01;
/// A grid that is turned by less than this counts as facing north.
const IGNORED_ROTATION_DEG: f64 = 0.05;

/// The position of a grid in a coordinate system, where X is east and Y is north.
#[derive(Debug, Clone, PartialEq)]
pub struct Georeference {
    /// The position of the first sample.
    pub origin: DVec2,
    /// The step from one column to the next.
    pub column_step: DVec2,
    /// The step from one row to the next.
    pub row_step: DVec2,
    pub system: CoordinateSystem,
}

impl Georeference {
    /// Describes a grid whose first sample is its north-west one.
    pub fn north_up(origin: DVec2, cell: DVec2, system: CoordinateSystem) -> Self {
        Self {
            origin,
            column_step: DVec2::new(cell.x, 0.0),
            row_step: DVec2::new(0.0, -cell.y),
            system,
        }
    }

    /// Returns the position of a point that is given in columns and rows.
    pub fn position(&self, sample: DVec2) -> DVec2 {
        self.origin + self.column_step * sample.x + self.row_step * sample.y
    }

    /// Returns the mirroring that shows the grid as a map does.
    pub fn turn_to_north_up(&self) -> Turn {
        let reverses_columns = self.column_step.x < 0.0 && self.column_step.y == 0.0;
        let is_mirrored = self.column_step.perp_dot(self.row_step) > 0.0;
        Turn {
            reverses_columns,
            reverses_rows: is_mirrored != reverses_columns,
            transposes: false,
        }
    }

    /// Follows a mirroring of the grid, which has `size` samples.
    pub fn mirror(&mut self, turn: Turn, size: USizeVec2) {
        let last = (size - 1).as_dvec2();
        if turn.reverses_columns {
            self.origin += self.column_step * last.x;
            self.column_step = -self.column_step;
        }
        if turn.reverses_rows {
            self.origin += self.row_step * last.y;
            self.row_step = -self.row_step;
        }
    }

    /// Returns how far the grid is turned anticlockwise, if it does not face north.
    pub fn rotation_deg(&self) -> Option<f64> {
        let angle_deg = libm::atan2(self.column_step.y, self.column_step.x).to_degrees();
        (angle_deg.abs() > IGNORED_ROTATION_DEG).then_some(angle_deg)
    }

    /// Returns the distance on the ground between columns and between rows, at a point that is
    /// given in columns and rows.
    pub fn cell_m(&self, sample: DVec2) -> Vec2 {
        let at = self.position(sample);
        let steps = [self.column_step, self.row_step];
        let on_ground_m = steps.map(|step| {
            let from_deg = self.system.to_degrees(at - step / 2.0)?;
            let to_deg = self.system.to_degrees(at + step / 2.0)?;
            Some(distance_m(from_deg, to_deg))
        });

        let stated_m =
            Vec2::from(steps.map(|step| step.length() as f32)) * self.system.unit_m() as f32;
        let [Some(east_m), Some(south_m)] = on_ground_m else {
            return stated_m;
        };
        let on_ground_m = Vec2::new(east_m as f32, south_m as f32);
        let distortion = (on_ground_m / stated_m - 1.0).abs().max_element();
        if self.system.is_in_degrees() || distortion > IGNORED_DISTORTION {
            on_ground_m
        } else {
            stated_m
        }
    }
}

/// Returns the distance between two nearby points, each a longitude and a latitude in degrees.
fn distance_m(from_deg: DVec2, to_deg: DVec2) -> f64 {
    let latitude_deg = (from_deg.y + to_deg.y) / 2.0;
    let (sin, cos) = libm::sincos(latitude_deg.to_radians());
    let w_squared = 1.0 - ECCENTRICITY_SQUARED * sin * sin;

    // The ellipsoid's radii of curvature from east to west, and from north to south.
    let prime_vertical_radius_m = EQUATORIAL_RADIUS_M / w_squared.sqrt();
    let meridional_radius_m = prime_vertical_radius_m * (1.0 - ECCENTRICITY_SQUARED) / w_squared;

    // The short way round, for points on both sides of the 180th meridian.
    let east_deg = libm::remainder(to_deg.x - from_deg.x, 360.0);
    let north_deg = to_deg.y - from_deg.y;
    libm::hypot(
        east_deg.to_radians() * prime_vertical_radius_m * cos,
        north_deg.to_radians() * meridional_radius_m,
    )
}
