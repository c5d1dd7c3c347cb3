//! Raises the ridges, mesas, craters, islands and stamps that the designer drew.
//!
//! Each is a profile over the distance from its line. Noise bends that distance into spurs and
//! bays, and erosion then cuts gullies.

use super::erosion::ErosionParams;
use super::line_field::{Window, nearest_points, signed_distances_m};
use super::weathering::{self, weathered};
use crate::project::{Landform, LandformKind, Terrain};
use glam::Vec2;
use worldloom_runtime::geometry::{Grid, HeightField, Key, lerp, noise, smoothstep, spline};

/// The project's roughness at which noise has the amplitudes below.
const NORMAL_ROUGHNESS: f32 = 40.0;
const NOISE_OCTAVES: u32 = 4;
/// Noise shifts an outline by up to half this fraction of its radius.
const OUTLINE_NOISE: f32 = 0.3;
const OUTLINE_WAVELENGTH_RADII: f32 = 0.75;

/// Adds a landform to the land. Its shape must have no fault.
pub fn raise(land: &mut HeightField, landform: &Landform, terrain: &Terrain, key: Key) {
    let shaper = Shaper {
        points_m: landform.points_m(land.size_m),
        height_m: landform.rise_m(land.size_m),
        key,
        roughness: (terrain.roughness / NORMAL_ROUGHNESS).sqrt(),
        erosion: weathering::params(terrain, key),
    };
    match (landform.kind, &landform.relief) {
        (LandformKind::Ridge, _) => shaper.ridge(land, &landform.widths_m),
        (LandformKind::Mesa, _) => shaper.mesa(land),
        (LandformKind::Crater, _) => shaper.crater(land, terrain.sea_level_m),
        (LandformKind::Island, _) => shaper.island(land, terrain.sea_level_m),
        (LandformKind::Stamp, Some(relief)) => shaper.stamp(land, relief),
        _ => {}
    }
}

struct Shaper {
    points_m: Vec<Vec2>,
    height_m: f32,
    key: Key,
    /// Scales the noise. It is 1 by default.
    roughness: f32,
    erosion: ErosionParams,
}

/// The land in and around an outline.
struct Enclosure {
    window: Window,
    before_m: Grid<f32>,
    /// The distance from the roughened outline, which is negative outside it.
    inside_m: Grid<f32>,
    /// The greatest distance from the outline, inside it.
    radius_m: f32,
    mean_height_m: f32,
}

impl Shaper {
    fn noise(&self, purpose: &str, at: Vec2) -> f32 {
        self.roughness * noise::fractal(self.key.label(purpose), at, NOISE_OCTAVES)
    }

    fn ridge(&self, land: &mut HeightField, widths_m: &[f32]) {
        /// Wavelengths are in widths of the ridge.
        const SPUR_WAVELENGTH: f32 = 0.5;
        const SPUR_NOISE: f32 = 0.75;
        const SUMMIT_WAVELENGTH: f32 = 0.8;
        const SUMMIT_NOISE: f32 = 0.4;
        /// Above 1, the flanks are hollow and the crest is sharp.
        const FLANK_EXPONENT: f32 = 1.45;

        let crest = spline::open(&self.points_m, land.cell_m().min_element());
        let crest_m = Vec::from_iter(crest.iter().map(|point| point.at_m));
        let alongs = Vec::from_iter(crest.iter().map(|point| point.along));
        let widest_m = widths_m.iter().copied().fold(0.0, f32::max);

        let window = Window::around(land, &crest_m, widest_m);
        let nearest = nearest_points(&window, &crest_m);
        let shape = window.grid(|x, z| {
            let at = window.position_m(x, z) / widest_m;
            let mut nearest = nearest[(x, z)];
            nearest.along = nearest.of(&alongs);
            let width_m = nearest.of(widths_m);

            let spurs = (1.0 + SPUR_NOISE * self.noise("spurs", at / SPUR_WAVELENGTH)).max(0.55);
            let flank = (1.0 - 2.0 * nearest.distance_m * spurs / width_m).max(0.0);
            let summits = 1.0 + SUMMIT_NOISE * self.noise("summits", at / SUMMIT_WAVELENGTH);
            libm::powf(flank, FLANK_EXPONENT) * summits * width_m / widest_m
        });

        let before_m = window.read(land);
        let raised_m = window.grid(|x, z| before_m[(x, z)] + self.height_m * shape[(x, z)]);
        let worn_m = weathered(&window, &before_m, &raised_m, self.erosion);
        self.write_at_full_height(land, &window, &before_m, &worn_m);
    }

