//! Paints the picture under a printed map's marks: the land in pale tints with its hill shading,
//! the water, and a band of each community's colour inside its borders and its coasts.

use super::theme::{COAST, DEEPS, PAPER, SHALLOWS};
use super::{MapTheme, Subject};
use crate::map::layers::MapLayer;
use crate::map::relief::{CONTOUR, MIN_HEIGHT_PER_PIXEL_M, Relief, coastline_opacity};
use crate::map::view::MapView;
use glam::{Vec2, Vec3};
use worldloom_runtime::geometry::{Colour, Grid, Key, lerp, noise, smoothstep};
use worldloom_runtime::world::GroundPainter;

/// The land is its own colour at this brightness, and then this much paper.
const TINT_BRIGHTNESS: f32 = 0.8;
const PAPER_SHARE: f32 = 0.52;
const WOODS: Colour = Colour::hex(0xa9c48a);
const WOODS_OPACITY: f32 = 0.7;

const TO_SUN: Vec3 = Vec3::new(-0.55, 0.63, -0.55);
/// Slopes are measured over each of these, so that both ridges and whole hills show.
const SLOPE_RADII_PX: [f32; 2] = [0.7, 5.0];
const SHADE: Vec3 = Vec3::new(0.34, 0.36, 0.29);
/// Part of the shade falls in one step, between these lights, which draws each ridge as a line.
const SHADE_STEP_LIGHTS: [f32; 2] = [-0.17, -0.23];
const SHADE_STEP: f32 = 0.2;
const LIGHT: Vec3 = Vec3::new(0.26, 0.23, 0.18);

/// The sea is darkest at this depth, and this far from the shore.
const DEEP_M: f32 = 28.0;
const OFFSHORE_PX: f32 = 70.0;
/// How far from the shore each of the parchment's ripples lies.
const RIPPLES_PX: [f32; 4] = [4.5, 10.0, 17.0, 27.0];
const RIPPLE_OPACITY: f32 = 0.8;

/// A band is its community's colour with this much white. It is narrower along a coast.
const BAND_PX: f32 = 7.0;
const COAST_BAND_PX: f32 = 2.5;
const BAND_PALENESS: f32 = 0.25;
const BAND_OPACITY: f32 = 0.45;

/// High land turns this colour, from the first share of the world's relief to the second.
const HIGHLAND: Colour = Colour::hex(0xe6d6b4);
const HIGHLAND_SHARES: [f32; 2] = [0.06, 0.42];
/// A lower world counts as this high, so that a plain stays green.
const MIN_RELIEF_M: f32 = 400.0;
const HIGHLAND_OPACITY: f32 = 0.75;
/// Paler land than this is snow, and stays white.
const SNOW_BRIGHTNESS: [f32; 2] = [0.6, 0.8];

/// The sizes of the parchment's stains and of its grain, and how dark each is.
const STAINS: [(f32, f32); 2] = [(260.0, 0.1), (3.0, 0.035)];
/// The parchment browns over this share of the way in from its edge.
const BROWNED_SHARE: f32 = 0.16;
const BROWNING: Vec3 = Vec3::new(0.1, 0.15, 0.24);

/// Stands for water, in a grid of owners.
const WATER: u32 = u32::MAX;

/// Lengths in pixels are those of the marks, however large the picture is.
struct GroundBrush<'a> {
    subject: &'a Subject<'a>,
    painter: GroundPainter<'a>,
    contours: Relief<'a>,
    /// The picture's own view.
    image_view: MapView,
    /// How far each pixel is from a shore, and from a shore or a border.
    to_shore_px: Grid<f32>,
    to_border_px: Grid<f32>,
}

