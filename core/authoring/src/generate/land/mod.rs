//! The terrain with its water and resources, and the queries that town and road planning make of
//! it: whether ground is dry, flat or closed to building.

mod deposits;

pub use deposits::Occurrence;

use super::terrain::{DrawnWaters, Waters};
use crate::project::{Layer, Project};
use glam::Vec2;
use std::sync::{Arc, Weak};
use worldloom_runtime::geometry::{Changes, HeightField, Key, ValueRange, smoothstep};
use worldloom_runtime::world::{BandScale, Plane};

/// Ground less than this above the sea is too wet to build on.
pub const FREEBOARD_M: f32 = 1.5;
/// The value of the woodland setting that gives the default amount of wood.
const DEFAULT_WOODLAND: f32 = 50.0;

/// Earthworks may reshape the ground freely from this height above the sea.
const WORKABLE_HEIGHT_M: f32 = 3.0;
/// Earthworks may reshape it beyond this distance, plus two cells, from a river or lake.
const WORKABLE_BANK_M: f32 = 8.0;

/// Flatness is 1 up to the first of these slopes, and 0 from the second.
const LEVEL_SLOPE: f32 = 0.04;
const UNUSABLE_SLOPE: f32 = 0.42;
/// The radius over which the slope is measured for [`Land::flatness`].
const FLATNESS_RADIUS_M: f32 = 24.0;

/// The designer paints no-build zones into a layer. A cell above this value is closed to building.
const NO_BUILD_THRESHOLD: u8 = 127;

/// The sculpted terrain with its water and natural resources, before anything is built on it.
pub struct Land {
    pub field: HeightField,
    pub sea_level_m: f32,
    /// All the rivers and lakes, drawn or natural.
    pub waters: Waters,
    pub drawn_waters: Arc<DrawnWaters>,
    /// The random key made from the project's seed, from which all later randomness is derived.
    pub key: Key,
    /// The natural density of each resource, whatever the biomes and the designer's paint.
    pub resources: Vec<Plane>,
    /// Whether the terrain has had ground blended into it from frozen towns, whose plan and ground
    /// are stored in the project.
    pub has_frozen_ground: bool,
    /// How much wood grows, as a multiple of the default amount.
    pub woodland: f32,
    range_m: ValueRange,
    altitude_scale: BandScale,
    occurrences: Vec<Occurrence>,
    /// The land that the pipeline made before this one, and where it differs.
    predecessor: Weak<Self>,
    changes: Changes,
}

impl Land {
    pub(super) fn new(
        field: HeightField,
        waters: Waters,
        drawn_waters: Arc<DrawnWaters>,
        occurrences: &[Occurrence],
        project: &Project,
        earlier: Option<&Arc<Self>>,
    ) -> Self {
        let sea_level_m = project.terrain.sea_level_m;
        let range_m = match earlier {
            Some(earlier) => {
                (field.heights_m).range_since(&earlier.field.heights_m, earlier.range_m)
            }
            None => field.heights_m.range(),
        };
        let mut land = Self {
            occurrences: occurrences.to_vec(),
            predecessor: earlier.map(Arc::downgrade).unwrap_or_default(),
            changes: Changes::everywhere(field.size_m),
            field,
            sea_level_m,
            waters,
            drawn_waters,
            key: Key::new(project.seed.into()),
            resources: Vec::new(),
            has_frozen_ground: false,
            woodland: project.terrain.woodland / DEFAULT_WOODLAND,
            altitude_scale: BandScale::new(range_m, sea_level_m),
            range_m,
        };
        if let Some(earlier) = earlier {
            land.changes = land.differences_from(earlier);
        }
        for (index, occurrence) in occurrences.iter().enumerate() {
            let known = earlier.and_then(|earlier| earlier.resources.get(index));
            let density = occurrence.density(&land, known, &land.changes, |_| 1.0);
            land.resources.push(density);
        }
        land
    }

