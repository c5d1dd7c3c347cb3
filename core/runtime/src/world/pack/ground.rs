//! Packs the heights and the maps, sector by sector.

use super::columns::{ColumnReader, ColumnWriter};
use super::grids;
use super::sectors::Sectors;
use crate::error::{Error, Result};
use crate::geometry::{Corners, Grid, Region};
use crate::world::{MAX_FILE_BYTES, Maps, Parts, Plane};
use glam::USizeVec2;
use std::sync::Arc;

/// The wetness and the two channels of the cover come before the planes of [`Maps`].
const OWN_PLANES: usize = 3;

/// Each is `None` if it is stored elsewhere.
struct Grids {
    heights_m: Option<Grid<f32>>,
    communities: Option<Grid<u16>>,
    planes: Vec<Option<Grid<u8>>>,
}

/// Packs the grids of one world.
pub struct GroundWriter<'a> {
    parts: &'a Parts,
    sectors: Sectors,
    planes: Vec<Plane>,
}

impl<'a> GroundWriter<'a> {
    pub fn new(parts: &'a Parts, sectors: Sectors) -> Self {
        let mut planes = vec![Arc::new(parts.wetness.map(|[value]| value))];
        planes.extend([0, 1].map(|channel| Arc::new(parts.cover.map(|cover| cover[channel]))));
        planes.extend(parts.maps.lists().concat());
        Self {
            parts,
            sectors,
            planes,
        }
    }

    /// Writes the size of each grid, and those that are too small to cut.
    pub fn write_head(&self, columns: &mut ColumnWriter) {
        for planes in self.parts.maps.lists() {
            columns.put_count(planes.len());
        }
        let mut sizes = vec![
            self.parts.ground.heights_m.size(),
            self.parts.communities.size(),
        ];
        sizes.extend(self.planes.iter().map(|plane| plane.size()));
        for size in sizes {
            columns.put_count(size.x);
            columns.put_count(size.y);
        }
        self.write(None, columns);
    }

    /// Writes a sector's pieces, or with `None` the grids that are not cut.
    pub fn write(&self, sector: Option<usize>, columns: &mut ColumnWriter) {
        let piece = |size| piece_of(self.sectors, sector, size);
        let heights_m = &self.parts.ground.heights_m;
        if let Some(region) = piece(heights_m.size()) {
            grids::write_heights(&heights_m.part(region), columns);
        }
        if let Some(region) = piece(self.parts.communities.size()) {
            grids::write_indexed(&self.parts.communities.part(region), columns);
        }
        for plane in &self.planes {
            if let Some(region) = piece(plane.size()) {
                grids::write_indexed(&plane.part(region), columns);
            }
        }
    }
}

/// Returns the samples of a grid that are stored with a sector, or with `None` in the head.
fn piece_of(sectors: Sectors, sector: Option<usize>, size: USizeVec2) -> Option<Region> {
    match sector {
        Some(sector) => sectors.can_cut(size).then(|| sectors.samples(sector, size)),
        None => (!sectors.can_cut(size)).then(|| Region::whole(size)),
    }
}

/// The grids of a world that is being unpacked. They are 0 where no sector has been added.
pub struct Ground {
    sectors: Sectors,
    heights_m: Grid<f32>,
    communities: Grid<u16>,
    planes: Vec<Grid<u8>>,
    /// How many planes each list of [`Maps`] has.
    list_lengths: Vec<usize>,
}

/// What [`Ground::add`] takes.
pub struct Pieces {
    sector: Option<usize>,
    grids: Grids,
}

/// The grids as [`Parts`] has them.
pub struct FinishedGround {
    pub heights_m: Grid<f32>,
    pub communities: Grid<u16>,
    pub wetness: Grid<[u8; 1]>,
    pub cover: Grid<[u8; 2]>,
    pub maps: Maps,
}

