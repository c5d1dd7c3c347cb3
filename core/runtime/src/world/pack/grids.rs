//! Packs a grid as the difference between each sample and what its neighbours predict. The
//! differences are sorted into columns by how rough the grid is around them.

use super::columns::{ColumnId, ColumnReader, ColumnWriter};
use crate::error::Result;
use crate::geometry::Grid;
use crate::world::binary::MAX_MAGNITUDE;
use glam::USizeVec2;

/// Each takes twice the roughness of the one before.
const ROUGHNESS_COLUMNS: usize = 14;
/// Heights are tried as multiples of 1 m, of a half, and so on, up to this many halvings.
const MAX_HALVINGS: usize = 12;
/// In place of a count of halvings, it says that the samples are the bits of floats.
const FLOAT_BITS: usize = MAX_HALVINGS + 1;

#[derive(Clone, Copy, Debug)]
enum Predictor {
    /// Continues the plane through three neighbours, which suits smooth ground.
    Plane,
    /// Keeps that between the west and the north neighbour, as JPEG-LS does, which suits edges.
    Median,
}

impl Predictor {
    /// Predicts the sample that follows `earlier`, which is in column `x`.
    #[inline]
    fn next(self, earlier: &[i32], width: usize, x: usize) -> i32 {
        let back = |steps: usize| earlier[earlier.len() - steps];
        if earlier.len() < width {
            return earlier.last().copied().unwrap_or(0);
        }
        if x == 0 {
            return back(width);
        }
        let (west, north) = (back(1), back(width));
        let plane = west.wrapping_add(north).wrapping_sub(back(width + 1));
        match self {
            Self::Plane => plane,
            Self::Median => plane.clamp(west.min(north), west.max(north)),
        }
    }

    fn column_names(self) -> [String; ROUGHNESS_COLUMNS] {
        std::array::from_fn(|roughness| format!("{self:?} {roughness}"))
    }
}

/// The sizes of the latest differences: this row's up to a sample, and the last row's from there.
struct Roughness {
    sizes: Vec<u16>,
    north_west: u16,
}

impl Roughness {
    fn new(width: usize) -> Self {
        Self {
            // With a margin at each end.
            sizes: vec![0; width + 2],
            north_west: 0,
        }
    }

    #[inline]
    fn column(&self, x: usize, columns: &[ColumnId; ROUGHNESS_COLUMNS]) -> ColumnId {
        let [west, north, north_east] = [0, 1, 2].map(|step| u32::from(self.sizes[x + step]));
        let sum = 2 * (west + north) + north_east + u32::from(self.north_west);
        let bits = (u32::BITS - sum.leading_zeros()) as usize;
        columns[bits.min(ROUGHNESS_COLUMNS - 1)]
    }

    #[inline]
    fn record(&mut self, x: usize, difference: i32) {
        let size = u16::try_from(difference.unsigned_abs()).unwrap_or(u16::MAX);
        self.north_west = std::mem::replace(&mut self.sizes[x + 1], size);
    }
}

fn write_samples(grid: &Grid<i32>, predictor: Predictor, writer: &mut ColumnWriter) {
    let width = grid.width();
    let columns = predictor.column_names().map(|name| writer.column(&name));
    let mut roughness = Roughness::new(width);
    for (index, &sample) in grid.cells().iter().enumerate() {
        let x = index % width;
        let difference = sample.wrapping_sub(predictor.next(&grid.cells()[..index], width, x));
        writer.put(roughness.column(x, &columns), difference);
        roughness.record(x, difference);
    }
}

fn read_samples(
    size: USizeVec2,
    predictor: Predictor,
    reader: &mut ColumnReader<'_>,
) -> Result<Grid<i32>> {
    let [width, depth] = size.into();
    let columns = predictor.column_names().map(|name| reader.column(&name));
    let mut roughness = Roughness::new(width);
    let mut samples = Vec::new();
    for _ in 0..depth {
        for x in 0..width {
            let difference = reader.take(roughness.column(x, &columns))?;
            roughness.record(x, difference);
            samples.push(predictor.next(&samples, width, x).wrapping_add(difference));
        }
    }
    Grid::from_cells(width, depth, samples).ok_or_else(|| reader.damaged())
}

pub fn write_heights(heights_m: &Grid<f32>, writer: &mut ColumnWriter) {
    let is_exact = |halvings: &usize| {
        heights_m.cells().iter().all(|&height_m| {
            from_steps(to_steps(height_m, *halvings), *halvings).to_bits() == height_m.to_bits()
        })
    };
    let halvings = (0..=MAX_HALVINGS).find(is_exact).unwrap_or(FLOAT_BITS);
    writer.put_count(halvings);
    let steps = heights_m.map(|height_m| to_steps(height_m, halvings));
    write_samples(&steps, Predictor::Plane, writer);
}

pub fn read_heights(size: USizeVec2, reader: &mut ColumnReader<'_>) -> Result<Grid<f32>> {
    let halvings = reader.take_count()?.min(FLOAT_BITS);
    let heights_m =
        read_samples(size, Predictor::Plane, reader)?.map(|steps| from_steps(steps, halvings));
    let is_sound = |height_m: &f32| height_m.abs() < MAX_MAGNITUDE;
    if !heights_m.cells().iter().all(is_sound) {
        return Err(reader.damaged());
    }
    Ok(heights_m)
}

fn to_steps(height_m: f32, halvings: usize) -> i32 {
    if halvings == FLOAT_BITS {
        return height_m.to_bits() as i32;
    }
    (height_m * (1 << halvings) as f32) as i32
}

fn from_steps(steps: i32, halvings: usize) -> f32 {
    if halvings == FLOAT_BITS {
        return f32::from_bits(steps as u32);
    }
    steps as f32 / (1 << halvings) as f32
}

/// Writes the values that a grid has, and then each sample as an index into those.
pub fn write_indexed<T: Copy + Into<usize>>(grid: &Grid<T>, writer: &mut ColumnWriter) {
    let greatest = grid.cells().iter().map(|&value| value.into()).max();
    let value_count = greatest.unwrap_or(0) + 1;
    let mut is_used = vec![false; value_count];
    for &value in grid.cells() {
        is_used[value.into()] = true;
    }
    let palette = Vec::from_iter((0..value_count).filter(|&value| is_used[value]));

    let mut indices = vec![0; value_count];
    writer.put_count(palette.len());
    for (index, &value) in palette.iter().enumerate() {
        writer.put_count(value);
        indices[value] = index as i32;
    }
    let indexed = grid.map(|value| indices[value.into()]);
    write_samples(&indexed, Predictor::Median, writer);
}

pub fn read_indexed<T: Copy + TryFrom<usize>>(
    size: USizeVec2,
    reader: &mut ColumnReader<'_>,
) -> Result<Grid<T>> {
    let mut palette = Vec::new();
    for _ in 0..reader.take_count()? {
        palette.push(T::try_from(reader.take_count()?).map_err(|_| reader.damaged())?);
    }
    let indexed = read_samples(size, Predictor::Median, reader)?;
    let is_listed = |&index: &i32| (index as usize) < palette.len();
    if !indexed.cells().iter().all(is_listed) {
        return Err(reader.damaged());
    }
    Ok(indexed.map(|index| palette[index as usize]))
}
