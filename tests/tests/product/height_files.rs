//! Tests that one hillside reads the same however it is stored. `tests/fixtures/make_heights.py`
//! wrote the binary files with GDAL, Pillow and OpenEXR, and the others are written here.

use crate::Shell;
use crate::shell::warnings;
use glam::Vec2;
use std::io::Write;
use std::path::{Path, PathBuf};
use worldloom_authoring::Project;
use worldloom_authoring::import::{Heights, ReadOptions, read_classes, read_heights};
use worldloom_authoring::project::HeightMap;
use worldloom_runtime::World;
use worldloom_runtime::geometry::{Grid, Region};
use worldloom_runtime::world::picture;

const CELL_M: f32 = 30.0;
/// The files with voids leave out a square of this side, in the north-west.
const GAP_SIDE: usize = 16;

pub fn height_fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("fixtures/heights")
        .join(name)
}

pub fn hill() -> Grid<f32> {
    Grid::from_fn(48, 32, |x, z| (20 + x + 4 * z + x * z / 32) as f32)
}

fn read_path(path: &Path) -> Heights {
    let map = HeightMap::from_file(path, ReadOptions::default()).unwrap();
    Heights::clone(&map.heights)
}

fn read(name: &str) -> Heights {
    read_path(&height_fixture(name))
}

/// Asserts that the samples outside the gap are those of the hill.
#[track_caller]
pub fn assert_is_the_hill(name: &str, heights: &Heights, tolerance_m: f32) {
    let hill = hill();
    assert_eq!(heights.samples.size(), hill.size(), "{name}");
    for (x, z) in Region::whole(hill.size()).samples() {
        let is_void = heights.stored.voids > 0 && x.max(z) < GAP_SIDE;
        let error_m = (heights.samples[(x, z)] - hill[(x, z)]).abs();
        assert!(
            is_void || error_m <= tolerance_m,
            "{name} is {error_m} m off at {x}, {z}"
        );
    }
}

#[track_caller]
fn assert_is_the_surveyed_hill(name: &str, heights: &Heights) {
    assert_is_the_hill(name, heights, 0.01);
    let cell_m = heights.cell_m.unwrap();
    assert!(
        cell_m.abs_diff_eq(Vec2::splat(CELL_M), 0.1),
        "{name}: {cell_m}"
    );
}

fn has_note(heights: &Heights, text: &str) -> bool {
    heights.notes.iter().any(|note| note.contains(text))
}

#[test]
fn every_unit_and_projection_gives_metres_on_the_ground() {
    for (name, assumption) in [
        ("band_in_feet.tif", None),
        ("compound_feet.tif", None),
        ("grid_in_feet.tif", Some("feet were assumed")),
        ("grid_in_feet.asc", Some("feet were assumed")),
        ("scaled.tif", Some("metres were assumed")),
        ("web_mercator.tif", Some("metres were assumed")),
        ("web_mercator.asc", Some("metres were assumed")),
        ("own_mercator.tif", Some("metres were assumed")),
    ] {
        let heights = read(name);
        assert_is_the_surveyed_hill(name, &heights);
        match assumption {
            Some(text) => assert!(has_note(&heights, text), "{name}: {:?}", heights.notes),
            None => assert!(heights.notes.is_empty(), "{name}: {:?}", heights.notes),
        }
    }
}

