use crate::geometry::Grid;
use glam::Vec2;
use std::sync::Arc;

/// The side of the painted layers and of the maps made from them, whatever the size and resolution of the land.
pub const MAP_SIDE: usize = 512;
const TILE: usize = 64;
const TILES: usize = MAP_SIDE / TILE;

/// Paint over the whole world, in tiles that clones share until one of them changes a tile.
#[derive(Debug, Clone, PartialEq)]
pub struct Layer<T: Eq> {
    tiles: Vec<Arc<[T; TILE * TILE]>>,
}

/// Where a sample of a layer lies, as a share of the world.
pub(super) fn fraction_of(x: usize, z: usize) -> Vec2 {
    Vec2::new(x as f32, z as f32) / (MAP_SIDE - 1) as f32
}

impl<T: Copy + Eq> Layer<T> {
    pub fn filled(value: T) -> Self {
        let blank = Arc::new([value; TILE * TILE]);
        Self { tiles: vec![blank; TILES * TILES] }
    }

    /// A grid of another size is fitted without blending.
    pub fn from_grid(grid: &Grid<T>) -> Self {
        let mut layer = Self::filled(grid[(0, 0)]);
        layer.edit(Vec2::ZERO, Vec2::ONE, |x, z, _| grid.nearest(fraction_of(x, z)));
        layer
    }

    pub fn to_grid(&self) -> Grid<T> {
        Grid::from_fn(MAP_SIDE, MAP_SIDE, |x, z| self.get(x, z))
    }

    #[inline]
    pub fn get(&self, x: usize, z: usize) -> T {
        self.tiles[z / TILE * TILES + x / TILE][z % TILE * TILE + x % TILE]
    }

    /// Gives each sample between two corners, given as shares of the world, the value that `change` returns.
    pub fn edit(&mut self, from: Vec2, to: Vec2, mut change: impl FnMut(usize, usize, T) -> T) {
        let [from, to] = [from, to].map(|corner| corner.clamp(Vec2::ZERO, Vec2::ONE) * (MAP_SIDE - 1) as f32);
        for z in from.y as usize..=to.y.ceil() as usize {
            for x in from.x as usize..=to.x.ceil() as usize {
                let (tile, cell) = (&mut self.tiles[z / TILE * TILES + x / TILE], z % TILE * TILE + x % TILE);
                let value = change(x, z, tile[cell]);
                if value != tile[cell] {
                    Arc::make_mut(tile)[cell] = value;
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_copies_only_the_tiles_that_it_changes() {
        let before = Layer::from_grid(&Grid::from_fn(MAP_SIDE, MAP_SIDE, |x, z| x + z));
        let mut after = before.clone();
        after.edit(Vec2::ZERO, Vec2::ONE, |x, z, old| if (x, z) == (100, 300) { 0 } else { old });
        assert_eq!(before.tiles.iter().zip(&after.tiles).filter(|(a, b)| !Arc::ptr_eq(a, b)).count(), 1);
        assert_eq!((before.get(100, 300), after.get(100, 300)), (400, 0));
    }
}