    /// Returns the places where any query of this land at one point may get another answer than it
    /// does from `earlier`.
    pub(super) fn changes_since(&self, earlier: &Self) -> Changes {
        if std::ptr::eq(self, earlier) {
            Changes::nowhere(self.field.size_m)
        } else if std::ptr::eq(self.predecessor.as_ptr(), earlier) {
            self.changes.clone()
        } else {
            self.differences_from(earlier)
        }
    }

    fn differences_from(&self, earlier: &Self) -> Changes {
        let has_same_rules = self.field.size_m == earlier.field.size_m
            && self.sea_level_m == earlier.sea_level_m
            && self.key == earlier.key
            && self.woodland == earlier.woodland
            && self.altitude_scale == earlier.altitude_scale
            && self.occurrences == earlier.occurrences;
        if !has_same_rules {
            return Changes::everywhere(self.field.size_m);
        }
        let mut changes = self.waters.changes_since(&earlier.waters);
        changes.add_differences(&earlier.field.heights_m, &self.field.heights_m);
        changes
    }

    /// Normalises a height: 0 at the lowest land, and 1 at the highest.
    pub fn altitude(&self, height_m: f32) -> f32 {
        self.altitude_scale.altitude(height_m)
    }

    /// Returns whether a position is in the sea, a lake or a river.
    pub fn is_under_water(&self, at_m: Vec2) -> bool {
        self.field.height_at(at_m) < self.sea_level_m || self.waters.distance_m(at_m) <= 0.0
    }

    /// Returns the level of the lake at a position, or else of the sea. The ground may be above it.
    pub fn water_level_m(&self, at_m: Vec2) -> f32 {
        self.waters.lake_level_m(at_m).max(self.sea_level_m)
    }

    /// Returns whether a position is in the sea or in a lake.
    pub fn is_in_still_water(&self, at_m: Vec2) -> bool {
        self.field.height_at(at_m) < self.water_level_m(at_m)
    }

    /// Returns whether a position is inside the world, and far enough from all water to build on.
    pub fn is_dry(&self, at_m: Vec2) -> bool {
        self.field.contains(at_m)
            && self.field.height_at(at_m) > self.sea_level_m + FREEBOARD_M
            && self.waters.is_clear_of(at_m)
    }

    /// Returns how freely earthworks may reshape the ground, from 0 on shores and banks to 1.
    pub fn workability(&self, at_m: Vec2, height_m: f32) -> f32 {
        let cell_m = self.field.cell_m().x;
        let from_bank_m = self.waters.distance_m(at_m) - cell_m;
        smoothstep(0.0, WORKABLE_HEIGHT_M, height_m - self.sea_level_m)
            * smoothstep(0.0, cell_m + WORKABLE_BANK_M, from_bank_m)
    }

    /// Returns 1 on level, dry ground, falling to 0 where it is too steep for a street. Wet ground
    /// and positions off the map give 0.
    pub fn flatness(&self, at_m: Vec2) -> f32 {
        if !self.is_dry(at_m) {
            return 0.0;
        }
        let slope = self.field.gradient(at_m, FLATNESS_RADIUS_M).length();
        smoothstep(UNUSABLE_SLOPE, LEVEL_SLOPE, slope)
    }
}

/// The land, and the zones where the designer forbade building on it.
#[derive(Clone, Copy)]
pub struct BuildableLand<'a> {
    pub land: &'a Land,
    pub zones: &'a Layer<u8>,
}

impl<'a> BuildableLand<'a> {
    pub fn new(land: &'a Land, project: &'a Project) -> Self {
        Self {
            land,
            zones: &project.zones,
        }
    }

    /// Returns where any query at one point may get another answer than from an earlier land.
    pub(super) fn changes_since(&self, land: &Land, zones: &Layer<u8>) -> Changes {
        let mut changes = self.land.changes_since(land);
        changes.add(&self.zones.changes_since(zones, self.land.field.size_m));
        changes
    }

    pub fn is_forbidden(&self, at_m: Vec2) -> bool {
        self.zones.nearest(at_m / self.land.field.size_m) > NO_BUILD_THRESHOLD
    }
}
