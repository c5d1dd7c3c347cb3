//! Caches the meshes of recent scenes, so that they need not be generated again when the camera
//! returns.

use super::cell::Cell;
use crate::geometry::Key;
use std::cmp::Reverse;
use std::collections::HashMap;

/// The most memory that is kept for meshes which the latest scene does not use.
const MAX_UNUSED_BYTES: usize = 128 << 20;

/// Meshes by their keys. The least recently used are evicted first.
#[derive(Clone, Default)]
pub struct MeshCache {
    entries: HashMap<u64, CachedMesh>,
    /// The number of scenes that have been stored.
    scene_count: usize,
}

#[derive(Clone)]
struct CachedMesh {
    placed: Cell,
    /// The cache's `scene_count` when the mesh was last used.
    last_used: usize,
}

impl MeshCache {
    pub fn get(&self, key: Key) -> Option<&Cell> {
        self.entries.get(&key.0).map(|entry| &entry.placed)
    }

    /// Returns the meshes of the latest scene.
    pub fn latest(&self) -> impl Iterator<Item = &Cell> {
        let entries = self.entries.values();
        let latest = entries.filter(|entry| entry.last_used == self.scene_count);
        latest.map(|entry| &entry.placed)
    }

    /// Keeps all of the latest scene's meshes, and as many older ones as there is room for.
    pub fn store_scene(&mut self, meshes: &[Cell]) {
        self.scene_count += 1;
        for placed in meshes {
            let entry = CachedMesh {
                placed: placed.clone(),
                last_used: self.scene_count,
            };
            self.entries.insert(placed.key, entry);
        }

        for key in self.keys_to_evict() {
            self.entries.remove(&key);
        }
    }

    /// Returns the oldest unused meshes: those beyond `MAX_UNUSED_BYTES`, counting from the newest.
    fn keys_to_evict(&self) -> Vec<u64> {
        let is_unused = |entry: &&CachedMesh| entry.last_used != self.scene_count;
        let mut unused: Vec<&CachedMesh> = self.entries.values().filter(is_unused).collect();
        unused.sort_unstable_by_key(|entry| Reverse(entry.last_used));

        let mut keys = Vec::new();
        let mut bytes = 0;
        for entry in unused {
            bytes += entry.placed.mesh.byte_count();
            if bytes > MAX_UNUSED_BYTES {
                keys.push(entry.placed.key);
            }
        }
        keys
    }
}
