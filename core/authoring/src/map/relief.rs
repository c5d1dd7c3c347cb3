//! Shaded relief: an image of the land in muted colours, lit from the north-west, with the sea, the
//! lakes, the contours and the plants.

use super::drawing::Rgba;
use super::plant_dots;
use super::view::{MapView, round_lengths_m};
use glam::{Vec2, Vec3};
use std::sync::Mutex;
use std::thread;
use worldloom_runtime::geometry::{Colour, Grid, Region, smoothstep};
use worldloom_runtime::world::{GroundPainter, World};

/// The colour of deep water.
pub const SEA_COLOUR: Colour = Colour::hex(0x5b8ca6);
const SHALLOWS: Colour = Colour::hex(0xa9d2d4);
const COASTLINE: Colour = Colour::hex(0x4a6670);
pub(super) const CONTOUR: Colour = Colour::hex(0x6b4f2f);
const PAPER: Colour = Colour::hex(0xf0e9d2);
const TRANSPARENT: Rgba = [0; 4];

/// The minimum height change across a pixel. Height differences are divided by that change to get
/// distances in pixels, so it must not be zero on level ground.
pub(super) const MIN_HEIGHT_PER_PIXEL_M: f32 = 1e-5;

/// Returns a round contour interval that suits a view.
pub fn contour_interval_m(world: &World, view: &MapView) -> f32 {
    /// A far view has at most this many contours from the shore to the peak.
    const MAX_CONTOURS: f32 = 25.0;
    /// A close view has contours this far apart on a slope of 45 degrees.
    const CLOSE_SPACING_PX: f32 = 4.0;

    let range_m = world.height_range_m;
    let relief_m = range_m.high - range_m.low.max(world.sea_level_m());
    let min_interval_m = (relief_m / MAX_CONTOURS)
        .min(view.metres_per_pixel * CLOSE_SPACING_PX)
        .max(1.0);

    round_lengths_m(0..6)
        .find(|&interval_m| interval_m >= min_interval_m)
        .unwrap_or(min_interval_m)
}

/// Shades the pixels of a view. Beyond the world they are transparent.
pub struct Relief<'a> {
    world: &'a World,
    view: MapView,
    painter: GroundPainter<'a>,
    /// `None` draws no contours.
    contour_interval_m: Option<f32>,
    /// How far to each side of a pixel its slope is measured.
    slope_radius_m: f32,
}

impl<'a> Relief<'a> {
    pub fn new(world: &'a World, view: &MapView, has_contours: bool) -> Self {
        let cell_m = world.parts.ground.cell_m().min_element();
        Self {
            world,
            view: *view,
            painter: GroundPainter::new(world),
            contour_interval_m: has_contours.then(|| contour_interval_m(world, view)),
            slope_radius_m: cell_m.max(view.metres_per_pixel),
        }
    }

    /// Shades every pixel of the view.
    pub fn whole(&self) -> Grid<Rgba> {
        let size = self.view.size_px.as_usizevec2();
        let region = Region::whole(size);
        let (plants, mut pixels) = rayon::join(
            || plant_dots::grow(self.world, &self.view, region),
            || Grid::from_fn_parallel(size.x, size.y, |x, y| self.pixel(x, y)),
        );
        plant_dots::draw(&plants, self.world, &self.view, region, &mut pixels);
        pixels
    }

    /// Shades the pixels between two corners, each from 0 to 1 across the world. Returns the
    /// pixels and their region of the view, or `None` if they are all outside it.
    pub fn part(&self, corners: [Vec2; 2]) -> Option<(Region, Grid<Rgba>)> {
        /// A change of height also changes the slopes around it.
        const MARGIN_PX: f32 = 2.0;
        /// The region's end is exclusive, so its margin is one pixel larger.
        const END_MARGIN_PX: f32 = MARGIN_PX + 1.0;

        let [from, to] =
            corners.map(|corner| self.view.to_pixels(corner * self.world.config.size_m));
        let first = (from - MARGIN_PX).min(self.view.size_px).as_usizevec2();
        let end = (to + END_MARGIN_PX).min(self.view.size_px).as_usizevec2();
        if !first.cmplt(end).all() {
            return None;
        }

        let region = Region { first, end };
        Some((region, self.shade_region(region)))
    }

    /// Shades a region on this thread and one extra thread. It avoids the thread pool because it
    /// runs during a brush stroke, and must not wait behind world generation.
    fn shade_region(&self, region: Region) -> Grid<Rgba> {
        /// A region of at most this many pixels is not worth starting a thread for.
        const MAX_SERIAL_PIXELS: usize = 2000;

        let size = region.size();
        let mut pixels = Grid::filled(size.x, size.y, TRANSPARENT);

        let rows = Mutex::new(pixels.cells_mut().chunks_mut(size.x).zip(region.first.y..));
        let next_row = || rows.lock().ok()?.next();
        let shade_rows = || {
            while let Some((row, y)) = next_row() {
                for (pixel, x) in row.iter_mut().zip(region.first.x..) {
                    *pixel = self.pixel(x, y);
                }
            }
        };

        let plants = thread::scope(|scope| {
            if size.element_product() > MAX_SERIAL_PIXELS {
                // If no thread can be started, this one shades every row.
                _ = thread::Builder::new().spawn_scoped(scope, shade_rows);
            }
            let plants = plant_dots::grow(self.world, &self.view, region);
            shade_rows();
            plants
        });
        plant_dots::draw(&plants, self.world, &self.view, region, &mut pixels);
        pixels
    }

