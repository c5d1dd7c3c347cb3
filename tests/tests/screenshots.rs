//! Remakes `screenshots/` from the real program: `cargo test --release --test screenshots`.

use worldloom_tests::window::Window;

fn main() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../screenshots");
    let mut window = Window::open(env!("CARGO_BIN_EXE_worldloom-under-test"));
    let take = |window: &mut Window, name: &str, pointer: &str| {
        window.input(&format!("mousemove {pointer}"));
        window.picture_at_rest().save(folder.join(name)).unwrap();
    };
    take(&mut window, "terrain.png", "640 520");
    window.input("key 2");
    take(&mut window, "communities.png", "560 300");
    window.input("key 4");
    take(&mut window, "3d.png", "700 820");

    // Fly to the first town, and paint stone over a part of it.
    window.click(1240, 620);
    take(&mut window, "3d-town.png", "700 820");

    // Freeze the ground's mesh there, back away to see it, and come back.
    let switches = |window: &Window| [333, 361].into_iter().for_each(|y| window.click(1239, y));
    switches(&window);
    window.input("mousemove 580 470 sleep 1 click --repeat 9 --delay 400 5");
    take(&mut window, "ground-mesh.png", "700 820");
    switches(&window);
    window.input("key f");
    window.picture_at_rest();
    window.input("key 3 key bracketleft bracketleft bracketleft bracketleft");
    window.picture_at_rest();
    window.input("mousemove 690 330 sleep 0.5 mousedown 1 mousemove 720 480 mousemove 690 640 mouseup 1");
    window.click(1052, 56);
    take(&mut window, "resources.png", "400 560");

    // All levels of the paper's wall, with its poles lit up.
    window.input("key 5");
    window.picture_at_rest();
    window.click(980, 56);
    window.click(70, 322);
    window.click(1290, 56);
    take(&mut window, "generators.png", "100 700");
}
