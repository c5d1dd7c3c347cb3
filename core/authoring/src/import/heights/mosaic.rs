//! Joins adjoining tiles into one height map. They are placed by their coordinates, or else by the
//! column and the row in their names.

use super::{Heights, check_size};
use crate::import::input::ReadResult;
use glam::{DVec2, USizeVec2};
use worldloom_runtime::geometry::{Grid, Region};

/// Two tiles have the same cell size if it differs by less than this fraction.
const CELL_TOLERANCE: f64 = 1e-4;
/// Tiles that lie farther apart than this are neighbours across the 180th meridian.
const MAX_EASTWARD_SHIFT_DEG: f64 = 330.0;

/// One file of a mosaic.
pub struct Tile {
    pub name: String,
    pub heights: Heights,
}

/// Joins one or more tiles. What no tile covers is voids.
pub fn join(mut tiles: Vec<Tile>) -> ReadResult<Heights> {
    if tiles.len() == 1 {
        return Ok(tiles.remove(0).heights);
    }
    if let Some(other) = tiles
        .iter()
        .find(|tile| tile.heights.full_scale != tiles[0].heights.full_scale)
    {
        return Err(mismatch(
            &tiles[0],
            other,
            "store their heights in different ways",
        ));
    }
    let corners = if tiles.iter().all(|tile| tile.heights.georeference.is_some()) {
        place_by_coordinates(&tiles)?
    } else {
        place_by_names(&tiles)?
    };

    let north_west = corners.iter().copied().fold(DVec2::MAX, DVec2::min);
    let offsets: Vec<USizeVec2> = corners
        .iter()
        .map(|&corner| (corner - north_west).as_usizevec2())
        .collect();
    let mut size = USizeVec2::ZERO;
    for (index, (tile, &offset)) in tiles.iter().zip(&offsets).enumerate() {
        if let Some(twin) = offsets[..index].iter().position(|&other| other == offset) {
            return Err(mismatch(
                &tiles[twin],
                tile,
                "cover the same ground; import only one of them",
            ));
        }
        size = size.max(offset.saturating_add(tile.heights.samples.size()));
    }
    check_size(size.x, size.y)?;

    let mut samples = Grid::filled(size.x, size.y, f32::NAN);
    let mut notes = vec![format!("{} tiles were joined", tiles.len())];
    for (tile, offset) in tiles.iter().zip(offsets) {
        for (x, z) in Region::whole(tile.heights.samples.size()).samples() {
            let joined = &mut samples[(offset.x + x, offset.y + z)];
            if joined.is_nan() {
                *joined = tile.heights.samples[(x, z)];
            }
        }
        for note in &tile.heights.notes {
            if !notes.contains(note) {
                notes.push(note.clone());
            }
        }
    }

    let mut joined = Heights {
        samples,
        notes,
        ..tiles.swap_remove(0).heights
    };
    if let Some(georeference) = &mut joined.georeference {
        georeference.origin = georeference.position(north_west - corners[0]);
    }
    Ok(joined)
}

fn mismatch(a: &Tile, b: &Tile, problem: &str) -> String {
    format!("{} and {} {problem}", a.name, b.name)
}

/// Returns the column and the row of each tile's first sample, counted from the first tile's.
fn place_by_coordinates(tiles: &[Tile]) -> ReadResult<Vec<DVec2>> {
    let places: Vec<_> = tiles
        .iter()
        .flat_map(|tile| &tile.heights.georeference)
        .collect();
    let first = places[0];
    let is_same = |a: DVec2, b: DVec2| a.distance(b) <= a.length() * CELL_TOLERANCE;

    let mut corners = Vec::new();
    for (tile, place) in tiles.iter().zip(places) {
        if place.system.plane != first.system.plane {
            return Err(mismatch(
                &tiles[0],
                tile,
                "are in different coordinate systems; reproject one of them",
            ));
        }
        if !is_same(place.column_step, first.column_step)
            || !is_same(place.row_step, first.row_step)
        {
            return Err(mismatch(
                &tiles[0],
                tile,
                "have different cell sizes; resample one of them",
            ));
        }
        let mut shift = place.origin - first.origin;
        if first.system.is_in_degrees() && shift.x.abs() > MAX_EASTWARD_SHIFT_DEG {
            shift.x -= 360.0_f64.copysign(shift.x);
        }
        let steps_along = |step: DVec2| (shift.dot(step) / step.length_squared()).round();
        corners.push(DVec2::new(
            steps_along(first.column_step),
            steps_along(first.row_step),
        ));
    }
    Ok(corners)
}

/// Returns the column and the row of each tile's first sample, from names such as `map_x0_y1.png`.
fn place_by_names(tiles: &[Tile]) -> ReadResult<Vec<DVec2>> {
    let size = tiles[0].heights.samples.size();
    let mut places = Vec::new();
    for tile in tiles {
        let Some(place) = column_and_row(&tile.name) else {
            return Err(format!(
                "holds {} height maps, but {} has no coordinates, nor a column and a row in its \
                 name (as in map_x0_y1.png); import one file instead",
                tiles.len(),
                tile.name
            ));
        };
        if tile.heights.samples.size() != size {
            return Err(mismatch(
                &tiles[0],
                tile,
                "differ in size, and have no coordinates",
            ));
        }
        places.push(place);
    }

    let stride = if share_their_edges(tiles, &places) {
        size - 1
    } else {
        size
    };
    Ok(places
        .iter()
        .map(|&place| place * stride.as_dvec2())
        .collect())
}

/// Parses the last two numbers in a file's name. The column comes first, unless a letter marks the
/// first number as the row.
fn column_and_row(name: &str) -> Option<DVec2> {
    let is_digit = |character: char| character.is_ascii_digit();
    let (stem, _) = name.rsplit_once('.')?;
    let stem = stem
        .trim_end_matches(|character| !is_digit(character))
        .to_lowercase();

    let before_second = stem.trim_end_matches(is_digit);
    let up_to_first = before_second.trim_end_matches(|character| !is_digit(character));
    let before_first = up_to_first.trim_end_matches(is_digit);
    let first = up_to_first[before_first.len()..].parse().ok()?;
    let second = stem[before_second.len()..].parse().ok()?;

    let is_row_first = ["y", "r", "row"]
        .iter()
        .any(|mark| before_first.ends_with(mark))
        && before_second.ends_with(['x', 'c', 'l']);
    Some(if is_row_first {
        DVec2::new(second, first)
    } else {
        DVec2::new(first, second)
    })
}

/// Returns whether each tile repeats the last column and row of its neighbours, as terrain
/// generators write them for engines.
fn share_their_edges(tiles: &[Tile], places: &[DVec2]) -> bool {
    let last = tiles[0].heights.samples.size() - 1;
    for (a, &a_place) in tiles.iter().zip(places) {
        for (b, &b_place) in tiles.iter().zip(places) {
            let (a, b) = (&a.heights.samples, &b.heights.samples);
            let differs = if b_place - a_place == DVec2::X {
                (0..=last.y).any(|z| a[(last.x, z)].to_bits() != b[(0, z)].to_bits())
            } else if b_place - a_place == DVec2::Y {
                (0..=last.x).any(|x| a[(x, last.y)].to_bits() != b[(x, 0)].to_bits())
            } else {
                false
            };
            if differs {
                return false;
            }
        }
    }
    true
}
