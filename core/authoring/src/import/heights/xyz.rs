//! Reads a regular grid that is listed as text, one point `x y z` to a line, in any order. A point
//! that is not listed is a void.

use super::coordinate_system::CoordinateSystem;
use super::georeference::Georeference;
use super::survey::Survey;
use super::{Heights, check_size};
use crate::import::input::{InputFile, ReadResult};
use glam::DVec2;
use worldloom_runtime::xml::decode_text_lossily;

pub const EXTENSIONS: &[&str] = &["xyz", "csv"];
/// The number of bytes in which to look for points, in a file with another extension.
const SIGNATURE_BYTES: usize = 512;
const MIN_SIGNATURE_POINTS: usize = 4;
/// The most lines that may come before the first point, such as a title and the columns' names.
const MAX_HEADER_LINES: usize = 30;
/// The names that a header may give to the columns of X, Y and Z.
const COLUMN_NAMES: [&[&str]; 3] = [
    &[
        "x",
        "e",
        "east",
        "easting",
        "lon",
        "long",
        "lng",
        "longitude",
    ],
    &["y", "n", "north", "northing", "lat", "latitude"],
    &["z", "h", "height", "elev", "elevation", "alt", "altitude"],
];
/// How far a coordinate may be from its line of the grid, as a fraction of a cell.
const GRID_TOLERANCE: f64 = 0.2;
/// With more samples than this for each listed point, the points are scattered and not a grid.
const MAX_SAMPLES_PER_POINT: usize = 20;
const NOT_A_GRID: &str = "holds scattered points, not a regular grid; convert it to a raster first";
/// The longest part of an invalid line that an error quotes.
const MAX_QUOTED_CHARS: usize = 60;

pub fn recognises(file: &InputFile<'_>) -> bool {
    let start = decode_text_lossily(&file.bytes[..file.bytes.len().min(SIGNATURE_BYTES)]);
    let points = start.lines().filter_map(|line| Columns::PLAIN.parse(line));
    let is_named_xyz = EXTENSIONS.contains(&file.extension.as_str()) && !file.is_png_or_jpeg();
    is_named_xyz || points.count() >= MIN_SIGNATURE_POINTS
}

pub fn read(file: &InputFile<'_>) -> ReadResult<Heights> {
    let points = read_points(&decode_text_lossily(file.bytes))?;
    let columns = Axis::through(points.iter().map(|point| point.at.x))?;
    let rows = Axis::through(points.iter().map(|point| point.at.y))?;
    if columns.count.saturating_mul(rows.count) > points.len() * MAX_SAMPLES_PER_POINT {
        return Err(NOT_A_GRID.into());
    }
    check_size(columns.count, rows.count)?;

    let mut cells = vec![f32::NAN; columns.count * rows.count];
    for point in &points {
        let row_from_north = rows.count - 1 - rows.index_of(point.at.y)?;
        let cell = &mut cells[row_from_north * columns.count + columns.index_of(point.at.x)?];
        if !cell.is_nan() && *cell != point.height {
            return Err(format!(
                "gives two heights for the point {}, {}",
                point.at.x, point.at.y
            ));
        }
        *cell = point.height;
    }

    let mut survey = Survey::new(columns.count, rows.count, cells)?;
    let cell = DVec2::new(columns.step, rows.step);
    let south_west = DVec2::new(columns.first, rows.first);
    let extent = cell * survey.samples.steps().as_dvec2();
    let system =
        CoordinateSystem::of_text_grid(file, cell, south_west + extent / 2.0, &mut survey.notes);
    let place = Georeference::north_up(south_west + DVec2::new(0.0, extent.y), cell, system);
    Ok(survey.into_heights_at(place, file.options))
}

struct Point {
    at: DVec2,
    height: f32,
}