impl Ground {
    pub fn read_head(sectors: Sectors, columns: &mut ColumnReader<'_>) -> Result<Self> {
        let lengths = (0..Maps::LIST_COUNT).map(|_| columns.take_count());
        let list_lengths: Vec<usize> = lengths.collect::<Result<_>>()?;
        let mut samples_left = MAX_FILE_BYTES;
        let mut take_size = || {
            let (width, depth) = (columns.take_count()?, columns.take_count()?);
            match samples_left.checked_sub(width as u64 * depth as u64) {
                Some(left) if width >= 2 && depth >= 2 => samples_left = left,
                _ => return Err(columns.damaged()),
            }
            Ok(USizeVec2::new(width, depth))
        };
        let (heights, communities) = (take_size()?, take_size()?);
        let plane_count =
            (list_lengths.iter()).fold(OWN_PLANES, |sum, &length| sum.saturating_add(length));
        let sizes: Vec<USizeVec2> = (0..plane_count)
            .map(|_| take_size())
            .collect::<Result<_>>()?;

        let mut ground = Self {
            sectors,
            heights_m: Grid::filled(heights.x, heights.y, 0.0),
            communities: Grid::filled(communities.x, communities.y, 0),
            planes: (sizes.iter().map(|size| Grid::filled(size.x, size.y, 0))).collect(),
            list_lengths,
        };
        let uncut = ground.read(None, columns)?;
        ground.add(uncut);
        Ok(ground)
    }

    /// Returns the sectors that the values in an area come from.
    pub fn sectors_for(&self, area_m: Corners) -> Vec<usize> {
        let mut sizes = vec![self.heights_m.size(), self.communities.size()];
        sizes.extend(self.planes.iter().map(Grid::size));
        sizes.retain(|&size| self.sectors.can_cut(size));
        sizes.dedup();
        let serves =
            |&sector: &usize| (sizes.iter()).any(|&size| self.sectors.serves(sector, size, area_m));
        (0..self.sectors.count()).filter(serves).collect()
    }

    pub fn read(&self, sector: Option<usize>, columns: &mut ColumnReader<'_>) -> Result<Pieces> {
        let piece = |size| piece_of(self.sectors, sector, size).map(|region| region.size());
        let heights_m = piece(self.heights_m.size()).map(|size| grids::read_heights(size, columns));
        let heights_m = heights_m.transpose()?;
        let communities =
            piece(self.communities.size()).map(|size| grids::read_indexed(size, columns));
        let communities = communities.transpose()?;
        let mut planes = Vec::new();
        for plane in &self.planes {
            planes.push(
                piece(plane.size())
                    .map(|size| grids::read_indexed(size, columns))
                    .transpose()?,
            );
        }
        Ok(Pieces {
            sector,
            grids: Grids {
                heights_m,
                communities,
                planes,
            },
        })
    }

    pub fn add(&mut self, Pieces { sector, grids }: Pieces) {
        fn paste<T: Copy>(piece: Option<Grid<T>>, whole: &mut Grid<T>, at: Option<Region>) {
            if let Some((piece, region)) = piece.zip(at) {
                whole.paste(region, piece.cells());
            }
        }
        let sectors = self.sectors;
        let place = |size| piece_of(sectors, sector, size);
        let at = place(self.heights_m.size());
        paste(grids.heights_m, &mut self.heights_m, at);
        let at = place(self.communities.size());
        paste(grids.communities, &mut self.communities, at);
        for (piece, plane) in grids.planes.into_iter().zip(&mut self.planes) {
            let at = place(plane.size());
            paste(piece, plane, at);
        }
    }

    /// `damaged` is the error if the grids do not make a world's.
    pub fn finish(mut self, damaged: &Error) -> Result<FinishedGround> {
        let mut others = self.planes.split_off(OWN_PLANES).into_iter().map(Arc::new);
        let [wetness, trodden, forest] =
            <[_; OWN_PLANES]>::try_from(self.planes).map_err(|_| damaged.clone())?;
        let pairs = trodden.cells().iter().zip(forest.cells());
        let cover = pairs.map(|(&trodden, &forest)| [trodden, forest]).collect();

        let mut lengths = self.list_lengths.into_iter();
        let next_list = || Ok(others.by_ref().take(lengths.next().unwrap_or(0)).collect());
        Ok(FinishedGround {
            heights_m: self.heights_m,
            communities: self.communities,
            wetness: wetness.map(|value| [value]),
            cover: Grid::from_cells(trodden.width(), trodden.depth(), cover)
                .ok_or_else(|| damaged.clone())?,
            maps: Maps::from_lists(damaged, next_list)?,
        })
    }
}
