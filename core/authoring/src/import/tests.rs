//! Tests of reading height maps in each format, and of the lists of supported formats.

use super::{Encoding, FileKind, HeightSummary, Heights, ReadOptions, read_heights};
use exr::prelude::{Image, SpecificChannels, WritableImage};
use glam::Vec2;
use std::io::Cursor;
use worldloom_runtime::geometry::{Grid, ValueRange};
use worldloom_runtime::world::picture::encode;

const ESRI_GRID: &str = "\
NCOLS 3
nrows 2
xllcorner 5
yllcorner 9
cellsize 2.5
NODATA_value -9999
1 2 3
4 -9999 6
";

fn read(name: &str, bytes: &[u8]) -> Heights {
    read_heights(name, bytes, ReadOptions::default()).unwrap()
}

fn error_of(name: &str, bytes: &[u8]) -> String {
    read_heights(name, bytes, ReadOptions::default())
        .unwrap_err()
        .to_string()
}

/// A plane that rises to the east and to the south.
fn ramp() -> Grid<u16> {
    Grid::from_fn(64, 64, |x, z| (1000 + 3 * x + 41 * z) as u16)
}

fn raw_ramp<const N: usize>(to_bytes: fn(u16) -> [u8; N]) -> Vec<u8> {
    ramp().cells().iter().copied().flat_map(to_bytes).collect()
}

/// Checks that a ramp is read back from `(metres + offset_m) * steps_per_m` in 24 bits.
fn assert_unpacks(encoding: Encoding, offset_m: u32, steps_per_m: u32) {
    let mut packed = ramp().map(|height_m| {
        let [_, r, g, b] = ((u32::from(height_m) + offset_m) * steps_per_m).to_be_bytes();
        [r, g, b]
    });
    let void = (63, 63);
    packed[void] = [0; 3];

    let heights = read("tile.png", &encode(&packed).unwrap());
    assert_eq!(heights.options.encoding, Some(encoding));
    assert_eq!(heights.samples[(5, 7)], 1302.0);
    assert!((3700.0..3800.0).contains(&heights.samples[void]));
}

fn exr_of(heights: &Grid<f32>) -> Vec<u8> {
    let channels =
        SpecificChannels::rgb(|exr::math::Vec2(x, z)| (heights[(x, z)], 0.0_f32, 0.0_f32));
    let mut file = Cursor::new(Vec::new());
    Image::from_channels((64, 64), channels)
        .write()
        .to_buffered(&mut file)
        .unwrap();
    file.into_inner()
}

#[test]
fn each_kind_of_file_lists_its_formats_and_extensions() {
    assert_eq!(
        FileKind::Picture.format_names(),
        "TIFF, PNG, JPEG, WebP, BMP or TGA"
    );
    assert_eq!(FileKind::Mesh.extensions(), ["glb", "gltf", "obj"]);

    let height_extensions = FileKind::HeightMap.extensions();
    assert!(height_extensions.contains(&"hgt"));
    assert!(height_extensions.contains(&"png"));
}

#[test]
fn a_16_bit_png_is_read_exactly_whatever_it_is_called() {
    let png = encode(&ramp()).unwrap();
    for name in ["a.png", "A.PNG", "a.jpg", "a.raw", "a"] {
        assert_eq!(read(name, &png).samples, ramp().map(f32::from), "{name}");
    }
}

#[test]
fn packed_heights_are_recognised_and_voids_filled() {
    assert_unpacks(Encoding::TerrainRgb, 10_000, 10);
    assert_unpacks(Encoding::Terrarium, 32_768, 256);
}

#[test]
fn raw_files_read_alike_in_either_byte_order_and_as_floats() {
    let little_endian = raw_ramp(u16::to_le_bytes);
    let big_endian = raw_ramp(u16::to_be_bytes);
    let floats = raw_ramp(|height| f32::from(height).to_le_bytes());
    for bytes in [little_endian, big_endian, floats] {
        assert_eq!(read("a.raw", &bytes).samples, ramp().map(f32::from));
    }
}

