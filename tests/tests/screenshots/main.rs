//! Regenerates `screenshots/` from the real program: `cargo test --release --test screenshots`.
//!
//! The window is driven by pixel positions, so the constants below must match the editor's layout.
//! The number keys switch tabs, and X11's mouse button 5 scrolls down.

mod first_world;

use std::path::{Path, PathBuf};
use std::process::Command;
use worldloom_tests::tutorial;
use worldloom_tests::window::Window;

const PROGRAM: &str = env!("CARGO_BIN_EXE_worldloom-under-test");

/// The preset and the view of each image that `worldloom render` makes.
const RENDERS: [(&str, &str); 8] = [
    ("valley", "wood"),
    ("valley", "river"),
    ("isles", "town"),
    ("isles", "overview"),
    ("desert", "town"),
    ("island", "street"),
    ("highlands", "town"),
    ("metropolis", "town"),
];

/// The presets that New shows by a town. It shows the rest from above.
const KNOWN_BY_A_TOWN: [&str; 2] = ["desert", "metropolis"];

const CAPITAL: &str = "Holley";
const INN: &str = "t21-10-b2777-1362";
const LANDMARK_CAMERA: [&str; 4] = ["--eye", "1965,42,2040", "--target", "2022,24,2005"];

// In the Terrain tab.
const CLIMATE_PAGE: [u32; 2] = [1283, 92];
// In the Props tab.
const GALLERY_CLICKS: [[u32; 2]; 2] = [[154, 222], [482, 378]];
// In the 3D tab.
const WIREFRAME_SWITCH: [u32; 2] = [1239, 539];
const FREEZE_SWITCH: [u32; 2] = [1239, 567];
const NEW_PATH_BUTTON: [u32; 2] = [1180, 785];
const ADD_VIEW_BUTTON: [u32; 2] = [1180, 785];
const FLY_BUTTON: [u32; 2] = [1190, 813];
// In the Objects tab.
const MAP_BUTTON: [u32; 2] = [978, 58];
const SCENE_BUTTON: [u32; 2] = [1064, 58];
const TEMPLE: [u32; 2] = [400, 410];
// In the Resources tab.
const IRON_ROW: [u32; 2] = [1200, 181];
const SPLIT_BUTTON: [u32; 2] = [1024, 58];
const CATALOGUE_PAGE: [u32; 2] = [1228, 92];
/// The list of tables, the species in it, and one of their rows.
const SPECIES_CLICKS: [[u32; 2]; 3] = [[1327, 151], [1270, 297], [1200, 298]];
// In the Generators tab.
const SIDE_BY_SIDE_BUTTON: [u32; 2] = [980, 56];
const POLES_STAGE: [u32; 2] = [70, 322];
const LEVELS_PAGE: [u32; 2] = [1290, 56];

/// Makes the groups of pictures that the arguments name, or else all of them.
fn main() {
    let named = Vec::from_iter(std::env::args().skip(1));
    let groups: [(&str, fn()); 3] = [
        ("renders", renders),
        ("tabs", tabs),
        ("first-world", first_world::follow),
    ];
    for (name, make) in groups {
        if named.is_empty() || named.iter().any(|wanted| wanted == name) {
            make();
        }
    }
}

fn renders() {
    for (preset, view) in RENDERS {
        let path = screenshot_path(&format!("{preset}-{view}.png"));
        render(preset, view, "1440x720", &path);
    }
    marches();
    inn();
    maps();
    preset_pictures();
    landmark();
}

fn tabs() {
    let mut window = Window::open(PROGRAM);
    save_screenshot(&mut window, "terrain.png", [640, 520]);
    window.click(CLIMATE_PAGE);
    save_screenshot(&mut window, "climate.png", [640, 520]);
    communities_tab(&mut window);
    props_tab(&mut window);
    preview_tab(&mut window);
    objects_tab(&mut window);
    resources_tab(&mut window);
    generators_tab(&mut window);
    flight(&mut window);
}

fn screenshot_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../screenshots")
        .join(name)
}

fn render(preset: &str, view: &str, size: &str, out: &Path) {
    let status = Command::new(PROGRAM)
        .args(["render", preset, "--view", view, "--size", size, "--out"])
        .arg(out)
        .status()
        .unwrap();
    assert!(status.success());
}

fn marches() {
    let status = Command::new(PROGRAM)
        .args(["render", "marches", "--bookmark", "Kingshaven"])
        .args(["--size", "1440x720", "--out"])
        .arg(screenshot_path("marches-capital.png"))
        .status()
        .unwrap();
    assert!(status.success());
    render(
        "marches",
        "map",
        "1000x1300",
        &screenshot_path("marches-map.png"),
    );
}

fn inn() {
    let status = Command::new(PROGRAM)
        .args([
            "render",
            "isles",
            "--building",
            INN,
            "--room",
            "taproom",
            "--size",
            "1440x720",
            "--out",
        ])
        .arg(screenshot_path("inn.png"))
        .status()
        .unwrap();
    assert!(status.success());
}

