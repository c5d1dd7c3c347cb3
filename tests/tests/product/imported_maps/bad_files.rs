//! Tests the maps that cannot be imported, and damaged ones.

use super::made_up::{Osm, azgaar_world, osm_town, square, watabou_town};
use crate::Shell;
use crate::mutations::count_accepted_mutations;
use crate::worlds::empty_land;
use flate2::write::GzEncoder;
use glam::DVec2;
use serde_json::json;
use std::io::Write;
use worldloom_authoring::edit::{self, Edit, ImportAzgaar, ImportTown, WorldSource};
use worldloom_authoring::generate::Pipeline;
use worldloom_authoring::import::maps::{MAX_MAP_BYTES, Tracing, read_map};

#[test]
fn a_near_miss_is_told_what_to_export() {
    let shell = Shell::new();
    shell.json("new project --preset blank --samples 129");
    let cell = json!({"type": "Feature", "properties": {"height": 40, "biome": 3, "state": 1},
        "geometry": {"type": "Polygon", "coordinates": [[[0, 0], [1, 0], [1, 1], [0, 0]]]}});
    let cells = json!({"type": "FeatureCollection", "features": [cell]}).to_string();
    let minimal = json!({"info": {}, "pack": {"states": []}}).to_string();
    let town = watabou_town().to_string();
    let files: [(&str, &[u8], &str); 13] = [
        (
            "realm.map",
            b"1.97|File can be loaded in azgaar.github.io/Fantasy-Map-Generator|",
            "Export To JSON",
        ),
        ("cells.geojson", cells.as_bytes(), "Export To JSON"),
        ("minimal.json", minimal.as_bytes(), "Full"),
        (
            "city.osm.pbf",
            b"\0\0\0\x0d\x0a\x09OSMHeader\x18\xff",
            "osmium",
        ),
        (
            "query.json",
            br#"{"version": 0.6, "elements": []}"#,
            "GeoJSON",
        ),
        (
            "centres.osm",
            b"<osm><way id='1'><center lat='1' lon='1'/><nd ref='2'/></way></osm>",
            "out geom",
        ),
        (
            "late.osm",
            b"<osm><remark> Query timed out </remark></osm>",
            "Query timed out",
        ),
        (
            "lines.geojson",
            b"{\"type\": \"Feature\"}\n{\"type\": \"Feature\"}",
            "FeatureCollection",
        ),
        (
            "records.geojson",
            b"\x1e{\"type\": \"Feature\"}",
            "FeatureCollection",
        ),
        ("cut.json", &town.as_bytes()[..500], "cut short"),
        ("empty.osm", b"<osm version='0.6'/>", "no buildings"),
        (
            "torn.osm",
            b"<osm>\n<node id='1'/>\n<way id='2'></node>\n</osm>",
            "line 3",
        ),
        ("page.osm", b"<html>Too many requests</html>", "is not"),
    ];
    for (name, bytes, advice) in files {
        shell.write(name, bytes);
        shell.write(
            "edits.json",
            json!([{"do": "import-town", "file": name}]).to_string(),
        );
        for command in [
            format!("inspect {name}"),
            format!("new other --azgaar {name}"),
            "edit project --script edits.json".into(),
        ] {
            shell.refuses(&command, &[name, advice]);
        }
    }

    shell.write("town.json", town);
    shell.refuses("new other --azgaar town.json", &["import-town"]);
    shell.write("realm.json", azgaar_world(true).to_string());
    shell.refuses(
        "new other --azgaar realm.json --region 200,0,200,100",
        &["region", "300 × 200"],
    );
    assert_eq!(shell.json("inspect realm.json")["burgs"], 3);
    assert_eq!(shell.json("inspect town.json")["buildings"], 13);
}

#[test]
fn a_map_is_read_up_to_each_limit_and_no_further() {
    let mut osm = Osm::at(DVec2::ZERO);
    let mut add_house = |index: usize| {
        let place = [index % 200, index / 200].map(|steps| 12.0 * steps as f32);
        osm.ring(&square(place, 8.0), "building=yes");
        osm.body.len()
    };
    let ends = Vec::from_iter((0..=Tracing::MAX_BUILDINGS).map(&mut add_house));
    let error = read_map("city.osm", osm.text().as_bytes())
        .err()
        .unwrap()
        .to_string();
    assert!(
        error.contains("20001 buildings, over the limit of 20000"),
        "{error}"
    );
    osm.body.truncate(ends[Tracing::MAX_BUILDINGS - 1]);
    assert!(read_map("city.osm", osm.text().as_bytes()).is_ok());

    let town = osm_town(DVec2::ZERO).text();
    for (excess, is_read) in [(0, true), (1, false)] {
        let mut packed = GzEncoder::new(Vec::new(), flate2::Compression::fast());
        packed.write_all(town.as_bytes()).unwrap();
        packed
            .write_all(&vec![b' '; MAX_MAP_BYTES as usize - town.len() + excess])
            .unwrap();
        let error = read_map("city.osm.gz", &packed.finish().unwrap()).err();
        assert_eq!(
            error
                .as_ref()
                .map(|error| error.to_string().contains("200 MB")),
            (!is_read).then_some(true),
            "{error:?}"
        );
    }
}

#[test]
fn a_damaged_map_is_refused_or_built() {
    let shell = Shell::new();
    let file = shell.path("map");
    let town = Edit::from(ImportTown {
        file: file.clone(),
        ..Default::default()
    });
    let world = Edit::from(ImportAzgaar {
        file,
        width_m: Some(1500.0),
        region: None,
    });
    let maps = [
        ("Watabou", watabou_town().to_string(), &town, 25),
        (
            "OpenStreetMap",
            osm_town(DVec2::new(-70.0, -33.0)).text(),
            &town,
            25,
        ),
        ("Azgaar", azgaar_world(true).to_string(), &world, 5),
    ];
    let mut pipeline = Pipeline::default();
    for (name, text, edit, rounds) in maps {
        count_accepted_mutations(name, text.as_bytes(), 600, |bytes| {
            read_map(name, &bytes).map(drop)
        });
        let built = count_accepted_mutations(name, text.as_bytes(), rounds, |bytes| {
            shell.write("map", bytes);
            let mut project = empty_land("blank", 129.0);
            edit::apply(edit, &mut project, WorldSource::Generate(&mut pipeline))?;
            pipeline.generate(&project, &|_| true).map(drop)
        });
        assert!(built > 0, "{name}");
    }
}