#[test]
fn a_crop_keeps_its_corners() {
    let options = ReadOptions {
        crop: Some([2, 1, 3, 2]),
        ..ReadOptions::default()
    };
    let heights = read_heights("a.png", &encode(&ramp()).unwrap(), options).unwrap();
    assert_eq!(
        heights.samples.cells(),
        [1047.0, 1050.0, 1053.0, 1088.0, 1091.0, 1094.0]
    );
}

#[test]
fn bad_files_are_refused_with_their_name_and_the_cause() {
    let png = encode(&ramp()).unwrap();
    let one_pixel = encode(&Grid::filled(1, 1, 0_u16)).unwrap();

    assert_eq!(error_of("a.png", &[]), "a.png: is empty");
    assert!(error_of("a.png", &png[..png.len() / 2]).contains("cut short"));
    assert!(error_of("a.png", b"hello").contains("not a valid PNG file"));
    assert!(error_of("a.doc", b"hello").contains("not a height map"));
    assert!(error_of("a.png", &one_pixel).contains("1 × 1"));
    assert!(error_of("a.raw", &[1; 1001]).contains("--raw-size"));
}

#[test]
fn an_esri_grid_keeps_its_corners_and_counts_its_voids_however_it_is_saved() {
    let windows_lines = ESRI_GRID.replace('\n', "\r\n");
    let utf16: Vec<u8> = format!("\u{feff}{ESRI_GRID}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let expected = HeightSummary {
        min: 1.0,
        max: 6.0,
        mean: 3.2,
        voids: 1,
        corners: [1.0, 3.0, 4.0, 6.0].map(Some),
    };

    for heights in [
        read("a.asc", ESRI_GRID.as_bytes()),
        read("a.txt", windows_lines.as_bytes()),
        read("A.ASC", &utf16),
    ] {
        assert_eq!(heights.stored, expected);
        assert_eq!(heights.cell_m, Some(Vec2::splat(2.5)));
        assert!((heights.samples[(1, 1)] - 4.0).abs() < 0.01);
    }
}

#[test]
fn a_bad_esri_grid_is_refused_at_its_line_or_from_its_header() {
    let error_with =
        |valid, invalid| error_of("a.asc", ESRI_GRID.replace(valid, invalid).as_bytes());

    assert!(error_with("4 -", "4,5 -").contains("line 8: `4,5` is not a number"));
    assert!(error_with(" 6\n", "").contains("holds 5 heights"));
    assert!(error_with("NCOLS 3", "NCOLS 99999").contains("16385"));
    assert!(error_with("cellsize", "celsize").contains("`cellsize`"));
}

#[test]
fn an_srtm_tile_takes_its_cell_size_from_its_latitude() {
    let mut samples = vec![500_i16; 121 * 121];
    samples[7] = i16::MIN;
    let bytes: Vec<u8> = samples.into_iter().flat_map(i16::to_be_bytes).collect();

    let south = read("S44E007.hgt", &bytes);
    let north = read("maps/n43e007.HGT", &bytes);
    assert!(north.cell_m.unwrap().distance(Vec2::new(673.97, 925.85)) < 0.02);
    assert_eq!(south.cell_m, north.cell_m);
    assert_eq!(north.stored.voids, 1);
    assert_eq!(
        north.samples.range(),
        ValueRange {
            low: 500.0,
            high: 500.0
        }
    );
}

#[test]
fn exr_floats_are_read_exactly_and_truncated_files_are_refused() {
    let heights = ramp().map(|height| f32::from(height) / 8.0);
    let bytes = exr_of(&heights);
    assert_eq!(read("any name", &bytes).samples, heights);
    for length in (1..bytes.len() / 2).step_by(37) {
        assert!(read_heights("a", &bytes[..length], ReadOptions::default()).is_err());
    }
}
