//! Remakes `screenshots/` from the real program: `cargo test --release --test screenshots`.

use worldloom_tests::window::Window;

const WIREFRAME_Y: u32 = 400;
const PROGRAM: &str = env!("CARGO_BIN_EXE_worldloom-under-test");

fn main() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../screenshots");
    for (preset, view) in [
        ("isles", "town"),
        ("isles", "overview"),
        ("valley", "overview"),
        ("desert", "town"),
        ("isles", "street"),
    ] {
        let mut render = std::process::Command::new(PROGRAM);
        render
            .args([
                "render", preset, "--view", view, "--size", "1440x720", "--out",
            ])
            .arg(folder.join(format!("{preset}-{view}.png")));
        assert!(render.status().unwrap().success());
    }
    let mut window = Window::open(PROGRAM);
    let take = |window: &mut Window, name: &str, pointer: &str| {
        window.input(&format!("mousemove {pointer}"));
        window.picture_at_rest().save(folder.join(name)).unwrap();
    };
    take(&mut window, "terrain.png", "640 520");
    window.input("key 2");
    take(&mut window, "communities.png", "560 300");
    window.input("key 6");
    window.picture_at_rest();
    [(154, 222), (482, 378)]
        .into_iter()
        .for_each(|(x, y)| window.click(x, y));
    take(&mut window, "props.png", "900 800");

    // Fly to the first town. Freeze the ground's mesh there, back away to see it, and come back.
    window.input("key 4");
    window.picture_at_rest();
    window.click(1200, 148);
    take(&mut window, "3d.png", "700 820");
    let switches = |window: &mut Window| {
        for y in [WIREFRAME_Y, WIREFRAME_Y + 28] {
            window.click(1239, y);
            window.picture_at_rest();
        }
    };
    window.input("mousemove 1160 700 click --repeat 20 --delay 100 5");
    window.picture_at_rest();
    switches(&mut window);
    window.input("mousemove 580 470 sleep 1 click --repeat 9 --delay 400 5");
    take(&mut window, "ground-mesh.png", "700 820");
    switches(&mut window);
    window.input("key f");
    window.picture_at_rest();

    // Paint stone over a part of it.
    window.input("key 3 key bracketleft bracketleft bracketleft bracketleft");
    window.picture_at_rest();
    window.input(
        "mousemove 690 330 sleep 0.5 mousedown 1 mousemove 720 480 mousemove 690 640 mouseup 1",
    );
    window.click(1052, 56);
    take(&mut window, "resources.png", "400 560");
    window.click(1212, 59);
    take(&mut window, "styles.png", "100 700");

    // All levels of the paper's wall, with its poles lit up.
    window.input("key 5");
    window.picture_at_rest();
    window.click(980, 56);
    window.click(70, 322);
    window.click(1290, 56);
    take(&mut window, "generators.png", "100 700");
}
