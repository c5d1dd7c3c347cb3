//! Tests the real program in a real window, by comparing screenshots.

use crate::PROGRAM;
use image::RgbImage;
use std::ops::Range;
use worldloom_tests::window::Window;

const CANVAS_X_PX: Range<u32> = 60..1110;
const CANVAS_Y_PX: Range<u32> = 90..860;
const RESOURCES_TAB: &str = "key 6";
const GOLD_ROW: [u32; 2] = [1200, 265];
const PREVIEW_TAB: &str = "key 7";
/// Two pixels count as different if a channel differs by more than this.
const CHANNEL_TOLERANCE: u8 = 16;

/// Returns the fraction of the canvas in which two screenshots clearly differ.
pub fn changed_fraction(first: &RgbImage, second: &RgbImage) -> f32 {
    let mut changed = 0;
    for x in CANVAS_X_PX {
        for y in CANVAS_Y_PX {
            let mut channels = first[(x, y)].0.into_iter().zip(second[(x, y)].0);
            if channels.any(|(a, b)| a.abs_diff(b) > CHANNEL_TOLERANCE) {
                changed += 1;
            }
        }
    }
    changed as f32 / (CANVAS_X_PX.len() * CANVAS_Y_PX.len()) as f32
}

fn screenshot_of_tab(window: &mut Window, tab: &str) -> RgbImage {
    window.input(tab);
    window.screenshot_at_rest()
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn painting_with_the_mouse_changes_the_3d_view_and_undo_restores_it() {
    let mut window = Window::open(PROGRAM);
    let view = screenshot_of_tab(&mut window, PREVIEW_TAB);
    let map = screenshot_of_tab(&mut window, RESOURCES_TAB);
    assert!(
        changed_fraction(&view, &map) > 0.5,
        "the 3D tab shows the map"
    );

    window.click(GOLD_ROW);
    window.input(
        "mousemove 300 520 sleep 0.5 mousedown 1 \
         mousemove 340 660 mousemove 500 670 mousemove 400 560 mousemove 600 560 mousemove 760 520 \
         mousemove 880 640 mouseup 1",
    );
    let painted_map = window.screenshot_at_rest();
    assert!(
        changed_fraction(&map, &painted_map) > 0.02,
        "the map shows no paint"
    );
    let painted_view = screenshot_of_tab(&mut window, PREVIEW_TAB);
    assert!(
        changed_fraction(&view, &painted_view) > 0.02,
        "the 3D view did not change"
    );

    window.input("key ctrl+z");
    assert_eq!(changed_fraction(&view, &window.screenshot_at_rest()), 0.0);
}
