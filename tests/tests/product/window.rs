use image::RgbImage;
use worldloom_tests::window::Window;

/// The share of the canvas in which two pictures clearly differ.
fn difference(first: &RgbImage, second: &RgbImage) -> f32 {
    let canvas = (60..1110).flat_map(|x| (90..860).map(move |y| (x, y)));
    let differs = |&(x, y): &(u32, u32)| {
        (0..3).any(|channel| first[(x, y)][channel].abs_diff(second[(x, y)][channel]) > 16)
    };
    canvas.clone().filter(differs).count() as f32 / canvas.count() as f32
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn painting_with_the_mouse_changes_the_3d_picture_and_undo_restores_it() {
    let mut window = Window::open(crate::PROGRAM);
    let open_tab = |window: &mut Window, x| {
        window.click(x, 19);
        window.picture_at_rest()
    };
    let (resources_tab, scene_tab) = (500, 594);
    let before = open_tab(&mut window, scene_tab);
    let map = open_tab(&mut window, resources_tab);
    assert!(difference(&before, &map) > 0.5, "the 3D tab shows the map");

    window.input(
        "mousemove 370 630 sleep 0.5 mousedown 1 mousemove 500 700 mousemove 700 720 mousemove 840 640 mouseup 1",
    );
    assert!(
        difference(&map, &window.picture_at_rest()) > 0.02,
        "the map shows no paint"
    );
    let after = open_tab(&mut window, scene_tab);
    assert!(
        difference(&before, &after) > 0.02,
        "the 3D picture did not change"
    );
    window.input("key ctrl+z");
    assert_eq!(difference(&before, &window.picture_at_rest()), 0.0);
}
