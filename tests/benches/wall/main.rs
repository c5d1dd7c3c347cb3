//! The woven `LampWall` beside the same wall written by hand: `cargo bench --bench wall`.

mod by_hand;

use glam::{Vec2, Vec3};
use std::hint::black_box;
use std::time::Instant;
use worldloom_authoring::Project;
use worldloom_runtime::geometry::{Bounds, Grid, HeightField, Key, noise};
use worldloom_runtime::weave::{Ground, Instance, Level, Library, Machine, Value};
use worldloom_runtime::{Mesh, Result};

const WALLS: u64 = 40;
const ROUNDS: usize = 300;

fn area(mesh: &Mesh) -> f64 {
    mesh.triangles()
        .map(|[a, b, c]| f64::from((b - a).cross(c - a).length()) / 2.0)
        .sum()
}

/// Panics unless the two builders made the same surface.
fn assert_alike(woven: &Mesh, written: &Mesh) {
    let corners = |mesh: &Mesh| mesh.bounds().map(Bounds::corners).unwrap();
    assert_eq!(
        (woven.triangle_count(), woven.positions.len()),
        (written.triangle_count(), written.positions.len())
    );
    assert!(
        (area(woven) / area(written) - 1.0).abs() < 1e-4,
        "{} against {}",
        area(woven),
        area(written)
    );
    assert!(
        corners(woven)
            .iter()
            .zip(corners(written))
            .all(|(a, b)| a.distance(b) < 0.01)
    );
}

fn main() -> Result<()> {
    let files = Project::preset("blank")?
        .generators
        .iter()
        .map(|file| Ok(file.document()?.root))
        .collect::<Result<Vec<_>>>()?;
    let library = Library::load(&files, Default::default())?;
    let started = Instant::now();
    let woven = library.weave(&library.generator("LampWall")?, &[], Level::Detail(0))?;
    let tape = woven.compile(&["PolyLine"])?;
    let weaving = started.elapsed();
    let profile = woven
        .members()
        .iter()
        .zip(woven.constant_defaults())
        .find(|(member, _)| member.name == "Profile");
    let Some((_, Some(Value::Points(profile)))) = profile else {
        panic!("the wall has no profile")
    };

    let heights_m = Grid::from_fn(65, 65, |x, z| {
        6.0 * noise::fractal(Key::new(1), Vec2::new(x as f32, z as f32) / 16.0, 2)
    });
    let field = HeightField {
        heights_m,
        size_m: Vec2::splat(512.0),
    };
    let corner = |wall: u64, index: u64| {
        field.point_at(
            Vec2::new(index as f32 * 22.0, wall as f32 * 11.0)
                + Key::new(wall).with(index).unit_pair() * 14.0
                + 20.0,
        )
    };
    let lines: Vec<Vec<Vec3>> = (0..WALLS)
        .map(|wall| (0..9).map(|index| corner(wall, index)).collect())
        .collect();
    let values: Vec<[Value; 1]> = lines
        .iter()
        .map(|line| [Value::Points(line.clone())])
        .collect();

    let (mut machine, by_hand, mut meshes, mut times) = (
        Machine::default(),
        by_hand::Wall::new(&profile),
        [Mesh::default(), Mesh::default()],
        [Vec::new(), Vec::new()],
    );
    let ground = Some(Ground {
        field: &field,
        origin: Vec3::ZERO,
    });
    // Taking turns gives both the same share of any noise.
    for side in (0..2 * ROUNDS).map(|turn| turn % 2) {
        let (mesh, started) = (&mut meshes[side], Instant::now());
        mesh.clear();
        if side == 0 {
            values.iter().try_for_each(|values| {
                machine.run(
                    &tape,
                    &Instance {
                        values,
                        ground,
                        ..Instance::default()
                    },
                    mesh,
                )
            })?;
        } else {
            lines
                .iter()
                .for_each(|line| by_hand.build(black_box(line), &field, mesh));
        }
        times[side].push(started.elapsed().as_secs_f64());
        black_box(mesh);
    }
    assert_alike(&meshes[0], &meshes[1]);
    let triangles = meshes[0].triangle_count();
    let [woven, written] =
        times.map(|mut times| *times.select_nth_unstable_by(ROUNDS / 2, f64::total_cmp).1);
    println!(
        "{WALLS} walls, {triangles} triangles, median of {ROUNDS} rounds; woven and compiled once in {weaving:.1?}"
    );
    for (name, seconds) in [("woven", woven), ("by hand", written)] {
        println!(
            "{name:>8}: {:.2} ms, {:.1} M triangles/s",
            seconds * 1e3,
            triangles as f64 / seconds / 1e6
        );
    }
    println!("   ratio: {:.2}", woven / written);
    Ok(())
}
