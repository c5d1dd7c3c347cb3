//! The ground's colours.

use super::{GroundMaterial, World};
use crate::geometry::{Colour, Key, noise, smoothstep};
use glam::{Vec2, Vec3};

const CLIFF: Colour = Colour::hex(0x77787a);
const OUTCROP: Colour = Colour::hex(0x9a968c);
const RUST: Colour = Colour::hex(0x96573a);
const TRODDEN: Colour = Colour::hex(0x9c8f68);
const DRY_GRASS: Colour = Colour::hex(0xb0ab62);
const LUSH: Vec3 = Vec3::new(0.72, 0.9, 0.74);

/// What the ground is like at one place.
#[derive(Clone, Copy)]
pub struct GroundSurface {
    /// In sRGB from 0 to 1.
    pub colour: Vec3,
    /// Of each [`GroundMaterial`]. They add up to 1.
    pub shares: [f32; 5],
}

impl GroundSurface {
    #[inline(always)]
    fn of(material: GroundMaterial, colour: Vec3) -> Self {
        Self {
            colour,
            shares: GroundMaterial::ALL.map(|other| f32::from(other == material)),
        }
    }

    #[inline(always)]
    fn under(self, other: Self, cover: f32) -> Self {
        let shares = std::array::from_fn(|index| {
            self.shares[index] * (1.0 - cover) + other.shares[index] * cover
        });
        Self {
            colour: self.colour.lerp(other.colour, cover),
            shares,
        }
    }
}

/// Colours the ground by height band, slope, wetness and cover, with broken edges; then by the designer's texture and
/// their paint.
pub struct GroundPainter<'a> {
    world: &'a World,
    lowest_land_m: f32,
    relief_m: f32,
    cliff_slope: f32,
    /// Of the bands.
    colours: [Vec3; 5],
    cliff: Vec3,
    is_painted: bool,
    outcrop: Vec3,
    key: Key,
}

impl<'a> GroundPainter<'a> {
    /// Land with less relief than this is all lowland, however its heights compare with each other.
    const LEAST_RELIEF_M: f32 = 250.0;

    pub fn new(world: &'a World) -> Self {
        let (config, key) = (
            &world.config,
            Key::new(world.config.seed.into()).label("ground colour"),
        );
        let (lowest_land_m, relief_m) = Self::band_scale(world.height_range_m, config.sea_level_m);
        let colours = config.colouring.bands.map(|band| band.colour.unit());
        Self {
            colours,
            is_painted: world.parts.paint.cells() != [[0; 5]; 4],
            cliff: CLIFF.unit().lerp(colours[3] * 0.85, 0.6),
            outcrop: OUTCROP.unit().lerp(colours[3], 0.6),
            world,
            lowest_land_m,
            relief_m,
            cliff_slope: libm::tanf(config.colouring.cliff_degrees.to_radians()),
            key,
        }
    }

    /// The height at which the bands start, and the height that they span.
    pub fn band_scale((low, high): (f32, f32), sea_level_m: f32) -> (f32, f32) {
        let lowest_land_m = low.max(sea_level_m);
        (
            lowest_land_m,
            (high - lowest_land_m).max(Self::LEAST_RELIEF_M),
        )
    }

    /// In sRGB from 0 to 1, given the height and the slope (rise over run) there.
    #[inline]
    pub fn colour(&self, at_m: Vec2, height_m: f32, slope: f32) -> Vec3 {
        self.surface(at_m, height_m, slope).colour
    }

    #[inline]
    pub fn surface_at(&self, at_m: Vec2) -> GroundSurface {
        let field = &self.world.parts.ground;
        self.surface(
            at_m,
            field.height_at(at_m),
            field.gradient(at_m, field.cell_m().min_element()).length(),
        )
    }

    // Inlined, so that a caller who wants only the colour does not pay for the shares.
    #[inline(always)]
    fn surface(&self, at_m: Vec2, height_m: f32, slope: f32) -> GroundSurface {
        let (config, parts) = (&self.world.config, &self.world.parts);
        let (fraction, fine) = (
            at_m / config.size_m,
            noise::fractal(self.key, at_m / 47.0, 2),
        );
        let mut surface = self.natural_surface(at_m, height_m, slope, fine);
        if let Some((strength, texture)) = config.ground_texture.zip(parts.ground_texture.as_ref())
        {
            let [r, g, b, alpha] = texture.channels(fraction);
            surface.colour = surface.colour.lerp(Vec3::new(r, g, b), alpha * strength);
        }
        if !self.is_painted {
            return surface;
        }
        let weights = parts.paint.channels(fraction);
        let painted: f32 = weights.iter().sum();
        if painted == 0.0 {
            return surface;
        }
        let colours =
            GroundMaterial::ALL.map(|material| config.colouring.colour_of(material).unit());
        let mix = colours
            .into_iter()
            .zip(weights)
            .map(|(colour, weight)| colour * weight)
            .sum::<Vec3>()
            / painted;
        let ragged = painted + 2.0 * fine * painted * (1.0 - painted);
        let paint = GroundSurface {
            colour: mix * (1.0 + 0.07 * fine),
            shares: weights.map(|weight| weight / painted),
        };
        surface.under(paint, ragged.clamp(0.0, 1.0))
    }

