//! Tests the buildings of the built-in styles: valid meshes, variety, and the silhouette and
//! triangle count at each level of detail (LOD), where level 0 is the finest.

use crate::{Shell, default_world};
use serde_json::json;
use worldloom_authoring::Project;
use worldloom_authoring::generate::Sources;
use worldloom_runtime::geometry::Key;
use worldloom_runtime::weave::{Invocation, Level, Library, Machine, Value};
use worldloom_runtime::world::Category;
use worldloom_runtime::{Inflater, Mesh};
use worldloom_tests::silhouette::overlap;

/// Wood, iron, stone, clay and gold.
const RESOURCE_COUNT: usize = 5;
/// The first three have blocks of their own. The others are framed like stone.
const FRAMED_COUNT: usize = 3;

/// Asserts that every triangle has an area, and that its winding agrees with its normal.
fn assert_valid(mesh: &Mesh, generator: &str) {
    for ([a, b, c], corners) in mesh.triangles().zip(mesh.indices.chunks(3)) {
        let normal = mesh.normals[corners[0] as usize];
        let agreement = (b - a).cross(c - a).dot(normal.into());
        assert!(
            agreement > 0.0,
            "{generator} has a flipped or degenerate triangle at {a}"
        );
    }
}

/// Builds one mesh for each seed, cycling through wood, iron and stone.
fn build(library: &Library, generator: &str, level: u8, seeds: &[u32]) -> Vec<Mesh> {
    let node = library.generator(generator).unwrap();
    let woven = library.weave(&node, &[], Level::Detail(level)).unwrap();
    let tape = woven.compile(&["Resource"]).unwrap();

    let mut machine = Machine::default();
    let mut meshes = Vec::new();
    for (index, &seed) in seeds.iter().enumerate() {
        let resource = Value::Number((index % RESOURCE_COUNT) as f32);
        let instance = Invocation {
            seed,
            values: &[resource],
            ..Invocation::default()
        };
        let mut mesh = Mesh::default();
        machine.run(&tape, &instance, &mut mesh).unwrap();
        meshes.push(mesh);
    }
    meshes
}

/// Returns the smallest silhouette overlap between a building's fine mesh and its coarse mesh.
fn min_overlap(fine_meshes: &[Mesh], coarse_meshes: &[Mesh]) -> f32 {
    let overlaps = fine_meshes.iter().zip(coarse_meshes).map(|(fine, coarse)| {
        overlap([
            &Vec::from_iter(fine.triangles()),
            &Vec::from_iter(coarse.triangles()),
        ])
    });
    overlaps.fold(1.0, f32::min)
}

#[test]
fn every_blueprint_of_every_style_is_valid_and_keeps_its_outline_at_levels_2_and_3() {
    let project = Project::preset("blank").unwrap();
    let library = Sources::library(&project).unwrap();
    let styles = project.read_styles().unwrap();
    assert!(styles.len() >= 4);

    let mut failures = Vec::new();
    for style in &styles {
        assert!(style.blueprints().len() >= 11, "{}", style.name);
        for blueprint in style.blueprints() {
            let generator = style.generator(blueprint);
            let seeds = [0, 1, 2, 3, 4, 5];
            let levels = [0, 1, 2, 3].map(|level| build(&library, &generator, level, &seeds));

            for mesh in levels.iter().flatten() {
                assert_valid(mesh, &generator);
            }
            for (level, required) in [(2, 0.92), (3, 0.88)] {
                let worst_overlap = min_overlap(&levels[0], &levels[level]);
                println!("{generator} overlaps by {worst_overlap:.3} at level {level}");
                if worst_overlap < required {
                    failures.push(format!("{generator} at level {level}: {worst_overlap:.3}"));
                }
            }
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn each_resource_changes_a_house() {
    let project = Project::preset("blank").unwrap();
    let library = Sources::library(&project).unwrap();

    for style in project.read_styles().unwrap() {
        let houses = build(&library, &style.generator("House"), 0, &[5; RESOURCE_COUNT]);

        for (index, house) in houses.iter().enumerate() {
            let other = &houses[(index + 1) % RESOURCE_COUNT];
            let materials = house.materials.iter();
            let unshared = materials
                .filter(|material| !other.materials.contains(material))
                .count();
            let is_reframed = house.positions != other.positions;
            assert!(is_reframed || index + 1 >= FRAMED_COUNT, "{}", style.name);
            assert!(unshared * 5 > house.materials.len(), "{}", style.name);
        }
    }
}

#[test]
fn the_default_worlds_meshes_are_valid_and_each_lod_stays_within_its_triangle_budget() {
    let world = default_world();
    let mut inflater = Inflater::default();
    let mut mesh = Mesh::default();

    let mut building_triangles = [0; 4];
    for (index, batch) in world.parts.batches.iter().enumerate() {
        for (level, total) in (0..).zip(&mut building_triangles) {
            mesh.clear();
            inflater.inflate(world, index, level, &mut mesh).unwrap();
            assert_valid(&mesh, &batch.header.generator);
            if batch.header.category == Category::Buildings {
                *total += mesh.triangle_count();
            }
        }
    }

    let building_count = world.parts.layout.building_count() as f32;
    let means = building_triangles.map(|total| total as f32 / building_count);
    println!("An average building has {means:?} triangles");
    assert!((800.0..=3000.0).contains(&means[0]), "{means:?}");
    for (level, max_fraction) in [(1, 0.35), (2, 0.08), (3, 0.02)] {
        assert!(means[level] <= max_fraction * means[0], "{means:?}");
    }
}

fn look_different(first: &Mesh, second: &Mesh) -> bool {
    let first_corner = first.bounds().unwrap().max;
    let second_corner = second.bounds().unwrap().max;
    first.materials != second.materials || first_corner.distance(second_corner) > 0.1
}

#[test]
fn houses_with_different_seeds_look_different_even_on_equal_lots() {
    let project = Project::preset("blank").unwrap();
    let library = Sources::library(&project).unwrap();
    let seeds: Vec<u32> = (0..50 * RESOURCE_COUNT as u64)
        .map(|lot| u32::from(Key::new(lot).0 as u16))
        .collect();

    for style in project.read_styles().unwrap() {
        let houses = build(&library, &style.generator("House"), 0, &seeds);

        let of_one_resource: Vec<&Mesh> = houses.iter().step_by(RESOURCE_COUNT).collect();
        assert_eq!(of_one_resource.len(), 50);
        for pair in of_one_resource.windows(2) {
            assert!(look_different(pair[0], pair[1]), "{}", style.name);
        }
    }
}

#[test]
fn check_reports_each_overrun_of_a_budget_with_its_costliest_scopes() {
    let shell = Shell::new();
    shell.json("new project --samples 257");
    assert_eq!(shell.json("check project")["problems"], json!([]));

    shell.edit(
        "project/generators/house.xml",
        r#"name="House" budget=""#,
        r#"name="House" budget="9 "#,
    );
    let output = shell.run("check project");

    let report = String::from_utf8_lossy(&output.stdout);
    assert_eq!(output.status.code(), Some(1), "{report}");
    assert!(
        report.contains("at level 0, over its budget of 9"),
        "{report}"
    );
    assert!(report.contains("Casement"), "{report}");
}
