//! Tests the buildings of the built-in styles: valid meshes, variety, and the silhouette and
//! triangle count at each level of detail (LOD), where level 0 is the finest.

use crate::{Shell, default_world};
use rayon::prelude::*;
use serde_json::json;
use worldloom_authoring::Project;
use worldloom_authoring::generate::Sources;
use worldloom_authoring::project::Style;
use worldloom_runtime::Material;
use worldloom_runtime::geometry::Key;
use worldloom_runtime::weave::{Invocation, Level, Library, Machine, Value};
use worldloom_runtime::world::{BatchHeader, Category};
use worldloom_runtime::{Inflater, Mesh};
use worldloom_tests::appearance::Paints;
use worldloom_tests::silhouette::overlap;

/// Wood, iron, stone, clay and gold.
const RESOURCE_COUNT: usize = 5;
/// The first three have blocks of their own. The others are framed like stone.
const FRAMED_COUNT: usize = 3;

/// Asserts that every triangle has an area, and that its winding agrees with its normal. Foliage
/// has the normals of its crown instead.
pub fn assert_valid(mesh: &Mesh, materials: &[Material], generator: &str) {
    for ([a, b, c], corners) in mesh.triangles().zip(mesh.indices.chunks(3)) {
        let normal = mesh.normals[corners[0] as usize];
        let face = (b - a).cross(c - a);
        let is_foliage = materials[usize::from(mesh.materials[corners[0] as usize])]
            .pattern
            .is_foliage();
        let agreement = if is_foliage {
            face.length()
        } else {
            face.dot(normal.into())
        };
        assert!(
            agreement > 0.0,
            "{generator} has a flipped or degenerate triangle at {a}"
        );
    }
}

/// Returns the default project, whose library has every style.
pub fn built_in() -> Project {
    Project::preset("blank").unwrap()
}

/// Builds one mesh for each seed, cycling through the resources.
fn build(library: &Library, generator: &str, level: u8, seeds: &[u32]) -> Vec<Mesh> {
    build_with(library, generator, level, seeds, &[])
}

/// Calls [`build`] for instances that also set these properties.
fn build_with(
    library: &Library,
    generator: &str,
    level: u8,
    seeds: &[u32],
    settings: &[(&str, f32)],
) -> Vec<Mesh> {
    let mut names = Vec::from_iter(settings.iter().map(|(name, _)| *name));
    let tags = Vec::from_iter(names.iter().map(|&name| (BatchHeader::SETS_TAG, name)));
    let node = library.generator(generator).unwrap();
    names.push("Resource");
    let tape = library
        .weave(&node, &tags, Level::Detail(level))
        .unwrap()
        .compile(&names)
        .unwrap();

    let mut machine = Machine::default();
    let mut meshes = Vec::new();
    for (index, &seed) in seeds.iter().enumerate() {
        let numbers = settings
            .iter()
            .map(|(_, number)| *number)
            .chain([(index % RESOURCE_COUNT) as f32]);
        let instance = Invocation {
            seed,
            values: &Vec::from_iter(numbers.map(Value::Number)),
            ..Invocation::default()
        };
        let mut mesh = Mesh::default();
        machine.run(&tape, &instance, &mut mesh).unwrap();
        meshes.push(mesh);
    }
    meshes
}

/// Runs a check on every blueprint of every style, and asserts that it finds no fault.
fn check_each_blueprint(faults_of: impl Fn(&Library, &Style, &str) -> Vec<String> + Sync) {
    let project = built_in();
    let library = Sources::library(&project).unwrap();
    let styles = project.read_styles().unwrap();
    let pairs = styles.iter().flat_map(|style| {
        style
            .blueprints()
            .into_iter()
            .map(move |blueprint| (style, blueprint))
    });
    let pairs = Vec::from_iter(pairs);
    assert!(styles.len() >= 5 && pairs.len() > 80);

    let faults: Vec<String> = pairs
        .par_iter()
        .flat_map(|(style, blueprint)| faults_of(&library, style, blueprint))
        .collect();
    assert!(faults.is_empty(), "{faults:#?}");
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
    check_each_blueprint(|library, style, blueprint| {
        let generator = style.generator(blueprint);
        let levels =
            [0, 1, 2, 3].map(|level| build(library, &generator, level, &[0, 1, 2, 3, 4, 5]));
        for mesh in levels.iter().flatten() {
            assert_valid(mesh, &library.materials, &generator);
        }
        let mut faults = Vec::new();
        for (level, required) in [(2, 0.92), (3, 0.88)] {
            let worst_overlap = min_overlap(&levels[0], &levels[level]);
            if worst_overlap < required {
                faults.push(format!("{generator} at level {level}: {worst_overlap:.3}"));
            }
        }
        faults
    });
}

