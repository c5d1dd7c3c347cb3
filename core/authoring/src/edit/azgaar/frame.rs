//! The region of an Azgaar map that becomes the world, and its scale.

use crate::import::maps::{AzgaarMap, MapCell};
use glam::{USizeVec2, Vec2};
use worldloom_runtime::geometry::{Buckets, Grid, HeightField};

/// By default, all but this share of the burgs are at least this far from their nearest neighbours.
const CROWDED_SHARE: f32 = 0.15;
const BURG_SPACING_M: f32 = 330.0;
const MIN_WIDTH_M: f32 = 4000.0;
const MAX_SIDE_M: f32 = 32_000.0;
/// The world has the fewest samples that give it cells as small as this.
const SAMPLE_COUNTS: [usize; 3] = [513, 1025, 2049];
const WANTED_CELL_M: f32 = 11.0;
/// The map has no cells far out at sea. A place is that if it has none within this many spacings.
const CELL_REACH: f32 = 1.6;

pub struct Frame<'a> {
    pub map: &'a AzgaarMap,
    corner_px: Vec2,
    size_px: Vec2,
    pub m_per_px: f32,
    cells: Buckets<usize>,
}

impl<'a> Frame<'a> {
    pub fn new(map: &'a AzgaarMap, corner_px: Vec2, size_px: Vec2, width_m: Option<f32>) -> Self {
        let mut cells = Buckets::new(map.spacing_px, map.size_px.max_element());
        for (index, cell) in map.cells.iter().enumerate() {
            cells.insert(cell.at_px, Vec2::ZERO, index);
        }
        let mut frame = Self {
            map,
            corner_px,
            size_px,
            m_per_px: 1.0,
            cells,
        };
        frame.m_per_px = width_m.unwrap_or_else(|| frame.usual_width_m()) / size_px.x;
        frame
    }

    fn usual_width_m(&self) -> f32 {
        let places_px = self.map.burgs.iter().map(|burg| burg.at_px);
        let places_px = Vec::from_iter(places_px.filter(|&at_px| self.holds(at_px)));
        let mut gaps_px = Vec::from_iter(places_px.iter().map(|&at_px| {
            let others = places_px.iter().map(|other_px| other_px.distance(at_px));
            others
                .filter(|&gap_px| gap_px > 0.0)
                .fold(f32::MAX, f32::min)
        }));
        gaps_px.sort_by(f32::total_cmp);
        let gap_px = gaps_px
            .get((gaps_px.len() as f32 * CROWDED_SHARE) as usize)
            .unwrap_or(&f32::MAX);
        let m_per_px = (BURG_SPACING_M / gap_px).max(MIN_WIDTH_M / self.size_px.x);
        let width_m = m_per_px.min(MAX_SIDE_M / self.size_px.max_element()) * self.size_px.x;
        (width_m / 100.0).round().max(1.0) * 100.0
    }

    pub fn size_m(&self) -> Vec2 {
        self.size_px * self.m_per_px
    }

    pub fn spacing_m(&self) -> f32 {
        self.map.spacing_px * self.m_per_px
    }

    pub fn holds(&self, at_px: Vec2) -> bool {
        self.place(at_px).cmpge(Vec2::ZERO).all() && self.place(at_px).cmple(Vec2::ONE).all()
    }

    /// Returns a pixel's place, from 0 to 1 across the world.
    pub fn place(&self, at_px: Vec2) -> Vec2 {
        (at_px - self.corner_px) / self.size_px
    }

    pub fn sample_count(&self) -> usize {
        let is_fine = |&count: &usize| self.size_m().max_element() / count as f32 <= WANTED_CELL_M;
        SAMPLE_COUNTS
            .into_iter()
            .find(is_fine)
            .unwrap_or(SAMPLE_COUNTS[SAMPLE_COUNTS.len() - 1])
    }

    pub fn grid_size(&self) -> USizeVec2 {
        HeightField::grid_size(self.size_m(), self.sample_count())
    }

    /// Returns the cell at a place, from 0 to 1 across the world.
    pub fn cell_at(&self, place: Vec2) -> Option<&'a MapCell> {
        let at_px = self.corner_px + place * self.size_px;
        let reach_px = CELL_REACH * self.map.spacing_px;
        let near = self
            .cells
            .near(at_px, Vec2::splat(reach_px))
            .map(|&index| &self.map.cells[index]);
        let nearest = near.min_by(|a, b| {
            a.at_px
                .distance_squared(at_px)
                .total_cmp(&b.at_px.distance_squared(at_px))
        });
        nearest.filter(|cell| cell.at_px.distance(at_px) < reach_px)
    }

    /// Returns the cell at each sample of a grid that covers the world.
    pub fn raster(&self, size: USizeVec2) -> Grid<Option<&'a MapCell>> {
        let steps = (size - 1).as_vec2();
        Grid::from_fn_parallel(size.x, size.y, |x, z| {
            self.cell_at(Vec2::new(x as f32, z as f32) / steps)
        })
    }

    /// Blurs a grid that covers the world, over a share of the distance between two cells.
    pub fn blurred(&self, grid: &Grid<f32>, spacings: f32) -> Grid<f32> {
        let radius =
            (spacings * self.map.spacing_px / self.size_px.x * grid.steps().x).round() as usize;
        grid.blurred(radius.max(1)).blurred(radius.max(1))
    }
}