#[test]
fn a_prj_of_any_dialect_gives_the_units() {
    let shell = Shell::new();
    shell.write(
        "a.asc",
        "ncols 2\nnrows 2\nxllcorner 7\nyllcorner 59.95\ncellsize 0.05\n100 200\n300 400\n",
    );
    let degrees =
        r#"GEOGCS["WGS 84",DATUM["D",SPHEROID["S",6378137,298.257]],UNIT["Degree",0.01745329]]"#;
    let in_feet = format!(r#"{degrees},VERTCS["NAVD_1988",VDATUM["V"],UNIT["Foot",0.3048]]"#);
    for (prj, highest_m) in [
        (degrees, 400.0),
        (&in_feet, 121.92),
        ("Projection GEOGRAPHIC\nZunits FEET\nUnits DD\n", 121.92),
    ] {
        shell.write("a.PRJ", prj);
        let heights = read_path(&shell.path("a.asc"));
        assert!(
            heights
                .cell_m
                .unwrap()
                .abs_diff_eq(Vec2::new(2790.0, 5570.6), 0.5),
            "{prj}"
        );
        assert!((heights.stored.max - highest_m).abs() < 0.01, "{prj}");
    }
}

#[test]
fn the_designer_can_give_the_unit_of_heights() {
    let shell = Shell::new();
    shell.copy_in(&height_fixture("zstd.tif"), "a.tif");
    let report = shell.json("new p --preset blank --heightmap a.tif --height-unit dm");
    assert!(!warnings(&report).contains("assumed"));

    let map = Project::open(shell.path("p")).unwrap().height_map.unwrap();
    assert!((map.high_m - 23.6).abs() < 0.001 && (map.heights.stored.max - 23.6).abs() < 0.001);
}

#[test]
fn north_is_up_however_the_rows_are_stored() {
    for name in ["south_up.tif", "east_first.tif", "rotated.tif"] {
        assert_is_the_surveyed_hill(name, &read(name));
    }
    assert!(has_note(&read("rotated.tif"), "turned 25.0° anticlockwise"));
    for name in ["turned.jpg", "turned.tif"] {
        assert_is_the_hill(name, &read(name), 2.0);
    }
}

#[test]
fn what_lies_under_a_void_is_never_a_height() {
    for name in [
        "masked.tif",
        "alpha.tif",
        "sparse.tif",
        "undeclared.tif",
        "lerc_voids.tif",
        "transparent.png",
    ] {
        let heights = read(name);
        assert_eq!(heights.stored.voids, GAP_SIDE * GAP_SIDE, "{name}");
        assert_is_the_hill(name, &heights, 0.0);
        assert!(
            heights.range.low > 0.0 && heights.range.high == 236.0,
            "{name}"
        );
    }
}

#[test]
fn transparency_around_painted_land_becomes_sea() {
    let shell = Shell::new();
    shell.copy_in(&height_fixture("transparent.png"), "a.png");
    for (project, flags) in [("p", ""), ("q", "--height-range 0,255")] {
        shell.json(&format!(
            "new {project} --preset blank --samples 129 --heightmap a.png {flags}"
        ));
        shell.json(&format!("build {project} --out w"));
        let world = World::open(shell.path("w")).unwrap();
        let is_dry = |fraction: Vec2| {
            let ground = &world.parts.ground;
            ground.height_at(fraction * ground.size_m) > world.parts.layout.sea_level_m
        };
        assert!(
            !is_dry(Vec2::splat(0.1)) && is_dry(Vec2::new(0.4, 0.05)) && is_dry(Vec2::ONE),
            "{flags}"
        );
    }
}

#[test]
fn every_compression_and_layout_reads_alike() {
    for name in [
        "zstd.tif",
        "lerc.tif",
        "big_endian.tif",
        "planar.tif",
        "tinted.tif",
        "grid.xyz",
        "tiles",
    ] {
        assert_is_the_surveyed_hill(name, &read(name));
    }
    for name in ["terrain_rgb.webp", "layers.exr"] {
        assert_is_the_hill(name, &read(name), 0.01);
    }
}

/// Writes the hill as a Terragen file, whose unit is a cell and whose first row is the southern.
pub fn terragen_hill() -> Vec<u8> {
    const HEIGHT_SCALE: i16 = 16;
    const BASE_HEIGHT: i16 = 4;
    let hill = hill();
    let mut bytes = b"TERRAGENTERRAIN SIZE\x1f\0\0\0XPTS\x30\0\0\0YPTS\x20\0\0\0SCAL".to_vec();
    bytes.extend(CELL_M.to_le_bytes().repeat(3));
    bytes.extend(b"CRAD\0\0\0\0ALTW");
    bytes.extend(
        [HEIGHT_SCALE, BASE_HEIGHT]
            .map(i16::to_le_bytes)
            .as_flattened(),
    );
    for height_m in hill.cells().chunks(hill.width()).rev().flatten() {
        let sample =
            (height_m / CELL_M - f32::from(BASE_HEIGHT)) * 65_536.0 / f32::from(HEIGHT_SCALE);
        bytes.extend((sample.round() as i16).to_le_bytes());
    }
    bytes
}

#[test]
fn a_terragen_file_is_in_metres_with_north_up() {
    let heights = read_heights("a.ter", &terragen_hill(), ReadOptions::default()).unwrap();
    assert_is_the_surveyed_hill("a.ter", &heights);
}

#[test]
fn xyz_points_read_alike_in_any_order_and_punctuation() {
    let hill = hill();
    let write = |header: &str, line: fn(f32, f32, f32) -> String| {
        let mut text = header.to_owned();
        for (z, x) in Region::whole(glam::USizeVec2::new(32, 48)).samples() {
            text += &line(
                x as f32 * CELL_M + 0.5,
                9000.5 - z as f32 * CELL_M,
                hill[(x, z)],
            );
        }
        text
    };
    for text in [
        write("", |x, y, z| format!("{x}\t{y}\t{z}\r\n")),
        write("\u{feff}X,Y,Z\n", |x, y, z| format!("{x},{y},{z}\n")),
        write("Survey of 1987\n\n", |x, y, z| format!("{x}, {y}, {z}\n")),
        write("", |x, y, z| format!("{x};{y};{z:.2}\n").replace('.', ",")),
        write("id,north,east,elevation\n", |x, y, z| {
            format!("7,{y},{x},{z}\n")
        }),
    ] {
        let heights = read_heights("a.xyz", text.as_bytes(), ReadOptions::default()).unwrap();
        assert_is_the_surveyed_hill(&text[..40], &heights);
    }

    let error_of = |text: &str| {
        read_heights("a.xyz", text.as_bytes(), ReadOptions::default())
            .unwrap_err()
            .to_string()
    };
    assert!(error_of("0 0 1\n1 0 2\n0 1\n").contains("line 3: `0 1` is not a point"));
    assert!(error_of("0,0,0,0,1,5\n1,0,0,0,2,5\n").contains("line 1"));
    assert!(error_of("0 0 1\n1.37 7.1 2\n9.2 0.4 3\n4.4 4.1 3\n").contains("not a regular grid"));
    assert!(error_of("0 0 1\n0 0 2\n1 1 3\n").contains("two heights"));
}

pub fn zipped(files: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive
            .start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn srtm_tile(height_m: i16) -> Vec<u8> {
    height_m.to_be_bytes().repeat(121 * 121)
}

#[test]
fn a_folder_of_zipped_srtm_tiles_is_one_map_and_is_saved_whole() {
    let shell = Shell::new();
    let thumbnail = picture::encode(&Grid::filled(4, 4, 0_u16)).unwrap();
    let with_extras = [
        ("dem/N59E007.hgt", srtm_tile(100)),
        ("__MACOSX/dem/._N59E007.hgt", vec![0; 9]),
        ("readme.txt", b"Hello".into()),
        ("browse.png", thumbnail),
    ];
    shell.write("tiles/a.zip", zipped(&with_extras));
    shell.write("tiles/b.zip", zipped(&[("N60E007.hgt", srtm_tile(200))]));
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    gzip.write_all(&srtm_tile(300)).unwrap();
    shell.write("tiles/N60E008.hgt.gz", gzip.finish().unwrap());

    let report = shell.json("inspect tiles");
    assert_eq!([&report["width"], &report["height"]], [241, 241]);
    assert_eq!(
        report["corners"],
        serde_json::json!([200.0, 300.0, 100.0, null])
    );
    assert!(
        (report["cell_size_m"][0].as_f64().unwrap() - 465.0).abs() < 0.1,
        "{report}"
    );
    assert!(warnings(&report).contains("browse.png"));

    shell.json("new p --preset blank --heightmap tiles --crop 100,100,41,41");
    std::fs::remove_dir_all(shell.path("tiles")).unwrap();
    let map = Project::open(shell.path("p")).unwrap().height_map.unwrap();
    assert_eq!(map.file_name(), "tiles");
    assert_eq!(
        map.heights.stored.corners,
        [Some(200.0), Some(300.0), Some(100.0), None]
    );

    shell.write("script.json", r#"[{"do": "remove-height-map"}]"#);
    shell.json("edit p --script script.json");
    assert!(!shell.path("p/imports/tiles/tiles/b.zip").exists());
}

#[test]
fn tiles_with_no_coordinates_are_placed_by_their_names() {
    let hill = hill();
    for (overlap, name_of) in [
        (
            0,
            (|x, z| format!("t/land_x{x}_y{z}.png")) as fn(usize, usize) -> String,
        ),
        (1, |x, z| format!("t/land-row{}-col{}.png", z + 3, x + 9)),
    ] {
        let shell = Shell::new();
        for (column, row) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            let tile = Grid::from_fn(20 + overlap, 12 + overlap, |x, z| {
                hill[(20 * column + x, 12 * row + z)] as u16
            });
            shell.write(&name_of(column, row), picture::encode(&tile).unwrap());
        }
        let expected = Grid::from_fn(40 + overlap, 24 + overlap, |x, z| hill[(x, z)]);
        assert!(read_path(&shell.path("t")).samples == expected, "{overlap}");
    }
}

#[test]
fn files_that_are_not_adjoining_tiles_are_refused_by_name() {
    let shell = Shell::new();
    shell.copy_in(&height_fixture("zstd.tif"), "t/heights.tif");
    for (other, cause) in [
        ("lerc.tif", "cover the same ground"),
        ("web_mercator.tif", "different coordinate systems"),
    ] {
        shell.copy_in(&height_fixture(other), "t/other.tif");
        shell.refuses("inspect t", &["heights.tif and other.tif", cause]);
    }
    shell.write("t/other.tif", "II*\0");
    shell.refuses("inspect t", &["t: other.tif: is cut short"]);
    shell.write("a.zip", zipped(&[("readme.txt", Vec::new())]));
    shell.refuses("inspect a.zip", &["holds no height map"]);
}

#[test]
fn a_palette_tiff_is_a_painted_map() {
    let bytes = std::fs::read(height_fixture("painted.tif")).unwrap();
    let classes = read_classes("a.tif", &bytes).unwrap();
    let colour_at = |x| {
        classes.colours[usize::from(classes.pixels[(x, 0)].unwrap())]
            .colour
            .0
    };
    assert_eq!(
        [0, 20, 40].map(colour_at),
        [[200, 30, 30], [30, 200, 30], [30, 30, 200]]
    );
}

#[test]
fn lettering_lines_and_shading_make_no_classes_but_a_river_and_a_speck_do() {
    const WEST: [u8; 3] = [230, 190, 140];
    const EAST: [u8; 3] = [150, 200, 170];
    const RIVER: [u8; 3] = [40, 120, 230];
    const SPECK: [u8; 3] = [60, 20, 20];
    let map = Grid::from_fn(300, 200, |x, z| {
        let from_border = x.abs_diff(120);
        let is_lettering = (90..104).contains(&z) && (170..260).contains(&x) && x % 6 < 2;
        let shade = 1.0 - 0.02 * 24_usize.saturating_sub(from_border.max(8)) as f32;
        match (x, z) {
            _ if is_lettering || from_border < 2 => [30, 30, 40],
            (20..23, _) => RIVER,
            (280..283, 20..23) => SPECK,
            (..120, _) => WEST.map(|channel| (f32::from(channel) * shade) as u8),
            _ => EAST.map(|channel| (f32::from(channel) * shade) as u8),
        }
    });

    let classes = read_classes("a.png", &picture::encode(&map).unwrap()).unwrap();
    let colours = Vec::from_iter(classes.colours.iter().map(|class| class.colour.0));
    assert_eq!(colours, [EAST, WEST, RIVER, SPECK]);
    assert!(classes.colours[0].pixel_count.abs_diff(180 * 200) <= 400);
    assert_eq!(classes.pixels[(174, 95)], Some(0));
}

#[test]
fn kilometres_and_depths_become_metres_of_height_and_another_planet_gets_a_warning() {
    for name in ["grid_in_km.tif", "depths.tif"] {
        let heights = read(name);
        assert!(heights.samples == hill(), "{name}");
        assert!(
            heights.cell_m.unwrap().distance(Vec2::splat(CELL_M)) < 0.1,
            "{name}"
        );
    }
    assert!(read("mars.tif").notes.concat().contains("3396 km"));
}

#[test]
fn the_files_beside_a_map_give_its_cells_its_voids_and_its_units() {
    let shell = Shell::new();
    let samples = Vec::from_iter(
        hill()
            .cells()
            .iter()
            .flat_map(|&height| (height as u16).to_le_bytes()),
    );
    shell.write("a.tif", grey_tiff(&samples, 16));
    shell.write("a.TFW", "30\r\n0\r\n0\r\n-30\r\n500015\r\n4999985\r\n");
    shell.write(
        "a.tif.msk",
        grey_tiff(
            &Vec::from_iter((0..48 * 32).map(|index| if index < 48 { 0 } else { 255 })),
            8,
        ),
    );

    let report = shell.json("inspect a.tif");
    assert_eq!(report["cell_size_m"], serde_json::json!([30.0, 30.0]));
    assert_eq!(report["nodata_cells"], 48);

    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    gzip.write_all(&std::fs::read(height_fixture("grid_in_feet.asc")).unwrap())
        .unwrap();
    shell.write("b.asc.gz", gzip.finish().unwrap());
    shell.copy_in(&height_fixture("grid_in_feet.prj"), "b.prj");
    assert!((read_path(&shell.path("b.asc.gz")).cell_m.unwrap().x - CELL_M).abs() < 0.1);
}

/// Wraps the hill's worth of grey samples in an uncompressed TIFF with no coordinates.
fn grey_tiff(samples: &[u8], bits: u32) -> Vec<u8> {
    const HEADER_BYTES: u32 = 8;
    const SHORT: u16 = 3;
    let length = samples.len() as u32;
    // Width, height, bits, compression, black is zero, the strip's offset, its rows, and its bytes.
    let tags: [(u16, u32); 8] = [
        (256, 48),
        (257, 32),
        (258, bits),
        (259, 1),
        (262, 1),
        (273, HEADER_BYTES),
        (278, 32),
        (279, length),
    ];

    let mut file = [
        &b"II*\0"[..],
        &(HEADER_BYTES + length).to_le_bytes(),
        samples,
    ]
    .concat();
    file.extend((tags.len() as u16).to_le_bytes());
    for (tag, value) in tags {
        file.extend([tag, SHORT].into_iter().flat_map(u16::to_le_bytes));
        file.extend([1, value].into_iter().flat_map(u32::to_le_bytes));
    }
    file.extend([0; 4]);
    file
}

#[test]
fn quality_layers_are_passed_over_and_tiles_join_across_the_180th_meridian() {
    let shell = Shell::new();
    let tile = std::fs::read(height_fixture("tiles/a.tif")).unwrap();
    shell.write(
        "a.zip",
        zipped(&[("N46E009_dem.tif", tile.clone()), ("N46E009_num.tif", tile)]),
    );
    assert!(warnings(&shell.json("inspect a.zip")).contains("not read: N46E009_num.tif"));

    shell.write("fiji/S17E179.hgt", srtm_tile(100));
    shell.write("fiji/S17W180.hgt", srtm_tile(200));
    let report = shell.json("inspect fiji");
    assert_eq!(report["width"], 241);
    assert_eq!(
        report["corners"],
        serde_json::json!([100.0, 200.0, 100.0, 200.0])
    );
}

#[test]
fn a_small_survey_makes_a_world_of_its_true_size() {
    let shell = Shell::new();
    shell.copy_in(&height_fixture("grid.xyz"), "grid.xyz");

    let report = shell.json("new p --heightmap grid.xyz --cell-size 2.5");

    assert_eq!(report["size_m"], serde_json::json!([117.5, 77.5]));
    shell.json("check p");
}
