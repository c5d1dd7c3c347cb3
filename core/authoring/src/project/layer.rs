//! A layer: a grid of values that the designer paints over the whole world, stored in copy-on-write
//! tiles so that undo is cheap.

use glam::{USizeVec2, Vec2};
use std::sync::Arc;
use worldloom_runtime::geometry::{Changes, Grid, Region, lerp};

/// The number of samples along each side of the generated maps of territory and resources, and the
/// fewest that a painted layer has.
pub const MAP_RESOLUTION: usize = 512;

const TILE_SIDE: usize = 64;
const TILE_CELLS: usize = TILE_SIDE * TILE_SIDE;

type Tile<T> = [T; TILE_CELLS];

/// A grid of painted values, in tiles that clones share until one of them changes a tile.
#[derive(Debug, Clone)]
pub struct Layer<T: Eq> {
    size: USizeVec2,
    /// In row-major order, as are the cells of each tile.
    tiles: Vec<Arc<Tile<T>>>,
}

/// A blank layer is not saved, so two layers of one value are equal whatever their sizes.
impl<T: Copy + Eq> PartialEq for Layer<T> {
    fn eq(&self, other: &Self) -> bool {
        if self.size == other.size {
            self.difference(other).is_none()
        } else {
            self.is_uniform() && other.is_all(self.get(0, 0))
        }
    }
}

/// Where a sample is stored.
struct TileAddress {
    tile: usize,
    cell: usize,
}

impl<T: Copy + Eq> Layer<T> {
    /// Creates a layer at [`MAP_RESOLUTION`], with one value everywhere.
    pub fn filled(value: T) -> Self {
        Self::sized(USizeVec2::splat(MAP_RESOLUTION), value)
    }

    /// Creates a layer of any size, with one value everywhere.
    pub fn sized(size: USizeVec2, value: T) -> Self {
        let tile_count = size.x.div_ceil(TILE_SIDE) * size.y.div_ceil(TILE_SIDE);
        let blank = Arc::new([value; TILE_CELLS]);
        Self {
            size,
            tiles: vec![blank; tile_count],
        }
    }

    /// Fills the layer from a grid. A grid of another size is resampled by nearest neighbour.
    #[must_use]
    pub fn with_grid(mut self, grid: &Grid<T>) -> Self {
        let steps = self.steps();
        self.edit(Region::whole(self.size), |x, z, _| {
            grid.nearest(Vec2::new(x as f32, z as f32) / steps)
        });
        self
    }

    /// Creates a layer with a grid's size and values. Its tiles that are all `blank` are shared.
    pub fn of_grid(grid: &Grid<T>, blank: T) -> Self {
        let mut layer = Self::sized(grid.size(), blank);
        layer.edit(Region::whole(grid.size()), |x, z, _| grid[(x, z)]);
        layer
    }

    /// Returns the size that the layer should have for a stroke, in a world whose layers should
    /// have `wanted` samples. Paint never gets coarser, and is resampled only for a real gain,
    /// since that moves every edge in it a little.
    pub fn size_to_paint(&self, wanted: USizeVec2) -> USizeVec2 {
        if self.is_uniform() {
            wanted
        } else if (2 * wanted).cmpge(3 * self.size).any() {
            wanted.max(self.size)
        } else {
            self.size
        }
    }

    /// Returns a copy of another size, by nearest neighbour, for values that cannot be mixed.
    #[must_use]
    pub fn resized(&self, size: USizeVec2) -> Self {
        self.rebuilt(size, |fraction| self.nearest(fraction))
    }

    fn rebuilt(&self, size: USizeVec2, value_at: impl Fn(Vec2) -> T) -> Self {
        if size == self.size {
            return self.clone();
        }
        let mut rebuilt = Self::sized(size, self.get(0, 0));
        if !self.is_uniform() {
            let steps = rebuilt.steps();
            rebuilt.edit(Region::whole(size), |x, z, _| {
                value_at(Vec2::new(x as f32, z as f32) / steps)
            });
        }
        rebuilt
    }

