//! Tests the runtime as a game uses it: loading a world, querying it, building its meshes, adding
//! an aspect (XML that modifies its generators), and the ground mesh that adapts to a camera.

#[path = "../../../core/examples/ball.rs"]
#[expect(dead_code, reason = "the example's `main` is not called")]
mod ball;

use crate::{Shell, default_world};
use std::collections::HashMap;
use std::path::Path;
use std::process::Command;
use std::{fs, thread};
use worldloom_runtime::world::encode_files;
use worldloom_runtime::{GroundView, Inflater, LiveGround, Mesh, World};

/// Loads the default world from files in memory, as a game would.
fn world_from_bytes() -> World {
    let files: HashMap<_, _> = encode_files(&default_world().parts)
        .unwrap()
        .into_iter()
        .map(|file| (file.name, file.bytes))
        .collect();
    World::from_source(|name| Ok(files[name].clone())).unwrap()
}

/// Counts the stored instances directly, without the spatial query under test.
fn instance_count(world: &World) -> usize {
    let mut count = worldloom_authoring::census::species_counts(world)
        .iter()
        .sum();
    for batch in &world.parts.batches {
        batch
            .each_instance(&mut Vec::new(), |_| {
                count += 1;
                Ok(())
            })
            .unwrap();
    }
    count
}

#[test]
fn queries_on_a_world_loaded_from_bytes_agree_with_its_layout() {
    let world = world_from_bytes();
    let town = world.parts.layout.largest_town().unwrap();
    let [x, y, z] = town.centre;

    assert!((world.ground_height_m([x, z]) - y).abs() < 0.5);
    let (community_id, _) = world.community_at([x, z]).unwrap();
    assert_eq!(community_id, town.community.to_string());
    assert_eq!(world.community_at([-5.0, f32::NAN]), None);
}

#[test]
fn regions_that_tile_the_world_hold_each_instance_once() {
    let world = world_from_bytes();
    let [x, _, z] = world.parts.layout.largest_town().unwrap().centre;

    let quarters = [
        world.instances_in([f32::MIN, f32::MIN], [x, z]).len(),
        world.instances_in([x, f32::MIN], [f32::MAX, z]).len(),
        world.instances_in([f32::MIN, z], [x, f32::MAX]).len(),
        world.instances_in([x, z], [f32::MAX, f32::MAX]).len(),
    ];

    assert!(quarters.iter().all(|&count| count > 100), "{quarters:?}");
    assert_eq!(quarters.iter().sum::<usize>(), instance_count(&world));
}

#[test]
fn instances_inflate_to_the_same_mesh_on_any_thread() {
    let world = world_from_bytes();
    let centre = world.parts.layout.largest_town().unwrap().centre;
    let [x, _, z] = centre;
    let instances = world.instances_in([x - 40.0, z - 40.0], [x + 40.0, z + 40.0]);
    let inflate = || {
        let mut inflater = Inflater::default();
        let mut mesh = Mesh::default();
        for instance in &instances {
            inflater
                .inflate_instance(instance, 1, centre, &mut mesh)
                .unwrap();
        }
        mesh
    };

    let on_this_thread = inflate();
    let on_another = thread::scope(|scope| scope.spawn(inflate).join().unwrap());

    assert!(on_this_thread == on_another);
    assert!(on_this_thread.triangle_count() > 5000);
}

/// Counts the triangles of a generator's first twenty instances, at the finest level of detail.
fn sample_triangles(world: &World, generator: &str) -> usize {
    let instances = world.instances_in([0.0; 2], world.size_m());
    let of_generator = instances
        .iter()
        .filter(|instance| instance.generator == generator);

    let mut inflater = Inflater::default();
    let mut mesh = Mesh::default();
    for instance in of_generator.take(20) {
        inflater
            .inflate_instance(instance, 0, [0.0; 3], &mut mesh)
            .unwrap();
    }
    mesh.triangle_count()
}

/// Returns an aspect that deletes the parts that `pointcut` selects from the Northern style. The
/// pointcut is on line 3.
fn deleting_aspect(pointcut: &str) -> String {
    format!(
        "<Aspect name='Bare' style='Northern'>
           <Stage name='Bare'><Delete>
             <Pointcut expression='{pointcut}'/>
           </Delete></Stage>
         </Aspect>"
    )
}

