//! What the later steps need to know about the land: where one can build, and what nature offers there.

use super::terrain::Waters;
use crate::project::{Layer, MAP_SIDE, richness};
use glam::Vec2;
use std::sync::Arc;
use worldloom_runtime::geometry::{Grid, HeightField, Key, noise, smoothstep};
use worldloom_runtime::world::GroundPainter;

/// Ground less than this above the sea is too wet to build on.
pub const FREEBOARD_M: f32 = 1.5;

pub struct Land {
    pub field: Arc<HeightField>,
    pub sea_level_m: f32,
    pub waters: Arc<Waters>,
    pub key: Key,
    /// Wood, iron, stone.
    pub resources: Arc<Grid<[u8; 3]>>,
    /// Whether it was bent to meet the ground of frozen towns.
    pub has_grafts: bool,
    /// 1 for the usual amount of natural wood.
    pub wooded: f32,
    band_scale: (f32, f32),
}

impl Land {
    pub fn survey(
        field: Arc<HeightField>,
        waters: Arc<Waters>,
        terrain: &crate::project::Terrain,
        key: Key,
    ) -> Self {
        let sea_level_m = terrain.sea_level_m;
        let band_scale = GroundPainter::band_scale(field.heights_m.range(), sea_level_m);
        let mut land = Self {
            field,
            waters,
            sea_level_m,
            key,
            resources: Grid::filled(2, 2, [0; 3]).into(),
            has_grafts: false,
            wooded: terrain.woodland / 50.0,
            band_scale,
        };
        let keys = ["wood", "iron", "stone"].map(|resource| key.label(resource));
        let spacing_m = land.field.size_m / (MAP_SIDE - 1) as f32;
        let natural =
            |x, z| land.natural_resources(keys, Vec2::new(x as f32, z as f32) * spacing_m);
        land.resources = Grid::from_fn_parallel(MAP_SIDE, MAP_SIDE, natural).into();
        land
    }

    /// From 0 at the lowest land to 1 at the highest.
    pub fn altitude(&self, height_m: f32) -> f32 {
        (height_m - self.band_scale.0) / self.band_scale.1
    }

    pub fn is_under_water(&self, at_m: Vec2) -> bool {
        self.field.height_at(at_m) < self.sea_level_m || self.waters.distance_m(at_m) <= 0.0
    }

    /// The surface of the sea, or of a lake if there is one. Where the ground is higher, it is dry.
    pub fn water_level_m(&self, at_m: Vec2) -> f32 {
        self.waters.lake_level_m(at_m).max(self.sea_level_m)
    }

    /// Whether a place is in the sea or in a lake.
    pub fn is_in_still_water(&self, at_m: Vec2) -> bool {
        self.field.height_at(at_m) < self.water_level_m(at_m)
    }

    pub fn is_dry(&self, at_m: Vec2) -> bool {
        self.field.contains(at_m)
            && self.field.height_at(at_m) > self.sea_level_m + FREEBOARD_M
            && self.waters.is_clear_of(at_m)
    }

    /// How freely the ground may be cut and filled: shores and banks stay where they are.
    pub fn workability(&self, at_m: Vec2, height_m: f32) -> f32 {
        let cell_m = self.field.cell_m().x;
        smoothstep(0.0, 3.0, height_m - self.sea_level_m)
            * smoothstep(0.0, cell_m + 8.0, self.waters.distance_m(at_m) - cell_m)
    }

    /// Woods keep below the tree line, stone shows on steep and high ground, and iron lies in a few upland pockets.
    fn natural_resources(&self, [wood, iron, stone]: [Key; 3], at_m: Vec2) -> [u8; 3] {
        let height_m = self.field.height_at(at_m);
        if self.is_under_water(at_m) {
            return [0; 3];
        }
        let (altitude, slope) = (
            self.altitude(height_m),
            self.field.gradient(at_m, 20.0).length(),
        );
        let at = at_m / self.field.size_m.max_element().clamp(2000.0, 12_000.0);
        let oasis = smoothstep(1.0, 0.0, self.wooded)
            * smoothstep(130.0, 20.0, self.waters.distance_m(at_m));
        let favour = 0.3 * smoothstep(0.08, 0.3, slope) + 0.75 * (self.wooded - 1.08) + oasis;
        let woodland = smoothstep(-0.02, 0.3, noise::fractal(wood, at * 7.0, 4) + favour);
        let wood = woodland
            * smoothstep(0.55, 0.33, altitude)
            * smoothstep(1.0, 5.0, height_m - self.sea_level_m);
        let iron = smoothstep(0.3, 0.5, noise::fractal(iron, at * 9.0, 2))
            * smoothstep(0.02, 0.2, altitude);
        let bedrock = 0.5 * smoothstep(0.1, 0.36, noise::fractal(stone, at * 3.5, 2));
        let stone = bedrock
            .max(smoothstep(0.45, 0.9, slope))
            .max(smoothstep(0.35, 0.7, altitude));
        [wood, iron * 0.8, stone].map(|density| (density * 255.0) as u8)
    }

    pub fn painted_resources(&self, paint: &Layer<[u8; 3]>) -> Grid<[u8; 3]> {
        Grid::from_fn_parallel(MAP_SIDE, MAP_SIDE, |x, z| {
            richness(self.resources[(x, z)], paint.get(x, z))
        })
    }

    /// 1 on level, dry ground, falling to 0 where it is too steep for a street, wet, or off the map.
    pub fn flatness(&self, at_m: Vec2) -> f32 {
        if self.is_dry(at_m) {
            smoothstep(0.42, 0.04, self.field.gradient(at_m, 24.0).length())
        } else {
            0.0
        }
    }
}

/// The land, and where the designer forbade building on it.
#[derive(Clone, Copy)]
pub struct BuildableLand<'a> {
    pub land: &'a Land,
    pub zones: &'a Layer<[u8; 1]>,
}

impl BuildableLand<'_> {
    pub fn is_forbidden(&self, at_m: Vec2) -> bool {
        self.zones.nearest(at_m / self.land.field.size_m)[0] > 127
    }
}
