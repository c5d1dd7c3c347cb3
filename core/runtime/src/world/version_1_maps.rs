//! The three pictures in which format 1 held a world's maps. They are read from a world of that
//! format, and still written beside `maps.bin` for the programs that use them.

use super::maps::{Maps, NATURAL_DENSITY, Plane, PlaneScale, uniform_plane};
use crate::catalogue::Catalogue;
use crate::geometry::Grid;
use glam::USizeVec2;

/// The first three resources, as RGB.
pub const RESOURCES_FILE: &str = "resources.png";
/// Trodden earth, forest floor, and the stains of the third and the second resource, as RGBA.
pub const COVER_FILE: &str = "ground.png";
/// The paint in the first five ground layers, as a stack of grey images.
pub const PAINT_FILE: &str = "paint.png";

/// A format 1 world has no climate, and is given a mild one.
const TEMPERATURE_C: f32 = 12.0;
const RAIN_MM: f32 = 800.0;
/// The most pixels a side that `resources.png` and each image of `paint.png` have.
const MAX_SIDE_PX: usize = 1024;

/// Converts the pictures to the maps of [`Catalogue::of_version_1`].
pub fn maps(
    catalogue: &Catalogue,
    resources: &Grid<[u8; 3]>,
    cover: &Grid<[u8; 4]>,
    paint: &Grid<[u8; 5]>,
) -> Maps {
    let [.., third_stain, second_stain] = split(cover);
    let mut paint = Vec::from(split(paint));
    paint.resize(catalogue.layers.len(), uniform_plane(0));
    Maps {
        resources: split(resources).into(),
        stains: vec![uniform_plane(0), second_stain, third_stain],
        paint,
        biomes: vec![uniform_plane(u8::MAX)],
        temperature: uniform_plane(PlaneScale::TEMPERATURE_C.encode(TEMPERATURE_C)),
        rain: uniform_plane(PlaneScale::RAIN_MM.encode(RAIN_MM)),
        planting: uniform_plane(NATURAL_DENSITY),
    }
}

fn split<const N: usize>(picture: &Grid<[u8; N]>) -> [Plane; N] {
    std::array::from_fn(|channel| picture.map(|pixel| pixel[channel]).into())
}

/// Makes a picture whose channels are the first planes of a list.
pub fn first_planes<const N: usize>(planes: &[Plane]) -> Grid<[u8; N]> {
    let sizes = planes.iter().take(N).map(|plane| plane.size());
    let size = sizes
        .fold(USizeVec2::splat(2), USizeVec2::max)
        .min(USizeVec2::splat(MAX_SIDE_PX));
    let shape = Grid::filled(size.x, size.y, ());
    Grid::from_fn(size.x, size.y, |x, z| {
        std::array::from_fn(|channel| sample(planes, channel, &shape, x, z))
    })
}

pub fn cover_picture(cover: &Grid<[u8; 2]>, stains: &[Plane]) -> Grid<[u8; 4]> {
    Grid::from_fn(cover.width(), cover.depth(), |x, z| {
        let [trodden, forest] = cover[(x, z)];
        [
            trodden,
            forest,
            sample(stains, 2, cover, x, z),
            sample(stains, 1, cover, x, z),
        ]
    })
}

/// Returns a plane's value at a sample of another grid, or 0 if there is no such plane.
fn sample<T: Copy>(planes: &[Plane], index: usize, grid: &Grid<T>, x: usize, z: usize) -> u8 {
    planes
        .get(index)
        .map_or(0, |plane| plane.nearest(grid.fraction_of(x, z)))
}
