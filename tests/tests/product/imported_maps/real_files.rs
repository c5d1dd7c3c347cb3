//! Tests real maps from the `shared` folder beside the checkout.

use super::worlds::{coast_overlap, import};
use super::{building_on, edit_and_build};
use crate::Shell;
use crate::samples::shared;
use crate::shell::items;
use glam::{DVec2, Vec2};
use serde_json::{Value, json};
use std::collections::HashMap;
use std::io::read_to_string;

const CENTRE_M: Vec2 = Vec2::splat(3072.0);

/// Imports a town onto rolling land. Asserts that enough of its outlines are built on, and that the
/// rest are listed. The outlines are in metres east and south of its centre, by their names.
fn assert_built(sample: &str, outlines: &[(String, Vec<Vec2>)], least_percent: usize) {
    let shell = Shell::new();
    let rows = (0..513).map(|row| {
        let height_m =
            |column| 60.0 + 25.0 * (column as f32 / 30.0).sin() * (row as f32 / 40.0).cos();
        Vec::from_iter((0..513).map(|column| height_m(column).to_string())).join(" ") + "\n"
    });
    let header = "ncols 513\nnrows 513\nxllcorner 0\nyllcorner 0\ncellsize 12\n";
    shell.write("hills.asc", header.to_owned() + &String::from_iter(rows));
    shell.json("new project --preset blank --heightmap hills.asc");

    let (world, notes) = edit_and_build(
        &shell,
        json!([{"do": "import-town", "file": shared(sample), "at": CENTRE_M}]),
    );

    let buildings = &world.parts.layout.towns[0].buildings;
    let mut missed = Vec::new();
    for (name, outline) in outlines {
        if building_on(
            buildings,
            &Vec::from_iter(outline.iter().map(|&at_m| CENTRE_M + at_m)),
        )
        .is_none()
        {
            missed.push(name);
        }
    }
    println!(
        "{sample}: {} of {} are on their outlines\n{notes}",
        outlines.len() - missed.len(),
        outlines.len()
    );
    assert!(
        100 * missed.len() <= (100 - least_percent) * outlines.len(),
        "{missed:?}"
    );
    let listed = Vec::from_iter(notes.split([':', ',', '\n']).map(str::trim));
    missed.retain(|name| !listed.contains(&name.as_str()));
    assert!(missed.is_empty(), "not listed: {missed:?}");
}

fn read_json(sample: &str) -> Value {
    serde_json::from_slice(&std::fs::read(shared(sample)).unwrap()).unwrap()
}

#[test]
#[ignore = "needs the samples"]
fn a_watabou_city_stands_on_its_outlines() {
    let sample = "samples/towns/watabou_trunwick.json";
    let file = read_json(sample);
    let layer = items(&file["features"])
        .iter()
        .find(|layer| layer["id"] == "buildings")
        .unwrap();
    let polygons: Vec<Vec<Vec<Vec2>>> =
        serde_json::from_value(layer["coordinates"].clone()).unwrap();
    let outlines = polygons.iter().zip(1..).map(|(rings, number)| {
        (
            format!("building {number}"),
            rings[0].iter().map(|at_m| at_m.with_y(-at_m.y)).collect(),
        )
    });
    assert_built(sample, &Vec::from_iter(outlines), 97);
}

/// Returns each way that is tagged as a building, in degrees. One that outlines a relation takes
/// its name. The file has an element to a line.
fn building_ways(text: &str) -> Vec<(String, Vec<DVec2>)> {
    let (mut nodes, mut ways) = (HashMap::new(), Vec::<(String, Vec<DVec2>)>::new());
    let mut way: Option<(String, Vec<DVec2>)> = None;
    let mut relation = String::new();
    for line in text.lines().map(|line| line.trim().replace('\'', "\"")) {
        let value = |name: &str| {
            line.split_once(&format!(" {name}=\""))
                .unwrap()
                .1
                .split('"')
                .next()
                .unwrap()
                .to_owned()
        };
        if line.starts_with("<node") {
            nodes.insert(
                value("id"),
                DVec2::from(["lon", "lat"].map(|name| value(name).parse().unwrap())),
            );
        } else if line.starts_with("<way") {
            way = Some((format!("way {}", value("id")), Vec::new()));
        } else if line.starts_with("</way") {
            way = None;
        } else if line.starts_with("<relation") {
            relation = format!("relation {}", value("id"));
        } else if line.starts_with("<member") && line.contains("\"outer\"") {
            let member = format!("way {}", value("ref"));
            for (name, _) in ways.iter_mut().filter(|(name, _)| *name == member) {
                name.clone_from(&relation);
            }
        } else if let Some(way) = &mut way {
            if line.starts_with("<nd") {
                way.1.extend(nodes.get(&value("ref")));
            } else if line.contains("k=\"building\"") {
                ways.push(way.clone());
            }
        }
    }
    ways
}

#[test]
#[ignore = "needs the samples"]
fn real_towns_stand_on_their_outlines() {
    // Two of the village's 33 outlines are an open line and a sliver.
    for (sample, least_percent) in [
        ("samples/towns/krems.osm.gz", 97),
        ("samples/towns/village.osm", 90),
    ] {
        let file = std::fs::File::open(shared(sample)).unwrap();
        let text = if sample.ends_with("gz") {
            read_to_string(flate2::read::GzDecoder::new(file))
        } else {
            read_to_string(file)
        };
        let report = Shell::new().json(&format!("inspect {}", shared(sample).display()));
        let origin_deg: DVec2 = serde_json::from_value(report["centre_deg"].clone()).unwrap();

        // The sinusoidal projection of the WGS 84 ellipsoid, with the meridians' convergence.
        let in_metres = |at_deg: &DVec2| {
            let (sin, cos) = at_deg.y.to_radians().sin_cos();
            let flattening = 1.0 - 0.006_694_38 * sin * sin;
            let radius_m = 6_378_137.0 / flattening.sqrt();
            let [east, north] = (*at_deg - origin_deg).to_array().map(f64::to_radians);
            let east_m = east * radius_m * cos;
            let north_m =
                north * radius_m * (1.0 - 0.006_694_38) / flattening + east_m * east * sin / 2.0;
            Vec2::new(east_m as f32, -north_m as f32)
        };
        let ways = building_ways(&text.unwrap());
        assert!(ways.len() > 10);
        let outlines = ways
            .iter()
            .map(|(name, ring)| (name.clone(), ring.iter().map(in_metres).collect()));
        assert_built(sample, &Vec::from_iter(outlines), least_percent);
    }
}

#[test]
#[ignore = "needs the samples"]
fn an_azgaar_world_keeps_its_states_burgs_and_coast() {
    let map = read_json("samples/towns/azgaar_world.json");
    let shell = Shell::new();
    let (world, notes) = import(&shell, &map, "");
    let inspected = shell.json("inspect map.json");
    let size_px =
        Vec2::from(["width", "height"].map(|side| inspected[side].as_f64().unwrap() as f32));

    let layout = &world.parts.layout;
    let names = items(&map["pack"]["burgs"])
        .iter()
        .filter_map(|burg| burg["name"].as_str());
    let (built, missed): (Vec<_>, Vec<_>) =
        names.partition(|&name| layout.towns.iter().any(|town| town.name == name));
    let overlap = coast_overlap(&map, size_px, &world);
    println!("{} burgs, and {overlap} of the land\n{notes}", built.len());
    assert_eq!(world.config.communities.len(), 5);
    assert!(built.len() >= 110 && overlap > 0.95);
    assert!(missed.iter().all(|name| notes.contains(name)));
}