    fn pixel(&self, x: usize, y: usize) -> Rgba {
        // Converting by way of `i32` is faster than converting a `usize`.
        let centre_px = Vec2::new(x as i32 as f32, y as i32 as f32) + 0.5;
        let at_m = self.view.to_metres(centre_px);
        let ground = &self.world.parts.ground;
        if !ground.contains(at_m) {
            return TRANSPARENT;
        }

        let (height_m, gradient) = ground.height_and_gradient(at_m, self.slope_radius_m);
        let slope = gradient.length();
        let height_per_pixel_m = (slope * self.view.metres_per_pixel).max(MIN_HEIGHT_PER_PIXEL_M);
        let depth_m = self.world.water_level_m(at_m) - height_m;

        let colour = if depth_m > 0.0 {
            water_colour(
                depth_m,
                slope,
                self.world.sea_level_m() - self.world.height_range_m.low,
            )
        } else {
            let land = hill_shaded(self.painter.colour(at_m, height_m, slope), gradient);
            land.lerp(
                CONTOUR.unit(),
                self.contour_opacity(height_m, height_per_pixel_m),
            )
        };

        let from_shore_px = depth_m.abs() / height_per_pixel_m;
        let colour = colour.lerp(COASTLINE.unit(), coastline_opacity(from_shore_px));
        let Colour([r, g, b]) = Colour::from_unit(colour);
        [r, g, b, u8::MAX]
    }

    /// Returns the opacity of the nearest contour line in a pixel.
    #[inline]
    pub(super) fn contour_opacity(&self, height_m: f32, height_per_pixel_m: f32) -> f32 {
        /// Level ground has no contours, even if it is exactly at a contour's height.
        const FLAT_HEIGHT_PER_PIXEL_M: f32 = 1e-4;
        /// Every so many contours, one is a stronger index contour.
        const INDEX_PERIOD: f32 = 5.0;
        const INDEX_OPACITY: f32 = 0.65;
        const OPACITY: f32 = 0.36;
        /// Ordinary contours fade in as their spacing on screen grows between these two values.
        const CROWDED_SPACING_PX: f32 = 1.5;
        const CLEAR_SPACING_PX: f32 = 4.0;
        /// A contour is at full strength within this distance, and gone within a pixel.
        const CORE_PX: f32 = 0.1;

        let interval_m = match self.contour_interval_m {
            Some(interval_m) if height_per_pixel_m > FLAT_HEIGHT_PER_PIXEL_M => interval_m,
            _ => return 0.0,
        };

        let nearest = (height_m / interval_m).round();
        let opacity = if nearest % INDEX_PERIOD == 0.0 {
            INDEX_OPACITY
        } else {
            let spacing_px = interval_m / height_per_pixel_m;
            OPACITY * smoothstep(CROWDED_SPACING_PX, CLEAR_SPACING_PX, spacing_px)
        };
        let distance_px = (height_m - nearest * interval_m).abs() / height_per_pixel_m;
        opacity * smoothstep(1.0, CORE_PX, distance_px)
    }
}

/// Returns the colour of water of some depth, over a bed of some slope. `deepest_m` is the
/// greatest depth of the sea.
#[inline]
fn water_colour(depth_m: f32, slope: f32, deepest_m: f32) -> Vec3 {
    /// The colour blends from `SHALLOWS` to `SEA_COLOUR` between these depths. The first is
    /// negative so that even the shoreline has some of the sea's colour.
    const SHALLOW_M: f32 = -8.0;
    const DEEP_M: f32 = 30.0;
    /// With less slope than this for each metre of depth, the shore is far away.
    const OPEN_SLOPE_PER_M: f32 = 4e-4;
    /// Above this depth a level bed does not count, or each hollow in a shoal would be a blot.
    const SHOALS_M: f32 = 12.0;

    let openness =
        smoothstep(SHOALS_M, DEEP_M, depth_m) * smoothstep(OPEN_SLOPE_PER_M, 0.0, slope / depth_m);
    // A plain that has only just been flooded is open sea too.
    let depth_m = if (0.0..DEEP_M).contains(&deepest_m) {
        depth_m * DEEP_M / deepest_m.max(1.0)
    } else {
        depth_m
    };
    let deepness = smoothstep(SHALLOW_M, DEEP_M, depth_m + DEEP_M * openness);
    SHALLOWS.unit().lerp(SEA_COLOUR.unit(), deepness)
}

/// Mutes the ground's colour, and lightens or darkens it by how it faces the sun.
#[inline]
fn hill_shaded(ground_colour: Vec3, gradient: Vec2) -> Vec3 {
    const TO_SUN: Vec3 = Vec3::new(-0.55, 0.63, -0.55);
    /// Slopes are shaded as if they were this many times steeper.
    const EXAGGERATION: f32 = 1.5;
    const PAPER_FRACTION: f32 = 0.36;
    /// Blue changes least, which makes light warm and shade cool.
    const LIGHT_GAIN: Vec3 = Vec3::new(0.5, 0.46, 0.36);
    const SHADE_GAIN: Vec3 = Vec3::new(0.66, 0.6, 0.46);

    let normal = Vec3::new(-gradient.x * EXAGGERATION, 1.0, -gradient.y * EXAGGERATION).normalize();
    // This is 0 on level ground.
    let light = normal.dot(TO_SUN) - TO_SUN.y;
    let gain = if light > 0.0 { LIGHT_GAIN } else { SHADE_GAIN };

    ground_colour.lerp(PAPER.unit(), PAPER_FRACTION) * (1.0 + light * gain)
}

#[inline]
pub(super) fn coastline_opacity(from_shore_px: f32) -> f32 {
    const OPACITY: f32 = 0.75;
    /// The line is at full strength within the first distance, and gone by the second.
    const CORE_PX: f32 = 0.2;
    const EDGE_PX: f32 = 1.3;

    OPACITY * smoothstep(EDGE_PX, CORE_PX, from_shore_px)
}
