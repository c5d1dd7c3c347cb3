//! The ground, ready to draw: its mesh, its colours, the light that falls on it, and the cut faces at its edge.

use super::SUN;
use super::gpu_scene::GLOWS;
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::sync::Arc;
use worldloom_core::geometry::{Grid, HeightField, smoothstep};
use worldloom_core::world::GroundPainter;
use worldloom_core::{Mesh, World};

/// The colours that the materials of `Landscape::sides` stand for: soil and water. They need no lighting.
pub const SIDE_COLOURS: [[u8; 4]; 2] = [[66, 55, 46, GLOWS], [30, 72, 92, GLOWS]];

pub struct Landscape {
    world: Arc<World>,
    level: u8,
    pub is_island: bool,
    pub mesh: Arc<Mesh>,
    pub sides: Mesh,
    /// At each level.
    pub triangles: Vec<usize>,
    pub colours: Grid<[u8; 3]>,
    /// The normal's X and Z, the share of sunlight, and the share of skylight. Shading from this, and not from
    /// the mesh,
    /// keeps the light the same at every level.
    pub light: Arc<Grid<[u8; 4]>>,
}

impl Landscape {
    /// Keeps as much of `earlier` as still holds.
    pub fn of(world: &Arc<World>, level: u8, earlier: Option<Arc<Self>>) -> Arc<Self> {
        let (parts, config) = (&world.parts, &world.config);
        let same_shape = earlier.filter(|earlier| {
            let was = &earlier.world;
            Arc::ptr_eq(&was.parts.ground, &parts.ground)
                && earlier.level == level
                && was.level_count() == world.level_count()
        });
        let (mesh, triangles, light) = match same_shape {
            Some(earlier)
                if Arc::ptr_eq(&earlier.world.parts.cover, &parts.cover)
                    && earlier.world.config.bands == config.bands =>
            {
                return earlier;
            }
            Some(earlier) => (earlier.mesh.clone(), earlier.triangles.clone(), earlier.light.clone()),
            None => {
                let levels = (0..world.level_count()).chain([level]);
                let (mut meshes, light) =
                    rayon::join(|| world.ground_meshes(levels).collect::<Vec<_>>(), || bake_light(&parts.ground));
                (
                    meshes.pop().unwrap_or_default().into(),
                    meshes.iter().map(Mesh::triangle_count).collect(),
                    light.into(),
                )
            }
        };
        let is_island = world.is_island();
        let sides = if is_island { Mesh::default() } else { cut_faces(world, &mesh) };
        Arc::new(Self {
            world: world.clone(),
            level,
            is_island,
            mesh,
            sides,
            triangles,
            colours: GroundPainter::new(world).texture(),
            light,
        })
    }
}

fn bake_light(field: &HeightField) -> Grid<[u8; 4]> {
    let (heights_m, cell_m) = (&field.heights_m, field.cell_m());
    // The sun is in the west, so each column inherits the top of the shadow from the one before it.
    let (drift, drop_m) = (SUN.z / -SUN.x * cell_m.x / cell_m.y, SUN.y / -SUN.x * cell_m.x);
    let mut shadow_top_m = heights_m.clone();
    let mut depth_in_shadow_m = heights_m.map(|_| 0.0);
    for x in 1..heights_m.width() {
        for z in 0..heights_m.depth() {
            let sunward = Vec2::new((x - 1) as f32, z as f32 + drift) / heights_m.steps();
            let cast_m = shadow_top_m.bilinear(sunward, |height_m| height_m) - drop_m;
            shadow_top_m[(x, z)] = cast_m.max(heights_m[(x, z)]);
            depth_in_shadow_m[(x, z)] = cast_m - heights_m[(x, z)];
        }
    }
    let reach_m = field.size_m.max_element() / 80.0;
    let surroundings_m = heights_m.blurred((reach_m / cell_m.x) as usize + 1);
    Grid::from_fn_parallel(heights_m.width(), heights_m.depth(), |x, z| {
        let normal = field.sample_normal(x, z) * 0.5 + 0.5;
        let sun = smoothstep(drop_m * 1.5, -drop_m * 0.3, depth_in_shadow_m[(x, z)]);
        let sky = 1.0 - 0.4 * smoothstep(0.0, reach_m * 0.25, surroundings_m[(x, z)] - heights_m[(x, z)]);
        [normal.x, normal.z, sun, sky].map(|share| (share * 255.0 + 0.5) as u8)
    })
}

/// Walls of soil and water under the mesh's outer edges, so that the world ends as a clean block.
fn cut_faces(world: &World, ground: &Mesh) -> Mesh {
    let (size_m, sea_m) = (world.config.size_m, world.sea_level_m());
    let bottom_m = world.parts.ground.heights_m.range().0 - size_m.max_element() / 45.0;
    let mut sides = Mesh::default();
    for (from, to) in ground.triangles().flat_map(|[a, b, c]| [(a, b), (b, c), (c, a)]) {
        let middle = (from + to).xz() / 2.0;
        if middle.min(size_m - middle).min_element() > size_m.max_element() * 1e-6 {
            continue;
        }
        let outward = (to - from).cross(Vec3::Y).normalize_or_zero();
        let soil = [from.with_y(bottom_m), to.with_y(bottom_m), to, from];
        let water = [from, to, to.with_y(to.y.max(sea_m)), from.with_y(from.y.max(sea_m))];
        for (material, corners) in [(0, soil), (1, water)] {
            let vertices = corners.map(|corner| sides.push_vertex(corner, outward, Vec2::ZERO, material));
            sides.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| vertices[corner]));
        }
    }
    sides
}
