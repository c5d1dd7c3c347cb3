//! Keeps the surface of each road until the road, or the ground under it, changes.

use super::streets::draped;
use crate::project::Roadway;
use glam::Vec3;
use std::collections::HashMap;
use std::mem;
use std::sync::Arc;
use worldloom_runtime::geometry::{Changes, HeightField, Key, bounds_of};

/// The surfaces of the last run, by a hash of what was draped.
#[derive(Default)]
pub struct Drapes(HashMap<Key, Arc<[Vec3]>>);

/// Drapes the roads of one run.
pub struct Draper<'a> {
    ground: &'a HeightField,
    /// Those of the ground since the last run.
    changes: &'a Changes,
    earlier: Drapes,
    kept: &'a mut Drapes,
}

impl<'a> Draper<'a> {
    pub fn new(ground: &'a HeightField, changes: &'a Changes, kept: &'a mut Drapes) -> Self {
        Self {
            ground,
            changes,
            earlier: mem::take(kept),
            kept,
        }
    }

    pub fn surface(&mut self, way: &Roadway, lift_m: f32) -> Arc<[Vec3]> {
        let with_pair = |key: Key, a: f32, b: f32| key.cell(a.to_bits() as i32, b.to_bits() as i32);
        let mut key = with_pair(Key::default(), way.width_m, lift_m);
        for point in &way.points {
            key = with_pair(key, point.x, point.y);
        }
        let is_touched = (self.changes).touches(bounds_of(way.points.iter().copied(), way.width_m));

        let surface = match self.earlier.0.get(&key) {
            Some(known) if !is_touched => known.clone(),
            _ => draped(self.ground, way, lift_m).into(),
        };
        self.kept.0.insert(key, surface.clone());
        surface
    }
}