    /// Writes worn land back, scaled so that it rises by the landform's whole height.
    fn write_at_full_height(
        &self,
        land: &mut HeightField,
        window: &Window,
        before_m: &Grid<f32>,
        worn_m: &Grid<f32>,
    ) {
        let rises_m = window.grid(|x, z| worn_m[(x, z)] - before_m[(x, z)]);
        let scale = self.height_m / rises_m.range().high.max(self.height_m / 2.0);
        window.reshape(land, |x, z, height_m| height_m + scale * rises_m[(x, z)]);
    }

    fn enclosure(&self, land: &HeightField, reach_m: f32) -> Enclosure {
        let cell_m = land.cell_m().min_element();
        let outline_m = spline::closed(&self.points_m, cell_m);
        let tight = Window::around(land, &outline_m, 0.0);
        let radius_m = signed_distances_m(&tight, &outline_m)
            .range()
            .high
            .max(cell_m);

        let noise_m = OUTLINE_NOISE * radius_m;
        let window = Window::around(land, &outline_m, reach_m + 2.0 * noise_m);
        let exact_m = signed_distances_m(&window, &outline_m);
        let inside_m = window.grid(|x, z| {
            let at = window.position_m(x, z) / (OUTLINE_WAVELENGTH_RADII * radius_m);
            exact_m[(x, z)] + noise_m * self.noise("outline", at)
        });

        let heights_m = outline_m.iter().map(|&at_m| land.height_at(at_m));
        Enclosure {
            before_m: window.read(land),
            window,
            inside_m,
            radius_m,
            mean_height_m: heights_m.sum::<f32>() / outline_m.len() as f32,
        }
    }

    fn mesa(&self, land: &mut HeightField) {
        /// The scree below the cliff: its width in heights of the mesa, and how high it reaches.
        const SCREE_WIDTH: f32 = 1.3;
        const SCREE_FRACTION: f32 = 0.45;
        const CLIFF_WIDTH: f32 = 0.25;
        const MIN_CLIFF_CELLS: f32 = 1.6;
        /// How much of the old land's relief shows on the top.
        const TOP_RELIEF: f32 = 0.08;
        /// A mesa's cap is hard rock, which stands steeper and wears less.
        const CAP_SLOPE: f32 = 4.0;
        const CAP_WEAR: f32 = 0.4;

        let scree_m = SCREE_WIDTH * self.height_m;
        let cliff_m = (CLIFF_WIDTH * self.height_m).max(MIN_CLIFF_CELLS * land.cell_m().x);
        let mesa = self.enclosure(land, scree_m + cliff_m);

        let raised_m = mesa.window.grid(|x, z| {
            let ground_m = mesa.before_m[(x, z)];
            let inside_m = mesa.inside_m[(x, z)];
            let scree = (1.0 + (inside_m + cliff_m) / scree_m).clamp(0.0, 1.0);
            let cliff = smoothstep(-cliff_m, 0.0, inside_m);
            let rise = lerp(SCREE_FRACTION * scree * scree, 1.0, cliff);

            let top_m = self.height_m + lerp(mesa.mean_height_m, ground_m, TOP_RELIEF);
            ground_m.max(lerp(ground_m, top_m, rise))
        });
        let erosion = ErosionParams {
            scree_slope: CAP_SLOPE,
            strength: CAP_WEAR * self.erosion.strength,
            ..self.erosion
        };
        mesa.window.write(
            land,
            &weathered(&mesa.window, &mesa.before_m, &raised_m, erosion),
        );
    }

