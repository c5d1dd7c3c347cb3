//! Tests that the saved projects and built worlds in `tests/fixtures/version-1` still load and give
//! the same results.
//!
//! - `project` is small, stands on an imported height map and uses every element of the format.
//! - `eroded-project` has 513 × 513 generated and eroded heights, with paint, sculpting, imported
//!   meshes, edited buildings, and a frozen town (one whose plan is stored in the project).
//! - `world` and `eroded-world` were built from them.
//! - `world.txt` and `eroded-world.txt` are those worlds' summaries: see [`summary`].
//!
//! Never regenerate any fixture: a failure here means that a release would change what a designer
//! has saved or a game has shipped. The eroded pair and both summaries come from commit 49515ad.

mod summary;

use crate::{Shell, files_in};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use summary::summarise;
use worldloom_authoring::store::Replace;
use worldloom_authoring::{Project, generate};
use worldloom_runtime::world::encode_files;
use worldloom_runtime::world::layout::{Building, Layout, Town};
use worldloom_runtime::{Inflater, Mesh, World};

/// The folders of a stored project, and of the world that was built from it.
struct Fixture {
    project: &'static str,
    world: &'static str,
}

const SMALL: Fixture = Fixture {
    project: "project",
    world: "world",
};
const ERODED: Fixture = Fixture {
    project: "eroded-project",
    world: "eroded-world",
};

/// The id of the frozen town in [`ERODED`].
const FROZEN_TOWN: &str = "t8-13";

/// Returns the path of a stored file or folder.
pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("fixtures/version-1")
        .join(name)
}

impl Fixture {
    fn open_project(&self) -> Project {
        Project::open(fixture(self.project)).unwrap()
    }

    fn open_world(&self) -> World {
        World::open(fixture(self.world)).unwrap()
    }

    /// Asserts that `project.xml` contains all of `texts`.
    fn assert_project_contains(&self, texts: &[&str]) {
        let xml = fs::read_to_string(fixture(self.project).join("project.xml")).unwrap();
        for text in texts {
            assert!(xml.contains(text), "{} lacks {text}", self.project);
        }
    }

    fn assert_world_uses(&self, generators: &[&str]) {
        let world = self.open_world();
        let instances = world.instances_in([f32::MIN; 2], [f32::MAX; 2]);
        for &generator in generators {
            let is_used = instances
                .iter()
                .any(|instance| instance.generator == generator);
            assert!(is_used, "{} has no {generator}", self.world);
        }
    }

    /// Compares a world with the stored summary. Each line starts with its generator's name.
    /// `comparable` returns the part of a line that must be the same.
    fn assert_summary_matches(&self, world: &World, comparable: fn(&str) -> String) {
        let name = format!("{}.txt", self.world);
        let stored = fs::read_to_string(fixture(&name)).unwrap();
        let lines = summarise(world);

        for (line, stored_line) in lines.iter().zip(stored.lines()) {
            assert_eq!(
                comparable(line),
                comparable(stored_line),
                "the first line that differs from {name}"
            );
        }
        assert_eq!(lines.len(), stored.lines().count(), "the lines of {name}");
    }
}

/// Leaves out what depends on how a kit is drawn: its pieces now share materials, and their coarse
/// levels are simplified where they were boxes. The style `Timbered2` has a kit piece as a block.
fn apart_from_kit_drawing(line: &str) -> String {
    let has_kit_meshes = ["Kit", "Timbered2", "all batches"]
        .iter()
        .any(|start| line.starts_with(start))
        && line.contains(", level ");
    if line.starts_with("materials:") || (has_kit_meshes && !line.contains("level 0")) {
        return String::new();
    }
    let words = line
        .split(' ')
        .filter(|word| !(has_kit_meshes && word.starts_with("materials=")));
    Vec::from_iter(words).join(" ")
}

/// Asserts that every vertex of the finest level has the same colour and texture in both worlds.
fn assert_same_looks(generated: &World, built: &World) {
    let [found, expected] = [generated, built].map(|world| {
        let looks = world
            .materials()
            .iter()
            .map(|material| (material.srgb(), material.texture()));
        Vec::from_iter(looks)
    });
    let mut pairs = BTreeSet::new();
    for batch in 0..built.batch_count() {
        let [ours, theirs] = [generated, built].map(|world| {
            let mut mesh = Mesh::default();
            Inflater::default()
                .inflate(world, batch, 0, &mut mesh)
                .unwrap();
            mesh.materials
        });
        pairs.extend(ours.into_iter().zip(theirs));
    }
    for (ours, theirs) in pairs {
        assert!(
            found[usize::from(ours)] == expected[usize::from(theirs)],
            "material {theirs}"
        );
    }
}

#[test]
fn built_worlds_produce_the_same_vertices() {
    for stored in [SMALL, ERODED] {
        stored.assert_summary_matches(&stored.open_world(), str::to_owned);
    }
}

