//! Answers the editor's questions about a scene: what a ray meets, and what the meshes take.

use super::lod::WipeSide;
use super::scene::{PlacedMesh, Scene};
use glam::Vec3;
use worldloom_runtime::geometry::{Bounds, RayHit};
use worldloom_runtime::stream::InstanceLod;

/// Where a ray meets an instance.
#[derive(Debug, Clone, Copy)]
pub struct InstanceHit {
    /// In the scene's planted world.
    pub instance: InstanceLod,
    /// In world metres.
    pub point: Vec3,
}

impl Scene {
    /// Returns the first instance that a ray meets. `side` matters only in a split screen.
    pub fn first_hit(&self, from: Vec3, direction: Vec3, side: WipeSide) -> Option<InstanceHit> {
        let mut nearest: Option<(&PlacedMesh, RayHit)> = None;
        for placed in &self.meshes {
            if placed.is_drawn_on(side)
                && ray_meets(placed.bounds, from, direction)
                && let Some(hit) = placed.mesh.cast_ray(from - placed.origin, direction)
                && nearest.is_none_or(|(_, earlier)| hit.distance < earlier.distance)
            {
                nearest = Some((placed, hit));
            }
        }
        let (placed, hit) = nearest?;

        let mut spans = placed.spans.iter();
        let span = spans.find(|span| hit.vertex < span.vertex_end as usize)?;
        Some(InstanceHit {
            instance: span.lod,
            point: from + direction * hit.distance,
        })
    }

    /// Returns the size of the meshes in bytes.
    pub fn mesh_bytes(&self) -> usize {
        self.meshes
            .iter()
            .map(|placed| placed.mesh.byte_count())
            .sum()
    }
}

/// Returns whether a ray hits a box, by the slab test.
fn ray_meets(bounds: Bounds, from: Vec3, direction: Vec3) -> bool {
    let to_min = (bounds.min - from) / direction;
    let to_max = (bounds.max - from) / direction;
    let enters_at = to_min.min(to_max).max_element().max(0.0);
    let leaves_at = to_min.max(to_max).min_element();
    enters_at <= leaves_at
}
