//! The 3D renderer. `WORLDLOOM_REWRITE_PICTURES=1` makes the reference pictures again.

use crate::{Shell, default_world, island};
use glam::{Vec2, Vec3};
use serde_json::json;
use std::path::Path;
use std::sync::Arc;
use worldloom::render::{
    Camera, DepthOfField, Detail, DraftVersion, DraftWorld, FrameInputs, Quality, SceneBuilder,
    Shot, render_frames, render_picture, take_draw_calls,
};
use worldloom_authoring::Project;
use worldloom_authoring::edit::Script;
use worldloom_authoring::generate::Pipeline;
use worldloom_runtime::World;
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::world::layout::flat;
use worldloom_runtime::world::picture;
use worldloom_tests::difference::changed_percent;

const SIZE_PX: [u32; 2] = [384, 216];
/// Drivers round and filter a little differently.
const NOTICED_LEVELS: u8 = 16;
const MAX_CHANGED_PERCENT: f32 = 1.5;
const MAX_DRAW_CALLS: usize = 500;

fn world() -> Arc<World> {
    Arc::new(default_world().clone())
}

fn shot(camera: Camera) -> Shot {
    Shot {
        quality: Quality::Medium,
        ..Shot::new(camera, SIZE_PX)
    }
}

fn street(world: &World) -> Shot {
    shot(Camera::in_street(
        world,
        world.parts.layout.largest_town().unwrap(),
    ))
}

#[test]
#[ignore = "needs OpenGL"]
fn the_default_world_looks_as_in_the_reference_pictures() {
    let world = world();
    let town = Camera::over_town(world.parts.layout.largest_town().unwrap());
    let shots = [
        ("street", street(&world)),
        (
            "night",
            Shot {
                hour: Some(23.0),
                ..street(&world)
            },
        ),
        ("town", Shot::new(town, SIZE_PX)),
        ("river", shot(Camera::by_river(&world).unwrap())),
        (
            "overview-low",
            Shot {
                quality: Quality::Low,
                ..shot(Camera::overview(&world, 16.0 / 9.0))
            },
        ),
    ];
    for (name, shot) in shots {
        take_draw_calls();
        let drawn = render_picture(&world, shot).unwrap();
        let calls = take_draw_calls();
        assert!((1..MAX_DRAW_CALLS).contains(&calls), "{name}: {calls}");

        let path =
            Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("fixtures/pictures/{name}.png"));
        if std::env::var_os("WORLDLOOM_REWRITE_PICTURES").is_some() {
            std::fs::write(&path, picture::encode(&drawn).unwrap()).unwrap();
        }
        let reference = picture::decode(name, &std::fs::read(&path).unwrap()).unwrap();
        let changed = changed_percent(&drawn, &reference, NOTICED_LEVELS);
        assert!(changed < MAX_CHANGED_PERCENT, "{name}: {changed} % differs");
    }
}

#[test]
#[ignore = "needs OpenGL"]
fn one_scene_fades_into_the_next_and_ends_exactly_as_that() {
    let world = world();
    let near = shot(Camera::over_town(
        world.parts.layout.largest_town().unwrap(),
    ));
    let fine = near.frame(&world).unwrap();
    let far = Shot {
        camera: Camera {
            distance_m: 4.0 * near.camera.distance_m,
            ..near.camera
        },
        ..near
    };
    let coarse = FrameInputs {
        camera: fine.camera,
        ..far.frame(&world).unwrap()
    };
    let at = |frame: &FrameInputs, seconds| FrameInputs {
        fade_clock_s: Some(seconds),
        ..frame.clone()
    };

    let frames = [
        at(&coarse, 0.0),
        at(&fine, 1.0),
        at(&fine, 1.2),
        at(&fine, 2.0),
    ];
    let [before, starting, halfway, after] = &render_frames(&frames).unwrap()[..] else {
        panic!("a picture for each frame");
    };
    let unfaded = render_frames(&[fine]).unwrap().remove(0);
    let change = |a, b| changed_percent(a, b, NOTICED_LEVELS);
    let whole = change(before, after);
    assert!(whole > 3.0, "{whole}");
    assert!(change(before, starting) < whole / 5.0);
    for part in [change(before, halfway), change(halfway, after)] {
        assert!(
            (0.15 * whole..0.85 * whole).contains(&part),
            "{part} of {whole}"
        );
    }
    assert!(change(after, &unfaded) < 0.1);
}

#[test]
#[ignore = "needs OpenGL"]
fn lamps_light_the_street_the_lens_blurs_it_and_only_water_moves() {
    let world = world();
    let lit = Shot {
        hour: Some(23.0),
        ..street(&world)
    }
    .frame(&world)
    .unwrap();
    let mut dark_scene = (*lit.scene).clone();
    for placed in &mut dark_scene.meshes {
        placed.lights = Arc::new([]);
        placed.key = placed.key.label("unlit");
    }
    let day = street(&world).frame(&world).unwrap();
    let river = shot(Camera::by_river(&world).unwrap())
        .frame(&world)
        .unwrap();
    let frames = [
        FrameInputs {
            scene: dark_scene.into(),
            ..lit.clone()
        },
        lit,
        FrameInputs {
            depth_of_field: DepthOfField {
                range_m: 1.0,
                blur: 1.0,
            },
            ..day.clone()
        },
        day,
    ];
    let pictures = render_frames(&frames).unwrap();

    let red = |picture: &Grid<[u8; 3]>| -> u32 {
        picture
            .cells()
            .iter()
            .map(|pixel| u32::from(pixel[0]))
            .sum()
    };
    let lit_percent = changed_percent(&pictures[0], &pictures[1], NOTICED_LEVELS);
    assert!(lit_percent > 5.0, "{lit_percent}");
    assert!(red(&pictures[1]) > red(&pictures[0]));
    let contrast = |picture: &Grid<[u8; 3]>| -> u32 {
        picture
            .cells()
            .windows(2)
            .map(|pair| u32::from(pair[0][1].abs_diff(pair[1][1])))
            .sum()
    };
    let [blurred, sharp] = [2, 3].map(|index| contrast(&pictures[index]));
    assert!(blurred < sharp * 2 / 3, "{blurred} against {sharp}");

    let later = FrameInputs {
        water_clock_s: 1.0,
        ..river.clone()
    };
    let pictures = render_frames(&[river, later]).unwrap();
    assert!(changed_percent(&pictures[0], &pictures[1], 4) > 1.0);
    let sky = ..10 * pictures[0].width();
    assert_eq!(pictures[0].cells()[sky], pictures[1].cells()[sky]);
}

