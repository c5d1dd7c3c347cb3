use glam::{USizeVec2, Vec2};
use std::sync::Arc;
use worldloom_runtime::geometry::{Grid, Region};

/// The side of the territory and resource layers and of the maps made from them, whatever the land's size.
pub const MAP_SIDE: usize = 512;
const TILE: usize = 64;

/// Paint over the whole world, in tiles that clones share until one of them changes a tile.
#[derive(Debug, Clone, PartialEq)]
pub struct Layer<T: Eq> {
    size: USizeVec2,
    tiles: Vec<Arc<[T; TILE * TILE]>>,
}

impl<T: Copy + Eq> Layer<T> {
    pub fn filled(value: T) -> Self {
        Self::sized(USizeVec2::splat(MAP_SIDE), value)
    }

    pub fn sized(size: USizeVec2, value: T) -> Self {
        let blank = Arc::new([value; TILE * TILE]);
        Self {
            size,
            tiles: vec![blank; size.x.div_ceil(TILE) * size.y.div_ceil(TILE)],
        }
    }

    /// Takes the grid's samples. One of another size is fitted without blending.
    #[must_use]
    pub fn with_grid(mut self, grid: &Grid<T>) -> Self {
        let steps = self.steps();
        self.edit(Region::whole(self.size), |x, z, _| {
            grid.nearest(Vec2::new(x as f32, z as f32) / steps)
        });
        self
    }

    pub fn to_grid(&self) -> Grid<T> {
        Grid::from_fn(self.size.x, self.size.y, |x, z| self.get(x, z))
    }

    pub fn size(&self) -> USizeVec2 {
        self.size
    }

    pub fn steps(&self) -> Vec2 {
        (self.size - 1).as_vec2()
    }

    #[inline]
    fn place(&self, x: usize, z: usize) -> (usize, usize) {
        (
            z / TILE * self.size.x.div_ceil(TILE) + x / TILE,
            z % TILE * TILE + x % TILE,
        )
    }

    #[inline]
    pub fn get(&self, x: usize, z: usize) -> T {
        let (tile, cell) = self.place(x, z);
        self.tiles[tile][cell]
    }

    /// The sample nearest to a place that is given as a share of the world.
    #[inline]
    pub fn nearest(&self, fraction: Vec2) -> T {
        let at = (fraction * self.steps() + 0.5)
            .as_usizevec2()
            .min(self.size - 1);
        self.get(at.x, at.y)
    }

    /// Gives each sample of the region the value that `change` returns.
    pub fn edit(&mut self, region: Region, mut change: impl FnMut(usize, usize, T) -> T) {
        for z in region.first.y..region.end.y {
            let mut x = region.first.x;
            while x < region.end.x {
                let ((tile, cell), count) =
                    (self.place(x, z), (TILE - x % TILE).min(region.end.x - x));
                let (tile, cells) = (&mut self.tiles[tile], cell..cell + count);
                let mut row = [tile[cell]; TILE];
                (0..count).for_each(|step| row[step] = change(x + step, z, tile[cell + step]));
                if tile[cells.clone()] != row[..count] {
                    Arc::make_mut(tile)[cells].copy_from_slice(&row[..count]);
                }
                x += count;
            }
        }
    }

    pub fn is_all(&self, value: T) -> bool {
        let is_repeat =
            |index: usize| index > 0 && Arc::ptr_eq(&self.tiles[index], &self.tiles[index - 1]);
        (0..self.tiles.len())
            .all(|index| is_repeat(index) || self.tiles[index].iter().all(|&cell| cell == value))
    }

    /// What encloses the samples in which it differs from a layer of the same size.
    pub fn difference(&self, other: &Self) -> Option<Region> {
        let across = self.size.x.div_ceil(TILE);
        let tiles = self
            .tiles
            .iter()
            .zip(&other.tiles)
            .enumerate()
            .filter(|(_, (a, b))| !Arc::ptr_eq(a, b));
        let samples = tiles.flat_map(|(tile, (a, b))| {
            let cells = (0..TILE * TILE).filter(|&cell| a[cell] != b[cell]);
            cells.map(move |cell| {
                Region::sample(
                    tile % across * TILE + cell % TILE,
                    tile / across * TILE + cell / TILE,
                )
            })
        });
        samples.reduce(Region::union)
    }

    /// The memory that it would take to keep this layer as well as the other.
    pub fn bytes_apart_from(&self, other: &Self) -> usize {
        let is_own = |index: &usize| {
            let is_shared = |tile: Option<&Arc<_>>| {
                tile.is_some_and(|tile| Arc::ptr_eq(tile, &self.tiles[*index]))
            };
            !is_shared(other.tiles.get(*index)) && !is_shared(self.tiles.get(index + 1))
        };
        (0..self.tiles.len()).filter(is_own).count() * size_of::<[T; TILE * TILE]>()
            + size_of_val(&*self.tiles)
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
        assert_eq!(
            before
                .tiles
                .iter()
                .zip(&after.tiles)
                .filter(|(a, b)| !Arc::ptr_eq(a, b))
                .count(),
            1
        );
        assert_eq!((before.to_grid(), after.get(100, 300)), (grid, 0));
        assert_eq!(before.difference(&after), Some(Region::sample(100, 300)));
    }
}
