//! Tests that names in other scripts are drawn as letters, and not as boxes.

use crate::saving::shell_with_project;
use crate::window::changed_fraction;
use crate::{PROGRAM, Shell};
use serde_json::json;
use worldloom_tests::window::Window;

/// Two names of equal length in each script. Drawn as boxes, they would look the same.
const NAMES: [[&str; 2]; 2] = [["长安", "洛阳"], ["بغداد", "قرطبة"]];

fn shell_with_town(name: &str) -> Shell {
    let shell = shell_with_project();
    let script = json!([{"do": "add-town", "name": name, "at": [2000, 2000], "radius_m": 40}]);
    shell.write("script.json", script.to_string());
    shell.json("edit p --script script.json");
    shell
}

fn map_with_town(name: &str) -> Vec<u8> {
    let shell = shell_with_town(name);
    shell.json("render p --view map --size 400x400 --out map.png");
    shell.read("map.png")
}

#[test]
#[ignore = "needs fonts for Chinese and Arabic"]
fn the_map_draws_chinese_and_arabic() {
    for [first, second] in NAMES {
        assert!(map_with_town(first) != map_with_town(second), "{first}");
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick, and fonts for Chinese and Arabic"]
fn the_editor_draws_chinese_and_arabic() {
    let screenshot = |name| {
        let shell = shell_with_town(name);
        let mut window = Window::open_source(PROGRAM, &shell.path("p"));
        window.screenshot_at_rest()
    };

    for [first, second] in NAMES {
        let picture = screenshot(first);
        assert_eq!(changed_fraction(&picture, &screenshot(first)), 0.0);
        assert!(
            changed_fraction(&picture, &screenshot(second)) > 0.0,
            "{first}"
        );
    }
}