#[test]
#[ignore = "needs OpenGL"]
fn after_an_edit_or_a_cancelled_stroke_the_ground_looks_as_in_a_new_window() {
    let (mut project, mut generate) = island();
    let before = generate(&project);
    let town = before.world.parts.layout.largest_town().unwrap();
    let camera = Camera::overview(&before.world, 16.0 / 9.0);
    let stroke = |project: &mut Project, at_m: Vec2| {
        let script = json!([
            {"do": "sculpt", "brush": "raise", "points": [at_m], "diameter_m": 700, "height_m": 60},
            {"do": "paint", "layer": "ground", "value": "snow", "points": [at_m], "diameter_m": 500},
        ]);
        let script = Script::read("stroke", script.to_string().as_bytes()).unwrap();
        script.apply(project, &mut Pipeline::default()).unwrap();
    };

    let mut cancelled = project.clone();
    stroke(&mut cancelled, project.size_m() / 2.0);
    let mut draft = DraftWorld::new(&before);
    draft.follow(&cancelled);
    stroke(&mut project, flat(town.centre) + 500.0);

    let mut builder = SceneBuilder::default();
    let mut frame_of = |world: &Arc<World>| {
        let view = camera.lod_view(Detail::BySize, SIZE_PX[1] as f32);
        FrameInputs {
            size_px: SIZE_PX,
            ..FrameInputs::new(builder.build(world, view).unwrap().into(), camera)
        }
    };
    let drafted = FrameInputs {
        draft: Some(DraftVersion {
            revision: draft.revision(),
            draft: Arc::new(egui::mutex::Mutex::new(draft)),
        }),
        ..frame_of(&before.world)
    };
    let edited = frame_of(&generate(&project).world);

    let in_turn = render_frames(&[drafted, edited.clone()]).unwrap();
    let alone = render_frames(&[edited]).unwrap().remove(0);
    assert!(changed_percent(&in_turn[0], &alone, NOTICED_LEVELS) > 1.0);
    let stale = changed_percent(&in_turn[1], &alone, NOTICED_LEVELS);
    // The ground's mesh is refined from the last frame's, and so differs a little.
    assert!(stale < 0.2, "{stale}");
}

/// Depth that is computed from the world's origin is rounded differently at each end of a facade.
#[test]
#[ignore = "needs OpenGL"]
fn facades_do_not_tear_when_the_eye_moves_by_a_hair() {
    let world = world();
    let frame = Shot {
        size_px: [768, 432],
        ..street(&world)
    }
    .frame(&world)
    .unwrap();
    let moved = FrameInputs {
        camera: Camera {
            target: frame.camera.target + Vec3::splat(0.0005),
            ..frame.camera
        },
        ..frame.clone()
    };
    let pictures = render_frames(&[frame, moved]).unwrap();
    let changed = changed_percent(&pictures[0], &pictures[1], 2 * NOTICED_LEVELS);
    assert!(changed < 0.3, "{changed}");
}

#[test]
fn render_says_what_is_wrong_with_a_camera() {
    let shell = Shell::new();
    shell.json("new plain --preset blank --samples 129");
    shell.refuses(
        "render plain --out a.png --bookmark Dawn",
        &["Dawn", "no such bookmark"],
    );
    shell.refuses("render plain --out a.png --view river", &["has no river"]);
    for (flag, range) in [
        ("--lens 3", "12 to 400"),
        ("--hour 25", "0 to 24"),
        ("--blur NaN", "0 to 100"),
    ] {
        let output = shell.run(&format!("render plain --out a.png {flag}"));
        assert_eq!(output.status.code(), Some(2));
        assert!(
            String::from_utf8_lossy(&output.stderr).contains(range),
            "{flag}"
        );
    }
}

#[test]
#[ignore = "needs OpenGL"]
fn a_bookmark_is_rendered_with_its_lens_and_its_hour() {
    let shell = Shell::new();
    shell.json("new plain --preset blank --samples 129");
    shell.write("photo.json", r#"[{"do": "set-bookmark", "name": "Dusk", "eye": [900, 300, 900], "target": [2000, 0, 2000], "lens": 85, "hour": 19.5}]"#);
    shell.json("edit plain --script photo.json");
    let draw = |flags: &str| {
        shell.json(&format!(
            "render plain --out a.png --force --size 96x64 --quality low {flags}"
        ));
        shell.read("a.png")
    };
    let bookmarked = draw("--bookmark dusk");
    assert_eq!(
        bookmarked,
        draw("--eye 900,300,900 --target 2000,0,2000 --lens 85 --hour 19.5")
    );
    assert_ne!(bookmarked, draw("--bookmark Dusk --lens 24"));
}