fn read_points(text: &str) -> ReadResult<Vec<Point>> {
    let mut columns = Columns::PLAIN;
    let mut points = Vec::new();
    for (line, line_number) in text.lines().zip(1..) {
        if let Some(point) = columns.parse(line) {
            points.push(point);
            continue;
        }
        let is_blank = !line.contains(char::is_alphanumeric) || line.trim_start().starts_with('#');
        let starts_with_number = fields_of(line)
            .first()
            .is_some_and(|field| parse_number(field).is_some());
        let is_header = points.is_empty() && line_number <= MAX_HEADER_LINES && !starts_with_number;
        if is_header {
            columns = Columns::named_in(line).unwrap_or(columns);
        } else if !is_blank {
            let quoted: String = line.trim().chars().take(MAX_QUOTED_CHARS).collect();
            let count = columns.count;
            return Err(format!(
                "line {line_number}: `{quoted}` is not a point of {count} numbers"
            ));
        }
    }
    Ok(points)
}

/// Which fields of a line hold X, Y and Z.
#[derive(Clone, Copy)]
struct Columns {
    indices: [usize; 3],
    count: usize,
}

impl Columns {
    const PLAIN: Self = Self {
        indices: [0, 1, 2],
        count: 3,
    };

    /// Finds the columns in a header such as `id,lat,lon,elevation`.
    fn named_in(header: &str) -> Option<Self> {
        let header = header.to_lowercase();
        let fields = fields_of(header.trim_start_matches(['#', '/']));
        let [x, y, z] =
            COLUMN_NAMES.map(|names| fields.iter().position(|field| names.contains(field)));
        Some(Self {
            indices: [x?, y?, z?],
            count: fields.len(),
        })
    }

    fn parse(self, line: &str) -> Option<Point> {
        let fields = fields_of(line);
        if fields.len() != self.count {
            return None;
        }
        let [x, y, z] = self.indices.map(|index| parse_number(fields[index]));
        let at = DVec2::new(x?, y?);
        at.is_finite().then_some(Point {
            at,
            height: z? as f32,
        })
    }
}

/// Splits a line at semicolons and white space, or else at commas. In the first case, a comma inside
/// a field is a decimal one.
fn fields_of(line: &str) -> Vec<&str> {
    let split = |is_separator: fn(char) -> bool| {
        let fields = line
            .split(is_separator)
            .map(|field| field.trim_matches([',', '"', ' ']));
        Vec::from_iter(fields.filter(|field| !field.is_empty()))
    };
    let fields = split(|character| character == ';' || character.is_whitespace());
    if fields.len() >= Columns::PLAIN.count {
        fields
    } else {
        split(|character| character == ',')
    }
}

fn parse_number(field: &str) -> Option<f64> {
    field
        .parse()
        .or_else(|_| field.replace(',', ".").parse())
        .ok()
}

/// The evenly spaced lines of the grid along X or Y.
struct Axis {
    first: f64,
    step: f64,
    count: usize,
}

impl Axis {
    fn through(coordinates: impl Iterator<Item = f64>) -> ReadResult<Self> {
        let mut lines: Vec<f64> = coordinates.collect();
        lines.sort_unstable_by(f64::total_cmp);
        lines.dedup();
        let [first, .., last] = lines[..] else {
            return Err("needs points in at least two rows and two columns".into());
        };

        // Coordinates are rounded, so the step comes from the whole span and not from one gap.
        let gaps = || lines.windows(2).map(|pair| pair[1] - pair[0]);
        let smallest_gap = gaps().fold(f64::MAX, f64::min);
        let steps: f64 = gaps().map(|gap| (gap / smallest_gap).round()).sum();
        Ok(Self {
            first,
            step: (last - first) / steps,
            count: (steps as usize).saturating_add(1),
        })
    }

    fn index_of(&self, coordinate: f64) -> ReadResult<usize> {
        let exact = (coordinate - self.first) / self.step;
        if (exact - exact.round()).abs() <= GRID_TOLERANCE {
            Ok(exact.round() as usize)
        } else {
            Err(NOT_A_GRID.into())
        }
    }
}
