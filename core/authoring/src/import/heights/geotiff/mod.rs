//! Reads TIFF height maps, with what GeoTIFF's and GDAL's tags say about their place, units and
//! voids.

mod band;
mod geo_keys;
mod masks;

use super::coordinate_system::{CoordinateSystem, Plane};
use super::georeference::Georeference;
use super::survey::Survey;
use super::{Heights, Misreading, check_size, picture};
use crate::import::input::{InputFile, ReadResult};
use crate::import::options::Encoding;
use crate::import::pictures::tiff::Tiff;
use band::BandMetadata;
use geo_keys::GeoKeys;
use glam::DVec2;
use tiff_reader::{ColorModel, TagValue};
use worldloom_runtime::xml::decode_text_lossily;

const PIXEL_SCALE_TAG: u16 = 33_550;
const TIE_POINT_TAG: u16 = 33_922;
const TRANSFORMATION_TAG: u16 = 34_264;
/// Format 1 misread a cell size if it was wrong by more than this fraction.
const CELL_TOLERANCE: f32 = 0.01;

pub fn read(file: &InputFile<'_>) -> ReadResult<Heights> {
    let tiff = Tiff::open(file.bytes)?;
    check_size(tiff.width, tiff.depth)?;
    let keys = GeoKeys::of(&tiff);

    let mut notes = Vec::new();
    let mut system = keys.coordinate_system();
    if system.plane == Plane::Unstated {
        system = CoordinateSystem::from_prj(file, &mut notes);
    }
    if let Some(radius_m) = keys
        .other_body_radius_m()
        .filter(|_| system.is_in_degrees())
    {
        notes.push(format!(
            "its degrees were measured as on the Earth, but its body has a \
             radius of {:.0} km; give the true cell size",
            radius_m / 1000.0
        ));
    }
    let georeference = read_georeference(&tiff, &keys, system.clone())
        .or_else(|| read_world_file(file.sidecars.world_file?, system));

    if georeference.is_none() && file.sidecars.world_file.is_some() {
        notes.push("its .tfw file was not used, since it is not six numbers".into());
    }

    let mut heights = if is_picture(&tiff, georeference.is_some()) {
        picture::from_image(&tiff.picture()?, file.options)?
    } else {
        read_first_band(&tiff, &keys, georeference.clone(), file)?
    };
    heights.notes.extend(notes);
    masks::hide_masked_samples(&tiff, file.sidecars.mask, &mut heights)?;

    // Turning comes last, since the masks are stored the same way up as the heights.
    match georeference {
        Some(georeference) => {
            if is_cell_size_corrected(&georeference, &keys, &heights) {
                heights.corrects(Misreading::CellSize);
            }
            heights.locate(georeference);
        }
        None => _ = heights.turn_upright(tiff.turn()),
    }
    Ok(heights)
}

/// Returns whether the heights are in the image's colours, and not in its first band.
fn is_picture(tiff: &Tiff, is_georeferenced: bool) -> bool {
    match tiff.colour_model {
        ColorModel::Grayscale { .. } | ColorModel::TransparencyMask => false,
        // On a survey, a palette only tints the heights.
        ColorModel::Palette { .. } => !is_georeferenced,
        _ => tiff.full_scale() == Some(super::FULL_SCALE_8_BIT),
    }
}