    fn crater(&self, land: &mut HeightField, sea_level_m: f32) {
        /// The width of the outer flank, in heights of the rim.
        const FLANK_WIDTH: f32 = 3.5;
        /// The width of the inner wall, as a fraction of the radius.
        const WALL_WIDTH: f32 = 0.6;
        /// How far the floor lies below the old land, in heights of the rim.
        const FLOOR_DEPTH: f32 = 0.3;
        const RIM_NOISE: f32 = 0.35;
        /// A crater on land keeps its floor this far above the sea.
        const MIN_FLOOR_M: f32 = 3.0;

        let flank_m = FLANK_WIDTH * self.height_m;
        let crater = self.enclosure(land, flank_m);
        let lowest_m = crater.mean_height_m.min(sea_level_m + MIN_FLOOR_M);
        let floor_m = (crater.mean_height_m - FLOOR_DEPTH * self.height_m).max(lowest_m);

        let raised_m = crater.window.grid(|x, z| {
            let at = crater.window.position_m(x, z) / crater.radius_m;
            let inside_m = crater.inside_m[(x, z)];
            let flank = (1.0 + inside_m / flank_m).clamp(0.0, 1.0);
            let rim_m = self.height_m * (1.0 + RIM_NOISE * self.noise("rim", at));
            let outer_m = crater.before_m[(x, z)] + rim_m * flank * flank;

            let wall = (1.0 - inside_m / (WALL_WIDTH * crater.radius_m)).clamp(0.0, 1.0);
            lerp(floor_m, outer_m, wall * wall)
        });
        crater.window.write(
            land,
            &weathered(&crater.window, &crater.before_m, &raised_m, self.erosion),
        );
    }

    fn island(&self, land: &mut HeightField, sea_level_m: f32) {
        /// The sea bed around it meets the old one within this distance.
        const SHELF_M: f32 = 260.0;
        /// The land rises to this height behind its beach, over this distance.
        const BEACH_HEIGHT_M: f32 = 4.0;
        const BEACH_WIDTH_M: f32 = 45.0;
        /// Above 1, the island has a plain around its hills.
        const HILL_EXPONENT: f32 = 1.9;
        const HILL_NOISE: f32 = 0.8;

        let island = self.enclosure(land, SHELF_M);
        let window = &island.window;
        let beach_m = BEACH_HEIGHT_M.min(self.height_m / 2.0);

        let plain_m = window.grid(|x, z| {
            let ground_m = island.before_m[(x, z)];
            let inside_m = island.inside_m[(x, z)];
            let new_m = if inside_m < 0.0 {
                let shelf = (1.0 + inside_m / SHELF_M).max(0.0);
                lerp(ground_m, sea_level_m, shelf * shelf)
            } else {
                sea_level_m + beach_m * libm::tanhf(inside_m / BEACH_WIDTH_M)
            };
            ground_m.max(new_m)
        });
        let hills = window.grid(|x, z| {
            let at = window.position_m(x, z) / island.radius_m;
            let inland = island.inside_m[(x, z)].max(0.0) / island.radius_m;
            libm::powf(inland, HILL_EXPONENT)
                * (1.0 + HILL_NOISE * self.noise("hills", at)).max(0.1)
        });

        let raised_m = window.grid(|x, z| plain_m[(x, z)] + self.height_m * hills[(x, z)]);
        let worn_m = weathered(window, &plain_m, &raised_m, self.erosion);
        window.write(land, &plain_m);
        self.write_at_full_height(land, window, &plain_m, &worn_m);
    }

    fn stamp(&self, land: &mut HeightField, relief: &Grid<u16>) {
        /// The stamp fades in over this fraction of its width and depth.
        const FEATHER: f32 = 0.22;

        let [left_m, right_m] = [self.points_m[0], self.points_m[1]];
        let (rightwards, width_m) = (right_m - left_m).normalize_and_length();
        let size_m = relief.steps() / relief.steps().x * width_m;
        let centre_m = left_m.midpoint(right_m);

        // Resampling to the land's own cells keeps a fine picture from aliasing.
        let cells = (size_m / land.cell_m()).ceil().as_usizevec2() + 1;
        let heights = relief
            .map(|height| f32::from(height) / f32::from(u16::MAX))
            .resampled(cells.min(relief.size()));

        let window = Window::around(land, &[centre_m], size_m.length() / 2.0);
        window.reshape(land, |x, z, ground_m| {
            let offset_m = window.position_m(x, z) - centre_m;
            let local_m = Vec2::new(offset_m.dot(rightwards), offset_m.dot(rightwards.perp()));
            let fraction = local_m / size_m + 0.5;
            let from_edge = fraction.min(1.0 - fraction);
            let weight =
                smoothstep(0.0, FEATHER, from_edge.x) * smoothstep(0.0, FEATHER, from_edge.y);
            ground_m + self.height_m * weight * heights.bicubic(fraction)
        });
    }
}
