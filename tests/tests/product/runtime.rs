//! What a game sees: only the documented API.

#[path = "../../../core/examples/ball.rs"]
#[expect(dead_code, reason = "its main")]
mod ball;

use crate::{Shell, default_world};
use std::collections::HashMap;
use std::process::Command;
use worldloom_runtime::{GroundView, Inflater, LiveGround, Mesh, World};

fn triangles(world: &World, generator: &str) -> usize {
    let (mut inflater, mut mesh) = (Inflater::default(), Mesh::default());
    let all = world.instances_in([0.0; 2], world.size_m());
    all.iter()
        .filter(|it| it.generator == generator)
        .take(20)
        .for_each(|it| {
            inflater
                .inflate_instance(it, 0, [0.0; 3], &mut mesh)
                .unwrap()
        });
    mesh.triangle_count()
}

#[test]
fn a_world_from_bytes_answers_as_its_layout_says_and_regions_share_no_instance() {
    let files = HashMap::<_, _>::from_iter(default_world().files().unwrap());
    let world = World::from_source(|name| Ok(files[name].clone())).unwrap();
    let town = world.parts.layout.largest_town().unwrap();
    let [x, y, z] = town.centre;
    assert!((world.ground_height_m([x, z]) - y).abs() < 0.5);
    assert_eq!(
        (
            world.community_at([x, z]).unwrap().0,
            world.community_at([-5.0, f32::NAN])
        ),
        (&*town.community.to_string(), None)
    );

    let count = |min, max| world.instances_in(min, max).len();
    let (low, high) = (f32::MIN, f32::MAX);
    let quarters = [
        count([low, low], [x, z]),
        count([x, low], [high, z]),
        count([low, z], [x, high]),
        count([x, z], [high, high]),
    ];
    let mut all = 0;
    for batch in &world.parts.batches {
        batch
            .each_instance(&mut Vec::new(), |_| {
                all += 1;
                Ok(())
            })
            .unwrap();
    }
    assert!(quarters.iter().all(|&count| count > 100) && quarters.iter().sum::<usize>() == all);

    let near = world.instances_in([x - 40.0, z - 40.0], [x + 40.0, z + 40.0]);
    let inflate = || {
        let (mut inflater, mut mesh) = (Inflater::default(), Mesh::default());
        near.iter().for_each(|it| {
            inflater
                .inflate_instance(it, 1, town.centre, &mut mesh)
                .unwrap()
        });
        mesh
    };
    let (here, there) = (
        inflate(),
        std::thread::scope(|scope| scope.spawn(inflate).join().unwrap()),
    );
    assert!(here == there && here.triangle_count() > 5000);
}

#[test]
fn an_aspect_added_at_load_time_changes_only_what_it_selects_or_names_its_fault() {
    let aspect = |pointcut: &str| {
        format!(
            "<Aspect name='Bare' style='Northern'>\n<Stage name='Bare'><Delete>\n<Pointcut expression='{pointcut}'/></Delete></Stage></Aspect>"
        )
    };
    let (world, bare) = (
        default_world(),
        default_world().with_aspect(&aspect("->.Window")).unwrap(),
    );
    assert!(triangles(&bare, "NorthernHouse") < triangles(world, "NorthernHouse") * 9 / 10);
    assert_eq!(
        triangles(&bare, "TimberedHouse"),
        triangles(world, "TimberedHouse")
    );
    for (pointcut, words) in [("->.(Window", "the aspect:3"), ("->.Windoe", "Windoe")] {
        let message = world
            .with_aspect(&aspect(pointcut))
            .unwrap_err()
            .to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn the_live_ground_is_finest_under_the_camera_keeps_its_budget_and_comes_to_rest() {
    let (world, place) = (default_world(), [2000.0, 2000.0]);
    let eye = [place[0], world.ground_height_m(place) + 30.0, place[1]];
    let (mut ground, mut view) = (
        LiveGround::new(world),
        GroundView::new(
            eye,
            [1.0, -0.3, 0.0],
            [0.0, 1.0, 0.0],
            0.9,
            [1920.0, 1080.0],
        ),
    );
    (view.error_px, view.most_triangles) = (0.1, 5000);
    assert!(ground.update(&view, 0.1) && !(0..100).all(|_| ground.update(&view, 0.1)));
    let corners = Vec::from_iter(
        ground
            .triangles()
            .as_flattened()
            .iter()
            .map(|&corner| ground.positions()[corner as usize]),
    );
    assert!((4000..=5000).contains(&ground.triangles().len()));
    assert!(
        corners
            .iter()
            .all(|&[x, y, z]| (world.ground_height_m([x, z]) - y).abs() < 0.01)
    );
    assert!(corners.iter().filter(|corner| corner[0] > place[0]).count() > corners.len() * 3 / 4);
}

#[test]
fn the_examples_ball_strikes_a_roof() {
    let height_m = ball::drop_ball(default_world()).unwrap().unwrap();
    assert!((4.0..20.0).contains(&height_m), "{height_m}");
}

#[test]
#[ignore = "builds another crate"]
fn a_crate_outside_the_workspace_flies_over_a_world_with_the_runtime_alone() {
    let (shell, root) = (
        Shell::new(),
        std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(".."),
    );
    let (core, example) = (root.join("core"), root.join("core/examples/fly.rs"));
    let dependency = format!("worldloom-core = {{ path = {core:?}, default-features = false }}");
    let package =
        "[package]\nname = 'game'\nedition = '2024'\n[[bin]]\nname = 'game'\npath = 'main.rs'";
    shell.write(
        "Cargo.toml",
        format!(
            "{package}\n[profile.dev]\nopt-level = 1\ndebug = false\n[dependencies]\n{dependency}"
        ),
    );
    shell.write(
        "Cargo.lock",
        std::fs::read(root.join("Cargo.lock")).unwrap(),
    );
    shell.write("main.rs", std::fs::read(&example).unwrap());
    shell.json("build isles --out world");
    let cargo = |arguments: &str| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo
            .args(arguments.split(' '))
            .current_dir(shell.path(""))
            .env("CARGO_TARGET_DIR", env!("CARGO_TARGET_TMPDIR"));
        let output = cargo.output().unwrap();
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).unwrap()
    };
    let (tree, flight) = (cargo("tree --offline"), cargo("run --offline -- world"));
    assert!(
        tree.contains("quick-xml")
            && !["egui", "rapier", "rayon"]
                .iter()
                .any(|name| tree.contains(name)),
        "{tree}"
    );
    assert!(
        flight.lines().count() == 10 && flight.contains("Over Aldermark"),
        "{flight}"
    );
    assert!(std::fs::read_to_string(example).unwrap().lines().count() < 150);
}
