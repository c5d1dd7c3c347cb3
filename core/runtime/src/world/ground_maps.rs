//! The stable API for drawing the ground: its heights, and the pictures that a shader needs.

use super::{Ground, GroundPainter, World};
use crate::catalogue::MAX_BASE_LAYERS;
use crate::geometry::{Changes, Colour, Corners, unit_to_byte};
use crate::parallel;
use crate::weave::Texture;
use glam::Vec2;
use std::ops::Range;
use std::sync::Arc;

/// The ground's heights, on a grid whose outer samples lie on the world's edges.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Heights<'a> {
    /// The samples from west to east.
    pub width: usize,
    /// The samples from north to south.
    pub depth: usize,
    /// In metres, row by row from the north.
    pub samples: &'a [f32],
}

/// Part of the pictures that say what the ground is made of. Pixels go row by row from the north.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct GroundMaps {
    /// In sRGB.
    pub colours: Vec<[u8; 3]>,
    /// A picture for each four of [`World::ground_materials`], with their shares out of 255.
    pub weights: Vec<Vec<[u8; 4]>>,
}

/// What must be made again, of all that was made from another world's ground.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct GroundChanges {
    /// Whatever follows from [`World::heights`].
    pub heights: bool,
    /// Its [`GroundTree`](super::GroundTree).
    pub tree: bool,
    /// Its maps and its materials.
    pub maps: bool,
}

/// The ground, for a renderer.
impl World {
    /// Returns the heights that [`Self::ground_height_m`] lies between.
    pub fn heights(&self) -> Heights<'_> {
        let grid = &self.parts.ground.heights_m;
        Heights {
            width: grid.width(),
            depth: grid.depth(),
            samples: grid.cells(),
        }
    }

    /// Returns the heights of the lowest and the highest ground.
    pub fn height_range_m(&self) -> [f32; 2] {
        [self.height_range_m.low, self.height_range_m.high]
    }

    /// Returns the ground's unit normal at `[x, z]`. It changes smoothly from place to place.
    pub fn ground_normal(&self, place: [f32; 2]) -> [f32; 3] {
        self.parts.ground.normal_at(place.into()).into()
    }

    /// Returns whether the sea lies all along the world's edge, and so can be drawn out to the
    /// horizon.
    pub fn is_island(&self) -> bool {
        super::ground::is_island(self)
    }

    /// Returns the side of a square picture that is fine enough for the whole ground's colours.
    pub fn ground_map_side_px(&self) -> usize {
        GroundPainter::new(self).texture_side()
    }

    /// Paints some columns and rows of square pictures that are stretched over the whole world.
    pub fn ground_maps(
        &self,
        side_px: usize,
        columns: Range<usize>,
        rows: Range<usize>,
    ) -> GroundMaps {
        let painter = GroundPainter::new(self);
        let picture_count = self.ground_materials().len().div_ceil(4);
        let empty = || GroundMaps {
            colours: Vec::new(),
            weights: vec![Vec::new(); picture_count],
        };
        let painted_rows = parallel::map(&Vec::from_iter(rows), |&z| {
            let mut row = empty();
            for x in columns.clone() {
                let fraction = (Vec2::new(x as f32, z as f32) + 0.5) / side_px as f32;
                let surface = painter.surface_at(fraction * self.config.size_m);
                let mut bytes = [0; MAX_BASE_LAYERS];
                for (byte, share) in bytes.iter_mut().zip(surface.shares) {
                    *byte = unit_to_byte(share);
                }
                row.colours.push(Colour::from_unit(surface.colour.into()).0);
                for (picture, &four) in row.weights.iter_mut().zip(bytes.as_chunks().0) {
                    picture.push(four);
                }
            }
            row
        });

        let mut maps = empty();
        for row in painted_rows {
            maps.colours.extend(row.colours);
            for (picture, pixels) in maps.weights.iter_mut().zip(row.weights) {
                picture.extend(pixels);
            }
        }
        maps
    }

    /// Returns the designer's picture that repeats over all the ground, with how strongly it shows,
    /// from 0 to 1. Divided by its own mean, it multiplies the ground's colour.
    pub fn ground_detail(&self) -> Option<(Texture, f32)> {
        let pixels = self.parts.detail_texture.as_ref()?;
        let settings = self.config.detail_texture?;
        let texture = Texture {
            width: pixels.width(),
            height: pixels.depth(),
            pixels: pixels.cells().into(),
            span_m: settings.span_m,
        };
        Some((texture, settings.strength))
    }

    /// Compares the ground with that of a world that this one was made from, by an edit or an
    /// aspect. It is quick, and takes two worlds that were opened separately to differ.
    pub fn ground_changes(&self, earlier: &Self) -> GroundChanges {
        let heights = !Arc::ptr_eq(&self.parts.ground, &earlier.parts.ground);
        // The cover marks built-on ground, where the mesh keeps closer to the true heights.
        let tree = heights || !Arc::ptr_eq(&self.parts.cover, &earlier.parts.cover);
        GroundChanges {
            heights,
            tree,
            maps: tree || !same_colouring(self, earlier),
        }
    }

    /// Returns rectangles outside which the ground has the heights that it has in `earlier`. Each is
    /// its least and its greatest `[x, z]`.
    pub fn changed_heights(&self, earlier: &Self) -> Vec<[[f32; 2]; 2]> {
        as_arrays(height_changes(self, earlier).clusters_m())
    }

    /// Returns rectangles outside which [`Self::ground_maps`], the heights and the water's level are
    /// all as in `earlier`.
    pub fn changed_surface(&self, earlier: &Self) -> Vec<[[f32; 2]; 2]> {
        as_arrays(surface_changes(self, earlier).strips_m())
    }
}

fn as_arrays(rectangles: Vec<Corners>) -> Vec<[[f32; 2]; 2]> {
    Vec::from_iter(
        rectangles
            .into_iter()
            .map(|corners| corners.map(Vec2::into)),
    )
}

pub(super) fn height_changes(world: &World, earlier: &World) -> Changes {
    let size_m = world.config.size_m;
    if earlier.config.size_m != size_m {
        return Changes::everywhere(size_m);
    }
    let [before, after] = [earlier, world].map(|world| &world.parts.ground.heights_m);
    Changes::between(before, after, size_m)
}

pub(super) fn surface_changes(world: &World, earlier: &World) -> Changes {
    let mut changes = Ground::of(world).changes_since(&Ground::of(earlier));
    changes.add_differences(&earlier.lake_levels_m, &world.lake_levels_m);
    changes
}

/// Returns whether two worlds with the same heights and cover also colour their ground alike.
fn same_colouring(a: &World, b: &World) -> bool {
    a.config.colouring == b.config.colouring
        && a.config.ground_texture_strength == b.config.ground_texture_strength
        && a.config.detail_texture == b.config.detail_texture
        && same_or_both_absent(&a.parts.ground_texture, &b.parts.ground_texture)
        && same_or_both_absent(&a.parts.detail_texture, &b.parts.detail_texture)
        && a.ground_materials() == b.ground_materials()
        && a.config.catalogue == b.config.catalogue
        && a.parts.maps.colours_like(&b.parts.maps)
}

fn same_or_both_absent<T>(a: &Option<Arc<T>>, b: &Option<Arc<T>>) -> bool {
    a.as_ref().map(Arc::as_ptr) == b.as_ref().map(Arc::as_ptr)
}
