//! Unpacks a packed world, or only the sections that a part of it needs.

use super::columns::ColumnReader;
use super::ground::Ground;
use super::sections::Sections;
use super::sectors::Sectors;
use super::shares::{self, Objects, Order};
use super::{FIRST_SECTOR, HEAD_NUMBERS, HEAD_TEXT, ORDER, PICTURES, batches, points};
use crate::error::Result;
use crate::geometry::{Corners, HeightField, ValueRange, bounds_of, meet};
use crate::parallel;
use crate::weave::Value;
use crate::world::binary::Reader;
use crate::world::files::MainFile;
use crate::world::layout::Layout;
use crate::world::{Batch, Parts, WORLD_FILE, assets_file, instances_file, picture};
use glam::{Vec2, Vec3Swizzles};
use std::sync::Arc;

/// A plant depends on the land this far from it at most, and an instance on the ground this far
/// beyond its position and its lines.
const SURROUNDINGS_M: f32 = 160.0;
/// Sectors are unpacked this many at a time, to save memory.
const SECTORS_AT_ONCE: usize = 16;

/// What a part of a world knows of the whole.
#[derive(Clone, Copy)]
pub struct PartOfWorld {
    pub area_m: Corners,
    pub height_range_m: ValueRange,
}

/// Decodes a packed world, or what an area of it needs. `file` is its name in errors.
pub fn decode(
    file: &str,
    bytes: &[u8],
    area_m: Option<Corners>,
) -> Result<(Parts, Option<PartOfWorld>)> {
    let sections = Sections::of(file, bytes)?;
    let text = sections.unpack(HEAD_TEXT)?;
    let mut text = Reader::new(file, &text);
    let MainFile { xml, config, .. } = MainFile::decode(WORLD_FILE, text.blob()?)?;
    let mut objects = Objects {
        layout: Layout::from_json(file, text.blob()?)?,
        batches: Vec::new(),
    };
    let height_range_m = ValueRange {
        low: text.number()?,
        high: text.number()?,
    };

    let sectors = Sectors::of(config.size_m);
    let numbers = sections.unpack(HEAD_NUMBERS)?;
    let numbers = &mut ColumnReader::new(file, &numbers)?;
    let mut ground = Ground::read_head(sectors, numbers)?;
    let index = ShareIndex::read(numbers, FIRST_SECTOR + sectors.count())?;

    let within_world = |area_m: Corners| area_m.map(|at_m| at_m.clamp(Vec2::ZERO, config.size_m));
    let near_m = area_m.map(|area_m| within_world(bounds_of(area_m, SURROUNDINGS_M)));
    index.unpack(&sections, near_m, &mut objects)?;
    let wanted_sectors = match area_m {
        Some(area_m) => ground.sectors_for(keep_within(area_m, &mut objects.batches)),
        None => Vec::from_iter(0..sectors.count()),
    };
    for some in wanted_sectors.chunks(SECTORS_AT_ONCE) {
        let unpacked = parallel::try_map(some, |&sector| {
            let bytes = sections.unpack(FIRST_SECTOR + sector)?;
            ground.read(Some(sector), &mut ColumnReader::new(file, &bytes)?)
        })?;
        unpacked.into_iter().for_each(|pieces| ground.add(pieces));
    }
    let ground = ground.finish(&sections.damaged())?;

    let pictures = sections.unpack(PICTURES)?;
    let mut pictures = Reader::new(file, &pictures);
    let assets = assets_file::decode(file, pictures.blob()?)?;
    let mut read_texture = || match pictures.blob()? {
        [] => Ok(None),
        png => picture::decode(file, png).map(|pixels| Some(Arc::new(pixels))),
    };
    let parts = Parts {
        xml: xml.into(),
        ground: Arc::new(HeightField {
            heights_m: ground.heights_m,
            size_m: config.size_m,
        }),
        communities: ground.communities.into(),
        wetness: ground.wetness.into(),
        cover: ground.cover.into(),
        maps: ground.maps,
        ground_texture: read_texture()?,
        detail_texture: read_texture()?,
        layout: objects.layout.into(),
        batches: objects.batches,
        assets: assets.into(),
    };
    let part = area_m.map(|area_m| PartOfWorld {
        area_m,
        height_range_m,
    });
    Ok((parts, part))
}

/// Where each share of the objects lies, in the world and in the file.
struct ShareIndex {
    bounds_m: Vec<Corners>,
    order: Order,
    first_section: usize,
}

impl ShareIndex {
    fn read(numbers: &mut ColumnReader<'_>, first_section: usize) -> Result<Self> {
        let mut bounds_m = Vec::new();
        for _ in 0..numbers.take_count()? {
            let mut corners_m = [Vec2::ZERO; 2];
            for corner_m in &mut corners_m {
                *corner_m = Vec2::new(numbers.take_count()? as f32, numbers.take_count()? as f32);
            }
            bounds_m.push(corners_m);
        }
        let mut order = Order::new();
        let list_count = numbers.take_count()?;
        let column = numbers.column(ORDER);
        for _ in 0..list_count {
            let shares = (0..numbers.take_count()?).map(|_| Ok(numbers.take(column)? as usize));
            order.push(shares.collect::<Result<_>>()?);
        }
        Ok(Self {
            bounds_m,
            order,
            first_section,
        })
    }

    /// Adds the shares that reach into an area, or with `None` all of them.
    fn unpack(
        self,
        sections: &Sections<'_>,
        area_m: Option<Corners>,
        all: &mut Objects,
    ) -> Result<()> {
        let file = sections.file;
        if sections.count() != self.first_section + 2 * self.bounds_m.len() {
            return Err(sections.damaged());
        }
        let unpacked = parallel::try_map(&Vec::from_iter(0..self.bounds_m.len()), |&share| {
            if area_m.is_some_and(|area_m| !meet(area_m, self.bounds_m[share])) {
                return Ok(None);
            }
            let text = sections.unpack(self.first_section + 2 * share)?;
            let numbers = sections.unpack(self.first_section + 2 * share + 1)?;
            let mut text = Reader::new(file, &text);
            let numbers = &mut ColumnReader::new(file, &numbers)?;
            Ok(Some(Objects {
                layout: Layout::from_json(file, &points::restore(text.blob()?, numbers)?)?,
                batches: batches::restore(file, text.blob()?, numbers)?,
            }))
        })?;
        let size_m = all.layout.size_m;
        let is_of_this_world = |share: &Objects| share.layout.size_m == size_m;
        if !unpacked.iter().flatten().all(is_of_this_world)
            || !shares::gather(all, unpacked, self.order)
        {
            return Err(sections.damaged());
        }
        instances_file::check_count(file, &all.batches)
    }
}

/// Drops the instances that stand outside an area. Returns the land that those in it depend on.
fn keep_within([min, max]: Corners, batches: &mut Vec<Arc<Batch>>) -> Corners {
    let mut places_m = vec![min, max];
    for batch in batches.iter_mut() {
        let kept = batch.filtered(|instance| {
            let at_m = (batch.origin + instance.position).xz();
            let is_inside = at_m.cmpge(min).all() && at_m.cmplt(max).all();
            for value in instance.values.iter().filter(|_| is_inside) {
                if let Value::Points(points) = value {
                    let reaches_m = points.iter().map(|point| point.xz().length());
                    places_m.extend(bounds_of([at_m], reaches_m.fold(0.0, f32::max)));
                }
            }
            is_inside
        });
        *batch = kept.into();
    }
    batches.retain(|batch| batch.count > 0);
    bounds_of(places_m, SURROUNDINGS_M)
}