pub(super) fn paint(
    subject: &Subject<'_>,
    [width, height]: [usize; 2],
    scale: f32,
) -> Grid<[u8; 3]> {
    let Subject { world, view, .. } = *subject;
    let image_view = MapView {
        metres_per_pixel: view.metres_per_pixel / scale,
        size_px: view.size_px * scale,
        ..view
    };
    let size = view.size_px.ceil().as_usizevec2() + 1;
    let owners = Grid::from_fn_parallel(size.x, size.y, |x, y| {
        let at_m = view.to_metres(Vec2::new(x as f32, y as f32));
        if world.parts.ground.height_at(at_m) < world.sea_level_m() {
            return WATER;
        }
        u32::from(world.parts.communities.nearest(at_m / world.config.size_m))
    });

    let brush = GroundBrush {
        subject,
        painter: GroundPainter::new(world),
        contours: Relief::new(world, &view, subject.shows(MapLayer::Contours)),
        image_view,
        to_shore_px: distances_to_change(&owners.map(|owner| u32::from(owner == WATER))),
        to_border_px: distances_to_change(&owners),
    };
    Grid::from_fn_parallel(width, height, |x, y| {
        let at_px = (Vec2::new(x as f32, y as f32) + 0.5) / scale;
        Colour::from_unit(brush.aged(subject.style.theme.tone(brush.colour(at_px)), at_px)).0
    })
}

/// Returns how far each cell is from one whose neighbour has another value.
fn distances_to_change(values: &Grid<u32>) -> Grid<f32> {
    let far = values.size().max_element() as f32;
    let mut distances = Grid::from_fn(values.width(), values.depth(), |x, y| {
        let differs = |dx, dy| values.clamped(x as isize + dx, y as isize + dy) != values[(x, y)];
        if differs(1, 0) || differs(0, 1) {
            0.0
        } else {
            far
        }
    });
    distances.distance_transform(Vec2::ONE);
    // The transform's rings have corners.
    distances.blurred(2)
}