fn read_first_band(
    tiff: &Tiff,
    keys: &GeoKeys<'_>,
    georeference: Option<Georeference>,
    file: &InputFile<'_>,
) -> ReadResult<Heights> {
    if let Some(packed @ (Encoding::TerrainRgb | Encoding::Terrarium)) = file.options.encoding {
        return Err(format!(
            "is not an 8-bit colour picture, so it cannot be read as {}",
            packed.name()
        ));
    }
    let mut cells = tiff.band(&tiff.directory, 0)?;
    if let ColorModel::Grayscale {
        white_is_zero: true,
        ..
    } = tiff.colour_model
    {
        let white = tiff.full_scale().unwrap_or(1.0);
        for value in &mut cells {
            *value = white - *value;
        }
    }

    let band = BandMetadata::of(tiff);
    // Unsigned samples are shades of grey, unless the file says where they lie or what they measure.
    let is_measured =
        georeference.is_some() || band.is_calibrated() || file.options.height_unit.is_some();
    let is_grey = if file.options.as_format_1 {
        georeference.is_none()
    } else {
        !is_measured
    };

    let mut survey = Survey {
        nodata: band.nodata,
        scale: band.scale.unwrap_or(1.0),
        offset: band.offset.unwrap_or(0.0),
        unit_m: band.unit_m,
        format_1_unit_m: keys.format_1_height_unit_m(),
        ..Survey::new(tiff.width, tiff.depth, cells)?
    };
    let band_count = tiff.directory.samples_per_pixel() - u16::from(tiff.alpha_band().is_some());
    if band_count > 1 {
        survey.notes.push(format!(
            "only the first of the file's {band_count} bands was read"
        ));
    }
    let mut heights = survey.into_metres(
        georeference.as_ref().map(|place| &place.system),
        file.options,
    );
    heights.full_scale = tiff.full_scale().filter(|_| is_grey);
    if tiff.full_scale().is_some() && georeference.is_none() && is_measured {
        heights.corrects(Misreading::Unit);
    }
    Ok(heights)
}

/// Reads the pixel scale and the tie point, or else the 4 × 4 transformation matrix.
fn read_georeference(
    tiff: &Tiff,
    keys: &GeoKeys<'_>,
    system: CoordinateSystem,
) -> Option<Georeference> {
    let numbers = |tag| {
        tiff.tag(tag)
            .and_then(TagValue::as_f64_vec)
            .unwrap_or_default()
    };

    let mut place = if let [east, north, ..] = numbers(PIXEL_SCALE_TAG)[..] {
        // GDAL takes a negative scale northwards for a slip of the program that wrote it.
        let mut place = Georeference::north_up(DVec2::ZERO, DVec2::new(east, north.abs()), system);
        if let [column, row, _, x, y, ..] = numbers(TIE_POINT_TAG)[..] {
            place.origin = DVec2::new(x, y) - place.position(DVec2::new(column, row));
        }
        place
    } else if let [column_x, row_x, _, x, column_y, row_y, _, y, ..] =
        numbers(TRANSFORMATION_TAG)[..]
    {
        Georeference {
            origin: DVec2::new(x, y),
            column_step: DVec2::new(column_x, column_y),
            row_step: DVec2::new(row_x, row_y),
            system,
        }
    } else {
        return None;
    };

    if keys.is_origin_a_corner() {
        place.origin = place.position(DVec2::splat(0.5));
    }
    Some(place)
}

/// Parses the six numbers of a `.tfw` file.
fn read_world_file(bytes: &[u8], system: CoordinateSystem) -> Option<Georeference> {
    let text = decode_text_lossily(bytes);
    let numbers: Vec<f64> = text
        .split_whitespace()
        .map(|word| word.parse().ok())
        .collect::<Option<_>>()?;
    let [column_x, column_y, row_x, row_y, x, y] = numbers[..] else {
        return None;
    };
    Some(Georeference {
        origin: DVec2::new(x, y),
        column_step: DVec2::new(column_x, column_y),
        row_step: DVec2::new(row_x, row_y),
        system,
    })
}

/// Returns whether format 1, which knew no projection and no rotation, got another cell size.
fn is_cell_size_corrected(place: &Georeference, keys: &GeoKeys<'_>, heights: &Heights) -> bool {
    let format_1_place = Georeference {
        origin: place.origin,
        column_step: place.column_step.with_y(0.0),
        row_step: place.row_step.with_x(0.0),
        system: keys.format_1_coordinate_system(),
    };
    let middle = heights.samples.steps().as_dvec2() / 2.0;
    let error = format_1_place.cell_m(middle) / place.cell_m(middle) - 1.0;
    error.abs().max_element() > CELL_TOLERANCE
}
