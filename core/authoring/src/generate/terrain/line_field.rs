//! Finds the nearest point of a line from every height sample around it. Drawn rivers, lakes and
//! landforms are all shaped by that distance.

use glam::{USizeVec2, Vec2};
use worldloom_runtime::geometry::{Grid, HeightField, Region, lerp, polyline};

/// Stands for no point, until the sweeps reach a sample.
const NONE: u32 = u32::MAX;
/// The sweeps may miss the nearest point by a few, so this many segments to each side are tried.
const SEARCHED_SEGMENTS: usize = 2;

/// A rectangle of a height field's samples. Its own samples count from its north-west corner.
#[derive(Clone, Copy)]
pub struct Window {
    region: Region,
    pub cell_m: Vec2,
}

impl Window {
    /// Returns the window that reaches `reach_m` beyond some points, as far as the land goes.
    pub fn around(land: &HeightField, points_m: &[Vec2], reach_m: f32) -> Self {
        let north_west = points_m.iter().copied().fold(Vec2::MAX, Vec2::min) - reach_m;
        let south_east = points_m.iter().copied().fold(Vec2::MIN, Vec2::max) + reach_m;
        let size = land.heights_m.size();
        let corners = [north_west, south_east].map(|corner_m| corner_m / land.size_m);
        Self {
            region: Region::between(corners, size).grown(1, size),
            cell_m: land.cell_m(),
        }
    }

    pub fn size(&self) -> USizeVec2 {
        self.region.size()
    }

    #[inline]
    pub fn position_m(&self, x: usize, z: usize) -> Vec2 {
        (self.region.first + USizeVec2::new(x, z)).as_vec2() * self.cell_m
    }

    /// Computes a value for each sample.
    pub fn grid<T: Copy + Default + Send>(
        &self,
        value: impl Fn(usize, usize) -> T + Sync,
    ) -> Grid<T> {
        Grid::from_fn_parallel(self.size().x, self.size().y, value)
    }

    /// Copies the land's heights out.
    pub fn read(&self, land: &HeightField) -> Grid<f32> {
        let first = self.region.first;
        self.grid(|x, z| land.heights_m[(first.x + x, first.y + z)])
    }

    /// Copies heights back into the land.
    pub fn write(&self, land: &mut HeightField, heights_m: &Grid<f32>) {
        for (sample, &height_m) in self.region.samples().zip(heights_m.cells()) {
            land.heights_m[sample] = height_m;
        }
    }

    /// Replaces each of the land's heights by `change(x, z, height_m)`.
    pub fn reshape(
        &self,
        land: &mut HeightField,
        change: impl Fn(usize, usize, f32) -> f32 + Sync,
    ) {
        let before_m = self.read(land);
        self.write(land, &self.grid(|x, z| change(x, z, before_m[(x, z)])));
    }
}

/// The point of a line that is nearest to a sample.
#[derive(Clone, Copy, Default)]
pub struct Nearest {
    pub distance_m: f32,
    /// The index of the point before it, plus the fraction of the way to the next.
    pub along: f32,
}

impl Nearest {
    /// Interpolates a value that each of the line's points has.
    #[inline]
    pub fn of(self, values: &[f32]) -> f32 {
        let index = (self.along as usize).min(values.len() - 1);
        let next = (index + 1).min(values.len() - 1);
        lerp(values[index], values[next], self.along.fract())
    }
}

/// Returns the nearest point of a line for each sample of a window. The line's points must be no
/// more than about a cell apart.
pub fn nearest_points(window: &Window, line_m: &[Vec2]) -> Grid<Nearest> {
    let indices = nearest_indices(window, line_m);

    window.grid(|x, z| {
        let at_m = window.position_m(x, z);
        let index = indices[(x, z)] as usize;
        let mut nearest = Nearest {
            distance_m: line_m[index].distance(at_m),
            along: index as f32,
        };
        let end = (index + SEARCHED_SEGMENTS).min(line_m.len() - 1);
        for first in index.saturating_sub(SEARCHED_SEGMENTS)..end {
            let [from_m, to_m] = [line_m[first], line_m[first + 1]];
            let foot_m = polyline::nearest_on_segment(from_m, to_m, at_m);
            if foot_m.distance(at_m) < nearest.distance_m {
                let fraction = foot_m.distance(from_m) / from_m.distance(to_m).max(f32::EPSILON);
                nearest.distance_m = foot_m.distance(at_m);
                nearest.along = first as f32 + fraction;
            }
        }
        nearest
    })
}

/// Returns each sample's distance from a closed line: positive inside it, and negative outside.
pub fn signed_distances_m(window: &Window, outline_m: &[Vec2]) -> Grid<f32> {
    let nearest = nearest_points(window, outline_m);
    let rows = Vec::from_iter((0..window.size().y).map(|z| {
        Vec::from_iter(polyline::row_crossings(
            outline_m,
            window.position_m(0, z).y,
        ))
    }));

    window.grid(|x, z| {
        let east_m = window.position_m(x, z).x;
        let crossings = rows[z].iter().filter(|&&crossing_m| crossing_m > east_m);
        let distance_m = nearest[(x, z)].distance_m;
        if crossings.count() % 2 == 1 {
            distance_m
        } else {
            -distance_m
        }
    })
}

/// Seeds the samples under the line, and passes each one's point on to its neighbours in two sweeps
/// (Danielsson's distance transform).
fn nearest_indices(window: &Window, line_m: &[Vec2]) -> Grid<u32> {
    let size = window.size();
    let mut indices = Grid::filled(size.x, size.y, NONE);
    let offer = |indices: &mut Grid<u32>, x: usize, z: usize, candidate: u32| {
        let known = indices[(x, z)];
        let squared = |index: u32| line_m[index as usize].distance_squared(window.position_m(x, z));
        if candidate != NONE
            && candidate != known
            && (known == NONE || squared(candidate) < squared(known))
        {
            indices[(x, z)] = candidate;
        }
    };

    for (index, &at_m) in line_m.iter().enumerate() {
        let in_samples = (at_m - window.position_m(0, 0)) / window.cell_m;
        let sample = in_samples.round().as_usizevec2().min(size - 1);
        offer(&mut indices, sample.x, sample.y, index as u32);
    }

    let southwards = (0..size.y).map(|z| (z, -1));
    let northwards = (0..size.y).rev().map(|z| (z, 1));
    for (z, behind) in southwards.chain(northwards) {
        for x in 0..size.x {
            for (east, south) in [(-1, 0), (-1, behind), (0, behind), (1, behind)] {
                let candidate = indices.clamped(x as isize + east, z as isize + south);
                offer(&mut indices, x, z, candidate);
            }
        }
        for x in (1..size.x).rev() {
            let candidate = indices[(x, z)];
            offer(&mut indices, x - 1, z, candidate);
        }
    }
    indices
}
