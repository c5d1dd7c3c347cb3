//! Caches the meshes of recent scenes, so that they need not be generated again when the camera
//! returns.

use super::meshes::PlacedMesh;
use std::cmp::Reverse;
use std::collections::HashMap;
use worldloom_runtime::geometry::Key;

/// The most memory that is kept for meshes which the latest scene does not use.
const MAX_UNUSED_BYTES: usize = 128 << 20;

/// Meshes by their keys. The least recently used are evicted first.
#[derive(Default)]
pub struct MeshCache {
    entries: HashMap<Key, CachedMesh>,
    /// The number of scenes that have been stored.
    scene_count: usize,
}

struct CachedMesh {
    placed: PlacedMesh,
    /// The cache's `scene_count` when the mesh was last used.
    last_used: usize,
}

impl MeshCache {
    pub fn get(&self, key: Key) -> Option<&PlacedMesh> {
        self.entries.get(&key).map(|entry| &entry.placed)
    }

    /// Keeps all of the latest scene's meshes, and as many older ones as there is room for.
    pub fn store_scene(&mut self, meshes: &[PlacedMesh]) {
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
    fn keys_to_evict(&self) -> Vec<Key> {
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
