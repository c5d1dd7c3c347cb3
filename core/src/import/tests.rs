use super::*;
use crate::world::picture::encode;

fn read(file: &str, bytes: &[u8]) -> Heights {
    read_heights(file, bytes, ReadOptions::default()).unwrap()
}

fn ramp() -> Grid<u16> {
    Grid::from_fn(64, 64, |x, z| (1000 + 3 * x + 41 * z) as u16)
}

#[test]
fn sixteen_bits_survive_whatever_the_file_is_called() {
    for file in ["a.png", "A.PNG", "a.jpg", "a.raw", "a"] {
        assert_eq!(read(file, &encode(&ramp()).unwrap()).samples, ramp().map(f32::from), "{file}");
    }
}

#[test]
fn packed_heights_are_recognised_and_voids_filled() {
    for (encoding, offset, scale) in [(Encoding::TerrainRgb, 10_000, 10), (Encoding::Terrarium, 32_768, 256)] {
        let mut packed =
            ramp().map(|metres| ((u32::from(metres) + offset) * scale).to_be_bytes()).map(|[_, r, g, b]| [r, g, b]);
        packed[(63, 63)] = [0; 3];
        let heights = read("tile.png", &encode(&packed).unwrap());
        assert_eq!((heights.options.encoding, heights.samples[(5, 7)]), (Some(encoding), 1302.0));
        assert!((3700.0..3800.0).contains(&heights.samples[(63, 63)]));
    }
}

#[test]
fn raw_files_read_alike_in_either_byte_order_and_as_floats() {
    let bytes =
        |sample: fn(u16) -> Vec<u8>| ramp().cells().iter().flat_map(|&height| sample(height)).collect::<Vec<u8>>();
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
    let options = ReadOptions { crop: Some([2, 1, 3, 2]), ..ReadOptions::default() };
    let heights = read_heights("a.png", &encode(&ramp()).unwrap(), options).unwrap();
    assert_eq!(heights.samples.cells(), [1047.0, 1050.0, 1053.0, 1088.0, 1091.0, 1094.0]);
}

#[test]
fn bad_files_are_refused_with_their_name_and_the_cause() {
    let refusal = |file, bytes: &[u8]| read_heights(file, bytes, ReadOptions::default()).unwrap_err().to_string();
    let png = encode(&ramp()).unwrap();
    assert_eq!(refusal("a.png", &[]), "a.png: is empty");
    assert!(refusal("a.png", &png[..png.len() / 2]).contains("cut short"));
    assert!(
        refusal("a.png", b"hello").contains("no PNG file") && refusal("a.doc", b"hello").contains("not a height map")
    );
    assert!(refusal("a.png", &encode(&Grid::filled(1, 1, 0_u16)).unwrap()).contains("1 × 1"));
    assert!(refusal("a.raw", &[1; 1001]).contains("--raw-size"));
}
