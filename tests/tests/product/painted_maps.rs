//! The community and resource maps as pictures.

use crate::{Shell, island};
use glam::Vec2;
use worldloom_authoring::Project;
use worldloom_authoring::edit::PaintedMap;
use worldloom_runtime::geometry::{Colour, Grid};
use worldloom_runtime::world::picture;

const RED: [u8; 4] = [220, 40, 40, 255];
const BLUE: [u8; 4] = [40, 40, 220, 255];
/// Halfway between the two.
const PURPLE: [u8; 4] = [130, 40, 130, 255];

/// Red and blue with a soft edge between them, a purple corner, and a transparent foot.
fn soft_map() -> Grid<[u8; 4]> {
    Grid::from_fn(300, 200, |x, z| match (x, z) {
        (_, 160..) => [0; 4],
        (270.., ..30) => PURPLE,
        (..150, _) => RED,
        (150, _) => [135, 40, 125, 255],
        _ => BLUE,
    })
}

#[test]
fn both_maps_go_out_and_come_back_unchanged() {
    let (shell, (mut project, mut generate)) = (Shell::new(), island());
    (project.terrain.depth_m, project.communities[1].colour) =
        (3000.0, project.communities[0].colour);
    let before = generate(&project).world;
    for map in [PaintedMap::Communities, PaintedMap::Resources] {
        shell.write("map.png", map.encode(&before).unwrap());
        assert_eq!(
            worldloom_authoring::edit::import_painted_map(
                &mut project,
                map,
                &shell.path("map.png")
            )
            .unwrap(),
            [""; 0]
        );
    }
    assert!(generate(&project).world.parts == before.parts);
}

#[test]
fn a_soft_edge_takes_a_colour_beside_it_and_a_new_colour_is_a_new_community() {
    let shell = Shell::new();
    shell.write("map.png", picture::encode(&soft_map()).unwrap());
    let classes = [
        ("#dc2828", 151 * 160),
        ("#2828dc", 149 * 160 - 900),
        ("#822882", 900),
    ];
    let classes =
        classes.map(|(colour, pixels)| serde_json::json!({"colour": colour, "pixels": pixels}));
    let read = shell.json("inspect map.png --as colours");
    assert_eq!(
        (&read["classes"], &read["snapped_pixels"]),
        (&serde_json::json!(classes), &160.into())
    );

    shell.json(
        "new project --preset blank --samples 129 --community-map map.png --resource-map map.png",
    );
    let world =
        worldloom_authoring::generate::world(&Project::open(shell.path("project")).unwrap())
            .unwrap();
    let colour_at = |east, south| {
        let owner = world.parts.communities.nearest(Vec2::new(east, south));
        world
            .config
            .communities
            .iter()
            .find(|nation| nation.id.cell() == owner)
            .map(|nation| nation.colour)
    };
    assert_eq!(
        [
            colour_at(0.2, 0.4),
            colour_at(0.7, 0.4),
            colour_at(0.5, 0.9)
        ],
        [
            Some(Colour::hex(0xdc2828)),
            Some(Colour::hex(0x2828dc)),
            None
        ]
    );
    assert_eq!(
        world
            .parts
            .layout
            .towns
            .iter()
            .filter(|town| town.capital)
            .count(),
        3
    );
    let densities = world.parts.resources.nearest(Vec2::new(0.2, 0.4));
    assert!(
        densities
            .iter()
            .zip(RED)
            .all(|(density, wanted)| density.abs_diff(wanted) <= 1),
        "{densities:?}"
    );
}

#[test]
fn a_jpeg_has_the_classes_of_what_was_painted_and_a_gradient_is_refused() {
    let (shell, map) = (Shell::new(), soft_map());
    let opaque = image::RgbImage::from_fn(300, 160, |x, z| {
        image::Rgb(*map[(x as usize, z as usize)].first_chunk().unwrap())
    });
    opaque.save(shell.path("map.jpg")).unwrap();
    assert_eq!(
        shell.json("inspect map.jpg --as colours")["classes"]
            .as_array()
            .unwrap()
            .len(),
        3
    );
    shell.write(
        "gradient.png",
        picture::encode(&Grid::from_fn(256, 256, |x, z| [x as u8, z as u8, 0])).unwrap(),
    );
    shell.refuses(
        "new project --preset blank --community-map gradient.png",
        &["gradient.png", "65536 colours"],
    );
}