fn maps() {
    for (name, flags) in [
        ("map-atlas.png", &[][..]),
        ("map-town.png", &["--town", CAPITAL, "--theme", "parchment"]),
    ] {
        let status = Command::new(PROGRAM)
            .args([
                "render",
                "isles",
                "--view",
                "map",
                "--size",
                "1500x1100",
                "--out",
            ])
            .arg(screenshot_path(name))
            .args(flags)
            .status()
            .unwrap();
        assert!(status.success());
    }
}

/// Renders the pictures that New shows. They are compiled in, so they appear after the next build.
fn preset_pictures() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../presets/worlds");
    for preset in worldloom_presets::WORLDS {
        let view = if KNOWN_BY_A_TOWN.contains(&preset.name) {
            "town"
        } else {
            "overview"
        };
        let path = folder.join(format!("{}.png", preset.name));
        render(preset.name, view, "440x330", &path);
    }
}

/// Renders the tutorial's result.
fn landmark() {
    let folder = tempfile::tempdir().unwrap();
    tutorial::follow(PROGRAM, folder.path());
    let status = Command::new(PROGRAM)
        .args(["render", "temples", "--size", "1440x720"])
        .args(LANDMARK_CAMERA)
        .arg("--out")
        .arg(screenshot_path("landmark.png"))
        .current_dir(folder.path())
        .status()
        .unwrap();
    assert!(status.success());
}

/// Moves the pointer, since the brush and tooltips follow it, and then saves a screenshot.
fn save_screenshot(window: &mut Window, name: &str, [pointer_x, pointer_y]: [u32; 2]) {
    window.input(&format!("mousemove {pointer_x} {pointer_y}"));
    window
        .screenshot_at_rest()
        .save(screenshot_path(name))
        .unwrap();
}

fn communities_tab(window: &mut Window) {
    window.input("key 2");
    save_screenshot(window, "communities.png", [560, 300]);
}

fn props_tab(window: &mut Window) {
    window.input("key 0");
    window.wait_for_rest();
    for position in GALLERY_CLICKS {
        window.click(position);
    }
    save_screenshot(window, "props.png", [900, 800]);
}

/// Captures the 3D view and the ground's wireframe, and leaves the camera on the first town.
fn preview_tab(window: &mut Window) {
    window.input("key 7");
    window.wait_for_rest();
    go_to_town(window);
    save_screenshot(window, "3d.png", [700, 820]);

    // Scroll the inspector down, freeze the ground's mesh, and back away to see it.
    window.input("mousemove 1160 560 click --repeat 20 --delay 100 5");
    window.wait_for_rest();
    toggle_frozen_wireframe(window);
    window.input("mousemove 580 470 sleep 1 click --repeat 5 --delay 400 5");
    save_screenshot(window, "ground-mesh.png", [700, 820]);

    toggle_frozen_wireframe(window);
    go_to_town(window);
}

/// Moves the views to the capital, and leaves nothing selected.
fn go_to_town(window: &mut Window) {
    window.find(CAPITAL);
    window.wait_for_rest();
    window.input("key Escape");
    window.wait_for_rest();
}

/// Saves a path from the town out to a wide view, and flies it.
fn flight(window: &mut Window) {
    window.input("key 7 mousemove 1160 560 click --repeat 20 --delay 100 4");
    window.wait_for_rest();
    window.click(NEW_PATH_BUTTON);
    window.input("mousemove 580 470 sleep 1 click --repeat 5 --delay 400 5");
    for button in [ADD_VIEW_BUTTON, FLY_BUTTON] {
        window.wait_for_rest();
        window.click(button);
    }
    save_screenshot(window, "flight.png", [700, 885]);
}

fn toggle_frozen_wireframe(window: &mut Window) {
    for switch in [WIREFRAME_SWITCH, FREEZE_SWITCH] {
        window.click(switch);
        window.wait_for_rest();
    }
}

/// Selects a building in 3D, with the library open.
fn objects_tab(window: &mut Window) {
    window.input("key 4");
    window.click(SCENE_BUTTON);
    window.wait_for_rest();
    window.click(TEMPLE);
    save_screenshot(window, "objects.png", [700, 885]);
    window.input("key Escape");
    window.click(MAP_BUTTON);
}

/// Paints iron over part of the town in view, then captures the result and the other pages.
fn resources_tab(window: &mut Window) {
    // The [ key shrinks the brush.
    window.input("key 6 key bracketleft bracketleft bracketleft bracketleft");
    window.wait_for_rest();
    window.click(IRON_ROW);
    window.input(
        "mousemove 690 330 sleep 0.5 mousedown 1 mousemove 720 480 mousemove 690 640 mouseup 1",
    );
    window.click(SPLIT_BUTTON);
    save_screenshot(window, "resources.png", [400, 560]);

    window.click(CATALOGUE_PAGE);
    for position in SPECIES_CLICKS {
        window.wait_for_rest();
        window.click(position);
    }
    save_screenshot(window, "catalogue.png", [100, 700]);

    window.input("key 8");
    save_screenshot(window, "styles.png", [100, 700]);
}

/// Captures every level of detail of the example wall, with its poles highlighted.
fn generators_tab(window: &mut Window) {
    window.input("key 9");
    window.wait_for_rest();
    window.click(SIDE_BY_SIDE_BUTTON);
    window.click(POLES_STAGE);
    window.click(LEVELS_PAGE);
    save_screenshot(window, "generators.png", [100, 700]);
}
