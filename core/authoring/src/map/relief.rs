//! The land, muted and lit from the north-west, with the sea, the lakes and the contours.

use super::{Rgba, View};
use glam::{Vec2, Vec3};
use worldloom_runtime::geometry::{Colour, Grid, Region, smoothstep};
use worldloom_runtime::world::{GroundPainter, World};

pub const SEA_COLOUR: Colour = Colour::hex(0x5b8ca6);
const SHALLOWS: Colour = Colour::hex(0xa9d2d4);
const COASTLINE: Colour = Colour::hex(0x4a6670);
const CONTOUR: Colour = Colour::hex(0x6b4f2f);
const PAPER: Colour = Colour::hex(0xf0e9d2);
/// Not worth starting a thread for.
const FEW_PIXELS: usize = 2000;
const SUN: Vec3 = Vec3::new(-0.55, 0.63, -0.55);

/// Shades the pixels of a view. Beyond the world they are transparent.
pub struct Relief<'a> {
    world: &'a World,
    view: View,
    painter: GroundPainter<'a>,
    contour_m: Option<f32>,
    /// How far each way a slope is measured.
    reach_m: f32,
}

/// The round height between contours that suits a view.
pub fn contour_interval_m(world: &World, view: &View) -> f32 {
    let relief_m = world.height_range_m.1 - world.height_range_m.0.max(world.sea_level_m());
    let least_m = (relief_m / 25.0).min(view.metres_per_pixel * 4.0).max(1.0);
    let mut round =
        (0..6).flat_map(|power| [1.0, 2.0, 5.0].map(|first| first * 10_f32.powi(power)));
    round
        .find(|&interval_m| interval_m >= least_m)
        .unwrap_or(least_m)
}

impl<'a> Relief<'a> {
    pub fn new(world: &'a World, view: &View, has_contours: bool) -> Self {
        let contour_m = has_contours.then(|| contour_interval_m(world, view));
        Self {
            world,
            view: *view,
            painter: GroundPainter::new(world),
            contour_m,
            reach_m: world
                .parts
                .ground
                .cell_m()
                .min_element()
                .max(view.metres_per_pixel),
        }
    }

    pub fn whole(&self) -> Grid<Rgba> {
        Grid::from_fn_parallel(
            self.view.size_px.x as usize,
            self.view.size_px.y as usize,
            |x, y| self.pixel(x, y),
        )
    }

    /// The pixels between two corners, given as shares of the world, if any of them is in view. A thread of its own
    /// helps, and not the pool: this runs under the brush, and must not queue behind a generation.
    pub fn part(&self, corners: [Vec2; 2]) -> Option<(Region, Grid<Rgba>)> {
        let [from, to] =
            corners.map(|corner| self.view.to_pixels(corner * self.world.config.size_m));
        let [first, end] =
            [from - 2.0, to + 3.0].map(|corner| corner.min(self.view.size_px).as_usizevec2());
        let region = first.cmplt(end).all().then_some(Region { first, end })?;
        let mut pixels = Grid::filled(end.x - first.x, end.y - first.y, [0; 4]);
        let rows = std::sync::Mutex::new(
            pixels
                .cells_mut()
                .chunks_mut(end.x - first.x)
                .zip(first.y..),
        );
        let shade = || {
            while let Some((row, y)) = rows.lock().ok().and_then(|mut rows| rows.next()) {
                row.iter_mut()
                    .zip(first.x..)
                    .for_each(|(pixel, x)| *pixel = self.pixel(x, y));
            }
        };
        std::thread::scope(|scope| {
            _ = (region.size().element_product() > FEW_PIXELS)
                .then(|| std::thread::Builder::new().spawn_scoped(scope, shade));
            shade();
        });
        Some((region, pixels))
    }

    fn pixel(&self, x: usize, y: usize) -> Rgba {
        let (field, scale) = (&self.world.parts.ground, self.view.metres_per_pixel);
        let at_m = self
            .view
            .to_metres(Vec2::new(x as i32 as f32, y as i32 as f32) + 0.5);
        if !field.contains(at_m) {
            return [0; 4];
        }
        let (height_m, gradient) = field.height_and_gradient(at_m, self.reach_m);
        let (depth_m, rise_per_px) = (
            self.world.water_level_m(at_m) - height_m,
            (gradient.length() * scale).max(1e-5),
        );
        let colour = if depth_m > 0.0 {
            // A level plain that has only just been flooded is open sea too.
            let openness = smoothstep(4e-4, 0.0, gradient.length() / depth_m);
            SHALLOWS.unit().lerp(
                SEA_COLOUR.unit(),
                smoothstep(-8.0, 30.0, depth_m + 30.0 * openness),
            )
        } else {
            let light = Vec3::new(-gradient.x * 1.5, 1.0, -gradient.y * 1.5)
                .normalize()
                .dot(SUN)
                - SUN.y;
            let tint = self
                .painter
                .colour(at_m, height_m, gradient.length())
                .lerp(PAPER.unit(), 0.36);
            let lit = tint
                * (1.0
                    + light
                        * if light > 0.0 {
                            Vec3::new(0.5, 0.46, 0.36)
                        } else {
                            Vec3::new(0.66, 0.6, 0.46)
                        });
            lit.lerp(CONTOUR.unit(), self.contour(height_m, rise_per_px))
        };
        let [r, g, b] = Colour::from_unit(colour.lerp(
            COASTLINE.unit(),
            0.75 * smoothstep(1.3, 0.2, depth_m.abs() / rise_per_px),
        ))
        .0;
        [r, g, b, u8::MAX]
    }

    /// How much of a pixel a contour covers. Every fifth is stronger, and the others fade where they would crowd.
    fn contour(&self, height_m: f32, rise_per_px: f32) -> f32 {
        let Some(interval_m) = self.contour_m.filter(|_| rise_per_px > 1e-4) else {
            return 0.0;
        };
        let number = (height_m / interval_m).round();
        let strength = if number % 5.0 == 0.0 {
            0.65
        } else {
            0.36 * smoothstep(1.5, 4.0, interval_m / rise_per_px)
        };
        strength
            * smoothstep(
                1.0,
                0.1,
                (height_m - number * interval_m).abs() / rise_per_px,
            )
    }
}