#[test]
fn an_aspect_added_at_load_time_changes_only_what_it_selects() {
    let world = default_world();

    let windowless = world.with_aspect(&deleting_aspect("->.Window")).unwrap();

    let northern_before = sample_triangles(world, "NorthernHouse");
    assert!(sample_triangles(&windowless, "NorthernHouse") < northern_before * 9 / 10);
    let timbered_before = sample_triangles(world, "TimberedHouse");
    assert_eq!(
        sample_triangles(&windowless, "TimberedHouse"),
        timbered_before
    );
}

#[test]
fn an_error_in_an_aspect_added_at_load_time_is_named() {
    for (pointcut, expected) in [("->.(Window", "the aspect:3"), ("->.Windoe", "Windoe")] {
        let result = default_world().with_aspect(&deleting_aspect(pointcut));

        let message = result.unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn the_live_ground_is_finest_in_front_of_the_camera_stays_within_budget_and_converges() {
    let world = default_world();
    let eye = [
        2000.0,
        world.ground_height_m([2000.0, 2000.0]) + 30.0,
        2000.0,
    ];
    let eastwards = [1.0, -0.3, 0.0];
    let up = [0.0, 1.0, 0.0];
    let mut view = GroundView::new(eye, eastwards, up, 0.9, [1920.0, 1080.0]);
    view.error_px = 0.1;
    view.most_triangles = 5000;
    let mut ground = LiveGround::new(world);

    let frame_s = 0.1;
    assert!(
        ground.update(&view, frame_s),
        "the first frame changed nothing"
    );
    let converges = (0..100).any(|_| !ground.update(&view, frame_s));
    assert!(converges);

    assert!((4000..=5000).contains(&ground.triangles().len()));
    let indices = ground.triangles().iter().flatten();
    let corners: Vec<[f32; 3]> = indices
        .map(|&index| ground.positions()[index as usize])
        .collect();
    for &[x, y, z] in &corners {
        assert!((world.ground_height_m([x, z]) - y).abs() < 0.01);
    }
    let ahead = corners.iter().filter(|corner| corner[0] > eye[0]).count();
    assert!(ahead > corners.len() * 3 / 4);
}

#[test]
fn the_ball_example_hits_a_roof() {
    let height_m = ball::drop_ball(default_world()).unwrap().unwrap();

    assert!((4.0..20.0).contains(&height_m), "{height_m}");
}

/// Makes the shell's folder a crate that has one source file, and depends on the runtime alone.
fn write_game_crate(shell: &Shell, workspace: &Path, source: &str) {
    let core = workspace.join("core");
    let manifest = format!(
        "[package]
         name = 'game'
         edition = '2024'

         [[bin]]
         name = 'game'
         path = 'main.rs'

         [profile.dev]
         opt-level = 1
         debug = false

         [dependencies]
         worldloom-core = {{ path = {core:?}, default-features = false }}"
    );
    shell.write("Cargo.toml", manifest);
    shell.write(
        "Cargo.lock",
        fs::read(workspace.join("Cargo.lock")).unwrap(),
    );
    shell.write("main.rs", source);
}

/// Runs cargo in the shell's folder, and returns what it printed.
fn cargo(shell: &Shell, arguments: &str) -> String {
    let output = Command::new(env!("CARGO"))
        .args(arguments.split(' '))
        .current_dir(shell.path(""))
        .env("CARGO_TARGET_DIR", env!("CARGO_TARGET_TMPDIR"))
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[ignore = "builds another crate"]
fn a_crate_outside_the_workspace_flies_over_a_world_with_the_runtime_alone() {
    let shell = Shell::new();
    let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let example = fs::read_to_string(workspace.join("core/examples/fly.rs")).unwrap();
    let code_lines = example
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with("//"));
    assert!(code_lines.count() < 150, "a game should need little code");
    write_game_crate(&shell, &workspace, &example);
    shell.json("build isles --out world");

    let dependencies = cargo(&shell, "tree --offline");
    assert!(dependencies.contains("quick-xml"), "{dependencies}");
    for unwanted in ["egui", "rapier", "rayon"] {
        assert!(!dependencies.contains(unwanted), "{dependencies}");
    }

    let flight = cargo(&shell, "run --offline -- world");
    assert_eq!(flight.lines().count(), 10, "{flight}");
    assert!(flight.contains("Over Aldermark"), "{flight}");
}