    #[inline(always)]
    fn natural_surface(&self, at_m: Vec2, height_m: f32, slope: f32, fine: f32) -> GroundSurface {
        use GroundMaterial::{Earth, Grass, Rock, Sand, Snow};
        let (config, parts, of) = (&self.world.config, &self.world.parts, GroundSurface::of);
        let (bands, fraction) = (&config.colouring.bands, at_m / config.size_m);
        if height_m < config.sea_level_m {
            return of(Sand, self.colours[0]);
        }
        let broad = noise::gradient(self.key, at_m / 260.0);
        let wet = (parts.wetness.channels(fraction)[0] - 0.4) * config.colouring.wetness / 50.0;
        let altitude =
            (height_m - self.lowest_land_m) / self.relief_m * (1.0 + 0.22 * broad + 0.16 * fine);
        let above_sea =
            (height_m - config.sea_level_m) / self.relief_m * (1.0 + 0.9 * broad + 0.6 * fine);
        let share = |band: usize, level: f32, blur: f32| {
            smoothstep(
                bands[band].from * (1.0 - blur) - 1e-4,
                bands[band].from * (1.0 + blur),
                level,
            )
        };
        let [trodden, forest, rock, rust] = parts.cover.channels(fraction);
        let patchy = |weight: f32| smoothstep(0.25, 0.85, weight * (1.0 + 0.9 * fine));

        let mut green = self.colours[1].lerp(self.colours[2], share(2, altitude, 0.6));
        green = green.lerp(
            DRY_GRASS.unit(),
            (0.1 + 0.4 * broad + 0.2 * fine - 0.6 * wet).clamp(0.0, 0.7),
        );
        green = green.lerp(green * LUSH, wet.clamp(0.0, 1.0));
        green = green.lerp(self.colours[2] * Vec3::new(0.7, 0.76, 0.68), forest * 0.85);
        let steepness = (slope + 0.15 * fine) / self.cliff_slope;
        let layer = Vec2::new(height_m / self.relief_m * 22.0 + fine, broad * 3.0);
        let strata = if steepness > 0.75 {
            noise::gradient(self.key, layer)
        } else {
            0.0
        };
        let cliff = self.cliff * (1.0 + 0.25 * fine + 0.25 * strata - 0.3 * wet);
        let mut surface = of(Sand, self.colours[0])
            // A beach does not run up a river's banks.
            .under(
                of(Grass, green),
                share(1, above_sea * (1.0 + 6.0 * (wet - 0.3).max(0.0)), 0.35),
            )
            // Green climbs higher in the gullies, and snow lies lower in them.
            .under(
                of(Rock, self.colours[3]),
                share(3, altitude * (1.0 - 0.35 * wet), 0.22),
            )
            .under(of(Rock, self.outcrop), patchy(rock) * 0.6)
            .under(of(Earth, RUST.unit()), patchy(rust) * 0.7)
            .under(of(Rock, cliff), smoothstep(0.75, 1.25, steepness))
            .under(
                of(Earth, TRODDEN.unit()),
                (patchy(trodden) * 0.85).max(smoothstep(0.7, 1.0, trodden)),
            );
        surface.colour *= 1.0 + 0.07 * fine;
        let snow = share(4, altitude * (1.0 + 0.25 * wet), 0.05)
            * smoothstep(2.2, 1.3, steepness - 0.5 * wet);
        surface.under(of(Snow, self.colours[4]), snow)
    }

    /// The side of [`Self::texture`].
    pub fn texture_side(&self) -> usize {
        let parts = &self.world.parts;
        let brought = parts
            .ground_texture
            .as_ref()
            .map_or(0, |texture| texture.size().max_element());
        parts
            .ground
            .heights_m
            .size()
            .max_element()
            .clamp(1024, 2048)
            .max(brought)
    }

    /// A pixel of a texture over the whole world, with its centre where a GPU expects it.
    #[inline]
    pub fn texel(&self, side: usize, x: usize, z: usize) -> [u8; 3] {
        let field = &self.world.parts.ground;
        let at_m = (Vec2::new(x as f32, z as f32) + 0.5) / side as f32 * field.size_m;
        let slope = field.gradient(at_m, field.cell_m().min_element()).length();
        Colour::from_unit(self.colour(at_m, field.height_at(at_m), slope)).0
    }

    #[cfg(feature = "parallel")]
    pub fn texture(&self) -> crate::geometry::Grid<[u8; 3]> {
        let side = self.texture_side();
        crate::geometry::Grid::from_fn_parallel(side, side, |x, z| self.texel(side, x, z))
    }
}
