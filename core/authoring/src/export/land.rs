//! Builds the ground and water meshes for one exported region: the world, a town or a tile.

use super::clip::clip_to_rectangle;
use super::palette::Palette;
use super::region::ExportRegion;
use glam::{Vec2, Vec3};
use worldloom_runtime::geometry::Mesh;
use worldloom_runtime::world::layout::flat;

/// A mesh, and the name of its node or object in a file.
pub struct NamedMesh {
    pub name: &'static str,
    pub mesh: Mesh,
}

/// Clips the `whole` ground to a region, and gives it UVs that run from 0 to 1 across the region.
pub fn ground(region: &ExportRegion<'_>, whole: &Mesh, palette: &Palette) -> Mesh {
    let [min, max] = region.bounds_m();
    let mut mesh = clip_to_rectangle(whole, [min, max], palette.ground());
    mesh.uvs = mesh
        .positions
        .iter()
        .map(|&position| {
            let fraction = (flat(position) - min) / (max - min);
            [fraction.x, 1.0 - fraction.y]
        })
        .collect();
    mesh
}

/// Builds two meshes: the sea, and a region's part of the rivers and lakes. Either may be empty.
pub fn water(region: &ExportRegion<'_>, whole_inland: &Mesh, palette: &Palette) -> [NamedMesh; 2] {
    let inland = clip_to_rectangle(whole_inland, region.bounds_m(), palette.water());
    [
        NamedMesh {
            name: "Sea",
            mesh: sea(region, palette.water()),
        },
        NamedMesh {
            name: "Rivers and lakes",
            mesh: inland,
        },
    ]
}

/// Builds one quad at sea level, or an empty mesh if all the land is above the sea.
fn sea(region: &ExportRegion<'_>, material: u16) -> Mesh {
    let sea_level_m = region.world.sea_level_m();
    let lowest_m = region.world.height_range_m.low;

    let mut mesh = Mesh::default();
    if lowest_m < sea_level_m {
        let [min, max] = region.bounds_m();
        for corner in [min, Vec2::new(min.x, max.y), max, Vec2::new(max.x, min.y)] {
            let position = Vec3::new(corner.x, sea_level_m, corner.y);
            mesh.push_vertex(position, Vec3::Y, corner, material);
        }
        mesh.indices = vec![0, 1, 2, 0, 2, 3];
    }
    mesh
}
