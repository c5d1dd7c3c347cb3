//! Keeps small results from one build to the next, until the land that they depend on changes.

use glam::Vec2;
use std::collections::HashMap;
use std::mem;
use worldloom_runtime::geometry::{Changes, Corners, Key};

/// Results, by a hash of all that they were made from besides the land.
pub struct LocalMemo<T> {
    earlier: HashMap<Key, T>,
    current: HashMap<Key, T>,
    /// Those of the land since the earlier run.
    changes: Option<Changes>,
}

impl<T> Default for LocalMemo<T> {
    fn default() -> Self {
        Self {
            earlier: HashMap::new(),
            current: HashMap::new(),
            changes: None,
        }
    }
}

impl<T: Clone> LocalMemo<T> {
    /// Forgets all that the last run did not ask for.
    pub fn begin_run(&mut self, changes: &Changes) {
        mem::swap(&mut self.earlier, &mut self.current);
        self.current.clear();
        self.changes = Some(changes.clone());
    }

    /// `bounds_m` must hold all the land that `make` reads.
    pub fn get(&mut self, key: Key, bounds_m: Corners, make: impl FnOnce() -> T) -> T {
        let is_untouched =
            (self.changes.as_ref()).is_some_and(|changes| !changes.touches(bounds_m));
        let result = match self.earlier.get(&key) {
            Some(known) if is_untouched => known.clone(),
            _ => make(),
        };
        self.current.insert(key, result.clone());
        result
    }
}

/// Adds some pairs of numbers to a hash.
pub fn hash_of(mut key: Key, pairs: &[Vec2]) -> Key {
    for pair in pairs {
        key = key.cell(pair.x.to_bits() as i32, pair.y.to_bits() as i32);
    }
    key
}