#[test]
fn projects_generate_the_same_ground_ids_footprints_and_vertices() {
    for stored in [SMALL, ERODED] {
        let generated = generate::world(&stored.open_project()).unwrap();
        let built = stored.open_world();

        assert_same_heights(&generated, &built);
        assert_same_layout(&generated.parts.layout, &built.parts.layout);
        stored.assert_summary_matches(&generated, apart_from_kit_drawing);
        assert_same_looks(&generated, &built);
    }
}

#[test]
fn projects_are_saved_again_with_the_same_contents() {
    for stored in [SMALL, ERODED] {
        let shell = Shell::new();
        let copy = shell.path("copy");
        let project = stored.open_project();
        assert!(
            project.cached_base().is_some(),
            "{} would erode its land again",
            stored.project
        );

        generate::save_project(&project, &copy, Replace::Nothing).unwrap();

        assert!(
            Project::open(&copy).unwrap() == project,
            "{} reopens changed",
            stored.project
        );

        // Format 2 lists its catalogue, and has a file for each painted resource and ground layer.
        let rewritten = ["project.xml", "layers/resources.png", "layers/ground.png"];
        let mut kept = files_in(&fixture(stored.project));
        kept.retain(|(name, _)| !rewritten.contains(&name.to_str().unwrap()));
        let mut written = files_in(&copy);
        written.retain(|(name, _)| kept.iter().any(|(kept_name, _)| kept_name == name));
        assert_same_files(&written, &kept);
    }
}

#[test]
fn built_worlds_are_the_same_when_written_again() {
    for stored in [SMALL, ERODED] {
        let shell = Shell::new();
        let original = stored.open_world();
        for file in encode_files(&original.parts).unwrap() {
            shell.write(&file.name, file.bytes);
        }

        let written = World::open(shell.path("")).unwrap();
        assert_same_heights(&written, &original);
        assert_same_layout(&written.parts.layout, &original.parts.layout);
        stored.assert_summary_matches(&written, str::to_owned);
    }
}

#[test]
fn the_small_fixture_uses_every_element_of_the_format() {
    let elements = "HeightMap KeptLand Sculpt GroundPaint GroundTexture DetailTexture \
        ReferencePicture Spring DrySpring Community Line Town Frozen Building Prop Marker Removed \
        Trees Viewing Picture Breeding Kept Gene Resting Generation TerritoryPaint ResourcePaint \
        VegetationPaint ZonePaint Style Generators PartKit";
    for element in elements.split(' ') {
        SMALL.assert_project_contains(&[&format!("<{element} ")]);
    }
    SMALL.assert_project_contains(&["<Kit>"]);

    SMALL.assert_world_uses(&[
        "KitPylon",
        "Shrine",
        "ShrineMonument",
        "LampWall",
        "TimberedHouse",
        "Street",
    ]);

    let world = SMALL.open_world();
    let mut textures = world
        .materials()
        .iter()
        .filter_map(|material| material.texture());
    assert!(
        textures.any(|texture| texture.width == 8),
        "the imported texture is missing"
    );
}

#[test]
fn the_eroded_fixture_has_generated_land_paint_and_sculpting() {
    let project = ERODED.open_project();
    assert_eq!(project.grid_size().to_array(), [513, 513]);
    assert!(project.height_map.is_none() && project.terrain.erosion > 0.0);

    // A blank layer is not saved.
    ERODED.assert_project_contains(&[
        "<KeptLand ",
        "<Sculpt ",
        "<GroundPaint ",
        "<TerritoryPaint ",
        "<ResourcePaint ",
        "<VegetationPaint ",
        "<ZonePaint ",
    ]);
}

