//! Tests exporting and importing the community and resource maps as images.

use crate::shell::items;
use crate::worlds::world_of;
use crate::{Shell, island};
use glam::Vec2;
use image::imageops::{FilterType, resize};
use image::{ImageFormat, Rgb, RgbImage};
use worldloom_authoring::Project;
use worldloom_authoring::edit::{PaintedMap, import_painted_map};
use worldloom_authoring::import::read_classes;
use worldloom_runtime::geometry::{Colour, Grid};
use worldloom_runtime::world::picture;

const RED: [u8; 4] = [220, 40, 40, 255];
const BLUE: [u8; 4] = [40, 40, 220, 255];
/// Halfway between red and blue.
const PURPLE: [u8; 4] = [130, 40, 130, 255];

/// Returns an image of red and blue with an antialiased edge between them, a purple corner, and a
/// transparent strip along the bottom.
fn antialiased_map() -> Grid<[u8; 4]> {
    Grid::from_fn(300, 200, |x, z| match (x, z) {
        (_, 160..) => [0; 4],
        (270.., ..30) => PURPLE,
        (..150, _) => RED,
        (150, _) => [135, 40, 125, 255],
        _ => BLUE,
    })
}

#[test]
fn both_maps_are_exported_and_imported_unchanged() {
    let shell = Shell::new();
    let (mut project, mut generate) = island();
    project.terrain.depth_m = 3000.0;
    project.communities[1].colour = project.communities[0].colour;
    let before = generate(&project).world;
    for map in [PaintedMap::Communities, PaintedMap::Resources] {
        shell.write("map.png", map.encode(&before).unwrap());
        let warnings = import_painted_map(&mut project, map, &shell.path("map.png")).unwrap();
        assert!(warnings.is_empty(), "{warnings:?}");
    }
    assert!(generate(&project).world.parts == before.parts);
}

#[test]
fn antialiased_pixels_snap_to_a_neighbouring_colour_and_each_colour_becomes_a_community() {
    let shell = Shell::new();
    shell.write("map.png", picture::encode(&antialiased_map()).unwrap());
    // The edge's column of 160 pixels counts as red. The purple corner has 900 pixels.
    let classes = [
        ("#dc2828", 151 * 160),
        ("#2828dc", 149 * 160 - 900),
        ("#822882", 900),
    ];
    let classes =
        classes.map(|(colour, pixels)| serde_json::json!({"colour": colour, "pixels": pixels}));
    let read = shell.json("inspect map.png --as colours");
    assert_eq!(read["classes"], serde_json::json!(classes));
    assert_eq!(read["snapped_pixels"], 160);

    shell.json(
        "new project --preset blank --samples 129 --community-map map.png --resource-map map.png",
    );
    let world = world_of(&Project::open(shell.path("project")).unwrap());
    let colour_at = |east, south| {
        let owner = world.parts.communities.nearest(Vec2::new(east, south));
        world
            .config
            .communities
            .iter()
            .find(|community| community.id.cell() == owner)
            .map(|community| community.colour)
    };
    assert_eq!(colour_at(0.2, 0.4), Some(Colour::hex(0xdc2828)));
    assert_eq!(colour_at(0.7, 0.4), Some(Colour::hex(0x2828dc)));
    assert_eq!(colour_at(0.5, 0.9), None);
    let towns = &world.parts.layout.towns;
    assert_eq!(towns.iter().filter(|town| town.capital).count(), 3);

    let densities = Vec::from_iter(
        world
            .parts
            .maps
            .resources
            .iter()
            .map(|plane| plane.nearest(Vec2::new(0.2, 0.4))),
    );
    assert!(
        densities
            .iter()
            .zip(RED)
            .take(3)
            .all(|(density, wanted)| density.abs_diff(wanted) <= 1),
        "{densities:?}"
    );
}

#[test]
fn jpeg_artefacts_add_no_colour_classes_and_a_gradient_is_refused() {
    let shell = Shell::new();
    let map = antialiased_map();
    let opaque = image::RgbImage::from_fn(300, 160, |x, z| {
        image::Rgb(*map[(x as usize, z as usize)].first_chunk().unwrap())
    });
    opaque.save(shell.path("map.jpg")).unwrap();
    let read = shell.json("inspect map.jpg --as colours");
    assert_eq!(items(&read["classes"]).len(), 3);

    shell.write(
        "gradient.png",
        picture::encode(&Grid::from_fn(256, 256, |x, z| [x as u8, z as u8, 0])).unwrap(),
    );
    shell.refuses(
        "new project --preset blank --community-map gradient.png",
        &["gradient.png", "65536 colours"],
    );
}

#[test]
fn a_map_keeps_its_classes_when_it_has_been_enlarged_or_was_once_a_jpeg() {
    let encoded = |picture: &RgbImage, format| {
        let mut bytes = std::io::Cursor::new(Vec::new());
        picture.write_to(&mut bytes, format).unwrap();
        bytes.into_inner()
    };
    let large = RgbImage::from_fn(1200, 900, |x, y| match (x + y / 3).abs_diff(700) {
        ..4 => Rgb([0; 3]),
        _ if y + x / 7 > 700 => Rgb([90, 140, 210]),
        _ if x + y / 3 < 700 => Rgb([200, 60, 60]),
        _ => Rgb([60, 160, 70]),
    });
    let soft = resize(&large, 400, 300, FilterType::Lanczos3);
    let once_a_jpeg = image::load_from_memory(&encoded(&soft, ImageFormat::Jpeg))
        .unwrap()
        .into_rgb8();

    for (case, picture) in [
        (
            "repeated pixels",
            resize(&soft, 800, 600, FilterType::Nearest),
        ),
        ("bicubic", resize(&soft, 800, 600, FilterType::CatmullRom)),
        ("once a JPEG", once_a_jpeg),
    ] {
        let classes = read_classes("a.png", &encoded(&picture, ImageFormat::Png)).unwrap();

        assert_eq!(classes.colours.len(), 3, "{case}");
        let counted: usize = classes.colours.iter().map(|class| class.pixel_count).sum();
        assert_eq!(counted, picture.pixels().len(), "{case}");
    }
}