#[test]
fn an_ordinary_house_has_few_triangles_at_each_coarser_level_and_keeps_its_colour() {
    let project = built_in();
    let library = Sources::library(&project).unwrap();
    let paints = Paints::of(&library.materials);
    let seeds = Vec::from_iter(0..30);

    let faults_of = |style: &Style| {
        let mut faults = Vec::new();
        let levels =
            [0, 1, 2, 3].map(|level| build(&library, &style.generator("House"), level, &seeds));
        let mut worst_shares = [0.0_f32; 4];
        let mut worst_drifts = [0.0_f32; 4];
        for (seed, finest) in levels[0].iter().enumerate() {
            let triangles = finest.triangle_count();
            if !(1500..=6000).contains(&triangles) {
                faults.push(format!("{} {seed} has {triangles} triangles", style.name));
            }
            let colour = paints.mean_colour(finest);
            for (level, most) in [(1, 0.35), (2, 0.08), (3, 0.02)] {
                let coarse = &levels[level][seed];
                let share = coarse.triangle_count() as f32 / triangles as f32;
                let drift = (paints.mean_colour(coarse) - colour) / colour.length();
                if share > most || drift.length() > 0.05 {
                    faults.push(format!(
                        "{} {seed} level {level}: {share:.3}, {drift:.3}",
                        style.name
                    ));
                }
                worst_shares[level] = worst_shares[level].max(share);
                worst_drifts[level] = worst_drifts[level].max(drift.length());
            }
        }
        let counts = levels[0].iter().map(Mesh::triangle_count);
        let (least, most) = (counts.clone().min(), counts.max());
        println!(
            "{}: {least:?} to {most:?} triangles, shares {worst_shares:.3?}, \
             colour {worst_drifts:.3?}",
            style.name
        );
        faults
    };
    let styles = project.read_styles().unwrap();
    let faults: Vec<String> = styles.par_iter().flat_map(faults_of).collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn no_building_has_faces_that_fight_in_plain_view() {
    /// About one window's frame on a large house.
    const MOST_FLICKER: f32 = 2e-5;
    check_each_blueprint(|library, style, blueprint| {
        let paints = Paints::of(&library.materials);
        let generator = style.generator(blueprint);
        let meshes = build(library, &generator, 0, &[0, 1, 2, 3, 4]);
        let flickers = meshes.iter().map(|mesh| paints.flicker(mesh)).enumerate();
        let faulty = flickers.filter(|(_, (share, _))| *share > MOST_FLICKER);
        faulty
            .map(|(seed, (share, place))| format!("{generator} {seed}: {share:.5} at {place:.2?}"))
            .collect()
    });
}

#[test]
fn every_blueprint_can_be_built_at_the_smallest_and_the_largest_size() {
    check_each_blueprint(|library, style, blueprint| {
        let generator = style.generator(blueprint);
        // A style's blocks differ little in cost, so one style tries the largest sizes.
        let tries_large = matches!(style.name.as_str(), "Timbered" | "Modern");
        let sizes = [
            [4.0, 4.0, 1.0],
            [4.0, 200.0, 3.0],
            [200.0, 200.0, 60.0],
            [20.0, 18.0, 60.0],
            [200.0, 200.0, 5.0],
        ];
        for &[width_m, depth_m, storeys] in &sizes[..if tries_large { sizes.len() } else { 1 }] {
            let settings = [("Width", width_m), ("Depth", depth_m), ("Storeys", storeys)];
            let mesh = build_with(library, &generator, 0, &[1], &settings).remove(0);
            assert!(mesh.triangle_count() > 20, "{generator} {settings:?}");
            assert_valid(&mesh, &library.materials, &generator);
        }
        Vec::new()
    });
}

#[test]
fn a_ruin_is_valid_lower_and_within_budget_at_every_level() {
    check_each_blueprint(|library, style, blueprint| {
        let generator = style.generator(blueprint);
        let top_m = |mesh: &Mesh| mesh.bounds().unwrap().max.y;
        let whole = build(library, &generator, 0, &[3]).remove(0);
        let mut faults = Vec::new();
        for (level, &budget) in (0..).zip(&library.class(blueprint).unwrap().budget) {
            for ruin in [0.15, 0.4, 0.9] {
                let meshes = build_with(library, &generator, level, &[3, 4, 5], &[("Ruin", ruin)]);
                meshes
                    .iter()
                    .for_each(|mesh| assert_valid(mesh, &library.materials, &generator));
                let most = meshes.iter().map(Mesh::triangle_count).max().unwrap();
                if most > budget {
                    faults.push(format!(
                        "{generator} ruined {ruin} level {level}: {most} of {budget}"
                    ));
                }
                if ruin > 0.8 && top_m(&meshes[0]) > 0.8 * top_m(&whole) {
                    faults.push(format!("{generator} still stands at level {level}"));
                }
            }
        }
        faults
    });
}

#[test]
fn each_resource_changes_a_house() {
    let project = built_in();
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
            assert_valid(&mesh, world.materials(), &batch.header.generator);
            if batch.header.category == Category::Buildings {
                *total += mesh.triangle_count();
            }
        }
    }

    let building_count = world.parts.layout.building_count() as f32;
    let means = building_triangles.map(|total| total as f32 / building_count);
    println!("An average building has {means:?} triangles");
    assert!((1500.0..=6000.0).contains(&means[0]), "{means:?}");
    for (level, max_fraction) in [(1, 0.35), (2, 0.08), (3, 0.025)] {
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
    let project = built_in();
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
        r#"name="House" tags="building" budget=""#,
        r#"name="House" tags="building" budget="9 "#,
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

#[test]
fn a_building_has_the_same_triangles_wherever_its_meshs_origin_is() {
    let world = default_world();
    let mut instances = world.instances_in([0.0; 2], [f32::MAX; 2]);
    instances.retain(|instance| instance.category() == Category::Buildings);

    let mut faults = Vec::new();
    let mut inflater = Inflater::default();
    for instance in instances.iter().step_by(3) {
        for level in [0, 1, 3] {
            let counts = [0.0, 213.7].map(|away_m| {
                let mut mesh = Mesh::default();
                let origin = instance.position.map(|coordinate| coordinate - away_m);
                inflater
                    .inflate_instance(instance, level, origin, &mut mesh)
                    .unwrap();
                mesh.triangle_count()
            });
            if counts[0] != counts[1] {
                faults.push(format!(
                    "{} at level {level}: {counts:?}",
                    instance.generator
                ));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