    fn is_uniform(&self) -> bool {
        self.is_all(self.get(0, 0))
    }

    pub fn to_grid(&self) -> Grid<T> {
        Grid::from_fn(self.size.x, self.size.y, |x, z| self.get(x, z))
    }

    /// Returns the number of samples along each side.
    pub fn size(&self) -> USizeVec2 {
        self.size
    }

    /// Returns the number of gaps between samples along each side.
    pub fn steps(&self) -> Vec2 {
        (self.size - 1).as_vec2()
    }

    #[inline]
    pub fn get(&self, x: usize, z: usize) -> T {
        let TileAddress { tile, cell } = self.address(x, z);
        self.tiles[tile][cell]
    }

    /// Returns the sample nearest to a position, given as 0 to 1 from the north-west corner.
    #[inline]
    pub fn nearest(&self, fraction: Vec2) -> T {
        let rounded = (fraction * self.steps() + 0.5).as_usizevec2();
        let sample = rounded.min(self.size - 1);
        self.get(sample.x, sample.y)
    }

    /// Sets each sample of the region to `change(x, z, old_value)`. A tile whose values stay the
    /// same is still shared afterwards.
    pub fn edit(&mut self, region: Region, mut change: impl FnMut(usize, usize, T) -> T) {
        for z in region.first.y..region.end.y {
            let mut x = region.first.x;
            while x < region.end.x {
                // Work on the run of this row that lies in one tile.
                let run_length = (TILE_SIDE - x % TILE_SIDE).min(region.end.x - x);
                let TileAddress { tile, cell } = self.address(x, z);
                let tile = &mut self.tiles[tile];
                let cells = cell..cell + run_length;

                let mut run = [tile[cell]; TILE_SIDE];
                for (offset, value) in run[..run_length].iter_mut().enumerate() {
                    *value = change(x + offset, z, tile[cell + offset]);
                }
                if tile[cells.clone()] != run[..run_length] {
                    Arc::make_mut(tile)[cells].copy_from_slice(&run[..run_length]);
                }
                x += run_length;
            }
        }
    }

    /// Returns whether every sample has this value.
    pub fn is_all(&self, value: T) -> bool {
        // A run of shared tiles needs to be searched only once.
        let mut runs = self.tiles.chunk_by(Arc::ptr_eq);
        let mut tile = 0;
        runs.all(|run| {
            // A lone tile on the edge may reach past it, and keeps an older value there.
            let is_all = (0..TILE_CELLS).all(|cell| {
                run[0][cell] == value
                    || (run.len() == 1
                        && self
                            .sample_at(TileAddress { tile, cell })
                            .first
                            .cmpge(self.size)
                            .any())
            });
            tile += run.len();
            is_all
        })
    }

    /// Returns the smallest region that holds every sample in which two layers of one size differ.
    pub fn difference(&self, other: &Self) -> Option<Region> {
        let mut changed: Option<Region> = None;
        for (tile, (cells, other_cells)) in self.tiles.iter().zip(&other.tiles).enumerate() {
            if Arc::ptr_eq(cells, other_cells) {
                continue;
            }
            for cell in (0..TILE_CELLS).filter(|&cell| cells[cell] != other_cells[cell]) {
                let sample = self.sample_at(TileAddress { tile, cell });
                if sample.first.cmplt(self.size).all() {
                    changed = Some(changed.map_or(sample, |region| region.union(sample)));
                }
            }
        }
        changed
    }

    /// Returns the tiles in which two layers of one size differ.
    pub fn differing_tiles(&self, other: &Self) -> Vec<Region> {
        let mut regions = Vec::new();
        for (tile, (cells, other_cells)) in self.tiles.iter().zip(&other.tiles).enumerate() {
            if !Arc::ptr_eq(cells, other_cells) && **cells != **other_cells {
                let first = self.sample_at(TileAddress { tile, cell: 0 }).first;
                let end = (first + TILE_SIDE).min(self.size);
                regions.push(Region { first, end });
            }
        }
        regions
    }