impl GroundBrush<'_> {
    fn colour(&self, at_px: Vec2) -> Vec3 {
        let Subject { world, view, .. } = *self.subject;
        let ground = &world.parts.ground;
        let at_m = view.to_metres(at_px);
        if !ground.contains(at_m) {
            return if world.is_island() {
                self.water(DEEP_M, at_px)
            } else {
                PAPER.unit()
            };
        }

        let reach_m = ground
            .cell_m()
            .min_element()
            .max(self.image_view.metres_per_pixel);
        let (height_m, gradient) = ground.height_and_gradient(at_m, reach_m);
        let height_per_px_m =
            (gradient.length() * view.metres_per_pixel).max(MIN_HEIGHT_PER_PIXEL_M);
        let depth_m = world.water_level_m(at_m) - height_m;
        let colour = if depth_m <= 0.0 {
            let land = self.land(at_px, height_m, gradient.length());
            land.lerp(
                CONTOUR.unit(),
                self.contours.contour_opacity(height_m, height_per_px_m),
            )
        } else if world.water_level_m(at_m) > world.sea_level_m() {
            SHALLOWS
                .unit()
                .lerp(DEEPS.unit(), smoothstep(0.0, DEEP_M, depth_m))
        } else {
            self.water(depth_m, at_px)
        };
        colour.lerp(
            COAST.unit(),
            coastline_opacity(depth_m.abs() / height_per_px_m),
        )
    }

    fn water(&self, depth_m: f32, at_px: Vec2) -> Vec3 {
        let offshore_px = self
            .to_shore_px
            .bilinear(at_px / self.to_shore_px.steps(), |distance| distance);
        let offshore = smoothstep(0.0, OFFSHORE_PX, offshore_px);
        if self.subject.style.theme == MapTheme::Atlas {
            let deepness = (smoothstep(0.0, DEEP_M, depth_m) + offshore) / 2.0;
            return SHALLOWS.unit().lerp(DEEPS.unit(), deepness.max(offshore));
        }

        let mut colour = DEEPS.unit().lerp(SHALLOWS.unit(), 0.25 + 0.6 * offshore);
        for (index, ripple_px) in RIPPLES_PX.into_iter().enumerate() {
            let fading = 1.0 - index as f32 / RIPPLES_PX.len() as f32;
            let line = smoothstep(0.9, 0.1, (offshore_px - ripple_px).abs());
            colour = colour.lerp(COAST.unit(), RIPPLE_OPACITY * fading * line);
        }
        colour
    }

    fn land(&self, at_px: Vec2, height_m: f32, slope: f32) -> Vec3 {
        let Subject { world, view, .. } = *self.subject;
        let at_m = view.to_metres(at_px);
        let fraction = at_m / world.config.size_m;

        let own = self.painter.colour(at_m, height_m, slope);
        let brightening = (TINT_BRIGHTNESS / own.max_element().max(f32::EPSILON)).max(1.0);
        let mut colour = (own * brightening).lerp(PAPER.unit(), PAPER_SHARE);
        if self.subject.shows(MapLayer::Woods) {
            let [_, forest] = world.parts.cover.channels(fraction);
            colour = colour.lerp(WOODS.unit(), WOODS_OPACITY * smoothstep(0.3, 0.5, forest));
        }
        if self.subject.shows(MapLayer::Relief) {
            let range_m = world.height_range_m;
            let low_m = range_m.low.max(world.sea_level_m());
            let share = (height_m - low_m) / (range_m.high - low_m).max(MIN_RELIEF_M);
            let is_high = smoothstep(HIGHLAND_SHARES[0], HIGHLAND_SHARES[1], share);
            let is_bare = smoothstep(SNOW_BRIGHTNESS[1], SNOW_BRIGHTNESS[0], own.min_element());
            colour = colour.lerp(HIGHLAND.unit(), HIGHLAND_OPACITY * is_high * is_bare);
        }

        if self.subject.shows(MapLayer::Overlay) && self.subject.town.is_none() {
            let cell = world.parts.communities.nearest(fraction);
            let inside_px = self
                .to_border_px
                .bilinear(at_px / self.to_border_px.steps(), |distance| distance);
            if let Some(owner) = world
                .config
                .communities
                .iter()
                .find(|owner| owner.id.cell() == cell)
            {
                let inland_px = self
                    .to_shore_px
                    .bilinear(at_px / self.to_shore_px.steps(), |distance| distance);
                let is_coastal = smoothstep(2.0, 0.0, inland_px - inside_px);
                let band_px = lerp(BAND_PX, COAST_BAND_PX, is_coastal);
                colour = colour.lerp(
                    owner.colour.unit().lerp(Vec3::ONE, BAND_PALENESS),
                    BAND_OPACITY * smoothstep(band_px + 0.6, band_px - 0.6, inside_px),
                );
            }
        }
        if self.subject.shows(MapLayer::Relief) {
            colour *= self.hill_shade(at_m);
        }
        colour
    }

    /// Returns a factor that is 1 on level ground, warm where it faces the sun and cool where not.
    fn hill_shade(&self, at_m: Vec2) -> Vec3 {
        let ground = &self.subject.world.parts.ground;
        let mut light = 0.0;
        for radius_px in SLOPE_RADII_PX {
            let radius_m = (radius_px * self.subject.view.metres_per_pixel)
                .max(ground.cell_m().min_element() / 2.0);
            let gradient = ground.gradient(at_m, radius_m);
            let normal = Vec3::new(-gradient.x, 1.0, -gradient.y).normalize();
            light += (normal.dot(TO_SUN) - TO_SUN.y) / SLOPE_RADII_PX.len() as f32;
        }
        let [from, to] = SHADE_STEP_LIGHTS;
        light -= SHADE_STEP * smoothstep(from, to, light);
        1.0 + light * if light > 0.0 { LIGHT } else { SHADE }
    }

    /// Stains a parchment, and browns its edges.
    fn aged(&self, mut colour: Vec3, at_px: Vec2) -> Vec3 {
        if self.subject.style.theme != MapTheme::Parchment {
            return colour;
        }
        let key = Key::new(self.subject.world.config.seed.into()).label("parchment");
        for (size_px, darkness) in STAINS {
            colour *= 1.0 + darkness * noise::fractal(key, at_px / size_px, 3);
        }
        let size_px = self.subject.view.size_px;
        let to_edges = at_px.min(size_px - at_px) / size_px.min_element();
        let browned = to_edges.map(|share| smoothstep(BROWNED_SHARE, -BROWNED_SHARE / 2.0, share));
        colour * (1.0 - BROWNING * browned.length())
    }
}
