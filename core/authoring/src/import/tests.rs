use super::*;
use worldloom_runtime::world::picture::encode;

fn read(file: &str, bytes: &[u8]) -> Heights {
    read_heights(file, bytes, ReadOptions::default()).unwrap()
}

fn ramp() -> Grid<u16> {
    Grid::from_fn(64, 64, |x, z| (1000 + 3 * x + 41 * z) as u16)
}

#[test]
fn sixteen_bits_survive_whatever_the_file_is_called() {
    for file in ["a.png", "A.PNG", "a.jpg", "a.raw", "a"] {
        assert_eq!(
            read(file, &encode(&ramp()).unwrap()).samples,
            ramp().map(f32::from),
            "{file}"
        );
    }
}

#[test]
fn packed_heights_are_recognised_and_voids_filled() {
    for (encoding, offset, scale) in [
        (Encoding::TerrainRgb, 10_000, 10),
        (Encoding::Terrarium, 32_768, 256),
    ] {
        let mut packed = ramp()
            .map(|metres| ((u32::from(metres) + offset) * scale).to_be_bytes())
            .map(|[_, r, g, b]| [r, g, b]);
        packed[(63, 63)] = [0; 3];
        let heights = read("tile.png", &encode(&packed).unwrap());
        assert_eq!(
            (heights.options.encoding, heights.samples[(5, 7)]),
            (Some(encoding), 1302.0)
        );
        assert!((3700.0..3800.0).contains(&heights.samples[(63, 63)]));
    }
}

#[test]
fn raw_files_read_alike_in_either_byte_order_and_as_floats() {
    let bytes = |sample: fn(u16) -> Vec<u8>| {
        ramp()
            .cells()
            .iter()
            .flat_map(|&height| sample(height))
            .collect::<Vec<u8>>()
    };
    for bytes in [
        bytes(|h| h.to_le_bytes().into()),
        bytes(|h| h.to_be_bytes().into()),
        bytes(|h| f32::from(h).to_le_bytes().into()),
    ] {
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
    let refusal = |file, bytes: &[u8]| {
        read_heights(file, bytes, ReadOptions::default())
            .unwrap_err()
            .to_string()
    };
    let png = encode(&ramp()).unwrap();
    assert_eq!(refusal("a.png", &[]), "a.png: is empty");
    assert!(refusal("a.png", &png[..png.len() / 2]).contains("cut short"));
    assert!(
        refusal("a.png", b"hello").contains("no PNG file")
            && refusal("a.doc", b"hello").contains("not a height map")
    );
    assert!(refusal("a.png", &encode(&Grid::filled(1, 1, 0_u16)).unwrap()).contains("1 × 1"));
    assert!(refusal("a.raw", &[1; 1001]).contains("--raw-size"));
}

const ESRI_GRID: &str = "NCOLS 3\nnrows 2\nxllcorner 5\nyllcorner 9\ncellsize 2.5\nNODATA_value -9999\n1 2 3\n4 -9999 6\n";

#[test]
fn an_esri_grid_keeps_its_corners_and_counts_its_voids_however_it_is_saved() {
    let utf16: Vec<u8> = format!("\u{feff}{ESRI_GRID}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for (file, bytes) in [
        ("a.asc", ESRI_GRID.into()),
        ("a.txt", ESRI_GRID.replace('\n', "\r\n").into_bytes()),
        ("A.ASC", utf16),
    ] {
        let heights = read(file, &bytes);
        assert_eq!(
            heights.stored,
            Summary {
                min: 1.0,
                max: 6.0,
                mean: 3.2,
                voids: 1,
                corners: [1.0, 3.0, 4.0, 6.0].map(Some)
            }
        );
        assert!(
            heights.cell_m == Some(glam::Vec2::splat(2.5))
                && (heights.samples[(1, 1)] - 4.0).abs() < 0.01
        );
    }
}

#[test]
fn a_bad_esri_grid_is_refused_at_its_line_or_from_its_header() {
    for (from, to, expected) in [
        ("4 -", "4,5 -", "line 8: `4,5` is not a number"),
        (" 6\n", "", "holds 5 heights"),
        ("NCOLS 3", "NCOLS 99999", "16385"),
        ("cellsize", "celsize", "`cellsize`"),
    ] {
        let refusal = read_heights(
            "a.asc",
            ESRI_GRID.replace(from, to).as_bytes(),
            ReadOptions::default(),
        )
        .unwrap_err();
        assert!(refusal.to_string().contains(expected), "{refusal}");
    }
}

#[test]
fn an_srtm_tile_takes_its_cell_size_from_its_latitude() {
    let bytes: Vec<u8> = (0..121 * 121)
        .flat_map(|index| if index == 7 { i16::MIN } else { 500 }.to_be_bytes())
        .collect();
    let [south, north] = ["S44E007.hgt", "maps/n43e007.HGT"].map(|file| read(file, &bytes));
    assert!(
        north
            .cell_m
            .unwrap()
            .distance(glam::Vec2::new(673.97, 925.85))
            < 0.02
            && south.cell_m == north.cell_m
    );
    assert_eq!(
        (north.stored.voids, north.samples.range()),
        (1, (500.0, 500.0))
    );
}

#[test]
fn tiff_and_exr_floats_are_read_as_they_are_and_no_cut_of_them_panics() {
    let (heights, mut tiff, mut exr) = (
        ramp().map(|height| f32::from(height) / 8.0),
        std::io::Cursor::new(Vec::new()),
        std::io::Cursor::new(Vec::new()),
    );
    tiff::encoder::TiffEncoder::new(&mut tiff)
        .unwrap()
        .write_image::<tiff::encoder::colortype::Gray32Float>(64, 64, heights.cells())
        .unwrap();
    let channels = exr::prelude::SpecificChannels::rgb(|at: exr::math::Vec2<usize>| {
        (heights[(at.0, at.1)], 0.0_f32, 0.0_f32)
    });
    exr::prelude::WritableImage::write(&exr::prelude::Image::from_channels((64, 64), channels))
        .to_buffered(&mut exr)
        .unwrap();
    for bytes in [tiff.into_inner(), exr.into_inner()] {
        assert_eq!(read("any name", &bytes).samples, heights);
        assert!(
            (1..bytes.len() / 2).step_by(37).all(|length| read_heights(
                "a",
                &bytes[..length],
                ReadOptions::default()
            )
            .is_err())
        );
    }
}
