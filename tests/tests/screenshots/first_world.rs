//! Follows `docs/first-world.md` in the real window, and takes its pictures.

use crate::{PROGRAM, save_screenshot};
use worldloom_tests::window::Window;

const SEA_LEVEL_FIELD: [u32; 2] = [1361, 692];
const ADD_COMMUNITY_BUTTON: [u32; 2] = [1165, 153];
const LIBRARY_SEARCH: [u32; 2] = [140, 752];
const FIRST_CARD: [u32; 2] = [100, 812];
const NO_CONTROL: [u32; 2] = [700, 885];

// On the map, once it is zoomed in on the south shore.
const TOWN_CORNERS: [[u32; 2]; 6] = [
    [440, 650],
    [410, 480],
    [500, 370],
    [680, 360],
    [770, 480],
    [750, 640],
];
const CAMP: [u32; 2] = [800, 300];
const SPAWNS: [[u32; 2]; 3] = [[872, 390], [540, 636], [300, 420]];
const AMBUSH: [[u32; 2]; 4] = [[540, 210], [670, 200], [690, 310], [560, 320]];

pub fn follow() {
    let mut window = Window::open_source(PROGRAM, "blank".as_ref());
    raise_island(&mut window);
    draw_town(&mut window);
    place_spawns(&mut window);

    window.input("key v sleep 1 key Escape sleep 1 key 2 key Home sleep 2");
    for _ in 0..2 {
        window.click(ADD_COMMUNITY_BUTTON);
        window.wait_for_rest();
    }
    save_screenshot(&mut window, "first-communities.png", NO_CONTROL);

    window.input("key 7");
    window.wait_for_rest();
    window.find("capital");
    save_screenshot(&mut window, "first-3d.png", NO_CONTROL);
}

fn raise_island(window: &mut Window) {
    window.click(SEA_LEVEL_FIELD);
    window.input("key ctrl+a type 10");
    window.input("key Return sleep 2 mousemove 500 400 key r key --repeat 6 bracketright sleep 2");
    window.input(
        "mousemove 440 380 sleep 0.3 mousedown 1 mousemove 600 330 mousemove 730 420 \
         mousemove 680 560 mousemove 480 570 mousemove 440 380 mousemove 590 450 mouseup 1",
    );
    save_screenshot(window, "first-island.png", [590, 450]);
}

fn draw_town(window: &mut Window) {
    window.input("key 3 mousemove 600 700 sleep 1 click --repeat 4 --delay 400 4");
    window.find("Town outline");
    for corner in TOWN_CORNERS {
        window.click(corner);
    }
    window.input("key Return");
    save_screenshot(window, "towns.png", NO_CONTROL);

    choose_from_library(window, "camp");
    window.click(CAMP);
    window.wait_for_rest();
}

fn choose_from_library(window: &mut Window, query: &str) {
    window.input("key 4 sleep 2");
    window.click(LIBRARY_SEARCH);
    window.input("key ctrl+a");
    window.type_text(query);
    window.input("sleep 1");
    window.click(FIRST_CARD);
}

fn place_spawns(window: &mut Window) {
    window.input("key 5 key m sleep 2");
    for place in SPAWNS {
        window.click(place);
    }
    window.find("Draw an area");
    for corner in AMBUSH {
        window.click(corner);
    }
    window.input("key Return sleep 2 key v sleep 1");
    window.click(SPAWNS[2]);
    window.input(
        "mousedown 1 sleep 0.5 mousemove 290 380 sleep 0.5 mousemove 280 330 sleep 0.5 mouseup 1",
    );
    save_screenshot(window, "gameplay.png", NO_CONTROL);
}