    /// Returns where another version of this layer, over a world of `size_m`, has other values.
    pub fn changes_since(&self, earlier: &Self, size_m: Vec2) -> Changes {
        if self.size != earlier.size && earlier.is_uniform() {
            return self.changes_since(&Self::sized(self.size, earlier.get(0, 0)), size_m);
        }
        if self.size != earlier.size {
            return Changes::everywhere(size_m);
        }
        let mut changes = Changes::nowhere(size_m);
        for tile in self.differing_tiles(earlier) {
            let corners = tile.grown(1, self.size).corners(self.size);
            changes.add_rectangle(corners.map(|corner| corner * size_m));
        }
        changes
    }

    /// Returns how many bytes of this layer are not shared with `other`.
    pub(super) fn unshared_bytes(&self, other: &Self) -> usize {
        let mut bytes = size_of_val(self.tiles.as_slice());
        for (index, tile) in self.tiles.iter().enumerate() {
            let is_same_tile = |candidate: &Arc<Tile<T>>| Arc::ptr_eq(candidate, tile);
            let is_in_other = other.tiles.get(index).is_some_and(is_same_tile);
            // A run of shared tiles is counted once, at its last tile.
            let is_repeated = self.tiles.get(index + 1).is_some_and(is_same_tile);
            if !is_in_other && !is_repeated {
                bytes += size_of::<Tile<T>>();
            }
        }
        bytes
    }

    #[inline]
    fn tiles_per_row(&self) -> usize {
        self.size.x.div_ceil(TILE_SIDE)
    }

    #[inline]
    fn address(&self, x: usize, z: usize) -> TileAddress {
        TileAddress {
            tile: z / TILE_SIDE * self.tiles_per_row() + x / TILE_SIDE,
            cell: z % TILE_SIDE * TILE_SIDE + x % TILE_SIDE,
        }
    }

    /// Returns the region of the one sample that is stored at an address.
    #[inline]
    fn sample_at(&self, TileAddress { tile, cell }: TileAddress) -> Region {
        let x = tile % self.tiles_per_row() * TILE_SIDE + cell % TILE_SIDE;
        let z = tile / self.tiles_per_row() * TILE_SIDE + cell / TILE_SIDE;
        Region::sample(x, z)
    }
}

impl Layer<u8> {
    /// Returns a copy of another size, by bilinear interpolation.
    #[must_use]
    pub fn resampled(&self, size: USizeVec2) -> Self {
        self.rebuilt(size, |fraction| {
            let position = fraction * self.steps();
            let cell = position.as_usizevec2().min(self.size - 2);
            let within = position - cell.as_vec2();
            let row = |z| {
                lerp(
                    self.get(cell.x, z).into(),
                    self.get(cell.x + 1, z).into(),
                    within.x,
                )
            };
            (lerp(row(cell.y), row(cell.y + 1), within.y) + 0.5) as u8
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_copies_only_the_tiles_that_it_changes() {
        let grid = Grid::from_fn(130, 333, |x, z| x + z);
        let before = Layer::sized(grid.size(), 0).with_grid(&grid);

        let mut after = before.clone();
        after.edit(Region::whole(grid.size()), |x, z, old| {
            if (x, z) == (100, 300) { 0 } else { old }
        });

        let tile_pairs = before.tiles.iter().zip(&after.tiles);
        let copied_tiles = tile_pairs.filter(|(old, new)| !Arc::ptr_eq(old, new));
        assert_eq!(copied_tiles.count(), 1);
        assert_eq!(before.to_grid(), grid);
        assert_eq!(after.get(100, 300), 0);
        assert_eq!(before.difference(&after), Some(Region::sample(100, 300)));
    }
}
