//! Measures the overhead of the mesh-generator interpreter: `cargo bench --bench wall`.
//!
//! It times the XML generator `LampWall`, woven (patched) and compiled to a tape (bytecode),
//! against the same wall written in Rust.

mod by_hand;
mod shapes;

use glam::{Vec2, Vec3};
use std::hint::black_box;
use std::time::{Duration, Instant};
use worldloom_authoring::Project;
use worldloom_authoring::generate::Sources;
use worldloom_runtime::geometry::{Grid, HeightField, Key, noise};
use worldloom_runtime::weave::{GroundSampler, Invocation, Level, Machine, Value, Woven};
use worldloom_runtime::{Mesh, Result};

const ROUNDS: usize = 300;
const WALL_COUNT: u64 = 40;
const CORNERS_IN_A_WALL: u64 = 9;
/// The walls run east, one behind another, and each corner strays from its place on this grid.
const CORNER_SPACING_M: Vec2 = Vec2::new(22.0, 11.0);
const CORNER_JITTER_M: f32 = 14.0;
const MARGIN_M: f32 = 20.0;

/// How far the two walls may differ: in relative surface area, and in their bounding boxes.
const AREA_TOLERANCE: f64 = 1e-4;
const BOUNDS_TOLERANCE_M: f32 = 0.01;

fn main() -> Result<()> {
    let library = Sources::library(&Project::preset("blank")?)?;
    let started = Instant::now();
    let woven = library.weave(&library.generator("LampWall")?, &[], Level::Detail(0))?;
    let tape = woven.compile(&["PolyLine"])?;
    let weaving_time = started.elapsed();

    let field = rolling_ground();
    let lines: Vec<Vec<Vec3>> = (0..WALL_COUNT)
        .map(|wall| wall_line(&field, wall))
        .collect();
    let arguments: Vec<[Value; 1]> = lines
        .iter()
        .map(|line| [Value::Points(line.clone())])
        .collect();
    let ground = Some(GroundSampler {
        field: &field,
        origin: Vec3::ZERO,
        read: &Default::default(),
    });
    let mut machine = Machine::default();
    let wall = by_hand::Wall::new(&default_profile(&woven));

    // Alternating the two exposes both to the same timing noise.
    let mut from_tape = Contestant::default();
    let mut by_hand = Contestant::default();
    for _ in 0..ROUNDS {
        from_tape.run(|mesh| {
            for values in &arguments {
                let invocation = Invocation {
                    values,
                    ground,
                    ..Invocation::default()
                };
                machine.run(&tape, &invocation, mesh).unwrap();
            }
        });
        by_hand.run(|mesh| {
            for line in &lines {
                wall.build(black_box(line), &field, mesh);
            }
        });
    }
    assert_same_surface(&from_tape.mesh, &by_hand.mesh);

    let triangles = from_tape.mesh.triangle_count();
    println!("{WALL_COUNT} walls, {triangles} triangles, median of {ROUNDS} rounds");
    println!("woven and compiled once in {weaving_time:.1?}");
    let ratio = from_tape.report("woven") / by_hand.report("by hand");
    println!("   ratio: {ratio:.2}");
    Ok(())
}

/// One way of building the walls, with its reused mesh and the time of each round.
#[derive(Default)]
struct Contestant {
    mesh: Mesh,
    times: Vec<Duration>,
}

impl Contestant {
    fn run(&mut self, build: impl FnOnce(&mut Mesh)) {
        let started = Instant::now();
        self.mesh.clear();
        build(&mut self.mesh);
        self.times.push(started.elapsed());
        black_box(&self.mesh);
    }

    /// Prints the median, and returns it in seconds.
    fn report(&mut self, name: &str) -> f64 {
        self.times.sort();
        let seconds = self.times[self.times.len() / 2].as_secs_f64();
        let millions = self.mesh.triangle_count() as f64 / 1e6;
        println!(
            "{name:>8}: {:.2} ms, {:.1} M triangles/s",
            seconds * 1e3,
            millions / seconds
        );
        seconds
    }
}

/// 512 m of bumps, up to 6 m high and 128 m wide.
fn rolling_ground() -> HeightField {
    let height_m =
        |x, z| 6.0 * noise::fractal(Key::new(1), Vec2::new(x as f32, z as f32) / 16.0, 2);
    HeightField {
        heights_m: Grid::from_fn(65, 65, height_m),
        size_m: Vec2::splat(512.0),
    }
}

fn wall_line(field: &HeightField, wall: u64) -> Vec<Vec3> {
    let mut corners = Vec::new();
    for corner in 0..CORNERS_IN_A_WALL {
        let on_grid_m = Vec2::new(corner as f32, wall as f32) * CORNER_SPACING_M;
        let jitter_m = Key::new(wall).with(corner).unit_pair() * CORNER_JITTER_M;
        corners.push(field.point_at(on_grid_m + jitter_m + MARGIN_M));
    }
    corners
}

/// Returns the generator's default cross-section, so that the Rust wall can use it too.
fn default_profile(woven: &Woven) -> Vec<Vec3> {
    for (member, default) in woven.members().iter().zip(woven.constant_defaults()) {
        if member.name == "Profile"
            && let Some(Value::Points(profile)) = default
        {
            return profile;
        }
    }
    panic!("the wall has no profile")
}

fn assert_same_surface(woven: &Mesh, by_hand: &Mesh) {
    assert_eq!(woven.triangle_count(), by_hand.triangle_count());
    assert_eq!(woven.positions.len(), by_hand.positions.len());
    let area_ratio = area(woven) / area(by_hand);
    assert!(
        (area_ratio - 1.0).abs() < AREA_TOLERANCE,
        "the areas differ by a factor of {area_ratio}"
    );

    let [woven, by_hand] = [woven, by_hand].map(|mesh| mesh.bounds().unwrap());
    assert!(woven.min.distance(by_hand.min) < BOUNDS_TOLERANCE_M);
    assert!(woven.max.distance(by_hand.max) < BOUNDS_TOLERANCE_M);
}

fn area(mesh: &Mesh) -> f64 {
    mesh.triangles()
        .map(|[a, b, c]| f64::from((b - a).cross(c - a).length()) / 2.0)
        .sum()
}