#[test]
fn the_eroded_fixture_uses_its_kit_in_buildings_along_a_line_and_as_a_prop() {
    let style = fs::read_to_string(fixture("eroded-project/styles/timbered2.xml")).unwrap();
    assert!(style.contains(r#"blueprint="Cottage" method="KitHouse.Fit""#));

    ERODED.assert_world_uses(&["Timbered2Cottage", "KitFenceLine", "KitObelisk"]);
}

#[test]
fn the_eroded_fixture_shows_each_of_its_edits() {
    let layout = ERODED.open_world().parts.layout;
    let building = |id: &str| layout.all_buildings().find(|building| building.id == id);

    assert_eq!(
        layout.town("t7-4").unwrap().name,
        "Shedwick",
        "the edited town"
    );
    assert!(
        !layout.town("d1").unwrap().buildings.is_empty(),
        "the added town"
    );

    assert_eq!(
        building("t15-14-b1992-1793").unwrap().storeys,
        5,
        "the edited building"
    );
    assert_eq!(
        building("p1").unwrap().blueprint,
        "Keep",
        "the placed building"
    );
    for id in ["t15-14-b1900-1716", "t8-13-b1080-1797"] {
        ERODED.assert_project_contains(&[&format!(r#"<Removed id="{id}"/>"#)]);
        assert!(building(id).is_none(), "{id} was removed");
    }

    for drawn_id in ["t15-14-l1-0", "l2-1"] {
        assert!(
            layout.ways().any(|(id, _)| id == drawn_id),
            "{drawn_id} was drawn"
        );
    }
    assert_eq!(layout.markers[0].name, "Lookout");
}

/// The land was sculpted after the town was frozen, so only its stored plan keeps it as it was.
#[test]
fn the_eroded_fixtures_frozen_town_would_change_if_it_were_unfrozen() {
    let mut project = ERODED.open_project();
    let towns = &mut project.overrides.towns;
    let town = towns
        .iter_mut()
        .find(|town| town.id == FROZEN_TOWN)
        .unwrap();
    assert!(town.frozen.is_some());
    town.frozen = None;

    let unfrozen = generate::world(&project).unwrap().parts.layout;
    let frozen = ERODED.open_world().parts.layout;
    assert!(
        unfrozen.town(FROZEN_TOWN).unwrap().streets != frozen.town(FROZEN_TOWN).unwrap().streets
    );
}

fn assert_same_heights(generated: &World, stored: &World) {
    let heights_m = &generated.parts.ground.heights_m;
    let stored_m = &stored.parts.ground.heights_m;
    assert_eq!(heights_m.size(), stored_m.size(), "the ground's samples");

    for z in 0..stored_m.depth() {
        for x in 0..stored_m.width() {
            assert_eq!(
                heights_m[(x, z)],
                stored_m[(x, z)],
                "the height of sample {x}, {z}"
            );
        }
    }
}

fn assert_same_layout(generated: &Layout, stored: &Layout) {
    // Format 1 gave its towns no outlines.
    let mut generated = generated.clone();
    for town in &mut generated.towns {
        town.outline.clear();
    }

    for (town, stored_town) in pair_by_id(&generated.towns, &stored.towns, |town| &town.id) {
        assert_same_town(town, stored_town);
    }
    assert_same_buildings(&generated.buildings, &stored.buildings);

    for (road, stored_road) in pair_by_id(&generated.roads, &stored.roads, |road| &road.id) {
        assert!(road == stored_road, "road {} differs", road.id);
    }
    for (prop, stored_prop) in pair_by_id(&generated.props, &stored.props, |prop| &prop.id) {
        assert_eq!(prop, stored_prop, "prop {}", prop.id);
    }

    // The rest have no ids, so the first list that differs is named.
    let lists = serde_json::to_value(&generated).unwrap();
    let stored_lists = serde_json::to_value(stored).unwrap();
    for (name, stored_list) in stored_lists.as_object().unwrap() {
        assert!(lists[name] == *stored_list, "the layout's `{name}` differs");
    }
}

fn assert_same_town(town: &Town, stored: &Town) {
    for (street, stored_street) in pair_by_id(&town.streets, &stored.streets, |street| &street.id) {
        assert!(street == stored_street, "street {} differs", street.id);
    }
    assert_same_buildings(&town.buildings, &stored.buildings);
    assert!(town == stored, "town {} differs", town.id);
}

fn assert_same_buildings(buildings: &[Building], stored: &[Building]) {
    for (building, stored_building) in pair_by_id(buildings, stored, |building| &building.id) {
        let id = &building.id;
        assert_eq!(
            building.footprint, stored_building.footprint,
            "the footprint of {id}"
        );
        assert_eq!(building, stored_building, "building {id}");
    }
}

/// Asserts that two lists have the same ids in the same order, and pairs their items.
fn pair_by_id<'a, T>(
    generated: &'a [T],
    stored: &'a [T],
    id_of: fn(&T) -> &String,
) -> impl Iterator<Item = (&'a T, &'a T)> {
    for index in 0..generated.len().max(stored.len()) {
        let id = generated.get(index).map(id_of);
        let stored_id = stored.get(index).map(id_of);
        assert_eq!(id, stored_id, "the first id that differs");
    }
    generated.iter().zip(stored)
}

/// Asserts that two folders hold the same files. PNGs are compared by their pixels, since another
/// version of the encoder may compress them differently.
fn assert_same_files(written: &[(PathBuf, Vec<u8>)], stored: &[(PathBuf, Vec<u8>)]) {
    for ((name, bytes), (stored_name, stored_bytes)) in written.iter().zip(stored) {
        assert_eq!(name, stored_name, "the first file name that differs");

        let is_same = if name.extension().is_some_and(|extension| extension == "png") {
            image::load_from_memory(bytes).unwrap()
                == image::load_from_memory(stored_bytes).unwrap()
        } else {
            bytes == stored_bytes
        };
        assert!(is_same, "{} differs", name.display());
    }
    assert_eq!(written.len(), stored.len(), "the number of files");
}
