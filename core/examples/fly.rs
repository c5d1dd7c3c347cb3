//! Flies a camera across a built world, as a game would, and streams levels of detail in and out.
//!
//! The map is divided into square cells. A worker thread inflates (generates the mesh of) each cell
//! in sight, at a level of detail chosen by its distance. The main thread updates the ground mesh.
//!
//! ```sh
//! worldloom build isles --out isles-world
//! cargo run --release -p worldloom-core --example fly -- isles-world
//! ```

use std::collections::HashMap;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;
use worldloom_core::{GroundView, Inflater, LiveGround, Mesh, Result, World};

const CELL_M: f32 = 128.0;
const SIGHT_M: f32 = 900.0;
/// A cell takes the level of detail that suits a house of this height.
const HOUSE_HEIGHT_M: f32 = 10.0;

/// The vertical field of view, in radians.
const FIELD_OF_VIEW: f32 = 0.9;
const SCREEN_PX: [f32; 2] = [1920.0, 1080.0];
/// The camera looks east, and a little down.
const FORWARD: [f32; 3] = [1.0, -0.2, 0.0];
const UP: [f32; 3] = [0.0, 1.0, 0.0];

// The flight runs from west to east. These are fractions of the world's width and depth.
const START_X_FRACTION: f32 = 0.15;
const LENGTH_FRACTION: f32 = 0.7;
const Z_FRACTION: f32 = 0.68;
const ALTITUDE_M: f32 = 60.0;

const FRAME_COUNT: usize = 600;
const FRAMES_PER_SECOND: usize = 60;
const FRAME_SECONDS: f32 = 1.0 / FRAMES_PER_SECOND as f32;

/// A square of the map, counted in cells east and south from the origin.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Cell {
    x: i32,
    z: i32,
}

/// Asks the worker for a cell's mesh.
#[derive(Clone, Copy)]
struct Request {
    cell: Cell,
    level: u8,
}

/// The merged mesh of a cell's objects. A game would upload it, with `world.materials()`.
struct CellMesh {
    cell: Cell,
    level: u8,
    /// Its positions are relative to the cell's north-west corner.
    mesh: Mesh,
}

/// The main thread's side of the streaming.
struct Streamer {
    requests: Sender<Request>,
    results: Receiver<Result<CellMesh>>,
    /// The level that was last requested for each cell in sight.
    requested: HashMap<Cell, u8>,
    shown: HashMap<Cell, CellMesh>,
}

impl Streamer {
    /// Requests the levels that have changed, and collects the meshes that have arrived. A cell
    /// keeps its old mesh until the new one comes.
    fn update(&mut self, wanted: HashMap<Cell, u8>) -> Result<()> {
        for (&cell, &level) in &wanted {
            if self.requested.get(&cell) != Some(&level) {
                // The worker runs for as long as this sender exists.
                let _ = self.requests.send(Request { cell, level });
            }
        }
        self.requested = wanted;

        for result in self.results.try_iter() {
            let cell_mesh = result?;
            self.shown.insert(cell_mesh.cell, cell_mesh);
        }
        self.shown
            .retain(|cell, _| self.requested.contains_key(cell));
        Ok(())
    }
}

fn main() -> Result<()> {
    let world = &World::open(std::env::args().nth(1).unwrap_or_default())?;
    let (request_sender, request_receiver) = mpsc::channel();
    let (result_sender, result_receiver) = mpsc::channel();
    let streamer = Streamer {
        requests: request_sender,
        results: result_receiver,
        requested: HashMap::new(),
        shown: HashMap::new(),
    };

    thread::scope(|scope| {
        scope.spawn(move || {
            let mut inflater = Inflater::default();
            for request in request_receiver {
                // Sending fails once the flight is over, which is harmless.
                let _ = result_sender.send(inflate_cell(world, &mut inflater, request));
            }
        });
        fly(world, streamer)
    })
}

/// Runs the game loop. It drops the streamer when it ends, which stops the worker.
fn fly(world: &World, mut streamer: Streamer) -> Result<()> {
    let mut ground = LiveGround::new(world);
    for frame in 0..FRAME_COUNT {
        let eye = eye_at(world, frame);
        let view = GroundView::new(eye, FORWARD, UP, FIELD_OF_VIEW, SCREEN_PX);
        ground.update(&view, FRAME_SECONDS);
        streamer.update(levels_in_sight(world, eye))?;

        if (frame + 1) % FRAMES_PER_SECOND == 0 {
            print_report(world, eye, &ground, &streamer);
        }
        thread::sleep(Duration::from_secs_f32(FRAME_SECONDS));
    }
    Ok(())
}

fn eye_at(world: &World, frame: usize) -> [f32; 3] {
    let [width_m, depth_m] = world.size_m();
    let x = width_m * (START_X_FRACTION + LENGTH_FRACTION * frame as f32 / FRAME_COUNT as f32);
    let z = depth_m * Z_FRACTION;
    let surface_m = world.ground_height_m([x, z]).max(world.sea_level_m());
    [x, surface_m + ALTITUDE_M, z]
}

/// Returns the cells in sight, each with the level that the designer chose for a house that far
/// away.
fn levels_in_sight(world: &World, [eye_x, _, eye_z]: [f32; 3]) -> HashMap<Cell, u8> {
    let [_, screen_height_px] = SCREEN_PX;
    let focal_px = screen_height_px / 2.0 / (FIELD_OF_VIEW / 2.0).tan();
    let index_at = |position_m: f32| (position_m / CELL_M) as i32;
    let middle_m = |index: i32| (index as f32 + 0.5) * CELL_M;

    let mut levels = HashMap::new();
    for x in index_at(eye_x - SIGHT_M)..=index_at(eye_x + SIGHT_M) {
        for z in index_at(eye_z - SIGHT_M)..=index_at(eye_z + SIGHT_M) {
            let distance_m = (middle_m(x) - eye_x).hypot(middle_m(z) - eye_z);
            if distance_m < SIGHT_M {
                let house_px = HOUSE_HEIGHT_M * focal_px / distance_m;
                levels.insert(Cell { x, z }, world.level_for(house_px));
            }
        }
    }
    levels
}

fn inflate_cell(world: &World, inflater: &mut Inflater, request: Request) -> Result<CellMesh> {
    let Request { cell, level } = request;
    let x = cell.x as f32 * CELL_M;
    let z = cell.z as f32 * CELL_M;

    let mut mesh = Mesh::default();
    for instance in world.instances_in([x, z], [x + CELL_M, z + CELL_M]) {
        inflater.inflate_instance(&instance, level, [x, 0.0, z], &mut mesh)?;
    }
    Ok(CellMesh { cell, level, mesh })
}

fn print_report(world: &World, [x, _, z]: [f32; 3], ground: &LiveGround, streamer: &Streamer) {
    let mut triangles = vec![0; world.level_count().into()];
    for shown in streamer.shown.values() {
        triangles[usize::from(shown.level)] += shown.mesh.triangle_count();
    }

    let owner = match world.community_at([x, z]) {
        Some((_, name)) => name,
        None => "nobody's land",
    };
    let ground_triangles = ground.triangles().len();
    println!(
        "Over {owner}: {ground_triangles} ground triangles; object triangles by level of detail: \
         {triangles:?}"
    );
}
